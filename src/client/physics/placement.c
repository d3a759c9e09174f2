/* Puts a mover somewhere without sweeping it there: finds its cell, room for it, and the ground. */
#include "client/physics/transition_local.h"

#define SEARCH_METRES       4.0f
#define SMALL_SEARCH_METRES 2.0f
#define SMALL_RADIUS_METRES 0.125f
#define RING_SPACING_METRES 0.48f /* at least */
#define HALF_TURN_RADIANS   (180 * RADIANS_PER_DEGREE)

enum {
    PLACEMENT_ATTEMPTS = 3
};

/* The named cell, or one that is visible from it. */
static uint32_t find_interior(const struct collision_block *block, const struct interior *named,
                              vec3 point)
{
    if (collision_cell_contains(collision_block_cell(block, named->id), point))
        return named->id;
    for (size_t i = 0; i < named->visible_count; i++) {
        const struct collision_cell *cell = collision_block_cell(block, named->visible[i]);
        if (cell && cell_is_interior(cell->id) && collision_cell_contains(cell, point))
            return cell->id;
    }
    return 0;
}

struct loaded_block *placement_resolve(const struct graph *graph, struct position *position,
                                       vec3 point)
{
    if (cell_is_interior(position->cell)) {
        struct loaded_block *block = graph_block(graph, cell_landblock(position->cell));
        if (!block || !collision_block_cell(block->shared, position->cell))
            return NULL;
        const struct interior *named = landblock_interior(block->shared->landblock, position->cell);
        uint32_t cell =
            find_interior(block->shared, named, frame_to_outer(&position->frame, point));
        if (cell) {
            position->cell = cell;
            return block;
        }
        if (!named->seen_from_outside)
            return NULL;
    }
    if (!position->cell || !position_move_outdoors(position))
        return NULL;
    return graph_block(graph, cell_landblock(position->cell));
}

static bool accept_if_clear(struct transition *transition, enum verdict verdict)
{
    if (verdict != CLEAR || !transition->trial.block)
        return false;
    transition->accepted = transition->trial;
    return true;
}

static bool push_out_of_walls(struct transition *transition)
{
    transition->mode = TEST_PUSH_OUT;
    enum verdict verdict = transition_test_cells(transition, PLACEMENT_ATTEMPTS);
    if (verdict == ADJUSTED)
        verdict = transition_test_cells(transition, PLACEMENT_ATTEMPTS);
    return accept_if_clear(transition, verdict);
}

static bool has_room(struct transition *transition, vec3 offset)
{
    trial_shift(transition, offset);
    clear_contact(transition);
    transition->touch_count = 0;
    return accept_if_clear(transition, transition_insert(transition, PLACEMENT_ATTEMPTS));
}

/* Rings of growing radius, each clockwise from north. */
static bool search_rings(struct transition *transition)
{
    float radius = foot_radius(transition);
    float reach = radius < SMALL_RADIUS_METRES ? SMALL_SEARCH_METRES : SEARCH_METRES;
    float spacing = MAX(radius, RING_SPACING_METRES);
    int rings = spacing < reach ? (int)ceilf(reach / spacing) : 0;
    for (int ring = 1; ring <= rings; ring++) {
        float distance = reach * (float)ring / (float)rings;
        int points = 2 * (int)ceilf(HALF_TURN_RADIANS * distance / spacing);
        for (int point = 0; point < points; point++) {
            vec3 direction = vec3_from_heading(360 * (float)point / (float)points);
            transition->trial = transition->accepted;
            vec3 offset = transition_bend_step(transition, vec3_scale(direction, distance));
            if (vec3_length(offset) >= COLLISION_EPSILON && has_room(transition, offset))
                return true;
        }
    }
    return false;
}

bool transition_place(struct transition *transition, bool slide)
{
    if (!push_out_of_walls(transition))
        return false;
    transition->mode = TEST_OVERLAP;
    if (!has_room(transition, (vec3){0}) && !(slide && search_rings(transition)))
        return false;

    transition->mode = TEST_MOVE;
    if (!mover_is(transition, MOVER_MISSILE) &&
        !transition_settle(transition, transition->mover.step_down, LANDING_Z)) {
        transition->trial = transition->accepted;
        clear_contact(transition);
        transition_list_cells(transition);
    }
    return accept_if_clear(transition, CLEAR);
}
