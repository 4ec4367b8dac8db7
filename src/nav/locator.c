// States: lost (no candidate), unsure (several) and sure (one).
//
// Invariants: the map is written only when the room left and the room reached are both sure, a
// walked link is believed over a look-alike elsewhere, and temporary rooms are never stored.
//
// locator_observe tries these in turn, and the first that explains the room wins:
//   follow_title   the title is one of a lattice or grid
//   follow_id      the game names a room that the map has
//   leave_grid     a room of the map is shown where steps were being counted
//   follow_links   the move leads from a candidate to a room that fits; with no move, it still fits
//   stay_in_maze   a maze's wall led back into the same cell
//   explore        the move took an unmapped exit: to a known room (twins.c) or a new one
//   search         anywhere in the map, by name, description, exits and landmarks; else a new room
#include "locator.h"

#include <string.h>

#include "fit.h"
#include "mapper.h"
#include "twins.h"
#include "wend/map/record.h"

enum {
    MANY_CANDIDATES = 512
};

// What the map says of a move, over all candidates.
typedef struct {
    guint unmapped; // candidates from which it leads nowhere that is known
    RoomId last_unmapped;
    bool exists;
    bool walked; // one of the links is more than a guess
} Prediction;

static GArray *new_ids(void) {
    return g_array_new(FALSE, FALSE, sizeof(RoomId));
}

void locator_init(Locator *locator, Context *context) {
    *locator = (Locator){.context = context,
                         .candidates = new_ids(),
                         .next = new_ids(),
                         .titles = space_titles_new(),
                         .listed = ~(DirectionSet)0,
                         .exits = g_array_new(FALSE, FALSE, sizeof(Exit)),
                         .shortcuts = g_array_new(FALSE, FALSE, sizeof(Exit))};
}

void locator_destroy(Locator *locator) {
    g_array_unref(locator->candidates);
    g_array_unref(locator->next);
    g_array_unref(locator->exits);
    g_array_unref(locator->shortcuts);
    g_ptr_array_unref(locator->titles);
    g_free(locator->title);
}

RoomId locator_position(const Locator *locator) {
    const GArray *candidates = locator->candidates;
    const RoomId only = candidates->len == 1 ? g_array_index(candidates, RoomId, 0) : NO_ROOM;
    return context_room(locator->context, only) ? only : NO_ROOM;
}

RoomList locator_candidates(const Locator *locator) {
    const GArray *candidates = locator->candidates;
    const bool gone = candidates->len == 1 && !locator_position(locator);
    return (RoomList){(const RoomId *)(void *)candidates->data, gone ? 0 : candidates->len};
}

void locator_place(Locator *locator, RoomId room) {
    g_array_set_size(locator->candidates, 0);
    if (room)
        g_array_append_val(locator->candidates, room);
}

static void adopt_next(Locator *locator) {
    sort_room_ids(locator->next, 0);
    g_array_set_size(locator->candidates, 0);
    g_array_append_vals(locator->candidates, locator->next->data, locator->next->len);
}

static bool takes(Move move, const Way *way) {
    if (move.way && g_str_equal(move.way->command, way->command))
        return true;
    const bool is_single = !move.way || way_is_taken_by(move.way, move.command);
    return is_single && way_is_taken_by(way, move.command);
}

// Of exits with one command, those whose conditions hold are the ones that it takes.
static bool predict_from(Locator *locator, RoomId room, Move move, Prediction *prediction) {
    context_exits(locator->context, room, locator->exits);
    if (!direction_parse(move.command) || move.way) {
        context_shortcuts(locator->context, room, locator->shortcuts);
        g_array_append_vals(locator->exits, locator->shortcuts->data, locator->shortcuts->len);
    }
    const guint before = locator->next->len;
    for (int strict = 1; strict >= 0 && locator->next->len == before; strict--) {
        for (guint i = 0; i < locator->exits->len; i++) {
            const Exit exit = g_array_index(locator->exits, Exit, i);
            if (!takes(move, exit.way) || (strict && !way_is_open(locator->context, exit.way)))
                continue;
            prediction->exists = true;
            const RoomId to = exit.to;
            if (!context_room(locator->context, to))
                continue;
            g_array_append_val(locator->next, to);
            prediction->walked |=
                !(exit.way->flags & WAY_GUESSED) && !context_is_computed(locator->context, to);
        }
    }
    return locator->next->len > before;
}

// Sets `next` to where the move leads from each candidate.
static Prediction predict(Locator *locator, Move move) {
    Prediction prediction = {.walked = !move.command};
    g_array_set_size(locator->next, 0);
    // Among so many, only a direction narrows the field more than a search of the map does.
    if (locator->candidates->len > MANY_CANDIDATES &&
        !(move.command && direction_parse(move.command)))
        return prediction;
    for (guint i = 0; i < locator->candidates->len; i++) {
        const RoomId room = g_array_index(locator->candidates, RoomId, i);
        if (!context_room(locator->context, room))
            continue;
        if (!move.command) {
            g_array_append_val(locator->next, room);
        } else if (!predict_from(locator, room, move, &prediction)) {
            prediction.unmapped++;
            prediction.last_unmapped = room;
        }
    }
    return prediction;
}

typedef bool (*RoomTest)(const Locator *locator, const Room *room, const Sighting *seen);

// Keeps in `next` the rooms that pass, if any does.
static void prefer(Locator *locator, RoomTest passes, const Sighting *seen) {
    RoomId *rooms = (RoomId *)(void *)locator->next->data;
    guint kept = 0;
    for (guint i = 0; i < locator->next->len; i++)
        if (passes(locator, context_room(locator->context, rooms[i]), seen))
            rooms[kept++] = rooms[i];
    if (kept > 0)
        g_array_set_size(locator->next, kept);
}

static bool shows_landmark(const Locator *locator, const Room *room, const Sighting *seen) {
    g_autoptr(GPtrArray) landmarks = g_ptr_array_new();
    map_records_at(context_map(locator->context), RECORD_LANDMARK, room->id, landmarks);
    for (guint i = 0; i < landmarks->len; i++) {
        g_autofree char *text = g_strstrip(g_strdup(((const Record *)landmarks->pdata[i])->value));
        if (*text && seen->description && strstr(seen->description, text))
            return true;
        for (guint t = 0; *text && seen->things->pdata[t]; t++)
            if (strstr(seen->things->pdata[t], text))
                return true;
    }
    return false;
}

// A computed room has no name, but its space may have a title.
static Fit fit_at(const Locator *locator, RoomId id, const Sighting *seen) {
    const Room *room = context_room(locator->context, id);
    const SpaceTitle *title = *seen->name && context_is_computed(locator->context, id)
                                  ? space_titles_find(locator->titles, room->group)
                                  : NULL;
    if (!title)
        return fit_of(room, seen);
    RoomId said = id;
    return cell_read(locator->context, title, seen, &said) && said == id ? FIT_FULL : FIT_NONE;
}

// Keeps in `next` the rooms that fit best, and says how well. A room with exits hidden counts
// as much as one that fits fully, since doors close.
static Fit keep_best(Locator *locator, const Sighting *seen) {
    RoomId *rooms = (RoomId *)(void *)locator->next->data;
    Fit best = FIT_NONE;
    guint kept = 0;
    for (guint i = 0; i < locator->next->len; i++) {
        Fit fit = fit_at(locator, rooms[i], seen);
        fit = fit == FIT_SHUT ? FIT_FULL : fit;
        if (fit > best)
            kept = 0;
        if (fit != FIT_NONE && fit >= best)
            rooms[kept++] = rooms[i];
        best = MAX(best, fit);
    }
    g_array_set_size(locator->next, kept);
    if (kept > 1 && kept <= MANY_CANDIDATES)
        prefer(locator, shows_landmark, seen);
    return best;
}

// Sets `next` to the rooms anywhere that fit best.
static Fit find_anywhere(Locator *locator, const Sighting *seen) {
    g_array_set_size(locator->next, 0);
    fit_rooms_named(context_map(locator->context), seen->name, G_MAXUINT, locator->next);
    g_autoptr(GPtrArray) temporary = g_ptr_array_new();
    context_entries(locator->context, ENTRY_ROOM, temporary);
    for (guint i = 0; *seen->name && i < temporary->len; i++) {
        const RoomId room = ((const ContextEntry *)temporary->pdata[i])->to;
        if (g_str_equal(context_room(locator->context, room)->name, seen->name))
            g_array_append_val(locator->next, room);
    }
    return keep_best(locator, seen);
}

static bool may_store(const Locator *locator, RoomId room) {
    return locator->learns && room && !context_is_temporary(locator->context, room);
}

static DirectionSet listed_in(const Sighting *seen) {
    return seen->exits_known ? seen->directions : ~(DirectionSet)0;
}

static bool is_on_map(const Locator *locator, RoomId room) {
    return may_store(locator, room) ||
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
        cell_store(context, to, seen->name, listed_in(seen) & ~DIRECTION_BIT(back));
}

static void arrive(Locator *locator, RoomId from, Move move, RoomId to, const Sighting *seen) {
    Map *map = context_map(locator->context);
    locator_place(locator, to);
    join_spaces(locator, from, move, to, seen);
    if (!may_store(locator, to))
        return;
    if (fit_of(map_room(map, to), seen) >= FIT_CLOSE)
        mapper_refresh(map, to, seen);
    if (move.links && may_store(locator, from))
        mapper_link(map, from, move.command, to);
}

static void arrive_in_new_room(Locator *locator, RoomId from, Move move, const Sighting *seen) {
    Map *map = context_map(locator->context);
    const bool can_be_found_again =
        *seen->name || seen->game_id || (move.links && may_store(locator, from));
    if (locator->learns && can_be_found_again)
        arrive(locator, from, move, mapper_add_room(map, seen, twins_exist(map, seen)), seen);
    else
        locator_place(locator, NO_ROOM);
}

// One surprise may be a trap. The same one twice is where the exit leads now.
static bool is_second_detour(Locator *locator, RoomId from, RoomId to) {
    const bool again = locator->last_detour.from == from && locator->last_detour.to == to;
    locator->last_detour = (Link){from, to};
    return again;
}

static bool is_in_next(const Locator *locator, RoomId room) {
    for (guint i = 0; i < locator->next->len; i++)
        if (g_array_index(locator->next, RoomId, i) == room)
            return true;
    return false;
}

// Whether the stored map is what led there, and not a shortcut or a temporary path.
static bool is_stored_exit(const Locator *locator, RoomId from, Move move, RoomId to) {
    const Room *room = map_room(context_map(locator->context), from);
    const uint32_t index = room && move.command ? room_find_exit(room, move.command) : 0;
    return room && move.command && index < room->exit_count && room->exits[index].to == to;
}

static bool follow_id(Locator *locator, RoomId from, Move move, const Sighting *seen) {
    Map *map = context_map(locator->context);
    g_array_set_size(locator->next, 0);
    if (seen->game_id)
        map_rooms_with_game_id(map, seen->game_id, locator->next);
    if (keep_best(locator, seen) != FIT_ID || locator->next->len != 1)
        return false;
    RoomId to = g_array_index(locator->next, RoomId, 0);
    const Prediction prediction = predict(locator, move);
    const RoomId expected = locator->next->len == 1 ? g_array_index(locator->next, RoomId, 0) : 0;
    // A maze's cells may well be copies of one room, and are not the map's to name.
    if (expected && context_is_temporary(locator->context, expected) &&
        !context_is_computed(locator->context, expected))
        return false;
    if (is_in_next(locator, to)) {
        move.links &= is_stored_exit(locator, from, move, to);
    } else if (may_store(locator, expected) && mapper_may_be_twin(map_room(map, expected)) &&
               fit_of(map_room(map, expected), seen) >= FIT_SHUT) {
        to = mapper_merge_twins(map, expected, to);
        move.links = false;
    } else if (prediction.walked) {
        move.links &= is_second_detour(locator, from, to);
    }
    arrive(locator, from, move, to, seen);
    return true;
}

// A link that has been walked is believed even if the room has changed, unless another fits better.
static bool is_believable(Locator *locator, Fit fit, const Sighting *seen) {
    if (fit == FIT_NONE)
        return false;
    g_autoptr(GArray) predicted = g_array_copy(locator->next);
    const Fit elsewhere = find_anywhere(locator, seen);
    g_array_set_size(locator->next, 0);
    g_array_append_vals(locator->next, predicted->data, predicted->len);
    return elsewhere < (fit == FIT_RENAMED ? FIT_LOOSE : FIT_FULL);
}

static bool follow_links(Locator *locator, RoomId from, Move move, const Sighting *seen,
                         Prediction *prediction, bool asked) {
    *prediction = predict(locator, move);
    const Fit fit = keep_best(locator, seen);
    // Unasked, a room that fits only because it cannot be seen is likelier a teleport.
    const bool fits = fit > FIT_CLOSE || (fit == FIT_CLOSE && (asked || *seen->name));
    if (!fits && !(asked && prediction->walked && is_believable(locator, fit, seen)))
        return false;
    adopt_next(locator);
    const RoomId to = locator_position(locator);
    if (prediction->unmapped > 0) {
        locator_doubt(locator, seen);
    } else if (to && from) {
        move.links &= is_stored_exit(locator, from, move, to);
        arrive(locator, from, move, to, seen);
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
        arrive(locator, from, move, known, seen);
    } else if (locator->learns) {
        arrive_in_new_room(locator, from, move, seen);
    } else {
        locator_place(locator, NO_ROOM);
        locator_doubt(locator, seen);
    }
}

static void search(Locator *locator, RoomId from, Move move, const Sighting *seen, bool surprised) {
    const Fit fit = find_anywhere(locator, seen);
    const Room *only = locator->next->len == 1
                           ? context_room(locator->context, g_array_index(locator->next, RoomId, 0))
                           : NULL;
    const bool described = only && fit_describes(only, seen->description);
    if (fit < FIT_CLOSE && !described) {
        move.links &= !surprised;
        arrive_in_new_room(locator, from, move, seen);
        return;
    }
    adopt_next(locator);
    if (!only)
        return;
    // A description or an id is stored only in a room that is more than the likeliest.
    if (surprised)
        move.links &= is_second_detour(locator, from, only->id);
    if (move.links || described)
        arrive(locator, from, move, only->id, seen);
}

static bool is_awaited(const Locator *locator, const Sighting *seen) {
    const Room *awaited = context_room(locator->context, locator->awaited);
    return awaited &&
           fit_at(locator, awaited->id, seen) >= (*awaited->name ? FIT_SHUT : FIT_CLOSE) &&
           *seen->name;
}

// Where counting steps puts the player in this space, or NO_ROOM.
static RoomId count_steps(Locator *locator, RoomId from, Move move, const char *space) {
    const Context *context = locator->context;
    if (!move.is_look && cell_is_in(context, locator->awaited, space))
        return locator->awaited;
    predict(locator, move);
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
    const Prediction prediction = predict(locator, move);
    if (is_in_next(locator, to))
        return is_stored_exit(locator, from, move, to) &&
               !context_is_computed(locator->context, to);
    // The room may have been mapped before its space was declared.
    return !prediction.walked || keep_best(locator, seen) >= FIT_CLOSE ||
           is_second_detour(locator, from, to);
}

static bool follow_title(Locator *locator, RoomId from, Move move, const Sighting *seen) {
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
        arrive(locator, from, move, to, seen);
        return true;
    }
    return false;
}

// Any title fits a grid that has none, so a stored room that fits well is the way out of it.
static bool leave_grid(Locator *locator, RoomId from, Move move, const Sighting *seen) {
    Cell cell;
    if (!context_is_computed(locator->context, from) ||
        g_strcmp0(locator->title, seen->name) == 0 || find_anywhere(locator, seen) < FIT_FULL ||
        locator->next->len != 1)
        return false;
    const RoomId to = g_array_index(locator->next, RoomId, 0);
    if (context_cell(locator->context, to, &cell))
        return false;
    predict(locator, move);
    move.links &= !is_in_next(locator, to);
    arrive(locator, from, move, to, seen);
    return true;
}

static void observe(Locator *locator, Move move, const Sighting *seen) {
    const RoomId from = locator_position(locator);
    const bool asked = move.command || move.is_look;
    Prediction prediction;
    if (follow_title(locator, from, move, seen) || follow_id(locator, from, move, seen) ||
        leave_grid(locator, from, move, seen))
        return;
    if (!move.is_look && is_awaited(locator, seen)) {
        arrive(locator, from, (Move){0}, locator->awaited, seen);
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

static void take_down_walls(Locator *locator, RoomId room, DirectionSet open) {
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

void locator_observe(Locator *locator, Move move, const Sighting *seen) {
    const RoomId from = locator_position(locator);
    observe(locator, move, seen);
    g_free(locator->title);
    locator->title = g_strdup(seen->name);
    locator->listed = listed_in(seen);
    if (move.command && locator_position(locator) != from)
        take_down_walls(locator, from, DIRECTION_BIT(direction_parse(move.command)));
}

void locator_doubt(Locator *locator, const Sighting *seen) {
    if (find_anywhere(locator, seen) < FIT_CLOSE)
        return;
    g_array_append_vals(locator->next, locator->candidates->data, locator->candidates->len);
    adopt_next(locator);
}

bool locator_expects(Locator *locator, Move move, const Sighting *seen) {
    predict(locator, move);
    return keep_best(locator, seen) >= FIT_CLOSE;
}

bool locator_knows_move(Locator *locator, Move move, bool *all_mapped) {
    const Prediction prediction = predict(locator, move);
    *all_mapped = prediction.exists && prediction.unmapped == 0;
    return prediction.exists;
}

bool locator_expects_name(Locator *locator, Move move, const char *name) {
    predict(locator, move);
    for (guint i = 0; i < locator->titles->len; i++)
        if (cell_read(locator->context, locator->titles->pdata[i],
                      &(Sighting){.name = (char *)name}, &(RoomId){0}))
            return true;
    for (guint i = 0; i < locator->next->len; i++) {
        const Room *room = context_room(locator->context, g_array_index(locator->next, RoomId, i));
        if (*name && g_str_equal(room->name, name))
            return true;
    }
    return false;
}
