#include "support/scratch_store.h"

#include <stdlib.h>
#include <time.h>

#include "results/analysis/generator.h"
#include "results/analysis/judge.h"
#include "results/analysis/threshold.h"
#include "results/analysis/workload.h"
#include "results/report/summary.h"
#include "support/made_up_run.h"

static const struct threshold_names names = {(const char *const[]){"open door"}, 1,
                                             (const char *const[]){"light", "peak"}, 2};

TEST(limits_are_read_in_the_figures_own_unit)
{
    static const struct {
        const char *text;
        enum statistic statistic;
        enum comparison comparison;
        double limit;
    } cases[] = {
        {"teleport.p95 < 3s", STATISTIC_P95, COMPARISON_BELOW, 3000},
        {" ping.max<=1m 30s ", STATISTIC_LONGEST, COMPARISON_AT_MOST, 90000},
        {"peak: open door.p50 < 250 ms", STATISTIC_P50, COMPARISON_BELOW, 250},
        {"login.failed == 0", STATISTIC_FAILED, COMPARISON_EQUAL, 0},
        {"login.succeeded >= 2e2", STATISTIC_SUCCEEDED, COMPARISON_AT_LEAST, 200},
        {"failure_rate < 0.5%", STATISTIC_FAILURE_RATE, COMPARISON_BELOW, 0.5},
        {"use.failure_rate == 0", STATISTIC_FAILURE_RATE, COMPARISON_EQUAL, 0},
        {"bot.stuck != 1", STATISTIC_RISE, COMPARISON_UNEQUAL, 1},
        {"bot.stuck/ bot.walks < 1%", STATISTIC_SHARE, COMPARISON_BELOW, 1},
        {"process.rss_bytes < 2 GiB", STATISTIC_MAX, COMPARISON_BELOW, 0x1p31},
        {"mesh.bytes_used.client_max < 1.5MB", STATISTIC_CLIENT_MAX, COMPARISON_BELOW, 1.5e6},
        {"render.frame_us.mean < 5ms", STATISTIC_MEAN, COMPARISON_BELOW, 5000},
        {"server.tick_ms < 20", STATISTIC_MAX, COMPARISON_BELOW, 20},
        {"clients.in_world.min > 10 clients", STATISTIC_MIN, COMPARISON_ABOVE, 10},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct threshold threshold;
        struct error error;
        if (!threshold_parse(cases[i].text, &names, &threshold, &error))
            fail_msg("%s", error.message);
        assert_int_equal(threshold.statistic, cases[i].statistic);
        assert_int_equal(threshold.comparison, cases[i].comparison);
        assert_near(threshold.limit, cases[i].limit, 1e-6);
    }
}

TEST(a_wrong_threshold_is_refused_with_its_cure)
{
    static const char *const cases[][2] = {
        {"teleprot.p95 < 3s", "did you mean \"teleport.p95\""},
        {"teleport.p90 < 3s", "did you mean \"teleport.p"},
        {"open dor.p50 < 1s", "did you mean \"open door.p50\""},
        {"bot.stuk == 0", "did you mean \"bot.stuck\""},
        {"bot.stuck / bot.wlaks < 1%", "did you mean \"bot.walks\""},
        {"bot.stuck / objects.live < 1%", "objects.live is none"},
        {"bot.stuck / bot.walks < 0.01", "per cent sign"},
        {"peek: ping.p95 < 1s", "did you mean \"peak\""},
        {"warm-up: ping.p95 < 1s", "the stages are light, peak"},
        {"throughput > 3", "name a counter"},
        {"ping.p95 < 3", "needs a unit"},
        {"ping.p95 < 3MB", "needs a unit"},
        {"ping.p95 < 1,5s", "no comma"},
        {"login.failed < 1s", "takes no unit"},
        {"failure_rate < 1", "per cent sign"},
        {"failure_rate < 0.5", "per cent sign"},
        {"ping.p95 = 3s", "needs one of"},
        {"ping.p95 < nan", "must be a number"},
        {"ping.p95 < -1s", "must be a number"},
        {"ping.p95 <", "must be a number"},
        {"ping.p95 < 1s && ping.p50 < 1s", "more than one"},
        {"< 3s", "missing"},
        {"", "needs one of"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct threshold threshold;
        struct error error;
        assert_false(threshold_parse(cases[i][0], &names, &threshold, &error));
        assert_int_equal(error.code, EXIT_BAD_INPUT);
        assert_contains(error.message, cases[i][0]);
        assert_contains(error.message, cases[i][1]);
    }
    struct error error;
    assert_true(judge_check_name("client-leaks", &error));
    assert_false(judge_check_name("client_leak", &error));
    assert_contains(error.message, "did you mean \"client-leaks\"");
}

/* Ten clients, each pinging once a second. */
struct stretch {
    const char *stage;
    int seconds;
    bool warm_up;
    double ping_ms, own_ms;
    int failed;                   /* of each second's pings */
    double stuck, lost_ms, drops; /* in each second */
};

static void record_stretches(struct scratch *scratch, const struct run_description *description,
                             const struct stretch *stretches)
{
    scratch_start(scratch, description);
    struct counter_sample sample = counter_sample_at(0);
    static const enum counter totals[] = {COUNTER_BOT_STUCK, COUNTER_PHYSICS_LOST_MS,
                                          COUNTER_NET_SOCKET_DROPS, COUNTER_NET_PACKETS_RECEIVED};
    for (const struct stretch *at = stretches; at->stage; at++) {
        int stage = recorder_stage(scratch->recorder, &(struct stage){at->stage, sample.elapsed,
                                                                      sample.elapsed + at->seconds,
                                                                      10, at->warm_up, 0});
        struct timings timings = {.succeeded = 10 - at->failed, .failed = at->failed};
        for (int i = 0; i < 10; i++) {
            histogram_record(&timings.durations, at->ping_ms / 1000);
            histogram_record(&timings.own_shares, at->own_ms / 1000);
        }
        const double rises[] = {at->stuck, at->lost_ms, at->drops, 500};
        for (int second = 0; second < at->seconds; second++) {
            recorder_timings(scratch->recorder, stage, "ping", sample.elapsed, sample.elapsed + 1,
                             &timings);
            sample.elapsed++;
            sample.value[COUNTER_CLIENTS_IN_WORLD] = 10;
            sample.value[COUNTER_NET_ANSWERS] = 10 * sample.elapsed;
            sample.value[COUNTER_SERVER_TICK_MS] = at->ping_ms / 2;
            for (size_t i = 0; i < COUNT_OF(totals); i++)
                sample.value[totals[i]] = fmax(sample.value[totals[i]], 0) + rises[i];
            recorder_counters(scratch->recorder, &sample);
        }
    }
    assert_true(recorder_commit(scratch->recorder, sample.elapsed, time(NULL), &scratch->error));
}

static const struct stretch three_stages[] = {
    {"warm-up", 10, true, .ping_ms = 9000, .own_ms = 9000, .failed = 1, .stuck = 5},
    {"light", 90, false, .ping_ms = 10, .own_ms = 1},
    {"peak", 10, false, .ping_ms = 400, .own_ms = 1, .failed = 1, .stuck = 2},
    {0},
};

static enum outcome evaluate(struct scratch *scratch, const char *text, double since)
{
    struct threshold threshold;
    struct record record = {0};
    assert_true(threshold_parse(text, &names, &threshold, &scratch->error));
    assert_true(record_load(&record, scratch->store, recorder_run_id(scratch->recorder),
                            RECORD_SAMPLES | RECORD_INTERVALS, since, &scratch->error));
    struct verdict verdict = threshold_judge(&threshold, &record);
    record_release(&record);
    return verdict.outcome;
}

STORE_TEST(thresholds_judge_the_run_or_a_stage_in_mid_run_and_never_the_warm_up)
{
    struct run_description description = made_up_description("steps");
    record_stretches(scratch, &description, three_stages);
    static const char *const passing[] = {
        "ping.max == 400ms",     "ping.p50 < 11ms",           "light: ping.max <= 10ms",
        "ping.failed == 10",     "ping.succeeded == 990",     "failure_rate == 1%",
        "bot.stuck == 20",       "peak: failure_rate == 10%", "light: bot.stuck == 0",
        "server.tick_ms == 200", "server.tick_ms.min == 5",   "server.tick_ms.mean == 24.5",
    };
    for (size_t i = 0; i < COUNT_OF(passing); i++)
        if (evaluate(scratch, passing[i], 0) != OUTCOME_PASS)
            fail_msg("%s", passing[i]);
    assert_int_equal(evaluate(scratch, "ping.p95 < 100ms", 0), OUTCOME_FAIL);
    assert_int_equal(evaluate(scratch, "failure_rate < 1%", 0), OUTCOME_FAIL);
    assert_int_equal(evaluate(scratch, "ping.p50 > 390ms", 100), OUTCOME_PASS);
    assert_int_equal(evaluate(scratch, "bot.stuck == 10", 105), OUTCOME_PASS);
}

STORE_TEST(a_threshold_on_what_was_never_measured_is_inconclusive)
{
    struct run_description description = made_up_description("steps");
    record_stretches(scratch, &description, three_stages);
    assert_int_equal(evaluate(scratch, "teleport.p95 < 3s", 0), OUTCOME_INCONCLUSIVE);
    assert_int_equal(evaluate(scratch, "open door.failed == 0", 0), OUTCOME_INCONCLUSIVE);
    assert_int_equal(evaluate(scratch, "server.sessions < 5", 0), OUTCOME_INCONCLUSIVE);
}

STORE_TEST(a_percentile_waits_for_enough_samples_unless_two_are_past_its_limit)
{
    struct run_description description = made_up_description("steps");
    record_stretches(scratch, &description, three_stages);
    assert_int_equal(evaluate(scratch, "ping.p99 < 3s", 100), OUTCOME_PASS);
    assert_int_equal(evaluate(scratch, "ping.p99 < 3s", 101), OUTCOME_INCONCLUSIVE);
    assert_int_equal(evaluate(scratch, "ping.p95 < 3s", 108), OUTCOME_PASS);
    assert_int_equal(evaluate(scratch, "ping.p95 < 3s", 109), OUTCOME_INCONCLUSIVE);
    assert_int_equal(evaluate(scratch, "ping.max < 3s", 109), OUTCOME_PASS);
    assert_int_equal(evaluate(scratch, "ping.p99 < 300ms", 109), OUTCOME_FAIL);
}

static struct verdict generator_after(struct scratch *scratch, struct stretch last)
{
    struct run_description description = made_up_description("steps");
    last.stage = "light";
    record_stretches(
        scratch, &description,
        (struct stretch[]){three_stages[0], {"light", 20, false, 5, 3, 0, 0, 0, 0}, last, {0}});
    struct record record = {0};
    assert_true(record_load(&record, scratch->store, recorder_run_id(scratch->recorder),
                            RECORD_SAMPLES | RECORD_INTERVALS, 0, &scratch->error));
    struct verdict verdict = generator_judge(&record);
    record_release(&record);
    return verdict;
}

#define GENERATOR_AFTER(...) generator_after(scratch, (struct stretch){__VA_ARGS__})

STORE_TEST(the_generator_is_not_blamed_for_a_slow_server_or_a_few_milliseconds)
{
    assert_int_equal(GENERATOR_AFTER(.seconds = 5, .ping_ms = 5000, .own_ms = 2).outcome,
                     OUTCOME_PASS);
    assert_int_equal(GENERATOR_AFTER(.seconds = 50, .ping_ms = 9, .own_ms = 8).outcome,
                     OUTCOME_PASS);
    assert_int_equal(GENERATOR_AFTER(.seconds = 50, .ping_ms = 8000, .own_ms = 300).outcome,
                     OUTCOME_PASS);
    assert_int_equal(GENERATOR_AFTER(.seconds = 1, .ping_ms = 5, .drops = 1).outcome, OUTCOME_PASS);
}

STORE_TEST(the_generator_fails_for_lateness_a_stall_lost_time_or_drops)
{
    static const struct {
        struct stretch stretch;
        const char *cause;
    } cases[] = {
        {{.seconds = 50, .ping_ms = 90, .own_ms = 80}, "ping.p50"},
        {{.seconds = 5, .ping_ms = 500, .own_ms = 400}, "ping.p95"},
        {{.seconds = 1, .ping_ms = 5000, .own_ms = 5000}, "stalled for 5 s"},
        {{.seconds = 1, .ping_ms = 5, .lost_ms = 30000}, "physics.lost_ms"},
        {{.seconds = 5, .ping_ms = 5, .drops = 50}, "net.socket_drops"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct verdict verdict = generator_after(scratch, cases[i].stretch);
        assert_int_equal(verdict.outcome, OUTCOME_FAIL);
        assert_contains(verdict.detail, cases[i].cause);
        assert_contains(verdict.detail, "Lower --clients");
    }
}

/* As a search does, it judges the last stage alone. */
static enum outcome workload_of_peak(struct scratch *scratch)
{
    struct record record = {0};
    assert_true(recorder_commit(scratch->recorder, 110, time(NULL), &scratch->error));
    assert_true(record_load(&record, scratch->store, recorder_run_id(scratch->recorder),
                            RECORD_WHOLE, 100, &scratch->error));
    enum outcome outcome = workload_judge(&record).outcome;
    record_release(&record);
    return outcome;
}

STORE_TEST(a_step_fails_the_workload_only_in_a_stage_in_which_it_keeps_failing)
{
    struct run_description description = made_up_description("steps");
    record_stretches(scratch, &description, three_stages);
    const char *say = "chatter: steps[0] (say)";
    recorder_steps(scratch->recorder, &(struct step_count){1, "chatter", say, 5, .failed = 9});
    recorder_steps(scratch->recorder, &(struct step_count){2, "chatter", "", .client_seconds = 10});
    recorder_steps(scratch->recorder,
                   &(struct step_count){2, "chatter", say, .failing_seconds = 10});
    assert_int_equal(workload_of_peak(scratch), OUTCOME_PASS);
    recorder_steps(scratch->recorder, &(struct step_count){2, "chatter", say, .failed = 1});
    assert_int_equal(workload_of_peak(scratch), OUTCOME_PASS);
    recorder_steps(scratch->recorder,
                   &(struct step_count){2, "chatter", "chatter: steps[1] (say)", .failed = 1});
    assert_int_equal(workload_of_peak(scratch), OUTCOME_FAIL);
}

static const char *alive(struct scratch *scratch)
{
    scratch_finish(scratch, 120, RUN_FINISHED);
    return scratch_sql(scratch, "SELECT outcome, detail FROM verdicts WHERE name = 'server-alive' "
                                "ORDER BY run_id DESC LIMIT 1");
}

STORE_TEST(server_alive_fails_on_an_outage_or_a_restart)
{
    struct run_description description = made_up_description("steps");
    record_stretches(scratch, &description, three_stages);
    assert_contains(alive(scratch), "pass|");
    record_stretches(scratch, &description, three_stages);
    recorder_event(scratch->recorder,
                   &(struct run_event){65, EVENT_NO_CLIENT, EVENT_SERVER_LOST, "silent", false});
    assert_string_equal(alive(scratch), "fail|the server was lost at 1m5s (silent)");
    record_stretches(scratch, &description, three_stages);
    for (int second = 111; second <= 112; second++) {
        struct counter_sample sample = counter_sample_at(second);
        sample.value[COUNTER_SERVER_CPU_SECONDS] = second == 111 ? 500 : 4;
        recorder_counters(scratch->recorder, &sample);
    }
    assert_contains(alive(scratch), "fail|the server had restarted at 1m52s");
    scratch_start(scratch, &description);
    assert_contains(alive(scratch), "inconclusive|");
}

/* Nobody is answered from 20 s to that time, and a step of a search ends at 60 s. */
static const char *alive_in_search(struct scratch *scratch, int back, const char *step_ending)
{
    struct run_description description = made_up_description("steps");
    scratch_start(scratch, &description);
    for (int second = 1; second <= 120; second++) {
        struct counter_sample sample = counter_sample_at(second);
        sample.value[COUNTER_NET_ANSWERS] = second < back ? MIN(second, 20) : second;
        sample.value[COUNTER_NET_UNANSWERED] = CLAMP(second, 30, back) - 30;
        recorder_counters(scratch->recorder, &sample);
    }
    recorder_event(scratch->recorder,
                   &(struct run_event){60, EVENT_NO_CLIENT, step_ending, "", false});
    return alive(scratch);
}

STORE_TEST(a_server_that_a_search_swamped_is_alive_if_it_caught_up)
{
    assert_string_equal(alive_in_search(scratch, 90, EVENT_STEP_GAVE),
                        "pass|it answered at least every 1s, with no sign of a restart, but for "
                        "1m10s in which the search had swamped it");
    assert_contains(alive_in_search(scratch, 200, EVENT_STEP_GAVE), "fail|");
    assert_contains(alive_in_search(scratch, 35, EVENT_STEP_HELD), "fail|");
}

STORE_TEST(the_summary_leads_with_the_standing_and_gives_its_exit_code)
{
    static const struct stretch late[] = {{"main", 30, false, .ping_ms = 90, .own_ms = 80}, {0}};
    static const struct {
        const struct stretch *stretches;
        const char *threshold, *required;
        enum run_status status;
        enum exit_code code;
        const char *word;
    } cases[] = {
        {three_stages, "ping.p50 < 1s", NULL, RUN_FINISHED, EXIT_PASSED, "PASSED"},
        {three_stages, "ping.p50 < 1ms", NULL, RUN_FINISHED, EXIT_VERDICT_FAILED, "FAILED"},
        {three_stages, "use.p50 < 1s", NULL, RUN_FINISHED, EXIT_RUN_FAILED, "INCONCLUSIVE"},
        {three_stages, NULL, "client-leaks", RUN_FINISHED, EXIT_RUN_FAILED, "INCONCLUSIVE"},
        {three_stages, NULL, "server-leaks", RUN_FINISHED, EXIT_RUN_FAILED, "INCONCLUSIVE"},
        {three_stages, "ping.p50 < 1ms", "client-leaks", RUN_FINISHED, EXIT_VERDICT_FAILED,
         "FAILED"},
        {late, "ping.p50 < 1ms", NULL, RUN_FINISHED, EXIT_RUN_FAILED, "UNTRUSTED"},
        {three_stages, NULL, NULL, RUN_INTERRUPTED, EXIT_RUN_FAILED, "INTERRUPTED"},
        {three_stages, NULL, NULL, RUN_FAILED, EXIT_RUN_FAILED, "ABANDONED"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run_description description = made_up_description("steps");
        description.thresholds = &cases[i].threshold;
        description.threshold_count = cases[i].threshold != NULL;
        description.required = &cases[i].required;
        description.required_count = cases[i].required != NULL;
        record_stretches(scratch, &description, cases[i].stretches);
        scratch_finish(scratch, 110, cases[i].status);
        FILE *out = fmemopen(scratch->answer, sizeof scratch->answer, "w");
        enum exit_code code;
        assert_true(summary_print(scratch->store, recorder_run_id(scratch->recorder), out, &code,
                                  &scratch->error));
        fclose(out);
        assert_int_equal(code, cases[i].code);
        assert_memory_equal(scratch->answer, cases[i].word, strlen(cases[i].word));
        assert_contains(scratch->answer, scratch->path);
    }
}

STORE_TEST(the_summary_gives_any_server_load_and_says_when_the_stand_in_was_the_limit)
{
    static const struct {
        const char *server;
        double cores;
        bool said;
    } cases[] = {
        {"standin", 0.95, true}, {"standin", 0.5, false}, {"ace", 0.95, false}, {"ace", 0, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run_description description = made_up_description("steps");
        description.server_kind = cases[i].server;
        scratch_start(scratch, &description);
        for (int second = 1; second <= 120; second++) {
            struct counter_sample sample = counter_sample_at(second);
            sample.value[COUNTER_SERVER_CPU_SECONDS] = MAX(second - 90, 0) * cases[i].cores;
            recorder_counters(scratch->recorder, &sample);
        }
        scratch_finish(scratch, 120, RUN_FINISHED);
        FILE *out = fmemopen(scratch->answer, sizeof scratch->answer, "w");
        enum exit_code code;
        assert_true(summary_print(scratch->store, recorder_run_id(scratch->recorder), out, &code,
                                  &scratch->error));
        fclose(out);
        assert_int_equal(strstr(scratch->answer, "the stand-in, at 95%") != NULL, cases[i].said);
        assert_int_equal(strstr(scratch->answer, "% of a core") != NULL, cases[i].cores > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limits_are_read_in_the_figures_own_unit),
        cmocka_unit_test(a_wrong_threshold_is_refused_with_its_cure),
        STORE_CASE(thresholds_judge_the_run_or_a_stage_in_mid_run_and_never_the_warm_up),
        STORE_CASE(a_threshold_on_what_was_never_measured_is_inconclusive),
        STORE_CASE(a_percentile_waits_for_enough_samples_unless_two_are_past_its_limit),
        STORE_CASE(the_generator_is_not_blamed_for_a_slow_server_or_a_few_milliseconds),
        STORE_CASE(the_generator_fails_for_lateness_a_stall_lost_time_or_drops),
        STORE_CASE(a_step_fails_the_workload_only_in_a_stage_in_which_it_keeps_failing),
        STORE_CASE(server_alive_fails_on_an_outage_or_a_restart),
        STORE_CASE(a_server_that_a_search_swamped_is_alive_if_it_caught_up),
        STORE_CASE(the_summary_leads_with_the_standing_and_gives_its_exit_code),
        STORE_CASE(the_summary_gives_any_server_load_and_says_when_the_stand_in_was_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
