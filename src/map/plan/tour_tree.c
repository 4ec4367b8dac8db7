#include "tour.h"

typedef struct {
    RoomId first_child, next_sibling;
    RoomId last_child; // the one to leave until last
    int64_t saving;    // of not having to come back from that child's branch
} Node;

// Links each room that a target or the end lies behind to its parent.
static void build_tree(const Search *search, const GArray *nearest_first, RoomId end, Node *nodes) {
    for (guint i = nearest_first->len; i-- > 1;) {
        RoomId id = g_array_index(nearest_first, RoomId, i);
        RoomId parent_id = search->parents[FORWARD][id];
        Node *node = &nodes[id], *parent = &nodes[parent_id];
        if (!(search->view.marks[id] & MARK_WANTED) && node->first_child == NO_ROOM)
            continue;
        node->next_sibling = parent->first_child;
        parent->first_child = id;
        int64_t saving = (id == end ? UNREACHED : node->saving) +
                         view_step_between(&search->view, id, parent_id, 0).cost;
        if (saving >= parent->saving) {
            parent->saving = saving;
            parent->last_child = id;
        }
    }
}

void tour_round_tree(Search *search, RoomId start, RoomList targets, RoomId end, GArray *stops) {
    View *view = &search->view;
    uint32_t missing = view_want(view, targets, true) + view_want(view, (RoomList){&end, 1}, true);
    g_autoptr(GArray) rooms = room_ids_new();
    search_from(search, (RoomList){&start, 1});
    for (RoomId id; missing > 0 && (id = search_next(search)) != NO_ROOM &&
                    search_cost(search, FORWARD, id) <= search_budget(search);) {
        g_array_append_val(rooms, id);
        missing -= (view->marks[id] & MARK_WANTED) != 0;
    }
    Node *nodes = g_new0(Node, view->context->map->id_limit);
    build_tree(search, rooms, end, nodes);

    GArray *stack = g_array_set_size(rooms, 0);
    g_array_append_val(stack, start);
    while (stack->len > 0) {
        RoomId id = g_array_index(stack, RoomId, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        if (view->marks[id] & MARK_WANTED && id != start && id != end)
            g_array_append_val(stops, id);
        if (nodes[id].last_child != NO_ROOM)
            g_array_append_val(stack, nodes[id].last_child);
        for (RoomId child = nodes[id].first_child; child != NO_ROOM;
             child = nodes[child].next_sibling)
            if (child != nodes[id].last_child)
                g_array_append_val(stack, child);
    }
    g_free(nodes);
    view_want(view, targets, false);
    view_want(view, (RoomList){&end, 1}, false);
}
