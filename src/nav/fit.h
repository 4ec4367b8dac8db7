// How well what was shown fits a room of the map, and which of its exits a command takes.
#pragma once

#include "sighting.h"
#include "wend/map/context.h"

typedef enum {
    FIT_NONE,
    FIT_RENAMED, // another name, but the same exits
    FIT_LOOSE,   // the name, with another description or other exits
    FIT_CLOSE,   // the name with more or fewer exits, or a room that cannot be seen
    FIT_SHUT,    // the room as it would look with doors closed
    FIT_FULL,
    FIT_ID,
} Fit;

Fit fit_of(const Room *room, const Sighting *seen);
// Whether both have a description, and its first paragraph is the same.
bool fit_describes(const Room *room, const char *description);
// Whether nothing that a player sees tells two rooms apart.
bool fit_alike(const Room *a, const Room *b);
// The directions that the game surely lists in this room.
DirectionSet fit_listed_directions(const Room *room);
// Appends the RoomIds of the latest `most` stored rooms that go by this name.
void fit_rooms_named(Map *map, const char *name, guint most, GArray *found);

// Whether two commands do the same: `n` and `north` do.
bool commands_equal(const char *a, const char *b);
const char *way_last_part(const Way *way);
// Whether the context's tags meet its conditions.
bool way_is_open(const Context *context, const Way *way);
// Whether typing this one command takes the way, once its door is open.
bool way_is_taken_by(const Way *way, const char *command);
// The index of the room's first exit that `command` takes, or its exit_count.
uint32_t room_find_exit(const Room *room, const char *command);
// Where the room's exit in this direction leads; NO_ROOM if nowhere that is mapped.
RoomId room_neighbour(const Room *room, Direction direction);
