#include "frontier.h"

void frontier_init(Frontier *frontier) {
    *frontier = (Frontier){.heap = g_array_new(false, false, sizeof(FarRoom))};
}

void frontier_clear(Frontier *frontier) {
    for (size_t i = 0; i < RING; i++)
        g_free(frontier->ring[i].ids);
    g_array_unref(frontier->heap);
}

void frontier_reset(Frontier *frontier) {
    for (; frontier->occupied; frontier->occupied &= frontier->occupied - 1)
        frontier->ring[__builtin_ctzll(frontier->occupied)].count = 0;
    if (frontier->heap->len > 0)
        g_array_set_size(frontier->heap, 0);
    frontier->level = 0;
    frontier->taken = 0;
}

static void heap_push(GArray *heap, FarRoom room) {
    size_t at = heap->len;
    FarRoom *rooms = (FarRoom *)g_array_append_val(heap, room)->data;
    for (; at > 0 && rooms[(at - 1) / 2].cost > room.cost; at = (at - 1) / 2)
        rooms[at] = rooms[(at - 1) / 2];
    rooms[at] = room;
}

static RoomId heap_pop(GArray *heap) {
    FarRoom *rooms = (FarRoom *)heap->data, last = rooms[heap->len - 1];
    RoomId cheapest = rooms[0].id;
    size_t count = heap->len - 1, at = 0;
    for (size_t child = 1; child < count; at = child, child = at * 2 + 1) {
        child += child + 1 < count && rooms[child + 1].cost < rooms[child].cost;
        if (rooms[child].cost >= last.cost)
            break;
        rooms[at] = rooms[child];
    }
    rooms[at] = last;
    g_array_set_size(heap, count);
    return cheapest;
}

void frontier_add_slowly(Frontier *frontier, RoomId id, int64_t cost) {
    if (cost - frontier->level >= RING) {
        heap_push(frontier->heap, (FarRoom){cost, id});
        return;
    }
    Bucket *bucket = &frontier->ring[cost % RING];
    bucket->capacity = bucket->capacity * 2 + 16;
    bucket->ids = g_renew(RoomId, bucket->ids, bucket->capacity);
    frontier_add(frontier, id, cost);
}

static int64_t cheapest_far(const Frontier *frontier) {
    return frontier->heap->len > 0 ? g_array_index(frontier->heap, FarRoom, 0).cost : UNREACHED;
}

void frontier_next_level(Frontier *frontier) {
    unsigned slot = (uint64_t)frontier->level % RING;
    frontier->ring[slot].count = frontier->taken = 0;
    frontier->occupied &= ~((uint64_t)1 << slot);
    uint64_t ahead = frontier->occupied >> slot | frontier->occupied << (-slot % RING);
    int64_t near = ahead ? frontier->level + __builtin_ctzll(ahead) : UNREACHED;
    frontier->level = MIN(near, cheapest_far(frontier));
    while (frontier->level != UNREACHED && cheapest_far(frontier) == frontier->level)
        frontier_add(frontier, heap_pop(frontier->heap), frontier->level);
}
