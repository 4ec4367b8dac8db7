// A task is a Lua thread that the engine resumes.
#include "runtime.h"

enum {
    TASK_LIMIT = 100000 // tasks, triggers and timers together
};

static void push_results(lua_State *to, const Task *task, int *count) {
    lua_rawgeti(to, LUA_REGISTRYINDEX, task->node.value);
    const int results = lua_gettop(to);
    lua_getfield(to, results, "n");
    *count = (int)lua_tointeger(to, -1);
    lua_pop(to, 1);
    if (!lua_checkstack(to, *count + 2))
        *count = 1;
    for (int i = 1; i <= *count; i++)
        lua_rawgeti(to, results, i);
    lua_remove(to, results);
}

// What join gives: true and the thread's values, or nil and `failure`.
static void keep_results(Task *task, const char *failure) {
    if (!task->has_handle || task->node.value != LUA_NOREF)
        return;
    lua_State *lua = task->node.engine->lua;
    const int count = failure ? 1 : lua_gettop(task->thread);
    lua_createtable(lua, count + 1, 1);
    for (int i = count; i > 0; i--) {
        if (failure)
            lua_pushstring(lua, failure);
        else
            lua_xmove(task->thread, lua, 1);
        lua_rawseti(lua, -2, i + 1);
    }
    if (!failure) {
        lua_pushboolean(lua, true);
        lua_rawseti(lua, -2, 1);
    }
    lua_pushinteger(lua, count + 1);
    lua_setfield(lua, -2, "n");
    task->node.value = luaL_ref(lua, LUA_REGISTRYINDEX);
}

static void wake_joiners(Task *task) {
    while (task->joiners.head) {
        Task *joiner = hook_prepare(task->joiners.head->data);
        int count;
        push_results(joiner->thread, task, &count);
        task_drop_waits(joiner);
        task_queue(joiner, count);
    }
}

static void close_thread(Task *task) {
    Engine *engine = task->node.engine;
    const int status = lua_status(task->thread);
    if (status == LUA_OK && !engine->spare) {
        lua_settop(task->thread, 0);
        engine->spare = task->thread;
        engine->spare_anchor = task->anchor;
        return;
    }
    if (!engine->current)
        faults_restart_clock(engine);
    // This closes its to-be-closed variables.
    engine->unwinding++;
    if (!engine->closing && lua_resetthread(task->thread) != LUA_OK && status == LUA_YIELD &&
        lua_isstring(task->thread, -1))
        session_error(engine->session, "%s", lua_tostring(task->thread, -1));
    engine->unwinding--;
    luaL_unref(engine->lua, LUA_REGISTRYINDEX, task->anchor);
}

static void end_task(Node *node) {
    Task *task = (Task *)node;
    Engine *engine = node->engine;
    task_drop_waits(task);
    if (task->turn.data)
        g_queue_unlink(&engine->jobs, &task->turn);
    if (engine->walker == task) {
        engine->walker = NULL;
        nav_stop(session_nav(engine->session), "its task ended");
    }
    if (!engine->lua)
        return;
    keep_results(task, "cancelled");
    wake_joiners(task);
    close_thread(task);
}

Task *task_new(Engine *engine, Node *parent) {
    Task *task = node_new(engine, parent, sizeof(Task), end_task);
    task->node.is_task = true;
    task->thread = g_steal_pointer(&engine->spare);
    task->anchor = engine->spare_anchor;
    if (!task->thread) {
        task->thread = lua_newthread(engine->lua);
        task->anchor = luaL_ref(engine->lua, LUA_REGISTRYINDEX);
    }
    return task;
}

void task_drop_waits(Task *task) {
    g_slist_free_full(g_steal_pointer(&task->waits), (GDestroyNotify)node_end);
}

void task_queue(Task *task, int arguments) {
    task->arguments = arguments;
    task->turn.data = task;
    g_queue_push_tail_link(&task->node.engine->jobs, &task->turn);
}

static char *describe_failure(const Task *task, int status) {
    const char *message = "coroutine.yield outside a coroutine; to wait, use wend.sleep";
    if (status != LUA_YIELD)
        message = lua_isstring(task->thread, -1) ? lua_tostring(task->thread, -1)
                                                 : "an error that is not a string";
    return fault_locate(task->thread, message);
}

static void fail_task(Task *task, int status, GError **error) {
    Engine *engine = task->node.engine;
    g_autofree char *message = describe_failure(task, status);
    const bool from_file = task->node.from_file, is_main = task->is_main;
    keep_results(task, message);
    node_end(&task->node);
    if (error) {
        fail(error, "%s", message);
        return;
    }
    session_error(engine->session, "%s", message);
    if (from_file)
        engine->host.failed(is_main || engine->alive == 0, engine->host.data);
}

bool task_run(Task *task, int arguments, GError **error) {
    Engine *engine = task->node.engine;
    if (engine->current || engine->unwinding) {
        task_queue(task, arguments);
        return true;
    }
    engine->current = task;
    // A task that the queue has resumed is still behind the events that follow in it.
    engine->past_events = engine->draining ? 0 : engine->event_serial;
    faults_restart_clock(engine);
    int results;
    const int status = lua_resume(task->thread, engine->lua, arguments, &results);
    engine->current = NULL;
    const bool failed = status == LUA_YIELD ? !task->waits && !task->doomed : status != LUA_OK;
    if (failed) {
        fail_task(task, status, error);
    } else if (task->doomed) {
        node_cancel(&task->node);
    } else if (status == LUA_OK) {
        keep_results(task, NULL);
        node_end(&task->node);
    }
    return !failed;
}

Task *task_about_to_wait(lua_State *lua) {
    Task *task = engine_of(lua)->current;
    if (!task || task->thread != lua || !lua_isyieldable(lua))
        luaL_error(lua, "only a task can wait: not a coroutine, a module being required, or a "
                        "function that gsub or sort calls");
    return task;
}

int task_stop_if_doomed(lua_State *lua) {
    const Task *task = engine_of(lua)->current;
    return task && task->doomed && task->thread == lua && lua_isyieldable(lua) ? lua_yield(lua, 0)
                                                                               : 0;
}

void task_check_room(lua_State *lua) {
    if (engine_of(lua)->alive >= TASK_LIMIT)
        luaL_error(lua, "at most %d tasks, triggers and timers may run at once", TASK_LIMIT);
}

static int spawn(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    task_check_room(lua);
    const int count = lua_gettop(lua);
    Engine *engine = engine_of(lua);
    Task *task = task_new(engine, node_of_caller(engine));
    if (!lua_checkstack(task->thread, count)) {
        node_end(&task->node);
        return luaL_error(lua, "too many arguments");
    }
    task->has_handle = true;
    lua_xmove(lua, task->thread, count);
    task_queue(task, count - 1);
    node_push_handle(lua, &task->node);
    return 1;
}

static int cancel(lua_State *lua) {
    node_cancel(node_check_handle(lua, 1));
    return task_stop_if_doomed(lua);
}

static int is_active(lua_State *lua) {
    lua_pushboolean(lua, node_check_handle(lua, 1)->end != NULL);
    return 1;
}

static int join(lua_State *lua) {
    Node *node = node_check_handle(lua, 1);
    const Micros limit = api_duration(lua, 2, NEVER);
    luaL_argcheck(lua, node->is_task, 1, "not a task");
    Task *task = (Task *)node;
    if (!node->end) {
        int count;
        push_results(lua, task, &count);
        return count;
    }
    Task *joiner = task_about_to_wait(lua);
    luaL_argcheck(lua, joiner != task, 1, "a task cannot wait for itself");
    hook_join_list(hook_for_waiter(joiner, 0), &task->joiners);
    hook_time_out(joiner, limit);
    return lua_yield(lua, 0);
}

void tasks_open(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"cancel", cancel}, {"join", join}, {"active", is_active}, {0}};
    nodes_open(lua, methods);
}

static const ApiFunction functions[] = {
    {"spawn", "fn: function, ...: any", "task: wend.Handle",
     "Runs fn(...) as a new task, which starts as soon as this one waits or ends.", spawn},
    {"cancel", "handle: wend.Handle", NULL,
     "Removes a trigger or timer, or ends a task with its walk and all that it started.", cancel},
    {"join", "task: wend.Handle, seconds?: number", "ok: boolean?, ...: any",
     "Waits for a task. Gives true and its results; nil and why it failed; or nil on time-out.",
     join},
    {0},
};

static const ApiType types[] = {
    {"wend.Handle",
     "cancel: fun(self: wend.Handle), active: fun(self: wend.Handle): boolean, "
     "join: fun(self: wend.Handle, seconds?: number): any",
     "A task, trigger, timer, alias or handler. As a `<close>` variable it lasts for its block."},
    {0},
};

const ApiModule tasks_module = {"Tasks", functions, types};
