// Where the rooms that an explorer has seen lie, by counting steps. It only breaks ties.
#pragma once

#include "wend/map/context.h"

typedef struct {
    GHashTable *rooms; // a packed Offset -> RoomId
    double sum_x, sum_y;
    Offset least, most;
} Spots;

void spots_init(Spots *spots);
void spots_clear(Spots *spots);
void spots_add(Spots *spots, Offset at, RoomId room);
// NO_ROOM if none was seen there.
RoomId spots_room(const Spots *spots, Offset at);
// How well a step from `from` to the unseen spot `to` can wait: the likelier a later walk is to
// pass it in any case, the more.
double spots_slack(const Spots *spots, const Context *context, Offset from, Offset to);
