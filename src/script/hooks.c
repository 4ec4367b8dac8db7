// What lines, events and timers have in common; timers; and waiting.
#include "runtime.h"

enum {
    MOST_ALTERNATIVES = 1000
};

static void end_hook(Node *node) {
    Hook *hook = (Hook *)node;
    if (hook->trigger)
        trigger_remove(hook->trigger);
    if (hook->timer)
        g_sequence_remove(hook->timer);
    if (hook->list)
        g_queue_unlink(hook->list, &hook->member);
    if (hook->list && hook->index && hook->list->length == 0)
        g_hash_table_remove(hook->index, hook->name);
    g_free(hook->name);
    json_decref(hook->filter);
    // The function may refer to the handle, which would then never be collected.
    if (node->engine->lua)
        luaL_unref(node->engine->lua, LUA_REGISTRYINDEX, node->value);
    node->value = LUA_NOREF;
}

Hook *hook_for_function(lua_State *lua, int index) {
    luaL_checktype(lua, index, LUA_TFUNCTION);
    task_check_room(lua);
    Engine *engine = engine_of(lua);
    Hook *hook = node_new(engine, node_of_caller(engine), sizeof(Hook), end_hook);
    lua_pushvalue(lua, index);
    hook->node.value = luaL_ref(lua, LUA_REGISTRYINDEX);
    node_push_handle(lua, &hook->node);
    return hook;
}

Hook *hook_for_waiter(Task *task, int choice) {
    Hook *hook = node_new(task->node.engine, NULL, sizeof(Hook), end_hook);
    hook->waiter = task;
    hook->choice = choice;
    task->waits = g_slist_prepend(task->waits, hook);
    return hook;
}

Task *hook_prepare(Hook *hook) {
    if (hook->waiter) {
        lua_checkstack(hook->waiter->thread, LUA_MINSTACK);
        return hook->waiter;
    }
    Task *task = task_new(hook->node.engine, hook->node.parent);
    lua_rawgeti(task->thread, LUA_REGISTRYINDEX, hook->node.value);
    return task;
}

void hook_fire(Hook *hook, Task *task, int values) {
    const bool is_mid_line = hook->waiter && hook->trigger;
    if (hook->choice) {
        lua_pushinteger(task->thread, hook->choice);
        values++;
    }
    if (hook->waiter)
        task_drop_waits(task);
    else if (hook->once)
        node_end(&hook->node);
    // The Nav and the other triggers see the line first.
    if (is_mid_line)
        task_queue(task, values);
    else
        task_run(task, values, NULL);
}

void hook_join_list(Hook *hook, GQueue *list) {
    hook->list = list;
    hook->member.data = hook;
    g_queue_push_tail_link(list, &hook->member);
}

void hook_join_index(Hook *hook, GHashTable *index, const char *name) {
    GQueue *list = g_hash_table_lookup(index, name);
    if (!list)
        g_hash_table_insert(index, g_strdup(name), list = g_new0(GQueue, 1));
    hook->index = index;
    hook->name = g_strdup(name);
    hook_join_list(hook, list);
}

Hook *hook_find(GHashTable *index, const char *name) {
    GQueue *list = g_hash_table_lookup(index, name);
    return list ? g_queue_peek_tail(list) : NULL;
}

static Micros now_in(const Engine *engine) {
    return context_now(session_context(engine->session));
}

// A new timer goes after those that are due at the same time.
static int compare_times(const void *a, const void *b, G_GNUC_UNUSED void *unused) {
    return ((const Hook *)a)->due > ((const Hook *)b)->due ? 1 : -1;
}

// Never at once, so that a loop of short sleeps lets input in.
static void schedule(Hook *hook, Micros delay) {
    Engine *engine = hook->node.engine;
    hook->due = now_in(engine) + MAX(delay, MILLISECOND);
    hook->timer = g_sequence_insert_sorted(engine->timers, hook, compare_times, NULL);
}

void hook_time_out(Task *task, Micros duration) {
    if (duration != NEVER)
        schedule(hook_for_waiter(task, 0), duration);
}

static Hook *earliest(const Engine *engine) {
    return g_sequence_is_empty(engine->timers)
               ? NULL
               : g_sequence_get(g_sequence_get_begin_iter(engine->timers));
}

Micros hooks_deadline(void *engine) {
    const Hook *hook = earliest(engine);
    return hook ? hook->due : NEVER;
}

void hooks_run_due(void *engine) {
    const Micros now = now_in(engine);
    for (Hook *hook; (hook = earliest(engine)) && hook->due <= now;) {
        if (hook->period) {
            // It keeps its beat, and skips those that it slept through.
            g_sequence_remove(hook->timer);
            schedule(hook, hook->period - (now - hook->due) % hook->period);
        }
        Task *task = hook_prepare(hook);
        if (hook->waiter)
            lua_pushnil(task->thread);
        hook_fire(hook, task, hook->waiter ? 1 : 0);
    }
}

static Micros check_duration(lua_State *lua, int index) {
    luaL_checknumber(lua, index);
    return api_duration(lua, index, 0);
}

static int sleep_for(lua_State *lua) {
    const Micros duration = check_duration(lua, 1);
    hook_time_out(task_about_to_wait(lua), duration);
    return lua_yield(lua, 0);
}

static int after(lua_State *lua) {
    const Micros delay = check_duration(lua, 1);
    Hook *hook = hook_for_function(lua, 2);
    hook->once = true;
    schedule(hook, delay);
    return 1;
}

static int every(lua_State *lua) {
    const Micros period = check_duration(lua, 1);
    luaL_argcheck(lua, period >= MILLISECOND, 1, "the period must be at least 0.001");
    Hook *hook = hook_for_function(lua, 2);
    hook->period = period;
    schedule(hook, period);
    return 1;
}

static int now(lua_State *lua) {
    lua_pushnumber(lua, (double)now_in(engine_of(lua)) / SECOND);
    return 1;
}

// Adds the alternative that is on top of the stack, and pops it.
static void await(lua_State *lua, Task *task, int choice) {
    Hook *hook = hook_for_waiter(task, choice);
    GError *error = NULL;
    if (lua_type(lua, -1) == LUA_TSTRING && g_utf8_validate(lua_tostring(lua, -1), -1, NULL))
        hook_watch_lines(hook, lua_tostring(lua, -1), DEFAULT_PRIORITY, &error);
    else if (lua_istable(lua, -1))
        hook_watch_events(hook, lua, -1, &error);
    else
        fail(&error, "wait needs a pattern in UTF-8, {event = NAME}, or a list of those");
    if (error) {
        task_drop_waits(task);
        api_raise(lua, error);
    }
    lua_pop(lua, 1);
}

static int wait_for(lua_State *lua) {
    const Micros limit = api_duration(lua, 2, NEVER);
    const lua_Unsigned count = lua_istable(lua, 1) ? lua_rawlen(lua, 1) : 0;
    luaL_argcheck(lua, count <= MOST_ALTERNATIVES, 1, "more than 1000 alternatives");
    Task *task = task_about_to_wait(lua);
    lua_settop(lua, 1);
    if (count == 0)
        await(lua, task, 1);
    for (int choice = 1; choice <= (int)count; choice++) {
        lua_rawgeti(lua, 1, choice);
        await(lua, task, choice);
    }
    hook_time_out(task, limit);
    return lua_yield(lua, 0);
}

static const ApiFunction functions[] = {
    {"wait", "what: string|wend.Filter|(string|wend.Filter)[], seconds?: number",
     "found: table?, which: integer?",
     "Waits for a line that matches a pattern, or an event, or the first of a list of those. Gives "
     "the captures or the event's fields, and the place in the list; nil on time-out.",
     wait_for},
    {"sleep", "seconds: number", NULL, "Waits for a time.", sleep_for},
    {"after", "seconds: number, fn: fun()", "timer: wend.Handle", "Calls fn once, later.", after},
    {"every", "seconds: number, fn: fun()", "timer: wend.Handle", "Calls fn again and again.",
     every},
    {"now", NULL, "seconds: number", "The world's clock, for measuring durations.", now},
    {0},
};

const ApiModule waiting_module = {"Waiting and timers", functions};
