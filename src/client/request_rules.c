/* game/requests.def as code: the message of each request, and what a message means for it. */

#include "base/text.h"
#include "client/client_local.h"

#define DOOR_SWING_SECONDS 5.0

#define MOTION_AIM_FIRST 0x4000001EU /* level, and then at each angle up and down */
#define MOTION_AIM_LAST  0x4000002AU

enum {
    ATTACK_HEIGHT_MEDIUM = 2,
    SOUND_LOCKED = 0x94,
};

/* ---- Words for the table's conditions ---- */

static bool is_door(const struct object *object)
{
    return object && object->description & DESCRIPTION_DOOR;
}

static bool was_swinging(const struct object *door, const struct pending_request *request)
{
    const struct entity *entity = door->user;
    return entity->last_motion > 0 && entity->last_motion > request->made - DOOR_SWING_SECONDS;
}

static bool lies_on_ground(const struct object *item)
{
    return item && item->position.cell && !item->container;
}

/* One that the server ordered, rather than an echo of the player's keys. */
static bool is_own_motion(const struct message *message, uint32_t player)
{
    return message->type == MESSAGE_UPDATE_MOTION && message->motion.guid == player &&
           !message->motion.autonomous;
}

static uint32_t new_stance(const struct message *message, uint32_t player)
{
    return is_own_motion(message, player) ? message->motion.movement.stance : 0;
}

static bool is_swing(const struct message *message, uint32_t player)
{
    const struct movement *movement = &message->motion.movement;
    return is_own_motion(message, player) && movement->type == MOVEMENT_STATE &&
           (movement->state.action_count || movement->state.forward.command & MOTION_CLASS_ACTION);
}

static bool is_aiming(const struct message *message, uint32_t player)
{
    const struct movement *movement = &message->motion.movement;
    return is_own_motion(message, player) && movement->type == MOVEMENT_STATE &&
           movement->state.forward.command >= MOTION_AIM_FIRST &&
           movement->state.forward.command <= MOTION_AIM_LAST;
}

static bool is_gesture(const struct message *message, uint32_t player)
{
    return is_own_motion(message, player) && message->motion.movement.type == MOVEMENT_STATE;
}

/* A line from the server itself that holds those words. */
static bool says(const struct message *message, const char *words)
{
    return message->type == MESSAGE_SYSTEM_CHAT && strstr(message->chat.text, words);
}

static bool has_reason(const struct pending_request *request)
{
    return request->error || *request->reason;
}

static bool was_told(const struct pending_request *request, const char *words)
{
    return strstr(request->reason, words) != NULL;
}

static bool is_kept_for_another(const struct pending_request *request)
{
    return was_told(request, "already in use by") || was_told(request, "the right to loot") ||
           was_told(request, "You may not loot");
}

static bool is_beyond_the_user(const struct pending_request *request)
{
    return was_told(request, "not high enough level") || was_told(request, "too recently") ||
           was_told(request, "trained to use");
}

static bool sounds_locked(const struct message *message, const struct pending_request *request)
{
    return message->type == MESSAGE_SOUND && message->effect.guid == request->target &&
           message->effect.id == SOUND_LOCKED;
}

static bool tells_of_failed_craft(const struct message *message)
{
    return message->type == MESSAGE_SYSTEM_CHAT && message->chat.type == CHAT_CRAFT &&
           strcasestr(message->chat.text, "fail");
}

static bool partner_cannot_trade(uint32_t error)
{
    return error == WEENIE_ERROR_IGNORES_TRADES || error == WEENIE_ERROR_ALREADY_TRADING ||
           error == WEENIE_ERROR_TRADE_IN_COMBAT || error == WEENIE_ERROR_TOO_FAR_TO_TRADE;
}

static bool is_news_of_play(const struct chat *line)
{
    return line->type == CHAT_OWN_TELL || line->type == CHAT_COMBAT || line->type == CHAT_MAGIC ||
           line->type == CHAT_RECALL;
}

/* ---- The table, read four times ---- */

#define OPERATION(...)

const struct request_rule request_rules[REQUEST_KIND_COUNT] = {
#define REQUEST(constant, name, operation, seconds, manner, ...)                                   \
    {name, OPERATION_##operation, seconds, MANNER_##manner},
#include "game/requests.def"
#undef REQUEST
};

struct message request_message(const struct request *request, const struct player *model)
{
    uint32_t player = model->guid;
#define SEND(...)                                                                                  \
    {                                                                                              \
        .type = MESSAGE_##__VA_ARGS__                                                              \
    }
#define REQUEST(constant, name, operation, seconds, manner, send, rules)                           \
    case REQUEST_##constant:                                                                       \
        return (struct message)send; /* NOLINT(bugprone-macro-parentheses): an initialiser */
    switch (request->kind) {
#include "game/requests.def"
#undef REQUEST
    default:
        return (struct message){0};
    }
}

#define GOT(constant) (message->type == MESSAGE_##constant)
#define GOT_WITH(constant, field, value)                                                           \
    (message->type == MESSAGE_##constant && message->field == (value))

#define RULE(condition, ...)                                                                       \
    if (condition)                                                                                 \
        return (struct answer){.kind = __VA_ARGS__};
#define CONFIRMED(condition)           RULE(condition, ANSWER_CONFIRMED)
#define REFUSED(condition)             RULE(condition, ANSWER_REFUSED)
#define FORESTALLED(condition)         RULE(condition, ANSWER_FORESTALLED)
#define REFUSED_FOR(condition, reason) RULE(condition, ANSWER_REFUSED, reason)
#define DECLINED(condition)            RULE(condition, ANSWER_DECLINED)
#define SEEN(condition)                RULE(condition, ANSWER_SEEN)
#define EXPLAINED(condition)           RULE(condition, ANSWER_EXPLAINED)
#define UNLUCKY(condition, word)       RULE(condition, ANSWER_UNLUCKY, word)
#define BEGUN(condition)               RULE(condition, ANSWER_BEGUN)
#define PARTIAL(condition, reason)     RULE(condition, ANSWER_PARTIAL, reason)

/* NOLINTBEGIN(bugprone-macro-parentheses): the rules are statements */
#define REQUEST(constant, name, operation, seconds, manner, send, rules)                           \
    static struct answer judge_##constant(const struct pending_request *request,                   \
                                          const struct message *message,                           \
                                          const struct object *target, uint32_t player)            \
    {                                                                                              \
        (void)request, (void)message, (void)target, (void)player;                                  \
        rules return (struct answer){.kind = ANSWER_NONE};                                         \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#include "game/requests.def"
#undef REQUEST

struct answer request_judge(const struct pending_request *request, const struct message *message,
                            const struct object *target, uint32_t player)
{
    static __typeof__(request_judge) *const judges[] = {
#define REQUEST(constant, ...) judge_##constant,
#include "game/requests.def"
#undef REQUEST
    };
    return judges[request->kind](request, message, target, player);
}

const char *request_kind_name(enum request_kind kind)
{
    return request_rules[kind].name;
}
