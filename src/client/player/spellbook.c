/* The spells that the player knows. */

#include "client/player/player_local.h"

/* Where the spell is in the book, or would go. */
static size_t place_of(const struct player *player, uint32_t spell)
{
    size_t low = 0, high = player->spells.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (player->spells.items[middle] < spell)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool player_knows_spell(const struct player *player, uint32_t spell)
{
    size_t place = place_of(player, spell);
    return place < player->spells.count && player->spells.items[place] == spell;
}

static bool learn(struct player *player, uint16_t spell)
{
    if (player_knows_spell(player, spell) ||
        !player_has_room(player, player->spells.count, PLAYER_MOST_SPELLS))
        return false;
    size_t place = place_of(player, spell);
    ARRAY_RESERVE(&player->ledger->heap, &player->spells, player->spells.count + 1);
    uint16_t *at = &player->spells.items[place];
    memmove(at + 1, at, (player->spells.count++ - place) * sizeof *at);
    *at = spell;
    return true;
}

static void forget(struct player *player, uint16_t spell)
{
    if (!player_knows_spell(player, spell))
        return;
    size_t place = place_of(player, spell);
    uint16_t *at = &player->spells.items[place];
    memmove(at, at + 1, (--player->spells.count - place) * sizeof *at);
}

void spellbook_handle(struct player *player, const struct message *message)
{
    if (message->type == MESSAGE_PLAYER_DESCRIPTION) {
        player->spells.count = 0;
        for (size_t i = 0; i < message->player.spells.count; i++)
            learn(player, message->player.spells.items[i].id);
    } else if (message->type == MESSAGE_UPDATE_SPELL && learn(player, message->spell.id)) {
        player_note(player, PLAYER_EVENT_SPELL_LEARNED, 0, message->spell.id, NULL, NULL);
    } else if (message->type == MESSAGE_REMOVE_SPELL) {
        forget(player, message->spell.id);
    }
}
