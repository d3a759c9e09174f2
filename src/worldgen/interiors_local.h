/* Interiors from floor plans: boxes that open into one another wherever their walls touch. */
#pragma once

#include "worldgen/mesh_local.h"

enum wall {
    SOUTH,
    WEST,
    NORTH,
    EAST,
    WALL_COUNT,
};

static inline enum wall wall_opposite(enum wall wall)
{
    return (wall + 2) % WALL_COUNT;
}

/* In metres. A wall may touch one other room, and only if it is level. */
struct room {
    float west, south, east, north;
    float floor; /* at the south-west corner */
    float height;
    float rise_east, rise_north; /* of floor and ceiling, across the room; one at most */
    bool stairs;                 /* that rise has steps on it */
    bool exit;                   /* its south wall opens to the outdoors */
};

struct plan {
    const struct room *rooms;
    size_t room_count;
    enum material floor, walls, ceiling;
};

/* One use of a plan. Its rooms are consecutive EnvCells, each of which sees all the others. */
struct placed_plan {
    const struct plan *plan;
    uint32_t environment;
    uint32_t first_cell;
    struct frame frame; /* of the plan, in its landblock */
};

/* A wall as seen from inside, from its bottom left, and counted from `origin`. */
void room_wall_corners(const struct room *room, enum wall wall, vec3 origin, vec3 corners[4]);

/* Returns the id of a new Environment with a CellStruct for each room. */
uint32_t plan_environment_make(struct builder *builder, const struct plan *plan);

/* Writes the EnvCells. `step` is the model of one stair, for a plan that has any. */
void interior_write(struct theme *theme, const struct placed_plan *interior, uint32_t step);

/* On the floor at that point of the plan. The cell is 0 if no room is there. */
struct position interior_position(const struct placed_plan *interior, float x, float y,
                                  float heading);

/* The house: a room behind a doorway in its south wall, and a shell round them. */
extern const struct plan house_plan;
#define HOUSE_DOOR_Y        (-3.75f)
#define HOUSE_RADIUS_METRES 6.5f

/* Returns the id of a new GfxObj. */
uint32_t house_shell_make(struct theme *theme);
