#include "dat/fault.h"

#include <stdarg.h>
#include <stdio.h>

void dat_fault_set(struct dat_fault *fault, const char *problem, const char *detail_format, ...)
{
    fault->problem = problem;
    va_list arguments;
    va_start(arguments, detail_format);
    vsnprintf(fault->detail, sizeof fault->detail, detail_format, arguments);
    va_end(arguments);
}
