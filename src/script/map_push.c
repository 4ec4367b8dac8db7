#include "map_tables.h"

const NamedFlag way_flags[] = {
    {"guessed", WAY_GUESSED}, {"door", WAY_DOOR},   {"hidden", WAY_HIDDEN},
    {"by_hand", WAY_BY_HAND}, {"stale", WAY_STALE}, {0},
};

void set_text(lua_State *lua, const char *name, const char *text) {
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, name);
}

void set_integer(lua_State *lua, const char *name, int64_t number) {
    lua_pushinteger(lua, number);
    lua_setfield(lua, -2, name);
}

void set_flag(lua_State *lua, const char *name, bool flag) {
    if (!flag)
        return;
    lua_pushboolean(lua, true);
    lua_setfield(lua, -2, name);
}

void set_key(lua_State *lua, const char *name, RoomId room) {
    set_text(lua, name, room ? map_key(api_map(lua), room) : NULL);
}

void append_item(lua_State *lua) {
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
}

void set_conditions(lua_State *lua, const char *name, Tags conditions) {
    lua_newtable(lua);
    for (uint32_t i = 0; i < conditions.count; i++) {
        lua_newtable(lua);
        set_text(lua, "key", conditions.items[i].key);
        set_integer(lua, "value", conditions.items[i].value);
        set_flag(lua, "negated", conditions.items[i].negated);
        append_item(lua);
    }
    lua_setfield(lua, -2, name);
}

void set_command(lua_State *lua, const Way *way) {
    set_text(lua, "command", way->command);
    set_flag(lua, "compound", way->part_count > 1 || way->scripted);
}

void set_way(lua_State *lua, const Way *way) {
    set_command(lua, way);
    set_integer(lua, "cost", way->cost);
    set_conditions(lua, "conditions", way->conditions);
    set_text(lua, "opener", *way->opener ? way->opener : NULL);
    for (const NamedFlag *named = way_flags; named->name; named++)
        set_flag(lua, named->name, way->flags & named->flag);
}

void push_keys(lua_State *lua, RoomList rooms) {
    lua_createtable(lua, (int)rooms.count, 0);
    for (uint32_t i = 0; i < rooms.count; i++) {
        lua_pushstring(lua, map_key(api_map(lua), rooms.ids[i]));
        lua_rawseti(lua, -2, i + 1);
    }
}

void push_exits(lua_State *lua, const Exit *exits, uint32_t count) {
    lua_createtable(lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_newtable(lua);
        set_way(lua, exits[i].way);
        set_key(lua, "to", exits[i].to);
        append_item(lua);
    }
}

static void set_details(lua_State *lua, const RoomDetails *details) {
    set_text(lua, "description", details->description);
    set_text(lua, "note", details->note);
    set_text(lua, "game_id", details->game_id);
    if (details->placed) {
        set_integer(lua, "x", details->x);
        set_integer(lua, "y", details->y);
        set_integer(lua, "z", details->z);
    }
    lua_newtable(lua);
    for (uint32_t i = 0; i < details->data_count; i++)
        set_text(lua, details->data[i].key, details->data[i].value);
    lua_setfield(lua, -2, "data");
}

void push_room(lua_State *lua, const Room *room) {
    lua_newtable(lua);
    set_text(lua, "key", room->key);
    set_text(lua, "name", room->name);
    set_text(lua, "group", room->group);
    set_flag(lua, "temporary", context_is_temporary(api_context(lua), room->id));
    set_details(lua, room->details);
    lua_newtable(lua);
    for (uint32_t i = 0; i < room->tags.count; i++)
        set_integer(lua, room->tags.items[i].key, room->tags.items[i].value);
    lua_setfield(lua, -2, "tags");
    push_exits(lua, room->exits, room->exit_count);
    lua_setfield(lua, -2, "exits");
}
