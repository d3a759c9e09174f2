/* The actions that send text. */

#include "base/text.h"
#include "bot/bot_local.h"

enum phase {
    ASKING,
    AWAITING,
};

static void address(struct bot *bot, const struct step *step, struct request *request)
{
    const char *name = step->recipient;
    if (!name) {
        const struct object *player =
            target_select(bot, &(struct selector){.pick = PICK_RANDOM}, OBJECT_PLAYER);
        player = player ? player : client_player(bot->client);
        request->target = player->id.guid;
        name = player->name + (player->name[0] == '+'); /* which marks staff */
    }
    request->recipient = name;
}

static enum progress send_text(struct bot *bot, struct activity *activity, enum request_kind kind)
{
    if (activity->phase == AWAITING)
        return bot_await_answer(bot);
    const struct step *step = activity->step;
    const char *text = step->text.items[random_below(&bot->random, (uint32_t)step->text.count)];
    char command[REQUEST_TEXT_BYTES] = "";
    text_append(command, sizeof command, "@%s", text + strspn(text, "@/"));
    struct request request = {kind, .text = kind == REQUEST_COMMAND ? command : text,
                              .expect = step->expect};
    if (kind == REQUEST_TELL)
        address(bot, step, &request);
    return activity_ask(bot, activity, &request, AWAITING);
}

enum progress run_say(struct bot *bot, struct activity *activity)
{
    return send_text(bot, activity, REQUEST_SAY);
}

enum progress run_tell(struct bot *bot, struct activity *activity)
{
    return send_text(bot, activity, REQUEST_TELL);
}

enum progress run_emote(struct bot *bot, struct activity *activity)
{
    return send_text(bot, activity, REQUEST_EMOTE);
}

enum progress run_command(struct bot *bot, struct activity *activity)
{
    return send_text(bot, activity, REQUEST_COMMAND);
}
