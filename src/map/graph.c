#include "map_private.h"

#include <math.h>

#include "large.h"

void graph_clear(Graph *graph) {
    for (Heading heading = FORWARD; heading <= BACKWARD; heading++) {
        g_clear_pointer(&graph->adjacency[heading].first, g_free);
        g_clear_pointer(&graph->adjacency[heading].edges, g_free);
    }
    g_clear_pointer(&graph->loose, g_array_unref);
    g_clear_pointer(&graph->edits, g_array_unref);
}

static void loosen(Map *map, RoomId id) {
    map->flags[id] |= ROOM_LOOSE;
    g_array_append_val(map->graph.loose, id);
}

void graph_note_edit(Map *map, RoomId id) {
    Graph *graph = &map->graph;
    if (!graph->loose || map->flags[id] & ROOM_EDITED)
        return;
    map->flags[id] |= ROOM_EDITED;
    g_array_append_val(graph->edits, id);
    if (!(map->flags[id] & ROOM_LOOSE))
        loosen(map, id);
    if (graph->loose->len > graph->most_loose)
        graph_clear(graph);
}

RoomId graph_take_edit(Map *map) {
    GArray *edits = map->graph.edits;
    if (edits->len == 0)
        return NO_ROOM;
    RoomId id = g_array_index(edits, RoomId, edits->len - 1);
    g_array_set_size(edits, edits->len - 1);
    map->flags[id] &= ~ROOM_EDITED;
    return id;
}

// A huge map leaves few bits for a way's index. A room with a later way stays loose.
static bool fits(const Graph *graph, const Room *room) {
    for (uint32_t i = 0; i < room->exit_count; i++)
        if (room->exits[i].way->index > UINT32_MAX >> graph->room_bits)
            return false;
    return true;
}

static void pack_forward(Map *map) {
    Graph *graph = &map->graph;
    size_t most = EDGE_STRIDE;
    for (RoomId id = 0; id < graph->id_limit; id++)
        most += map->rooms[id].exit_count;
    Adjacency out = {large_new(uint32_t, graph->id_limit + 1), large_new(Edge, most)};
    uint32_t count = 0;
    for (RoomId id = 0; id < graph->id_limit; id++) {
        const Room *room = &map->rooms[id];
        out.first[id] = count;
        map->flags[id] &= ~(ROOM_LOOSE | ROOM_EDITED);
        if (!fits(graph, room)) {
            loosen(map, id);
            continue;
        }
        for (uint32_t i = 0; i < room->exit_count; i++)
            if (room->exits[i].to != NO_ROOM)
                out.edges[count++] =
                    room->exits[i].way->index << graph->room_bits | room->exits[i].to;
    }
    out.first[graph->id_limit] = count;
    graph->adjacency[FORWARD] = out;
}

static void pack_backward(Graph *graph) {
    const Adjacency *out = &graph->adjacency[FORWARD];
    uint32_t count = out->first[graph->id_limit];
    Adjacency in = {large_new(uint32_t, graph->id_limit + 1), large_new(Edge, count + EDGE_STRIDE)};
    for (RoomId id = 0; id < graph->id_limit; id++)
        for (Edges edges = graph_edges(graph, FORWARD, id); edges.at < edges.end; edges.at++)
            in.first[edge_room(graph, *edges.at)]++;
    for (RoomId id = 0; id < graph->id_limit; id++)
        in.first[id + 1] += in.first[id];
    for (RoomId id = graph->id_limit; id-- > 0;)
        for (Edges edges = graph_edges(graph, FORWARD, id); edges.at < edges.end; edges.at++)
            in.edges[--in.first[edge_room(graph, *edges.at)]] =
                edge_way(graph, *edges.at) << graph->room_bits | id;
    graph->adjacency[BACKWARD] = in;
}

const Graph *graph_of(Map *map) {
    Graph *graph = &map->graph;
    if (graph->loose)
        return graph;
    graph->id_limit = map->id_limit;
    graph->room_bits = g_bit_storage(map->id_limit);
    graph->loose = room_ids_new();
    graph->edits = room_ids_new();
    graph->packings++;
    pack_forward(map);
    pack_backward(graph);
    // Balances the cost of packing against that of the slower search through loose rooms.
    graph->most_loose = graph->loose->len + 8 + (uint32_t)sqrt(map->id_limit) + map->id_limit / 64;
    return graph;
}

void map_rooms_leading_to(Map *map, RoomId id, GArray *found) {
    const Graph *graph = graph_of(map);
    guint start = found->len;
    for (Edges edges = graph_edges(graph, BACKWARD, id); edges.at < edges.end; edges.at++) {
        RoomId source = edge_room(graph, *edges.at);
        if (!(map->flags[source] & ROOM_LOOSE))
            g_array_append_val(found, source);
    }
    for (guint i = 0; i < graph->loose->len; i++) {
        const Room *room = &map->rooms[g_array_index(graph->loose, RoomId, i)];
        for (uint32_t j = 0; j < room->exit_count; j++)
            if (room->exits[j].to == id)
                g_array_append_vals(found, &room->id, 1);
    }
    sort_room_ids(found, start);
}
