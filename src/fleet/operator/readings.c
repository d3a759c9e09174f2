#include "fleet/operator/readings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define MEAN_ROUNDING_SECONDS  0.00005
#define TICK_TOLERANCE_SECONDS 0.00025
#define TICK_TOLERANCE_SHARE   0.1
#define PART_TOLERANCE_SHARE   0.34
#define BUSY_TOLERANCE_SHARE   0.1
#define PARTS_TOLERANCE_SHARE  0.05
#define AGE_ROUNDING_SECONDS   0.3

/* After each pass of its loop that had no tick to run, ACE sleeps for at least this long. */
#define IDLE_PASS_SECONDS 0.001

#define HEAP_ROUNDING_BYTES 1048576.0

/* Uptime is in whole seconds, and a reply takes a moment. */
#define UPTIME_SLACK_SECONDS 2.0

/* The row without the suffix also counts the passes that did nothing. */
#define TICK_PART      "UpdateGameWorld_Entire"
#define IDLE_TICK_PART "UpdateGameWorld"

/* With which every pass ends. */
#define LAST_PART "NetworkManager_DoSessionWork"

enum {
    BUSIEST_PARTS = 6
};

struct bounds {
    double least, most;
};

/* Of one part, between two profiles. */
struct effort {
    const char *name;
    double calls;
    double seconds, doubt;
};

static const struct profile_part *find_part(const struct server_profile *profile, const char *name)
{
    for (size_t i = 0; i < profile->part_count; i++)
        if (strcmp(profile->parts[i].name, name) == 0)
            return &profile->parts[i];
    return NULL;
}

static struct bounds seconds_in(const struct part_window *window)
{
    return (struct bounds){
        fmax(window->calls * (window->mean - MEAN_ROUNDING_SECONDS), window->whole_seconds),
        fmin(window->calls * (window->mean + MEAN_ROUNDING_SECONDS), window->whole_seconds + 1)};
}

/* Then all that the later profile holds came after the earlier. */
static bool began_again(const struct server_profile *before, const struct server_profile *after,
                        double elapsed)
{
    return before->part_count == 0 || after->age_seconds < elapsed + before->age_seconds / 2;
}

/* Every window that saw the same calls bounds their time. The seconds are NaN if they disagree. */
static struct effort effort_of(const struct profile_part *part, const struct server_profile *before,
                               bool from_nothing)
{
    static const struct profile_part nothing;
    const struct profile_part *earlier = from_nothing ? &nothing : find_part(before, part->name);
    struct effort effort = {part->name, 0, NAN, NAN};
    if (!earlier)
        return effort;
    effort.calls = part->windows[PROFILE_DAY].calls - earlier->windows[PROFILE_DAY].calls;
    struct bounds spent = {0, INFINITY};
    for (size_t i = 0; i < PROFILE_WINDOWS; i++) {
        if (part->windows[i].calls - earlier->windows[i].calls != effort.calls)
            continue;
        struct bounds then = seconds_in(&earlier->windows[i]);
        struct bounds now = seconds_in(&part->windows[i]);
        spent.least = fmax(spent.least, now.least - then.most);
        spent.most = fmin(spent.most, now.most - then.least);
    }
    if (effort.calls > 0 && spent.least <= spent.most) {
        effort.seconds = (spent.least + spent.most) / 2;
        effort.doubt = (spent.most - spent.least) / 2;
    }
    return effort;
}

double readings_tick(const struct server_profile *before, const struct server_profile *after,
                     double elapsed)
{
    const struct profile_part *part = find_part(after, TICK_PART);
    if (!part)
        return NAN;
    struct effort effort = effort_of(part, before, began_again(before, after, elapsed));
    double tolerance =
        fmax(TICK_TOLERANCE_SECONDS * effort.calls, TICK_TOLERANCE_SHARE * effort.seconds);
    return effort.doubt <= tolerance ? effort.seconds / effort.calls : NAN;
}

/* The time spent in them all; NaN if one is missing, or cannot be told. */
static struct bounds seconds_in_parts(const struct server_profile *before,
                                      const struct server_profile *after, bool from_nothing,
                                      const char *const *names)
{
    struct bounds spent = {0, 0};
    for (; *names; names++) {
        const struct profile_part *part = find_part(after, *names);
        if (!part)
            return (struct bounds){NAN, NAN};
        struct effort effort = effort_of(part, before, from_nothing);
        spent.least += effort.seconds - effort.doubt;
        spent.most += effort.seconds + effort.doubt;
    }
    return spent;
}

static double share_of_span(struct bounds busy, double span, double tolerance)
{
    bool is_fixed = span * BUSY_TOLERANCE_SHARE >= AGE_ROUNDING_SECONDS &&
                    (busy.most - busy.least) / 2 <= tolerance * span;
    return is_fixed ? fmin((busy.least + busy.most) / 2 / span, 1) : NAN;
}

double readings_loop_busy(const struct server_profile *before, const struct server_profile *after,
                          double elapsed)
{
    /* All that one pass calls. The other rows lie within these. */
    static const char *const names[] = {"PlayerManager_Tick",
                                        "NetworkManager_InboundClientMessageQueueRun",
                                        "actionQueue_RunActions",
                                        "DelayManager_RunActions",
                                        IDLE_TICK_PART,
                                        LAST_PART,
                                        NULL};
    bool from_nothing = began_again(before, after, elapsed);
    double span = after->age_seconds - (from_nothing ? 0 : before->age_seconds);
    const struct profile_part *ticks = find_part(after, TICK_PART);
    const struct profile_part *passes = find_part(after, LAST_PART);
    if (!ticks || !passes)
        return NAN;
    struct bounds busy = seconds_in_parts(before, after, from_nothing, names);
    double asleep = IDLE_PASS_SECONDS * (effort_of(passes, before, from_nothing).calls -
                                         effort_of(ticks, before, from_nothing).calls);
    busy.most = fmax(busy.least, fmin(busy.most, span - asleep));
    return share_of_span(busy, span, BUSY_TOLERANCE_SHARE);
}

double readings_parts_busy(const struct server_profile *before, const struct server_profile *after,
                           double elapsed, const char *const *names)
{
    bool from_nothing = began_again(before, after, elapsed);
    double span = after->age_seconds - (from_nothing ? 0 : before->age_seconds);
    return share_of_span(seconds_in_parts(before, after, from_nothing, names), span,
                         PARTS_TOLERANCE_SHARE);
}

bool readings_have_tick(const struct server_profile *profile)
{
    return find_part(profile, TICK_PART) != NULL;
}

static int busiest_first(const void *left, const void *right)
{
    const struct effort *a = left;
    const struct effort *b = right;
    return a->seconds != b->seconds ? (a->seconds < b->seconds ? 1 : -1) : strcmp(a->name, b->name);
}

bool readings_busiest_parts(const struct server_profile *before, const struct server_profile *after,
                            double elapsed, char *text, size_t size)
{
    bool from_nothing = began_again(before, after, elapsed);
    double span = after->age_seconds - (from_nothing ? 0 : before->age_seconds);
    struct effort efforts[PROFILE_MOST_PARTS];
    size_t count = 0;
    for (size_t i = 0; span > 0 && i < after->part_count; i++) {
        efforts[count] = effort_of(&after->parts[i], before, from_nothing);
        count += efforts[count].doubt < PART_TOLERANCE_SHARE * efforts[count].seconds &&
                 strcmp(efforts[count].name, IDLE_TICK_PART) != 0;
    }
    qsort(efforts, count, sizeof *efforts, busiest_first);
    *text = '\0';
    for (size_t i = 0; i < MIN(count, BUSIEST_PARTS); i++)
        text_append(text, size, "%s%s %.0f%%", i ? ", " : "", efforts[i].name,
                    100 * efforts[i].seconds / span);
    return count > 0;
}

bool readings_show_restart(double uptime_before, double uptime_after, double elapsed)
{
    return uptime_after < elapsed + UPTIME_SLACK_SECONDS &&
           uptime_after < uptime_before + elapsed - UPTIME_SLACK_SECONDS;
}

bool readings_show_stalled_allocation(struct server_heap before, struct server_heap after)
{
    return after.allocated_bytes == before.allocated_bytes &&
           (after.bytes > before.bytes + 2 * HEAP_ROUNDING_BYTES ||
            after.collections > before.collections + 1);
}
