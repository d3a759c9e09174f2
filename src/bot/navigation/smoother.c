#include "bot/navigation/smoother_local.h"

/* More than the clearance, since a hop between two points beside a corner passes nearer to it. */
#define EASING_METRES     (1.5f * NAVIGATION_CLEARANCE_METRES)
#define SAME_LEVEL_METRES 0.5f
#define ARRIVED_METRES    0.15f
#define IN_LINE_METRES    0.05f

enum {
    EASING_DIRECTIONS = 8,
    STRIDES_PER_HOP = 5,
    LONGEST_SHORTCUT = 96, /* points */
};

static bool can_hop(struct scout *scout, struct position from, const struct position *to)
{
    for (int i = 0; i < STRIDES_PER_HOP; i++) {
        vec3 offset = level_offset((vec3){0}, position_offset(&from, to));
        if (vec3_length(offset) < ARRIVED_METRES)
            return position_distance(&from, to) < SAME_LEVEL_METRES;
        if (scout_stride(scout, &from, offset) != STRIDE_CLEAN)
            break;
    }
    return false;
}

/* The point has a neighbour on each side, and stays within a clean hop of both. */
static void ease(struct scout *scout, struct position *point)
{
    vec3 away = {0};
    for (int i = 0; i < EASING_DIRECTIONS; i++) {
        vec3 direction = vec3_from_heading((float)i * 360 / EASING_DIRECTIONS);
        struct position trial = *point;
        if (scout_stride(scout, &trial, vec3_scale(direction, EASING_METRES)) != STRIDE_CLEAN)
            away = vec3_subtract(away, direction);
    }

    /* Walls on both sides cancel out. With no room for the whole distance, half may fit. */
    for (int share = 1; share <= 2 && vec3_length(away) > 0.5f; share++) {
        struct position eased = *point;
        vec3 offset = vec3_scale(vec3_normalize(away), EASING_METRES / (float)share);
        if (scout_stride(scout, &eased, offset) != STRIDE_CLEAN)
            continue;
        struct position beyond = eased;
        bool roomy =
            share == 2 || scout_stride(scout, &beyond, vec3_scale(offset, 0.5f)) == STRIDE_CLEAN;
        if (roomy && can_hop(scout, point[-1], &eased) && can_hop(scout, eased, &point[1])) {
            *point = eased;
            break;
        }
    }
}

static bool is_in_line(const struct position *a, const struct position *b, const struct position *c)
{
    vec3 whole = position_offset(a, c);
    vec3 part = position_offset(a, b);
    return vec3_length(vec3_cross(vec3_normalize(whole), part)) < IN_LINE_METRES &&
           vec3_dot(part, whole) > 0 && vec3_length(part) < vec3_length(whole);
}

/* Where a passage is too narrow for any shortcut, its points can still be in line. */
static void keep(struct smoother *smoother, position_list *way, size_t index)
{
    struct position *points = way->items;
    if (smoother->kept >= 2 &&
        is_in_line(&points[smoother->kept - 2], &points[smoother->kept - 1], &points[index]))
        smoother->kept--;
    points[smoother->kept++] = points[index];
    smoother->anchor = index;
    smoother->reached = index + 1;
    smoother->refused = MIN(way->count, index + LONGEST_SHORTCUT);
}

static void try_shortcut(struct smoother *smoother, const struct scout *scout,
                         const position_list *way, size_t trial)
{
    const struct position *from = &way->items[smoother->kept - 1];
    smoother->trial = trial;
    smoother->line = line_begin(scout, from, position_offset(from, &way->items[trial]));
}

static void judge_shortcut(struct smoother *smoother, struct scout *scout, const position_list *way)
{
    enum line_status status = line_advance(&smoother->line, scout);
    if (status == LINE_UNDER_WAY)
        return;
    float miss = position_distance(&smoother->line.lanes[0].at, &way->items[smoother->trial]);
    if (status == LINE_CLEAR && miss < SAME_LEVEL_METRES)
        smoother->reached = smoother->trial;
    else
        smoother->refused = smoother->trial;
    smoother->trial = 0;
}

/* Tries the furthest point first, and then halves the doubt until little is left to gain. */
static bool choose_shortcut(struct smoother *smoother, const struct scout *scout,
                            position_list *way)
{
    size_t doubt = smoother->refused - smoother->reached;
    if (smoother->kept > 0 && doubt > 1 + (smoother->reached - smoother->anchor) / 4) {
        try_shortcut(smoother, scout, way, smoother->reached + doubt / 2);
        return true;
    }
    keep(smoother, way, smoother->reached);
    if (smoother->reached == way->count) {
        way->count = smoother->kept;
        return false;
    }
    if (smoother->refused - 1 > smoother->reached)
        try_shortcut(smoother, scout, way, smoother->refused - 1);
    return true;
}

bool smoother_advance(struct smoother *smoother, struct scout *scout, position_list *way)
{
    if (smoother->eased + 2 < way->count)
        ease(scout, &way->items[++smoother->eased]);
    else if (smoother->trial)
        judge_shortcut(smoother, scout, way);
    else
        return choose_shortcut(smoother, scout, way);
    return true;
}
