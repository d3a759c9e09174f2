#include "support/playground.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "support/test.h"

#define MOMENT_SECONDS   0.15
#define PATIENCE_SECONDS 100.0

static void launch(struct player *player, bool to_server, enum server_port port,
                   const uint8_t *bytes, size_t size)
{
    struct playground *ground = player->ground;
    if ((to_server ? player->mute : player->deaf) ||
        (port == PORT_SECOND && player->second_port_shut) ||
        random_unit(&ground->random) < ground->loss)
        return;
    struct datagram datagram = {player, to_server, port, size, {0}};
    memcpy(datagram.bytes, bytes, size);
    ARRAY_PUSH(NULL, &ground->flying, datagram);
}

static void send_to_server(void *context, enum server_port port, const uint8_t *bytes, size_t size)
{
    launch(context, true, port, bytes, size);
}

static void send_to_player(void *context, uint64_t peer, enum server_port port,
                           const uint8_t *bytes, size_t size)
{
    struct playground *ground = context;
    for (size_t i = 0; i < size; i++)
        ground->digest = ground->digest * 31 + bytes[i];
    launch(ground->players.items[peer], false, port, bytes, size);
}

static struct standin_usage measure(void *context)
{
    const struct playground *ground = context;
    return (struct standin_usage){3725 + ground->now / 1000, INT64_C(1234) << 20};
}

struct playground *playground_create(struct standin_options options)
{
    struct playground *ground = HEAP_NEW(NULL, struct playground);
    struct error error;
    struct dat_files files;
    assert_true(world_open(options.world, &files, &error) &&
                login_data_read(&ground->data, &files, &error));
    dat_files_close(&files);
    options.admin_account = PLAYGROUND_ADMIN;
    options.admin_password = "password";
    options.context = ground;
    options.send = send_to_player;
    options.measure = measure;
    ground->server = standin_create(&options, 0, &error);
    assert_non_null(ground->server);
    return ground;
}

void playground_destroy(struct playground *ground)
{
    standin_destroy(ground->server);
    for (size_t i = 0; i < ground->players.count; i++) {
        struct player *player = ground->players.items[i];
        login_destroy(player->login);
        assert_int_equal(ledger_residue(&player->ledger), COUNTER_COUNT);
        assert_int_equal(ledger_get(&player->ledger, COUNTER_NET_MALFORMED), 0);
        assert_int_equal(ledger_get(&player->ledger, COUNTER_NET_UNKNOWN_MESSAGES), 0);
        ARRAY_RELEASE(&player->heard);
        heap_free(player);
    }
    ARRAY_RELEASE(&ground->players);
    ARRAY_RELEASE(&ground->flying);
    heap_free(ground);
}

void playground_run(struct playground *ground, double seconds)
{
    for (double end = ground->now + seconds; ground->now < end;) {
        double due = standin_advance(ground->server, ground->now);
        for (size_t i = 0; i < ground->players.count; i++)
            due = fmin(due, login_flush(ground->players.items[i]->login, ground->now));
        assert_true(due > ground->now);
        if (ground->flying.count == 0)
            ground->now = fmin(due, end);
        for (size_t i = 0; i < ground->flying.count; i++) {
            struct datagram datagram = ground->flying.items[i];
            if (datagram.to_server)
                standin_receive(ground->server, datagram.player->peer, datagram.port,
                                datagram.bytes, datagram.size, ground->now);
            else
                login_receive(datagram.player->login, datagram.port, datagram.bytes, datagram.size,
                              ground->now);
        }
        ground->flying.count = 0;
    }
}

static struct heard summarise(struct player *player, const struct message *message)
{
    struct heard heard = {.type = message->type, .guid = message->guid, .code = message->code};
    const struct movement *movement = &message->motion.movement;
    switch (message->type) {
    case MESSAGE_CREATE_OBJECT:
        heard.position = message->object.physics.position;
        heard.code = message->object.physics.parent.guid;
        text_copy(heard.name, sizeof heard.name, message->object.weenie.name);
        break;
    case MESSAGE_UPDATE_POSITION:
        heard.position = message->position.position;
        break;
    case MESSAGE_SET_STATE:
        heard.code = message->state.state;
        break;
    case MESSAGE_UPDATE_MOTION:
        heard.code = movement->type ? movement->type : movement->state.forward.command;
        heard.speed = movement->state.forward.speed;
        break;
    case MESSAGE_IDENTIFIED:
        heard.code = message->appraisal.success;
        break;
    case MESSAGE_SYSTEM_CHAT:
    case MESSAGE_SPEECH:
    case MESSAGE_EMOTE:
    case MESSAGE_TOLD:
        heard.guid = message->chat.sender_guid;
        text_copy(player->text, sizeof player->text, message->chat.text);
        break;
    default:
        break;
    }
    return heard;
}

static void handle(void *context, const struct login_event *event)
{
    struct player *player = context;
    player->events[event->type]++;
    if (event->failure)
        player->failure = *event->failure;
    if (!event->message)
        return;
    struct heard heard = summarise(player, event->message);
    heard.time = event->time;
    ARRAY_PUSH(NULL, &player->heard, heard);

    if (heard.type == MESSAGE_PLAYER_CREATE)
        player->guid = heard.guid;
    if (heard.type == MESSAGE_PLAYER_CREATE || heard.type == MESSAGE_PLAYER_TELEPORT)
        player->awaits_destination = true;
    if (player->awaits_destination && heard.guid == player->guid && heard.position.cell) {
        player->awaits_destination = false;
        player->position = heard.position;
        if (!player->lingers_in_portal_space)
            login_send(player->login, &(struct message){.type = MESSAGE_LOGIN_COMPLETE});
    }
}

struct player *player_connect(struct playground *ground, const char *account, const char *password,
                              const char *character)
{
    struct player *player = HEAP_NEW(NULL, struct player);
    player->ground = ground;
    player->peer = ground->players.count;
    player->login = login_create(
        &(struct login_options){account, password, character, &ground->data, &player->ledger,
                                player->peer, player, send_to_server, .handle = handle},
        ground->now);
    ARRAY_PUSH(NULL, &ground->players, player);
    return player;
}

bool player_await(struct player *player, enum login_event_type type)
{
    int before = player->events[type];
    double end = player->ground->now + PATIENCE_SECONDS;
    while (player->events[type] == before && login_state(player->login) != LOGIN_CLOSED) {
        assert_true(player->ground->now < end);
        playground_run(player->ground, 0.05);
    }
    return player->events[type] > before;
}

bool player_enter(struct player *player)
{
    if (!login_own_character(player->login)) {
        login_create_character(player->login, player->ground->now);
        if (!player_await(player, LOGIN_EVENT_CREATED))
            return false;
    }
    login_enter_world(player->login, player->ground->now);
    return player_await(player, LOGIN_EVENT_MESSAGE);
}

struct player *player_join(struct playground *ground, const char *account)
{
    struct player *player = player_connect(ground, account, "password", account);
    assert_true(player_await(player, LOGIN_EVENT_LOGGED_IN) && player_enter(player));
    playground_run(ground, 2 * MOMENT_SECONDS);
    return player;
}

void player_do(struct player *player, const struct message *message)
{
    login_send(player->login, message);
    playground_run(player->ground, MOMENT_SECONDS);
}

void player_say(struct player *player, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    player->text[0] = '\0';
    player_do(player, &(struct message){MESSAGE_TALK, .chat = {text}});
}

void player_move(struct player *player, struct position position)
{
    if (!cell_is_interior(position.cell))
        position_move_outdoors(&position);
    player->position = position;
    player_do(player, &(struct message){MESSAGE_AUTONOMOUS_POSITION,
                                        .move = {.position = position, .grounded = true}});
}

static bool matches(const struct heard *heard, enum message_type type, uint32_t guid)
{
    return heard->type == type && (!guid || heard->guid == guid);
}

size_t player_count(const struct player *player, enum message_type type, uint32_t guid)
{
    size_t count = 0;
    for (size_t i = 0; i < player->heard.count; i++)
        count += matches(&player->heard.items[i], type, guid);
    return count;
}

struct heard player_last(const struct player *player, enum message_type type, uint32_t guid)
{
    for (size_t i = player->heard.count; i-- > 0;)
        if (matches(&player->heard.items[i], type, guid))
            return player->heard.items[i];
    fail_msg("no %s about 0x%X was heard", message_name(type), guid);
    return (struct heard){0};
}

struct heard player_nearest(const struct player *player, const char *name)
{
    struct heard nearest = {0};
    float least = INFINITY;
    for (size_t i = 0; i < player->heard.count; i++) {
        const struct heard *heard = &player->heard.items[i];
        float distance = position_distance(&player->position, &heard->position);
        if (strstr(heard->name, name) && distance < least) {
            nearest = *heard;
            least = distance;
        }
    }
    if (!nearest.guid)
        fail_msg("no \"%s\" was created", name);
    return nearest;
}

void player_forget(struct player *player)
{
    player->heard.count = 0;
}
