/* The player's attributes and skills, as far as they decide how it runs and jumps. */

#include "client/animation/ability.h"
#include "client/client_local.h"

static uint32_t skill_value(const struct character *character, const struct dat_formula *formula,
                            uint32_t training)
{
    const uint32_t ids[] = {formula->attribute_1, formula->attribute_2};
    uint32_t sum = 0;
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        if (ids[i] - 1 < ATTRIBUTE_COUNT)
            sum += character->attributes[ids[i] - 1];
    if (!formula->multiplier_1 || !formula->divisor)
        return training;
    return training + (sum + formula->divisor / 2) / formula->divisor;
}

static struct ability ability_of(const struct client *client)
{
    const struct character *character = &client->connection->character;
    const struct client_rules *rules = client->settings.rules;
    return (struct ability){
        .run_skill = character->run_skill_by_server
                         ? character->run_skill_by_server
                         : skill_value(character, &rules->run, character->run_training),
        .jump_skill = skill_value(character, &rules->jump, character->jump_training),
        .load = ability_load(character->attributes[ATTRIBUTE_STRENGTH], 0, character->burden),
        .exhausted = character->exhausted,
    };
}

void character_apply(struct client *client)
{
    struct ability ability = ability_of(client);
    physics_set_ability(client->connection->physics, &ability, client->now);
}

/* Spells and the penalty for dying change the skill too. The rate that the server shows to other
 * players has them all, so take the skill that gives it. */
void character_learn_run_rate(struct client *client, float rate)
{
    enum {
        HIGHEST_SKILL = 799
    };
    struct ability ability = ability_of(client);
    if (ability.exhausted || fabsf(ability_run_rate(&ability) - rate) < 0.005f)
        return;
    ability.run_skill = 1;
    while (ability.run_skill < HIGHEST_SKILL && ability_run_rate(&ability) < rate - 0.0005f)
        ability.run_skill++;
    client->connection->character.run_skill_by_server = ability.run_skill;
    character_apply(client);
}

static void learn_skill(struct character *character, const struct aptitude *skill)
{
    if (skill->id == SKILL_RUN)
        character->run_training = skill->base + skill->ranks;
    if (skill->id == SKILL_JUMP)
        character->jump_training = skill->base + skill->ranks;
}

static void learn_description(struct character *character, const struct player_description *player)
{
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++)
        character->attributes[i] = player->attributes[i].base + player->attributes[i].ranks;
    for (uint32_t i = 0; i < player->skill_count; i++)
        learn_skill(character, &player->skills[i]);
    const struct property *burden =
        property_find(&player->properties[PROPERTY_INTEGER], PROPERTY_KEY_BURDEN);
    character->burden = burden ? (uint32_t)burden->integer : 0;
    character->exhausted = player->vitals[VITAL_STAMINA].current == 0;
}

void character_handle(struct client *client, const struct message *message)
{
    struct character *character = &client->connection->character;
    const struct aptitude *changed = &message->ability.ability;
    if (message->type == MESSAGE_PLAYER_DESCRIPTION)
        learn_description(character, &message->player);
    else if (message->type == MESSAGE_OWN_SKILL)
        learn_skill(character, changed);
    else if (message->type == MESSAGE_OWN_ATTRIBUTE && changed->id - 1 < ATTRIBUTE_COUNT)
        character->attributes[changed->id - 1] = changed->base + changed->ranks;
    else if (message->type == MESSAGE_OWN_VITAL_LEVEL && changed->id == VITAL_LEVEL_STAMINA)
        character->exhausted = changed->current == 0;
    else if (message->type == MESSAGE_OWN_INTEGER &&
             message->property.property.key == PROPERTY_KEY_BURDEN)
        character->burden = (uint32_t)message->property.property.integer;
    else
        return;
    character_apply(client);
}
