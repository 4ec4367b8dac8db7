// Finds text in a map's rooms and records, in any letter case. Empty text is found in all of them.
#pragma once

#include "wend/map/context.h"
#include "wend/map/record.h"

#define FOUND_NO_WAY (-1)

typedef struct {
    RoomId room;
    int64_t cost;      // of the way there, or FOUND_NO_WAY
    const char *field; // "name", "note"...: the first that holds the text
    const char *text;  // all of that field
} FoundRoom;

// Appends up to `most` FoundRooms, the nearest to `from` first; `from` may be NO_ROOM. A key must
// match whole. Returns how many stored rooms match in all.
uint32_t find_rooms(Context *context, const char *text, RoomId from, uint32_t most, GArray *found);
// Appends the `const Record *`s that hold the text in any field, as map_records orders them.
void find_records(const Map *map, RecordKind kind, const char *text, GPtrArray *found);
