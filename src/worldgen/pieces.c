/* Turns pieces into faces. Every shape but the card is a stack of rings round an upright axis. */
#include "worldgen/pieces_local.h"

#include "worldgen/exact_local.h"

enum {
    MAX_RINGS = 4
};

/* The height and the size of each ring, in percent of the piece's. */
static const struct profile {
    size_t ring_count;
    int heights[MAX_RINGS], sizes[MAX_RINGS];
} profiles[] = {
    [SHAPE_PRISM] = {2, {0, 100}, {100, 100}},
    [SHAPE_CASK] = {3, {0, 50, 100}, {76, 100, 76}},
    [SHAPE_BALL] = {4, {0, 32, 76, 100}, {56, 100, 78, 0}},
    [SHAPE_GEM] = {3, {0, 40, 100}, {0, 100, 0}},
};

static struct frame piece_frame(const struct piece *piece)
{
    vec3 angles = {(float)piece->pitch, (float)piece->roll, (float)piece->yaw};
    return (struct frame){centimetres(piece->x, piece->y, piece->z), exact_angles(angles)};
}

/* Counter-clockwise from above. The side from corner 0 to corner 1 faces +y. */
static void trace_ring(const struct piece *piece, size_t ring, vec3 corners[FACE_MAX_CORNERS])
{
    static const vec3 box_corners[] = {{1, 1, 1}, {-1, 1, 1}, {-1, -1, 1}, {1, -1, 1}};
    const struct profile *profile = &profiles[piece->shape];
    struct frame frame = piece_frame(piece);
    int size_x = profile->sizes[ring] - (ring ? piece->narrow_x : 0);
    int size_y = profile->sizes[ring] - (ring ? piece->narrow_y : 0);
    vec3 reach = vec3_multiply(centimetres(piece->width, piece->depth, piece->height),
                               centimetres(size_x, size_y, profile->heights[ring]));
    reach = vec3_multiply(reach, (vec3){0.5f, 0.5f, 1});
    for (int i = 0; i < piece->sides; i++) {
        float heading = (180 - 360 * (float)i) / (float)piece->sides;
        vec3 unit = piece->sides == 4 ? box_corners[i] : vec3_add(exact_direction(heading), AXIS_Z);
        corners[i] = frame_to_outer(&frame, vec3_multiply(unit, reach));
    }
}

static void add_face(struct mesh *mesh, const struct piece *piece, struct face face, bool drawn)
{
    if (face.corner_count < 3)
        return;
    if (drawn)
        ARRAY_PUSH(NULL, &mesh->drawn, face);
    if (piece->solid)
        mesh_add_barrier(mesh, &face);
}

static vec3 mean_normal(const struct face *faces, size_t count, vec3 corner)
{
    vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < faces[i].corner_count; k++)
            if (vec3_length_squared(vec3_subtract(faces[i].corners[k], corner)) == 0)
                sum = vec3_add(sum, faces[i].normals[k]);
    return vec3_normalize(sum);
}

static void smooth_faces(struct face *faces, size_t count)
{
    struct face flat[(MAX_RINGS - 1) * FACE_MAX_CORNERS];
    for (size_t i = 0; i < count; i++)
        flat[i] = faces[i];
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < faces[i].corner_count; k++)
            faces[i].normals[k] = mean_normal(flat, count, faces[i].corners[k]);
}

static void add_rings(struct mesh *mesh, const struct piece *piece, enum footing footing)
{
    size_t sides = (size_t)piece->sides, last = profiles[piece->shape].ring_count - 1;
    size_t first_face = mesh->drawn.count;
    vec3 rings[MAX_RINGS][FACE_MAX_CORNERS] = {0}, base[FACE_MAX_CORNERS];
    for (size_t ring = 0; ring <= last; ring++)
        trace_ring(piece, ring, rings[ring]);

    for (size_t ring = 0; ring < last; ring++) {
        for (size_t i = 0; i < sides; i++) {
            size_t next = (i + 1) % sides;
            vec3 quad[] = {rings[ring][i], rings[ring][next], rings[ring + 1][next],
                           rings[ring + 1][i]};
            enum material material = i == 0 && piece->front ? piece->front : piece->material;
            add_face(mesh, piece, face_of(quad, 4, material), true);
        }
    }
    if (sides > 4 && piece->shape != SHAPE_GEM && piece->material != ROCK)
        smooth_faces(mesh->drawn.items + first_face, mesh->drawn.count - first_face);

    for (size_t i = 0; i < sides; i++)
        base[i] = rings[0][sides - 1 - i];
    add_face(mesh, piece, face_of(rings[last], sides, piece->material), true);
    add_face(mesh, piece, face_of(base, sides, piece->material),
             footing == FLOATING || piece->z > 0);
}

static void add_card(struct mesh *mesh, const struct piece *piece)
{
    struct frame frame = piece_frame(piece);
    vec3 size = centimetres(piece->width / 2, 0, piece->height);
    vec3 corners[] = {{size.x, 0, 0}, {-size.x, 0, 0}, {-size.x, 0, size.z}, {size.x, 0, size.z}};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        corners[i] = frame_to_outer(&frame, corners[i]);
    struct face face = face_of(corners, COUNT_OF(corners), piece->material);
    face.two_sided = true;
    ARRAY_PUSH(NULL, &mesh->drawn, face);
}

void mesh_add_pieces(struct mesh *mesh, const struct piece *pieces, enum footing footing)
{
    for (const struct piece *piece = pieces; piece->shape != SHAPE_END; piece++) {
        if (piece->shape == SHAPE_CARD)
            add_card(mesh, piece);
        else
            add_rings(mesh, piece, footing);
    }
}

uint32_t pieces_make(struct theme *theme, const struct piece *pieces, enum footing footing)
{
    struct mesh mesh = {0};
    mesh_add_pieces(&mesh, pieces, footing);
    uint32_t id = gfxobj_make(theme, &mesh, 0);
    mesh_release(&mesh);
    return id;
}
