/* Polygons to draw and to collide with, on their way into a GfxObj or a CellStruct. */
#pragma once

#include "worldgen/materials_local.h"

enum {
    FACE_MAX_CORNERS = 8,
    MESH_MAX_SIDES = 32,
};

/* Convex, and counter-clockwise from the front. */
struct face {
    size_t corner_count;
    vec3 corners[FACE_MAX_CORNERS];
    vec3 normals[FACE_MAX_CORNERS];
    enum material material; /* NO_MATERIAL: an opening, which is not drawn */
    bool two_sided;
};

/* One plane of a convex solid or room, with the solid faces that lie in it. */
struct side {
    struct plane plane;
    size_t first_face, face_count;
    bool pierced; /* by an opening, or wholly open if it has no faces */
    bool inner;   /* of a room: solid, but the cell reaches beyond it */
};

/* All zero is empty. */
struct mesh {
    ARRAY(struct face) drawn, solid;
    struct side sides[MESH_MAX_SIDES];
    size_t side_count;
};

/* A rectangle in an upright wall, in metres from its bottom left corner. */
struct opening {
    float left, right, bottom, top;
};

/* Drops repeated corners, and gives all the face's own normal. */
struct face face_of(const vec3 *corners, size_t count, enum material material);

/* A wall's corners start at its bottom left. */
struct face face_of_opening(const vec3 wall[4], struct opening opening, enum material material);

/* Adds a side that is both drawn and solid, less its opening if that is not NULL. */
void mesh_add_wall(struct mesh *mesh, const vec3 wall[4], const struct opening *opening,
                   enum material material);

/* Adds a side that is solid and not drawn. */
void mesh_add_barrier(struct mesh *mesh, const struct face *face);

/* Adds a side that is neither: it only bounds a cell. */
void mesh_add_boundary(struct mesh *mesh, const struct face *face);

struct sphere mesh_bounds(const struct mesh *mesh);
void mesh_release(struct mesh *mesh);

/* Returns the id of a new GfxObj, whose sides face outward. `degrade_info` may be 0. */
uint32_t gfxobj_make(struct theme *theme, const struct mesh *mesh, uint32_t degrade_info);

/* The sides face inward. Surfaces are numbered by their order in `materials`. */
void cell_struct_write(struct writer *out, const struct mesh *mesh, const enum material *materials,
                       size_t material_count);

/* BSP trees. Solid faces are keyed from 0, and so are drawn ones. */
void bsp_write_solid(struct writer *out, const struct mesh *mesh);
void bsp_write_room(struct writer *out, const struct mesh *mesh);
void bsp_write_cell(struct writer *out, const struct mesh *mesh);
void bsp_write_drawing(struct writer *out, const struct mesh *mesh);
