#include "town.h"

const Direction TOWN_DIRECTIONS[WAYS] = {DIR_N, DIR_S, DIR_E, DIR_W};

static int neighbour(int room, int way) {
    const Offset step = direction_offset(TOWN_DIRECTIONS[way]);
    const int x = room % TOWN_WIDTH + step.x, y = room / TOWN_WIDTH - step.y;
    return x < 0 || x >= TOWN_WIDTH || y < 0 || y >= TOWN_HEIGHT ? NOWHERE : y * TOWN_WIDTH + x;
}

static void join(Town *town, int room, int way) {
    const int other = neighbour(room, way);
    town->rooms[room].ways[way].to = other;
    town->rooms[other].ways[way ^ 1].to = room;
}

void town_build(Town *town, GRand *random, double twins) {
    for (int room = 0; room < TOWN_ROOMS; room++) {
        const bool is_twin = g_rand_double(random) < twins;
        town->rooms[room].name = is_twin ? g_rand_int_range(random, 0, 2) : room + 2;
        for (int way = 0; way < WAYS; way++)
            town->rooms[room].ways[way] = (Passage){.to = NOWHERE};
    }
    bool joined[TOWN_ROOMS] = {true};
    for (int count = 1; count < TOWN_ROOMS;) {
        const int room = g_rand_int_range(random, 0, TOWN_ROOMS),
                  way = g_rand_int_range(random, 0, WAYS);
        const int other = neighbour(room, way);
        if (!joined[room] || other == NOWHERE || (joined[other] && g_rand_double(random) > 0.06))
            continue;
        join(town, room, way);
        count += !joined[other];
        joined[other] = true;
    }
}

int town_count_links(const Town *town) {
    int ends = 0;
    for (int room = 0; room < TOWN_ROOMS; room++)
        for (int way = 0; way < WAYS; way++)
            ends += town->rooms[room].ways[way].to != NOWHERE;
    return ends / 2;
}

void town_add_links(Town *town, GRand *random, int links) {
    while (town_count_links(town) < links) {
        const int room = g_rand_int_range(random, 0, TOWN_ROOMS),
                  way = g_rand_int_range(random, 0, WAYS);
        if (neighbour(room, way) != NOWHERE)
            join(town, room, way);
    }
}

char *town_room_name(const Town *town, int room, bool chinese) {
    const int name = town->rooms[room].name;
    return chinese ? g_strdup_printf("第%d巷", name) : g_strdup_printf("Lane %d", name);
}

void town_to_map(const Town *town, Map *map, bool chinese) {
    for (int room = 0; room < TOWN_ROOMS; room++) {
        Exit exits[WAYS];
        uint32_t count = 0;
        for (int way = 0; way < WAYS; way++) {
            const int to = town->rooms[room].ways[way].to;
            g_autofree char *key = g_strdup_printf("%d", to);
            const Way draft = {.command = direction_short_name(TOWN_DIRECTIONS[way]), .cost = 1};
            if (to != NOWHERE)
                exits[count++] = (Exit){map_way(map, &draft), map_id(map, key)};
        }
        g_autofree char *key = g_strdup_printf("%d", room);
        g_autofree char *name = town_room_name(town, room, chinese);
        map_put_room(map, &(Room){.key = key, .name = name, .exits = exits, .exit_count = count});
    }
}

void town_distances(const Town *town, int target, const unsigned *closed, int *distances) {
    int queue[TOWN_ROOMS] = {target}, queued = 1;
    for (int room = 0; room < TOWN_ROOMS; room++)
        distances[room] = room == target ? 0 : NOWHERE;
    for (int next = 0; next < queued; next++) {
        for (int way = 0; way < WAYS; way++) {
            const int from = town->rooms[queue[next]].ways[way].to;
            if (from == NOWHERE || distances[from] != NOWHERE || closed[from] & 1U << (way ^ 1))
                continue;
            distances[from] = distances[queue[next]] + 1;
            queue[queued++] = from;
        }
    }
}
