#include "scenario/text_file.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>

#include "base/writer.h"

static bool read_bytes(const char *path, size_t largest_mib, struct writer *bytes,
                       struct error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return error_input(error, "%s", strerror(errno));
    char chunk[BUFSIZ];
    while (bytes->size <= largest_mib << 20 && !feof(file) && !ferror(file))
        writer_bytes(bytes, chunk, fread(chunk, 1, sizeof chunk, file));
    bool read = !ferror(file) || error_input(error, "%s", strerror(errno));
    fclose(file);
    return read && (bytes->size <= largest_mib << 20 ||
                    error_input(error, "larger than the limit of %zu MiB; is it the right file?",
                                largest_mib));
}

/* A file starts with ASCII, so without a mark its zero bytes still give a wide encoding away. */
static const char *encoding_of(const uint8_t *bytes, size_t size)
{
    if (size >= 4 && !bytes[0] && !bytes[1])
        return "UTF-32BE";
    if (size >= 4 && !bytes[2] && !bytes[3] && (!bytes[1] || bytes[0] == 0xFF))
        return "UTF-32LE";
    if (size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || !bytes[1]))
        return "UTF-16LE";
    if (size >= 2 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || !bytes[0]))
        return "UTF-16BE";
    return "UTF-8";
}

/* False if it stopped short. `text` has room for twice the size. */
static bool convert_to_utf8(const struct writer *bytes, char *text)
{
    iconv_t converter = iconv_open("UTF-8", encoding_of(bytes->data, bytes->size));
    if ((intptr_t)converter == -1) {
        heap_check(NULL); /* the file must not take the blame for that */
        return false;
    }
    char *in = (char *)bytes->data;
    size_t left = bytes->size;
    size_t room = 2 * left;
    iconv(converter, &in, &left, &text, &room);
    iconv_close(converter);
    return left == 0;
}

/* Returns the number of lines. */
static int mend_line_ends(char *text)
{
    int lines = 1;
    for (; *text; text++) {
        if (text[0] == '\r' && text[1] != '\n')
            *text = '\n';
        lines += *text == '\n';
    }
    return lines;
}

char *text_file_load(const char *path, size_t largest_mib, struct error *error)
{
    struct writer bytes = writer_growing(NULL);
    bool read = read_bytes(path, largest_mib, &bytes, error);
    char *text = heap_allocate(NULL, 2 * bytes.size + 1, 1);
    bool whole = read && convert_to_utf8(&bytes, text);
    writer_release(&bytes);
    int last_line = mend_line_ends(text);
    if (whole)
        return text;
    if (read)
        error_set(error, EXIT_BAD_INPUT, "line %d is not Unicode text; save the file as UTF-8",
                  last_line);
    heap_free(text);
    return NULL;
}
