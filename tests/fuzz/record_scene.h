/* A second of play that puts a world's records to all the uses that a client has for them. */
#pragma once

#include "assets/cache.h"
#include "worldgen/world.h"

struct record_scene {
    const struct weenie *door; /* small, but with a BSP, motions and a palette */
    uint32_t door_part;
    struct position doorway;
    uint16_t landblock;
    const struct weenie *player;

    /* What is not being tried comes from sound files, and is prepared once. */
    struct ledger ledger;
    struct assets *sound;
};

/* The world and its files must outlive the scene, which is never released. */
void record_scene_init(struct record_scene *scene, const struct world *world,
                       const struct dat_files *files);

/* Takes the door from `files`, or with `visits` its whole place. Fails on a broken promise. */
void record_scene_play(const struct record_scene *scene, const struct dat_files *files, bool visits,
                       bool draws);
