// Paths that follow maze:entry and maze:exit. Each is laid in the maze's own set, and so leaves the
// context with the diagram that it was laid in.
#include "context_commands.h"

#include "wend/nav/maze.h"

bool is_maze_door(const char *marker) {
    return g_str_equal(marker, "maze:entry") || g_str_equal(marker, "maze:exit");
}

void join_free(void *item) {
    Join *join = item;
    g_free(join->from);
    g_free(join->to);
    g_free(join->set);
    g_free(join);
}

static void lay(Context *context, const Join *join) {
    const RoomId from = context_place(context, join->from), to = context_place(context, join->to);
    if (from && to)
        context_put_path(context, from, (Exit){join->way, to}, true,
                         (Lease){join->until, MAZE_SET});
}

static bool laid(const Context *context, const Join *join, const ContextEntry *entry) {
    return entry->way == join->way && g_strcmp0(entry->lease.set, MAZE_SET) == 0 &&
           entry->from == context_place(context, join->from) &&
           entry->to == context_place(context, join->to);
}

static void remove_join(ContextState *state, guint index) {
    Context *context = session_context(state->session);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    context_entries(context, ENTRY_PATH, paths);
    for (guint i = 0; i < paths->len; i++)
        if (laid(context, state->joins->pdata[index], paths->pdata[i]))
            context_remove(context, paths->pdata[i]);
    g_ptr_array_remove_index(state->joins, index);
}

static bool is_between(const Join *join, const char *from, const char *to) {
    return g_str_equal(join->from, from) && g_str_equal(join->to, to);
}

void joins_expire(ContextState *state) {
    const Micros now = context_now(session_context(state->session));
    for (guint i = state->joins->len; i-- > 0;) {
        const Join *join = state->joins->pdata[i];
        if (join->until && join->until <= now)
            g_ptr_array_remove_index(state->joins, i);
    }
}

void joins_make_way(ContextState *state, const char *from, const char *to, const Way *way) {
    const Lease lease = state->lease;
    for (guint i = state->joins->len; i-- > 0;) {
        const Join *old = state->joins->pdata[i];
        const bool outlasts = (!lease.until || (old->until && old->until <= lease.until)) &&
                              (!lease.set || g_strcmp0(lease.set, old->set) == 0);
        const bool overrides = g_str_equal(old->from, from) && ways_send_same(old->way, way);
        // A new diagram may have its door on another side.
        if (outlasts && (overrides || (old->is_inherited && is_between(old, from, to))))
            remove_join(state, i);
    }
}

void joins_add(ContextState *state, const char *from, const char *to, const Way *way) {
    Join *join = g_new(Join, 1);
    *join =
        (Join){g_strdup(from), g_strdup(to), way, state->lease.until, g_strdup(state->lease.set)};
    g_ptr_array_add(state->joins, join);
    lay(session_context(state->session), join);
}

void joins_lay(ContextState *state) {
    joins_expire(state);
    joins_remove_set(state, MAZE_SET);
    for (guint i = 0; i < state->joins->len; i++) {
        Join *join = state->joins->pdata[i];
        join->is_inherited = true;
        lay(session_context(state->session), join);
    }
}

bool joins_remove_between(ContextState *state, const char *from, const char *to) {
    const guint before = state->joins->len;
    for (guint i = before; i-- > 0;)
        if (is_between(state->joins->pdata[i], from, to))
            remove_join(state, i);
    return state->joins->len < before;
}

bool joins_remove_set(ContextState *state, const char *set) {
    const guint before = state->joins->len;
    for (guint i = before; i-- > 0;)
        if (g_strcmp0(((const Join *)state->joins->pdata[i])->set, set) == 0)
            remove_join(state, i);
    return state->joins->len < before;
}

bool joins_own(const ContextState *state, const ContextEntry *entry) {
    for (guint i = 0; i < state->joins->len; i++)
        if (laid(session_context(state->session), state->joins->pdata[i], entry))
            return true;
    return false;
}
