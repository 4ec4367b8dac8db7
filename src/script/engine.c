// The engine's place in a session: its commands, its files and its turn to run.
#include "runtime.h"

#include <string.h>

enum {
    FURTHER_JOBS = 10000 // that those in the queue may lead to before input gets a turn
};

static void cancel_file(LoadedFile *file) {
    Node *group = g_steal_pointer(&file->group);
    if (!group)
        return;
    node_cancel(group);
    node_release(group);
}

static void loaded_file_free(void *file) {
    g_free(((LoadedFile *)file)->path);
    g_free(file);
}

static LoadedFile *loaded_file(Engine *engine, const char *path) {
    g_autofree char *wanted = g_canonicalize_filename(path, NULL);
    for (guint i = 0; i < engine->files->len; i++) {
        LoadedFile *file = engine->files->pdata[i];
        g_autofree char *known = g_canonicalize_filename(file->path, NULL);
        if (strcmp(known, wanted) == 0)
            return file;
    }
    LoadedFile *file = g_memdup2(&(LoadedFile){g_strdup(path)}, sizeof(LoadedFile));
    g_ptr_array_add(engine->files, file);
    return file;
}

// A file that is read again replaces all that it started before.
static bool run_file(const char *path, void *state, GError **error) {
    Engine *engine = state;
    lua_State *lua = state_get(engine);
    if (!state_load_file(lua, path, error))
        return false;
    LoadedFile *file = loaded_file(engine, path);
    cancel_file(file);
    file->group = node_new(engine, &engine->root, sizeof(Node), NULL);
    file->group->from_file = true;
    Task *task = task_new(engine, file->group);
    task->is_main = true;
    lua_xmove(lua, task->thread, 1);
    return task_run(task, 0, error);
}

static void cancel_files(Engine *engine) {
    for (guint i = 0; i < engine->files->len; i++)
        cancel_file(engine->files->pdata[i]);
}

static void reload(Engine *engine) {
    engine->reload_wanted = false;
    cancel_files(engine);
    state_close(engine);
    const guint count = engine->files->len;
    for (guint i = 0; i < count; i++) {
        const LoadedFile *file = engine->files->pdata[i];
        g_autoptr(GError) error = NULL;
        // One that is running has been read by an earlier one.
        if (!file->group && !run_file(file->path, engine, &error))
            session_error(engine->session, "%s", error->message);
    }
    session_notice(engine->session, "Reloaded %u Lua file%s.", count, count == 1 ? "" : "s");
}

static bool has_queued(void *state) {
    const Engine *engine = state;
    return engine->jobs.length > 0 || engine->reload_wanted;
}

static void run_queued(void *state) {
    Engine *engine = state;
    if (!has_queued(engine) || engine->current || engine->draining)
        return;
    if (engine->reload_wanted)
        reload(engine);
    engine->draining = true;
    for (guint left = engine->jobs.length + FURTHER_JOBS; left && engine->jobs.head; left--) {
        if (engine->jobs.head->data) {
            Task *task = g_steal_pointer(&g_queue_pop_head_link(&engine->jobs)->data);
            task_run(task, task->arguments, NULL);
        } else {
            QueuedEvent *event = events_take(engine);
            events_dispatch(engine, event);
            queued_event_free(event);
        }
    }
    engine->draining = false;
}

static bool run_reload(const Call *call, GError **error) {
    Engine *engine = call->data;
    for (guint i = 0; i < engine->files->len; i++) {
        lua_State *lua = state_get(engine);
        if (!state_load_file(lua, ((LoadedFile *)engine->files->pdata[i])->path, error)) {
            g_prefix_error(error, "not reloaded: ");
            return false;
        }
        lua_pop(lua, 1);
    }
    engine->reload_wanted = true;
    return true;
}

static int show_results(lua_State *lua, G_GNUC_UNUSED int status, G_GNUC_UNUSED lua_KContext none) {
    return lua_gettop(lua) > 0 ? game_print(lua) : 0;
}

static int call_and_show(lua_State *lua) {
    lua_callk(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0, show_results);
    return show_results(lua, LUA_OK, 0);
}

static bool load_typed(lua_State *lua, const char *lead, const char *code) {
    g_autofree char *source = g_strconcat(lead, code, NULL);
    return luaL_loadbufferx(lua, source, strlen(source), "=#lua", "t") == LUA_OK;
}

static bool run_lua(const Call *call, GError **error) {
    Engine *engine = call->data;
    state_get(engine);
    Task *task = task_new(engine, &engine->root);
    lua_State *thread = task->thread;
    unsigned count;
    const ScriptCapture *captures = call_captures(call, &count);
    lua_pushcfunction(thread, call_and_show);
    // Only what stands alone at the prompt shows its value.
    if (count > 0 || !load_typed(thread, "return ", call->words[0])) {
        lua_settop(thread, 0);
        if (!load_typed(thread, "", call->words[0])) {
            fail(error, "%s", lua_tostring(thread, -1));
            node_end(&task->node);
            return false;
        }
    }
    lua_checkstack(thread, (int)count);
    for (unsigned i = 1; i < count; i++)
        lua_pushstring(thread, captures[i].text);
    return task_run(task, lua_gettop(thread) - 1, error);
}

static bool parse_limit(const char *value, void *engine, GError **error) {
    Micros limit;
    if (!parse_seconds(value, &limit, error))
        return false;
    if (limit == 0)
        return fail(error, "the limit must be more than 0 seconds");
    ((Engine *)engine)->patience = limit;
    return true;
}

static void destroy(void *state) {
    Engine *engine = state;
    engine->closing = true;
    cancel_files(engine);
    state_close(engine);
    g_ptr_array_unref(engine->files);
    g_sequence_free(engine->timers);
    g_hash_table_unref(engine->events);
    g_hash_table_unref(engine->aliases);
    g_hash_table_unref(engine->exits);
    json_decref(engine->gmcp);
    json_decref(engine->msdp);
    g_string_free(engine->line_text, true);
    g_array_unref(engine->line_runs);
    g_free(engine);
}

static const Command commands[] = {
    {.name = "lua",
     .usage = "{CODE}",
     .summary = "Run Lua as a task, or show the value of an expression",
     .help = "Nothing is filled into the code. In an action or alias, `...` holds %1, %2 and so "
             "on. #read runs a .lua file.",
     .example = "#lua {wend.walk(\"bank\"); wend.send(\"balance\")}",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .verbatim = 1 << 0,
     .run = run_lua},
    {.name = "reload",
     .usage = "",
     .summary = "End every Lua task, and run the Lua files again as they now are",
     .help = "The connection and the stored variables stay. If one of the files does not compile, "
             "the running scripts carry on.",
     .example = "#reload",
     .run = run_reload},
    {0},
};

static const Setting settings[] = {
    {.name = "lua-limit",
     .help = "the seconds that Lua may compute without a wait before it is stopped",
     .initial = "1",
     .parse = parse_limit},
    {0},
};

static const Guest guest = {.extension = {.commands = commands,
                                          .settings = settings,
                                          .destroy = destroy,
                                          .handles_exit = walking_handles_exit,
                                          .take_exit = walking_take_exit},
                            .file_suffix = ".lua",
                            .run_file = run_file,
                            .has_queued = has_queued,
                            .run_queued = run_queued,
                            .deadline = hooks_deadline,
                            .run_due = hooks_run_due,
                            .raised = events_raised,
                            .msdp = events_msdp,
                            .has_alias = game_has_alias,
                            .run_alias = game_run_alias};

static GHashTable *index_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

Engine *engine_attach(Session *session, const EngineHost *host) {
    Engine *engine = g_new(Engine, 1);
    *engine = (Engine){.session = session,
                       .host = *host,
                       .files = g_ptr_array_new_with_free_func(loaded_file_free),
                       .root = {.engine = engine, .holders = 1},
                       .timers = g_sequence_new(NULL),
                       .events = index_new(),
                       .aliases = index_new(),
                       .exits = index_new(),
                       .gmcp = json_object(),
                       .msdp = json_object(),
                       .line_text = g_string_new(NULL),
                       .line_runs = g_array_new(false, false, sizeof(StyleRun))};
    session_host_guest(session, &guest, engine);
    session_listen(session, events_listen, engine);
    return engine;
}
