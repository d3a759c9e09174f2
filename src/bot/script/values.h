/* Values on their way between C and Lua. None of these runs a metamethod. */
#pragma once

#include <jansson.h>
#include <lauxlib.h>

#include "base/error.h"
#include "game/position.h"

/* A null becomes nil. */
void value_push_json(lua_State *lua, json_t *value);

/* NULL if it holds what JSON cannot, or over 10,000 values. `*size` grows by the values and the
 * bytes of text that were read. */
json_t *value_to_json(lua_State *lua, int index, size_t *size, struct error *error);

/* One that has no cell becomes nil. In Lua its tostring is what @loc prints. */
void value_push_position(lua_State *lua, const struct position *position);
const struct position *value_check_position(lua_State *lua, int index);

/* Each sets a field of the table on top of the stack. A NULL text and a NaN leave it nil. */
void value_set_text(lua_State *lua, const char *name, const char *text);
void value_set_number(lua_State *lua, const char *name, double number);
void value_set_integer(lua_State *lua, const char *name, int64_t integer);
void value_set_boolean(lua_State *lua, const char *name, bool boolean);

/* Each reads a field of the table at `index`: NULL or 0 if it has another type. A text lasts for as
 * long as the table holds it. */
const char *value_get_text(lua_State *lua, int index, const char *name);
double value_get_number(lua_State *lua, int index, const char *name);
