/* How a mover meets an obstacle's spheres and upright cylinders. */
#include "client/physics/transition_local.h"

struct round {
    bool cylinder;
    vec3 base; /* a sphere's centre */
    float radius, height;
    float reach; /* from `base` or the axis to the centre of a mover that just overlaps it */
};

static inline vec3 trial_from(const struct transition *transition, const struct round *round,
                              size_t sphere)
{
    return vec3_subtract(trial_centre(transition, sphere), round->base);
}

static bool overlaps(const struct transition *transition, const struct round *round, size_t sphere)
{
    if (sphere >= transition->mover.sphere_count)
        return false;
    vec3 offset = trial_from(transition, round, sphere);
    if (!round->cylinder)
        return vec3_length_squared(offset) <= round->reach * round->reach;
    float half = round->height / 2;
    return vec3_level_dot(offset, offset) <= round->reach * round->reach &&
           fabsf(half - offset.z) <=
               half + transition->mover.spheres[sphere].radius - COLLISION_EPSILON;
}

/* Toward the accepted position: from a sphere's centre, or from a cylinder's side or end. */
static vec3 outward(const struct transition *transition, const struct round *round, size_t sphere)
{
    vec3 offset = vec3_subtract(accepted_centre(transition, sphere), round->base);
    if (!round->cylinder)
        return offset;
    if (vec3_level_dot(offset, offset) > round->reach * round->reach)
        return (vec3){offset.x, offset.y, 0};
    return (vec3){0, 0, trial_from(transition, round, sphere).z <= offset.z ? 1.0f : -1.0f};
}

static enum verdict meet(struct transition *transition, const struct round *round, size_t sphere,
                         quat rotation)
{
    vec3 away = outward(transition, round, sphere);
    vec3 normal = away;
    if (!make_unit(&normal))
        return COLLIDED;

    if (mover_is(transition, MOVER_CONTACT)) {
        float top = round->cylinder ? round->height : round->radius;
        float climb = top + foot_radius(transition) - trial_from(transition, round, 0).z;
        if (sphere > 0 || climb > transition->mover.step_up)
            return transition_slide(transition, normal);
        /* Retail turns a cylinder's normal by the obstacle's rotation, which it should not. */
        return transition_climb(transition, round->cylinder ? quat_rotate(rotation, normal) : away);
    }
    if (sphere == 0 && !mover_is(transition, MOVER_PATH_CLIPPED))
        return transition_begin_landing(transition, normal);
    set_collision_normal(transition, normal);
    return COLLIDED;
}

/* Moves the foot by a share of `path`, and stands it on the round if that is ground there. */
static enum verdict rest_on(struct transition *transition, const struct round *round, vec3 path,
                            float share)
{
    float remaining = transition->probe_remaining;
    if (!consume_probe(transition, share))
        return COLLIDED;

    vec3 offset = vec3_scale(path, share);
    vec3 normal = {0, 0, 1};
    if (!round->cylinder) {
        normal = vec3_scale(vec3_add(trial_from(transition, round, 0), offset),
                            1 / (round->reach + COLLISION_EPSILON));
        if (!(normal.z > transition->least_ground_z)) {
            transition->probe_remaining = remaining;
            return CLEAR;
        }
    }
    trial_shift(transition, offset);
    float d = foot_radius(transition) - vec3_dot(normal, trial_centre(transition, 0));
    set_contact(transition, (struct plane){normal, d}, true);
    return ADJUSTED;
}

/* The share of `path` that takes the foot out through the top. Not a number if none does. */
static float share_to_surface(const struct transition *transition, const struct round *round,
                              vec3 path)
{
    vec3 offset = trial_from(transition, round, 0);
    if (round->cylinder)
        return (round->height + foot_radius(transition) - offset.z) / path.z;
    float reach = round->reach + COLLISION_EPSILON;
    float squared = vec3_length_squared(path);
    float middle = -vec3_dot(path, offset);
    float inside = reach * reach - vec3_length_squared(offset);
    return (middle + sqrtf(middle * middle + inside * squared)) / squared;
}

static enum verdict step_down_onto(struct transition *transition, const struct round *round)
{
    vec3 path = {0, 0, transition->probe_height * transition->probe_remaining};
    if (fabsf(path.z) < COLLISION_EPSILON)
        return COLLIDED;
    return rest_on(transition, round, path, share_to_surface(transition, round, path));
}

static enum verdict land_on(struct transition *transition, const struct round *round)
{
    vec3 path = vec3_scale(trial_movement(transition), -1);
    if ((round->cylinder ? fabsf(path.z) : vec3_length_squared(path)) < COLLISION_EPSILON)
        return COLLIDED;
    float share = share_to_surface(transition, round, path);
    vec3 there = vec3_add_scaled(trial_from(transition, round, 0), path, share);
    if (round->cylinder && vec3_level_dot(there, there) > round->reach * round->reach)
        return CLEAR;
    return rest_on(transition, round, path, share);
}

static enum verdict collide_round(struct transition *transition, const struct round *round,
                                  quat rotation, enum test_mode mode)
{
    bool at_foot = overlaps(transition, round, 0);
    bool head_counts = mode != TEST_MOVE || mover_is(transition, MOVER_CONTACT) ||
                       !mover_is(transition, MOVER_PATH_CLIPPED);
    if (!at_foot && !(head_counts && overlaps(transition, round, 1)))
        return CLEAR;
    switch (mode) {
    case TEST_MOVE:
        return meet(transition, round, !at_foot, rotation);
    case TEST_STEP_DOWN:
        return step_down_onto(transition, round);
    case TEST_LAND:
        return land_on(transition, round);
    default:
        return COLLIDED;
    }
}

enum verdict collide_rounds(struct transition *transition, const struct obstacle *obstacle,
                            vec3 corner, enum test_mode mode, bool creature)
{
    const struct dat_setup *setup = obstacle->shape->model->setup;
    bool cylinders = setup->cylinder_count;
    if (!cylinders && creature && (mode == TEST_STEP_DOWN || mode == TEST_LAND))
        return CLEAR;

    enum verdict verdict = CLEAR;
    size_t count = cylinders ? setup->cylinder_count : setup->sphere_count;
    for (size_t i = 0; i < count && verdict == CLEAR; i++) {
        float scale = obstacle->scale;
        vec3 base = cylinders ? setup->cylinders[i].base : setup->spheres[i].centre;
        struct round round = {
            .cylinder = cylinders,
            .base = vec3_add(frame_to_outer(&obstacle->frame, vec3_scale(base, scale)), corner),
            .radius = (cylinders ? setup->cylinders[i].radius : setup->spheres[i].radius) * scale,
            .height = cylinders ? setup->cylinders[i].height * scale : 0,
        };
        round.reach = round.radius + foot_radius(transition) - COLLISION_EPSILON;
        verdict = collide_round(transition, &round, obstacle->frame.rotation, mode);
    }
    return verdict;
}
