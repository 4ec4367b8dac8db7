// Shortcuts are not edges. The forward search takes each one once, from the first room that
// qualifies, since no later room can do better. The backward search ignores them, so a search from
// both ends must also go on while a shortcut that is still waiting could beat the best route.
#include "search.h"

#include <string.h>

#define HOT static inline __attribute__((always_inline))

void search_free(Search *search) {
    if (!search)
        return;
    view_clear(&search->view);
    frontier_clear(&search->frontiers[FORWARD]);
    frontier_clear(&search->frontiers[BACKWARD]);
    g_array_unref(search->waiting_jumps);
    g_free(search->labels);
    g_free(search);
}

static Search *search_new(uint32_t id_capacity) {
    Search *search = g_new0(Search, 1);
    search->id_capacity = id_capacity;
    search->labels = g_new0(Label, id_capacity);
    search->waiting_jumps = g_array_new(false, false, sizeof(const Jump *));
    view_init(&search->view, id_capacity);
    frontier_init(&search->frontiers[FORWARD]);
    frontier_init(&search->frontiers[BACKWARD]);
    return search;
}

Search *search_for(Context *context, const PlanOptions *options) {
    Map *map = context->map;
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
    own->parent[heading] = parent;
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
        if (qualifies && !(has_bans && view_is_banned(&search->view, id, jump->step.to)))
            relax(search, FORWARD, true, jump->step.to, id, cost + jump->step.cost);
        else
            jumps[left++] = jump;
    }
    search->waiting_count = left;
}

HOT void expand(Search *search, Heading heading, bool both_ends, RoomId id, int64_t cost) {
    const View *view = &search->view;
    uint8_t marks = view->marks[id];
    if (heading == BACKWARD && G_UNLIKELY(view->picky) && !view_may_enter(view, id))
        return;
    if (heading == BACKWARD || G_LIKELY(!(marks & MARK_REPLACED))) {
        const Graph graph = *view->graph;
        const int32_t *prices = (const int32_t *)view->prices->data;
        for (Edges edges = graph_edges(&graph, heading, id); edges.at < edges.end; edges.at++) {
            RoomId other = edge_room(&graph, *edges.at);
            int32_t price = prices[edge_way(&graph, *edges.at)];
            if (price >= 0 && (heading == FORWARD || !(view->marks[other] & MARK_REPLACED)))
                relax(search, heading, both_ends, other, id, cost + price);
        }
    }
    if (G_UNLIKELY(marks & (heading == FORWARD ? MARK_REPLACED : MARK_ENTERED_ASIDE))) {
        for (uint32_t index = view->first_side[heading][id]; index;) {
            const SideEdge *edge = view_side_edge(view, index);
            relax(search, heading, both_ends, edge->room[heading], id, cost + edge->price);
            index = edge->next[heading];
        }
    }
    if (heading == FORWARD && G_UNLIKELY(search->waiting_count > 0))
        take_jumps(search, id, cost);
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

// Of the current level only. Passes over rooms that have since been reached more cheaply.
HOT RoomId take_from_level(Search *search, Heading heading) {
    Frontier *frontier = &search->frontiers[heading];
    const Bucket *bucket = frontier_bucket(frontier);
    while (frontier->taken < bucket->count) {
        RoomId id = bucket->ids[frontier->taken++];
        if (search->labels[id].score[heading] == search->top - frontier->level)
            return id;
    }
    return NO_ROOM;
}

HOT RoomId take(Search *search) {
    RoomId id;
    while ((id = take_from_level(search, FORWARD)) == NO_ROOM)
        if (frontier_peek(&search->frontiers[FORWARD]) == UNREACHED)
            break;
    return id;
}

HOT RoomId settle(Search *search) {
    RoomId id = take(search);
    if (id != NO_ROOM)
        expand(search, FORWARD, false, id, search->frontiers[FORWARD].level);
    return id;
}

RoomId search_take(Search *search) {
    return take(search);
}

void search_offer(Search *search, RoomId from, RoomId to, int32_t price) {
    int64_t cost = search_cost(search, FORWARD, from) + price;
    if (improves(search, FORWARD, to, cost))
        label(search, FORWARD, false, to, from, cost);
}

RoomId search_next(Search *search) {
    return settle(search);
}

RoomId search_wanted(Search *search, uint32_t count) {
    for (;;) {
        RoomId id = settle(search);
        if (id == NO_ROOM || (search->view.marks[id] & MARK_WANTED && --count == 0))
            return id;
    }
}

HOT void expand_level(Search *search, Heading heading) {
    int64_t cost = search->frontiers[heading].level;
    for (RoomId id; (id = take_from_level(search, heading)) != NO_ROOM;)
        expand(search, heading, true, id, cost);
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
            expand_level(search, FORWARD);
        } else {
            backward_work = backward_next;
            expand_level(search, BACKWARD);
        }
    }
}

int64_t search_leg(Search *search, RoomId from, RoomId to, int64_t budget) {
    return search_between(search, (RoomList){&from, 1}, (RoomList){&to, 1}, budget);
}

static guint steps_to_end(const Search *search, Heading heading) {
    guint count = 0;
    for (RoomId id = search->meeting; (id = search->labels[id].parent[heading]) != NO_ROOM;)
        count++;
    return count;
}

RoomId search_trace(const Search *search, Route *route) {
    guint middle = route->steps->len + steps_to_end(search, FORWARD);
    g_array_set_size(route->steps, middle + steps_to_end(search, BACKWARD));
    Step *steps = (Step *)route->steps->data;
    route->cost += search->best;

    RoomId id = search->meeting, parent;
    for (guint i = middle; (parent = search->labels[id].parent[BACKWARD]) != NO_ROOM; id = parent) {
        int64_t price = search_cost(search, BACKWARD, id) - search_cost(search, BACKWARD, parent);
        steps[i++] = view_step_between(&search->view, id, parent, price);
    }
    id = search->meeting;
    for (guint i = middle; (parent = search->labels[id].parent[FORWARD]) != NO_ROOM; id = parent) {
        int64_t price = search_cost(search, FORWARD, id) - search_cost(search, FORWARD, parent);
        steps[--i] = view_step_between(&search->view, parent, id, price);
    }
    return id;
}
