// The graph as one context and one set of options show it.
//
// The packed graph is never rebuilt for a context. Each way gets a price, and the few rooms whose
// ways differ from the packed ones (loose, temporary, with a path or a ban) are marked as replaced
// and have theirs in a side list. A map has one view, which the latest query has set up.
#pragma once

#include "../context_private.h"
#include "wend/map/plan.h"

// Prices below zero.
enum {
    BARRED = -1,
    TOO_DEAR = -2
};

typedef enum {
    MARK_REPLACED = 1 << 0,
    MARK_ENTERED_ASIDE = 1 << 1, // a side edge leads here
    MARK_HAS_BANS = 1 << 2,
    MARK_AVOIDED = 1 << 3,
    MARK_ALLOWED = 1 << 4,
    MARK_BAN_TARGET = 1 << 5,
    MARK_WANTED = 1 << 6,  // set and cleared within one query
    MARK_LISTED = 1 << 7,  // in View.marked
    MARK_PATCHED = 1 << 8, // replaced for a ban or a path
    MARK_LASTING = 1 << 9, // patched, and replaced for another reason too
} Mark;

typedef struct {
    const Way *way;
    int32_t cost;
    uint32_t previous_in; // the edge whose next[BACKWARD] this is, or 0
    RoomId room[2];       // by Heading: the room it leads to
    uint32_t next[2];     // by Heading: the next edge from the same room, or 0
} SideEdge;

typedef struct {
    Step step;
    Tags room_conditions;
} Jump;

typedef struct {
    GPtrArray *ways; // those whose conditions name the tag
    int64_t priced_at;
    int64_t value; // 0 between updates
} TagWatch;

// What the prices and the jumps depend on besides tags, and what makes the side list start afresh.
typedef struct {
    uint64_t context, costs, shortcuts, stored_shortcuts;
    uint64_t max_step_cost, no_shortcuts, filters_commands, filters_scripts;
} PriceStamp;

typedef struct {
    uint64_t context, rooms, costs, packings;
} SideStamp;

typedef struct {
    const Context *context;
    const Graph *graph;
    PlanOptions options;
    GArray *prices;          // of int32_t, by Way.index
    GArray *jumps;           // of Jump: the usable shortcuts
    GArray *side;            // of SideEdge; the first is unused
    uint32_t *first_side[2]; // by Heading and RoomId
    uint32_t spare_side;     // the first removed edge, which leads on to the others
    uint16_t *marks;         // Mark, by RoomId
    GArray *marked;          // of RoomId
    GArray *patched;         // of RoomId: marked for the entries that come and go during a walk
    GArray *room_conditions; // of Tag
    bool picky;              // whether any room may not be entered
    GArray *exits, *shortcuts;
    GPtrArray *scripted_ways;
    GHashTable *watches;    // a tag's key -> TagWatch
    GPtrArray *set_watches; // those priced at another value than 0
    uint64_t tags_stamp, patch_stamp;
    PriceStamp price_stamp;
    SideStamp side_stamp;
} View;

void view_init(View *view, uint32_t id_capacity);
void view_clear(View *view);
void view_prepare(View *view, const Context *context, const PlanOptions *options);
// Its two halves.
void view_update_prices(View *view);
void view_update_side(View *view);
// When the entries that close rooms, or add or take away links, last changed.
uint64_t context_last_patch(const Context *context);

static inline const SideEdge *view_side_edge(const View *view, uint32_t index) {
    return &g_array_index(view->side, SideEdge, index);
}

static inline int32_t view_within_limit(const View *view, int32_t cost) {
    return view->options.max_step_cost && cost > view->options.max_step_cost ? TOO_DEAR : cost;
}

static inline int32_t view_side_price(const View *view, const SideEdge *edge) {
    return g_array_index(view->prices, int32_t, edge->way->index) == BARRED
               ? BARRED
               : view_within_limit(view, edge->cost);
}

static inline bool view_is_banned(const View *view, RoomId from, RoomId to) {
    return view->marks[from] & MARK_HAS_BANS && view->marks[to] & MARK_BAN_TARGET &&
           context_banned_until(view->context, from, to);
}

// Sets or clears MARK_WANTED on those of the rooms that exist, and counts the ones that it changed.
uint32_t view_want(View *view, RoomList rooms, bool wanted);
bool view_may_enter(const View *view, RoomId id);
// The first of the way's conditions that the context's tags fail, or NULL.
const Tag *view_unmet_condition(const View *view, const Way *way);
bool view_allows_command(const View *view, const Way *way);
bool view_lacks_handler(const View *view, const Way *way);
// What the step costs, whether or not it is usable.
int32_t view_cost(const View *view, const Way *way, RoomId to);

// What a step within a space costs.
int32_t view_price_into(const View *view, const Way *way, const Cell *cell);

// Appends the Steps to every room that can be entered from this one.
void view_steps(const View *view, RoomId from, GArray *steps);
// The cheapest step between two rooms, or one that costs no more than `enough`. Its way is NULL if
// there is none.
Step view_step_between(const View *view, RoomId from, RoomId to, int64_t enough);
