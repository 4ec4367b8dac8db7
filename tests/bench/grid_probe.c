// grid-probe FILE: the CPU seconds of a corner-to-corner route across a honeycomb, by wend and by a
// plain A*. The plain one has flat arrays, a binary heap, the same estimate, and breaks ties toward
// the goal; it does not look for few turns.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "wend/map/grid.h"

enum {
    RUNS = 3
};

typedef struct {
    uint32_t f, g, cell;
} Entry;

typedef struct {
    Entry *entries;
    size_t count, capacity;
} Heap;

static bool goes_before(Entry a, Entry b) {
    return a.f < b.f || (a.f == b.f && a.g > b.g);
}

static void push(Heap *heap, Entry entry) {
    if (heap->count == heap->capacity) {
        heap->capacity = MAX(heap->capacity * 2, 1024);
        heap->entries = g_renew(Entry, heap->entries, heap->capacity);
    }
    size_t at = heap->count++;
    for (; at > 0 && goes_before(entry, heap->entries[(at - 1) / 2]); at = (at - 1) / 2)
        heap->entries[at] = heap->entries[(at - 1) / 2];
    heap->entries[at] = entry;
}

static Entry pop(Heap *heap) {
    const Entry first = heap->entries[0], last = heap->entries[--heap->count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        if (child + 1 < heap->count && goes_before(heap->entries[child + 1], heap->entries[child]))
            child++;
        if (!goes_before(heap->entries[child], last))
            break;
        heap->entries[at] = heap->entries[child];
    }
    heap->entries[at] = last;
    return first;
}

static uint32_t estimate(int x, int y, int last) {
    const int q = x - y / 2 - (last - last / 2), r = y - last;
    return (uint32_t)(abs(q) + abs(r) + abs(q + r)) / 2;
}

// The number of steps, or 0 if there is no way.
static uint32_t plain_route(const uint8_t *road, int side) {
    static const int dx[2][6] = {{-1, 1, -1, 0, -1, 0}, {-1, 1, 0, 1, 0, 1}};
    static const int dy[6] = {0, 0, -1, -1, 1, 1};
    const uint32_t goal = (uint32_t)(side * side - 1);
    g_autofree uint32_t *best = g_new0(uint32_t, goal + 1); // steps plus 1
    g_autofree uint8_t *came = g_new0(uint8_t, goal + 1);
    Heap heap = {0};
    best[0] = 1;
    push(&heap, (Entry){0, 1, 0});
    while (heap.count > 0) {
        const Entry entry = pop(&heap);
        if (entry.cell == goal)
            break;
        if (entry.g > best[entry.cell])
            continue;
        const int x = (int)entry.cell % side, y = (int)entry.cell / side;
        for (int way = 0; way < 6; way++) {
            const int to_x = x + dx[y & 1][way], to_y = y + dy[way];
            if (to_x < 0 || to_y < 0 || to_x >= side || to_y >= side)
                continue;
            const uint32_t to = (uint32_t)(to_y * side + to_x), g = entry.g + 1;
            if (!road[to] || (best[to] && best[to] <= g))
                continue;
            best[to] = g;
            came[to] = (uint8_t)way;
            push(&heap, (Entry){g + estimate(to_x, to_y, side - 1), g, to});
        }
    }
    g_free(heap.entries);
    uint32_t steps = 0;
    for (int x = side - 1, y = side - 1; best[goal] && (x > 0 || y > 0); steps++) {
        const int way = came[y * side + x];
        y -= dy[way];
        x -= dx[y & 1][way];
    }
    return steps;
}

static double seconds_since(clock_t start) {
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

int main(int argc, char **argv) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (argc != 2 || !g_file_get_contents(argv[1], &bytes, &size, NULL))
        return 2;
    g_autoptr(Grid) grid = grid_read(argv[1], bytes, size, NULL);
    if (!grid || grid_width(grid) != grid_height(grid))
        return 1;
    const int side = grid_width(grid);
    g_autofree uint8_t *road = g_malloc0_n((size_t)side, (size_t)side);
    for (int i = 0; i < side * side; i++)
        road[i] = grid_cost(grid, (GridCell){i % side, i / side}) > 0;
    const GridQuery query = {{0, 0}, {side - 1, side - 1}, GRID_DEFAULT_K};
    for (int run = 0; run < RUNS; run++) {
        clock_t start = clock();
        g_autoptr(GridRoute) route = grid_route(grid, &query, NULL);
        const double ours = seconds_since(start);
        start = clock();
        const uint32_t steps = plain_route(road, side);
        printf("%f %f %u %u\n", ours, seconds_since(start), route->steps, steps);
    }
    return 0;
}
