/* Gathers polygons into a mesh, in which equal vertices are one. */
#pragma once

#include "assets/cache_local.h"
#include "assets/mesh.h"
#include "base/array.h"
#include "base/id_map.h"

struct mesh_slot {
    struct material material;
    ARRAY(uint16_t) indices;
};

/* Start one with mesh_builder_start; mesh_builder_finish ends it. */
struct mesh_builder {
    struct preparation *preparation;
    uint32_t slot_count;
    struct mesh_slot *slots; /* one for each material, which the caller sets before finishing */
    ARRAY(struct mesh_vertex) vertices;
    struct id_map indices_by_hash;
    bool overflowed; /* 16-bit indices ran out, and polygons were dropped */
};

struct mesh_builder mesh_builder_start(struct preparation *preparation, uint32_t slot_count);
struct mesh_vertex mesh_vertex_of(vec3 position, vec3 normal, float u, float v);

/* A convex polygon, counter-clockwise. */
void mesh_builder_add(struct mesh_builder *builder, uint32_t slot,
                      const struct mesh_vertex *corners, size_t count);

struct mesh mesh_builder_finish(struct mesh_builder *builder, uint64_t key);

struct mesh ground_mesh_prepare(struct preparation *preparation, const struct terrain *terrain);
