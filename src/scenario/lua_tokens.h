/* Splits Lua that is known to compile into its words, without its comments. */
#pragma once

#include "base/array.h"

struct token {
    enum token_kind {
        TOKEN_NAME,   /* or a keyword or a number */
        TOKEN_STRING, /* in quotes and without escapes; its text is what stands between them */
        TOKEN_SIGN,   /* one character, or "==", ".." or "::" */
        TOKEN_OTHER,  /* any other string, and the end */
    } kind;
    int line;
    const char *text;
    size_t length;
};

struct tokens {
    struct token *items;
    size_t count, capacity;
};

/* They point into the source. Release them with ARRAY_RELEASE. */
struct tokens tokens_read(const char *source);

/* One of TOKEN_OTHER for an index beyond either end. */
const struct token *tokens_at(const struct tokens *tokens, size_t index);

/* Whether the names and signs from that index on are these, which are parted by spaces. In the
 * pattern, NAME stands for any name and STRING for any plain string. */
bool tokens_match(const struct tokens *tokens, size_t index, const char *pattern);
