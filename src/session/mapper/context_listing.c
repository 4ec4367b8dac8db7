// #context: every entry, as text.
#include "context_commands.h"

#include <inttypes.h>

#include "../internal.h"
#include "wend/nav/maze.h"

enum {
    NAMED_ROOMS = 6
};

static const char *const labels[ENTRY_KIND_COUNT] = {
    [ENTRY_TAG] = "tag",       [ENTRY_ROOM_CONDITION] = "require", [ENTRY_ROOM] = "room",
    [ENTRY_PATH] = "path",     [ENTRY_MARKER] = "marker",          [ENTRY_SHORTCUT] = "shortcut",
    [ENTRY_ALLOWED] = "allow", [ENTRY_AVOIDED] = "avoid",          [ENTRY_BAN] = "block",
    [ENTRY_COST] = "cost",
};

static void start_line(GString *out, const char *label) {
    g_string_append_printf(out, "%-9s ", label);
}

static void end_line(GString *out, const Context *context, Lease lease) {
    if (lease.set)
        g_string_append_printf(out, "  [%s]", lease.set);
    if (lease.until && lease.until != NEVER)
        g_string_append_printf(out, "  %" PRId64 " s left",
                               (lease.until - context_now(context) + SECOND - 1) / SECOND);
    g_string_append_c(out, '\n');
}

static void append_conditions(GString *out, const char *lead, Tags conditions) {
    for (uint32_t i = 0; i < conditions.count; i++) {
        const Tag *tag = &conditions.items[i];
        g_string_append_printf(out, "%s%s%s", i ? " " : lead, tag->negated ? "!" : "", tag->key);
        if (tag->value != 1)
            g_string_append_printf(out, "=%" PRId64, tag->value);
    }
}

static void append_path(GString *out, const char *from, const char *to, const Way *way) {
    g_string_append_printf(out, "%s → %s: %s", from, to, way->command);
}

// Entries that only name a room share a line with those after them on the same lease. Returns how
// many it took.
static guint append_rooms(GString *out, const Map *map, const GPtrArray *entries, guint first) {
    const Lease lease = ((const ContextEntry *)entries->pdata[first])->lease;
    guint count = 0;
    for (; first + count < entries->len; count++) {
        const ContextEntry *entry = entries->pdata[first + count];
        if (entry->lease.until != lease.until || g_strcmp0(entry->lease.set, lease.set) != 0)
            break;
        if (count < NAMED_ROOMS)
            g_string_append_printf(out, "%s%s", count ? ", " : "", map_key(map, entry->to));
    }
    if (count > NAMED_ROOMS)
        g_string_append_printf(out, " and %u more", count - NAMED_ROOMS);
    return count;
}

// Returns how many entries it took.
static guint append_entry(GString *out, const Map *map, const GPtrArray *entries, guint index) {
    const ContextEntry *entry = entries->pdata[index];
    const char *from = map_key(map, entry->from), *to = map_key(map, entry->to);
    switch (entry->kind) {
    case ENTRY_TAG:
        g_string_append_printf(out, "%s %" PRId64, entry->name, entry->value);
        break;
    case ENTRY_ROOM_CONDITION:
        append_conditions(out, "", (Tags){&(Tag){entry->name, entry->value, entry->negated}, 1});
        break;
    case ENTRY_PATH:
        append_path(out, from, to, entry->way);
        break;
    case ENTRY_MARKER:
        g_string_append_printf(out, "%s at %s", entry->name, to);
        break;
    case ENTRY_SHORTCUT:
        g_string_append_printf(out, "to %s: %s, cost %d", to, entry->way->command,
                               entry->way->cost);
        append_conditions(out, ", from rooms with ", entry->room_conditions);
        append_conditions(out, ", needs ", entry->way->conditions);
        break;
    case ENTRY_BAN:
        g_string_append_printf(out, "%s → %s", from, to);
        break;
    case ENTRY_COST:
        g_string_append_printf(out, "%s %" PRId64, entry->name, entry->value);
        if (entry->to)
            g_string_append_printf(out, " to %s", to);
        break;
    default:
        return append_rooms(out, map, entries, index);
    }
    return 1;
}

// A diagram's own markers go without saying, and a join is listed by the markers that it follows.
static bool is_implied(const ContextState *state, const ContextEntry *entry) {
    if (entry->kind == ENTRY_MARKER)
        return g_strcmp0(entry->lease.set, MAZE_SET) == 0 && g_str_has_prefix(entry->name, "maze:");
    return entry->kind == ENTRY_PATH && joins_own(state, entry);
}

static void append_kind(GString *out, const ContextState *state, EntryKind kind) {
    const Context *context = session_context(state->session);
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    context_entries(context, kind, entries);
    for (guint i = 0; i < entries->len;) {
        const ContextEntry *entry = entries->pdata[i];
        if (is_implied(state, entry)) {
            i++;
            continue;
        }
        start_line(out, labels[kind]);
        i += append_entry(out, context_map(context), entries, i);
        end_line(out, context, entry->lease);
    }
    for (guint i = 0; kind == ENTRY_PATH && i < state->joins->len; i++) {
        const Join *join = state->joins->pdata[i];
        start_line(out, labels[kind]);
        append_path(out, join->from, join->to, join->way);
        end_line(out, context, (Lease){join->until, join->set});
    }
}

bool run_context(const Call *call, G_GNUC_UNUSED GError **error) {
    GString *out = g_string_new(NULL);
    joins_expire(call->data);
    for (EntryKind kind = 0; kind < ENTRY_KIND_COUNT; kind++)
        append_kind(out, call->data, kind);
    for (const Setting *limit = route_limit_settings; limit->name; limit++) {
        const char *value = session_setting(call->session, limit->name);
        if (g_ascii_strcasecmp(value, limit->initial) != 0) {
            start_line(out, "set");
            g_string_append_printf(out, "%s %s\n", limit->name, value);
        }
    }
    session_show_listing(call->session, out, "The context is empty.");
    return true;
}
