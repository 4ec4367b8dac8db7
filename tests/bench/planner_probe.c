// Times the planner in process for planner_bench.py, and prints JSON.
//
//   planner-probe DB routes COUNT TAG | tours | maze WIDTH | scripts | tintin FILE TAG
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "wend/map/plan.h"
#include "wend/store/store.h"

#define ONE(id) ((RoomList){&(id), 1})

enum {
    RUNS = 5,
    TOURS = 20,
    TOUR_ROOMS = 100
};

typedef struct {
    RoomId from, to;
    RoomId ban_from, ban_to; // the middle step of its route
} Pair;

typedef struct {
    Map *map;
    Context *context;
    Route *route;
    GRand *random;
    GArray *pairs;
} Probe;

typedef void Change(Probe *probe, const Pair *pair);

static double cpu_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static RoomId any_room(Probe *probe) {
    return g_rand_int_range(probe->random, 1, (gint32)map_id_limit(probe->map));
}

static bool plan(Probe *probe, RoomId from, RoomId to) {
    return plan_nearest(probe->context, ONE(from), ONE(to), NULL, probe->route);
}

// Random pairs of different rooms that have a route.
static json_t *choose_pairs(Probe *probe, guint count) {
    json_t *routes = json_array();
    while (probe->pairs->len < count) {
        Pair pair = {.from = any_room(probe)};
        pair.to = any_room(probe);
        const GArray *steps = probe->route->steps;
        if (!plan(probe, pair.from, pair.to) || steps->len == 0)
            continue;
        guint middle = steps->len / 2;
        pair.ban_from = middle ? g_array_index(steps, Step, middle - 1).to : pair.from;
        pair.ban_to = g_array_index(steps, Step, middle).to;
        g_array_append_val(probe->pairs, pair);
        json_array_append_new(routes,
                              json_pack("{ss ss si si sI}", "from", map_key(probe->map, pair.from),
                                        "to", map_key(probe->map, pair.to), "from_id", pair.from,
                                        "to_id", pair.to, "cost", probe->route->cost));
    }
    return routes;
}

// It lasts for one route.
static void ban_a_link(Probe *probe, const Pair *pair) {
    Lease lease = {context_now(probe->context) + 1};
    context_ban(probe->context, pair->ban_from, pair->ban_to, lease);
}

// On hongchen.hmm this tag opens a sect's ways.
static void flip_a_tag(Probe *probe, G_GNUC_UNUSED const Pair *pair) {
    context_set_tag(probe->context, "gb", !context_tag(probe->context, "gb"), (Lease){0});
}

// What the mapper does on a move into the unknown.
static void map_a_room(Probe *probe, const Pair *pair) {
    Map *map = probe->map;
    Exit back = {map_way(map, &(Way){.command = "out", .cost = 1}), pair->from};
    RoomId id = map_fresh_id(map);
    map_put_room(map, &(Room){.key = map_key(map, id), .exits = &back, .exit_count = 1});
    map_put_exit(map, pair->from, map_room(map, pair->from)->exit_count, (Exit){back.way, id});
}

// The time of a change, if any, and the route after it.
static double time_routes(Probe *probe, Change *change) {
    double best = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        double start = cpu_time();
        for (guint i = 0; i < probe->pairs->len; i++) {
            const Pair *pair = &g_array_index(probe->pairs, Pair, i);
            if (change)
                change(probe, pair);
            plan(probe, pair->from, pair->to);
            context_advance(probe->context, context_now(probe->context) + 1);
        }
        best = fmin(best, cpu_time() - start);
    }
    return best / probe->pairs->len;
}

static json_t *probe_routes(Probe *probe, guint count) {
    map_fresh_id(probe->map); // the first passes over every key that is a number
    double start = cpu_time();
    plan(probe, 1, map_room_count(probe->map) / 2);
    double first = cpu_time() - start;
    json_t *routes = choose_pairs(probe, count);
    double plain = time_routes(probe, NULL), ban = time_routes(probe, ban_a_link);
    double tag = time_routes(probe, flip_a_tag), edit = time_routes(probe, map_a_room);
    return json_pack("{so sf sf sf sf sf}", "routes", routes, "first", first, "plain", plain, "ban",
                     ban, "tag", tag, "edit", edit);
}

static int64_t nearest_first(Probe *probe, RoomId at, RoomList stops) {
    g_autoptr(GArray) left = room_ids_new();
    int64_t cost = 0;
    for (; stops.count > 0; stops = room_list(left)) {
        plan_nearest(probe->context, ONE(at), stops, NULL, probe->route);
        cost += probe->route->cost;
        at = route_end(probe->route);
        const GArray *unvisited = probe->route->unvisited;
        g_array_append_vals(g_array_set_size(left, 0), unvisited->data, unvisited->len);
    }
    return cost;
}

// Random rooms that can all be reached from each other.
static void choose_stops(Probe *probe, RoomId *stops, int count) {
    for (int found = 0, misses = 0; found < count;) {
        RoomId id = stops[found] = any_room(probe);
        if (plan(probe, stops[0], id) && plan(probe, id, stops[0]))
            found++;
        else if (++misses > 10 * count) // the first lies on an island
            found = misses = 0;
    }
}

static json_t *probe_tours(Probe *probe) {
    json_int_t cost = 0, plain_cost = 0;
    double time = 0;
    for (int i = 0; i < TOURS; i++) {
        RoomId rooms[TOUR_ROOMS + 1];
        choose_stops(probe, rooms, TOUR_ROOMS + 1);
        RoomList stops = {rooms + 1, TOUR_ROOMS};
        plain_cost += nearest_first(probe, rooms[0], stops);
        double best = INFINITY;
        for (int run = 0; run < RUNS; run++) {
            double start = cpu_time();
            plan_tour(probe->context, rooms[0], stops, NO_ROOM, NULL, probe->route);
            best = fmin(best, cpu_time() - start);
        }
        g_assert_cmpuint(probe->route->unvisited->len, ==, 0);
        cost += probe->route->cost;
        time += best / TOURS;
    }
    return json_pack("{sI sI sf}", "cost", cost, "nearest_first", plain_cost, "time", time);
}

// Digs a perfect maze of temporary rooms, and gives the most steps from its first cell to another.
static int dig_maze(Probe *probe, int width, RoomId *ids) {
    struct Cell {
        Exit exits[4];
        uint32_t count;
        int parent;
    } *cells = g_new0(struct Cell, (size_t)width * width);
    const Way *way = map_way(probe->map, &(Way){.command = "go", .cost = 1});
    int deepest = 0;
    for (int at = 0, depth = 0; depth >= 0;) {
        int x = at % width, y = at / width, open[4], count = 0;
        int around[] = {x > 0 ? at - 1 : at, x < width - 1 ? at + 1 : at, y > 0 ? at - width : at,
                        y < width - 1 ? at + width : at};
        for (int i = 0; i < 4; i++)
            if (around[i] != at && cells[around[i]].count == 0)
                open[count++] = around[i];
        if (count == 0) {
            Room room = {.key = map_key(probe->map, ids[at]),
                         .exits = cells[at].exits,
                         .exit_count = cells[at].count};
            context_put_room(probe->context, &room, (Lease){0});
            at = cells[at].parent;
            depth--;
            continue;
        }
        int next = open[g_rand_int_range(probe->random, 0, count)];
        cells[at].exits[cells[at].count++] = (Exit){way, ids[next]};
        cells[next] = (struct Cell){{{way, ids[at]}}, 1, at};
        at = next;
        depth++;
        deepest = MAX(deepest, depth);
    }
    g_free(cells);
    return deepest;
}

static json_t *probe_maze(Probe *probe, int width) {
    int count = width * width;
    g_autofree RoomId *ids = g_new0(RoomId, count);
    for (int i = 0; i < count; i++)
        ids[i] = map_fresh_id(probe->map);
    int deepest = dig_maze(probe, width, ids);
    json_decref(choose_pairs(probe, 50));
    double plain = time_routes(probe, NULL), ban = time_routes(probe, ban_a_link);
    double start = cpu_time();
    plan_tour(probe->context, ids[0], (RoomList){ids, count}, NO_ROOM, NULL, probe->route);
    return json_pack("{sf sf sf sI si}", "plain", plain, "ban", ban, "tour", cpu_time() - start,
                     "tour_cost", probe->route->cost, "best_tour_cost", 2 * (count - 1) - deepest);
}

// An object whose keys are the names of the scripted exits.
static json_t *list_scripts(const Probe *probe) {
    json_t *names = json_object();
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(Exit));
    g_autoptr(GArray) shortcuts = g_array_new(false, false, sizeof(Exit));
    for (RoomId id = 1; id < map_id_limit(probe->map); id++) {
        context_exits(probe->context, id, exits);
        context_shortcuts(probe->context, id, shortcuts);
        g_array_append_vals(exits, shortcuts->data, shortcuts->len);
        for (guint i = 0; i < exits->len; i++) {
            const char *name = strchr(g_array_index(exits, Exit, i).way->command, '#');
            if (name)
                json_object_setn_new(names, name + 1, strcspn(name + 1, " &"), json_true());
        }
    }
    return names;
}

static void write_tintin_exit(GString *out, RoomId to, double cost) {
    g_string_append_printf(out, "E {%u} {r%uc%g} {r%uc%g} {0} {0} {} {%g} {} {0}\n", to, to, cost,
                           to, cost, cost);
}

static void write_open_exits(const Probe *probe, const GArray *exits, double paid, GString *out) {
    for (guint i = 0; i < exits->len; i++) {
        Exit exit = g_array_index(exits, Exit, i);
        bool open = map_room(probe->map, exit.to);
        for (uint32_t j = 0; j < exit.way->conditions.count; j++) {
            const Tag *condition = &exit.way->conditions.items[j];
            open &= (context_tag(probe->context, condition->key) >= condition->value) !=
                    condition->negated;
        }
        if (open)
            write_tintin_exit(out, exit.to, exit.way->cost - paid);
    }
}

static void write_tintin_room(FILE *file, RoomId id, const char *exits) {
    fprintf(file, "R {%u} {0} {} {room} { } {} {} {} {} {} {0} {}\n%s\n", id, exits);
}

// TinTin++ has no conditions, so it gets the exits that are open. Rooms with the same shortcuts
// reach them through one hub, which spares it an exit from every room for each.
static json_t *write_tintin_map(const Probe *probe, const char *path) {
    const double to_hub = .5;
    RoomId limit = map_id_limit(probe->map);
    FILE *file = fopen(path, "w");
    g_assert_nonnull(file);
    fprintf(file, "C %u\n\nV 2020\n\n", limit + 100);
    g_autoptr(GPtrArray) hubs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(Exit));
    g_autoptr(GString) text = g_string_new(NULL);
    for (RoomId id = 1; id < limit; id++) {
        context_shortcuts(probe->context, id, exits);
        write_open_exits(probe, exits, to_hub, g_string_truncate(text, 0));
        if (text->len > 0) {
            guint hub = hubs->len;
            if (!g_ptr_array_find_with_equal_func(hubs, text->str, g_str_equal, &hub))
                g_ptr_array_add(hubs, g_strdup(text->str));
            write_tintin_exit(g_string_truncate(text, 0), limit + hub, to_hub);
        }
        context_exits(probe->context, id, exits);
        write_open_exits(probe, exits, 0, text);
        write_tintin_room(file, id, text->str);
    }
    for (guint hub = 0; hub < hubs->len; hub++)
        write_tintin_room(file, limit + hub, hubs->pdata[hub]);
    return fclose(file) == 0 ? json_true() : NULL;
}

static json_t *run(Probe *probe, int count, char **words) {
    if (count == 3 && *words[2])
        context_set_tag(probe->context, words[2], 1, (Lease){0});
    if (count == 3 && g_str_equal(words[0], "routes"))
        return probe_routes(probe, strtoul(words[1], NULL, 10));
    if (count == 3 && g_str_equal(words[0], "tintin"))
        return write_tintin_map(probe, words[1]);
    if (count == 2 && g_str_equal(words[0], "maze"))
        return probe_maze(probe, (int)strtol(words[1], NULL, 10));
    if (g_str_equal(words[0], "scripts"))
        return list_scripts(probe);
    return g_str_equal(words[0], "tours") ? probe_tours(probe) : NULL;
}

int main(int argc, char **argv) {
    g_autoptr(Map) map = argc > 2 ? store_load(argv[1], NULL) : NULL;
    if (!map)
        return 2;
    g_autoptr(Context) context = context_new(map);
    g_autoptr(Route) route = route_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(Pair));
    json_auto_t *result = run(&(Probe){map, context, route, random, pairs}, argc - 2, argv + 2);
    return json_dumpf(result, stdout, JSON_ENCODE_ANY) != 0;
}
