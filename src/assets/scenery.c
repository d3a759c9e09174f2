/*
 * Trees and rocks are not stored: each terrain vertex picks a Scene and scatters its objects by
 * hashes of its place on the map. They are solid on the server, so these are the retail client's
 * hashes, in wrapping 32-bit arithmetic.
 */
#include "assets/collision.h"
#include "assets/landblock_local.h"
#include "base/array.h"

enum salt {
    SALT_PRESENCE = 23399,
    SALT_SCALE = 32593,
    SALT_EAST = 45773,
    SALT_HEADING = 63127,
    SALT_NORTH = 72719,
};

#define LEVEL_GROUND_SLOPE 0.0002f

/* One object of the Scene at one vertex. */
struct seed {
    uint32_t east, north; /* the vertex, counted across the map */
    uint32_t object;
};

static double fraction(uint32_t hash)
{
    return hash * 2.3283064e-10;
}

static double noise(struct seed seed, enum salt salt)
{
    uint32_t stride = 1360117743U * seed.east * seed.north + 1888038839U;
    return fraction(1813693831U * seed.north - 1109124029U * seed.east -
                    (salt + seed.object) * stride);
}

static bool prepare_scene(struct preparation *preparation, uint32_t id, void *asset)
{
    const struct dat_scene *scene = preparation_keep(preparation, DAT_SCENE, id);
    if (scene)
        *(struct dat_scene *)asset = *scene;
    return scene != NULL;
}

/* 0 if the vertex has none. */
static uint32_t choose_scene(const struct dat_region *region, uint16_t word, struct seed seed)
{
    uint32_t type = word >> 2 & 0x1F, selector = word >> 11;
    if (type >= region->terrain_type_count)
        return 0;
    const struct dat_id_list *scene_types = &region->terrain_types[type].scene_types;
    if (selector >= scene_types->count || scene_types->ids[selector] >= region->scene_type_count)
        return 0;
    const struct dat_id_list *scenes = &region->scene_types[scene_types->ids[selector]];
    if (scenes->count == 0)
        return 0;
    uint32_t hash =
        seed.north * (712977289U * seed.east + 1813693831U) - 1109124029U * seed.east + 2139937281U;
    return scenes->ids[(uint32_t)(scenes->count * fraction(hash))];
}

static float displace(float base, float reach, double share)
{
    return reach > 0 ? (float)(base + reach * share) : base;
}

/* From the vertex. Each vertex turns its whole Scene by some quarters. */
static vec3 scatter(const struct dat_scene_object *object, struct seed seed)
{
    float a = displace(object->base.origin.x, object->displace_x, noise(seed, SALT_EAST));
    float b = displace(object->base.origin.y, object->displace_y, noise(seed, SALT_NORTH));
    const vec3 turned[] = {{a, b, 0}, {-b, a, 0}, {-a, -b, 0}, {b, -a, 0}};
    uint32_t hash = 1813693831U * seed.north -
                    seed.east * (1870387557U * seed.north + 1109124029U) - 402451965U;
    return turned[(int)(4 * fraction(hash))];
}

static bool has_building(const struct landblock *landblock, vec3 point)
{
    for (uint32_t i = 0; i < landblock->building_count; i++)
        if (landblock->buildings[i].land_cell == terrain_cell_id(&landblock->terrain, point))
            return true;
    return false;
}

static bool can_stand(const struct landblock *landblock, const struct dat_scene_object *object,
                      vec3 point)
{
    if (MIN(point.x, point.y) < 0 || MAX(point.x, point.y) >= LANDBLOCK_METRES ||
        terrain_on_road(&landblock->terrain, point.x, point.y) || has_building(landblock, point))
        return false;
    float flatness = terrain_plane(&landblock->terrain, point.x, point.y)->normal.z;
    return flatness >= object->min_slope && flatness <= object->max_slope;
}

static quat choose_rotation(const struct dat_scene_object *object, struct seed seed, vec3 normal)
{
    if (object->aligns)
        return vec3_level_length(normal) < LEVEL_GROUND_SLOPE
                   ? QUAT_IDENTITY
                   : quat_from_heading(vec3_heading(vec3_scale(normal, -1)));
    if (object->max_rotation > 0)
        return quat_from_heading((float)(noise(seed, SALT_HEADING) * object->max_rotation));
    return object->base.rotation;
}

static float choose_scale(const struct dat_scene_object *object, struct seed seed)
{
    if (object->min_scale <= 0 || object->max_scale <= 0)
        return 1;
    double range = (double)object->max_scale / object->min_scale;
    return (float)(object->min_scale * pow(range, noise(seed, SALT_SCALE)));
}

static bool place_object(struct preparation *preparation, struct landblock *landblock,
                         const struct dat_scene_object *object, struct seed seed, vec3 vertex,
                         struct fixture *fixture)
{
    if (object->is_weenie || noise(seed, SALT_PRESENCE) >= object->frequency)
        return false;
    vec3 point = vec3_add(vertex, scatter(object, seed));
    if (!can_stand(landblock, object, point))
        return false;
    point.z = terrain_height(&landblock->terrain, point.x, point.y);
    vec3 normal = terrain_plane(&landblock->terrain, point.x, point.y)->normal;
    struct frame frame = {point, choose_rotation(object, seed, normal)};

    const struct model *model = landblock_hold_model(preparation, landblock, object->model);
    if (!model || !collision_shape_within_landblock(model->collision, &frame))
        return false;
    *fixture = (struct fixture){model, frame, choose_scale(object, seed)};
    return true;
}

void scenery_prepare(struct preparation *preparation, struct landblock *landblock)
{
    const struct terrain *terrain = &landblock->terrain;
    ARRAY(struct fixture) placed = {0};
    for (int i = 0; i < DAT_TERRAIN_SIDE * DAT_TERRAIN_SIDE; i++) {
        struct terrain_vertex vertex = {i / DAT_TERRAIN_SIDE, i % DAT_TERRAIN_SIDE};
        struct seed seed = {
            .east = (uint32_t)(landblock_x(landblock->id) * LANDBLOCK_CELLS + vertex.x),
            .north = (uint32_t)(landblock_y(landblock->id) * LANDBLOCK_CELLS + vertex.y)};
        uint32_t id = choose_scene(assets_region(preparation->assets),
                                   terrain->words[vertex.x][vertex.y], seed);
        const struct dat_scene *scene =
            asset_acquire(preparation->assets, ASSET_SCENE, id, sizeof *scene, prepare_scene);
        for (; scene && seed.object < scene->object_count; seed.object++) {
            struct fixture fixture;
            if (place_object(preparation, landblock, &scene->objects[seed.object], seed,
                             terrain_point(terrain, vertex), &fixture))
                ARRAY_PUSH(NULL, &placed, fixture);
        }
        asset_release(scene);
    }
    landblock->scenery_count = (uint32_t)placed.count;
    landblock->scenery =
        arena_copy(preparation->arena, placed.items, placed.count, sizeof *placed.items);
    ARRAY_RELEASE(&placed);
}
