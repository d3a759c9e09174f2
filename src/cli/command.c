#include "cli/command.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *arguments_text(const struct arguments *arguments, const char *name)
{
    for (size_t i = arguments->flags.count; i-- > 0;)
        if (strcmp(arguments->flags.items[i].flag->name, name) == 0)
            return arguments->flags.items[i].text;
    return NULL;
}

struct text_list arguments_all(const struct arguments *arguments, const char *name)
{
    struct text_list texts = {heap_allocate(NULL, arguments->flags.count, sizeof(char *)), 0};
    for (size_t i = 0; i < arguments->flags.count; i++)
        if (strcmp(arguments->flags.items[i].flag->name, name) == 0)
            texts.items[texts.count++] = arguments->flags.items[i].text;
    return texts;
}

bool arguments_integer(const struct arguments *arguments, const char *name, int64_t least,
                       int64_t most, int64_t *value, struct error *error)
{
    const char *text = arguments_text(arguments, name);
    if (!text)
        return true;
    char *end;
    errno = 0;
    int64_t parsed = strtoll(text, &end, 10);
    if (errno || end == text || *end || parsed < least || parsed > most)
        return error_input(error,
                           "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"",
                           name, least, most, text);
    *value = parsed;
    return true;
}

static void print_help(const struct command *command)
{
    printf("usage: portalstorm %s%s%s%s\n\n%s.\n", command->name, *command->operands ? " " : "",
           command->operands, command->flags ? " [FLAG]..." : "", command->summary);
    for (const struct flag *flag = command->flags; flag && flag->name; flag++) {
        char form[64] = "";
        text_append(form, sizeof form, "--%s %s", flag->name, flag->value ? flag->value : "");
        printf("%s  %-25s %s\n", flag == command->flags ? "\n" : "", form, flag->help);
    }
}

static bool find_flag(const struct command *command, const char *word, const struct flag **found,
                      struct error *error)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    struct suggestion suggestion = {.word = name + strspn(name, "-")};
    for (*found = command->flags; *found && (*found)->name; ++*found) {
        if (name[1] == '-' && strcmp(name + 2, (*found)->name) == 0)
            return true;
        suggestion_offer(&suggestion, (*found)->name);
    }
    if (suggestion.best)
        return error_input(error, "%s has no flag %s; did you mean --%s?", command->name, name,
                           suggestion.best);
    return error_input(error, "%s has no flag %s; see portalstorm %s --help", command->name, name,
                       command->name);
}

static void take_environment(const struct command *command, struct arguments *arguments)
{
    for (const struct flag *flag = command->flags; flag && flag->name; flag++) {
        const char *text = flag->variable ? getenv(flag->variable) : NULL;
        if (text && *text)
            ARRAY_PUSH(NULL, &arguments->flags, (struct flag_value){flag, text});
    }
}

/* Gathers the operands at the front of argv. */
static bool parse(const struct command *command, int argc, char **argv, struct arguments *arguments,
                  struct error *error)
{
    bool flags_ended = false;
    for (int i = 1; i < argc; i++) {
        char *word = argv[i];
        if (flags_ended || word[0] != '-' || word[1] == '\0') {
            argv[arguments->operand_count++] = word;
            continue;
        }
        flags_ended = strcmp(word, "--") == 0;
        if (flags_ended)
            continue;
        const struct flag *flag;
        if (!find_flag(command, word, &flag, error))
            return false;
        const char *equals = strchr(word, '=');
        if (!flag->value && equals)
            return error_input(error, "--%s takes no value", flag->name);
        if (flag->value && !equals && i + 1 == argc)
            return error_input(error, "--%s needs a value: %s", flag->name, flag->value);
        const char *text = equals ? equals + 1 : flag->value ? argv[++i] : "";
        ARRAY_PUSH(NULL, &arguments->flags, (struct flag_value){flag, text});
    }
    if (arguments->operand_count > command->most_operands)
        return error_input(error, "%s did not expect \"%s\"; see portalstorm %s --help",
                           command->name, argv[command->most_operands], command->name);
    if (arguments->operand_count < command->least_operands)
        return error_input(error, "usage: portalstorm %s %s", command->name, command->operands);
    return true;
}

int command_main(const struct command *command, int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            print_help(command);
            return EXIT_PASSED;
        }
    }
    struct arguments arguments = {.operands = argv};
    struct error error;
    take_environment(command, &arguments);
    int code = parse(command, argc, argv, &arguments, &error) ? command->run(&arguments)
                                                              : error_report(&error);
    ARRAY_RELEASE(&arguments.flags);
    return code;
}
