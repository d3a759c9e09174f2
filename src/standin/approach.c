/* Walking up to something and using it. The server only gives the order: the client
 * does the walk. */
#include "standin/standin_local.h"

#define APPROACH_SECONDS   15.0
#define DEFAULT_USE_METRES 0.6f
#define MELEE_START_METRES 4.0f
#define MOTION_SANCTUARY   0x10000057U

enum {
    SOUND_LIFESTONE = 0x51
};

static void send_use_done(const struct avatar *avatar, enum weenie_error error)
{
    notify(avatar, MESSAGE_OF(MESSAGE_USE_DONE, .code = error));
}

/* A use that failed is "done" with no error, just as one that worked is. */
static void report_failure(const struct avatar *avatar, enum approach approach, uint32_t target,
                           bool too_busy)
{
    if (approach == APPROACH_USE) {
        send_use_done(avatar, too_busy ? WEENIE_ERROR_TOO_BUSY : WEENIE_ERROR_NONE);
        return;
    }
    if (too_busy)
        notify_error(avatar, WEENIE_ERROR_TOO_BUSY);
    if (approach == APPROACH_PICK_UP)
        pack_refuse(avatar, target, too_busy ? WEENIE_ERROR_NONE : WEENIE_ERROR_CANCELLED);
    else
        notify(avatar, MESSAGE_OF(MESSAGE_ATTACK_DONE, .code = WEENIE_ERROR_CANCELLED));
}

void approach_abandon(struct standin *server, struct avatar *avatar)
{
    if (avatar->approach == APPROACH_NONE)
        return;
    report_failure(avatar, avatar->approach, avatar->target, false);
    alarm_cancel(&server->entity_timers, &avatar->body->act);
    avatar->approach = APPROACH_NONE;
    avatar->approaching = avatar->busy = false;
}

static void make_solid(struct standin *server, void *owner)
{
    struct entity *door = owner;
    broadcast_state(server, door, door->weenie->physics_state);
}

static void close_door(struct standin *server, void *owner)
{
    struct entity *door = owner;
    broadcast_motion(server, door, STANCE_NON_COMBAT, MOTION_OFF);
    entity_after(server, door, &door->act,
                 weenie_traits_motion_seconds(door->traits, STANCE_NON_COMBAT, MOTION_ON),
                 make_solid);
}

static void use_door(struct standin *server, struct entity *door)
{
    if (door->movement.state.forward.command == MOTION_ON) {
        close_door(server, door);
    } else if (!alarm_is_set(&door->act)) {
        broadcast_motion(server, door, STANCE_NON_COMBAT, MOTION_ON);
        broadcast_state(server, door, door->state | STATE_ETHEREAL);
        entity_after(server, door, &door->act, door->weenie->open_seconds, close_door);
    }
}

static void finish_attuning(struct standin *server, void *owner)
{
    struct entity *body = owner;
    struct avatar *avatar = body->avatar;
    const struct entity *lifestone = entity_find(server, avatar->target);
    if (lifestone && entity_gap(body, lifestone) <= avatar->reach) {
        avatar->character->sanctuary = body->position;
        notify_text(avatar, CHAT_MAGIC, "You will return to this stone when you die.");
        notify_vital(avatar, VITAL_STAMINA, (avatar->character->vitals[VITAL_STAMINA] + 1) / 2);
    } else {
        notify_error(avatar, WEENIE_ERROR_MOVED_TOO_FAR);
    }
    avatar->approach = APPROACH_NONE;
    send_use_done(avatar, WEENIE_ERROR_NONE);
}

static void use(struct standin *server, struct avatar *avatar, struct entity *target)
{
    struct entity *body = avatar->body;
    if (target->weenie->kind == WEENIE_LIFESTONE) {
        broadcast_effect(server, body, MESSAGE_SOUND, SOUND_LIFESTONE, 1);
        entity_after(server, body, &body->act,
                     broadcast_motion(server, body, STANCE_NON_COMBAT, MOTION_SANCTUARY),
                     finish_attuning);
        body->movement = movement_of(STANCE_NON_COMBAT, MOTION_READY);
        return;
    }
    avatar->approach = APPROACH_NONE;
    if (target->weenie->kind == WEENIE_DOOR)
        use_door(server, target);
    else if (target->weenie->kind == WEENIE_PORTAL)
        travel_through(server, avatar, target);
    else if (target->weenie->kind == WEENIE_CORPSE)
        notify(avatar, MESSAGE_OF(MESSAGE_CONTENTS, .contents.container = target->guid));
    send_use_done(avatar, WEENIE_ERROR_NONE);
}

static void poll_approach(struct standin *server, void *owner)
{
    struct entity *body = owner;
    struct avatar *avatar = body->avatar;
    struct entity *target = entity_find(server, avatar->target);
    if (!target || server->now > avatar->approach_until) {
        approach_abandon(server, avatar);
        return;
    }
    if (entity_gap(body, target) > avatar->reach) {
        entity_after(server, body, &body->act, POLL_SECONDS, poll_approach);
        return;
    }
    avatar->approaching = false;
    if (avatar->approach == APPROACH_USE)
        use(server, avatar, target);
    else if (avatar->approach == APPROACH_PICK_UP)
        pack_take(server, avatar, target);
    else
        combat_swing(server, avatar);
}

/* A player already within reach is only turned to face its target. */
static void order_approach(struct standin *server, struct avatar *avatar,
                           const struct entity *target)
{
    struct entity *body = avatar->body;
    bool portal = target->weenie->kind == WEENIE_PORTAL;
    bool attack = avatar->approach == APPROACH_ATTACK;
    struct movement order =
        movement_towards(body, &target->position, portal ? 0 : target->guid,
                         attack ? DEFAULT_USE_METRES : avatar->reach, avatar->run_rate);
    avatar->approaching = entity_gap(body, target) > avatar->reach;
    if (!avatar->approaching) {
        order.type = MOVEMENT_TURN_TO_OBJECT;
        order.target = target->guid;
        order.parameters.flags &= ~(uint32_t)MOVE_CAN_CHARGE;
    }
    broadcast_movement(server, body, order, false);
}

void approach_begin(struct standin *server, struct avatar *avatar, enum approach approach,
                    uint32_t guid)
{
    const struct entity *target = entity_find(server, guid);
    bool too_busy = avatar->busy || avatar->teleporting ||
                    (approach != APPROACH_PICK_UP && server->now < avatar->upright_at);
    if (too_busy || !target || !id_map_find(&avatar->known, guid)) {
        report_failure(avatar, approach, guid, too_busy);
        return;
    }
    if (approach == APPROACH_PICK_UP && target->weenie->description & DESCRIPTION_STUCK) {
        pack_refuse(avatar, guid, WEENIE_ERROR_STUCK);
        return;
    }
    approach_abandon(server, avatar);
    float use_radius = target->weenie->use_radius;
    avatar->approach = approach;
    avatar->target = guid;
    avatar->reach = approach == APPROACH_ATTACK ? MELEE_START_METRES
                    : use_radius != 0           ? use_radius
                                                : DEFAULT_USE_METRES;
    avatar->approach_until = server->now + APPROACH_SECONDS;
    order_approach(server, avatar, target);
    entity_after(server, avatar->body, &avatar->body->act, TICK_SECONDS, poll_approach);
}
