#include "scenario/lua_tokens.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

/* The end of the "[==[ ... ]==]" that begins here, or NULL if none does. */
static const char *long_bracket_end(const char *at)
{
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[1 + level] != '[')
        return NULL;
    for (at += 2 + level; *at; at++)
        if (*at == ']' && strspn(at + 1, "=") == level && at[1 + level] == ']')
            return at + 2 + level;
    return at;
}

static const char *read_quoted(const char *at, struct token *token)
{
    char quote = *at++;
    token->kind = TOKEN_STRING;
    for (token->text = at; *at && *at != quote; at++) {
        if (*at == '\\' && at[1]) {
            token->kind = TOKEN_OTHER;
            at++;
        }
    }
    token->length = (size_t)(at - token->text);
    return at + (*at != '\0');
}

static bool is_in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* Returns the token's end. */
static const char *read_token(const char *at, struct token *token)
{
    const char *end = long_bracket_end(at);
    if (end)
        return end;
    if (*at == '"' || *at == '\'')
        return read_quoted(at, token);
    token->kind = is_in_name(*at) ? TOKEN_NAME : TOKEN_SIGN;
    for (end = at + 1; token->kind == TOKEN_NAME && is_in_name(*end);)
        end++;
    end += token->kind == TOKEN_SIGN && strchr("=.:", *at) && *end == *at;
    token->length = (size_t)(end - at);
    return end;
}

struct tokens tokens_read(const char *source)
{
    struct tokens tokens = {0};
    int line = 1;
    for (const char *at = source, *end; *at;) {
        if (isspace((unsigned char)*at)) {
            end = at + 1;
        } else if (text_starts(at, "--")) {
            end = long_bracket_end(at + 2);
            end = end ? end : at + strcspn(at, "\n");
        } else {
            struct token token = {TOKEN_OTHER, line, at, 0};
            end = read_token(at, &token);
            ARRAY_PUSH(NULL, &tokens, token);
        }
        for (; at < end; at++)
            line += *at == '\n';
    }
    return tokens;
}

const struct token *tokens_at(const struct tokens *tokens, size_t index)
{
    static const struct token none = {TOKEN_OTHER, 0, "", 0};
    return index < tokens->count ? &tokens->items[index] : &none;
}

bool tokens_match(const struct tokens *tokens, size_t index, const char *pattern)
{
    for (; *pattern; pattern += strspn(pattern, " ")) {
        const struct token *token = tokens_at(tokens, index++);
        size_t length = strcspn(pattern, " ");
        bool is_word = token->kind == TOKEN_NAME || token->kind == TOKEN_SIGN;
        if (text_starts(pattern, "NAME") ? token->kind != TOKEN_NAME
            : text_starts(pattern, "STRING")
                ? token->kind != TOKEN_STRING
                : !is_word || token->length != length || memcmp(token->text, pattern, length) != 0)
            return false;
        pattern += length;
    }
    return true;
}
