// Locating in lattices and grids, and the walls met there.
#include "locator_parts.h"

// Where counting steps puts the player in this space, or NO_ROOM.
static RoomId count_steps(Locator *locator, RoomId from, Move move, const char *space) {
    const Context *context = locator->context;
    if (!move.is_look && cell_is_in(context, locator->awaited, space))
        return locator->awaited;
    candidates_predict(locator, move);
    if (locator->next->len == 1 &&
        cell_is_in(context, g_array_index(locator->next, RoomId, 0), space))
        return g_array_index(locator->next, RoomId, 0);
    const Direction direction = move.command ? direction_parse(move.command) : DIR_NONE;
    if (cell_is_in(context, from, space))
        return direction ? context_room_beside(context, from, direction) : from;
    // Any room can be the origin, until something is known by its coordinates.
    return context_space_kind(context, space) == SPACE_LATTICE &&
                   !context_space_is_charted(context, space)
               ? context_room_at(context, space, (Coordinates){0})
               : NO_ROOM;
}

// Whether the map should say that the move leads to this room of a space.
static bool is_new_link(Locator *locator, RoomId from, Move move, RoomId to, const Sighting *seen) {
    const Prediction prediction = candidates_predict(locator, move);
    if (candidates_next_has(locator, to))
        return arrival_is_by_stored_exit(locator, from, move, to) &&
               !context_is_computed(locator->context, to);
    // The room may have been mapped before its space was declared.
    return !prediction.walked || candidates_keep_best(locator, seen) >= FIT_CLOSE ||
           arrival_is_second_detour(locator, from, to);
}

bool spaces_follow_title(Locator *locator, RoomId from, Move move, const Sighting *seen) {
    for (guint i = 0; i < locator->titles->len; i++) {
        const SpaceTitle *title = locator->titles->pdata[i];
        RoomId to = NO_ROOM;
        const CellReading reading = cell_read(locator->context, title, seen, &to);
        if (reading == CELL_ELSEWHERE)
            continue;
        if (reading == CELL_UNSAID)
            to = count_steps(locator, from, move, title->space);
        const Direction direction = move.command ? direction_parse(move.command) : DIR_NONE;
        // Within a space, any other move was a teleport.
        if (cell_is_in(locator->context, from, title->space))
            move.links &= to == context_room_beside(locator->context, from, direction);
        else
            move.links = move.links && from && to && is_new_link(locator, from, move, to, seen);
        arrival_in(locator, from, move, to, seen);
        return true;
    }
    return false;
}

bool spaces_leave_grid(Locator *locator, RoomId from, Move move, const Sighting *seen) {
    Cell cell;
    if (!context_is_computed(locator->context, from) ||
        g_strcmp0(locator->title, seen->name) == 0 ||
        candidates_find_anywhere(locator, seen) < FIT_FULL || locator->next->len != 1)
        return false;
    const RoomId to = g_array_index(locator->next, RoomId, 0);
    if (context_cell(locator->context, to, &cell))
        return false;
    candidates_predict(locator, move);
    move.links &= !candidates_next_has(locator, to);
    arrival_in(locator, from, move, to, seen);
    return true;
}

void spaces_take_down_walls(Locator *locator, RoomId room, DirectionSet open) {
    if (locator->learns && context_is_computed(locator->context, room))
        context_set_walls(locator->context, room, context_walls(locator->context, room) & ~open);
}

void locator_note_wall(Locator *locator, Direction direction, bool for_good) {
    const RoomId here = locator_position(locator);
    const DirectionSet wall = DIRECTION_BIT(direction);
    if ((for_good || !(locator->listed & wall)) && context_is_computed(locator->context, here) &&
        context_room_beside(locator->context, here, direction))
        context_set_walls(locator->context, here, context_walls(locator->context, here) | wall);
}
