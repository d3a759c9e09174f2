/* The meshes that are in a client's buffers. One that nothing holds lingers a little, then goes. */
#pragma once

#include "assets/mesh.h"
#include "client/render/atlas_local.h"
#include "client/render/buffer_local.h"

#define MESH_LINGER_SECONDS 5.0

enum {
    MESH_IDLE_BUDGET_BYTES = 1 << 20
};

struct resident_batch {
    uint32_t first_index, index_count; /* in the index buffer */
    uint32_t base_vertex;
    struct tile *tile; /* NULL: the colour stands in */
    uint32_t colour;
    float opacity, luminosity;
    enum blending blending;
};

struct resident_mesh {
    uint64_t key;
    uint32_t holds;
    double idle_since;
    struct resident_mesh *older, *newer; /* among those that nothing holds */
    struct range vertices, indices;
    struct sphere bounds;
    uint32_t batch_count;
    struct resident_batch batches[];
};

struct mesh_cache {
    struct ledger *ledger;
    bool append_only; /* the planted leak */
    struct shared_buffer vertices, indices;
    struct atlas atlas;
    struct id_map meshes;
    struct resident_mesh *oldest_idle, *newest_idle;
    size_t idle_bytes;
    double now; /* of the last sweep */
};

void mesh_cache_init(struct mesh_cache *cache, struct assets *assets, struct ledger *ledger,
                     uint32_t tile_side, bool append_only);

/* Evicts everything and drops the buffers, once nothing is held. It can be used again. */
void mesh_cache_release(struct mesh_cache *cache);

/* Uploads the mesh unless it is there. NULL if it is NULL or empty, or there is no room for it. */
struct resident_mesh *mesh_cache_hold(struct mesh_cache *cache, const struct mesh *mesh);

/* NULL is allowed. Neither this nor a sweep calls GL, so the context need not be current. */
void mesh_cache_let_go(struct mesh_cache *cache, struct resident_mesh *mesh);

/* Evicts what has lingered long enough. */
void mesh_cache_sweep(struct mesh_cache *cache, double now);
