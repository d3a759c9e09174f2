/* Renders the world as rows for ACE's world database. Property numbers are ACE's. */
#include "game/object.h"
#include "worldgen/rules_local.h"

enum int_property {
    INT_ITEM_TYPE = 1,
    INT_BURDEN = 5,
    INT_ITEM_CAPACITY = 6,
    INT_VALID_LOCATIONS = 9,
    INT_USABILITY = 16,
    INT_LEVEL = 25,
    INT_TOLERANCE = 67,
    INT_MOST_SPAWNS = 81,
    INT_FIRST_SPAWNS = 82,
    INT_PHYSICS_STATE = 93,
    INT_PLAYER_KILLER_STATUS = 134,
    INT_EXPERIENCE = 146,
    INT_LIFESPAN = 267,
};

enum float_property {
    FLOAT_HEARTBEAT = 1,
    FLOAT_HEALTH_RATE = 3,
    FLOAT_STAMINA_RATE = 4,
    FLOAT_MANA_RATE = 5,
    FLOAT_RESET_INTERVAL = 11,
    FLOAT_SIGHT = 31,
    FLOAT_SCALE = 39,
    FLOAT_SPAWN_INTERVAL = 41,
    FLOAT_SPAWN_RADIUS = 43,
    FLOAT_USE_RADIUS = 54,
};

enum other_property {
    BOOL_STUCK = 1,
    BOOL_SERVER_ONLY = 18,
    BOOL_ATTACKABLE = 19,
    STRING_NAME = 1,
    STRING_USE_MESSAGE = 18,
    DATA_SETUP = 1,
    DATA_MOTION_TABLE = 2,
    DATA_COMBAT_TABLE = 4,
    DATA_PALETTE = 6,
    DATA_ICON = 8,
    DATA_SCRIPT_TABLE = 22,
    POSITION_DESTINATION = 2,
    VITAL_HEALTH = 1,
    VITAL_STAMINA = 3,
    VITAL_MANA = 5,
};

enum value {
    ATTRIBUTE_COUNT = 6,
    ONLY_FIGHTS_ITS_ATTACKER = 32 | 64,
    MELEE_WEAPON_SLOT = 0x100000,
    NOT_A_PLAYER_KILLER = 2,
    TRAINED = 2,
    WIELDED = 2,
    BLUDGEON = 4,
    SPAWN_ON_DESTRUCTION = 1,
    SPAWN_ON_THE_SPOT = 1,
    SPAWN_SCATTERED = 2,
};

static const int weenie_types[] = {
    [WEENIE_PLAYER] = 10, [WEENIE_CORPSE] = 14, [WEENIE_MONSTER] = 10,   [WEENIE_TOWNSPERSON] = 10,
    [WEENIE_PORTAL] = 7,  [WEENIE_DOOR] = 19,   [WEENIE_LIFESTONE] = 25, [WEENIE_FIXTURE] = 1,
    [WEENIE_ITEM] = 1,    [WEENIE_WEAPON] = 6,  [WEENIE_GENERATOR] = 1,
};

enum table {
    WEENIES,
    INTS,
    BOOLS,
    FLOATS,
    STRINGS,
    DATA_IDS,
    POSITIONS,
    PALETTES,
    ATTRIBUTES,
    VITALS,
    SKILLS,
    BODY_PARTS,
    POSSESSIONS,
    GENERATORS,
    INSTANCES,
    SPELLS,
    VERSION,
    TABLE_COUNT,
};

#define PROPERTIES(name, columns) "weenie_properties_" name " (object_Id, " columns ")"
#define POSITION_COLUMNS                                                                           \
    "obj_Cell_Id, origin_X, origin_Y, origin_Z, angles_W, angles_X, angles_Y, angles_Z"

/* In an order that the foreign keys allow. */
static const char *const table_heads[TABLE_COUNT] = {
    [WEENIES] = "weenie (class_Id, class_Name, type)",
    [INTS] = PROPERTIES("int", "type, value"),
    [BOOLS] = PROPERTIES("bool", "type, value"),
    [FLOATS] = PROPERTIES("float", "type, value"),
    [STRINGS] = PROPERTIES("string", "type, value"),
    [DATA_IDS] = PROPERTIES("d_i_d", "type, value"),
    [POSITIONS] = PROPERTIES("position", "position_Type, " POSITION_COLUMNS),
    [PALETTES] = PROPERTIES("palette", "sub_Palette_Id, `offset`, length"),
    [ATTRIBUTES] = PROPERTIES("attribute", "type, init_Level, level_From_C_P, c_P_Spent"),
    [VITALS] =
        PROPERTIES("attribute_2nd", "type, init_Level, level_From_C_P, c_P_Spent, current_Level"),
    [SKILLS] = PROPERTIES("skill", "type, s_a_c, init_Level, level_From_P_P, p_p, "
                                   "resistance_At_Last_Check, last_Used_Time"),
    [BODY_PARTS] = PROPERTIES(
        "body_part", "`key`, d_Type, d_Val, d_Var, base_Armor, armor_Vs_Slash, armor_Vs_Pierce, "
                     "armor_Vs_Bludgeon, armor_Vs_Cold, armor_Vs_Fire, armor_Vs_Acid, "
                     "armor_Vs_Electric, armor_Vs_Nether, b_h, h_l_f, m_l_f, l_l_f, h_r_f, m_r_f, "
                     "l_r_f, h_l_b, m_l_b, l_l_b, h_r_b, m_r_b, l_r_b"),
    [POSSESSIONS] =
        PROPERTIES("create_list", "destination_Type, weenie_Class_Id, palette, shade, try_To_Bond"),
    [GENERATORS] = PROPERTIES("generator", "probability, weenie_Class_Id, delay, init_Create, "
                                           "max_Create, when_Create, where_Create"),
    [INSTANCES] = "landblock_instance (guid, weenie_Class_Id, is_Link_Child, " POSITION_COLUMNS ")",
    [SPELLS] = "spell (id, name)",
    [VERSION] = "version (id, base_Version, patch_Version)",
};

/* Each table's rows so far, all without the last closing bracket, and whose rows come next. */
struct rows {
    struct writer tables[TABLE_COUNT];
    uint32_t key;
};

/* Starts a row with the key, and returns where its other values go, each after a comma. */
static struct writer *row(struct rows *rows, enum table table)
{
    struct writer *out = &rows->tables[table];
    writer_print(out, "%s\n(%u", out->size ? ")," : "", rows->key);
    return out;
}

static void print_text(struct writer *out, const char *text)
{
    writer_print(out, ", '");
    for (; *text; text++)
        writer_bytes(out, (char[]){*text, *text}, *text == '\'' || *text == '\\' ? 2 : 1);
    writer_print(out, "'");
}

static void print_position(struct writer *out, const struct position *position)
{
    vec3 p = position->frame.origin;
    quat q = position->frame.rotation;
    writer_print(out, ", %u, %.9g, %.9g, %.9g, %.9g, %.9g, %.9g, %.9g", position->cell, p.x, p.y,
                 p.z, q.w, q.x, q.y, q.z);
}

/* A value of 0 is left unset. */
static void add_number(struct rows *rows, enum table table, int property, double value)
{
    if (value != 0)
        writer_print(row(rows, table), ", %d, %.10g", property, value);
}

static void add_string(struct rows *rows, int property, const char *text)
{
    struct writer *out = row(rows, STRINGS);
    writer_print(out, ", %d", property);
    print_text(out, text);
}

static void add_vital(struct rows *rows, int vital, uint32_t amount)
{
    writer_print(row(rows, VITALS), ", %d, %u, 0, 0, %u", vital, amount, amount);
}

/* With an endurance of 0, a monster's health is just what its weenie says. */
static void add_creature(struct rows *rows, const struct weenie *weenie)
{
    enum {
        ENDURANCE = 2,
        PLAIN_ATTRIBUTE = 20,
        RESERVES = 200,
        PACK_SLOTS = 102
    };
    add_number(rows, INTS, INT_ITEM_CAPACITY, PACK_SLOTS);
    for (int attribute = 1; attribute <= ATTRIBUTE_COUNT; attribute++)
        writer_print(row(rows, ATTRIBUTES), ", %d, %d, 0, 0", attribute,
                     attribute == ENDURANCE ? 0 : PLAIN_ATTRIBUTE);
    add_vital(rows, VITAL_HEALTH, weenie->health);
    add_vital(rows, VITAL_STAMINA, RESERVES);
    add_vital(rows, VITAL_MANA, RESERVES);
    if (weenie->wielded)
        writer_print(row(rows, POSSESSIONS), ", %d, %u, 0, 0, 0", WIELDED,
                     weenie->wielded->class_id);
}

/* It regains, at every heartbeat, more than a weak monster can take from it meanwhile. */
static void add_player(struct rows *rows)
{
    add_number(rows, INTS, INT_PLAYER_KILLER_STATUS, NOT_A_PLAYER_KILLER);
    add_number(rows, FLOATS, FLOAT_HEALTH_RATE, 20);
    add_number(rows, FLOATS, FLOAT_STAMINA_RATE, 40);
    add_number(rows, FLOATS, FLOAT_MANA_RATE, 10);
}

/* It has one body part, unarmoured, which takes the blows from all twelve directions. */
static void add_monster(struct rows *rows, const struct weenie *weenie)
{
    enum {
        EXPERIENCE = 10,
        CLUMSY = 30,
        UNERRING = 2000
    };
    add_number(rows, INTS, INT_EXPERIENCE, EXPERIENCE);
    add_number(rows, INTS, INT_TOLERANCE, weenie->sight > 0 ? 0 : ONLY_FIGHTS_ITS_ATTACKER);
    writer_print(row(rows, SKILLS), ", %d, %d, %d, 0, 0, 0, 0", SKILL_LIGHT_WEAPONS, TRAINED,
                 weenie->sight > 0 ? UNERRING : CLUMSY);
    writer_print(row(rows, SKILLS), ", %d, %d, %d, 0, 0, 0, 0", SKILL_RUN, TRAINED, CLUMSY);
    writer_print(row(rows, BODY_PARTS),
                 ", 0, %d, %u, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1",
                 BLUDGEON, weenie->damage);
}

/* No delay: ACE would restart it at every death, and a busy den would never fill. */
static void add_generator(struct rows *rows, const struct weenie_generator *generator)
{
    add_number(rows, BOOLS, BOOL_SERVER_ONLY, true);
    add_number(rows, INTS, INT_MOST_SPAWNS, generator->count);
    add_number(rows, INTS, INT_FIRST_SPAWNS, generator->count);
    add_number(rows, FLOATS, FLOAT_SPAWN_INTERVAL, generator->interval_seconds);
    add_number(rows, FLOATS, FLOAT_SPAWN_RADIUS, generator->radius);
    writer_print(row(rows, GENERATORS), ", -1, %u, 0, %u, %u, %d, %d", generator->spawn->class_id,
                 generator->count, generator->count, SPAWN_ON_DESTRUCTION,
                 generator->radius > 0 ? SPAWN_SCATTERED : SPAWN_ON_THE_SPOT);
}

static void add_by_kind(struct rows *rows, const struct weenie *weenie)
{
    switch (weenie->kind) {
    case WEENIE_PLAYER:
        add_player(rows);
        break;
    case WEENIE_MONSTER:
        add_monster(rows, weenie);
        break;
    case WEENIE_PORTAL:
        writer_print(row(rows, POSITIONS), ", %d", POSITION_DESTINATION);
        print_position(&rows->tables[POSITIONS], &weenie->destination);
        break;
    case WEENIE_LIFESTONE:
        add_string(rows, STRING_USE_MESSAGE, "You will return to this stone when you die.");
        break;
    case WEENIE_ITEM:
        add_number(rows, INTS, INT_BURDEN, 1);
        break;
    case WEENIE_WEAPON:
        add_number(rows, INTS, INT_VALID_LOCATIONS, MELEE_WEAPON_SLOT);
        break;
    case WEENIE_GENERATOR:
        add_generator(rows, &weenie->generator);
        break;
    default:
        break;
    }
}

/* ACE finds the player and the corpse by their class names. */
static void add_class(struct rows *rows, const struct weenie *weenie)
{
    struct writer *out = row(rows, WEENIES);
    if (weenie->kind == WEENIE_PLAYER || weenie->kind == WEENIE_CORPSE)
        print_text(out, weenie->kind == WEENIE_PLAYER ? "human" : "corpse");
    else
        writer_print(out, ", 'portalstorm%u'", weenie->class_id);
    writer_print(out, ", %d", weenie_types[weenie->kind]);
}

static void add_weenie(struct rows *rows, const struct weenie *weenie)
{
    rows->key = weenie->class_id;
    add_class(rows, weenie);
    add_string(rows, STRING_NAME, weenie->name);
    add_number(rows, DATA_IDS, DATA_SETUP, weenie->setup);
    add_number(rows, DATA_IDS, DATA_MOTION_TABLE, weenie->motion_table);
    add_number(rows, DATA_IDS, DATA_COMBAT_TABLE, weenie->combat_table);
    add_number(rows, DATA_IDS, DATA_PALETTE, weenie->appearance.base_palette);
    add_number(rows, DATA_IDS, DATA_ICON, weenie->icon);
    add_number(rows, DATA_IDS, DATA_SCRIPT_TABLE, weenie->script_table);
    add_number(rows, INTS, INT_ITEM_TYPE, weenie->item_type);
    add_number(rows, INTS, INT_USABILITY, weenie->usability);
    add_number(rows, INTS, INT_LEVEL, weenie->level);
    add_number(rows, INTS, INT_PHYSICS_STATE, weenie->physics_state);
    add_number(rows, INTS, INT_LIFESPAN, weenie->lifespan_seconds);
    add_number(rows, FLOATS, FLOAT_HEARTBEAT, weenie->lifespan_seconds > 0); /* which ends it */
    add_number(rows, FLOATS, FLOAT_RESET_INTERVAL, weenie->open_seconds);
    add_number(rows, FLOATS, FLOAT_SIGHT, weenie->sight);
    add_number(rows, FLOATS, FLOAT_SCALE, weenie->scale);
    add_number(rows, FLOATS, FLOAT_USE_RADIUS, weenie->use_radius);
    add_number(rows, BOOLS, BOOL_STUCK, (weenie->description & DESCRIPTION_STUCK) != 0);
    if (!(weenie->description & DESCRIPTION_ATTACKABLE))
        writer_print(row(rows, BOOLS), ", %d, 0", BOOL_ATTACKABLE);
    for (size_t i = 0; i < weenie->appearance.palette_count; i++) {
        const struct palette_change *change = &weenie->appearance.palettes[i];
        writer_print(row(rows, PALETTES), ", %u, %u, %u", change->palette, change->offset,
                     change->length);
    }
    if (weenie->item_type == ITEM_CREATURE)
        add_creature(rows, weenie);
    add_by_kind(rows, weenie);
}

void world_print_sql(const struct world *world, struct writer *out)
{
    struct rows rows;
    for (enum table table = 0; table < TABLE_COUNT; table++)
        rows.tables[table] = writer_growing(NULL);
    for (size_t i = 0; i < world->weenie_count; i++)
        add_weenie(&rows, world->weenies[i]);
    for (size_t i = 0; i < world->instance_count; i++) {
        rows.key = world->instances[i].guid;
        writer_print(row(&rows, INSTANCES), ", %u, 0", world->instances[i].weenie->class_id);
        print_position(&rows.tables[INSTANCES], &world->instances[i].position);
    }
    for (size_t i = 0; i < world->spell_count; i++) {
        rows.key = world->spells[i].id;
        print_text(row(&rows, SPELLS), world->spells[i].name);
    }
    rows.key = 1;
    writer_print(row(&rows, VERSION), ", 'portalstorm', 'portalstorm'");

    /* One transaction, so that a database that already has a world is left as it was. */
    writer_print(out,
                 "-- " DAT_GENERATED_MARK ", for an ACE world database with tables and no rows.\n"
                 "START TRANSACTION;\n");
    for (enum table table = 0; table < TABLE_COUNT; table++) {
        if (rows.tables[table].size)
            writer_print(out, "\nINSERT INTO %s VALUES%s);\n", table_heads[table],
                         (const char *)rows.tables[table].data);
        writer_release(&rows.tables[table]);
    }
    writer_print(out, "\nCOMMIT;\n");
}
