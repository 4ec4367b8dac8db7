// Edits that are made of putting whole rooms and records.
#include "map_private.h"

#include <string.h>

static GArray *copy_array(const void *items, uint32_t count, guint item_size) {
    return g_array_append_vals(g_array_new(false, false, item_size), items, count);
}

static GArray *copy_exits(const Room *room) {
    return copy_array(room->exits, room->exit_count, sizeof(Exit));
}

static void put_with_exits(Map *map, const Room *room, const GArray *exits) {
    Room draft = *room;
    draft.exits = (const Exit *)exits->data;
    draft.exit_count = exits->len;
    map_replace_room(map, room->id, room_copy(&map->pool, &draft, room->key));
}

void map_put_exit(Map *map, RoomId id, uint32_t index, Exit exit) {
    const Room *room = map_room(map, id);
    g_return_if_fail(room && index <= room->exit_count);
    g_autoptr(GArray) exits = copy_exits(room);
    g_array_set_size(exits, MAX(exits->len, index + 1));
    g_array_index(exits, Exit, index) = exit;
    put_with_exits(map, room, exits);
}

void map_remove_exit(Map *map, RoomId id, uint32_t index) {
    const Room *room = map_room(map, id);
    g_return_if_fail(room && index < room->exit_count);
    g_autoptr(GArray) exits = copy_exits(room);
    put_with_exits(map, room, g_array_remove_index(exits, index));
}

static void redirect_exits(Map *map, RoomId old_target, RoomId new_target) {
    g_autoptr(GArray) sources = room_ids_new();
    map_rooms_leading_to(map, old_target, sources);
    for (guint i = 0; i < sources->len; i++) {
        const Room *room = map_room(map, g_array_index(sources, RoomId, i));
        g_autoptr(GArray) exits = copy_exits(room);
        for (guint j = 0; j < exits->len; j++)
            if (g_array_index(exits, Exit, j).to == old_target)
                g_array_index(exits, Exit, j).to = new_target;
        put_with_exits(map, room, exits);
    }
}

void map_remove_room(Map *map, RoomId id) {
    if (!map_room(map, id))
        return;
    map_replace_room(map, id, (Room){0});
    if (!map->loading)
        redirect_exits(map, id, NO_ROOM);
}

static bool same_move(const Way *a, const Way *b) {
    return a->conditions.items == b->conditions.items && ways_send_same(a, b);
}

static int certainty(Exit exit) {
    return exit.to == NO_ROOM ? 0 : exit.way->flags & WAY_GUESSED ? 1 : 2;
}

static GArray *merge_exits(const Room *kept, const Room *gone) {
    GArray *exits = copy_exits(kept);
    for (uint32_t i = 0; i < gone->exit_count; i++) {
        Exit other = gone->exits[i];
        uint32_t own = 0;
        while (own < kept->exit_count && !same_move(kept->exits[own].way, other.way))
            own++;
        if (own == kept->exit_count)
            g_array_append_val(exits, other);
        else if (certainty(other) > certainty(g_array_index(exits, Exit, own)))
            g_array_index(exits, Exit, own) = other;
    }
    return exits;
}

// Joins two lists of Tag or Datum, both of which start with a pooled key.
static GArray *merge_by_key(const void *own, uint32_t own_count, const void *other,
                            uint32_t other_count, guint size) {
    GArray *all = copy_array(own, own_count, size);
    for (size_t i = 0; i < other_count; i++) {
        const char *item = (const char *)other + i * size;
        size_t j = 0;
        while (j < own_count && memcmp(all->data + j * size, item, sizeof(gpointer)) != 0)
            j++;
        if (j == own_count)
            g_array_append_vals(all, item, 1);
    }
    return all;
}

static const char *either(const char *first, const char *second) {
    return *first ? first : second;
}

static void absorb(Map *map, const Room *kept, const Room *gone) {
    const RoomDetails *own = kept->details, *other = gone->details;
    g_autoptr(GArray) exits = merge_exits(kept, gone);
    g_autoptr(GArray) tags = merge_by_key(kept->tags.items, kept->tags.count, gone->tags.items,
                                          gone->tags.count, sizeof(Tag));
    g_autoptr(GArray) data =
        merge_by_key(own->data, own->data_count, other->data, other->data_count, sizeof(Datum));
    RoomDetails details = own->placed ? *own : *other;
    details.description = either(own->description, other->description);
    details.note = either(own->note, other->note);
    details.game_id = either(own->game_id, other->game_id);
    details.data = (const Datum *)data->data;
    details.data_count = data->len;
    Room room = {
        .id = kept->id,
        .name = either(kept->name, gone->name),
        .group = either(kept->group, gone->group),
        .tags = {(const Tag *)tags->data, tags->len},
        .details = &details,
    };
    put_with_exits(map, &room, exits);
}

static void redirect_record(Map *map, const Record *record, RoomId kept, RoomId gone) {
    g_autofree Record *copy = record_copy(map, record);
    bool changed = false;
    for (uint32_t i = 0; i < copy->rooms.count; i++) {
        if (copy->rooms.ids[i] == gone) {
            ((RoomId *)copy->rooms.ids)[i] = kept;
            changed = true;
        }
    }
    for (uint32_t i = 0; i < copy->items.count; i++) {
        RegionItem *item = (RegionItem *)&copy->items.items[i];
        if (!item->is_group && strcmp(item->name, map_key(map, gone)) == 0) {
            item->name = map_key(map, kept);
            changed = true;
        }
    }
    if (copy->room == gone) {
        map_remove_record(map, copy);
        copy->room = kept;
        changed = !map_record(map, copy);
    }
    if (changed)
        map_put_record(map, copy);
}

void map_merge_rooms(Map *map, RoomId kept, RoomId gone) {
    g_return_if_fail(map_room(map, kept) && map_room(map, gone));
    if (kept == gone)
        return;
    absorb(map, map_room(map, kept), map_room(map, gone));
    map_replace_room(map, gone, (Room){0});
    redirect_exits(map, gone, kept);

    g_autoptr(GPtrArray) records = g_ptr_array_new();
    map_records(map, RECORD_ROUTE, records);
    map_records(map, RECORD_TRACE, records);
    map_records(map, RECORD_REGION, records);
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++)
        map_records_at(map, kind, gone, records);
    for (guint i = 0; i < records->len; i++)
        redirect_record(map, records->pdata[i], kept, gone);
}
