// Keys and rooms. Every change to a room goes through map_replace_room.
#include "map_private.h"

#include <inttypes.h>
#include <string.h>

#include "large.h"

enum {
    FIRST_CAPACITY = 64,
    PREFETCH_AHEAD = 8
};

// Keys that differ only in their last byte, as those of neighbouring rooms do, get neighbouring
// slots, which keeps the loading of a large map in the cache.
static uint64_t hash_key(const char *key) {
    uint64_t hash = 0;
    for (; key[0] && key[1]; key++)
        hash = (hash + (unsigned char)*key) * 0x9e3779b97f4a7c15;
    return (hash ^ hash >> 32) + (unsigned char)*key * 0x0101000000000001U;
}

static RoomId id_in_slot(const Map *map, uint32_t slot) {
    return slot & (map->id_capacity - 1);
}

static uint32_t slot_for(const Map *map, uint64_t hash, RoomId id) {
    return ((uint32_t)(hash >> 32) & ~(map->id_capacity - 1)) | id;
}

// The slot that holds the key's id, or the empty one where it belongs.
static uint32_t *key_slot(const Map *map, const char *key, uint64_t hash) {
    const uint64_t mask = (uint64_t)map->id_capacity * 2 - 1, stride = (hash >> 32 & 0xffff) | 1;
    for (uint64_t at = hash;; at += stride) {
        uint32_t *slot = &map->key_slots[at & mask];
        RoomId id = id_in_slot(map, *slot);
        if (id == NO_ROOM ||
            (*slot == slot_for(map, hash, id) && strcmp(map->rooms[id].key, key) == 0))
            return slot;
    }
}

static void make_space(Map *map, uint32_t capacity) {
    map->id_capacity = capacity;
    map->rooms = g_renew(Room, map->rooms, capacity);
    map->flags = g_renew(uint8_t, map->flags, capacity);
    g_free(map->key_slots);
    map->key_slots = large_new(uint32_t, (size_t)capacity * 2);
    for (RoomId id = 1; id < map->id_limit; id++) {
        if (map->flags[id] & ROOM_POOLED)
            continue;
        uint64_t hash = hash_key(map->rooms[id].key);
        *key_slot(map, map->rooms[id].key, hash) = slot_for(map, hash, id);
    }
}

static RoomId add_id(Map *map, const char *key) {
    RoomId id = map->id_limit++;
    map->rooms[id] = (Room){.key = key, .id = id};
    map->flags[id] = 0;
    return id;
}

static void keep_space_free(Map *map) {
    if (map->id_limit == map->id_capacity)
        make_space(map, map->id_capacity * 2);
}

static void keep_key(Map *map, RoomId id, uint32_t *slot, uint64_t hash) {
    const char *key = map->rooms[id].key;
    map->rooms[id].key = g_string_chunk_insert(map->pool.text, key);
    *slot = slot_for(map, hash, id);
    if (strchr(key, ':') && strchr(key, ','))
        g_array_append_val(map->cell_ids, id);
}

RoomId map_add_pooled_id(Map *map, const char *buffer) {
    RoomId id = add_id(map, buffer);
    map->flags[id] = ROOM_POOLED;
    keep_space_free(map);
    return id;
}

void map_unpool_id(Map *map, RoomId id) {
    uint64_t hash = hash_key(map->rooms[id].key);
    map->flags[id] &= ~ROOM_POOLED;
    keep_key(map, id, key_slot(map, map->rooms[id].key, hash), hash);
}

Map *map_new(void) {
    Map *map = g_new0(Map, 1);
    pool_init(&map->pool);
    records_init(map);
    grids_init(map);
    map->changed_rooms = room_ids_new();
    map->cell_ids = room_ids_new();
    make_space(map, FIRST_CAPACITY);
    add_id(map, UNMAPPED_KEY);
    return map;
}

void map_free(Map *map) {
    if (!map)
        return;
    search_free(map->search);
    graph_clear(&map->graph);
    journal_clear(&map->journal);
    records_clear(map);
    grids_clear(map);
    room_indexes_clear(map->indexes);
    for (RoomId id = 1; id < map->id_limit; id++)
        room_release(&map->rooms[id]);
    g_array_unref(map->changed_rooms);
    g_array_unref(map->cell_ids);
    loans_clear(&map->loans);
    g_free(map->key_slots);
    g_free(map->flags);
    g_free(map->rooms);
    pool_clear(&map->pool);
    g_free(map);
}

RoomId map_id(Map *map, const char *key) {
    uint64_t hash = hash_key(key);
    uint32_t *slot = key_slot(map, key, hash);
    if (*slot)
        return id_in_slot(map, *slot);
    RoomId id = loans_find(&map->loans, key);
    if (id != NO_ROOM) {
        loans_settle(map, id);
        return id;
    }
    id = add_id(map, key);
    keep_key(map, id, slot, hash);
    keep_space_free(map);
    return id;
}

RoomId map_target_id(Map *map, const char *key) {
    return strcmp(key, UNMAPPED_KEY) == 0 ? NO_ROOM : map_id(map, key);
}

RoomId map_find_id(const Map *map, const char *key) {
    return id_in_slot(map, *key_slot(map, key, hash_key(key))) ?: loans_find(&map->loans, key);
}

const char *map_key(const Map *map, RoomId id) {
    return map->rooms[id].key;
}

RoomId map_id_limit(const Map *map) {
    return map->id_limit;
}

void map_set_key_source(Map *map, KeySource source, void *data) {
    map->key_source = source;
    map->key_source_data = data;
}

RoomId map_fresh_id(Map *map) {
    char key[24];
    do {
        g_snprintf(key, sizeof key, "%" PRIu64,
                   map->key_source ? map->key_source(map->key_source_data) : ++map->last_fresh_key);
    } while (map_find_id(map, key) != NO_ROOM);
    return map_id(map, key);
}

const Room *map_room(const Map *map, RoomId id) {
    return id < map->id_limit && room_exists(&map->rooms[id]) ? &map->rooms[id] : NULL;
}

void map_prefetch(const Map *map, RoomList ahead) {
    if (ahead.count <= 2 * PREFETCH_AHEAD)
        return;
    const Room *far = &map->rooms[ahead.ids[2 * PREFETCH_AHEAD]];
    __builtin_prefetch(far);
    __builtin_prefetch((const char *)(far + 1) - 1);
    __builtin_prefetch(map->rooms[ahead.ids[PREFETCH_AHEAD]].exits);
}

uint32_t map_room_count(const Map *map) {
    return map->room_count;
}

uint64_t map_version(const Map *map) {
    return map->version;
}

const Way *map_way(Map *map, const Way *draft) {
    return pool_way(&map->pool, draft);
}

void map_replace_room(Map *map, RoomId id, Room room) {
    for (uint32_t i = 0; map->loans.lent && i < room.exit_count; i++)
        loans_settle(map, room.exits[i].to);
    Room before = map->rooms[id];
    if (rooms_equal(&before, &room)) {
        room_release(&room);
        return;
    }
    room.key = before.key;
    room.id = id;
    map->rooms[id] = room;
    map->room_count += room_exists(&room) - room_exists(&before);
    map->version++;
    room_indexes_update(map->indexes, &before, &room);
    graph_note_edit(map, id);
    if (!map->loading && !map_room_changed(map, id)) {
        map->flags[id] |= ROOM_CHANGED;
        g_array_append_val(map->changed_rooms, id);
    }
    journal_room(map, before);
}

RoomId map_put_room(Map *map, const Room *draft) {
    // Copied first: a new key may move the rooms, and the draft may be one of them.
    const Room room = *draft;
    const RoomId id = map_id(map, room.key ?: "");
    map_replace_room(map, id, room_copy(&map->pool, &room, map_key(map, id)));
    return id;
}

void map_set_loading(Map *map, bool loading) {
    map->loading = loading;
}

RoomList map_changed_rooms(const Map *map) {
    return room_list(map->changed_rooms);
}

bool map_room_changed(const Map *map, RoomId id) {
    return map->flags[id] & ROOM_CHANGED;
}

bool map_has_changes(const Map *map) {
    return map->changed_rooms->len > 0 || g_tree_nnodes(map->changed_records) > 0 ||
           g_tree_nnodes(map->changed_grids) > 0;
}

void map_forget_changes(Map *map) {
    for (guint i = 0; i < map->changed_rooms->len; i++)
        map->flags[g_array_index(map->changed_rooms, RoomId, i)] &= ~ROOM_CHANGED;
    g_array_set_size(map->changed_rooms, 0);
    g_tree_remove_all(map->changed_records);
    g_tree_remove_all(map->changed_grids);
}
