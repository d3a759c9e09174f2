/* The insides of prepared meshes and shapes, and how they are put into the world. */
#pragma once

#include "assets/bounds.h"
#include "assets/collision.h"
#include "assets/model.h"

/* Retail's one tolerance, for distances, dot products and times alike. */
#define COLLISION_EPSILON 0.0002f

enum {
    COLLISION_MAX_CORNERS = 255,
    MOVER_MAX_SPHERES = 2,
};

struct collision_edge {
    vec3 start;
    float length_squared;
    vec3 along; /* to the next corner */
    float inward_squared;
    vec3 inward; /* in the polygon's plane, and about as long as the edge */
};

/* Convex, with an area. */
struct collision_polygon {
    struct plane plane;
    const struct collision_edge *edges;
    uint32_t edge_count;
};

/* A subtree that holds no polygon is NULL, so a leaf is a node that has polygons. */
struct collision_node {
    struct sphere bounds;
    struct plane plane;
    const struct collision_node *positive, *negative;
    const struct collision_polygon *polygons;
    uint32_t polygon_count;
    bool solid;
};

struct collision_mesh {
    const struct collision_node *root; /* or NULL */
    struct box bounds;                 /* of the polygons */
};

struct collision_room {
    struct collision_mesh walls;
    uint32_t plane_count;
    const struct plane *planes; /* they face inward, and enclose the cell */
};

/* A mesh at a place in a landblock. */
struct placed_mesh {
    const struct collision_mesh *mesh;
    vec3 origin;
    vec3 axes[3]; /* its own x, y and z */
    float scale, inverse_scale;
};

struct placed_mesh collision_mesh_place(const struct collision_mesh *mesh,
                                        const struct frame *frame, float scale);

static inline vec3 placed_direction_to_outer(const struct placed_mesh *placed, vec3 v)
{
    vec3 level = vec3_add_scaled(vec3_scale(placed->axes[0], v.x), placed->axes[1], v.y);
    return vec3_add_scaled(level, placed->axes[2], v.z);
}

static inline vec3 placed_point_to_outer(const struct placed_mesh *placed, vec3 point)
{
    return vec3_add_scaled(placed->origin, placed_direction_to_outer(placed, point), placed->scale);
}

static inline vec3 placed_point_to_local(const struct placed_mesh *placed, vec3 point)
{
    vec3 v = vec3_subtract(point, placed->origin);
    vec3 turned = {vec3_dot(placed->axes[0], v), vec3_dot(placed->axes[1], v),
                   vec3_dot(placed->axes[2], v)};
    return vec3_scale(turned, placed->inverse_scale);
}

struct collision_shape {
    const struct model *model;
    uint32_t mesh_count; /* parts that have a physics BSP */

    /* What it is when it moves: a foot and perhaps a head, or a stand-in if it has no sphere. */
    uint32_t mover_sphere_count;
    struct sphere mover_spheres[MOVER_MAX_SPHERES];
    float step_up, step_down;

    /* How far its cylinders, or else its spheres, reach from its origin: in all, and from above. */
    float reach, level_reach;
};

/* A shape at a place in a landblock. It is its meshes, or else its cylinders, or its spheres. */
struct obstacle {
    const struct collision_shape *shape;
    struct frame frame;
    float scale;
    uint32_t mesh_count;
    const struct placed_mesh *meshes;
};

/* Places the parts that have a BSP, and makes the obstacle collide by them. `pose` has a frame for
 * the first `pose_count` parts, and `meshes` has room for the shape's mesh_count. */
void obstacle_pose(struct obstacle *obstacle, const struct frame *pose, size_t pose_count,
                   struct placed_mesh *meshes);

/* Nothing that touches it is further than this from its origin, seen from above. */
float obstacle_level_reach(const struct obstacle *obstacle);
