/* Real sockets, all on loopback and all made here. */
#include "support/test.h"

#include <event2/event.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "fleet/machine.h"
#include "fleet/network/address.h"
#include "fleet/network/listener.h"
#include "fleet/network/network.h"

static time_t wall_clock_jump;

/* In place of libc's. The kernel's stamps do not follow, as those made before a jump would not. */
int clock_gettime(clockid_t clock_id, struct timespec *tp)
{
    long result = syscall(SYS_clock_gettime, clock_id, tp);
    tp->tv_sec += clock_id == CLOCK_REALTIME ? wall_clock_jump : 0;
    return (int)result;
}

/* A client's endpoint, and the two sockets of its server. */
struct pair {
    struct listener server;
    struct event_base *events;
    struct network *network;
    struct endpoint *endpoint;
    struct sockaddr_in client;
    char heard[16];
    char stray_source[32]; /* of an x */
    double received;
};

static void hear(void *context, const struct datagram *datagram, double now)
{
    (void)now;
    struct pair *pair = context;
    pair->heard[strlen(pair->heard)] = (char)datagram->bytes[0];
    pair->received = datagram->received;
}

static void hear_stray(void *context, const char *source, const uint8_t *bytes, size_t size)
{
    struct pair *pair = context;
    if (size == 1 && *bytes == 'x')
        text_copy(pair->stray_source, sizeof pair->stray_source, source);
}

static struct sockaddr_in address_of(int socket)
{
    struct sockaddr_in address = {0};
    assert_int_equal(getsockname(socket, (struct sockaddr *)&address, &(socklen_t){sizeof address}),
                     0);
    return address;
}

static void pair_init(struct pair *pair)
{
    struct error error;
    *pair = (struct pair){.events = event_loop_create()};
    assert_true(listener_open(&pair->server, 0, &error));
    pair->network = udp_network_create(pair->events, address_on_loopback(pair->server.port), 0);
    pair->endpoint =
        pair->network->open(pair->network, (struct receiver){pair, hear, hear_stray}, &error);
    assert_non_null(pair->endpoint);
    pair->network->send(pair->network, pair->endpoint, PORT_FIRST, (const uint8_t *)"?", 1);
    char byte;
    while (recvfrom(pair->server.sockets[PORT_FIRST], &byte, 1, 0, (struct sockaddr *)&pair->client,
                    &(socklen_t){sizeof pair->client}) < 0)
        continue;
}

static void pair_release(struct pair *pair)
{
    pair->network->close(pair->network, pair->endpoint);
    pair->network->destroy(pair->network);
    event_base_free(pair->events);
    listener_close(&pair->server);
}

static void say(const struct pair *pair, int socket, char letter)
{
    assert_int_equal(
        sendto(socket, &letter, 1, 0, (const struct sockaddr *)&pair->client, sizeof pair->client),
        1);
}

static void say_from(const struct pair *pair, struct sockaddr_in source, char letter)
{
    int stranger = socket(AF_INET, SOCK_DGRAM, 0);
    assert_true(stranger >= 0);
    assert_int_equal(bind(stranger, (struct sockaddr *)&source, sizeof source), 0);
    say(pair, stranger, letter);
    close(stranger);
}

static void await_letter(struct pair *pair, char letter)
{
    while (!strchr(pair->heard, letter))
        pair->network->wait(pair->network, machine_now() + 1);
}

TEST(the_stand_in_listens_on_loopback_only)
{
    struct pair pair;
    pair_init(&pair);
    for (size_t i = 0; i < COUNT_OF(pair.server.sockets); i++)
        assert_int_equal(ntohl(address_of(pair.server.sockets[i]).sin_addr.s_addr),
                         INADDR_LOOPBACK);
    pair_release(&pair);
}

TEST(only_the_servers_two_ports_are_heard)
{
    struct pair pair;
    pair_init(&pair);
    struct sockaddr_in other_host = address_on_loopback(pair.server.port);
    other_host.sin_addr.s_addr = htonl(INADDR_LOOPBACK + 1);
    say(&pair, pair.server.sockets[PORT_FIRST], 'a');
    say_from(&pair, other_host, 'x');
    say_from(&pair, address_on_loopback(0), 'y');
    say(&pair, pair.server.sockets[PORT_SECOND], 'b');
    await_letter(&pair, 'b');
    assert_string_equal(pair.heard, "ab");
    assert_string_equal(pair.stray_source, address_text(other_host).text);
    assert_true(text_starts(pair.stray_source, "127.0.0.2:"));
    pair_release(&pair);
}

TEST(after_a_stall_what_waits_is_read_before_anything_can_time_out)
{
    struct pair pair;
    pair_init(&pair);
    say(&pair, pair.server.sockets[PORT_SECOND], 'a');
    for (int tries = 0; tries < 100000 && !*pair.heard; tries++)
        pair.network->read(pair.network, pair.endpoint, machine_now() + 11 * (tries + 1));
    assert_string_equal(pair.heard, "a");
    pair_release(&pair);
}

/* Whether a datagram that waits through that jump is given the time at which it was sent. */
static bool keeps_its_time(struct pair *pair, time_t jump)
{
    enum {
        WAIT_MICROSECONDS = 20000
    };
    const double slack = WAIT_MICROSECONDS / 2e6;
    memset(pair->heard, 0, sizeof pair->heard);
    usleep(WAIT_MICROSECONDS);
    double before = machine_now();
    say(pair, pair->server.sockets[PORT_FIRST], 'a');
    double after = machine_now();
    usleep(WAIT_MICROSECONDS);
    wall_clock_jump = jump;
    await_letter(pair, 'a');
    return pair->received > before - slack && pair->received < after + slack;
}

/* Several tries, since the kernel is slow to begin stamping, and a busy machine can stop us between
 * the readings of two clocks. */
static bool survives_jump(time_t jump)
{
    bool kept = false;
    for (int tries = 0; tries < 10 && !kept; tries++) {
        struct pair pair;
        pair_init(&pair);
        kept = keeps_its_time(&pair, 0) && keeps_its_time(&pair, jump);
        wall_clock_jump = 0;
        pair_release(&pair);
    }
    return kept;
}

TEST(a_datagram_keeps_its_time_through_a_jump_of_the_wall_clock)
{
    assert_true(survives_jump(3600));
    assert_true(survives_jump(-3600));
}

TEST(a_dense_stream_gathers_until_it_is_read_and_a_sparse_one_does_not)
{
    const double patience = 1000;
    struct pair pair;
    pair_init(&pair);
    struct network *network = pair.network;
    assert_true(isinf(network->set_patience(network, pair.endpoint, patience)));
    say(&pair, pair.server.sockets[PORT_SECOND], 'a');
    await_letter(&pair, 'a');

    double due = network->set_patience(network, pair.endpoint, patience);
    assert_true(isfinite(due));
    say(&pair, pair.server.sockets[PORT_SECOND], 'b');
    network->wait(network, 0);
    network->read(network, pair.endpoint, network->now(network));
    assert_string_equal(pair.heard, "a");
    network->read(network, pair.endpoint, due);
    assert_string_equal(pair.heard, "ab");

    assert_true(isinf(network->set_patience(network, pair.endpoint, 0)));
    say(&pair, pair.server.sockets[PORT_SECOND], 'c');
    await_letter(&pair, 'c');
    pair_release(&pair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stand_in_listens_on_loopback_only),
        cmocka_unit_test(only_the_servers_two_ports_are_heard),
        cmocka_unit_test(after_a_stall_what_waits_is_read_before_anything_can_time_out),
        cmocka_unit_test(a_datagram_keeps_its_time_through_a_jump_of_the_wall_clock),
        cmocka_unit_test(a_dense_stream_gathers_until_it_is_read_and_a_sparse_one_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
