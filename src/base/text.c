#include "base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_SUGGESTED_WORD = 63,
    LONGEST_SHORT_WORD = 4,
};

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static void drop_cut_character(char *text)
{
    size_t start = strlen(text);
    while (start > 0 && is_continuation(text[start - 1]))
        start--;
    uint32_t code_point;
    if (start > 0 && text_character(text + start - 1, &code_point) == 0)
        text[start - 1] = '\0';
}

void text_copy(char *out, size_t size, const char *text)
{
    size_t length = strnlen(text, size - 1);
    bool cut = text[length] != '\0';
    memmove(out, text, length);
    out[length] = '\0';
    if (cut)
        drop_cut_character(out);
}

void text_append(char *out, size_t size, const char *format, ...)
{
    size_t used = strlen(out);
    va_list arguments;
    va_start(arguments, format);
    int wanted = vsnprintf(out + used, size - used, format, arguments);
    va_end(arguments);
    if (wanted > 0 && (size_t)wanted >= size - used)
        drop_cut_character(out);
}

bool text_same(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "") == 0;
}

bool text_starts(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

size_t text_character(const char *text, uint32_t *code_point)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char first = (unsigned char)text[0];
    *code_point = first;
    if (first < 0x80)
        return first != 0;
    if (first < 0xC0 || first > 0xF4)
        return 0;
    size_t length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    uint32_t value = first & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!is_continuation(text[i]))
            return 0;
        value = value << 6 | ((unsigned char)text[i] & 0x3FU);
    }
    *code_point = value;
    bool surrogate = value >= 0xD800 && value <= 0xDFFF;
    return value < least[length] || value > 0x10FFFF || surrogate ? 0 : length;
}

/* Control codes, line separators, marks that reverse the direction of writing, and the two
 * characters that XML forbids. */
static bool is_disruptive(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

void text_make_printable(char *text)
{
    char *out = text;
    while (*text) {
        uint32_t code;
        size_t length = text_character(text, &code);
        if (length == 0 || is_disruptive(code)) {
            *out++ = code == '\n' || code == '\r' || code == '\t' ? ' ' : '?';
            text += MAX(length, 1);
        } else {
            memmove(out, text, length);
            out += length;
            text += length;
        }
    }
    *out = '\0';
}

static bool is_same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The number of typing errors between two words: a letter added, left out or changed, or two
 * letters swapped. */
static size_t edit_distance(const char *from, const char *to)
{
    size_t rows[3][LONGEST_SUGGESTED_WORD + 1] = {{0}};
    size_t length = strnlen(to, LONGEST_SUGGESTED_WORD);
    for (size_t j = 0; j <= length; j++)
        rows[0][j] = j;
    size_t i = 0;
    for (; from[i]; i++) {
        size_t *row = rows[(i + 1) % 3];
        const size_t *above = rows[i % 3];
        row[0] = i + 1;
        for (size_t j = 0; j < length; j++) {
            row[j + 1] =
                MIN(above[j] + !is_same_letter(from[i], to[j]), MIN(above[j + 1], row[j]) + 1);
            if (i > 0 && j > 0 && is_same_letter(from[i], to[j - 1]) &&
                is_same_letter(from[i - 1], to[j]))
                row[j + 1] = MIN(row[j + 1], rows[(i + 2) % 3][j - 1] + 1);
        }
    }
    return rows[i % 3][length];
}

/* A short word of the same length with another first letter is another word, as "sell" and "tell".
 */
static bool is_misspelling(const char *word, const char *candidate, size_t distance)
{
    size_t length = strlen(candidate);
    if (length <= LONGEST_SHORT_WORD && length == strlen(word) && length > 1 &&
        !is_same_letter(word[0], candidate[0]) && !is_same_letter(word[0], candidate[1]))
        return false;
    return distance <= MAX(1, (MAX(length, strlen(word)) - 1) / 3);
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
    if (strnlen(suggestion->word, LONGEST_SUGGESTED_WORD + 1) > LONGEST_SUGGESTED_WORD)
        return;
    size_t distance = edit_distance(suggestion->word, candidate);
    bool near = is_misspelling(suggestion->word, candidate, distance);
    if (near && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
