/* Writes the records of the proving ground, in which every solid and room is a box or a wedge. */
#pragma once

#include "support/proving_ground.h"
#include "worldgen/container_local.h"

struct proving_files {
    struct container portal, cell;
    struct writer record;
    uint32_t id;
};

struct writer *proving_begin(struct proving_files *files, uint32_t id);
void proving_end(struct proving_files *files, struct container *file);

void proving_frame(struct writer *out, vec3 origin, quat rotation);

#define FLOATS(out, ...)                                                                           \
    writer_f32s(out, (const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float))
#define WORDS(out, ...)                                                                            \
    writer_u32s(out, (const uint32_t[]){__VA_ARGS__},                                              \
                sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

enum wall {
    SOUTH,
    NORTH,
    WEST,
    EAST,
    WALL_COUNT,
};

enum gap {
    CLOSED,
    OPEN,
    DOORWAY, /* 2 m wide and 3 m high, in the middle */
};

/* About its origin, which is in the middle of its floor's south-to-north run. */
struct hull {
    float width, depth, height;
    float floor_rise, top_rise; /* toward the north */
    enum gap gaps[WALL_COUNT];
    bool pointed_top; /* its top has a fifth corner, in the middle of the north edge */
};

/* A GfxObj. */
void proving_solid(struct proving_files *files, uint32_t id, const struct hull *hull);

/* A CellStruct. The polygon of the portal in a wall has that wall's number as its key. */
void proving_room(struct writer *out, const struct hull *hull);

/* The Setups, animations and motion tables. */
void proving_models(struct proving_files *files);
