#include "cli/listing.h"

#include <inttypes.h>
#include <jansson.h>

#include "base/text.h"
#include "protocol/fields.h"
#include "protocol/login_request.h"

enum {
    FORMAT_VERSION = 1,
    DEEPEST_FIELD = 8, /* layouts nest 6 deep */
};

static const char *const sender_names[] = {[FROM_CLIENT] = "client", [FROM_SERVER] = "server"};

/* Prints it on one line in ASCII, and frees it. */
static void print_json(FILE *out, json_t *value)
{
    json_dumpf(value, out, JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9));
    fputc('\n', out);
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
    FILE *out;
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
        return isfinite(field->real) ? json_real(field->real) : json_null();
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

void listing_print_json(void *context, const struct transcript_entry *entry)
{
    FILE *out = context;
    const struct message *message = entry->message;
    if (!message)
        return;
    json_t *line =
        json_pack("{si sf sI ss sI sI ss sI}", "version", FORMAT_VERSION, "time", entry->time,
                  "connection", (json_int_t)entry->connection, "from", sender_names[entry->sender],
                  "sequence", (json_int_t)entry->sequence, "opcode", (json_int_t)message->opcode,
                  "name", message_name(message->type), "bytes", (json_int_t)entry->size);
    if (entry->malformed) {
        json_object_set_new(line, "malformed", json_true());
        json_object_set_new(line, "flaw", json_string(message->flaw));
    } else {
        list_public_fields(message, add_field_to_json, &(struct nesting){.values = {line}});
    }
    print_json(out, line);
}

static void print_quoted(FILE *out, const char *text)
{
    fputc('"', out);
    while (*text) {
        uint32_t code;
        size_t length = text_character(text, &code);
        if (code == '\n')
            fputs("\\n", out);
        else if (code == '"' || code == '\\')
            fprintf(out, "\\%c", *text);
        else if (length == 0 || code < 0x20 || (code >= 0x7F && code < 0xA0))
            fprintf(out, "\\x%02X", (unsigned char)text[length > 1]);
        else
            fwrite(text, 1, length, out);
        text += MAX(length, 1);
    }
    fputc('"', out);
}

static void print_field(void *context, const struct field *field)
{
    struct nesting *nesting = context;
    FILE *out = nesting->out;
    bool in_list = nesting->lists[nesting->depth];
    if (field->kind == FIELD_END) {
        fputc(in_list ? ']' : '}', out);
        nesting->depth--;
        nesting->first = false;
        return;
    }
    fprintf(out, "%s%s%s", nesting->first ? "" : " ", in_list ? "" : field->name,
            in_list ? "" : "=");
    nesting->first = field->kind == FIELD_GROUP || field->kind == FIELD_LIST;
    if (nesting->first) {
        nesting->lists[++nesting->depth] = field->kind == FIELD_LIST;
        fputc(field->kind == FIELD_LIST ? '[' : '{', out);
    } else if (field->kind == FIELD_TEXT) {
        print_quoted(out, field->text);
    } else if (field->kind == FIELD_REAL) {
        fprintf(out, "%g", field->real);
    } else if (field->kind == FIELD_BOOLEAN) {
        fputs(field->integer ? "true" : "false", out);
    } else {
        fprintf(out, field->kind == FIELD_ID ? "0x%" PRIX64 : "%" PRId64, field->integer);
    }
}

static void print_sequences(FILE *out, const char *name, struct reader sequences)
{
    fprintf(out, " %s=[", name);
    for (const char *gap = ""; reader_remaining(&sequences) > 0; gap = " ")
        fprintf(out, "%s%u", gap, reader_u32(&sequences));
    fputc(']', out);
}

static void print_options(FILE *out, const struct packet *packet)
{
    struct login_request request;
    if (packet->flags & PACKET_RESENT)
        fprintf(out, " resent");
    if (packet->flags & PACKET_REFERRAL)
        fprintf(out, " Referral");
    if (packet->flags & PACKET_NAK)
        print_sequences(out, "nak", packet->wanted);
    if (packet->flags & PACKET_REJECT)
        print_sequences(out, "rejected", packet->rejected);
    if (packet->flags & PACKET_ACK)
        fprintf(out, " ack=%u", packet->ack);
    if (packet->flags & (PACKET_DISCONNECT | PACKET_ERROR_DISCONNECT))
        fprintf(out, " Disconnect");
    if (packet->flags & PACKET_LOGIN_REQUEST && login_request_read(&request, packet->login)) {
        fprintf(out, " LoginRequest version=");
        print_quoted(out, request.version);
        fprintf(out, " account=");
        print_quoted(out, request.account);
    }
    if (packet->flags & PACKET_CONNECT_REQUEST)
        fprintf(out, " ConnectRequest client_id=%u", packet->connect.client_id);
    if (packet->flags & PACKET_CONNECT_RESPONSE)
        fprintf(out, " ConnectResponse");
    if (packet->flags & PACKET_TIME_SYNC)
        fprintf(out, " time_sync=%.3f", packet->time_sync);
    if (packet->flags & (PACKET_ECHO_REQUEST | PACKET_ECHO_RESPONSE))
        fprintf(out, " echo=%.3f", packet->echo_time);
    if (packet->flags & PACKET_FLOW)
        fprintf(out, " flow=%u", packet->flow_bytes);
}

void listing_print_text(void *context, const struct transcript_entry *entry)
{
    static const char *const verdicts[] = {"plain", "keyed", "unchecked", "BAD-CHECKSUM"};
    FILE *out = context;
    if (entry->message)
        fprintf(out, "%12s%s (0x%04X)", "", message_name(entry->message->type),
                entry->message->opcode);
    else
        fprintf(out, "%9.3f #%zu %s %zu bytes", entry->time, entry->connection,
                sender_names[entry->sender], entry->size);

    if (entry->malformed) {
        fprintf(out, " MALFORMED");
        if (entry->message)
            fprintf(out, ": %s", entry->message->flaw);
    } else if (entry->message) {
        list_public_fields(entry->message, print_field, &(struct nesting){.out = out});
    } else {
        fprintf(out, " %s sequence=%u", verdicts[entry->checksum], entry->packet->sequence);
        print_options(out, entry->packet);
    }
    fputc('\n', out);
}

void listing_print_summary(FILE *out, const struct transcript_totals *totals)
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
    print_json(out, summary);
}
