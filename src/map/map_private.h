#pragma once

#include "graph.h"
#include "journal.h"
#include "loans.h"
#include "room_copy.h"
#include "room_index.h"
#include "wend/map/changes.h"

typedef enum {
    ROOM_CHANGED = 1 << 0,    // listed in Map.changed_rooms
    ROOM_JOURNALLED = 1 << 1, // the journal may hold an earlier state of it
    ROOM_LOOSE = 1 << 2,      // listed in Graph.loose
    ROOM_EDITED = 1 << 3,     // listed in Graph.edits
    ROOM_POOLED = 1 << 4,     // one of Loans.ids, and not in Map.key_slots
    ROOM_IN_USE = 1 << 5,     // since the last sweep of the loans
} RoomFlag;

typedef struct Search Search;
void search_free(Search *search);

struct Map {
    Pool pool;
    uint64_t version;

    Room *rooms;    // by RoomId, one for each key ever mentioned
    uint8_t *flags; // RoomFlag, by RoomId
    uint32_t id_limit, id_capacity, room_count;
    // Open addressing, twice id_capacity long: an id, and above it some bits of its key's hash.
    uint32_t *key_slots;
    Loans loans;
    GArray *cell_ids; // of RoomId: those in key_slots whose keys could be of a space
    RoomIndex indexes[INDEX_COUNT];

    GTree *records[RECORD_KIND_COUNT];         // own their records
    GTree *records_by_room[RECORD_KIND_COUNT]; // those that name a room
    uint64_t shortcut_version;
    GTree *grids; // by name

    Journal journal;
    bool loading;
    GArray *changed_rooms;
    GTree *changed_records, *changed_grids;
    KeySource key_source;
    void *key_source_data;
    uint64_t last_fresh_key;

    Graph graph;
    Search *search; // NULL until a route is planned
    uint64_t contexts_made;
};

// Takes over `room`, a copy or all zero for none, as the room with this id.
void map_replace_room(Map *map, RoomId id, Room room);

void grids_init(Map *map);
void grids_clear(Map *map);

// An id whose key is whatever `buffer` holds.
RoomId map_add_pooled_id(Map *map, const char *buffer);
// Gives a pooled id its present key for good.
void map_unpool_id(Map *map, RoomId id);

void records_init(Map *map);
void records_clear(Map *map);
// Whether one would replace the other.
bool records_are_one(Map *map, const Record *a, const Record *b);
// One block, freed by g_free.
Record *record_copy(Map *map, const Record *draft);
