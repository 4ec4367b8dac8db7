// Speaking to the game and to the client.
#include "runtime.h"

#include "wend/text/print.h"

#include <string.h>

enum {
    ALIAS_DEPTH_LIMIT = 32
};

static int send_text(lua_State *lua) {
    session_send(api_session(lua), api_text(lua, 1));
    return 0;
}

static int quit(lua_State *lua) {
    session_quit(api_session(lua));
    return 0;
}

static int is_connected(lua_State *lua) {
    lua_pushboolean(lua, session_is_connected(api_session(lua)));
    return 1;
}

int game_print(lua_State *lua) {
    const int count = lua_gettop(lua);
    luaL_Buffer buffer;
    luaL_buffinit(lua, &buffer);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&buffer, i > 1 ? " " : "");
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&buffer);
    }
    luaL_pushresult(&buffer);
    g_auto(GStrv) lines = g_strsplit(lua_tostring(lua, -1), "\n", 0);
    for (char **line = lines; *line; line++) {
        g_autofree char *raw = *line;
        *line = text_printable(raw);
    }
    g_autofree char *text = g_strjoinv("\n", lines);
    session_notice(api_session(lua), "%s", text);
    return 0;
}

typedef bool (*CommandRunner)(Session *, const char *, GuestArguments, GError **);

// As at the prompt, a command that fails is shown and ends nothing.
static int run_commands(lua_State *lua, CommandRunner run) {
    const Engine *engine = engine_of(lua);
    const char *text = api_text(lua, 1), *words[PATTERN_GROUP_LIMIT];
    const int count = lua_gettop(lua) - 1;
    luaL_argcheck(lua, count <= PATTERN_GROUP_LIMIT, count + 1, "too many arguments");
    for (int i = 0; i < count; i++)
        words[i] = api_text(lua, i + 2);
    GError *error = NULL;
    if (run(engine->session, text, (GuestArguments){words, count, engine->firing}, &error)) {
        task_stop_if_doomed(lua);
        lua_pushboolean(lua, true);
        return 1;
    }
    g_autofree char *located = fault_locate(lua, error->message);
    session_error(engine->session, "%s", located);
    return api_refuse(lua, error);
}

static int command(lua_State *lua) {
    return run_commands(lua, session_run_with);
}

static int call(lua_State *lua) {
    return run_commands(lua, session_call);
}

static int alias(lua_State *lua) {
    const char *name = api_text(lua, 1);
    luaL_argcheck(lua, *name && *name != '#' && !strpbrk(name, " \t;"), 1,
                  "an alias's name is one word, and does not start with #");
    hook_join_index(hook_for_function(lua, 2), engine_of(lua)->aliases, name);
    return 1;
}

bool game_has_alias(const char *name, void *engine) {
    return hook_find(((Engine *)engine)->aliases, name);
}

bool game_run_alias(const char *name, const char *rest, void *data, GError **error) {
    Engine *engine = data;
    const unsigned depth = engine->current ? engine->current->alias_depth + 1 : 0;
    if (depth > ALIAS_DEPTH_LIMIT)
        return fail(error, "alias loop: %s (wend.send would go to the game)", name);
    Hook *hook = hook_find(engine->aliases, name);
    Task *task = hook_prepare(hook);
    task->alias_depth = depth;
    lua_pushstring(task->thread, rest);
    hook_fire(hook, task, 1);
    return true;
}

static int variable(lua_State *lua) {
    lua_pushstring(lua, session_variable(api_session(lua), api_text(lua, 1)));
    return 1;
}

static int push_latest(lua_State *lua, const json_t *latest) {
    g_autofree char *name = g_ascii_strdown(api_text(lua, 1), -1);
    api_push_json(lua, json_object_get(latest, name));
    return 1;
}

static int gmcp_get(lua_State *lua) {
    return push_latest(lua, engine_of(lua)->gmcp);
}

static int msdp_get(lua_State *lua) {
    return push_latest(lua, engine_of(lua)->msdp);
}

static int send_message(lua_State *lua, const char *protocol, const char *name, const char *body) {
    const GuestArguments arguments = {(const char *[]){name, body}, body ? 2 : 1};
    GError *error = NULL;
    if (!session_call(api_session(lua), protocol, arguments, &error))
        return api_refuse(lua, error);
    lua_pushboolean(lua, true);
    return 1;
}

// NULL for nil. The caller frees it.
static char *check_json_text(lua_State *lua, int index) {
    if (lua_isnoneornil(lua, index))
        return NULL;
    GError *error = NULL;
    json_auto_t *value = api_to_json(lua, index, &error);
    if (!value)
        api_raise(lua, error);
    return json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_SORT_KEYS);
}

static int gmcp_send(lua_State *lua) {
    const char *package = api_text(lua, 1);
    g_autofree char *body = check_json_text(lua, 2);
    return send_message(lua, "gmcp", package, body);
}

static int msdp_send(lua_State *lua) {
    const char *name = api_text(lua, 1);
    return send_message(lua, "msdp", name, api_text(lua, 2));
}

static GHashTable *stored_variables(lua_State *lua) {
    const EngineHost *host = &engine_of(lua)->host;
    GError *error = NULL;
    GHashTable *variables = host->variables(host->data, &error);
    if (!variables)
        api_raise(lua, error);
    return variables;
}

static int store_get(lua_State *lua) {
    const char *name = api_text(lua, 1);
    const char *text = g_hash_table_lookup(stored_variables(lua), name);
    lua_settop(lua, 2);
    if (!text)
        return 1;
    json_auto_t *value = json_loads(text, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    if (!value)
        return luaL_error(lua, "the stored variable %s is not JSON", name);
    api_push_json(lua, value);
    return 1;
}

static int store_set(lua_State *lua) {
    const EngineHost *host = &engine_of(lua)->host;
    const char *name = api_text(lua, 1);
    stored_variables(lua);
    g_autofree char *text = check_json_text(lua, 2);
    host->store(name, text, host->data);
    return 0;
}

static int store_names(lua_State *lua) {
    g_autoptr(GList) unsorted = g_hash_table_get_keys(stored_variables(lua));
    g_autoptr(GList) names = g_list_sort(g_steal_pointer(&unsorted), (GCompareFunc)g_strcmp0);
    lua_newtable(lua);
    int count = 0;
    for (const GList *name = names; name; name = name->next) {
        lua_pushstring(lua, name->data);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

#define DONE "ok: boolean?, reason: string?"

static const ApiFunction game_functions[] = {
    {"send", "text: string", NULL, "Sends one command to the game, as it is.", send_text},
    {"sentinel", "command: string, answer: string", NULL,
     "Names a harmless command and the pattern of its answer. Each %s in both is a fresh token."},
    {"sync", "seconds?: number", "ok: boolean?",
     "Waits until the game has answered all that was sent, by the sentinel. Nil on time-out."},
    {"collect", "command: string, seconds?: number", "lines: string[]?",
     "Sends a command and gives its output: up to the sentinel's answer, or with no sentinel up "
     "to the next prompt. Nil on time-out."},
    {"until_free", "command: string, busy: string, seconds?: number", "lines: string[]?",
     "Repeats a command twice a second until no line of its output matches `busy`, and gives "
     "that output. Nil on time-out."},
    {"connected", NULL, "connected: boolean", "Whether the game is connected.", is_connected},
    {"gmcp.send", "package: string, data?: any", DONE, "Sends a GMCP message.", gmcp_send},
    {"gmcp.get", "package: string", "data: any", "The latest message's data.", gmcp_get},
    {"msdp.send", "variable: string, value: string", DONE, "Sends an MSDP command.", msdp_send},
    {"msdp.get", "variable: string", "value: any", "The latest value reported.", msdp_get},
    {0},
};

static const ApiFunction client_functions[] = {
    {"command", "text: string, ...: string|number", DONE,
     "Runs text as if typed. The other arguments fill in %1, %2... and stay text, so pass what "
     "came from the game that way.",
     command},
    {"call", "name: string, ...: string|number", DONE,
     "Runs any #command with these arguments: wend.call(\"map here\", key).", call},
    {"alias", "name: string, fn: fun(rest: string)", "alias: wend.Handle",
     "Calls fn, with the rest of the command, in place of each command that starts with the word.",
     alias},
    {"variable", "name: string", "text: string?", "The text of a #variable.", variable},
    {"store.get", "name: string, default?: any", "value: any",
     "A copy of what this world has stored under the name.", store_get},
    {"store.set", "name: string, value: any", NULL,
     "Stores a string, number, boolean or table for good; nil removes it.", store_set},
    {"store.names", NULL, "names: string[]", "The names in use, in order.", store_names},
    {"quit", NULL, NULL, "As #quit.", quit},
    {0},
};

const ApiModule game_module = {"The game", game_functions};
const ApiModule client_module = {"The client", client_functions};
