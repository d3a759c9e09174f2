#include "cli/results.h"

#include <errno.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/units.h"

static const struct {
    const char *name, *extension;
    void (*write)(const struct document *document, FILE *out);
} formats[] = {
    [FORMAT_TEXT] = {"text", ".txt", document_write_text},
    [FORMAT_HTML] = {"html", ".html", document_write_html},
    [FORMAT_MARKDOWN] = {"markdown", ".md", document_write_markdown},
    [FORMAT_JSON] = {"json", ".json", NULL},
    [FORMAT_JUNIT] = {"junit", ".xml", document_write_junit},
};

static bool choose_format(struct results *results, const char *name, struct error *error)
{
    const char *extension = results->output ? strrchr(results->output, '.') : NULL;
    for (enum format format = 0; format < COUNT_OF(formats); format++) {
        if (name ? strcasecmp(name, formats[format].name) == 0
                 : extension && strcasecmp(extension, formats[format].extension) == 0) {
            results->format = format;
            return true;
        }
    }
    return !name ||
           error_input(error, "--format takes text, html, markdown, json or junit, not \"%s\"",
                       name);
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool results_open(struct results *results, const struct arguments *arguments, struct error *error)
{
    const char *path = arguments_text(arguments, "db");
    const char *output = arguments_text(arguments, "output");
    path = path ? path : "portalstorm.db";
    *results = (struct results){.output = output && strcmp(output, "-") != 0 ? output : NULL};
    if (results->output && is_same_file(path, results->output))
        return error_input(error, "--output %s is the database; name another file", output);
    if (!choose_format(results, arguments_text(arguments, "format"), error))
        return false;
    results->store = store_open(path, STORE_EXISTING, error);
    return results->store != NULL;
}

void results_close(struct results *results)
{
    json_decref(results->json);
    document_release(&results->document);
    store_close(results->store);
}

bool results_write(struct results *results, struct error *error)
{
    FILE *out = results->output ? fopen(results->output, "w") : stdout;
    if (!out)
        return error_input(error, "--output %s: %s", results->output, strerror(errno));
    if (results->format == FORMAT_JSON) {
        /* In ASCII, no control code of any script can reach a terminal. */
        json_dumpf(results->json, out,
                   JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(10));
        fputc('\n', out);
    } else {
        formats[results->format].write(&results->document, out);
    }
    if (!results->output)
        return true;
    bool failed = ferror(out);
    return (fclose(out) == 0 && !failed) ||
           error_run(error, "--output %s: %s", results->output, strerror(errno));
}

bool arguments_duration(const struct arguments *arguments, const char *name, double *seconds,
                        struct error *error)
{
    const char *text = arguments_text(arguments, name);
    /* "--older-than 30" is more likely meant as days than as seconds. */
    bool bare = text && !text[strspn(text, "0123456789. ")] && strpbrk(text, "123456789");
    return !text || (!bare && duration_parse(text, seconds)) ||
           error_input(error, "--%s takes a time such as 36h or 30d, not \"%s\"", name, text);
}
