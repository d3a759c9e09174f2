/* Which of the server's messages answers a request, and whose fault a failure is. */
#include "support/test.h"

#include "base/text.h"
#include "support/mock_server.h"
#include "support/specimens.h"

#define TARGET 0x80000001U
#define GIFT   0x80000100U

static struct mock_server *server;
static request_id last; /* that was asked */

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

static request_id ask(struct request request)
{
    last = client_request(server->client, &request);
    assert_int_not_equal(last, 0);
    return last;
}

static struct request_result result_of(request_id id)
{
    return client_request_result(server->client, id);
}

/* The server answers pings meanwhile. */
static void pass(int seconds)
{
    for (int i = 0; i < 2 * seconds; i++) {
        mock_server_run(server, 0.5);
        SAY(server, MESSAGE_PING_RESPONSE);
    }
}

#define assert_state(expected) assert_int_equal(result_of(last).state, expected)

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

static void offer_gift(void)
{
    create_target(WEENIE_TOWNSPERSON);
    ask((struct request){REQUEST_GIVE, .target = TARGET, .item = GIFT});
}

TEST(a_gift_is_confirmed_by_its_own_change_of_hands)
{
    offer_gift();
    SAY(server, MESSAGE_ITEM_CONTAINED, .item = {GIFT + 1, MOCK_PLAYER});
    assert_state(REQUEST_PENDING);
    SAY(server, MESSAGE_ITEM_CONTAINED, .item = {GIFT, TARGET});
    assert_state(REQUEST_CONFIRMED);
    assert_string_equal(server->timing.operation, "give");
}

TEST(a_refused_gift_waits_for_the_reason)
{
    offer_gift();
    SAY(server, MESSAGE_INVENTORY_FAILED, .item = {GIFT});
    SAY(server, MESSAGE_WEENIE_ERROR_TEXT, .chat = {.text = "Jonathan", .type = 0x4CE});
    assert_refused_with("busy with somebody");
}

TEST(a_gift_that_is_refused_without_a_reason_has_failed)
{
    offer_gift();
    SAY(server, MESSAGE_INVENTORY_FAILED, .item = {GIFT});
    pass(3);
    assert_refused_with("not taken");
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

TEST(the_body_does_one_thing_at_a_time_and_words_go_beside_it)
{
    create_target(WEENIE_ITEM);
    request_id stoop = ask((struct request){REQUEST_PICK_UP, .target = TARGET});
    assert_int_equal(client_request(server->client, &(struct request){.kind = REQUEST_RECALL}), 0);
    request_id look = ask((struct request){REQUEST_IDENTIFY, .target = TARGET});
    request_id other_look = ask((struct request){REQUEST_IDENTIFY, .target = MOCK_PLAYER});
    SAY(server, MESSAGE_PING_RESPONSE);
    SAY(server, MESSAGE_PING_RESPONSE);
    SAY(server, MESSAGE_IDENTIFIED, .appraisal = {.guid = MOCK_PLAYER});
    assert_int_equal(result_of(other_look).state, REQUEST_CONFIRMED);
    SAY(server, MESSAGE_ITEM_CONTAINED, .item = {.guid = TARGET, .container = MOCK_PLAYER});
    assert_int_equal(result_of(stoop).state, REQUEST_CONFIRMED);
    assert_string_equal(server->timing.operation, "pick_up");
    assert_int_equal(result_of(look).state, REQUEST_PENDING);
    SAY(server, MESSAGE_IDENTIFIED, .appraisal = {.guid = TARGET});
    assert_false(client_has_pending_request(server->client));
}

TEST(an_error_belongs_to_the_request_whose_turn_it_is_and_else_to_the_bodys)
{
    request_id recall = ask((struct request){.kind = REQUEST_RECALL});
    request_id tell = ask((struct request){REQUEST_TELL, .text = "Hi", .recipient = "Nobody"});
    request_id ignored = ask((struct request){REQUEST_TELL, .text = "Hi", .recipient = "Deaf"});
    SAY(server, MESSAGE_PING_RESPONSE);
    SAY(server, MESSAGE_WEENIE_ERROR, .code = WEENIE_ERROR_NOT_ONLINE);
    assert_int_equal(result_of(tell).error, WEENIE_ERROR_NOT_ONLINE);
    assert_string_equal(result_of(tell).reason, "nobody of that name is online (error 0x52B)");
    assert_int_equal(result_of(recall).state, REQUEST_PENDING);

    SAY(server, MESSAGE_PING_RESPONSE);
    pass(2);
    SAY(server, MESSAGE_WEENIE_ERROR, .code = WEENIE_ERROR_MOVED_TOO_FAR);
    assert_int_equal(result_of(recall).error, WEENIE_ERROR_MOVED_TOO_FAR);
    assert_int_equal(result_of(ignored).state, REQUEST_PENDING);
}

TEST(a_reply_confirms_its_own_command_and_not_an_earlier_one_that_got_none)
{
    request_id forbidden = ask((struct request){REQUEST_COMMAND, .text = "@smite"});
    request_id census = ask((struct request){REQUEST_COMMAND, .text = "@pop"});
    SAY(server, MESSAGE_PING_RESPONSE);
    SAY(server, MESSAGE_SYSTEM_CHAT, .chat.text = "Current world population: 1");
    assert_int_equal(result_of(census).state, REQUEST_CONFIRMED);
    pass(11);
    assert_int_equal(result_of(forbidden).state, REQUEST_UNANSWERED);
    assert_int_equal(server->failures, 1);
}

TEST(requests_are_limited_in_number_and_death_ends_them_all)
{
    const struct request say = {REQUEST_SAY, .text = "Hello"};
    request_id first = ask(say);
    for (int i = 1; i < REQUESTS_REMEMBERED; i++)
        ask(say);
    assert_int_equal(client_request(server->client, &say), 0);
    assert_int_equal(result_of(first).state, REQUEST_PENDING);
    SAY(server, MESSAGE_YOU_DIED);
    assert_false(client_has_pending_request(server->client));
    assert_state(REQUEST_FORESTALLED);
    assert_int_equal(server->failures, 0);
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

static void assert_closed_for(enum login_cause cause, const char *words)
{
    assert_int_equal(client_state(server->client), CLIENT_OFFLINE);
    assert_int_equal(server->cause, cause);
    if (!strstr(server->failure, words))
        fail_msg("\"%s\" lacks \"%s\"", server->failure, words);
}

TEST(a_minute_in_portal_space_is_one_failed_teleport_that_names_its_ends)
{
    int64_t disconnects = mock_server_count(server, COUNTER_NET_DISCONNECTS);
    create_target(WEENIE_PORTAL);
    char words[200] = "";
    struct position far = server->world->start;
    far.frame.origin.y += 5;
    far.frame.origin.z = floorf(far.frame.origin.z); /* on the ground */
    text_append(words, sizeof words, "after \"%s\", on the way to %s",
                object_table_find(client_objects(server->client), TARGET)->name,
                position_text(&far).text);
    ask((struct request){REQUEST_PORTAL, .target = TARGET});
    SAY(server, MESSAGE_PLAYER_TELEPORT);
    SAY(server, MESSAGE_UPDATE_POSITION,
        .position = {MOCK_PLAYER, far, .position_stamp = 1, .teleport_stamp = 1});
    pass(61);
    assert_closed_for(LOGIN_STUCK_IN_PORTAL, words);
    assert_int_equal(server->failures, 1);
    assert_string_equal(server->timing.operation, "teleport");
    assert_int_equal(server->timing.outcome, TIMING_UNANSWERED);
    assert_int_equal(mock_server_count(server, COUNTER_NET_DISCONNECTS), disconnects);
}

TEST(a_connection_that_we_slept_through_is_our_failure)
{
    int64_t disconnects = mock_server_count(server, COUNTER_NET_DISCONNECTS);
    client_step(server->client, 66, 0);
    client_flush(server->client);
    assert_closed_for(LOGIN_GENERATOR_STALLED, "stood still for 66 s");
    assert_int_equal(mock_server_count(server, COUNTER_NET_DISCONNECTS), disconnects);
}

/* A client that is shown none in time takes it that the server has lost its character. */
static void show_own_position(void)
{
    SAY(server, MESSAGE_UPDATE_POSITION,
        .position = {MOCK_PLAYER, server->world->start, .position_stamp = 1});
}

TEST(a_waking_for_something_long_overdue_is_no_stall)
{
    show_own_position();
    pass(30);
    client_step(server->client, server->now, 0);
    client_flush(server->client);
    assert_int_equal(client_state(server->client), CLIENT_IN_WORLD);
}

TEST(a_server_that_sends_and_takes_nothing_is_not_packet_loss)
{
    show_own_position();
    pass(90);
    server->deaf = true;
    pass(35);
    assert_closed_for(LOGIN_UNHEARD, "taken nothing from us since 9");
}

TEST(echoes_keep_to_the_servers_clock)
{
    show_own_position();
    for (int time = 0; time <= 200; time += 20) {
        speaker_send_packet(&server->speaker, (struct packet){.flags = PACKET_TIME_SYNC,
                                                              .time_sync = 2e8 + time / 1.05});
        pass(20);
    }
    /* ACE allows 2 s, and an echo goes every 3.1 s. */
    assert_near(server->echo_time, (server->now - 1.5) / 1.05, 3);
}

static void log_character_off(void)
{
    const enum message_type types[] = {MESSAGE_LOGGED_OFF, MESSAGE_CHARACTER_LIST,
                                       MESSAGE_SERVER_NAME};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        struct message message = specimen_of(types[i]);
        speaker_send(&server->speaker, &message);
    }
    mock_server_run(server, 0);
}

TEST(a_logoff_for_our_speed_quotes_the_server_and_names_the_clock)
{
    SAY(server, MESSAGE_SYSTEM_CHAT, .chat.text = "TimeSync: client speed error");
    SAY(server, MESSAGE_SYSTEM_CHAT, .chat.text = "Bob has gone offline.");
    pass(6);
    log_character_off();
    assert_closed_for(LOGIN_CLOCK_DRIFT, "\"TimeSync: client speed error\"");
}

TEST(any_other_logoff_quotes_the_servers_last_line)
{
    SAY(server, MESSAGE_SYSTEM_CHAT, .chat.text = "Too many \x1B[31mof you");
    log_character_off();
    assert_closed_for(LOGIN_BOOTED, "\"Too many ?[31mof you\"");
}

TEST(answers_from_another_address_are_traced)
{
    client_step(server->client, server->now, server->now);
    client_connect(server->client, &(struct credentials){"ann", "password", .character = "Ann"});
    client_flush(server->client);
    uint8_t offer[MAX_DATAGRAM_BYTES];
    size_t size = packet_write(&(struct packet){.flags = PACKET_CONNECT_REQUEST}, offer);
    client_receive_stray(server->client, "127.0.0.2:9000", offer, size);
    client_receive_stray(server->client, "127.0.0.3:53", (const uint8_t *)"noise", 5);
    mock_server_run(server, 6);
    assert_closed_for(LOGIN_OTHER_ADDRESS, "came from 127.0.0.2:9000");
}

#define IN_WORLD(name) cmocka_unit_test_setup_teardown(name, enter_world, hang_up)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_WORLD(a_full_pack_is_a_failure_in_the_servers_words),
        IN_WORLD(an_item_that_is_left_lying_was_refused),
        IN_WORLD(an_item_that_another_player_took_is_no_failure),
        IN_WORLD(a_gift_is_confirmed_by_its_own_change_of_hands),
        IN_WORLD(a_refused_gift_waits_for_the_reason),
        IN_WORLD(a_gift_that_is_refused_without_a_reason_has_failed),
        IN_WORLD(a_door_that_never_moves_is_a_failure),
        IN_WORLD(a_door_that_swings_for_another_player_is_no_failure),
        IN_WORLD(an_attack_that_is_forbidden_is_a_failure),
        IN_WORLD(a_late_answer_does_not_confirm_the_next_request),
        IN_WORLD(the_reply_to_what_was_typed_before_does_not_confirm_a_command),
        IN_WORLD(a_command_with_too_few_arguments_has_failed),
        IN_WORLD(the_body_does_one_thing_at_a_time_and_words_go_beside_it),
        IN_WORLD(an_error_belongs_to_the_request_whose_turn_it_is_and_else_to_the_bodys),
        IN_WORLD(a_reply_confirms_its_own_command_and_not_an_earlier_one_that_got_none),
        IN_WORLD(requests_are_limited_in_number_and_death_ends_them_all),
        IN_WORLD(a_request_is_unfinished_when_its_client_vanishes),
        IN_WORLD(a_minute_in_portal_space_is_one_failed_teleport_that_names_its_ends),
        IN_WORLD(a_connection_that_we_slept_through_is_our_failure),
        IN_WORLD(a_waking_for_something_long_overdue_is_no_stall),
        IN_WORLD(a_server_that_sends_and_takes_nothing_is_not_packet_loss),
        IN_WORLD(echoes_keep_to_the_servers_clock),
        IN_WORLD(a_logoff_for_our_speed_quotes_the_server_and_names_the_clock),
        IN_WORLD(any_other_logoff_quotes_the_servers_last_line),
        cmocka_unit_test(answers_from_another_address_are_traced),
    };
    server = mock_server_create(false);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mock_server_destroy(server);
    return failures;
}
