// Dijkstra's search over a view, from one end or both. A map has one Search, which all its
// contexts share, and each search wipes out the last.
#pragma once

#include "frontier.h"
#include "view.h"

// A score is Search.top less the cost. Each search raises `top` past all earlier scores, so labels
// need no clearing and "cheaper, or not seen yet" is one comparison.
typedef struct {
    uint64_t score[2]; // by Heading
} Label;

enum {
    SEEN_TAGS = 16
};

struct Search {
    View view;
    uint32_t id_capacity;
    Label *labels;      // by RoomId
    RoomId *parents[2]; // by Heading and RoomId
    uint64_t top, floor;
    Frontier frontiers[2];
    int64_t best; // the cheapest route so far, which passes `meeting`
    RoomId meeting;
    GArray *waiting_jumps; // of const Jump *: those that no room searched so far could take
    guint waiting_count;
    const Tag *seen_tags[SEEN_TAGS]; // rooms with these tags can take none of them
};

// The map's search, set up for this context.
Search *search_for(Context *context, const PlanOptions *options);
// The most that the options let a whole route cost.
int64_t search_budget(const Search *search);

// UNREACHED if the search has not come to this room.
static inline int64_t search_cost(const Search *search, Heading heading, RoomId id) {
    uint64_t score = search->labels[id].score[heading];
    return score > search->floor ? (int64_t)(search->top - score) : UNREACHED;
}

// Starts a search outward from these rooms.
void search_from(Search *search, RoomList starts);
// The next nearest room, or NO_ROOM. It may be one that exits name and that does not exist.
RoomId search_next(Search *search);
// Goes on until it knows the cost of `count` rooms with MARK_WANTED, or of all that it can reach.
void search_wanted(Search *search, int64_t count);
// In place of search_next, for a caller who has its own idea of the edges.
RoomId search_take(Search *search);
void search_offer(Search *search, RoomId from, RoomId to, int32_t price);

// The cost of the cheapest route, or UNREACHED if none is within `budget`.
int64_t search_between(Search *search, RoomList starts, RoomList targets, int64_t budget);
int64_t search_leg(Search *search, RoomId from, RoomId to, int64_t budget);
// Adds the route that one of those two has just found to `route`, and gives its first room.
RoomId search_trace(const Search *search, Route *route);

void route_reset(Route *route, RoomId from);
