/* A player's stay in the world: entering, the heartbeat, the handing out of
 * actions, and leaving. */
#include "standin/standin_local.h"

#include <stdio.h>

#define AGE_SECONDS                  7.0
#define LONGEST_PORTAL_SPACE_SECONDS 300.0

static void regenerate(struct avatar *avatar)
{
    static const uint32_t rates[VITAL_COUNT] = {20, 40, 10};
    const uint32_t *levels = avatar->character->vitals;
    for (enum vital vital = 0; levels[VITAL_HEALTH] > 0 && vital < VITAL_COUNT; vital++)
        notify_vital(avatar, vital, levels[vital] + rates[vital]);
}

static void beat(struct standin *server, void *owner)
{
    struct entity *body = owner;
    struct avatar *avatar = body->avatar;
    entity_after(server, body, &avatar->heartbeat, HEARTBEAT_SECONDS, beat);
    blocks_wake_around(server, body->block->id);
    travel_resume(server, avatar);
    viewer_sweep(server, avatar);
    regenerate(avatar);
    if (avatar->session && avatar->teleporting &&
        server->now - avatar->teleported_at > LONGEST_PORTAL_SPACE_SECONDS)
        character_select_log_off(avatar->session);
}

static void grow_older(struct standin *server, void *owner)
{
    struct avatar *avatar = ((struct entity *)owner)->avatar;
    entity_after(server, owner, &avatar->birthday, AGE_SECONDS, grow_older);
    notify_property(avatar, MESSAGE_OWN_INTEGER, 0, PROPERTY_KEY_AGE, avatar->character->age + 1);
    avatar->character->age += (uint32_t)AGE_SECONDS;
}

static struct avatar *avatar_create(struct session *session, struct character *character)
{
    struct standin *server = session->server;
    struct avatar *avatar = HEAP_NEW(server->heap, struct avatar);
    float run = (float)character_skill(server, character, SKILL_RUN);
    *avatar = (struct avatar){
        .body = entity_create(server, server->world->player, character->guid),
        .character = character,
        .session = session,
        .admin = session->account->admin,
        .run_rate = 1 + 2.75f * run / (run + 200),
        .known = {.heap = server->heap},
        .teleporting = true,
        .teleported_at = server->now,
        .portal_refused_at = -INFINITY,
        .grounded = true,
    };
    for (enum vital vital = 0; vital < VITAL_COUNT; vital++)
        avatar->most_vitals[vital] = character_most_vital(server, character, vital);

    struct entity *body = avatar->body;
    body->avatar = character->avatar = session->avatar = avatar;
    body->appearance = character->appearance;
    body->state = STATE_IN_PORTAL_SPACE(body->state);
    body->stamps[STAMP_INSTANCE] = ++character->logins;
    snprintf(body->name, sizeof body->name, "%s%s", avatar->admin ? "+" : "", character->name);
    server->players_online++;
    return avatar;
}

void avatar_enter(struct session *session, struct character *character)
{
    struct standin *server = session->server;
    if (!blocks_load_around(server, &character->position))
        return;
    struct avatar *avatar = avatar_create(session, character);
    struct entity *body = avatar->body;
    body->position = character->position;
    session->event_count = 0;
    notify_entry(server, avatar);
    notify(avatar, MESSAGE_OF(MESSAGE_PLAYER_CREATE, .guid = body->guid));
    describe_entity(session, body);
    for (size_t i = 0; i < character->pack.count; i++)
        describe_possession(avatar, &character->pack.items[i]);
    entity_place(server, body, &character->position);
    entity_after(server, body, &avatar->heartbeat,
                 random_between(&server->random, 0, HEARTBEAT_SECONDS), beat);
    entity_after(server, body, &avatar->birthday, TICK_SECONDS, grow_older);
}

void avatar_leave(struct standin *server, struct avatar *avatar)
{
    if (avatar->leaving)
        return;
    struct entity *body = avatar->body;
    approach_abandon(server, avatar);
    alarm_cancel(&server->entity_timers, &body->act);
    avatar->leaving = true;
    notify_channels(avatar, WEENIE_ERROR_LEFT_CHANNEL);
    broadcast_state(server, body, body->state);
    entity_expire_after(server, body, broadcast_action(server, body, MOTION_LOG_OUT));
}

/* Saves the character. One that leaves dead comes back alive at its lifestone. */
void avatar_destroy(struct standin *server, struct avatar *avatar)
{
    struct character *character = avatar->character;
    character->position = avatar->body->position;
    if (character->vitals[VITAL_HEALTH] == 0) {
        character->position = character->sanctuary;
        character->vitals[VITAL_HEALTH] = avatar->most_vitals[VITAL_HEALTH];
    }
    character->avatar = NULL;
    if (avatar->session)
        avatar->session->avatar = NULL;
    server->players_online--;

    struct alarm *alarms[] = {&avatar->heartbeat, &avatar->birthday, &avatar->tick,
                              &avatar->creates, &avatar->arrival};
    for (size_t i = 0; i < COUNT_OF(alarms); i++)
        alarm_cancel(&server->entity_timers, alarms[i]);
    viewer_forget_all(avatar);
    heap_free(avatar);
}

struct avatar *avatar_find(const struct standin *server, const char *name)
{
    const struct character *character =
        id_map_find(&server->characters, name_key(name + (name[0] == '+')));
    return character ? character->avatar : NULL;
}

static void handle_deed(struct standin *server, struct avatar *avatar,
                        const struct message *message)
{
    switch (message->type) {
    case MESSAGE_USE:
        approach_begin(server, avatar, APPROACH_USE, message->guid);
        break;
    case MESSAGE_PUT_IN_CONTAINER:
        approach_begin(server, avatar, APPROACH_PICK_UP, message->item.guid);
        break;
    case MESSAGE_DROP:
        pack_drop(server, avatar, message->guid);
        break;
    case MESSAGE_WIELD:
        pack_refuse(avatar, message->item.guid, WEENIE_ERROR_NONE);
        break;
    case MESSAGE_CHANGE_COMBAT_MODE:
        combat_set_mode(server, avatar, message->code == COMBAT_MELEE);
        break;
    case MESSAGE_MELEE_ATTACK:
        combat_attack(server, avatar, message->attack);
        break;
    case MESSAGE_CANCEL_ATTACK:
        avatar->attack_cancelled = true;
        if (avatar->approach == APPROACH_ATTACK && avatar->approaching)
            approach_abandon(server, avatar);
        break;
    case MESSAGE_RECALL_LIFESTONE:
        travel_recall(server, avatar);
        break;

    default:
        break;
    }
}

void avatar_handle(struct standin *server, struct avatar *avatar, const struct message *message)
{
    switch (message->type) {
    case MESSAGE_PING_REQUEST:
        notify(avatar, MESSAGE_OF(MESSAGE_PING_RESPONSE));
        break;
    case MESSAGE_LOGIN_COMPLETE:
        travel_arrive(server, avatar);
        break;
    case MESSAGE_MOVE_TO_STATE:
    case MESSAGE_AUTONOMOUS_POSITION:
        travel_report(server, avatar, message);
        break;
    case MESSAGE_JUMP:
        travel_jump(server, avatar, &message->jump);
        break;
    case MESSAGE_TALK:
    case MESSAGE_TELL:
    case MESSAGE_SEND_EMOTE:
    case MESSAGE_SEND_SOUL_EMOTE:
        chat_handle(server, avatar, message);
        break;
    case MESSAGE_IDENTIFY:
        avatar->appraised = message->guid;
        describe_closely(server, avatar, message->guid);
        break;
    case MESSAGE_QUERY_HEALTH:
        avatar->selected = message->guid;
        combat_report_health(server, avatar, message->guid);
        break;
    default:
        if (!avatar->leaving)
            handle_deed(server, avatar, message);
    }
}
