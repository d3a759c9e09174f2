#include "support/scratch_store.h"

#include <time.h>

#include "results/analysis/comparison.h"
#include "results/analysis/trend.h"
#include "support/made_up_history.h"
#include "support/made_up_run.h"

enum {
    DAY = 86400
};

/* A letter for each night: how many times the usual its value is. */
static struct changes changes_in(const char *nights, size_t accepted)
{
    static const double ratios[] = {
        ['.'] = 1, ['+'] = 1.3, ['o'] = 1.5, ['2'] = 2, ['4'] = 4, ['-'] = 0.7};
    struct random random = random_stream(1, 0);
    double values[128];
    size_t count = strlen(nights);
    for (size_t i = 0; i < count; i++)
        values[i] = log(ratios[(unsigned char)nights[i]]) + 0.02 * made_up_normal(&random);
    struct changes changes = {0};
    changes_find(&changes, values, count, accepted);
    return changes;
}

TEST(a_regression_stands_from_its_first_run_until_it_is_mended_or_accepted)
{
    static const struct {
        const char *nights;
        size_t accepted;
        size_t first_bad; /* 0 for no regression */
        size_t levels;
    } cases[] = {
        {".........", NONE_ACCEPTED, 0, 1},
        {"........o", NONE_ACCEPTED, 0, 1},
        {"....o....o.o.", NONE_ACCEPTED, 0, 1},
        {"........2", NONE_ACCEPTED, 8, 2},
        {"........22", NONE_ACCEPTED, 8, 2},
        {"........2.", NONE_ACCEPTED, 0, 1},
        {"........++", NONE_ACCEPTED, 0, 1},
        {"........+++", NONE_ACCEPTED, 8, 2},
        {"..........++++++++++++++++++++++++++++++++++++++++++++++++++++++++++++++++++++++++++++",
         NONE_ACCEPTED, 10, 2},
        {"........+++++2222", NONE_ACCEPTED, 8, 3},
        {"........+++++....", NONE_ACCEPTED, 0, 3},
        {"........-----", NONE_ACCEPTED, 0, 2},
        {"........-----.....", NONE_ACCEPTED, 0, 3},
        {"........---------...", NONE_ACCEPTED, 17, 3},
        {"........2", 8, 0, 2},
        {"........222", 8, 0, 2},
        {"........24", 8, 9, 3},
        {"........244", 8, 9, 3},
        {"........++++++", 11, 0, 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct changes changes = changes_in(cases[i].nights, cases[i].accepted);
        size_t first_bad = changes.regressed ? changes.first_bad : 0;
        if (first_bad != cases[i].first_bad || changes.levels.count != cases[i].levels)
            fail_msg("%s: first bad %zu, %zu levels", cases[i].nights, first_bad,
                     changes.levels.count);
        changes_release(&changes);
    }
}

/* Samples of tests/bench/trend_rates_bench, whose targets are 1% and 95%. The bounds leave the
 * room that samples of this size need: about 2.5 standard deviations. */
TEST(quiet_nights_seldom_raise_an_alarm)
{
    assert_in_range(made_up_false_alarms(30, 150), 0, 4);
}

TEST(a_step_of_a_fifth_is_caught_in_three_nights_and_a_doubling_in_one)
{
    assert_in_range(made_up_catches(30, 1000, 1.2, 3), 933, 1000);
    assert_in_range(made_up_catches(8, 1000, 2, 1), 950, 1000);
}

/* Stores a finished run whose only figures are these two. */
static void add_run(struct scratch *scratch, const struct run_description *description,
                    double ping_ms, enum outcome generator)
{
    scratch_start(scratch, description);
    assert_true(recorder_finish(scratch->recorder, 60, RUN_FINISHED, NULL, &scratch->error));
    struct findings findings = {0};
    ARRAY_PUSH(NULL, &findings.verdicts, (struct verdict){"generator", generator, ""});
    ARRAY_PUSH(NULL, &findings.figures,
               (struct figure){"ping.p50", SIDE_SERVER, "ms", ping_ms, 0.1, ping_ms / 10,
                               .accepted = false});
    ARRAY_PUSH(NULL, &findings.figures,
               (struct figure){"memory.heap_bytes", SIDE_GENERATOR, "bytes", 5e5, 1e3, 1e4,
                               .accepted = false});
    assert_true(findings_save(&findings, scratch->store, recorder_run_id(scratch->recorder),
                              &scratch->error));
    findings_release(&findings);
}

static void add_quiet_runs(struct scratch *scratch, const struct run_description *description,
                           int count)
{
    for (int i = 0; i < count; i++)
        add_run(scratch, description, 10 + 0.1 * (i % 3), OUTCOME_PASS);
}

static struct trend_question any_question(void)
{
    return (struct trend_question){"nightly", NULL, {true, true}, INFINITY, time(NULL)};
}

/* Leaves in scratch->answer why the newest run was not judged. */
static enum exit_code ask(struct scratch *scratch, struct trend_question question)
{
    struct trend trend = {0};
    assert_true(trend_load(&trend, scratch->store, &question, &scratch->error));
    enum exit_code code = trend_exit_code(&trend);
    memcpy(scratch->answer, trend.unjudged, sizeof trend.unjudged);
    trend_release(&trend);
    return code;
}

STORE_TEST(a_night_that_judged_nothing_is_not_green)
{
    struct run_description description = made_up_description("nightly");
    add_quiet_runs(scratch, &description, 8);
    assert_int_equal(ask(scratch, any_question()), EXIT_RUN_FAILED);
    assert_contains(scratch->answer, "7 earlier runs");
    add_quiet_runs(scratch, &description, 1);
    assert_int_equal(ask(scratch, any_question()), EXIT_PASSED);

    struct trend_question later = any_question();
    later.now += INT64_C(2) * DAY;
    later.max_age = DAY;
    assert_int_equal(ask(scratch, later), EXIT_RUN_FAILED);
    assert_contains(scratch->answer, "--max-age");

    add_run(scratch, &description, 99, OUTCOME_FAIL);
    assert_int_equal(ask(scratch, any_question()), EXIT_RUN_FAILED);
    assert_contains(scratch->answer, "generator");
    scratch_start(scratch, &description);
    scratch_finish(scratch, 5, RUN_INTERRUPTED);
    assert_int_equal(ask(scratch, any_question()), EXIT_RUN_FAILED);
    assert_contains(scratch->answer, "did not finish");
    add_quiet_runs(scratch, &description, 1);
    scratch_start(scratch, &description); /* still going, so not yet the newest */
    assert_int_equal(ask(scratch, any_question()), EXIT_PASSED);
}

STORE_TEST(runs_that_cannot_be_compared_are_never_mixed)
{
    struct run_description usual = made_up_description("nightly");
    add_quiet_runs(scratch, &usual, 8);
    struct run_description others[] = {usual, usual, usual, usual, usual, usual, usual};
    others[0].host_fingerprint = "another";
    others[1].testbed = "hosted";
    others[2].scenario_fingerprint = "another";
    others[2].scenario_json = "{\"bots\": {\"idler\": 1}}";
    others[6].server_address = "127.0.0.1:9002";
    others[3].world_fingerprint = "another";
    others[4].virtual_time = true;
    others[5].server_kind = "standin";
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        add_run(scratch, &others[i], 100, OUTCOME_PASS);
        assert_int_equal(ask(scratch, any_question()), EXIT_RUN_FAILED);
        assert_contains(scratch->answer, "0 earlier runs");
    }
    usual.binary_fingerprint = usual.server_version = usual.planted_leak = "another";
    usual.seed = 99;
    usual.scenario_fingerprint = "judged otherwise";
    usual.scenario_json = "{\"bots\": {\"portal-runner\": 1}, \"require\": [\"client-leaks\"]}";
    add_run(scratch, &usual, 20, OUTCOME_PASS);
    assert_int_equal(ask(scratch, any_question()), EXIT_VERDICT_FAILED);
}

STORE_TEST(a_testbed_joins_hosts_and_a_regression_can_be_set_aside_or_accepted)
{
    struct run_description description = made_up_description("nightly");
    description.testbed = "hosted";
    add_quiet_runs(scratch, &description, 8);
    description.host_fingerprint = "another";
    add_run(scratch, &description, 20, OUTCOME_PASS);
    struct trend_question question = any_question();
    assert_int_equal(ask(scratch, question), EXIT_VERDICT_FAILED);
    question.sides[SIDE_SERVER] = false;
    assert_int_equal(ask(scratch, question), EXIT_PASSED);

    question = any_question();
    struct trend trend = {0};
    assert_true(trend_load(&trend, scratch->store, &question, &scratch->error));
    assert_false(trend_accept(&trend, scratch->store, "ping.p5", &scratch->error));
    assert_contains(scratch->error.message, "did you mean \"ping.p50\"");
    assert_true(trend_accept(&trend, scratch->store, "all", &scratch->error));
    trend_release(&trend);
    assert_true(catalogue_prune(scratch->store, 9, &scratch->error));
    add_run(scratch, &description, 20, OUTCOME_PASS);
    assert_int_equal(ask(scratch, question), EXIT_PASSED);
}

static void add_label(struct scratch *scratch, const char *label, const double *pings, size_t count)
{
    struct run_description description = made_up_description("nightly");
    description.label = label;
    for (size_t i = 0; i < count; i++)
        add_run(scratch, &description, pings[i], OUTCOME_PASS);
}

static enum shift ping_shift(struct scratch *scratch, const char *before, const char *after)
{
    struct run_comparison comparison = {0};
    assert_true(comparison_load(&comparison, scratch->store, before, after, &scratch->error));
    enum shift shift = comparison.contrasts.items[0].shift;
    assert_int_equal(comparison_exit_code(&comparison),
                     shift == SHIFT_WORSE ? EXIT_VERDICT_FAILED : EXIT_PASSED);
    comparison_release(&comparison);
    return shift;
}

STORE_TEST(the_spread_of_a_labels_runs_is_the_noise_of_a_comparison)
{
    add_label(scratch, "tight", (double[]){10, 10.1, 9.9, 10}, 4);
    add_label(scratch, "slower", (double[]){13, 13.1, 12.9, 13}, 4);
    add_label(scratch, "loose", (double[]){8, 13, 13, 20}, 4);
    assert_int_equal(ping_shift(scratch, "tight", "slower"), SHIFT_WORSE);
    assert_int_equal(ping_shift(scratch, "slower", "tight"), SHIFT_BETTER);
    assert_int_equal(ping_shift(scratch, "tight", "loose"), SHIFT_WITHIN_NOISE);
    assert_int_equal(ping_shift(scratch, "1", "5"), SHIFT_WITHIN_NOISE);
    assert_int_equal(ping_shift(scratch, "1", "latest"), SHIFT_WORSE);
}

STORE_TEST(a_comparison_says_what_differs_and_trusts_no_run_that_fell_behind)
{
    struct run_description description = made_up_description("nightly");
    description.label = "mixed";
    add_run(scratch, &description, 10, OUTCOME_PASS);
    description.server_kind = "standin";
    add_run(scratch, &description, 99, OUTCOME_FAIL);
    struct run_comparison comparison = {0};
    assert_true(
        comparison_load(&comparison, scratch->store, "previous", "latest", &scratch->error));
    assert_int_equal(comparison_exit_code(&comparison), EXIT_RUN_FAILED);
    assert_int_equal(comparison.differences.count, 1);
    assert_string_equal(comparison.differences.items[0].subject, "kind of server");
    comparison_release(&comparison);
    assert_int_equal(ping_shift(scratch, "1", "mixed"), SHIFT_WITHIN_NOISE);
}

STORE_TEST(a_comparison_lists_each_value_that_a_label_mixes)
{
    struct run_description description = made_up_description("nightly");
    description.label = "mixed";
    const int clients[] = {100, 10, 100};
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        description.clients = clients[i];
        add_run(scratch, &description, 10, OUTCOME_PASS);
    }
    struct run_comparison comparison = {0};
    assert_true(comparison_load(&comparison, scratch->store, "mixed", "1", &scratch->error));
    assert_int_equal(comparison.differences.count, 1);
    assert_string_equal(comparison.differences.items[0].values[0], "100; 10");
    comparison_release(&comparison);
}

static enum exit_code compare_last_two(struct scratch *scratch)
{
    struct run_comparison comparison = {0};
    assert_true(
        comparison_load(&comparison, scratch->store, "previous", "latest", &scratch->error));
    enum exit_code code = comparison_exit_code(&comparison);
    text_copy(scratch->answer, sizeof scratch->answer, comparison.reason);
    comparison_release(&comparison);
    return code;
}

STORE_TEST(neither_a_trend_nor_a_comparison_is_better_than_its_run)
{
    static const struct {
        const char *sql, *reason;
        enum exit_code code;
    } cases[] = {
        {"INSERT INTO verdict VALUES (9, 'client-leaks', 'fail', 'grows')",
         "failed client-leaks: grows", EXIT_VERDICT_FAILED},
        {"INSERT INTO verdict VALUES (9, 'workload', 'fail', '')", "did not do the work",
         EXIT_RUN_FAILED},
        {"INSERT INTO verdict VALUES (9, 'server-alive', 'inconclusive', '')",
         "could not judge server-alive", EXIT_RUN_FAILED},
        {"UPDATE run SET status = 'interrupted' WHERE id = 9", "interrupted", EXIT_RUN_FAILED},
    };
    struct run_description description = made_up_description("nightly");
    add_quiet_runs(scratch, &description, 9);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(ask(scratch, any_question()), EXIT_PASSED);
        scratch_sql(scratch, cases[i].sql);
        assert_int_equal(ask(scratch, any_question()), cases[i].code);
        assert_int_equal(compare_last_two(scratch), cases[i].code);
        assert_contains(scratch->answer, cases[i].reason);
        scratch_sql(scratch, "DELETE FROM verdict WHERE name <> 'generator'");
        scratch_sql(scratch, "UPDATE run SET status = 'finished'");
    }
}

STORE_TEST(work_that_is_gone_is_not_steady_however_long_it_stays_away)
{
    struct run_description description = made_up_description("nightly");
    add_quiet_runs(scratch, &description, 8);
    scratch_sql(scratch, "INSERT INTO latency (run_id, stage, operation, succeeded, failed) "
                         "SELECT id, '', 'attack', 200, 0 FROM run");
    add_run(scratch, &description, 2, OUTCOME_PASS);
    assert_int_equal(compare_last_two(scratch), EXIT_RUN_FAILED);
    assert_contains(scratch->answer, "attack succeeded 200 times before, and 0 after");
    add_quiet_runs(scratch, &description, 3);
    assert_int_equal(ask(scratch, any_question()), EXIT_RUN_FAILED);
    assert_contains(scratch->answer, "attack succeeded 0 times, against 200");
}

STORE_TEST(a_figure_is_not_held_against_what_it_once_meant)
{
    struct run_description description = made_up_description("nightly");
    add_quiet_runs(scratch, &description, 8);
    add_run(scratch, &description, 50, OUTCOME_PASS);
    scratch_sql(scratch, "UPDATE figure SET first_definition = 1 WHERE run_id < 9");
    assert_int_equal(ask(scratch, any_question()), EXIT_VERDICT_FAILED);
    assert_int_equal(compare_last_two(scratch), EXIT_VERDICT_FAILED);
    scratch_sql(scratch,
                "UPDATE figure SET last_definition = 1 WHERE run_id < 9 AND name = 'ping.p50'");
    assert_int_equal(ask(scratch, any_question()), EXIT_PASSED);
    assert_int_equal(compare_last_two(scratch), EXIT_PASSED);
}

STORE_TEST(a_server_that_the_lab_starts_keeps_its_history_from_port_to_port)
{
    struct run_description description = made_up_description("nightly");
    description.server_version = "7b47913";
    add_quiet_runs(scratch, &description, 8);
    description.server_address = "127.0.0.1:20002";
    add_quiet_runs(scratch, &description, 1);
    assert_int_equal(ask(scratch, any_question()), EXIT_PASSED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_regression_stands_from_its_first_run_until_it_is_mended_or_accepted),
        cmocka_unit_test(quiet_nights_seldom_raise_an_alarm),
        cmocka_unit_test(a_step_of_a_fifth_is_caught_in_three_nights_and_a_doubling_in_one),
        STORE_CASE(a_night_that_judged_nothing_is_not_green),
        STORE_CASE(a_comparison_lists_each_value_that_a_label_mixes),
        STORE_CASE(runs_that_cannot_be_compared_are_never_mixed),
        STORE_CASE(a_testbed_joins_hosts_and_a_regression_can_be_set_aside_or_accepted),
        STORE_CASE(the_spread_of_a_labels_runs_is_the_noise_of_a_comparison),
        STORE_CASE(neither_a_trend_nor_a_comparison_is_better_than_its_run),
        STORE_CASE(work_that_is_gone_is_not_steady_however_long_it_stays_away),
        STORE_CASE(a_figure_is_not_held_against_what_it_once_meant),
        STORE_CASE(a_server_that_the_lab_starts_keeps_its_history_from_port_to_port),
        STORE_CASE(a_comparison_says_what_differs_and_trusts_no_run_that_fell_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
