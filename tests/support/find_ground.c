#include "support/find_ground.h"

#include "client/physics/engine_local.h"

/* How far down it looks, and how near to where it was asked its answer must be. */
#define DEEPEST_DROP_METRES 60.0f
#define SAME_SPOT_METRES    0.05f

/* Any interior that holds the foot will do; failing that, the land cell, at or above its ground. */
static struct loaded_block *locate(const struct graph *graph, struct position *position, vec3 foot)
{
    struct loaded_block *block = graph_block(graph, cell_landblock(position->cell));
    if (block && cell_is_interior(position->cell)) {
        const struct collision_cell *named = collision_block_cell(block->shared, position->cell);
        if (named && collision_cell_contains(named, frame_to_outer(&position->frame, foot)))
            return block;
    }
    if (!block || !block->shared->landblock->is_dungeon) {
        if (!position->cell || !position_move_outdoors(position))
            return NULL;
        block = graph_block(graph, cell_landblock(position->cell));
    }
    if (!block)
        return NULL;

    vec3 *origin = &position->frame.origin;
    const struct landblock *landblock = block->shared->landblock;
    for (int lifted = 0; lifted < 2; lifted++) {
        vec3 centre = frame_to_outer(&position->frame, foot);
        for (size_t i = LAND_CELL_COUNT; i < block->shared->cell_count; i++) {
            const struct collision_cell *cell = &block->shared->cells[i];
            if (cell->id && collision_cell_contains(cell, centre)) {
                position->cell = cell->id;
                return block;
            }
        }
        if (landblock->is_dungeon)
            return NULL;
        origin->z = MAX(origin->z, terrain_height(&landblock->terrain, origin->x, origin->y));
    }
    return block;
}

/* Lets the walker fall until it touches something. */
static bool drop(struct transition *transition)
{
    float stride = foot_radius(transition) * 0.9f;
    int strides = (int)MIN(DEEPEST_DROP_METRES / stride, 1000);
    for (int i = 0; i < strides && !transition->contact.valid; i++) {
        struct frame below = {transition->accepted.origin, transition->posture.rotation};
        below.origin.z -= stride;
        transition->has_collision_normal = transition->has_sliding_normal = false;
        if (!transition_sweep(transition, &below) || transition->obstructed ||
            !transition->accepted.block)
            break;
    }
    return transition->accepted.block && transition->contact.valid &&
           transition->contact.plane.normal.z >= FLOOR_Z;
}

bool find_ground(struct physics *physics, const struct position *point, struct position *ground)
{
    if (!physics->player)
        return false;
    struct transition *transition = body_lease_transition(physics, physics->player);
    transition->mover.flags = MOVER_LOCAL | MOVER_EDGE_SLIDE | MOVER_THROUGH_BODIES;
    struct position start = sane_position(point);
    struct loaded_block *block =
        locate(&physics->graph, &start, transition->mover.spheres[0].centre);
    bool found = false;
    if (block) {
        /* Out in the open there is no need to fall all the way. */
        if (!cell_is_interior(start.cell)) {
            vec3 *origin = &start.frame.origin;
            float land = terrain_height(&block->shared->landblock->terrain, origin->x, origin->y);
            origin->z = MIN(origin->z, land + DEEPEST_DROP_METRES / 2);
        }
        transition_start(transition, block, &start);
        found = transition_place(transition, false) && drop(transition) &&
                vec3_level_length(vec3_subtract(transition->accepted.origin, start.frame.origin)) <=
                    foot_radius(transition) + SAME_SPOT_METRES;
    }
    if (found)
        *ground = transition_position(transition);
    scratch_return(&physics->scratch, transition);
    return found;
}
