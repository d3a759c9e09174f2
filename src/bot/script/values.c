#include "bot/script/values.h"

#include <string.h>

#include "base/text.h"

#define POSITION_TYPE "position"

enum {
    MOST_VALUES = 10000,
    MOST_DEPTH = 8,
    STACK_ROOM = 8, /* that one level of any function here needs */
};

void value_push_json(lua_State *lua, json_t *value)
{
    luaL_checkstack(lua, STACK_ROOM, NULL);
    if (json_is_object(value)) {
        lua_createtable(lua, 0, (int)json_object_size(value));
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
            value_push_json(lua, json_object_iter_value(at));
            lua_setfield(lua, -2, json_object_iter_key(at));
        }
    } else if (json_is_array(value)) {
        lua_createtable(lua, (int)json_array_size(value), 0);
        for (size_t i = 0; i < json_array_size(value); i++) {
            value_push_json(lua, json_array_get(value, i));
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    } else if (json_is_string(value)) {
        lua_pushstring(lua, json_string_value(value));
    } else if (json_is_integer(value)) {
        lua_pushinteger(lua, json_integer_value(value));
    } else if (json_is_real(value)) {
        lua_pushnumber(lua, json_real_value(value));
    } else if (json_is_boolean(value)) {
        lua_pushboolean(lua, json_is_true(value));
    } else {
        lua_pushnil(lua);
    }
}

struct conversion {
    lua_State *lua;
    size_t values, bytes;
    const char *problem;
};

static json_t *refuse(struct conversion *conversion, const char *problem)
{
    conversion->problem = conversion->problem ? conversion->problem : problem;
    return NULL;
}

static json_t *convert(struct conversion *conversion, int depth);

static json_t *convert_table(struct conversion *conversion, int depth)
{
    lua_State *lua = conversion->lua;
    if (depth == MOST_DEPTH || !lua_checkstack(lua, STACK_ROOM))
        return refuse(conversion, "tables are nested too deeply");
    size_t length = lua_rawlen(lua, -1), count = 0;
    json_t *table = length > 0 ? json_array() : json_object();
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (length > 0 ? ++count > length : lua_type(lua, -2) != LUA_TSTRING)
            refuse(conversion, "a table must be either a list or named keys");
        if (conversion->problem) {
            lua_pop(lua, 2);
            break;
        }
        if (length > 0)
            continue;
        conversion->bytes += lua_rawlen(lua, -2);
        if (json_object_set_new(table, lua_tostring(lua, -2), convert(conversion, depth + 1)) != 0)
            refuse(conversion, "a key is not UTF-8 text");
    }
    for (size_t i = 1; i <= length && !conversion->problem; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, (lua_Integer)i);
        json_array_append_new(table, convert(conversion, depth + 1));
    }
    return table;
}

/* The value on top of the stack. */
static json_t *convert(struct conversion *conversion, int depth)
{
    lua_State *lua = conversion->lua;
    json_t *value = NULL;
    if (++conversion->values > MOST_VALUES || conversion->bytes > 100 * (size_t)MOST_VALUES)
        return refuse(conversion, "the table is too large");
    switch (lua_type(lua, -1)) {
    case LUA_TTABLE:
        return convert_table(conversion, depth);
    case LUA_TBOOLEAN:
        return json_boolean(lua_toboolean(lua, -1));
    case LUA_TNUMBER:
        value = lua_isinteger(lua, -1) ? json_integer(lua_tointeger(lua, -1))
                                       : json_real(lua_tonumber(lua, -1));
        return value ? value : refuse(conversion, "a number is not finite");
    case LUA_TSTRING:
        conversion->bytes += lua_rawlen(lua, -1);
        if (strlen(lua_tostring(lua, -1)) == lua_rawlen(lua, -1))
            value = json_string(lua_tostring(lua, -1));
        return value ? value : refuse(conversion, "a string is not UTF-8 text");
    default:
        return refuse(conversion, "give only strings, numbers, booleans and tables of them");
    }
}

json_t *value_to_json(lua_State *lua, int index, size_t *size, struct error *error)
{
    struct conversion conversion = {lua, .problem = NULL};
    lua_pushvalue(lua, index);
    json_t *value = convert(&conversion, 0);
    lua_pop(lua, 1);
    *size += conversion.values + conversion.bytes;
    if (!conversion.problem)
        return value;
    json_decref(value);
    error_set(error, EXIT_BAD_INPUT, "%s", conversion.problem);
    return NULL;
}

const struct position *value_check_position(lua_State *lua, int index)
{
    return luaL_checkudata(lua, index, POSITION_TYPE);
}

static int position_to_text(lua_State *lua)
{
    lua_pushstring(lua, position_text(value_check_position(lua, 1)).text);
    return 1;
}

void value_push_position(lua_State *lua, const struct position *position)
{
    if (!position->cell) {
        lua_pushnil(lua);
        return;
    }
    *(struct position *)lua_newuserdatauv(lua, sizeof *position, 0) = *position;
    if (luaL_newmetatable(lua, POSITION_TYPE)) {
        lua_pushcfunction(lua, position_to_text);
        lua_setfield(lua, -2, "__tostring");
    }
    lua_setmetatable(lua, -2);
}

void value_set_text(lua_State *lua, const char *name, const char *text)
{
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, name);
}

void value_set_number(lua_State *lua, const char *name, double number)
{
    if (isnan(number))
        return;
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, name);
}

void value_set_integer(lua_State *lua, const char *name, int64_t integer)
{
    lua_pushinteger(lua, integer);
    lua_setfield(lua, -2, name);
}

void value_set_boolean(lua_State *lua, const char *name, bool boolean)
{
    lua_pushboolean(lua, boolean);
    lua_setfield(lua, -2, name);
}

static int push_field(lua_State *lua, int index, const char *name)
{
    luaL_checktype(lua, index, LUA_TTABLE);
    index = lua_absindex(lua, index);
    lua_pushstring(lua, name);
    return lua_rawget(lua, index);
}

const char *value_get_text(lua_State *lua, int index, const char *name)
{
    const char *text = push_field(lua, index, name) == LUA_TSTRING ? lua_tostring(lua, -1) : NULL;
    lua_pop(lua, 1);
    return text;
}

double value_get_number(lua_State *lua, int index, const char *name)
{
    double number = push_field(lua, index, name) == LUA_TNUMBER ? lua_tonumber(lua, -1) : 0;
    lua_pop(lua, 1);
    return number;
}
