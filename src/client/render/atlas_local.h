/*
 * All of a client's textures, as equal tiles in one buffer, so that a frame never changes texture.
 * A tile lasts while something holds it.
 *
 *     tile:  side x side texels | half the side | ... | 4 x 4        each an ARGB word, row by row
 *
 * world.frag samples it by hand. That is quicker than a GL texture in llvmpipe, which would pad the
 * levels, and ask every context of the process before each write.
 */
#pragma once

#include "assets/material.h"
#include "base/id_map.h"
#include "client/render/buffer_local.h"
#include "game/appearance.h"

enum {
    ATLAS_WHITE_TILE = 0,
    ATLAS_BUDGET_TILES = 768,
    ATLAS_BUDGET_RECOLOURED_TILES = 192, /* of those: a crowd must not push the world out */
};

struct tile {
    uint64_t key;
    uint32_t holds;
    uint32_t number;
    bool recoloured;
};

struct atlas {
    struct assets *assets;
    struct ledger *ledger;
    uint32_t side; /* of a tile, in pixels */
    struct shared_buffer buffer;
    struct id_map tiles;
    uint32_t recoloured_count;
};

/* `side` is PICTURE_SIDE, or that halved. */
void atlas_init(struct atlas *atlas, struct assets *assets, struct ledger *ledger, uint32_t side);

/* Drops the buffer, once no tile is held. It can be used again. */
void atlas_release(struct atlas *atlas);

/* The material's picture, in the palette of `dyes` if that is not NULL. NULL if the material has no
 * picture, or the tile is beyond the budget. */
struct tile *atlas_hold(struct atlas *atlas, const struct material *material,
                        const struct appearance *dyes);

/* NULL is allowed. */
void atlas_let_go(struct atlas *atlas, struct tile *tile);

/* Folds one more value into the key of a cache entry. */
uint64_t key_with(uint64_t key, uint64_t value);
uint64_t key_with_dyes(uint64_t key, const struct appearance *dyes);
