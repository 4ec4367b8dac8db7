// Each Lua function is declared once, in a module's table. The `wend` table, the annotations for
// editors and the reference page are all made from it.
//
// A Lua error leaves a C function by longjmp, past any g_autofree: check every argument first, and
// raise only where nothing is owned.
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "wend/base/error.h"
#include "wend/session/session.h"

// Parameters, results and fields are lists of LuaLS types: "target: string, seconds?: number".
typedef struct {
    const char *name;       // "walk" is wend.walk, and "map.room" is wend.map.room
    const char *parameters; // or NULL
    const char *results;    // or NULL
    const char *help;       // one line
    lua_CFunction call;     // NULL if library.lua defines it
} ApiFunction;

// The shape of a table that functions take or give.
typedef struct {
    const char *name; // "wend.Room"
    const char *fields;
    const char *help;
} ApiType;

// Both arrays end with an entry that has no name. `types` may be NULL.
typedef struct {
    const char *title;
    const ApiFunction *functions;
    const ApiType *types;
} ApiModule;

// modules.c. The list ends with NULL.
extern const ApiModule *const api_modules[];

// The world that this Lua state belongs to.
Session *api_session(lua_State *lua);

// values.c
// A string argument that is UTF-8 and holds no NUL.
const char *api_text(lua_State *lua, int index);
const char *api_optional_text(lua_State *lua, int index);
// `otherwise` for nil.
Micros api_duration(lua_State *lua, int index, Micros otherwise);
// These two free the error. One raises it; the other returns nil and its message.
int api_raise(lua_State *lua, GError *error);
int api_refuse(lua_State *lua, GError *error);
// `texts` ends with NULL, or is NULL.
void api_push_texts(lua_State *lua, const char *const *texts);
// NULL and JSON's null are nil.
void api_push_json(lua_State *lua, const json_t *value);
// A new reference. A table with the keys 1..n is an array, and so is an empty one.
json_t *api_to_json(lua_State *lua, int index, GError **error);
