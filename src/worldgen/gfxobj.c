/*
 * Encodes a mesh as a GfxObj or a CellStruct. Corners with one position and normal share a vertex,
 * which lists the texture coordinates of them all. dat/geometry.c draws the layouts.
 */
#include "dat/geometry.h"
#include "worldgen/exact_local.h"
#include "worldgen/mesh_local.h"

enum {
    VERTEX_MAX_UVS = FACE_MAX_CORNERS,
};

struct vertex {
    vec3 position, normal;
    uint8_t uv_count;
    struct dat_uv uvs[VERTEX_MAX_UVS];
};

/* The polygons are encoded first, since that finds the vertices that go before them. */
struct encoding {
    const enum material *materials;
    size_t material_count;
    ARRAY(struct vertex) vertices;
    struct writer drawn, solid;
};

/* Flat on the face, with v running downward, or southward on a level face. */
static void map_texture(const struct face *face, struct dat_uv uvs[FACE_MAX_CORNERS])
{
    vec3 normal = face_of(face->corners, face->corner_count, NO_MATERIAL).normals[0];
    vec3 right =
        vec3_level_length(normal) < 0.01f ? AXIS_X : vec3_normalize(vec3_cross(AXIS_Z, normal));
    vec3 down = vec3_cross(right, normal);
    struct box extent = BOX_EMPTY;
    for (size_t i = 0; i < face->corner_count; i++) {
        uvs[i] =
            (struct dat_uv){vec3_dot(face->corners[i], right), vec3_dot(face->corners[i], down)};
        box_include(&extent, (vec3){uvs[i].u, uvs[i].v, 0});
    }

    float repeat = material_repeat(face->material);
    if (repeat > 0)
        extent = (struct box){{0, 0, 0}, {repeat, repeat, 0}};
    for (size_t i = 0; i < face->corner_count; i++)
        uvs[i] = (struct dat_uv){(uvs[i].u - extent.low.x) / (extent.high.x - extent.low.x),
                                 (uvs[i].v - extent.low.y) / (extent.high.y - extent.low.y)};
}

static bool same_vector(vec3 a, vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static struct vertex *find_vertex(struct encoding *encoding, vec3 position, vec3 normal)
{
    for (size_t i = 0; i < encoding->vertices.count; i++) {
        struct vertex *vertex = &encoding->vertices.items[i];
        if (same_vector(vertex->position, position) && same_vector(vertex->normal, normal) &&
            vertex->uv_count < VERTEX_MAX_UVS)
            return vertex;
    }
    ARRAY_PUSH(NULL, &encoding->vertices, (struct vertex){.position = position, .normal = normal});
    return &encoding->vertices.items[encoding->vertices.count - 1];
}

static size_t find_material(const enum material *materials, size_t count, enum material material)
{
    size_t index = 0;
    while (index < count && materials[index] != material)
        index++;
    return index;
}

static void encode_polygon(struct encoding *encoding, struct writer *out, size_t key,
                           const struct face *face)
{
    bool textured = out == &encoding->drawn && face->material != NO_MATERIAL;
    size_t surface = find_material(encoding->materials, encoding->material_count, face->material);
    writer_u16(out, (uint16_t)key);
    writer_u8(out, (uint8_t)face->corner_count);
    writer_u8(out, textured ? 0 : DAT_NO_FRONT_UVS);
    writer_u32(out, face->two_sided ? DAT_SIDES_BOTH : DAT_SIDES_FRONT);
    writer_u16(out, textured ? (uint16_t)surface : 0);
    writer_u16(out, UINT16_MAX);

    struct dat_uv uvs[FACE_MAX_CORNERS];
    uint8_t uv_indices[FACE_MAX_CORNERS];
    map_texture(face, uvs);
    for (size_t i = 0; i < face->corner_count; i++) {
        struct vertex *vertex = find_vertex(encoding, face->corners[i], face->normals[i]);
        writer_u16(out, (uint16_t)(vertex - encoding->vertices.items));
        uv_indices[i] = vertex->uv_count;
        if (textured)
            vertex->uvs[vertex->uv_count++] = uvs[i];
    }
    if (textured)
        writer_bytes(out, uv_indices, face->corner_count);
}

static struct encoding encode(const struct mesh *mesh, const enum material *materials, size_t count)
{
    struct encoding encoding = {.materials = materials,
                                .material_count = count,
                                .drawn = writer_growing(NULL),
                                .solid = writer_growing(NULL)};
    for (size_t i = 0; i < mesh->drawn.count; i++)
        encode_polygon(&encoding, &encoding.drawn, i, &mesh->drawn.items[i]);
    for (size_t i = 0; i < mesh->solid.count; i++)
        encode_polygon(&encoding, &encoding.solid, i, &mesh->solid.items[i]);
    return encoding;
}

static void encoding_release(struct encoding *encoding)
{
    ARRAY_RELEASE(&encoding->vertices);
    writer_release(&encoding->drawn);
    writer_release(&encoding->solid);
}

static void write_vertices(struct writer *out, const struct encoding *encoding)
{
    writer_u32(out, 1);
    writer_u32(out, (uint32_t)encoding->vertices.count);
    for (size_t i = 0; i < encoding->vertices.count; i++) {
        const struct vertex *vertex = &encoding->vertices.items[i];
        writer_u16(out, (uint16_t)i);
        writer_u16(out, vertex->uv_count);
        record_put_vector(out, vertex->position);
        record_put_vector(out, vertex->normal);
        for (size_t uv = 0; uv < vertex->uv_count; uv++) {
            writer_f32(out, vertex->uvs[uv].u);
            writer_f32(out, vertex->uvs[uv].v);
        }
    }
}

uint32_t gfxobj_make(struct theme *theme, const struct mesh *mesh, uint32_t degrade_info)
{
    enum material materials[MATERIAL_COUNT];
    uint32_t surfaces[MATERIAL_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < mesh->drawn.count; i++) {
        enum material material = mesh->drawn.items[i].material;
        if (find_material(materials, count, material) == count) {
            materials[count] = material;
            surfaces[count++] = material_surface(theme, material);
        }
    }

    struct encoding encoding = encode(mesh, materials, count);
    struct writer *out = record_begin(theme->builder, RECORD_GFXOBJ);
    writer_u32(out, DAT_GFXOBJ_HAS_DRAWING | (mesh->solid.count ? DAT_GFXOBJ_HAS_PHYSICS : 0) |
                        (degrade_info ? DAT_GFXOBJ_HAS_DEGRADE_INFO : 0));
    record_put_count(out, count);
    writer_u32s(out, surfaces, count);
    write_vertices(out, &encoding);
    if (mesh->solid.count) {
        record_put_count(out, mesh->solid.count);
        writer_bytes(out, encoding.solid.data, encoding.solid.size);
        bsp_write_solid(out, mesh);
    }
    record_put_vector(out, mesh_bounds(mesh).centre);
    record_put_count(out, mesh->drawn.count);
    writer_bytes(out, encoding.drawn.data, encoding.drawn.size);
    bsp_write_drawing(out, mesh);
    if (degrade_info)
        writer_u32(out, degrade_info);
    encoding_release(&encoding);
    return record_end(theme->builder);
}

void cell_struct_write(struct writer *out, const struct mesh *mesh, const enum material *materials,
                       size_t material_count)
{
    uint32_t openings = 0;
    for (size_t i = 0; i < mesh->drawn.count; i++)
        openings += mesh->drawn.items[i].material == NO_MATERIAL;

    struct encoding encoding = encode(mesh, materials, material_count);
    writer_u32(out, (uint32_t)mesh->drawn.count);
    writer_u32(out, (uint32_t)mesh->solid.count);
    writer_u32(out, openings);
    write_vertices(out, &encoding);
    writer_bytes(out, encoding.drawn.data, encoding.drawn.size);
    for (size_t i = 0; i < mesh->drawn.count; i++)
        if (mesh->drawn.items[i].material == NO_MATERIAL)
            writer_u16(out, (uint16_t)i);
    writer_align(out);
    bsp_write_cell(out, mesh);
    writer_bytes(out, encoding.solid.data, encoding.solid.size);
    bsp_write_room(out, mesh);
    writer_u32(out, 0); /* no drawing tree, for which ACE would copy each polygon once more */
    writer_align(out);
    encoding_release(&encoding);
}
