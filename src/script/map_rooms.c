// wend.map: rooms and exits.
#include "map_tables.h"

#include "wend/map/find.h"

#define FILTER_FIELDS "name?: string, group?: string, tag?: string, game_id?: string"

enum {
    USUAL_FINDS = 20
};

static int get_room(lua_State *lua) {
    GError *error = NULL;
    RoomId id;
    if (!mapping_find_place(api_session(lua), api_optional_text(lua, 1) ?: "here", &id, &error))
        return api_refuse(lua, error);
    const Room *room = context_room(api_context(lua), id);
    if (!room)
        return 0;
    push_room(lua, room);
    return 1;
}

static bool agrees(const char *wanted, const char *text) {
    return !wanted || g_str_equal(wanted, text);
}

static int list_rooms(lua_State *lua) {
    const int filter = optional_table(lua, 1, FILTER_FIELDS);
    const char *name = text_field(lua, filter, "name"), *group = text_field(lua, filter, "group");
    const char *game_id = text_field(lua, filter, "game_id");
    const Tag tag = {text_field(lua, filter, "tag"), 1};
    const Context *context = api_context(lua);
    g_autoptr(GArray) ids = room_ids_new();
    for (RoomId id = 1, limit = map_id_limit(api_map(lua)); id < limit; id++) {
        const Room *room = context_room(context, id);
        if (room && agrees(name, room->name) && agrees(group, room->group) &&
            agrees(game_id, room->details->game_id) &&
            conditions_hold((Tags){&tag, tag.key != NULL}, room->tags))
            g_array_append_val(ids, id);
    }
    push_keys(lua, room_list(ids));
    return 1;
}

static int list_exits(lua_State *lua) {
    const RoomId id = read_place(lua, api_optional_text(lua, 1) ?: "here");
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(Exit));
    context_exits(api_context(lua), id, exits);
    push_exits(lua, (const Exit *)(void *)exits->data, exits->len);
    context_shortcuts(api_context(lua), id, exits);
    push_exits(lua, (const Exit *)(void *)exits->data, exits->len);
    return 2;
}

static int list_entrances(lua_State *lua) {
    const RoomId id = read_place(lua, api_text(lua, 1));
    g_autoptr(GArray) ids = room_ids_new();
    map_rooms_leading_to(api_map(lua), id, ids);
    push_keys(lua, room_list(ids));
    return 1;
}

static int find(lua_State *lua) {
    const char *text = api_text(lua, 1);
    const lua_Integer most = luaL_optinteger(lua, 2, USUAL_FINDS);
    luaL_argcheck(lua, most > 0, 2, "must be at least 1");
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(FoundRoom));
    const uint32_t total =
        find_rooms(api_context(lua), text, nav_position(session_nav(api_session(lua))),
                   (uint32_t)MIN(most, INT32_MAX), found);
    lua_newtable(lua);
    for (guint i = 0; i < found->len; i++) {
        const FoundRoom *room = &g_array_index(found, FoundRoom, i);
        lua_newtable(lua);
        set_key(lua, "key", room->room);
        set_text(lua, "field", room->field);
        set_text(lua, "text", room->text);
        if (room->cost != FOUND_NO_WAY)
            set_integer(lua, "cost", room->cost);
        append_item(lua);
    }
    lua_pushinteger(lua, total);
    return 2;
}

static void check_storable(lua_State *lua, RoomId id) {
    if (context_is_temporary(api_context(lua), id))
        read_stored_place(lua, map_key(api_map(lua), id));
}

static int put_room(lua_State *lua) {
    const Room room = read_room(lua, 1);
    check_storable(lua, map_find_id(api_map(lua), room.key));
    for (uint32_t i = 0; i < room.exit_count; i++)
        check_storable(lua, room.exits[i].to);
    mapping_begin_edit(api_session(lua), "stored", "the room", room.key);
    map_put_room(api_map(lua), &room);
    mapping_end_edit(api_session(lua));
    return 0;
}

static int new_key(lua_State *lua) {
    lua_pushstring(lua, map_key(api_map(lua), map_fresh_id(api_map(lua))));
    return 1;
}

static int put_exit(lua_State *lua) {
    const RoomId id = read_stored_place(lua, api_text(lua, 1));
    const Exit exit = read_exit(lua, 2);
    check_storable(lua, exit.to);
    const Room *room = map_room(api_map(lua), id);
    uint32_t index = 0;
    while (index < room->exit_count && !ways_send_same(room->exits[index].way, exit.way))
        index++;
    mapping_begin_edit(api_session(lua), "stored", "an exit of", room->key);
    map_put_exit(api_map(lua), id, index, exit);
    mapping_end_edit(api_session(lua));
    return 0;
}

static int remove_exit(lua_State *lua) {
    return call_command(lua, "map remove",
                        (const char *[]){"exit", api_text(lua, 1), api_text(lua, 2), NULL});
}

static int delete_room(lua_State *lua) {
    return call_with_arguments(lua, "map delete", 1, 1);
}

static int merge_rooms(lua_State *lua) {
    return call_with_arguments(lua, "map merge", 2, 2);
}

static int undo(lua_State *lua) {
    return call_command(lua, "map undo", (const char *[]){NULL});
}

static const ApiFunction functions[] = {
    {"map.room", "place?: string", "room: wend.MapRoom?, reason: string?",
     "A copy of a stored or temporary room. A place is a key, a marker, a name or `here`.",
     get_room},
    {"map.rooms", "filter?: wend.RoomFilter", "keys: string[]",
     "Every stored or temporary room that fits.", list_rooms},
    {"map.exits", "place?: string", "exits: wend.Exit[], shortcuts: wend.Exit[]",
     "The ways out of a room, usable or not, with temporary paths.", list_exits},
    {"map.entrances", "place: string", "keys: string[]",
     "The stored rooms with an exit to this one.", list_entrances},
    {"map.find", "text: string, most?: integer", "found: wend.Found[], total: integer",
     "As `#map find`: the nearest rooms that hold the text, 20 by default.", find},
    {"map.new_key", NULL, "key: string", "A key that no room has.", new_key},
    {"map.put_room", "room: wend.MapRoom", NULL,
     "Stores a room, in place of all of the one with its key.", put_room},
    {"map.put_exit", "place: string, exit: wend.Exit", NULL,
     "Stores an exit, in place of one that sends the same.", put_exit},
    {"map.remove_exit", "place: string, command: string", OUTCOME, "As `#map remove exit`.",
     remove_exit},
    {"map.delete", "place: string", OUTCOME, "As `#map delete`.", delete_room},
    {"map.merge", "kept: string, gone: string", OUTCOME, "As `#map merge`.", merge_rooms},
    {"map.undo", NULL, OUTCOME, "As `#map undo`. Each call that edits the map is one change.",
     undo},
    {0},
};

static const ApiType types[] = {
    {"wend.MapRoom", ROOM_FIELDS, "A room of the map. Changing the table does not change the map."},
    {"wend.Exit", EXIT_FIELDS,
     "`to` is a key, or nil if unmapped. Only with `compound` may the command be several, or "
     "scripted."},
    {"wend.Condition", CONDITION_FIELDS,
     "Holds when the tag is at least `value`, 1 by default, unless negated."},
    {"wend.RoomFilter", FILTER_FIELDS, "Each field that is given must match whole."},
    {"wend.Found", "key: string, field: string, text: string, cost?: integer",
     "The field that holds the text, and the cost of the way there if there is one."},
    {0},
};

const ApiModule map_rooms_module = {"The map's rooms", functions, types};
