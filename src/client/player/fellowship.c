/* The player's fellowship, and how its members are doing. */

#include "base/text.h"
#include "client/player/player_local.h"

static struct fellow *find(struct fellowship *fellowship, uint32_t guid)
{
    for (size_t i = 0; i < fellowship->fellows.count; i++)
        if (fellowship->fellows.items[i].guid == guid)
            return &fellowship->fellows.items[i];
    return NULL;
}

static void update_fellow(struct player *player, const struct fellow_update *update)
{
    struct fellowship *fellowship = &player->fellowship;
    struct fellow fellow = {.guid = update->guid, .level = update->level};
    memcpy(fellow.vitals, update->vitals, sizeof fellow.vitals);
    memcpy(fellow.maximum_vitals, update->maximum_vitals, sizeof fellow.maximum_vitals);
    text_copy(fellow.name, sizeof fellow.name, update->name);
    struct fellow *known = find(fellowship, update->guid);
    if (known) {
        *known = fellow;
    } else if (player_has_room(player, fellowship->fellows.count, PLAYER_MOST_FELLOWS)) {
        ARRAY_PUSH(&player->ledger->heap, &fellowship->fellows, fellow);
        player_note(player, PLAYER_EVENT_FELLOW_JOINED, fellow.guid, 0, fellow.name, NULL);
    }
}

static void remove_fellow(struct player *player, struct fellow *fellow)
{
    if (!fellow)
        return;
    player_note(player, PLAYER_EVENT_FELLOW_LEFT, fellow->guid, 0, fellow->name, NULL);
    ARRAY_SWAP_REMOVE(&player->fellowship.fellows, fellow - player->fellowship.fellows.items);
}

static bool is_listed(const struct fellowship_update *update, uint32_t guid)
{
    for (size_t i = 0; i < update->count; i++)
        if (update->fellows[i].guid == guid)
            return true;
    return false;
}

static void update_all(struct player *player, const struct fellowship_update *update)
{
    struct fellowship *fellowship = &player->fellowship;
    for (size_t i = fellowship->fellows.count; i-- > 0;)
        if (!is_listed(update, fellowship->fellows.items[i].guid))
            remove_fellow(player, &fellowship->fellows.items[i]);
    for (size_t i = 0; i < update->count; i++)
        update_fellow(player, &update->fellows[i]);
    text_copy(fellowship->name, sizeof fellowship->name, update->name);
    fellowship->leader = update->leader;
    fellowship->shares_experience = update->shares_experience;
    fellowship->open = update->open;
}

static void leave(struct player *player)
{
    remove_fellow(player, find(&player->fellowship, player->guid));
    ARRAY_RELEASE(&player->fellowship.fellows);
    player->fellowship = (struct fellowship){0};
}

void fellowship_handle(struct player *player, const struct message *message)
{
    switch (message->type) {
    case MESSAGE_FELLOWSHIP_FULL_UPDATE:
        update_all(player, &message->fellowship);
        break;
    case MESSAGE_FELLOWSHIP_UPDATE_FELLOW:
        if (player->fellowship.fellows.count > 0)
            update_fellow(player, &message->fellow);
        break;
    case MESSAGE_FELLOWSHIP_QUIT:
    case MESSAGE_FELLOWSHIP_DISMISS:
        if (message->guid == player->guid)
            leave(player);
        else
            remove_fellow(player, find(&player->fellowship, message->guid));
        break;
    case MESSAGE_FELLOWSHIP_DISBAND:
        leave(player);
        break;
    default:
        break;
    }
}
