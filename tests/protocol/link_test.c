#include "support/test.h"

#include "base/array.h"
#include "base/random.h"
#include "protocol/keys.h"
#include "protocol/link.h"

#define STEP_SECONDS 0.005

enum {
    CLIENT_SEED = 11,
    SERVER_SEED = 22,
    LARGEST_MESSAGE = 3000,
    IDLE_BYTES = 10000,
};

struct flight {
    double arrival;
    size_t size;
    uint8_t bytes[MAX_DATAGRAM_BYTES];
};

struct end {
    struct pair *pair;
    struct link *link;
    struct ledger ledger;
    ARRAY(struct flight) flights; /* on their way from this end */
    uint32_t sent, received;      /* messages */
    double loss;
    struct packet last; /* sent; its views are stale */
};

struct pair {
    struct end client, server;
    struct random random;
    double now, duplication, jitter;
};

static void transmit(void *context, const uint8_t *datagram, size_t size)
{
    struct end *end = context;
    struct pair *pair = end->pair;
    assert_true(packet_parse(&end->last, datagram, size));
    for (int copies = 1 + (random_unit(&pair->random) < pair->duplication); copies > 0; copies--) {
        struct flight flight = {pair->now + pair->jitter * random_unit(&pair->random), size, {0}};
        memcpy(flight.bytes, datagram, size);
        if (random_unit(&pair->random) >= end->loss)
            ARRAY_PUSH(NULL, &end->flights, flight);
    }
}

/* Mostly small, some of many fragments, and some exact multiples of one. */
static size_t compose(uint32_t number, uint8_t bytes[LARGEST_MESSAGE])
{
    struct random random = {number};
    size_t size = number % 50 == 7  ? FRAGMENT_DATA_BYTES * (1 + number % 3)
                  : number % 9 == 4 ? 4 + random_below(&random, LARGEST_MESSAGE - 4)
                                    : 4 + random_below(&random, 120);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)random_next(&random);
    return size;
}

static void deliver(void *context, const uint8_t *bytes, size_t size)
{
    struct end *end = context;
    uint8_t expected[LARGEST_MESSAGE];
    assert_int_equal(size, compose(end->received++, expected));
    assert_memory_equal(bytes, expected, size);
}

static void say(struct end *end, int count)
{
    uint8_t bytes[LARGEST_MESSAGE];
    for (; count > 0; count--)
        link_send(end->link, QUEUE_OBJECTS, bytes, compose(end->sent++, bytes));
}

static void open_pair(struct pair *pair, uint64_t seed)
{
    *pair = (struct pair){.client.pair = pair, .server.pair = pair, .random = {seed}};
    struct end *ends[] = {[FROM_CLIENT] = &pair->client, [FROM_SERVER] = &pair->server};
    for (enum sender i = FROM_CLIENT; i <= FROM_SERVER; i++) {
        struct connect_request handshake = {1e8, 1, 0, SERVER_SEED, CLIENT_SEED};
        ends[i]->link = link_create(
            &(struct link_options){i, handshake, &ends[i]->ledger, ends[i], transmit, deliver}, 0);
        link_establish(ends[i]->link, 0);
    }
}

static void close_pair(struct pair *pair)
{
    link_destroy(pair->client.link);
    link_destroy(pair->server.link);
    ARRAY_RELEASE(&pair->client.flights);
    ARRAY_RELEASE(&pair->server.flights);
    assert_int_equal(pair->client.ledger.heap.bytes + pair->server.ledger.heap.bytes, 0);
}

static bool hand(struct end *to, const uint8_t *datagram, size_t size)
{
    struct packet packet;
    assert_true(packet_parse(&packet, datagram, size));
    return link_receive(to->link, &packet, datagram, size, to->pair->now);
}

static bool forge(struct end *to, struct packet packet)
{
    uint8_t datagram[MAX_DATAGRAM_BYTES];
    return hand(to, datagram, packet_write(&packet, datagram));
}

static void carry(struct end *from, struct end *to)
{
    size_t kept = 0;
    for (size_t i = 0; i < from->flights.count; i++) {
        const struct flight *flight = &from->flights.items[i];
        if (flight->arrival <= from->pair->now)
            hand(to, flight->bytes, flight->size);
        else
            from->flights.items[kept++] = *flight;
    }
    from->flights.count = kept;
}

static void run(struct pair *pair, double seconds)
{
    for (long steps = lround(seconds / STEP_SECONDS); steps > 0; steps--) {
        assert_true(link_flush(pair->client.link, pair->now) > pair->now);
        assert_true(link_flush(pair->server.link, pair->now) > pair->now);
        carry(&pair->client, &pair->server);
        carry(&pair->server, &pair->client);
        pair->now += STEP_SECONDS;
    }
}

TEST(keys_and_hashes_match_the_known_values)
{
    struct key_stream stream;
    key_stream_init(&stream, 0xDEADBEEF);
    uint32_t keys[257];
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        keys[i] = key_stream_next(&stream);
    assert_memory_equal(keys, ((uint32_t[]){0x5DA22D96, 0xDB3BA3B6, 0x9FD967F9, 0x07487047}), 16);
    assert_int_equal(keys[256], 0x4D3CFB7B);
    assert_int_equal(packet_hash((const uint8_t *)"A", 1), 0x41010000);
    assert_int_equal(packet_hash((const uint8_t *)"ABCDE", 5), 0x89484241);

    struct key_window window;
    key_window_init(&window, 0xDEADBEEF, 256, NULL);
    assert_false(key_window_take(&window, keys[256]));
    assert_true(key_window_take(&window, keys[255]));
    assert_false(key_window_take(&window, keys[255]));
    assert_true(key_window_take(&window, keys[256]));
    assert_true(key_window_take(&window, keys[0]));
    key_window_release(&window);
}

TEST(no_changed_bit_passes_for_a_sound_packet)
{
    uint8_t fragments[64];
    struct writer writer = writer_into(fragments, sizeof fragments);
    fragment_write(&writer, &(struct fragment){1, 1, 0, 3, (const uint8_t *)"seven b", 7});
    struct packet packet = {5, PACKET_KEYED | PACKET_FRAGMENTS | PACKET_ACK | PACKET_FLOW,
                            .key = 77, .fragments = reader_of(fragments, writer.size)};
    uint8_t datagram[MAX_DATAGRAM_BYTES];
    size_t size = packet_write(&packet, datagram);
    packet_mark_resent(datagram);
    assert_true(packet_parse(&packet, datagram, size) && packet.key == 77);
    assert_true(packet.flags & PACKET_RESENT);
    for (size_t bit = 0; bit < 8 * size; bit++) {
        datagram[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(packet_parse(&packet, datagram, size) && packet.key == 77);
        datagram[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(packet_parse(&packet, datagram, bit / 8));
    }
}

static void survive(double loss)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        struct pair pair;
        open_pair(&pair, seed);
        pair.client.loss = pair.server.loss = loss;
        pair.duplication = 0.1;
        pair.jitter = 0.08;
        for (int tenth = 0; tenth < 600; tenth++) {
            say(&pair.client, random_below(&pair.random, 3) == 0);
            say(&pair.server, tenth % 200 == 0 ? 400 : (int)random_below(&pair.random, 5));
            run(&pair, 0.1);
        }
        run(&pair, 40);
        assert_int_equal(link_fault(pair.client.link), LINK_SOUND);
        assert_int_equal(link_fault(pair.server.link), LINK_SOUND);
        assert_int_equal(pair.client.received, pair.server.sent);
        assert_int_equal(pair.server.received, pair.client.sent);
        assert_true(ledger_get(&pair.client.ledger, COUNTER_NET_RESENDS) > 0);
        assert_int_equal(ledger_get(&pair.client.ledger, COUNTER_NET_BAD_CHECKSUMS), 0);
        close_pair(&pair);
    }
}

TEST(messages_arrive_once_and_in_order_at_10_percent_loss)
{
    survive(0.1);
}

TEST(messages_arrive_once_and_in_order_at_30_percent_loss)
{
    survive(0.3);
}

TEST(a_lost_tail_is_made_good_in_both_directions)
{
    struct pair pair;
    open_pair(&pair, 1);
    run(&pair, 0.1);
    pair.client.loss = pair.server.loss = 1;
    say(&pair.client, 1);
    say(&pair.server, 1);
    run(&pair, 0.1);
    pair.client.loss = pair.server.loss = 0;
    run(&pair, 2); /* one ack, and no further data */
    assert_int_equal(pair.client.received, 1);
    assert_int_equal(pair.server.received, 1);
    close_pair(&pair);
}

TEST(a_client_stays_inside_the_servers_window_and_acks_under_sequence_0)
{
    struct pair pair;
    open_pair(&pair, 1);
    pair.client.loss = 1;
    run(&pair, 0.01);
    pair.client.loss = 0;
    pair.server.loss = 1;
    say(&pair.client, 2000);
    run(&pair, 2.1);
    assert_int_equal(pair.client.last.flags, PACKET_ACK);
    assert_int_equal(pair.client.last.sequence, 0);
    pair.server.loss = 0;
    run(&pair, 20);
    assert_int_equal(pair.server.received, 2000);
    close_pair(&pair);
}

TEST(a_parked_ack_kills_a_session_as_it_does_in_ace)
{
    struct pair pair;
    open_pair(&pair, 1);
    assert_true(forge(&pair.server, (struct packet){3, PACKET_ACK, .ack = 1}));
    pair.client.loss = 1;
    run(&pair, 0.01);
    pair.client.loss = 0;
    say(&pair.client, 1);
    run(&pair, LINK_STALL_SECONDS + 5);
    assert_int_equal(pair.server.received, 0);
    assert_int_equal(link_fault(pair.client.link), LINK_STALLED);
    close_pair(&pair);
}

TEST(a_server_ends_a_session_that_runs_too_far_ahead)
{
    struct pair pair;
    open_pair(&pair, 1);
    forge(&pair.server, (struct packet){.sequence = 2 + 257, .flags = PACKET_FLOW});
    assert_int_equal(link_fault(pair.server.link), LINK_SOUND);
    assert_true(pair.server.last.flags == PACKET_NAK && pair.server.last.wanted.size / 4 == 115);
    forge(&pair.server, (struct packet){.sequence = 2 + 258, .flags = PACKET_FLOW});
    assert_int_equal(link_fault(pair.server.link), LINK_OVERFLOWED);
    close_pair(&pair);
}

TEST(a_refusal_matters_only_for_a_packet_that_is_still_missing)
{
    struct pair pair;
    open_pair(&pair, 1);
    say(&pair.server, 5);
    run(&pair, 5);
    forge(&pair.server, (struct packet){0, PACKET_NAK, .wanted = reader_of("\2\0\0\0", 4)});
    assert_int_equal(pair.server.last.flags, PACKET_REJECT);
    say(&pair.server, 5);
    run(&pair, 0.1);
    assert_int_equal(pair.client.received, 10);

    uint8_t lost[4];
    uint32_t next = pair.server.last.sequence + 1;
    struct writer writer = writer_into(lost, sizeof lost);
    writer_u32(&writer, next);
    forge(&pair.client, (struct packet){next + 1, PACKET_REJECT, .rejected = reader_of(lost, 4)});
    assert_int_equal(link_fault(pair.client.link), LINK_DATA_LOST);
    close_pair(&pair);
}

TEST(the_borrowed_numbers_of_a_slow_login_ask_for_nothing)
{
    struct pair pair;
    open_pair(&pair, 1);
    assert_true(forge(&pair.client, (struct packet){UINT32_MAX, PACKET_ACK, .ack = 1}));
    assert_true(forge(&pair.client, (struct packet){0, PACKET_ACK, .ack = 1}));
    run(&pair, 1);
    assert_int_equal(ledger_get(&pair.client.ledger, COUNTER_NET_RESEND_REQUESTS), 0);
    close_pair(&pair);
}

TEST(an_idle_client_keeps_retail_rates_and_a_burst_leaves_nothing_behind)
{
    struct pair pair;
    open_pair(&pair, 1);
    run(&pair, 62);
    assert_in_range(ledger_get(&pair.client.ledger, COUNTER_NET_PACKETS_SENT), 48, 31 + 20);
    int64_t idle = pair.client.ledger.heap.bytes;
    assert_in_range(idle, 1, IDLE_BYTES);
    pair.jitter = 0.05;
    say(&pair.server, 3000);
    say(&pair.client, 300);
    run(&pair, 2);
    assert_true(pair.client.ledger.heap.bytes > 10 * idle);
    run(&pair, 45);
    assert_in_range(pair.client.ledger.heap.bytes, 1, IDLE_BYTES);
    assert_in_range(pair.server.ledger.heap.bytes, 1, IDLE_BYTES);
    close_pair(&pair);
}

static void forge_fragment(struct end *to, uint32_t sequence, struct fragment fragment)
{
    static const uint8_t data[FRAGMENT_DATA_BYTES];
    uint8_t bytes[PACKET_BODY_BYTES];
    struct writer writer = writer_into(bytes, sizeof bytes);
    fragment.data = data;
    fragment.size = sizeof data;
    fragment_write(&writer, &fragment);
    forge(to,
          (struct packet){sequence, PACKET_FRAGMENTS, .fragments = reader_of(bytes, writer.size)});
}

TEST(a_flood_cannot_make_a_client_grow_without_bound)
{
    for (uint32_t gap = 0; gap < 2; gap++) {
        struct pair pair;
        open_pair(&pair, 1);
        for (uint32_t i = 0; i < 20000; i++)
            forge_fragment(&pair.client, 2 + gap + i,
                           (struct fragment){.message = i, .count = 200});
        assert_in_range(pair.client.ledger.heap.bytes, 1 << 20, 5 << 20);
        assert_int_equal(link_fault(pair.client.link), gap ? LINK_SOUND : LINK_OVERFLOWED);
        close_pair(&pair);
    }
}

TEST(a_message_that_never_completes_is_noticed)
{
    struct pair pair;
    open_pair(&pair, 1);
    pair.client.loss = 1;
    for (uint32_t second = 0; second <= LINK_STALL_SECONDS; second++) {
        assert_int_equal(link_fault(pair.client.link), LINK_SOUND);
        forge_fragment(&pair.client, 2 + second, (struct fragment){.count = 2});
        pair.now = second;
        link_flush(pair.client.link, pair.now);
        forge(&pair.client, (struct packet){0, PACKET_ACK, .ack = pair.client.last.sequence});
    }
    assert_int_equal(link_fault(pair.client.link), LINK_STALLED);
    close_pair(&pair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_hashes_match_the_known_values),
        cmocka_unit_test(no_changed_bit_passes_for_a_sound_packet),
        cmocka_unit_test(messages_arrive_once_and_in_order_at_10_percent_loss),
        cmocka_unit_test(messages_arrive_once_and_in_order_at_30_percent_loss),
        cmocka_unit_test(a_lost_tail_is_made_good_in_both_directions),
        cmocka_unit_test(a_client_stays_inside_the_servers_window_and_acks_under_sequence_0),
        cmocka_unit_test(a_parked_ack_kills_a_session_as_it_does_in_ace),
        cmocka_unit_test(a_server_ends_a_session_that_runs_too_far_ahead),
        cmocka_unit_test(a_refusal_matters_only_for_a_packet_that_is_still_missing),
        cmocka_unit_test(the_borrowed_numbers_of_a_slow_login_ask_for_nothing),
        cmocka_unit_test(an_idle_client_keeps_retail_rates_and_a_burst_leaves_nothing_behind),
        cmocka_unit_test(a_flood_cannot_make_a_client_grow_without_bound),
        cmocka_unit_test(a_message_that_never_completes_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
