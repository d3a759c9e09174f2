/* A document in GitHub's Markdown, for a pull request or a job's summary. */
#include <ctype.h>

#include "results/report/document.h"

static const char *const signs[] = {
    [TONE_PLAIN] = "",
    [TONE_GOOD] = "\xE2\x9C\x85 ",
    [TONE_BAD] = "\xE2\x9D\x8C ",
    [TONE_DOUBTFUL] = "\xE2\x9A\xA0\xEF\xB8\x8F ",
};

/* What would make a link or an emoji of "http://", "www." or ":smile:". */
static bool is_autolink(const char *text, const char *at)
{
    return (*at == ':' && at[1] != ' ' && (at[1] < '0' || at[1] > '9')) ||
           (*at == '.' && at - text >= 3 && strncmp(at - 3, "www", 3) == 0);
}

/* Between two letters an underscore is no emphasis, and counters' names read better unescaped. */
static bool is_inside_word(const char *text, const char *at)
{
    return *at == '_' && at > text && isalnum((unsigned char)at[-1]) &&
           isalnum((unsigned char)at[1]);
}

static void write_escaped(const char *before, const char *text, const char *after, FILE *out)
{
    fputs(before, out);
    for (const char *next = text; *next; next++) {
        if ((strchr("\\`*_[]<>|~&#$", *next) && !is_inside_word(text, next)) ||
            is_autolink(text, next))
            fputc('\\', out);
        fputc(*next, out);
        /* No escape stops a mention from notifying somebody; a space of no width does. */
        if (*next == '@')
            fputs("&#8203;", out);
    }
    fputs(after, out);
}

static void write_table(const struct table *table, FILE *out)
{
    size_t columns = strlen(table->alignment);
    for (size_t row = 0; row < table->tones.count; row++) {
        for (size_t column = 0; column < columns; column++) {
            fprintf(out, "| %s", column == 0 ? signs[table->tones.items[row]] : "");
            write_escaped("", table->cells.items[row * columns + column], " ", out);
        }
        fputs("|\n", out);
        for (size_t column = 0; row == 0 && column < columns; column++)
            fprintf(out, "| %s %s", table->alignment[column] == 'r' ? "--:" : "---",
                    column + 1 == columns ? "|\n" : "");
    }
}

static void write_block(const struct block *block, FILE *out)
{
    switch (block->kind) {
    case BLOCK_HEADING:
        write_escaped("### ", block->text, "\n", out);
        break;
    case BLOCK_CHECK:
        fprintf(out, "- %s**%s** ", signs[block->check.tone], block->check.word);
        write_escaped("", block->check.name, ": ", out);
        write_escaped("", block->check.detail, "\n", out);
        break;
    case BLOCK_FACT:
        if (*block->name)
            write_escaped("- **", block->name, ":** ", out);
        else
            fputs("  - ", out);
        write_escaped("", block->text, "\n", out);
        break;
    case BLOCK_TABLE:
        write_table(block->table, out);
        break;
    default:
        write_escaped("", block->text, "\n", out);
    }
}

void document_write_markdown(const struct document *document, FILE *out)
{
    const struct check *headline = &document->headline;
    fprintf(out, "## %s", signs[headline->tone]);
    write_escaped("", headline->name, ": ", out);
    write_escaped("", headline->word, "\n\n", out);
    write_escaped("", headline->detail, "\n", out);
    for (size_t i = 0, count; i < document->blocks.count; i += count) {
        count = document_group_length(document, i);
        if (document->blocks.items[i].kind > BLOCK_TABLE)
            continue;
        fputc('\n', out);
        for (size_t j = i; j < i + count; j++)
            write_block(&document->blocks.items[j], out);
    }
}
