/* How a mover meets a BSP: a room, a building's shell, or a part of an obstacle. */
#include "client/physics/bsp_local.h"
#include "client/physics/transition_local.h"

/* The mover, taken into a mesh's space. */
struct encounter {
    struct transition *transition;
    const struct placed_mesh *mesh;
    const struct collision_node *root;
    vec3 corner;
};

static inline vec3 to_local(const struct encounter *encounter, vec3 point)
{
    return placed_point_to_local(encounter->mesh, vec3_subtract(point, encounter->corner));
}

static inline struct sphere local_sphere(const struct encounter *encounter, size_t index)
{
    const struct transition *transition = encounter->transition;
    return (struct sphere){to_local(encounter, trial_centre(transition, index)),
                           transition->mover.spheres[index].radius *
                               encounter->mesh->inverse_scale};
}

static inline vec3 local_movement(const struct encounter *encounter, const struct sphere *foot)
{
    return vec3_subtract(foot->centre,
                         to_local(encounter, accepted_centre(encounter->transition, 0)));
}

static inline vec3 outer_normal(const struct encounter *encounter,
                                const struct collision_polygon *polygon)
{
    return placed_direction_to_outer(encounter->mesh, polygon->plane.normal);
}

static void follow_foot(const struct encounter *encounter, vec3 from, vec3 to)
{
    vec3 offset = placed_direction_to_outer(encounter->mesh, vec3_subtract(to, from));
    trial_shift(encounter->transition, vec3_scale(offset, encounter->mesh->scale));
}

/* A body that is partly in a house stands inside the house's shell, and may. */
static bool solid_counts(const struct transition *transition)
{
    return !(transition->in_building && transition->indoors);
}

static enum verdict test_overlap(const struct encounter *encounter)
{
    for (size_t i = 0; i < encounter->transition->mover.sphere_count; i++) {
        struct sphere sphere = local_sphere(encounter, i);
        if (bsp_overlaps(encounter->root, &sphere, solid_counts(encounter->transition)))
            return COLLIDED;
    }
    return CLEAR;
}

static enum verdict push_out(const struct encounter *encounter)
{
    struct sphere spheres[MOVER_MAX_SPHERES] = {local_sphere(encounter, 0),
                                                local_sphere(encounter, 1)};
    vec3 before = spheres[0].centre;
    bool moved = false;
    if (!bsp_push_out(encounter->root, spheres, encounter->transition->mover.sphere_count,
                      solid_counts(encounter->transition), &moved))
        return COLLIDED;
    if (!moved)
        return CLEAR;
    follow_foot(encounter, before, spheres[0].centre);
    return ADJUSTED;
}

static inline struct ground_search start_search(const struct encounter *encounter)
{
    const vec3 *axes = encounter->mesh->axes;
    return (struct ground_search){.sphere = local_sphere(encounter, 0),
                                  .up = {axes[0].z, axes[1].z, axes[2].z},
                                  .least_up = encounter->transition->least_ground_z,
                                  .remaining = encounter->transition->probe_remaining};
}

static enum verdict test_support(const struct encounter *encounter)
{
    struct ground_search search = start_search(encounter);
    return bsp_supports(encounter->root, &search) ? COLLIDED : CLEAR;
}

static enum verdict rest_on_ground(const struct encounter *encounter, enum test_mode mode)
{
    struct transition *transition = encounter->transition;
    const struct placed_mesh *mesh = encounter->mesh;
    struct ground_search search = start_search(encounter);
    vec3 before = search.sphere.centre;
    float drop = transition->probe_height * transition->probe_remaining * mesh->inverse_scale;
    search.movement = mode == TEST_LAND ? local_movement(encounter, &search.sphere)
                                        : vec3_scale(search.up, -drop);
    bsp_find_ground(encounter->root, &search);
    if (!search.ground)
        return CLEAR;

    follow_foot(encounter, before, search.sphere.centre);
    transition->probe_remaining = search.remaining;
    vec3 normal = outer_normal(encounter, search.ground);
    float d = search.ground->plane.d * mesh->scale -
              vec3_dot(normal, vec3_add(mesh->origin, encounter->corner));
    set_contact(transition, (struct plane){normal, d}, false);
    transition->walkable =
        (struct walkable){search.ground, mesh, encounter->corner, search.sphere.centre};
    transition->footing = transition->walkable;
    return ADJUSTED;
}

static enum verdict test_walker(const struct encounter *encounter)
{
    struct transition *transition = encounter->transition;
    struct sphere foot = local_sphere(encounter, 0);
    vec3 movement = local_movement(encounter, &foot);
    const struct collision_polygon *at_foot = NULL;
    if (bsp_find_hit(encounter->root, &foot, movement, &at_foot))
        return transition_climb(transition, outer_normal(encounter, at_foot));
    if (transition->mover.sphere_count == 1)
        return CLEAR;

    struct sphere head = local_sphere(encounter, 1);
    const struct collision_polygon *at_head = NULL;
    if (bsp_find_hit(encounter->root, &head, movement, &at_head))
        return transition_slide(transition, outer_normal(encounter, at_head));
    if (at_head || at_foot) {
        transition->graze = at_head ? GRAZE_HEAD : GRAZE_FOOT;
        transition->graze_normal =
            vec3_scale(outer_normal(encounter, at_head ? at_head : at_foot), -1);
    }
    return CLEAR;
}

/* In the air any overlap counts, whichever way the polygon faces. */
static enum verdict test_flier(const struct encounter *encounter)
{
    struct transition *transition = encounter->transition;
    struct sphere sphere = local_sphere(encounter, 0);
    vec3 movement = local_movement(encounter, &sphere);
    const struct collision_polygon *touched = NULL;
    bsp_find_hit(encounter->root, &sphere, movement, &touched);
    if (touched && !mover_is(transition, MOVER_PATH_CLIPPED))
        return transition_begin_landing(transition, outer_normal(encounter, touched));

    if (!touched && transition->mover.sphere_count > 1) {
        sphere = local_sphere(encounter, 1);
        bsp_find_hit(encounter->root, &sphere, movement, &touched);
    }
    if (!touched)
        return CLEAR;
    set_collision_normal(transition, outer_normal(encounter, touched));
    return COLLIDED;
}

enum verdict collide_mesh(struct transition *transition, const struct placed_mesh *mesh,
                          vec3 corner, enum test_mode mode)
{
    struct encounter encounter = {transition, mesh, mesh->mesh->root, corner};
    switch (mode) {
    case TEST_MOVE:
        return mover_is(transition, MOVER_CONTACT) ? test_walker(&encounter)
                                                   : test_flier(&encounter);
    case TEST_LAND:
    case TEST_STEP_DOWN:
        return rest_on_ground(&encounter, mode);
    case TEST_SUPPORT:
        return test_support(&encounter);
    case TEST_OVERLAP:
        return test_overlap(&encounter);
    case TEST_PUSH_OUT:
        break;
    }
    return push_out(&encounter);
}
