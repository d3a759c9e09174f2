/* What a sphere meets in a physics BSP, all in the mesh's own space. A NULL node is empty. */
#pragma once

#include "assets/collision_shape.h"

/* True if it overlaps a polygon that `movement` heads into. Either way `touched` becomes the last
 * polygon that it was found to overlap, and is left alone if there is none. */
bool bsp_find_hit(const struct collision_node *node, const struct sphere *sphere, vec3 movement,
                  const struct collision_polygon **touched);

/* Whether it overlaps a polygon or, if `solid_counts`, has its centre inside. */
bool bsp_overlaps(const struct collision_node *node, const struct sphere *sphere,
                  bool solid_counts);

/* A search for ground under a sphere. */
struct ground_search {
    struct sphere sphere; /* backs up along `movement` as ground is found */
    vec3 movement, up;
    float least_up;                         /* ground has a normal with more than this along `up` */
    float remaining;                        /* the share of the movement that is left */
    const struct collision_polygon *ground; /* or NULL */
};

void bsp_find_ground(const struct collision_node *node, struct ground_search *search);

/* Whether it overlaps ground that lies well under it, and not just at its rim. */
bool bsp_supports(const struct collision_node *node, const struct ground_search *search);

/* Pushes a mover's spheres out of the mesh together. False if they stay stuck. */
bool bsp_push_out(const struct collision_node *root, struct sphere *spheres, size_t count,
                  bool solid_counts, bool *moved);

/* Whether the polygon lies under a disc of that radius about the centre, seen along `up`. */
bool polygon_supports(const struct collision_polygon *polygon, vec3 centre, float radius, vec3 up);

/* The first edge that the centre lies beyond, seen along `up`; or NULL. */
const struct collision_edge *polygon_crossed_edge(const struct collision_polygon *polygon,
                                                  vec3 centre, vec3 up);
