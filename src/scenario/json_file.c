#include "scenario/json_file.h"

#include <string.h>

#include "base/heap.h"
#include "base/text.h"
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

static const char *cure_for(const json_error_t *problem, const char *text)
{
    text += strspn(text, " \n");
    if (!*text)
        return "the file is empty";
    if (text_starts(text, "{\\rtf"))
        return "save the file as plain text, not as rich text";
    if (text_starts(text, "```"))
        return "remove the lines of ```";
    if (*text != '{' && *text != '[')
        return "put { } round it all";
    switch (json_error_code(problem)) {
    case json_error_duplicate_key:
        return "keep one of the two";
    case json_error_stack_overflow:
        return "brackets nest beyond the limit of 2048";
    case json_error_null_character:
    case json_error_null_byte_in_key:
        return "remove the \\u0000";
    case json_error_end_of_input_expected:
        return "nothing but comments can follow the last }";
    case json_error_premature_end_of_input:
        return "a bracket or a quote is left open; was the file cut short?";
    default:
        return "keys, words and times go in plain double quotes that close on the same line, with "
               "a colon after a key and a comma between items; a number takes no comma; write a "
               "backslash as \\\\; and a comment starts with // or #, or stands between /* and */";
    }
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
                      problem.line, problem.column, problem.text, cure_for(&problem, text));
    }
    if (!root)
        error_add_context(error, "%s", path);
    heap_free(text);
    return root;
}
