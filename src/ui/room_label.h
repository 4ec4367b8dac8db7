// What the screen calls a room.
#pragma once

#include "wend/map/context.h"

// Its name, else its key. Untrusted.
static inline const char *room_label(const Context *context, RoomId id) {
    if (id == NO_ROOM)
        return "an unknown room";
    const Room *room = context_room(context, id);
    return room && *room->name ? room->name : map_key(context_map(context), id);
}
