// The stored map: what is true for everyone. Any number of contexts may share one.
//
// A Room pointer is valid until the next change to the map or its set of keys. Strings and Ways
// live as long as the map.
#pragma once

#include <glib.h>

#include "wend/map/room.h"

typedef struct Map Map;

#define UNMAPPED_KEY "-1"

Map *map_new(void);
void map_free(Map *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Map, map_free)

// The id of a key, made if need be.
RoomId map_id(Map *map, const char *key);
// NO_ROOM if the key has never been mentioned.
RoomId map_find_id(const Map *map, const char *key);
// As map_id, for the target of an exit: UNMAPPED_KEY gives NO_ROOM.
RoomId map_target_id(Map *map, const char *key);
// UNMAPPED_KEY for NO_ROOM.
const char *map_key(const Map *map, RoomId id);
// Every id is below this.
RoomId map_id_limit(const Map *map);
// The id of a key that no room has, in this process or another that shares the map's file.
RoomId map_fresh_id(Map *map);

// NULL if no stored room has this id.
const Room *map_room(const Map *map, RoomId id);
// For a loop over rooms scattered through a large map: starts to fetch some that it has yet to see.
void map_prefetch(const Map *map, RoomList ahead);
uint32_t map_room_count(const Map *map);
// Append RoomIds to `found`, in the order of their ids.
void map_rooms_named(Map *map, const char *name, GArray *found);
void map_latest_rooms_named(Map *map, const char *name, guint most, GArray *found);
void map_rooms_with_game_id(Map *map, const char *game_id, GArray *found);
void map_rooms_in_group(Map *map, const char *group, GArray *found);
// The stored rooms with an exit to this one.
void map_rooms_leading_to(Map *map, RoomId id, GArray *found);

// An empty array of RoomId, and a view of one that lasts until it changes.
GArray *room_ids_new(void);
static inline RoomList room_list(const GArray *ids) {
    return (RoomList){(const RoomId *)(void *)ids->data, ids->len};
}
// Sorts the RoomIds from `start` on, and drops repeats among them.
void sort_room_ids(GArray *ids, guint start);

// The map's copy of a way.
const Way *map_way(Map *map, const Way *draft);

// A draft's exits hold ways from map_way. A draft may point into the map.
// Adds a copy of the room, or replaces the room that has its key.
RoomId map_put_room(Map *map, const Room *draft);
// Exits that led to it become unmapped, unless the map is loading. Records that name it stay.
void map_remove_room(Map *map, RoomId id);
// Replaces the exit at `index`; an index of exit_count adds one.
void map_put_exit(Map *map, RoomId id, uint32_t index, Exit exit);
void map_remove_exit(Map *map, RoomId id, uint32_t index);
// Everything that named `gone` names `kept`, which gains the exits, tags and details that it lacks.
void map_merge_rooms(Map *map, RoomId kept, RoomId gone);

// NO_ROOM if there is no such marker.
RoomId map_marker(const Map *map, const char *name);

// Starts a group of changes that map_undo takes back together. It lasts until the next one starts.
// Changes outside any group, and the oldest groups, cannot be taken back.
void map_begin_change(Map *map, const char *label);
// The label of the group taken back, or NULL if there is none. Valid until the next change.
const char *map_undo(Map *map);

// Grows with every change.
uint64_t map_version(const Map *map);
