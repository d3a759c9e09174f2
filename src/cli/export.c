/* portalstorm export: a query's rows as CSV that is safe to print, and to open in a spreadsheet. */

#include "cli/results.h"
#include "results/store/rows.h"

static bool starts_formula(const char *text)
{
    text += strspn(text, " \"");
    return *text && strchr("=+-@", *text);
}

/* An apostrophe keeps a spreadsheet from running a formula. One that parts columns at semicolons
 * starts a new cell after each, in spite of the quotes. */
static void write_text(FILE *out, const char *text)
{
    char *printable = heap_copy_text(NULL, text);
    text_make_printable(printable);
    fputc('"', out);
    for (const char *at = printable; *at; at++) {
        if ((at == printable || at[-1] == ';') && starts_formula(at))
            fputc('\'', out);
        if (*at == '"')
            fputc('"', out);
        fputc(*at, out);
    }
    fputc('"', out);
    heap_free(printable);
}

static void write_row(void *out, const struct row_cell *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (cells[i].kind == CELL_TEXT)
            write_text(out, cells[i].text);
        else
            fputs(cells[i].text, out);
        fputc(i + 1 < count ? ',' : '\n', out);
    }
}

static int export(const struct arguments *arguments)
{
    struct results results;
    struct error error;
    bool done = results_open(&results, arguments, &error) &&
                rows_visit(results.store, arguments->operands[0], write_row, stdout, &error);
    results_close(&results);
    return done ? EXIT_PASSED : error_report(&error);
}

const struct command command_export = {
    .name = "export",
    .operands = "QUERY",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print the rows of an SQL query as CSV",
    .flags = (const struct flag[]){DATABASE_FLAG, {0}},
    .run = export,
};
