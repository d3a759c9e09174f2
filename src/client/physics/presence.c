/* A body as others meet it: its cell, its posed meshes, its shadows, and whether it is solid. */
#include "client/physics/engine_local.h"

void body_enter_cell(struct physics *physics, struct body *body, struct loaded_block *block,
                     uint32_t cell)
{
    body->block = block;
    body->cell = cell;
    if (!block) {
        graph_remove_shadows(&physics->graph, &body->first_shadow);
        body->observed_velocity = (vec3){0};
        interpolation_shrink(&body->interpolation);
        body_sleep(physics, body);
    }
    event_cell(physics, body);
}

static enum shadow_layer layer_of(const struct body *body)
{
    uint32_t special =
        DESCRIPTION_IMPENETRABLE | DESCRIPTION_PLAYER_KILLER | DESCRIPTION_PLAYER_KILLER_LITE;
    return (body->description & (DESCRIPTION_PLAYER | special)) == DESCRIPTION_PLAYER ? LAYER_CROWD
                                                                                      : LAYER_SOLID;
}

static void cast_in(struct physics *physics, struct body *body, const struct cell_list *cells)
{
    struct shadow_caster caster = {body, body->block, body->obstacle.frame.origin,
                                   obstacle_level_reach(&body->obstacle), layer_of(body)};
    body->shadows_partial =
        !graph_cast_shadows(&physics->graph, &body->first_shadow, &caster, cells);
}

static void cast_by_shape(struct physics *physics, struct body *body, bool by_meshes, double now)
{
    struct pose pose = {0};
    body->obstacle.mesh_count = 0;
    if (by_meshes) {
        pose = animator_pose(&body->animator, now);
        body->posed = pose.parts;
        obstacle_pose(&body->obstacle, pose.parts, pose.count, body->meshes);
    }
    struct cell_list cells;
    if (body->state & STATE_PARTICLE_EMITTER)
        cells = (struct cell_list){.count = 1, .ids = {body->cell}};
    else
        cell_list_of_obstacle(&cells, body->block->shared, body->cell, &body->obstacle, false,
                              pose.parts, pose.count);
    cast_in(physics, body, &cells);
}

void body_cast_shadows(struct physics *physics, struct body *body, const struct cell_list *swept,
                       double now)
{
    bool by_meshes = (body->state & STATE_HAS_PHYSICS_BSP) && body->obstacle.shape->mesh_count;
    if (swept && !by_meshes && !(body->state & STATE_PARTICLE_EMITTER)) {
        body->obstacle.mesh_count = 0;
        cast_in(physics, body, swept);
    } else {
        cast_by_shape(physics, body, by_meshes, now);
    }
}

void body_turn(struct physics *physics, struct body *body, quat rotation, double now)
{
    quat before = body->obstacle.frame.rotation;
    if (before.w == rotation.w && before.x == rotation.x && before.y == rotation.y &&
        before.z == rotation.z)
        return;
    body->obstacle.frame.rotation = rotation;
    event_moved(physics, body);
    bool tilted = rotation.x != 0 || rotation.y != 0;
    if (body->block && (body->obstacle.mesh_count || tilted))
        body_cast_shadows(physics, body, NULL, now);
}

static bool is_overlapped_by(struct physics *physics, struct body *body, const struct body *other)
{
    if (other == body || (other->state & STATE_STATIC))
        return false;
    struct transition *transition = body_lease_transition(physics, other);
    if (!transition)
        return true;
    struct position position = body_position(other);
    transition_start(transition, other->block, &position);
    transition->mode = TEST_OVERLAP;
    bool overlaps = collide_body(transition, body) != CLEAR;
    scratch_return(&physics->scratch, transition);
    return overlaps;
}

static bool is_overlapped(struct physics *physics, struct body *body)
{
    const struct shadow *pool = physics->graph.shadows.items;
    for (uint32_t own = body->first_shadow; own; own = pool[own].sibling) {
        const uint32_t *heads = pool[own].head - layer_of(body);
        for (size_t layer = 0; layer < LAYER_COUNT; layer++) {
            for (uint32_t i = heads[layer]; i; i = pool[i].next) {
                if (is_overlapped_by(physics, body, pool[i].body))
                    return true;
            }
        }
    }
    return false;
}

void body_set_ethereal(struct physics *physics, struct body *body, bool ethereal)
{
    bool was_ethereal = body->state & STATE_ETHEREAL;
    body->state &= ~(uint32_t)STATE_ETHEREAL;
    body->turning_solid = !ethereal && was_ethereal && is_overlapped(physics, body);
    if (ethereal || body->turning_solid)
        body->state |= STATE_ETHEREAL;
}
