/* What the player can do: its attributes, skills and spells, and what raising them costs. */

#include "bot/bindings/bindings_local.h"

static const char *const attribute_names[ATTRIBUTE_COUNT] = {
    "strength", "endurance", "quickness", "coordination", "focus", "self"};
static const char *const vital_names[VITAL_COUNT] = {"health", "stamina", "mana"};

static const struct player *check_model(lua_State *lua)
{
    return client_model(binding_check_embodied(lua));
}

static void list_skills(const struct player *model, const char *names[PLAYER_SKILL_IDS])
{
    for (size_t id = 0; id < PLAYER_SKILL_IDS; id++)
        names[id] = model->rules->skills[id].name;
}

static int attribute(lua_State *lua)
{
    size_t which = binding_check_choice(lua, 1, "attribute", attribute_names, ATTRIBUTE_COUNT);
    lua_pushinteger(lua, player_attribute(check_model(lua), (enum attribute)which));
    return 1;
}

static int skill(lua_State *lua)
{
    const struct player *model = check_model(lua);
    const char *names[PLAYER_SKILL_IDS];
    list_skills(model, names);
    size_t id = binding_check_choice(lua, 1, "skill", names, COUNT_OF(names));
    lua_pushinteger(lua, player_skill(model, (uint32_t)id));
    return 1;
}

/* ---- Spending experience ---- */

static struct trait check_trait(lua_State *lua, const struct player *model)
{
    enum {
        FIRST_VITAL = ATTRIBUTE_COUNT,
        FIRST_SKILL = FIRST_VITAL + VITAL_COUNT,
    };
    const char *names[FIRST_SKILL + PLAYER_SKILL_IDS];
    memcpy((void *)names, (const void *)attribute_names, sizeof attribute_names);
    memcpy((void *)&names[FIRST_VITAL], (const void *)vital_names, sizeof vital_names);
    list_skills(model, &names[FIRST_SKILL]);
    uint32_t index =
        (uint32_t)binding_check_choice(lua, 1, "attribute, vital or skill", names, COUNT_OF(names));
    if (index >= FIRST_SKILL)
        return (struct trait){TRAIT_SKILL, index - FIRST_SKILL};
    return index >= FIRST_VITAL ? (struct trait){TRAIT_VITAL, index - FIRST_VITAL}
                                : (struct trait){TRAIT_ATTRIBUTE, index};
}

/* The server numbers attributes from 1, and the maxima of vitals 1, 3 and 5. */
static int trait(lua_State *lua)
{
    const struct player *model = check_model(lua);
    struct trait wanted = check_trait(lua, model);
    const uint32_t ids[] = {[TRAIT_ATTRIBUTE] = wanted.index + 1,
                            [TRAIT_VITAL] = 2 * wanted.index + 1,
                            [TRAIT_SKILL] = wanted.index};
    lua_pushstring(lua, (const char *[]){"attribute", "vital", "skill"}[wanted.kind]);
    lua_pushinteger(lua, ids[wanted.kind]);
    if (wanted.kind != TRAIT_SKILL || model->skills[wanted.index].state >= SKILL_TRAINED)
        return 2;
    lua_pushinteger(lua, model->rules->skills[wanted.index].credits);
    return 3;
}

static int cost_of(lua_State *lua)
{
    const struct player *model = check_model(lua);
    lua_Integer ranks = luaL_optinteger(lua, 2, 1);
    uint32_t cost =
        player_cost_of_ranks(model, check_trait(lua, model), (uint32_t)CLAMP(ranks, 0, UINT16_MAX));
    if (cost)
        lua_pushinteger(lua, cost);
    else
        lua_pushnil(lua);
    return 1;
}

static int spent_on(lua_State *lua)
{
    const struct player *model = check_model(lua);
    lua_pushinteger(lua, player_spent_on(model, check_trait(lua, model)));
    return 1;
}

static int ranks_for(lua_State *lua)
{
    const struct player *model = check_model(lua);
    lua_pushinteger(lua,
                    player_ranks_for(model, check_trait(lua, model), luaL_checkinteger(lua, 2)));
    return 1;
}

/* ---- Spells, by number or by name ---- */

void binding_push_spell(lua_State *lua, const struct player *model, const struct dat_spell *spell)
{
    bool on_self = spell->flags & DAT_SPELL_ON_SELF;
    lua_createtable(lua, 0, 11);
    value_set_text(lua, "name", spell->name);
    value_set_integer(lua, "number", spell->id);
    value_set_text(lua, "school", model->rules->skills[spell_skill(spell)].name);
    value_set_integer(lua, "power", spell->power);
    value_set_integer(lua, "mana", spell->mana);
    value_set_number(lua, "range", player_spell_range(model, spell));
    value_set_boolean(lua, "harmful", !(spell->flags & DAT_SPELL_BENEFICIAL));
    value_set_boolean(lua, "on_self", on_self);
    value_set_boolean(lua, "takes_target", !on_self && spell->target_types);
    value_set_boolean(lua, "flies",
                      spell->kind == DAT_SPELL_BOLT || spell->kind == DAT_SPELL_LIFE_BOLT ||
                          spell->kind == DAT_SPELL_ENCHANTING_BOLT);
    value_set_boolean(lua, "teleports",
                      spell->kind == DAT_SPELL_RECALL || spell->kind == DAT_SPELL_SENDING);
}

/* The spell's number, or 0 with its name in `*pattern`. */
static uint32_t check_spell(lua_State *lua, const char **pattern)
{
    if (lua_type(lua, 1) == LUA_TSTRING) {
        *pattern = binding_check_pattern(lua, 1);
        return 0;
    }
    lua_Integer spell = lua_tointeger(lua, 1);
    luaL_argcheck(lua, spell > 0 && spell <= UINT16_MAX, 1, "give the name or number of a spell");
    return (uint32_t)spell;
}

static const struct dat_spell *choose_spell(lua_State *lua, const struct player *model,
                                            const char *pattern)
{
    sandbox_charge(lua, 5 * model->spells.count);
    return player_choose_spell(model, pattern);
}

static int spell(lua_State *lua)
{
    const struct player *model = check_model(lua);
    const char *pattern = NULL;
    uint32_t id = check_spell(lua, &pattern);
    const struct dat_spell *chosen = pattern ? choose_spell(lua, model, pattern)
                                     : player_knows_spell(model, id) ? player_spell(model, id)
                                                                     : NULL;
    if (chosen)
        binding_push_spell(lua, model, chosen);
    else
        lua_pushnil(lua);
    return 1;
}

static int knows(lua_State *lua)
{
    const struct player *model = check_model(lua);
    const char *pattern = NULL;
    uint32_t id = check_spell(lua, &pattern);
    lua_pushboolean(lua, pattern ? choose_spell(lua, model, pattern) != NULL
                                 : player_knows_spell(model, id));
    return 1;
}

static int enchanted(lua_State *lua)
{
    const struct player *model = check_model(lua);
    const char *pattern = NULL;
    uint32_t id = check_spell(lua, &pattern);
    double ends = -INFINITY;
    sandbox_charge(lua, 5 * model->enchantments.count);
    for (size_t i = 0; i < model->enchantments.count; i++) {
        const struct active_enchantment *active = &model->enchantments.items[i];
        const struct dat_spell *cast = player_spell(model, active->enchantment.spell.id);
        if (pattern ? cast && spell_has_name(cast, pattern) : active->enchantment.spell.id == id)
            ends = fmax(ends, active->ends);
    }
    if (ends > -INFINITY)
        lua_pushnumber(lua, fmax(ends - bot_of(lua)->now, 0));
    else
        lua_pushnil(lua);
    return 1;
}

const luaL_Reg ability_bindings[] = {
    {"attribute", attribute}, {"skill", skill},       {"trait", trait}, {"cost_of", cost_of},
    {"ranks_for", ranks_for}, {"spent_on", spent_on}, {"spell", spell}, {"knows", knows},
    {"enchanted", enchanted}, {NULL, NULL},
};
