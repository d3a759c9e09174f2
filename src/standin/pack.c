/* Picking things up and dropping them. In a pack a thing is no entity, only a possession. */
#include "standin/standin_local.h"

#define LITTER_SECONDS 300.0 /* for which a dropped thing lies */
#define DROP_METRES    1.1f

enum {
    SOUND_PICK_UP = 0x8F,
    SOUND_DROP = 0x90,
};

struct possession *pack_find(const struct character *character, uint32_t guid)
{
    for (size_t i = 0; i < character->pack.count; i++)
        if (character->pack.items[i].guid == guid)
            return &character->pack.items[i];
    return NULL;
}

uint32_t pack_burden(const struct character *character)
{
    return (uint32_t)character->pack.count * ITEM_BURDEN;
}

void pack_refuse(const struct avatar *avatar, uint32_t guid, enum weenie_error error)
{
    notify(avatar, MESSAGE_OF(MESSAGE_INVENTORY_FAILED, .item = {guid, .error = error}));
}

static double stoop_seconds(const struct entity *body)
{
    return weenie_traits_motion_seconds(body->traits, body->movement.stance, MOTION_PICK_UP);
}

static void stoop(struct standin *server, struct avatar *avatar, uint32_t guid, alarm_handler *then)
{
    struct entity *body = avatar->body;
    avatar->approach = APPROACH_PICK_UP;
    avatar->target = guid;
    avatar->busy = true;
    broadcast_movement(server, body, movement_of(body->movement.stance, MOTION_PICK_UP), false);
    entity_after(server, body, &body->act, stoop_seconds(body), then);
}

static void stand_up(struct standin *server, struct avatar *avatar)
{
    avatar->approach = APPROACH_NONE;
    avatar->busy = false;
    avatar->upright_at = server->now + stoop_seconds(avatar->body);
    broadcast_movement(server, avatar->body, avatar->body->movement, false);
}

static void finish_taking(struct standin *server, void *owner)
{
    struct entity *body = owner;
    struct avatar *avatar = body->avatar;
    struct entity *item = entity_find(server, avatar->target);
    if (item && avatar->character->pack.count < PACK_SLOTS) {
        uint32_t guid = item->guid;
        uint16_t stamp = ++item->stamps[STAMP_POSITION];
        ARRAY_PUSH(server->heap, &avatar->character->pack,
                   (struct possession){guid, item->weenie, stamp});
        broadcast(server, item, ANY_DISTANCE,
                  MESSAGE_OF(MESSAGE_PICKUP, .removal = {guid, 0, stamp}));
        entity_discard(server, item);
        notify_property(avatar, MESSAGE_PUBLIC_GUID, guid, PROPERTY_KEY_CONTAINER, body->guid);
        notify(avatar, MESSAGE_OF(MESSAGE_ITEM_CONTAINED, .item = {guid, body->guid}));
        notify_property(avatar, MESSAGE_OWN_INTEGER, 0, PROPERTY_KEY_BURDEN,
                        pack_burden(avatar->character));
        broadcast_effect(server, body, MESSAGE_SOUND, SOUND_PICK_UP, 1);
    } else {
        pack_refuse(avatar, avatar->target, item ? WEENIE_ERROR_NONE : WEENIE_ERROR_CANCELLED);
    }
    stand_up(server, avatar);
}

void pack_take(struct standin *server, struct avatar *avatar, const struct entity *item)
{
    stoop(server, avatar, item->guid, finish_taking);
}

static void finish_dropping(struct standin *server, void *owner)
{
    struct entity *body = owner;
    struct avatar *avatar = body->avatar;
    struct character *character = avatar->character;
    struct possession *held = pack_find(character, avatar->target);
    /* Loading a landblock creates its placed items again, so the dropped item's GUID can already be
     * in use. */
    struct entity *twin = entity_find(server, held->guid);
    if (twin)
        entity_destroy(server, twin);
    struct entity *item = entity_create(server, held->weenie, held->guid);
    item->stamps[STAMP_POSITION] = held->position_stamp;
    ARRAY_SWAP_REMOVE(&character->pack, held - character->pack.items);

    struct position spot = body->position;
    spot.frame.origin = frame_to_outer(&spot.frame, (vec3){0, DROP_METRES, 0});
    if (!block_settle(server, &spot))
        spot = body->position;
    notify_property(avatar, MESSAGE_PUBLIC_GUID, item->guid, PROPERTY_KEY_CONTAINER, 0);
    notify_property(avatar, MESSAGE_OWN_INTEGER, 0, PROPERTY_KEY_BURDEN, pack_burden(character));
    notify(avatar, MESSAGE_OF(MESSAGE_ITEM_DROPPED, .guid = item->guid));
    entity_place(server, item, &spot);
    entity_expire_after(server, item, LITTER_SECONDS);
    struct message landing = position_message(item);
    notify(avatar, &landing);
    broadcast_effect(server, body, MESSAGE_SOUND, SOUND_DROP, 1);
    stand_up(server, avatar);
}

void pack_drop(struct standin *server, struct avatar *avatar, uint32_t guid)
{
    bool too_busy = avatar->busy || avatar->teleporting || server->now < avatar->upright_at;
    if (too_busy)
        notify_error(avatar, WEENIE_ERROR_TOO_BUSY);
    if (too_busy || !pack_find(avatar->character, guid)) {
        pack_refuse(avatar, guid, WEENIE_ERROR_NONE);
        return;
    }
    approach_abandon(server, avatar);
    stoop(server, avatar, guid, finish_dropping);
}
