#include "room_index.h"

#include <stdlib.h>

#include "map_private.h"

typedef struct {
    RoomId previous, next;
} Link;

// NULL if the index leaves this room out.
static const char *indexed_text(IndexKind kind, const Room *room) {
    if (!room_exists(room))
        return NULL;
    if (kind == BY_GAME_ID)
        return *room->details->game_id ? room->details->game_id : NULL;
    return kind == BY_NAME ? room->name : room->group;
}

static Link *link_of(const RoomIndex *index, RoomId id) {
    return &g_array_index(index->links, Link, id);
}

static RoomId first_with(const RoomIndex *index, const char *text) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(index->first, text));
}

static void add(RoomIndex *index, const char *text, RoomId id) {
    if (id >= index->links->len)
        g_array_set_size(index->links, id + 1);
    RoomId next = first_with(index, text);
    *link_of(index, id) = (Link){NO_ROOM, next};
    link_of(index, next)->previous = id;
    g_hash_table_insert(index->first, (char *)text, GUINT_TO_POINTER(id));
}

static void take_out(RoomIndex *index, const char *text, RoomId id) {
    Link link = *link_of(index, id);
    link_of(index, link.next)->previous = link.previous;
    if (link.previous != NO_ROOM)
        link_of(index, link.previous)->next = link.next;
    else
        g_hash_table_insert(index->first, (char *)text, GUINT_TO_POINTER(link.next));
}

void room_indexes_clear(RoomIndex indexes[INDEX_COUNT]) {
    for (IndexKind kind = 0; kind < INDEX_COUNT; kind++) {
        g_clear_pointer(&indexes[kind].first, g_hash_table_unref);
        g_clear_pointer(&indexes[kind].links, g_array_unref);
    }
}

void room_indexes_update(RoomIndex indexes[INDEX_COUNT], const Room *before, const Room *after) {
    for (IndexKind kind = 0; kind < INDEX_COUNT; kind++) {
        if (!indexes[kind].first)
            continue;
        const char *old_text = indexed_text(kind, before), *new_text = indexed_text(kind, after);
        if (old_text && old_text != new_text)
            take_out(&indexes[kind], old_text, before->id);
        if (new_text && old_text != new_text)
            add(&indexes[kind], new_text, after->id);
    }
}

GArray *room_ids_new(void) {
    return g_array_new(false, false, sizeof(RoomId));
}

static int compare_ids(const void *left, const void *right) {
    RoomId a = *(const RoomId *)left, b = *(const RoomId *)right;
    return (a > b) - (a < b);
}

void sort_room_ids(GArray *ids, guint start) {
    if (ids->len - start < 2)
        return;
    RoomId *items = (RoomId *)ids->data;
    guint sorted = start + 1;
    while (sorted < ids->len && items[sorted - 1] < items[sorted])
        sorted++;
    if (sorted == ids->len)
        return;
    qsort(items + start, ids->len - start, sizeof(RoomId), compare_ids);
    guint last = start;
    for (guint i = start + 1; i < ids->len; i++)
        if (items[i] != items[last])
            items[++last] = items[i];
    g_array_set_size(ids, last + 1);
}

// Each list starts with the room added last.
static void find(Map *map, IndexKind kind, const char *text, guint most, GArray *found) {
    RoomIndex *index = &map->indexes[kind];
    if (!index->first) {
        index->first = g_hash_table_new(g_str_hash, g_str_equal);
        index->links = g_array_new(false, false, sizeof(Link));
        for (RoomId id = 1; id < map->id_limit; id++) {
            const char *own = indexed_text(kind, &map->rooms[id]);
            if (own)
                add(index, own, id);
        }
    }
    const guint start = found->len;
    guint end = start;
    for (RoomId id = first_with(index, text); id && end - start < most;
         id = link_of(index, id)->next) {
        if (end == found->len)
            g_array_set_size(found, 2 * end - start + 1);
        g_array_index(found, RoomId, end++) = id;
    }
    g_array_set_size(found, end);
    // Reversed, they are nearly always in order already.
    for (guint low = start; low + 1 < end; low++) {
        RoomId *ids = (RoomId *)found->data;
        const RoomId last = ids[--end];
        ids[end] = ids[low];
        ids[low] = last;
    }
    sort_room_ids(found, start);
}

void map_rooms_named(Map *map, const char *name, GArray *found) {
    find(map, BY_NAME, name, G_MAXUINT, found);
}

void map_latest_rooms_named(Map *map, const char *name, guint most, GArray *found) {
    find(map, BY_NAME, name, most, found);
}

void map_rooms_in_group(Map *map, const char *group, GArray *found) {
    find(map, BY_GROUP, group, G_MAXUINT, found);
}

void map_rooms_with_game_id(Map *map, const char *game_id, GArray *found) {
    find(map, BY_GAME_ID, game_id, G_MAXUINT, found);
}
