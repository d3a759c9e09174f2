/* Runs the program on captures: the shared ones, and some that are written here. */
#include "support/captures.h"

#include <jansson.h>
#include <sys/wait.h>

#include "protocol/keys.h"
#include "protocol/login_request.h"
#include "protocol/message.h"
#include "protocol/packet.h"
#include "support/recording.h"

/* On the wire, which is Windows-1252: CSI, and then CSI and the right-to-left override in UTF-8. */
#define BYTES_OF_COMMANDS "\u203A \u00C2\u203A \u00E2\u20AC\u00AE"

enum {
    SERVER_PORT = 50123, /* no lower than the clients', so that ports give nothing away */
    CLIENT_PORT = 40000,
};

struct outcome {
    int code;
    char text[1 << 14];
};

static struct outcome decode(const char *path, const char *flags)
{
    char command[PATH_MAX + 64];
    snprintf(command, sizeof command, "./portalstorm decode %s '%s' 2>&1", flags, path);
    struct outcome outcome = {0};
    FILE *output = popen(command, "r");
    assert_non_null(output);
    assert_true(fread(outcome.text, 1, sizeof outcome.text - 1, output) > 0);
    int status = pclose(output);
    outcome.code = WEXITSTATUS(status);
    return outcome;
}

static long figure(const struct outcome *summary, const char *name)
{
    json_t *object = json_loads(summary->text, JSON_DISABLE_EOF_CHECK, NULL);
    assert_true(json_is_integer(json_object_get(object, name)));
    long value = (long)json_integer_value(json_object_get(object, name));
    json_decref(object);
    return value;
}

static struct outcome summarise_shared(const char *name)
{
    char path[PATH_MAX];
    capture_path(path, name);
    struct outcome summary = decode(path, "--summary");
    assert_int_equal(summary.code, 0);
    assert_int_equal(figure(&summary, "bad_checksums") + figure(&summary, "malformed"), 0);
    return summary;
}

TEST(the_retail_clients_handshakes_have_the_right_checksums)
{
    const char *names[] = {"login_aaaaa_password", "login_bbbbb_password",
                           "login_ccccc_password", "login_elevencharsl_elevencharsl",
                           "login_root_root",      "login_testing_testing"};
    long packets = 0;
    long plain = 0;
    long keyed = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct outcome summary = summarise_shared(names[i]);
        packets += figure(&summary, "packets");
        plain += figure(&summary, "plain_checksums");
        keyed += figure(&summary, "keyed_checksums");
    }
    assert_int_equal(packets, 76);
    assert_int_equal(plain, 35);
    assert_int_equal(keyed, 41);
}

TEST(a_capture_without_its_handshake_is_read_unchecked)
{
    struct outcome summary = summarise_shared("enter_world");
    assert_int_equal(figure(&summary, "client_packets"), 13);
    assert_int_equal(figure(&summary, "server_packets"), 76);
    assert_int_equal(figure(&summary, "server_messages"), 164);
    assert_int_equal(figure(&summary, "keyed_checksums"), 0);
}

TEST(a_whole_session_with_ace_is_counted_right)
{
    struct outcome summary = summarise_shared("ace_session");
    assert_int_equal(figure(&summary, "client_packets"), 110);
    assert_int_equal(figure(&summary, "server_packets"), 300);
    assert_int_equal(figure(&summary, "plain_checksums"), 65);
    assert_int_equal(figure(&summary, "keyed_checksums"), 345);
    assert_int_equal(figure(&summary, "client_messages"), 56);
    assert_int_equal(figure(&summary, "server_messages"), 455);
}

static void record_packet(struct recording *recording, size_t from, size_t to, struct packet packet,
                          const struct message *message)
{
    uint8_t body[FRAGMENT_DATA_BYTES];
    uint8_t fragments[PACKET_BODY_BYTES];
    uint8_t datagram[MAX_DATAGRAM_BYTES];
    if (message) {
        struct writer encoded = writer_into(body, sizeof body);
        struct writer writer = writer_into(fragments, sizeof fragments);
        message_encode(message, &encoded);
        fragment_write(&writer, &(struct fragment){packet.sequence, 1, 0, 0, body, encoded.size});
        packet.flags |= PACKET_KEYED | PACKET_FRAGMENTS;
        packet.fragments = reader_of(fragments, writer.size);
    }
    recording_add(recording, from, to, datagram, packet_write(&packet, datagram));
}

/* Seven packets: two messages, a resend, a wrong key and a runt. */
static void record_connection(struct recording *recording, uint32_t client)
{
    uint8_t login[128];
    struct writer writer = writer_into(login, sizeof login);
    login_request_write(&(struct login_request){CLIENT_VERSION, 2, "an\033[2Jaccount", "hunter2"},
                        &writer);
    struct key_stream stream;
    key_stream_init(&stream, client);
    uint32_t key = key_stream_next(&stream);
    const struct message shout = {MESSAGE_SYSTEM_CHAT,
                                  .chat = {"\033]0;title\a caf\u00E9 " BYTES_OF_COMMANDS}};

    record_packet(recording, client, SERVER_PORT,
                  (struct packet){0, PACKET_LOGIN_REQUEST, .login = reader_of(login, writer.size)},
                  NULL);
    record_packet(
        recording, SERVER_PORT, client,
        (struct packet){0, PACKET_CONNECT_REQUEST, .connect = {0, client, 0, client, client}},
        NULL);
    record_packet(recording, SERVER_PORT + 1, client, (struct packet){2, .key = key}, &shout);
    record_packet(recording, SERVER_PORT + 1, client, (struct packet){2, PACKET_RESENT, .key = key},
                  &shout);
    record_packet(recording, SERVER_PORT + 1, client, (struct packet){3, .key = key + 1}, &shout);
    record_packet(recording, client, SERVER_PORT, (struct packet){2, .key = key},
                  &(struct message){MESSAGE_TALK, .chat = {"@passwd hunter2 hunter3"}});
    recording_add(recording, client, SERVER_PORT, "runt", 4);
}

static struct outcome decode_recording(struct recording recording, const char *flags, size_t cut)
{
    recording_begin(&recording);
    record_connection(&recording, CLIENT_PORT);
    recording_add(&recording, 5353, 5353, "another program's datagram, long enough for a header",
                  52);
    record_connection(&recording, CLIENT_PORT + 1);

    char path[] = "decode_test_XXXXXX";
    int file = mkstemp(path);
    assert_true(write(file, recording.file.data, recording.file.size - cut) > 0);
    close(file);
    writer_release(&recording.file);
    struct outcome outcome = decode(path, flags);
    unlink(path);
    return outcome;
}

TEST(every_file_format_and_link_gives_the_same_answers)
{
    const struct recording kinds[] = {
        {.link_type = DLT_EN10MB, .link_bytes = 14},
        {.link_type = DLT_EN10MB, .link_bytes = 14, .pcapng = true},
        {.link_type = DLT_NULL, .link_bytes = 4},
        {.link_type = DLT_LINUX_SLL, .link_bytes = 16},
        {.link_type = DLT_LINUX_SLL2, .link_bytes = 20, .pcapng = true},
        {.link_type = LINKTYPE_RAW, .ipv6 = true},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        struct outcome summary = decode_recording(kinds[i], "--summary", 0);
        assert_int_equal(figure(&summary, "connections"), 2);
        assert_int_equal(figure(&summary, "packets"), 14);
        assert_int_equal(figure(&summary, "client_messages"), 2);
        assert_int_equal(figure(&summary, "server_messages"), 2);
        assert_int_equal(figure(&summary, "bad_checksums"), 2);
        assert_int_equal(figure(&summary, "malformed"), 2);
    }
}

TEST(no_password_and_no_escape_is_printed)
{
    const char *formats[] = {"", "--format json"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct outcome outcome =
            decode_recording((struct recording){.link_type = LINKTYPE_RAW}, formats[i], 0);
        assert_non_null(strstr(outcome.text, "title"));
        assert_null(strstr(outcome.text, "hunter"));
        assert_null(strpbrk(outcome.text, "\033\a\x9B"));
        assert_null(strstr(outcome.text, "\xE2\x80\xAE"));
    }
}

TEST(json_has_one_object_a_line_for_each_message)
{
    struct outcome outcome =
        decode_recording((struct recording){.link_type = LINKTYPE_RAW}, "--format json", 0);
    json_t *first = json_loadb(outcome.text, strcspn(outcome.text, "\n"), 0, NULL);
    assert_string_equal(json_string_value(json_object_get(first, "from")), "server");
    assert_string_equal(json_string_value(json_object_get(first, "name")), "ServerMessage");
    assert_int_equal(json_integer_value(json_object_get(first, "opcode")), 0xF7E0);
    assert_string_equal(json_string_value(json_object_get(first, "text")),
                        "\033]0;title\a caf\u00E9 " BYTES_OF_COMMANDS);
    json_decref(first);
}

TEST(a_bad_file_is_named_with_the_place_and_the_cure)
{
    struct outcome cut = decode_recording((struct recording){.link_type = LINKTYPE_RAW}, "", 3);
    assert_int_equal(cut.code, 2);
    assert_non_null(strstr(cut.text, "frame 15"));
    assert_non_null(strstr(cut.text, "ServerMessage"));

    struct outcome foreign = decode_recording((struct recording){.link_type = DLT_PPP}, "", 0);
    assert_true(foreign.code == 2 && strstr(foreign.text, "link type is PPP"));
    struct outcome other = decode("Makefile", "");
    assert_true(other.code == 2 && strstr(other.text, "Makefile: unknown file format"));
    assert_int_equal(decode("absent.pcap", "").code, 2);
    assert_int_equal(decode("Makefile", "--format xml").code, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_retail_clients_handshakes_have_the_right_checksums),
        cmocka_unit_test(a_capture_without_its_handshake_is_read_unchecked),
        cmocka_unit_test(a_whole_session_with_ace_is_counted_right),
        cmocka_unit_test(every_file_format_and_link_gives_the_same_answers),
        cmocka_unit_test(no_password_and_no_escape_is_printed),
        cmocka_unit_test(json_has_one_object_a_line_for_each_message),
        cmocka_unit_test(a_bad_file_is_named_with_the_place_and_the_cure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
