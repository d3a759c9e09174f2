/*
 * The ground as triangles. The retail client blends textures where terrain types meet. Here a
 * triangle is cut between its differing corners instead, and roads are laid on top, because a
 * software rasteriser pays for every texture that a pixel reads.
 */
#include "assets/mesh_local.h"

enum {
    SLOT_COUNT = DAT_TERRAIN_ROAD + 1,
    MAX_CORNERS = 8,
    MAX_TILING = 64,
};

#define ROAD_LIFT_METRES 0.03f
#define ROAD_COLOUR      0xFF8A7A5CU

struct outline {
    size_t count;
    vec3 corners[MAX_CORNERS];
};

struct ground {
    struct mesh_builder builder;
    const struct dat_region *region;
    vec3 normal; /* of the triangle in hand */
};

static const struct dat_terrain_texture *find_texture(const struct dat_region *region,
                                                      uint32_t type)
{
    for (uint32_t i = 0; i < region->terrain_texture_count; i++)
        if (region->terrain_textures[i].terrain_type == type)
            return &region->terrain_textures[i];
    return NULL;
}

static void add_outline(struct ground *ground, uint32_t type, struct outline outline)
{
    const struct dat_terrain_texture *texture = find_texture(ground->region, type);
    float repeats = (float)(texture ? CLAMP(texture->tiling, 1, MAX_TILING) : 1) / LAND_CELL_METRES;
    struct mesh_vertex corners[MAX_CORNERS];
    for (size_t i = 0; i < outline.count; i++) {
        vec3 point = outline.corners[i];
        corners[i] = mesh_vertex_of(point, ground->normal, point.x * repeats, -point.y * repeats);
    }
    mesh_builder_add(&ground->builder, type, corners, outline.count);
}

static vec3 between(vec3 a, vec3 b)
{
    return vec3_scale(vec3_add(a, b), 0.5f);
}

/* An edge is halved just when its ends differ, so that both of its triangles agree. */
static void add_land(struct ground *ground, const vec3 points[3], const unsigned types[3])
{
    if (types[0] == types[1] && types[1] == types[2]) {
        add_outline(ground, types[0], (struct outline){3, {points[0], points[1], points[2]}});
        return;
    }
    struct outline rest = {0};
    unsigned rest_type = types[0];
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3, previous = (i + 2) % 3;
        vec3 ahead = between(points[i], points[next]),
             behind = between(points[i], points[previous]);
        if (types[i] != types[next] && types[i] != types[previous]) {
            add_outline(ground, types[i], (struct outline){3, {points[i], ahead, behind}});
        } else {
            rest.corners[rest.count++] = points[i];
            rest_type = types[i];
        }
        if (types[i] != types[next])
            rest.corners[rest.count++] = ahead;
    }
    add_outline(ground, rest_type, rest);
}

/* The part that lies behind the plane. */
static struct outline cut(const struct outline *outline, struct plane plane)
{
    struct outline kept = {0};
    for (size_t i = 0; i < outline->count; i++) {
        vec3 from = outline->corners[i], to = outline->corners[(i + 1) % outline->count];
        float here = plane_distance(&plane, from), there = plane_distance(&plane, to);
        if (here <= 0)
            kept.corners[kept.count++] = from;
        if (here * there < 0)
            kept.corners[kept.count++] =
                vec3_add_scaled(from, vec3_subtract(to, from), here / (here - there));
    }
    return kept;
}

static void add_road(struct ground *ground, const vec3 points[3], struct road_strip strip,
                     vec3 cell_corner)
{
    struct outline road = {3, {points[0], points[1], points[2]}};
    for (size_t i = 0; i < road.count; i++)
        road.corners[i].z += ROAD_LIFT_METRES;
    vec3 across = {strip.east, strip.north, 0};
    float offset = strip.offset - vec3_dot(across, cell_corner);
    road = cut(&road, (struct plane){across, offset - ROAD_REACH_METRES});
    road = cut(&road, (struct plane){vec3_scale(across, -1), -offset - ROAD_REACH_METRES});
    add_outline(ground, DAT_TERRAIN_ROAD, road);
}

static void add_cell(struct ground *ground, const struct terrain *terrain, int x, int y)
{
    struct road_strip strips[2];
    size_t strip_count = terrain_road_strips(terrain, x, y, strips);
    for (int half = 0; half < 2; half++) {
        struct terrain_vertex corners[3];
        terrain_triangle(terrain, x, y, half, corners);
        vec3 points[3];
        unsigned types[3];
        for (int i = 0; i < 3; i++) {
            points[i] = terrain_point(terrain, corners[i]);
            types[i] = terrain_type(terrain, corners[i].x, corners[i].y);
        }
        ground->normal = terrain->cells[x][y].planes[half].normal;
        add_land(ground, points, types);
        for (size_t i = 0; i < strip_count; i++)
            add_road(ground, points, strips[i],
                     terrain_point(terrain, (struct terrain_vertex){x, y}));
    }
}

static struct material hold_material(struct preparation *preparation, uint32_t type)
{
    const struct dat_region *region = assets_region(preparation->assets);
    struct material material = MATERIAL_GREY;
    if (type == DAT_TERRAIN_ROAD)
        material.colour = ROAD_COLOUR;
    else if (type < region->terrain_type_count)
        material.colour = region->terrain_types[type].colour;
    const struct dat_terrain_texture *texture = find_texture(region, type);
    if (texture)
        material.picture = preparation_hold(
            preparation, picture_acquire(preparation->assets, texture->surface_texture));
    return material;
}

struct mesh ground_mesh_prepare(struct preparation *preparation, const struct terrain *terrain)
{
    struct ground ground = {.builder = mesh_builder_start(preparation, SLOT_COUNT),
                            .region = assets_region(preparation->assets)};
    for (int x = 0; x < LANDBLOCK_CELLS; x++)
        for (int y = 0; y < LANDBLOCK_CELLS; y++)
            add_cell(&ground, terrain, x, y);
    for (uint32_t type = 0; type < SLOT_COUNT; type++)
        if (ground.builder.slots[type].indices.count > 0)
            ground.builder.slots[type].material = hold_material(preparation, type);
    return mesh_builder_finish(
        &ground.builder, asset_key(ASSET_LANDBLOCK_MESHES, dat_terrain_id(terrain->landblock)));
}
