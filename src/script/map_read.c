#include "map_tables.h"

#include <string.h>

#include "wend/session/guest.h"

Context *api_context(lua_State *lua) {
    return session_context(api_session(lua));
}

Map *api_map(lua_State *lua) {
    return context_map(api_context(lua));
}

int call_command(lua_State *lua, const char *name, const char *const *words) {
    GError *error = NULL;
    const GuestArguments arguments = {words, g_strv_length((char **)words)};
    if (!session_call(api_session(lua), name, arguments, &error))
        return api_refuse(lua, error);
    lua_pushboolean(lua, true);
    return 1;
}

int call_with_arguments(lua_State *lua, const char *name, int least, int most) {
    lua_settop(lua, most);
    const char **words = lua_newuserdatauv(lua, (most + 1) * sizeof(char *), 0);
    int count = 0;
    for (; count < most && (count < least || !lua_isnil(lua, count + 1)); count++)
        words[count] = api_text(lua, count + 1);
    words[count] = NULL;
    return call_command(lua, name, words);
}

static void make_room_on_stack(lua_State *lua) {
    luaL_checkstack(lua, LUA_MINSTACK, "a table is too large");
}

static void expect(lua_State *lua, int slot, int type, const char *what) {
    if (lua_type(lua, slot) != type)
        luaL_error(lua, "%s must be a %s, not a %s", what, lua_typename(lua, type),
                   luaL_typename(lua, slot));
}

static const char *text_at(lua_State *lua, int slot, const char *what) {
    expect(lua, slot, LUA_TSTRING, what);
    const char *text = lua_tostring(lua, slot);
    if (!g_utf8_validate_len(text, lua_rawlen(lua, slot), NULL))
        luaL_error(lua, "%s is not UTF-8 text", what);
    return text;
}

static int64_t integer_at(lua_State *lua, int slot, const char *what) {
    int whole;
    const int64_t number = lua_tointegerx(lua, slot, &whole);
    if (!whole)
        luaL_error(lua, "%s must be a whole number", what);
    return number;
}

static bool declares(const char *fields, const char *name) {
    for (const char *at = fields; *name && (at = strstr(at, name)); at++)
        if ((at == fields || at[-1] == ' ') && strspn(at + strlen(name), "?:") > 0)
            return true;
    return false;
}

int required_table(lua_State *lua, int index, const char *fields) {
    make_room_on_stack(lua);
    if (!lua_istable(lua, index))
        luaL_error(lua, "give a table {%s}, not a %s", fields, luaL_typename(lua, index));
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        const char *name = text_at(lua, -2, "a field's name");
        if (!declares(fields, name))
            luaL_error(lua, "there is no field '%s' in {%s}", name, fields);
    }
    return index;
}

int optional_table(lua_State *lua, int index, const char *fields) {
    return lua_isnoneornil(lua, index) ? 0 : required_table(lua, index, fields);
}

int field_slot(lua_State *lua, int table, const char *name, int type) {
    if (!table)
        return 0;
    make_room_on_stack(lua);
    if (lua_getfield(lua, table, name) == LUA_TNIL) {
        lua_pop(lua, 1);
        return 0;
    }
    if (type != LUA_TNONE)
        expect(lua, -1, type, name);
    return lua_gettop(lua);
}

const char *text_field(lua_State *lua, int table, const char *name) {
    const int slot = field_slot(lua, table, name, LUA_TNONE);
    return slot ? text_at(lua, slot, name) : NULL;
}

const char *word_field(lua_State *lua, int table, const char *name) {
    const char *text = text_field(lua, table, name);
    if (!text || !*text)
        luaL_error(lua, "%s is missing", name);
    return text;
}

int64_t integer_field(lua_State *lua, int table, const char *name, int64_t least, int64_t absent) {
    const int slot = field_slot(lua, table, name, LUA_TNONE);
    const int64_t number = slot ? integer_at(lua, slot, name) : absent;
    if (slot && number < least)
        luaL_error(lua, "%s must be at least %I", name, (lua_Integer)least);
    return number;
}

static int32_t small_field(lua_State *lua, int table, const char *name, int32_t least,
                           int32_t absent) {
    const int64_t number = integer_field(lua, table, name, least, absent);
    if (number > INT32_MAX)
        luaL_error(lua, "%s must be at most %d", name, INT32_MAX);
    return (int32_t)number;
}

bool flag_field(lua_State *lua, int table, const char *name) {
    const int slot = field_slot(lua, table, name, LUA_TBOOLEAN);
    return slot && lua_toboolean(lua, slot);
}

static void *space(lua_State *lua, size_t size) {
    make_room_on_stack(lua);
    return memset(lua_newuserdatauv(lua, size, 0), 0, size);
}

static uint32_t count_pairs(lua_State *lua, int table) {
    uint32_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
        count++;
    return count;
}

void *list_space(lua_State *lua, int list, size_t item_size, uint32_t *count) {
    *count = list ? count_pairs(lua, list) : 0;
    if (list && *count != lua_rawlen(lua, list))
        luaL_error(lua, "a list must have the keys 1..n and no other");
    return space(lua, (*count + 1) * item_size);
}

int list_item(lua_State *lua, int list, uint32_t i) {
    make_room_on_stack(lua);
    lua_rawgeti(lua, list, i + 1);
    return lua_gettop(lua);
}

const char **read_texts(lua_State *lua, int list, uint32_t *count) {
    const char **texts = list_space(lua, list, sizeof *texts, count);
    for (uint32_t i = 0; i < *count; i++)
        texts[i] = text_at(lua, list_item(lua, list, i), "each item of the list");
    return list ? texts : NULL;
}

Tag read_condition(lua_State *lua, int index) {
    const int table = required_table(lua, index, CONDITION_FIELDS);
    return (Tag){word_field(lua, table, "key"), integer_field(lua, table, "value", INT64_MIN, 1),
                 flag_field(lua, table, "negated")};
}

Tags read_conditions(lua_State *lua, int list) {
    uint32_t count;
    Tag *items = list_space(lua, list, sizeof *items, &count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = read_condition(lua, list_item(lua, list, i));
    return (Tags){items, count};
}

const char *read_command(lua_State *lua, int table) {
    const char *command = word_field(lua, table, "command");
    const Way *way = map_way(api_map(lua), &(Way){.command = command});
    if (way->part_count == 0)
        luaL_error(lua, "an exit needs a command");
    if (strpbrk(command, "\r\n"))
        luaL_error(lua, "an exit's command cannot hold a line break");
    if ((way->part_count > 1 || way->scripted) && !flag_field(lua, table, "compound"))
        luaL_error(lua, "'%s' is several commands or a scripted one; that needs compound = true",
                   command);
    return command;
}

Exit read_exit(lua_State *lua, int index) {
    const int table = required_table(lua, index, EXIT_FIELDS);
    Way way = {
        .command = read_command(lua, table),
        .opener = text_field(lua, table, "opener"),
        .conditions = read_conditions(lua, field_slot(lua, table, "conditions", LUA_TTABLE)),
        .cost = small_field(lua, table, "cost", 0, 1),
    };
    for (const NamedFlag *named = way_flags; named->name; named++)
        way.flags |= flag_field(lua, table, named->name) ? named->flag : 0;
    const char *to = text_field(lua, table, "to");
    return (Exit){map_way(api_map(lua), &way), to ? map_target_id(api_map(lua), to) : NO_ROOM};
}

// Tag and Datum both start with their key. Lua's own order differs from run to run.
static int by_key(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static Tags read_tags(lua_State *lua, int table) {
    if (!table)
        return (Tags){0};
    Tag *items = space(lua, count_pairs(lua, table) * sizeof *items);
    uint32_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
        items[count++] = (Tag){text_at(lua, -2, "a tag's name"), integer_at(lua, -1, "a tag")};
    qsort(items, count, sizeof *items, by_key);
    return (Tags){items, count};
}

static void read_data(lua_State *lua, int table, RoomDetails *details) {
    if (!table)
        return;
    Datum *data = space(lua, count_pairs(lua, table) * sizeof *data);
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
        data[details->data_count++] =
            (Datum){text_at(lua, -2, "a name in data"), text_at(lua, -1, "a value in data")};
    qsort(data, details->data_count, sizeof *data, by_key);
    details->data = data;
}

Room read_room(lua_State *lua, int index) {
    const int table = required_table(lua, index, ROOM_FIELDS);
    RoomDetails *details = space(lua, sizeof *details);
    *details = (RoomDetails){
        .description = text_field(lua, table, "description"),
        .note = text_field(lua, table, "note"),
        .game_id = text_field(lua, table, "game_id"),
        .placed = field_slot(lua, table, "x", LUA_TNONE) || field_slot(lua, table, "y", LUA_TNONE),
        .x = small_field(lua, table, "x", INT32_MIN, 0),
        .y = small_field(lua, table, "y", INT32_MIN, 0),
        .z = small_field(lua, table, "z", INT32_MIN, 0),
    };
    Room room = {
        .key = word_field(lua, table, "key"),
        .name = text_field(lua, table, "name"),
        .group = text_field(lua, table, "group"),
        .tags = read_tags(lua, field_slot(lua, table, "tags", LUA_TTABLE)),
        .details = details,
    };
    if (g_strcmp0(room.key, UNMAPPED_KEY) == 0)
        luaL_error(lua, "'%s' cannot be a room's key", room.key);
    read_data(lua, field_slot(lua, table, "data", LUA_TTABLE), details);
    const int list = field_slot(lua, table, "exits", LUA_TTABLE);
    Exit *exits = list_space(lua, list, sizeof *exits, &room.exit_count);
    for (uint32_t i = 0; i < room.exit_count; i++)
        exits[i] = read_exit(lua, list_item(lua, list, i));
    room.exits = exits;
    return room;
}

RoomId read_place(lua_State *lua, const char *word) {
    GError *error = NULL;
    RoomId room = NO_ROOM;
    if (!mapping_find_place(api_session(lua), word, &room, &error))
        api_raise(lua, error);
    return room;
}

RoomId read_stored_place(lua_State *lua, const char *word) {
    GError *error = NULL;
    RoomId room = NO_ROOM;
    if (!mapping_find_stored(api_session(lua), word, &room, &error))
        api_raise(lua, error);
    return room;
}

static RoomList resolve(lua_State *lua, const char *const *words, GError **error) {
    g_autoptr(GArray) ids = room_ids_new();
    for (RoomId room; *words; words++) {
        if (context_resolve(api_context(lua), *words, ids, NULL))
            continue;
        if (!mapping_find_place(api_session(lua), *words, &room, error))
            return (RoomList){0};
        g_array_append_val(ids, room);
    }
    RoomId *kept = space(lua, ids->len * sizeof *kept);
    for (guint i = 0; i < ids->len; i++)
        kept[i] = g_array_index(ids, RoomId, i);
    return (RoomList){kept, ids->len};
}

RoomList read_places(lua_State *lua, int index) {
    uint32_t count;
    const char *one[] = {lua_istable(lua, index) ? NULL : text_at(lua, index, "a place"), NULL};
    GError *error = NULL;
    const RoomList rooms = resolve(lua, one[0] ? one : read_texts(lua, index, &count), &error);
    if (error)
        api_raise(lua, error);
    return rooms;
}
