// Events wait in the queue as JSON, since the Nav that reports them must not be called back.
#include "runtime.h"

#include <string.h>

enum {
    MOST_REMEMBERED = 1000 // GMCP packages, and MSDP variables
};

// A task that is running or about to may yet ask for it.
static bool is_wanted(const Engine *engine, const char *name) {
    return engine->lua && (engine->current || engine->jobs.length > 0 ||
                           g_hash_table_contains(engine->events, name));
}

void engine_deliver(Engine *engine, const char *event, json_t *fields) {
    if (!is_wanted(engine, event))
        return;
    const size_t size = strlen(event) + 1;
    QueuedEvent *queued = g_malloc(sizeof(QueuedEvent) + size);
    *queued = (QueuedEvent){.serial = ++engine->event_serial, .fields = json_incref(fields)};
    memcpy(queued->name, event, size);
    g_queue_push_tail_link(&engine->jobs, &queued->turn);
}

static void deliver_new(Engine *engine, const char *event, json_t *fields) {
    engine_deliver(engine, event, fields);
    json_decref(fields);
}

QueuedEvent *events_take(Engine *engine) {
    return (QueuedEvent *)g_queue_pop_head_link(&engine->jobs);
}

void queued_event_free(QueuedEvent *event) {
    json_decref(event->fields);
    g_free(event);
}

static bool passes(json_t *filter, const json_t *fields) {
    const char *key;
    json_t *wanted;
    json_object_foreach(filter, key, wanted) {
        const json_t *found = json_object_get(fields, key);
        // GMCP ignores the letter case of package names.
        if (strcmp(key, "package") == 0 && json_is_string(wanted) && json_is_string(found)
                ? g_ascii_strcasecmp(json_string_value(wanted), json_string_value(found)) != 0
                : !json_equal(wanted, found))
            return false;
    }
    return true;
}

void events_dispatch(Engine *engine, const QueuedEvent *event) {
    const GQueue *list = g_hash_table_lookup(engine->events, event->name);
    g_autoptr(GPtrArray) hooks = g_ptr_array_new_with_free_func((GDestroyNotify)node_release);
    for (const GList *link = list ? list->head : NULL; link; link = link->next) {
        Hook *hook = link->data;
        if (hook->since < event->serial && passes(hook->filter, event->fields)) {
            hook->node.holders++;
            g_ptr_array_add(hooks, hook);
        }
    }
    for (guint i = 0; i < hooks->len; i++) {
        Hook *hook = hooks->pdata[i];
        if (!hook->node.end)
            continue;
        Task *task = hook_prepare(hook);
        api_push_json(task->thread, event->fields);
        hook_fire(hook, task, 1);
    }
}

bool hook_watch_events(Hook *hook, lua_State *lua, int index, GError **error) {
    Engine *engine = hook->node.engine;
    json_auto_t *what = api_to_json(lua, index, error);
    if (!what)
        return false;
    const char *name =
        json_string_value(json_is_object(what) ? json_object_get(what, "event") : what);
    if (!name)
        return fail(error, "the event has no name; write {event = \"room\"}");
    hook_join_index(hook, engine->events, name);
    hook->since = engine->past_events;
    if (json_object_del(what, "event") == 0)
        hook->filter = json_incref(what);
    return true;
}

static void on_walk_ended(Engine *engine, const WalkReport *walk, json_t *fields) {
    json_object_set_new(fields, "number", json_integer((json_int_t)engine->walk_number++));
    engine_deliver(engine, "walk", fields);
    engine->walker = NULL;
    if (walk->result == WALK_STOPPED)
        engine->after_stopped_walk = engine->walk_number;
}

static void on_blocked(Engine *engine, json_t *link) {
    engine_deliver(engine, "blocked", link);
    if (!g_hash_table_contains(engine->events, BLOCKER_EVENT))
        return;
    // At once, or the walker would give up or go round before the handler had run.
    nav_pause(session_nav(engine->session), true);
    engine_deliver(engine, BLOCKER_EVENT, link);
}

static void remember(json_t *latest, const char *name, const json_t *value) {
    g_autofree char *key = g_ascii_strdown(name, -1);
    if (json_object_size(latest) < MOST_REMEMBERED || json_object_get(latest, key))
        json_object_set(latest, key, value ? (json_t *)value : json_null());
}

static bool is_for_lua(const Engine *engine, EventKind kind) {
    if (kind == EVENT_LINE || kind == EVENT_PROMPT || kind == EVENT_SENT)
        return is_wanted(engine, event_name(kind));
    return kind == EVENT_GMCP || kind == EVENT_ROOM || kind == EVENT_MAZE ||
           kind == EVENT_BLOCKED || kind == EVENT_WALK;
}

void events_listen(const Event *event, void *data) {
    Engine *engine = data;
    if (!engine->lua || !is_for_lua(engine, event->kind))
        return;
    json_auto_t *fields = event_fields(event, context_map(session_context(engine->session)));
    if (event->kind == EVENT_GMCP)
        remember(engine->gmcp, event->gmcp.package, event->gmcp.data);
    if (event->kind == EVENT_BLOCKED)
        on_blocked(engine, fields);
    else if (event->kind == EVENT_WALK)
        on_walk_ended(engine, event->walk, fields);
    else
        engine_deliver(engine, event_name(event->kind), fields);
}

void events_raised(const char *name, void *engine) {
    deliver_new(engine, name, json_object());
}

void events_msdp(const char *variable, const json_t *value, void *data) {
    Engine *engine = data;
    if (!engine->lua)
        return;
    remember(engine->msdp, variable, value);
    deliver_new(engine, "msdp", json_pack("{ss sO}", "variable", variable, "value", value));
}

static int on(lua_State *lua) {
    Hook *hook = hook_for_function(lua, 2);
    GError *error = NULL;
    if (hook_watch_events(hook, lua, 1, &error))
        return 1;
    node_end(&hook->node);
    return api_raise(lua, error);
}

static json_t *check_fields(lua_State *lua, int index) {
    if (lua_isnoneornil(lua, index))
        return json_object();
    luaL_checktype(lua, index, LUA_TTABLE);
    GError *error = NULL;
    json_t *fields = api_to_json(lua, index, &error);
    if (!fields)
        api_raise(lua, error);
    return fields;
}

static int emit(lua_State *lua) {
    const char *name = api_text(lua, 1);
    deliver_new(engine_of(lua), name, check_fields(lua, 2));
    return 0;
}

static int tell(lua_State *lua) {
    const EngineHost *host = &engine_of(lua)->host;
    const char *world = api_optional_text(lua, 1), *topic = api_text(lua, 2);
    GError *error = NULL;
    json_t *data = api_to_json(lua, 3, &error);
    if (!data)
        return api_raise(lua, error);
    json_auto_t *fields =
        json_pack("{ss ss so}", "from", host->world, "topic", topic, "data", data);
    if (!host->tell(world, "message", fields, host->data, &error))
        return api_refuse(lua, error);
    lua_pushboolean(lua, true);
    return 1;
}

static int world_name(lua_State *lua) {
    lua_pushstring(lua, engine_of(lua)->host.world);
    return 1;
}

static const ApiFunction functions[] = {
    {"on", "event: string|wend.Filter, fn: fun(fields: table)", "handler: wend.Handle",
     "Calls fn for each such event.", on},
    {"emit", "event: string, fields?: table", NULL, "Raises an event of your own in this world.",
     emit},
    {"tell", "world: string?, topic: string, data?: any", "ok: boolean?, reason: string?",
     "Raises the event `message` in another open world, or with nil in all others.", tell},
    {"world", NULL, "name: string", "This world's name.", world_name},
    {0},
};

static const ApiType types[] = {
    {"wend.Filter", "event: string, [string]: any",
     "An event whose fields have these values, such as {event = \"room\", name = \"Bank\"}."},
    {0},
};

const ApiModule events_module = {"Events and other worlds", functions, types};
