#include "support/scratch_store.h"

#include <time.h>

#include "results/analysis/figures.h"
#include "results/analysis/trend.h"
#include "results/report/rounds_document.h"
#include "results/report/trend_document.h"
#include "results/store/meta.h"
#include "support/made_up_run.h"

TEST(students_quantiles_are_those_of_the_tables)
{
    static const struct {
        double probability;
        size_t freedom;
        double t;
    } rows[] = {{0.05, 1, 12.706}, {0.05, 2, 4.303},   {0.01, 3, 5.841},
                {0.02, 12, 2.681}, {0.001, 15, 4.073}, {0.05, 1000, 1.962}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_true(fabs(student_quantile(rows[i].probability, rows[i].freedom) - rows[i].t) <
                    1e-3);
}

/* Plain bounds of 90% that are looked at this often are left in about 4 series of 10. */
TEST(the_error_rate_holds_although_every_value_is_looked_at)
{
    enum {
        SERIES = 1000,
        LOOKS = 15
    };
    struct random random = random_stream(1, 0);
    int alarms = 0;
    for (int series = 0; series < SERIES; series++) {
        double values[LOOKS];
        bool alarm = false;
        for (size_t count = 1; count <= LOOKS && !alarm; count++) {
            values[count - 1] = made_up_normal(&random);
            struct bounds bounds = sequential_mean(values, count, 0.1, count == LOOKS);
            alarm = bounds.low > 0 || bounds.high < 0;
        }
        alarms += alarm;
    }
    assert_in_range(alarms, 60, 120);
}

TEST(a_round_that_other_work_upset_hides_no_change)
{
    double changes[] = {0.09, 0.11, 0.1, -0.37, 0.08, 0.12, 0.1, 0.09, 0.11, 0.1};
    struct bounds bounds = sequential_mean(changes, COUNT_OF(changes), 0.02, true);
    assert_true(bounds.low > 0.07 && bounds.high < 0.12);
}

struct turn {
    double cpu_us, ping_ms;
    const char *failed; /* a verdict; or NULL */
};

static void store_findings(struct scratch *scratch, const struct run_description *description,
                           struct findings *findings, const char *failed)
{
    scratch_start(scratch, description);
    assert_true(recorder_finish(scratch->recorder, 20, RUN_FINISHED, NULL, &scratch->error));
    ARRAY_PUSH(NULL, &findings->verdicts,
               (struct verdict){failed ? failed : "generator", failed ? OUTCOME_FAIL : OUTCOME_PASS,
                                "so it is"});
    assert_true(findings_save(findings, scratch->store, recorder_run_id(scratch->recorder),
                              &scratch->error));
    findings_release(findings);
}

static void add_turn(struct scratch *scratch, const char *label, int round, bool last,
                     struct turn turn)
{
    struct phrase number = phrase_number(round);
    const struct meta_pair meta[] = {{META_VERSUS, "one"},
                                     {META_BUILD, label},
                                     {META_ROUND, number.text},
                                     {META_LAST_ROUND, "true"}};
    struct run_description description = made_up_description("nightly");
    description.label = label;
    description.meta = meta;
    description.meta_count = COUNT_OF(meta) - !last;
    struct findings findings = {0};
    if (turn.cpu_us > 0)
        ARRAY_PUSH(NULL, &findings.figures,
                   (struct figure){FIGURE_CPU_PER_OPERATION, SIDE_SERVER, "us", turn.cpu_us,
                                   turn.cpu_us / 3, turn.cpu_us / 3, .accepted = false});
    ARRAY_PUSH(NULL, &findings.figures,
               (struct figure){"ping.p50", SIDE_SERVER, "ms", turn.ping_ms, 0.1, turn.ping_ms / 10,
                               .accepted = false});
    store_findings(scratch, &description, &findings, turn.failed);
}

/* Two builds on a machine whose speed changes by a half from round to round. */
struct match {
    double cpu_ratio, ping_ratio; /* of the one on trial; a CPU of 0 is not measured */
    double noise;                 /* the most within a round */
    int most_rounds;
    const char *failed; /* by the one on trial, in every so many rounds: */
    int failing_period;
    bool base_fails_too; /* in the other rounds */
};

struct answer {
    enum exit_code code;
    int rounds;
};

/* Plays as the lab does, and leaves the Markdown in scratch->answer. */
static struct answer play(struct scratch *scratch, struct match match)
{
    scratch_sql(scratch, "UPDATE run SET label = NULL");
    for (int round = 1;; round++) {
        bool last = round == match.most_rounds;
        double machine = round % 2 ? 1 : 1.5;
        double cpu = match.cpu_ratio > 0 ? 500 * machine : 0;
        bool fails = match.failed && round % match.failing_period == 0;
        add_turn(
            scratch, "base", round, last,
            (struct turn){cpu, 10 * machine, match.base_fails_too && !fails ? match.failed : NULL});
        add_turn(scratch, "trial", round, last,
                 (struct turn){cpu * match.cpu_ratio * exp(match.noise * sin(2 * round)),
                               10 * machine * match.ping_ratio, fails ? match.failed : NULL});
        struct run_comparison comparison = {0};
        assert_true(comparison_load(&comparison, scratch->store, "base", "trial", &scratch->error));
        struct answer answer = {comparison_exit_code(&comparison), round};
        bool settled = comparison.rounds.settled;
        struct document document = {0};
        rounds_document(&document, &comparison, false);
        FILE *out = fmemopen(scratch->answer, sizeof scratch->answer, "w");
        document_write_markdown(&document, out);
        fclose(out);
        document_release(&document);
        comparison_release(&comparison);
        if (settled)
            return answer;
        assert_int_equal(answer.code, EXIT_RUN_FAILED);
        assert_false(last);
    }
}

STORE_TEST(a_tenth_more_cpu_is_worse_although_the_machine_varies_by_a_half)
{
    assert_int_equal(play(scratch, (struct match){1.1, 1, 0.03, .most_rounds = 12}).code,
                     EXIT_VERDICT_FAILED);
    assert_contains(scratch->answer, "(build trial) against");
    assert_contains(scratch->answer, "server.cpu_per_operation +");
    assert_null(strstr(scratch->answer, "ping.p50"));
    assert_int_equal(play(scratch, (struct match){0.9, 1, 0.03, .most_rounds = 12}).code,
                     EXIT_PASSED);
    assert_contains(scratch->answer, ": better");
}

STORE_TEST(a_clear_answer_ends_it_early_and_alike_says_what_it_rules_out)
{
    struct answer answer = play(scratch, (struct match){2, 1, 0.01, .most_rounds = 12});
    assert_int_equal(answer.code, EXIT_VERDICT_FAILED);
    assert_int_equal(answer.rounds, 3);
    answer = play(scratch, (struct match){1, 1, 0, .most_rounds = 12});
    assert_int_equal(answer.code, EXIT_PASSED);
    assert_int_equal(answer.rounds, 3);
    assert_contains(scratch->answer, ": alike");
    assert_contains(scratch->answer, "rules out more than +");
}

STORE_TEST(what_two_processes_of_one_build_differ_by_is_no_change)
{
    assert_int_equal(play(scratch, (struct match){1.008, 1.15, 0, .most_rounds = 5}).code,
                     EXIT_PASSED);
    assert_contains(scratch->answer, ": alike");
    assert_int_equal(play(scratch, (struct match){1, 2, 0, .most_rounds = 5}).code,
                     EXIT_VERDICT_FAILED);
    assert_contains(scratch->answer, "ping.p50 x2");
}

STORE_TEST(rounds_that_show_too_little_are_not_alike)
{
    const struct {
        struct match match;
        const char *reason;
    } cases[] = {
        {{1, 1, 0.3, .most_rounds = 4}, "too few or too noisy"},
        {{0, 1, 0, .most_rounds = 3}, "no figure of the server's CPU"},
        {{1, 1, 0, 6, "generator", .failing_period = 2}, "Too many rounds"},
        {{1, 1, 0, 1000, "generator", .failing_period = 1}, "failed the generator verdict"},
        {{1, 1, 0, 4, "server-alive", .failing_period = 3}, "failed server-alive"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct answer answer = play(scratch, cases[i].match);
        assert_contains(scratch->answer, cases[i].reason);
        assert_int_equal(answer.code, EXIT_RUN_FAILED);
        assert_in_range(answer.rounds, 3, 6);
        assert_null(strstr(scratch->answer, "rules out more"));
    }
}

STORE_TEST(a_spoiled_round_is_left_out_and_failures_of_one_build_alone_end_it)
{
    assert_int_equal(
        play(scratch, (struct match){1, 1, 0, 9, "generator", .failing_period = 3}).code,
        EXIT_PASSED);
    assert_contains(scratch->answer, "1 of 4 rounds");
    struct answer answer =
        play(scratch, (struct match){1, 1, 0, 9, "server-alive", .failing_period = 2});
    assert_int_equal(answer.code, EXIT_VERDICT_FAILED);
    assert_int_equal(answer.rounds, 8);
    assert_contains(scratch->answer, "failed server-alive");
    answer = play(scratch, (struct match){1, 1, 0, 9, "workload", .failing_period = 1});
    assert_int_equal(answer.code, EXIT_VERDICT_FAILED);
    assert_int_equal(answer.rounds, 4);
    answer = play(scratch, (struct match){1, 1, 0, 9, "server-errors", 2, .base_fails_too = true});
    assert_int_equal(answer.code, EXIT_PASSED);
    assert_contains(scratch->answer, "both failed");
}

static void add_search(struct scratch *scratch, int clients)
{
    struct run_description description = made_up_description("nightly");
    struct findings findings = {0};
    figures_replace_by_capacity(&findings, clients);
    store_findings(scratch, &description, &findings, NULL);
}

STORE_TEST(trend_follows_capacity_in_clients_and_passes_over_turns)
{
    for (int night = 0; night < 13; night++)
        add_search(scratch, night < 10 ? 300 + night % 2 * 25 : 225);
    add_turn(scratch, "trial", 1, false, (struct turn){500, 10, NULL});
    struct trend trend = {0};
    struct trend_question question = {"nightly", NULL, {true, true}, INFINITY, time(NULL)};
    assert_true(trend_load(&trend, scratch->store, &question, &scratch->error));
    assert_int_equal(trend_exit_code(&trend), EXIT_VERDICT_FAILED);
    struct document document = {0};
    trend_document(&document, &trend, false);
    assert_contains(document.cases.items[0].detail,
                    "(312 clients) to 0.444% (225 clients). Last good: run 10.");
    document_release(&document);
    trend_release(&trend);
}

/* 0.2 s of CPU and 100 pings a second under load; other amounts in the warm-up and the logoff. */
STORE_TEST(an_operation_costs_only_what_the_server_spent_under_load)
{
    struct run_description description = made_up_description("nightly");
    scratch_start(scratch, &description);
    recorder_stage(scratch->recorder, &(struct stage){"arriving", 0, 5, 10, true, false});
    recorder_stage(scratch->recorder, &(struct stage){"busy", 5, 15, 10, false, false});
    struct timings *timings = HEAP_NEW(NULL, struct timings);
    double cpu = 1000;
    for (int second = 1; second <= 20; second++) {
        bool loaded = second > 5 && second <= 15;
        struct counter_sample sample = counter_sample_at(second);
        sample.value[COUNTER_SERVER_CPU_SECONDS] = cpu += loaded ? 0.2 : 1;
        recorder_counters(scratch->recorder, &sample);
        *timings = (struct timings){.succeeded = loaded ? 100 : 7, .failed = 50};
        recorder_timings(scratch->recorder, second > 5, "ping", second - 1, second, timings);
        recorder_timings(scratch->recorder, second > 5, "a-check", second - 1, second, timings);
    }
    heap_free(timings);
    scratch_finish(scratch, 20, RUN_FINISHED);
    assert_string_equal(
        scratch_sql(
            scratch,
            "SELECT round(value), unit FROM figures WHERE name = 'server.cpu_per_operation'"),
        "2000.0|us");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(students_quantiles_are_those_of_the_tables),
        cmocka_unit_test(the_error_rate_holds_although_every_value_is_looked_at),
        cmocka_unit_test(a_round_that_other_work_upset_hides_no_change),
        STORE_CASE(a_tenth_more_cpu_is_worse_although_the_machine_varies_by_a_half),
        STORE_CASE(a_clear_answer_ends_it_early_and_alike_says_what_it_rules_out),
        STORE_CASE(what_two_processes_of_one_build_differ_by_is_no_change),
        STORE_CASE(rounds_that_show_too_little_are_not_alike),
        STORE_CASE(a_spoiled_round_is_left_out_and_failures_of_one_build_alone_end_it),
        STORE_CASE(trend_follows_capacity_in_clients_and_passes_over_turns),
        STORE_CASE(an_operation_costs_only_what_the_server_spent_under_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
