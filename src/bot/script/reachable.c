#include "bot/script/reachable.h"

#include <stdbool.h>

/* Two tables on Lua's stack: all that has been met, and a list of what is still to be opened. */
struct walk {
    lua_State *lua;
    int met, waiting;
    lua_Integer waiting_count;
};

/* Pops a value. */
static void meet(struct walk *walk)
{
    lua_State *lua = walk->lua;
    int top = lua_gettop(lua);
    lua_pushvalue(lua, top);
    if ((lua_istable(lua, top) || lua_isfunction(lua, top)) &&
        lua_rawget(lua, walk->met) == LUA_TNIL) {
        lua_pushvalue(lua, top);
        lua_pushboolean(lua, true);
        lua_rawset(lua, walk->met);
        lua_pushvalue(lua, top);
        lua_rawseti(lua, walk->waiting, ++walk->waiting_count);
    }
    lua_settop(lua, top - 1);
}

/* The value on top of the stack. Returns its entries. */
static size_t open_value(struct walk *walk)
{
    lua_State *lua = walk->lua;
    size_t entries = 0;
    if (lua_isfunction(lua, -1)) {
        for (int i = 1; lua_getupvalue(lua, -1, i); i++)
            meet(walk);
        return 0;
    }
    if (lua_getmetatable(lua, -1))
        meet(walk);
    for (lua_pushnil(lua); lua_next(lua, -2); entries++) {
        meet(walk);
        lua_pushvalue(lua, -1);
        meet(walk);
    }
    return entries;
}

size_t reachable_entries(lua_State *lua)
{
    lua_newtable(lua);
    lua_newtable(lua);
    struct walk walk = {lua, lua_gettop(lua) - 1, lua_gettop(lua), 0};
    lua_Debug frame;
    for (int level = 1; lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "f", &frame);
        meet(&walk);
        for (int i = 1; lua_getlocal(lua, &frame, i); i++)
            meet(&walk);
    }
    size_t entries = 0;
    for (; walk.waiting_count > 0; lua_pop(lua, 1)) {
        lua_rawgeti(lua, walk.waiting, walk.waiting_count--);
        entries += open_value(&walk);
    }
    lua_pop(lua, 2);
    return entries;
}
