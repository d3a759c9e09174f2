/* portalstorm decode: prints the packets and messages of a capture. A password is never printed. */
#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>

#include "base/text.h"
#include "cli/capture.h"
#include "cli/command.h"
#include "protocol/credentials.h"
#include "protocol/fields.h"

enum {
    FORMAT_VERSION = 1,
    DEEPEST_FIELD = 8, /* layouts nest 6 deep */
};

static const char *const sender_names[] = {[FROM_CLIENT] = "client", [FROM_SERVER] = "server"};

/* Prints it on one line in ASCII, and frees it. */
static void print_json(json_t *value)
{
    json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9));
    putchar('\n');
    json_decref(value);
}

/* Some commands, such as @passwd, take passwords. Their text is withheld. */
static void list_public_fields(const struct message *message, field_visitor *visit, void *context)
{
    struct message shown = *message;
    const char *text = message->type == MESSAGE_TALK ? message->chat.text : "";
    if (text[0] == '@' && (strcasestr(text, "passw") || strcasestr(text, "accountcreate")))
        shown.chat.text = "@ (a command with a password)";
    message_list_fields(&shown, visit, context);
}

/* The groups and lists that are open. */
struct nesting {
    size_t depth;
    json_t *values[DEEPEST_FIELD];
    bool lists[DEEPEST_FIELD];
    bool first; /* nothing has been printed in the innermost */
};

static json_t *field_to_json(const struct field *field)
{
    switch (field->kind) {
    case FIELD_GROUP:
        return json_object();
    case FIELD_LIST:
        return json_array();
    case FIELD_BOOLEAN:
        return json_boolean(field->integer);
    case FIELD_REAL:
        return json_real(field->real);
    case FIELD_TEXT:
        return json_string(field->text);
    default:
        return json_integer(field->integer);
    }
}

static void add_field_to_json(void *context, const struct field *field)
{
    struct nesting *nesting = context;
    if (field->kind == FIELD_END) {
        nesting->depth--;
        return;
    }
    json_t *outer = nesting->values[nesting->depth];
    json_t *value = field_to_json(field);
    if (json_is_array(outer))
        json_array_append_new(outer, value);
    else
        json_object_set_new(outer, field->name, value);
    if (field->kind == FIELD_GROUP || field->kind == FIELD_LIST)
        nesting->values[++nesting->depth] = value;
}

static void print_entry_as_json(void *context, const struct transcript_entry *entry)
{
    (void)context;
    const struct message *message = entry->message;
    if (!message)
        return;
    json_t *line =
        json_pack("{si sf sI ss sI sI ss sI}", "version", FORMAT_VERSION, "time", entry->time,
                  "connection", (json_int_t)entry->connection, "from", sender_names[entry->sender],
                  "sequence", (json_int_t)entry->sequence, "opcode", (json_int_t)message->opcode,
                  "name", message_name(message->type), "bytes", (json_int_t)entry->size);
    if (entry->malformed)
        json_object_set_new(line, "malformed", json_true());
    else
        list_public_fields(message, add_field_to_json, &(struct nesting){.values = {line}});
    print_json(line);
}

static void print_quoted(const char *text)
{
    putchar('"');
    while (*text) {
        uint32_t code;
        size_t length = text_character(text, &code);
        if (code == '\n')
            fputs("\\n", stdout);
        else if (code == '"' || code == '\\')
            printf("\\%c", *text);
        else if (length == 0 || code < 0x20 || (code >= 0x7F && code < 0xA0))
            printf("\\x%02X", (unsigned char)text[length > 1]);
        else
            fwrite(text, 1, length, stdout);
        text += MAX(length, 1);
    }
    putchar('"');
}

static void print_field(void *context, const struct field *field)
{
    struct nesting *nesting = context;
    bool in_list = nesting->lists[nesting->depth];
    if (field->kind == FIELD_END) {
        putchar(in_list ? ']' : '}');
        nesting->depth--;
        nesting->first = false;
        return;
    }
    printf("%s%s%s", nesting->first ? "" : " ", in_list ? "" : field->name, in_list ? "" : "=");
    nesting->first = field->kind == FIELD_GROUP || field->kind == FIELD_LIST;
    if (nesting->first) {
        nesting->lists[++nesting->depth] = field->kind == FIELD_LIST;
        putchar(field->kind == FIELD_LIST ? '[' : '{');
    } else if (field->kind == FIELD_TEXT) {
        print_quoted(field->text);
    } else if (field->kind == FIELD_REAL) {
        printf("%g", field->real);
    } else if (field->kind == FIELD_BOOLEAN) {
        fputs(field->integer ? "true" : "false", stdout);
    } else {
        printf(field->kind == FIELD_ID ? "0x%" PRIX64 : "%" PRId64, field->integer);
    }
}

static void print_sequences(const char *name, struct reader sequences)
{
    printf(" %s=[", name);
    for (const char *gap = ""; reader_remaining(&sequences) > 0; gap = " ")
        printf("%s%u", gap, reader_u32(&sequences));
    putchar(']');
}

static void print_options(const struct packet *packet)
{
    struct credentials credentials;
    if (packet->flags & PACKET_RESENT)
        printf(" resent");
    if (packet->flags & PACKET_NAK)
        print_sequences("nak", packet->wanted);
    if (packet->flags & PACKET_REJECT)
        print_sequences("rejected", packet->rejected);
    if (packet->flags & PACKET_ACK)
        printf(" ack=%u", packet->ack);
    if (packet->flags & (PACKET_DISCONNECT | PACKET_ERROR_DISCONNECT))
        printf(" Disconnect");
    if (packet->flags & PACKET_LOGIN_REQUEST && credentials_read(&credentials, packet->login)) {
        printf(" LoginRequest version=");
        print_quoted(credentials.version);
        printf(" account=");
        print_quoted(credentials.account);
    }
    if (packet->flags & PACKET_CONNECT_REQUEST)
        printf(" ConnectRequest client_id=%u", packet->connect.client_id);
    if (packet->flags & PACKET_CONNECT_RESPONSE)
        printf(" ConnectResponse");
    if (packet->flags & PACKET_TIME_SYNC)
        printf(" time_sync=%.3f", packet->time_sync);
    if (packet->flags & (PACKET_ECHO_REQUEST | PACKET_ECHO_RESPONSE))
        printf(" echo=%.3f", packet->echo_time);
    if (packet->flags & PACKET_FLOW)
        printf(" flow=%u", packet->flow_bytes);
}

static void print_entry_as_text(void *context, const struct transcript_entry *entry)
{
    static const char *const verdicts[] = {"plain", "keyed", "unchecked", "BAD-CHECKSUM"};
    (void)context;
    if (entry->message)
        printf("%12s%s (0x%04X)", "", message_name(entry->message->type), entry->message->opcode);
    else
        printf("%9.3f #%zu %s %zu bytes", entry->time, entry->connection,
               sender_names[entry->sender], entry->size);

    if (entry->malformed) {
        printf(" MALFORMED");
    } else if (entry->message) {
        list_public_fields(entry->message, print_field, &(struct nesting){0});
    } else {
        printf(" %s sequence=%u", verdicts[entry->checksum], entry->packet->sequence);
        print_options(entry->packet);
    }
    putchar('\n');
}

static void print_summary(const struct transcript_totals *totals)
{
    const struct {
        const char *name;
        size_t value;
    } figures[] = {
        {"version", FORMAT_VERSION},
        {"connections", totals->connections},
        {"packets", totals->packets[FROM_CLIENT] + totals->packets[FROM_SERVER]},
        {"client_packets", totals->packets[FROM_CLIENT]},
        {"server_packets", totals->packets[FROM_SERVER]},
        {"client_messages", totals->messages[FROM_CLIENT]},
        {"server_messages", totals->messages[FROM_SERVER]},
        {"unknown_messages", totals->unknown_messages},
        {"plain_checksums", totals->checksums[CHECKSUM_PLAIN]},
        {"keyed_checksums", totals->checksums[CHECKSUM_KEYED]},
        {"unchecked_checksums", totals->checksums[CHECKSUM_UNCHECKED]},
        {"bad_checksums", totals->checksums[CHECKSUM_BAD]},
        {"malformed", totals->malformed},
    };
    json_t *summary = json_object();
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        json_object_set_new(summary, figures[i].name, json_integer((json_int_t)figures[i].value));
    print_json(summary);
}

static int run_decode(const struct arguments *arguments)
{
    struct error error;
    const char *path = arguments->operands[0];
    const char *format = arguments_text(arguments, "format");
    bool json = format && strcmp(format, "json") == 0;
    if (format && !json && strcmp(format, "text") != 0) {
        error_set(&error, EXIT_BAD_INPUT, "--format takes text or json, not \"%s\"", format);
        return error_report(&error);
    }

    bool summary = arguments_text(arguments, "summary") != NULL;
    transcript_listener *print = json ? print_entry_as_json : print_entry_as_text;
    struct transcript *transcript = transcript_create(summary ? NULL : print, NULL);
    bool read = capture_read(path, transcript, &error);
    struct transcript_totals totals = *transcript_totals(transcript);
    transcript_destroy(transcript);
    if (summary && (read || totals.connections > 0))
        print_summary(&totals);
    fflush(stdout);
    if (read && totals.connections == 0)
        fputs("portalstorm: the capture holds no game traffic; capture UDP on both of the server's "
              "ports\n",
              stderr);
    return read ? EXIT_PASSED : error_report(&error);
}

const struct command command_decode = {
    .name = "decode",
    .operands = "CAPTURE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print the packets and messages of a pcap or pcapng file",
    .flags =
        (const struct flag[]){
            {"format", "FORMAT", "text (the default), or json: one object a line for each message",
             NULL},
            {"summary", NULL, "Print only the totals, as one JSON object", NULL},
            {0},
        },
    .run = run_decode,
};
