#include "assets/bounds.h"
#include "assets/mesh_local.h"
#include "base/random.h"

struct mesh_builder mesh_builder_start(struct preparation *preparation, uint32_t slot_count)
{
    return (struct mesh_builder){
        .preparation = preparation,
        .slot_count = slot_count,
        .slots = ARENA_NEW(&preparation->scratch, struct mesh_slot, slot_count)};
}

static int8_t pack_unit(float value)
{
    return (int8_t)lroundf(CLAMP(value, -1, 1) * INT8_MAX);
}

struct mesh_vertex mesh_vertex_of(vec3 position, vec3 normal, float u, float v)
{
    normal = vec3_normalize(normal);
    return (struct mesh_vertex){
        position, {pack_unit(normal.x), pack_unit(normal.y), pack_unit(normal.z)}, u, v};
}

static uint64_t hash_vertex(const struct mesh_vertex *vertex)
{
    uint64_t words[sizeof *vertex / sizeof(uint64_t)], hash = 0;
    memcpy(words, vertex, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash = random_stream(hash, words[i]).state;
    return hash;
}

static uint16_t index_vertex(struct mesh_builder *builder, const struct mesh_vertex *vertex)
{
    uint64_t hash = hash_vertex(vertex);
    uint16_t *index = id_map_find(&builder->indices_by_hash, hash);
    if (!index) {
        index = ARENA_NEW(&builder->preparation->scratch, uint16_t, 1);
        *index = (uint16_t)builder->vertices.count;
        id_map_put(&builder->indices_by_hash, hash, index);
        ARRAY_PUSH(NULL, &builder->vertices, *vertex);
    }
    return *index;
}

void mesh_builder_add(struct mesh_builder *builder, uint32_t slot,
                      const struct mesh_vertex *corners, size_t count)
{
    if (builder->vertices.count + count > UINT16_MAX) {
        builder->overflowed = true;
        return;
    }
    for (size_t i = 2; i < count; i++) {
        const size_t triangle[] = {0, i - 1, i};
        for (size_t j = 0; j < COUNT_OF(triangle); j++)
            ARRAY_PUSH(NULL, &builder->slots[slot].indices,
                       index_vertex(builder, &corners[triangle[j]]));
    }
}

struct mesh mesh_builder_finish(struct mesh_builder *builder, uint64_t key)
{
    struct arena *arena = builder->preparation->arena;
    struct mesh mesh = {.key = key, .vertex_count = (uint32_t)builder->vertices.count};
    size_t index_count = 0, batch_count = 0;
    for (uint32_t i = 0; i < builder->slot_count; i++) {
        index_count += builder->slots[i].indices.count;
        batch_count += builder->slots[i].indices.count > 0;
    }
    uint16_t *indices = ARENA_NEW(arena, uint16_t, index_count);
    struct mesh_batch *batches = ARENA_NEW(arena, struct mesh_batch, batch_count);
    for (uint32_t i = 0; i < builder->slot_count; i++) {
        struct mesh_slot *slot = &builder->slots[i];
        uint32_t count = (uint32_t)slot->indices.count;
        if (count == 0)
            continue;
        memcpy(indices + mesh.index_count, slot->indices.items, count * sizeof *indices);
        batches[mesh.batch_count++] = (struct mesh_batch){slot->material, mesh.index_count, count};
        mesh.index_count += count;
        ARRAY_RELEASE(&slot->indices);
    }
    mesh.indices = indices;
    mesh.batches = batches;
    mesh.vertices =
        arena_copy(arena, builder->vertices.items, mesh.vertex_count, sizeof *mesh.vertices);

    struct box bounds = mesh.vertex_count > 0 ? BOX_EMPTY : (struct box){0};
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        box_include(&bounds, mesh.vertices[i].position);
    mesh.bounds = bounds_sphere(&bounds);
    ARRAY_RELEASE(&builder->vertices);
    id_map_release(&builder->indices_by_hash);
    return mesh;
}
