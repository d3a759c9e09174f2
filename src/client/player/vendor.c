/* The wares of the last vendor that the player used. The server never says that a visit has ended,
 * so they are kept until the next vendor or the next teleport. */

#include "base/text.h"
#include "client/player/player_local.h"

#define TRADE_NOTE_SELLING_RATE 1.15f

/* ACE multiplies in single precision, and adds this in double. */
#define ROUNDING_COINS 0.1

static int32_t whole_coins(double coins)
{
    return (int32_t)fmin(fmax(coins, 1), INT32_MAX);
}

static int32_t asking_price(const struct vendor_terms *terms, const struct weenie_description *ware)
{
    float rate = ware->item_type == ITEM_TRADE_NOTE ? TRADE_NOTE_SELLING_RATE : terms->selling_rate;
    return whole_coins(ceil((double)(rate * (float)ware->value) - ROUNDING_COINS));
}

/* ACE does not hold a seller to the vendor's least and most value, but the retail client does. */
int32_t player_sale_price(const struct player *player, const struct object *item)
{
    const struct vendor_terms *terms = &player->vendor.terms;
    int32_t each = item->value / item->stack_size;
    if (!(terms->item_types & item->item_type) || item->value < 1 ||
        item->description & DESCRIPTION_RETAINED || each < terms->least_value ||
        (terms->most_value > 0 && each > terms->most_value) ||
        object_table_next_held(player->objects, item->id.guid, NULL))
        return 0;
    float rate = item->item_type == ITEM_TRADE_NOTE ? 1 : terms->buying_rate;
    return whole_coins(floor((double)(rate * (float)item->value) + ROUNDING_COINS));
}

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
        const struct weenie_description *weenie = &listed->weenie;
        *ware = (struct ware){
            .guid = listed->guid,
            .class_id = weenie->class_id,
            .category = item_category(weenie->item_type, weenie->flags, weenie->valid_locations),
            .price = asking_price(&list->terms, weenie),
            .value = weenie->value,
            .stock = listed->stock,
        };
        text_copy(ware->name, sizeof ware->name, weenie->name);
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
