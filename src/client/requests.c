/*
 * Sends requests, matches the server's answers to them, and times them.
 *
 * Most answers do not say what they answer, but the server keeps their order. So whenever an
 * earlier answer may still come, an untimed ping goes first:
 *
 *   sent       ping 7   tell        ping 8   command
 *   received        pong 7   error       pong 8   reply
 *                        `-- the tell's turn --'
 *
 * Nothing from before that ping's response answers the request. From then until the next response
 * it is the request's turn, and an error is its own. An error in nobody's turn belongs to the
 * request that occupies the body, since the server answers no other kind late.
 */

#include "base/text.h"
#include "client/client_local.h"
#include "client/refusals.h"

#define REST_OF_ANSWER_SECONDS 2.0
#define BEGUN_TIMEOUT_SECONDS  120.0

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its argument
#define EACH_PENDING(request, connection)                                                          \
    for (struct pending_request *request = (connection)->requests.list;                            \
         request < (connection)->requests.list + REQUESTS_REMEMBERED; request++)                   \
        if (request->state == REQUEST_PENDING)
// NOLINTEND(bugprone-macro-parentheses)

static bool occupies_body(enum request_kind kind)
{
    return request_rules[kind].manner == MANNER_BODY;
}

static struct pending_request *body_request(struct connection *connection)
{
    EACH_PENDING (request, connection)
        if (occupies_body(request->kind))
            return request;
    return NULL;
}

/* The one that was settled and is oldest, or NULL if all are pending. */
static struct pending_request *free_entry(struct requests *requests)
{
    struct pending_request *oldest = NULL;
    for (size_t i = 0; i < REQUESTS_REMEMBERED; i++)
        if (requests->list[i].state != REQUEST_PENDING &&
            (!oldest || requests->list[i].id < oldest->id))
            oldest = &requests->list[i];
    return oldest;
}

/* False if the player's body cannot do it now. */
static bool send_request(struct client *client, const struct request *request)
{
    struct connection *connection = client->connection;
    struct message message = request_message(request, connection->model);
    reports_send_keys(client);
    if (message.type == MESSAGE_AUTONOMOUS_POSITION) {
        connection->reports.held = false;
        reports_send_position(client);
        return true;
    }
    if (message.type == MESSAGE_JUMP) {
        message.jump.stamps = reports_stamps(client);
        if (!physics_jump(connection->physics, request->power, client->now, &message.jump.velocity))
            return false;
    }
    observer_note_sent(client, &message);
    login_send(connection->login, &message);
    return true;
}

request_id client_request(struct client *client, const struct request *request)
{
    struct connection *connection = client->connection;
    const struct request_rule *rule = &request_rules[request->kind];
    if (client_state(client) != CLIENT_IN_WORLD || connection->dead)
        return 0;
    struct requests *requests = &connection->requests;
    struct pending_request *entry = free_entry(requests);
    if (!entry || (occupies_body(request->kind) && body_request(connection)))
        return 0;
    if (requests->answers_owed || requests->pending_count > 0)
        requests->last_marker = pings_send_marker(client);
    requests->answers_owed = false;
    if (!send_request(client, request))
        return 0;
    requests->answers_owed = request->kind == REQUEST_COMMAND; /* of any number of lines */
    requests->pending_count++;

    *entry = (struct pending_request){
        .id = ++client->last_request,
        .kind = request->kind,
        .state = REQUEST_PENDING,
        .target = request->target,
        .item = request->item,
        .number = request->number,
        .made = client->now,
        .deadline = client->now + MAX(rule->timeout_seconds, request->patience),
        .marker = requests->last_marker,
        .pings_before = connection->pings.sent,
    };
    text_copy(entry->text, sizeof entry->text, request->text ? request->text : "");
    text_copy(entry->expect, sizeof entry->expect, request->expect ? request->expect : "");
    if (rule->operation != OPERATION_NONE)
        entry->watch = stopwatch_start(client, rule->operation);
    if (rule->manner == MANNER_FENCED)
        pings_send_marker(client);
    return entry->id;
}

struct request_result client_request_result(const struct client *client, request_id id)
{
    for (size_t i = 0; id && client->connection && i < REQUESTS_REMEMBERED; i++) {
        const struct pending_request *request = &client->connection->requests.list[i];
        if (request->id != id)
            continue;
        if (request->state == REQUEST_REFUSED || request->state == REQUEST_UNANSWERED)
            return (struct request_result){request->state, request->error, request->reason};
        return (struct request_result){request->state, 0,
                                       request->state == REQUEST_UNLUCKY ? request->luck : ""};
    }
    return (struct request_result){REQUEST_FORESTALLED, 0, ""};
}

bool client_has_pending_request(const struct client *client)
{
    return client->connection && client->connection->requests.pending_count > 0;
}

void client_cancel_attack(struct client *client)
{
    const struct pending_request *request =
        client->connection ? body_request(client->connection) : NULL;
    if (request && request_rules[request->kind].operation == OPERATION_ATTACK)
        login_send(client->connection->login, &(struct message){.type = MESSAGE_CANCEL_ATTACK});
}

static void send_untimed(struct client *client, const struct message *message)
{
    if (!client->connection)
        return;
    login_send(client->connection->login, message);
    client->connection->requests.answers_owed = true;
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

static void settle(struct client *client, struct pending_request *request, enum request_state state)
{
    struct requests *requests = &client->connection->requests;
    request->state = state;
    request->watch.running = false;
    requests->pending_count--;
    requests->answers_owed |= state != REQUEST_CONFIRMED && state != REQUEST_UNLUCKY;
}

/* A command's arguments are left out, since they can be passwords. */
static void name_subject(const struct client *client, const struct pending_request *request,
                         char *out, size_t size)
{
    const struct object *target = object_table_find(client_objects(client), request->target);
    const char *text = request->text;
    if (target && request_rules[request->kind].operation == OPERATION_CHAT)
        text = "";
    text_append(out, size, "%.*s%s%s",
                (int)strcspn(text, *text == '@' || *text == '/' ? " \t" : ""), text,
                *text && target ? ", " : "", target ? target->name : "");
    text_append(out, size, "%s", *out ? ": " : "");
}

static bool is_of_combat(enum request_kind kind)
{
    return kind == REQUEST_COMBAT || kind == REQUEST_PEACE ||
           request_rules[kind].operation == OPERATION_ATTACK;
}

static void fail(struct client *client, struct pending_request *request, double time,
                 enum timing_outcome outcome, const char *reason)
{
    if (reason)
        text_copy(request->reason, sizeof request->reason, reason);
    if (request->error && outcome == TIMING_REFUSED)
        text_append(request->reason, sizeof request->reason, " (error 0x%X)", request->error);
    char detail[512] = "";
    name_subject(client, request, detail, sizeof detail);
    text_append(detail, sizeof detail, "%s, at %s", request->reason,
                position_text(&client_player(client)->position).text);

    /* What had begun has its sample, and a refusal is none. */
    request->watch.running |= request->begun && outcome == TIMING_REFUSED;
    if (request->watch.running)
        stopwatch_fail(client, &request->watch, time, outcome, "%s", detail);
    else /* it has no operation, or that had ended */
        client->hooks.failed(
            client->hooks.context,
            is_of_combat(request->kind) ? "combat-unanswered" : "request-unanswered", detail);
    settle(client, request, outcome == TIMING_REFUSED ? REQUEST_REFUSED : REQUEST_UNANSWERED);
}

/* An error or a transient text, which says nothing of what it is about. */
static bool is_bare_reason(const struct message *message)
{
    return message->type == MESSAGE_WEENIE_ERROR || message->type == MESSAGE_WEENIE_ERROR_TEXT ||
           message->type == MESSAGE_TRANSIENT_TEXT;
}

static void collect_evidence(struct pending_request *request, const struct message *message)
{
    if (refusal_code(message) && (is_bare_reason(message) || occupies_body(request->kind)))
        request->error = refusal_code(message);
    if (message->type == MESSAGE_TRANSIENT_TEXT)
        text_copy(request->reason, sizeof request->reason, message->chat.text);
    if (message->type == MESSAGE_UPDATE_MOTION && message->motion.guid == request->target)
        request->target_moved = true;
}

/* The server's own words come first, then those for its code, and then the rule's. NULL stands for
 * those that the request already has. */
static const char *reason_for_refusal(const struct pending_request *request,
                                      const struct message *message, const char *of_rule)
{
    if (message->type == MESSAGE_SYSTEM_CHAT)
        return message->chat.text;
    if (*request->reason)
        return NULL;
    return of_rule && !request->error ? of_rule : refusal_text(request->error);
}

/* These can settle several requests at once. */
static bool shares_answer(const struct message *message)
{
    return message->type == MESSAGE_PING_RESPONSE || message->type == MESSAGE_CLOSE_TRADE;
}

/* True if the message confirmed or refused it, and so answers no other request. */
static bool offer(struct client *client, struct pending_request *request,
                  const struct message *message, double received)
{
    const struct object *target = object_table_find(client_objects(client), request->target);
    collect_evidence(request, message);
    request->turn_over = client->connection->pings.answered > request->pings_before;
    struct answer answer = request_judge(request, message, target, client->connection->player);
    switch (answer.kind) {
    case ANSWER_NONE:
        break;
    case ANSWER_BEGUN:
        if (!request->begun)
            request->deadline = client->now + BEGUN_TIMEOUT_SECONDS;
        request->begun = true;
        stopwatch_succeed(client, &request->watch, received);
        break;
    case ANSWER_PARTIAL:
        if (!request->partial)
            request->deadline = client->now + REST_OF_ANSWER_SECONDS;
        request->partial = answer.reason;
        break;
    case ANSWER_SEEN:
        request->seen = true;
        break;
    case ANSWER_EXPLAINED:
        text_copy(request->reason, sizeof request->reason, message->chat.text);
        break;
    case ANSWER_UNLUCKY:
        request->luck = answer.reason;
        break;
    case ANSWER_FORESTALLED:
        settle(client, request, REQUEST_FORESTALLED);
        break;
    case ANSWER_DECLINED:
        settle(client, request, REQUEST_DECLINED);
        break;
    case ANSWER_CONFIRMED:
        if (request_rules[request->kind].operation == OPERATION_TELEPORT)
            portal_space_take_portal(client, target, request->watch);
        else
            stopwatch_succeed(client, &request->watch, received);
        settle(client, request, request->luck ? REQUEST_UNLUCKY : REQUEST_CONFIRMED);
        return !shares_answer(message);
    case ANSWER_REFUSED:
        fail(client, request, received, TIMING_REFUSED,
             reason_for_refusal(request, message, answer.reason));
        return !shares_answer(message);
    }
    return false;
}

/* A message can have lain in the socket since before the request was made. A line of a global
 * channel is in a queue that ACE sends first, so it overtakes the response to the ping. */
static bool can_be_answered(const struct connection *connection,
                            const struct pending_request *request, const struct message *message,
                            double received)
{
    return received >= request->made &&
           (connection->pings.answered >= request->marker || message->type == MESSAGE_GLOBAL_CHAT);
}

/* Which of the requests that a message can answer come first: the body's, then the one whose turn
 * it is, then the rest from the oldest. */
enum {
    RANK_BODY,
    RANK_IN_TURN,
};

static uint64_t rank_of(const struct connection *connection, const struct pending_request *request)
{
    if (occupies_body(request->kind))
        return RANK_BODY;
    bool in_turn = connection->pings.answered <= request->pings_before;
    return RANK_IN_TURN + (in_turn ? 0 : (uint64_t)request->id);
}

static size_t list_answerable(struct connection *connection, const struct message *message,
                              double received, struct pending_request *list[REQUESTS_REMEMBERED])
{
    size_t count = 0;
    EACH_PENDING (request, connection) {
        if (!can_be_answered(connection, request, message, received))
            continue;
        size_t place = count++;
        for (; place > 0 && rank_of(connection, list[place - 1]) > rank_of(connection, request);
             place--)
            list[place] = list[place - 1];
        list[place] = request;
    }
    return count;
}

static void offer_to_answerable(struct client *client, const struct message *message,
                                double received)
{
    struct connection *connection = client->connection;
    struct pending_request *list[REQUESTS_REMEMBERED];
    size_t count = list_answerable(connection, message, received, list);
    if (!is_bare_reason(message)) {
        for (size_t i = 0; i < count && !offer(client, list[i], message, received); i++)
            continue;
        return;
    }
    while (count > 0 && rank_of(connection, list[count - 1]) > RANK_IN_TURN)
        count--;
    if (count > 0)
        offer(client, list[count - 1], message, received);
}

void requests_handle(struct client *client, const struct message *message, double received)
{
    struct connection *connection = client->connection;
    if (connection->requests.pending_count == 0)
        return;
    offer_to_answerable(client, message, received);
    if (connection->dead)
        EACH_PENDING (request, connection)
            settle(client, request, REQUEST_FORESTALLED);
}

void requests_update(struct client *client)
{
    if (client->connection->requests.pending_count == 0)
        return;
    EACH_PENDING (request, client->connection) {
        if (client->now < request->deadline)
            continue;
        if (occupies_body(request->kind))
            client_cancel_attack(client);
        if (!request->partial) {
            char reason[64] = "";
            text_append(reason, sizeof reason, "no answer to %s", request_kind_name(request->kind));
            fail(client, request, client->now, TIMING_UNANSWERED, reason);
            continue;
        }
        request->overdue = true;
        offer(client, request, &(struct message){0}, client->now);
        if (request->state == REQUEST_PENDING)
            fail(client, request, client->now, TIMING_REFUSED, request->partial);
    }
}

double requests_due(const struct client *client)
{
    double due = INFINITY;
    if (client->connection->requests.pending_count > 0)
        EACH_PENDING (request, client->connection)
            due = MIN(due, request->deadline);
    return due;
}

void requests_stop_all(struct client *client, double time, enum timing_outcome outcome)
{
    EACH_PENDING (request, client->connection)
        stopwatch_stop(client, &request->watch, time, outcome);
}
