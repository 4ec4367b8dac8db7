#include "sketch.h"

static void assert_explained(Context *context, const char *to, const PlanOptions *options,
                             const char *expected) {
    Map *map = context_map(context);
    g_autofree char *why = plan_explain(context, map_id(map, "a"), ONE(map_id(map, to)), options);
    g_assert_cmpstr(why, ==, expected);
}

static bool always(G_GNUC_UNUSED const Way *way, G_GNUC_UNUSED void *data) {
    return true;
}

TEST(plan, says_what_would_open_a_way) {
    g_autoptr(Map) map = map_new();
    g_autoptr(Context) context = context_new(map);
    RoomId a = sketch_room(map, "a", "", "n>b #sail>island"), b = sketch_room(map, "b", "", "");
    RoomId c = sketch_room(map, "c", "", "");
    sketch_room(map, "island", "", "");
    sketch_room(map, "moon", "", "");
    Way gate = {.command = "e", .conditions = {&(Tag){"gb", 1}, 1}, .cost = 5};
    map_put_exit(map, b, 0, (Exit){map_way(map, &gate), c});
    Way ride = {.command = "ride", .conditions = {&(Tag){"ride", 1}, 1}};
    context_put_shortcut(context, (Exit){map_way(map, &ride), c}, (Tags){0}, FOR_GOOD);

    assert_explained(context, "c", NULL, "needs tag gb at b → c");
    assert_explained(context, "moon", NULL, "a is not connected to moon by mapped exits");
    assert_explained(context, "island", &(PlanOptions){.lacks_handler = always},
                     "a → island is a scripted exit ('#sail') that nothing handles");
    context_set_tag(context, "gb", 1, FOR_GOOD);
    assert_explained(context, "c", &(PlanOptions){.max_total_cost = 3},
                     "the cheapest route costs 6, over the limit of 3");
    context_ban(context, a, b, (Lease){100 * SECOND});
    context_advance(context, 57 * SECOND + 1);
    context_avoid(context, c, FOR_GOOD);
    assert_explained(context, "c", NULL, "a → b is banned for 43 s more; room c is avoided");
}

static void link_both(Map *map, RoomId a, RoomId b) {
    const Way *way = map_way(map, &(Way){.command = "go", .cost = 1});
    map_put_exit(map, a, map_room(map, a)->exit_count, (Exit){way, b});
    map_put_exit(map, b, map_room(map, b)->exit_count, (Exit){way, a});
}

static GArray *put_rooms(Map *map, int count) {
    GArray *ids = room_ids_new();
    for (int i = 0; i < count; i++) {
        RoomId id = map_put_room(map, &(Room){.key = map_key(map, map_fresh_id(map))});
        g_array_append_val(ids, id);
    }
    return ids;
}

TEST(plan, tours_a_tree_optimally) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int size = 2; size < 10000; size *= size < 200 ? 2 : 30) {
        g_autoptr(Map) map = map_new();
        g_autoptr(Context) context = context_new(map);
        g_autoptr(Route) route = route_new();
        g_autoptr(GArray) rooms = put_rooms(map, size);
        const RoomId *ids = list_of(rooms).ids;
        g_autofree int *depth = g_new0(int, size);
        int deepest = 0, end = g_rand_int_range(random, 0, size);
        for (int i = 1; i < size; i++) {
            int parent = g_rand_int_range(random, MAX(0, i - 6), i);
            link_both(map, ids[parent], ids[i]);
            depth[i] = depth[parent] + 1;
            deepest = MAX(deepest, depth[i]);
        }
        // Every passage is walked twice, except those on the way to the last room.
        g_assert_true(plan_tour(context, ids[0], list_of(rooms), NO_ROOM, NULL, route));
        g_assert_cmpint(route->cost, ==, 2 * (size - 1) - deepest);
        g_assert_true(plan_tour(context, ids[0], list_of(rooms), ids[end], NULL, route));
        g_assert_cmpint(route->cost, ==, 2 * (size - 1) - depth[end]);
        g_assert_cmpuint(route->unvisited->len, ==, 0);
    }
}

TEST(plan, tours_an_open_field_without_a_wasted_step) {
    enum {
        SIDE = 8
    };
    g_autoptr(Map) map = map_new();
    g_autoptr(Context) context = context_new(map);
    g_autoptr(Route) route = route_new();
    g_autoptr(GArray) rooms = put_rooms(map, SIDE * SIDE);
    const RoomId *ids = list_of(rooms).ids;
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (i % SIDE > 0)
            link_both(map, ids[i], ids[i - 1]);
        if (i >= SIDE)
            link_both(map, ids[i], ids[i - SIDE]);
    }
    RoomId middle = ids[SIDE * 3 + 4];
    g_assert_true(plan_tour(context, middle, list_of(rooms), middle, NULL, route));
    g_assert_cmpint(route->cost, ==, SIDE * SIDE);
}

// Enough rooms and ways that the later ways do not fit in a packed edge.
TEST(plan, routes_through_a_way_for_every_room) {
    enum {
        COUNT = 70000
    };
    g_autoptr(Map) map = map_new();
    g_autoptr(Context) context = context_new(map);
    g_autoptr(Route) route = route_new();
    g_autoptr(GArray) rooms = put_rooms(map, COUNT);
    const RoomId *ids = list_of(rooms).ids;
    for (int i = 1; i < COUNT; i++)
        map_put_exit(map, ids[i - 1], 0,
                     (Exit){map_way(map, &(Way){.command = "on", .cost = i}), ids[i]});
    g_assert_true(plan_nearest(context, ONE(ids[0]), ONE(ids[COUNT - 1]), NULL, route));
    g_assert_cmpint(route->cost, ==, (int64_t)COUNT * (COUNT - 1) / 2);
}
