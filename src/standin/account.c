/* Accounts, and the rules by which characters are made and measured. */
#include "standin/standin_local.h"

#include <ctype.h>
#include <strings.h>

#include "base/text.h"

enum {
    LEAST_ATTRIBUTE = 10,
    MOST_ATTRIBUTE = 100,
    MOST_CHARACTERS = 64, /* of an account; ACE has no limit */
};

uint64_t name_key(const char *name)
{
    return random_named(0, name).state;
}

struct account *account_create(struct standin *server, const char *name, const char *password)
{
    struct account *account = ARENA_NEW(&server->arena, struct account, 1);
    text_copy(account->name, sizeof account->name, name);
    for (char *letter = account->name; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    text_copy(account->password, sizeof account->password, password);
    id_map_put(&server->accounts, name_key(name), account);
    return account;
}

void account_destroy(struct account *account)
{
    for (size_t i = 0; i < account->characters.count; i++)
        ARRAY_RELEASE(&account->characters.items[i]->pack);
    ARRAY_RELEASE(&account->characters);
}

static const struct dat_skill *find_skill(const struct standin *server, uint32_t id)
{
    for (size_t i = 0; i < server->skills->skill_count; i++)
        if (server->skills->skills[i].id == id)
            return &server->skills->skills[i];
    return NULL;
}

static uint32_t apply(const struct dat_formula *formula, const struct character *character)
{
    uint32_t sum = 0;
    const uint32_t ids[] = {formula->attribute_1, formula->attribute_2};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        sum += ids[i] >= 1 && ids[i] <= ATTRIBUTE_COUNT ? character->attributes[ids[i] - 1] : 0;
    return formula->multiplier_1 ? (sum + formula->divisor / 2) / MAX(formula->divisor, 1) : 0;
}

uint32_t character_skill(const struct standin *server, const struct character *character,
                         uint32_t skill)
{
    const struct dat_skill *rule = find_skill(server, skill);
    uint32_t state = character->skill_states[skill];
    return (rule ? apply(&rule->formula, character) : 0) + HERITAGE_SKILL_BONUS +
           (state == SKILL_TRAINED ? TRAINED_RANKS : 0) +
           (state == SKILL_SPECIALISED ? SPECIALISED_BONUS : 0);
}

uint32_t character_most_vital(const struct standin *server, const struct character *character,
                              enum vital vital)
{
    const struct dat_formula *formulas[] = {&server->vitals->health, &server->vitals->stamina,
                                            &server->vitals->mana};
    return apply(formulas[vital], character) +
           (vital == VITAL_HEALTH ? server->world->player->health : VITAL_RESERVE);
}

static const struct dat_heritage *find_heritage(const struct standin *server, uint32_t id)
{
    for (size_t i = 0; i < server->chargen->heritage_count; i++)
        if (server->chargen->heritages[i].id == id)
            return &server->chargen->heritages[i];
    return NULL;
}

/* NULL unless every choice is one that CharGen has. */
static const struct dat_sex *find_sex(const struct dat_heritage *heritage,
                                      const struct character_request *request)
{
    for (size_t i = 0; heritage && i < heritage->sex_count; i++) {
        const struct dat_sex *sex = &heritage->sexes[i];
        if (sex->id == request->gender && request->template_index < heritage->template_count &&
            request->eyes < sex->eye_count && request->nose < sex->nose_count &&
            request->mouth < sex->mouth_count && request->hair_style < sex->hair_style_count &&
            request->hair_colour < sex->hair_colours.count &&
            request->eye_colour < sex->eye_colours.count &&
            request->garments[GARMENT_SHIRT].style < sex->shirts.count &&
            request->garments[GARMENT_TROUSERS].style < sex->trousers.count &&
            request->garments[GARMENT_FOOTWEAR].style < sex->footwear.count)
            return sex;
    }
    return NULL;
}

static int64_t skill_cost(const struct dat_heritage *heritage, const struct dat_skill *skill,
                          uint32_t state)
{
    struct dat_skill_cost cost = {skill->id, skill->train_cost,
                                  skill->specialise_cost - skill->train_cost};
    for (size_t i = 0; i < heritage->skill_cost_count; i++)
        if (heritage->skill_costs[i].skill == skill->id)
            cost = heritage->skill_costs[i];
    return (state >= SKILL_TRAINED ? cost.train_cost : 0) +
           (state == SKILL_SPECIALISED ? cost.further_cost : 0);
}

static bool is_affordable(const struct standin *server, const struct dat_heritage *heritage,
                          const struct character_request *request)
{
    int64_t attribute_credits = heritage->attribute_credits;
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++) {
        if (request->attributes[i] < LEAST_ATTRIBUTE || request->attributes[i] > MOST_ATTRIBUTE)
            return false;
        attribute_credits -= request->attributes[i];
    }
    int64_t skill_credits = heritage->skill_credits;
    for (uint32_t id = 0; id < SKILL_ID_COUNT; id++) {
        const struct dat_skill *skill = find_skill(server, id);
        uint32_t state = request->skill_states[id];
        if (state > SKILL_SPECIALISED || (state != SKILL_INACTIVE && !skill))
            return false;
        skill_credits -= skill ? skill_cost(heritage, skill, state) : 0;
    }
    return attribute_credits >= 0 && skill_credits >= 0;
}

static bool names_a_creature(const struct world *world, const char *name)
{
    for (size_t i = 0; i < world->weenie_count; i++)
        if (world->weenies[i]->item_type == ITEM_CREATURE &&
            strcasecmp(world->weenies[i]->name, name) == 0)
            return true;
    return false;
}

uint32_t character_create(struct standin *server, struct account *account,
                          const struct character_request *request)
{
    const struct dat_heritage *heritage = find_heritage(server, request->heritage);
    const struct dat_sex *sex = find_sex(heritage, request);
    const struct character *namesake = id_map_find(&server->characters, name_key(request->name));
    if (names_a_creature(server->world, request->name))
        return CREATION_NAME_BANNED;
    if (namesake && isinf(namesake->deleted_at))
        return CREATION_NAME_TAKEN;
    if (!sex || request->start_area >= server->chargen->start_area_count)
        return 0;
    if (!is_affordable(server, heritage, request))
        return CREATION_CORRUPT;
    if (account->characters.count == MOST_CHARACTERS || strlen(request->name) >= NAME_BYTES)
        return CREATION_DATABASE_DOWN;

    struct character *character = ARENA_NEW(&server->arena, struct character, 1);
    *character = (struct character){
        .guid = server->next_player_guid++,
        .heritage = request->heritage,
        .gender = request->gender,
        .appearance = weenie_traits_dress(server, sex, request),
        .position = server->world->start,
        .sanctuary = server->world->start,
        .recalls_disabled = true,
        .deleted_at = INFINITY,
    };
    text_copy(character->name, sizeof character->name, request->name);
    memcpy(character->attributes, request->attributes, sizeof character->attributes);
    for (size_t id = 0; id < SKILL_ID_COUNT; id++)
        character->skill_states[id] = (uint8_t)request->skill_states[id];
    for (enum vital vital = 0; vital < VITAL_COUNT; vital++)
        character->vitals[vital] = character_most_vital(server, character, vital);
    ARRAY_PUSH(server->heap, &account->characters, character);
    id_map_put(&server->characters, name_key(character->name), character);
    return CREATION_DONE;
}
