/*
 * Keeps the landblocks round the player loaded: 3 x 3, or a dungeon alone. Those that the player
 * has walked away from keep their terrain while they are next to that square.
 */

#include "assets/landblock.h"
#include "client/client_local.h"

static void hide(struct client *client, struct streamed *block)
{
    if (!block->landblock || block->demoted)
        return;
    effects_remove_landblock(client->connection->effects, block->landblock);
    if (client->renderer)
        renderer_remove_landblock(client->renderer, block->id);
}

static void demote(struct client *client, struct streamed *block)
{
    hide(client, block);
    if (block->landblock)
        physics_demote_landblock(client->connection->physics, block->receipt, client->now);
    block->demoted = true;
}

static void withdraw(struct client *client, struct streamed *block)
{
    struct streaming *streaming = &client->connection->streaming;
    hide(client, block);
    if (block->landblock)
        physics_withdraw_landblock(client->connection->physics, block->receipt, client->now);
    asset_release(block->landblock);
    *block = streaming->blocks[--streaming->count];
}

static void offer(struct client *client, struct streamed *block)
{
    block->demoted = false;
    if (!block->landblock)
        return;
    struct connection *connection = client->connection;
    block->receipt = physics_offer_landblock(connection->physics, block->landblock, client->now);
    effects_add_landblock(connection->effects, block->landblock, client->now);
    if (client->renderer)
        renderer_add_landblock(client->renderer, block->id);
}

static struct streamed *find(struct streaming *streaming, uint16_t id)
{
    for (size_t i = 0; i < streaming->count; i++)
        if (streaming->blocks[i].id == id)
            return &streaming->blocks[i];
    return NULL;
}

void streaming_centre(struct client *client, uint16_t landblock, bool jumped)
{
    struct streaming *streaming = &client->connection->streaming;
    if (streaming->centre == landblock && !jumped)
        return;
    streaming->centre = landblock;
    streaming->complete = false;
    for (size_t i = streaming->count; i-- > 0;) {
        struct streamed *block = &streaming->blocks[i];
        int distance = landblock_distance(block->id, landblock);
        if (distance > (jumped ? 1 : 2))
            withdraw(client, block);
        else if (distance > 1 && !block->demoted)
            demote(client, block);
    }
}

/* False if it was loaded already. */
static bool load(struct client *client, uint16_t id)
{
    struct streaming *streaming = &client->connection->streaming;
    struct streamed *block = find(streaming, id);
    if (block && !block->demoted)
        return false;
    if (!block) {
        block = &streaming->blocks[streaming->count++];
        *block = (struct streamed){id, landblock_acquire(client->settings.assets, id), {0}, false};
    }
    offer(client, block);
    return true;
}

void streaming_load_next(struct client *client)
{
    struct streaming *streaming = &client->connection->streaming;
    if (load(client, streaming->centre))
        return;
    const struct landblock *centre = find(streaming, streaming->centre)->landblock;
    if (centre && centre->is_dungeon) {
        for (size_t i = streaming->count; i-- > 0;)
            if (streaming->blocks[i].id != streaming->centre)
                withdraw(client, &streaming->blocks[i]);
    } else {
        for (int i = 0; i < 9; i++) {
            uint16_t id;
            if (landblock_neighbour(streaming->centre, i % 3 - 1, i / 3 - 1, &id) &&
                load(client, id))
                return;
        }
    }
    streaming->complete = true;
}

void streaming_clear(struct client *client)
{
    struct streaming *streaming = &client->connection->streaming;
    while (streaming->count > 0)
        withdraw(client, &streaming->blocks[0]);
}

size_t streaming_loaded(const struct client *client, const struct landblock **landblocks)
{
    const struct streaming *streaming = &client->connection->streaming;
    size_t count = 0;
    for (size_t i = 0; i < streaming->count; i++)
        if (streaming->blocks[i].landblock && !streaming->blocks[i].demoted)
            landblocks[count++] = streaming->blocks[i].landblock;
    return count;
}
