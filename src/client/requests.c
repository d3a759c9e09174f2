/* What a player can ask of the server, and which of the server's messages confirms each. */

#include "base/text.h"
#include "client/client_local.h"
#include "client/refusals.h"

#define RECALL_TIMEOUT_SECONDS 30.0 /* its animation takes about 15 s */
#define REST_OF_ANSWER_SECONDS 2.0
#define DOOR_SWING_SECONDS     5.0
#define FIGHT_TIMEOUT_SECONDS  120.0
#define UNTIMED                OPERATION_COUNT

enum {
    ATTACK_HEIGHT_MEDIUM = 2
};

enum answer {
    ANSWER_NONE,
    ANSWER_BEGUN, /* ends the operation, while the request goes on */
    ANSWER_PART,  /* the rest must follow soon; see settle_partial_answer */
    ANSWER_YES,
    ANSWER_NO,
    ANSWER_TOO_LATE, /* somebody else was first */
};

struct question {
    const struct request *request;
    const struct message *message;
    uint32_t player;
    const struct object *target; /* NULL if there is none, or it has gone */
    struct answer_marks *marks;
    bool begun;
    uint32_t refusal;
    const char *remark;
};

static enum answer answer_portal(const struct question *q)
{
    if (q->message->type == MESSAGE_PLAYER_TELEPORT)
        return ANSWER_YES;
    return q->refusal ? ANSWER_NO : ANSWER_NONE;
}

/* UseDone comes even when nothing was done, so a door must also move. A locked one gives a
 * transient text, and one that is still swinging for somebody else gives nothing. */
static enum answer answer_use(const struct question *q)
{
    const struct message *message = q->message;
    bool is_door = q->target && q->target->description & DESCRIPTION_DOOR;
    if (message->type == MESSAGE_UPDATE_MOTION && message->motion.guid == q->request->target)
        q->marks->moved = true;
    else if (message->type == MESSAGE_USE_DONE)
        q->marks->done = true;
    else
        return is_door && message->type == MESSAGE_TRANSIENT_TEXT ? ANSWER_NO : ANSWER_NONE;
    if (!q->marks->done)
        return ANSWER_NONE;
    if (q->refusal)
        return ANSWER_NO;
    return is_door && !q->marks->moved ? ANSWER_PART : ANSWER_YES;
}

static const struct movement *own_movement(const struct question *q)
{
    const struct message *message = q->message;
    bool own = message->type == MESSAGE_UPDATE_MOTION && message->motion.guid == q->player;
    return own && !message->motion.autonomous ? &message->motion.movement : NULL;
}

static enum answer answer_stance(const struct question *q)
{
    const struct movement *movement = own_movement(q);
    bool wants_peace = q->request->kind == REQUEST_PEACE;
    return movement && movement->stance && (movement->stance == STANCE_NON_COMBAT) == wants_peace
               ? ANSWER_YES
               : ANSWER_NONE;
}

/* ACE ends every run of attacks alike, so only a swing shows that one was accepted. It gives no
 * reason when the target is already dead. */
static enum answer answer_attack(const struct question *q)
{
    const struct movement *movement = own_movement(q);
    if (movement && movement->type == MOVEMENT_STATE &&
        (movement->state.action_count > 0 || movement->state.forward.command & MOTION_CLASS_ACTION))
        return ANSWER_BEGUN;
    if (q->message->type != MESSAGE_ATTACK_DONE || q->message->code == WEENIE_ERROR_NONE)
        return ANSWER_NONE;
    if (q->begun)
        return ANSWER_YES;
    return q->refusal || *q->remark ? ANSWER_NO : ANSWER_TOO_LATE;
}

static enum answer answer_jump(const struct question *q)
{
    return q->message->type == MESSAGE_UPDATE_VECTOR && q->message->vector.guid == q->player
               ? ANSWER_YES
               : ANSWER_NONE;
}

static enum answer answer_speech(const struct question *q)
{
    enum message_type type = q->message->type;
    bool spoken = type == MESSAGE_SPEECH || type == MESSAGE_EMOTE;
    return spoken && q->message->chat.sender_guid == q->player ? ANSWER_YES : ANSWER_NONE;
}

static enum answer answer_tell(const struct question *q)
{
    if (q->message->type == MESSAGE_SYSTEM_CHAT && q->message->chat.type == CHAT_OWN_TELL)
        return ANSWER_YES;
    if (q->message->type == MESSAGE_TOLD && q->message->chat.sender_guid == q->player)
        return ANSWER_YES; /* a tell to oneself has no line of its own */
    if (q->refusal == WEENIE_ERROR_NOT_ONLINE && q->request->target)
        return ANSWER_TOO_LATE;
    return q->refusal ? ANSWER_NO : ANSWER_NONE;
}

static enum answer answer_identify(const struct question *q)
{
    const struct message *message = q->message;
    return message->type == MESSAGE_IDENTIFIED && message->appraisal.guid == q->request->target
               ? ANSWER_YES
               : ANSWER_NONE;
}

/* The refusal has the same codes whether the item has gone or the pack cannot take it. ACE words
 * the reason beforehand; and the news that somebody else took the item can come afterwards. */
static enum answer answer_pick_up(const struct question *q)
{
    const struct message *message = q->message;
    if (message->type == MESSAGE_ITEM_CONTAINED && message->item.guid == q->request->target)
        return ANSWER_YES;
    if (message->type == MESSAGE_INVENTORY_FAILED && message->item.guid == q->request->target) {
        bool has_code = message->item.error != WEENIE_ERROR_NONE &&
                        message->item.error != WEENIE_ERROR_CANCELLED;
        if (has_code || q->refusal || (*q->remark && !strstr(q->remark, "item not found")))
            return ANSWER_NO;
        q->marks->done = true;
    }
    if (!q->marks->done)
        return ANSWER_NONE;
    return q->target && q->target->position.cell && !q->target->container ? ANSWER_PART
                                                                          : ANSWER_TOO_LATE;
}

static enum answer answer_drop(const struct question *q)
{
    if (q->message->type == MESSAGE_ITEM_DROPPED && q->message->guid == q->request->target)
        return ANSWER_YES;
    return q->message->type == MESSAGE_INVENTORY_FAILED ? ANSWER_NO : ANSWER_NONE;
}

/* The line of text is all that tells of one item taken from a stack. The reason for a refusal can
 * come before or after the news of it. */
static enum answer answer_give(const struct question *q)
{
    const struct message *message = q->message;
    if ((message->type == MESSAGE_ITEM_CONTAINED && message->item.guid == q->request->item) ||
        (message->type == MESSAGE_SYSTEM_CHAT && text_starts(message->chat.text, "You give ")))
        return ANSWER_YES;
    if (q->refusal)
        return ANSWER_NO;
    return message->type == MESSAGE_INVENTORY_FAILED ? ANSWER_PART : ANSWER_NONE;
}

static enum answer answer_command(const struct question *q)
{
    if (q->message->type != MESSAGE_SYSTEM_CHAT)
        return ANSWER_NONE;
    const struct chat *reply = &q->message->chat;
    if (q->request->expect && strcasestr(reply->text, q->request->expect))
        return ANSWER_YES;
    if (text_starts(reply->text, "Unknown command") ||
        text_starts(reply->text, "Invalid parameter count"))
        return ANSWER_NO;
    bool of_play = reply->type == CHAT_OWN_TELL || reply->type == CHAT_COMBAT ||
                   reply->type == CHAT_MAGIC || reply->type == CHAT_RECALL;
    return of_play || q->request->expect ? ANSWER_NONE : ANSWER_YES;
}

static const struct request_rule {
    enum message_type type;
    enum operation operation;
    enum answer (*answer)(const struct question *question);
} rules[] = {
    [REQUEST_PORTAL] = {MESSAGE_AUTONOMOUS_POSITION, OPERATION_TELEPORT, answer_portal},
    [REQUEST_USE_PORTAL] = {MESSAGE_USE, OPERATION_TELEPORT, answer_portal},
    [REQUEST_USE] = {MESSAGE_USE, OPERATION_USE, answer_use},
    [REQUEST_COMBAT] = {MESSAGE_CHANGE_COMBAT_MODE, UNTIMED, answer_stance},
    [REQUEST_PEACE] = {MESSAGE_CHANGE_COMBAT_MODE, UNTIMED, answer_stance},
    [REQUEST_ATTACK] = {MESSAGE_MELEE_ATTACK, OPERATION_ATTACK, answer_attack},
    [REQUEST_JUMP] = {MESSAGE_JUMP, OPERATION_JUMP, answer_jump},
    [REQUEST_SAY] = {MESSAGE_TALK, OPERATION_CHAT, answer_speech},
    [REQUEST_TELL] = {MESSAGE_TELL, OPERATION_CHAT, answer_tell},
    [REQUEST_EMOTE] = {MESSAGE_SEND_EMOTE, OPERATION_CHAT, answer_speech},
    [REQUEST_IDENTIFY] = {MESSAGE_IDENTIFY, OPERATION_IDENTIFY, answer_identify},
    [REQUEST_PICK_UP] = {MESSAGE_PUT_IN_CONTAINER, OPERATION_PICK_UP, answer_pick_up},
    [REQUEST_DROP] = {MESSAGE_DROP, OPERATION_DROP, answer_drop},
    [REQUEST_GIVE] = {MESSAGE_GIVE, OPERATION_GIVE, answer_give},
    [REQUEST_RECALL] = {MESSAGE_RECALL_LIFESTONE, OPERATION_RECALL, answer_portal},
    [REQUEST_COMMAND] = {MESSAGE_TALK, OPERATION_COMMAND, answer_command},
};

/* False if the player's body cannot do it now. */
static bool send_request(struct client *client, const struct request *request)
{
    struct connection *connection = client->connection;
    struct message message = {.type = rules[request->kind].type};
    reports_send_keys(client);
    switch (message.type) {
    case MESSAGE_AUTONOMOUS_POSITION:
        connection->reports.held = false;
        reports_send_position(client);
        return true;
    case MESSAGE_JUMP:
        message.jump = (struct jump_report){request->power, .stamps = reports_stamps(client)};
        if (!physics_jump(connection->physics, request->power, client->now, &message.jump.velocity))
            return false;
        break;
    case MESSAGE_CHANGE_COMBAT_MODE:
        message.code = request->kind == REQUEST_COMBAT ? COMBAT_MELEE : COMBAT_PEACE;
        break;
    case MESSAGE_MELEE_ATTACK:
        message.attack =
            (struct attack_request){request->target, ATTACK_HEIGHT_MEDIUM, request->power};
        break;
    case MESSAGE_TALK:
    case MESSAGE_TELL:
    case MESSAGE_SEND_EMOTE:
        message.chat = (struct chat){.text = request->text, .recipient = request->recipient};
        break;
    case MESSAGE_PUT_IN_CONTAINER:
        message.item = (struct item){.guid = request->target, .container = connection->player};
        break;
    case MESSAGE_GIVE:
        message.item =
            (struct item){.guid = request->item, .container = request->target, .amount = 1};
        break;
    default:
        message.guid = request->target;
    }
    login_send(connection->login, &message);
    return true;
}

bool client_request(struct client *client, const struct request *request)
{
    struct connection *connection = client->connection;
    if (client_state(client) != CLIENT_IN_WORLD || connection->dead ||
        client_request_state(client) == REQUEST_PENDING)
        return false;

    /* Most answers do not say what they answer, but the server keeps their order. So a ping that
     * is sent first marks the end of the answers to everything earlier. */
    struct pending_request *asked = &connection->asked;
    if (connection->answers_owed)
        asked->after_pings = pings_send_marker(client);
    connection->answers_owed = false;
    if (!send_request(client, request))
        return false;
    connection->answers_owed = request->kind == REQUEST_COMMAND; /* of any number of lines */

    const struct request_rule *rule = &rules[request->kind];
    double timeout =
        request->kind == REQUEST_RECALL ? RECALL_TIMEOUT_SECONDS : ANSWER_TIMEOUT_SECONDS;
    *asked = (struct pending_request){*request, REQUEST_PENDING, .made = client->now,
                                      .after_pings = asked->after_pings,
                                      .deadline = client->now + MAX(timeout, request->patience)};
    if (rule->operation != UNTIMED)
        asked->watch = stopwatch_start(client, rule->operation);
    return true;
}

enum request_state client_request_state(const struct client *client)
{
    return client->connection ? client->connection->asked.state : REQUEST_FORESTALLED;
}

void client_cancel_attack(struct client *client)
{
    if (client_request_state(client) == REQUEST_PENDING &&
        client->connection->asked.request.kind == REQUEST_ATTACK)
        login_send(client->connection->login, &(struct message){.type = MESSAGE_CANCEL_ATTACK});
}

static void send_untimed(struct client *client, const struct message *message)
{
    if (!client->connection)
        return;
    login_send(client->connection->login, message);
    client->connection->answers_owed = true;
}

void client_type(struct client *client, const char *text)
{
    send_untimed(client, &(struct message){.type = MESSAGE_TALK, .chat.text = text});
}

void client_tell(struct client *client, const char *recipient, const char *text)
{
    send_untimed(client, &(struct message){.type = MESSAGE_TELL,
                                           .chat = {.text = text, .recipient = recipient}});
}

/* A command's arguments are left out, since they can be passwords. */
static void name_subject(const struct client *client, char *text, size_t size)
{
    const struct request *request = &client->connection->asked.request;
    const struct object *target = object_table_find(client_objects(client), request->target);
    const char *subject = target ? target->name : request->text;
    bool is_command = !target && (*subject == '@' || *subject == '/');
    int length = (int)strcspn(subject, is_command ? " \t" : "");
    text_append(text, size, "%.*s%s", length, subject, *subject ? ": " : "");
}

static void fail(struct client *client, double time, enum timing_outcome outcome,
                 const char *reason)
{
    struct pending_request *asked = &client->connection->asked;
    char detail[512] = "";
    name_subject(client, detail, sizeof detail);
    text_append(detail, sizeof detail, "%s, at %s", reason,
                position_text(&client_player(client)->position).text);
    asked->state = outcome == TIMING_REFUSED ? REQUEST_REFUSED : REQUEST_UNANSWERED;
    client->connection->answers_owed = true;
    if (asked->watch.running)
        stopwatch_fail(client, &asked->watch, time, outcome, "%s", detail);
    else /* a change of stance, or a fight that had begun */
        client->hooks.failed(client->hooks.context, "combat-unanswered", detail);
}

static void fail_refused(struct client *client, const struct message *message, double received)
{
    const struct pending_request *asked = &client->connection->asked;
    char reason[192] = "";
    if (message->type == MESSAGE_SYSTEM_CHAT)
        text_copy(reason, sizeof reason, message->chat.text);
    else
        text_copy(reason, sizeof reason,
                  *asked->remark ? asked->remark : refusal_text(asked->refusal));
    if (asked->refusal)
        text_append(reason, sizeof reason, " (error 0x%X)", asked->refusal);
    fail(client, received, TIMING_REFUSED, reason);
}

static void forestall(struct connection *connection)
{
    connection->asked.state = REQUEST_FORESTALLED;
    connection->asked.watch.running = false;
    connection->answers_owed = true;
}

static uint32_t refusal_in(const struct message *message)
{
    uint32_t code = WEENIE_ERROR_NONE;
    if (message->type == MESSAGE_WEENIE_ERROR || message->type == MESSAGE_USE_DONE)
        code = message->code;
    else if (message->type == MESSAGE_WEENIE_ERROR_TEXT)
        code = message->chat.type;
    bool notice = code == WEENIE_ERROR_TELEPORTED || code == WEENIE_ERROR_ENTERED_CHANNEL ||
                  code == WEENIE_ERROR_GLOBAL_CHAT_ON;
    return notice ? WEENIE_ERROR_NONE : code;
}

void requests_handle(struct client *client, const struct message *message, double received)
{
    struct connection *connection = client->connection;
    struct pending_request *asked = &connection->asked;
    /* A message can have lain in the socket since before the request was made. */
    if (asked->state != REQUEST_PENDING || received < asked->made ||
        connection->pings.answered < asked->after_pings)
        return;
    if (refusal_in(message))
        asked->refusal = refusal_in(message);
    if (message->type == MESSAGE_TRANSIENT_TEXT)
        text_copy(asked->remark, sizeof asked->remark, message->chat.text);
    struct question question = {
        &asked->request,    message,
        connection->player, object_table_find(connection->objects, asked->request.target),
        &asked->marks,      !asked->watch.running,
        asked->refusal,     asked->remark};

    switch (connection->dead ? ANSWER_TOO_LATE : rules[asked->request.kind].answer(&question)) {
    case ANSWER_NONE:
        break;
    case ANSWER_BEGUN:
        if (asked->watch.running)
            asked->deadline = client->now + FIGHT_TIMEOUT_SECONDS;
        stopwatch_succeed(client, &asked->watch, received);
        break;
    case ANSWER_PART:
        if (!asked->answered_in_part)
            asked->deadline = client->now + REST_OF_ANSWER_SECONDS;
        asked->answered_in_part = true;
        break;
    case ANSWER_YES:
        asked->state = REQUEST_CONFIRMED;
        if (rules[asked->request.kind].operation == OPERATION_TELEPORT)
            portal_space_take_portal(client, question.target, asked->watch);
        else
            stopwatch_succeed(client, &asked->watch, received);
        asked->watch.running = false;
        break;
    case ANSWER_NO:
        fail_refused(client, message, received);
        break;
    case ANSWER_TOO_LATE:
        forestall(connection);
        break;
    }
}

/* The server has done nothing. That is a refusal, unless the target was seen to move for somebody
 * else just before. */
static void settle_partial_answer(struct client *client)
{
    const struct pending_request *asked = &client->connection->asked;
    const struct object *target = object_table_find(client_objects(client), asked->request.target);
    const struct entity *entity = target ? target->user : NULL;
    if (asked->request.kind == REQUEST_GIVE)
        fail(client, client->now, TIMING_REFUSED, "it was not taken");
    else if (!entity ||
             (entity->last_motion > 0 && entity->last_motion > asked->made - DOOR_SWING_SECONDS))
        forestall(client->connection);
    else
        fail(client, client->now, TIMING_REFUSED,
             asked->request.kind == REQUEST_USE ? "it did not move"
                                                : "the server left it lying; is the pack full?");
}

void requests_update(struct client *client)
{
    if (client->now < requests_due(client))
        return;
    client_cancel_attack(client);
    if (client->connection->asked.answered_in_part)
        settle_partial_answer(client);
    else
        fail(client, client->now, TIMING_UNANSWERED, "no answer");
}

double requests_due(const struct client *client)
{
    const struct pending_request *asked = &client->connection->asked;
    return asked->state == REQUEST_PENDING ? asked->deadline : INFINITY;
}
