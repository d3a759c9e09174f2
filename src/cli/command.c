#include "cli/command.h"

#include <errno.h>
#include <getopt.h>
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

static bool refuse_flag(const struct command *command, const char *word, struct error *error)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    struct suggestion suggestion = {.word = name + strspn(name, "-")};
    for (const struct flag *flag = command->flags; flag && flag->name; flag++) {
        if (name[1] == '-' && strcmp(name + 2, flag->name) == 0)
            return flag->value ? error_input(error, "%s needs a value: %s", name, flag->value)
                               : error_input(error, "%s takes no value", name);
        suggestion_offer(&suggestion, flag->name);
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

/* What getopt_long returns. */
enum {
    FOUND_FLAG = 0,
    FOUND_OPERAND = 1,
};

/* Free it with heap_free. */
static struct option *options_of(const struct command *command)
{
    size_t count = 0;
    while (command->flags && command->flags[count].name)
        count++;
    struct option *options = heap_allocate(NULL, count + 1, sizeof *options);
    for (size_t i = 0; i < count; i++)
        options[i] = (struct option){command->flags[i].name,
                                     command->flags[i].value ? required_argument : no_argument,
                                     .val = FOUND_FLAG};
    return options;
}

/* Gathers the operands at the front of argv. A flag cannot be abbreviated, or "--i" would stand for
 * --i-operate-this-server. */
static bool parse(const struct command *command, const struct option *options, int argc,
                  char **argv, struct arguments *arguments, struct error *error)
{
    optind = 0;
    for (int at = 1, index, found; (found = getopt_long(argc, argv, "-:", options, &index)) != -1;
         at = optind) {
        if (found == FOUND_OPERAND)
            argv[arguments->operand_count++] = optarg;
        else if (found == FOUND_FLAG && text_starts(argv[at] + 2, options[index].name))
            ARRAY_PUSH(NULL, &arguments->flags,
                       (struct flag_value){&command->flags[index], optarg ? optarg : ""});
        else
            return refuse_flag(command, argv[at], error);
    }
    while (optind < argc)
        argv[arguments->operand_count++] = argv[optind++];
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
    struct option *options = options_of(command);
    bool parsed = parse(command, options, argc, argv, &arguments, &error);
    heap_free(options);
    int code = parsed ? command->run(&arguments) : error_report(&error);
    ARRAY_RELEASE(&arguments.flags);
    return code;
}
