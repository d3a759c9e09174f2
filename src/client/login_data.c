#include "client/login_data.h"

#include "dat/record.h"

enum {
    FIRST_OLTHOI_HERITAGE = 12, /* which a server may forbid */
    LEAST_ATTRIBUTE = 10,
};

/* ACE indexes each of these lists unchecked, and answers a miss with silence. */
static bool is_complete(const struct dat_sex *sex)
{
    return sex->hair_colours.count && sex->eye_colours.count && sex->hair_style_count &&
           sex->eye_count && sex->nose_count && sex->mouth_count && sex->shirts.count &&
           sex->trousers.count && sex->footwear.count;
}

static void take_looks(struct login_data *data, const struct dat_sex *sex)
{
    data->gender = sex->id;
    data->eyes = sex->eye_count;
    data->noses = sex->nose_count;
    data->mouths = sex->mouth_count;
    data->hair_colours = sex->hair_colours.count;
    data->eye_colours = sex->eye_colours.count;
    data->hair_styles = sex->hair_style_count;
    data->garment_styles[GARMENT_SHIRT] = sex->shirts.count;
    data->garment_styles[GARMENT_TROUSERS] = sex->trousers.count;
    data->garment_styles[GARMENT_FOOTWEAR] = sex->footwear.count;
    data->clothing_colour = sex->clothing_colours.count ? sex->clothing_colours.ids[0] : 0;
}

/* The character is built to run fast and survive a hit. With too few credits, every attribute is
 * reduced in proportion. */
static void spend_attribute_credits(struct login_data *data, uint32_t credits)
{
    static const uint32_t wanted[ATTRIBUTE_COUNT] = {
        [ATTRIBUTE_STRENGTH] = 80,           [ATTRIBUTE_ENDURANCE] = 60,
        [ATTRIBUTE_QUICKNESS] = 100,         [ATTRIBUTE_COORDINATION] = 70,
        [ATTRIBUTE_FOCUS] = LEAST_ATTRIBUTE, [ATTRIBUTE_SELF] = LEAST_ATTRIBUTE,
    };
    uint32_t needed = 0;
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++)
        needed += wanted[i] - LEAST_ATTRIBUTE;
    uint32_t spare = MIN(credits - ATTRIBUTE_COUNT * LEAST_ATTRIBUTE, needed);
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++)
        data->attributes[i] = LEAST_ATTRIBUTE + (wanted[i] - LEAST_ATTRIBUTE) * spare / needed;
}

static int64_t training_cost(const struct dat_heritage *heritage, const struct dat_skill *skill)
{
    for (size_t i = 0; i < heritage->skill_cost_count; i++)
        if (heritage->skill_costs[i].skill == skill->id)
            return heritage->skill_costs[i].train_cost;
    return skill->train_cost;
}

static void spend_skill_credits(struct login_data *data, const struct dat_heritage *heritage,
                                const struct dat_skill_table *table)
{
    static const uint32_t wanted[] = {SKILL_RUN, SKILL_JUMP, SKILL_MELEE_DEFENCE,
                                      SKILL_LIGHT_WEAPONS};
    const struct dat_skill *by_id[SKILL_ID_COUNT] = {0};
    for (size_t i = 0; i < table->skill_count; i++) {
        uint32_t id = table->skills[i].id;
        if (id > 0 && id < SKILL_ID_COUNT) {
            by_id[id] = &table->skills[i];
            data->skill_states[id] = SKILL_UNTRAINED;
        }
    }
    int64_t credits = heritage->skill_credits;
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        const struct dat_skill *skill = by_id[wanted[i]];
        if (skill && training_cost(heritage, skill) <= credits) {
            credits -= training_cost(heritage, skill);
            data->skill_states[skill->id] = SKILL_TRAINED;
        }
    }
}

static uint32_t choose_start_area(const struct dat_chargen *chargen,
                                  const struct dat_heritage *heritage)
{
    const struct dat_id_list *areas = &heritage->primary_start_areas;
    return areas->count && areas->ids[0] < chargen->start_area_count ? areas->ids[0] : 0;
}

static bool choose_character(struct login_data *data, const struct dat_chargen *chargen,
                             const struct dat_skill_table *skills)
{
    for (size_t i = 0; chargen->start_area_count && i < chargen->heritage_count; i++) {
        const struct dat_heritage *heritage = &chargen->heritages[i];
        if (heritage->id >= FIRST_OLTHOI_HERITAGE || heritage->template_count == 0 ||
            heritage->attribute_credits < ATTRIBUTE_COUNT * LEAST_ATTRIBUTE)
            continue;
        for (size_t j = 0; j < heritage->sex_count; j++) {
            if (!is_complete(&heritage->sexes[j]))
                continue;
            data->heritage = heritage->id;
            data->start_area = choose_start_area(chargen, heritage);
            const struct dat_start_area *area = &chargen->start_areas[data->start_area];
            if (area->position_count == 0)
                continue;
            data->start = area->positions[0];
            take_looks(data, &heritage->sexes[j]);
            spend_attribute_credits(data, heritage->attribute_credits);
            spend_skill_credits(data, heritage, skills);
            return true;
        }
    }
    return false;
}

bool login_data_read(struct login_data *data, const struct dat_files *files, struct error *error)
{
    *data = (struct login_data){
        .portal_iterations = (int32_t)files->iterations[DAT_PORTAL],
        .cell_iterations = (int32_t)files->iterations[DAT_CELL],
        .language_iterations = (int32_t)files->iterations[DAT_LANGUAGE],
    };
    struct arena arena = {0};
    const struct dat_chargen *chargen = dat_load_chargen(files, DAT_CHARGEN_ID, &arena, error);
    const struct dat_skill_table *skills =
        chargen ? dat_load_skill_table(files, DAT_SKILL_TABLE_ID, &arena, error) : NULL;
    bool chosen = skills && choose_character(data, chargen, skills);
    arena_release(&arena);
    if (skills && !chosen)
        return error_input(error,
                           "%s: CharGen (0x%08X) has no heritage with a start area, a template, a "
                           "face and clothes; copy the file from the server again",
                           files->containers[DAT_PORTAL].name, DAT_CHARGEN_ID);
    return chosen;
}
