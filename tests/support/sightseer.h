/* A renderer that visits the generated world's places, with what a server would show it there. */
#pragma once

#include "base/array.h"
#include "client/render/renderer.h"
#include "worldgen/world.h"

struct sightseer {
    const struct world *world;
    struct assets *assets;
    struct ledger ledger;
    struct renderer *renderer;
    struct effects *effects; /* NULL between visits */
    struct camera camera;
    ARRAY(const struct landblock *) landblocks;
    ARRAY(struct exhibit) exhibits;
};

bool sightseer_init(struct sightseer *sightseer, const struct world *world, struct assets *assets,
                    const struct render_options *options, struct error *error);
void sightseer_release(struct sightseer *sightseer);

/* Leaves the last place, and stands a player at this one. */
void sightseer_visit(struct sightseer *sightseer, const struct position *place, double now);

/* Puts another player in the scene. */
void sightseer_meet(struct sightseer *sightseer, struct position position, double now);

void sightseer_leave(struct sightseer *sightseer);

void sightseer_draw(struct sightseer *sightseer, double now);
