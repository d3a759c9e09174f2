/* How players move: by their own reports, which are trusted, and by teleport. */
#include "standin/standin_local.h"

#include "base/text.h"

#define PORTAL_REST_SECONDS   3.5
#define SHOW_POSITION_SECONDS 1.0 /* between the broadcast positions of MoveToStates */
#define RECALL_DRIFT_METRES   8.0f
#define FOOT_CLEARANCE_METRES 0.005f
#define FARTHEST_METRES       1e5f /* that an origin may lie from its landblock's corner */

#define BACKWARDS_FACTOR  (-0.65f)
#define SIDESTEP_FACTOR   1.248f
#define FASTEST_SIDESTEP  3.0f
#define RUNNING_TURN_RATE 1.5f

static struct movement interpret(const struct move_report *report, float run_rate)
{
    const struct motion_state *raw = &report->state;
    struct movement movement = {.stance = raw->stance,
                                .standing_long_jump = report->standing_long_jump};
    struct motion_state *state = &movement.state;
    float rate = raw->run ? run_rate : 1;
    state->stance = raw->stance;
    if (!report->standing_long_jump) {
        state->forward = (struct motion_axis){raw->forward.command, 1};
        if (raw->forward.command == MOTION_WALK_FORWARD)
            state->forward =
                (struct motion_axis){raw->run ? MOTION_RUN_FORWARD : MOTION_WALK_FORWARD, rate};
        if (raw->forward.command == MOTION_WALK_BACKWARDS)
            state->forward = (struct motion_axis){MOTION_WALK_FORWARD, BACKWARDS_FACTOR * rate};
        float side = fminf(SIDESTEP_FACTOR * rate, FASTEST_SIDESTEP);
        if (raw->sidestep.command)
            state->sidestep =
                (struct motion_axis){MOTION_SIDESTEP_RIGHT,
                                     raw->sidestep.command == MOTION_SIDESTEP_LEFT ? -side : side};
    }
    bool turn_given = raw->turn.speed != 1 && raw->turn.speed <= RUNNING_TURN_RATE;
    float turn = turn_given ? raw->turn.speed : raw->run ? RUNNING_TURN_RATE : 1;
    if (raw->turn.command)
        state->turn = (struct motion_axis){MOTION_TURN_RIGHT,
                                           raw->turn.command == MOTION_TURN_LEFT ? -turn : turn};
    state->action_count = raw->action_count;
    memcpy(state->actions, raw->actions, sizeof state->actions);
    return movement;
}

static bool touches(const struct entity *body, const struct position *from,
                    const struct entity *portal)
{
    vec3 step = position_offset(from, &body->position);
    vec3 to_portal = position_offset(from, &portal->position);
    float length_squared = vec3_level_dot(step, step);
    if (length_squared == 0)
        return false;
    float along = vec3_level_dot(step, to_portal) / length_squared;
    vec3 miss = vec3_add_scaled(to_portal, step, -CLAMP(along, 0, 1));
    return vec3_level_length(miss) <= body->traits->touch_radius + portal->traits->touch_radius &&
           miss.z <= body->traits->height && -miss.z <= portal->traits->height;
}

/* Any portal on the line fires, however long the step. */
static void sweep_for_portals(struct standin *server, struct avatar *avatar,
                              const struct position *from)
{
    struct block *around[9];
    for (size_t i = blocks_around(server, avatar->body->block->id, around); i-- > 0;) {
        for (size_t j = 0; j < around[i]->groups[GROUP_PORTALS].count; j++) {
            const struct entity *portal = around[i]->groups[GROUP_PORTALS].items[j];
            if (touches(avatar->body, from, portal)) {
                travel_through(server, avatar, portal);
                return;
            }
        }
    }
}

static bool load_destination(struct standin *server, const struct position *position)
{
    return vec3_length(position->frame.origin) < FARTHEST_METRES &&
           blocks_load_around(server, position);
}

/* These are the only limits: walls and speed are not checked. */
static bool allow_step(struct standin *server, const struct position *from,
                       const struct position *to)
{
    int blocks = landblock_distance(cell_landblock(from->cell), cell_landblock(to->cell));
    if (blocks > 1 || (blocks == 1 && cell_is_interior(from->cell) && cell_is_interior(to->cell)))
        return false;
    return load_destination(server, to);
}

/* Only the newest report of a tick is taken, and in a dormant landblock it waits. */
static void take_report(struct standin *server, void *owner)
{
    struct entity *body = owner;
    struct avatar *avatar = body->avatar;
    if (!avatar->has_report || server->now > body->block->awake_until)
        return;
    avatar->has_report = false;
    struct position from = body->position;
    if (!allow_step(server, &from, &avatar->reported.position))
        return;
    avatar->grounded = avatar->reported.grounded;
    entity_place(server, body, &avatar->reported.position);

    struct message echo = position_message(body);
    notify(avatar, &echo);
    if (avatar->report_is_public ||
        server->now - avatar->position_shown_at >= SHOW_POSITION_SECONDS) {
        avatar->position_shown_at = server->now;
        broadcast_to_others(server, body, ANY_DISTANCE, &echo);
    }
    sweep_for_portals(server, avatar, &from);
    monsters_notice(server, avatar);
}

void travel_resume(struct standin *server, struct avatar *avatar)
{
    if (avatar->has_report && !alarm_is_set(&avatar->tick))
        entity_after(server, avatar->body, &avatar->tick,
                     TICK_SECONDS - fmod(server->now, TICK_SECONDS), take_report);
}

void travel_report(struct standin *server, struct avatar *avatar, const struct message *message)
{
    struct entity *body = avatar->body;
    if (message->type == MESSAGE_MOVE_TO_STATE) {
        struct movement movement = interpret(&message->move, avatar->run_rate);
        for (size_t i = 0; i < movement.state.action_count; i++)
            movement.state.actions[i].stamp = ++body->action_stamp;
        if (avatar->approaching)
            approach_abandon(server, avatar);
        broadcast_movement(server, body, movement, true);
    }
    if (avatar->teleporting)
        return;
    avatar->reported = message->move;
    avatar->reported.position.frame.rotation =
        quat_normalize(message->move.position.frame.rotation);
    avatar->report_is_public = message->type == MESSAGE_AUTONOMOUS_POSITION;
    avatar->has_report = true;
    travel_resume(server, avatar);
}

void travel_jump(struct standin *server, struct avatar *avatar, const struct jump_report *jump)
{
    struct entity *body = avatar->body;
    if (avatar->approaching)
        approach_abandon(server, avatar);
    int64_t cost = (int64_t)ceilf(4 * CLAMP(jump->power, 0, 1) + 2);
    notify_vital(avatar, VITAL_STAMINA, avatar->character->vitals[VITAL_STAMINA] - cost);
    broadcast_movement(server, body, (struct movement){0}, true);
    uint16_t stamp = ++body->stamps[STAMP_VECTOR];
    broadcast(server, body, ANY_DISTANCE,
              MESSAGE_OF(MESSAGE_UPDATE_VECTOR,
                         .vector = {body->guid,
                                    quat_rotate(body->position.frame.rotation, jump->velocity),
                                    .instance_stamp = body->stamps[STAMP_INSTANCE],
                                    .vector_stamp = stamp}));
}

/* Those left behind hear of the far destination, and get no DeleteObject. Nor does the traveller
 * get one for anything that it leaves. False if there is no such cell. */
bool travel_teleport(struct standin *server, struct avatar *avatar, struct position destination)
{
    struct entity *body = avatar->body;
    destination.frame.origin.z += FOOT_CLEARANCE_METRES;
    if (!load_destination(server, &destination))
        return false;
    approach_abandon(server, avatar);
    alarm_cancel(&server->entity_timers, &avatar->arrival);
    avatar->teleporting = avatar->grounded = true;
    avatar->teleported_at = server->now;
    avatar->has_report = false;

    uint16_t stamp = ++body->stamps[STAMP_TELEPORT];
    notify(avatar, MESSAGE_OF(MESSAGE_PLAYER_TELEPORT, .teleport_stamp = stamp));
    struct message departure = position_message(body);
    departure.position.position = destination;
    broadcast(server, body, ANY_DISTANCE, &departure);
    broadcast_state(server, body, STATE_IN_PORTAL_SPACE(body->state));
    entity_place(server, body, &destination);
    broadcast_position(server, body);
    return true;
}

static void materialise(struct standin *server, void *owner)
{
    struct entity *body = owner;
    struct avatar *avatar = body->avatar;
    if (isinf(body->block->populated_at)) {
        entity_after(server, body, &avatar->arrival, POLL_SECONDS, materialise);
        return;
    }
    avatar->teleporting = false;
    if (avatar->came_by_portal)
        avatar->portal_ready_at = server->now + PORTAL_REST_SECONDS;
    avatar->came_by_portal = false;
    broadcast_state(server, body, body->weenie->physics_state);
    monsters_notice(server, avatar);
}

void travel_arrive(struct standin *server, struct avatar *avatar)
{
    if (!alarm_is_set(&avatar->arrival))
        materialise(server, avatar->body);
}

void travel_through(struct standin *server, struct avatar *avatar, const struct entity *portal)
{
    if (avatar->teleporting || avatar->leaving || entity_health(avatar->body) == 0)
        return;
    if (server->now >= avatar->portal_ready_at) {
        avatar->came_by_portal = travel_teleport(server, avatar, portal->weenie->destination);
        notify_error(avatar, WEENIE_ERROR_TELEPORTED);
    } else if (server->now - avatar->portal_refused_at >= PORTAL_REST_SECONDS) {
        avatar->portal_refused_at = server->now;
        notify_error(avatar, WEENIE_ERROR_PORTAL_TOO_SOON);
    }
}

static void finish_recall(struct standin *server, void *owner)
{
    struct entity *body = owner;
    struct avatar *avatar = body->avatar;
    avatar->busy = false;
    if (position_distance(&avatar->recall_began, &body->position) > RECALL_DRIFT_METRES)
        notify_error(avatar, WEENIE_ERROR_MOVED_TOO_FAR);
    else
        travel_teleport(server, avatar, avatar->character->sanctuary);
}

void travel_recall(struct standin *server, struct avatar *avatar)
{
    struct entity *body = avatar->body;
    if (avatar->character->recalls_disabled || avatar->busy || avatar->teleporting ||
        server->now < avatar->upright_at) {
        notify_error(avatar, avatar->character->recalls_disabled ? WEENIE_ERROR_RECALLS_DISABLED
                                                                 : WEENIE_ERROR_TOO_BUSY);
        return;
    }
    approach_abandon(server, avatar);
    notify_vital(avatar, VITAL_MANA, avatar->character->vitals[VITAL_MANA] / 2);
    combat_set_mode(server, avatar, false);
    char text[2 * NAME_BYTES] = "";
    text_append(text, sizeof text, "%s is recalling to the lifestone.", body->name);
    broadcast(server, body, HEARING_METRES,
              MESSAGE_OF(MESSAGE_SYSTEM_CHAT, .chat = {text, .type = CHAT_RECALL}));
    avatar->busy = true;
    avatar->recall_began = body->position;
    entity_after(server, body, &body->act, broadcast_action(server, body, MOTION_RECALL),
                 finish_recall);
}
