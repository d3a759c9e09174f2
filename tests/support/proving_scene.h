/* The bodies that stood on the proving ground when the sweeps were recorded. */
#pragma once

#include "support/physics_rig.h"

struct scene_body {
    uint32_t model, state, description;
    bool creature;
    float scale;
    struct position position;
};

/* clang-format off */
#define SCENE_AT(cell, x, y, z) {cell, {{x, y, z}, {1, 0, 0, 0}}}
/* clang-format on */

static const struct scene_body proving_scene[] = {
    {DOOR, STATE_HAS_PHYSICS_BSP, DESCRIPTION_DOOR, false, 1,
     SCENE_AT(FIRST_CORRIDOR, 20, 25.5f, 0)},
    {DOOR, STATE_HAS_PHYSICS_BSP | STATE_ETHEREAL, DESCRIPTION_DOOR, false, 1,
     SCENE_AT(CELLAR_RAMP, 36, 41.2f, 19.9f)},
    {DOOR,
     STATE_HAS_PHYSICS_BSP,
     DESCRIPTION_DOOR,
     false,
     1,
     {0x40400011, {{50, 12, FIELD_Z}, {0.8f, 0, 0, 0.6f}}}},
    {BEAST, WALKER_STATE, 0, true, 1, SCENE_AT(HALL, 18, 18, 0)},
    {BEAST, WALKER_STATE, 0, true, 1.5f, SCENE_AT(0x40400001, 10, 10, FIELD_Z)},
    {HUMAN, WALKER_STATE, 0, true, 1, SCENE_AT(0x40400001, 11.5f, 11, FIELD_Z)},
    {HUMAN, WALKER_STATE, DESCRIPTION_PLAYER, true, 1, SCENE_AT(0x40400001, 13, 9, FIELD_Z)},
    {GATEWAY, STATE_ETHEREAL, 0, false, 1, SCENE_AT(TOP_ROOM, 20, 72, 3)},
    {STUMP, 0, 0, false, 1.2f, SCENE_AT(TOP_ROOM, 17, 69, 3)},
};
