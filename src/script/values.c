// Values on their way between C and Lua.
#include "api.h"

#include <math.h>

enum {
    DEPTH_LIMIT = 64,
    VALUE_LIMIT = 1000000,       // a table may hold another many times over
    SECONDS_LIMIT = 1000000000L, // as good as for ever, and far from overflowing
};

Session *api_session(lua_State *lua) {
    return **(Session ***)lua_getextraspace(lua);
}

const char *api_text(lua_State *lua, int index) {
    size_t length;
    const char *text = luaL_checklstring(lua, index, &length);
    luaL_argcheck(lua, g_utf8_validate_len(text, length, NULL), index, "not UTF-8 text");
    return text;
}

const char *api_optional_text(lua_State *lua, int index) {
    return luaL_opt(lua, api_text, index, NULL);
}

Micros api_duration(lua_State *lua, int index, Micros otherwise) {
    if (lua_isnoneornil(lua, index))
        return otherwise;
    const double seconds = luaL_checknumber(lua, index);
    luaL_argcheck(lua, seconds >= 0, index, "seconds cannot be negative");
    return llround(MIN(seconds, SECONDS_LIMIT) * SECOND);
}

int api_refuse(lua_State *lua, GError *error) {
    lua_pushnil(lua);
    lua_pushstring(lua, error->message);
    g_error_free(error);
    return 2;
}

int api_raise(lua_State *lua, GError *error) {
    api_refuse(lua, error);
    return luaL_error(lua, "%s", lua_tostring(lua, -1));
}

void api_push_texts(lua_State *lua, const char *const *texts) {
    lua_newtable(lua);
    for (int i = 0; texts && texts[i]; i++) {
        lua_pushstring(lua, texts[i]);
        lua_rawseti(lua, -2, i + 1);
    }
}

static void push_container(lua_State *lua, const json_t *value) {
    lua_createtable(lua, (int)json_array_size(value), (int)json_object_size(value));
    for (size_t i = 0; i < json_array_size(value); i++) {
        api_push_json(lua, json_array_get(value, i));
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    const char *key;
    json_t *member;
    json_object_foreach((json_t *)value, key, member) {
        api_push_json(lua, member);
        lua_setfield(lua, -2, key);
    }
}

void api_push_json(lua_State *lua, const json_t *value) {
    if (json_is_string(value))
        lua_pushlstring(lua, json_string_value(value), json_string_length(value));
    else if (json_is_integer(value))
        lua_pushinteger(lua, json_integer_value(value));
    else if (json_is_real(value))
        lua_pushnumber(lua, json_real_value(value));
    else if (json_is_boolean(value))
        lua_pushboolean(lua, json_is_true(value));
    else if ((json_is_array(value) || json_is_object(value)) && lua_checkstack(lua, 3))
        push_container(lua, value);
    else
        lua_pushnil(lua);
}

typedef struct {
    lua_State *lua;
    int depth, values;
    GError **error;
} Conversion;

static json_t *convert(Conversion *conversion, int index);

static bool is_sequence(lua_State *lua, int index) {
    const lua_Unsigned length = lua_rawlen(lua, index);
    lua_Unsigned count = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1))
        count += lua_isinteger(lua, -2) && (lua_Unsigned)lua_tointeger(lua, -2) - 1 < length
                     ? 1
                     : length + 1;
    return count == length;
}

static bool fill_array(Conversion *conversion, int index, json_t *array) {
    for (lua_Unsigned i = 1; i <= lua_rawlen(conversion->lua, index); i++) {
        lua_rawgeti(conversion->lua, index, (lua_Integer)i);
        if (json_array_append_new(array, convert(conversion, lua_gettop(conversion->lua))) != 0)
            return false;
        lua_pop(conversion->lua, 1);
    }
    return true;
}

static bool fill_object(Conversion *conversion, int index, json_t *object) {
    lua_State *lua = conversion->lua;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        size_t length;
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tolstring(lua, -2, &length) : NULL;
        if (!key || !g_utf8_validate_len(key, length, NULL))
            return fail(conversion->error, "a table's keys must be all text, or 1..n with no gap");
        if (json_object_set_new(object, key, convert(conversion, lua_gettop(lua))) != 0)
            return false;
    }
    return true;
}

static json_t *convert_table(Conversion *conversion, int index) {
    if (++conversion->depth > DEPTH_LIMIT || !lua_checkstack(conversion->lua, 3)) {
        fail(conversion->error, "a table holds itself, or nests more than %d deep", DEPTH_LIMIT);
        return NULL;
    }
    const bool listed = is_sequence(conversion->lua, index);
    json_auto_t *value = listed ? json_array() : json_object();
    const bool filled = (listed ? fill_array : fill_object)(conversion, index, value);
    conversion->depth--;
    return filled ? json_incref(value) : NULL;
}

static json_t *convert(Conversion *conversion, int index) {
    lua_State *lua = conversion->lua;
    if (++conversion->values > VALUE_LIMIT) {
        fail(conversion->error, "a table holds more than %d values", VALUE_LIMIT);
        return NULL;
    }
    json_t *value = NULL;
    const char *problem = luaL_typename(lua, index);
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return json_null();
    case LUA_TBOOLEAN:
        return json_boolean(lua_toboolean(lua, index));
    case LUA_TTABLE:
        return convert_table(conversion, index);
    case LUA_TNUMBER:
        value = lua_isinteger(lua, index) ? json_integer(lua_tointeger(lua, index))
                                          : json_real(lua_tonumber(lua, index));
        problem = "number that is not finite";
        break;
    case LUA_TSTRING:
        value = json_stringn(lua_tostring(lua, index), lua_rawlen(lua, index));
        problem = "string that is not UTF-8";
        break;
    default:
        break;
    }
    if (!value)
        fail(conversion->error, "a %s cannot be stored or sent", problem);
    return value;
}

json_t *api_to_json(lua_State *lua, int index, GError **error) {
    const int top = lua_gettop(lua);
    json_t *value = convert(&(Conversion){.lua = lua, .error = error}, lua_absindex(lua, index));
    lua_settop(lua, top);
    return value;
}
