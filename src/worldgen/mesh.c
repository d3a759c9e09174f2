/* Faces, and walls with openings in them. */
#include "worldgen/mesh_local.h"

#include "assets/bounds.h"

static bool same_point(vec3 a, vec3 b)
{
    return vec3_length_squared(vec3_subtract(a, b)) == 0;
}

struct face face_of(const vec3 *corners, size_t count, enum material material)
{
    struct face face = {.material = material};
    for (size_t i = 0; i < count; i++)
        if (!same_point(corners[i], corners[(i + 1) % count]))
            face.corners[face.corner_count++] = corners[i];

    vec3 area = {0, 0, 0};
    for (size_t i = 2; i < face.corner_count; i++)
        area = vec3_add(area, vec3_cross(vec3_subtract(face.corners[i - 1], face.corners[0]),
                                         vec3_subtract(face.corners[i], face.corners[0])));
    for (size_t i = 0; i < face.corner_count; i++)
        face.normals[i] = vec3_normalize(area);
    return face;
}

struct face face_of_opening(const vec3 wall[4], struct opening opening, enum material material)
{
    vec3 along = vec3_normalize(vec3_subtract(wall[1], wall[0]));
    vec3 left = vec3_add_scaled(wall[0], along, opening.left);
    vec3 right = vec3_add_scaled(wall[0], along, opening.right);
    vec3 corners[] = {{left.x, left.y, left.z + opening.bottom},
                      {right.x, right.y, right.z + opening.bottom},
                      {right.x, right.y, right.z + opening.top},
                      {left.x, left.y, left.z + opening.top}};
    return face_of(corners, COUNT_OF(corners), material);
}

static struct side *add_side(struct mesh *mesh, const struct face *face)
{
    struct side *side = &mesh->sides[mesh->side_count++];
    *side =
        (struct side){.plane = {face->normals[0], -vec3_dot(face->normals[0], face->corners[0])},
                      .first_face = mesh->solid.count};
    return side;
}

void mesh_add_barrier(struct mesh *mesh, const struct face *face)
{
    add_side(mesh, face)->face_count = 1;
    ARRAY_PUSH(NULL, &mesh->solid, *face);
}

void mesh_add_boundary(struct mesh *mesh, const struct face *face)
{
    add_side(mesh, face)->pierced = true;
}

void mesh_add_wall(struct mesh *mesh, const vec3 wall[4], const struct opening *opening,
                   enum material material)
{
    struct face whole = face_of(wall, 4, material);
    if (!opening) {
        mesh_add_barrier(mesh, &whole);
        ARRAY_PUSH(NULL, &mesh->drawn, whole);
        return;
    }

    float width = vec3_length(vec3_subtract(wall[1], wall[0])), height = wall[3].z - wall[0].z;
    const struct opening around[] = {{0, opening->left, 0, height},
                                     {opening->right, width, 0, height},
                                     {opening->left, opening->right, opening->top, height},
                                     {opening->left, opening->right, 0, opening->bottom}};
    struct side *side = add_side(mesh, &whole);
    side->pierced = true;
    for (size_t i = 0; i < COUNT_OF(around); i++) {
        if (around[i].right <= around[i].left || around[i].top <= around[i].bottom)
            continue;
        struct face face = face_of_opening(wall, around[i], material);
        ARRAY_PUSH(NULL, &mesh->drawn, face);
        ARRAY_PUSH(NULL, &mesh->solid, face);
        side->face_count++;
    }
}

static const struct face *any_face(const struct mesh *mesh, size_t index)
{
    return index < mesh->drawn.count ? &mesh->drawn.items[index]
                                     : &mesh->solid.items[index - mesh->drawn.count];
}

struct sphere mesh_bounds(const struct mesh *mesh)
{
    struct box box = BOX_EMPTY;
    for (size_t i = 0; i < mesh->drawn.count + mesh->solid.count; i++)
        for (size_t corner = 0; corner < any_face(mesh, i)->corner_count; corner++)
            box_include(&box, any_face(mesh, i)->corners[corner]);
    return box.low.x <= box.high.x ? bounds_sphere(&box) : (struct sphere){{0, 0, 0}, 0};
}

void mesh_release(struct mesh *mesh)
{
    ARRAY_RELEASE(&mesh->drawn);
    ARRAY_RELEASE(&mesh->solid);
}
