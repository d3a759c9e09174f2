/* Bounded strings, and other people's text made harmless. */
#pragma once

#include "base/common.h"

struct text_list {
    const char **items;
    size_t count;
};

/* Both cut what does not fit, never inside a UTF-8 character, and always end with a NUL. */
void text_copy(char *out, size_t size, const char *text);
void text_append(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3);

bool text_starts(const char *text, const char *start);
bool text_same(const char *a, const char *b); /* NULL counts as empty */

/* The length of the valid UTF-8 character at `text`, or 0 if there is none. */
size_t text_character(const char *text, uint32_t *code_point);

/* Turns line breaks and tabs into spaces; and other control codes, overrides of the direction of
 * writing and bad UTF-8 into '?'. */
void text_make_printable(char *text);

/* People count clients from 1, as accounts, scripts and --trace do. The code counts from 0. */
static inline int client_ordinal(int client)
{
    return client + 1;
}

/* Finds the right spelling of a misspelt word: offer it every candidate, then read `best`. */
struct suggestion {
    const char *word;
    const char *best; /* NULL while nothing is near */
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *candidate);
