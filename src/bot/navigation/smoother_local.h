/*
 * Turns the search's zigzag, which scrapes every corner, into a few waypoints. First each point is
 * eased away from whatever it stands near; then every point that a roomy straight line can skip is
 * dropped.
 */
#pragma once

#include "bot/navigation/search_local.h"

/* Start one as all zero. */
struct smoother {
    size_t eased;
    size_t kept;             /* waypoints so far, which have moved to the front of the path */
    size_t anchor;           /* the point that the last of them was */
    size_t reached, refused; /* from there; `trial` lies between, and is 0 when there is none */
    size_t trial;
    struct line line;
};

/* Does a little more to the path, which begins at the start. False once it is done. */
bool smoother_advance(struct smoother *smoother, struct scout *scout, position_list *way);
