/*
 * The variants that ACE can write, whether or not the generated world gives rise to them. The bytes
 * are put together here, field by field, so that our own writer has no say in what is right.
 */
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/fields.h"

/*
 * Spells out bytes: b, h and w are integers of 1, 2 and 4 bytes, f and d are floats of 4 and 8, z
 * is so many zeros, t is a text, and | aligns. So "w7 tAnn f1.5".
 */
static void spell(struct writer *out, const char *fields)
{
    char copy[1024];
    snprintf(copy, sizeof copy, "%s", fields);
    char *rest = copy;
    for (const char *field; (field = strtok_r(rest, " ", &rest));) {
        double value = strtod(field + 1, NULL);
        size_t length = strlen(field + 1);
        if (*field == 'b')
            writer_u8(out, (uint8_t)value);
        else if (*field == 'h')
            writer_u16(out, (uint16_t)value);
        else if (*field == 'w')
            writer_u32(out, (uint32_t)value);
        else if (*field == 'f')
            writer_f32(out, (float)value);
        else if (*field == 'd')
            writer_f64(out, value);
        else if (*field == 'z')
            writer_zeros(out, (size_t)value);
        else if (*field == '|')
            writer_align(out);
        if (*field != 't')
            continue;
        writer_u16(out, (uint16_t)length);
        writer_bytes(out, field + 1, length);
        writer_zeros(out, -(2 + length) & 3);
    }
}

static void print_field(void *context, const struct field *field)
{
    if (field->kind == FIELD_TEXT)
        writer_print(context, "%s=%s ", field->name, field->text);
    else if (field->kind == FIELD_REAL)
        writer_print(context, "%s=%g ", field->name, field->real);
    else if (field->kind == FIELD_ID)
        writer_print(context, "%s=0x%llX ", field->name, (unsigned long long)field->integer);
    else if (field->kind == FIELD_INTEGER || field->kind == FIELD_BOOLEAN)
        writer_print(context, "%s=%lld ", field->name, (long long)field->integer);
}

/* The message must need every one of its bytes, and list the expected fields in a row. */
static void assert_bytes_read(struct writer *bytes, enum sender sender, const char *expected)
{
    struct message message;
    struct message_storage storage;
    message_storage_init(&storage, NULL);
    if (message_decode(&message, sender, bytes->data, bytes->size - 1, &storage))
        fail_msg("the last byte goes unread, of the message with %s", expected);
    if (!message_decode(&message, sender, bytes->data, bytes->size, &storage))
        fail_msg("%s, of the message with %s", message.flaw, expected);
    struct writer listed = writer_growing(NULL);
    message_list_fields(&message, print_field, &listed);
    if (!strstr((const char *)listed.data, expected))
        fail_msg("\"%s\" lacks \"%s\"", listed.data, expected);
    writer_release(&listed);
    writer_release(bytes);
    message_storage_release(&storage);
}

struct variant {
    const char *fields, *expected;
};

/* Each variant between the same start and end. */
static void assert_variants(enum sender sender, const char *start, const struct variant *variants,
                            size_t count, const char *end)
{
    for (size_t i = 0; i < count; i++) {
        struct writer bytes = writer_growing(NULL);
        spell(&bytes, start);
        spell(&bytes, variants[i].fields);
        spell(&bytes, end);
        assert_bytes_read(&bytes, sender, variants[i].expected);
    }
}

#define ASSERT_VARIANTS(start, variants, end)                                                      \
    assert_variants(FROM_SERVER, start, variants, COUNT_OF(variants), end)

#define CREATE        "w0xF745 w7 "
#define NO_APPEARANCE "b0x11 z3 "
#define STAMPS        "h1 h2 h3 h4 h5 h6 h7 h8 h9 | "
#define NO_PHYSICS    "w0 w0 " STAMPS
#define NO_WEENIE     "w0 tBox h5 h6 w0 w0 | "
#define EVENT         "w0xF7B0 w7 w1 "

struct option {
    uint64_t flag; /* the second flag word is the upper half */
    const char *fields, *expected;
};

/* Each option by itself, and then all of them, which must be given in wire order. */
static void assert_options(const struct option *options, size_t count,
                           void (*start)(struct writer *bytes, uint64_t flags), const char *end)
{
    for (size_t round = 0; round <= count; round++) {
        size_t first = round < count ? round : 0;
        size_t last = MIN(round, count - 1);
        uint64_t flags = 0;
        for (size_t i = first; i <= last; i++)
            flags |= options[i].flag;
        struct writer bytes = writer_growing(NULL);
        struct writer expected = writer_growing(NULL);
        start(&bytes, flags);
        for (size_t i = first; i <= last; i++) {
            spell(&bytes, options[i].fields);
            writer_print(&expected, "%s ", options[i].expected);
        }
        spell(&bytes, end);
        assert_bytes_read(&bytes, FROM_SERVER, (const char *)expected.data);
        writer_release(&expected);
    }
}

static void start_weenie(struct writer *bytes, uint64_t flags)
{
    spell(bytes, CREATE NO_APPEARANCE NO_PHYSICS);
    writer_u32(bytes, (uint32_t)flags);
    spell(bytes, flags >> 32 ? "tBox h5 h6 w0 w0x4000000 |" : "tBox h5 h6 w0 w0 |");
    if (flags >> 32)
        writer_u32(bytes, (uint32_t)(flags >> 32));
}

TEST(each_option_of_a_weenie_is_read)
{
    static const struct option options[] = {
        {0x1, "tBoxes", "plural=Boxes"},
        {0x2, "b2", "item_capacity=2"},
        {0x4, "b3", "container_capacity=3"},
        {0x100, "h4", "ammunition_type=4"},
        {0x8, "w0xFFFFFFFB", "value=-5"},
        {0x10, "w6", "usability=0x6"},
        {0x20, "f7.5", "use_radius=7.5"},
        {0x80000, "w8", "target_type=0x8"},
        {0x80, "w9", "interface_effects=0x9"},
        {0x200, "b10", "combat_use=10"},
        {0x400, "h11", "structure=11"},
        {0x800, "h12", "most_structure=12"},
        {0x1000, "h13", "stack_size=13"},
        {0x2000, "h14", "most_stack_size=14"},
        {0x4000, "w0x15", "container=0x15"},
        {0x8000, "w0x16", "wielder=0x16"},
        {0x10000, "w0x17", "valid_locations=0x17"},
        {0x20000, "w0x18", "wielded_location=0x18"},
        {0x40000, "w0x19", "priority=0x19"},
        {0x100000, "b20", "radar_colour=20"},
        {0x800000, "b21", "radar_behaviour=21"},
        {0x8000000, "h22", "script=22"},
        {0x1000000, "fnan", "workmanship=nan"}, /* of no items, which ACE divides by */
        {0x200000, "h24", "burden=24"},
        {0x400000, "h25", "spell=25"},
        {0x2000000, "w0x26", "house_owner=0x26"},
        {0x4000000, "w0x10000002 w1 w0x27 h1 h768 w0x28 w1",
         "house_version=0x10000002 house_open=1 house_monarch=0x27 guid=0x28 permission=1"},
        {0x20000000, "w0x29", "hook_item_types=0x29"},
        {0x40, "w0x30", "monarch=0x30"},
        {0x10000000, "h31", "hook_type=31"},
        {0x40000000, "h0x32", "overlay=0x6000032"},
        {0x100000000, "h0x8001 h0x33", "underlay=0x6010033"},
        {0x80000000, "w34", "material=34"},
        {0x200000000, "w35", "cooldown=35"},
        {0x400000000, "d36.5", "cooldown_seconds=36.5"},
        {0x800000000, "w0x37", "pet_owner=0x37"},
    };
    assert_options(options, COUNT_OF(options), start_weenie, "|");
}

static void start_physics(struct writer *bytes, uint64_t flags)
{
    spell(bytes, CREATE NO_APPEARANCE);
    writer_u32(bytes, (uint32_t)flags);
    spell(bytes, "w0x400");
}

TEST(each_option_of_physics_is_read)
{
    static const struct option options[] = {
        {0x20000, "w101", "placement=101"},
        {0x8000, "w0x1 f2 f3 f4 f5 f6 f7 f8", "cell=0x1 x=2 y=3 z=4 w=5 x=6 y=7 z=8"},
        {0x2, "w0x9", "motion_table=0x9"},
        {0x800, "w0x10", "sound_table=0x10"},
        {0x1000, "w0x11", "effect_table=0x11"},
        {0x1, "w0x12", "setup=0x12"},
        {0x20, "w0x13 w14", "guid=0x13 point=14"},
        {0x40, "w2 w0x15 w16 w0x17 w18", "guid=0x15 point=16 guid=0x17 point=18"},
        {0x80, "f19", "scale=19"},
        {0x100, "f20", "friction=20"},
        {0x200, "f21", "elasticity=21"},
        {0x40000, "f22", "translucency=22"},
        {0x4, "f23 f24 f25", "x=23 y=24 z=25"},
        {0x8, "f26 f27 f28", "x=26 y=27 z=28"},
        {0x10, "f29 f30 f31", "x=29 y=30 z=31"},
        {0x2000, "w0x32", "script=0x32"},
        {0x4000, "f33", "script_intensity=33"},
    };
    assert_options(options, COUNT_OF(options), start_physics, STAMPS NO_WEENIE);
}

TEST(each_list_of_an_appearance_is_read_with_short_and_long_ids)
{
    static const struct variant variants[] = {
        {"b2 b0 b0 h0x7E h1 b2 b3 h0x8001 h4 b5 b0",
         "base_palette=0x400007E palette=0x4000001 offset=2 length=3 palette=0x4010004 offset=5 "
         "length=0 "},
        {"b0 b1 b0 b9 h0x7FFF h0x8000 h0x8000", "part=9 old=0x5007FFF new=0x5008000 "},
        {"b0 b0 b1 b16 h0", "part=16 model=0x0 "},
        {"b1 b1 b1 h1 h2 b3 b4 b5 h6 h7 b8 h9",
         "length=4 part=5 old=0x5000006 new=0x5000007 part=8 model=0x1000009 "},
    };
    ASSERT_VARIANTS(CREATE "b0x11", variants, "| " NO_PHYSICS NO_WEENIE);
    ASSERT_VARIANTS("w0xF625 w7 b0x11", variants, "| h1 h2");
}

#define MOVE_TO "w0x1 f2 f3 f4 w0x5 f6 f7 f3.4e38 f9 f10 f11 f12"
#define MOVE_TO_READ                                                                               \
    "cell=0x1 x=2 y=3 z=4 flags=0x5 stop_distance=6 minimum_distance=7 fail_distance=3.4e+38 "     \
    "speed=9 run_threshold=10 heading=11 run_rate=12 "
#define WAVE "h0x87 h1 f1 "

TEST(each_type_of_movement_is_read_alone_and_in_a_create)
{
    static const struct variant variants[] = {
        {"b0 b0 h0x3D w0", "type=0 stance=0x8000003D "},
        {"b0 b0 h0 w0x7F h0x3C h7 h0xF h0xD f2 f3 f4",
         "stance=0x8000003C forward=0x44000007 sidestep=0x6500000F turn=0x6500000D forward_speed=2 "
         "sidestep_speed=3 turn_speed=4 "},
        {"b0 b3 h0 w0x82 h3 h0x62 h0x8005 f2 | w0x9",
         "forward=0x41000003 command=0x10000062 stamp=5 autonomous=1 speed=2 target=0x9 "},
        {"b0 b1 h0 w0x400 " WAVE WAVE WAVE WAVE WAVE WAVE WAVE WAVE "w0x9", "speed=1 target=0x9 "},
        {"b1 b0 h0x3D", "type=1 stance=0x8000003D "},
        {"b5 b0 h0x3D", "type=5 stance=0x8000003D "},
        {"b6 b1 h0x3C w0x99 " MOVE_TO, "target=0x99 " MOVE_TO_READ},
        {"b7 b0 h0x3C " MOVE_TO, "stance=0x8000003C " MOVE_TO_READ},
        {"b8 b0 h0 w0x99 f1 w0x2 f3 f4",
         "target=0x99 target_heading=1 flags=0x2 speed=3 heading=4 "},
        {"b9 b0 h0 w0x2 f3 f4", "stance=0x0 flags=0x2 speed=3 heading=4 "},
    };
    ASSERT_VARIANTS("w0xF74C w7 h1 h2 h3 b1 |", variants, "");
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        struct writer bytes = writer_growing(NULL);
        spell(&bytes, CREATE NO_APPEARANCE "w0x10000 w0 w0");
        size_t start = bytes.size;
        spell(&bytes, variants[i].fields);
        writer_patch_u32(&bytes, start - 4, (uint32_t)(bytes.size - start));
        spell(&bytes, "w1 " STAMPS NO_WEENIE);
        assert_bytes_read(&bytes, FROM_SERVER, variants[i].expected);
    }
}

TEST(a_position_leaves_out_any_part_of_its_rotation)
{
    static const struct variant variants[] = {
        {"w0 w0x1 f2 f3 f4 f5 f6 f7 f8", "grounded=0 cell=0x1 x=2 y=3 z=4 w=5 x=6 y=7 z=8 inst"},
        {"w0x0C w0x1 f2 f3 f4 f6 f7 f8", "grounded=1 cell=0x1 x=2 y=3 z=4 w=0 x=6 y=7 z=8 inst"},
        {"w0x31 w0x1 f2 f3 f4 f5 f8 f9 f10 f11", "w=5 x=0 y=0 z=8 x=9 y=10 z=11 inst"},
        {"w0x7A w0x1 f2 f3 f4 w101", "w=0 x=0 y=0 z=0 placement=101 inst"},
        {"w0x73 w0x1 f2 f3 f4 f1 f9 f10 f11 w101",
         "z=11 placement=101 instance_stamp=1 position_stamp=2 teleport_stamp=3 "
         "force_position_stamp=4 "},
    };
    ASSERT_VARIANTS("w0xF748 w7", variants, "h1 h2 h3 h4");
}

#define DESCRIPTION  EVENT "w0x13 "
#define NO_ABILITIES "w0 w1 "
#define NO_OPTIONS   "w0 w0x5 w0 w0x3FFF "
#define ONE_ITEM     "w1 w0x77 w1 w1 w0x78 w0x2 w0x3"
#define ITEM_READ    "guid=0x77 kind=1 guid=0x78 location=0x2 priority=0x3 "

static void start_properties(struct writer *bytes, uint64_t flags)
{
    spell(bytes, DESCRIPTION);
    writer_u32(bytes, (uint32_t)flags);
    spell(bytes, "w10");
}

TEST(each_table_of_a_players_properties_is_read)
{
    static const struct option options[] = {
        {0x01, "h2 h64 w1 w0xFFFFFFFF w2 w3", "key=1 value=-1 key=2 value=3"},
        {0x80, "h1 h64 w4 w0 w1", "key=4 value=4294967296"},
        {0x02, "h1 h32 w5 w1", "key=5 value=1"},
        {0x04, "h2 h32 w6 d0.5 w7 dinf", "key=6 value=0.5 key=7 value=inf"},
        {0x10, "h1 h32 w1 t+Ann", "key=1 value=+Ann"},
        {0x08, "h1 h32 w8 w0x9", "key=8 value=0x9"},
        {0x40, "h1 h32 w10 w0x80000001", "key=10 value=0x80000001"},
        {0x20, "h1 h16 w14 w0x1 f2 f3 f4 f1 f0 f0 f0",
         "key=14 cell=0x1 x=2 y=3 z=4 w=1 x=0 y=0 z=0"},
    };
    assert_options(options, COUNT_OF(options), start_properties, NO_ABILITIES NO_OPTIONS ONE_ITEM);
}

#define ENCHANTMENT        "h1 h1 h5 h0 z52 "
#define ENCHANTMENT_OF_SET "h1 h1 h5 h1 z52 w9 "

TEST(a_players_spells_and_enchantments_are_passed_over)
{
    static const struct variant variants[] = {
        {"w0x1 w1 w0x1FF z24 w1 w2 w3 z36 z16 w4 w5 w6 w7 z16",
         "ranks=4 base=5 experience=6 current=7 "},
        {"w0x2 w1 h1 h32 w24 h7 h1 w2 w8 w9 w0 d0", "id=24 ranks=7 state=2 experience=8 base=9 "},
        {"w0x100 w1 h2 h64 w1 f2 w3 f2", ITEM_READ},
        {"w0x200 w1 w0x1 w2 " ENCHANTMENT_OF_SET ENCHANTMENT, ITEM_READ},
        {"w0x200 w1 w0x4 " ENCHANTMENT_OF_SET, ITEM_READ},
        {"w0x300 w1 h0 h64 w0xF w1 " ENCHANTMENT "w0 w1 " ENCHANTMENT_OF_SET ENCHANTMENT,
         ITEM_READ},
    };
    ASSERT_VARIANTS(DESCRIPTION "w0 w10", variants, NO_OPTIONS ONE_ITEM);
}

TEST(a_players_shortcuts_spell_bars_and_components_are_passed_over)
{
    static const struct variant variants[] = {
        {"w0x460 w0x5 z32 w0x3FFF w0x6", "options=0x5 second_options=0x6 " ITEM_READ},
        {"w0x469 w0x5 w2 z24 w2 w1 w2 z24 w1 w3 h1 h256 w4 w5 w0x3FFF w0x6",
         "options=0x5 second_options=0x6 " ITEM_READ},
    };
    ASSERT_VARIANTS(DESCRIPTION "w0 w10 " NO_ABILITIES, variants, ONE_ITEM);

    /* A saved window layout has no length, so reading ends where it starts. */
    static const struct variant windows[] = {
        {"w0x660 w0x5 z32 w0x3FFF w0x6", "second_options=0x6 "}};
    ASSERT_VARIANTS(DESCRIPTION "w0 w10 " NO_ABILITIES, windows, "");
}

TEST(the_messages_of_character_select_are_read)
{
    static const struct variant variants[] = {
        {"w0xF658 w0 w0 w0 w11 tann w1 w1", "slots=11 account=ann global_chat=1 "},
        {"w0xF658 w0 w2 w0x1 t+Ann w0 w0x2 tBo w60 w0 w20 tann w0 w1",
         "guid=0x1 name=+Ann deleting=0 guid=0x2 name=Bo deleting=60 slots=20 "},
        {"w0xF7E1 w3 w0xFFFFFFFF tDereth", "players_online=3 session_limit=-1 world=Dereth "},
        {"w0xF643 w1 w0x2 tAnn w0", "result=1 guid=0x2 character=Ann "},
        {"w0xF643 w3", "result=3 "},
        {"w0xF7DC tbecause", "reason=because "},
        {"w0xF7C1 w60", "seconds_left=60 "},
        {"w0xF7C1 w60 tbecause", "seconds_left=60 reason=because "},
    };
    ASSERT_VARIANTS("", variants, "");
}

TEST(each_update_of_a_property_or_an_ability_is_read)
{
    static const struct variant variants[] = {
        {"w0x2CD b1 w2 w3", "counter=1 key=2 value=3 "},
        {"w0x2CE b1 w0x7 w2 w3", "guid=0x7 key=2 value=3 "},
        {"w0x2D0 b1 w0x7 w2 w0 w1", "guid=0x7 key=2 value=4294967296 "},
        {"w0x2D3 b1 w2 d0.5", "key=2 value=0.5 "},
        {"w0x2D5 b1 w2 | tAnn", "key=2 value=Ann "},
        {"w0x2D6 b1 w2 w0x7 | tAnn", "key=2 guid=0x7 value=Ann "},
        {"w0x2DA b1 w0x7 w2 w0x3", "guid=0x7 key=2 value=0x3 "},
        {"w0x2DC b1 w0x7 w2 w0x3 f4 f5 f6 f1 f0 f0 f0", "guid=0x7 key=2 cell=0x3 x=4 y=5 z=6 w=1 "},
        {"w0x2DD b1 w24 h7 h1 w2 w8 w9 w0 d0", "id=24 ranks=7 state=2 experience=8 base=9 "},
        {"w0x2E3 b1 w3 w4 w5 w6", "id=3 ranks=4 base=5 experience=6 "},
        {"w0x2E7 b1 w3 w4 w5 w6 w7", "experience=6 current=7 "},
        {"w0x2E9 b1 w4 w7", "id=4 current=7 "},
        {"w0x197 b1 w0x7 w2 w3", "guid=0x7 size=2 value=3 "},
        {EVENT "w0x1C0 w0x7 fnan", "guid=0x7 fraction=nan "}, /* of a creature with no health */
    };
    ASSERT_VARIANTS("", variants, "");
}

/* The retail client writes these, and ours does not. */
TEST(a_clients_rarer_forms_are_read)
{
    static const struct variant variants[] = {
        {"w0xF7E6 w1 w1 w0 w1 w6 w1 w0xFFFFFFFB w3", "type=0x0 id=1 iterations=6 "},
        {"w0xF7B1 w1 w0xF61C w0xFFF w2 w0x8000003D w0x45000005 w2 f2 w0x6500000F w1 f3 w0x6500000D "
         "w2 f4 " WAVE "w0x1 z28 h1 h2 h3 h4 b3 |",
         "run=1 stance=0x8000003D forward=0x45000005 forward_speed=2 sidestep=0x6500000F "
         "sidestep_speed=3 turn=0x6500000D turn_speed=4 command=0x13000087 "},
    };
    assert_variants(FROM_CLIENT, "", variants, COUNT_OF(variants), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_option_of_a_weenie_is_read),
        cmocka_unit_test(each_option_of_physics_is_read),
        cmocka_unit_test(each_list_of_an_appearance_is_read_with_short_and_long_ids),
        cmocka_unit_test(each_type_of_movement_is_read_alone_and_in_a_create),
        cmocka_unit_test(a_position_leaves_out_any_part_of_its_rotation),
        cmocka_unit_test(each_table_of_a_players_properties_is_read),
        cmocka_unit_test(a_players_spells_and_enchantments_are_passed_over),
        cmocka_unit_test(a_players_shortcuts_spell_bars_and_components_are_passed_over),
        cmocka_unit_test(the_messages_of_character_select_are_read),
        cmocka_unit_test(each_update_of_a_property_or_an_ability_is_read),
        cmocka_unit_test(a_clients_rarer_forms_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
