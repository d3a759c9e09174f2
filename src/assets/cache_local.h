/* How each kind of asset is made and kept. */
#pragma once

#include "assets/cache.h"
#include "dat/record.h"

enum asset_kind {
    ASSET_SHAPE = 1,
    ASSET_MODEL,
    ASSET_ANIMATION,
    ASSET_MOTION_TABLE,
    ASSET_SCRIPT,
    ASSET_SCRIPT_TABLE,
    ASSET_EMITTER,
    ASSET_SCENE,
    ASSET_ENVIRONMENT,
    ASSET_LANDBLOCK,
    ASSET_PALETTE,
    ASSET_PICTURE,
    ASSET_MATERIAL,
    ASSET_MESH,
    ASSET_MESH_LEVELS,
    ASSET_LANDBLOCK_MESHES,
};

static inline uint64_t asset_key(enum asset_kind kind, uint32_t id)
{
    return (uint64_t)kind << 32 | id;
}

/* An asset while it is being made. */
struct preparation {
    struct assets *assets;
    struct asset *asset;
    struct arena *arena;  /* lives as long as the asset */
    struct arena scratch; /* ends with the preparation */
};

/* Fills the zeroed asset. Before it gives false, it has reported why. */
typedef bool asset_preparer(struct preparation *preparation, uint32_t id, void *asset);

const void *asset_acquire(struct assets *assets, enum asset_kind kind, uint32_t id, size_t size,
                          asset_preparer *prepare);

/* Hands a reference, or NULL, over to the asset that is being made. Returns it. */
const void *preparation_hold(struct preparation *preparation, const void *asset);

/* Decodes a record, for good or only for now. Both report a failure, and return NULL. */
const void *preparation_keep(struct preparation *preparation, enum dat_kind kind, uint32_t id);
const void *preparation_read(struct preparation *preparation, enum dat_kind kind, uint32_t id);

/* Reports a fault that decoding could not see, unless that record has been reported. */
void preparation_report(struct preparation *preparation, enum dat_kind kind, uint32_t id, bool lost,
                        struct dat_fault fault);

/* The same for one that costs the whole record. Returns false. */
static inline bool preparation_refuse(struct preparation *preparation, enum dat_kind kind,
                                      uint32_t id, const char *problem)
{
    preparation_report(preparation, kind, id, true, (struct dat_fault){.problem = problem});
    return false;
}

/* Hears of every fault as it is met, however many there are and however often each is met. */
typedef void asset_listener(void *context, const struct dat_report *report);
void assets_listen(struct assets *assets, asset_listener *listener, void *context);
