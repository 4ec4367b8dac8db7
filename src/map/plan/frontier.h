// Rooms waiting to be searched, cheapest first: a ring of buckets, one for each of the next
// costs, and a heap for the rare room beyond them. Nothing cheaper than `level` may be added.
#pragma once

#include <glib.h>

#include "wend/map/room.h"

// Dearer than any route, and small enough to add a few of.
#define UNREACHED (INT64_MAX / 4)

enum {
    RING = 64
};

typedef struct {
    RoomId *ids;
    size_t count, capacity;
} Bucket;

typedef struct {
    int64_t cost;
    RoomId id;
} FarRoom;

typedef struct {
    int64_t level;     // the cost of the current bucket
    size_t taken;      // from the current bucket
    uint64_t occupied; // a bit for each bucket
    Bucket ring[RING];
    GArray *heap; // of FarRoom
} Frontier;

void frontier_init(Frontier *frontier);
void frontier_clear(Frontier *frontier);
void frontier_reset(Frontier *frontier);
void frontier_add_slowly(Frontier *frontier, RoomId id, int64_t cost);
void frontier_next_level(Frontier *frontier);

static inline void frontier_add(Frontier *frontier, RoomId id, int64_t cost) {
    Bucket *bucket = &frontier->ring[(uint64_t)cost % RING];
    if (G_UNLIKELY(cost - frontier->level >= RING || bucket->count == bucket->capacity)) {
        frontier_add_slowly(frontier, id, cost);
        return;
    }
    bucket->ids[bucket->count++] = id;
    frontier->occupied |= (uint64_t)1 << (uint64_t)cost % RING;
}

static inline Bucket *frontier_bucket(Frontier *frontier) {
    return &frontier->ring[(uint64_t)frontier->level % RING];
}

// Moves on to the cheapest room not yet taken, and gives its cost, or UNREACHED.
static inline int64_t frontier_peek(Frontier *frontier) {
    if (frontier->taken == frontier_bucket(frontier)->count)
        frontier_next_level(frontier);
    return frontier->level;
}
