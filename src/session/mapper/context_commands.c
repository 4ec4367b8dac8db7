// The context as a whole: how long its entries last, and their sets.
#include "context_commands.h"

#include "../interpreter.h"
#include "wend/nav/maze.h"

static void on_event(const Event *event, void *state) {
    if (event->kind == EVENT_MAZE)
        joins_lay(state);
}

static void *create(Session *session) {
    ContextState *state = g_new(ContextState, 1);
    *state = (ContextState){.session = session, .joins = g_ptr_array_new_with_free_func(join_free)};
    session_add_commands(session, entry_commands, state);
    session_add_commands(session, temp_commands, state);
    session_add_settings(session, route_limit_settings, session_nav(session));
    session_listen(session, on_event, state);
    return state;
}

static void destroy(void *state) {
    g_ptr_array_unref(((ContextState *)state)->joins);
    g_free(state);
}

bool lies_in_maze(const Context *context, RoomId id) {
    return context_is_temporary(context, id) &&
           g_str_equal(context_room(context, id)->group, MAZE_SET);
}

Lease lease_for(const Call *call, RoomId from, RoomId to) {
    const Context *context = session_context(call->session);
    Lease lease = ((const ContextState *)call->data)->lease;
    // The next diagram gives a cell's key to another place.
    if (lies_in_maze(context, from) || lies_in_maze(context, to))
        lease.set = MAZE_SET;
    return lease;
}

bool remove_entries(Context *context, ContextEntry pattern) {
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    context_entries(context, pattern.kind, entries);
    bool removed = false;
    for (guint i = 0; i < entries->len; i++) {
        const ContextEntry *entry = entries->pdata[i];
        if ((!pattern.name || g_str_equal(pattern.name, entry->name)) &&
            (!pattern.from || pattern.from == entry->from) &&
            (!pattern.to || pattern.to == entry->to)) {
            context_remove(context, entry);
            removed = true;
        }
    }
    return removed;
}

bool drop_set(ContextState *state, const char *set) {
    Context *context = session_context(state->session);
    const uint64_t before = context_version(context);
    context_drop_set(context, set);
    return joins_remove_set(state, set) || context_version(context) != before;
}

static bool run_under(const Call *call, Lease lease, GError **error) {
    ContextState *state = call->data;
    g_autoptr(Script) script = script_keep(call, 1, error);
    if (!script)
        return false;
    const Lease outer = state->lease;
    state->lease = lease;
    const bool ok =
        interpreter_run(call->session->interpreter, script, script->scope, call->line, error);
    state->lease = outer;
    return ok;
}

static bool run_for(const Call *call, GError **error) {
    Lease lease = ((const ContextState *)call->data)->lease;
    Micros duration;
    if (!parse_seconds(call->words[0], &duration, error))
        return false;
    if (duration == 0)
        return fail(error, "an entry must last longer than 0 seconds");
    lease.until = context_now(session_context(call->session)) + duration;
    return run_under(call, lease, error);
}

static bool run_into(const Call *call, GError **error) {
    Lease lease = ((const ContextState *)call->data)->lease;
    lease.set = call->words[0];
    return *lease.set ? run_under(call, lease, error) : fail(error, "a set needs a name");
}

static bool run_drop(const Call *call, G_GNUC_UNUSED GError **error) {
    // No error: scripts drop a set before they fill it.
    if (!drop_set(call->data, call->words[0]) && !call->line && !call->origin)
        session_notice(call->session, "The set %s is empty.", call->words[0]);
    return true;
}

static bool run_clear(const Call *call, G_GNUC_UNUSED GError **error) {
    g_ptr_array_set_size(((ContextState *)call->data)->joins, 0);
    context_clear(session_context(call->session));
    return true;
}

static const Command commands[] = {
    {.name = "for",
     .usage = "SECONDS {COMMANDS}",
     .summary = "Make the context entries and definitions that these commands add expire",
     .help = "An entry that it covers, such as a tag's earlier value, then holds again. "
             "Triggers, aliases and timers go too, but one that they replaced does not come back.",
     .example = "#for 60 #avoid hollow",
     .least = 2,
     .most = 2,
     .takes_rest = true,
     .verbatim = 1 << 1,
     .run = run_for},
    {.name = "into",
     .usage = "SET {COMMANDS}",
     .summary = "Put the context entries and definitions that these commands add into a set",
     .help = "#context drop SET removes the entries as one. Triggers, aliases and timers join the "
             "class SET, and #class SET kill removes both. The set maze is dropped at each new "
             "diagram.",
     .example = "#into quest {#tag pass 1;#avoid hollow}",
     .least = 2,
     .most = 2,
     .takes_rest = true,
     .verbatim = 1 << 1,
     .run = run_into},
    {.name = "context",
     .usage = "",
     .summary = "Show all that is laid over the map, with its sets and the time left",
     .example = "#context",
     .run = run_context},
    {.name = "context drop",
     .usage = "SET",
     .summary = "Remove the context entries of a named set",
     .example = "#context drop quest",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .run = run_drop},
    {.name = "context clear",
     .usage = "",
     .summary = "Remove every context entry",
     .example = "#context clear",
     .run = run_clear},
    {0},
};

const Extension context_extension = {.commands = commands, .create = create, .destroy = destroy};
