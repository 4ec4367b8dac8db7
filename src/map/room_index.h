// Finds stored rooms by name, group or game id. An index is built on first use, then kept up.
#pragma once

#include <glib.h>

#include "wend/map/room.h"

typedef enum {
    BY_NAME,
    BY_GROUP,
    BY_GAME_ID,
    INDEX_COUNT,
} IndexKind;

// The rooms that share a text form a doubly linked list.
typedef struct {
    GHashTable *first; // text -> RoomId; NULL until the index is built
    GArray *links;     // by RoomId
} RoomIndex;

void room_indexes_clear(RoomIndex indexes[INDEX_COUNT]);
void room_indexes_update(RoomIndex indexes[INDEX_COUNT], const Room *before, const Room *after);
