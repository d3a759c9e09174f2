/*
 * Spheres against polygons and the trees that hold them. Each walk loops down one side and recurses
 * only where the sphere straddles a plane; the decoder bounds a tree's depth.
 */
#include "client/physics/bsp_local.h"

enum {
    PUSH_OUT_ROUNDS = 20
};

/* Ground may lie behind the start of a movement by this share of it. */
#define GROUND_OVERSHOOT 0.5f

/* ---- Polygons ---- */

static inline bool beside_edge(const struct collision_edge *edge, vec3 from_start)
{
    float along = vec3_dot(from_start, edge->along);
    return along >= 0 && along <= edge->length_squared;
}

/* The disc lies in the polygon's plane. */
static bool polygon_meets_disc(const struct collision_polygon *polygon, vec3 centre,
                               float radius_squared)
{
    bool inside = true;
    for (size_t i = 0; i < polygon->edge_count; i++) {
        const struct collision_edge *edge = &polygon->edges[i];
        vec3 from_start = vec3_subtract(centre, edge->start);
        float depth = vec3_dot(from_start, edge->inward);
        if (depth < 0) {
            if (edge->inward_squared * radius_squared < depth * depth)
                return false;
            if (beside_edge(edge, from_start))
                return true;
            inside = false;
        }
        if (vec3_length_squared(from_start) <= radius_squared)
            return true;
    }
    return inside;
}

static inline bool polygon_overlaps(const struct collision_polygon *polygon,
                                    const struct sphere *sphere)
{
    float height = plane_distance(&polygon->plane, sphere->centre);
    float radius = sphere->radius - COLLISION_EPSILON;
    return fabsf(height) <= radius &&
           polygon_meets_disc(polygon,
                              vec3_add_scaled(sphere->centre, polygon->plane.normal, -height),
                              radius * radius - height * height);
}

static vec3 drop_onto(const struct plane *plane, vec3 point, vec3 up)
{
    return vec3_add_scaled(point, up, -plane_distance(plane, point) / vec3_dot(plane->normal, up));
}

/* Unlike polygon_meets_disc, the first edge that the centre lies beyond decides. */
bool polygon_supports(const struct collision_polygon *polygon, vec3 centre, float radius, vec3 up)
{
    if (vec3_dot(polygon->plane.normal, up) < COLLISION_EPSILON)
        return false;
    vec3 foot = drop_onto(&polygon->plane, centre, up);
    for (size_t i = 0; i < polygon->edge_count; i++) {
        const struct collision_edge *edge = &polygon->edges[i];
        vec3 from_start = vec3_subtract(foot, edge->start);
        float depth = vec3_dot(from_start, edge->inward);
        if (depth < 0)
            return edge->inward_squared * (radius * radius) >= depth * depth &&
                   beside_edge(edge, from_start);
        if (vec3_length_squared(from_start) <= radius * radius)
            break;
    }
    return true;
}

const struct collision_edge *polygon_crossed_edge(const struct collision_polygon *polygon,
                                                  vec3 centre, vec3 up)
{
    if (fabsf(vec3_dot(polygon->plane.normal, up)) < COLLISION_EPSILON)
        return NULL;
    vec3 foot = drop_onto(&polygon->plane, centre, up);
    for (size_t i = 0; i < polygon->edge_count; i++) {
        const struct collision_edge *edge = &polygon->edges[i];
        if (vec3_dot(vec3_subtract(foot, edge->start), edge->inward) < 0)
            return edge;
    }
    return NULL;
}

/* ---- Trees ---- */

static inline bool within_bounds(const struct collision_node *node, const struct sphere *sphere)
{
    float reach = node->bounds.radius + sphere->radius;
    return vec3_length_squared(vec3_subtract(sphere->centre, node->bounds.centre)) < reach * reach;
}

/* Down to the first leaf, or the first node whose plane the sphere straddles. NULL if it leaves the
 * bounds of an inner node first. */
static inline const struct collision_node *descend(const struct collision_node *node,
                                                   const struct sphere *sphere, float radius)
{
    float reach = radius - COLLISION_EPSILON;
    while (node && !node->polygon_count) {
        if (!within_bounds(node, sphere))
            return NULL;
        float side = plane_distance(&node->plane, sphere->centre);
        if (side >= reach)
            node = node->positive;
        else if (side <= -reach)
            node = node->negative;
        else
            break;
    }
    return node;
}

/* How many of a leaf's polygons are worth testing. */
static inline size_t polygons_in_reach(const struct collision_node *leaf,
                                       const struct sphere *sphere)
{
    return within_bounds(leaf, sphere) ? leaf->polygon_count : 0;
}

bool bsp_find_hit(const struct collision_node *node, const struct sphere *sphere, vec3 movement,
                  const struct collision_polygon **touched)
{
    while ((node = descend(node, sphere, sphere->radius)) && !node->polygon_count) {
        if (node->positive && bsp_find_hit(node->positive, sphere, movement, touched))
            return true;
        node = node->negative;
    }
    for (size_t i = 0, count = node ? polygons_in_reach(node, sphere) : 0; i < count; i++) {
        const struct collision_polygon *polygon = &node->polygons[i];
        if (!polygon_overlaps(polygon, sphere))
            continue;
        *touched = polygon;
        if (vec3_dot(movement, polygon->plane.normal) < 0)
            return true;
    }
    return false;
}

static const struct collision_polygon *first_overlap(const struct collision_node *leaf,
                                                     const struct sphere *sphere)
{
    for (size_t i = 0, count = polygons_in_reach(leaf, sphere); i < count; i++) {
        if (polygon_overlaps(&leaf->polygons[i], sphere))
            return &leaf->polygons[i];
    }
    return NULL;
}

bool bsp_overlaps(const struct collision_node *node, const struct sphere *sphere, bool solid_counts)
{
    while ((node = descend(node, sphere, sphere->radius)) && !node->polygon_count) {
        bool behind = plane_distance(&node->plane, sphere->centre) < 0;
        if (node->positive && bsp_overlaps(node->positive, sphere, solid_counts && !behind))
            return true;
        solid_counts = solid_counts && behind;
        node = node->negative;
    }
    return node && ((solid_counts && node->solid) || first_overlap(node, sphere));
}

static inline bool is_touched_ground(const struct collision_polygon *polygon,
                                     const struct ground_search *search)
{
    return vec3_dot(search->up, polygon->plane.normal) > search->least_up &&
           polygon_overlaps(polygon, &search->sphere);
}

static void back_up_onto(const struct collision_polygon *polygon, struct ground_search *search)
{
    float approach = vec3_dot(search->movement, polygon->plane.normal);
    if (fabsf(approach) <= COLLISION_EPSILON)
        return;
    float height = plane_distance(&polygon->plane, search->sphere.centre);
    float share = ((approach < 0 ? height : -height) - search->sphere.radius) / approach;
    float remaining = (1 - share) * search->remaining;
    if (!(remaining < search->remaining && remaining >= -GROUND_OVERSHOOT))
        return;
    search->sphere.centre = vec3_add_scaled(search->sphere.centre, search->movement, -share);
    search->remaining = remaining;
    search->ground = polygon;
}

void bsp_find_ground(const struct collision_node *node, struct ground_search *search)
{
    const struct sphere *sphere = &search->sphere;
    while ((node = descend(node, sphere, sphere->radius)) && !node->polygon_count) {
        if (node->positive)
            bsp_find_ground(node->positive, search);
        node = node->negative;
    }
    for (size_t i = 0, count = node ? polygons_in_reach(node, sphere) : 0; i < count; i++) {
        if (is_touched_ground(&node->polygons[i], search))
            back_up_onto(&node->polygons[i], search);
    }
}

bool bsp_supports(const struct collision_node *node, const struct ground_search *search)
{
    const struct sphere *sphere = &search->sphere;
    while ((node = descend(node, sphere, sphere->radius)) && !node->polygon_count) {
        if (node->positive && bsp_supports(node->positive, search))
            return true;
        node = node->negative;
    }
    for (size_t i = 0, count = node ? polygons_in_reach(node, sphere) : 0; i < count; i++) {
        const struct collision_polygon *polygon = &node->polygons[i];
        if (is_touched_ground(polygon, search) &&
            polygon_supports(polygon, sphere->centre, sphere->radius / 2, search->up))
            return true;
    }
    return false;
}

/* ---- Pushing out ---- */

struct intrusion {
    float reach; /* widens while the centre is inside and no polygon is near */
    bool buried;
    const struct collision_polygon *polygon;
};

/* The side that holds the centre goes first. Across a plane, only a buried centre counts. */
static bool find_intrusion(const struct collision_node *node, const struct sphere *sphere,
                           bool solid_counts, struct intrusion *intrusion)
{
    while ((node = descend(node, sphere, intrusion->reach)) && !node->polygon_count) {
        bool behind = plane_distance(&node->plane, sphere->centre) <= 0;
        find_intrusion(behind ? node->negative : node->positive, sphere, solid_counts, intrusion);
        if (intrusion->polygon)
            return intrusion->buried;
        node = behind ? node->positive : node->negative;
        solid_counts = false;
    }
    if (!node)
        return false;
    intrusion->buried |= solid_counts && node->solid;
    const struct collision_polygon *polygon = first_overlap(node, sphere);
    if (polygon)
        intrusion->polygon = polygon;
    return polygon || intrusion->buried;
}

bool bsp_push_out(const struct collision_node *root, struct sphere *spheres, size_t count,
                  bool solid_counts, bool *moved)
{
    struct intrusion intrusion = {.reach = spheres[0].radius};
    for (int round = 0; round < PUSH_OUT_ROUNDS; round++) {
        intrusion.buried = false;
        size_t stuck = 0;
        while (stuck < count && !find_intrusion(root, &spheres[stuck], solid_counts, &intrusion))
            stuck++;
        if (stuck == count) {
            *moved = round > 0;
            return true;
        }
        if (!intrusion.polygon) {
            intrusion.reach *= 2;
            continue;
        }
        const struct plane *plane = &intrusion.polygon->plane;
        float height = plane_distance(plane, spheres[stuck].centre);
        bool from_behind = solid_counts && (intrusion.buried || height <= 0);
        float push = (from_behind ? -intrusion.reach : intrusion.reach) - height;
        for (size_t i = 0; i < count; i++)
            spheres[i].centre = vec3_add_scaled(spheres[i].centre, plane->normal, push);
    }
    return false;
}
