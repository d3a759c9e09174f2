#include "results/analysis/laps.h"

#include <stdlib.h>

#include "results/analysis/measure.h"

/* Used until a client has finished a lap: the longest that a lap of a shipped route takes. */
#define ASSUMED_LAP_SECONDS 240.0

static int by_client_place_and_lap(const void *left, const void *right)
{
    const struct checkpoint *a = *(const struct checkpoint *const *)left;
    const struct checkpoint *b = *(const struct checkpoint *const *)right;
    if (a->client != b->client)
        return a->client < b->client ? -1 : 1;
    if (a->place != b->place)
        return a->place < b->place ? -1 : 1;
    return COMPARE(a->lap, b->lap);
}

/* A logoff empties the ledger, so the laps before it say nothing of those after it. */
static bool same_track(const struct checkpoint *a, const struct checkpoint *b)
{
    return a->client == b->client && a->place == b->place &&
           !islessgreater(a->value[COUNTER_NET_LOGINS], b->value[COUNTER_NET_LOGINS]);
}

static double median_lap_seconds(const struct laps *laps)
{
    ARRAY(double) gaps = {0};
    for (size_t i = 1; i < laps->visits.count; i++) {
        const struct checkpoint *before = laps->visits.items[i - 1];
        const struct checkpoint *visit = laps->visits.items[i];
        if (same_track(before, visit) && visit->lap > before->lap &&
            visit->elapsed > before->elapsed)
            ARRAY_PUSH(NULL, &gaps,
                       (visit->elapsed - before->elapsed) / (visit->lap - before->lap));
    }
    double median = median_in_place(gaps.items, gaps.count);
    ARRAY_RELEASE(&gaps);
    return median;
}

static double seconds_needed(const struct laps *laps, const struct record *record)
{
    if (record->checkpoints.count == 0)
        return (WARM_UP_LAPS + LEAST_JUDGED_LAPS + 2) * ASSUMED_LAP_SECONDS;
    double start = record->checkpoints.items[0].elapsed;
    double lap = laps->lap_seconds;
    if (isnan(lap))
        lap = fmax(ASSUMED_LAP_SECONDS, record->run.duration - start);
    start += WARM_UP_LAPS * lap;
    for (size_t i = 0; i < record->stages.count; i++)
        if (record->stages.items[i].warm_up)
            start = fmax(start, record->stages.items[i].end);
    /* With a lap to spare, in whole minutes. */
    return 60 * ceil((start + (LEAST_JUDGED_LAPS + 1) * lap) / 60);
}

/* Drops the warm-up from `visits`, and cuts the rest into tracks. */
static void find_tracks(struct laps *laps, const struct record *record)
{
    const struct checkpoint **visits = laps->visits.items;
    size_t kept = 0;
    for (size_t i = 0; i < laps->visits.count;) {
        struct track track = {.client = visits[i]->client, .first = kept};
        for (const struct checkpoint *first = visits[i];
             i < laps->visits.count && same_track(first, visits[i]); i++) {
            int lap = visits[i]->lap - first->lap + 1;
            laps->most_laps = MAX(laps->most_laps, lap);
            if (lap > WARM_UP_LAPS && !measure_is_warm_up(record, visits[i]->elapsed))
                visits[track.first + track.count++] = visits[i];
        }
        if (track.count < LEAST_JUDGED_LAPS)
            continue;
        size_t count = laps->tracks.count;
        laps->client_count += count == 0 || laps->tracks.items[count - 1].client != track.client;
        ARRAY_PUSH(NULL, &laps->tracks, track);
        kept += track.count;
    }
    laps->visits.count = kept;
}

void laps_init(struct laps *laps, const struct record *record)
{
    *laps = (struct laps){0};
    ARRAY_RESERVE(NULL, &laps->visits, record->checkpoints.count);
    for (size_t i = 0; i < record->checkpoints.count; i++)
        ARRAY_PUSH(NULL, &laps->visits, &record->checkpoints.items[i]);
    qsort(laps->visits.items, laps->visits.count, sizeof(const struct checkpoint *),
          by_client_place_and_lap);
    laps->lap_seconds = median_lap_seconds(laps);
    laps->seconds_needed = seconds_needed(laps, record);
    find_tracks(laps, record);

    double *starts = heap_allocate(NULL, laps->tracks.count, sizeof *starts);
    for (size_t i = 0; i < laps->tracks.count; i++)
        starts[i] = laps->visits.items[laps->tracks.items[i].first]->elapsed;
    laps->warm_up_ends = median_in_place(starts, laps->tracks.count);
    heap_free(starts);
}

void laps_release(struct laps *laps)
{
    ARRAY_RELEASE(&laps->visits);
    ARRAY_RELEASE(&laps->tracks);
}

size_t laps_combine(const struct laps *laps, const struct track *tracks, size_t count,
                    const double *values, struct point *points)
{
    double *starts = heap_allocate(NULL, 2 * count, sizeof *starts);
    double *column = starts + count;
    double level = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t lap = 0; lap < LEAST_JUDGED_LAPS; lap++)
            starts[i] += values[tracks[i].first + lap];
        starts[i] /= LEAST_JUDGED_LAPS;
        level += starts[i] / (double)count;
        column[i] = laps->visits.items[tracks[i].first]->lap;
    }
    double first_lap = floor(median_in_place(column, count));
    size_t lap = 0;
    for (;; lap++) {
        size_t present = 0;
        for (size_t i = 0; i < count; i++)
            if (lap < tracks[i].count)
                column[present++] = values[tracks[i].first + lap] - starts[i];
        if (2 * present <= count)
            break;
        points[lap] =
            (struct point){first_lap + (double)lap, level + median_in_place(column, present)};
    }
    heap_free(starts);
    return lap;
}
