// Rooms that own their exits and details. Their strings and tags belong to a pool.
#pragma once

#include "pool.h"

// A room that does not exist has a key and an id, and no name.
static inline bool room_exists(const Room *room) {
    return room->name != NULL;
}

// Leaves the key and id unset. `key` is NULL, or text that lasts as long as the pool.
Room room_copy(Pool *pool, const Room *draft, const char *key);
void room_release(Room *room);
// For two copies from one pool.
bool rooms_equal(const Room *a, const Room *b);
