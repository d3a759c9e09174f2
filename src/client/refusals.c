#include "client/refusals.h"

uint32_t refusal_code(const struct message *message)
{
    uint32_t code = WEENIE_ERROR_NONE;
    if (message->type == MESSAGE_WEENIE_ERROR || message->type == MESSAGE_USE_DONE)
        code = message->code;
    else if (message->type == MESSAGE_WEENIE_ERROR_TEXT)
        code = message->chat.type;
    else if (message->type == MESSAGE_INVENTORY_FAILED &&
             message->item.error != WEENIE_ERROR_CANCELLED)
        code = message->item.error;
    bool notice = code == WEENIE_ERROR_TELEPORTED || code == WEENIE_ERROR_ENTERED_CHANNEL ||
                  code == WEENIE_ERROR_GLOBAL_CHAT_ON;
    return notice ? WEENIE_ERROR_NONE : code;
}

static const struct {
    uint32_t code;
    const char *text;
} reasons[] = {
    {WEENIE_ERROR_TOO_BUSY, "the character is too busy"},
    {WEENIE_ERROR_MOVED_TOO_FAR, "the character moved too far"},
    {WEENIE_ERROR_NOT_ONLINE, "nobody of that name is online"},
    {WEENIE_ERROR_RECALLS_DISABLED,
     "recalls are disabled until the character leaves the training academy"},

    /* Of portals: */
    {WEENIE_ERROR_PORTAL_TOO_SOON, "the last portal was under 3.5 s ago"},
    {WEENIE_ERROR_LEVEL_TOO_LOW, "the character's level is too low for it"},
    {WEENIE_ERROR_LEVEL_TOO_HIGH, "the character's level is too high for it"},
    {WEENIE_ERROR_QUEST_NEEDED, "it needs a quest"},
    {0x43E, "the character solved its quest too recently"},
    {0x43F, "the character has solved its quest too often"},
    {0x446, "the character solved its quest too long ago"},
    {0x45C, "player killers may not use it"},
    {0x45D, "only player killers may use it"},
    {0x4A8, "only advocates may use it"},
    {0x4AA, "no player may use it"},
    {0x4C4, "only the house's guests may use it"},
    {0x4CC, "the character fought another player too recently"},
    {0x554, "the account lacks an expansion"},
    {0x58F, "only Olthoi may use it"},
    {0x591, "the character is still weakened by a death"},
    {0x592, "the account must be two weeks old"},

    /* Of gifts: */
    {0x3EF, "the recipient takes no gifts now"},
    {0x46A, "the recipient does not want it"},
    {0x4CD, "the recipient only looked at it"},
    {0x4CE, "the recipient is busy with somebody"},
};

const char *refusal_text(uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        if (reasons[i].code == code)
            return reasons[i].text;
    return "the server refused";
}
