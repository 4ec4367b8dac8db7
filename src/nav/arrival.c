// What the map may learn once the locator has settled on a room.
#include "locator_parts.h"

#include "mapper.h"
#include "twins.h"

bool arrival_may_store(const Locator *locator, RoomId room) {
    return locator->learns && room && !context_is_temporary(locator->context, room);
}

DirectionSet arrival_listed(const Sighting *seen) {
    return seen->exits_known ? seen->directions : ~(DirectionSet)0;
}

static bool is_on_map(const Locator *locator, RoomId room) {
    return arrival_may_store(locator, room) ||
           (locator->learns && context_is_computed(locator->context, room));
}

// Where a move enters or leaves a space, stores the rooms at its ends, to hold the link.
static void join_spaces(Locator *locator, RoomId from, Move move, RoomId to, const Sighting *seen) {
    Context *context = locator->context;
    Cell cell;
    if (!move.links || !is_on_map(locator, from) || !is_on_map(locator, to) ||
        (context_cell(context, to, &cell) && cell_is_in(context, from, cell.space)))
        return;
    const Direction back = direction_opposite(direction_parse(move.command));
    if (context_is_computed(context, from))
        cell_store(context, from, locator->title,
                   locator->listed & ~DIRECTION_BIT(direction_parse(move.command)));
    if (context_is_computed(context, to))
        cell_store(context, to, seen->name, arrival_listed(seen) & ~DIRECTION_BIT(back));
}

void arrival_in(Locator *locator, RoomId from, Move move, RoomId to, const Sighting *seen) {
    Map *map = context_map(locator->context);
    locator_place(locator, to);
    join_spaces(locator, from, move, to, seen);
    if (!arrival_may_store(locator, to))
        return;
    if (fit_of(map_room(map, to), seen) >= FIT_CLOSE)
        mapper_refresh(map, to, seen);
    if (move.links && arrival_may_store(locator, from))
        mapper_link(map, from, move.command, to);
}

void arrival_in_new_room(Locator *locator, RoomId from, Move move, const Sighting *seen) {
    Map *map = context_map(locator->context);
    const bool can_be_found_again =
        *seen->name || seen->game_id || (move.links && arrival_may_store(locator, from));
    if (locator->learns && can_be_found_again)
        arrival_in(locator, from, move, mapper_add_room(map, seen, twins_exist(map, seen)), seen);
    else
        locator_place(locator, NO_ROOM);
}

bool arrival_is_second_detour(Locator *locator, RoomId from, RoomId to) {
    const bool again = locator->last_detour.from == from && locator->last_detour.to == to;
    locator->last_detour = (Link){from, to};
    return again;
}

bool arrival_is_by_stored_exit(const Locator *locator, RoomId from, Move move, RoomId to) {
    const Room *room = map_room(context_map(locator->context), from);
    const uint32_t index = room && move.command ? room_find_exit(room, move.command) : 0;
    return room && move.command && index < room->exit_count && room->exits[index].to == to;
}
