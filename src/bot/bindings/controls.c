/* What a script does to its client: walking, requests, and leaving. */

#include "bot/bindings/bindings_local.h"

enum {
    SEARCH_INSTRUCTIONS = 5000 /* about what the probes for one spot cost */
};

static enum pace check_pace(lua_State *lua, int index)
{
    static const char *const paces[] = {"run", "walk", NULL};
    return (enum pace)luaL_checkoption(lua, index, "run", paces);
}

static int set_goal(lua_State *lua)
{
    struct destination destination = {.gap = (float)luaL_checknumber(lua, 2),
                                      .pace = check_pace(lua, 3),
                                      .open_doors = lua_toboolean(lua, 4)};
    if (lua_isinteger(lua, 1))
        destination.object = binding_check_id(lua, 1);
    else
        destination.position = *value_check_position(lua, 1);
    bot_of(lua)->destination = destination;
    return 0;
}

static int obstacle(lua_State *lua)
{
    const struct walker *walker = &bot_of(lua)->walker;
    lua_pushfstring(lua, "%s on the way to %s", walker->obstacle,
                    position_text(&walker->goal.position).text);
    return 1;
}

static int has_setbacks(lua_State *lua)
{
    lua_pushboolean(lua, bot_of(lua)->walker.setbacks > 0);
    return 1;
}

static int random_spot(lua_State *lua)
{
    struct bot *bot = bot_of(lua);
    const struct position *centre = lua_isnoneornil(lua, 2) ? NULL : value_check_position(lua, 2);
    float radius = (float)luaL_checknumber(lua, 1);
    struct position spot;
    sandbox_charge(lua, SEARCH_INSTRUCTIONS);
    if (!bot_is_embodied(bot) || !random_spot_find(bot, centre, radius, &spot))
        return 0;
    value_push_position(lua, &spot);
    return 1;
}

static int face(lua_State *lua)
{
    struct client *client = bot_of(lua)->client;
    const struct object *object = binding_check_object(lua, 1);
    if (!object)
        return 0;
    struct position here = client_status(client).position;
    client_face(client, vec3_heading(position_offset(&here, &object->position)));
    return 0;
}

static int press_forward(lua_State *lua)
{
    walker_release(bot_of(lua));
    client_press(bot_of(lua)->client, (struct keys){.forward = true, .pace = check_pace(lua, 1)});
    return 0;
}

static int stop_walking(lua_State *lua)
{
    walker_stop(bot_of(lua));
    return 0;
}

static int hold_reports(lua_State *lua)
{
    client_hold_reports(bot_of(lua)->client, lua_toboolean(lua, 1));
    return 0;
}

static int release_controls(lua_State *lua)
{
    bot_release_controls(bot_of(lua));
    return 0;
}

static uint32_t get_guid(lua_State *lua, const char *name)
{
    lua_pushstring(lua, name);
    uint32_t guid = lua_rawget(lua, 2) == LUA_TNIL ? 0 : binding_check_id(lua, -1).guid;
    lua_pop(lua, 1);
    return guid;
}

static uint32_t get_count(lua_State *lua, int index, const char *name)
{
    return (uint32_t)CLAMP(value_get_number(lua, index, name), 0, UINT32_MAX);
}

static uint32_t get_goods(lua_State *lua, struct item goods[REQUEST_MOST_GOODS])
{
    uint32_t count = 0;
    lua_pushstring(lua, "goods");
    if (lua_rawget(lua, 2) != LUA_TTABLE)
        return 0;
    int list = lua_gettop(lua);
    for (; count < REQUEST_MOST_GOODS && lua_rawgeti(lua, list, count + 1) == LUA_TTABLE; count++) {
        goods[count] = (struct item){get_count(lua, list + 1, "guid"),
                                     .amount = get_count(lua, list + 1, "count")};
        lua_settop(lua, list);
    }
    return count;
}

/* A command's arguments are left out, since they can be passwords. */
static void trace_request(const struct bot *bot, const struct request *request)
{
    const struct object *target = object_table_find(client_objects(bot->client), request->target);
    char line[512] = "";
    text_append(line, sizeof line, "  -> %s", request_kind_name(request->kind));
    if (request->recipient)
        text_append(line, sizeof line, " %s", request->recipient);
    else if (target)
        text_append(line, sizeof line, " %s (0x%08X)", target->name, target->id.guid);
    if (request->text)
        text_append(line, sizeof line, " \"%.*s\"",
                    (int)strcspn(request->text, *request->text == '@' ? " \t" : ""), request->text);
    bot->options.traced(bot->options.context, line);
}

static int request(lua_State *lua)
{
    struct bot *bot = bot_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TTABLE);
    struct item goods[REQUEST_MOST_GOODS];
    struct request wanted = {.target = get_guid(lua, "target"),
                             .item = get_guid(lua, "item"),
                             .number = get_count(lua, 2, "number"),
                             .amount = get_count(lua, 2, "amount"),
                             .goods = goods,
                             .goods_count = get_goods(lua, goods),
                             .power = (float)value_get_number(lua, 2, "power"),
                             .text = value_get_text(lua, 2, "text"),
                             .recipient = value_get_text(lua, 2, "recipient"),
                             .expect = value_get_text(lua, 2, "expect"),
                             .patience = value_get_number(lua, 2, "patience")};
    while (strcmp(request_kind_name(wanted.kind), name) != 0)
        if (++wanted.kind == REQUEST_KIND_COUNT)
            return luaL_argerror(lua, 1, "no entry of requests.def");
    bot->request = client_request(bot->client, &wanted);
    if (bot->request && bot->options.traced)
        trace_request(bot, &wanted);
    lua_pushboolean(lua, bot->request != 0);
    return 1;
}

static int request_result(lua_State *lua)
{
    static const char *const states[] = {
        [REQUEST_CONFIRMED] = "confirmed",     [REQUEST_PENDING] = "pending",
        [REQUEST_REFUSED] = "refused",         [REQUEST_UNANSWERED] = "unanswered",
        [REQUEST_FORESTALLED] = "forestalled", [REQUEST_DECLINED] = "declined",
        [REQUEST_UNLUCKY] = "unlucky"};
    const struct bot *bot = bot_of(lua);
    struct request_result result = client_request_result(bot->client, bot->request);
    if (bot->options.traced)
        bot->options.traced(bot->options.context, lua_pushfstring(lua, "  <- %s",
                                                                  result.state == REQUEST_UNLUCKY
                                                                      ? result.reason
                                                                      : states[result.state]));
    lua_pushstring(lua, states[result.state]);
    lua_pushstring(lua, result.reason);
    return 2;
}

static int note_dice(lua_State *lua)
{
    static const char *const words[] = {"forestalled", "declined", NULL};
    static const enum counter counters[] = {COUNTER_DICE_FORESTALLED, COUNTER_DICE_DECLINED};
    ledger_add(client_ledger(bot_of(lua)->client), counters[luaL_checkoption(lua, 1, NULL, words)],
               1);
    return 0;
}

static int has_pending_request(lua_State *lua)
{
    lua_pushboolean(lua, client_has_pending_request(bot_of(lua)->client));
    return 1;
}

static int request_move(lua_State *lua)
{
    const struct bot *bot = bot_of(lua);
    luaL_checktype(lua, 1, LUA_TLIGHTUSERDATA);
    if (bot->options.request_move && bot_is_embodied(bot))
        bot->options.request_move(bot->options.context, lua_touserdata(lua, 1));
    return 0;
}

static int set_presence(lua_State *lua)
{
    static const char *const presences[] = {"online", "offline", "connecting", NULL};
    bot_of(lua)->presence = (enum bot_presence)luaL_checkoption(lua, 1, NULL, presences);
    return 0;
}

static int stays_offline(lua_State *lua)
{
    lua_pushboolean(lua, bot_stays_offline(bot_of(lua)));
    return 1;
}

static int log_off(lua_State *lua)
{
    client_log_off(bot_of(lua)->client);
    return 0;
}

static int vanish(lua_State *lua)
{
    client_vanish(bot_of(lua)->client);
    return 0;
}

const luaL_Reg control_bindings[] = {
    {"set_goal", set_goal},
    {"obstacle", obstacle},
    {"has_setbacks", has_setbacks},
    {"random_spot", random_spot},
    {"face", face},
    {"press_forward", press_forward},
    {"stop_walking", stop_walking},
    {"hold_reports", hold_reports},
    {"release_controls", release_controls},
    {"request", request},
    {"request_result", request_result},
    {"note_dice", note_dice},
    {"has_pending_request", has_pending_request},
    {"request_move", request_move},
    {"set_presence", set_presence},
    {"stays_offline", stays_offline},
    {"log_off", log_off},
    {"vanish", vanish},
    {NULL, NULL},
};
