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
};

static void overhear(void *context, const uint8_t *bytes, size_t size)
{
    struct tap *tap = context;
    struct seen_datagram datagram = {0, {.port = tap->from}, {.port = tap->to}, bytes, size};
    tap->overfull = !transcript_add(tap->transcript, &datagram);
}

static int set_up(void **state)
{
    struct tap *tap = *state = HEAP_NEW(NULL, struct tap);
    *tap = (struct tap){transcript_create(NULL, NULL),
                        {.context = tap, .send = overhear},
                        SERVER_PORT,
                        CLIENT_PORT,
                        false};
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

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_connection_seen_in_mid_flow_is_told_by_its_queues_then_its_ports_then_its_id),
        CASE(pieces_that_do_not_fit_are_one_malformed_message),
        CASE(one_connections_holes_are_forgotten_and_those_of_many_have_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
