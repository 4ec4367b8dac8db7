// The #map commands that make, change and remove records.
#include "map_edit.h"

#include <string.h>

enum {
    MOST_WORDS = 64
};

static const RecordField *find_field(const RecordSchema *schema, const char *name, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (uint32_t i = 0; i < schema->field_count; i++) {
        const RecordField *field = &schema->fields[i];
        if (field->identifies)
            continue;
        if (is_word(name, field->name))
            return field;
        g_string_append_printf(known, "%s%s", known->len > 0 ? ", " : "", field->name);
    }
    fail(error, "a %s has no '%s' to set; it has %s", schema->name, name, known->str);
    return NULL;
}

// Lists are typed with keys, markers or names, and are stored with keys.
static bool resolve_list(const Call *call, Record *draft, FieldType type, GError **error) {
    const Map *map = map_of(call);
    for (uint32_t i = 0; type == FIELD_ROOMS && i < draft->rooms.count; i++) {
        RoomId *room = (RoomId *)&draft->rooms.ids[i];
        if (!find_stored_room(call, map_key(map, *room), room, error))
            return false;
    }
    for (uint32_t i = 0; type == FIELD_ITEMS && i < draft->items.count; i++) {
        RegionItem *item = (RegionItem *)&draft->items.items[i];
        RoomId room;
        if (item->is_group)
            continue;
        if (!find_stored_room(call, item->name, &room, error))
            return false;
        item->name = map_key(map, room);
    }
    return true;
}

static bool set_field(const Call *call, unsigned at, ListReader *reader, GStringChunk *copies,
                      Record *draft, GError **error) {
    const RecordField *field = find_field(record_schema(draft->kind), call->words[at], error);
    const char *value = call->words[at + 1];
    if (!field)
        return false;
    if (field->type == FIELD_ROOM)
        return find_stored_room(call, value, &draft->room, error);
    char *copy =
        field_is_plain(field) ? g_string_chunk_insert(copies, value) : copy_list(copies, value);
    return list_read_field(reader, copy, field, draft, error) &&
           resolve_list(call, draft, field->type, error);
}

static bool put_record(const Call *call, Record *draft, GError **error) {
    Map *map = map_of(call);
    const bool needs_room = draft->kind == RECORD_MARKER || draft->kind == RECORD_SHORTCUT;
    if (draft->kind != RECORD_INFO && !draft->room && !*draft->key)
        return fail(error, "a %s needs a name", record_schema(draft->kind)->name);
    if (draft->kind == RECORD_SHORTCUT && !(draft->command && *draft->command))
        return fail(error, "a shortcut needs a command");
    if (needs_room && !draft->room && !find_stored_room(call, NULL, &draft->room, error))
        return false;
    g_autofree char *name = describe_record(map, draft);
    g_autofree char *room = describe_room(session_context(call->session), draft->room);
    char *words = edit_begin(call, "%s %s%s%s", map_record(map, draft) ? "changed" : "made", name,
                             needs_room ? " for " : "", needs_room ? room : "");
    map_put_record(map, draft);
    return edit_end(call, words);
}

// The record as the map has it, or a new one.
static Record draft_record(const Map *map, Record identity) {
    const Record *old = map_record(map, &identity);
    identity.cost = identity.count = 1;
    return old ? *old : identity;
}

static bool run_set(const Call *call, GError **error) {
    if (is_word(call->words[0], "room"))
        return set_room_fields(call, error);
    if (is_word(call->words[0], "exit"))
        return set_exit_fields(call, error);
    Record draft;
    unsigned used;
    if (!parse_identity(call, &draft, &used, error) ||
        (call->count > used && !has_pairs(call, used, error)))
        return false;
    draft = draft_record(map_of(call), draft);
    g_autoptr(ListReader) reader = list_reader_new(map_of(call));
    g_autoptr(GStringChunk) copies = g_string_chunk_new(256);
    for (unsigned i = used; i < call->count; i += 2)
        if (!set_field(call, i, reader, copies, &draft, error))
            return false;
    return put_record(call, &draft, error);
}

static bool remove_record(const Call *call, const Record *identity, GError **error) {
    if (!existing_record(map_of(call), identity, error))
        return false;
    g_autofree char *name = describe_record(map_of(call), identity);
    char *words = edit_begin(call, "removed %s", name);
    map_remove_record(map_of(call), identity);
    return edit_end(call, words);
}

static bool run_remove(const Call *call, GError **error) {
    if (is_word(call->words[0], "room"))
        return fail(error, "a room is removed with #map delete");
    if (is_word(call->words[0], "exit"))
        return remove_exit(call, error);
    Record identity;
    unsigned used;
    if (!parse_identity(call, &identity, &used, error))
        return false;
    if (call->count > used)
        return fail(error, "'%s' is one word too many; put {} around a name of many words",
                    call->words[used]);
    return remove_record(call, &identity, error);
}

static bool run_mark(const Call *call, GError **error) {
    Record draft =
        draft_record(map_of(call), (Record){.kind = RECORD_MARKER, .key = call->words[0]});
    if (!*draft.key)
        return fail(error, "a marker needs a name");
    if (!find_stored_room(call, word_at(call, 1), &draft.room, error))
        return false;
    const Room *namesake = map_room(map_of(call), map_find_id(map_of(call), draft.key));
    if (namesake && namesake->id != draft.room)
        return fail(error, "%s is the key of another room, which #walk would go to", draft.key);
    return put_record(call, &draft, error);
}

static bool run_unmark(const Call *call, GError **error) {
    return remove_record(call, &(Record){.kind = RECORD_MARKER, .key = call->words[0]}, error);
}

// The lists of a route, trace or region while they are being changed.
typedef struct {
    Record record;
    GArray *rooms, *items;
} Members;

static Members members_of(Record record) {
    return (Members){record,
                     g_array_append_vals(room_ids_new(), record.rooms.ids, record.rooms.count),
                     g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(RegionItem)),
                                         record.items.items, record.items.count)};
}

static void members_clear(Members *members) {
    g_array_unref(members->rooms);
    g_array_unref(members->items);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Members, members_clear)

static const Record *members_record(Members *members) {
    members->record.rooms = room_list(members->rooms);
    members->record.items =
        (RegionItems){(const RegionItem *)members->items->data, members->items->len};
    return &members->record;
}

// Whether the lists named the room.
static bool members_strike(Members *members, const Map *map, RoomId room) {
    const guint before = members->rooms->len + members->items->len;
    for (guint i = members->rooms->len; i-- > 0;)
        if (g_array_index(members->rooms, RoomId, i) == room)
            g_array_remove_index(members->rooms, i);
    for (guint i = members->items->len; i-- > 0;) {
        const RegionItem *item = &g_array_index(members->items, RegionItem, i);
        if (!item->is_group && g_str_equal(item->name, map_key(map, room)))
            g_array_remove_index(members->items, i);
    }
    return members->rooms->len + members->items->len < before;
}

static bool members_hold(Members *members, Map *map, RoomId room) {
    g_autoptr(GArray) rooms = room_ids_new();
    map_record_rooms(map, members_record(members), rooms);
    for (guint i = 0; i < rooms->len; i++)
        if (g_array_index(rooms, RoomId, i) == room)
            return true;
    return false;
}

static bool change_members(const Call *call, bool adds, GError **error) {
    Map *map = map_of(call);
    Record identity = {.key = call->words[1]};
    RoomId room;
    if (!parse_kind(call->words[0], &identity.kind, NULL) ||
        (identity.kind != RECORD_ROUTE && identity.kind != RECORD_TRACE &&
         identity.kind != RECORD_REGION))
        return fail(error, "rooms belong to a route, trace or region, not '%s'", call->words[0]);
    if (!find_stored_room(call, word_at(call, 2), &room, error) ||
        (!adds && !existing_record(map, &identity, error)))
        return false;
    g_auto(Members) members = members_of(draft_record(map, identity));
    g_autofree char *name = describe_record(map, &identity);
    g_autofree char *room_name = describe_room(session_context(call->session), room);
    // A route may pass a room twice. For the others this is no error, as triggers often repeat it.
    if (members_hold(&members, map, room) == adds && !(adds && identity.kind == RECORD_ROUTE)) {
        if (!call->line)
            session_notice(call->session, "That room is %s in %s.", adds ? "already" : "not", name);
        return true;
    }
    if (!adds || identity.kind == RECORD_REGION)
        members_strike(&members, map, room);
    // A region may hold the room by way of its group.
    if (identity.kind == RECORD_REGION && members_hold(&members, map, room) != adds)
        g_array_append_vals(members.items, &(RegionItem){map_key(map, room), .negated = !adds}, 1);
    else if (identity.kind != RECORD_REGION && adds)
        g_array_append_val(members.rooms, room);
    char *words = edit_begin(call, adds ? "added %s to %s" : "dropped %s from %s", room_name, name);
    map_put_record(map, members_record(&members));
    return edit_end(call, words);
}

static bool run_add(const Call *call, GError **error) {
    return change_members(call, true, error);
}

static bool run_drop(const Call *call, GError **error) {
    return change_members(call, false, error);
}

unsigned forget_room_in_records(Map *map, RoomId room) {
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++)
        map_records_at(map, kind, room, records);
    unsigned count = records->len;
    for (guint i = 0; i < records->len; i++)
        map_remove_record(map, records->pdata[i]);

    g_ptr_array_set_size(records, 0);
    map_records(map, RECORD_ROUTE, records);
    map_records(map, RECORD_TRACE, records);
    map_records(map, RECORD_REGION, records);
    for (guint i = 0; i < records->len; i++) {
        g_auto(Members) members = members_of(*(const Record *)records->pdata[i]);
        if (members_strike(&members, map, room)) {
            map_put_record(map, members_record(&members));
            count++;
        }
    }
    return count;
}

const Command map_record_commands[] = {
    {.name = "map mark",
     .usage = "NAME [ROOM]",
     .summary = "Name a room, for #walk",
     .example = "#map mark bank",
     .least = 1,
     .most = 2,
     .run = run_mark},
    {.name = "map unmark",
     .usage = "NAME",
     .summary = "Remove a marker",
     .example = "#map unmark bank",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .run = run_unmark},
    {.name = "map add",
     .usage = "KIND NAME [ROOM]",
     .summary = "Add a room to a route, trace or region, which is made if need be",
     .example = "#map add trace pedlar",
     .least = 2,
     .most = 3,
     .run = run_add},
    {.name = "map drop",
     .usage = "KIND NAME [ROOM]",
     .summary = "Take a room out of a route, trace or region",
     .example = "#map drop trace pedlar",
     .least = 2,
     .most = 3,
     .run = run_drop},
    {.name = "map set",
     .usage = "KIND NAME... [FIELD VALUE]...",
     .summary = "Make or change a record, or change a room or an exit",
     .help =
         "A landmark is named by room and type, a snapshot by room, type and value, an exit by "
         "room and command, and the rest by their key. A field that is not known lists the others.",
     .example = "#map set exit here north cost 5 conditions {sect;climb=30}",
     .least = 1,
     .most = MOST_WORDS,
     .run = run_set},
    {.name = "map remove",
     .usage = "KIND NAME...",
     .summary = "Remove a record or an exit",
     .example = "#map remove trace pedlar",
     .least = 1,
     .most = 4,
     .run = run_remove},
    {0},
};
