/*
 * Puts the shards on one time line. Each took the start from its own machine's clock, and noted
 * what the server's clock read at that moment. Where two notes differ, so did the machines' clocks.
 */

#include "results/analysis/shards.h"
#include "results/merge/merge_local.h"

/* The note that most shards agree with; of equals, the lowest shard's. NaN if there is none. */
static double usual_server_clock(const struct merge *merge)
{
    const struct piece *end = merge->pieces.items + merge->pieces.count;
    double usual = NAN;
    size_t most = 0;
    for (const struct piece *piece = merge->pieces.items; piece < end; piece++) {
        size_t agreeing = 0;
        for (const struct piece *other = merge->pieces.items; other < end; other++)
            agreeing +=
                fabs(other->shard.server_clock - piece->shard.server_clock) <= SHARD_SLACK_SECONDS;
        if (agreeing > most) {
            most = agreeing;
            usual = piece->shard.server_clock;
        }
    }
    return usual;
}

void pieces_align(struct merge *merge)
{
    struct piece *end = merge->pieces.items + merge->pieces.count;
    double longest = 0;
    for (const struct piece *piece = merge->pieces.items; piece < end; piece++)
        longest = fmax(longest, piece->record.run.duration);

    double usual = usual_server_clock(merge);
    double earliest = INFINITY;
    for (struct piece *piece = merge->pieces.items; piece < end; piece++) {
        double behind = piece->shard.clock_behind = piece->shard.server_clock - usual;
        /* One that ran wholly before or after the others is put next to them. */
        double moved = fabs(behind) > SHARD_SLACK_SECONDS ? CLAMP(behind, -longest, longest) : 0;
        piece->shift = round(moved - piece->shard.lead);
        earliest = fmin(earliest, piece->shift);
    }
    for (struct piece *piece = merge->pieces.items; piece < end; piece++) {
        piece->shift -= earliest;
        piece->shard.lead += piece->shift;
        merge->duration = fmax(merge->duration, piece->shift + piece->record.run.duration);
    }
}
