/* Sweeps whose result is only looked at: the camera's, and those of a search for a path. */
#include "client/physics/engine_local.h"

#define CAMERA_RADIUS_METRES 0.3f
#define CAMERA_PIVOT_METRES  1.5f

/* ---- The camera ---- */

static bool start_camera(struct physics *physics, struct transition *transition)
{
    struct position pivot = body_position(physics->player);
    pivot.frame.origin.z += CAMERA_PIVOT_METRES;
    pivot.frame.rotation = QUAT_IDENTITY;
    struct loaded_block *block = placement_resolve(&physics->graph, &pivot, (vec3){0});
    if (!block)
        return false;
    transition->mover = (struct mover){
        .body = physics->player,
        .flags = MOVER_VIEWER | MOVER_PATH_CLIPPED | MOVER_THROUGH_CREATURES,
        .description = DESCRIPTION_PLAYER,
        .sphere_count = 1,
        .spheres = {{.radius = CAMERA_RADIUS_METRES}},
    };
    transition_start(transition, block, &pivot);
    return true;
}

bool physics_sweep_camera(struct physics *physics, vec3 eye, struct position *camera)
{
    const struct body *player = physics->player;
    struct transition *transition =
        player && player->block ? scratch_lease(&physics->scratch) : NULL;
    if (!transition)
        return false;

    bool swept = start_camera(physics, transition);
    if (swept) {
        vec3 corner = transition_corner(transition, player->block->id);
        swept =
            transition_sweep(transition, &(struct frame){vec3_add(eye, corner), QUAT_IDENTITY}) &&
            transition->accepted.block;
    }
    if (swept) {
        *camera = transition_position(transition);
    } else {
        *camera = sane_position(&(struct position){player->cell, {eye, QUAT_IDENTITY}});
        if (!placement_resolve(&physics->graph, camera, (vec3){0}))
            *camera = (struct position){0, player->obstacle.frame};
    }
    scratch_return(&physics->scratch, transition);
    return true;
}

/* ---- Probes ---- */

/* The player's shape as a careful walker, whatever state the player is in. */
static struct transition *lease_walker(struct physics *physics)
{
    struct transition *transition =
        physics->player ? body_lease_transition(physics, physics->player) : NULL;
    if (transition)
        transition->mover.flags = MOVER_LOCAL | MOVER_EDGE_SLIDE | MOVER_THROUGH_BODIES;
    return transition;
}

/* Finds the contact plane under a position that stands on it. The player's own is known, and the
 * player can come to rest in a nook that it could not be lowered into. */
static bool stand(struct transition *transition, const struct body *player)
{
    struct position own = body_position(player);
    struct position start = transition_position(transition);
    if (player->block == transition->trial.block && player->on_walkable &&
        position_distance(&own, &start) <= COLLISION_EPSILON)
        transition->contact = player->contact;
    else if (!transition_settle(transition, transition->mover.step_down, FLOOR_Z))
        return false;
    transition->accepted = transition->trial;
    transition->last_contact = transition->contact;
    transition->has_collision_normal = false; /* touching down is no wall to slide along */
    transition->mover.flags |= MOVER_CONTACT | MOVER_ON_WALKABLE;
    return true;
}

static bool walk(struct transition *transition, vec3 offset, uint32_t flags,
                 struct probe_result *result)
{
    transition->mover.flags &= ~(uint32_t)MOVER_THROUGH_BODIES;
    transition->mover.flags |= (flags & PROBE_THROUGH_DOORS ? MOVER_THROUGH_DOORS : 0) |
                               (flags & PROBE_THROUGH_CREATURES ? MOVER_THROUGH_CREATURES : 0);
    struct frame goal = {vec3_add(transition->accepted.origin, offset),
                         transition->posture.rotation};
    if (!transition_sweep(transition, &goal) || !transition->accepted.block)
        return false;

    *result = (struct probe_result){.position = transition_position(transition),
                                    .on_walkable = mover_is(transition, MOVER_ON_WALKABLE),
                                    .obstructed = transition->obstructed};
    for (size_t i = 0; i < transition->touch_count; i++) {
        const struct body *body = transition->buffers.touches[i];
        if ((body->description & DESCRIPTION_PORTAL) && (flags & PROBE_AVOID_PORTALS))
            return false;
        if ((body->description & DESCRIPTION_DOOR) && !result->door.guid)
            result->door = body->id;
    }
    return true;
}

bool physics_probe(struct physics *physics, const struct position *from, vec3 offset,
                   uint32_t flags, struct probe_result *result)
{
    struct transition *transition = lease_walker(physics);
    if (!transition)
        return false;
    struct position start = sane_position(from);
    struct loaded_block *block =
        placement_resolve(&physics->graph, &start, transition->mover.spheres[0].centre);
    if (block)
        transition_start(transition, block, &start);
    bool moved =
        block && stand(transition, physics->player) && walk(transition, offset, flags, result);
    scratch_return(&physics->scratch, transition);
    return moved;
}
