/* The cells that one client has loaded, and the shadows of its bodies in them. */
#pragma once

#include "assets/collision_block.h"
#include "base/array.h"
#include "metrics/ledger.h"

struct body;

/* Players who can be walked through have a list of their own, which other players never read. */
enum shadow_layer {
    LAYER_SOLID,
    LAYER_CROWD,
    LAYER_COUNT,
};

/* A body's entry in a cell that it reaches. Links are indices into the graph's pool; 0 ends. */
struct shadow {
    float x, y, reach; /* a circle round the body, in the space of the cell's landblock */
    uint32_t next;
    struct body *body;
    uint32_t *head; /* of the list that it is in, newest first */
    uint32_t previous;
    uint32_t sibling; /* the body's next */
    uint32_t cell;
};

struct loaded_block {
    const struct collision_block *shared;
    uint16_t id;
    uint32_t generation;
    ARRAY(const struct overhang *) overhangs; /* that its neighbours have in it */
    uint32_t heads[][LAYER_COUNT];            /* for each cell */
};

/* Start one as {.ledger = ledger}. */
struct graph {
    struct ledger *ledger;
    ARRAY(struct loaded_block *) blocks;
    ARRAY(struct shadow) shadows;
    uint32_t free_shadow;
};

/* Every shadow must have been removed. The graph can be used again. */
void graph_release(struct graph *graph);

/* The landblock must not be loaded yet. */
void graph_load(struct graph *graph, const struct collision_block *shared, uint32_t generation);

/* Shadows in the cells that go must have been removed first. */
void graph_demote(struct graph *graph, struct loaded_block *block);
void graph_unload(struct graph *graph, struct loaded_block *block);

/* NULL if it is not loaded. There are about nine, so a search is the quickest way. */
static inline struct loaded_block *graph_block(const struct graph *graph, uint16_t id)
{
    for (size_t i = 0; i < graph->blocks.count; i++) {
        if (graph->blocks.items[i]->id == id)
            return graph->blocks.items[i];
    }
    return NULL;
}

/* As graph_block, for a cell that is probably in `near`. */
static inline struct loaded_block *graph_block_of(const struct graph *graph,
                                                  struct loaded_block *near, uint32_t cell)
{
    return near->id == cell_landblock(cell) ? near : graph_block(graph, cell_landblock(cell));
}

/* Makes room ahead of need, so that moving bodies allocate nothing. */
void graph_reserve_shadows(struct graph *graph);

struct shadow_caster {
    struct body *body;
    struct loaded_block *block; /* that `origin` counts from */
    vec3 origin;
    float reach;
    enum shadow_layer layer;
};

/* Replaces the chain of shadows at `first`. False if some of the cells are not loaded. */
bool graph_cast_shadows(struct graph *graph, uint32_t *first, const struct shadow_caster *caster,
                        const struct cell_list *cells);

void graph_remove_shadows(struct graph *graph, uint32_t *first);

bool graph_has_shadow_in(const struct graph *graph, uint32_t first, uint16_t landblock);
