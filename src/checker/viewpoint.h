/*
 * What ACE holds to be in a player's sight. Both rules err towards "no", so that nothing is asked
 * of a server that it may rightly leave undone.
 */
#pragma once

#include "game/position.h"

/* A position as the server last gave it. Height plays no part in sight. */
struct spot {
    uint32_t cell; /* 0: not known */
    float x, y;
};

static inline struct spot spot_of(const struct position *position)
{
    return (struct spot){position->cell, position->frame.origin.x, position->frame.origin.y};
}

float spot_distance(struct spot a, struct spot b);

/* "0xA9B40019 [84 7]": spot_text(here).text */
struct position_text spot_text(struct spot spot);

struct viewpoint {
    struct spot spot;
    bool sees_outdoors;
    size_t visible_count;
    const uint16_t *visible; /* an interior cell's list; in an observation, without its fringe */
};

/* Whether the server goes on telling of an object in that cell, once it has created it. */
bool viewpoint_sees(const struct viewpoint *viewpoint, uint32_t cell);

/* Whether the server must have created an object that is there. */
bool viewpoint_is_owed(const struct viewpoint *viewpoint, struct spot object);
