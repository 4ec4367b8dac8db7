// The entries that open, close and price what the map already has.
#include "context_commands.h"

#include <string.h>

#include "wend/base/error.h"
#include "wend/map/record.h"

bool parse_condition(char *text, Tag *condition, GError **error) {
    const bool negated = *text == '!';
    char *name = text + negated, *sign = strchr(name, '=');
    int value = 1;
    if (!*name || sign == name || strpbrk(name, "<>!"))
        return fail(error, "\"%s\" is none of NAME, NAME=VALUE, !NAME and !NAME=VALUE", text);
    if (sign) {
        *sign = '\0';
        if (!parse_integer(sign + 1, INT_MIN, INT_MAX, &value, error))
            return false;
    }
    *condition = (Tag){name, value, negated};
    return true;
}

static bool run_tag(const Call *call, GError **error) {
    int value;
    if (!*call->words[0])
        return fail(error, "a tag needs a name");
    if (!parse_integer(call->words[1], INT_MIN, INT_MAX, &value, error))
        return false;
    context_set_tag(session_context(call->session), call->words[0], value,
                    lease_for(call, NO_ROOM, NO_ROOM));
    return true;
}

bool remove_named(const Call *call, EntryKind kind, const char *name, const char *noun,
                  GError **error) {
    return remove_entries(session_context(call->session), (ContextEntry){kind, .name = name}) ||
           call->line || fail(error, "there is no %s %s", noun, name);
}

static bool run_untag(const Call *call, GError **error) {
    return remove_named(call, ENTRY_TAG, call->words[0], "tag", error);
}

static bool run_require(const Call *call, GError **error) {
    g_autofree char *text = g_strdup(call->words[0]);
    Tag condition = {0};
    if (!parse_condition(text, &condition, error))
        return false;
    context_require(session_context(call->session), condition, lease_for(call, NO_ROOM, NO_ROOM));
    return true;
}

static bool run_unrequire(const Call *call, GError **error) {
    g_autofree char *text = g_strdup(call->words[0]);
    Tag condition = {0};
    return parse_condition(text, &condition, error) &&
           remove_named(call, ENTRY_ROOM_CONDITION, condition.key, "room condition on", error);
}

static bool find_link(const Call *call, RoomId *from, RoomId *to, GError **error) {
    return find_place(call, call->words[0], from, error) &&
           find_place(call, call->words[1], to, error);
}

static bool run_block(const Call *call, GError **error) {
    RoomId from, to;
    if (!find_link(call, &from, &to, error))
        return false;
    context_ban(session_context(call->session), from, to, lease_for(call, from, to));
    return true;
}

static bool run_unblock(const Call *call, GError **error) {
    ContextEntry ban = {ENTRY_BAN};
    if (call->count == 1)
        return fail(error, "give both FROM and TO, or neither to lift every ban");
    if (call->count && !find_link(call, &ban.from, &ban.to, error))
        return false;
    return remove_entries(session_context(call->session), ban) || call->line ||
           fail(error, "%s link is banned", call->count ? "no such" : "no");
}

// A key, a marker, every room of a name, `here`, or else a group, trace or region.
static bool find_rooms(const Call *call, GArray *rooms, GError **error) {
    static const RecordKind kinds[] = {RECORD_TRACE, RECORD_REGION};
    Context *context = session_context(call->session);
    Map *map = context_map(context);
    const char *word = call->words[0];
    if (context_resolve(context, word, rooms, NULL))
        return true;
    context_rooms_in_group(context, word, rooms);
    for (size_t i = 0; rooms->len == 0 && i < G_N_ELEMENTS(kinds); i++) {
        const Record *record = map_record(map, &(Record){.kind = kinds[i], .key = word});
        if (record)
            map_record_rooms(map, record, rooms);
    }
    RoomId room;
    if (rooms->len == 0 && find_place(call, word, &room, error))
        g_array_append_val(rooms, room);
    return rooms->len > 0;
}

static bool list_rooms(const Call *call, void (*add)(Context *, RoomId, Lease), GError **error) {
    g_autoptr(GArray) rooms = room_ids_new();
    if (!find_rooms(call, rooms, error))
        return false;
    for (guint i = 0; i < rooms->len; i++) {
        const RoomId room = g_array_index(rooms, RoomId, i);
        add(session_context(call->session), room, lease_for(call, NO_ROOM, room));
    }
    return true;
}

static bool unlist_rooms(const Call *call, EntryKind kind, const char *state, GError **error) {
    Context *context = session_context(call->session);
    g_autoptr(GArray) rooms = room_ids_new();
    if (call->count && !find_rooms(call, rooms, error))
        return false;
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < rooms->len; i++)
        g_hash_table_add(named, GUINT_TO_POINTER(g_array_index(rooms, RoomId, i)));
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    context_entries(context, kind, entries);
    const uint64_t before = context_version(context);
    for (guint i = 0; i < entries->len; i++) {
        const ContextEntry *entry = entries->pdata[i];
        if (!call->count || g_hash_table_contains(named, GUINT_TO_POINTER(entry->to)))
            context_remove(context, entry);
    }
    return context_version(context) != before || call->line ||
           fail(error, "%s room is %s", call->count ? "no such" : "no", state);
}

static bool run_avoid(const Call *call, GError **error) {
    return list_rooms(call, context_avoid, error);
}

static bool run_unavoid(const Call *call, GError **error) {
    return unlist_rooms(call, ENTRY_AVOIDED, "avoided", error);
}

static bool run_allow(const Call *call, GError **error) {
    return list_rooms(call, context_allow, error);
}

static bool run_unallow(const Call *call, GError **error) {
    return unlist_rooms(call, ENTRY_ALLOWED, "on the whitelist", error);
}

static bool run_cost(const Call *call, GError **error) {
    int cost;
    RoomId to = NO_ROOM;
    if (!parse_integer(call->words[1], 1, DEAREST_COMMAND, &cost, error) ||
        (call->words[2] && !find_place(call, call->words[2], &to, error)))
        return false;
    context_set_cost(session_context(call->session), call->words[0], to, cost,
                     lease_for(call, NO_ROOM, to));
    return true;
}

static bool run_uncost(const Call *call, GError **error) {
    ContextEntry cost = {ENTRY_COST, .name = call->words[0]};
    if (call->words[1] && !find_place(call, call->words[1], &cost.to, error))
        return false;
    return remove_entries(session_context(call->session), cost) || call->line ||
           fail(error, "no such cost is set for %s", cost.name);
}

#define ROOMS_HELP "ROOMS is a key, a marker, a room name, here, a group, a trace or a region."

const Command entry_commands[] = {
    {.name = "tag",
     .usage = "NAME VALUE",
     .summary = "Set a tag, which opens the exits that need it",
     .example = "#tag ride 1",
     .least = 2,
     .most = 2,
     .run = run_tag},
    {.name = "untag",
     .usage = "NAME",
     .summary = "Remove a tag",
     .example = "#untag ride",
     .least = 1,
     .most = 1,
     .run = run_untag},
    {.name = "require",
     .usage = "CONDITION",
     .summary = "Route only through rooms whose own tags meet a condition",
     .help = "NAME=VALUE needs the tag to be at least VALUE, and NAME alone at least 1. A ! before "
             "either turns it round.",
     .example = "#require !water",
     .least = 1,
     .most = 1,
     .run = run_require},
    {.name = "unrequire",
     .usage = "NAME",
     .summary = "Remove the room conditions on a tag",
     .example = "#unrequire water",
     .least = 1,
     .most = 1,
     .run = run_unrequire},
    {.name = "block",
     .usage = "FROM TO",
     .summary = "Ban the link from one room to another",
     .example = "#block arch court",
     .least = 2,
     .most = 2,
     .run = run_block},
    {.name = "unblock",
     .usage = "[FROM TO]",
     .summary = "Lift the ban on a link, or every ban",
     .example = "#unblock arch court",
     .most = 2,
     .run = run_unblock},
    {.name = "avoid",
     .usage = "ROOMS",
     .summary = "Keep routes out of these rooms",
     .help = ROOMS_HELP,
     .example = "#avoid hollow",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .run = run_avoid},
    {.name = "unavoid",
     .usage = "[ROOMS]",
     .summary = "Stop avoiding these rooms, or any",
     .example = "#unavoid hollow",
     .most = 1,
     .takes_rest = true,
     .run = run_unavoid},
    {.name = "allow",
     .usage = "ROOMS",
     .summary = "Add rooms to the whitelist; while it has any, routes enter no other",
     .help = ROOMS_HELP,
     .example = "#allow town",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .run = run_allow},
    {.name = "unallow",
     .usage = "[ROOMS]",
     .summary = "Take rooms off the whitelist, or empty it",
     .example = "#unallow town",
     .most = 1,
     .takes_rest = true,
     .run = run_unallow},
    {.name = "cost",
     .usage = "COMMAND COST [TO]",
     .summary = "Set what a command costs, wherever it leads or only to one room",
     .help = "Write the command as the map stores it and #path shows it, marks included.",
     .example = "#cost board* 50",
     .least = 2,
     .most = 3,
     .run = run_cost},
    {.name = "uncost",
     .usage = "COMMAND [TO]",
     .summary = "Remove the costs set for a command",
     .example = "#uncost board*",
     .least = 1,
     .most = 2,
     .run = run_uncost},
    {0},
};
