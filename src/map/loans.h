// The pool behind wend/map/loan.h. Its ids are set aside in advance, so that lending one moves no
// Room and outgrows no search.
#pragma once

#include "wend/map/loan.h"

typedef struct {
    GArray *ids;        // of RoomId: the pool; NULL until it is opened
    GArray *spare;      // of RoomId
    GHashTable *lent;   // key -> RoomId
    GPtrArray *buffers; // that hold the keys
    GArray *borrowers;
    uint32_t lent_since_sweep;
    uint64_t sweeps;
    const Way *ways[DIR_COUNT]; // the exits of computed rooms
} Loans;

// Does nothing the second time.
void loans_open(Map *map);
void loans_clear(Loans *loans);
// The key's id, lent if it has none. NO_ROOM if the pool is empty.
RoomId loans_lend(Map *map, const char *key);
RoomId loans_find(const Loans *loans, const char *key);
// Makes the id an ordinary one, if it is on loan.
void loans_settle(Map *map, RoomId id);
