/* The engine's life, and the landblocks that are offered to it. */
#include "client/physics/engine_local.h"

struct physics *physics_create(struct ledger *ledger)
{
    struct physics *physics = HEAP_NEW(&ledger->heap, struct physics);
    physics->ledger = ledger;
    physics->graph.ledger = ledger;
    physics->bodies.heap = &ledger->heap;
    physics_set_remote_step(physics, PHYSICS_SHORTEST_STEP);
    scratch_init(&physics->scratch, &physics->graph, &physics->bodies);
    return physics;
}

void physics_reset(struct physics *physics)
{
    /* A removal can move a later entry back past the cursor. */
    while (physics->bodies.count) {
        size_t cursor = 0;
        for (struct body *body; (body = id_map_next(&physics->bodies, &cursor));)
            physics_remove_body(physics, body->id);
    }
    id_map_release(&physics->bodies);
    graph_release(&physics->graph);
    for (size_t i = 0; i < WORKSET_COUNT; i++)
        ARRAY_RELEASE(&physics->worksets[i]);
    ARRAY_RELEASE(&physics->events);
    physics->next_event = 0;
}

void physics_destroy(struct physics *physics)
{
    if (!physics)
        return;
    physics_reset(physics);
    heap_free(physics);
}

/* Empties the cells that are about to go. A body that only reached into them is left for
 * mend_shadows. */
static void vacate(struct physics *physics, const struct loaded_block *block, bool keep_land)
{
    size_t cursor = 0;
    for (struct body *body; (body = id_map_next(&physics->bodies, &cursor));) {
        if (body->block == block && (!keep_land || cell_is_interior(body->cell))) {
            body_enter_cell(physics, body, NULL, body->cell);
        } else if (graph_has_shadow_in(&physics->graph, body->first_shadow, block->id)) {
            graph_remove_shadows(&physics->graph, &body->first_shadow);
            body->shadows_partial = true;
        }
    }
}

static void mend_shadows(struct physics *physics, double now)
{
    size_t cursor = 0;
    for (struct body *body; (body = id_map_next(&physics->bodies, &cursor));) {
        if (body->block && body->shadows_partial)
            body_cast_shadows(physics, body, NULL, now);
    }
}

static void admit(struct physics *physics, struct body *body, uint16_t landblock, double now)
{
    if (body->block || !body->cell || cell_landblock(body->cell) != landblock)
        return;
    struct position position = body_position(body);
    body_place(physics, body, &position, true, now);
    body_wake(physics, body, now);
}

struct landblock_receipt physics_offer_landblock(struct physics *physics,
                                                 const struct landblock *landblock, double now)
{
    struct loaded_block *old = graph_block(&physics->graph, landblock->id);
    if (++physics->last_generation == 0)
        physics->last_generation = 1;
    struct landblock_receipt receipt = {landblock->id, physics->last_generation};
    if (old && old->shared == landblock->collision) {
        old->generation = receipt.generation;
        return receipt;
    }
    if (old) {
        vacate(physics, old, false);
        graph_unload(&physics->graph, old);
    }
    graph_load(&physics->graph, landblock->collision, receipt.generation);
    mend_shadows(physics, now);

    /* The player comes last, so that nothing that stands in the world is pushed aside for it. */
    size_t cursor = 0;
    for (struct body *body; (body = id_map_next(&physics->bodies, &cursor));) {
        if (body != physics->player)
            admit(physics, body, landblock->id, now);
    }
    if (physics->player)
        admit(physics, physics->player, landblock->id, now);
    return receipt;
}

static struct loaded_block *redeem(const struct physics *physics, struct landblock_receipt receipt)
{
    struct loaded_block *block = graph_block(&physics->graph, receipt.landblock);
    return block && block->generation == receipt.generation ? block : NULL;
}

bool physics_demote_landblock(struct physics *physics, struct landblock_receipt receipt, double now)
{
    struct loaded_block *block = redeem(physics, receipt);
    if (!block)
        return false;
    vacate(physics, block, true);
    graph_demote(&physics->graph, block);
    mend_shadows(physics, now);
    return true;
}

bool physics_withdraw_landblock(struct physics *physics, struct landblock_receipt receipt,
                                double now)
{
    struct loaded_block *block = redeem(physics, receipt);
    if (!block)
        return false;
    vacate(physics, block, false);
    graph_unload(&physics->graph, block);
    mend_shadows(physics, now);
    return true;
}
