/* What the client's own player can be told, and asked. */
#include "client/physics/engine_local.h"

void physics_set_keys(struct physics *physics, const struct motion_state *keys, double now)
{
    struct body *player = physics->player;
    if (!player)
        return;
    body_cancel_orders(player);
    animator_set_keys(&player->animator, keys);
    body_wake(physics, player, now);
}

void physics_set_heading(struct physics *physics, float heading, double now)
{
    if (physics->player && isfinite(heading))
        body_turn(physics, physics->player, quat_from_heading(fmodf(heading, 360)), now);
}

void physics_set_ability(struct physics *physics, const struct ability *ability, double now)
{
    physics->ability = *ability;
    if (!physics->player)
        return;
    animator_set_run_rate(&physics->player->animator, ability_run_rate(ability));
    body_wake(physics, physics->player, now);
}

static bool can_jump(const struct physics *physics)
{
    const struct body *player = physics->player;
    return player && player->block && player->contact.valid && player->on_walkable &&
           (player->state & (STATE_GRAVITY | STATE_HIDDEN)) == STATE_GRAVITY &&
           !leash_is_taut(&player->leash) && ability_can_jump(&physics->ability) &&
           animator_can_jump(&player->animator);
}

bool physics_jump(struct physics *physics, float power, double now, vec3 *velocity)
{
    struct body *player = physics->player;
    if (!can_jump(physics))
        return false;
    body_cancel_orders(player);
    body_set_on_walkable(player, false,
                         ability_jump_speed(&physics->ability, fminf(fmaxf(power, 0), 1)));
    *velocity = quat_rotate(quat_inverse(player->obstacle.frame.rotation), player->velocity);
    body_wake(physics, player, now);
    return true;
}

bool physics_player_status(const struct physics *physics, struct player_status *status)
{
    const struct body *player = physics->player;
    if (!player)
        return false;
    *status = (struct player_status){
        .position = body_position(player),
        .velocity = player->observed_velocity,
        .contact_plane = player->contact.plane,
        .footing = physics->footing,
        .footing_count = player->contact.valid ? physics->footing_count : 0,
        .resident = player->block,
        .contact = player->contact.valid,
        .on_walkable = player->on_walkable,
        .moving_to = body_is_steered(player),
    };
    return true;
}
