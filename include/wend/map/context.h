// What is true for one character now, laid over a stored map. Nothing here is ever stored.
#pragma once

#include "wend/base/time.h"
#include "wend/map/map.h"

typedef struct Context Context;

// How long an entry lasts. All zero means for good, in no set.
typedef struct {
    Micros until;
    const char *set;
} Lease;

Context *context_new(Map *map);
void context_free(Context *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Context, context_free)
Map *context_map(const Context *context);

// Tells the time, and drops the entries whose lease has ended.
void context_advance(Context *context, Micros now);
Micros context_now(const Context *context);
// NEVER if no entry expires.
Micros context_next_expiry(const Context *context);
void context_drop_set(Context *context, const char *set);
// Grows with every change to the context or its map.
uint64_t context_version(const Context *context);

void context_set_tag(Context *context, const char *key, int64_t value, Lease lease);
// A temporary room, which shadows a stored one with its key.
RoomId context_put_room(Context *context, const Room *draft, Lease lease);
// A temporary one-way link. With `overrides` it hides the room's exits that send the same command.
void context_put_path(Context *context, RoomId from, Exit exit, bool overrides, Lease lease);
// A temporary marker, which shadows a stored one.
void context_put_marker(Context *context, const char *name, RoomId room, Lease lease);
void context_ban(Context *context, RoomId from, RoomId to, Lease lease);
void context_unban(Context *context, RoomId from, RoomId to);
// When the link's ban ends: 0 if it has none, NEVER if it does not expire.
Micros context_banned_until(const Context *context, RoomId from, RoomId to);
// Only rooms whose tags meet the condition may be entered.
void context_require(Context *context, Tag condition, Lease lease);
// A way to `exit.to` from every room whose tags meet `room_conditions`.
void context_put_shortcut(Context *context, Exit exit, Tags room_conditions, Lease lease);
// The whitelist: while it has any room, no other may be entered.
void context_allow(Context *context, RoomId room, Lease lease);
// The blacklist.
void context_avoid(Context *context, RoomId room, Lease lease);
// What a command costs when it leads to `to`, or anywhere if that is NO_ROOM.
void context_set_cost(Context *context, const char *command, RoomId to, int32_t cost, Lease lease);
// 0 if it is not set.
int64_t context_tag(const Context *context, const char *key);

// Each kind, with the fields that it uses.
typedef enum {
    ENTRY_TAG,            // name, value
    ENTRY_ROOM_CONDITION, // name, value, negated
    ENTRY_ROOM,           // to
    ENTRY_PATH,           // from, to, way, overrides
    ENTRY_MARKER,         // name, to
    ENTRY_SHORTCUT,       // to, way, room_conditions
    ENTRY_ALLOWED,        // to
    ENTRY_AVOIDED,        // to
    ENTRY_BAN,            // from, to
    ENTRY_COST,           // name (the command), to, value
    ENTRY_KIND_COUNT,
} EntryKind;

// An entry put over one for the same thing hides it, and gives way to it again if it ends first.
typedef struct {
    EntryKind kind;
    RoomId from, to;
    bool negated, overrides;
    const char *name;
    int64_t value;
    const Way *way;
    Tags room_conditions;
    Lease lease;
} ContextEntry;

// Appends the `const ContextEntry *`s in force, oldest first. Each is valid until it is removed,
// replaced or ends.
void context_entries(const Context *context, EntryKind kind, GPtrArray *found);
// Removes an entry that context_entries gave, and those that it hides.
void context_remove(Context *context, const ContextEntry *entry);
void context_clear(Context *context);

// The one graph: these answer for stored, temporary and computed (space.h) rooms alike.

// NULL if there is no such room.
const Room *context_room(const Context *context, RoomId id);
// True of computed rooms too.
bool context_is_temporary(const Context *context, RoomId id);
// Sets `exits` (of Exit) to the room's exits and temporary paths, usable or not, without shortcuts.
void context_exits(const Context *context, RoomId id, GArray *exits);
// Sets `exits` (of Exit) to the shortcuts whose room conditions this room meets, usable or not.
void context_shortcuts(const Context *context, RoomId id, GArray *exits);
// NO_ROOM if there is no such marker.
RoomId context_marker(const Context *context, const char *name);
// The room with this key, else this marker's; NO_ROOM if neither exists.
RoomId context_place(const Context *context, const char *word);
// Appends the RoomIds that a player means by `word`: a key, else a marker, else the rooms of that
// name (in any letter case, if none has it exactly). The error suggests the nearest.
bool context_resolve(Context *context, const char *word, GArray *found, GError **error);
// Appends the RoomIds of a group's temporary rooms or, if it has none, of its stored ones.
void context_rooms_in_group(Context *context, const char *group, GArray *found);
