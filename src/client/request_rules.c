/* game/requests.def as code: the message of each request, and what a message means for it. */

#include "base/text.h"
#include "client/client_local.h"

#define DOOR_SWING_SECONDS 5.0

enum {
    ATTACK_HEIGHT_MEDIUM = 2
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

static bool is_news_of_play(const struct chat *line)
{
    return line->type == CHAT_OWN_TELL || line->type == CHAT_COMBAT || line->type == CHAT_MAGIC ||
           line->type == CHAT_RECALL;
}

/* ---- The table, read three times ---- */

#define OPERATION(...)
#define BODY  true
#define WORDS false

const struct request_rule request_rules[REQUEST_KIND_COUNT] = {
#define REQUEST(constant, name, operation, seconds, occupies_body, ...)                            \
    {name, OPERATION_##operation, seconds, occupies_body},
#include "game/requests.def"
#undef REQUEST
};

struct message request_message(const struct request *request, uint32_t player)
{
#define SEND(...)                                                                                  \
    {                                                                                              \
        .type = MESSAGE_##__VA_ARGS__                                                              \
    }
#define REQUEST(constant, name, operation, seconds, occupies_body, send, rules)                    \
    if (request->kind == REQUEST_##constant)                                                       \
        return (struct message)send; /* NOLINT(bugprone-macro-parentheses): an initialiser */
#include "game/requests.def"
#undef REQUEST
    return (struct message){0};
}

#define GOT(constant) (message->type == MESSAGE_##constant)
#define GOT_WITH(constant, field, value)                                                           \
    (message->type == MESSAGE_##constant && message->field == (value))

#define RULE(condition, ...)                                                                       \
    if (condition)                                                                                 \
        return (struct answer){.kind = __VA_ARGS__};
#define CONFIRMED(condition)       RULE(condition, ANSWER_CONFIRMED)
#define REFUSED(condition)         RULE(condition, ANSWER_REFUSED)
#define FORESTALLED(condition)     RULE(condition, ANSWER_FORESTALLED)
#define BEGUN(condition)           RULE(condition, ANSWER_BEGUN)
#define PARTIAL(condition, reason) RULE(condition, ANSWER_PARTIAL, reason)

struct answer request_judge(const struct pending_request *request, const struct message *message,
                            const struct object *target, uint32_t player)
{
#define REQUEST(constant, name, operation, seconds, occupies_body, send, rules)                    \
    if (request->kind == REQUEST_##constant) {                                                     \
        rules                                                                                      \
    }
#include "game/requests.def"
#undef REQUEST
    return (struct answer){.kind = ANSWER_NONE};
}

const char *request_kind_name(enum request_kind kind)
{
    return request_rules[kind].name;
}
