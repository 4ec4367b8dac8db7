// Rooms, exits and tags as Lua tables, for the map, context and planner modules.
//
// Reading raises on a mistake. What it gives lives on the Lua stack, where it leaves each field
// that it looked at, so an error leaks nothing and results last until the C function returns.
#pragma once

#include "api.h"
#include "wend/session/mapping.h"

#define CONDITION_FIELDS "key: string, value?: integer, negated?: boolean"
#define EXIT_FIELDS                                                                                \
    "command: string, compound?: boolean, to?: string, cost?: integer, "                           \
    "conditions?: wend.Condition[], opener?: string, guessed?: boolean, door?: boolean, "          \
    "hidden?: boolean, by_hand?: boolean, stale?: boolean"
#define EXPLORE_LIMITS "area?: string, radius?: integer, steps?: integer"
#define OUTCOME "done: boolean?, reason: string?"
#define ROOM_FIELDS                                                                                \
    "key: string, name?: string, group?: string, description?: string, note?: string, "            \
    "game_id?: string, tags?: table<string, integer>, data?: table<string, string>, "              \
    "exits?: wend.Exit[], x?: integer, y?: integer, z?: integer, temporary?: boolean"

// map_read.c. A stack slot of 0 stands for a table or value that is absent.

Context *api_context(lua_State *lua);
Map *api_map(lua_State *lua);
// Runs a #command with `words`, which end with NULL. Returns true, or nil and a reason.
int call_command(lua_State *lua, const char *name, const char *const *words);

// The same with the function's own arguments, of which those after `least` may be nil.
int call_with_arguments(lua_State *lua, const char *name, int least, int most);

// The slot of an argument that is a table with no field but these, or else nil.
int optional_table(lua_State *lua, int index, const char *fields);
int required_table(lua_State *lua, int index, const char *fields);
// The slot of a field of this type, or of any for LUA_TNONE.
int field_slot(lua_State *lua, int table, const char *name, int type);
const char *text_field(lua_State *lua, int table, const char *name);
// Not absent, and not empty.
const char *word_field(lua_State *lua, int table, const char *name);
int64_t integer_field(lua_State *lua, int table, const char *name, int64_t least, int64_t absent);
bool flag_field(lua_State *lua, int table, const char *name);
// Zeroed room for each item of a list, and one more.
void *list_space(lua_State *lua, int list, size_t item_size, uint32_t *count);
// Pushes item `i`, from 0, and gives its slot.
int list_item(lua_State *lua, int list, uint32_t i);
// Ends with NULL; NULL for no list.
const char **read_texts(lua_State *lua, int list, uint32_t *count);
Tag read_condition(lua_State *lua, int index);
Tags read_conditions(lua_State *lua, int list);
// The table's `command`, which is a single one unless the table says `compound`.
const char *read_command(lua_State *lua, int table);
// `to` is a key, which need have no room yet.
Exit read_exit(lua_State *lua, int index);
Room read_room(lua_State *lua, int index);
// One room by key, marker, name or `here`.
RoomId read_place(lua_State *lua, const char *word);
RoomId read_stored_place(lua_State *lua, const char *word);
// From one such word or a list of them, where a name means every room that has it.
RoomList read_places(lua_State *lua, int index);

// map_push.c. The set_ functions fill in the table on top of the stack.

void set_text(lua_State *lua, const char *name, const char *text);
void set_integer(lua_State *lua, const char *name, int64_t number);
// These two leave false and NO_ROOM out.
void set_flag(lua_State *lua, const char *name, bool flag);
void set_key(lua_State *lua, const char *name, RoomId room);
void set_conditions(lua_State *lua, const char *name, Tags conditions);
void set_command(lua_State *lua, const Way *way);
void set_way(lua_State *lua, const Way *way);
// Appends the top value to the list under it.
void append_item(lua_State *lua);
void push_keys(lua_State *lua, RoomList rooms);
void push_exits(lua_State *lua, const Exit *exits, uint32_t count);
void push_room(lua_State *lua, const Room *room);

// The fields of a wend.Exit that stand for a WayFlag. The list ends with NULL.
typedef struct {
    const char *name;
    WayFlag flag;
} NamedFlag;
extern const NamedFlag way_flags[];
