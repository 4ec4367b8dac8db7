#include "context_private.h"

enum {
    // A room that is not used between two sweeps is taken back.
    LOANS_PER_SWEEP = 4096,
    FIRST_POOL = 4 * LOANS_PER_SWEEP
};

typedef struct {
    Borrower hold;
    void *data;
} BorrowerEntry;

static void grow(Map *map, uint32_t count) {
    Loans *loans = &map->loans;
    char *buffer = g_malloc0_n(count, CELL_KEY_SIZE);
    g_ptr_array_add(loans->buffers, buffer);
    for (size_t i = 0; i < count; i++) {
        const RoomId id = map_add_pooled_id(map, buffer + i * CELL_KEY_SIZE);
        g_array_append_val(loans->ids, id);
        g_array_append_val(loans->spare, id);
    }
}

void loans_open(Map *map) {
    Loans *loans = &map->loans;
    if (loans->ids)
        return;
    loans->ids = room_ids_new();
    loans->spare = room_ids_new();
    loans->lent = g_hash_table_new(g_str_hash, g_str_equal);
    loans->buffers = g_ptr_array_new_with_free_func(g_free);
    for (Direction direction = DIR_N; direction < DIR_IN; direction++)
        loans->ways[direction] =
            map_way(map, &(Way){.command = direction_long_name(direction), .cost = 1});
    grow(map, FIRST_POOL);
}

void loans_clear(Loans *loans) {
    g_clear_pointer(&loans->ids, g_array_unref);
    g_clear_pointer(&loans->spare, g_array_unref);
    g_clear_pointer(&loans->lent, g_hash_table_unref);
    g_clear_pointer(&loans->buffers, g_ptr_array_unref);
    g_clear_pointer(&loans->borrowers, g_array_unref);
}

RoomId loans_find(const Loans *loans, const char *key) {
    return loans->lent ? GPOINTER_TO_UINT(g_hash_table_lookup(loans->lent, key)) : NO_ROOM;
}

RoomId loans_lend(Map *map, const char *key) {
    Loans *loans = &map->loans;
    loans_open(map);
    RoomId id = map_find_id(map, key);
    if (id == NO_ROOM && loans->spare->len > 0) {
        id = g_array_index(loans->spare, RoomId, loans->spare->len - 1);
        g_array_set_size(loans->spare, loans->spare->len - 1);
        char *buffer = (char *)map->rooms[id].key;
        g_strlcpy(buffer, key, CELL_KEY_SIZE);
        g_hash_table_insert(loans->lent, buffer, GUINT_TO_POINTER(id));
        loans->lent_since_sweep++;
    }
    map_hold_id(map, id);
    return id;
}

static bool is_lent(const Map *map, RoomId id) {
    return map->flags[id] & ROOM_POOLED && *map->rooms[id].key;
}

void loans_settle(Map *map, RoomId id) {
    if (!map->loans.lent || !is_lent(map, id))
        return;
    g_hash_table_remove(map->loans.lent, map->rooms[id].key);
    map_unpool_id(map, id);
}

void map_add_borrower(Map *map, Borrower borrower, void *data) {
    if (!map->loans.borrowers)
        map->loans.borrowers = g_array_new(false, false, sizeof(BorrowerEntry));
    g_array_append_vals(map->loans.borrowers, &(BorrowerEntry){borrower, data}, 1);
}

void map_remove_borrower(Map *map, void *data) {
    for (guint i = map->loans.borrowers->len; i-- > 0;)
        if (g_array_index(map->loans.borrowers, BorrowerEntry, i).data == data)
            g_array_remove_index(map->loans.borrowers, i);
}

void map_hold_id(Map *map, RoomId id) {
    map->flags[id] |= ROOM_IN_USE;
}

void context_hold_ids(const Context *context) {
    for (EntryKind kind = 0; kind < ENTRY_KIND_COUNT; kind++) {
        for (const GList *link = context->entries[kind].head; link; link = link->next) {
            const Entry *entry = link->data;
            map_hold_id(context->map, entry->public.from);
            map_hold_id(context->map, entry->public.to);
            for (uint32_t i = 0; kind == ENTRY_ROOM && i < entry->room->exit_count; i++)
                map_hold_id(context->map, entry->room->exits[i].to);
        }
    }
}

static void sweep(const Context *context) {
    Map *map = context->map;
    Loans *loans = &map->loans;
    context_hold_ids(context);
    for (guint i = 0; loans->borrowers && i < loans->borrowers->len; i++) {
        const BorrowerEntry *borrower = &g_array_index(loans->borrowers, BorrowerEntry, i);
        borrower->hold(map, borrower->data);
    }
    for (guint i = 0; i < loans->ids->len; i++) {
        const RoomId id = g_array_index(loans->ids, RoomId, i);
        if (is_lent(map, id) && !(map->flags[id] & ROOM_IN_USE)) {
            g_hash_table_remove(loans->lent, map->rooms[id].key);
            *(char *)map->rooms[id].key = '\0';
            g_array_append_val(loans->spare, id);
        }
        map->flags[id] &= ~ROOM_IN_USE;
    }
    loans->lent_since_sweep = 0;
    loans->sweeps++;
}

void context_reclaim_ids(Context *context) {
    Loans *loans = &context->map->loans;
    if (!context_has_spaces(context))
        return;
    loans_open(context->map);
    if (loans->lent_since_sweep >= LOANS_PER_SWEEP)
        sweep(context);
    if (loans->spare->len >= LOANS_PER_SWEEP)
        return;
    // Just after a sweep, only what is held is in use.
    sweep(context);
    if (loans->spare->len < 2 * LOANS_PER_SWEEP)
        grow(context->map, 2 * LOANS_PER_SWEEP);
}
