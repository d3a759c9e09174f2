/* From a threshold's text to its parts. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "base/units.h"
#include "metrics/operations.h"
#include "results/analysis/threshold.h"

#define EXAMPLE "\"teleport.p95 < 3s\""

static const char *const statistic_names[] = {
    [STATISTIC_P50] = "p50",
    [STATISTIC_P95] = "p95",
    [STATISTIC_P99] = "p99",
    [STATISTIC_LONGEST] = "max",
    [STATISTIC_SUCCEEDED] = "succeeded",
    [STATISTIC_FAILED] = "failed",
    [STATISTIC_FAILURE_RATE] = "failure_rate",
    [STATISTIC_MAX] = "max",
    [STATISTIC_MIN] = "min",
    [STATISTIC_MEAN] = "mean",
    [STATISTIC_LAST] = "last",
    [STATISTIC_CLIENT_MAX] = "client_max",
};

/* In the order of enum comparison, which has each before any that it starts with. */
static const char *const comparison_signs[] = {"<=", ">=", "==", "!=", "<", ">"};

enum dimension {
    DIMENSION_COUNT,
    DIMENSION_TIME,
    DIMENSION_SIZE,
    DIMENSION_SHARE,
};

static const struct unit {
    const char *name;
    enum dimension dimension;
    double size; /* in seconds, bytes or per cent */
} units[] = {
    {"us", DIMENSION_TIME, 1e-6},    {"ms", DIMENSION_TIME, 1e-3},
    {"s", DIMENSION_TIME, 1},        {"B", DIMENSION_SIZE, 1},
    {"bytes", DIMENSION_SIZE, 1},    {"kB", DIMENSION_SIZE, 1e3},
    {"MB", DIMENSION_SIZE, 1e6},     {"GB", DIMENSION_SIZE, 1e9},
    {"KiB", DIMENSION_SIZE, 0x1p10}, {"MiB", DIMENSION_SIZE, 0x1p20},
    {"GiB", DIMENSION_SIZE, 0x1p30}, {"%", DIMENSION_SHARE, 1},
};

static const char *const unit_advice[] = {
    [DIMENSION_COUNT] = "is a count, and takes no unit",
    [DIMENSION_TIME] = "is a time, and needs a unit: us, ms, s, m or h",
    [DIMENSION_SIZE] = "is a size, and takes B, kB, MB, GB, KiB, MiB or GiB",
    [DIMENSION_SHARE] = "is a share, and needs a per cent sign, as in 0.5%",
};

static const char *unit_of(const struct threshold *threshold)
{
    if (threshold->statistic == STATISTIC_FAILURE_RATE || threshold->statistic == STATISTIC_SHARE)
        return "%";
    if (threshold->statistic >= STATISTIC_RISE)
        return counter_table[threshold->counter].unit;
    return threshold->statistic <= STATISTIC_LONGEST ? "ms" : "";
}

static bool copy_trimmed(char out[THRESHOLD_NAME_SIZE], const char *start, const char *end,
                         struct error *error)
{
    start = MIN(spaces_skip(start), end);
    while (end > start && isspace((unsigned char)end[-1]))
        end--;
    if (end == start)
        return error_input(error, "a name is missing; write it like " EXAMPLE);
    if (end - start >= THRESHOLD_NAME_SIZE)
        return error_input(error, "a name can have at most %d bytes", THRESHOLD_NAME_SIZE - 1);
    snprintf(out, THRESHOLD_NAME_SIZE, "%.*s", (int)(end - start), start);
    return true;
}

static bool check_stage(const char *stage, const struct threshold_names *names, struct error *error)
{
    for (size_t i = 0; i < names->stage_count; i++)
        if (strcmp(names->stages[i], stage) == 0)
            return true;
    struct suggestion suggestion = {.word = stage};
    char known[256] = "";
    for (size_t i = 0; i < names->stage_count; i++) {
        suggestion_offer(&suggestion, names->stages[i]);
        text_append(known, sizeof known, "%s%s", i ? ", " : "", names->stages[i]);
    }
    if (suggestion.best)
        return error_input(error, "there is no stage \"%s\" to judge; did you mean \"%s\"?", stage,
                           suggestion.best);
    return error_input(error, "there is no stage \"%s\" to judge (a warm-up never is); %s%s", stage,
                       *known ? "the stages are " : "leave the stage out", known);
}

/* Holds a user's word against every figure that there is. */
struct figure_search {
    struct threshold *threshold;
    struct suggestion suggestion;
    struct arena spellings;
    bool found;
    bool misspelt; /* known to be: so the nearest is wanted, which is slow */
};

static void offer(struct figure_search *search, const char *operation, enum counter counter,
                  enum statistic statistic, bool with_suffix)
{
    const char *stem = counter < COUNTER_COUNT ? counter_table[counter].name : operation;
    char name[2 * THRESHOLD_NAME_SIZE];
    snprintf(name, sizeof name, "%s%s%s", stem, *stem && with_suffix ? "." : "",
             with_suffix ? statistic_names[statistic] : "");
    if (search->misspelt)
        suggestion_offer(&search->suggestion, arena_copy_text(&search->spellings, name));
    if (search->found || strcmp(name, search->suggestion.word) != 0)
        return;
    search->found = true;
    search->threshold->counter = counter;
    search->threshold->statistic = statistic;
    text_copy(search->threshold->operation, sizeof search->threshold->operation, operation);
}

static void offer_operation(struct figure_search *search, const char *operation)
{
    for (enum statistic statistic = 0; statistic <= STATISTIC_FAILURE_RATE; statistic++)
        offer(search, operation, COUNTER_COUNT, statistic, true);
}

static void offer_counter(struct figure_search *search, enum counter counter)
{
    bool level = counter_table[counter].kind == KIND_LEVEL;
    offer(search, "", counter, level ? STATISTIC_MAX : STATISTIC_RISE, false);
    for (enum statistic statistic = STATISTIC_MAX; level && statistic <= STATISTIC_LAST;
         statistic++)
        offer(search, "", counter, statistic, true);
    if (counter_table[counter].scope == SCOPE_CLIENT)
        offer(search, "", counter, STATISTIC_CLIENT_MAX, true);
}

static void offer_all(struct figure_search *search, const struct threshold_names *names)
{
    for (enum counter counter = 0; counter < COUNTER_COUNT; counter++)
        offer_counter(search, counter);
    offer(search, "", COUNTER_COUNT, STATISTIC_FAILURE_RATE, true);
    for (size_t i = 0; i < OPERATION_COUNT; i++)
        offer_operation(search, operation_table[i].name);
    for (size_t i = 0; names && i < names->operation_count; i++)
        offer_operation(search, names->operations[i]);
    const char *word = search->suggestion.word;
    const char *dot = strrchr(word, '.');
    if (!names && dot) {
        char operation[THRESHOLD_NAME_SIZE];
        snprintf(operation, sizeof operation, "%.*s", (int)(dot - word), word);
        offer_operation(search, operation);
    }
}

static bool parse_figure(const char *word, const struct threshold_names *names,
                         struct threshold *threshold, struct error *error)
{
    struct figure_search search = {.threshold = threshold, .suggestion.word = word};
    offer_all(&search, names);
    if (search.found)
        return true;
    search.misspelt = true;
    offer_all(&search, names);
    if (search.suggestion.best)
        error_set(error, EXIT_BAD_INPUT, "there is no figure \"%s\"; did you mean \"%s\"?", word,
                  search.suggestion.best);
    else
        error_set(error, EXIT_BAD_INPUT,
                  "there is no figure \"%s\"; name a counter, or an operation with .p50, .p95, "
                  ".p99, .max, .succeeded, .failed or .failure_rate (see portalstorm-database(5))",
                  word);
    arena_release(&search.spellings);
    return false;
}

static bool parse_total(const char *start, const char *end, const struct threshold_names *names,
                        struct threshold *threshold, struct error *error)
{
    char word[THRESHOLD_NAME_SIZE];
    if (!copy_trimmed(word, start, end, error) || !parse_figure(word, names, threshold, error))
        return false;
    return (threshold->statistic == STATISTIC_RISE &&
            counter_table[threshold->counter].scope == SCOPE_CLIENT) ||
           error_input(error,
                       "a share is of two of the clients' totals, as in \"bot.stuck / bot.walks\", "
                       "and %s is none",
                       word);
}

/* An operation's own name can hold a slash. */
static bool parse_figure_or_share(const char *text, const struct threshold_names *names,
                                  struct threshold *threshold, struct error *error)
{
    if (parse_figure(text, names, threshold, error))
        return true;
    const char *slash = strchr(text, '/');
    if (!slash || !parse_total(slash + 1, slash + strlen(slash), names, threshold, error))
        return false;
    threshold->whole = threshold->counter;
    if (!parse_total(text, slash, names, threshold, error))
        return false;
    threshold->statistic = STATISTIC_SHARE;
    return true;
}

/* Any name that is not in the table is that of a thing counted. */
static struct unit find_unit(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcasecmp(units[i].name, name) == 0)
            return units[i];
    return (struct unit){name, DIMENSION_COUNT, 1};
}

/* The limit in the figure's own unit, or NaN if the unit given does not suit the figure. */
static double convert(const char *text, double number, const char *given_name, struct unit own,
                      bool of_counter)
{
    if (own.dimension == DIMENSION_TIME) {
        /* A counter's name says its unit, but a latency of 3 could be seconds or milliseconds. */
        if (!*given_name && of_counter)
            return number;
        double seconds;
        bool clear = (*given_name || number == 0) && duration_parse(text, &seconds);
        return clear ? seconds / own.size : NAN;
    }
    if (!*given_name && own.dimension == DIMENSION_SHARE)
        return number == 0 ? 0 : NAN;
    if (!*given_name || strcmp(given_name, own.name) == 0)
        return number;
    struct unit given = find_unit(given_name);
    bool both_sizes = given.dimension == DIMENSION_SIZE && own.dimension == DIMENSION_SIZE;
    return both_sizes ? number * given.size : NAN;
}

static bool parse_limit(const char *rest, const char *figure, struct threshold *threshold,
                        struct error *error)
{
    char text[THRESHOLD_NAME_SIZE];
    double number = 0;
    const char *end =
        copy_trimmed(text, rest, rest + strlen(rest), error) ? number_scan(text, &number) : NULL;
    if (!end || number < 0)
        return error_input(error, "the limit must be a number of 0 or more, as in " EXAMPLE);
    if (*end == ',')
        return error_input(error, "a number takes no comma; write 1500 or 1.5");
    if (strpbrk(end, "<>="))
        return error_input(error, "it has more than one comparison; make a threshold of each");
    struct unit own = find_unit(unit_of(threshold));
    threshold->limit =
        convert(text, number, spaces_skip(end), own, threshold->counter < COUNTER_COUNT);
    return isfinite(threshold->limit) ||
           error_input(error, "%s %s", figure, unit_advice[own.dimension]);
}

static bool parse(const char *text, const struct threshold_names *names,
                  struct threshold *threshold, struct error *error)
{
    const char *sign = text + strcspn(text, "<>=!");
    size_t comparison = 0;
    while (comparison < COUNT_OF(comparison_signs) &&
           !text_starts(sign, comparison_signs[comparison]))
        comparison++;
    if (comparison == COUNT_OF(comparison_signs))
        return error_input(error, "it needs one of <, <=, >, >=, == and !=, as in " EXAMPLE);
    threshold->comparison = (enum comparison)comparison;

    const char *colon = memrchr(text, ':', (size_t)(sign - text));
    if (colon && (!copy_trimmed(threshold->stage, text, colon, error) ||
                  (names && !check_stage(threshold->stage, names, error))))
        return false;
    char figure[THRESHOLD_NAME_SIZE];
    return copy_trimmed(figure, colon ? colon + 1 : text, sign, error) &&
           parse_figure_or_share(figure, names, threshold, error) &&
           parse_limit(sign + strlen(comparison_signs[comparison]), figure, threshold, error);
}

bool threshold_parse(const char *text, const struct threshold_names *names,
                     struct threshold *threshold, struct error *error)
{
    *threshold = (struct threshold){.text = text};
    return parse(text, names, threshold, error) || error_within(error, "\"%.200s\"", text);
}
