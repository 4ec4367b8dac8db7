// States: lost (no candidate), unsure (several) and sure (one).
//
// Invariants: the map is written only when the room left and the room reached are both sure, a
// walked link is believed over a look-alike elsewhere, and temporary rooms are never stored.
//
// locator_observe tries these in turn, and the first that explains the room wins:
//   spaces_follow_title  the title is one of a lattice or grid
//   follow_id            the game names a room that the map has
//   spaces_leave_grid    a room of the map is shown where steps were being counted
//   follow_links         a candidate, or where the move leads from one, fits
//   stay_in_maze         a maze's wall led back into the same cell
//   explore              an unmapped exit led to a known room (twins.c) or a new one
//   search               anywhere in the map, by look and landmarks; else a new room
#include "locator_parts.h"

#include "mapper.h"
#include "twins.h"

static bool follow_id(Locator *locator, RoomId from, Move move, const Sighting *seen) {
    Map *map = context_map(locator->context);
    g_array_set_size(locator->next, 0);
    if (seen->game_id)
        map_rooms_with_game_id(map, seen->game_id, locator->next);
    if (candidates_keep_best(locator, seen) != FIT_ID || locator->next->len != 1)
        return false;
    RoomId to = g_array_index(locator->next, RoomId, 0);
    const Prediction prediction = candidates_predict(locator, move);
    const RoomId expected = locator->next->len == 1 ? g_array_index(locator->next, RoomId, 0) : 0;
    // A maze's cells may well be copies of one room, and are not the map's to name.
    if (expected && context_is_temporary(locator->context, expected) &&
        !context_is_computed(locator->context, expected))
        return false;
    if (candidates_next_has(locator, to)) {
        move.links &= arrival_is_by_stored_exit(locator, from, move, to);
    } else if (arrival_may_store(locator, expected) &&
               mapper_may_be_twin(map_room(map, expected)) &&
               fit_of(map_room(map, expected), seen) >= FIT_SHUT) {
        to = mapper_merge_twins(map, expected, to);
        move.links = false;
    } else if (prediction.walked) {
        move.links &= arrival_is_second_detour(locator, from, to);
    }
    arrival_in(locator, from, move, to, seen);
    return true;
}

// A link that has been walked is believed even if the room has changed, unless another fits better.
static bool is_believable(Locator *locator, Fit fit, const Sighting *seen) {
    if (fit == FIT_NONE)
        return false;
    g_autoptr(GArray) predicted = g_array_copy(locator->next);
    const Fit elsewhere = candidates_find_anywhere(locator, seen);
    g_array_set_size(locator->next, 0);
    g_array_append_vals(locator->next, predicted->data, predicted->len);
    return elsewhere < (fit == FIT_RENAMED ? FIT_LOOSE : FIT_FULL);
}

static bool follow_links(Locator *locator, RoomId from, Move move, const Sighting *seen,
                         Prediction *prediction, bool asked) {
    *prediction = candidates_predict(locator, move);
    const Fit fit = candidates_keep_best(locator, seen);
    // Unasked, a room that fits only because it cannot be seen is likelier a teleport.
    const bool fits = fit > FIT_CLOSE || (fit == FIT_CLOSE && (asked || *seen->name));
    if (!fits && !(asked && prediction->walked && is_believable(locator, fit, seen)))
        return false;
    candidates_adopt_next(locator);
    const RoomId to = locator_position(locator);
    if (prediction->unmapped > 0) {
        locator_doubt(locator, seen);
    } else if (to && from) {
        move.links &= arrival_is_by_stored_exit(locator, from, move, to);
        arrival_in(locator, from, move, to, seen);
    }
    return true;
}

static bool stay_in_maze(const Locator *locator, RoomId from, const Sighting *seen) {
    return from && context_is_temporary(locator->context, from) &&
           !*context_room(locator->context, from)->name &&
           g_strcmp0(locator->title, seen->name) == 0;
}

static void explore(Locator *locator, RoomId from, Move move, const Sighting *seen) {
    const RoomId known = twins_identify(context_map(locator->context), &from,
                                        direction_parse(move.command), seen, locator->learns);
    if (known) {
        arrival_in(locator, from, move, known, seen);
    } else if (locator->learns) {
        arrival_in_new_room(locator, from, move, seen);
    } else {
        locator_place(locator, NO_ROOM);
        locator_doubt(locator, seen);
    }
}

static void search(Locator *locator, RoomId from, Move move, const Sighting *seen, bool surprised) {
    const Fit fit = candidates_find_anywhere(locator, seen);
    const Room *only = locator->next->len == 1
                           ? context_room(locator->context, g_array_index(locator->next, RoomId, 0))
                           : NULL;
    const bool described = only && fit_describes(only, seen->description);
    if (fit < FIT_CLOSE && !described) {
        move.links &= !surprised;
        arrival_in_new_room(locator, from, move, seen);
        return;
    }
    candidates_adopt_next(locator);
    if (!only)
        return;
    // A description or an id is stored only in a room that is more than the likeliest.
    if (surprised)
        move.links &= arrival_is_second_detour(locator, from, only->id);
    if (move.links || described)
        arrival_in(locator, from, move, only->id, seen);
}

static bool is_awaited(const Locator *locator, const Sighting *seen) {
    const Room *awaited = context_room(locator->context, locator->awaited);
    return awaited &&
           candidates_fit(locator, awaited->id, seen) >= (*awaited->name ? FIT_SHUT : FIT_CLOSE) &&
           *seen->name;
}

static void observe(Locator *locator, Move move, const Sighting *seen) {
    const RoomId from = locator_position(locator);
    const bool asked = move.command || move.is_look;
    Prediction prediction;
    if (spaces_follow_title(locator, from, move, seen) || follow_id(locator, from, move, seen) ||
        spaces_leave_grid(locator, from, move, seen))
        return;
    if (!move.is_look && is_awaited(locator, seen)) {
        arrival_in(locator, from, (Move){0}, locator->awaited, seen);
        return;
    }
    // A room without a name fits anything, so there a new title that nobody asked for is a
    // teleport.
    const bool is_nameless = from && !*context_room(locator->context, from)->name;
    if (!asked && is_nameless && locator->title && !g_str_equal(locator->title, seen->name)) {
        search(locator, from, move, seen, false);
        return;
    }
    if (follow_links(locator, from, move, seen, &prediction, asked) ||
        stay_in_maze(locator, from, seen))
        return;
    const bool is_direction = move.command && direction_parse(move.command);
    // A command that is no exit and shows the same room is a look by another name.
    if (move.command && !is_direction && !prediction.exists &&
        follow_links(locator, from, (Move){0}, seen, &(Prediction){0}, false))
        return;
    const RoomId left = from ? from : prediction.unmapped == 1 ? prediction.last_unmapped : NO_ROOM;
    const bool surprised = from && prediction.walked && move.command;
    if (is_direction && !surprised && left && !context_is_temporary(locator->context, left)) {
        move.links &= left == from;
        explore(locator, left, move, seen);
    } else {
        search(locator, from, move, seen, surprised);
    }
}

void locator_observe(Locator *locator, Move move, const Sighting *seen) {
    const RoomId from = locator_position(locator);
    observe(locator, move, seen);
    g_free(locator->title);
    locator->title = g_strdup(seen->name);
    locator->listed = arrival_listed(seen);
    if (move.command && locator_position(locator) != from)
        spaces_take_down_walls(locator, from, DIRECTION_BIT(direction_parse(move.command)));
}
