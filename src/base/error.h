/* The one error type: a message that a user can act on, and the exit code that it deserves. */
#pragma once

#include "base/common.h"

enum exit_code {
    EXIT_PASSED = 0,
    EXIT_VERDICT_FAILED = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_RUN_FAILED = 3, /* not carried out, not to be trusted, or inconclusive */
};

struct error {
    enum exit_code code;
    char message[1024];
};

void error_set(struct error *error, enum exit_code code, const char *format, ...) PRINTF_LIKE(3);

/* Puts "<formatted text>: " before the message, to name the file or key that it is about. */
void error_add_context(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* Each is false, so that a function can end with "return error_input(error, ...)". */
#define error_input(error, ...)  (error_set(error, EXIT_BAD_INPUT, __VA_ARGS__), false)
#define error_run(error, ...)    (error_set(error, EXIT_RUN_FAILED, __VA_ARGS__), false)
#define error_within(error, ...) (error_add_context(error, __VA_ARGS__), false)

/* Prints the message on standard error, made safe for a terminal, and returns its exit code. */
int error_report(const struct error *error);
