/* How the player runs and jumps, by what its model says. */

#include "client/client_local.h"

static struct ability ability_of(const struct client *client)
{
    const struct connection *connection = client->connection;
    const struct player *model = connection->model;
    return (struct ability){
        .run_skill = connection->run_skill_by_server ? connection->run_skill_by_server
                                                     : player_skill(model, SKILL_RUN),
        .jump_skill = player_skill(model, SKILL_JUMP),
        .load = ability_load(player_attribute(model, ATTRIBUTE_STRENGTH),
                             (uint32_t)model->properties.carrying_capacity,
                             (uint32_t)model->properties.burden),
        .exhausted = model->described && player_vital(model, VITAL_STAMINA) == 0,
    };
}

void character_apply(struct client *client)
{
    struct connection *connection = client->connection;
    connection->ability = ability_of(client);
    physics_set_ability(connection->physics, &connection->ability, client->now);
}

void character_update(struct client *client)
{
    struct connection *connection = client->connection;
    if (!connection->ability_is_stale)
        return;
    connection->ability_is_stale = false;
    struct ability now = ability_of(client);
    const struct ability *last = &connection->ability;
    if (now.run_skill != last->run_skill || now.jump_skill != last->jump_skill ||
        now.load != last->load || now.exhausted != last->exhausted)
        character_apply(client);
}

/* A server can have its own rules for the skill. The rate that it shows to other players follows
 * them all, so take the skill that gives that rate. */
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
    client->connection->run_skill_by_server = ability.run_skill;
    character_apply(client);
}
