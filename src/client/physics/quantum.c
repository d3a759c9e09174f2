/* One step of one body, in retail's order. */
#include "client/physics/engine_local.h"

#define GRAVITY        (-9.8f) /* m/s² */
#define SMALL_VELOCITY 0.25f   /* m/s; at or below it a body stops */

/* Sledding: below the first speed it sticks; from the second it glides, if the ground is level. */
#define SLED_STICK_SQUARED 1.5625f
#define SLED_GLIDE_SQUARED 6.25f
#define SLED_LEVEL_Z       0.98480775f
#define SLED_FRICTION      0.2f

static bool is_grounded(const struct body *body)
{
    return body->contact.valid && body->on_walkable && !(body->state & STATE_SLEDDING);
}

static bool is_falling(const struct body *body)
{
    return (body->state & STATE_GRAVITY) && !is_grounded(body);
}

/* A static body only animates, and one without spheres only turns. */
static bool can_travel(const struct body *body)
{
    return body_setup(body)->sphere_count && !(body->state & STATE_STATIC);
}

/* ---- The candidate frame ---- */

static void count_braking(struct physics *physics, float seconds)
{
    physics->braked_seconds += seconds;
    int64_t whole = (int64_t)(physics->braked_seconds * 1000);
    ledger_add(physics->ledger, COUNTER_PHYSICS_BRAKED_MS, whole);
    physics->braked_seconds -= (double)whole / 1000;
}

static void correct_offset(struct physics *physics, struct body *body, float seconds, double now,
                           struct frame *offset)
{
    const struct body *target =
        body_is_sticking(body) ? body_sticky_target(physics, body, now) : NULL;
    if (body->interpolation.count || target) {
        struct position position = body_position(body);
        float top_speed = animator_top_speed(&body->animator);
        if (body->contact.valid)
            interpolation_steer(&body->interpolation, &position, top_speed, target, seconds,
                                offset);
        if (target) {
            struct steering_body other = body_cylinder(target);
            sticky_steer(&position, &other.position, body_cylinder(body).radius + other.radius,
                         top_speed, seconds, offset);
        }
    }
    if (leash_restrain(&body->leash, body->contact.valid, offset) && body == physics->player)
        count_braking(physics, seconds);
}

static void apply_friction(struct body *body, float speed_squared, float seconds)
{
    vec3 up = body->contact.plane.normal;
    float rise = vec3_dot(body->velocity, up);
    if (!body->on_walkable || rise >= SMALL_VELOCITY)
        return;

    float friction = body->friction;
    if (body->state & STATE_SLEDDING) {
        if (speed_squared < SLED_STICK_SQUARED)
            friction = 1;
        else if (speed_squared >= SLED_GLIDE_SQUARED && up.z > SLED_LEVEL_Z)
            friction = SLED_FRICTION;
    }
    body->velocity =
        vec3_scale(vec3_add_scaled(body->velocity, up, -rise), powf(1 - friction, seconds));
}

/* A body without velocity does not move in this step, so it starts to fall one step late. */
static void integrate(struct body *body, float seconds, struct frame *frame)
{
    float acceleration = is_falling(body) ? GRAVITY : 0;
    if (!vec3_is_zero(body->velocity)) {
        body->velocity = sane_velocity(body->velocity);
        float speed_squared = vec3_length_squared(body->velocity);
        apply_friction(body, speed_squared, seconds);
        if (speed_squared - SMALL_VELOCITY * SMALL_VELOCITY < COLLISION_EPSILON)
            body->velocity = (vec3){0};
        vec3 travel = vec3_scale(body->velocity, seconds);
        travel.z += acceleration / 2 * seconds * seconds;
        frame->origin = vec3_add(frame->origin, travel);
    }
    body->velocity.z += acceleration * seconds;

    if (is_grounded(body))
        body->spin = (vec3){0};
    if (!vec3_is_zero(body->spin))
        frame->rotation = quat_normalize(
            quat_multiply(quat_from_spin(vec3_scale(body->spin, seconds)), frame->rotation));
}

static struct frame apply_offset(const struct frame *frame, const struct frame *offset)
{
    struct frame moved = {frame_to_outer(frame, offset->origin), frame->rotation};
    quat turn = offset->rotation;
    if (turn.x != 0 || turn.y != 0 || turn.z != 0)
        moved.rotation = quat_normalize(quat_multiply(frame->rotation, turn));
    return moved;
}

/* ---- Hooks ---- */

static void grow(struct physics *physics, struct body *body, float change, double now)
{
    float left = body->growth.target - body->obstacle.scale;
    if (fabsf(left) <= change) {
        body->obstacle.scale = body->growth.target;
        body->growth.rate = 0;
    } else {
        body->obstacle.scale += copysignf(change, left);
    }
    if (body->block)
        body_cast_shadows(physics, body, NULL, now);
    event_moved(physics, body);
}

static void run_hook(struct physics *physics, struct body *body, const struct dat_hook *hook,
                     double now)
{
    if (hook->type == HOOK_ETHEREAL) {
        body_set_ethereal(physics, body, hook->on);
    } else if (hook->type == HOOK_SET_SPIN) {
        body->spin = sane_spin(hook->velocity);
    } else if (hook->type == HOOK_SCALE) {
        body->growth.target = sane_scale(hook->fade.end);
        body->growth.rate = fabsf(body->growth.target - body->obstacle.scale) / hook->fade.seconds;
        if (!(hook->fade.seconds >= COLLISION_EPSILON && body->growth.rate > 0))
            grow(physics, body, INFINITY, now);
    }
}

void physics_run_hook(struct physics *physics, struct object_id id, const struct dat_hook *hook,
                      double now)
{
    struct body *body = physics_find_body(physics, id);
    if (!body)
        return;
    run_hook(physics, body, hook, now);

    /* One that is held or has no cell is never stepped. */
    if (!body->block && body->growth.rate > 0)
        grow(physics, body, INFINITY, now);
    body_wake(physics, body, now);
}

/* ---- Moving ---- */

static bool is_near(float a, float b)
{
    return fabsf(a - b) <= COLLISION_EPSILON;
}

static bool frames_agree(const struct frame *a, const struct frame *b)
{
    return is_near(a->origin.x, b->origin.x) && is_near(a->origin.y, b->origin.y) &&
           is_near(a->origin.z, b->origin.z) && is_near(a->rotation.w, b->rotation.w) &&
           is_near(a->rotation.x, b->rotation.x) && is_near(a->rotation.y, b->rotation.y) &&
           is_near(a->rotation.z, b->rotation.z);
}

static void face_along(struct frame *frame, vec3 direction)
{
    if (!make_unit(&direction))
        return;
    vec3 pitch = {asinf(CLAMP(direction.z, -1, 1)), 0, 0};
    frame->rotation = quat_normalize(
        quat_multiply(quat_from_heading(vec3_heading(direction)), quat_from_spin(pitch)));
}

static void move_to(struct physics *physics, struct body *body, struct frame *candidate,
                    float seconds, double now)
{
    struct position before = body_position(body);
    if (can_travel(body) && !frames_agree(candidate, &before.frame)) {
        if (body->state & STATE_ALIGN_PATH)
            face_along(candidate, vec3_subtract(candidate->origin, before.frame.origin));
        else if (body->state & STATE_SLEDDING)
            face_along(candidate, body->velocity);
        if (body_sweep(physics, body, candidate, now)) {
            struct position after = body_position(body);
            body->observed_velocity = vec3_scale(position_offset(&before, &after), 1 / seconds);
            return;
        }
        /* Or one that walks squarely at a door would stay stopped after it had opened. */
        body->sliding = false;
    }
    if (!vec3_is_zero(body->observed_velocity))
        event_moved(physics, body);
    body->observed_velocity = (vec3){0};
    body_turn(physics, body, candidate->rotation, now);
}

void body_step(struct physics *physics, struct body *body, float seconds, double now)
{
    if (body->turning_solid)
        body_set_ethereal(physics, body, false);

    bool hidden = body->state & STATE_HIDDEN;
    struct animation_step animation;
    if (hidden) {
        animation = (struct animation_step){.offset = FRAME_IDENTITY};
    } else {
        animator_advance(&body->animator, seconds, now, &animation);
        animation.offset.origin = body->on_walkable
                                      ? vec3_scale(animation.offset.origin, body->obstacle.scale)
                                      : (vec3){0};
    }
    correct_offset(physics, body, seconds, now, &animation.offset);
    struct frame candidate = apply_offset(&body->obstacle.frame, &animation.offset);
    if (!hidden)
        integrate(body, seconds, &candidate);

    if (body->growth.rate > 0)
        grow(physics, body, body->growth.rate * seconds, now);
    for (size_t i = 0; i < animation.hook_count; i++) {
        run_hook(physics, body, animation.hooks[i], now);
        event_push(physics, body,
                   (struct queued_event){.kind = PHYSICS_HOOK, .hook = animation.hooks[i]});
    }
    if (body->obstacle.mesh_count && animator_pose(&body->animator, now).parts != body->posed)
        body_cast_shadows(physics, body, NULL, now);

    move_to(physics, body, &candidate, seconds, now);
    if (!body->block)
        return;

    if (body_is_steered(body))
        body_steer(physics, body, now);
    if (animation.action_ended)
        body_unstick(body);
    if (interpolation_has_failed(&body->interpolation) &&
        body_place(physics, body, interpolation_newest(&body->interpolation), false, now))
        interpolation_stop(&body->interpolation);
}

bool body_is_at_rest(const struct body *body)
{
    if (!vec3_is_zero(body->observed_velocity) || body->turning_solid || body->growth.rate > 0 ||
        body_is_steered(body) || body_is_sticking(body) || body->interpolation.failures ||
        (body->interpolation.count && body->contact.valid))
        return false;
    if (body->state & STATE_HIDDEN)
        return true;
    if (can_travel(body) && (!vec3_is_zero(body->velocity) || is_falling(body)))
        return false;
    return vec3_is_zero(body->spin) && animator_at_rest(&body->animator);
}
