#include "config.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "cli/allocators.h"
#include "cli/command.h"

/* Each is defined in the file of its name. */
extern const struct command command_run, command_check, command_accounts, command_runs,
    command_report, command_compare, command_trend, command_merge, command_prune, command_export,
    command_world, command_serve, command_decode;

static const struct command *const commands[] = {
    &command_run,     &command_check, &command_accounts, &command_runs,  &command_report,
    &command_compare, &command_trend, &command_merge,    &command_prune, &command_export,
    &command_world,   &command_serve, &command_decode,
};

static void print_usage(FILE *out)
{
    fputs("usage: portalstorm COMMAND [ARGUMENT]...\n\n"
          "Load-tests and soak-tests an ACE server with whole simulated clients.\n\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs(
        "\nTry \"portalstorm run demo\". Every command has --help; portalstorm(1) has the rest.\n",
        out);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_usage(stdout);
        return EXIT_PASSED;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts(PACKAGE_STRING);
        return EXIT_PASSED;
    }
    struct suggestion suggestion = {.word = argv[1]};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(argv[1], commands[i]->name) == 0)
            return command_main(commands[i], argc - 1, argv + 1);
        suggestion_offer(&suggestion, commands[i]->name);
    }
    struct error error;
    if (suggestion.best)
        error_set(&error, EXIT_BAD_INPUT, "there is no command \"%s\"; did you mean \"%s\"?",
                  argv[1], suggestion.best);
    else
        error_set(&error, EXIT_BAD_INPUT, "there is no command \"%s\"; see portalstorm --help",
                  argv[1]);
    return error_report(&error);
}

int main(int argc, char **argv)
{
    allocators_install();
    signal(SIGXFSZ, SIG_IGN); /* a file at its limit is an error to report */
    int code = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "portalstorm: cannot write to standard output: %s\n", strerror(errno));
        return EXIT_RUN_FAILED;
    }
    return code;
}
