// Events as JSON values, for --json and for Lua. Each function gives a new reference.
#pragma once

#include "wend/session/event.h"

// NULL for an event that only a screen needs.
const char *event_name(EventKind kind);
json_t *event_fields(const Event *event, const Map *map);

// JSON's null for NO_ROOM.
json_t *json_room_key(const Map *map, RoomId room);
json_t *json_room(const Map *map, const RoomReport *room);
