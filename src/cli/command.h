/* A subcommand is a file that defines one table entry; its parsing and --help follow from it. */
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"

struct flag {
    const char *name;  /* without the dashes; NULL ends a list */
    const char *value; /* what help calls its value; NULL if it takes none */
    const char *help;
    const char *variable; /* of the environment, which stands in for the flag; or NULL */
};

struct flag_value {
    const struct flag *flag;
    const char *text;
};

struct arguments {
    char **operands;
    size_t operand_count;
    ARRAY(struct flag_value) flags; /* in the order given */
};

struct command {
    const char *name;
    const char *operands; /* as help shows them */
    size_t least_operands, most_operands;
    const char *summary;
    const struct flag *flags;
    /* Prints its results and its errors, and returns the exit code. */
    int (*run)(const struct arguments *arguments);
};

/* The last value given ("" for a flag that takes none), or NULL. */
const char *arguments_text(const struct arguments *arguments, const char *name);

/* Every value given, in order. Free the items with heap_free. */
struct text_list arguments_all(const struct arguments *arguments, const char *name);

/* Leaves *value alone if the flag is absent. False if it is no whole number in the range. */
bool arguments_integer(const struct arguments *arguments, const char *name, int64_t least,
                       int64_t most, int64_t *value, struct error *error);

/* argv[0] is the command's name. Returns the exit code. */
int command_main(const struct command *command, int argc, char **argv);
