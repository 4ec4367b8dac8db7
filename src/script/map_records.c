// wend.map: markers, routes and every other kind of record, by their schema.
#include "map_tables.h"

#include "wend/map/find.h"

#define ITEM_FIELDS "name: string, is_group?: boolean, negated?: boolean"
#define RECORD_FIELDS                                                                              \
    "key?: string, name?: string, room?: string, group?: string, description?: string, "           \
    "message?: string, type?: string, value?: string, command?: string, compound?: boolean, "      \
    "conditions?: wend.Condition[], room_conditions?: wend.Condition[], rooms?: string[], "        \
    "items?: wend.RegionItem[], cost?: integer, time?: integer, count?: integer"

static RecordKind read_kind(lua_State *lua) {
    GError *error = NULL;
    RecordKind kind;
    if (!mapping_parse_kind(api_text(lua, 1), &kind, &error))
        api_raise(lua, error);
    return kind;
}

static RegionItems read_items(lua_State *lua, int list) {
    uint32_t count;
    RegionItem *items = list_space(lua, list, sizeof *items, &count);
    for (uint32_t i = 0; i < count; i++) {
        const int item = required_table(lua, list_item(lua, list, i), ITEM_FIELDS);
        items[i] = (RegionItem){word_field(lua, item, "name"), flag_field(lua, item, "is_group"),
                                flag_field(lua, item, "negated")};
    }
    return (RegionItems){items, count};
}

static RoomList read_keys(lua_State *lua, int list) {
    uint32_t count;
    const char **keys = read_texts(lua, list, &count);
    RoomId *ids = list_space(lua, list, sizeof *ids, &count);
    for (uint32_t i = 0; i < count; i++)
        ids[i] = map_id(api_map(lua), keys[i]);
    return (RoomList){ids, count};
}

static void read_field(lua_State *lua, int table, const RecordField *field, Record *record) {
    const char *name = field->name;
    switch (field->type) {
    case FIELD_TEXT:
        RECORD_FIELD(const char *, record, field) = text_field(lua, table, name) ?: "";
        break;
    case FIELD_NUMBER:
        RECORD_FIELD(int64_t, record, field) =
            integer_field(lua, table, name, 0, field->offset == offsetof(Record, cost));
        break;
    case FIELD_ROOM:
        RECORD_FIELD(RoomId, record, field) = map_id(api_map(lua), word_field(lua, table, name));
        break;
    case FIELD_ROOMS:
        RECORD_FIELD(RoomList, record, field) =
            read_keys(lua, field_slot(lua, table, name, LUA_TTABLE));
        break;
    case FIELD_TAGS:
        RECORD_FIELD(Tags, record, field) =
            read_conditions(lua, field_slot(lua, table, name, LUA_TTABLE));
        break;
    case FIELD_ITEMS:
        RECORD_FIELD(RegionItems, record, field) =
            read_items(lua, field_slot(lua, table, name, LUA_TTABLE));
        break;
    }
}

// The kind's own fields, as required_table takes them.
static const char *fields_of(lua_State *lua, RecordKind kind) {
    const RecordSchema *schema = record_schema(kind);
    lua_pushstring(lua, kind == RECORD_SHORTCUT ? "compound?" : "");
    for (uint32_t i = 0; i < schema->field_count; i++) {
        lua_pushfstring(lua, "%s%s?", lua_rawlen(lua, -1) ? ", " : "", schema->fields[i].name);
        lua_concat(lua, 2);
    }
    return lua_tostring(lua, -1);
}

// From the first two arguments. A key alone will do for an identity.
static Record read_record(lua_State *lua, bool identity_only) {
    Record record = {.kind = read_kind(lua)};
    const RecordSchema *schema = record_schema(record.kind);
    lua_settop(lua, 2);
    if (identity_only && !lua_istable(lua, 2)) {
        const char *key = api_optional_text(lua, 2);
        lua_newtable(lua);
        set_text(lua, "key", key);
        lua_replace(lua, 2);
    }
    required_table(lua, 2, fields_of(lua, record.kind));
    for (uint32_t i = 0; i < schema->field_count; i++)
        if (schema->fields[i].identifies || !identity_only)
            read_field(lua, 2, &schema->fields[i], &record);
    if (schema->fields[0].identifies && schema->fields[0].type == FIELD_TEXT)
        word_field(lua, 2, "key");
    return record;
}

static void push_items(lua_State *lua, RegionItems items) {
    lua_newtable(lua);
    for (uint32_t i = 0; i < items.count; i++) {
        lua_newtable(lua);
        set_text(lua, "name", items.items[i].name);
        set_flag(lua, "is_group", items.items[i].is_group);
        set_flag(lua, "negated", items.items[i].negated);
        append_item(lua);
    }
}

static void set_field(lua_State *lua, const Record *record, const RecordField *field) {
    switch (field->type) {
    case FIELD_TEXT:
        set_text(lua, field->name, RECORD_FIELD(const char *, record, field));
        break;
    case FIELD_NUMBER:
        set_integer(lua, field->name, RECORD_FIELD(int64_t, record, field));
        break;
    case FIELD_ROOM:
        set_key(lua, field->name, RECORD_FIELD(RoomId, record, field));
        break;
    case FIELD_TAGS:
        set_conditions(lua, field->name, RECORD_FIELD(Tags, record, field));
        break;
    case FIELD_ROOMS:
        push_keys(lua, RECORD_FIELD(RoomList, record, field));
        lua_setfield(lua, -2, field->name);
        break;
    case FIELD_ITEMS:
        push_items(lua, RECORD_FIELD(RegionItems, record, field));
        lua_setfield(lua, -2, field->name);
        break;
    }
}

static void push_record(lua_State *lua, const Record *record) {
    const RecordSchema *schema = record_schema(record->kind);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    for (uint32_t i = 0; i < schema->field_count; i++)
        set_field(lua, record, &schema->fields[i]);
    if (record->kind == RECORD_SHORTCUT)
        set_command(lua, record->way);
}

static const Record *named_record(lua_State *lua) {
    const Record identity = read_record(lua, true);
    return map_record(api_map(lua), &identity);
}

static int get_record(lua_State *lua) {
    const Record *record = named_record(lua);
    if (record)
        push_record(lua, record);
    else
        lua_pushnil(lua);
    return 1;
}

static int list_records(lua_State *lua) {
    const RecordKind kind = read_kind(lua);
    const char *text = api_optional_text(lua, 2) ?: "";
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    find_records(api_map(lua), kind, text, found);
    lua_createtable(lua, (int)found->len, 0);
    for (guint i = 0; i < found->len; i++) {
        push_record(lua, found->pdata[i]);
        append_item(lua);
    }
    return 1;
}

static int list_members(lua_State *lua) {
    const Record *record = named_record(lua);
    if (!record)
        return luaL_error(lua, "there is no such %s", lua_tostring(lua, 1));
    g_autoptr(GArray) ids = room_ids_new();
    map_record_rooms(api_map(lua), record, ids);
    push_keys(lua, room_list(ids));
    return 1;
}

static void begin_edit(lua_State *lua, const char *verb, const Record *record) {
    mapping_begin_edit(api_session(lua), verb, record_schema(record->kind)->name,
                       record->key && *record->key ? record->key : record->type ?: "");
}

static int put_record(lua_State *lua) {
    Record record = read_record(lua, false);
    if (record.room)
        record.room = read_stored_place(lua, map_key(api_map(lua), record.room));
    if (record.kind == RECORD_SHORTCUT)
        read_command(lua, 2);
    luaL_argcheck(lua, record.cost <= INT32_MAX, 2, "the cost is too high");
    begin_edit(lua, "stored the", &record);
    map_put_record(api_map(lua), &record);
    mapping_end_edit(api_session(lua));
    return 0;
}

static int remove_record(lua_State *lua) {
    const Record *record = named_record(lua);
    if (record) {
        begin_edit(lua, "removed the", record);
        map_remove_record(api_map(lua), record);
        mapping_end_edit(api_session(lua));
    }
    lua_pushboolean(lua, record != NULL);
    return 1;
}

#define IDENTITY "kind: string, identity?: string|wend.Record"

static const ApiFunction functions[] = {
    {"map.records", "kind: string, text?: string", "records: wend.Record[]",
     "Each marker, route, trace, region, shortcut, landmark, variable, snapshot or info that holds "
     "the text.",
     list_records},
    {"map.record", IDENTITY, "record: wend.Record?",
     "One record, by its key or by a table of the fields that identify it.", get_record},
    {"map.members", "kind: string, key: string", "keys: string[]",
     "The rooms of a route, trace or region.", list_members},
    {"map.put_record", "kind: string, record: wend.Record", NULL,
     "Stores a record, in place of all of the one that it identifies.", put_record},
    {"map.remove_record", IDENTITY, "removed: boolean", "Removes a record.", remove_record},
    {0},
};

static const ApiType types[] = {
    {"wend.Record", RECORD_FIELDS, "Each kind has the fields that `#map set` gives it."},
    {"wend.RegionItem", ITEM_FIELDS, "Adds a room or a group to a region, or takes it out again."},
    {0},
};

const ApiModule map_records_module = {"The map's records", functions, types};
