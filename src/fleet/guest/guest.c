#include "fleet/guest/guest.h"

#include "client/login_retry.h"
#include "fleet/operator/replies.h"

#define ANSWER_SECONDS 20.0

struct guest {
    struct party *party;
    struct endpoint *endpoint;
    struct login *login;
    struct login_failure failure;
    int ours_online;  /* as it logged in */
    bool leaving;     /* and then it disconnects as soon as it can */
    double closed;    /* when; or infinity */
    const char *mark; /* of the answer that it waits for */
    enum guest_answer answer;
};

struct party {
    const struct plan *plan;
    struct network *network;
    struct ledger ledger;
    struct random random;
    double due; /* of the next flush */
    ARRAY(struct guest *) guests;
};

static double party_now(const struct party *party)
{
    return party->network->now(party->network);
}

static void on_send(void *context, enum server_port port, const uint8_t *datagram, size_t size)
{
    struct guest *guest = context;
    struct network *network = guest->party->network;
    network->send(network, guest->endpoint, port, datagram, size);
}

static void on_datagram(void *context, const struct datagram *datagram, double now)
{
    struct guest *guest = context;
    login_receive(guest->login, datagram->port, datagram->bytes, datagram->size, now);
}

static void on_stray(void *context, const char *source, const uint8_t *bytes, size_t size)
{
    struct guest *guest = context;
    login_receive_stray(guest->login, source, bytes, size);
}

static void hear(struct guest *guest, const char *text)
{
    if (!guest->mark || (!reply_is_refusal(text) && !strstr(text, guest->mark)))
        return;
    guest->answer = reply_is_refusal(text) ? GUEST_REFUSED : GUEST_GRANTED;
    guest->mark = NULL;
}

static void on_event(void *context, const struct login_event *event)
{
    struct guest *guest = context;
    if (event->type == LOGIN_EVENT_FAILED)
        guest->failure = *event->failure;
    if (event->type != LOGIN_EVENT_MESSAGE)
        return;
    if (event->message->type == MESSAGE_PLAYER_CREATE)
        login_send(guest->login, &(struct message){.type = MESSAGE_LOGIN_COMPLETE});
    if (event->message->type == MESSAGE_SYSTEM_CHAT)
        hear(guest, event->message->chat.text);
}

/* Returns when it next needs a call, or a time that has passed if it can be freed. */
static double guest_update(struct guest *guest, double now)
{
    if (guest->leaving && login_state(guest->login) == LOGIN_IN_WORLD)
        login_log_off(guest->login, now);
    if (guest->leaving && login_state(guest->login) == LOGIN_SELECTING)
        login_disconnect(guest->login, now);
    double due = login_flush(guest->login, now);
    if (login_state(guest->login) != LOGIN_CLOSED)
        return due;
    guest->closed = fmin(guest->closed, now);
    return guest->leaving ? guest->closed + LOGIN_LINGER_SECONDS : INFINITY;
}

/* Sends what is due, and lets go of the sockets that have lingered. */
static void party_flush(struct party *party)
{
    double now = party_now(party);
    party->due = INFINITY;
    for (size_t i = party->guests.count; i-- > 0;) {
        struct guest *guest = party->guests.items[i];
        double due = guest_update(guest, now);
        if (due > now || isinf(guest->closed)) {
            party->due = fmin(party->due, due);
            continue;
        }
        party->network->close(party->network, guest->endpoint);
        login_destroy(guest->login);
        heap_free(guest);
        ARRAY_SWAP_REMOVE(&party->guests, i);
    }
}

/* After a flush: waits for something to happen, and flushes again. */
static void party_serve(struct party *party, double until)
{
    party->network->wait(party->network, fmin(party->due, until));
    party_flush(party);
}

static void party_pause(struct party *party, double until)
{
    party_flush(party);
    while (party_now(party) < until)
        party_serve(party, until);
}

/* Every state that it is used for has a time-out in the login. False if that closed instead. */
static bool wait_while(struct guest *guest, enum login_state state, struct error *error)
{
    party_flush(guest->party);
    while (login_state(guest->login) == state)
        party_serve(guest->party, INFINITY);
    if (login_state(guest->login) != LOGIN_CLOSED)
        return true;
    *error = guest->failure.error;
    return false;
}

struct party *party_create(const struct plan *plan, struct network *network)
{
    struct party *party = HEAP_NEW(NULL, struct party);
    party->plan = plan;
    party->network = network;
    return party;
}

void party_destroy(struct party *party)
{
    for (size_t i = 0; i < party->guests.count; i++)
        guest_leave(party->guests.items[i]);
    party_flush(party);
    while (party->guests.count > 0)
        party_serve(party, INFINITY);
    ARRAY_RELEASE(&party->guests);
    heap_free(party);
}

static struct guest *try_login(struct party *party, const struct credentials *credentials,
                               struct login_failure *failure)
{
    *failure = (struct login_failure){.cause = LOGIN_CONNECTION_LOST};
    struct guest *guest = HEAP_NEW(NULL, struct guest);
    *guest = (struct guest){.party = party, .closed = INFINITY};
    guest->endpoint = party->network->open(
        party->network, (struct receiver){guest, on_datagram, on_stray}, &failure->error);
    if (!guest->endpoint) {
        heap_free(guest);
        return NULL;
    }
    for (size_t i = 0; i < party->guests.count; i++) {
        enum login_state state = login_state(party->guests.items[i]->login);
        guest->ours_online += state == LOGIN_IN_WORLD || state == LOGIN_LOGGING_OFF;
    }
    struct login_options options = {
        .account = credentials->account,
        .password = credentials->password,
        .character = credentials->character,
        .data = &party->plan->rules.login,
        .ledger = &party->ledger,
        .seed = (uint64_t)ledger_get(&party->ledger, COUNTER_NET_BYTES_RECEIVED),
        .context = guest,
        .send = on_send,
        .handle = on_event,
    };
    guest->login = login_create(&options, party_now(party));
    ARRAY_PUSH(NULL, &party->guests, guest);
    if (wait_while(guest, LOGIN_CONNECTING, &failure->error))
        return guest;
    *failure = guest->failure;
    guest_leave(guest);
    return NULL;
}

struct guest *guest_arrive(struct party *party, const struct credentials *credentials,
                           struct login_failure *failure)
{
    double start = party_now(party);
    bool evicted = false;
    struct guest *guest;
    while (!(guest = try_login(party, credentials, failure)) &&
           login_failure_is_expected(failure, party_now(party) - start, &evicted)) {
        struct login_retry retry = {0};
        login_retry_schedule(&retry, failure, true, party_now(party), &party->random);
        party_pause(party, retry.next_try);
    }
    return guest;
}

void guest_leave(struct guest *guest)
{
    guest->leaving = true;
}

const struct login_roster *guest_roster(const struct guest *guest)
{
    return login_roster(guest->login);
}

int guest_strangers(const struct guest *guest)
{
    return MAX(guest_roster(guest)->players_online, guest->ours_online) - guest->ours_online;
}

const struct login_character *guest_character(const struct guest *guest)
{
    return login_own_character(guest->login);
}

bool guest_make_character(struct guest *guest, struct error *error)
{
    if (!guest_character(guest))
        login_create_character(guest->login, party_now(guest->party));
    return wait_while(guest, LOGIN_CREATING, error);
}

bool guest_enter_world(struct guest *guest, struct error *error)
{
    if (!guest_make_character(guest, error))
        return false;
    login_enter_world(guest->login, party_now(guest->party));
    return wait_while(guest, LOGIN_ENTERING, error);
}

bool guest_delete_character(struct guest *guest, struct error *error)
{
    struct login_character doomed = *guest_character(guest);
    login_delete_character(guest->login, doomed.guid, party_now(guest->party));
    if (!wait_while(guest, LOGIN_DELETING, error))
        return false;
    const struct login_character *left = guest_character(guest);
    return !left || left->guid != doomed.guid ||
           error_run(error, "the server still lists \"%s\" after deleting it; see its log",
                     doomed.name);
}

enum guest_answer guest_ask(struct guest *guest, const char *command, const char *mark,
                            struct error *error)
{
    struct party *party = guest->party;
    if (!guest_enter_world(guest, error))
        return GUEST_FAILED;
    guest->mark = mark;
    guest->answer = GUEST_FAILED;
    login_send(guest->login, &(struct message){.type = MESSAGE_TALK, .chat.text = command});
    double deadline = party_now(party) + ANSWER_SECONDS;
    party_flush(party);
    while (guest->mark && login_state(guest->login) == LOGIN_IN_WORLD &&
           party_now(party) < deadline)
        party_serve(party, deadline);
    guest->mark = NULL;
    if (guest->answer == GUEST_FAILED && login_state(guest->login) == LOGIN_CLOSED)
        *error = guest->failure.error;
    else if (guest->answer == GUEST_FAILED)
        error_set(error, EXIT_RUN_FAILED, "the server left a command unanswered; see its log");
    return guest->answer;
}
