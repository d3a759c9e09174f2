#include <float.h>
#include <stdlib.h>

#include "base/array.h"
#include "dat/decoder_local.h"

enum {
    VERTEX_TYPE = 1,
    VERTEX_BYTES = 28,
    UV_BYTES = 8,
    POLYGON_BYTES = 12,
    CELL_STRUCT_BYTES = 56,
    DEGRADE_BYTES = 20,
};

/* Finds an item's index by its key. Most files number their items 0, 1, 2 and so on. */
struct keys {
    uint32_t count;
    uint32_t *pairs; /* key << 16 | index, sorted */
};

static int compare_pairs(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return COMPARE(left, right);
}

static int compare_keys(const void *key, const void *pair)
{
    return *(const uint16_t *)key - (int)(*(const uint32_t *)pair >> 16);
}

static void keys_add(struct keys *keys, uint16_t key, uint32_t index)
{
    keys->pairs[keys->count++] = (uint32_t)key << 16 | index;
}

static void keys_sort(struct keys *keys)
{
    qsort(keys->pairs, keys->count, sizeof *keys->pairs, compare_pairs);
}

/* Reads `count` keys as indices, leaving out those that name nothing. Returns how many are left. */
static uint32_t decode_keys(struct decoder *decoder, uint32_t count, const struct keys *keys,
                            const char *problem, const uint16_t **out)
{
    uint16_t *indices = ARENA_NEW(decoder->arena, uint16_t, count);
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint16_t key = decode_u16(decoder);
        const uint32_t *pair =
            key < keys->count && keys->pairs[key] >> 16 == key
                ? &keys->pairs[key]
                : bsearch(&key, keys->pairs, keys->count, sizeof *pair, compare_keys);
        if (pair)
            indices[found++] = (uint16_t)*pair;
        else
            decoder_mend(decoder, problem);
    }
    *out = indices;
    return found;
}

static struct dat_uv decode_uv(struct decoder *decoder)
{
    float u = decode_loose_float(decoder);
    return (struct dat_uv){u, decode_loose_float(decoder)};
}

/* i32 type | u32 count | each: u16 key, u16 UV count, vec position, vec normal, (f32 u, v)... */
static struct keys decode_vertices(struct decoder *decoder, struct dat_geometry *geometry)
{
    if (decode_i32(decoder) != VERTEX_TYPE)
        decoder_refuse(decoder, "its vertices are of a type other than 1");
    uint32_t count = decoder_bound(decoder, decode_u32(decoder), VERTEX_BYTES);
    struct keys keys = {.pairs = ARENA_NEW(decoder->arena, uint32_t, count)};
    struct dat_vertex *vertices = ARENA_NEW(decoder->arena, struct dat_vertex, count);
    for (uint32_t i = 0; i < count; i++) {
        size_t mends = decoder->mends;
        struct dat_vertex *vertex = &vertices[keys.count];
        uint16_t key = decode_u16(decoder);
        vertex->uv_count = decode_u16(decoder);
        vertex->position = decode_vec(decoder);
        vertex->normal = decode_loose_vec(decoder);
        DECODE_ITEMS(decoder, vertex->uvs, vertex->uv_count, UV_BYTES, decode_uv);
        if (decoder->mends == mends) /* or else it is nowhere, and its polygons go with it */
            keys_add(&keys, key, keys.count);
    }
    geometry->vertex_count = keys.count;
    geometry->vertices = vertices;
    keys_sort(&keys);
    return keys;
}

static const uint8_t *decode_uv_indices(struct decoder *decoder, uint8_t count)
{
    const uint8_t *bytes = reader_bytes(&decoder->reader, count);
    return bytes ? arena_copy(decoder->arena, bytes, count, 1) : NULL;
}

/*
 * u16 key | u8 n | u8 stippling | i32 sides | i16 front surface | i16 back surface
 * | u16 vertex key x n | u8 front UV x n, unless stippled | u8 back UV x n, for a back of its own
 */
static struct dat_polygon decode_polygon(struct decoder *decoder, const struct keys *vertices)
{
    struct dat_polygon polygon = {0};
    polygon.key = decode_u16(decoder);
    uint8_t count = decode_u8(decoder);
    polygon.stippling = decode_u8(decoder);
    polygon.sides = decode_i32(decoder);
    polygon.front_surface = (int16_t)decode_u16(decoder);
    polygon.back_surface = (int16_t)decode_u16(decoder);
    if (decode_keys(decoder, count, vertices, "a polygon names a vertex that is absent",
                    &polygon.corners) == count)
        polygon.corner_count = count;
    if (!(polygon.stippling & DAT_NO_FRONT_UVS))
        polygon.front_uvs = decode_uv_indices(decoder, count);
    if (polygon.sides == DAT_SIDES_OWN_BACK && !(polygon.stippling & DAT_NO_BACK_UVS))
        polygon.back_uvs = decode_uv_indices(decoder, count);
    return polygon;
}

static struct keys decode_polygons(struct decoder *decoder, uint32_t count,
                                   const struct keys *vertices, const struct dat_polygon **out)
{
    count = decoder_bound(decoder, count, POLYGON_BYTES);
    struct keys keys = {.pairs = ARENA_NEW(decoder->arena, uint32_t, count)};
    struct dat_polygon *polygons = ARENA_NEW(decoder->arena, struct dat_polygon, count);
    for (uint32_t i = 0; i < count && !decoder->reader.failed; i++) {
        polygons[i] = decode_polygon(decoder, vertices);
        keys_add(&keys, polygons[i].key, i);
    }
    *out = polygons;
    keys_sort(&keys);
    return keys;
}

/*
 * A tree is stored depth first. A node opens with four letters, which say what children it has:
 *
 *     node            all trees             physics trees add              drawing trees add
 *     LEAF            i32 index             i32 solid, sphere, list<u16>
 *     PORT            plane, both children                                 sphere, two lists
 *     any other tag   plane, its children   sphere                         sphere, list<u16>
 */
#define TAG(a, b, c, d) ((a) << 24 | (b) << 16 | (c) << 8 | (d))

enum tree_kind {
    CELL_TREE,
    PHYSICS_TREE,
    DRAWING_TREE,
};

struct tree {
    enum tree_kind kind;
    const struct keys *polygons;
    ARRAY(struct dat_bsp_node) nodes;
};

static bool has_positive_child(uint32_t tag)
{
    return tag == TAG('B', 'P', 'n', 'n') || tag == TAG('B', 'P', 'I', 'n') ||
           tag == TAG('B', 'P', 'I', 'N') || tag == TAG('B', 'P', 'n', 'N') ||
           tag == TAG('P', 'O', 'R', 'T');
}

static bool has_negative_child(uint32_t tag)
{
    return tag == TAG('B', 'p', 'I', 'N') || tag == TAG('B', 'p', 'n', 'N') ||
           tag == TAG('B', 'P', 'I', 'N') || tag == TAG('B', 'P', 'n', 'N') ||
           tag == TAG('P', 'O', 'R', 'T');
}

/* The plane and the sphere of a node with nothing in it mean nothing, and may be anything. */
static struct sphere decode_loose_sphere(struct decoder *decoder)
{
    vec3 centre = decode_loose_vec(decoder);
    return (struct sphere){centre, decode_loose_float(decoder)};
}

static void decode_leaf(struct decoder *decoder, const struct tree *tree, struct dat_bsp_node *leaf)
{
    leaf->leaf = true;
    decode_i32(decoder);
    if (tree->kind != PHYSICS_TREE)
        return;
    leaf->solid = decode_i32(decoder) == 1;
    leaf->bounds = decode_loose_sphere(decoder);
    uint32_t count = decoder_bound(decoder, decode_u32(decoder), U16_BYTES);
    leaf->polygon_count = decode_keys(decoder, count, tree->polygons,
                                      "a BSP leaf names a polygon that is absent", &leaf->polygons);
}

static void skip_drawing_lists(struct decoder *decoder, uint32_t tag)
{
    decoder_skip(decoder, 1, SPHERE_BYTES);
    uint32_t polygon_count = decode_u32(decoder);
    uint32_t portal_count = tag == TAG('P', 'O', 'R', 'T') ? decode_u32(decoder) : 0;
    decoder_skip(decoder, polygon_count, U16_BYTES);
    decoder_skip(decoder, portal_count, U32_BYTES);
}

static int32_t decode_node(struct decoder *decoder, struct tree *tree, int depth)
{
    uint32_t tag = decode_u32(decoder);
    if (depth > DAT_BSP_MAX_DEPTH)
        decoder_refuse(decoder, "a BSP tree is over the limit of 1,024 deep");
    if (decoder->reader.failed)
        return DAT_BSP_NONE;

    size_t index = tree->nodes.count;
    struct dat_bsp_node node = {.positive = DAT_BSP_NONE, .negative = DAT_BSP_NONE};
    ARRAY_PUSH(NULL, &tree->nodes, node);
    if (tag == TAG('L', 'E', 'A', 'F')) {
        decode_leaf(decoder, tree, &node);
    } else {
        node.plane.normal = decode_loose_vec(decoder);
        node.plane.d = decode_loose_float(decoder);
        if (has_positive_child(tag))
            node.positive = decode_node(decoder, tree, depth + 1);
        if (has_negative_child(tag))
            node.negative = decode_node(decoder, tree, depth + 1);
        if (tree->kind == DRAWING_TREE)
            skip_drawing_lists(decoder, tag);
        else if (tree->kind == PHYSICS_TREE && tag != TAG('P', 'O', 'R', 'T'))
            node.bounds = has_positive_child(tag) || has_negative_child(tag)
                              ? decode_sphere(decoder)
                              : decode_loose_sphere(decoder);
    }
    tree->nodes.items[index] = node;
    return (int32_t)index;
}

static struct dat_bsp decode_bsp(struct decoder *decoder, enum tree_kind kind,
                                 const struct keys *polygons)
{
    struct tree tree = {.kind = kind, .polygons = polygons};
    decode_node(decoder, &tree, 1);
    struct dat_bsp bsp = {0};
    if (kind != DRAWING_TREE) {
        bsp.node_count = (uint32_t)tree.nodes.count;
        bsp.nodes = arena_copy(decoder->arena, tree.nodes.items, bsp.node_count, sizeof *bsp.nodes);
    }
    ARRAY_RELEASE(&tree.nodes);
    return bsp;
}

static void decode_physics(struct decoder *decoder, uint32_t polygon_count,
                           const struct keys *vertices, struct dat_geometry *geometry)
{
    struct keys polygons =
        decode_polygons(decoder, polygon_count, vertices, &geometry->physics_polygons);
    geometry->physics_polygon_count = polygons.count;
    geometry->physics_bsp = decode_bsp(decoder, PHYSICS_TREE, &polygons);
}

/*
 * u32 flags | clist<u32> surfaces | vertices | if 1: cu count, polygons, physics tree
 * | vec sort centre | if 2: cu count, polygons, drawing tree | if 8: u32 DegradeInfo
 */
void decode_gfxobj_record(struct decoder *decoder, struct dat_gfxobj *gfxobj)
{
    struct dat_geometry *geometry = &gfxobj->geometry;
    uint32_t flags = decode_u32(decoder);
    DECODE_CLIST(decoder, gfxobj->surfaces, gfxobj->surface_count, U32_BYTES, decode_u32);
    struct keys vertices = decode_vertices(decoder, geometry);
    if (flags & DAT_GFXOBJ_HAS_PHYSICS)
        decode_physics(decoder, decode_cu(decoder), &vertices, geometry);
    decode_loose_vec(decoder); /* the centre that it is sorted by */
    if (flags & DAT_GFXOBJ_HAS_DRAWING) {
        geometry->polygon_count =
            decode_polygons(decoder, decode_cu(decoder), &vertices, &geometry->polygons).count;
        decode_bsp(decoder, DRAWING_TREE, NULL);
    }
    if (flags & DAT_GFXOBJ_HAS_DEGRADE_INFO)
        gfxobj->degrade_info = decode_u32(decoder);
}

/*
 * u32 key | u32 polygons | u32 physics polygons | u32 portals | vertices | polygons
 * | u16 polygon key x portals | padding | cell tree | physics polygons | physics tree
 * | u32 has drawing tree | that tree | padding
 */
static struct dat_cell_struct decode_cell_struct(struct decoder *decoder)
{
    struct dat_cell_struct cell = {.key = decode_u32(decoder)};
    struct dat_geometry *geometry = &cell.geometry;
    uint32_t polygon_count = decode_u32(decoder);
    uint32_t physics_polygon_count = decode_u32(decoder);
    cell.portal_count = decoder_bound_short(decoder, decode_u32(decoder));
    struct keys vertices = decode_vertices(decoder, geometry);
    geometry->polygon_count =
        decode_polygons(decoder, polygon_count, &vertices, &geometry->polygons).count;
    DECODE_ITEMS(decoder, cell.portal_keys, cell.portal_count, U16_BYTES, decode_u16);
    decoder_align(decoder);
    cell.cell_bsp = decode_bsp(decoder, CELL_TREE, NULL);
    decode_physics(decoder, physics_polygon_count, &vertices, geometry);
    if (decode_u32(decoder))
        decode_bsp(decoder, DRAWING_TREE, NULL);
    decoder_align(decoder);
    return cell;
}

void decode_environment_record(struct decoder *decoder, struct dat_environment *environment)
{
    DECODE_SHORT_LIST(decoder, environment->cells, environment->cell_count, CELL_STRUCT_BYTES,
                      decode_cell_struct);
}

/* An infinite distance is one way to say "for ever". */
static float decode_distance(struct decoder *decoder)
{
    return fminf(fmaxf(reader_f32(&decoder->reader), 0), FLT_MAX);
}

/* u32 GfxObj | u32 mode | f32 min, ideal and max distance */
static struct dat_degrade decode_degrade(struct decoder *decoder)
{
    struct dat_degrade level;
    level.gfxobj = decode_u32(decoder);
    level.mode = decode_u32(decoder);
    level.min_distance = decode_distance(decoder);
    level.ideal_distance = decode_distance(decoder);
    level.max_distance = decode_distance(decoder);
    return level;
}

void decode_degrade_info_record(struct decoder *decoder, struct dat_degrade_info *info)
{
    DECODE_LIST(decoder, info->levels, info->level_count, DEGRADE_BYTES, decode_degrade);
}
