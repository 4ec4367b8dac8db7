// Holds the planner against a plain Dijkstra's search, under random contexts and edits.
#include "sketch.h"

#include <string.h>

enum {
    MOST = 40,
    KEYS = 30
};
#define NO_WAY ((int64_t)1 << 60)

static const char *const commands[] = {"n", "s", "e", "w", "#sail"};
static const char *const tag_keys[] = {"a", "b", "c"};

typedef struct {
    GRand *random;
    Map *map;
    Context *context;
    PlanOptions options;
    bool handles_scripts;
    int64_t step[MOST][MOST], cost[MOST][MOST];
} World;

static int draw(World *world, int limit) {
    return g_rand_int_range(world->random, 0, limit);
}

static RoomId any_room(World *world) {
    char key[8];
    g_snprintf(key, sizeof key, "%d", draw(world, KEYS));
    return map_id(world->map, key);
}

static int32_t any_cost(World *world) {
    static const int32_t costs[] = {0, 1, 1, 1, 1, 2, 5, 63, 64, 200, INT32_MAX};
    return costs[draw(world, G_N_ELEMENTS(costs))];
}

static Tag any_tag(World *world) {
    return (Tag){tag_keys[draw(world, 3)], 1 + draw(world, 2), draw(world, 2)};
}

static Exit any_exit(World *world) {
    Tag condition = any_tag(world);
    Way way = {.command = commands[draw(world, 5)],
               .cost = any_cost(world),
               .conditions = {&condition, draw(world, 5) == 0},
               .flags = draw(world, 20) ? 0 : WAY_STALE};
    return (Exit){map_way(world->map, &way), draw(world, 20) ? any_room(world) : NO_ROOM};
}

static void put_any_room(World *world, const Lease *lease) {
    Exit exits[] = {any_exit(world), any_exit(world), any_exit(world), any_exit(world)};
    Tag tag = any_tag(world);
    Room room = {.key = map_key(world->map, any_room(world)),
                 .exits = exits,
                 .exit_count = 1 + draw(world, 4),
                 .tags = {&tag, draw(world, 2)}};
    if (lease)
        context_put_room(world->context, &room, *lease);
    else
        map_put_room(world->map, &room);
}

static bool lacks_handler(G_GNUC_UNUSED const Way *way, void *world) {
    return !((World *)world)->handles_scripts;
}

static void change_options(World *world) {
    static const char *const some[] = {"n", "s", "e", NULL};
    world->options = (PlanOptions){
        .max_step_cost = draw(world, 5) ? 0 : 5,
        .max_total_cost = draw(world, 5) ? 0 : 6,
        .no_shortcuts = !draw(world, 5),
        .allowed_commands = draw(world, 8) ? NULL : some,
        .lacks_handler = draw(world, 2) ? NULL : lacks_handler,
        .data = world,
    };
}

static void change_something(World *world) {
    Context *context = world->context;
    Lease lease = {context_now(context) + 1 + draw(world, 30), draw(world, 4) ? NULL : "set"};
    RoomId room = any_room(world);
    Exit exit = any_exit(world);
    Tag tag = any_tag(world);
    switch (draw(world, 18)) {
    case 0:
        context_set_tag(context, tag.key, draw(world, 3), lease);
        break;
    case 1:
        context_require(context, (Tag){tag.key, 2, true}, lease);
        break;
    case 2:
        put_any_room(world, &lease);
        break;
    case 3:
        context_put_path(context, room, exit, draw(world, 2), lease);
        break;
    case 4:
        context_put_shortcut(context, exit, (Tags){&tag, draw(world, 4) > 0}, lease);
        break;
    case 5:
        context_avoid(context, room, lease);
        break;
    case 6:
        for (int i = 0; i < 60; i++)
            context_allow(context, any_room(world), (Lease){context_now(context) + 3});
        break;
    case 7:
        for (int i = 0; i < 20; i++)
            context_ban(context, room, any_room(world), lease);
        break;
    case 8:
        context_set_cost(context, exit.way->command, draw(world, 3) ? room : NO_ROOM,
                         any_cost(world), lease);
        break;
    case 9:
        context_drop_set(context, "set");
        break;
    case 10:
        map_remove_room(world->map, room);
        break;
    case 11:
        map_put_record(world->map,
                       &(Record){RECORD_SHORTCUT, room, tag.key, .command = "fly",
                                 .room_conditions = {&tag, 1}, .cost = any_cost(world)});
        break;
    case 12:
        map_undo(world->map);
        break;
    case 13:
        change_options(world);
        break;
    case 14:
        world->handles_scripts ^= true;
        break;
    default:
        map_begin_change(world->map, "room");
        put_any_room(world, NULL);
    }
    context_advance(context, context_now(context) + 1);
}

static bool may_enter(const World *world, RoomId id) {
    const Room *room = context_room(world->context, id);
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    context_entries(world->context, ENTRY_ALLOWED, entries);
    bool allowed = entries->len == 0, barred = !room;
    context_entries(world->context, ENTRY_AVOIDED, entries);
    context_entries(world->context, ENTRY_ROOM_CONDITION, entries);
    for (guint i = 0; i < entries->len && !barred; i++) {
        const ContextEntry *entry = entries->pdata[i];
        Tag condition = {entry->name, entry->value, entry->negated};
        allowed |= entry->kind == ENTRY_ALLOWED && entry->to == id;
        barred = entry->kind == ENTRY_ROOM_CONDITION
                     ? !conditions_hold((Tags){&condition, 1}, room->tags)
                     : entry->kind == ENTRY_AVOIDED && entry->to == id;
    }
    return allowed && !barred;
}

static int64_t plain_price(const World *world, RoomId from, Exit exit) {
    const Way *way = exit.way;
    const PlanOptions *options = &world->options;
    Tag tags[3];
    for (int i = 0; i < 3; i++)
        tags[i] = (Tag){tag_keys[i], context_tag(world->context, tag_keys[i])};
    g_autoptr(GPtrArray) costs = g_ptr_array_new();
    context_entries(world->context, ENTRY_COST, costs);
    int64_t cost = way->cost;
    for (int specific = 0; specific < 2; specific++) {
        for (guint i = 0; i < costs->len; i++) {
            const ContextEntry *entry = costs->pdata[i];
            if (strcmp(entry->name, way->command) == 0 &&
                entry->to == (specific ? exit.to : NO_ROOM))
                cost = entry->value;
        }
    }
    bool usable =
        conditions_hold(way->conditions, (Tags){tags, 3}) && !(way->flags & WAY_STALE) &&
        may_enter(world, exit.to) && !context_banned_until(world->context, from, exit.to) &&
        cost <= (options->max_step_cost ?: cost) &&
        (!options->allowed_commands || g_strv_contains(options->allowed_commands, way->command)) &&
        !(way->scripted && options->lacks_handler && !world->handles_scripts);
    return usable ? cost : NO_WAY;
}

static GArray *ways_out(const World *world, RoomId from) {
    GArray *exits = g_array_new(false, false, sizeof(Exit));
    g_autoptr(GArray) shortcuts = g_array_new(false, false, sizeof(Exit));
    context_exits(world->context, from, exits);
    if (!world->options.no_shortcuts)
        context_shortcuts(world->context, from, shortcuts);
    return g_array_append_vals(exits, shortcuts->data, shortcuts->len);
}

static void dijkstra(World *world, RoomId start) {
    int64_t *cost = world->cost[start];
    bool settled[MOST] = {false};
    for (RoomId id = 0; id < MOST; id++)
        cost[id] = id == start && context_room(world->context, id) ? 0 : NO_WAY;
    for (;;) {
        RoomId nearest = NO_ROOM;
        for (RoomId id = 1; id < MOST; id++)
            if (!settled[id] && cost[id] < cost[nearest])
                nearest = id;
        if (nearest == NO_ROOM)
            return;
        settled[nearest] = true;
        for (RoomId to = 1; to < MOST; to++)
            cost[to] = MIN(cost[to], cost[nearest] + world->step[nearest][to]);
    }
}

static void tabulate(World *world) {
    for (RoomId from = 0; from < MOST; from++) {
        for (RoomId to = 0; to < MOST; to++)
            world->step[from][to] = from == to && context_room(world->context, to) ? 0 : NO_WAY;
        g_autoptr(GArray) exits = ways_out(world, from);
        for (guint i = 0; i < exits->len; i++) {
            Exit exit = g_array_index(exits, Exit, i);
            int64_t price = plain_price(world, from, exit);
            world->step[from][exit.to] = MIN(world->step[from][exit.to], price);
        }
    }
    for (RoomId start = 0; start < MOST; start++)
        dijkstra(world, start);
}

static int64_t budget(const World *world) {
    return world->options.max_total_cost ?: NO_WAY - 1;
}

// Gives the rooms passed, as bits.
static uint64_t check_steps(const World *world, const Route *route) {
    RoomId at = route->from;
    uint64_t passed = context_room(world->context, at) ? (uint64_t)1 << at : 0;
    int64_t cost = 0;
    for (guint i = 0; i < route->steps->len; i++) {
        Step step = g_array_index(route->steps, Step, i);
        g_autoptr(GArray) exits = ways_out(world, at);
        bool exists = false;
        for (guint j = 0; j < exits->len; j++)
            exists |= memcmp(&g_array_index(exits, Exit, j), &(Exit){step.way, step.to},
                             sizeof(Exit)) == 0;
        g_assert_true(exists);
        g_assert_cmpint(step.cost, ==, plain_price(world, at, (Exit){step.way, step.to}));
        cost += step.cost;
        at = step.to;
        passed |= (uint64_t)1 << at;
    }
    g_assert_cmpint(cost, ==, route->cost);
    g_assert_cmpint(cost, <=, budget(world));
    return passed;
}

static void check_nearest(World *world, Route *route) {
    RoomId starts[] = {any_room(world), any_room(world)},
           targets[] = {any_room(world), any_room(world)};
    RoomList from = {starts, 1 + draw(world, 2)}, to = {targets, 1 + draw(world, 2)};
    starts[1] = starts[from.count == 2];
    targets[1] = targets[to.count == 2];
    int64_t best = NO_WAY;
    for (int i = 0; i < 4; i++)
        best = MIN(best, world->cost[starts[i / 2]][targets[i % 2]]);
    bool found = plan_nearest(world->context, from, to, &world->options, route);
    g_assert_cmpint(found, ==, best <= budget(world));
    if (found) {
        g_assert_cmpint(route->cost, ==, best);
        g_assert_true(route->from == starts[0] || route->from == starts[1]);
        g_assert_true(route_end(route) == targets[0] || route_end(route) == targets[1]);
        check_steps(world, route);
    } else {
        g_autofree char *why = plan_explain(world->context, starts[0], to, &world->options);
        g_assert_cmpstr(why, !=, "");
        g_assert_cmpstr(why, !=, "a way is open now");
    }
}

static void check_in_order(World *world, RoomId at, RoomList targets, Route *route) {
    plan_in_order(world->context, at, targets, &world->options, route);
    check_steps(world, route);
    int64_t cost = 0;
    guint skipped = 0;
    for (uint32_t i = 0; i < targets.count; i++) {
        int64_t leg = world->cost[at][targets.ids[i]];
        if (cost + leg > budget(world)) {
            skipped++;
        } else {
            cost += leg;
            at = targets.ids[i];
        }
    }
    g_assert_cmpint(route->cost, ==, cost);
    g_assert_cmpuint(route->unvisited->len, ==, skipped);
}

// The most rooms of the set `left` that a walk from `at` can visit; below 0 if it misses the end.
static int most_visits(const World *world, RoomId at, uint64_t left, RoomId end) {
    int most = end == NO_ROOM || world->cost[at][end] < NO_WAY ? 0 : -MOST;
    for (RoomId next = 1; next < MOST; next++) {
        if (left >> next & 1 && world->cost[at][next] < NO_WAY) {
            int visits = 1 + most_visits(world, next, left ^ (uint64_t)1 << next, end);
            most = MAX(most, visits);
        }
    }
    return most;
}

static void check_tour(World *world, RoomId start, RoomList targets, Route *route) {
    RoomId end = draw(world, 2) ? any_room(world) : NO_ROOM;
    bool found = plan_tour(world->context, start, targets, end, &world->options, route);
    if (end != NO_ROOM && world->cost[start][end] > budget(world)) {
        g_assert_false(found);
        return;
    }
    uint64_t passed = check_steps(world, route), wanted = 0, unvisited = 0;
    for (uint32_t i = 0; i < targets.count; i++)
        wanted |= (uint64_t)1 << targets.ids[i];
    for (guint i = 0; i < route->unvisited->len; i++)
        unvisited |= (uint64_t)1 << g_array_index(route->unvisited, RoomId, i);
    g_assert_cmphex(unvisited, ==, wanted & ~passed);
    g_assert_true(end == NO_ROOM || route_end(route) == end);
    if (!world->options.max_total_cost)
        g_assert_cmpint(__builtin_popcountll(wanted & passed), ==,
                        most_visits(world, start, wanted, end));
}

static void check_dilate(World *world, RoomId start) {
    uint32_t steps = draw(world, 4);
    uint64_t expected = context_room(world->context, start) ? (uint64_t)1 << start : 0, got = 0;
    for (uint32_t i = 0; i < steps; i++) {
        uint64_t before = expected;
        for (int a = 0; a < MOST; a++)
            for (int b = 0; b < MOST && before >> a & 1; b++)
                expected |= (uint64_t)(world->step[a][b] < NO_WAY) << b;
    }
    g_autoptr(GArray) ids = room_ids_new();
    plan_dilate(world->context, ONE(start), steps, &world->options, ids);
    for (guint i = 0; i < ids->len; i++)
        got ^= (uint64_t)1 << g_array_index(ids, RoomId, i);
    g_assert_cmphex(got, ==, expected);
}

TEST(plan, agrees_with_a_plain_dijkstra) {
    for (guint32 seed = 1; seed <= (g_test_thorough() ? 500U : 25U); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Map) map = map_new();
        g_autoptr(Context) first = context_new(map);
        g_autoptr(Context) second = context_new(map);
        g_autoptr(Route) route = route_new();
        World world = {random, map, first};
        for (int i = 0; i < 70; i++)
            put_any_room(&world, NULL);
        for (int round = 0; round < 80; round++) {
            world.context = draw(&world, 8) ? first : second;
            do
                change_something(&world);
            while (draw(&world, 3) == 0);
            tabulate(&world);
            for (int i = 0; i < 10; i++)
                check_nearest(&world, route);
            RoomId stops[5];
            for (size_t i = 0; i < G_N_ELEMENTS(stops); i++)
                stops[i] = any_room(&world);
            check_in_order(&world, any_room(&world), (RoomList){stops, 5}, route);
            check_tour(&world, any_room(&world), (RoomList){stops, 5}, route);
            check_dilate(&world, any_room(&world));
        }
    }
}
