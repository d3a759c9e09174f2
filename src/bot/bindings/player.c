/* What the player knows of itself, and what has happened to it. */

#include <strings.h>

#include "bot/bindings/bindings_local.h"

static int state(lua_State *lua)
{
    static const char *const states[] = {[CLIENT_OFFLINE] = "offline",
                                         [CLIENT_LOGGING_IN] = "logging_in",
                                         [CLIENT_IN_PORTAL_SPACE] = "in_portal_space",
                                         [CLIENT_IN_WORLD] = "in_world",
                                         [CLIENT_LOGGING_OFF] = "logging_off"};
    lua_pushstring(lua, states[client_state(bot_of(lua)->client)]);
    return 1;
}

static int arrival(lua_State *lua)
{
    const struct arrival *last = client_arrival(bot_of(lua)->client);
    lua_pushinteger(lua, last->count);
    lua_pushnumber(lua, last->time);
    return 2;
}

static int arrival_position(lua_State *lua)
{
    value_push_position(lua, &client_arrival(bot_of(lua)->client)->position);
    return 1;
}

/* Each pushes one field of `me`. `which` is the field's own. */
typedef void field_reader(lua_State *lua, struct client *client, size_t which);

static void push_vital(lua_State *lua, struct client *client, size_t which)
{
    lua_pushinteger(lua, player_vital(client_model(client), (enum vital)which));
}

static void push_maximum(lua_State *lua, struct client *client, size_t which)
{
    lua_pushinteger(lua, player_maximum_vital(client_model(client), (enum vital)which));
}

static void push_property(lua_State *lua, struct client *client, size_t which)
{
    lua_pushinteger(lua, *(const int64_t *)((const char *)client_model(client) + which));
}

static void push_object(lua_State *lua, struct client *client, size_t which)
{
    uint32_t guid = *(const uint32_t *)((const char *)client_model(client) + which);
    binding_push_object(lua, object_table_find(client_objects(client), guid));
}

static void push_open_container(lua_State *lua, struct client *client, size_t which)
{
    (void)which;
    binding_push_object(lua, player_open_container(client_model(client)));
}

enum body_field {
    BODY_NAME,
    BODY_GUID,
    BODY_POSITION,
    BODY_LANDBLOCK,
    BODY_IN_COMBAT,
    BODY_ON_GROUND,
};

static void push_body(lua_State *lua, struct client *client, size_t which)
{
    const struct object *body = client_player(client);
    char landblock[8] = "";
    text_append(landblock, sizeof landblock, "%04X", cell_landblock(body->position.cell));
    if (which == BODY_NAME)
        lua_pushstring(lua, body->name);
    else if (which == BODY_GUID)
        lua_pushinteger(lua, body->id.guid);
    else if (which == BODY_POSITION)
        lua_pushstring(lua, position_text(&body->position).text);
    else if (which == BODY_LANDBLOCK)
        lua_pushstring(lua, landblock);
    else
        lua_pushboolean(lua, which == BODY_IN_COMBAT ? client_in_combat(client)
                                                     : client_status(client).on_walkable);
}

static void push_fellows(lua_State *lua, struct client *client, size_t which)
{
    (void)which;
    const struct fellowship *fellowship = &client_model(client)->fellowship;
    lua_newtable(lua);
    for (size_t i = 0; i < fellowship->fellows.count; i++) {
        const struct fellow *fellow = &fellowship->fellows.items[i];
        lua_newtable(lua);
        value_set_text(lua, "name", fellow->name);
        value_set_integer(lua, "guid", fellow->guid);
        value_set_integer(lua, "level", fellow->level);
        value_set_integer(lua, "health", fellow->vitals[VITAL_HEALTH]);
        value_set_integer(lua, "max_health", fellow->maximum_vitals[VITAL_HEALTH]);
        value_set_boolean(lua, "leads", fellow->guid == fellowship->leader);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

static void push_wares(lua_State *lua, struct client *client, size_t which)
{
    (void)which;
    const struct vendor *vendor = &client_model(client)->vendor;
    sandbox_charge(lua, 10 * vendor->wares.count);
    lua_newtable(lua);
    for (size_t i = 0; i < vendor->wares.count; i++) {
        const struct ware *ware = &vendor->wares.items[i];
        lua_newtable(lua);
        value_set_text(lua, "name", ware->name);
        value_set_integer(lua, "guid", ware->guid);
        value_set_integer(lua, "class", ware->class_id);
        value_set_integer(lua, "value", ware->value);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

#define MODEL(member) offsetof(struct player, member)

static const struct field {
    const char *name;
    field_reader *push;
    size_t which;
} fields[] = {
    {"name", push_body, BODY_NAME},
    {"guid", push_body, BODY_GUID},
    {"position", push_body, BODY_POSITION},
    {"landblock", push_body, BODY_LANDBLOCK},
    {"in_combat", push_body, BODY_IN_COMBAT},
    {"on_ground", push_body, BODY_ON_GROUND},
    {"health", push_vital, VITAL_HEALTH},
    {"stamina", push_vital, VITAL_STAMINA},
    {"mana", push_vital, VITAL_MANA},
    {"max_health", push_maximum, VITAL_HEALTH},
    {"max_stamina", push_maximum, VITAL_STAMINA},
    {"max_mana", push_maximum, VITAL_MANA},
    {"level", push_property, MODEL(properties.level)},
    {"experience", push_property, MODEL(properties.experience)},
    {"unspent_experience", push_property, MODEL(properties.unspent_experience)},
    {"coins", push_property, MODEL(properties.coins)},
    {"burden", push_property, MODEL(properties.burden)},
    {"open_container", push_open_container, 0},
    {"vendor", push_object, MODEL(vendor.guid)},
    {"trade_partner", push_object, MODEL(trade.partner)},
    {"fellows", push_fellows, 0},
    {"wares", push_wares, 0},
};

static int player_fields(lua_State *lua)
{
    lua_createtable(lua, COUNT_OF(fields), 0);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        lua_pushstring(lua, fields[i].name);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static struct client *check_embodied(lua_State *lua)
{
    if (!bot_is_embodied(bot_of(lua))) {
        lua_pushfstring(lua, "%s: the bot is logged off, and knows nothing until me:log_in()",
                        sandbox_line(lua).text);
        lua_error(lua);
    }
    return bot_of(lua)->client;
}

static int player(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 1);
    for (const struct field *field = fields; field < fields + COUNT_OF(fields); field++) {
        if (strcmp(field->name, name) == 0) {
            field->push(lua, check_embodied(lua), field->which);
            return 1;
        }
    }
    return luaL_argerror(lua, 1, "no such field");
}

/* In any letter case. An empty name is no choice. */
static size_t check_choice(lua_State *lua, int index, const char *what, const char *const *names,
                           size_t count)
{
    const char *given = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : "nil";
    char choices[1024] = "";
    for (size_t i = 0; i < count; i++)
        if (*names[i] && strcasecmp(names[i], given) == 0)
            return i;
    for (size_t i = 0; i < count; i++)
        if (*names[i])
            text_append(choices, sizeof choices, "%s%s", *choices ? ", " : "", names[i]);
    lua_pushfstring(lua, "%s: unknown %s \"%s\"; use one of: %s", sandbox_line(lua).text, what,
                    given, choices);
    return (size_t)lua_error(lua);
}

static int attribute(lua_State *lua)
{
    static const char *const names[ATTRIBUTE_COUNT] = {"strength",     "endurance", "quickness",
                                                       "coordination", "focus",     "self"};
    size_t which = check_choice(lua, 1, "attribute", names, COUNT_OF(names));
    lua_pushinteger(lua,
                    player_attribute(client_model(check_embodied(lua)), (enum attribute)which));
    return 1;
}

static int skill(lua_State *lua)
{
    const struct player *model = client_model(check_embodied(lua));
    const char *names[PLAYER_SKILL_IDS];
    for (size_t id = 0; id < COUNT_OF(names); id++)
        names[id] = model->rules->skills[id].name;
    uint32_t id = (uint32_t)check_choice(lua, 1, "skill", names, COUNT_OF(names));
    lua_pushinteger(lua, player_skill(model, id));
    return 1;
}

static uint32_t check_spell(lua_State *lua)
{
    lua_Integer spell = luaL_checkinteger(lua, 1);
    luaL_argcheck(lua, spell > 0 && spell <= UINT16_MAX, 1, "give the number of a spell");
    return (uint32_t)spell;
}

static int knows(lua_State *lua)
{
    lua_pushboolean(lua, player_knows_spell(client_model(check_embodied(lua)), check_spell(lua)));
    return 1;
}

static int enchanted(lua_State *lua)
{
    const struct active_enchantment *active =
        player_enchantment(client_model(check_embodied(lua)), check_spell(lua));
    if (active)
        lua_pushnumber(lua, fmax(active->ends - bot_of(lua)->now, 0));
    else
        lua_pushnil(lua);
    return 1;
}

static int take_event(lua_State *lua)
{
    struct client *client = bot_of(lua)->client;
    const char *names[PLAYER_EVENT_KIND_COUNT];
    for (size_t kind = 0; kind < COUNT_OF(names); kind++)
        names[kind] = player_event_name((enum player_event_kind)kind);
    uint32_t kinds = lua_gettop(lua) == 0 ? PLAYER_EVENT_ANY : 0;
    sandbox_charge(lua, 10 * (size_t)lua_gettop(lua));
    for (int i = 1; i <= lua_gettop(lua); i++)
        kinds |= PLAYER_EVENT_BIT(check_choice(lua, i, "event", names, COUNT_OF(names)));
    struct player_event event;
    if (!bot_is_embodied(bot_of(lua)) || !client_take_event(client, kinds, &event))
        return 0;
    lua_createtable(lua, 0, 6);
    value_set_text(lua, "kind", names[event.kind]);
    value_set_number(lua, "time", event.time);
    value_set_text(lua, "name", event.name);
    value_set_text(lua, "text", event.text);
    value_set_integer(lua, "number", event.number);
    binding_push_object(lua, object_table_find(client_objects(client), event.guid));
    lua_setfield(lua, -2, "object");
    return 1;
}

const luaL_Reg player_bindings[] = {
    {"state", state},
    {"arrival", arrival},
    {"arrival_position", arrival_position},
    {"player_fields", player_fields},
    {"player", player},
    {"attribute", attribute},
    {"skill", skill},
    {"knows", knows},
    {"enchanted", enchanted},
    {"take_event", take_event},
    {NULL, NULL},
};
