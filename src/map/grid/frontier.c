#include "frontier.h"

void cell_stack_grow(CellStack *stack) {
    stack->capacity = MAX(stack->capacity * 2, 64);
    stack->cells = g_renew(uint32_t, stack->cells, stack->capacity);
}

void cell_ring_clear(CellRing *ring) {
    for (uint32_t i = 0; i < RING_SIZE; i++)
        g_free(ring->stacks[i].cells);
}

void cell_heap_push(GArray *heap, RankedCell entry) {
    g_array_append_val(heap, entry);
    RankedCell *entries = &g_array_index(heap, RankedCell, 0);
    size_t at = heap->len - 1;
    for (; at > 0 && entry.rank < entries[(at - 1) / 2].rank; at = (at - 1) / 2)
        entries[at] = entries[(at - 1) / 2];
    entries[at] = entry;
}

bool cell_heap_pop(GArray *heap, uint32_t *cell) {
    if (heap->len == 0)
        return false;
    RankedCell *entries = &g_array_index(heap, RankedCell, 0);
    const size_t last = heap->len - 1;
    *cell = entries[0].cell;
    size_t at = 0;
    for (size_t child = 1; child < last; at = child, child = 2 * at + 1) {
        child += entries[child + 1].rank < entries[child].rank;
        if (entries[last].rank <= entries[child].rank)
            break;
        entries[at] = entries[child];
    }
    entries[at] = entries[last];
    g_array_set_size(heap, (guint)last);
    return true;
}
