/*
 * Finds a way on foot, knowing the world only by asking where a step would lead.
 *
 *     navigator_plan(navigator, &here, &goal);
 *     navigator_search(navigator, 200);     // once a tick, while it says NAVIGATION_SEARCHING
 *     navigator_route(navigator);           // then walk straight from waypoint to waypoint
 *
 * A walker that makes no progress calls navigator_avoid with the spot ahead of it, and plans again.
 */
#pragma once

#include "base/heap.h"
#include "game/position.h"

struct navigator;

/*
 * Walks the bot's shape from a standing position by a level offset of at most 1.5 m, and
 * changes nothing. It may slide or fall short. False if it gets nowhere, would not end on walkable
 * ground, or would touch what must be avoided.
 */
typedef bool navigation_probe(void *context, const struct position *from, vec3 offset,
                              struct position *reached);

struct navigation_goal {
    struct position position;
    float range; /* metres, seen from above, between the bot's centre and the position */
};

/* The waypoints leave this much room, where there is any, for a walker that cuts corners. */
#define NAVIGATION_CLEARANCE_METRES 0.4f

struct route {
    const struct position *waypoints; /* without the start, so none if it is there already */
    size_t count;
    bool partial; /* one leg of a long way: plan again from its end */
};

enum navigation_status {
    NAVIGATION_SEARCHING,
    NAVIGATION_FOUND,
    NAVIGATION_NO_WAY,
};

struct navigator *navigator_create(struct heap *heap, navigation_probe *probe, void *context);

/* NULL is allowed. */
void navigator_destroy(struct navigator *navigator);

/* Drops any search or route, and begins anew. `from` is where the bot stands. */
void navigator_plan(struct navigator *navigator, const struct position *from,
                    const struct navigation_goal *goal);

/* Goes on for about so many probes, and never more than NAVIGATION_PROBE_OVERRUN beyond. The
 * search's memory is freed when it ends. */
enum navigation_status navigator_search(struct navigator *navigator, unsigned probes);

enum {
    NAVIGATION_PROBE_OVERRUN = 64
};

/* Empty unless the search said NAVIGATION_FOUND. Valid until the next plan. */
struct route navigator_route(const struct navigator *navigator);

/* Later plans keep away from this spot. Only the newest few are remembered. */
void navigator_avoid(struct navigator *navigator, const struct position *spot);
