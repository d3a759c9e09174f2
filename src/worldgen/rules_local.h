/* The tables that ACE reads for making characters, and for fights, experience and death. */
#pragma once

#include "worldgen/materials_local.h"

enum skill {
    SKILL_MELEE_DEFENCE = 6,
    SKILL_JUMP = 22,
    SKILL_RUN = 24,
    SKILL_LIGHT_WEAPONS = 45,
};

/* Writes the vitals, skill, experience and spell tables, and lists the spells in the world. */
void rules_write(struct builder *builder);

/* Returns the id of a new CombatTable for fighting with bare hands. */
uint32_t combat_table_make(struct builder *builder);

/* New characters look like `player`, which was made with this kit, and start at world->start. */
void chargen_write(struct kit *kit, const struct weenie *player, const char *start_name);
