/* Runs a transition for a body, and makes its result the body's state. */
#include "client/physics/engine_local.h"

static uint32_t mover_flags(const struct physics *physics, const struct body *body)
{
    uint32_t state = body->state;
    return (state & STATE_GRAVITY ? MOVER_GRAVITY : 0) |
           (state & STATE_EDGE_SLIDE ? MOVER_EDGE_SLIDE : 0) |
           (state & STATE_ETHEREAL ? MOVER_ETHEREAL : 0) |
           (state & STATE_PATH_CLIPPED ? MOVER_PATH_CLIPPED : 0) |
           (state & STATE_MISSILE ? MOVER_MISSILE | MOVER_PATH_CLIPPED : 0) |
           (body_setup(body)->flags & DAT_SETUP_FREE_HEADING ? MOVER_FREE_ROTATE : 0) |
           (body == physics->player ? MOVER_LOCAL : 0);
}

struct transition *body_lease_transition(struct physics *physics, const struct body *body)
{
    struct transition *transition = scratch_lease(&physics->scratch);
    if (!transition)
        return NULL;

    const struct collision_shape *shape = body->obstacle.shape;
    const struct dat_setup *setup = body_setup(body);
    float scale = setup->sphere_count ? body->obstacle.scale : 1;
    struct mover *mover = &transition->mover;
    mover->body = body;
    mover->flags = mover_flags(physics, body);
    mover->description = body->description;
    mover->sphere_count = shape->mover_sphere_count;
    for (size_t i = 0; i < MOVER_MAX_SPHERES; i++) {
        mover->spheres[i] = (struct sphere){vec3_scale(shape->mover_spheres[i].centre, scale),
                                            shape->mover_spheres[i].radius * scale};
    }
    mover->step_up = shape->step_up * body->obstacle.scale;
    mover->step_down = shape->step_down * body->obstacle.scale;
    return transition;
}

/* A plane that the body's velocity is leaving counts only as the last one known. */
static void carry_contact(struct transition *transition, const struct body *body)
{
    if (body->contact.valid) {
        transition->last_contact = body->contact;
        if (vec3_dot(body->velocity, body->contact.plane.normal) <= COLLISION_EPSILON) {
            transition->contact = body->contact;
            transition->mover.flags |= MOVER_CONTACT | (body->on_walkable ? MOVER_ON_WALKABLE : 0);
        }
    }
    if (body->sliding) {
        transition->has_sliding_normal = true;
        transition->sliding_normal = body->sliding_normal;
    }
    transition->stalls = body->stalls;
}

void body_set_on_walkable(struct body *body, bool on_walkable, float jump_speed)
{
    bool left = body->on_walkable && !on_walkable;
    body->on_walkable = on_walkable;
    if (on_walkable && body->falling) {
        body->falling = false;
        animator_hit_ground(&body->animator);
    } else if (left && (body->state & STATE_GRAVITY)) {
        body->falling = true;
        vec3 velocity;
        if (animator_leave_ground(&body->animator, jump_speed, &velocity))
            body->velocity = sane_velocity(quat_rotate(body->obstacle.frame.rotation, velocity));
    }
}

static void bounce(struct body *body, const struct transition *transition, bool was_on_walkable)
{
    bool walking = was_on_walkable && body->on_walkable && !(body->state & STATE_SLEDDING);
    bool rebounds = !walking && transition->has_collision_normal;
    if (transition->stalls > 1 || (rebounds && (body->state & STATE_INELASTIC))) {
        body->velocity = (vec3){0};
    } else if (rebounds) {
        float into = vec3_dot(body->velocity, transition->collision_normal);
        if (into < 0)
            body->velocity = vec3_add_scaled(body->velocity, transition->collision_normal,
                                             -into * (1 + body->elasticity));
    }
}

/* A step that found no polygon but kept its plane still stands on the same one. */
static void publish_footing(struct physics *physics, const struct transition *transition,
                            const struct contact *before, const struct contact *after)
{
    const struct walkable *footing = &transition->footing;
    if (!after->valid || !footing->polygon) {
        if (!after->valid || after->plane.d != before->plane.d)
            physics->footing_count = 0;
        return;
    }
    vec3 corner = vec3_subtract(
        footing->corner, transition_corner(transition, cell_landblock(transition->accepted.cell)));
    physics->footing_count = footing->polygon->edge_count;
    for (size_t i = 0; i < physics->footing_count; i++) {
        physics->footing[i] = vec3_add(
            placed_point_to_outer(footing->mesh, footing->polygon->edges[i].start), corner);
    }
}

/* Frame and cell first, then contact, what was hit, and last the shadows. */
static void commit(struct physics *physics, struct body *body, const struct transition *transition,
                   double now)
{
    struct position position = transition_position(transition);
    body->obstacle.frame = position.frame;
    event_moved(physics, body);
    if (position.cell != body->cell || transition->accepted.block != body->block)
        body_enter_cell(physics, body, transition->accepted.block, position.cell);
    if (!body->block) {
        if (body == physics->player)
            ledger_add(physics->ledger, COUNTER_PHYSICS_FALLS_THROUGH, 1);
        return;
    }

    struct contact contact = transition_contact(transition);
    if (body == physics->player)
        publish_footing(physics, transition, &body->contact, &contact);
    body->contact = contact;
    bool was_on_walkable = body->on_walkable;
    body_set_on_walkable(body, contact.valid && contact.plane.normal.z >= FLOOR_Z, 0);
    body->sliding = transition->has_sliding_normal;
    body->sliding_normal = transition->sliding_normal;
    body->stalls = (uint8_t)(transition->stalls % STALLS_WEDGED);

    body_report_hits(physics, body, transition, body->on_walkable && !was_on_walkable, now);
    bounce(body, transition, was_on_walkable);
    body_cast_shadows(physics, body, transition->buffers.cells, now);
}

bool body_sweep(struct physics *physics, struct body *body, const struct frame *to, double now)
{
    struct transition *transition = body_lease_transition(physics, body);
    if (!transition)
        return false;
    struct position from = body_position(body);
    transition_start(transition, body->block, &from);
    carry_contact(transition, body);

    ledger_add(physics->ledger, COUNTER_PHYSICS_SWEEPS, 1);
    bool moved = transition_sweep(transition, to);
    if (transition->stopped)
        body->velocity = (vec3){0};
    if (moved)
        commit(physics, body, transition, now);
    scratch_return(&physics->scratch, transition);
    return moved;
}

static void put_untested(struct physics *physics, struct body *body, struct loaded_block *block,
                         const struct position *position, double now)
{
    body->obstacle.frame = position->frame;
    body->contact.valid = body->on_walkable = body->sliding = false;
    event_moved(physics, body);
    if (position->cell != body->cell || block != body->block)
        body_enter_cell(physics, body, block, position->cell);
    if (block)
        body_cast_shadows(physics, body, NULL, now);
}

bool body_place(struct physics *physics, struct body *body, const struct position *position,
                bool insist, double now)
{
    struct transition *transition = body_lease_transition(physics, body);
    if (!transition)
        return false;
    struct position target = *position;
    struct loaded_block *block =
        placement_resolve(&physics->graph, &target, transition->mover.spheres[0].centre);

    bool untested = !block || (body->description & DESCRIPTION_CORPSE);
    bool found = false;
    if (!untested) {
        transition_start(transition, block, &target);
        found = transition_place(transition, true);
    }
    if (found)
        commit(physics, body, transition, now);
    else if (untested || insist)
        put_untested(physics, body, block, &target, now);
    scratch_return(&physics->scratch, transition);
    return found || untested || insist;
}
