#include "bot/navigation/scout_local.h"

/* All in metres. */
#define LONGEST_STRIDE   1.5f
#define STRIDE_TOLERANCE 0.05f
#define LINE_TOLERANCE   0.1f /* short of its end */
#define LINE_DRIFT       0.3f /* to one side */
#define SPOT_RADIUS      0.9f
#define SPOT_HEIGHT      1.5f
#define SIDEWAYS         0.001f /* a stride that nears a spot by less only passes it */
#define GOAL_ABOVE       2.0f /* a goal on this floor is no further over the feet, or under them */
#define GOAL_BELOW       1.5f
#define TOUCHING         0.5f /* too near for a wall to stand between */

/* A slope takes up to this much from a level step for each metre that it lifts it. */
#define STEEPEST_SLOPE 1.15f

enum {
    FINISHING_STRIDES = 12
};

float scout_distance_to_goal(const struct scout *scout, const struct position *position)
{
    return vec3_level_length(position_offset(position, &scout->goal.position));
}

/* A scout that stands in a spot may always leave it. */
static bool enters_spot(const struct scout *scout, const struct position *from, vec3 moved)
{
    moved.z = 0;
    for (size_t i = 0; i < MIN(scout->spots_noted, AVOIDED_SPOTS); i++) {
        vec3 spot = position_offset(from, &scout->spots[i]);
        float along = vec3_dot(spot, moved);
        if (along <= SIDEWAYS || fabsf(spot.z) > SPOT_HEIGHT)
            continue;
        float nearest = fminf(along / vec3_length_squared(moved), 1);
        if (vec3_level_length(vec3_add_scaled(spot, moved, -nearest)) < SPOT_RADIUS)
            return true;
    }
    return false;
}

enum stride scout_stride(struct scout *scout, struct position *at, vec3 offset)
{
    float length = vec3_length(offset);
    if (length > LONGEST_STRIDE)
        offset = vec3_scale(offset, LONGEST_STRIDE / length);

    struct position reached;
    scout->probes++;
    if (!scout->probe(scout->context, at, offset, &reached))
        return STRIDE_BLOCKED;
    vec3 moved = position_offset(at, &reached);
    if (!(vec3_length(moved) < 4 * LONGEST_STRIDE) || enters_spot(scout, at, moved))
        return STRIDE_BLOCKED;

    *at = reached;
    bool straight = vec3_level_length(vec3_subtract(moved, offset)) <=
                    STRIDE_TOLERANCE + STEEPEST_SLOPE * fabsf(moved.z);
    bool onward = vec3_dot(moved, offset) > 0.25f * vec3_length_squared(offset);
    return straight && onward ? STRIDE_CLEAN : STRIDE_DEFLECTED;
}

static bool both_outdoors(const struct position *a, const struct position *b)
{
    return !cell_is_interior(a->cell) && !cell_is_interior(b->cell);
}

/* An outdoor goal may come from map coordinates, which have no height. */
static bool is_on_goal_floor(const struct scout *scout, const struct position *at)
{
    float above = position_offset(at, &scout->goal.position).z;
    return both_outdoors(at, &scout->goal.position) || (above < GOAL_ABOVE && above > -GOAL_BELOW);
}

bool scout_finish(struct scout *scout, const struct position *from, struct position *end)
{
    const struct navigation_goal *goal = &scout->goal;
    struct position at = *from;
    bool in_range = false;
    if (!(scout_distance_to_goal(scout, &at) < goal->range + LONGEST_STRIDE))
        return false;

    /* Being in range is not enough, with a wall between: walk on into the goal's own cell. */
    for (int i = 0; i < FINISHING_STRIDES && is_on_goal_floor(scout, &at); i++) {
        float distance = scout_distance_to_goal(scout, &at);
        if (!in_range && distance <= goal->range) {
            in_range = true;
            *end = at;
        }
        if (in_range && (at.cell == goal->position.cell || both_outdoors(&at, &goal->position) ||
                         distance < TOUCHING))
            return true;

        float wanted = in_range ? distance : distance - goal->range + LINE_TOLERANCE;
        vec3 offset = level_offset((vec3){0}, position_offset(&at, &goal->position));
        if (scout_stride(scout, &at, vec3_scale(offset, wanted / distance)) != STRIDE_CLEAN)
            break;
    }
    return false;
}

struct line line_begin(const struct scout *scout, const struct position *from, vec3 offset)
{
    struct lane lane = {*from, scout_point(scout, from)};
    offset.z = 0;
    return (struct line){{lane, lane, lane}, vec3_normalize(offset), vec3_length(offset), false};
}

static bool spread_lanes(struct line *line, struct scout *scout)
{
    vec3 right = {line->direction.y, -line->direction.x, 0};
    line->spread = true;
    for (size_t i = 1; i < COUNT_OF(line->lanes); i++) {
        struct lane *lane = &line->lanes[i];
        vec3 aside = vec3_scale(right, (i == 1 ? 1.0f : -1.0f) * NAVIGATION_CLEARANCE_METRES);
        lane->start = vec3_add(lane->start, aside);
        if (scout_stride(scout, &lane->at, aside) != STRIDE_CLEAN)
            return false;
    }
    return true;
}

static enum line_status advance_lane(const struct line *line, struct lane *lane,
                                     struct scout *scout)
{
    vec3 walked = level_offset(lane->start, scout_point(scout, &lane->at));
    float along = vec3_dot(walked, line->direction);
    if (vec3_length(vec3_add_scaled(walked, line->direction, -along)) > LINE_DRIFT)
        return LINE_BLOCKED;
    if (along >= line->length - LINE_TOLERANCE)
        return LINE_CLEAR;

    vec3 aim = vec3_scale(line->direction, fminf(along + LONGEST_STRIDE, line->length));
    enum stride stride = scout_stride(scout, &lane->at, vec3_subtract(aim, walked));
    return stride == STRIDE_CLEAN ? LINE_UNDER_WAY : LINE_BLOCKED;
}

enum line_status line_advance(struct line *line, struct scout *scout)
{
    if (line->length <= LINE_TOLERANCE)
        return LINE_CLEAR;
    if (!line->spread)
        return spread_lanes(line, scout) ? LINE_UNDER_WAY : LINE_BLOCKED;

    enum line_status status = LINE_CLEAR;
    for (size_t i = 0; i < COUNT_OF(line->lanes); i++) {
        enum line_status lane = advance_lane(line, &line->lanes[i], scout);
        if (lane == LINE_BLOCKED)
            return LINE_BLOCKED;
        if (lane == LINE_UNDER_WAY)
            status = LINE_UNDER_WAY;
    }
    return status;
}
