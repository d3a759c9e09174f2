/*
 * The merged run's counters, second by second. The clients' and the generators' are summed. The
 * server's are not: there is one server, however many shards watched it.
 */

#include "results/merge/merge_local.h"

struct sums {
    struct counter_sample *seconds; /* by the merged run's time */
    size_t count;
    size_t server_readings[COUNTER_COUNT]; /* how many the shard that gives each counter took */
};

static size_t second_of(const struct sums *sums, const struct piece *piece,
                        const struct counter_sample *sample)
{
    return (size_t)fmin(round(sample->elapsed) + piece->shift, (double)sums->count);
}

/* A shard counts as it last stood in a second that it was stalled over. After its end it holds
 * nothing, and its totals stay. */
static void add_fleet_counters(struct sums *sums, const struct piece *piece,
                               const struct record *record)
{
    for (size_t i = 0; i < record->samples.count; i++) {
        const struct counter_sample *sample = &record->samples.items[i];
        bool is_last = i + 1 == record->samples.count;
        size_t first = second_of(sums, piece, sample);
        size_t end = is_last ? sums->count : second_of(sums, piece, sample + 1);
        struct counter_sample part = *sample;
        counter_sample_drop_server(&part);
        for (size_t second = first; second < end; second++) {
            counter_sample_add(&sums->seconds[second], &part);
            if (is_last && second == first)
                counter_sample_zero_levels(&part);
        }
    }
}

/* From the one shard that read it most often, since the operator and --server-pid give memory and
 * CPU time in ways that do not mix. */
static void take_server_counter(struct sums *sums, const struct piece *piece,
                                const struct record *record, enum counter counter)
{
    size_t readings = 0;
    for (size_t i = 0; i < record->samples.count; i++)
        readings += !isnan(record->samples.items[i].value[counter]);
    if (readings <= sums->server_readings[counter])
        return;
    sums->server_readings[counter] = readings;
    for (size_t second = 0; second < sums->count; second++)
        sums->seconds[second].value[counter] = NAN;
    for (size_t i = 0; i < record->samples.count; i++) {
        size_t second = second_of(sums, piece, &record->samples.items[i]);
        if (second < sums->count)
            sums->seconds[second].value[counter] = record->samples.items[i].value[counter];
    }
}

/* One shard's samples at a time: a night's are 30 MB. */
static bool add_piece(struct sums *sums, const struct piece *piece, struct error *error)
{
    struct record record = {0};
    bool loaded =
        record_load(&record, piece->store, piece->record.run.id, RECORD_SAMPLES, 0, error);
    if (loaded)
        add_fleet_counters(sums, piece, &record);
    for (enum counter counter = 0; loaded && counter < COUNTER_COUNT; counter++)
        if (counter_table[counter].scope == SCOPE_SERVER)
            take_server_counter(sums, piece, &record, counter);
    record_release(&record);
    return loaded;
}

bool pieces_record_counters(const struct merge *merge, struct recorder *recorder,
                            struct error *error)
{
    struct sums sums = {.count = (size_t)round(merge->duration) + 1};
    sums.seconds = heap_allocate(NULL, sums.count, sizeof *sums.seconds);
    for (size_t second = 0; second < sums.count; second++)
        sums.seconds[second] = counter_sample_at((double)second);
    bool good = true;
    for (size_t i = 0; good && i < merge->pieces.count; i++)
        good = add_piece(&sums, &merge->pieces.items[i], error);
    for (size_t second = 0; good && second < sums.count; second++)
        if (!isnan(sums.seconds[second].value[COUNTER_CLIENTS_IN_WORLD]))
            recorder_counters(recorder, &sums.seconds[second]);
    heap_free(sums.seconds);
    return good;
}
