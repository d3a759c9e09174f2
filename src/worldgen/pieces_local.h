/* The language of models: a list of simple pieces, measured in centimetres and degrees. */
#pragma once

#include "worldgen/mesh_local.h"

enum shape {
    SHAPE_END,
    SHAPE_PRISM,
    SHAPE_CASK,
    SHAPE_BALL,
    SHAPE_GEM,
    SHAPE_CARD, /* upright, facing +y and -y */
};

struct piece {
    enum shape shape;
    enum material material;
    int sides;
    int x, y, z; /* the middle of its base */
    int width, depth, height;
    int narrow_x, narrow_y; /* how much smaller a prism's top is, in percent */
    int pitch, roll, yaw;   /* about x, then y, then z, through the middle of its base */
    enum material front;    /* of a box's +y face, if that differs */
    bool solid;             /* it is the model's physics BSP; at most one piece of a list */
};

/* Any other field may follow the last argument, as in BOX(WOOD, 0, 0, 0, 9, 9, 90, .roll = 20). */
// clang-format off
#define PIECE(shape_, material_, sides_, x_, y_, z_, width_, depth_, ...)                          \
    {.shape = (shape_), .material = (material_), .sides = (sides_), .x = (x_), .y = (y_),          \
     .z = (z_), .width = (width_), .depth = (depth_), .height = __VA_ARGS__}
#define PIECES(...) (const struct piece[]){__VA_ARGS__, {.shape = SHAPE_END}}
// clang-format on

/* material, x, y, z, width, depth, height */
#define BOX(material, ...)     PIECE(SHAPE_PRISM, material, 4, __VA_ARGS__)
#define GABLE(material, ...)   BOX(material, __VA_ARGS__, .narrow_y = 100)
#define PYRAMID(material, ...) BOX(material, __VA_ARGS__, NARROW(100))

/* material, sides, x, y, z, diameter, height */
#define ROUNDED(shape, material, sides, x, y, z, size, ...)                                        \
    PIECE(shape, material, sides, x, y, z, size, size, __VA_ARGS__)
#define POST(...) ROUNDED(SHAPE_PRISM, __VA_ARGS__)
#define CONE(...) POST(__VA_ARGS__, NARROW(100))
#define CASK(...) ROUNDED(SHAPE_CASK, __VA_ARGS__)
#define BALL(...) ROUNDED(SHAPE_BALL, __VA_ARGS__)
#define GEM(...)  ROUNDED(SHAPE_GEM, __VA_ARGS__)

/* material, x, y, z, width, height */
#define CARD(material, x, y, z, width, ...)                                                        \
    PIECE(SHAPE_CARD, material, 0, x, y, z, width, 0, __VA_ARGS__)

#define NARROW(percent) .narrow_x = (percent), .narrow_y = (percent)

static inline vec3 centimetres(int x, int y, int z)
{
    return (vec3){(float)x / 100, (float)y / 100, (float)z / 100};
}

/* Of a thing that stands on the ground, the bases at or below z = 0 are left out. */
enum footing {
    GROUNDED,
    FLOATING,
};

void mesh_add_pieces(struct mesh *mesh, const struct piece *pieces, enum footing footing);

/* Returns the id of a new GfxObj. */
uint32_t pieces_make(struct theme *theme, const struct piece *pieces, enum footing footing);
