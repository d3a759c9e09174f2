/* Finds a place for a test to stand. */
#pragma once

#include "client/physics/physics.h"

/*
 * Where the player would stand at or below `point`, ignoring bodies. An outdoor cell id needs only
 * its landblock to be right, and a point under the terrain is lifted onto it. False if there is no
 * room, or no walkable ground.
 */
bool find_ground(struct physics *physics, const struct position *point, struct position *ground);
