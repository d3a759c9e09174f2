#include "scenario/text_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include "base/text.h"
#include "base/writer.h"

#define BYTE_ORDER_MARK "\uFEFF"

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

/* UTF-8, unless ICU is certain of another encoding. What is not valid in it becomes U+FFFD. */
static char *decode(const struct writer *bytes, size_t *length)
{
    enum {
        CERTAIN = 100,
        MOST_UTF8_PER_BYTE = 3,
    };
    const char *raw = bytes->size ? (const char *)bytes->data : "";
    int32_t size = (int32_t)bytes->size;
    UErrorCode status = U_ZERO_ERROR;
    UCharsetDetector *detector = ucsdet_open(&status);
    ucsdet_setText(detector, raw, size, &status);
    const UCharsetMatch *match = ucsdet_detect(detector, &status);
    bool certain = match && ucsdet_getConfidence(match, &status) == CERTAIN;
    const char *encoding = certain ? ucsdet_getName(match, &status) : "UTF-8";

    int32_t room = MOST_UTF8_PER_BYTE * size + 1;
    char *text = heap_allocate(NULL, (size_t)room, 1);
    *length = (size_t)ucnv_convert("UTF-8", encoding, text, room, raw, size, &(UErrorCode){0});
    ucsdet_close(detector);
    size_t mark = text_starts(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    *length -= mark;
    return memmove(text, text + mark, *length + 1);
}

/* A lone CR becomes an LF. Returns the number of the first line that is not text, or 0. */
static int mend_line_ends(char *text, size_t length)
{
    int line = 1;
    for (char *at = text; at < text + length; at++) {
        if (!*at || text_starts(at, "\uFFFD"))
            return line;
        if (at[0] == '\r' && at[1] != '\n')
            *at = '\n';
        line += *at == '\n';
    }
    return 0;
}

char *text_file_load(const char *path, size_t largest_mib, struct error *error)
{
    struct writer bytes = writer_growing(NULL);
    size_t length = 0;
    char *text = read_bytes(path, largest_mib, &bytes, error) ? decode(&bytes, &length) : NULL;
    writer_release(&bytes);
    int bad_line = text ? mend_line_ends(text, length) : 0;
    if (!bad_line)
        return text;
    error_set(error, EXIT_BAD_INPUT, "line %d is not Unicode text; save the file as UTF-8",
              bad_line);
    heap_free(text);
    return NULL;
}
