/* portalstorm decode: prints the packets and messages of a capture. */
#include "cli/capture.h"
#include "cli/command.h"
#include "cli/listing.h"

static int run_decode(const struct arguments *arguments)
{
    struct error error;
    const char *path = arguments->operands[0];
    const char *format = arguments_text(arguments, "format");
    bool json = format && strcmp(format, "json") == 0;
    if (format && !json && strcmp(format, "text") != 0) {
        error_set(&error, EXIT_BAD_INPUT, "--format takes text or json, not \"%s\"", format);
        return error_report(&error);
    }

    bool summary = arguments_text(arguments, "summary") != NULL;
    transcript_listener *print = json ? listing_print_json : listing_print_text;
    struct transcript *transcript = transcript_create(summary ? NULL : print, stdout);
    bool read = capture_read(path, transcript, &error);
    struct transcript_totals totals = *transcript_totals(transcript);
    transcript_destroy(transcript);
    if (summary && (read || totals.connections > 0))
        listing_print_summary(stdout, &totals);
    fflush(stdout);
    if (read && totals.connections == 0)
        fputs("portalstorm: the capture holds no game traffic; capture UDP on both of the server's "
              "ports\n",
              stderr);
    return read ? EXIT_PASSED : error_report(&error);
}

const struct command command_decode = {
    .name = "decode",
    .operands = "CAPTURE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print the packets and messages of a pcap or pcapng file",
    .flags =
        (const struct flag[]){
            {"format", "FORMAT", "text (the default), or json: one object a line for each message",
             NULL},
            {"summary", NULL, "Print only the totals, as one JSON object", NULL},
            {0},
        },
    .run = run_decode,
};
