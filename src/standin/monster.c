/* Monsters sleep, at no cost, until a player comes near or strikes; then they chase in a straight
 * line, fight, and go home. */
#include "standin/standin_local.h"

#define THINK_SECONDS       0.21
#define LOOK_SECONDS        5.0
#define FIRST_LOOK_SECONDS  0.75
#define RUN_METRES_A_SECOND 4.0f /* at a run rate of 1 */
#define RUN_RATE            1.55f
#define SWING_SPEED         0.83f
#define STOP_METRES         0.6f
#define REACH_METRES        0.75f
#define CHASE_METRES        96.0f
#define LEASH_METRES        192.0f

static bool is_prey(const struct entity *entity)
{
    const struct avatar *avatar = entity ? entity->avatar : NULL;
    return avatar && !avatar->teleporting && !avatar->leaving && entity_health(entity) > 0;
}

/* It hunts any player within its sight, and follows its present target much farther. */
static uint32_t choose_prey(struct standin *server, const struct entity *entity)
{
    uint32_t chosen = 0;
    uint32_t candidates = 0;
    for (size_t i = 0; i < entity->viewers.count; i++) {
        const struct sighting *sighting = entity->viewers.items[i];
        const struct entity *body = sighting->viewer->body;
        float sight = sighting->viewer->character->ignored ? 0 : entity->weenie->sight;
        float range = body->guid == entity->monster.prey ? CHASE_METRES : sight;
        if (is_prey(body) && isinf(sighting->forget_at) && range > 0 &&
            entity_gap(entity, body) <= range && random_below(&server->random, ++candidates) == 0)
            chosen = body->guid;
    }
    return chosen;
}

static void order_move(struct standin *server, struct entity *entity, const struct position *goal,
                       uint32_t target)
{
    struct movement order = movement_towards(entity, goal, target, STOP_METRES, RUN_RATE);
    order.parameters.flags |= MOVE_FAIL_WALK | MOVE_USE_FINAL_HEADING | MOVE_STICKY | MOVE_AWAY;
    broadcast_movement(server, entity, order, false);
    entity->monster.moving = true;
}

/* False if the way is shut. */
static bool step_towards(struct standin *server, struct entity *entity, const struct position *goal,
                         float metres_left)
{
    float scale = entity->weenie->scale != 0 ? entity->weenie->scale : 1;
    float stride = RUN_METRES_A_SECOND * RUN_RATE * scale * (float)THINK_SECONDS;
    vec3 way = vec3_normalize(position_offset(&entity->position, goal));
    struct position next = entity->position;
    next.frame.origin = vec3_add_scaled(next.frame.origin, way, CLAMP(metres_left, 0, stride));
    next.frame.rotation = quat_from_heading(vec3_heading(way));
    bool open = block_settle(server, &next);
    if (open)
        entity_place(server, entity, &next);
    broadcast_position(server, entity);
    return open;
}

static void go_home(struct standin *server, struct entity *entity)
{
    struct monster *monster = &entity->monster;
    vec3 way = position_offset(&entity->position, &monster->home);
    float left = vec3_level_length(way);
    if (left > STOP_METRES && step_towards(server, entity, &monster->home, left))
        return;
    if (left > STOP_METRES && block_find(server, cell_landblock(monster->home.cell))) {
        entity_place(server, entity, &monster->home);
        broadcast_position(server, entity);
    }
    *monster = (struct monster){MONSTER_ASLEEP, .home = monster->home};
    alarm_cancel(&server->entity_timers, &entity->act);
    broadcast_motion(server, entity, STANCE_NON_COMBAT, MOTION_READY);
}

static void attack(struct standin *server, struct entity *entity)
{
    struct monster *monster = &entity->monster;
    uint32_t height = 1 + random_below(&server->random, 3);
    double swing = combat_show_swing(server, entity, monster->prey, height, SWING_SPEED);
    monster->strike_at = server->now + swing * STRIKE_FRACTION;
    monster->busy_until = server->now + swing + random_unit(&server->random);
    monster->moving = false;
}

static void hunt(struct standin *server, struct entity *entity, struct entity *prey)
{
    struct monster *monster = &entity->monster;
    float gap = entity_gap(entity, prey);
    if (server->now >= monster->strike_at) {
        monster->strike_at = INFINITY;
        combat_strike_player(server, entity, prey->avatar);
    } else if (entity->movement.stance == STANCE_NON_COMBAT) {
        monster->busy_until =
            server->now + broadcast_motion(server, entity, STANCE_HAND_COMBAT, MOTION_READY);
    } else if (server->now < monster->busy_until) {
        return;
    } else if (gap <= REACH_METRES) {
        attack(server, entity);
    } else if (!monster->moving) {
        order_move(server, entity, &prey->position, prey->guid);
    } else {
        step_towards(server, entity, &prey->position, gap - STOP_METRES);
    }
}

static void reconsider(struct standin *server, struct entity *entity)
{
    struct monster *monster = &entity->monster;
    bool strayed = position_distance(&entity->position, &monster->home) > LEASH_METRES;
    uint32_t prey = strayed ? 0 : choose_prey(server, entity);
    monster->moving = monster->moving && prey == monster->prey;
    monster->prey = prey;
    monster->look_again_at = server->now + LOOK_SECONDS;
    if (prey)
        return;
    monster->state = MONSTER_HOMING;
    order_move(server, entity, &monster->home, 0);
}

static void think(struct standin *server, void *owner)
{
    struct entity *entity = owner;
    struct monster *monster = &entity->monster;
    entity_after(server, entity, &entity->act, THINK_SECONDS, think);
    struct entity *prey = entity_find(server, monster->prey);
    if (monster->state == MONSTER_HOMING)
        go_home(server, entity);
    else if (server->now >= monster->look_again_at || !is_prey(prey))
        reconsider(server, entity);
    else
        hunt(server, entity, prey);
}

void monster_wake(struct standin *server, struct entity *entity, uint32_t prey)
{
    struct monster *monster = &entity->monster;
    if (monster->state == MONSTER_HUNTING)
        return;
    *monster = (struct monster){MONSTER_HUNTING, monster->home, prey, .strike_at = INFINITY,
                                .look_again_at = server->now + LOOK_SECONDS};
    entity_after(server, entity, &entity->act, THINK_SECONDS, think);
}

void monsters_notice(struct standin *server, const struct avatar *avatar)
{
    const struct entity *body = avatar->body;
    struct block *around[9];
    bool noticeable = is_prey(body) && !avatar->character->ignored;
    size_t count = noticeable ? blocks_around(server, body->block->id, around) : 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < around[i]->groups[GROUP_MONSTERS].count; j++) {
            struct entity *entity = around[i]->groups[GROUP_MONSTERS].items[j];
            if (entity->weenie->sight == 0 || entity->monster.state != MONSTER_ASLEEP ||
                entity->health == 0 || entity_gap(entity, body) > entity->weenie->sight)
                continue;
            const struct sighting *sighting = id_map_find(&avatar->known, entity->guid);
            if (sighting && isinf(sighting->forget_at))
                monster_wake(server, entity, body->guid);
        }
    }
}

static void look_round(struct standin *server, void *owner)
{
    uint32_t prey = choose_prey(server, owner);
    if (prey)
        monster_wake(server, owner, prey);
}

void monster_spawned(struct standin *server, struct entity *entity)
{
    entity->monster.home = entity->position;
    if (entity->weenie->sight > 0)
        entity_after(server, entity, &entity->act, FIRST_LOOK_SECONDS, look_round);
}
