#include "scenario/json_file.h"

#include <string.h>

#include "base/heap.h"
#include "base/units.h"
#include "scenario/text_file.h"

enum {
    LARGEST_FILE_MIB = 1
};

static char *skip_string(char *quote)
{
    char *at = quote + 1;
    while (*at && *at != '"')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

/* Of the comment or the white space that starts here; 0 for neither. */
static size_t filler_length(const char *at)
{
    if (at[0] == '#' || (at[0] == '/' && at[1] == '/'))
        return strcspn(at, "\n");
    if (at[0] != '/' || at[1] != '*')
        return (size_t)(spaces_skip(at) - at);
    const char *close = strstr(at + 2, "*/");
    return close ? (size_t)(close + 2 - at) : 0;
}

/* Spaces take their place, so that jansson's line numbers stay true. */
static void blank_filler_and_trailing_commas(char *at)
{
    char *comma = NULL;
    char previous = '[';
    while (*at && previous != '/') { /* past which jansson will not read */
        const char *end = at + filler_length(at);
        if (end > at) {
            for (; at < end; at++)
                *at = *at == '\n' ? '\n' : ' ';
            continue;
        }
        if (comma && (*at == '}' || *at == ']'))
            *comma = ' ';
        comma = *at == ',' && !strchr("[{,", previous) ? at : NULL;
        previous = *at;
        at = *at == '"' ? skip_string(at) : at + 1;
    }
}

#define PLAIN_QUOTES "keys and texts go in plain double quotes (\")"

/* By the first of these that jansson's complaint holds. */
static const struct {
    const char *complaint, *cure;
} cures[] = {
    {"duplicate object key", "keep one of the two"},
    {"maximum parsing depth", "brackets nest beyond the limit of 2048"},
    {"NUL", "remove the \\u0000"},
    {"invalid escape", "write a backslash as \\\\, and a path with /"},
    {"unexpected newline", "a closing quote is missing"},
    {"control character 0xd", "a closing quote is missing"},
    {"'[' or '{' expected near end of file", "the file is empty"},
    {"end of file expected", "nothing but comments can follow the last }"},
    {"near end of file", "a bracket is left open; was the file cut short?"},
    {"near '`'", "remove the lines of ```"},
    {"near '\\'", "save the file as plain text, not as rich text"},
    {"near '/'", "a comment starts with // or #, or stands between /* and */"},
    {"'[' or '{' expected", "put { } round it all"},
    {"near '''", PLAIN_QUOTES},
    {"near '\u201C'", PLAIN_QUOTES},
    {"near '\u201D'", PLAIN_QUOTES},
    {"near '\u201E'", PLAIN_QUOTES},
    {"':' expected", "a colon must follow a key"},
    {"expected near '\"", "a comma is missing before it"},
    {"expected near '{'", "a comma is missing before it"},
    {"", "keys, words and times go in double quotes, and a number takes no comma"},
};

static const char *cure_for(const json_error_t *problem)
{
    size_t i = 0;
    while (!strstr(problem->text, cures[i].complaint))
        i++;
    return cures[i].cure;
}

json_t *json_file_load(const char *path, struct error *error)
{
    json_t *root = NULL;
    char *text = text_file_load(path, LARGEST_FILE_MIB, error);
    if (text) {
        blank_filler_and_trailing_commas(text);
        json_error_t problem;
        root = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
        if (!root)
            error_set(error, EXIT_BAD_INPUT, "line %d, column %d: not valid JSON: %s; %s",
                      problem.line, problem.column, problem.text, cure_for(&problem));
    }
    if (!root)
        error_add_context(error, "%s", path);
    heap_free(text);
    return root;
}
