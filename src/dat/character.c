#include "dat/decoder_local.h"

/* The least that each item can take. */
enum {
    SKILL_BYTES = 84,
    POSITION_BYTES = U32_BYTES + FRAME_BYTES,
    START_AREA_BYTES = 2,
    HERITAGE_BYTES = 31,
    SKILL_COST_BYTES = 12,
    TEMPLATE_BYTES = 35,
    SEX_BYTES = 56,
    CHOICE_BYTES = 8, /* of hair, eyes, nose, mouth or gear */
    CHANGE_BYTES = 3,
};

static struct dat_formula decode_formula(struct decoder *decoder)
{
    struct dat_formula formula;
    decode_u32(decoder); /* a constant to add, which ACE does not */
    formula.multiplier_1 = decode_u32(decoder);
    formula.multiplier_2 = decode_u32(decoder);
    formula.divisor = decode_u32(decoder);
    formula.attribute_1 = decode_u32(decoder);
    formula.attribute_2 = decode_u32(decoder);
    return formula;
}

void decode_vitals_record(struct decoder *decoder, struct dat_vitals *vitals)
{
    vitals->health = decode_formula(decoder);
    vitals->stamina = decode_formula(decoder);
    vitals->mana = decode_formula(decoder);
}

/* u32 id | str16 description | str16 name | u32 icon | i32 two costs | u32 category
 * | u32 usable at creation | u32 min level | formula | f64 x 3 */
static struct dat_skill decode_skill(struct decoder *decoder)
{
    struct dat_skill skill;
    skill.id = decode_u32(decoder);
    decode_str16(decoder);
    skill.name = decode_str16(decoder);
    decode_u32(decoder);
    skill.train_cost = decode_i32(decoder);
    skill.specialise_cost = decode_i32(decoder);
    skill.category = decode_u32(decoder);
    decode_u32(decoder); /* whether a new character may have it */
    skill.min_level = decode_u32(decoder);
    skill.formula = decode_formula(decoder);
    decoder_skip(decoder, 3, sizeof(double));
    return skill;
}

/* u16 count | u16 buckets | skills */
void decode_skill_table_record(struct decoder *decoder, struct dat_skill_table *table)
{
    table->skill_count = decode_u16(decoder);
    decode_u16(decoder);
    DECODE_ITEMS(decoder, table->skills, table->skill_count, SKILL_BYTES, decode_skill);
}

/* cu length | bytes */
static const char *decode_name(struct decoder *decoder)
{
    return decode_text(decoder, decode_cu(decoder));
}

static struct dat_id_list decode_id_clist(struct decoder *decoder)
{
    return decode_ids(decoder, decode_cu(decoder));
}

static struct palette_change decode_palette_change(struct decoder *decoder)
{
    struct palette_change change;
    change.palette = decode_pid(decoder, 0x04000000);
    change.offset = decode_u8(decoder);
    change.length = decode_u8(decoder);
    return change;
}

static struct texture_change decode_texture_change(struct decoder *decoder)
{
    struct texture_change change;
    change.part = decode_u8(decoder);
    change.from = decode_pid(decoder, 0x05000000);
    change.to = decode_pid(decoder, 0x05000000);
    return change;
}

static struct part_change decode_part_change(struct decoder *decoder)
{
    uint8_t part = decode_u8(decoder);
    return (struct part_change){part, decode_pid(decoder, 0x01000000)};
}

/* padding | u8 marker | u8 palettes, textures, parts | if palettes: pid base | changes | padding */
static struct appearance decode_appearance(struct decoder *decoder)
{
    struct appearance look = {0};
    decoder_align(decoder);
    decode_u8(decoder);
    look.palette_count = decode_u8(decoder);
    look.texture_count = decode_u8(decoder);
    look.part_count = decode_u8(decoder);
    if (look.palette_count > 0)
        look.base_palette = decode_pid(decoder, 0x04000000);
    DECODE_ITEMS(decoder, look.palettes, look.palette_count, CHANGE_BYTES, decode_palette_change);
    DECODE_ITEMS(decoder, look.textures, look.texture_count, CHANGE_BYTES, decode_texture_change);
    DECODE_ITEMS(decoder, look.parts, look.part_count, CHANGE_BYTES, decode_part_change);
    decoder_align(decoder);
    return look;
}

/* u32 icon | u8 bald | u32 other Setup | appearance */
static struct dat_hair_style decode_hair_style(struct decoder *decoder)
{
    struct dat_hair_style style;
    decode_u32(decoder);
    style.bald = decode_u8(decoder) == 1;
    decode_u32(decoder); /* a Setup in place of the sex's own */
    style.appearance = decode_appearance(decoder);
    return style;
}

/* u32 icon x 2 | appearance x 2 */
static struct dat_eyes decode_eyes(struct decoder *decoder)
{
    decoder_skip(decoder, 2, U32_BYTES);
    struct appearance usual = decode_appearance(decoder);
    return (struct dat_eyes){usual, decode_appearance(decoder)};
}

/* A nose or a mouth: u32 icon | appearance */
static struct appearance decode_feature(struct decoder *decoder)
{
    decode_u32(decoder);
    return decode_appearance(decoder);
}

static struct dat_gear decode_gear(struct decoder *decoder)
{
    struct dat_gear gear;
    gear.name = decode_name(decoder);
    decode_u32(decoder); /* its clothing table */
    gear.weenie = decode_u32(decoder);
    return gear;
}

static struct dat_gear_list decode_gear_list(struct decoder *decoder)
{
    struct dat_gear_list list;
    DECODE_CLIST(decoder, list.items, list.count, CHOICE_BYTES, decode_gear);
    return list;
}

static struct dat_sex decode_sex(struct decoder *decoder)
{
    struct dat_sex sex;
    sex.id = decode_u32(decoder);
    sex.name = decode_name(decoder);
    decode_u32(decoder); /* its scale */
    sex.setup = decode_u32(decoder);
    sex.sound_table = decode_u32(decoder);
    decode_u32(decoder); /* icon */
    sex.base_palette = decode_u32(decoder);
    sex.skin_palette_set = decode_u32(decoder);
    sex.script_table = decode_u32(decoder);
    sex.motion_table = decode_u32(decoder);
    sex.combat_table = decode_u32(decoder);
    sex.appearance = decode_appearance(decoder);
    sex.hair_colours = decode_id_clist(decoder);
    DECODE_CLIST(decoder, sex.hair_styles, sex.hair_style_count, CHOICE_BYTES, decode_hair_style);
    sex.eye_colours = decode_id_clist(decoder);
    DECODE_CLIST(decoder, sex.eyes, sex.eye_count, CHOICE_BYTES, decode_eyes);
    DECODE_CLIST(decoder, sex.noses, sex.nose_count, CHOICE_BYTES, decode_feature);
    DECODE_CLIST(decoder, sex.mouths, sex.mouth_count, CHOICE_BYTES, decode_feature);
    sex.headgear = decode_gear_list(decoder);
    sex.shirts = decode_gear_list(decoder);
    sex.trousers = decode_gear_list(decoder);
    sex.footwear = decode_gear_list(decoder);
    sex.clothing_colours = decode_id_clist(decoder);
    return sex;
}

static struct dat_template decode_template(struct decoder *decoder)
{
    struct dat_template template;
    template.name = decode_name(decoder);
    decode_u32(decoder); /* icon */
    template.title = decode_u32(decoder);
    template.strength = decode_u32(decoder);
    template.endurance = decode_u32(decoder);
    template.coordination = decode_u32(decoder);
    template.quickness = decode_u32(decoder);
    template.focus = decode_u32(decoder);
    template.self = decode_u32(decoder);
    template.trained = decode_id_clist(decoder);
    template.specialised = decode_id_clist(decoder);
    return template;
}

static struct dat_skill_cost decode_skill_cost(struct decoder *decoder)
{
    struct dat_skill_cost cost;
    cost.skill = decode_u32(decoder);
    cost.train_cost = decode_i32(decoder);
    cost.further_cost = decode_i32(decoder);
    return cost;
}

static struct dat_heritage decode_heritage(struct decoder *decoder)
{
    struct dat_heritage heritage;
    heritage.id = decode_u32(decoder);
    heritage.name = decode_name(decoder);
    decode_u32(decoder); /* icon */
    heritage.setup = decode_u32(decoder);
    decode_u32(decoder); /* backdrop */
    heritage.attribute_credits = decode_u32(decoder);
    heritage.skill_credits = decode_u32(decoder);
    heritage.primary_start_areas = decode_id_clist(decoder);
    heritage.secondary_start_areas = decode_id_clist(decoder);
    DECODE_CLIST(decoder, heritage.skill_costs, heritage.skill_cost_count, SKILL_COST_BYTES,
                 decode_skill_cost);
    DECODE_CLIST(decoder, heritage.templates, heritage.template_count, TEMPLATE_BYTES,
                 decode_template);
    decode_u8(decoder); /* the size of a hash table */
    DECODE_CLIST(decoder, heritage.sexes, heritage.sex_count, SEX_BYTES, decode_sex);
    return heritage;
}

static struct position decode_position(struct decoder *decoder)
{
    uint32_t cell = decode_u32(decoder);
    return (struct position){cell, decode_frame(decoder)};
}

static struct dat_start_area decode_start_area(struct decoder *decoder)
{
    struct dat_start_area area = {.name = decode_name(decoder)};
    DECODE_CLIST(decoder, area.positions, area.position_count, POSITION_BYTES, decode_position);
    return area;
}

/* u32 a second id | clist<start area> | u8 size of a hash table | clist<heritage> */
void decode_chargen_record(struct decoder *decoder, struct dat_chargen *chargen)
{
    decode_u32(decoder);
    DECODE_CLIST(decoder, chargen->start_areas, chargen->start_area_count, START_AREA_BYTES,
                 decode_start_area);
    decode_u8(decoder);
    DECODE_CLIST(decoder, chargen->heritages, chargen->heritage_count, HERITAGE_BYTES,
                 decode_heritage);
}
