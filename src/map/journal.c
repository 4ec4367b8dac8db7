#include "map_private.h"

enum {
    MOST_GROUPS = 1000,
    MOST_STATES = 100000,
    BYTES_A_STATE = 1024, // a grid counts as many states
};

typedef struct {
    Room room; // unless there is a record or a grid's name
    Record *record;
    bool existed;
    const char *grid_name;
    Grid *grid;
} State;

typedef struct {
    char *label;
    GArray *states;
    size_t length;
} Group;

static void release_state(State *state) {
    room_release(&state->room);
    g_free(state->record);
    grid_free(state->grid);
}

static void free_group(Journal *journal, Group *group) {
    for (guint i = 0; i < group->states->len; i++)
        release_state(&g_array_index(group->states, State, i));
    journal->length -= group->length;
    journal->open &= journal->groups.length > 0;
    g_array_unref(group->states);
    g_free(group->label);
    g_free(group);
}

static void drop_oldest(Journal *journal) {
    free_group(journal, g_queue_pop_head(&journal->groups));
}

void journal_clear(Journal *journal) {
    while (journal->groups.length > 0)
        drop_oldest(journal);
    g_free(journal->next_label);
    g_free(journal->undone_label);
}

void map_begin_change(Map *map, const char *label) {
    g_free(map->journal.next_label);
    map->journal.next_label = g_strdup(label);
}

// A group is made by its first change, so those that change nothing take no place.
static void open_group(Journal *journal) {
    Group *group = g_new(Group, 1);
    *group = (Group){g_steal_pointer(&journal->next_label) ?: g_strdup("an edit"),
                     g_array_new(false, false, sizeof(State))};
    g_queue_push_tail(&journal->groups, group);
    journal->open = true;
    if (journal->groups.length > MOST_GROUPS)
        drop_oldest(journal);
}

static bool is_recording(const Map *map) {
    const Journal *journal = &map->journal;
    return !map->loading && !journal->undoing &&
           (journal->next_label || journal->groups.length > 0);
}

static void remember(Map *map, State state, size_t length) {
    Journal *journal = &map->journal;
    if (!is_recording(map)) {
        release_state(&state);
        return;
    }
    // Undoing an older group must not silently write over this change.
    if (journal->next_label || !journal->open)
        open_group(journal);
    Group *group = g_queue_peek_tail(&journal->groups);
    // A stroke of the brush changes a grid many times, and only its first state is wanted.
    if (state.grid_name && group->states->len > 0 &&
        g_array_index(group->states, State, group->states->len - 1).grid_name == state.grid_name) {
        release_state(&state);
        return;
    }
    g_array_append_val(group->states, state);
    group->length += length;
    journal->length += length;
    while (journal->length > MOST_STATES)
        drop_oldest(journal);
}

static bool touches(Map *map, const Group *group, const State *changed) {
    for (guint i = 0; i < group->states->len; i++) {
        const State *state = &g_array_index(group->states, State, i);
        if (changed->grid_name != state->grid_name)
            continue;
        if (changed->record ? state->record && records_are_one(map, state->record, changed->record)
                            : state->room.id == changed->room.id)
            return true;
    }
    return false;
}

// Another process has changed this room or record since, and going back would lose its work.
static void forget_through(Map *map, const State *changed) {
    Journal *journal = &map->journal;
    guint kept = 0;
    for (const GList *link = journal->groups.tail; link && !touches(map, link->data, changed);
         link = link->prev)
        kept++;
    while (journal->groups.length > kept)
        drop_oldest(journal);
}

void journal_room(Map *map, Room before) {
    uint8_t *flags = &map->flags[before.id];
    if (is_recording(map)) {
        *flags |= ROOM_JOURNALLED;
    } else if (map->loading && *flags & ROOM_JOURNALLED) {
        *flags &= ~ROOM_JOURNALLED;
        forget_through(map, &(State){.room = before});
    }
    remember(map, (State){.room = before}, 1);
}

void journal_record(Map *map, Record *before, bool existed) {
    if (map->loading)
        forget_through(map, &(State){.record = before});
    remember(map, (State){.record = before, .existed = existed}, 1);
}

void journal_grid(Map *map, const char *name, Grid *before, size_t bytes) {
    if (map->loading)
        forget_through(map, &(State){.grid_name = name});
    remember(map, (State){.grid_name = name, .grid = before}, 1 + bytes / BYTES_A_STATE);
}

const char *map_undo(Map *map) {
    Journal *journal = &map->journal;
    g_clear_pointer(&journal->next_label, g_free);
    journal->open = false;
    Group *group = g_queue_pop_tail(&journal->groups);
    if (!group)
        return NULL;
    journal->undoing = true;
    for (guint i = group->states->len; i-- > 0;) {
        State *state = &g_array_index(group->states, State, i);
        if (state->grid)
            map_put_grid(map, state->grid_name, state->grid);
        else if (state->grid_name)
            map_remove_grid(map, state->grid_name);
        else if (!state->record)
            map_replace_room(map, state->room.id, state->room);
        else if (state->existed)
            map_put_record(map, state->record);
        else
            map_remove_record(map, state->record);
        state->room = (Room){0};
    }
    journal->undoing = false;
    g_free(journal->undone_label);
    journal->undone_label = g_steal_pointer(&group->label);
    free_group(journal, group);
    return journal->undone_label;
}
