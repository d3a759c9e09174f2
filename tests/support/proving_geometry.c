/* Boxes as GfxObjs and CellStructs, with the BSP trees that ACE's traversal needs. */
#include "support/proving_records.h"

#define TAG(a, b, c, d) ((uint32_t)(a) << 24 | (uint32_t)(b) << 16 | (uint32_t)(c) << 8 | (d))

enum {
    SIDES = WALL_COUNT + 2,
    MOST_FACES = 3 * SIDES,
    MOST_CORNERS = 5,
};

struct face {
    size_t count;
    vec3 corners[MOST_CORNERS];
};

struct faces {
    size_t solid_count;
    struct face solid[MOST_FACES], openings[WALL_COUNT];
    struct {
        struct plane plane;
        size_t first, count;
        enum gap gap;
    } sides[SIDES];
    struct sphere bounds;
};

struct writer *proving_begin(struct proving_files *files, uint32_t id)
{
    files->record.size = 0;
    files->id = id;
    writer_u32(&files->record, id);
    return &files->record;
}

void proving_end(struct proving_files *files, struct container *file)
{
    container_add(file, files->id, files->record.data, files->record.size);
}

void proving_frame(struct writer *out, vec3 origin, quat rotation)
{
    FLOATS(out, origin.x, origin.y, origin.z, rotation.w, rotation.x, rotation.y, rotation.z);
}

static vec3 hull_corner(const struct hull *hull, int corner)
{
    bool north = corner & 2;
    float floor = north ? hull->floor_rise : 0;
    float top = hull->height + (north ? hull->top_rise : 0);
    return (vec3){(corner & 1 ? 0.5f : -0.5f) * hull->width, (north ? 0.5f : -0.5f) * hull->depth,
                  corner & 4 ? top : floor};
}

/* The part of a level wall between two distances along it and two heights. */
static struct face wall_part(const struct face *wall, float from, float to, float low, float high)
{
    vec3 along = vec3_normalize(vec3_subtract(wall->corners[1], wall->corners[0]));
    vec3 left = vec3_add_scaled(wall->corners[0], along, from);
    vec3 right = vec3_add_scaled(wall->corners[0], along, to);
    return (struct face){4,
                         {{left.x, left.y, low},
                          {right.x, right.y, low},
                          {right.x, right.y, high},
                          {left.x, left.y, high}}};
}

static void add_side(struct faces *faces, size_t side, const struct face *face, enum gap gap)
{
    vec3 normal = vec3_normalize(vec3_cross(vec3_subtract(face->corners[1], face->corners[0]),
                                            vec3_subtract(face->corners[2], face->corners[0])));
    faces->sides[side].plane = (struct plane){normal, -vec3_dot(normal, face->corners[0])};
    faces->sides[side].first = faces->solid_count;
    faces->sides[side].gap = gap;
    if (side < WALL_COUNT)
        faces->openings[side] = *face;
    if (gap == CLOSED)
        faces->solid[faces->solid_count++] = *face;
    if (gap == DOORWAY) {
        float length = vec3_length(vec3_subtract(face->corners[1], face->corners[0]));
        float jamb = length / 2 - 1;
        float top = face->corners[2].z;
        faces->solid[faces->solid_count++] = wall_part(face, 0, jamb, 0, top);
        faces->solid[faces->solid_count++] = wall_part(face, jamb + 2, length, 0, top);
        faces->solid[faces->solid_count++] = wall_part(face, jamb, jamb + 2, 3, top);
        faces->openings[side] = wall_part(face, jamb, jamb + 2, 0, 3);
    }
    faces->sides[side].count = faces->solid_count - faces->sides[side].first;
}

static struct faces faces_of(const struct hull *hull, bool inward)
{
    /* Seen from outside, and from the bottom left of a wall; the floor and the top come last. */
    static const int outlines[SIDES][4] = {{0, 1, 5, 4}, {3, 2, 6, 7}, {2, 0, 4, 6},
                                           {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    struct faces faces = {0};
    for (size_t side = 0; side < SIDES; side++) {
        struct face face = {.count = 4};
        for (int i = 0; i < 4; i++)
            face.corners[i] = hull_corner(hull, outlines[side][inward ? i ^ 1 : i]);
        if (side == SIDES - 1 && hull->pointed_top) {
            face.corners[face.count++] = face.corners[3];
            face.corners[3] = vec3_scale(vec3_add(face.corners[2], face.corners[4]), 0.5f);
        }
        add_side(&faces, side, &face, side < WALL_COUNT ? hull->gaps[side] : CLOSED);
    }
    float low = MIN(hull->floor_rise, 0);
    float high = hull->height + MAX(hull->top_rise, 0);
    faces.bounds =
        (struct sphere){{0, 0, (low + high) / 2},
                        vec3_length((vec3){hull->width, hull->depth, high - low}) / 2 + 0.1f};
    return faces;
}

/* Each face has MOST_CORNERS vertices of its own: the solid ones first, then the openings. */
static void write_vertices(struct writer *out, const struct faces *faces, size_t opening_count)
{
    size_t face_count = faces->solid_count + opening_count;
    WORDS(out, 1, (uint32_t)(face_count * MOST_CORNERS));
    for (size_t i = 0; i < face_count * MOST_CORNERS; i++) {
        size_t index = i / MOST_CORNERS;
        const struct face *face = index < faces->solid_count
                                      ? &faces->solid[index]
                                      : &faces->openings[index - faces->solid_count];
        vec3 point = face->corners[i % MOST_CORNERS % face->count];
        WORDS(out, (uint32_t)i);
        FLOATS(out, point.x, point.y, point.z, 0, 0, 1);
    }
}

static void write_polygons(struct writer *out, const struct face *faces, size_t count, size_t first)
{
    for (size_t i = 0; i < count; i++) {
        writer_u16(out, (uint16_t)i);
        writer_u8(out, (uint8_t)faces[i].count);
        writer_u8(out, 4); /* no UVs */
        WORDS(out, 0, 0);
        for (size_t corner = 0; corner < faces[i].count; corner++)
            writer_u16(out, (uint16_t)((first + i) * MOST_CORNERS + corner));
    }
}

static void write_node(struct writer *out, uint32_t tag, const struct plane *plane)
{
    writer_u32(out, tag);
    FLOATS(out, plane->normal.x, plane->normal.y, plane->normal.z, plane->d);
}

static void write_bounds(struct writer *out, const struct faces *faces)
{
    FLOATS(out, 0, 0, faces->bounds.centre.z, faces->bounds.radius);
}

static void write_leaf(struct writer *out, const struct faces *faces, bool solid, size_t first,
                       size_t count)
{
    WORDS(out, TAG('L', 'E', 'A', 'F'), 0, solid);
    write_bounds(out, faces);
    writer_u32(out, (uint32_t)count);
    for (size_t i = 0; i < count; i++)
        writer_u16(out, (uint16_t)(first + i));
}

/* A node's sphere follows its children. */
static void write_solid_tree(struct writer *out, const struct faces *faces)
{
    for (size_t side = 0; side < SIDES; side++) {
        write_node(out, TAG('B', 'P', 'I', 'N'), &faces->sides[side].plane);
        write_leaf(out, faces, false, 0, 0);
    }
    write_leaf(out, faces, true, 0, faces->solid_count);
    for (size_t side = 0; side < SIDES; side++)
        write_bounds(out, faces);
}

static void write_room_tree(struct writer *out, const struct faces *faces)
{
    for (size_t side = 0; side < SIDES; side++) {
        if (faces->sides[side].count)
            write_node(out, TAG('B', 'P', 'I', 'N'), &faces->sides[side].plane);
    }
    write_leaf(out, faces, false, 0, 0);
    for (size_t side = SIDES; side-- > 0;) {
        if (!faces->sides[side].count)
            continue;
        write_leaf(out, faces, faces->sides[side].gap == CLOSED, faces->sides[side].first,
                   faces->sides[side].count);
        write_bounds(out, faces);
    }
}

void proving_solid(struct proving_files *files, uint32_t id, const struct hull *hull)
{
    struct faces faces = faces_of(hull, false);
    struct writer *out = proving_begin(files, id);
    writer_u32(out, 1);
    writer_u8(out, 0);
    write_vertices(out, &faces, 0);
    writer_u8(out, (uint8_t)faces.solid_count);
    write_polygons(out, faces.solid, faces.solid_count, 0);
    write_solid_tree(out, &faces);
    FLOATS(out, 0, 0, 0);
    proving_end(files, &files->portal);
}

void proving_room(struct writer *out, const struct hull *hull)
{
    struct faces faces = faces_of(hull, true);
    uint32_t portal_count = 0;
    for (size_t wall = 0; wall < WALL_COUNT; wall++)
        portal_count += hull->gaps[wall] != CLOSED;
    WORDS(out, WALL_COUNT, (uint32_t)faces.solid_count, portal_count);
    write_vertices(out, &faces, WALL_COUNT);
    write_polygons(out, faces.openings, WALL_COUNT, faces.solid_count);
    for (size_t wall = 0; wall < WALL_COUNT; wall++) {
        if (hull->gaps[wall] != CLOSED)
            writer_u16(out, (uint16_t)wall);
    }
    writer_align(out);
    for (size_t side = 0; side < SIDES; side++)
        write_node(out, TAG('B', 'P', 'n', 'n'), &faces.sides[side].plane);
    WORDS(out, TAG('L', 'E', 'A', 'F'), 0);
    write_polygons(out, faces.solid, faces.solid_count, 0);
    write_room_tree(out, &faces);
    writer_u32(out, 0);
    writer_align(out);
}
