/* Adds up a worker's clients for the supervisor, once a second. */

#include <unistd.h>

#include "fleet/operator/operator.h"

/* Virtual seconds pass too fast to ask the system about each. */
#define MEASURE_PERIOD_SECONDS 0.05

/* Of the time. To add itself up, malloc walks its free blocks, which can take milliseconds. */
#define MALLOC_CENSUS_SHARE    0.0005
#define LONGEST_CENSUS_SECONDS 10.0 /* apart, by the run's clock */

void tally_add(struct tally *tally, const struct timing *timing)
{
    size_t i = 0;
    while (i < tally->operations.count &&
           strcmp(tally->operations.items[i]->operation, timing->operation) != 0)
        i++;
    if (i == tally->operations.count) {
        ARRAY_PUSH(NULL, &tally->operations, HEAP_NEW(NULL, struct operation_tally));
        tally->operations.items[i]->operation = timing->operation;
    }
    struct timings *timings = &tally->operations.items[i]->timings;
    timings->succeeded += timing->succeeded;
    timings->failed += !timing->succeeded;
    histogram_record(&timings->durations, timing->seconds);
    histogram_record(&timings->own_shares, timing->own_seconds);
}

void tally_send_timings(struct worker *worker)
{
    struct tally *tally = &worker->tally;
    if (worker->gate.phase != GATE_OPEN && !worker->stopping)
        return; /* the first login belongs to the first stage, which has no time yet */
    struct writer histograms = writer_growing(NULL);
    for (size_t i = 0; i < tally->operations.count; i++) {
        struct timings *timings = &tally->operations.items[i]->timings;
        if (timings->durations.count == 0)
            continue;
        histograms.size = 0;
        histogram_encode(&timings->durations, &histograms);
        struct dispatch dispatch = {DISPATCH_TIMINGS,
                                    .body.timings = {"", (int)MAX(worker->stages_begun, 1) - 1,
                                                     tally->since, worker->now, timings->succeeded,
                                                     timings->failed, histograms.size}};
        text_copy(dispatch.body.timings.operation, DISPATCH_NAME_BYTES,
                  tally->operations.items[i]->operation);
        histogram_encode(&timings->own_shares, &histograms);
        dispatch.tail = histograms.data;
        dispatch.tail_size = histograms.size;
        channel_send(worker->channel, &dispatch);
        memset(timings, 0, sizeof *timings);
    }
    writer_release(&histograms);
    tally->since = worker->now;
}

static void count_clients(struct worker *worker, struct second_dispatch *second)
{
    int64_t sums[COUNTER_COUNT] = {0};
    int64_t largest[COUNTER_COUNT] = {0};
    for (size_t i = 0; i < worker->member_count; i++) {
        struct member *member = &worker->members[i];
        member->wait_is_tallied = true;
        const struct ledger *ledger = client_ledger(member->client);
        for (enum counter counter = 0; counter < COUNTER_COUNT; counter++) {
            sums[counter] += ledger_get(ledger, counter);
            largest[counter] = MAX(largest[counter], ledger_get(ledger, counter));
        }
        second->accounts_online += member->line || worker->now < member->counted_until;
    }
    for (enum counter counter = 0; counter < COUNTER_COUNT; counter++) {
        if (counter_table[counter].scope != SCOPE_CLIENT)
            continue;
        second->counters.value[counter] = (double)sums[counter];
        second->counters.client_max[counter] = (double)largest[counter];
    }
}

static void count_process(struct worker *worker, double *values)
{
    struct tally *tally = &worker->tally;
    double now = machine_now();
    if (now >= tally->usage_due) {
        tally->usage_due = now + MEASURE_PERIOD_SECONDS;
        tally->usage = (struct process_usage){NAN, NAN};
        machine_process_usage(getpid(), &tally->usage);
    }
    if (now >= tally->malloc_due || worker->now >= tally->malloc_time + LONGEST_CENSUS_SECONDS) {
        tally->malloc_time = worker->now;
        double began = machine_thread_cpu_seconds();
        tally->malloc_bytes = machine_malloc_bytes();
        double cost = machine_thread_cpu_seconds() - began;
        tally->malloc_due = now + fmax(MEASURE_PERIOD_SECONDS, cost / MALLOC_CENSUS_SHARE);
    }
    values[COUNTER_PROCESS_RSS_BYTES] = tally->usage.resident_bytes;
    values[COUNTER_PROCESS_CPU_SECONDS] = tally->usage.cpu_seconds;
    values[COUNTER_PROCESS_HEAP_BYTES] = tally->malloc_bytes;
    const enum counter of_assets[] = {COUNTER_ASSETS_LIVE, COUNTER_ASSETS_BYTES,
                                      COUNTER_ASSETS_FAILURES};
    for (size_t i = 0; i < COUNT_OF(of_assets); i++)
        values[of_assets[i]] = (double)ledger_get(&worker->ledger, of_assets[i]);
}

void tally_send_second(struct worker *worker, double elapsed)
{
    struct dispatch dispatch = {
        DISPATCH_SECOND, .body.second = {counter_sample_at(elapsed), 0, worker->tally.population}};
    worker->tally.population = -1;
    count_clients(worker, &dispatch.body.second);
    count_process(worker, dispatch.body.second.counters.value);
    if (worker->desk)
        operator_take_figures(worker->desk, &dispatch.body.second.counters);
    channel_send(worker->channel, &dispatch);
}

void tally_release(struct tally *tally)
{
    for (size_t i = 0; i < tally->operations.count; i++)
        heap_free(tally->operations.items[i]);
    ARRAY_RELEASE(&tally->operations);
}
