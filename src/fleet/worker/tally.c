/* Adds up a worker's clients for the supervisor, once a second. */

#include <unistd.h>

#include "fleet/worker/worker_local.h"

/* Of the time. To add itself up, malloc walks its free blocks, which can take milliseconds. */
#define MALLOC_CENSUS_SHARE    0.0005
#define LONGEST_CENSUS_SECONDS 10.0 /* apart, by the run's clock */

#define GOLDEN_RATIO 0.6180339887498949 /* its multiples spread evenly between 0 and 1 */

static struct operation_tally *tally_of(struct tally *tally, const char *operation)
{
    for (size_t i = 0; i < tally->operations.count; i++)
        if (strcmp(tally->operations.items[i]->operation, operation) == 0)
            return tally->operations.items[i];
    struct operation_tally *added = HEAP_NEW(NULL, struct operation_tally);
    added->operation = operation;
    ARRAY_PUSH(NULL, &tally->operations, added);
    return added;
}

/* What was cut off would pull the percentiles down at the time that it had lasted. So, as in the
 * Kaplan-Meier estimate, it counts as one of those of its stage that lasted longer. */
static double estimate_seconds(struct operation_tally *of, double lasted, bool began_in_this_stage)
{
    return histogram_longer_than(began_in_this_stage ? &of->this_stage : &of->last_stage, lasted,
                                 fmod(0.5 + GOLDEN_RATIO * (double)of->estimates++, 1));
}

void tally_add(struct tally *tally, const struct timing *timing, double now)
{
    struct operation_tally *of = tally_of(tally, timing->operation);
    struct timings *timings = &of->timings;
    enum timing_outcome outcome = timing->outcome;
    timings->succeeded += outcome == TIMING_SUCCEEDED;
    timings->failed += outcome == TIMING_REFUSED || outcome == TIMING_UNANSWERED;
    timings->unfinished += outcome == TIMING_UNFINISHED;
    if (outcome == TIMING_REFUSED || isnan(timing->seconds))
        return;
    double seconds = timing->seconds;
    if (outcome == TIMING_UNFINISHED)
        seconds = estimate_seconds(of, seconds, now - seconds >= tally->stage_start);
    histogram_record(&timings->durations, seconds);
    histogram_record(&of->this_stage, seconds);
    if (!isnan(timing->own_seconds))
        histogram_record(&timings->own_shares, timing->own_seconds);
}

void tally_begin_stage(struct tally *tally, double now)
{
    tally->stage_start = now;
    for (size_t i = 0; i < tally->operations.count; i++) {
        struct operation_tally *of = tally->operations.items[i];
        of->last_stage = of->this_stage;
        memset(&of->this_stage, 0, sizeof of->this_stage);
    }
}

void tally_send_timings(struct worker *worker)
{
    struct tally *tally = &worker->tally;
    if (worker->gate.phase != GATE_OPEN && !worker->stopping)
        return; /* the first login belongs to the first stage, which has no time yet */
    struct writer histograms = writer_growing(NULL);
    for (size_t i = 0; i < tally->operations.count; i++) {
        struct timings *timings = &tally->operations.items[i]->timings;
        if (timings_count(timings) == 0)
            continue;
        histograms.size = 0;
        histogram_encode(&timings->durations, &histograms);
        struct dispatch dispatch = {DISPATCH_TIMINGS,
                                    .body.timings = {"", (int)MAX(worker->stages_begun, 1) - 1,
                                                     tally->since, worker->now, timings->succeeded,
                                                     timings->failed, timings->unfinished,
                                                     histograms.size}};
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
    double *sums = second->counters.value;
    double *largest = second->counters.client_max;
    for (size_t i = 0; i < worker->member_count; i++) {
        struct member *member = &worker->members[i];
        member->wait_is_tallied = true;
        const struct ledger *ledger = client_ledger(member->client);
        for (enum counter counter = 0; counter < COUNTER_COUNT; counter++) {
            double value = ledger_reading(ledger, counter);
            if (isnan(value))
                continue;
            bool first = isnan(sums[counter]);
            sums[counter] = first ? value : sums[counter] + value;
            largest[counter] = first ? value : MAX(largest[counter], value);
        }
        second->accounts_online += worker->tally.last_second < member->counted_until;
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
                                      COUNTER_ASSETS_IDLE, COUNTER_ASSETS_IDLE_BYTES,
                                      COUNTER_ASSETS_FAILURES};
    for (size_t i = 0; i < COUNT_OF(of_assets); i++)
        values[of_assets[i]] = (double)ledger_get(&worker->ledger, of_assets[i]);
}

void tally_send_second(struct worker *worker, double elapsed)
{
    struct dispatch dispatch = {DISPATCH_SECOND,
                                .body.second = {counter_sample_at(elapsed), 0,
                                                worker->census.population, worker->census.asked}};
    worker->census.population = -1;
    count_clients(worker, &dispatch.body.second);
    attendance_count(worker, dispatch.body.second.counters.value);
    if (dispatch.body.second.population >= 0)
        dispatch.body.second.counters.value[COUNTER_SERVER_PLAYERS] =
            dispatch.body.second.population;
    worker->tally.last_second = elapsed;
    count_process(worker, dispatch.body.second.counters.value);
    if (worker->operator_script)
        operator_take_figures(worker->operator_script, &dispatch.body.second.counters);
    channel_send(worker->channel, &dispatch);
}

void tally_release(struct tally *tally)
{
    for (size_t i = 0; i < tally->operations.count; i++)
        heap_free(tally->operations.items[i]);
    ARRAY_RELEASE(&tally->operations);
}
