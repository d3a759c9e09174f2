#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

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
    char context[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    error_set(error, inner.code, "%s: %s", context, inner.message);
}

int error_report(const struct error *error)
{
    char message[sizeof error->message];
    text_copy(message, sizeof message, error->message);
    text_make_printable(message);
    fprintf(stderr, "portalstorm: %s\n", message);
    return (int)error->code;
}
