/*
 * BSP trees of convex shapes, which are chains with one node to a side. They are stored depth
 * first, with the positive child before the negative. dat/geometry.c draws the layout.
 */
#include "worldgen/mesh_local.h"

enum tag {
    TAG_LEAF = 0x4C454146,           /* LEAF */
    TAG_BOTH_CHILDREN = 0x4250494E,  /* BPIN */
    TAG_POSITIVE_CHILD = 0x42506E6E, /* BPnn */
    TAG_NO_CHILDREN = 0x42504F4C,    /* BPOL */
};

static void write_node(struct writer *out, enum tag tag, const struct plane *plane)
{
    writer_u32(out, tag);
    record_put_vector(out, plane->normal);
    writer_f32(out, plane->d);
}

static void write_keys(struct writer *out, size_t first, size_t count)
{
    writer_u32(out, (uint32_t)count);
    for (size_t i = 0; i < count; i++)
        writer_u16(out, (uint16_t)(first + i));
}

static void write_leaf(struct writer *out, uint32_t index, struct sphere bounds, struct side faces)
{
    writer_u32(out, TAG_LEAF);
    writer_u32(out, index);
    writer_u32(out, faces.face_count > 0 && !faces.pierced);
    record_put_sphere(out, bounds);
    write_keys(out, faces.first_face, faces.face_count);
}

/* In front of any side is empty; behind them all is one solid leaf. */
void bsp_write_solid(struct writer *out, const struct mesh *mesh)
{
    struct sphere bounds = mesh_bounds(mesh);
    uint32_t leaves = 0;
    for (size_t i = 0; i < mesh->side_count; i++) {
        write_node(out, TAG_BOTH_CHILDREN, &mesh->sides[i].plane);
        write_leaf(out, leaves++, bounds, (struct side){0});
    }
    write_leaf(out, leaves, bounds, (struct side){.face_count = mesh->solid.count});
    for (size_t i = 0; i < mesh->side_count; i++)
        record_put_sphere(out, bounds);
}

/* Behind each side is a leaf with its faces, which a doorway keeps from being solid. */
void bsp_write_room(struct writer *out, const struct mesh *mesh)
{
    struct sphere bounds = mesh_bounds(mesh);
    uint32_t leaves = 0;
    for (size_t i = 0; i < mesh->side_count; i++)
        if (mesh->sides[i].face_count > 0)
            write_node(out, TAG_BOTH_CHILDREN, &mesh->sides[i].plane);
    write_leaf(out, leaves++, bounds, (struct side){0});
    for (size_t i = mesh->side_count; i-- > 0;) {
        if (mesh->sides[i].face_count > 0) {
            write_leaf(out, leaves++, bounds, mesh->sides[i]);
            record_put_sphere(out, bounds);
        }
    }
}

void bsp_write_cell(struct writer *out, const struct mesh *mesh)
{
    for (size_t i = 0; i < mesh->side_count; i++)
        if (!mesh->sides[i].inner)
            write_node(out, TAG_POSITIVE_CHILD, &mesh->sides[i].plane);
    writer_u32(out, TAG_LEAF);
    writer_u32(out, 0);
}

/* One node that holds every polygon: a depth buffer needs no order. */
void bsp_write_drawing(struct writer *out, const struct mesh *mesh)
{
    write_node(out, TAG_NO_CHILDREN, &(struct plane){{0, 0, 1}, 0});
    record_put_sphere(out, mesh_bounds(mesh));
    write_keys(out, 0, mesh->drawn.count);
}
