/* Shards that are made up sample by sample, merged, and held against what went into them. */

#include "support/scratch_store.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "results/analysis/assessment.h"
#include "results/analysis/comparison.h"
#include "results/analysis/trend.h"
#include "results/merge/merge.h"

#define START_AT           1.8e9
#define SERVER_CLOCK       3e8
#define HISTOGRAM_ACCURACY 0.008
#define THRESHOLD          "ping.p50 < 10s"

enum {
    SECONDS = 60, /* from the start */
    CLIENTS = 5,  /* of each shard */
    PINGS_A_SECOND = 40,
};

struct recipe {
    struct shard shard;
    const char *fingerprint, *host, *address;
    int players; /* as its server counts them */
    int seconds;
    enum run_status status;
    double lateness; /* of its pings */
    bool reads_server, loses_server, aborts;
    double *pings; /* gets each, in ms */
};

static struct recipe recipe_of(int number, int count)
{
    return (struct recipe){{number, count, CLIENTS, START_AT, .server_clock = SERVER_CLOCK},
                           .fingerprint = "town",
                           .host = "small",
                           .seconds = SECONDS,
                           .status = RUN_FINISHED};
}

/* Each shard has latencies of its own size, so that no mean of percentiles could pass. */
static void record_pings(struct recorder *recorder, struct recipe *recipe, struct random *random,
                         double start)
{
    struct timings timings = {.succeeded = PINGS_A_SECOND};
    for (int i = 0; i < PINGS_A_SECOND; i++) {
        double seconds = 0.002 * pow(3, recipe->shard.number) * exp(3 * random_unit(random));
        histogram_record(&timings.durations, seconds + recipe->lateness);
        histogram_record(&timings.own_shares, recipe->lateness);
        if (recipe->pings)
            *recipe->pings++ = 1000 * seconds;
    }
    recorder_timings(recorder, 0, "ping", start, start + 1, &timings);
}

static void record_counters(struct recorder *recorder, const struct recipe *recipe, int second)
{
    int number = recipe->shard.number;
    struct counter_sample sample = counter_sample_at(recipe->shard.lead + second);
    sample.value[COUNTER_CLIENTS_IN_WORLD] = CLIENTS;
    sample.value[COUNTER_CLIENTS_AWAITED] = 0;
    sample.value[COUNTER_NET_ANSWERS] = second;
    if (recipe->players > 0 && second % 10 == 0)
        sample.value[COUNTER_SERVER_PLAYERS] = recipe->players;
    sample.value[COUNTER_OBJECTS_LIVE] = 100 * number;
    sample.client_max[COUNTER_OBJECTS_LIVE] = 30 * number;
    sample.value[COUNTER_NET_PACKETS_SENT] = second;
    sample.value[COUNTER_PROCESS_RSS_BYTES] = 1e6;
    if (recipe->reads_server && second % number == 0)
        sample.value[COUNTER_SERVER_RSS_BYTES] = 1e9 * number;
    recorder_counters(recorder, &sample);
}

static void record_shard(struct scratch *scratch, struct recipe recipe)
{
    int number = recipe.shard.number;
    double lead = recipe.shard.lead;
    scratch_start(scratch, &(struct run_description){.scenario = "town",
                                                     .label = "night",
                                                     .clients = CLIENTS,
                                                     .server_kind = "ace",
                                                     .server_address = recipe.address,
                                                     .world_kind = "generated",
                                                     .scenario_fingerprint = recipe.fingerprint,
                                                     .host = recipe.host,
                                                     .host_fingerprint = recipe.host,
                                                     .thresholds = (const char *[]){THRESHOLD},
                                                     .threshold_count = 1,
                                                     .shards = &recipe.shard,
                                                     .shard_count = 1});
    struct recorder *recorder = scratch->recorder;
    struct random random = {(uint64_t)number};
    recorder_stage(recorder, &(struct stage){"hold", 0, lead + SECONDS, .clients = 20});
    for (int second = 1; second <= recipe.seconds; second++) {
        record_counters(recorder, &recipe, second);
        record_pings(recorder, &recipe, &random, lead + second - 1);
    }
    struct visit visit = {lead + 7, number - 1, 1, "inn"};
    recorder_checkpoint(recorder, &visit,
                        &(struct ledger){.values[COUNTER_NET_BYTES_SENT] = 123456789 + number});
    recorder_frame(recorder, &visit, "png", 3);
    recorder_event(recorder, &(struct run_event){lead + 8, number - 1, "stuck", "at a wall", true});
    if (recipe.loses_server)
        recorder_event(recorder, &(struct run_event){lead + 9 + number, EVENT_NO_CLIENT,
                                                     EVENT_SERVER_LOST, "silence", false});
    if (recipe.aborts)
        recorder_event(recorder, &(struct run_event){lead + recipe.seconds, EVENT_NO_CLIENT,
                                                     EVENT_ABORTED, "too slow", false});
    if (recipe.reads_server && number == 1)
        recorder_drain(recorder, &(struct counter_sample){.elapsed = lead + 9}, true);
    scratch_finish(scratch, lead + recipe.seconds, recipe.status);
}

/* Into the same database. `times` is how often it is named. */
static bool try_merge(struct scratch *scratch, size_t times)
{
    char *paths[] = {scratch->path, scratch->path};
    int64_t run;
    struct merge *merge = merge_create(paths, times, &scratch->error);
    bool merged = merge && merge_write(merge, scratch->store, 0, &run, &scratch->error);
    recorder_destroy(scratch->recorder);
    scratch->recorder = NULL;
    store_close(scratch->store);
    merge_destroy(merge);
    scratch->store = store_open(scratch->path, STORE_EXISTING, &(struct error){0});
    return merged;
}

static const char *of_merged(struct scratch *scratch, const char *columns, const char *view,
                             const char *condition)
{
    char sql[512];
    snprintf(sql, sizeof sql, "SELECT %s FROM %s WHERE run_id = (SELECT max(id) FROM runs) AND %s",
             columns, view, condition);
    return scratch_sql(scratch, sql);
}

static enum standing merged_standing(struct scratch *scratch)
{
    assert_true(try_merge(scratch, 1));
    struct assessment assessment = {0};
    int64_t run = strtol(scratch_sql(scratch, "SELECT max(id) FROM runs"), NULL, 10);
    assert_true(assessment_load(&assessment, scratch->store, run, false, &scratch->error));
    enum standing standing = standing_of(&assessment.record.run, &assessment.findings);
    assessment_release(&assessment);
    return standing;
}

static const char *shards_verdict(struct scratch *scratch)
{
    return of_merged(scratch, "outcome, detail", "verdicts", "name = 'shards'");
}

/* Shard 2 is as given, and the others are plain. */
static void record_three(struct scratch *scratch, struct recipe second)
{
    record_shard(scratch, recipe_of(1, 3));
    record_shard(scratch, second);
    record_shard(scratch, recipe_of(3, 3));
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

STORE_TEST(percentiles_are_those_of_the_pooled_samples)
{
    enum {
        EACH = SECONDS * PINGS_A_SECOND,
        ALL = 4 * EACH
    };
    static double pings[ALL];
    for (int number = 1; number <= 4; number++) {
        struct recipe recipe = recipe_of(number, 4);
        recipe.shard.lead = number;
        recipe.pings = &pings[(size_t)(number - 1) * EACH];
        record_shard(scratch, recipe);
    }
    assert_int_equal(merged_standing(scratch), STANDING_PASSED);
    qsort(pings, ALL, sizeof *pings, ascending);
    const struct {
        const char *column;
        int percent;
    } cases[] = {{"p50_ms", 50}, {"p95_ms", 95}, {"p99_ms", 99}, {"max_ms", 100}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double pooled = pings[ALL * cases[i].percent / 100 - 1];
        double merged = strtod(of_merged(scratch, cases[i].column, "latencies", "1"), NULL);
        assert_true(fabs(merged - pooled) <= HISTOGRAM_ACCURACY * pooled);
    }
    assert_string_equal(of_merged(scratch, "stage, succeeded", "stage_latencies", "1"),
                        "hold|9600");
    assert_string_equal(shards_verdict(scratch), "pass|4 of 4 ran together");
}

STORE_TEST(the_fleets_counters_are_summed_and_the_servers_are_not)
{
    for (int number = 3; number >= 1; number--) {
        struct recipe recipe = recipe_of(number, 3);
        recipe.shard.lead = 2 * number;
        recipe.reads_server = true;
        record_shard(scratch, recipe);
    }
    assert_true(try_merge(scratch, 1));
    assert_string_equal(of_merged(scratch, "name, value, client_max", "counters",
                                  "elapsed_seconds = 6 + 30 ORDER BY name"),
                        "clients.awaited|0|NULL\nclients.in_world|15|NULL\nnet.answers|90|NULL\n"
                        "net.packets_sent|90|NULL\nobjects.live|600|90\n"
                        "process.rss_bytes|3000000|NULL\nserver.rss_bytes|1000000000|NULL");
    assert_string_equal(scratch_sql(scratch, "SELECT clients, duration_seconds, started_unix, "
                                             "host_fingerprint FROM runs WHERE id = 4"),
                        "15|66.0|1799999994|small");
}

STORE_TEST(every_row_comes_along_at_its_time_and_one_outage_is_one_event)
{
    for (int number = 1; number <= 2; number++) {
        struct recipe recipe = recipe_of(number, 2);
        recipe.shard.lead = 5 * number;
        recipe.reads_server = recipe.loses_server = true;
        record_shard(scratch, recipe);
    }
    assert_int_equal(merged_standing(scratch), STANDING_FAILED);
    assert_string_equal(of_merged(scratch, "client, elapsed_seconds, value", "checkpoints",
                                  "name = 'net.bytes_sent'"),
                        "0|17.0|123456790\n1|17.0|123456791");
    assert_string_equal(of_merged(scratch, "count(*), max(elapsed_seconds)", "frames", "1"),
                        "2|17.0");
    assert_string_equal(of_merged(scratch, "DISTINCT elapsed_seconds", "drains", "1"), "19.0");
    assert_string_equal(of_merged(scratch, "elapsed_seconds, client, detail", "events", "1"),
                        "18.0|0|at a wall\n20.0|NULL|shard 1: silence\n18.0|1|at a wall");
}

STORE_TEST(a_killed_shard_leaves_its_totals_and_none_of_its_clients)
{
    struct recipe killed = recipe_of(2, 3);
    killed.seconds = 10;
    killed.status = RUN_INTERRUPTED;
    record_three(scratch, killed);
    assert_int_equal(merged_standing(scratch), STANDING_UNTRUSTED);
    assert_string_equal(shards_verdict(scratch), "fail|shard 2 ended early");
    assert_string_equal(of_merged(scratch, "value", "counters",
                                  "elapsed_seconds IN (10, 11) AND name IN ('clients.in_world', "
                                  "'net.packets_sent')"),
                        "15\n30\n10\n32");
}

STORE_TEST(a_missing_shard_lets_nothing_pass_until_it_is_found)
{
    record_shard(scratch, recipe_of(1, 3));
    record_shard(scratch, recipe_of(3, 3));
    assert_int_equal(merged_standing(scratch), STANDING_ABANDONED);
    assert_string_equal(shards_verdict(scratch), "fail|shard 2 of 3 is missing");
    assert_string_equal(of_merged(scratch, "count(*)", "verdicts", "outcome = 'pass'"), "0");
    assert_string_equal(scratch_sql(scratch, "SELECT clients FROM runs WHERE id = 3"), "10");

    record_shard(scratch, recipe_of(2, 3));
    assert_int_equal(merged_standing(scratch), STANDING_PASSED);
    assert_false(try_merge(scratch, 1));
    assert_contains(scratch->error.message, "already has these shards, as run 5");
}

STORE_TEST(a_merge_that_ends_before_its_verdicts_is_not_finished_and_can_be_done_again)
{
    record_three(scratch, recipe_of(2, 3));
    scratch_sql(scratch, "CREATE TRIGGER cut BEFORE INSERT ON verdict WHEN new.run_id = 4 "
                         "BEGIN SELECT RAISE(ABORT, 'cut'); END");
    assert_false(try_merge(scratch, 1));
    assert_int_equal(merged_standing(scratch), STANDING_PASSED);
    assert_string_equal(scratch_sql(scratch, "SELECT status FROM runs WHERE id > 3"),
                        "interrupted\nfinished");
}

STORE_TEST(the_clock_that_disagrees_with_most_is_named_and_its_shard_put_where_it_ran)
{
    struct recipe first = recipe_of(1, 3);
    first.shard.server_clock += 20;
    record_shard(scratch, first);
    record_shard(scratch, recipe_of(2, 3));
    record_shard(scratch, recipe_of(3, 3));
    assert_int_equal(merged_standing(scratch), STANDING_UNTRUSTED);
    assert_string_equal(shards_verdict(scratch),
                        "fail|the clock of shard 1 was off, 20s behind the others");
    assert_string_equal(of_merged(scratch, "min(elapsed_seconds), max(elapsed_seconds)", "counters",
                                  "name = 'clients.in_world' AND value = 15"),
                        "21.0|60.0");
}

STORE_TEST(a_tick_of_the_server_is_no_wrong_clock)
{
    struct recipe second = recipe_of(2, 3);
    second.shard.server_clock -= 0.9;
    record_three(scratch, second);
    assert_int_equal(merged_standing(scratch), STANDING_PASSED);
}

STORE_TEST(a_late_or_overloaded_shard_spoils_the_run)
{
    struct recipe second = recipe_of(2, 3);
    second.shard.late = 12;
    second.lateness = 0.5;
    record_three(scratch, second);
    assert_int_equal(merged_standing(scratch), STANDING_UNTRUSTED);
    assert_string_equal(shards_verdict(scratch),
                        "fail|shard 2 joined 12s late; shard 2 could not keep up");
}

STORE_TEST(an_abort_in_one_shard_fails_the_merged_run)
{
    struct recipe second = recipe_of(2, 3);
    second.aborts = true;
    record_three(scratch, second);
    assert_int_equal(merged_standing(scratch), STANDING_FAILED);
    assert_string_equal(of_merged(scratch, "name, detail", "verdicts", "outcome = 'fail'"),
                        "abort_when|shard 2: too slow");
}

static void expect_foreign(struct scratch *scratch, struct recipe recipe, const char *subject)
{
    struct scratch *other;
    scratch_set_up((void **)&other);
    record_shard(other, recipe);
    assert_null(merge_create((char *[]){scratch->path, other->path}, 2, &scratch->error));
    assert_int_equal(scratch->error.code, EXIT_BAD_INPUT);
    assert_contains(scratch->error.message, other->path);
    assert_contains(scratch->error.message, subject);
    scratch_tear_down((void **)&other);
}

STORE_TEST(foreign_shards_and_one_twice_are_refused)
{
    record_shard(scratch, recipe_of(1, 2));
    struct recipe recipe = recipe_of(2, 2);
    recipe.fingerprint = "village";
    expect_foreign(scratch, recipe, "the scenario or its settings differs");
    expect_foreign(scratch, recipe_of(2, 3), "the number of shards differs");
    recipe = recipe_of(2, 2);
    recipe.shard.start_at++;
    expect_foreign(scratch, recipe, "the start time differs");
    recipe.shard.start_at = NAN;
    expect_foreign(scratch, recipe, "without --start-at");
    expect_foreign(scratch, recipe_of(1, 2), "shard 1 is there twice");
    assert_false(try_merge(scratch, 2));
    assert_string_equal(scratch_sql(scratch, "SELECT count(*) FROM runs"), "1");
}

STORE_TEST(a_damaged_shard_is_refused)
{
    record_shard(scratch, recipe_of(1, 2));
    scratch_sql(scratch, "UPDATE run SET duration = 9e8");
    assert_false(try_merge(scratch, 1));
    assert_contains(scratch->error.message, "its length makes no sense");
    scratch_sql(scratch, "UPDATE shard SET count = 0");
    assert_false(try_merge(scratch, 1));
    assert_contains(scratch->error.message, "a shard makes no sense");
}

STORE_TEST(a_trend_and_a_label_take_merged_runs_and_no_lone_shard)
{
    for (int night = 0; night < 3; night++) {
        for (int number = 1; number <= 2; number++) {
            struct recipe recipe = recipe_of(number, 2);
            recipe.shard.start_at += 86400 * night;
            recipe.shard.server_clock += night == 1 ? 30 * number : 0;
            recipe.host = (number + night / 2) % 2 ? "small" : "large";
            record_shard(scratch, recipe);
        }
        assert_true(try_merge(scratch, 1));
    }
    struct trend trend = {0};
    struct trend_question question = {"town", .sides = {true, true}, .max_age = INFINITY};
    assert_true(trend_load(&trend, scratch->store, &question, &scratch->error));
    assert_int_equal(trend.runs.count, 2);
    assert_int_equal(trend.omitted[OMISSION_SHARDS], 7);
    assert_string_equal(trend.newest->description.host, "large + small");
    trend_release(&trend);

    struct run_comparison comparison = {0};
    assert_true(comparison_load(&comparison, scratch->store, "night", "latest", &scratch->error));
    assert_int_equal(comparison.cohorts[0].catalogue.runs.count, 2);
    comparison_release(&comparison);
}

/* Of two shards of one run, which starts later than those before it. */
static enum standing merge_pair(struct scratch *scratch, struct recipe first, struct recipe second)
{
    first.shard.start_at += strtod(scratch_sql(scratch, "SELECT count(*) FROM runs"), NULL);
    second.shard.start_at = first.shard.start_at;
    record_shard(scratch, first);
    record_shard(scratch, second);
    return merged_standing(scratch);
}

STORE_TEST(shards_pass_only_on_one_server)
{
    struct recipe first = recipe_of(1, 2), second = recipe_of(2, 2);
    first.address = second.address = "127.0.0.1:9000";
    first.players = 2 * CLIENTS;
    assert_int_equal(merge_pair(scratch, first, second), STANDING_PASSED);
    first.players = CLIENTS + 1;
    assert_int_equal(merge_pair(scratch, first, second), STANDING_UNTRUSTED);
    assert_contains(shards_verdict(scratch), "they were on different servers");
    first.players = 0;
    second.address = "127.0.0.1:9002";
    assert_int_equal(merge_pair(scratch, first, second), STANDING_UNTRUSTED);
    assert_contains(shards_verdict(scratch), "another server address");
    first.address = second.address = NULL;
    first.shard.own_standin = second.shard.own_standin = true;
    assert_int_equal(merge_pair(scratch, first, second), STANDING_INCONCLUSIVE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_CASE(percentiles_are_those_of_the_pooled_samples),
        STORE_CASE(the_fleets_counters_are_summed_and_the_servers_are_not),
        STORE_CASE(every_row_comes_along_at_its_time_and_one_outage_is_one_event),
        STORE_CASE(a_killed_shard_leaves_its_totals_and_none_of_its_clients),
        STORE_CASE(a_missing_shard_lets_nothing_pass_until_it_is_found),
        STORE_CASE(a_merge_that_ends_before_its_verdicts_is_not_finished_and_can_be_done_again),
        STORE_CASE(the_clock_that_disagrees_with_most_is_named_and_its_shard_put_where_it_ran),
        STORE_CASE(a_tick_of_the_server_is_no_wrong_clock),
        STORE_CASE(a_late_or_overloaded_shard_spoils_the_run),
        STORE_CASE(an_abort_in_one_shard_fails_the_merged_run),
        STORE_CASE(foreign_shards_and_one_twice_are_refused),
        STORE_CASE(a_damaged_shard_is_refused),
        STORE_CASE(shards_pass_only_on_one_server),
        STORE_CASE(a_trend_and_a_label_take_merged_runs_and_no_lone_shard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
