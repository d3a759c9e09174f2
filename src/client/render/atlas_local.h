/*
 * All of a client's textures, as the layers of one array texture, so that a frame never changes
 * texture and a tile can still repeat. A tile lasts while something holds it.
 */
#pragma once

#include "assets/material.h"
#include "base/id_map.h"
#include "client/render/context_local.h"
#include "client/render/range_allocator.h"
#include "game/appearance.h"

enum {
    ATLAS_WHITE_LAYER = 0,
    ATLAS_BUDGET_TILES = 768,
    ATLAS_BUDGET_RECOLOURED_TILES = 192, /* of those: a crowd must not push the world out */
};

struct tile {
    uint64_t key;
    uint32_t holds;
    uint32_t layer;
    bool recoloured;
};

struct atlas {
    struct assets *assets;
    struct ledger *ledger;
    uint32_t side; /* of a tile, in pixels */
    GLuint name;   /* 0 until it is first asked for a tile; growth changes it */
    struct range_allocator layers;
    struct id_map tiles;
    uint32_t recoloured_count;
    uint32_t *staged; /* level by level, the pixels of layers that GL has yet to get; or NULL */
    struct range staged_layers;
};

/* `side` is PICTURE_SIDE, or that halved. */
void atlas_init(struct atlas *atlas, struct assets *assets, struct ledger *ledger, uint32_t side);

/* Drops the texture, once no tile is held. It can be used again. */
void atlas_release(struct atlas *atlas);

/* The material's picture, in the palette of `dyes` if that is not NULL. NULL if the material has no
 * picture, or the tile is beyond the budget. */
struct tile *atlas_hold(struct atlas *atlas, const struct material *material,
                        const struct appearance *dyes);

/* Writes the newest tiles, which must be done before drawing. */
void atlas_flush(struct atlas *atlas);

/* NULL is allowed. */
void atlas_let_go(struct atlas *atlas, struct tile *tile);

/* Folds one more value into the key of a cache entry. */
uint64_t key_with(uint64_t key, uint64_t value);
uint64_t key_with_dyes(uint64_t key, const struct appearance *dyes);
