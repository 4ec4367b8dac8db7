// wend.context: what is true for this character now.
#include "map_tables.h"

#define LEASE_FIELDS "seconds?: number, set?: string"
#define PATTERN_FIELDS "name?: string, from?: string, to?: string"

static const char *const kind_names[ENTRY_KIND_COUNT + 1] = {
    [ENTRY_TAG] = "tag",       [ENTRY_ROOM_CONDITION] = "require", [ENTRY_ROOM] = "room",
    [ENTRY_PATH] = "path",     [ENTRY_MARKER] = "marker",          [ENTRY_SHORTCUT] = "shortcut",
    [ENTRY_ALLOWED] = "allow", [ENTRY_AVOIDED] = "avoid",          [ENTRY_BAN] = "block",
    [ENTRY_COST] = "cost",
};

// Call it first, while the stack holds nothing but the arguments. It pads them to `index`.
static Lease read_lease(lua_State *lua, int index) {
    lua_settop(lua, index);
    const int table = optional_table(lua, index, LEASE_FIELDS);
    Lease lease = {.set = text_field(lua, table, "set")};
    luaL_argcheck(lua, !lease.set || *lease.set, index, "a set needs a name");
    const int seconds = field_slot(lua, table, "seconds", LUA_TNUMBER);
    if (seconds) {
        luaL_argcheck(lua, lua_tonumber(lua, seconds) > 0, index, "seconds must be more than 0");
        lease.until = context_now(api_context(lua)) + MAX(api_duration(lua, seconds, 0), 1);
    }
    return lease;
}

static Lease about(lua_State *lua, Lease wanted, RoomId from, RoomId to) {
    return mapping_lease(api_session(lua), wanted, from, to);
}

static const char *read_name(lua_State *lua) {
    const char *name = api_text(lua, 1);
    luaL_argcheck(lua, *name, 1, "must not be empty");
    return name;
}

static int get_tag(lua_State *lua) {
    lua_pushinteger(lua, context_tag(api_context(lua), api_text(lua, 1)));
    return 1;
}

static int add_tag(lua_State *lua) {
    const Lease lease = read_lease(lua, 3);
    context_set_tag(api_context(lua), read_name(lua), luaL_optinteger(lua, 2, 1), lease);
    return 0;
}

static int add_condition(lua_State *lua) {
    const Lease lease = read_lease(lua, 2);
    context_require(api_context(lua), read_condition(lua, 1), lease);
    return 0;
}

static int add_room(lua_State *lua) {
    const Lease lease = read_lease(lua, 2);
    const Room room = read_room(lua, 1);
    context_put_room(api_context(lua), &room, lease);
    return 0;
}

static Exit read_link(lua_State *lua, int index) {
    const Way *way = read_exit(lua, index).way;
    return (Exit){way, read_place(lua, word_field(lua, index, "to"))};
}

static int add_path(lua_State *lua) {
    const Lease lease = read_lease(lua, 3);
    const RoomId from = read_place(lua, api_text(lua, 1));
    const Exit exit = read_link(lua, 2);
    context_put_path(api_context(lua), from, exit, true, about(lua, lease, from, exit.to));
    return 0;
}

static int add_marker(lua_State *lua) {
    const Lease lease = read_lease(lua, 3);
    const RoomId room = read_place(lua, api_text(lua, 2));
    context_put_marker(api_context(lua), read_name(lua), room, about(lua, lease, NO_ROOM, room));
    return 0;
}

static int add_shortcut(lua_State *lua) {
    const Lease lease = read_lease(lua, 3);
    const Exit exit = read_link(lua, 1);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "table");
    context_put_shortcut(api_context(lua), exit, read_conditions(lua, lua_isnil(lua, 2) ? 0 : 2),
                         about(lua, lease, NO_ROOM, exit.to));
    return 0;
}

static int add_to_list(lua_State *lua, void (*add)(Context *, RoomId, Lease)) {
    const Lease lease = read_lease(lua, 2);
    const RoomList rooms = read_places(lua, 1);
    for (uint32_t i = 0; i < rooms.count; i++)
        add(api_context(lua), rooms.ids[i], about(lua, lease, NO_ROOM, rooms.ids[i]));
    return 0;
}

static int add_allowed(lua_State *lua) {
    return add_to_list(lua, context_allow);
}

static int add_avoided(lua_State *lua) {
    return add_to_list(lua, context_avoid);
}

static int add_ban(lua_State *lua) {
    const Lease lease = read_lease(lua, 3);
    const RoomId from = read_place(lua, api_text(lua, 1)), to = read_place(lua, api_text(lua, 2));
    context_ban(api_context(lua), from, to, about(lua, lease, from, to));
    return 0;
}

static RoomId place_if_any(lua_State *lua, const char *word) {
    return word ? read_place(lua, word) : NO_ROOM;
}

static int add_cost(lua_State *lua) {
    const Lease lease = read_lease(lua, 4);
    const lua_Integer cost = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, cost > 0 && cost <= INT32_MAX, 2, "must be from 1 to 2147483647");
    const RoomId to = place_if_any(lua, api_optional_text(lua, 3));
    context_set_cost(api_context(lua), read_name(lua), to, (int32_t)cost,
                     about(lua, lease, NO_ROOM, to));
    return 0;
}

static void push_entry(lua_State *lua, const ContextEntry *entry) {
    lua_newtable(lua);
    set_text(lua, "name", entry->name && *entry->name ? entry->name : NULL);
    set_key(lua, "from", entry->from);
    set_key(lua, "to", entry->to);
    set_flag(lua, "negated", entry->negated);
    if (entry->kind == ENTRY_TAG || entry->kind == ENTRY_ROOM_CONDITION ||
        entry->kind == ENTRY_COST)
        set_integer(lua, "value", entry->value);
    if (entry->way)
        set_way(lua, entry->way);
    if (entry->kind == ENTRY_SHORTCUT)
        set_conditions(lua, "room_conditions", entry->room_conditions);
    set_text(lua, "set", entry->lease.set && *entry->lease.set ? entry->lease.set : NULL);
    if (entry->lease.until && entry->lease.until != NEVER) {
        lua_pushnumber(lua, (double)(entry->lease.until - context_now(api_context(lua))) / SECOND);
        lua_setfield(lua, -2, "seconds");
    }
}

static int list_entries(lua_State *lua) {
    const EntryKind kind = luaL_checkoption(lua, 1, NULL, kind_names);
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    context_entries(api_context(lua), kind, entries);
    lua_newtable(lua);
    for (guint i = 0; i < entries->len; i++) {
        push_entry(lua, entries->pdata[i]);
        append_item(lua);
    }
    return 1;
}

static int remove_matching(lua_State *lua) {
    const int table = optional_table(lua, 2, PATTERN_FIELDS);
    const ContextEntry pattern = {
        .kind = luaL_checkoption(lua, 1, NULL, kind_names),
        .name = text_field(lua, table, "name"),
        .from = place_if_any(lua, text_field(lua, table, "from")),
        .to = place_if_any(lua, text_field(lua, table, "to")),
    };
    const bool is_named = pattern.kind == ENTRY_TAG || pattern.kind == ENTRY_ROOM_CONDITION ||
                          pattern.kind == ENTRY_MARKER || pattern.kind == ENTRY_COST;
    luaL_argcheck(lua, is_named || !pattern.name, 2, "this kind of entry has no name");
    lua_pushboolean(lua, mapping_remove_entries(api_session(lua), pattern));
    return 1;
}

static int drop(lua_State *lua) {
    call_command(lua, "context drop", (const char *[]){read_name(lua), NULL});
    return 0;
}

static int clear(lua_State *lua) {
    call_command(lua, "context clear", (const char *[]){NULL});
    return 0;
}

#define LEASE ", lease?: wend.Lease"

static const ApiFunction functions[] = {
    {"context.tag", "name: string, value?: integer" LEASE, NULL, "Sets a tag, to 1 by default.",
     add_tag},
    {"context.value", "name: string", "value: integer", "A tag's value; 0 if it is not set.",
     get_tag},
    {"context.require", "condition: wend.Condition" LEASE, NULL,
     "Routes enter only rooms whose own tags meet the condition.", add_condition},
    {"context.room", "room: wend.MapRoom" LEASE, NULL,
     "A temporary room, which shadows a stored one with its key.", add_room},
    {"context.path", "from: string, exit: wend.Exit" LEASE, NULL,
     "A one-way link, over any exit with that command. Its `to` may be any place.", add_path},
    {"context.marker", "name: string, place: string" LEASE, NULL, "A temporary marker.",
     add_marker},
    {"context.shortcut", "exit: wend.Exit, room_conditions?: wend.Condition[]" LEASE, NULL,
     "A way from every room that qualifies.", add_shortcut},
    {"context.allow", "places: string|string[]" LEASE, NULL,
     "Adds to the whitelist: while it has any room, routes enter no other.", add_allowed},
    {"context.avoid", "places: string|string[]" LEASE, NULL, "Routes keep out of these rooms.",
     add_avoided},
    {"context.block", "from: string, to: string" LEASE, NULL, "Bans a link, one way.", add_ban},
    {"context.cost", "command: string, cost: integer, to?: string" LEASE, NULL,
     "What a command costs, anywhere or into one room.", add_cost},
    {"context.entries", "kind: string", "entries: wend.Entry[]",
     "The entries in force, oldest first. A kind is named after the function that adds it.",
     list_entries},
    {"context.remove", "kind: string, which?: wend.EntryFilter", "removed: boolean",
     "Removes the entries of a kind that fit.", remove_matching},
    {"context.drop", "set: string", NULL, "Removes every entry of a set.", drop},
    {"context.clear", NULL, NULL, "Removes every entry.", clear},
    {0},
};

static const ApiType types[] = {
    {"wend.Lease", LEASE_FIELDS,
     "How long an entry lasts, and its set. Without one it lasts for good."},
    {"wend.Entry",
     PATTERN_FIELDS
     ", value?: integer, negated?: boolean, command?: string, cost?: integer, "
     "conditions?: wend.Condition[], room_conditions?: wend.Condition[], " LEASE_FIELDS,
     "An entry's one room is `to`, a cost's command is `name`, and `seconds` is the time left."},
    {"wend.EntryFilter", PATTERN_FIELDS, "Each field that is given must agree."},
    {0},
};

const ApiModule context_module = {"The context", functions, types};
