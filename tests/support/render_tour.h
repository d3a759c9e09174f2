/* A renderer that visits the generated world's places, with what a server would show it there. */
#pragma once

#include "base/array.h"
#include "client/render/renderer.h"
#include "worldgen/world.h"

struct render_tour {
    const struct world *world;
    struct assets *assets;
    struct ledger ledger;
    struct renderer *renderer;
    struct effects *effects; /* NULL between visits */
    struct camera camera;
    ARRAY(const struct landblock *) landblocks;
    ARRAY(struct exhibit) exhibits;
};

bool render_tour_init(struct render_tour *tour, const struct world *world, struct assets *assets,
                      const struct render_options *options, struct error *error);
void render_tour_release(struct render_tour *tour);

/* Leaves the last place, and stands a player at this one. */
void render_tour_visit(struct render_tour *tour, const struct position *place, double now);

/* Puts another player in the scene. */
void render_tour_meet(struct render_tour *tour, struct position position, double now);

void render_tour_draw(struct render_tour *tour, double now);
