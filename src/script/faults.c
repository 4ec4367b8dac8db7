// Stops code that never waits, and says where code went wrong.
#include "runtime.h"

#include <string.h>
#include <time.h>

enum {
    STEPS_BETWEEN_CHECKS = 1000,
    CALLS_SEARCHED = 50,
};

// Not the wall's clock: a busy or suspended machine is no fault of the script's.
static Micros processor_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * SECOND + now.tv_nsec / 1000;
}

static void check_time(lua_State *lua, G_GNUC_UNUSED lua_Debug *where) {
    Engine *engine = engine_of(lua);
    const Micros now = processor_time();
    if (engine->running_since == NEVER)
        engine->running_since = now;
    engine->overran |= now - engine->running_since > engine->patience;
    // From then on every step fails, so that no pcall can carry on.
    lua_sethook(lua, check_time, LUA_MASKCOUNT, engine->overran ? 1 : STEPS_BETWEEN_CHECKS);
    if (!engine->overran)
        return;
    lua_pushfstring(lua, "stopped after %f s without a wait: an endless loop? (see #set lua-limit)",
                    (double)engine->patience / SECOND);
    lua_error(lua);
}

// Lua runs a handler for the error above with the hook off, where nothing could stop it.
static int handle_unless_overran(lua_State *lua) {
    if (!engine_of(lua)->overran) {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, 1, 1);
    }
    return 1;
}

static int guarded_xpcall(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, handle_unless_overran, 1);
    lua_replace(lua, 2);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void faults_watch(lua_State *lua) {
    lua_getglobal(lua, "xpcall");
    lua_pushcclosure(lua, guarded_xpcall, 1);
    lua_setglobal(lua, "xpcall");
    lua_sethook(lua, check_time, LUA_MASKCOUNT, STEPS_BETWEEN_CHECKS);
}

void faults_restart_clock(Engine *engine) {
    engine->running_since = NEVER;
    engine->overran = false;
}

char *fault_locate(lua_State *thread, const char *message) {
    if (g_regex_match_simple("^wend:\\d+: ", message, G_REGEX_RAW, 0))
        message = strchr(message, ' ') + 1;
    if (g_regex_match_simple("^(?:.*\\.lua|#lua):\\d+: ", message, G_REGEX_RAW, 0))
        return g_strdup(message);
    lua_Debug call;
    for (int level = 0; level < CALLS_SEARCHED && lua_getstack(thread, level, &call); level++) {
        lua_getinfo(thread, "Sl", &call);
        if (call.currentline > 0 && strcmp(call.source, LIBRARY_NAME) != 0)
            return g_strdup_printf("%s:%d: %s", call.short_src, call.currentline, message);
    }
    return g_strdup(message);
}
