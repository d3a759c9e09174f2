/* The world's classes of object, with what each kind implies, and their instances. */
#include "game/object.h"
#include "worldgen/builder_local.h"

enum {
    FIRST_OWN_CLASS = 900000, /* clear of the retail classes that ACE's starter gear names */
    FIRST_STATIC_GUID = 0x70000000,
    UNUSABLE = 1,
    USED_FROM_NEARBY = 32,
};

/* ACE calls everything attackable that is not marked otherwise. */
#define FIXED  (DESCRIPTION_STUCK | DESCRIPTION_ATTACKABLE)
#define WALKER (STATE_REPORT_COLLISIONS | STATE_GRAVITY)
#define SOLID  (STATE_REPORT_COLLISIONS | STATE_IGNORE_COLLISIONS)
#define LOOSE  (STATE_ETHEREAL | STATE_IGNORE_COLLISIONS | STATE_GRAVITY)

static const struct kind_traits {
    uint32_t item_type, physics_state, description, usability;
    float use_radius;
} traits[] = {
    [WEENIE_PLAYER] = {ITEM_CREATURE, WALKER | STATE_EDGE_SLIDE, FIXED | DESCRIPTION_PLAYER,
                       UNUSABLE, 0},
    [WEENIE_CORPSE] = {ITEM_CONTAINER, LOOSE, FIXED | DESCRIPTION_CORPSE | DESCRIPTION_OPENABLE,
                       USED_FROM_NEARBY | 16, 2},
    [WEENIE_MONSTER] = {ITEM_CREATURE, WALKER, FIXED, UNUSABLE, 0},
    [WEENIE_TOWNSPERSON] = {ITEM_CREATURE, WALKER | STATE_IGNORE_COLLISIONS, DESCRIPTION_STUCK,
                            USED_FROM_NEARBY, 3},
    [WEENIE_PORTAL] = {ITEM_PORTAL, WALKER | STATE_ETHEREAL | STATE_LIGHTING_ON,
                       FIXED | DESCRIPTION_PORTAL, USED_FROM_NEARBY, 0.5f},
    [WEENIE_DOOR] = {ITEM_MISCELLANEOUS, STATE_REPORT_COLLISIONS, FIXED | DESCRIPTION_DOOR,
                     USED_FROM_NEARBY, 2},
    [WEENIE_LIFESTONE] = {ITEM_LIFESTONE, SOLID, FIXED | DESCRIPTION_LIFESTONE, USED_FROM_NEARBY,
                          3},
    [WEENIE_FIXTURE] = {ITEM_MISCELLANEOUS, SOLID, FIXED, UNUSABLE, 0},
    [WEENIE_ITEM] = {ITEM_MISCELLANEOUS, LOOSE, DESCRIPTION_ATTACKABLE, UNUSABLE, 0},
    [WEENIE_WEAPON] = {ITEM_MELEE_WEAPON, LOOSE, DESCRIPTION_ATTACKABLE, UNUSABLE, 0},
    [WEENIE_GENERATOR] = {ITEM_MISCELLANEOUS, LOOSE, FIXED, UNUSABLE, 0},
};

struct weenie *weenie_add(struct builder *builder, const struct weenie *weenie)
{
    struct arena *arena = &builder->world->arena;
    const struct kind_traits *implied = &traits[weenie->kind];
    struct weenie *added = arena_copy(arena, weenie, 1, sizeof *weenie);
    added->name = arena_copy_text(arena, weenie->name);
    if (!added->class_id)
        added->class_id = FIRST_OWN_CLASS + (uint32_t)builder->weenies.count;
    added->icon = builder->icon;
    added->item_type = implied->item_type;
    added->physics_state |= implied->physics_state;
    added->description = implied->description;
    added->usability = implied->usability;
    added->use_radius = implied->use_radius;
    if (added->item_type == ITEM_CREATURE) {
        added->level = 1;
        added->combat_table = builder->combat_table;
        added->script_table = builder->script_table;
    }
    ARRAY_PUSH(NULL, &builder->weenies, added);
    return added;
}

const struct weenie *generator_add(struct builder *builder, struct weenie_generator generator)
{
    return weenie_add(builder, &(struct weenie){.kind = WEENIE_GENERATOR,
                                                .name = "Generator",
                                                .setup = PROBE_SETUP_ID,
                                                .generator = generator});
}

/* ACE seeks a landblock's saved objects in the range of GUIDs that its id gives. */
void instance_add(struct builder *builder, const struct weenie *weenie, struct position position)
{
    uint16_t landblock = cell_landblock(position.cell);
    uint32_t guid = FIRST_STATIC_GUID | (uint32_t)landblock << 12;
    for (size_t i = 0; i < builder->instances.count; i++)
        guid += cell_landblock(builder->instances.items[i].position.cell) == landblock;
    ARRAY_PUSH(NULL, &builder->instances, (struct world_instance){guid, weenie, position});
}
