/*
 * A small world for the tests of physics. It is apart from the generated world because recorded
 * answers depend on every number in it: change one, and they have to be recorded again.
 *
 * THE FIELD is flat at z = 20 west of x = 96, and hilly east of it, with a cliff round (168, 24)
 * and a pond at (12, 156). The landblock west of it is all sea. A house at (36, 36) has a door gap
 * to the south, and a ramp north down to a cellar.
 *
 * THE DUNGEON runs north along x = 20: the hall, two corridors with a low step just past their
 * seam, a room with stairs along its west wall, a ramp and a top room. A spur leaves the hall
 * eastward.
 */
#pragma once

#include "base/geometry.h"
#include "base/writer.h"

#define FIELD_Z    20.0f
#define SPUR_GUARD 0x70140001U /* the GUID of the object that says who may enter the spur */

enum proving_place {
    FIELD = 0x4040,
    SEA = 0x3F40,
    DUNGEON = 0x0140,

    HOUSE_DOORWAY = 0x40400100,
    HOUSE_ROOM,
    CELLAR_RAMP,
    CELLAR,

    HALL = 0x01400100,
    FIRST_CORRIDOR,
    SECOND_CORRIDOR,
    STAIR_ROOM,
    RAMP_CORRIDOR,
    TOP_ROOM,
    SPUR,
};

enum proving_model {
    HUMAN = 0x02000001, /* spheres of 0.48 m at 0.48 and 1.35; steps 0.6 up and 1.5 down */
    BEAST,              /* one sphere of 0.4 m */
    ARROW,              /* one sphere of 0.05 m */
    DOOR,               /* a BSP of 2 x 0.2 x 2.5 m, which slides aside */
    GATEWAY,            /* a cylinder of radius 1 m */
    POST,
    STUMP,
    BOULDER,
    PEBBLE,
    TRINKET, /* no sphere at all */

    HUMAN_MOTIONS = 0x09000001, /* with a wave that doubles the scale in a second */
    DOOR_MOTIONS,
};

enum {
    PROVING_FILES = 3
};

/* The portal, cell and language files. The caller releases them. */
void proving_ground_write(struct writer images[PROVING_FILES]);
