/* Decoded rules for characters: CharGen, SkillTable and the vitals table. Text is Windows-1252. */
#pragma once

#include "dat/land.h"
#include "game/appearance.h"
#include "game/position.h"

/* (attribute 1 + attribute 2) / divisor, if multiplier 1 is not 0. The divisor may be 0. */
struct dat_formula {
    uint32_t multiplier_1, multiplier_2, divisor;
    uint32_t attribute_1, attribute_2; /* 1 strength, 2 endurance, 3 quickness, ...; 0 none */
};

struct dat_vitals {
    struct dat_formula health, stamina, mana;
};

struct dat_skill {
    uint32_t id;
    const char *name;
    int32_t train_cost, specialise_cost; /* the second includes the first */
    uint32_t category;
    uint32_t min_level; /* 1: usable untrained */
    struct dat_formula formula;
};

struct dat_skill_table {
    uint32_t skill_count;
    const struct dat_skill *skills;
};

struct dat_start_area {
    const char *name;
    uint32_t position_count;
    const struct position *positions;
};

struct dat_skill_cost {
    uint32_t skill;
    int32_t train_cost, further_cost;
};

struct dat_template {
    const char *name;
    uint32_t title;
    uint32_t strength, endurance, coordination, quickness, focus, self;
    struct dat_id_list trained, specialised; /* skills */
};

struct dat_hair_style {
    bool bald;
    struct appearance appearance;
};

struct dat_eyes {
    struct appearance appearance, bald_appearance;
};

struct dat_gear {
    const char *name;
    uint32_t weenie;
};

struct dat_gear_list {
    uint32_t count;
    const struct dat_gear *items;
};

struct dat_sex {
    uint32_t id; /* 1 male, 2 female */
    const char *name;
    uint32_t setup, sound_table, base_palette, skin_palette_set;
    uint32_t script_table, motion_table, combat_table;
    struct appearance appearance;
    struct dat_id_list hair_colours, eye_colours, clothing_colours;
    uint32_t hair_style_count, eye_count, nose_count, mouth_count;
    const struct dat_hair_style *hair_styles;
    const struct dat_eyes *eyes;
    const struct appearance *noses, *mouths;
    struct dat_gear_list headgear, shirts, trousers, footwear;
};

struct dat_heritage {
    uint32_t id;
    const char *name;
    uint32_t setup, attribute_credits, skill_credits;
    struct dat_id_list primary_start_areas, secondary_start_areas; /* indices; not checked */
    uint32_t skill_cost_count, template_count, sex_count;
    const struct dat_skill_cost *skill_costs; /* where they differ from the SkillTable's */
    const struct dat_template *templates;
    const struct dat_sex *sexes;
};

struct dat_chargen {
    uint32_t start_area_count, heritage_count;
    const struct dat_start_area *start_areas;
    const struct dat_heritage *heritages;
};
