/* Which of the server's messages answers a request, and whose failure a refusal is. */
#include "support/test.h"

#include "support/mock_server.h"
#include "support/specimens.h"

#define TARGET 0x80000001U

static struct mock_server *server;

static int enter_world(void **state)
{
    (void)state;
    mock_server_connect(server);
    mock_server_admit(server);
    mock_server_embody(server, server->world->start);
    return 0;
}

static int hang_up(void **state)
{
    (void)state;
    mock_server_hang_up(server);
    return 0;
}

static void create_target(enum weenie_kind kind)
{
    struct position near = server->world->start;
    near.frame.origin.x += 3;
    struct message create = specimen_create(specimen_weenie(server->world, kind), TARGET, near);
    speaker_send(&server->speaker, &create);
}

static void ask(struct request request)
{
    assert_true(client_request(server->client, &request));
}

/* The server answers pings meanwhile. */
static void pass(int seconds)
{
    for (int i = 0; i < 2 * seconds; i++) {
        mock_server_run(server, 0.5);
        SAY(server, MESSAGE_PING_RESPONSE);
    }
}

#define assert_state(state) assert_int_equal(client_request_state(server->client), state)

static void assert_refused_with(const char *words)
{
    assert_state(REQUEST_REFUSED);
    assert_int_equal(server->timing.outcome, TIMING_REFUSED);
    if (!strstr(server->failure, words))
        fail_msg("\"%s\" lacks \"%s\"", server->failure, words);
}

static void refuse_pick_up(const char *remark, enum weenie_error error)
{
    create_target(WEENIE_ITEM);
    ask((struct request){REQUEST_PICK_UP, .target = TARGET});
    if (remark)
        SAY(server, MESSAGE_TRANSIENT_TEXT, .chat.text = remark);
    SAY(server, MESSAGE_INVENTORY_FAILED, .item = {TARGET, .error = error});
}

TEST(a_full_pack_is_a_failure_in_the_servers_words)
{
    refuse_pick_up("Unable to put Apple into container", WEENIE_ERROR_NONE);
    assert_refused_with("Unable to put Apple");
}

TEST(an_item_that_is_left_lying_was_refused)
{
    refuse_pick_up(NULL, WEENIE_ERROR_NONE);
    pass(3);
    assert_refused_with("left it lying");
}

TEST(an_item_that_another_player_took_is_no_failure)
{
    refuse_pick_up("Source item not found!", WEENIE_ERROR_NONE);
    pass(1);
    SAY(server, MESSAGE_PICKUP, .removal = {TARGET, 0, 1});
    assert_state(REQUEST_FORESTALLED);
    assert_int_equal(server->failures, 0);
}

TEST(a_door_that_never_moves_is_a_failure)
{
    create_target(WEENIE_DOOR);
    ask((struct request){REQUEST_USE, .target = TARGET});
    SAY(server, MESSAGE_USE_DONE);
    pass(3);
    assert_refused_with("did not move");
}

TEST(a_door_that_swings_for_another_player_is_no_failure)
{
    create_target(WEENIE_DOOR);
    pass(1);
    SAY(server, MESSAGE_UPDATE_MOTION, .motion = {TARGET, 0, 1, 1});
    ask((struct request){REQUEST_USE, .target = TARGET});
    SAY(server, MESSAGE_USE_DONE);
    pass(3);
    assert_state(REQUEST_FORESTALLED);
}

TEST(an_attack_that_is_forbidden_is_a_failure)
{
    create_target(WEENIE_MONSTER);
    ask((struct request){REQUEST_ATTACK, .target = TARGET});
    SAY(server, MESSAGE_TRANSIENT_TEXT, .chat.text = "You cannot attack Rat");
    SAY(server, MESSAGE_ATTACK_DONE, .code = WEENIE_ERROR_CANCELLED);
    assert_refused_with("cannot attack");
}

TEST(a_late_answer_does_not_confirm_the_next_request)
{
    struct message echo = {MESSAGE_SPEECH, .chat = {"Hello", "Ann", .sender_guid = MOCK_PLAYER}};
    ask((struct request){REQUEST_SAY, .text = "Hello"});
    pass(11);
    assert_state(REQUEST_UNANSWERED);
    ask((struct request){REQUEST_SAY, .text = "Hello"});
    speaker_send(&server->speaker, &echo);
    assert_state(REQUEST_PENDING);
    SAY(server, MESSAGE_PING_RESPONSE);
    speaker_send(&server->speaker, &echo);
    assert_state(REQUEST_CONFIRMED);
}

TEST(the_reply_to_what_was_typed_before_does_not_confirm_a_command)
{
    client_type(server->client, "@pop");
    ask((struct request){REQUEST_COMMAND, .text = "@bogus"});
    SAY(server, MESSAGE_SYSTEM_CHAT, .chat.text = "Current world population: 1");
    SAY(server, MESSAGE_PING_RESPONSE);
    SAY(server, MESSAGE_SYSTEM_CHAT, .chat = {"Bob has teleported you.", .type = CHAT_MAGIC});
    assert_state(REQUEST_PENDING);
    SAY(server, MESSAGE_SYSTEM_CHAT, .chat.text = "Unknown command: bogus");
    assert_refused_with("@bogus: Unknown command");
}

TEST(a_command_with_too_few_arguments_has_failed)
{
    ask((struct request){REQUEST_COMMAND, .text = "@passwd Secret"});
    SAY(server, MESSAGE_SYSTEM_CHAT, .chat.text = "Invalid parameter count, got 1, expected 2!");
    assert_refused_with("@passwd: Invalid parameter count");
}

TEST(a_request_is_unfinished_when_its_client_vanishes)
{
    ask((struct request){REQUEST_SAY, .text = "Hello"});
    pass(4);
    client_vanish(server->client);
    client_flush(server->client);
    assert_string_equal(server->timing.operation, "chat");
    assert_int_equal(server->timing.outcome, TIMING_UNFINISHED);
    assert_near(server->timing.seconds, 4, 0.01);
}

#define IN_WORLD(name) cmocka_unit_test_setup_teardown(name, enter_world, hang_up)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_WORLD(a_full_pack_is_a_failure_in_the_servers_words),
        IN_WORLD(an_item_that_is_left_lying_was_refused),
        IN_WORLD(an_item_that_another_player_took_is_no_failure),
        IN_WORLD(a_door_that_never_moves_is_a_failure),
        IN_WORLD(a_door_that_swings_for_another_player_is_no_failure),
        IN_WORLD(an_attack_that_is_forbidden_is_a_failure),
        IN_WORLD(a_late_answer_does_not_confirm_the_next_request),
        IN_WORLD(the_reply_to_what_was_typed_before_does_not_confirm_a_command),
        IN_WORLD(a_command_with_too_few_arguments_has_failed),
        IN_WORLD(a_request_is_unfinished_when_its_client_vanishes),
    };
    server = mock_server_create(false);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mock_server_destroy(server);
    return failures;
}
