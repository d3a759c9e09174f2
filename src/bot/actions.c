#include "bot/actions.h"

#include <strings.h>

#include "bot/bot_local.h"

#define WALK_KEYS (KEY_PACE | KEY_OPEN_DOORS)
#define A_WALK    300.0 /* seconds */
#define A_MOMENT  60.0

const struct action action_table[] = {
    {"sequence", "Does its steps in order", KEY_STEPS, .run = run_sequence},
    {"repeat", "Does its steps over and over: so many times, for so long, or for ever", KEY_STEPS,
     KEY_TIMES | KEY_FOR, .run = run_repeat},
    {"choose", "Does one of its steps, drawn by their weights", KEY_STEPS, .run = run_choose},
    {"bot", "Does the steps of another bot, once", KEY_BOT, .run = run_sequence},
    {"wait", "Stands still", KEY_FOR, .run = run_wait},
    {"checkpoint", "Stands until 30 s after the arrival, then records the ledger and a frame", 0,
     KEY_NAME, NEEDS_WORLD, .run = run_checkpoint},

    {"go", "Runs or walks to a place or an object", KEY_PLACE | KEY_TARGET, WALK_KEYS | KEY_WITHIN,
     NEEDS_PEACE, OBJECT_ANY, A_WALK, run_go},
    {"wander", "Goes to a random spot near a place, or near where it arrived", 0,
     KEY_PLACE | KEY_WITHIN | KEY_PACE, NEEDS_PEACE, OBJECT_ANY, A_WALK, run_wander},
    {"follow", "Keeps near an object, by default the nearest player", KEY_FOR,
     WALK_KEYS | KEY_TARGET | KEY_WITHIN, NEEDS_PEACE, OBJECT_PLAYER, 0, run_follow},
    {"jump", "Jumps on the spot", 0, KEY_POWER, NEEDS_PEACE, OBJECT_ANY, A_MOMENT, run_jump},
    {"portal", "Walks into a portal, or uses it, and waits to arrive", 0, WALK_KEYS | KEY_TARGET,
     NEEDS_PEACE, OBJECT_PORTAL, A_WALK, run_portal},
    {"travel", "Gets to a place, or to the next of a route, as the scenario's \"travel\" says",
     KEY_DESTINATION | KEY_ROUTE, KEY_STOP, NEEDS_PEACE, OBJECT_PORTAL, A_WALK, run_travel},
    {"recall", "Recalls to the lifestone", 0, 0, NEEDS_PEACE, OBJECT_ANY, A_WALK, run_recall},

    {"use", "Goes to an object and uses it", KEY_TARGET, WALK_KEYS, NEEDS_PEACE, OBJECT_ANY, A_WALK,
     run_use},
    {"attack", "Goes to a monster and fights until it is dead, or for so long", 0,
     WALK_KEYS | KEY_TARGET | KEY_POWER | KEY_FOR, NEEDS_WORLD, OBJECT_MONSTER, A_WALK, run_attack},
    {"identify", "Asks for an object's appraisal", 0, KEY_TARGET, NEEDS_WORLD, OBJECT_ANY, A_MOMENT,
     run_identify},
    {"pick_up", "Goes to an item and picks it up", 0, WALK_KEYS | KEY_TARGET, NEEDS_PEACE,
     OBJECT_ITEM, A_WALK, run_pick_up},
    {"drop", "Drops what it last picked up", 0, 0, NEEDS_PEACE, OBJECT_ANY, A_MOMENT, run_drop},
    {"give", "Goes to somebody and gives an item from its pack", KEY_ITEM, WALK_KEYS | KEY_TARGET,
     NEEDS_PEACE, OBJECT_NPC, A_WALK, run_give},

    {"say", "Speaks to those nearby", KEY_TEXT, 0, NEEDS_WORLD, OBJECT_ANY, A_MOMENT, run_say},
    {"tell", "Tells a named player; by default one in sight, or else itself", KEY_TEXT, KEY_TO,
     NEEDS_WORLD, OBJECT_ANY, A_MOMENT, run_tell},
    {"emote", "Acts out a text", KEY_TEXT, 0, NEEDS_WORLD, OBJECT_ANY, A_MOMENT, run_emote},
    {"command", "Sends an @command and waits for a reply", KEY_TEXT, KEY_EXPECT, NEEDS_WORLD,
     OBJECT_ANY, A_MOMENT, run_command},

    {"log_off", "Logs off and disconnects", .need = NEEDS_WORLD, .run = run_log_off},
    {"vanish", "Goes silent, as a client that crashed", .need = NEEDS_WORLD, .run = run_vanish},
    {"log_in", "Logs in again and enters the world", .run = run_log_in},
    {NULL},
};

const struct action *action_find(const char *name)
{
    const struct action *action = action_table;
    while (action->name && strcasecmp(action->name, name) != 0)
        action++;
    return action->name ? action : NULL;
}
