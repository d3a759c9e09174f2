#include <time.h>

#include "cli/results.h"
#include "results/report/trend_document.h"

static bool read_question(const struct arguments *arguments, struct trend_question *question,
                          struct error *error)
{
    *question = (struct trend_question){.scenario = arguments->operands[0],
                                        .testbed = arguments_text(arguments, "testbed"),
                                        .max_age = INFINITY,
                                        .now = time(NULL)};
    const char *only = arguments_text(arguments, "side");
    for (enum side side = 0; side <= SIDE_GENERATOR; side++)
        question->sides[side] = !only || strcmp(only, side_names[side]) == 0;
    if (!question->sides[SIDE_SERVER] && !question->sides[SIDE_GENERATOR])
        return error_input(error, "--side takes server or generator, not \"%s\"", only);
    return arguments_duration(arguments, "max-age", &question->max_age, error);
}

static bool load(struct trend *trend, struct store *store, const struct arguments *arguments,
                 struct error *error)
{
    struct trend_question question;
    if (!read_question(arguments, &question, error) || !trend_load(trend, store, &question, error))
        return false;
    if (!arguments_text(arguments, "accept"))
        return true;
    for (size_t i = 0; i < arguments->flags.count; i++) {
        const struct flag_value *given = &arguments->flags.items[i];
        if (strcmp(given->flag->name, "accept") == 0 &&
            !trend_accept(trend, store, given->text, error))
            return false;
    }
    trend_release(trend);
    return trend_load(trend, store, &question, error);
}

static bool write_trend(struct results *results, const struct trend *trend, struct error *error)
{
    if (results->format == FORMAT_JSON)
        results->json = json_of_trend(trend);
    else
        trend_document(&results->document, trend, results->format == FORMAT_HTML);
    return results_write(results, error);
}

static int show_trend(const struct arguments *arguments)
{
    struct results results;
    struct trend trend = {0};
    struct error error;
    bool done = results_open(&results, arguments, &error) &&
                load(&trend, results.store, arguments, &error) &&
                write_trend(&results, &trend, &error);
    int code = done ? (int)trend_exit_code(&trend) : error_report(&error);
    trend_release(&trend);
    results_close(&results);
    return code;
}

static const struct flag flags[] = {
    DATABASE_FLAG,
    OUTPUT_FLAGS,
    {"side", "NAME", "Judge only the figures of the server, or of the generator", NULL},
    {"testbed", "NAME", "The newest run on this class of machine", NULL},
    {"max-age", "TIME", "Exit 3 if the newest run began longer ago than this", NULL},
    {"accept", "FIGURE", "Make its newest value the new normal; \"all\" for every regression",
     NULL},
    {0},
};

const struct command command_trend = {
    .name = "trend",
    .operands = "SCENARIO",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Find what has changed in a scenario's history, and judge its newest run",
    .flags = flags,
    .run = show_trend,
};
