/* The stages of a plan: a straight line, else a coarse search, else a fine one; then smoothing. */
#include "bot/navigation/smoother_local.h"

#define COARSE_SPACING_METRES 1.0f
#define FINE_SPACING_METRES   0.5f
#define LEAST_RANGE_METRES    0.25f
#define FURTHEST_METRES       1e6f

enum stage {
    STAGE_NO_WAY,
    STAGE_STRAIGHT,
    STAGE_SEARCH,
    STAGE_SMOOTH,
    STAGE_FOUND,
};

struct navigator {
    struct heap *heap;
    struct scout scout;
    enum stage stage;
    struct position start;
    bool partial;
    position_list way; /* its first point is the start */
    struct line line;
    struct search search;
    struct smoother smoother;
};

struct navigator *navigator_create(struct heap *heap, navigation_probe *probe, void *context)
{
    struct navigator *navigator = HEAP_NEW(heap, struct navigator);
    navigator->heap = heap;
    navigator->scout = (struct scout){.probe = probe, .context = context};
    return navigator;
}

void navigator_destroy(struct navigator *navigator)
{
    if (!navigator)
        return;
    search_release(&navigator->search);
    ARRAY_RELEASE(&navigator->way);
    heap_free(navigator);
}

void navigator_plan(struct navigator *navigator, const struct position *from,
                    const struct navigation_goal *goal)
{
    struct scout *scout = &navigator->scout;
    search_release(&navigator->search);
    ARRAY_RELEASE(&navigator->way);
    navigator->start = *from;
    scout->landblock = cell_landblock(from->cell);
    scout->goal = (struct navigation_goal){goal->position, fmaxf(goal->range, LEAST_RANGE_METRES)};

    vec3 offset = position_offset(from, &goal->position);
    if (!from->cell || !goal->position.cell ||
        !(vec3_length(offset) + vec3_length(from->frame.origin) < FURTHEST_METRES)) {
        navigator->stage = STAGE_NO_WAY;
        return;
    }

    float distance = vec3_level_length(offset);
    float length = fmaxf(distance - scout->goal.range, 0);
    navigator->partial = length > FAR_GOAL_METRES;
    offset = vec3_normalize(level_offset((vec3){0}, offset));
    navigator->line =
        line_begin(scout, from, vec3_scale(offset, navigator->partial ? LEG_METRES : length));
    navigator->stage = STAGE_STRAIGHT;
}

static enum stage begin_search(struct navigator *navigator, float spacing)
{
    search_init(&navigator->search, navigator->heap, &navigator->scout, &navigator->start, spacing);
    return STAGE_SEARCH;
}

static enum stage go_straight(struct navigator *navigator)
{
    enum line_status status = line_advance(&navigator->line, &navigator->scout);
    if (status == LINE_UNDER_WAY)
        return STAGE_STRAIGHT;

    const struct position *at = &navigator->line.lanes[0].at;
    struct position end = *at;
    if (status == LINE_BLOCKED || (navigator->partial ? cell_is_interior(at->cell)
                                                      : !scout_finish(&navigator->scout, at, &end)))
        return begin_search(navigator, COARSE_SPACING_METRES);

    ARRAY_PUSH(navigator->heap, &navigator->way, navigator->start);
    if (position_distance(&navigator->start, &end) > 0)
        ARRAY_PUSH(navigator->heap, &navigator->way, end);
    return STAGE_FOUND;
}

static enum stage search_on(struct navigator *navigator)
{
    struct search *search = &navigator->search;
    enum search_status status = search_advance(search, &navigator->scout);
    if (status == SEARCH_UNDER_WAY)
        return STAGE_SEARCH;

    if (status == SEARCH_FAILED) {
        bool was_coarse = search->spacing > FINE_SPACING_METRES;
        search_release(search);
        return was_coarse ? begin_search(navigator, FINE_SPACING_METRES) : STAGE_NO_WAY;
    }
    search_trace(search, &navigator->way);
    search_release(search);
    navigator->partial = status == SEARCH_REACHED_LEG_END;
    navigator->smoother = (struct smoother){0};
    return STAGE_SMOOTH;
}

static enum stage smooth_on(struct navigator *navigator)
{
    position_list *way = &navigator->way;
    if (smoother_advance(&navigator->smoother, &navigator->scout, way))
        return STAGE_SMOOTH;
    way->items = heap_resize(navigator->heap, way->items, way->count, sizeof *way->items);
    way->capacity = way->count;
    return STAGE_FOUND;
}

enum navigation_status navigator_search(struct navigator *navigator, unsigned probes)
{
    /* A turn that needs no probe costs about a tenth of one, and a long run of them is possible. */
    uint64_t turns = 10 * (uint64_t)probes;
    for (navigator->scout.probes = 0; navigator->scout.probes < probes && turns > 0; turns--) {
        if (navigator->stage == STAGE_STRAIGHT)
            navigator->stage = go_straight(navigator);
        else if (navigator->stage == STAGE_SEARCH)
            navigator->stage = search_on(navigator);
        else if (navigator->stage == STAGE_SMOOTH)
            navigator->stage = smooth_on(navigator);
        else
            break;
    }
    if (navigator->stage == STAGE_NO_WAY)
        return NAVIGATION_NO_WAY;
    return navigator->stage == STAGE_FOUND ? NAVIGATION_FOUND : NAVIGATION_SEARCHING;
}

struct route navigator_route(const struct navigator *navigator)
{
    if (navigator->stage != STAGE_FOUND)
        return (struct route){0};
    return (struct route){navigator->way.items + 1, navigator->way.count - 1, navigator->partial};
}

void navigator_avoid(struct navigator *navigator, const struct position *spot)
{
    navigator->scout.spots[navigator->scout.spots_noted++ % AVOIDED_SPOTS] = *spot;
}
