// Shortcuts are not edges. The forward search takes each one once, from the first room that
// qualifies, since no later room can do better. The backward search ignores them, so a search from
// both ends must also go on while a shortcut that is still waiting could beat the best route.
#include "search.h"

#include <string.h>

#include "../large.h"

#define HOT static inline __attribute__((always_inline))

void search_free(Search *search) {
    if (!search)
        return;
    view_clear(&search->view);
    frontier_clear(&search->frontiers[FORWARD]);
    frontier_clear(&search->frontiers[BACKWARD]);
    g_array_unref(search->waiting_jumps);
    g_free(search->labels);
    g_free(search->parents[FORWARD]);
    g_free(search->parents[BACKWARD]);
    g_free(search);
}

static Search *search_new(uint32_t id_capacity) {
    Search *search = g_new0(Search, 1);
    search->id_capacity = id_capacity;
    search->labels = large_new(Label, id_capacity);
    search->parents[FORWARD] = large_new(RoomId, id_capacity);
    search->parents[BACKWARD] = large_new(RoomId, id_capacity);
    search->waiting_jumps = g_array_new(false, false, sizeof(const Jump *));
    view_init(&search->view, id_capacity);
    frontier_init(&search->frontiers[FORWARD]);
    frontier_init(&search->frontiers[BACKWARD]);
    return search;
}

Search *search_for(Context *context, const PlanOptions *options) {
    Map *map = context->map;
    if (context_has_spaces(context))
        loans_open(map);
    if (!map->search || map->search->id_capacity != map->id_capacity) {
        search_free(map->search);
        map->search = search_new(map->id_capacity);
    }
    view_prepare(&map->search->view, context, options);
    return map->search;
}

int64_t search_budget(const Search *search) {
    return MIN(search->view.options.max_total_cost ?: UNREACHED, UNREACHED - 1);
}

HOT void label(Search *search, Heading heading, bool both_ends, RoomId id, RoomId parent,
               int64_t cost) {
    Label *own = &search->labels[id];
    own->score[heading] = search->top - cost;
    search->parents[heading][id] = parent;
    frontier_add(&search->frontiers[heading], id, cost);
    if (both_ends && G_UNLIKELY(own->score[!heading] > search->floor)) {
        int64_t total = cost + search_cost(search, !heading, id);
        if (total < search->best) {
            search->best = total;
            search->meeting = id;
        }
    }
}

HOT bool improves(const Search *search, Heading heading, RoomId id, int64_t cost) {
    return search->top - cost > search->labels[id].score[heading];
}

HOT void relax(Search *search, Heading heading, bool both_ends, RoomId id, RoomId parent,
               int64_t cost) {
    if (improves(search, heading, id, cost) &&
        (heading == BACKWARD || !search->view.picky || view_may_enter(&search->view, id)))
        label(search, heading, both_ends, id, parent, cost);
}

static void take_jumps(Search *search, RoomId id, int64_t cost) {
    static const Tag untagged;
    const Room *room = context_room(search->view.context, id);
    if (!room)
        return;
    const Tag *tags = room->tags.items ?: &untagged;
    const Tag **seen = &search->seen_tags[(uintptr_t)tags / sizeof(Tag) % SEEN_TAGS];
    if (*seen == tags)
        return;
    bool has_bans = search->view.marks[id] & MARK_HAS_BANS, qualifies = true;
    if (!has_bans)
        *seen = tags;

    const Jump **jumps = (const Jump **)search->waiting_jumps->data;
    const Tag *judged = NULL;
    guint left = 0;
    for (guint i = 0; i < search->waiting_count; i++) {
        const Jump *jump = jumps[i];
        if (jump->room_conditions.items != judged) {
            judged = jump->room_conditions.items;
            qualifies = conditions_hold(jump->room_conditions, room->tags);
        }
        if (qualifies && !view_is_banned(&search->view, id, jump->step.to))
            relax(search, FORWARD, true, jump->step.to, id, cost + jump->step.cost);
        else
            jumps[left++] = jump;
    }
    search->waiting_count = left;
}

// Neither a room's number of edges nor whether an edge improves a label can be foreseen. So edges
// are gathered for many rooms and then sifted, in loops that branch on neither and whose loads
// overlap.
enum {
    BATCH = 64,
    LOOK_AHEAD = 16
};

typedef struct {
    Edge edges[BATCH];
    RoomId sources[BATCH];
} Batch;

HOT void relax_batch(Search *search, Heading heading, bool both_ends, const Batch *batch,
                     size_t count, int64_t cost) {
    const View *view = &search->view;
    const Graph graph = *view->graph;
    const int32_t *prices = (const int32_t *)view->prices->data;
    const uint64_t own_score = search->top - cost;
    uint64_t better = 0; // a bit for each edge
    for (size_t i = count; i-- > 0;) {
        int32_t price = prices[edge_way(&graph, batch->edges[i])];
        uint64_t score = search->labels[edge_room(&graph, batch->edges[i])].score[heading];
        better = better * 2 + ((price >= 0) & (own_score - price > score));
    }
    for (; better; better &= better - 1) {
        int i = __builtin_ctzll(better);
        RoomId other = edge_room(&graph, batch->edges[i]);
        if (heading == FORWARD || G_LIKELY(!(view->marks[other] & MARK_REPLACED)))
            relax(search, heading, both_ends, other, batch->sources[i],
                  cost + prices[edge_way(&graph, batch->edges[i])]);
    }
}

static void relax_side_edges(Search *search, Heading heading, RoomId id, int64_t cost) {
    for (uint32_t index = search->view.first_side[heading][id]; index;) {
        const SideEdge *edge = view_side_edge(&search->view, index);
        int32_t price = view_side_price(&search->view, edge);
        if (price >= 0)
            relax(search, heading, true, edge->room[heading], id, cost + price);
        index = edge->next[heading];
    }
}

// Passes over a room that has been reached more cheaply since it was put in the bucket.
HOT bool is_current(const Search *search, Heading heading, RoomId id) {
    return search->labels[id].score[heading] == search->top - search->frontiers[heading].level;
}

// On a large map, each room of a bucket lies in other memory.
HOT void prefetch_ahead(const Search *search, Heading heading, const RoomId *ids) {
    const Graph *graph = search->view.graph;
    RoomId far = ids[2 * LOOK_AHEAD];
    __builtin_prefetch(&graph->adjacency[heading].first[MIN(far, graph->id_limit)]);
    __builtin_prefetch(&search->labels[far]);
    __builtin_prefetch(&search->view.marks[far]);
    __builtin_prefetch(graph_edges(graph, heading, ids[LOOK_AHEAD]).at);
    Edges soon = graph_edges(graph, heading, ids[LOOK_AHEAD / 4]);
    for (size_t i = 0; i < EDGE_STRIDE; i++)
        __builtin_prefetch(&search->labels[edge_room(graph, soon.at[i])]);
}

// Searches on from the rooms of the current bucket before `end`. Counts those with MARK_WANTED.
HOT uint32_t expand(Search *search, Heading heading, bool both_ends, size_t end) {
    const View *view = &search->view;
    const Graph graph = *view->graph;
    Frontier *frontier = &search->frontiers[heading];
    const Bucket *bucket = frontier_bucket(frontier);
    const int64_t cost = frontier->level;
    Batch batch;
    size_t count = 0;
    uint32_t wanted = 0;
    for (size_t i = frontier->taken; i < end; i++) {
        RoomId id = bucket->ids[i];
        if (end - i > 2 * (size_t)LOOK_AHEAD)
            prefetch_ahead(search, heading, bucket->ids + i);
        if (G_UNLIKELY(!is_current(search, heading, id) ||
                       (heading == BACKWARD && view->picky && !view_may_enter(view, id))))
            continue;
        uint16_t marks = view->marks[id];
        wanted += (marks & MARK_WANTED) != 0;
        if (heading == FORWARD && G_UNLIKELY(search->waiting_count > 0))
            take_jumps(search, id, cost);
        if (G_UNLIKELY(marks & (heading == FORWARD ? MARK_REPLACED : MARK_ENTERED_ASIDE))) {
            relax_side_edges(search, heading, id, cost);
            if (heading == FORWARD)
                continue;
        }
        for (Edges edges = graph_edges(&graph, heading, id); edges.at < edges.end;
             edges.at += EDGE_STRIDE) {
            memcpy(batch.edges + count, edges.at, EDGE_STRIDE * sizeof(Edge));
            for (size_t j = 0; j < EDGE_STRIDE; j++)
                batch.sources[count + j] = id;
            count += MIN(edges.end - edges.at, EDGE_STRIDE);
            if (G_UNLIKELY(count > BATCH - EDGE_STRIDE)) {
                relax_batch(search, heading, both_ends, &batch, count, cost);
                count = 0;
            }
        }
    }
    frontier->taken = end;
    relax_batch(search, heading, both_ends, &batch, count, cost);
    return wanted;
}

static void add_ends(Search *search, Heading heading, RoomList ends) {
    for (uint32_t i = 0; i < ends.count; i++)
        if (context_room(search->view.context, ends.ids[i]) &&
            improves(search, heading, ends.ids[i], 0))
            label(search, heading, true, ends.ids[i], NO_ROOM, 0);
}

void search_from(Search *search, RoomList starts) {
    uint32_t id_limit = search->view.context->map->id_limit;
    uint64_t dearest = ((uint64_t)id_limit + 1) << 31;
    if (search->top > UINT64_MAX - dearest) {
        memset(search->labels, 0, id_limit * sizeof(Label));
        search->top = 0;
    }
    search->floor = search->top;
    search->top += dearest;
    frontier_reset(&search->frontiers[FORWARD]);

    const GArray *jumps = search->view.jumps;
    search->waiting_count = jumps->len;
    if (jumps->len > 0) {
        g_array_set_size(search->waiting_jumps, jumps->len);
        for (guint i = 0; i < jumps->len; i++)
            g_array_index(search->waiting_jumps, const Jump *, i) = &g_array_index(jumps, Jump, i);
        memset(search->seen_tags, 0, sizeof search->seen_tags);
    }
    add_ends(search, FORWARD, starts);
}

// The next nearest room, left in its bucket.
static RoomId peek_room(Search *search) {
    Frontier *frontier = &search->frontiers[FORWARD];
    for (; frontier_peek(frontier) != UNREACHED; frontier->taken++) {
        RoomId id = frontier_bucket(frontier)->ids[frontier->taken];
        if (is_current(search, FORWARD, id))
            return id;
    }
    return NO_ROOM;
}

RoomId search_take(Search *search) {
    RoomId id = peek_room(search);
    search->frontiers[FORWARD].taken += id != NO_ROOM;
    return id;
}

void search_offer(Search *search, RoomId from, RoomId to, int32_t price) {
    int64_t cost = search_cost(search, FORWARD, from) + price;
    if (improves(search, FORWARD, to, cost))
        label(search, FORWARD, false, to, from, cost);
}

RoomId search_next(Search *search) {
    RoomId id = peek_room(search);
    if (id != NO_ROOM)
        expand(search, FORWARD, false, search->frontiers[FORWARD].taken + 1);
    return id;
}

void search_wanted(Search *search, int64_t count) {
    Frontier *frontier = &search->frontiers[FORWARD];
    while (count > 0 && frontier_peek(frontier) != UNREACHED)
        count -= expand(search, FORWARD, false, frontier_bucket(frontier)->count);
}

static bool a_jump_could_help(const Search *search, int64_t ahead, int64_t behind) {
    for (guint i = 0; i < search->waiting_count; i++) {
        const Step *step = &g_array_index(search->waiting_jumps, const Jump *, i)->step;
        if (ahead + step->cost + MIN(search_cost(search, BACKWARD, step->to), behind) <
            search->best)
            return true;
    }
    return false;
}

int64_t search_between(Search *search, RoomList starts, RoomList targets, int64_t budget) {
    Frontier *forward = &search->frontiers[FORWARD], *backward = &search->frontiers[BACKWARD];
    search->best = budget + 1;
    search->meeting = NO_ROOM;
    search_from(search, starts);
    frontier_reset(backward);
    add_ends(search, BACKWARD, targets);

    size_t forward_work = 0, backward_work = 0;
    for (;;) {
        int64_t ahead = frontier_peek(forward), behind = frontier_peek(backward);
        bool met = ahead + behind >= search->best;
        if (met && !a_jump_could_help(search, ahead, behind))
            return search->meeting == NO_ROOM ? UNREACHED : search->best;
        size_t forward_next = forward_work + frontier_bucket(forward)->count;
        size_t backward_next = backward_work + frontier_bucket(backward)->count;
        if (met || forward_next <= backward_next) {
            forward_work = forward_next;
            expand(search, FORWARD, true, frontier_bucket(forward)->count);
        } else {
            backward_work = backward_next;
            expand(search, BACKWARD, true, frontier_bucket(backward)->count);
        }
    }
}

int64_t search_leg(Search *search, RoomId from, RoomId to, int64_t budget) {
    return search_between(search, (RoomList){&from, 1}, (RoomList){&to, 1}, budget);
}

static guint steps_to_end(const Search *search, Heading heading) {
    guint count = 0;
    for (RoomId id = search->meeting; (id = search->parents[heading][id]) != NO_ROOM;)
        count++;
    return count;
}

RoomId search_trace(const Search *search, Route *route) {
    guint middle = route->steps->len + steps_to_end(search, FORWARD);
    g_array_set_size(route->steps, middle + steps_to_end(search, BACKWARD));
    Step *steps = (Step *)route->steps->data;
    route->cost += search->best;

    RoomId id = search->meeting, parent;
    for (guint i = middle; (parent = search->parents[BACKWARD][id]) != NO_ROOM; id = parent) {
        int64_t price = search_cost(search, BACKWARD, id) - search_cost(search, BACKWARD, parent);
        steps[i++] = view_step_between(&search->view, id, parent, price);
    }
    id = search->meeting;
    for (guint i = middle; (parent = search->parents[FORWARD][id]) != NO_ROOM; id = parent) {
        int64_t price = search_cost(search, FORWARD, id) - search_cost(search, FORWARD, parent);
        steps[--i] = view_step_between(&search->view, parent, id, price);
    }
    return id;
}
