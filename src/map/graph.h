// The stored exits, packed for searching in either direction.
//
// A room edited since the packing is "loose": its packed edges no longer count, and searches read
// the room itself. The graph is packed again only when many rooms are loose.
#pragma once

#include "wend/map/map.h"

// The room at the other end in the low bits, and the way's index above them.
typedef uint32_t Edge;

// A search copies edges this many at a time, so there are as many spare ones at the end.
enum {
    EDGE_STRIDE = 4
};

// The edges of a room are edges[first[id]] up to edges[first[id + 1]].
typedef struct {
    uint32_t *first;
    Edge *edges;
} Adjacency;

typedef enum {
    FORWARD,
    BACKWARD,
} Heading;

typedef struct {
    Adjacency adjacency[2]; // by Heading
    uint32_t id_limit;      // later ids have no edges
    uint32_t room_bits;
    GArray *loose; // of RoomId; NULL while nothing is packed
    GArray *edits; // of RoomId: the loose rooms that graph_take_edit has yet to give
    uint32_t most_loose;
    uint64_t packings;
} Graph;

static inline RoomId edge_room(const Graph *graph, Edge edge) {
    return edge & (((Edge)1 << graph->room_bits) - 1);
}

static inline uint32_t edge_way(const Graph *graph, Edge edge) {
    return edge >> graph->room_bits;
}

typedef struct {
    const Edge *at, *end;
} Edges;

static inline Edges graph_edges(const Graph *graph, Heading heading, RoomId id) {
    const Adjacency *adjacency = &graph->adjacency[heading];
    id = id < graph->id_limit ? id : NO_ROOM;
    return (Edges){adjacency->edges + adjacency->first[id],
                   adjacency->edges + adjacency->first[id + 1]};
}

// Packs the map's graph if need be.
const Graph *graph_of(Map *map);
void graph_note_edit(Map *map, RoomId id);
// A room edited since it was packed or last given, or NO_ROOM.
RoomId graph_take_edit(Map *map);
void graph_clear(Graph *graph);
