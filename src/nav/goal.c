#include "goal.h"

#include <string.h>

#include "wend/base/error.h"
#include "wend/base/suggest.h"
#include "wend/map/loan.h"
#include "wend/map/record.h"

struct Goal {
    Context *context;
    Explorer *explorer;
    char *set;     // a tour's; NULL for a plain walk
    char *place;   // where it ends; NULL if anywhere
    GArray *ends;  // of RoomId: the rooms that `place` names
    GArray *stops; // of RoomId: the set's rooms, in the order to take them
    guint next_stop, reachable_stops;
    GHashTable *wanted; // the stops not yet visited
    GArray *unvisited;
    bool is_listed;  // a stored route: its order stands
    bool is_ordered; // the order suits the position
    bool has_visited;
};

static Goal *goal_new(Context *context, const char *set, const char *place) {
    Goal *goal = g_new(Goal, 1);
    *goal = (Goal){.context = context,
                   .set = g_strdup(set),
                   .place = g_strdup(place),
                   .ends = room_ids_new(),
                   .stops = room_ids_new(),
                   .wanted = g_hash_table_new(NULL, NULL),
                   .unvisited = room_ids_new()};
    return goal;
}

void goal_free(Goal *goal) {
    g_clear_pointer(&goal->explorer, explorer_free);
    g_free(goal->set);
    g_free(goal->place);
    g_array_unref(goal->ends);
    g_array_unref(goal->stops);
    g_hash_table_unref(goal->wanted);
    g_array_unref(goal->unvisited);
    g_free(goal);
}

static const char TAG_PREFIX[] = "tag:";

static void add_if_tagged(const Context *context, RoomId id, const char *tag, GArray *found) {
    const Room *room = context_room(context, id);
    if (room && room->tags.count > 0 && conditions_hold((Tags){&(Tag){tag, 1}, 1}, room->tags))
        g_array_append_val(found, id);
}

// As context_resolve, and `tag:NAME` means the rooms with that tag.
static bool find_rooms(Context *context, const char *word, GArray *found, GError **error) {
    if (!g_str_has_prefix(word, TAG_PREFIX) || context_place(context, word))
        return context_resolve(context, word, found, error);
    const char *tag = word + strlen(TAG_PREFIX);
    for (RoomId id = 1; id < map_id_limit(context_map(context)); id++)
        add_if_tagged(context, id, tag, found);
    return found->len > 0 || fail(error, "no room has the tag %s", tag);
}

static const RecordKind SET_KINDS[] = {RECORD_TRACE, RECORD_REGION, RECORD_ROUTE};

static bool fail_for_set(const Goal *goal, GError **error) {
    const Map *map = context_map(goal->context);
    Suggestion suggestion = {.typed = goal->set};
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(SET_KINDS); i++)
        map_records(map, SET_KINDS[i], records);
    for (guint i = 0; i < records->len; i++)
        suggestion_offer(&suggestion, ((const Record *)records->pdata[i])->key);
    if (suggestion.best)
        return fail(error, "no group, trace, region or route is called %s; did you mean %s?",
                    goal->set, suggestion.best);
    return fail(error, "no group, trace, region or route is called %s", goal->set);
}

static bool find_stops(Goal *goal, GError **error) {
    Map *map = context_map(goal->context);
    if (g_str_has_prefix(goal->set, TAG_PREFIX) &&
        !find_rooms(goal->context, goal->set, goal->stops, error))
        return false;
    if (goal->stops->len == 0)
        context_rooms_in_group(goal->context, goal->set, goal->stops);
    for (size_t i = 0; goal->stops->len == 0 && i < G_N_ELEMENTS(SET_KINDS); i++) {
        const Record *record = map_record(map, &(Record){.kind = SET_KINDS[i], .key = goal->set});
        if (record)
            map_record_rooms(map, record, goal->stops);
        goal->is_listed = SET_KINDS[i] == RECORD_ROUTE;
    }
    for (guint i = 0; i < goal->stops->len; i++)
        g_hash_table_add(goal->wanted, GUINT_TO_POINTER(g_array_index(goal->stops, RoomId, i)));
    return goal->stops->len > 0 || fail_for_set(goal, error);
}

Goal *goal_for_place(Context *context, const char *place, GError **error) {
    return goal_for_tour(context, NULL, place, error);
}

Goal *goal_for_tour(Context *context, const char *set, const char *end, GError **error) {
    Goal *goal = goal_new(context, set, end);
    if ((!set || find_stops(goal, error)) && (!end || find_rooms(context, end, goal->ends, error)))
        return goal;
    goal_free(goal);
    return NULL;
}

Goal *goal_for_explorer(Context *context, Explorer *explorer) {
    Goal *goal = goal_new(context, NULL, NULL);
    goal->explorer = explorer;
    return goal;
}

void goal_hold_ids(const Goal *goal, Map *map) {
    // The stops of a tour are named by the map or the context, which hold them.
    for (guint i = 0; i < goal->ends->len; i++)
        map_hold_id(map, g_array_index(goal->ends, RoomId, i));
    if (goal->explorer)
        explorer_hold_ids(goal->explorer, map);
}

const char *goal_name(const Goal *goal) {
    return goal->explorer ? "the unknown" : goal->set ? goal->set : goal->place;
}

Explorer *goal_explorer(const Goal *goal) {
    return goal->explorer;
}

void goal_refresh(Goal *goal) {
    g_array_set_size(goal->ends, 0);
    if (goal->place)
        find_rooms(goal->context, goal->place, goal->ends, NULL);
    goal_reconsider(goal);
}

void goal_reconsider(Goal *goal) {
    goal->is_ordered = false;
}

static RoomId next_stop(const Goal *goal) {
    return goal->next_stop < goal->stops->len ? g_array_index(goal->stops, RoomId, goal->next_stop)
                                              : NO_ROOM;
}

bool goal_stops_at(const Goal *goal, RoomId room) {
    return g_hash_table_contains(goal->wanted, GUINT_TO_POINTER(room));
}

void goal_visit(Goal *goal, RoomId room) {
    if (goal->explorer)
        explorer_visit(goal->explorer, room);
    goal->has_visited |= g_hash_table_remove(goal->wanted, GUINT_TO_POINTER(room));
    while (next_stop(goal) &&
           (goal->is_listed ? next_stop(goal) == room : !goal_stops_at(goal, next_stop(goal))))
        goal->next_stop++;
}

static bool is_end(const Goal *goal, RoomId room) {
    for (guint i = 0; i < goal->ends->len; i++)
        if (g_array_index(goal->ends, RoomId, i) == room)
            return true;
    return false;
}

bool goal_is_met(const Goal *goal, RoomList candidates) {
    for (uint32_t i = 0; i < candidates.count; i++)
        if (!is_end(goal, candidates.ids[i]))
            return false;
    return !goal->set && candidates.count > 0;
}

char *goal_remark(Goal *goal) {
    return goal->explorer ? explorer_report(goal->explorer, g_array_set_size(goal->unvisited, 0))
                          : NULL;
}

RoomList goal_unvisited(Goal *goal) {
    if (goal->explorer)
        return room_list(goal->unvisited);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    g_array_set_size(goal->unvisited, 0);
    for (guint i = 0; i < goal->stops->len; i++) {
        const RoomId room = g_array_index(goal->stops, RoomId, i);
        if (goal_stops_at(goal, room) && g_hash_table_add(listed, GUINT_TO_POINTER(room)))
            g_array_append_val(goal->unvisited, room);
    }
    return room_list(goal->unvisited);
}

// Puts the stops in the order in which a short tour first meets them, and those it misses last.
static void order_stops(Goal *goal, RoomId from, const PlanOptions *options, Route *route) {
    const RoomList left = goal_unvisited(goal);
    const RoomId end = goal->ends->len == 1 ? g_array_index(goal->ends, RoomId, 0) : NO_ROOM;
    const bool planned = plan_tour(goal->context, from, left, end, options, route);
    g_array_set_size(goal->stops, 0);
    for (guint i = 0; planned && i < route->steps->len; i++) {
        const RoomId room = g_array_index(route->steps, Step, i).to;
        if (goal_stops_at(goal, room))
            g_array_append_val(goal->stops, room);
    }
    for (guint i = 0; planned && i < route->far_stops->len; i++)
        if (goal_stops_at(goal, g_array_index(route->far_stops, RoomId, i)))
            g_array_append_val(goal->stops, g_array_index(route->far_stops, RoomId, i));
    goal->reachable_stops = goal->stops->len;
    g_array_append_vals(goal->stops, left.ids, left.count);
    goal->next_stop = 0;
    goal->is_ordered = true;
}

static GoalState plan_to_stop(Goal *goal, RoomId from, const PlanOptions *options, bool settle,
                              Route *route) {
    for (;;) {
        const bool fresh = !goal->is_listed && !goal->is_ordered;
        if (fresh)
            order_stops(goal, from, options, route);
        const RoomId stop = next_stop(goal);
        if (!stop)
            return GOAL_MET;
        const bool on_tour = goal->is_listed || goal->next_stop < goal->reachable_stops;
        if (on_tour &&
            plan_nearest(goal->context, (RoomList){&from, 1}, (RoomList){&stop, 1}, options, route))
            return GOAL_ROUTE;
        if (!goal->is_listed && !fresh) {
            goal_reconsider(goal);
        } else if (!settle) {
            return GOAL_NO_WAY;
        } else if (goal->is_listed) {
            goal->next_stop++;
            goal_visit(goal, from);
        } else {
            return GOAL_MET;
        }
    }
}

GoalState goal_plan(Goal *goal, RoomId from, const PlanOptions *options, bool settle,
                    Route *route) {
    if (goal->explorer)
        return explorer_plan(goal->explorer, from, options, route) ? GOAL_ROUTE : GOAL_MET;
    if (goal->set && g_hash_table_size(goal->wanted) + goal->is_listed > 0) {
        const GoalState state = plan_to_stop(goal, from, options, settle, route);
        if (state != GOAL_MET || !goal->has_visited)
            return state == GOAL_ROUTE ? state : GOAL_NO_WAY;
    }
    if (!goal->place || is_end(goal, from))
        return GOAL_MET;
    const RoomList start = {&from, 1};
    return plan_nearest(goal->context, start, room_list(goal->ends), options, route) ? GOAL_ROUTE
                                                                                     : GOAL_NO_WAY;
}

char *goal_explain(Goal *goal, RoomId from, const PlanOptions *options) {
    const bool to_end = !goal->set || (goal->has_visited && goal->place);
    const RoomList targets = to_end ? room_list(goal->ends) : goal_unvisited(goal);
    const char *name = to_end ? goal->place : goal->set;
    if (targets.count == 0)
        return g_strdup_printf("%s is no longer on the map", name);
    g_autofree char *cause = plan_explain(goal->context, from, targets, options);
    return g_strdup_printf("no way to %s: %s", name, cause);
}
