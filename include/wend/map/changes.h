// How a store keeps a map and its file in step.
#pragma once

#include "wend/map/record.h"

// While a map is loading, what is put or removed comes from the file: it is neither listed as
// changed nor taken back by map_undo.
void map_set_loading(Map *map, bool loading);

// The rooms put, edited or removed since map_forget_changes, each once. map_room tells which.
// Valid until the next change.
RoomList map_changed_rooms(const Map *map);
bool map_room_changed(const Map *map, RoomId id);
// Appends the identities (`const Record *`) of such records. map_record tells which still exist.
void map_changed_records(const Map *map, GPtrArray *identities);
bool map_record_changed(const Map *map, const Record *identity);
// Appends the names (`const char *`) of such grids. map_grid tells which still exist.
void map_changed_grids(const Map *map, GPtrArray *names);
bool map_grid_changed(const Map *map, const char *name);
bool map_has_changes(const Map *map);
// Call once they are safely written.
void map_forget_changes(Map *map);

// Returns a number that it never gives to this or any other process again. map_fresh_id uses it as
// a key, and asks again if the key has been mentioned. Without one, the map counts up from 1.
typedef uint64_t (*KeySource)(void *data);
void map_set_key_source(Map *map, KeySource source, void *data);
