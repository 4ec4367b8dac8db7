// Kosaraju's algorithm. Node NO_ROOM stands for the shortcuts: every room leads to it, and it leads
// to their targets.
#include "reach.h"

#include "wend/map/record.h"

typedef struct {
    RoomId from, to;
} Link;

// The links that leave node N are those from first[N] up to first[N + 1].
typedef struct {
    uint32_t *first;
    RoomId *to;
} Graph;

typedef struct {
    RoomId node;
    uint32_t next_link;
} Visit;

static void add_link(GArray *links, const Map *map, RoomId from, RoomId to) {
    if (map_room(map, to))
        g_array_append_vals(links, &(Link){from, to}, 1);
}

static GArray *list_links(const Map *map) {
    GArray *links = g_array_new(false, false, sizeof(Link));
    g_autoptr(GPtrArray) shortcuts = g_ptr_array_new();
    map_records(map, RECORD_SHORTCUT, shortcuts);
    for (guint i = 0; i < shortcuts->len; i++)
        add_link(links, map, NO_ROOM, ((const Record *)shortcuts->pdata[i])->room);
    for (RoomId id = NO_ROOM + 1; id < map_id_limit(map); id++) {
        const Room *room = map_room(map, id);
        if (room && shortcuts->len)
            g_array_append_vals(links, &(Link){id, NO_ROOM}, 1);
        for (uint32_t i = 0; room && i < room->exit_count; i++)
            if (!(room->exits[i].way->flags & WAY_STALE))
                add_link(links, map, id, room->exits[i].to);
    }
    return links;
}

static Graph graph_of(const GArray *links, RoomId limit, bool reversed) {
    Graph graph = {g_new0(uint32_t, limit + 1), g_new0(RoomId, links->len + 1)};
    const Link *all = (const Link *)links->data;
    for (guint i = 0; i < links->len; i++)
        graph.first[reversed ? all[i].to : all[i].from]++;
    for (RoomId node = 0; node < limit; node++)
        graph.first[node + 1] += graph.first[node];
    for (guint i = 0; i < links->len; i++)
        graph.to[--graph.first[reversed ? all[i].to : all[i].from]] =
            reversed ? all[i].from : all[i].to;
    return graph;
}

static void graph_clear(Graph *graph) {
    g_free(graph->first);
    g_free(graph->to);
}

// Gives `label` to the nodes without one that `start` reaches, depth first, and appends each to
// `finished` as it is left.
static void flood(const Graph *graph, RoomId start, uint32_t *labels, uint32_t label,
                  GArray *finished) {
    if (labels[start])
        return;
    g_autoptr(GArray) path = g_array_new(false, false, sizeof(Visit));
    labels[start] = label;
    g_array_append_vals(path, &(Visit){start, graph->first[start]}, 1);
    while (path->len) {
        Visit *visit = &g_array_index(path, Visit, path->len - 1);
        if (visit->next_link == graph->first[visit->node + 1]) {
            g_array_append_val(finished, visit->node);
            g_array_set_size(path, path->len - 1);
            continue;
        }
        RoomId next = graph->to[visit->next_link++];
        if (!labels[next]) {
            labels[next] = label;
            g_array_append_vals(path, &(Visit){next, graph->first[next]}, 1);
        }
    }
}

uint32_t find_main_part(const Map *map, GArray *unreachable, GArray *traps) {
    RoomId limit = map_id_limit(map);
    g_assert(limit > NO_ROOM);
    g_autoptr(GArray) links = list_links(map);
    Graph forward = graph_of(links, limit, false);
    Graph backward = graph_of(links, limit, true);
    uint32_t *ordered = g_new0(uint32_t, (size_t)limit * 3);
    uint32_t *part = ordered + limit, *reached = part + limit;
    g_autoptr(GArray) order = room_ids_new();
    g_autoptr(GArray) members = room_ids_new();

    for (RoomId node = 0; node < limit; node++)
        flood(&forward, node, ordered, 1, order);
    RoomId hub = NO_ROOM;
    uint32_t largest = 0;
    for (guint i = order->len; i-- > 0;) {
        RoomId node = g_array_index(order, RoomId, i);
        flood(&backward, node, part, i + 1, g_array_set_size(members, 0));
        uint32_t rooms = 0;
        for (guint m = 0; m < members->len; m++)
            rooms += map_room(map, g_array_index(members, RoomId, m)) != NULL;
        if (rooms > largest) {
            largest = rooms;
            hub = node;
        }
    }
    flood(&forward, hub, reached, 1, members);
    for (RoomId id = NO_ROOM + 1; id < limit; id++)
        if (map_room(map, id) && part[id] != part[hub])
            g_array_append_val(reached[id] ? traps : unreachable, id);
    graph_clear(&forward);
    graph_clear(&backward);
    g_free(ordered);
    return largest;
}
