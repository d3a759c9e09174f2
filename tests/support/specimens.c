#include "support/specimens.h"

#include <string.h>

#include "protocol/fields.h"
#include "support/test.h"

static const struct palette_change palettes[] = {{0x04012345, 1, 2}};
static const struct texture_change textures[] = {{0, 0x05000001, 0x05000002}};
static const struct part_change parts[] = {{3, 0x01000002}};
static const struct attachment children[] = {{8, 1}};
static const struct house_guest guests[] = {{9, 1}};
static const struct property numbers[] = {{PROPERTY_KEY_BURDEN, .integer = 100}};
static const struct property texts[] = {{PROPERTY_KEY_NAME, .text = "Ann"}};
static const struct aptitude skills[] = {{SKILL_RUN, 5, 10, .state = SKILL_TRAINED}};
static const struct item items[] = {{.guid = 7}};
static const struct listed_character characters[] = {{0x50000001, "Ann", 0}};
static const struct ddd_file files[] = {{0, DDD_PORTAL, 2072}};
static const struct layered_spell spells[] = {{2, 0}};
static const struct enchantment enchantments[] = {
    {{2, 1}, 1, 50, 0x50000001, -5, 1800, ENCHANTS_SKILL | ENCHANTS_BY_SUM, SKILL_RUN, 10}};
static const struct fellow_update fellows[] = {{0x50000001, 5, {9, 8, 7}, {3, 2, 1}, "Ann"}};
static const struct listed_ware wares[] = {{7, -1, {.name = "Apple"}}};
static const uint32_t words[] = {1, 2};

static struct appearance full_appearance(void)
{
    return (struct appearance){0x04000001, 1, 1, 1, palettes, textures, parts};
}

static struct motion_state full_motion(void)
{
    return (struct motion_state){
        STANCE_NON_COMBAT,         false, {MOTION_RUN_FORWARD, 2},    {MOTION_SIDESTEP_RIGHT, -1},
        {MOTION_TURN_RIGHT, 1.5f}, 1,     {{MOTION_WAVE, 1, true, 1}}};
}

static struct object_description full_object(void)
{
    return (struct object_description){
        .guid = 0x80000001,
        .appearance = full_appearance(),
        .physics = {~0U, .moving = true, .movement = {MOVEMENT_TO_OBJECT, .target = 7},
                    .child_count = 1, .children = children, .scale = 2},
        .weenie = {~0U, 0xF, "Chest", "Chests", 900001, .flags = DESCRIPTION_SECOND_FLAGS,
                   .guest_count = 1, .guests = guests},
    };
}

static struct player_description full_player(void)
{
    struct player_description player = {.skill_count = 1,
                                        .skills = skills,
                                        .packed_count = 1,
                                        .equipped_count = 1,
                                        .packed = items,
                                        .equipped = items};
    player.spells = (struct spell_list){1, spells};
    for (size_t i = 0; i < ENCHANTMENT_GROUP_COUNT; i++)
        player.enchantments[i] = (struct enchantment_list){1, enchantments};
    for (enum property_kind kind = 0; kind < PROPERTY_KIND_COUNT; kind++)
        player.properties[kind] =
            (struct property_table){1, kind == PROPERTY_TEXT ? texts : numbers};
    return player;
}

struct message specimen_of(enum message_type type)
{
    switch (type) {
    case MESSAGE_CHARACTER_LIST:
        return (struct message){type, .character_list = {1, characters, 11, "ann", 1}};
    case MESSAGE_DDD_INTERROGATION:
        return (struct message){type, .ddd_interrogation = {1, 1, 1, 2, words}};
    case MESSAGE_DDD_RESPONSE:
        return (struct message){type, .ddd_response = {1, 1, files}};
    case MESSAGE_CREATE_CHARACTER:
        return (struct message){type,
                                .create_character = {.skill_count = 2, .skill_states = words}};
    case MESSAGE_CHARACTER_CREATED:
        return (struct message){type, .character_created = {CREATION_DONE, 0x50000001, "Ann"}};
    case MESSAGE_ACCOUNT_BOOT:
    case MESSAGE_ACCOUNT_BANNED:
        return (struct message){type, .boot = {.reason = " because"}};
    case MESSAGE_CREATE_OBJECT:
    case MESSAGE_UPDATE_OBJECT:
        return (struct message){type, .object = full_object()};
    case MESSAGE_UPDATE_POSITION:
        return (struct message){type,
                                .position = {7, {1, {.rotation = {1, 1, 1, 1}}}, true, true, true}};
    case MESSAGE_UPDATE_MOTION:
        return (struct message){type,
                                .motion = {.movement = {.state = full_motion(), .target = 7}}};
    case MESSAGE_UPDATE_APPEARANCE:
        return (struct message){type, .appearance = {7, full_appearance(), 1, 1}};
    case MESSAGE_PLAYER_DESCRIPTION:
        return (struct message){type, .player = full_player()};
    case MESSAGE_CONTENTS:
        return (struct message){type, .contents = {8, 1, items}};
    case MESSAGE_ENCHANTMENT:
        return (struct message){type, .enchantment = enchantments[0]};
    case MESSAGE_UPDATE_ENCHANTMENTS:
        return (struct message){type, .enchantments = {1, enchantments}};
    case MESSAGE_REMOVE_ENCHANTMENTS:
    case MESSAGE_DISPEL_ENCHANTMENTS:
        return (struct message){type, .spells = {1, spells}};
    case MESSAGE_APPROACH_VENDOR:
        return (struct message){type, .vendor = {8, .count = 1, .wares = wares}};
    case MESSAGE_FELLOWSHIP_FULL_UPDATE:
        return (struct message){type, .fellowship = {1, fellows, "Friends", 0x50000001}};
    case MESSAGE_MOVE_TO_STATE:
        return (struct message){type, .move = {.state = full_motion(), .grounded = true}};
    default:
        return (struct message){.type = type};
    }
}

struct message specimen_create(const struct weenie *weenie, uint32_t guid, struct position position)
{
    struct physics_description physics = {
        .fields = PHYSICS_HAS_POSITION | PHYSICS_HAS_SETUP | PHYSICS_HAS_MOTION_TABLE |
                  PHYSICS_HAS_EFFECT_TABLE | PHYSICS_HAS_SCALE | PHYSICS_HAS_VELOCITY |
                  PHYSICS_HAS_SPIN | PHYSICS_HAS_PARENT | PHYSICS_HAS_MOVEMENT,
        .state = weenie->physics_state,
        .moving = true,
        .position = position,
        .motion_table = weenie->motion_table,
        .effect_table = weenie->script_table,
        .setup = weenie->setup,
        .scale = 1,
    };
    struct weenie_description description = {
        .fields = WEENIE_HAS_USE_RADIUS | WEENIE_HAS_CONTAINER | WEENIE_HAS_WIELDER,
        .name = weenie->name,
        .class_id = weenie->class_id,
        .item_type = weenie->item_type,
        .flags = weenie->description,
        .use_radius = weenie->use_radius,
    };
    return (struct message){MESSAGE_CREATE_OBJECT,
                            .object = {guid, weenie->appearance, physics, description}};
}

const struct weenie *specimen_weenie(const struct world *world, enum weenie_kind kind)
{
    size_t i = 0;
    while (world->weenies[i]->kind != kind)
        assert_true(++i < world->weenie_count);
    return world->weenies[i];
}

static void record_field(void *context, const struct field *field)
{
    writer_bytes(context, field->name, strlen(field->name) + 1);
    if (field->kind == FIELD_TEXT)
        writer_bytes(context, field->text, strlen(field->text) + 1);
    else if (field->kind == FIELD_REAL)
        writer_f64(context, field->real + 0.0); /* so that -0 is 0 */
    else
        writer_u64(context, (uint64_t)field->integer);
}

size_t assert_message_survives(const struct message *message)
{
    struct writer bytes = writer_growing(NULL);
    message_encode(message, &bytes);
    struct message copy;
    struct message_storage storage;
    message_storage_init(&storage, NULL);
    assert_true(
        message_decode(&copy, message_sender(message->type), bytes.data, bytes.size, &storage));
    assert_int_equal(copy.type, message->type);

    struct writer before = writer_growing(NULL);
    struct writer after = writer_growing(NULL);
    message_list_fields(message, record_field, &before);
    message_list_fields(&copy, record_field, &after);
    if (before.size != after.size ||
        (before.size > 0 && memcmp(before.data, after.data, before.size) != 0))
        fail_msg("%s is not read as it was written", message_name(message->type));
    size_t size = bytes.size;
    message_storage_release(&storage);
    writer_release(&bytes);
    writer_release(&before);
    writer_release(&after);
    return size;
}
