// The two queues of a search's open cells. A cell may be in one twice; the search skips the second.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t *cells;
    size_t count, capacity;
} CellStack;

void cell_stack_grow(CellStack *stack);

static inline void cell_stack_push(CellStack *stack, uint32_t cell) {
    if (G_UNLIKELY(stack->count == stack->capacity))
        cell_stack_grow(stack);
    stack->cells[stack->count++] = cell;
}

enum {
    RING_SIZE = 256
};

// A stack for each rank, where ranks never fall and a step raises them by less than RING_SIZE.
typedef struct {
    CellStack stacks[RING_SIZE];
    uint32_t lowest;
} CellRing;

static inline bool cell_ring_pop(CellRing *ring, uint32_t *cell) {
    for (uint32_t tried = 0; tried < RING_SIZE; tried++, ring->lowest++) {
        CellStack *stack = &ring->stacks[ring->lowest % RING_SIZE];
        if (stack->count > 0) {
            *cell = stack->cells[--stack->count];
            return true;
        }
        // Or every stack would come to hold the memory of the longest.
        g_clear_pointer(&stack->cells, g_free);
        stack->capacity = 0;
    }
    return false;
}

void cell_ring_clear(CellRing *ring);

typedef struct {
    uint64_t rank;
    uint32_t cell;
} RankedCell;

// For ranks of any kind. `heap` is a GArray of RankedCell.
void cell_heap_push(GArray *heap, RankedCell entry);
bool cell_heap_pop(GArray *heap, uint32_t *cell);
