/* What HTML and XML have in common. */
#pragma once

#include <stdio.h>

/* Writes text so that it stays text, in an element or a quoted attribute, between two pieces of
 * markup. */
static inline void markup_write(const char *before, const char *text, const char *after, FILE *out)
{
    fputs(before, out);
    for (; *text; text++) {
        if (*text == '&' || *text == '<' || *text == '>' || *text == '"' || *text == '\'')
            fprintf(out, "&#%d;", *text);
        else
            fputc(*text, out);
    }
    fputs(after, out);
}
