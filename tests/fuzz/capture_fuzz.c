/* A capture file through all that `portalstorm decode` does with one, in both formats. */
#include "fuzz/fuzz.h"

#include <jansson.h>
#include <stdlib.h>

#include "cli/capture.h"
#include "cli/listing.h"
#include "protocol/login_request.h"
#include "support/recording.h"
#include "support/speaker.h"
#include "support/specimens.h"

enum {
    SERVER_PORT = 9000,
    CLIENT_PORT = 40000,
};

static void print_both_ways(void *context, const struct transcript_entry *entry)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    listing_print_json(out, entry);
    fflush(out);
    if (entry->message) {
        json_t *line = json_loadb(text, size, 0, NULL);
        assert_true(json_is_object(line));
        json_decref(line);
    }
    listing_print_text(out, entry);
    fclose(out);
    size_t control_codes = 0;
    for (size_t i = 0; i < size; i++)
        control_codes += (uint8_t)text[i] < ' ' && text[i] != '\n';
    assert_int_equal(control_codes, 0);
    free(text);
    (void)context;
}

FUZZ_TARGET(capture)
{
    FILE *file = fmemopen((void *)data, size, "rb");
    if (!file)
        return false;
    struct error error;
    struct transcript *transcript = transcript_create(print_both_ways, NULL);
    bool read = capture_read_stream(file, "capture", transcript, &error);
    struct transcript_totals totals = *transcript_totals(transcript);
    transcript_destroy(transcript);
    return read && totals.connections > 0 && totals.malformed + totals.checksums[CHECKSUM_BAD] == 0;
}

static void record_from_client(void *context, const uint8_t *datagram, size_t size)
{
    recording_add(context, CLIENT_PORT, SERVER_PORT, datagram, size);
}

static void record_from_server(void *context, const uint8_t *datagram, size_t size)
{
    recording_add(context, SERVER_PORT + 1, CLIENT_PORT, datagram, size);
}

static void record_handshake(struct recording *recording)
{
    uint8_t login[128];
    uint8_t datagram[MAX_DATAGRAM_BYTES];
    struct writer body = writer_into(login, sizeof login);
    login_request_write(
        &(struct login_request){CLIENT_VERSION, CREDENTIALS_BY_PASSWORD, "ann", "password"}, &body);
    struct packet request = {.flags = PACKET_LOGIN_REQUEST, .login = reader_of(login, body.size)};
    record_from_client(recording, datagram, packet_write(&request, datagram));
    record_from_server(recording, datagram,
                       packet_write(&(struct packet){.flags = PACKET_CONNECT_REQUEST}, datagram));
}

/* Without a handshake no checksum can be judged, so that a mutated message is still read. */
static void add_seed(struct seeds *seeds, struct recording recording, const struct message *message,
                     bool handshake)
{
    enum sender sender = message_sender(message->type);
    struct speaker speaker = {.context = &recording,
                              .send =
                                  sender == FROM_CLIENT ? record_from_client : record_from_server};
    speaker_init(&speaker, sender, &(struct connect_request){0});
    recording_begin(&recording);
    if (handshake)
        record_handshake(&recording);
    speaker_send(&speaker, message);
    if (handshake)
        speaker_send_packet(&speaker, (struct packet){.flags = PACKET_NAK | PACKET_REJECT |
                                                               PACKET_ACK | PACKET_TIME_SYNC |
                                                               PACKET_ECHO_RESPONSE | PACKET_FLOW});
    seeds_add(seeds, recording.file.data, recording.file.size);
    writer_release(&recording.file);
}

FUZZ_SEEDS(capture)
{
    const struct recording kinds[] = {
        {.link_type = LINKTYPE_RAW},
        {.link_type = LINKTYPE_RAW, .ipv6 = true},
        {.link_type = DLT_EN10MB, .link_bytes = 14, .pcapng = true},
        {.link_type = DLT_LINUX_SLL, .link_bytes = 16},
    };
    struct message large = specimen_of(MESSAGE_PLAYER_DESCRIPTION);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        add_seed(seeds, kinds[i], &large, true);
    for (enum message_type type = 1; type < MESSAGE_TYPE_COUNT; type++) {
        struct message message = specimen_of(type);
        add_seed(seeds, kinds[0], &message, false);
    }
}
