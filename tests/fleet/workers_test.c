/* What several workers report, on its way through the supervisor into the database. */

#include "support/scratch_store.h"

#include <event2/event.h>
#include <sys/socket.h>

#include "fleet/supervisor/supervisor_local.h"
#include "fleet/worker/worker_local.h"
#include "results/analysis/measure.h"

enum {
    WORKERS = 3
};

struct crew {
    struct scenario_stage stage;
    struct scenario scenario;
    struct plan plan;
    struct supervisor supervisor;
    struct child children[WORKERS];
    struct worker workers[WORKERS];
};

static void on_dispatch(void *child, const struct dispatch *dispatch)
{
    collect_dispatch(child, dispatch);
}

static struct crew *crew_create(struct scratch *scratch)
{
    scratch_start(scratch, &(struct run_description){
                               .scenario = "town", .server_kind = "ace", .world_kind = "own"});
    struct crew *crew = HEAP_NEW(NULL, struct crew);
    crew->stage = (struct scenario_stage){.name = "hold", .clients = WORKERS, .hold = 60};
    crew->scenario = (struct scenario){.stages = &crew->stage, .stage_count = 1};
    crew->plan = (struct plan){.scenario = &crew->scenario, .workers = WORKERS};
    struct supervisor *supervisor = &crew->supervisor;
    supervisor->plan = &crew->plan;
    supervisor->children = crew->children;
    supervisor->recorder = scratch->recorder;
    supervisor->events = event_loop_create();
    timetable_open(&supervisor->timetable, &crew->scenario, 0);
    for (size_t i = 0; i < WORKERS; i++) {
        int sockets[2];
        assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets), 0);
        struct child *child = &crew->children[i];
        child->supervisor = supervisor;
        child->channel = channel_create(supervisor->events, sockets[0],
                                        (struct channel_handler){child, on_dispatch, NULL});
        crew->workers[i].gate.phase = GATE_OPEN;
        crew->workers[i].channel =
            channel_create(supervisor->events, sockets[1], (struct channel_handler){0});
    }
    return crew;
}

static void crew_finish(struct crew *crew, struct scratch *scratch)
{
    for (size_t i = 0; i < WORKERS; i++) {
        while (channel_backlog(crew->workers[i].channel) > 0)
            event_base_loop(crew->supervisor.events, EVLOOP_ONCE);
        event_base_loop(crew->supervisor.events, EVLOOP_NONBLOCK);
    }
    for (size_t i = 0; i < WORKERS; i++) {
        channel_destroy(crew->workers[i].channel);
        channel_destroy(crew->children[i].channel);
        tally_release(&crew->workers[i].tally);
        ARRAY_RELEASE(&crew->children[i].seconds);
    }
    event_base_free(crew->supervisor.events);
    timetable_release(&crew->supervisor.timetable);
    heap_free(crew);
    scratch_finish(scratch, 60, RUN_FINISHED);
}

STORE_TEST(histograms_merge_to_the_last_sample)
{
    struct crew *crew = crew_create(scratch);
    static struct timings pooled, stored;
    struct random random = {8};
    for (int i = 0; i < 20000; i++) {
        struct worker *worker = &crew->workers[random_below(&random, WORKERS)];
        struct timing timing = {"ping",
                                random_unit(&random) < 0.9 ? TIMING_SUCCEEDED : TIMING_UNANSWERED,
                                exp(12 * random_unit(&random) - 9), random_unit(&random) / 100};
        pooled.succeeded += timing.outcome == TIMING_SUCCEEDED;
        pooled.failed += timing.outcome == TIMING_UNANSWERED;
        histogram_record(&pooled.durations, timing.seconds);
        histogram_record(&pooled.own_shares, timing.own_seconds);
        tally_add(&worker->tally, &timing, worker->now);
        worker->now = i / 400.0;
        if (random_below(&random, 100) == 0)
            tally_send_timings(worker);
    }
    for (size_t i = 0; i < WORKERS; i++)
        tally_send_timings(&crew->workers[i]);
    crew_finish(crew, scratch);

    struct record record = {0};
    assert_true(record_load(&record, scratch->store, 1, RECORD_INTERVALS, 0, &scratch->error));
    measure_timings(&record, NULL, "ping", &stored);
    record_release(&record);
    assert_memory_equal(&stored, &pooled, sizeof pooled);
}

/* Worker N has N clients, of which the busiest has sent N packets a second. */
static void report_second(struct crew *crew, int number, int second)
{
    struct dispatch dispatch = {DISPATCH_SECOND,
                                .body.second = {counter_sample_at(second), .population = -1}};
    struct counter_sample *sample = &dispatch.body.second.counters;
    sample->value[COUNTER_CLIENTS_IN_WORLD] = number;
    sample->value[COUNTER_NET_PACKETS_SENT] = 1e12 + number * second;
    sample->client_max[COUNTER_NET_PACKETS_SENT] = number * second;
    collect_dispatch(&crew->children[number - 1], &dispatch);
}

static const char *series(struct scratch *scratch, const char *column, const char *counter)
{
    char sql[256] = "";
    text_append(sql, sizeof sql, "SELECT group_concat(%s, ' ') FROM counters WHERE name = '%s'",
                column, counter);
    return scratch_sql(scratch, sql);
}

STORE_TEST(counters_are_summed_by_the_second_in_whatever_order_they_come)
{
    struct crew *crew = crew_create(scratch);
    for (int number = WORKERS; number >= 1; number--)
        for (int second = 1; second <= 3; second++)
            if (number != 2 || second != 2) /* it was stalled */
                report_second(crew, number, second);
    crew_finish(crew, scratch);
    assert_string_equal(series(scratch, "value", "net.packets_sent"),
                        "3000000000006 3000000000010 3000000000018");
    assert_string_equal(series(scratch, "client_max", "net.packets_sent"), "3 6 9");
}

STORE_TEST(a_dead_worker_leaves_its_totals_and_none_of_its_clients)
{
    struct crew *crew = crew_create(scratch);
    report_second(crew, 3, 1);
    crew->children[2].done = crew->children[2].died = true;
    for (int second = 1; second <= 3; second++)
        for (int number = 1; number <= 2; number++)
            report_second(crew, number, second);
    crew_finish(crew, scratch);
    assert_string_equal(series(scratch, "value", "clients.in_world"), "6 3 3");
    assert_string_equal(series(scratch, "value % 100", "net.packets_sent"), "6 9 12");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_CASE(histograms_merge_to_the_last_sample),
        STORE_CASE(counters_are_summed_by_the_second_in_whatever_order_they_come),
        STORE_CASE(a_dead_worker_leaves_its_totals_and_none_of_its_clients),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
