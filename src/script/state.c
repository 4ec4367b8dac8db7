// Opens and closes a world's Lua, and loads files into it.
#include "runtime.h"

#include "lua_library.h"

#include <lualib.h>
#include <string.h>

bool state_load_file(lua_State *lua, const char *path, GError **error) {
    const EngineHost *host = &engine_of(lua)->host;
    g_autofree char *text = host->read_file(path, error, host->data);
    if (!text)
        return false;
    g_autofree char *name = g_strconcat("@", path, NULL);
    const char *code = g_str_has_prefix(text, "#!") ? text + strcspn(text, "\r\n") : text;
    if (luaL_loadbufferx(lua, code, strlen(code), name, "t") == LUA_OK)
        return true;
    fail(error, "%s", lua_tostring(lua, -1));
    lua_pop(lua, 1);
    return false;
}

// Pushes the path, if the module is beside this script.
static bool find_beside(lua_State *lua, const char *script, const char *module) {
    g_autofree char *folder = g_path_get_dirname(script);
    g_autofree char *stem = g_strdelimit(g_strdup(module), ".", '/');
    for (const char *const *ending = (const char *[]){".lua", "/init.lua", NULL}; *ending;
         ending++) {
        g_autofree char *path = g_strconcat(folder, "/", stem, *ending, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return lua_pushstring(lua, path);
    }
    return false;
}

static int search_beside_scripts(lua_State *lua) {
    const char *module = api_text(lua, 1);
    const GPtrArray *files = engine_of(lua)->files;
    for (guint i = files->len; i-- > 0;) {
        if (!find_beside(lua, ((const LoadedFile *)files->pdata[i])->path, module))
            continue;
        GError *error = NULL;
        if (!state_load_file(lua, lua_tostring(lua, -1), &error))
            return api_raise(lua, error);
        lua_insert(lua, -2);
        return 2;
    }
    lua_pushfstring(lua, "no file '%s.lua' beside the script", module);
    return 1;
}

static int refuse_exit(lua_State *lua) {
    return luaL_error(lua, "os.exit would lose what is not yet saved; use wend.quit");
}

static void adapt_standard_library(lua_State *lua) {
    lua_register(lua, "print", game_print);
    lua_getglobal(lua, "os");
    lua_pushcfunction(lua, refuse_exit);
    lua_setfield(lua, -2, "exit");
    lua_getglobal(lua, "package");
    lua_getfield(lua, -1, "searchers");
    for (lua_Integer i = luaL_len(lua, -1); i >= 2; i--) {
        lua_rawgeti(lua, -1, i);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_pushcfunction(lua, search_beside_scripts);
    lua_rawseti(lua, -2, 2);
    lua_settop(lua, 0);
}

// The `wend` table is alone on the stack.
static void add_function(lua_State *lua, const ApiFunction *function) {
    g_auto(GStrv) names = g_strsplit(function->name, ".", 0);
    char **name = names;
    for (; name[1]; name++)
        luaL_getsubtable(lua, -1, *name);
    lua_pushcfunction(lua, function->call);
    lua_setfield(lua, -2, *name);
    lua_settop(lua, 1);
}

lua_State *state_get(Engine *engine) {
    if (engine->lua)
        return engine->lua;
    lua_State *lua = engine->lua = luaL_newstate();
    *(Engine **)lua_getextraspace(lua) = engine;
    luaL_openlibs(lua);
    adapt_standard_library(lua);
    tasks_open(lua);
    lua_newtable(lua);
    for (const ApiModule *const *module = api_modules; *module; module++)
        for (const ApiFunction *function = (*module)->functions; function->name; function++)
            if (function->call)
                add_function(lua, function);
    lua_setglobal(lua, "wend");
    luaL_loadbuffer(lua, LUA_LIBRARY, sizeof LUA_LIBRARY - 1, LIBRARY_NAME);
    lua_newtable(lua);
    luaL_setfuncs(lua, walking_primitives, 0);
    lua_pushliteral(lua, BLOCKER_EVENT);
    lua_call(lua, 2, 0);
    faults_watch(lua);
    return lua;
}

void state_close(Engine *engine) {
    node_cancel(&engine->root);
    // Finalizers run now, and what they start must end too.
    if (engine->lua) {
        engine->unwinding++;
        lua_close(engine->lua);
        engine->unwinding--;
    }
    engine->lua = engine->spare = NULL;
    node_cancel(&engine->root);
    while (engine->jobs.head)
        queued_event_free(events_take(engine));
}
