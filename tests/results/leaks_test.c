#include "support/scratch_store.h"

#include "results/analysis/assessment.h"
#include "results/analysis/client_leaks.h"
#include "support/made_up_run.h"

enum {
    SOAK_SECONDS = 2400,
    LAP_SECONDS = 180,
};

typedef double series_function(double lap);

/* One client at one place, with one counter that follows the function. */
static struct verdict judge_series(enum counter counter, series_function *series, int laps)
{
    struct record record = {.run.duration = laps * LAP_SECONDS};
    for (int lap = 1; lap <= laps; lap++) {
        struct checkpoint checkpoint = {.elapsed = lap * LAP_SECONDS, .client = 7, .lap = lap};
        checkpoint.value[counter] = (float)round(series(lap));
        if (counter == COUNTER_TEXTURES_RECOLOURED)
            checkpoint.value[COUNTER_TEXTURES_LIVE] = 60 + checkpoint.value[counter];
        ARRAY_PUSH(NULL, &record.checkpoints, checkpoint);
    }
    for (int second = 0; second <= (laps + 2) * LAP_SECONDS; second += LAP_SECONDS / 2) {
        struct counter_sample sample = counter_sample_at(second);
        sample.value[COUNTER_CLIENTS_IN_WORLD] = 1;
        ARRAY_PUSH(NULL, &record.samples, sample);
    }
    struct leaks leaks = {0};
    struct verdict verdict = client_leaks_judge(&record, &leaks);
    leaks_release(&leaks);
    record_release(&record);
    return verdict;
}

static double one_a_lap(double lap)
{
    return 500 + lap;
}

static double fills_to_a_budget(double lap)
{
    return 20 * fmin(lap, 8);
}

static double fills_ever_more_slowly(double lap)
{
    return 300 * (1 - exp(-lap / 4));
}

static double ten_a_lap(double lap)
{
    return 10 * lap;
}

TEST(recoloured_textures_that_come_to_fill_their_budget_are_no_leak_and_others_are)
{
    assert_int_equal(judge_series(COUNTER_TEXTURES_RECOLOURED, ten_a_lap, 18).outcome,
                     OUTCOME_PASS);
    assert_int_equal(judge_series(COUNTER_TEXTURES_LIVE, ten_a_lap, 18).outcome, OUTCOME_FAIL);
}

static double steps_once(double lap)
{
    return lap < 9 ? 1e6 : 2e6;
}

static double doubles_as_it_fills(double lap)
{
    return 1e6 * exp2(ceil(log2(lap)));
}

static double leaks_behind_a_cache(double lap)
{
    return fills_ever_more_slowly(lap) * 10 + lap;
}

static double leaks_late(double lap)
{
    return 100 + fmax(0, lap - 20);
}

static double half_as_slow_again(double lap)
{
    return 4000 + 160 * lap;
}

static double ten_times_slower(double lap)
{
    return 4000 + 3000 * lap;
}

TEST(one_object_a_lap_fails_and_the_verdict_says_how_fast_and_where)
{
    struct verdict verdict = judge_series(COUNTER_OBJECTS_LIVE, one_a_lap, 8);
    assert_int_equal(verdict.outcome, OUTCOME_FAIL);
    assert_string_equal(verdict.detail, "objects.live grows by 1 object a lap, 20 objects an hour "
                                        "(worst: client 8, 1 object a lap)");
}

TEST(a_cache_that_levels_off_passes)
{
    for (int laps = 13; laps < 200; laps += 7) {
        assert_int_equal(judge_series(COUNTER_OBJECTS_LIVE, fills_to_a_budget, laps).outcome,
                         OUTCOME_PASS);
        assert_int_equal(judge_series(COUNTER_MESH_LIVE, fills_ever_more_slowly, laps).outcome,
                         OUTCOME_PASS);
    }
}

TEST(one_doubling_of_a_buffer_passes_and_doubling_after_doubling_fails)
{
    for (int laps = 8; laps < 200; laps++) {
        assert_int_equal(judge_series(COUNTER_MESH_BYTES_CAPACITY, steps_once, laps).outcome,
                         OUTCOME_PASS);
        if (laps >= 10)
            assert_int_equal(
                judge_series(COUNTER_MESH_BYTES_CAPACITY, doubles_as_it_fills, laps).outcome,
                OUTCOME_FAIL);
    }
}

TEST(a_leak_is_found_behind_a_cache_and_when_it_starts_late)
{
    assert_int_equal(judge_series(COUNTER_OBJECTS_LIVE, leaks_behind_a_cache, 60).outcome,
                     OUTCOME_FAIL);
    assert_int_equal(judge_series(COUNTER_OBJECTS_LIVE, leaks_late, 40).outcome, OUTCOME_FAIL);
}

TEST(frame_time_may_drift_with_the_machine_but_not_collapse)
{
    assert_int_equal(judge_series(COUNTER_RENDER_FRAME_US, half_as_slow_again, 13).outcome,
                     OUTCOME_PASS);
    assert_int_equal(judge_series(COUNTER_RENDER_FRAME_US, ten_times_slower, 13).outcome,
                     OUTCOME_FAIL);
}

TEST(too_few_laps_are_inconclusive_with_a_duration_that_is_enough)
{
    struct verdict verdict = judge_series(COUNTER_OBJECTS_LIVE, one_a_lap, 7);
    assert_int_equal(verdict.outcome, OUTCOME_INCONCLUSIVE);
    assert_contains(verdict.detail, "run for 30m");
    assert_int_equal(judge_series(COUNTER_OBJECTS_LIVE, one_a_lap, 30 * 60 / LAP_SECONDS).outcome,
                     OUTCOME_FAIL);
    assert_int_equal(judge_series(COUNTER_OBJECTS_LIVE, one_a_lap, 0).outcome,
                     OUTCOME_INCONCLUSIVE);
}

TEST(clean_soaks_never_fail)
{
    struct made_up_soak soak = {.clients = 1, .seconds = SOAK_SECONDS};
    assert_int_equal(made_up_leak_failures(soak, 100, ""), 0);
    soak.clients = 4;
    assert_int_equal(made_up_leak_failures(soak, 100, ""), 0);
}

TEST(a_fleet_that_bunches_up_or_spreads_out_neither_makes_a_leak_nor_hides_one)
{
    for (int direction = -1; direction <= 1; direction += 2) {
        struct made_up_soak soak = {
            .clients = 4, .seconds = SOAK_SECONDS, .players_a_lap = 2 * direction};
        assert_int_equal(made_up_leak_failures(soak, 30, ""), 0);
        soak.objects_a_lap = 4;
        assert_int_equal(made_up_leak_failures(soak, 20, "objects.live"), 20);
    }
}

/* Of a client that has so many players in its table, and 4 more deadlines each lap. */
static bool deadlines_leak(float players)
{
    struct record record = {0};
    struct leaks leaks = {0};
    made_up_checkpoints(&record, &(struct made_up_soak){.clients = 1, .seconds = SOAK_SECONDS});
    for (size_t i = 0; i < record.checkpoints.count; i++) {
        struct checkpoint *visit = &record.checkpoints.items[i];
        visit->value[COUNTER_OBJECTS_PLAYERS] = players;
        visit->value[COUNTER_OBJECTS_DEADLINES] = 4 * (float)visit->lap;
    }
    struct verdict verdict = client_leaks_judge(&record, &leaks);
    leaks_release(&leaks);
    record_release(&record);
    return strstr(verdict.detail, "objects.deadlines grows");
}

TEST(a_client_that_falls_behind_in_a_crowd_has_no_leak_of_deadlines)
{
    assert_false(deadlines_leak(99));
    assert_true(deadlines_leak(3));
}

TEST(each_kind_of_leak_is_named_on_every_seed)
{
    struct made_up_soak soak = {.clients = 1, .seconds = SOAK_SECONDS, .objects_a_lap = 3};
    assert_int_equal(made_up_leak_failures(soak, 20, "objects.live grows"), 20);
    soak = (struct made_up_soak){.clients = 1, .seconds = SOAK_SECONDS, .meshes_append = true};
    assert_int_equal(made_up_leak_failures(soak, 20, "mesh.bytes_capacity grows"), 20);
    soak = (struct made_up_soak){.clients = 1, .seconds = SOAK_SECONDS, .effects_a_lap = 2};
    assert_int_equal(made_up_leak_failures(soak, 20, "effects.live grows"), 20);
}

TEST(one_leaking_client_is_found_among_clean_ones)
{
    struct made_up_soak soak = {
        .clients = 10, .seconds = SOAK_SECONDS, .objects_a_lap = 10, .only_client = 4};
    assert_int_equal(made_up_leak_failures(soak, 10, "in client 4 but not in most"), 10);
}

static const char *judge_stored(struct scratch *scratch, struct made_up_soak soak)
{
    struct run_description description = made_up_description("soak");
    made_up_run(scratch->store, &description, &soak);
    return scratch_sql(scratch, "SELECT outcome, detail FROM verdicts WHERE name = 'client-leaks' "
                                "ORDER BY run_id DESC LIMIT 1");
}

STORE_TEST(memory_that_no_ledger_sees_is_judged_while_the_fleet_is_steady)
{
    struct made_up_soak soak = {.clients = 2, .seconds = SOAK_SECONDS};
    assert_contains(judge_stored(scratch, soak), "pass|");
    soak.process_mb_a_lap = 2;
    assert_contains(judge_stored(scratch, soak), "fail|process.");
    soak = (struct made_up_soak){.clients = 14, .seconds = SOAK_SECONDS, .ramp_seconds = 2400};
    assert_contains(judge_stored(scratch, soak), "inconclusive|");
    assert_contains(scratch->answer, "takes a steady number of clients");
}

STORE_TEST(assets_leak_only_if_they_are_in_use)
{
    struct made_up_soak soak = {.clients = 2, .seconds = SOAK_SECONDS, .idle_assets_a_lap = 80};
    assert_contains(judge_stored(scratch, soak), "pass|");
    soak.assets_a_lap = 80;
    assert_contains(judge_stored(scratch, soak), "fail|assets.live");
}

STORE_TEST(a_ledger_that_is_not_zero_after_logoff_fails_even_a_short_run)
{
    struct run_description description = made_up_description("demo");
    scratch_start(scratch, &description);
    recorder_event(scratch->recorder,
                   &(struct run_event){9, 3, EVENT_LEDGER_RESIDUE, "mesh.live is 2", false});
    scratch_finish(scratch, 10, RUN_FINISHED);
    assert_string_equal(
        scratch_sql(scratch, "SELECT outcome, detail FROM verdicts WHERE name = 'client-leaks'"),
        "fail|1 ledger was not zero after logoff (client 4: mesh.live is 2)");
}

struct drains {
    int count;
    enum counter growing;
    double growth;
    bool collected;
    int restart_after;    /* this drain; 0 for never */
    double loading_until; /* seconds before each drain ends; 0 for not at all */
};

/* A drain every ten minutes, from a server whose heap fills for its first half hour. */
static const char *judge_drains(struct scratch *scratch, struct drains drains)
{
    struct run_description description = made_up_description("server-soak");
    scratch_start(scratch, &description);
    for (int i = 1; i <= drains.count; i++) {
        struct counter_sample sample = counter_sample_at(600 * i);
        sample.value[COUNTER_SERVER_OBJECTS] = 400 + i % 2 * 5;
        sample.value[COUNTER_SERVER_LANDBLOCKS] = 9;
        sample.value[COUNTER_SERVER_SESSIONS] = 1;
        sample.value[COUNTER_SERVER_HEAP_BYTES] = 100e6 + 20e6 * MIN(i, 3);
        sample.value[COUNTER_SERVER_RSS_BYTES] = 300e6;
        for (int more = 0; drains.loading_until > 0 && more < 2; more++) {
            struct counter_sample poll =
                counter_sample_at(600 * i - drains.loading_until - 1 + more);
            poll.value[COUNTER_SERVER_LANDBLOCKS] = 9 + more;
            recorder_counters(scratch->recorder, &poll);
        }
        sample.value[drains.growing] += drains.growth * i;
        recorder_drain(scratch->recorder, &sample, drains.collected);
        if (i == drains.restart_after)
            recorder_event(scratch->recorder, &(struct run_event){600 * i + 9, EVENT_NO_CLIENT,
                                                                  EVENT_SERVER_RESTARTED, "", 0});
    }
    scratch_finish(scratch, 600 * drains.count, RUN_FINISHED);
    return scratch_sql(scratch, "SELECT outcome, detail FROM verdicts WHERE name = 'server-leaks' "
                                "ORDER BY run_id DESC LIMIT 1");
}

STORE_TEST(server_leaks_compares_drains_of_one_life_of_the_server)
{
    struct drains drains = {.count = 3, .growing = COUNTER_SERVER_OBJECTS, .collected = true};
    assert_contains(judge_drains(scratch, drains), "inconclusive|no growth over 3 drains");
    assert_contains(scratch->answer, "the heap was not judged");
    drains.growth = 50;
    assert_contains(judge_drains(scratch, drains),
                    "fail|server.objects grows by 50 objects a drain");
    drains.count = 2;
    assert_contains(judge_drains(scratch, drains), "inconclusive|");
    drains.count = 4;
    drains.restart_after = 2;
    assert_contains(judge_drains(scratch, drains), "inconclusive|");
}

STORE_TEST(a_drain_is_no_evidence_while_landblocks_that_it_loaded_have_yet_to_expire)
{
    struct drains drains = {6, COUNTER_SERVER_LANDBLOCKS, 40, true, .loading_until = 200};
    assert_contains(judge_drains(scratch, drains), "inconclusive|");
    assert_contains(scratch->answer, "make the drains longer");
    drains.loading_until = 320;
    assert_contains(judge_drains(scratch, drains), "fail|server.landblocks grows by 40");
}

STORE_TEST(the_servers_heap_is_judged_once_collected_and_settled_and_resident_memory_never)
{
    struct drains drains = {.count = 6, .growing = COUNTER_SERVER_HEAP_BYTES, .collected = true};
    assert_contains(judge_drains(scratch, drains), "server.heap_bytes");
    assert_contains(scratch->answer, "pass|");
    drains.growth = 30e6;
    assert_contains(judge_drains(scratch, drains), "fail|server.heap_bytes grows by 30 MB a drain");
    drains.collected = false;
    assert_contains(judge_drains(scratch, drains), "inconclusive|");
    assert_contains(scratch->answer, "@forcegc");
    drains = (struct drains){6, COUNTER_SERVER_RSS_BYTES, 100e6, .collected = true};
    assert_contains(judge_drains(scratch, drains), "pass|");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_object_a_lap_fails_and_the_verdict_says_how_fast_and_where),
        cmocka_unit_test(
            recoloured_textures_that_come_to_fill_their_budget_are_no_leak_and_others_are),
        cmocka_unit_test(a_cache_that_levels_off_passes),
        cmocka_unit_test(one_doubling_of_a_buffer_passes_and_doubling_after_doubling_fails),
        cmocka_unit_test(a_leak_is_found_behind_a_cache_and_when_it_starts_late),
        cmocka_unit_test(frame_time_may_drift_with_the_machine_but_not_collapse),
        cmocka_unit_test(too_few_laps_are_inconclusive_with_a_duration_that_is_enough),
        cmocka_unit_test(clean_soaks_never_fail),
        cmocka_unit_test(a_fleet_that_bunches_up_or_spreads_out_neither_makes_a_leak_nor_hides_one),
        cmocka_unit_test(a_client_that_falls_behind_in_a_crowd_has_no_leak_of_deadlines),
        cmocka_unit_test(each_kind_of_leak_is_named_on_every_seed),
        cmocka_unit_test(one_leaking_client_is_found_among_clean_ones),
        STORE_CASE(memory_that_no_ledger_sees_is_judged_while_the_fleet_is_steady),
        STORE_CASE(assets_leak_only_if_they_are_in_use),
        STORE_CASE(a_ledger_that_is_not_zero_after_logoff_fails_even_a_short_run),
        STORE_CASE(server_leaks_compares_drains_of_one_life_of_the_server),
        STORE_CASE(a_drain_is_no_evidence_while_landblocks_that_it_loaded_have_yet_to_expire),
        STORE_CASE(the_servers_heap_is_judged_once_collected_and_settled_and_resident_memory_never),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
