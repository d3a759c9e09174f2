/* What a script is given by the run: the time, its random stream, and its place in the fleet. */

#include "bot/bindings/bindings_local.h"

static int now(lua_State *lua)
{
    lua_pushnumber(lua, bot_of(lua)->now);
    return 1;
}

static int draw(lua_State *lua)
{
    struct random *random = &bot_of(lua)->random;
    if (lua_gettop(lua) == 0) {
        lua_pushnumber(lua, random_unit(random));
        return 1;
    }
    uint64_t least = (uint64_t)luaL_checkinteger(lua, 1);
    uint64_t count = (uint64_t)luaL_checkinteger(lua, 2) - least + 1; /* 0 for all integers */
    uint64_t drawn = count > 0 && count <= UINT32_MAX ? random_below(random, (uint32_t)count)
                     : count > 0                      ? random_next(random) % count
                                                      : random_next(random);
    drawn += least;
    lua_pushinteger(lua, (lua_Integer)drawn);
    return 1;
}

static int identity(lua_State *lua)
{
    const struct bot_options *options = &bot_of(lua)->options;
    const char *field = luaL_checkstring(lua, 1);
    size_t rank = 1;
    if (strcmp(field, "number") == 0) {
        lua_pushinteger(lua, (lua_Integer)options->number + 1);
    } else if (strcmp(field, "clients") == 0) {
        lua_pushinteger(lua, (lua_Integer)options->fleet->clients);
    } else if (strcmp(field, "rank") == 0) {
        sandbox_charge(lua, options->number / 16);
        for (size_t i = 0; i < options->number; i++)
            rank += options->fleet->programs[i] == options->program;
        lua_pushinteger(lua, (lua_Integer)rank);
    } else if (strcmp(field, "has_scripts") == 0) {
        lua_pushboolean(lua, options->program && options->fleet->has_scripts);
    } else {
        lua_pushboolean(lua, options->fleet->travel == TRAVEL_BY_OPERATOR);
    }
    return 1;
}

static int name_of(lua_State *lua)
{
    const struct bot_fleet *fleet = bot_of(lua)->options.fleet;
    size_t index = (size_t)luaL_checkinteger(lua, 1) - 1;
    lua_pushstring(lua, index < fleet->clients ? fleet->accounts[index].character : NULL);
    return 1;
}

static int peer(lua_State *lua)
{
    const struct bot_options *options = &bot_of(lua)->options;
    const struct bot_fleet *fleet = options->fleet;
    lua_Integer rank = luaL_checkinteger(lua, 1);
    const char *bot = luaL_optstring(lua, 2, NULL);
    sandbox_charge(lua, fleet->clients / (bot ? 2 : 16));
    for (size_t i = 0; i < fleet->clients && rank > 0; i++) {
        const struct program *program = fleet->programs[i];
        rank -= bot ? strcmp(program->name, bot) == 0 : program == options->program;
        if (rank == 0) {
            lua_pushinteger(lua, (lua_Integer)i + 1);
            return 1;
        }
    }
    lua_pushnil(lua);
    return 1;
}

static int parameters(lua_State *lua)
{
    json_t *given = bot_of(lua)->options.fleet->parameters;
    if (given)
        value_push_json(lua, given);
    else
        lua_newtable(lua);
    return 1;
}

const luaL_Reg fleet_bindings[] = {
    {"now", now},   {"random", draw},           {"identity", identity}, {"name_of", name_of},
    {"peer", peer}, {"parameters", parameters}, {NULL, NULL},
};
