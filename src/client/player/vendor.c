/* The wares of the last vendor that the player used. The server never says that a visit has ended,
 * so they are kept until the next vendor or the next teleport. */

#include "base/text.h"
#include "client/player/player_local.h"

static void leave(struct player *player)
{
    ARRAY_RELEASE(&player->vendor.wares);
    player->vendor = (struct vendor){0};
}

static void approach(struct player *player, const struct vendor_list *list)
{
    struct vendor *vendor = &player->vendor;
    leave(player);
    vendor->guid = list->guid;
    vendor->terms = list->terms;
    ARRAY_RESERVE(&player->ledger->heap, &vendor->wares, MIN(list->count, PLAYER_MOST_WARES));
    for (size_t i = 0; i < list->count && player_has_room(player, i, PLAYER_MOST_WARES); i++) {
        const struct listed_ware *listed = &list->wares[i];
        struct ware *ware = &vendor->wares.items[vendor->wares.count++];
        *ware = (struct ware){listed->guid, listed->weenie.class_id, listed->weenie.item_type,
                              listed->weenie.value, .stock = listed->stock};
        text_copy(ware->name, sizeof ware->name, listed->weenie.name);
    }
    player_note_object(player, PLAYER_EVENT_VENDOR_OPENED, list->guid);
}

void vendor_handle(struct player *player, const struct message *message)
{
    if (message->type == MESSAGE_APPROACH_VENDOR)
        approach(player, &message->vendor);
    else if (message->type == MESSAGE_PLAYER_TELEPORT)
        leave(player);
}
