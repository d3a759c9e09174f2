/* What is said of an entity to all who know it, in sight or not. Each message is encoded once. */
#include "standin/standin_local.h"

#include <float.h>

#define RUN_THRESHOLD_METRES 15.0f

void broadcast_to_others(struct standin *server, const struct entity *entity, float range,
                         const struct message *message)
{
    if (entity->viewers.count == 0 || entity->weenie->kind == WEENIE_GENERATOR)
        return;
    session_encode(server, message);
    for (size_t i = 0; i < entity->viewers.count; i++) {
        const struct avatar *viewer = entity->viewers.items[i]->viewer;
        if (isinf(range) || position_distance(&entity->position, &viewer->body->position) <= range)
            session_send_encoded(viewer->session, message->type);
    }
}

void broadcast(struct standin *server, const struct entity *entity, float range,
               const struct message *message)
{
    if (entity->avatar)
        notify(entity->avatar, message);
    broadcast_to_others(server, entity, range, message);
}

struct message position_message(struct entity *entity)
{
    uint16_t *stamps = entity->stamps;
    return (struct message){MESSAGE_UPDATE_POSITION,
                            .position = {
                                .guid = entity->guid,
                                .position = entity->position,
                                .grounded = !entity->avatar || entity->avatar->grounded,
                                .has_placement = !entity->avatar,
                                .placement = DAT_PLACEMENT_RESTING,
                                .instance_stamp = stamps[STAMP_INSTANCE],
                                .position_stamp = ++stamps[STAMP_POSITION],
                                .teleport_stamp = stamps[STAMP_TELEPORT],
                                .force_position_stamp = stamps[STAMP_FORCE_POSITION],
                            }};
}

void broadcast_position(struct standin *server, struct entity *entity)
{
    struct message message = position_message(entity);
    broadcast(server, entity, ANY_DISTANCE, &message);
}

void broadcast_state(struct standin *server, struct entity *entity, uint32_t state)
{
    entity->state = state;
    uint16_t stamp = ++entity->stamps[STAMP_STATE];
    broadcast(server, entity, ANY_DISTANCE,
              MESSAGE_OF(MESSAGE_SET_STATE,
                         .state = {entity->guid, state, entity->stamps[STAMP_INSTANCE], stamp}));
}

void broadcast_movement(struct standin *server, struct entity *entity, struct movement movement,
                        bool autonomous)
{
    uint16_t *stamps = entity->stamps;
    stamps[STAMP_MOVEMENT]++;
    if (!autonomous)
        stamps[STAMP_SERVER_CONTROL]++;
    broadcast(server, entity, ANY_DISTANCE,
              MESSAGE_OF(MESSAGE_UPDATE_MOTION,
                         .motion = {entity->guid, stamps[STAMP_INSTANCE], stamps[STAMP_MOVEMENT],
                                    stamps[STAMP_SERVER_CONTROL], autonomous, movement}));
}

struct movement movement_of(uint32_t stance, uint32_t command)
{
    return (struct movement){.stance = stance, .state = {stance, .forward = {command, 1}}};
}

struct movement movement_towards(const struct entity *mover, const struct position *goal,
                                 uint32_t target, float stop_distance, float run_rate)
{
    const uint32_t flags = MOVE_CAN_WALK | MOVE_CAN_RUN | MOVE_CAN_SIDESTEP |
                           MOVE_CAN_WALK_BACKWARDS | MOVE_CAN_CHARGE | MOVE_TOWARDS |
                           MOVE_USE_SPHERES | MOVE_SET_HOLD_KEY | MOVE_MODIFY_RAW_STATE |
                           MOVE_MODIFY_INTERPRETED_STATE | MOVE_CANCEL_MOVE_TO |
                           MOVE_STOP_COMPLETELY;
    return (struct movement){
        .type = target ? MOVEMENT_TO_OBJECT : MOVEMENT_TO_POSITION,
        .stance = mover->movement.stance,
        .target = target,
        .destination = *goal,
        .parameters = {flags, stop_distance, 0, FLT_MAX, 1, RUN_THRESHOLD_METRES, 0},
        .run_rate = run_rate,
    };
}

double broadcast_motion(struct standin *server, struct entity *entity, uint32_t stance,
                        uint32_t command)
{
    uint32_t before = entity->movement.stance;
    entity->movement = movement_of(stance, command);
    broadcast_movement(server, entity, entity->movement, false);
    return command == MOTION_READY ? weenie_traits_motion_seconds(entity->traits, before, stance)
                                   : weenie_traits_motion_seconds(entity->traits, stance, command);
}

double broadcast_action(struct standin *server, struct entity *entity, uint32_t command)
{
    struct movement movement = entity->movement = movement_of(STANCE_NON_COMBAT, MOTION_READY);
    movement.state.action_count = 1;
    movement.state.actions[0] = (struct motion_action){command, ++entity->action_stamp, false, 1};
    broadcast_movement(server, entity, movement, false);
    return weenie_traits_motion_seconds(entity->traits, STANCE_NON_COMBAT, command);
}

void broadcast_effect(struct standin *server, const struct entity *entity, enum message_type type,
                      uint32_t id, float strength)
{
    broadcast(server, entity, ANY_DISTANCE,
              MESSAGE_OF(type, .effect = {entity->guid, id, strength}));
}
