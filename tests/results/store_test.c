#include "support/scratch_store.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "results/analysis/judge.h"
#include "results/store/record.h"
#include "support/made_up_run.h"

#define assert_sql(sql, expected) assert_string_equal(scratch_sql(scratch, sql), expected)

static int start_with_stage(struct scratch *scratch)
{
    struct run_description description = made_up_description("soak");
    scratch_start(scratch, &description);
    return recorder_stage(scratch->recorder, &(struct stage){.name = "main", .end = 3600});
}

static void commit(struct scratch *scratch, double elapsed)
{
    assert_true(recorder_commit(scratch->recorder, elapsed, time(NULL), &scratch->error));
}

static void add_pings(struct scratch *scratch, int stage, double start, double ms, int count)
{
    struct timings timings = {.succeeded = count};
    for (int i = 0; i < count; i++)
        histogram_record(&timings.durations, ms / 1000);
    recorder_timings(scratch->recorder, stage, "ping", start, start + 1, &timings);
}

static long resident_kib(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

STORE_TEST(thousands_of_stages_take_little_memory_and_a_name_that_returns_keeps_its_total)
{
    start_with_stage(scratch);
    add_pings(scratch, 0, 0, 0.01, 3);
    long before = resident_kib();
    for (int i = 1; i <= 2000; i++) {
        char name[16];
        snprintf(name, sizeof name, "step %d", i);
        struct stage stage = {.name = i < 2000 ? name : "main", .start = i, .end = i + 1};
        add_pings(scratch, recorder_stage(scratch->recorder, &stage), i, 0.1, 1);
    }
    commit(scratch, 2001);
    assert_in_range(resident_kib() - before, 0, 25000); /* two histograms for each are 55,000 */
    assert_sql("SELECT succeeded, p50_ms, max_ms FROM latency WHERE stage IN ('main', 'step 7')",
               "4|0.01|0.1\n1|0.1|0.1");
}

static void close_store(struct scratch *scratch)
{
    recorder_destroy(scratch->recorder);
    store_close(scratch->store);
    scratch->recorder = NULL;
    scratch->store = NULL;
}

static uint64_t digest_of_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    uint64_t digest = 0;
    for (int byte; (byte = fgetc(file)) != EOF;)
        digest = digest * 1099511628211U + (uint64_t)byte + 1;
    fclose(file);
    return digest;
}

static void assert_refused_untouched(struct scratch *scratch, enum store_mode mode, const char *why)
{
    uint64_t before = digest_of_file(scratch->path);
    assert_null(store_open(scratch->path, mode, &scratch->error));
    assert_int_equal(scratch->error.code, EXIT_BAD_INPUT);
    assert_contains(scratch->error.message, scratch->path);
    assert_contains(scratch->error.message, why);
    assert_true(digest_of_file(scratch->path) == before);
}

STORE_TEST(a_run_shows_in_the_views_with_its_text_as_given)
{
    struct run_description description = made_up_description("soak");
    description.label = "'); DROP TABLE run; --";
    description.started_at = 86400;
    description.server_version = "1.76";
    description.meta = &(struct meta_pair){"commit", "7b47913"};
    description.meta_count = 1;
    scratch_start(scratch, &description);
    recorder_server_kind(scratch->recorder, "standin");
    recorder_event(scratch->recorder, &(struct run_event){2.5, EVENT_NO_CLIENT, "note", "a\"b", 0});
    recorder_event(scratch->recorder, &(struct run_event){3, 0, "dropped", NULL, true});
    scratch_finish(scratch, 12.5, RUN_FINISHED);
    assert_sql(
        "SELECT id, scenario, label, started_at, duration_seconds, clients, seed, "
        "server_kind, status, server_version, world_fingerprint FROM runs",
        "1|soak|'); DROP TABLE run; --|1970-01-02T00:00:00Z|12.5|1|1|standin|finished|1.76|e0e1");
    assert_sql("SELECT * FROM meta", "1|commit|7b47913");
    assert_sql("SELECT * FROM events", "1|2.5|NULL|note|a\"b|0\n1|3.0|0|dropped||1");
    assert_sql("SELECT name FROM verdicts ORDER BY name",
               "client-leaks\ngenerator\nserver-alive\nworkload");
    assert_sql("PRAGMA journal_mode", "wal");
}

STORE_TEST(a_counter_that_was_not_measured_is_absent_and_a_zero_is_there)
{
    start_with_stage(scratch);
    struct counter_sample sample = counter_sample_at(1);
    sample.value[COUNTER_OBJECTS_LIVE] = sample.client_max[COUNTER_OBJECTS_LIVE] = 0;
    sample.value[COUNTER_NET_BYTES_RECEIVED] = 123456789012345;
    sample.client_max[COUNTER_NET_BYTES_RECEIVED] = 7;
    sample.value[COUNTER_SERVER_TICK_MS] = 0.25;
    recorder_counters(scratch->recorder, &sample);
    struct counter_sample nothing = counter_sample_at(2);
    recorder_counters(scratch->recorder, &nothing);
    commit(scratch, 2);
    assert_sql("SELECT * FROM counters ORDER BY name",
               "1|1.0|net.bytes_received|123456789012345|7\n"
               "1|1.0|objects.live|0|0\n"
               "1|1.0|server.tick_ms|0.25|NULL");
    struct record record = {0};
    assert_true(record_load(&record, scratch->store, 1, RECORD_WHOLE, 0, &scratch->error));
    assert_memory_equal(&record.samples.items[0], &sample, sizeof sample);
    assert_memory_equal(&record.samples.items[1], &nothing, sizeof sample);
    record_release(&record);
}

STORE_TEST(counters_keep_their_names_in_a_file_that_another_release_began)
{
    scratch_sql(scratch, "INSERT INTO counter_kind VALUES (0, 'gone.away', '', '', '', ''), "
                         "(1, 'memory.heap_bytes', 'bytes', 'level', 'client', '')");
    start_with_stage(scratch);
    struct ledger ledger = {.heap.bytes = 4096, .values[COUNTER_OBJECTS_LIVE] = -3};
    recorder_checkpoint(scratch->recorder, &(struct visit){35, 2, 1, "C95B"}, &ledger);
    commit(scratch, 35);
    assert_sql("SELECT * FROM checkpoints WHERE value <> 0 ORDER BY name",
               "1|2|35.0|1|C95B|memory.heap_bytes|4096\n1|2|35.0|1|C95B|objects.live|-3");
    assert_sql("SELECT count(*) FROM checkpoints WHERE name LIKE 'server.%'", "0");
}

STORE_TEST(latencies_are_current_during_a_run_and_pool_stages_of_one_name)
{
    int first = start_with_stage(scratch);
    add_pings(scratch, first, 0, 0.1, 90);
    commit(scratch, 1);
    assert_sql("SELECT status FROM runs", "running");
    assert_sql("SELECT succeeded, p95_ms FROM latencies", "90|0.1");
    int rest = recorder_stage(scratch->recorder, &(struct stage){.name = "rest", .start = 1});
    add_pings(scratch, rest, 1, 0.05, 1);
    int again = recorder_stage(scratch->recorder, &(struct stage){.name = "main", .start = 2});
    add_pings(scratch, again, 2, 800, 10);
    commit(scratch, 3);
    assert_sql("SELECT succeeded, p50_ms, p95_ms BETWEEN 792 AND 800, "
               "max_ms FROM latencies",
               "101|0.1|1|800.0");
    assert_sql("SELECT stage, succeeded FROM stage_latencies ORDER BY stage", "main|100\nrest|1");
    assert_sql("SELECT end_seconds FROM stages WHERE number = 0", "1.0");
}

STORE_TEST(joined_intervals_lose_no_sample_whatever_the_order_of_workers)
{
    int stage = start_with_stage(scratch);
    for (int second = 590; second < 700; second++) {
        add_pings(scratch, stage, second, 1, 2);
        add_pings(scratch, stage, second - 1, 2, 1);
        if (second % 7 == 0)
            commit(scratch, second);
    }
    commit(scratch, 700);
    struct record record = {0};
    assert_true(record_load(&record, scratch->store, 1, RECORD_INTERVALS, 0, &scratch->error));
    struct timings all = {0};
    for (size_t i = 0; i < record.intervals.count; i++)
        interval_add_to(&record.intervals.items[i], &all);
    assert_int_equal(all.succeeded, 330);
    assert_int_equal(all.durations.count, 330);
    assert_true(record.intervals.count < 60);
    record_release(&record);
}

STORE_TEST(the_first_and_the_latest_frame_of_a_place_are_kept)
{
    start_with_stage(scratch);
    for (int lap = 1; lap <= 4; lap++) {
        recorder_frame(scratch->recorder, &(struct visit){lap * 10, 1, lap, "town"}, "png", 3);
        recorder_frame(scratch->recorder, &(struct visit){lap, 0, MIN(lap, 2), "town"}, "png", 3);
    }
    commit(scratch, 40);
    assert_sql("SELECT lap FROM frames WHERE client = 1 ORDER BY lap", "1\n4");
    struct record record = {0};
    assert_true(record_load(&record, scratch->store, 1, RECORD_REST, 0, &scratch->error));
    assert_int_equal(record.frames.count, 2);
    assert_int_equal(record.frames.items[0].visit.lap, 1);
    assert_int_equal(record.frames.items[1].visit.lap, 4);
    record_release(&record);
}

STORE_TEST(newer_foreign_and_empty_files_are_refused_untouched)
{
    close_store(scratch);
    scratch_sql(scratch, "PRAGMA user_version = 999");
    assert_refused_untouched(scratch, STORE_CREATE, "a newer portalstorm");
    unlink(scratch->path);
    scratch_sql(scratch, "CREATE TABLE recipes (name)");
    assert_refused_untouched(scratch, STORE_CREATE, "another program");
    FILE *file = fopen(scratch->path, "w");
    assert_non_null(file);
    assert_refused_untouched(scratch, STORE_EXISTING, "empty");
    fputs("{\"bots\": {\"idler\": 1}}\n", file);
    fclose(file);
    assert_refused_untouched(scratch, STORE_CREATE, "not a database");
    assert_null(store_open(scratch->folder, STORE_EXISTING, &scratch->error));
    assert_contains(scratch->error.message, "not a plain file");
    unlink(scratch->path);
    assert_null(store_open(scratch->path, STORE_EXISTING, &scratch->error));
    assert_int_not_equal(access(scratch->path, F_OK), 0);
}

STORE_TEST(a_run_is_running_while_its_process_lives_and_interrupted_once_it_is_killed)
{
    close_store(scratch);
    pid_t child = fork();
    if (child == 0) {
        scratch->store = store_open(scratch->path, STORE_CREATE, &scratch->error);
        add_pings(scratch, start_with_stage(scratch), 0, 5, 3);
        commit(scratch, 1);
        raise(SIGSTOP);
        _exit(1);
    }
    assert_int_equal(waitpid(child, NULL, WUNTRACED), child);
    store_close(store_open(scratch->path, STORE_EXISTING, &scratch->error));
    bool running = strcmp(scratch_sql(scratch, "SELECT status FROM runs"), "running") == 0;
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    assert_true(running);
    scratch->store = store_open(scratch->path, STORE_EXISTING, &scratch->error);
    assert_sql("SELECT status, duration_seconds FROM runs", "interrupted|1.0");
    assert_sql("SELECT succeeded FROM latencies", "3");
}

STORE_TEST(only_readers_of_the_view_take_a_silent_run_for_interrupted)
{
    start_with_stage(scratch);
    assert_true(recorder_commit(scratch->recorder, 1, time(NULL) - 60, &scratch->error));
    assert_sql("SELECT status FROM runs", "interrupted");
    struct store *other = store_open(scratch->path, STORE_EXISTING, &scratch->error);
    struct catalogue catalogue = {0};
    assert_true(catalogue_load(&catalogue, other, &scratch->error));
    assert_int_equal(catalogue.runs.items[0].status, RUN_RUNNING);
    catalogue_release(&catalogue);
    store_close(other);
}

STORE_TEST(a_migration_that_fails_leaves_the_older_file_as_it_was)
{
    close_store(scratch);
    /* Version 2 makes its table, and then finds its view's name taken. */
    scratch_sql(scratch, "DROP TABLE shard; PRAGMA user_version = 1");
    assert_refused_untouched(scratch, STORE_EXISTING, "shards already exists");
}

STORE_TEST(processes_that_make_a_file_at_once_all_get_their_runs_into_it)
{
    enum {
        WRITERS = 4
    };
    close_store(scratch);
    unlink(scratch->path);
    for (int i = 0; i < WRITERS; i++) {
        if (fork() != 0)
            continue;
        struct store *store = store_open(scratch->path, STORE_CREATE, &scratch->error);
        if (!store)
            _exit(error_report(&scratch->error));
        struct run_description description = made_up_description("soak");
        made_up_run(store, &description, &(struct made_up_soak){.clients = 2, .seconds = 50});
        store_close(store);
        _exit(0);
    }
    for (int status; wait(&status) > 0;)
        assert_int_equal(status, 0);
    assert_sql("SELECT count(*), min(status), max(status) FROM runs", "4|finished|finished");
    assert_sql("SELECT sum(succeeded) FROM latencies WHERE operation = 'ping'", "400");
}

STORE_TEST(a_commit_that_finds_no_room_loses_nothing)
{
    start_with_stage(scratch);
    commit(scratch, 1);
    static const char png[1 << 20];
    recorder_frame(scratch->recorder, &(struct visit){2, 0, 1, "town"}, png, sizeof png);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){sizeof png / 2, usual.rlim_max});
    bool committed = recorder_commit(scratch->recorder, 2, time(NULL), &scratch->error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(committed);
    assert_int_equal(scratch->error.code, EXIT_RUN_FAILED);
    assert_sql("SELECT duration_seconds, (SELECT count(*) FROM frames) FROM runs", "1.0|0");
    commit(scratch, 3);
    assert_sql("SELECT length(png) FROM frames", "1048576");
}

STORE_TEST(damaged_rows_are_an_error_and_never_a_figure)
{
    static const char *const damage[] = {
        "UPDATE sample SET sums = '[1,2'",
        "UPDATE sample SET sums = '[nan]'",
        "UPDATE sample SET elapsed = 1e300",
        "UPDATE checkpoint SET ledger = '[' || replace(hex(zeroblob(200)), '00', '1,') || '1]'",
        "UPDATE checkpoint SET lap = -1",
        "UPDATE interval SET durations = x'00ffff7f01'",
        "UPDATE interval SET stage = 7",
        "UPDATE run SET status = 'fine'",
    };
    struct run_description description = made_up_description("soak");
    for (size_t i = 0; i < COUNT_OF(damage); i++) {
        int64_t id = made_up_run(scratch->store, &description,
                                 &(struct made_up_soak){.clients = 1, .seconds = 40});
        scratch_sql(scratch, damage[i]);
        struct record record = {0};
        assert_false(record_load(&record, scratch->store, id, RECORD_WHOLE, 0, &scratch->error));
        assert_contains(scratch->error.message, "damaged");
        record_release(&record);
    }
}

STORE_TEST(pruning_drops_one_runs_detail_and_gives_the_space_back)
{
    struct run_description description = made_up_description("soak");
    made_up_run(scratch->store, &description, &(struct made_up_soak){.clients = 3, .seconds = 900});
    made_up_run(scratch->store, &description, &(struct made_up_soak){.clients = 1, .seconds = 40});
    assert_true(catalogue_prune(scratch->store, 1, &scratch->error));
    assert_sql("SELECT DISTINCT run_id FROM counters UNION SELECT run_id FROM checkpoints", "2");
    assert_sql("SELECT count(DISTINCT run_id) FROM latencies", "2");
    assert_sql("SELECT count(DISTINCT run_id) FROM figures", "2");
    assert_sql("PRAGMA freelist_count", "0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_CASE(thousands_of_stages_take_little_memory_and_a_name_that_returns_keeps_its_total),
        STORE_CASE(a_run_shows_in_the_views_with_its_text_as_given),
        STORE_CASE(a_counter_that_was_not_measured_is_absent_and_a_zero_is_there),
        STORE_CASE(counters_keep_their_names_in_a_file_that_another_release_began),
        STORE_CASE(latencies_are_current_during_a_run_and_pool_stages_of_one_name),
        STORE_CASE(joined_intervals_lose_no_sample_whatever_the_order_of_workers),
        STORE_CASE(the_first_and_the_latest_frame_of_a_place_are_kept),
        STORE_CASE(newer_foreign_and_empty_files_are_refused_untouched),
        STORE_CASE(a_run_is_running_while_its_process_lives_and_interrupted_once_it_is_killed),
        STORE_CASE(only_readers_of_the_view_take_a_silent_run_for_interrupted),
        STORE_CASE(a_migration_that_fails_leaves_the_older_file_as_it_was),
        STORE_CASE(processes_that_make_a_file_at_once_all_get_their_runs_into_it),
        STORE_CASE(a_commit_that_finds_no_room_loses_nothing),
        STORE_CASE(damaged_rows_are_an_error_and_never_a_figure),
        STORE_CASE(pruning_drops_one_runs_detail_and_gives_the_space_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
