/* The numbers that the server keeps about a character, such as its level and its coins. */

#include "client/player/player_local.h"

#define AT(field) offsetof(struct player_properties, field)

static const struct {
    enum property_kind kind;
    uint32_t key;
    size_t offset;
} kept[] = {
    {PROPERTY_INTEGER, 25, AT(level)},
    {PROPERTY_LONG, 1, AT(experience)},
    {PROPERTY_LONG, 2, AT(unspent_experience)},
    {PROPERTY_INTEGER, 24, AT(skill_credits)},
    {PROPERTY_INTEGER, 20, AT(coins)},
    {PROPERTY_INTEGER, PROPERTY_KEY_BURDEN, AT(burden)},
    {PROPERTY_INTEGER, PROPERTY_KEY_DEATHS, AT(deaths)},
    {PROPERTY_INTEGER, 379, AT(gear_health)},
    {PROPERTY_INTEGER, 390, AT(enlightenment)},
    {PROPERTY_INTEGER, 365, AT(all_skills)},
    {PROPERTY_INTEGER, 326, AT(jack_of_all_trades)},
    {PROPERTY_INTEGER, 344, AT(specialised_skills)},
    {PROPERTY_INTEGER, 300, AT(skilled_melee)},
    {PROPERTY_INTEGER, 301, AT(skilled_missile)},
    {PROPERTY_INTEGER, 302, AT(skilled_magic)},
    {PROPERTY_INTEGER, 230, AT(carrying_capacity)},
};

static void learn(struct player *player, enum property_kind kind, const struct property *property)
{
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (kept[i].kind == kind && kept[i].key == property->key)
            *(int64_t *)((char *)&player->properties + kept[i].offset) = property->integer;
}

static void learn_all(struct player *player, const struct player_description *description)
{
    player->described = true;
    player->properties = (struct player_properties){0};
    for (enum property_kind kind = PROPERTY_INTEGER; kind <= PROPERTY_LONG; kind++)
        for (size_t i = 0; i < description->properties[kind].count; i++)
            learn(player, kind, &description->properties[kind].entries[i]);
}

void properties_handle(struct player *player, const struct message *message)
{
    int64_t level = player->properties.level;
    const struct property_update *update = &message->property;
    if (message->type == MESSAGE_PLAYER_DESCRIPTION) {
        learn_all(player, &message->player);
        return;
    }
    if (message->type == MESSAGE_OWN_INTEGER ||
        (message->type == MESSAGE_PUBLIC_INTEGER && update->guid == player->guid))
        learn(player, PROPERTY_INTEGER, &update->property);
    else if (message->type == MESSAGE_OWN_LONG)
        learn(player, PROPERTY_LONG, &update->property);
    if (player->properties.level > level)
        player_note(player, PLAYER_EVENT_LEVEL_GAINED, 0, (uint32_t)player->properties.level, NULL,
                    NULL);
}
