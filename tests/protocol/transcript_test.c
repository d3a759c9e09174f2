/* Captures that are out of the ordinary. cli/decode_test.c has the ordinary ones. */
#include "support/test.h"

#include "protocol/inbox.h"
#include "protocol/transcript.h"
#include "support/speaker.h"

enum {
    SERVER_PORT = 9000,
    CLIENT_PORT = 40000,
};

struct tap {
    struct transcript *transcript;
    struct speaker speaker;
    uint16_t from, to;
    bool overfull;
    double time;
};

static void overhear(void *context, const uint8_t *bytes, size_t size)
{
    struct tap *tap = context;
    struct seen_datagram datagram = {
        tap->time, {.port = tap->from}, {.port = tap->to}, bytes, size};
    tap->overfull = !transcript_add(tap->transcript, &datagram);
}

static int set_up(void **state)
{
    struct tap *tap = *state = HEAP_NEW(NULL, struct tap);
    *tap = (struct tap){transcript_create(NULL, NULL),
                        {.context = tap, .send = overhear},
                        SERVER_PORT,
                        CLIENT_PORT,
                        false,
                        0};
    speaker_init(&tap->speaker, FROM_SERVER, &(struct connect_request){0});
    return 0;
}

static int tear_down(void **state)
{
    struct tap *tap = *state;
    transcript_destroy(tap->transcript);
    heap_free(tap);
    return 0;
}

static void send_piece(struct tap *tap, uint32_t message, uint16_t index, uint16_t count,
                       uint16_t queue)
{
    static const uint8_t data[FRAGMENT_DATA_BYTES];
    speaker_send_fragment(&tap->speaker,
                          &(struct fragment){message, count, index, queue, data, sizeof data});
}

TEST(a_connection_seen_in_mid_flow_is_told_by_its_queues_then_its_ports_then_its_id)
{
    const struct {
        uint16_t queue, from, to, id;
        enum sender sender;
    } cases[] = {
        {QUEUE_OBJECTS, 40001, 9000, 0, FROM_SERVER},
        {QUEUE_ACTIONS, 9000, 40002, SERVER_PACKET_ID, FROM_CLIENT},
        {QUEUE_LOGIN, 9000, 40003, 0, FROM_SERVER},
        {QUEUE_LOGIN, 40004, 9000, SERVER_PACKET_ID, FROM_CLIENT},
        {QUEUE_LOGIN, 50000, 40005, SERVER_PACKET_ID, FROM_SERVER},
        {QUEUE_LOGIN, 40006, 50000, 0, FROM_CLIENT},
    };
    struct tap *tap = *state;
    const struct transcript_totals *totals = transcript_totals(tap->transcript);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t before = totals->messages[cases[i].sender];
        tap->from = cases[i].from;
        tap->to = cases[i].to;
        tap->speaker.id = cases[i].id;
        send_piece(tap, 1, 0, 1, cases[i].queue);
        assert_int_equal(totals->messages[cases[i].sender], before + 1);
    }
}

TEST(pieces_that_do_not_fit_are_one_malformed_message)
{
    struct tap *tap = *state;
    send_piece(tap, 1, 0, 3, QUEUE_OBJECTS);
    send_piece(tap, 1, 1, 2, QUEUE_OBJECTS);
    send_piece(tap, 1, 2, 3, QUEUE_OBJECTS);
    send_piece(tap, 2, 1, 2, QUEUE_OBJECTS);
    send_piece(tap, 2, 0, 2, QUEUE_OBJECTS);
    assert_int_equal(transcript_totals(tap->transcript)->malformed, 1);
    assert_int_equal(transcript_totals(tap->transcript)->messages[FROM_SERVER], 1);
}

TEST(one_connections_holes_are_forgotten_and_those_of_many_have_a_limit)
{
    struct tap *tap = *state;
    for (uint32_t message = 0; message < 1000; message++)
        send_piece(tap, message, 0, 2, QUEUE_OBJECTS);
    send_piece(tap, 0, 1, 2, QUEUE_OBJECTS);
    send_piece(tap, 999, 1, 2, QUEUE_OBJECTS);
    assert_int_equal(transcript_totals(tap->transcript)->messages[FROM_SERVER], 1);

    size_t most = TRANSCRIPT_MOST_HELD_BYTES / (INBOX_MOST_PIECES * FRAGMENT_DATA_BYTES);
    size_t sent = 0;
    for (; !tap->overfull && sent <= 2 * most; sent++) {
        tap->to++;
        send_piece(tap, 0, 0, INBOX_MOST_PIECES, QUEUE_OBJECTS);
    }
    assert_in_range(sent, most - 10, most + 1);
}

static void send_handshake(struct tap *tap)
{
    uint8_t datagram[MAX_DATAGRAM_BYTES];
    overhear(tap, datagram,
             packet_write(&(struct packet){.flags = PACKET_CONNECT_REQUEST}, datagram));
    speaker_init(&tap->speaker, FROM_SERVER, &(struct connect_request){0});
}

static void send_messages(struct tap *tap, size_t count)
{
    for (size_t i = 0; i < count; i++)
        speaker_send(&tap->speaker, &(struct message){.type = MESSAGE_SERVER_READY});
}

TEST(a_long_connection_holds_no_more_as_it_goes_on_and_still_knows_what_is_sent_again)
{
    struct tap *tap = *state;
    const struct transcript_totals *totals = transcript_totals(tap->transcript);
    send_handshake(tap);
    send_messages(tap, 10000);
    int64_t held = transcript_held_bytes(tap->transcript);
    send_messages(tap, 10000);
    struct speaker earlier = tap->speaker;
    send_messages(tap, 4000);
    assert_int_equal(transcript_held_bytes(tap->transcript), held);

    tap->speaker = earlier;
    send_messages(tap, 1);
    assert_int_equal(totals->checksums[CHECKSUM_KEYED], 24001);
    assert_int_equal(totals->messages[FROM_SERVER], 24000);
}

TEST(a_connection_that_has_long_been_silent_is_forgotten)
{
    struct tap *tap = *state;
    send_handshake(tap);
    send_messages(tap, 1);
    int64_t held = transcript_held_bytes(tap->transcript);
    for (int i = 0; i < 100; i++) {
        tap->to++;
        tap->time += 3600;
        send_handshake(tap);
        send_messages(tap, 1);
    }
    assert_int_equal(transcript_held_bytes(tap->transcript), held);
}

TEST(a_referral_and_what_only_the_retail_client_and_its_servers_send_are_known)
{
    struct tap *tap = *state;
    const struct transcript_totals *totals = transcript_totals(tap->transcript);
    send_handshake(tap);
    uint8_t referral[PACKET_HEADER_BYTES + 32] = {[4] = PACKET_KEYED, [5] = 0x08, [16] = 32};
    overhear(tap, referral, sizeof referral);
    speaker_send_bytes(&tap->speaker, (uint8_t[16]){0xDF, 0x02}, 13);
    speaker_send_bytes(&tap->speaker, (uint8_t[20]){0xE0, 0x02}, 17);
    assert_int_equal(totals->messages[FROM_SERVER], 2);
    assert_int_equal(totals->malformed + totals->unknown_messages, 0);

    const uint8_t set_options[20] = {0xB1, 0xF7, [8] = 0xA1, 0x01};
    struct message message;
    struct message_storage storage;
    message_storage_init(&storage, NULL);
    assert_true(message_decode(&message, FROM_CLIENT, set_options, sizeof set_options, &storage));
    assert_string_equal(message_name(message.type), "SetCharacterOptions");
    message_storage_release(&storage);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_connection_seen_in_mid_flow_is_told_by_its_queues_then_its_ports_then_its_id),
        CASE(pieces_that_do_not_fit_are_one_malformed_message),
        CASE(one_connections_holes_are_forgotten_and_those_of_many_have_a_limit),
        CASE(a_long_connection_holds_no_more_as_it_goes_on_and_still_knows_what_is_sent_again),
        CASE(a_connection_that_has_long_been_silent_is_forgotten),
        CASE(a_referral_and_what_only_the_retail_client_and_its_servers_send_are_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
