/*
 * Trial walks, made of probes: one stride, a straight line, and the last metres to a goal.
 * A "point" counts from the corner of the landblock in which the plan began.
 */
#pragma once

#include "bot/navigation/navigator.h"

enum {
    AVOIDED_SPOTS = 8
};

struct scout {
    navigation_probe *probe;
    void *context;
    unsigned probes; /* made so far */
    uint16_t landblock;
    struct navigation_goal goal;
    struct position spots[AVOIDED_SPOTS];
    size_t spots_noted; /* the newest overwrites the oldest */
};

static inline vec3 scout_point(const struct scout *scout, const struct position *position)
{
    return vec3_add(landblock_offset(scout->landblock, cell_landblock(position->cell)),
                    position->frame.origin);
}

static inline vec3 level_offset(vec3 from, vec3 to)
{
    return (vec3){to.x - from.x, to.y - from.y, 0};
}

/* Seen from above. */
float scout_distance_to_goal(const struct scout *scout, const struct position *position);

enum stride {
    STRIDE_BLOCKED,   /* it has not moved */
    STRIDE_DEFLECTED, /* it slid, or stopped short */
    STRIDE_CLEAN,     /* only the lie of the ground changed it */
};

/* One probe, which moves `at`. A long offset is shortened. */
enum stride scout_stride(struct scout *scout, struct position *at, vec3 offset);

/* Whether the goal is near, with a clear way to it. `end` is where that way comes into range. */
bool scout_finish(struct scout *scout, const struct position *from, struct position *end);

/* A straight walk, with another to each side at the clearance, tried a stride at a time. */
struct line {
    struct lane {
        struct position at;
        vec3 start;
    } lanes[3]; /* the middle one is first */
    vec3 direction;
    float length;
    bool spread; /* the outer lanes have stepped aside */
};

enum line_status {
    LINE_UNDER_WAY,
    LINE_CLEAR,
    LINE_BLOCKED,
};

struct line line_begin(const struct scout *scout, const struct position *from, vec3 offset);
enum line_status line_advance(struct line *line, struct scout *scout);
