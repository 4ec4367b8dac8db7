// Room data that games send beside their text, in each shape that docs/mapper.md lists.
#pragma once

#include "sighting.h"
#include "wend/nav/facts.h"

// The room that a GMCP message tells of, or NULL. Sets *verdict if it reports a refused move.
Sighting *room_data_from_gmcp(const char *package, const json_t *data, VerdictKind *verdict);

// MSDP sends a room's variables one by one, and only those that changed.
typedef struct {
    json_t *variables;
    bool moved;
} MsdpRoom;

void msdp_room_clear(MsdpRoom *room);
void msdp_room_set(MsdpRoom *room, const char *variable, const json_t *value);
// The room, if its id has been sent since the last call; else NULL.
Sighting *msdp_room_take(MsdpRoom *room);
