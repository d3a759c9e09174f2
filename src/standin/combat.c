/* Blows and deaths. The messages and their order are ACE's; the odds are fixed, and
 * no skill grows. */
#include "standin/standin_local.h"

#include <stdio.h>

#include "base/text.h"

#define STICKY_METRES        4.0f /* within which a player's swings go on */
#define PLAYER_SWING_SPEED   1.07f
#define SWING_TURN_SPEED     2.25f
#define PLAYER_HIT_CHANCE    0.9
#define MONSTER_HIT_CHANCE   0.3
#define CRITICAL_CHANCE      0.1
#define CORPSE_SECONDS       20.0
#define CORPSE_FADE_SECONDS  1.0
#define LYING_DEAD_SECONDS   1.0
#define RESURRECTION_SECONDS 3.0

enum {
    DAMAGE_BLUDGEON = 4,
    BARE_HANDS_DAMAGE = 2,
    KILL_EXPERIENCE = 10,
    KEY_TOTAL_EXPERIENCE = 1,
    KEY_SPARE_EXPERIENCE = 2,
    SOUND_WOUND = 0x0D,
    SOUND_FLESH_HIT = 0x30,
    EFFECT_DESTROY = 0x59,
    EFFECT_SPLATTER = 0x62,
};

static bool chance(struct standin *server, double probability)
{
    return random_unit(&server->random) < probability;
}

static void award_experience(struct avatar *avatar, uint32_t points)
{
    uint32_t total = avatar->character->experience += points;
    notify_property(avatar, MESSAGE_OWN_LONG, 0, KEY_TOTAL_EXPERIENCE, total);
    notify_property(avatar, MESSAGE_OWN_LONG, 0, KEY_SPARE_EXPERIENCE, total);
}

void combat_set_mode(struct standin *server, struct avatar *avatar, bool fighting)
{
    if (avatar->fighting == fighting)
        return;
    if (avatar->approach == APPROACH_ATTACK)
        approach_abandon(server, avatar);
    avatar->fighting = fighting;
    notify_property(avatar, MESSAGE_OWN_INTEGER, 0, PROPERTY_KEY_COMBAT_MODE,
                    fighting ? COMBAT_MELEE : COMBAT_PEACE);
    broadcast_motion(server, avatar->body, fighting ? STANCE_HAND_COMBAT : STANCE_NON_COMBAT,
                     MOTION_READY);
}

void combat_report_health(const struct standin *server, const struct avatar *avatar, uint32_t guid)
{
    const struct entity *entity = entity_find(server, guid);
    if (!entity || entity->weenie->item_type != ITEM_CREATURE)
        return;
    float fraction = (float)entity_health(entity) / (float)entity_most_health(entity);
    notify(avatar, MESSAGE_OF(MESSAGE_TARGET_HEALTH, .health = {guid, fraction}));
}

static void fade_corpse(struct standin *server, void *owner)
{
    broadcast_effect(server, owner, MESSAGE_PLAY_EFFECT, EFFECT_DESTROY, 1);
    entity_expire_after(server, owner, CORPSE_FADE_SECONDS);
}

/* It is empty, and so soon gone. */
static void leave_corpse(struct standin *server, const struct entity *victim)
{
    struct entity *corpse = entity_create(server, server->world->corpse, 0);
    corpse->looks = victim->looks;
    corpse->traits = victim->traits;
    corpse->appearance = victim->appearance;
    corpse->movement = movement_of(STANCE_NON_COMBAT, MOTION_DEAD);
    snprintf(corpse->name, sizeof corpse->name, "Corpse of %.*s", NAME_BYTES, victim->name);
    entity_place(server, corpse, &victim->position);
    entity_after(server, corpse, &corpse->act, CORPSE_SECONDS, fade_corpse);
}

static void bury_monster(struct standin *server, void *owner)
{
    leave_corpse(server, owner);
    entity_destroy(server, owner);
}

static void kill_monster(struct standin *server, struct avatar *killer, struct entity *monster)
{
    char text[2 * NAME_BYTES] = "";
    text_append(text, sizeof text, "You killed %s!", monster->name);
    notify(killer, MESSAGE_OF(MESSAGE_YOU_KILLED, .chat.text = text));
    award_experience(killer, KILL_EXPERIENCE);
    entity_after(server, monster, &monster->act,
                 broadcast_motion(server, monster, STANCE_NON_COMBAT, MOTION_DEAD), bury_monster);
}

static void show_wound(struct standin *server, const struct entity *victim)
{
    broadcast_effect(server, victim, MESSAGE_SOUND, SOUND_FLESH_HIT, 0.5f);
    broadcast_effect(server, victim, MESSAGE_SOUND, SOUND_WOUND, 1);
    broadcast_effect(server, victim, MESSAGE_PLAY_EFFECT, EFFECT_SPLATTER, 1);
}

static struct blow roll_blow(struct standin *server, const char *opponent, uint32_t most_damage,
                             uint32_t victims_health)
{
    bool critical = chance(server, CRITICAL_CHANCE);
    uint32_t damage = critical ? 2 * most_damage
                               : most_damage - random_below(&server->random, most_damage / 2 + 1);
    return (struct blow){opponent, DAMAGE_BLUDGEON, (double)damage / MAX(victims_health, 1), damage,
                         .critical = critical};
}

static void strike_monster(struct standin *server, struct avatar *avatar, struct entity *monster)
{
    monster_wake(server, monster, avatar->body->guid);
    if (!chance(server, PLAYER_HIT_CHANCE)) {
        notify(avatar, MESSAGE_OF(MESSAGE_TARGET_EVADED, .blow.name = monster->name));
        return;
    }
    struct blow blow = roll_blow(server, monster->name, BARE_HANDS_DAMAGE, monster->traits->health);
    monster->health -= MIN(blow.damage, monster->health);
    if (avatar->selected == monster->guid)
        combat_report_health(server, avatar, monster->guid);
    if (monster->health == 0) {
        kill_monster(server, avatar, monster);
        return;
    }
    notify(avatar, MESSAGE_OF(MESSAGE_YOU_HIT, .blow = blow));
    show_wound(server, monster);
}

/* Returns how long the swing takes. */
double combat_show_swing(struct standin *server, struct entity *attacker, uint32_t target,
                         uint32_t height, float speed)
{
    uint32_t command = MOTION_ATTACK_HIGH + CLAMP(height, 1, 3) - 1;
    struct movement swing = movement_of(attacker->movement.stance, command);
    swing.state.forward.speed = speed;
    swing.state.turn.speed = SWING_TURN_SPEED;
    swing.target = target;
    broadcast_movement(server, attacker, swing, false);
    return fmax(weenie_traits_motion_seconds(attacker->traits, swing.stance, command) / speed,
                POLL_SECONDS);
}

static struct entity *living_monster(const struct standin *server, uint32_t guid)
{
    struct entity *entity = entity_find(server, guid);
    return entity && entity->weenie->kind == WEENIE_MONSTER && entity->health > 0 ? entity : NULL;
}

static void swing_again(struct standin *server, void *owner)
{
    struct avatar *avatar = ((struct entity *)owner)->avatar;
    notify(avatar, MESSAGE_OF(MESSAGE_ATTACK_COMMENCES));
    combat_swing(server, avatar);
}

/* The power bar has to fill again between swings, at a whole bar a second. */
static void finish_swing(struct standin *server, void *owner)
{
    struct entity *body = owner;
    struct avatar *avatar = body->avatar;
    const struct entity *monster = living_monster(server, avatar->target);
    if (!monster || avatar->attack_cancelled || entity_gap(body, monster) > STICKY_METRES) {
        approach_abandon(server, avatar);
        return;
    }
    notify(avatar, MESSAGE_OF(MESSAGE_ATTACK_DONE, .code = WEENIE_ERROR_NONE));
    entity_after(server, body, &body->act, CLAMP(avatar->attack.power, 0, 1), swing_again);
}

static void land_swing(struct standin *server, void *owner)
{
    struct entity *body = owner;
    struct avatar *avatar = body->avatar;
    struct entity *monster = living_monster(server, avatar->target);
    if (monster)
        strike_monster(server, avatar, monster);
    entity_after(server, body, &body->act, avatar->swing_seconds * (1 - STRIKE_FRACTION),
                 finish_swing);
}

void combat_swing(struct standin *server, struct avatar *avatar)
{
    struct entity *body = avatar->body;
    if (avatar->attack_cancelled || !living_monster(server, avatar->target)) {
        approach_abandon(server, avatar);
        return;
    }
    notify_vital(avatar, VITAL_STAMINA, (int64_t)avatar->character->vitals[VITAL_STAMINA] - 1);
    avatar->swing_seconds =
        combat_show_swing(server, body, avatar->target, avatar->attack.height, PLAYER_SWING_SPEED);
    entity_after(server, body, &body->act, avatar->swing_seconds * STRIKE_FRACTION, land_swing);
}

void combat_attack(struct standin *server, struct avatar *avatar, struct attack_request attack)
{
    avatar->attack = attack;
    avatar->attack_cancelled = false;
    if (avatar->approach == APPROACH_ATTACK && avatar->target == attack.target)
        return;
    if (avatar->fighting && living_monster(server, attack.target))
        approach_begin(server, avatar, APPROACH_ATTACK, attack.target);
    else
        notify(avatar, MESSAGE_OF(MESSAGE_ATTACK_DONE, .code = WEENIE_ERROR_CANCELLED));
}

static void restore_vitals(struct standin *server, void *owner)
{
    (void)server;
    struct avatar *avatar = ((struct entity *)owner)->avatar;
    avatar->busy = false;
    for (enum vital vital = 0; vital < VITAL_COUNT; vital++)
        notify_vital(avatar, vital, (avatar->most_vitals[vital] * 3 + 2) / 4);
}

static void resurrect(struct standin *server, void *owner)
{
    struct entity *body = owner;
    leave_corpse(server, body);
    travel_teleport(server, body->avatar, body->avatar->character->sanctuary);
    body->avatar->fighting = false;
    notify_property(body->avatar, MESSAGE_OWN_INTEGER, 0, PROPERTY_KEY_COMBAT_MODE, COMBAT_PEACE);
    broadcast_motion(server, body, STANCE_NON_COMBAT, MOTION_READY);
    entity_after(server, body, &body->act, RESURRECTION_SECONDS, restore_vitals);
}

static void kill_player(struct standin *server, struct avatar *victim, const struct entity *killer)
{
    struct entity *body = victim->body;
    approach_abandon(server, victim);
    victim->busy = true;
    char text[4 * NAME_BYTES] = "";
    text_append(text, sizeof text, "%s was killed by %s!", body->name, killer->name);
    notify(victim, MESSAGE_OF(MESSAGE_YOU_DIED, .chat.text = text));
    broadcast(server, body, ANY_DISTANCE,
              MESSAGE_OF(MESSAGE_PLAYER_KILLED,
                         .chat = {text, .sender_guid = killer->guid, .target_guid = body->guid}));
    notify_vital(victim, VITAL_HEALTH, 0);
    notify_property(victim, MESSAGE_OWN_INTEGER, 0, PROPERTY_KEY_DEATHS,
                    ++victim->character->deaths);
    notify(victim, MESSAGE_OF(MESSAGE_ENCHANTMENTS_PURGED));
    double falling = broadcast_motion(server, body, STANCE_NON_COMBAT, MOTION_DEAD);
    entity_after(server, body, &body->act, falling + LYING_DEAD_SECONDS, resurrect);
}

void combat_strike_player(struct standin *server, struct entity *monster, struct avatar *victim)
{
    const uint32_t *vitals = victim->character->vitals;
    if (victim->character->invincible)
        return;
    if (victim->attacker != monster->guid)
        notify_property(victim, MESSAGE_OWN_GUID, 0, PROPERTY_KEY_ATTACKER, monster->guid);
    victim->attacker = monster->guid;
    if (victim->fighting)
        notify_vital(victim, VITAL_STAMINA, (int64_t)vitals[VITAL_STAMINA] - 1);

    bool deadly = monster->weenie->damage >= victim->most_vitals[VITAL_HEALTH];
    if (!deadly && !chance(server, MONSTER_HIT_CHANCE)) {
        notify(victim, MESSAGE_OF(MESSAGE_YOU_EVADED, .blow.name = monster->name));
        return;
    }
    struct blow blow = roll_blow(server, monster->name, monster->weenie->damage,
                                 victim->most_vitals[VITAL_HEALTH]);
    if (blow.damage >= vitals[VITAL_HEALTH]) {
        kill_player(server, victim, monster);
        return;
    }
    notify_vital(victim, VITAL_HEALTH, vitals[VITAL_HEALTH] - blow.damage);
    notify(victim, MESSAGE_OF(MESSAGE_YOU_WERE_HIT, .blow = blow));
    show_wound(server, victim->body);
}
