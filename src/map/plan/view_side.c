// The marks and side edges. A ban, a path or an edit lists only its own room again.
#include "view.h"

#include <string.h>

static void mark(View *view, RoomId id, Mark bit) {
    if (!(view->marks[id] & MARK_LISTED))
        g_array_append_val(view->marked, id);
    view->marks[id] |= bit | MARK_LISTED;
}

static SideEdge *side_edge(View *view, uint32_t index) {
    return &g_array_index(view->side, SideEdge, index);
}

static void add_edge(View *view, RoomId from, Exit exit) {
    uint32_t index = view->spare_side ?: view->side->len;
    if (view->spare_side)
        view->spare_side = side_edge(view, index)->next[FORWARD];
    else
        g_array_set_size(view->side, index + 1);
    uint32_t *out = &view->first_side[FORWARD][from], *in = &view->first_side[BACKWARD][exit.to];
    *side_edge(view, index) =
        (SideEdge){exit.way, view_cost(view, exit.way, exit.to), 0, {exit.to, from}, {*out, *in}};
    if (*in)
        side_edge(view, *in)->previous_in = index;
    *out = *in = index;
    mark(view, exit.to, MARK_ENTERED_ASIDE);
}

static void remove_edges(View *view, RoomId from) {
    for (uint32_t *out = &view->first_side[FORWARD][from], index; (index = *out);) {
        SideEdge *edge = side_edge(view, index);
        if (edge->previous_in)
            side_edge(view, edge->previous_in)->next[BACKWARD] = edge->next[BACKWARD];
        else
            view->first_side[BACKWARD][edge->room[FORWARD]] = edge->next[BACKWARD];
        side_edge(view, edge->next[BACKWARD])->previous_in = edge->previous_in;
        *out = edge->next[FORWARD];
        edge->next[FORWARD] = view->spare_side;
        view->spare_side = index;
    }
}

static void replace_room(View *view, RoomId id) {
    remove_edges(view, id);
    mark(view, id, MARK_REPLACED);
    context_laid_exits(view->context, id, view->exits);
    // Backwards, so that the list ends up in the order of the exits.
    for (guint i = view->exits->len; i-- > 0;) {
        Exit exit = g_array_index(view->exits, Exit, i);
        if (exit.to != NO_ROOM && !view_is_banned(view, id, exit.to))
            add_edge(view, id, exit);
    }
}

static void replace_once(View *view, RoomId id) {
    if (!(view->marks[id] & MARK_REPLACED))
        replace_room(view, id);
}

static void list_lasting_rooms(View *view) {
    const Graph *graph = view->graph;
    for (guint i = 0; i < view->marked->len; i++) {
        RoomId id = g_array_index(view->marked, RoomId, i);
        view->marks[id] = 0;
        view->first_side[FORWARD][id] = view->first_side[BACKWARD][id] = 0;
    }
    g_array_set_size(view->marked, 0);
    g_array_set_size(view->patched, 0);
    g_array_set_size(view->side, 1);
    view->spare_side = 0;

    FOR_ENTRIES(room, view->context, ENTRY_ROOM) {
        replace_once(view, room->to);
    }
    FOR_ENTRIES(cost, view->context, ENTRY_COST) {
        for (Edges in = graph_edges(graph, BACKWARD, cost->to); in.at < in.end; in.at++)
            replace_once(view, edge_room(graph, *in.at));
    }
    for (guint i = 0; i < graph->loose->len; i++)
        replace_once(view, g_array_index(graph->loose, RoomId, i));
}

// Takes back what apply_patches did.
static void remove_patches(View *view) {
    const RoomList rooms = room_list(view->patched);
    for (uint32_t i = 0; i < rooms.count; i++)
        view->marks[rooms.ids[i]] &=
            ~(MARK_HAS_BANS | MARK_BAN_TARGET | MARK_AVOIDED | MARK_ALLOWED);
    for (uint32_t i = 0; i < rooms.count; i++) {
        RoomId id = rooms.ids[i];
        if (!(view->marks[id] & MARK_PATCHED))
            continue;
        if (view->marks[id] & MARK_LASTING || view->context->map->flags[id] & ROOM_LOOSE) {
            replace_room(view, id);
        } else {
            remove_edges(view, id);
            view->marks[id] &= ~MARK_REPLACED;
        }
        view->marks[id] &= ~(MARK_PATCHED | MARK_LASTING);
    }
    g_array_set_size(view->patched, 0);
}

static void patch_mark(View *view, RoomId id, Mark bit) {
    g_array_append_val(view->patched, id);
    mark(view, id, bit);
}

static void patch_exits(View *view, RoomId id) {
    if (view->marks[id] & MARK_PATCHED)
        return;
    patch_mark(view, id, MARK_PATCHED | (view->marks[id] & MARK_REPLACED ? MARK_LASTING : 0));
    replace_room(view, id);
}

// The entries that come and go during a walk.
static void apply_patches(View *view) {
    const Context *context = view->context;
    FOR_ENTRIES(ban, context, ENTRY_BAN) {
        patch_mark(view, ban->from, MARK_HAS_BANS);
        patch_mark(view, ban->to, MARK_BAN_TARGET);
    }
    FOR_ENTRIES(ban, context, ENTRY_BAN) {
        patch_exits(view, ban->from);
    }
    FOR_ENTRIES(path, context, ENTRY_PATH) {
        patch_exits(view, path->from);
    }
    FOR_ENTRIES(room, context, ENTRY_AVOIDED) {
        patch_mark(view, room->to, MARK_AVOIDED);
    }
    FOR_ENTRIES(room, context, ENTRY_ALLOWED) {
        patch_mark(view, room->to, MARK_ALLOWED);
    }
    g_array_set_size(view->room_conditions, 0);
    FOR_ENTRIES(entry, context, ENTRY_ROOM_CONDITION) {
        Tag condition = {entry->name, entry->value, entry->negated};
        g_array_append_val(view->room_conditions, condition);
    }
    view->picky = context_has(context, ENTRY_AVOIDED) || context_has(context, ENTRY_ALLOWED) ||
                  view->room_conditions->len > 0;
}

uint64_t context_last_patch(const Context *context) {
    static const EntryKind kinds[] = {ENTRY_BAN, ENTRY_PATH, ENTRY_AVOIDED, ENTRY_ALLOWED,
                                      ENTRY_ROOM_CONDITION};
    uint64_t last = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        last = MAX(last, context->changed[kinds[i]]);
    return last;
}

void view_update_side(View *view) {
    const Context *context = view->context;
    SideStamp stamp = {context->serial, context->changed[ENTRY_ROOM], context->changed[ENTRY_COST],
                       view->graph->packings};
    bool afresh = memcmp(&stamp, &view->side_stamp, sizeof stamp) != 0;
    if (afresh)
        list_lasting_rooms(view);
    view->side_stamp = stamp;
    for (RoomId id; (id = graph_take_edit(context->map)) != NO_ROOM;)
        if (!afresh)
            replace_room(view, id);
    if (afresh || view->patch_stamp != context_last_patch(context)) {
        view->patch_stamp = context_last_patch(context);
        remove_patches(view);
        apply_patches(view);
    }
}
