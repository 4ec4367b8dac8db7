// Tarjan's search for the parts of a graph whose rooms can all reach each other. It finishes a part
// after all those that it leads to, so the best way onward is known by then.
#include "tour.h"

// A part goes by the id of its first room, and that room's Visit describes it.
typedef struct {
    uint32_t number, lowest;
    RoomId part;    // NO_ROOM until it is finished
    RoomId onward;  // the best part that this room, or its finished part, leads to
    uint32_t worth; // of a part: 1 + the stops in it and onward, or 0 if the end is out of reach
    uint32_t stage; // of a part on the chosen branch, from 1
} Visit;

typedef struct {
    RoomId id;
    guint first_step; // its untried steps are those from here on
} Frame;

typedef struct {
    const View *view;
    RoomId end;
    Visit *visits;
    uint32_t visit_count;
    GArray *frames, *steps, *unfinished;
} Walk;

#define LAST(array, type) g_array_index(array, type, (array)->len - 1)

static void enter(Walk *walk, RoomId id) {
    walk->visits[id].number = walk->visits[id].lowest = ++walk->visit_count;
    g_array_append_val(walk->unfinished, id);
    g_array_append_vals(walk->frames, &(Frame){id, walk->steps->len}, 1);
    view_steps(walk->view, id, walk->steps);
}

static void offer_onward(Walk *walk, Visit *visit, RoomId part) {
    if (walk->visits[part].worth > walk->visits[visit->onward].worth)
        visit->onward = part;
}

static void finish_part(Walk *walk, RoomId first) {
    Visit *part = &walk->visits[first];
    uint32_t stops = 0;
    RoomId id;
    do {
        id = LAST(walk->unfinished, RoomId);
        g_array_set_size(walk->unfinished, walk->unfinished->len - 1);
        walk->visits[id].part = first;
        stops += (walk->view->marks[id] & MARK_WANTED) != 0;
        offer_onward(walk, part, walk->visits[id].onward);
    } while (id != first);
    if (part->onward != NO_ROOM)
        part->worth = stops + walk->visits[part->onward].worth;
    else if (walk->end == NO_ROOM || walk->visits[walk->end].part == first)
        part->worth = stops + 1;
}

static void find_parts(Walk *walk, RoomId start) {
    enter(walk, start);
    while (walk->frames->len > 0) {
        Frame frame = LAST(walk->frames, Frame);
        Visit *visit = &walk->visits[frame.id];
        if (walk->steps->len == frame.first_step) {
            if (visit->lowest == visit->number)
                finish_part(walk, frame.id);
            g_array_set_size(walk->frames, walk->frames->len - 1);
            continue;
        }
        RoomId to = LAST(walk->steps, Step).to;
        const Visit *next = &walk->visits[to];
        if (next->number == 0) {
            enter(walk, to);
            continue;
        }
        if (next->part == NO_ROOM)
            visit->lowest = MIN(visit->lowest, next->lowest);
        else
            offer_onward(walk, visit, next->part);
        g_array_set_size(walk->steps, walk->steps->len - 1);
    }
}

static uint32_t stage_of(const Visit *visits, RoomId id) {
    return visits[visits[id].part].stage;
}

static gint by_stage(gconstpointer a, gconstpointer b, gpointer visits) {
    return (gint)stage_of(visits, *(const RoomId *)a) - (gint)stage_of(visits, *(const RoomId *)b);
}

void tour_choose_branch(Search *search, RoomId start, RoomId end, GArray *stops, GArray *stages) {
    g_autofree Visit *visits = g_new0(Visit, search->view.context->map->id_limit);
    g_autoptr(GArray) frames = g_array_new(false, false, sizeof(Frame));
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(Step));
    g_autoptr(GArray) unfinished = room_ids_new();
    view_want(&search->view, room_list(stops), true);
    find_parts(&(Walk){&search->view, end, visits, 0, frames, steps, unfinished}, start);
    view_want(&search->view, room_list(stops), false);

    uint32_t stage = 0;
    for (RoomId part = start; part != NO_ROOM; part = visits[part].onward)
        visits[part].stage = ++stage;
    g_array_sort_with_data(stops, by_stage, visits);
    guint kept = 0;
    stage = 0;
    for (guint i = 0; i < stops->len; i++) {
        RoomId id = g_array_index(stops, RoomId, i);
        if (stage_of(visits, id) == 0)
            continue;
        if (stage_of(visits, id) != stage)
            g_array_append_vals(stages, &(guint){0}, 1);
        stage = stage_of(visits, id);
        LAST(stages, guint)++;
        g_array_index(stops, RoomId, kept++) = id;
    }
    g_array_set_size(stops, kept);
}
