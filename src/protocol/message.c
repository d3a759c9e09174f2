/*
 * The envelope of a message, and the way from its numbers to its layout.
 *
 *   plain    u32 opcode | body
 *   event    u32 0xF7B0 | u32 recipient | u32 counter | u32 type | body
 *   action   u32 0xF7B1 | u32 counter | u32 type | body
 */
#include "protocol/codec_local.h"

enum {
    OPCODE_EVENT = 0xF7B0,
    OPCODE_ACTION = 0xF7B1,
};

enum channel {
    CHANNEL_SERVER,
    CHANNEL_CLIENT,
    CHANNEL_EVENT,
    CHANNEL_ACTION,
};

static const struct kind {
    const char *name;
    enum channel channel;
    uint32_t code;
    void (*layout)(struct codec *codec, struct message *message);
} kinds[MESSAGE_TYPE_COUNT] = {
    {"Unknown", CHANNEL_SERVER, 0, layout_rest},
#define MESSAGE(constant, name, channel, code, layout)                                             \
    {name, CHANNEL_##channel, code, layout_##layout},
#include "protocol/messages.def"
#undef MESSAGE
};

static enum message_type find_type(enum channel channel, uint32_t code)
{
    switch ((uint64_t)channel << 32 | code) {
#define MESSAGE(constant, name, channel, code, layout)                                             \
    case (uint64_t)CHANNEL_##channel << 32 | (code):                                               \
        return MESSAGE_##constant;
#include "protocol/messages.def"
#undef MESSAGE
    default:
        return MESSAGE_UNKNOWN;
    }
}

LAYOUT(empty)
{
    (void)codec;
    (void)message;
}

LAYOUT(rest)
{
    codec_rest(codec, "skipped_bytes", &message->rest);
}

LAYOUT(guid)
{
    codec_id(codec, "guid", &message->guid);
}

LAYOUT(code)
{
    codec_id(codec, "code", &message->code);
}

static enum channel envelope(struct codec *codec, struct message *message)
{
    codec_id(codec, NULL, &message->opcode);
    bool event = codec->sender == FROM_SERVER && message->opcode == OPCODE_EVENT;
    bool action = codec->sender == FROM_CLIENT && message->opcode == OPCODE_ACTION;
    if (!event && !action)
        return codec->sender == FROM_SERVER ? CHANNEL_SERVER : CHANNEL_CLIENT;
    if (event)
        codec_id(codec, "recipient", &message->recipient);
    codec_u32(codec, "counter", &message->counter);
    codec_id(codec, event ? "event" : "action", &message->subtype);
    return event ? CHANNEL_EVENT : CHANNEL_ACTION;
}

bool message_decode(struct message *message, enum sender sender, const uint8_t *bytes, size_t size,
                    struct message_storage *storage)
{
    struct codec codec = {CODEC_READ, sender, reader_of(bytes, size), .storage = storage};
    memset(message, 0, sizeof *message);
    enum channel channel = envelope(&codec, message);
    bool enveloped = channel == CHANNEL_EVENT || channel == CHANNEL_ACTION;
    message->type = find_type(channel, enveloped ? message->subtype : message->opcode);
    kinds[message->type].layout(&codec, message);
    if (codec.reader.failed)
        message->flaw = codec.flaw ? codec.flaw : "it is cut short";
    return !codec.reader.failed;
}

/* Layouts may assign a field its own value, so they are given a copy. */
static void emit(struct codec *codec, struct message message)
{
    const struct kind *kind = &kinds[message.type];
    if (message.type != MESSAGE_UNKNOWN) {
        message.subtype = kind->code;
        message.opcode = kind->channel == CHANNEL_EVENT    ? OPCODE_EVENT
                         : kind->channel == CHANNEL_ACTION ? OPCODE_ACTION
                                                           : kind->code;
    }
    bool from_client =
        message_sender(message.type) == FROM_CLIENT || message.opcode == OPCODE_ACTION;
    codec->sender = from_client ? FROM_CLIENT : FROM_SERVER;
    envelope(codec, &message);
    kind->layout(codec, &message);
}

void message_encode(const struct message *message, struct writer *writer)
{
    emit(&(struct codec){CODEC_WRITE, .writer = writer}, *message);
}

void message_list_fields(const struct message *message, field_visitor *visit, void *context)
{
    emit(&(struct codec){CODEC_LIST, .visit = visit, .context = context}, *message);
}

const char *message_name(enum message_type type)
{
    return kinds[type].name;
}

enum sender message_sender(enum message_type type)
{
    enum channel channel = kinds[type].channel;
    return channel == CHANNEL_CLIENT || channel == CHANNEL_ACTION ? FROM_CLIENT : FROM_SERVER;
}

bool message_is_event(enum message_type type)
{
    return kinds[type].channel == CHANNEL_EVENT;
}

bool message_is_action(enum message_type type)
{
    return kinds[type].channel == CHANNEL_ACTION;
}

uint16_t message_queue(enum message_type type)
{
    switch (type) {
    case MESSAGE_DDD_INTERROGATION:
    case MESSAGE_DDD_BEGIN:
    case MESSAGE_DDD_END:
    case MESSAGE_DDD_RESPONSE:
    case MESSAGE_DDD_DONE:
        return QUEUE_DDD;
    case MESSAGE_GLOBAL_CHAT:
        return QUEUE_LOGIN;
    case MESSAGE_FORCE_APPEARANCE:
        return QUEUE_CONTROL;
    default:
        break;
    }
    if (type >= MESSAGE_CREATE_OBJECT && type <= MESSAGE_PLAY_EFFECT)
        return QUEUE_OBJECTS;
    if (kinds[type].channel == CHANNEL_CLIENT)
        return QUEUE_LOGIN;
    return message_is_action(type) ? QUEUE_ACTIONS : QUEUE_INTERFACE;
}
