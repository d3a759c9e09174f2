#include "client/render/mesh_cache_local.h"

enum {
    FIRST_BUFFER_BYTES = 64 << 10
};

static size_t mesh_bytes(const struct resident_mesh *mesh)
{
    return mesh->vertices.size * sizeof(struct mesh_vertex) + mesh->indices.size * sizeof(uint16_t);
}

static void count_used(struct mesh_cache *cache)
{
    ledger_set(cache->ledger, COUNTER_MESH_BYTES_USED,
               (int64_t)(cache->vertices.ranges.used * sizeof(struct mesh_vertex) +
                         cache->indices.ranges.used * sizeof(uint16_t)));
}

static void leave_idle(struct mesh_cache *cache, struct resident_mesh *mesh)
{
    *(mesh->older ? &mesh->older->newer : &cache->oldest_idle) = mesh->newer;
    *(mesh->newer ? &mesh->newer->older : &cache->newest_idle) = mesh->older;
    cache->idle_bytes -= mesh_bytes(mesh);
}

static void evict_oldest(struct mesh_cache *cache)
{
    struct resident_mesh *mesh = cache->oldest_idle;
    leave_idle(cache, mesh);
    if (!cache->append_only) {
        range_return(&cache->vertices.ranges, mesh->vertices);
        range_return(&cache->indices.ranges, mesh->indices);
    }
    for (uint32_t i = 0; i < mesh->batch_count; i++)
        atlas_let_go(&cache->atlas, mesh->batches[i].tile);
    id_map_remove(&cache->meshes, mesh->key);
    heap_free(mesh);
    count_used(cache);
    ledger_add(cache->ledger, COUNTER_MESH_LIVE, -1);
    ledger_add(cache->ledger, COUNTER_MESH_EVICTIONS, 1);
}

static struct resident_mesh *upload(struct mesh_cache *cache, const struct mesh *mesh)
{
    struct range vertices, indices;
    if (!shared_buffer_store(&cache->vertices, mesh->vertices, mesh->vertex_count, &vertices))
        return NULL;
    if (!shared_buffer_store(&cache->indices, mesh->indices, mesh->index_count, &indices)) {
        range_return(&cache->vertices.ranges, vertices);
        return NULL;
    }
    struct resident_mesh *resident = heap_allocate(
        &cache->ledger->heap, 1, sizeof *resident + mesh->batch_count * sizeof *resident->batches);
    *resident = (struct resident_mesh){.key = mesh->key,
                                       .holds = 1,
                                       .vertices = vertices,
                                       .indices = indices,
                                       .bounds = mesh->bounds,
                                       .batch_count = mesh->batch_count};
    for (uint32_t i = 0; i < mesh->batch_count; i++) {
        const struct mesh_batch *batch = &mesh->batches[i];
        resident->batches[i] =
            (struct resident_batch){.first_index = indices.offset + batch->first_index,
                                    .index_count = batch->index_count,
                                    .base_vertex = vertices.offset,
                                    .tile = atlas_hold(&cache->atlas, &batch->material, NULL),
                                    .colour = batch->material.colour,
                                    .opacity = batch->material.opacity,
                                    .luminosity = batch->material.luminosity,
                                    .blending = batch->material.blending};
    }
    id_map_put(&cache->meshes, mesh->key, resident);
    count_used(cache);
    ledger_add(cache->ledger, COUNTER_MESH_LIVE, 1);
    ledger_add(cache->ledger, COUNTER_MESH_UPLOADS, 1);
    return resident;
}

struct resident_mesh *mesh_cache_hold(struct mesh_cache *cache, const struct mesh *mesh)
{
    if (!mesh || mesh->batch_count == 0)
        return NULL;
    struct resident_mesh *resident = id_map_find(&cache->meshes, mesh->key);
    if (!resident)
        return upload(cache, mesh);
    if (resident->holds++ == 0)
        leave_idle(cache, resident);
    return resident;
}

void mesh_cache_let_go(struct mesh_cache *cache, struct resident_mesh *mesh)
{
    if (!mesh || --mesh->holds > 0)
        return;
    mesh->idle_since = cache->now;
    mesh->older = cache->newest_idle;
    mesh->newer = NULL;
    *(mesh->older ? &mesh->older->newer : &cache->oldest_idle) = mesh;
    cache->newest_idle = mesh;
    cache->idle_bytes += mesh_bytes(mesh);
    while (cache->idle_bytes > MESH_IDLE_BUDGET_BYTES)
        evict_oldest(cache);
}

void mesh_cache_sweep(struct mesh_cache *cache, double now)
{
    cache->now = now;
    while (cache->oldest_idle && now - cache->oldest_idle->idle_since >= MESH_LINGER_SECONDS)
        evict_oldest(cache);
}

void mesh_cache_init(struct mesh_cache *cache, struct assets *assets, struct ledger *ledger,
                     uint32_t tile_side, bool append_only)
{
    *cache = (struct mesh_cache){
        .ledger = ledger, .append_only = append_only, .meshes = {.heap = &ledger->heap}};
    shared_buffer_init(&cache->vertices, ledger, COUNTER_MESH_BYTES_CAPACITY,
                       sizeof(struct mesh_vertex), FIRST_BUFFER_BYTES / sizeof(struct mesh_vertex));
    shared_buffer_init(&cache->indices, ledger, COUNTER_MESH_BYTES_CAPACITY, sizeof(uint16_t),
                       FIRST_BUFFER_BYTES / sizeof(uint16_t));
    atlas_init(&cache->atlas, assets, ledger, tile_side);
}

void mesh_cache_release(struct mesh_cache *cache)
{
    while (cache->oldest_idle)
        evict_oldest(cache);
    id_map_release(&cache->meshes);
    shared_buffer_release(&cache->vertices);
    shared_buffer_release(&cache->indices);
    count_used(cache);
    atlas_release(&cache->atlas);
}
