// The set of rooms that the player may be in: where a move takes it, and what a room leaves of it.
#include "locator_parts.h"

#include <string.h>

#include "wend/map/record.h"

enum {
    MANY_CANDIDATES = 512
};

void locator_init(Locator *locator, Context *context) {
    *locator = (Locator){.context = context,
                         .candidates = room_ids_new(),
                         .next = room_ids_new(),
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

void candidates_adopt_next(Locator *locator) {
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

Prediction candidates_predict(Locator *locator, Move move) {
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

Fit candidates_fit(const Locator *locator, RoomId id, const Sighting *seen) {
    const Room *room = context_room(locator->context, id);
    const SpaceTitle *title = *seen->name && context_is_computed(locator->context, id)
                                  ? space_titles_find(locator->titles, room->group)
                                  : NULL;
    if (!title)
        return fit_of(room, seen);
    RoomId said = id;
    return cell_read(locator->context, title, seen, &said) && said == id ? FIT_FULL : FIT_NONE;
}

Fit candidates_keep_best(Locator *locator, const Sighting *seen) {
    RoomId *rooms = (RoomId *)(void *)locator->next->data;
    Fit best = FIT_NONE;
    guint kept = 0;
    for (guint i = 0; i < locator->next->len; i++) {
        map_prefetch(context_map(locator->context), (RoomList){rooms + i, locator->next->len - i});
        Fit fit = candidates_fit(locator, rooms[i], seen);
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

Fit candidates_find_anywhere(Locator *locator, const Sighting *seen) {
    g_array_set_size(locator->next, 0);
    fit_rooms_named(context_map(locator->context), seen->name, G_MAXUINT, locator->next);
    g_autoptr(GPtrArray) temporary = g_ptr_array_new();
    context_entries(locator->context, ENTRY_ROOM, temporary);
    for (guint i = 0; *seen->name && i < temporary->len; i++) {
        const RoomId room = ((const ContextEntry *)temporary->pdata[i])->to;
        if (g_str_equal(context_room(locator->context, room)->name, seen->name))
            g_array_append_val(locator->next, room);
    }
    return candidates_keep_best(locator, seen);
}

bool candidates_next_has(const Locator *locator, RoomId room) {
    for (guint i = 0; i < locator->next->len; i++)
        if (g_array_index(locator->next, RoomId, i) == room)
            return true;
    return false;
}

void locator_doubt(Locator *locator, const Sighting *seen) {
    if (candidates_find_anywhere(locator, seen) < FIT_CLOSE)
        return;
    g_array_append_vals(locator->next, locator->candidates->data, locator->candidates->len);
    candidates_adopt_next(locator);
}

bool locator_expects(Locator *locator, Move move, const Sighting *seen) {
    candidates_predict(locator, move);
    return candidates_keep_best(locator, seen) >= FIT_CLOSE;
}

bool locator_knows_move(Locator *locator, Move move, bool *all_mapped) {
    const Prediction prediction = candidates_predict(locator, move);
    *all_mapped = prediction.exists && prediction.unmapped == 0;
    return prediction.exists;
}

bool locator_expects_name(Locator *locator, Move move, const char *name) {
    candidates_predict(locator, move);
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
