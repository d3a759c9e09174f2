#include "base/error.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

void error_set(struct error *error, enum exit_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->code = code;
}

void error_add_context(struct error *error, const char *format, ...)
{
    struct error inner = *error;
    char context[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);

    /* The cause matters most, and after it the end of a path. */
    size_t used = strlen(inner.message) + sizeof "...: ";
    if (used >= sizeof error->message)
        return;
    size_t room = sizeof error->message - used;
    size_t excess = strlen(context) > room ? strlen(context) - room : 0;
    error_set(error, inner.code, "%s%s: %s", excess ? "..." : "", context + excess, inner.message);
}

int error_report(const struct error *error)
{
    char message[sizeof error->message];
    text_copy(message, sizeof message, error->message);
    text_make_printable(message);
    fprintf(stderr, "portalstorm: %s\n", message);
    return (int)error->code;
}
