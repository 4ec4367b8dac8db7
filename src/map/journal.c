#include "map_private.h"

enum {
    MOST_GROUPS = 1000,
    MOST_STATES = 100000
};

typedef struct {
    Room room; // unless there is a record
    Record *record;
    bool existed;
} State;

typedef struct {
    char *label;
    GArray *states;
} Group;

static void release_state(State *state) {
    room_release(&state->room);
    g_free(state->record);
}

static void free_group(Journal *journal, Group *group) {
    for (guint i = 0; i < group->states->len; i++)
        release_state(&g_array_index(group->states, State, i));
    journal->length -= group->states->len;
    journal->open &= journal->groups.length > 0;
    g_array_unref(group->states);
    g_free(group->label);
    g_free(group);
}

static void drop_oldest(Journal *journal) {
    free_group(journal, g_queue_pop_head(&journal->groups));
}

static void drop_empty_newest(Journal *journal) {
    const Group *newest = g_queue_peek_tail(&journal->groups);
    if (newest && newest->states->len == 0)
        free_group(journal, g_queue_pop_tail(&journal->groups));
}

void journal_clear(Journal *journal) {
    while (journal->groups.length > 0)
        drop_oldest(journal);
    g_free(journal->undone_label);
}

void map_begin_change(Map *map, const char *label) {
    Journal *journal = &map->journal;
    Group *group = g_new(Group, 1);
    *group = (Group){g_strdup(label), g_array_new(false, false, sizeof(State))};
    drop_empty_newest(journal);
    g_queue_push_tail(&journal->groups, group);
    journal->open = true;
    if (journal->groups.length > MOST_GROUPS)
        drop_oldest(journal);
}

static bool is_recording(const Map *map) {
    return !map->loading && !map->journal.undoing && map->journal.groups.length > 0;
}

static void remember(Map *map, State state) {
    Journal *journal = &map->journal;
    if (!is_recording(map)) {
        release_state(&state);
        return;
    }
    // Undoing an older group must not silently write over this change.
    if (!journal->open)
        map_begin_change(map, "an edit");
    g_array_append_val(((Group *)g_queue_peek_tail(&journal->groups))->states, state);
    journal->length++;
    while (journal->length > MOST_STATES)
        drop_oldest(journal);
}

static bool touches(const Group *group, RoomId id) {
    for (guint i = 0; i < group->states->len; i++)
        if (g_array_index(group->states, State, i).room.id == id)
            return true;
    return false;
}

// Another process has changed this room since, and going back would lose its work.
static void forget_through(Journal *journal, RoomId id) {
    guint kept = 0;
    for (const GList *link = journal->groups.tail; link && !touches(link->data, id);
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
        forget_through(&map->journal, before.id);
    }
    remember(map, (State){.room = before});
}

void journal_record(Map *map, Record *before, bool existed) {
    remember(map, (State){.record = before, .existed = existed});
}

const char *map_undo(Map *map) {
    Journal *journal = &map->journal;
    drop_empty_newest(journal);
    journal->open = false;
    Group *group = g_queue_pop_tail(&journal->groups);
    if (!group)
        return NULL;
    journal->undoing = true;
    for (guint i = group->states->len; i-- > 0;) {
        State *state = &g_array_index(group->states, State, i);
        if (!state->record)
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
