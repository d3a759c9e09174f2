#include "results/analysis/likeness.h"

#include <jansson.h>

#include "base/text.h"
#include "metrics/operations.h"
#include "results/analysis/statistics.h"
#include "results/analysis/verdict.h"
#include "results/store/record.h"

/* Work is lost when under this part of it is left, and chance cannot account for that. */
#define LOST_WORK_PART   0.25
#define LOST_WORK_SIGMAS 4.0

/* Moves come a walk at a time, so their count varies by far more than its square root. */
#define MOVES_A_WALK 25.0

static void drop_may_fail(json_t *steps)
{
    size_t index;
    json_t *step;
    json_array_foreach(steps, index, step)
    {
        json_object_del(step, "may_fail");
        drop_may_fail(json_object_get(step, "steps"));
    }
}

static void drop_judging(json_t *scenario)
{
    static const char *const keys[] = {"name", "needs", "require", "abort_when", "known_errors"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        json_object_del(scenario, keys[i]);
    if (!json_object_get(scenario, "search")) /* which they steer */
        json_object_del(scenario, "thresholds");
    const char *name;
    json_t *bot;
    json_object_foreach(json_object_get(scenario, "bot_files"), name, bot)
    {
        drop_may_fail(json_object_get(bot, "setup"));
        drop_may_fail(json_object_get(bot, "steps"));
    }
}

static void drop_conditions(json_t *scenario)
{
    static const char *const keys[] = {"render",   "simulation", "network",
                                       "liveness", "accounts",   "monitor"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        json_object_del(scenario, keys[i]);
}

/* `*scenario` is NULL if the run has none that can be parsed. */
static bool load_scenario(struct store *store, const struct run *run, json_t **scenario,
                          struct error *error)
{
    struct record record = {0};
    bool loaded = record_load(&record, store, run->id, 0, 0, error);
    const char *text = record.run.description.scenario_json;
    *scenario = loaded && text ? json_loads(text, 0, NULL) : NULL;
    drop_judging(*scenario);
    record_release(&record);
    return loaded;
}

bool likeness_of_scenarios(struct store *store, const struct run *a, const struct run *b,
                           enum likeness *likeness, struct error *error)
{
    bool as_many = a->description.clients == b->description.clients;
    *likeness = as_many ? LIKENESS_OF_SETTINGS : LIKENESS_NONE;
    if (!as_many ||
        text_same(a->description.scenario_fingerprint, b->description.scenario_fingerprint))
        return true;
    json_t *first = NULL, *second = NULL;
    bool loaded = load_scenario(store, a, &first, error) && load_scenario(store, b, &second, error);
    if (!json_equal(first, second)) {
        drop_conditions(first);
        drop_conditions(second);
        *likeness = json_equal(first, second) ? LIKENESS_OF_WORK : LIKENESS_NONE;
    }
    json_decref(first);
    json_decref(second);
    return loaded;
}

static bool was_started_for_the_run(const struct run_description *run)
{
    static const char loopback[] = "127.0.0.1:";
    return !text_same(run->server_version, "") && run->server_address &&
           text_starts(run->server_address, loopback);
}

bool likeness_of_servers(const struct run_description *a, const struct run_description *b)
{
    return text_same(a->server_address, b->server_address) ||
           (was_started_for_the_run(a) && was_started_for_the_run(b));
}

static double median_count(struct findings_list list, const char *operation)
{
    double *counts = heap_allocate(NULL, list.count, sizeof *counts);
    for (size_t i = 0; i < list.count; i++)
        for (size_t j = 0; j < list.items[i]->work.count; j++)
            if (text_same(list.items[i]->work.items[j].operation, operation))
                counts[i] = list.items[i]->work.items[j].succeeded;
    double median = median_in_place(counts, list.count);
    heap_free(counts);
    return median;
}

struct lost_work likeness_find_lost_work(struct findings_list usual, struct findings_list judged)
{
    /* A search does as much as the server can take. */
    if (judged.count == 0 || findings_verdict(judged.items[0], VERDICT_CAPACITY))
        return (struct lost_work){0};
    /* An operation that most of the runs did appears in one of the first half plus one, so only
     * those are searched. */
    for (size_t i = 0; i < usual.count && i <= usual.count / 2; i++) {
        for (size_t j = 0; j < usual.items[i]->work.count; j++) {
            const char *operation = usual.items[i]->work.items[j].operation;
            struct lost_work work = {operation, .done = median_count(judged, operation)};
            /* Characters are made only in the first run on a server. */
            if (text_same(operation, operation_table[OPERATION_CREATE_CHARACTER].name) ||
                work.done >= LOST_WORK_PART * usual.items[i]->work.items[j].succeeded)
                continue;
            work.usual = median_count(usual, operation);
            double burst =
                text_same(operation, operation_table[OPERATION_MOVE].name) ? MOVES_A_WALK : 1;
            if (work.done < LOST_WORK_PART * work.usual &&
                work.usual - work.done > LOST_WORK_SIGMAS * sqrt(burst * work.usual))
                return work;
        }
    }
    return (struct lost_work){0};
}
