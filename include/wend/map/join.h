// Fits another client's map into a stored one, where its numbers may be the keys of other rooms.
#pragma once

#include "wend/map/map.h"

typedef struct {
    uint32_t known;            // rooms that the stored map already had
    uint32_t renamed;          // new rooms whose keys were taken
    const char *first_renamed; // its new key, which lives as long as the result
    uint32_t taken_names;      // markers and shortcuts left out, as their names lead elsewhere
} JoinReport;

// The file's rooms, markers and shortcuts as they should be added to `stored`, so that it loses no
// room and gains no second room with one game id.
Map *map_join(Map *stored, const Map *file, bool keys_are_ids, JoinReport *report);
