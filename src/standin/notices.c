/* What a player is told about itself. */
#include "standin/standin_local.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    WEENIE_TYPE_CREATURE = 10,
    TRAINED_EXPERIENCE = 526,
    LONGEST_LINE = 2048,
};

/* The lists in these events are empty or all zero, at the sizes that ACE gives them. */
enum {
    TITLES_BYTES = 16,
    FRIENDS_BYTES = 8,
    CHANNELS_BYTES = 40,
};

static const uint8_t zeros[CHANNELS_BYTES];

void notify(const struct avatar *avatar, const struct message *message)
{
    session_send(avatar->session, message);
}

void notify_text(const struct avatar *avatar, enum chat_type type, const char *format, ...)
{
    char text[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    notify(avatar, MESSAGE_OF(MESSAGE_SYSTEM_CHAT, .chat = {text, .type = type}));
}

void notify_error(const struct avatar *avatar, enum weenie_error error)
{
    notify(avatar, MESSAGE_OF(MESSAGE_WEENIE_ERROR, .code = error));
}

static uint8_t count_update(struct avatar *avatar, enum message_type type, uint32_t key)
{
    return avatar->update_counters[(uint8_t)(16 * type + key)]++;
}

void notify_property(struct avatar *avatar, enum message_type type, uint32_t guid, uint32_t key,
                     int64_t value)
{
    notify(avatar,
           MESSAGE_OF(
               type, .property = {count_update(avatar, type, key), guid, {key, .integer = value}}));
}

void notify_vital(struct avatar *avatar, enum vital vital, int64_t level)
{
    uint32_t *current = &avatar->character->vitals[vital];
    level = CLAMP(level, 0, avatar->most_vitals[vital]);
    if (level == *current)
        return;
    *current = (uint32_t)level;
    uint32_t id = VITAL_LEVEL_HEALTH + 2 * vital;
    notify(avatar, MESSAGE_OF(MESSAGE_OWN_VITAL_LEVEL,
                              .ability = {count_update(avatar, MESSAGE_OWN_VITAL_LEVEL, id),
                                          {id, .current = *current}}));
}

static uint32_t list_skills(const struct character *character,
                            struct aptitude skills[SKILL_ID_COUNT])
{
    uint32_t count = 0;
    for (uint32_t id = 0; id < SKILL_ID_COUNT; id++) {
        uint32_t state = character->skill_states[id];
        bool trained = state == SKILL_TRAINED;
        if (state != SKILL_INACTIVE)
            skills[count++] = (struct aptitude){id, trained ? TRAINED_RANKS : 0,
                                                state == SKILL_SPECIALISED ? SPECIALISED_BONUS : 0,
                                                trained ? TRAINED_EXPERIENCE : 0, .state = state};
    }
    return count;
}

static void send_description(const struct standin *server, const struct avatar *avatar)
{
    const struct character *character = avatar->character;
    const struct weenie *human = server->world->player;
    const struct property integers[] = {
        {PROPERTY_KEY_BURDEN, .integer = pack_burden(character)},
        {7, .integer = 7},  /* pack slots for containers */
        {20, .integer = 0}, /* coins */
        {24, .integer = 0}, /* skill credits */
        {25, .integer = 1}, /* level */
        {98, .integer = 0}, /* when it was created */
        {113, .integer = character->gender},
        {134, .integer = 2}, /* no player killer */
        {188, .integer = character->heritage},
        {199, .integer = 0}, /* when it may next be renamed */
        {326, .integer = 1}, /* the augmentation of HERITAGE_SKILL_BONUS */
        {354, .integer = 6}, /* the weapon masteries */
        {355, .integer = 8},
    };
    const struct property longs[] = {{1, .integer = character->experience},
                                     {2, .integer = character->experience}};

    const struct property texts[] = {{PROPERTY_KEY_NAME, .text = avatar->body->name}};
    const struct property data_ids[] = {{2, .integer = human->motion_table},
                                        {4, .integer = human->combat_table}};
    struct aptitude skills[SKILL_ID_COUNT];
    struct item packed[PACK_SLOTS];
    struct player_description player = {
        .weenie_type = WEENIE_TYPE_CREATURE,
        .properties = {[PROPERTY_INTEGER] = {COUNT_OF(integers), integers},
                       [PROPERTY_LONG] = {COUNT_OF(longs), longs},

                       [PROPERTY_TEXT] = {COUNT_OF(texts), texts},
                       [PROPERTY_DATA_ID] = {COUNT_OF(data_ids), data_ids}},
        .skill_count = list_skills(character, skills),
        .skills = skills,
        .packed_count = (uint32_t)character->pack.count,
        .packed = packed,
    };
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++)
        player.attributes[i].base = character->attributes[i];
    for (size_t i = 0; i < VITAL_COUNT; i++)
        player.vitals[i] =
            (struct aptitude){.base = i == VITAL_HEALTH ? human->health : VITAL_RESERVE,
                              .current = character->vitals[i]};
    for (size_t i = 0; i < character->pack.count; i++)
        packed[i] = (struct item){.guid = character->pack.items[i].guid};
    notify(avatar, MESSAGE_OF(MESSAGE_PLAYER_DESCRIPTION, .player = player));
}

void notify_channels(const struct avatar *avatar, enum weenie_error joined_or_left)
{
    static const char *const channels[] = {"General", "Trade", "LFG"};
    for (size_t i = 0; i < COUNT_OF(channels); i++) {
        notify(avatar, MESSAGE_OF(MESSAGE_WEENIE_ERROR_TEXT,
                                  .chat = {channels[i], .type = joined_or_left}));
        notify(avatar, MESSAGE_OF(MESSAGE_CHAT_CHANNELS, .rest = {CHANNELS_BYTES, zeros}));
    }
}

void notify_entry(const struct standin *server, const struct avatar *avatar)
{
    send_description(server, avatar);
    notify(avatar, MESSAGE_OF(MESSAGE_TITLES, .rest = {TITLES_BYTES, zeros}));
    notify(avatar, MESSAGE_OF(MESSAGE_FRIENDS, .rest = {FRIENDS_BYTES, zeros}));
    notify_error(avatar, WEENIE_ERROR_GLOBAL_CHAT_ON);
    notify_channels(avatar, WEENIE_ERROR_ENTERED_CHANNEL);
    if (avatar->character->logins == 1)
        notify(avatar,
               MESSAGE_OF(MESSAGE_POPUP, .chat.text =
                                             "Welcome to the generated world. The portals near you "
                                             "lead round a ring of five places, and on a tour of "
                                             "nine."));
    notify_text(avatar, CHAT_BROADCAST,
                "Welcome to portalstorm's stand-in server.\nIt behaves as ACE does; it keeps "
                "nothing once it stops.\n");
}
