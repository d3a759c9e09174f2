#include "support/captures.h"

#include "base/random.h"
#include "cli/capture.h"
#include "support/specimens.h"

struct decoded {
    struct message message;
    struct message_storage storage;
};

static bool decode(struct decoded *out, enum sender sender, const void *bytes, size_t size)
{
    message_storage_init(&out->storage, NULL);
    return message_decode(&out->message, sender, bytes, size, &out->storage);
}

/* Sparse bytes after a true envelope give short lists and finite numbers, and so reach deep. */
TEST(whatever_decodes_from_noise_is_written_back_the_same)
{
    struct random random = {1};
    for (enum message_type type = 1; type < MESSAGE_TYPE_COUNT; type++) {
        size_t understood = 0;
        for (int round = 0; round < 400; round++) {
            uint8_t bytes[1024] = {0};
            struct writer writer = writer_into(bytes, sizeof bytes);
            message_encode(&(struct message){.type = type}, &writer);
            size_t envelope = message_is_event(type) ? 16 : message_is_action(type) ? 12 : 4;
            uint32_t sparseness = 2 + random_below(&random, 40);
            for (size_t i = envelope; i < sizeof bytes; i++)
                bytes[i] = random_below(&random, sparseness) ? 0 : random_next(&random) & 0x7F;
            size_t size = round % 4 ? sizeof bytes : random_below(&random, 100);
            struct decoded decoded;
            if (decode(&decoded, message_sender(type), bytes, size)) {
                assert_int_equal(decoded.message.type, type);
                assert_message_survives(&decoded.message);
                understood++;
            }
            message_storage_release(&decoded.storage);
        }
        assert_in_range(understood, 5, 400);
    }
}

TEST(a_message_cut_anywhere_is_malformed)
{
    const struct message whole = {
        MESSAGE_CREATE_OBJECT,
        .object = {
            .guid = 0x80000001,
            .appearance = {0x04000001, 1, 0, 1, &(struct palette_change){0x04012345, 1, 2}, NULL,
                           &(struct part_change){3, 0x01000002}},
            .physics = {~0U, .moving = true, .movement = {MOVEMENT_TO_OBJECT, .target = 7},
                        .child_count = 1, .children = &(struct attachment){8, 1}, .scale = 2},
            .weenie = {~0U, 0xF, "Chest", "Chests", 900001, .flags = DESCRIPTION_SECOND_FLAGS,
                       .guest_count = 1, .guests = &(struct house_guest){9, 1}},
        }};
    uint8_t bytes[512];
    struct writer writer = writer_into(bytes, sizeof bytes);
    message_encode(&whole, &writer);
    assert_int_equal(assert_message_survives(&whole), writer.size);
    struct decoded decoded;
    for (size_t size = 0; size < writer.size; size++)
        assert_false(decode(&decoded, FROM_SERVER, bytes, size));
}

TEST(a_number_that_is_not_finite_is_malformed)
{
    const struct message messages[] = {
        {MESSAGE_UPDATE_POSITION, .position = {.position.frame.origin.y = NAN}},
        {MESSAGE_UPDATE_VECTOR, .vector = {.spin.z = INFINITY}},
        {MESSAGE_YOU_HIT, .blow = {.fraction = -INFINITY}},
    };
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        uint8_t bytes[128];
        struct writer writer = writer_into(bytes, sizeof bytes);
        struct decoded decoded;
        message_encode(&messages[i], &writer);
        assert_false(decode(&decoded, FROM_SERVER, bytes, writer.size));
    }
}

TEST(an_unknown_message_or_event_is_named_by_its_numbers)
{
    struct decoded decoded;
    assert_true(decode(&decoded, FROM_SERVER, "\x34\x12\0\0abc", 7));
    assert_int_equal(decoded.message.type, MESSAGE_UNKNOWN);
    assert_int_equal(decoded.message.opcode, 0x1234);
    assert_true(decode(&decoded, FROM_SERVER, "\xB0\xF7\0\0guidnext\x99\x09\0\0", 16));
    assert_int_equal(decoded.message.type, MESSAGE_UNKNOWN);
    assert_int_equal(decoded.message.subtype, 0x999);
}

TEST(a_servers_text_is_windows_1252_and_a_clients_is_ascii)
{
    const char bytes[] = "\xE0\xF7\0\0\x06\0\x80\xE9\x93\0\x81z\0\0\0\0";
    struct decoded decoded;
    assert_true(decode(&decoded, FROM_SERVER, bytes, sizeof bytes - 1));
    assert_string_equal(decoded.message.chat.text, "\u20AC\u00E9\u201C?\uFFFDz");
    assert_message_survives(&decoded.message);

    uint8_t sent[32];
    struct writer writer = writer_into(sent, sizeof sent);
    message_encode(&(struct message){MESSAGE_TALK, .chat = {"caf\u00E9\xFF"}}, &writer);
    assert_int_equal(writer.size, 20);
    assert_memory_equal(sent + 12, "\x05\0caf??", 8);
}

TEST(a_long_text_overflows_into_the_heap_and_is_given_back)
{
    static char text[20000];
    memset(text, 'a', sizeof text - 1);
    struct writer bytes = writer_growing(NULL);
    message_encode(&(struct message){MESSAGE_SYSTEM_CHAT, .chat = {text}}, &bytes);
    struct heap heap = {0};
    struct decoded decoded;
    message_storage_init(&decoded.storage, &heap);
    assert_true(
        message_decode(&decoded.message, FROM_SERVER, bytes.data, bytes.size, &decoded.storage));
    assert_string_equal(decoded.message.chat.text, text);
    assert_true(heap.bytes > 0);
    message_storage_release(&decoded.storage);
    assert_int_equal(heap.bytes, 0);
    writer_release(&bytes);
}

TEST(a_jump_has_the_32_bytes_that_ace_reads)
{
    assert_int_equal(assert_message_survives(&(struct message){.type = MESSAGE_JUMP}), 12 + 32);
}

struct tally {
    size_t creates, teleports, players;
};

static void check_captured(void *context, const struct transcript_entry *entry)
{
    struct tally *tally = context;
    const struct message *message = entry->message;
    assert_false(entry->malformed);
    if (!message || message->type == MESSAGE_UNKNOWN)
        return;
    size_t size = assert_message_survives(message);
    tally->creates += message->type == MESSAGE_CREATE_OBJECT;
    tally->teleports += message->type == MESSAGE_PLAYER_TELEPORT;
    if (message->type == MESSAGE_PLAYER_DESCRIPTION) {
        const struct player_description *player = &message->player;
        assert_int_equal(player->properties[PROPERTY_TEXT].entries[0].key, PROPERTY_KEY_NAME);
        assert_in_range(player->attributes[ATTRIBUTE_QUICKNESS].base, 10, 100);
        assert_in_range(player->vitals[VITAL_HEALTH].current, 5, 1000);
        assert_in_range(player->skill_count, 4, SKILL_ID_COUNT);
        tally->players++;
    } else if (entry->sender == FROM_SERVER) {
        assert_int_equal(size, entry->size); /* so no byte of it went unread */
    }
}

static struct tally check_capture(const char *name)
{
    char path[PATH_MAX];
    capture_path(path, name);
    struct tally tally = {0};
    struct error error;
    struct transcript *transcript = transcript_create(check_captured, &tally);
    assert_true(capture_read(path, transcript, &error));
    transcript_destroy(transcript);
    return tally;
}

TEST(what_ace_sent_is_read_to_its_last_byte)
{
    struct tally retail = check_capture("enter_world");
    assert_int_equal(retail.creates, 136);
    assert_int_equal(retail.players, 1);
    struct tally session = check_capture("ace_session");
    assert_int_equal(session.creates, 109);
    assert_int_equal(session.teleports, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_decodes_from_noise_is_written_back_the_same),
        cmocka_unit_test(a_message_cut_anywhere_is_malformed),
        cmocka_unit_test(a_number_that_is_not_finite_is_malformed),
        cmocka_unit_test(an_unknown_message_or_event_is_named_by_its_numbers),
        cmocka_unit_test(a_servers_text_is_windows_1252_and_a_clients_is_ascii),
        cmocka_unit_test(a_long_text_overflows_into_the_heap_and_is_given_back),
        cmocka_unit_test(a_jump_has_the_32_bytes_that_ace_reads),
        cmocka_unit_test(what_ace_sent_is_read_to_its_last_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
