// The one graph: what a context makes of rooms, exits and names.
#include "context_private.h"

#include <string.h>

#include "wend/base/error.h"
#include "wend/base/suggest.h"

static const Entry *find_named(const Context *context, EntryKind kind, const char *name) {
    return context_find(context, (ContextEntry){.kind = kind, .name = name ?: ""});
}

static const Entry *find_room(const Context *context, RoomId id) {
    // Asked for every room drawn or compared, where even making the probe shows.
    if (!context_has(context, ENTRY_ROOM))
        return NULL;
    return context_find(context, (ContextEntry){.kind = ENTRY_ROOM, .to = id});
}

int64_t context_tag(const Context *context, const char *key) {
    const Entry *tag = find_named(context, ENTRY_TAG, key);
    return tag ? tag->public.value : 0;
}

const Room *context_laid_room(const Context *context, RoomId id) {
    const Entry *temporary = find_room(context, id);
    return temporary ? temporary->room : map_room(context->map, id);
}

const Room *context_room(const Context *context, RoomId id) {
    return context_laid_room(context, id) ?: computed_room(context, id);
}

bool context_is_temporary(const Context *context, RoomId id) {
    return find_room(context, id) || context_is_computed(context, id);
}

static bool is_overridden(const Way *way, const Entry *path) {
    for (; path; path = path->older)
        if (!path->hidden && path->public.overrides && ways_send_same(path->public.way, way))
            return true;
    return false;
}

// Appends the room's own exits and its temporary paths.
static void add_exits(const Context *context, const Room *room, GArray *exits) {
    const Entry *paths =
        context_find(context, (ContextEntry){.kind = ENTRY_PATH, .from = room->id});
    if (!paths) {
        g_array_append_vals(exits, room->exits, room->exit_count);
        return;
    }
    for (uint32_t i = 0; i < room->exit_count; i++)
        if (!is_overridden(room->exits[i].way, paths))
            g_array_append_vals(exits, &room->exits[i], 1);
    for (const Entry *path = paths; path; path = path->older)
        if (!path->hidden)
            g_array_append_vals(exits, &(Exit){path->public.way, path->public.to}, 1);
}

void context_laid_exits(const Context *context, RoomId id, GArray *exits) {
    g_array_set_size(exits, 0);
    const Room *room = context_laid_room(context, id);
    if (room || context_is_computed(context, id))
        add_exits(context, room ?: &(Room){.id = id}, exits);
}

void context_exits(const Context *context, RoomId id, GArray *exits) {
    const Room *computed = context_laid_room(context, id) ? NULL : computed_room(context, id);
    if (!computed) {
        context_laid_exits(context, id, exits);
        return;
    }
    Exit resolved[DIR_COUNT];
    for (uint32_t i = 0; i < computed->exit_count; i++) {
        const Way *way = computed->exits[i].way;
        resolved[i] = (Exit){way, context_room_beside(context, id, way->direction)};
    }
    add_exits(context, &(Room){.id = id, .exits = resolved, .exit_count = computed->exit_count},
              g_array_set_size(exits, 0));
}

void context_all_shortcuts(const Context *context, GArray *shortcuts) {
    GTree *stored = context->map->records[RECORD_SHORTCUT];
    for (GTreeNode *node = g_tree_node_first(stored); node; node = g_tree_node_next(node)) {
        const Record *record = g_tree_node_key(node);
        Shortcut shortcut = {{record->way, record->room}, record->room_conditions};
        g_array_append_val(shortcuts, shortcut);
    }
    FOR_ENTRIES(entry, context, ENTRY_SHORTCUT) {
        Shortcut shortcut = {{entry->way, entry->to}, entry->room_conditions};
        g_array_append_val(shortcuts, shortcut);
    }
}

void context_shortcuts(const Context *context, RoomId id, GArray *exits) {
    g_array_set_size(exits, 0);
    const Room *room = context_room(context, id);
    if (!room)
        return;
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(Shortcut));
    context_all_shortcuts(context, all);
    for (guint i = 0; i < all->len; i++) {
        const Shortcut *shortcut = &g_array_index(all, Shortcut, i);
        if (conditions_hold(shortcut->room_conditions, room->tags))
            g_array_append_vals(exits, &shortcut->exit, 1);
    }
}

RoomId context_marker(const Context *context, const char *name) {
    const Entry *marker = find_named(context, ENTRY_MARKER, name);
    return marker ? marker->public.to : map_marker(context->map, name);
}

RoomId context_place(const Context *context, const char *word) {
    Cell cell;
    RoomId id = cell_parse(context, word, &cell) ? context_room_at(context, cell.space, cell.at)
                                                 : map_find_id(context->map, word);
    if (!context_room(context, id))
        id = context_marker(context, word);
    return context_room(context, id) ? id : NO_ROOM;
}

static void find_by_name(Context *context, const char *name, GArray *found) {
    guint start = found->len, kept = start;
    map_rooms_named(context->map, name, found);
    for (guint i = start; i < found->len; i++)
        if (!context_is_temporary(context, g_array_index(found, RoomId, i)))
            g_array_index(found, RoomId, kept++) = g_array_index(found, RoomId, i);
    g_array_set_size(found, kept);
    FOR_ENTRIES(entry, context, ENTRY_ROOM) {
        if (strcmp(context_room(context, entry->to)->name, name) == 0)
            g_array_append_vals(found, &entry->to, 1);
    }
}

static void find_in_any_case(const Context *context, const char *name, GArray *found) {
    g_autofree char *wanted = g_utf8_casefold(name, -1);
    const char *last = NULL;
    bool matches = false;
    for (RoomId id = 1; id < map_id_limit(context->map); id++) {
        const Room *room = context_laid_room(context, id);
        if (room && room->name != last) {
            last = room->name;
            g_autofree char *folded = g_utf8_casefold(last, -1);
            matches = strcmp(folded, wanted) == 0;
        }
        if (room && matches)
            g_array_append_val(found, id);
    }
}

static const char *nearest_word(const Context *context, const char *word) {
    Suggestion suggestion = {.typed = word};
    FOR_ENTRIES(marker, context, ENTRY_MARKER) {
        suggestion_offer(&suggestion, marker->name);
    }
    g_autoptr(GPtrArray) markers = g_ptr_array_new();
    map_records(context->map, RECORD_MARKER, markers);
    for (guint i = 0; i < markers->len; i++)
        suggestion_offer(&suggestion, ((const Record *)markers->pdata[i])->key);
    const char *last = NULL, *longer = NULL;
    for (RoomId id = 1; id < map_id_limit(context->map); id++) {
        const Room *room = context_laid_room(context, id);
        if (!room || !*room->name || room->name == last)
            continue;
        suggestion_offer(&suggestion, last = room->name);
        if (!longer && strlen(word) > 2 && strcasestr(room->name, word))
            longer = room->name;
    }
    return suggestion.best ? suggestion.best : longer;
}

bool context_resolve(Context *context, const char *word, GArray *found, GError **error) {
    guint start = found->len;
    RoomId place = context_place(context, word);
    if (place != NO_ROOM)
        g_array_append_val(found, place);
    if (found->len == start && *word)
        find_by_name(context, word, found);
    if (found->len == start && *word)
        find_in_any_case(context, word, found);
    if (found->len > start)
        return true;

    g_autofree char *misfit = cell_explain_key(context, word);
    if (misfit)
        return fail(error, "there is no room %s: %s", word, misfit);
    RoomId marked = context_marker(context, word);
    if (marked != NO_ROOM)
        return fail(error, "marker '%s' names room %s, which is not on the map", word,
                    map_key(context->map, marked));
    const char *nearest = nearest_word(context, word);
    if (nearest)
        return fail(error, "no room or marker is called '%s'; did you mean '%s'?", word, nearest);
    return fail(error, "no room or marker is called '%s'", word);
}

void context_rooms_in_group(Context *context, const char *group, GArray *found) {
    if (!*group)
        return;
    const guint before = found->len;
    g_autoptr(GPtrArray) temporary = g_ptr_array_new();
    context_entries(context, ENTRY_ROOM, temporary);
    for (guint i = 0; i < temporary->len; i++) {
        const RoomId room = ((const ContextEntry *)temporary->pdata[i])->to;
        if (g_str_equal(context_room(context, room)->group, group))
            g_array_append_val(found, room);
    }
    if (found->len == before)
        map_rooms_in_group(context_map(context), group, found);
}
