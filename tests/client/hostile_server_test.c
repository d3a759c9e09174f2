/* A whole client against a server that sends garbage, floods it, or never finishes a message. */
#include "support/test.h"

#include "client/effects/effects.h"
#include "protocol/link.h"
#include "support/mock_server.h"
#include "support/specimens.h"

#define MONSTER 0x80000001U
#define OTHER   0x80000002U

#define COUNT(counter) mock_server_count(server, COUNTER_##counter)

static struct mock_server *server;

static int connect_and_admit(void **state)
{
    (void)state;
    mock_server_connect(server);
    mock_server_admit(server);
    return 0;
}

static int enter_world(void **state)
{
    connect_and_admit(state);
    mock_server_embody(server, server->world->start);
    return 0;
}

static int hang_up(void **state)
{
    (void)state;
    mock_server_hang_up(server);
    return 0;
}

static void create_monster(uint32_t guid)
{
    struct position near = server->world->start;
    near.frame.origin.x += 3;
    struct message create =
        specimen_create(specimen_weenie(server->world, WEENIE_MONSTER), guid, near);
    speaker_send(&server->speaker, &create);
}

static void assert_holds(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" lacks \"%s\"", text, part);
}

static int64_t heap_bytes(void)
{
    return client_ledger(server->client)->heap.bytes;
}

static void assert_cost_only_itself(const char *words)
{
    assert_int_equal(server->skips, 1);
    assert_holds(server->skipped, words);
    server->skips = 0;
    int64_t before = COUNT(OBJECTS_CREATED);
    create_monster(MONSTER);
    mock_server_run(server, 0.1);
    assert_int_equal(COUNT(OBJECTS_CREATED), before + 1);
    assert_int_equal(client_state(server->client), CLIENT_IN_WORLD);
}

TEST(an_unknown_message_costs_only_itself)
{
    int64_t before = COUNT(NET_UNKNOWN_MESSAGES);
    SAY(server, MESSAGE_HOUSE_STATUS); /* of no use, but ACE's own */
    speaker_send_bytes(&server->speaker, "\x34\x12\0\0", 4);
    assert_cost_only_itself("unknown-message: skipped the server's message 0x1234");
    speaker_send_bytes(&server->speaker, "\xB0\xF7\0\0guidnext\x99\x09\0\0", 16);
    assert_cost_only_itself("event 0x0999");
    assert_int_equal(COUNT(NET_UNKNOWN_MESSAGES), before + 2);
}

TEST(a_malformed_message_costs_only_itself)
{
    int64_t before = COUNT(NET_MALFORMED);
    speaker_send_bytes(&server->speaker, "\x45\xF7\0\0guid", 8);
    assert_cost_only_itself("malformed: skipped the server's CreateObject, since it is cut short");
    SAY(server, MESSAGE_UPDATE_POSITION, .position = {MOCK_PLAYER, .position.frame.origin.x = NAN});
    assert_cost_only_itself("UpdatePosition, since a number in it is not finite");
    speaker_send_bytes(&server->speaker, "\x58\xF6\0\0\0\0\0\0\xFF\xFF\xFF\xFF", 12);
    assert_cost_only_itself("CharacterList, since a list in it has more items");
    SAY(server, MESSAGE_UPDATE_MOTION, .motion = {MONSTER, .movement.type = 10});
    assert_cost_only_itself("type of movement is unknown");
    client_receive(server->client, PORT_SECOND, (const uint8_t *)"runt", 4, server->now,
                   server->now);
    assert_cost_only_itself("no packet of the game");
    assert_int_equal(COUNT(NET_MALFORMED), before + 5);
}

TEST(a_message_from_before_a_request_is_no_answer_to_it)
{
    create_monster(MONSTER);
    mock_server_run(server, 1);
    request_id use =
        client_request(server->client, &(struct request){REQUEST_USE, .target = MONSTER});
    server->unread_seconds = 0.05;
    SAY(server, MESSAGE_USE_DONE);
    server->unread_seconds = 0;
    assert_int_equal(client_request_result(server->client, use).state, REQUEST_PENDING);
    SAY(server, MESSAGE_USE_DONE);
    assert_int_equal(client_request_result(server->client, use).state, REQUEST_CONFIRMED);
}

static void send_piece(uint32_t message, uint16_t index, uint16_t count, size_t size)
{
    static const uint8_t data[FRAGMENT_DATA_BYTES];
    speaker_send_fragment(&server->speaker,
                          &(struct fragment){message, count, index, 0, data, size});
}

TEST(a_message_in_bad_pieces_costs_only_itself)
{
    uint32_t message = server->speaker.next_message++;
    for (int i = 0; i <= INBOX_MOST_PIECES; i++)
        send_piece(message, (uint16_t)i, INBOX_MOST_PIECES + 1, FRAGMENT_DATA_BYTES);
    assert_cost_only_itself("more than the limit of 1024");

    send_piece(server->speaker.next_message++, 0, 2, 5);
    assert_cost_only_itself("do not fit together");

    /* This one is spoiled while it waits behind another. */
    uint32_t awaited = server->speaker.next_message;
    send_piece(awaited + 1, 0, 3, FRAGMENT_DATA_BYTES);
    send_piece(awaited + 1, 1, 2, 5);
    send_piece(awaited + 1, 2, 3, 5);
    assert_int_equal(server->skips, 0);
    SAY(server, MESSAGE_SOUND);
    server->speaker.next_message++;
    assert_cost_only_itself("do not fit together");
}

static void assert_broke_for(const char *words)
{
    assert_int_equal(client_state(server->client), CLIENT_OFFLINE);
    assert_holds(server->failure, words);
}

TEST(a_message_that_is_never_finished_ends_the_connection_at_a_stated_time)
{
    send_piece(server->speaker.next_message, 0, 2, FRAGMENT_DATA_BYTES);
    mock_server_run(server, LINK_STALL_SECONDS - 1);
    assert_int_equal(client_state(server->client), CLIENT_IN_WORLD);
    mock_server_run(server, 2);
    assert_broke_for("a message not finished, in 30 s");
}

TEST(what_waits_behind_an_unfinished_message_has_a_stated_limit)
{
    int64_t before = heap_bytes();
    server->speaker.next_message++;
    for (int i = 0; i < 2 * INBOX_MOST_AHEAD; i++)
        SAY(server, MESSAGE_SOUND);
    assert_in_range(heap_bytes() - before, 0, 2 * INBOX_MOST_BYTES);
    mock_server_run(server, 0);
    assert_broke_for("the limit of 16384 messages or 4 MB");
}

TEST(answers_that_the_server_never_takes_have_a_stated_limit)
{
    int64_t before = heap_bytes();
    for (int i = 0; i < LINK_MOST_QUEUED_BYTES / 50; i++)
        SAY(server, MESSAGE_DDD_INTERROGATION);
    assert_in_range(heap_bytes() - before, 0, 2 * LINK_MOST_QUEUED_BYTES);
    mock_server_run(server, 0);
    assert_broke_for("the limit of 8 MB");
}

TEST(a_full_table_refuses_more_and_names_its_limit)
{
    int64_t refused = COUNT(OBJECTS_REFUSED);
    for (uint32_t i = 1; i < OBJECT_TABLE_LIMIT; i++)
        SAY(server, MESSAGE_CREATE_OBJECT, .object.guid = OTHER + i);
    int64_t full = heap_bytes();
    create_monster(MONSTER);
    assert_int_equal(heap_bytes(), full);
    assert_int_equal(COUNT(OBJECTS_REFUSED), refused + 1);
    mock_server_run(server, OBJECT_LINGER_SECONDS + 3);
    assert_cost_only_itself("objects-refused: skipped new objects");
    assert_holds(server->skipped, "the limit of 16384");
}

TEST(a_cycle_of_parents_is_reported_once_and_expires)
{
    int64_t refused = COUNT(OBJECTS_REFUSED);
    create_monster(MONSTER);
    create_monster(OTHER);
    SAY(server, MESSAGE_PARENT, .parent = {MONSTER, OTHER, .child_position_stamp = 1});
    SAY(server, MESSAGE_PARENT, .parent = {OTHER, MONSTER, .child_position_stamp = 1});
    mock_server_run(server, OBJECT_LINGER_SECONDS + 3);
    assert_int_equal(COUNT(OBJECTS_LIVE), 1);
    assert_int_equal(COUNT(OBJECTS_REFUSED), refused + 2);
    assert_cost_only_itself("in a cycle, or deeper than the limit of 8");
}

/* Each message is new to the client, and asks it to remember or to start something. */
static void flood(uint16_t from, uint16_t to)
{
    struct movement waving = specimen_of(MESSAGE_UPDATE_MOTION).motion.movement;
    struct position place = server->world->start;
    for (uint16_t n = from; n < to; n++) {
        waving.state.actions[0].stamp = n;
        place.frame.origin.x = server->world->start.frame.origin.x + (float)(n % 7);
        struct appearance look = {0x04000000U + n, 1,
                                  .palettes = &(struct palette_change){n, 1, 1}};
        SAY(server, MESSAGE_SET_STATE, .state = {MONSTER, n % 2 ? STATE_HIDDEN : 0, 0, n});
        SAY(server, MESSAGE_UPDATE_MOTION, .motion = {MONSTER, 0, n, n, false, waving});
        SAY(server, MESSAGE_UPDATE_POSITION,
            .position = {MONSTER, place, true, .position_stamp = n});
        SAY(server, MESSAGE_UPDATE_APPEARANCE, .appearance = {MONSTER, look, 0, n});
        SAY(server, MESSAGE_PLAY_EFFECT, .effect = {MONSTER, SPECIMEN_EFFECT, 1});
        SAY(server, MESSAGE_PLAYER_TELEPORT);
        SAY(server, MESSAGE_DELETE_OBJECT, .removal.guid = OTHER + n);
        create_monster(OTHER);
        if (n % 50 == 0)
            mock_server_run(server, 0.25);
    }
}

static void assert_flood_levels_off(void)
{
    create_monster(MONSTER);
    flood(1, 1001);
    int64_t heap = heap_bytes();
    int64_t meshes = COUNT(MESH_BYTES_CAPACITY);
    flood(1001, 4001);
    assert_in_range(heap_bytes(), 0, heap + 4096);
    assert_int_equal(COUNT(MESH_BYTES_CAPACITY), meshes);
    flood(4001, 4050); /* with no time for an effect to end */
    assert_int_equal(COUNT(EFFECTS_LIVE), EFFECTS_PER_OWNER);
    assert_int_equal(server->skips, 0);
    assert_int_not_equal(client_state(server->client), CLIENT_OFFLINE);
}

TEST(a_flood_of_news_levels_off)
{
    assert_flood_levels_off();
}

TEST(a_flood_levels_off_before_the_player_has_a_body_too)
{
    SAY(server, MESSAGE_PLAYER_CREATE, .guid = MOCK_PLAYER);
    assert_flood_levels_off();
}

TEST(a_flood_of_teleports_to_nowhere_is_one_failure_a_second)
{
    struct position nowhere = {0x01010100, FRAME_IDENTITY};
    uint32_t arrivals = client_arrival(server->client)->count;
    for (uint16_t n = 2; n < 252; n++) {
        SAY(server, MESSAGE_PLAYER_TELEPORT);
        SAY(server, MESSAGE_UPDATE_POSITION,
            .position = {MOCK_PLAYER, nowhere, .position_stamp = n, .teleport_stamp = n});
        mock_server_run(server, 0.01);
        SAY(server, MESSAGE_SET_STATE, .state = {MOCK_PLAYER, STATE_GRAVITY, 0, n});
    }
    assert_int_equal(client_arrival(server->client)->count, arrivals + 250);
    assert_int_equal(server->failures, 3);
    assert_holds(server->failure, "nowhere-to-stand");
}

TEST(a_movement_that_has_no_body_stops_the_object)
{
    create_monster(MONSTER);
    struct object_id id = object_table_find(client_objects(server->client), MONSTER)->id;
    struct movement running = {.state.forward = {MOTION_RUN_FORWARD, 1}};
    SAY(server, MESSAGE_UPDATE_MOTION, .motion = {MONSTER, 0, 1, 1, false, running});
    mock_server_run(server, 0.6);
    struct body_snapshot body;
    physics_snapshot(client_physics(server->client), id, &body);
    assert_true(vec3_length(body.velocity) > 1);

    SAY(server, MESSAGE_UPDATE_MOTION,
        .motion = {MONSTER, 0, 2, 2, .movement.type = MOVEMENT_STOP});
    mock_server_run(server, 2);
    physics_snapshot(client_physics(server->client), id, &body);
    assert_near(vec3_length(body.velocity), 0, 0.01);
    assert_int_equal(server->skips, 0);
}

static void offer_characters(const struct listed_character *characters, uint32_t count)
{
    mock_server_connect(server);
    SAY(server, MESSAGE_CHARACTER_LIST, .character_list = {count, characters, .account = "ann"});
    SAY(server, MESSAGE_SERVER_NAME);
    SAY(server, MESSAGE_DDD_END);
}

static void assert_enters(void)
{
    SAY(server, MESSAGE_SERVER_READY);
    mock_server_embody(server, server->world->start);
}

TEST(a_new_character_is_played_whatever_the_server_calls_it)
{
    offer_characters(NULL, 0);
    SAY(server, MESSAGE_CHARACTER_CREATED,
        .character_created = {CREATION_DONE, MOCK_PLAYER, "Ann the Bold"});
    assert_enters();
}

TEST(our_character_is_found_at_the_end_of_a_list_longer_than_the_roster)
{
    struct listed_character characters[LOGIN_MAX_CHARACTERS + 10];
    for (uint32_t i = 0; i < COUNT_OF(characters); i++)
        characters[i] = (struct listed_character){MOCK_PLAYER + 1 + i, "Other", 0};
    characters[COUNT_OF(characters) - 1] = (struct listed_character){MOCK_PLAYER, "+Ann", 0};
    offer_characters(characters, COUNT_OF(characters));
    assert_enters();
}

#define IN_WORLD(name) cmocka_unit_test_setup_teardown(name, enter_world, hang_up)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_WORLD(an_unknown_message_costs_only_itself),
        IN_WORLD(a_malformed_message_costs_only_itself),
        IN_WORLD(a_message_from_before_a_request_is_no_answer_to_it),
        IN_WORLD(a_message_in_bad_pieces_costs_only_itself),
        IN_WORLD(a_message_that_is_never_finished_ends_the_connection_at_a_stated_time),
        IN_WORLD(what_waits_behind_an_unfinished_message_has_a_stated_limit),
        IN_WORLD(answers_that_the_server_never_takes_have_a_stated_limit),
        IN_WORLD(a_full_table_refuses_more_and_names_its_limit),
        IN_WORLD(a_cycle_of_parents_is_reported_once_and_expires),
        IN_WORLD(a_flood_of_news_levels_off),
        cmocka_unit_test_setup_teardown(a_flood_levels_off_before_the_player_has_a_body_too,
                                        connect_and_admit, hang_up),
        IN_WORLD(a_flood_of_teleports_to_nowhere_is_one_failure_a_second),
        IN_WORLD(a_movement_that_has_no_body_stops_the_object),
        cmocka_unit_test_teardown(a_new_character_is_played_whatever_the_server_calls_it, hang_up),
        cmocka_unit_test_teardown(
            our_character_is_found_at_the_end_of_a_list_longer_than_the_roster, hang_up),
    };
    server = mock_server_create(true);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mock_server_destroy(server);
    return failures;
}
