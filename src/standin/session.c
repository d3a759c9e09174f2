/* Connections: the handshake and its race, refusals, time-outs, and messages in and out. */
#include "standin/standin_local.h"

#define PASSWORD_CHECK_SECONDS 0.03 /* what ACE's hash and database take when idle */
#define HANDSHAKE_SECONDS      15.0
#define SILENCE_SECONDS        60.0
#define LINGER_SECONDS         2.0
#define GAME_CLOCK_SECONDS     3e8 /* ACE's clock counts from a date years ago */

enum {
    MOST_SESSIONS = 0xFFFE, /* a client's id has 16 bits */
    MOST_ACCOUNTS = 1 << 18,
};

static void want_flush(struct session *session)
{
    if (!session->flush_wanted)
        ARRAY_PUSH(session->server->heap, &session->server->unflushed, session);
    session->flush_wanted = true;
}

void session_encode(struct standin *server, const struct message *message)
{
    server->encoded.size = 0;
    message_encode(message, &server->encoded);
}

void session_send_encoded(struct session *session, enum message_type type)
{
    if (!session)
        return;
    const struct writer *encoded = &session->server->encoded;
    link_send(session->link, message_queue(type), encoded->data, encoded->size);
    want_flush(session);
}

void session_send(struct session *session, const struct message *message)
{
    if (!session)
        return;
    struct message addressed = *message;
    if (message_is_event(message->type)) {
        addressed.recipient = session->avatar ? session->avatar->body->guid : 0;
        addressed.counter = ++session->event_count;
    }
    session_encode(session->server, &addressed);
    session_send_encoded(session, message->type);
}

/* The session stays for a while to send what is queued. Ending it again restarts that wait. */
void session_end(struct session *session, const struct message *farewell)
{
    if (farewell)
        session_send(session, farewell);
    session->ending = true;
    session->expires_at = session->server->now + LINGER_SECONDS;
    alarm_cancel(&session->server->session_timers, &session->step);
    want_flush(session);
}

static void refuse(struct session *session, enum character_error error)
{
    session_end(session, MESSAGE_OF(MESSAGE_CHARACTER_ERROR, .code = error));
}

void session_destroy(struct session *session)
{
    struct standin *server = session->server;
    if (session->avatar) {
        session->avatar->session = NULL;
        avatar_leave(server, session->avatar);
    }
    if (session->account)
        session->account->session = NULL;
    for (size_t i = server->unflushed.count; session->flush_wanted && i-- > 0;)
        if (server->unflushed.items[i] == session)
            ARRAY_SWAP_REMOVE(&server->unflushed, i);
    alarm_cancel(&server->session_timers, &session->flush);
    alarm_cancel(&server->session_timers, &session->step);
    id_map_remove(&server->sessions, session->peer);
    link_destroy(session->link);
    heap_free(session);
}

static void flush_or_expire(struct standin *server, void *owner)
{
    struct session *session = owner;
    if (server->now < session->expires_at)
        want_flush(session);
    else if (session->ending)
        session_destroy(session);
    else
        session_end(session, NULL);
}

void session_flush_all(struct standin *server)
{
    for (size_t i = 0; i < server->unflushed.count; i++) {
        struct session *session = server->unflushed.items[i];
        double due = link_flush(session->link, server->now);
        if (link_fault(session->link) && !session->ending)
            session_end(session, NULL);
        session->flush_wanted = false;
        due = MIN(due, session->expires_at);
        if (!alarm_is_set(&session->flush) || session->flush.timer.time != due)
            alarm_set(&server->session_timers, &session->flush, due, flush_or_expire, session);
    }
    server->unflushed.count = 0;
}

static void transmit(void *context, const uint8_t *datagram, size_t size)
{
    const struct session *session = context;
    const struct standin_options *options = &session->server->options;
    options->send(options->context, session->peer,
                  session->state == SESSION_CONNECTED ? PORT_SECOND : PORT_FIRST, datagram, size);
}

static void deliver(void *context, const uint8_t *bytes, size_t size)
{
    struct session *session = context;
    struct message message;
    struct message_storage storage;
    message_storage_init(&storage, session->server->heap);
    if (session->state == SESSION_CONNECTED && !session->ending &&
        message_decode(&message, FROM_CLIENT, bytes, size, &storage)) {
        if (!message_is_action(message.type))
            character_select_handle(session, &message);
        else if (session->avatar)
            avatar_handle(session->server, session->avatar, &message);
    }
    message_storage_release(&storage);
}

static void authenticate(struct standin *server, void *owner)
{
    struct session *session = owner;
    const struct login_request *given = &session->credentials;
    if (given->kind != CREDENTIALS_BY_PASSWORD || strlen(given->account) > LONGEST_ACCOUNT) {
        refuse(session, CHARACTER_ERROR_ACCOUNT_INVALID);
        return;
    }
    struct account *account = id_map_find(&server->accounts, name_key(given->account));
    if (!account && *given->account && *given->password && server->accounts.count < MOST_ACCOUNTS)
        account = account_create(server, given->account, given->password);

    if (!account) {
        refuse(session, CHARACTER_ERROR_NO_ACCOUNT);
    } else if (strcmp(account->password, given->password) != 0) {
        session_end(session, MESSAGE_OF(MESSAGE_ACCOUNT_BOOT,
                                        .boot.reason = " because the password is not correct"));
    } else if (account->session) {
        refuse(account->session, CHARACTER_ERROR_ACCOUNT_IN_USE);
        refuse(session, CHARACTER_ERROR_ACCOUNT_IN_USE);
    } else {
        account->session = session;
        session->account = account;
        session->state = SESSION_AWAITING_RESPONSE;
    }
}

static struct session *session_create(struct standin *server, uint64_t peer,
                                      const struct login_request *credentials)
{
    struct session *session = HEAP_NEW(server->heap, struct session);
    uint64_t seeds = random_next(&server->random);
    *session = (struct session){
        .server = server,
        .peer = peer,
        .handshake = {GAME_CLOCK_SECONDS + server->now, random_next(&server->random),
                      server->next_client_id++ % MOST_SESSIONS, (uint32_t)(seeds >> 32),
                      (uint32_t)seeds},
        .credentials = *credentials,
        .expires_at = server->now + HANDSHAKE_SECONDS,
    };
    session->link = link_create(&(struct link_options){FROM_SERVER, session->handshake,
                                                       &server->ledger, session, transmit, deliver},
                                server->now);
    id_map_put(&server->sessions, peer, session);
    want_flush(session);
    return session;
}

/* The ConnectRequest goes out before anything is checked but the version. */
static void open_session(struct standin *server, uint64_t peer, const struct packet *request)
{
    struct login_request credentials;
    if (request->key != 0 || !login_request_read(&credentials, request->login))
        return;
    size_t limit = server->options.session_limit ? server->options.session_limit : MOST_SESSIONS;
    struct session *session = session_create(server, peer, &credentials);
    if (strcmp(credentials.version, CLIENT_VERSION) != 0 && server->sessions.count <= limit) {
        session_end(session, MESSAGE_OF(MESSAGE_ACCOUNT_BOOT,
                                        .boot.reason = " because the client's version is wrong"));
        return;
    }
    uint8_t datagram[MAX_DATAGRAM_BYTES];
    struct packet offer = {0, PACKET_CONNECT_REQUEST, SERVER_PACKET_ID, .iteration = 1,
                           .connect = session->handshake};
    transmit(session, datagram, packet_write(&offer, datagram));
    if (server->sessions.count <= limit) {
        alarm_set(&server->session_timers, &session->step, server->now + PASSWORD_CHECK_SECONDS,
                  authenticate, session);
        return;
    }
    refuse(session, CHARACTER_ERROR_SERVER_FULL);
    link_flush(session->link, server->now);
    session_destroy(session);
}

static void take_repeated_request(struct session *session)
{
    if (session->state == SESSION_AUTHENTICATING)
        refuse(session, CHARACTER_ERROR_SERVER_DOWN);
    else if (session->state == SESSION_AWAITING_RESPONSE)
        session_destroy(session);
}

/* One that comes before the password has been checked is dropped without a word. */
static void take_connect_response(struct session *session, const struct packet *response)
{
    if (session->state != SESSION_AWAITING_RESPONSE ||
        response->cookie != session->handshake.cookie)
        return;
    session->state = SESSION_CONNECTED;
    link_establish(session->link, session->server->now);
    character_select_welcome(session);
}

static void take_packet(struct session *session, const struct packet *packet,
                        const uint8_t *datagram, size_t size)
{
    const uint32_t too_soon = PACKET_ACK | PACKET_TIME_SYNC | PACKET_ECHO_REQUEST | PACKET_FLOW;
    if (packet->id != session->handshake.client_id ||
        (session->state == SESSION_AUTHENTICATING && packet->flags & too_soon) ||
        !link_receive(session->link, packet, datagram, size, session->server->now))
        return;
    if (packet->flags & (PACKET_DISCONNECT | PACKET_ERROR_DISCONNECT))
        session_end(session, NULL);
    else if (!session->ending && !(packet->flags & PACKET_NAK))
        session->expires_at = session->server->now + SILENCE_SECONDS;
    want_flush(session);
}

void session_receive(struct standin *server, uint64_t peer, enum server_port port,
                     const uint8_t *datagram, size_t size)
{
    struct packet packet;
    if (!packet_parse(&packet, datagram, size))
        return;
    struct session *session = id_map_find(&server->sessions, peer);
    bool open = session && !session->ending;
    if (port == PORT_SECOND) {
        if (open && packet.flags & PACKET_CONNECT_RESPONSE)
            take_connect_response(session, &packet);
    } else if (!(packet.flags & PACKET_LOGIN_REQUEST)) {
        if (session)
            take_packet(session, &packet, datagram, size);
    } else if (!session) {
        open_session(server, peer, &packet);
    } else if (open) {
        take_repeated_request(session);
    }
}
