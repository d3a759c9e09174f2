/* Counts what a script keeps. Bytes would hide a slow leak, since a table's size only doubles. */
#pragma once

#include <lua.h>
#include <stddef.h>

/* The entries of all tables that the running coroutine can reach, by its variables or by those of
 * its functions. */
size_t reachable_entries(lua_State *lua);
