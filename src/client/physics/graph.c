/* A loaded landblock is a pointer to shared collision and a list head for each of its cells. */
#include "client/physics/graph_local.h"

enum {
    SPARE_SHADOWS = 64
};

static void gather_overhangs(struct graph *graph)
{
    for (size_t i = 0; i < graph->blocks.count; i++)
        graph->blocks.items[i]->overhangs.count = 0;
    for (size_t i = 0; i < graph->blocks.count; i++) {
        const struct collision_block *shared = graph->blocks.items[i]->shared;
        for (size_t j = 0; j < shared->overhang_count; j++) {
            const struct overhang *overhang = &shared->overhangs[j];
            struct loaded_block *host = graph_block(graph, cell_landblock(overhang->cell));
            if (host)
                ARRAY_PUSH(&graph->ledger->heap, &host->overhangs, overhang);
        }
    }
}

void graph_load(struct graph *graph, const struct collision_block *shared, uint32_t generation)
{
    struct heap *heap = &graph->ledger->heap;
    struct loaded_block *block =
        heap_allocate(heap, 1, sizeof *block + shared->cell_count * sizeof block->heads[0]);
    block->shared = shared;
    block->id = shared->id;
    block->generation = generation;
    ARRAY_PUSH(heap, &graph->blocks, block);
    ledger_add(graph->ledger, COUNTER_PHYSICS_LANDBLOCKS, 1);
    gather_overhangs(graph);
}

void graph_demote(struct graph *graph, struct loaded_block *block)
{
    block->shared = block->shared->bare;
    gather_overhangs(graph);
}

void graph_unload(struct graph *graph, struct loaded_block *block)
{
    size_t index = 0;
    while (graph->blocks.items[index] != block)
        index++;
    ARRAY_SWAP_REMOVE(&graph->blocks, index);
    ARRAY_RELEASE(&block->overhangs);
    heap_free(block);
    ledger_add(graph->ledger, COUNTER_PHYSICS_LANDBLOCKS, -1);
    gather_overhangs(graph);
}

void graph_release(struct graph *graph)
{
    while (graph->blocks.count)
        graph_unload(graph, graph->blocks.items[0]);
    ARRAY_RELEASE(&graph->blocks);
    ARRAY_RELEASE(&graph->shadows);
    graph->free_shadow = 0;
}

void graph_reserve_shadows(struct graph *graph)
{
    ARRAY_RESERVE(&graph->ledger->heap, &graph->shadows, graph->shadows.count + SPARE_SHADOWS);
}

static uint32_t take_shadow(struct graph *graph)
{
    uint32_t index = graph->free_shadow;
    if (index) {
        graph->free_shadow = graph->shadows.items[index].sibling;
        return index;
    }
    /* Item 0 stands for the end of a list, and soaks up writes to the links of no shadow. */
    index = (uint32_t)MAX(graph->shadows.count, 1);
    ARRAY_RESERVE(&graph->ledger->heap, &graph->shadows, index + 1);
    graph->shadows.count = index + 1;
    return index;
}

void graph_remove_shadows(struct graph *graph, uint32_t *first)
{
    struct shadow *pool = graph->shadows.items;
    while (*first) {
        uint32_t index = *first;
        struct shadow *shadow = &pool[index];
        *(shadow->previous ? &pool[shadow->previous].next : shadow->head) = shadow->next;
        pool[shadow->next].previous = shadow->previous;
        *first = shadow->sibling;
        shadow->sibling = graph->free_shadow;
        graph->free_shadow = index;
        ledger_add(graph->ledger, COUNTER_PHYSICS_SHADOWS, -1);
    }
}

bool graph_cast_shadows(struct graph *graph, uint32_t *first, const struct shadow_caster *caster,
                        const struct cell_list *cells)
{
    graph_remove_shadows(graph, first);
    bool complete = true;
    for (size_t i = 0; i < cells->count; i++) {
        uint32_t cell = cells->ids[i];
        struct loaded_block *block = graph_block_of(graph, caster->block, cell);
        if (!block) {
            complete = false;
            continue;
        }
        vec3 origin = caster->origin;
        if (block != caster->block)
            origin = vec3_add(origin, landblock_offset(block->id, caster->block->id));

        uint32_t index = take_shadow(graph);
        uint32_t *head = &block->heads[collision_cell_index(cell)][caster->layer];
        graph->shadows.items[index] = (struct shadow){.x = origin.x,
                                                      .y = origin.y,
                                                      .reach = caster->reach,
                                                      .next = *head,
                                                      .body = caster->body,
                                                      .head = head,
                                                      .sibling = *first,
                                                      .cell = cell};
        graph->shadows.items[*head].previous = index;
        *head = *first = index;
        ledger_add(graph->ledger, COUNTER_PHYSICS_SHADOWS, 1);
    }
    return complete;
}

bool graph_has_shadow_in(const struct graph *graph, uint32_t first, uint16_t landblock)
{
    for (uint32_t i = first; i; i = graph->shadows.items[i].sibling) {
        if (cell_landblock(graph->shadows.items[i].cell) == landblock)
            return true;
    }
    return false;
}
