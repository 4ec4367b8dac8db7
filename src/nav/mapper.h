// Writes what has been seen into the stored map. The locator decides what was seen.
#pragma once

#include "sighting.h"

RoomId mapper_add_room(Map *map, const Sighting *seen, bool may_be_twin);
// Adds what the room lacks: its name, description and id, and exits that it has not shown before.
void mapper_refresh(Map *map, RoomId id, const Sighting *seen);
// Records a move, and guesses the way back where the room reached lists it.
void mapper_link(Map *map, RoomId from, const char *command, RoomId to);
// Sets and clears flags of the exit that `command` takes. `opener` may be NULL to keep it.
void mapper_flag_exit(Map *map, RoomId id, const char *command, uint32_t set, const char *opener);

bool mapper_may_be_twin(const Room *room);
// Merges two rooms, one of which may be a twin, and returns the one that is left.
RoomId mapper_merge_twins(Map *map, RoomId a, RoomId b);
