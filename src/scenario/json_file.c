#include "scenario/json_file.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>

#include "base/heap.h"

#define LARGEST_FILE_BYTES ((size_t)1 << 20)

/* A file starts with ASCII, so without a mark a zero byte still gives UTF-16 away. */
static const char *encoding_of(const char *bytes, size_t size)
{
    if (size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || bytes[1] == '\0'))
        return "UTF-16LE";
    if (size >= 2 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || bytes[0] == '\0'))
        return "UTF-16BE";
    return "UTF-8";
}

/* Returns how many bytes could not be converted. `text` has room for twice the size. */
static size_t convert_to_utf8(const char *bytes, size_t size, char *text)
{
    iconv_t converter = iconv_open("UTF-8", encoding_of(bytes, size));
    if ((intptr_t)converter == -1)
        return size;
    char *in = (char *)bytes;
    size_t room = 2 * size;
    iconv(converter, &in, &size, &text, &room);
    iconv_close(converter);
    return size;
}

static char *skip_string(char *quote)
{
    char *at = quote + 1;
    while (*at && *at != '"')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

/* NULL if no whole comment starts here. */
static char *comment_end(char *at)
{
    if (at[0] == '#' || (at[0] == '/' && at[1] == '/'))
        return at + strcspn(at, "\r\n");
    char *close = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return close ? close + 2 : NULL;
}

/* Spaces take their place, so that jansson's line numbers stay true. */
static void blank_comments_and_trailing_commas(char *at)
{
    char *comma = NULL;
    char previous = '[';
    while (*at) {
        char *end = comment_end(at);
        if (end) {
            for (; at < end; at++)
                *at = *at == '\n' ? '\n' : ' ';
        } else if (isspace((unsigned char)*at)) {
            at++;
        } else {
            if (comma && (*at == '}' || *at == ']'))
                *comma = ' ';
            comma = *at == ',' && !strchr("[{,", previous) ? at : NULL;
            previous = *at;
            at = *at == '"' ? skip_string(at) : at + 1;
        }
    }
}

static int count_lines(const char *text)
{
    int lines = 1;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

json_t *json_file_parse(const char *bytes, size_t size, struct error *error)
{
    json_t *root = NULL;
    char *text = heap_allocate(NULL, 2 * size + 1, 1);
    if (convert_to_utf8(bytes, size, text) != 0) {
        error_set(error, EXIT_BAD_INPUT, "line %d is not Unicode text; save the file as UTF-8",
                  count_lines(text));
    } else {
        char *start = text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
        blank_comments_and_trailing_commas(start);
        json_error_t problem;
        root = json_loads(start, JSON_REJECT_DUPLICATES, &problem);
        if (!root)
            error_set(error, EXIT_BAD_INPUT, "line %d, column %d: not valid JSON: %s", problem.line,
                      problem.column, problem.text);
    }
    heap_free(text);
    return root;
}

json_t *json_file_load(const char *path, struct error *error)
{
    json_t *root = NULL;
    char *bytes = heap_allocate(NULL, LARGEST_FILE_BYTES + 1, 1);
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, LARGEST_FILE_BYTES + 1, file) : 0;
    if (!file || ferror(file))
        error_set(error, EXIT_BAD_INPUT, "%s", strerror(errno));
    else if (size > LARGEST_FILE_BYTES)
        error_set(error, EXIT_BAD_INPUT, "larger than the limit of 1 MiB; is it the right file?");
    else
        root = json_file_parse(bytes, size, error);
    if (!root)
        error_add_context(error, "%s", path);
    if (file)
        fclose(file);
    heap_free(bytes);
    return root;
}
