/* What a model collides by, as a mover and as an obstacle. */
#include "assets/collision_shape.h"

#include "game/position.h"

/* Outside these bounds a sphere is damaged data. */
#define SMALLEST_RADIUS_METRES 0.001f
#define LARGEST_REACH_METRES   1000.0f

static const struct sphere stand_in_sphere = {{0, 0, 0.1f}, 0.1f};

static bool sphere_is_sane(const struct sphere *sphere)
{
    return sphere->radius >= SMALLEST_RADIUS_METRES &&
           vec3_length(sphere->centre) + sphere->radius <= LARGEST_REACH_METRES;
}

static void choose_mover_spheres(struct collision_shape *shape, const struct dat_setup *setup)
{
    shape->mover_sphere_count = CLAMP(setup->sphere_count, 1, MOVER_MAX_SPHERES);
    for (size_t i = 0; i < shape->mover_sphere_count; i++) {
        bool usable = i < setup->sphere_count && sphere_is_sane(&setup->spheres[i]);
        shape->mover_spheres[i] = usable ? setup->spheres[i] : stand_in_sphere;
    }
}

static void extend_reach(struct collision_shape *shape, vec3 centre, float radius, float height)
{
    shape->reach = fmaxf(shape->reach, vec3_length(centre) + fabsf(radius) + fabsf(height));
    shape->level_reach = fmaxf(shape->level_reach, vec3_level_length(centre) + fabsf(radius));
}

const struct collision_shape *collision_shape_prepare(struct arena *arena,
                                                      const struct model *model)
{
    const struct dat_setup *setup = model->setup;
    struct collision_shape *shape = ARENA_NEW(arena, struct collision_shape, 1);
    shape->model = model;
    for (size_t i = 0; i < model->part_count; i++)
        shape->mesh_count += model->parts[i].shape->collision->root != NULL;
    choose_mover_spheres(shape, setup);
    shape->step_up = fminf(fmaxf(setup->step_up, 0), LARGEST_REACH_METRES);
    shape->step_down = fminf(fmaxf(setup->step_down, 0), LARGEST_REACH_METRES);

    for (size_t i = 0; i < setup->cylinder_count; i++) {
        const struct dat_cylinder *cylinder = &setup->cylinders[i];
        extend_reach(shape, cylinder->base, cylinder->radius, cylinder->height);
    }
    for (size_t i = 0; i < setup->sphere_count && setup->cylinder_count == 0; i++)
        extend_reach(shape, setup->spheres[i].centre, setup->spheres[i].radius, 0);
    return shape;
}

static bool circle_within_landblock(const struct frame *frame, vec3 centre, float radius)
{
    vec3 point = frame_to_outer(frame, centre);
    return point.x >= radius && point.y >= radius && point.x < LANDBLOCK_METRES - radius &&
           point.y < LANDBLOCK_METRES - radius;
}

bool collision_shape_within_landblock(const struct collision_shape *shape,
                                      const struct frame *frame)
{
    const struct dat_setup *setup = shape->model->setup;
    if (shape->mesh_count || (setup->sphere_count && !setup->cylinder_count))
        return circle_within_landblock(frame, setup->sorting_sphere.centre,
                                       setup->sorting_sphere.radius);
    for (size_t i = 0; i < setup->cylinder_count; i++) {
        if (!circle_within_landblock(frame, setup->cylinders[i].base, setup->cylinders[i].radius))
            return false;
    }
    return setup->cylinder_count || circle_within_landblock(frame, (vec3){0}, 0);
}

void obstacle_pose(struct obstacle *obstacle, const struct frame *pose, size_t pose_count,
                   struct placed_mesh *meshes)
{
    const struct model *model = obstacle->shape->model;
    obstacle->meshes = meshes;
    obstacle->mesh_count = 0;
    for (size_t i = 0; i < model->part_count; i++) {
        const struct model_part *part = &model->parts[i];
        float scale = part->scale.z * obstacle->scale;
        if (!part->shape->collision->root || !(scale > 0))
            continue;
        struct frame inner = i < pose_count ? pose[i] : model->resting[i];
        inner.origin = vec3_scale(inner.origin, obstacle->scale);
        struct frame frame = frame_compose(&obstacle->frame, &inner);
        meshes[obstacle->mesh_count++] =
            collision_mesh_place(part->shape->collision, &frame, scale);
    }
}

float obstacle_level_reach(const struct obstacle *obstacle)
{
    if (obstacle->mesh_count == 0) {
        quat turn = obstacle->frame.rotation;
        bool upright = turn.x == 0 && turn.y == 0;
        return (upright ? obstacle->shape->level_reach : obstacle->shape->reach) * obstacle->scale;
    }
    float reach = 0;
    for (size_t i = 0; i < obstacle->mesh_count; i++) {
        const struct placed_mesh *placed = &obstacle->meshes[i];
        const struct sphere *bounds = &placed->mesh->root->bounds;
        vec3 arm =
            vec3_subtract(placed_point_to_outer(placed, bounds->centre), obstacle->frame.origin);
        reach = fmaxf(reach, vec3_level_length(arm) + bounds->radius * placed->scale);
    }
    return reach;
}
