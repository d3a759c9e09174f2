/*
 * A look is a model in one appearance: for each part, its meshes and the textures that it wears
 * instead of theirs. All that look alike share one, and it ends with the last of them.
 */
#pragma once

#include "client/render/mesh_cache_local.h"

enum {
    LOOK_BUDGET_APPEARANCES = 1024 /* beyond it, a model is drawn as it was made */
};

struct look_level {
    struct resident_mesh *mesh; /* NULL: nothing is drawn */
    struct tile **tiles;        /* NULL, or for each batch a tile in place of its own, or NULL */
    float reach;
    enum facing facing;
};

struct look_part {
    uint32_t level_count;
    struct look_level *levels;
};

struct look {
    uint64_t key;
    uint32_t holds;
    bool has_appearance;
    const struct model *model;
    struct look_part *parts;
    struct arena arena;
};

struct look_cache {
    struct assets *assets;
    struct mesh_cache *meshes;
    struct id_map looks;
    uint32_t appearance_count;
};

/* `appearance` may be NULL. NULL if there is no such model. */
struct look *look_hold(struct look_cache *cache, uint32_t model_id,
                       const struct appearance *appearance);

/* NULL is allowed. It does not call GL. */
void look_let_go(struct look_cache *cache, struct look *look);
