// Finds the route with the fewest and slightest obstacles, and names them.
#include "across.h"

#include <inttypes.h>

// How far-fetched it is to lift each kind of obstacle.
enum {
    BAN = 1,
    CLOSED_ROOM = 2,
    OPTION = 3,
    TAG = 4,
    SHORTCUT = 4,
    SCRIPT = 6,
    STALE = 12
};
// Any obstacle outweighs the cost of the steps, which only breaks ties.
enum {
    OBSTACLE_UNIT = 1 << 24,
    DEAREST_TIE_BREAK = 100,
    MOST_NAMED = 3
};

typedef struct {
    const View *view;
    GPtrArray *reasons; // NULL while only weighing
    int weight;
} Verdict;

G_GNUC_PRINTF(3, 4) static void object(Verdict *verdict, int weight, const char *format, ...) {
    verdict->weight += weight;
    if (!verdict->reasons)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(verdict->reasons, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static void judge_tags(Verdict *verdict, const Way *way, const char *from, const char *to) {
    const Tag *unmet = view_unmet_condition(verdict->view, way);
    if (!unmet)
        return;
    if (unmet->value == 1)
        object(verdict, TAG, "needs tag %s%s at %s → %s", unmet->key,
               unmet->negated ? " unset" : "", from, to);
    else
        object(verdict, TAG, "needs tag %s %s %" PRId64 " at %s → %s", unmet->key,
               unmet->negated ? "below" : "of at least", unmet->value, from, to);
}

static void judge_room(Verdict *verdict, RoomId id, const char *key) {
    const View *view = verdict->view;
    if (view_may_enter(view, id))
        return;
    if (view->marks[id] & MARK_AVOIDED)
        object(verdict, CLOSED_ROOM, "room %s is avoided", key);
    else if (context_has(view->context, ENTRY_ALLOWED) && !(view->marks[id] & MARK_ALLOWED))
        object(verdict, CLOSED_ROOM, "room %s is not on the whitelist", key);
    else
        object(verdict, CLOSED_ROOM, "room %s does not meet the room conditions", key);
}

static int judge(const View *view, RoomId source, Exit exit, bool is_shortcut, GPtrArray *reasons) {
    const Context *context = view->context;
    const char *from = map_key(context->map, source), *to = map_key(context->map, exit.to);
    const Way *way = exit.way;
    Verdict verdict = {view, reasons};

    Micros until = context_banned_until(context, source, exit.to);
    if (until == NEVER)
        object(&verdict, BAN, "%s → %s is banned", from, to);
    else if (until)
        object(&verdict, BAN, "%s → %s is banned for %" PRId64 " s more", from, to,
               (until - context->now + SECOND - 1) / SECOND);
    judge_tags(&verdict, way, from, to);
    judge_room(&verdict, exit.to, to);
    if (view_lacks_handler(view, way))
        object(&verdict, SCRIPT, "%s → %s is a scripted exit ('%s') that nothing handles", from, to,
               way->command);
    if (way->flags & WAY_STALE)
        object(&verdict, STALE, "the game no longer shows the exit '%s' at %s → %s", way->command,
               from, to);
    if (!view_allows_command(view, way))
        object(&verdict, OPTION, "the command '%s' at %s → %s is not allowed", way->command, from,
               to);
    int32_t cost = view_cost(view, way, exit.to);
    if (view->options.max_step_cost && cost > view->options.max_step_cost)
        object(&verdict, OPTION, "%s → %s costs %d, over the limit of %" PRId64 " a step", from, to,
               cost, view->options.max_step_cost);
    if (is_shortcut && view->options.no_shortcuts)
        object(&verdict, OPTION, "%s → %s is a shortcut, and shortcuts are off", from, to);
    // A horse would open most routes, and is seldom the answer that is wanted.
    if (is_shortcut && verdict.weight > 0)
        verdict.weight += SHORTCUT;
    return verdict.weight * OBSTACLE_UNIT + MIN(cost, DEAREST_TIE_BREAK);
}

// Sets `ways` to a room's exits, then its shortcuts if wanted, and gives the number of exits.
static guint list_ways(const View *view, RoomId id, bool with_shortcuts, GArray *ways) {
    context_laid_exits(view->context, id, ways);
    guint exit_count = ways->len;
    if (with_shortcuts) {
        context_shortcuts(view->context, id, view->exits);
        g_array_append_vals(ways, view->exits->data, view->exits->len);
    }
    return exit_count;
}

// The first room with MARK_WANTED, going through obstacles; NO_ROOM if none is connected.
static RoomId force_a_way(Search *search, Across *across, RoomId start, GArray *ways) {
    const View *view = &search->view;
    g_autoptr(GHashTable) seen_tags = g_hash_table_new(NULL, NULL);
    if (across)
        g_hash_table_remove_all(across->crossed);
    search_from(search, (RoomList){&start, 1});
    RoomId id;
    while ((id = search_take(search)) != NO_ROOM && !(view->marks[id] & MARK_WANTED)) {
        bool with_shortcuts =
            view->marks[id] & MARK_HAS_BANS ||
            g_hash_table_add(seen_tags, (Tag *)context_room(view->context, id)->tags.items);
        guint exit_count = list_ways(view, id, with_shortcuts, ways);
        for (guint i = 0; i < ways->len; i++) {
            Exit exit = g_array_index(ways, Exit, i);
            if (context_room(view->context, exit.to))
                search_offer(search, id, exit.to, judge(view, id, exit, i >= exit_count, NULL));
        }
        if (across)
            across_offer(across, id, true);
    }
    return id;
}

static char *name_obstacles(const Search *search, const Across *across, RoomId target,
                            GArray *ways) {
    const View *view = &search->view;
    g_autoptr(GPtrArray) last_first = g_ptr_array_new_with_free_func(g_free);
    for (RoomId id = target, parent; (parent = search->parents[FORWARD][id]) != NO_ROOM;
         id = parent) {
        if (across && across_came_to(across, id)) {
            judge_room(&(Verdict){view, last_first}, id, map_key(view->context->map, id));
            continue;
        }
        int64_t price = search_cost(search, FORWARD, id) - search_cost(search, FORWARD, parent);
        guint exit_count = list_ways(view, parent, true, ways);
        for (guint i = 0; i < ways->len; i++) {
            Exit exit = g_array_index(ways, Exit, i);
            if (exit.to == id && judge(view, parent, exit, i >= exit_count, NULL) == price) {
                judge(view, parent, exit, i >= exit_count, last_first);
                break;
            }
        }
    }
    if (last_first->len == 0 && across && across->failure)
        return g_strdup(across->failure);
    GString *text = g_string_new(NULL);
    for (guint i = 1; i <= MIN(last_first->len, MOST_NAMED); i++)
        g_string_append_printf(text, "%s%s", i > 1 ? "; " : "",
                               (char *)last_first->pdata[last_first->len - i]);
    if (last_first->len > MOST_NAMED)
        g_string_append_printf(text, "; and %u more", last_first->len - MOST_NAMED);
    return g_string_free(text, false);
}

static int64_t cheapest_cost(Search *search, Across *across, RoomList starts, RoomList targets) {
    if (!across)
        return search_between(search, starts, targets, UNREACHED - 1);
    g_autoptr(Route) route = route_new();
    return across_plan(across, starts, targets, route) ? route->cost : UNREACHED;
}

char *plan_explain(Context *context, RoomId start, RoomList targets, const PlanOptions *options) {
    const Map *map = context->map;
    if (targets.count == 0)
        return g_strdup("there is no room to go to");
    if (!context_room(context, start))
        return g_strdup_printf("room %s is not on the map", map_key(map, start));
    if (targets.count == 1 && !context_room(context, targets.ids[0]))
        return g_strdup_printf("room %s is not on the map", map_key(map, targets.ids[0]));

    Search *search = search_for(context, options);
    g_autoptr(Across) across = across_new(search, targets);
    int64_t cost = cheapest_cost(search, across, (RoomList){&start, 1}, targets);
    if (cost <= search_budget(search))
        return g_strdup("a way is open now");
    if (cost != UNREACHED)
        return g_strdup_printf("the cheapest route costs %" PRId64 ", over the limit of %" PRId64,
                               cost, search_budget(search));

    g_autoptr(GArray) ways = g_array_new(false, false, sizeof(Exit));
    view_want(&search->view, targets, true);
    RoomId target = force_a_way(search, across, start, ways);
    view_want(&search->view, targets, false);
    if (target != NO_ROOM)
        return name_obstacles(search, across, target, ways);
    if (across && across->failure)
        return g_strdup(across->failure);
    return g_strdup_printf("%s is not connected to %s%s by mapped exits", map_key(map, start),
                           map_key(map, targets.ids[0]),
                           targets.count > 1 ? " or the other targets" : "");
}
