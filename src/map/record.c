#include "map_private.h"

#include <string.h>

#define FOR_FIELDS(field, record)                                                                  \
    for (const RecordField *(field) = record_schema((record)->kind)->fields,                       \
                           *last = (field) + record_schema((record)->kind)->field_count;           \
         (field) < last; (field)++)

static const char *text_of(const Map *map, const Record *record, const RecordField *field) {
    if (field->type == FIELD_ROOM)
        return map_key(map, RECORD_FIELD(RoomId, record, field));
    return RECORD_FIELD(const char *, record, field) ?: "";
}

static gint by_identity(gconstpointer left, gconstpointer right, gpointer map) {
    const Record *a = left, *b = right;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    FOR_FIELDS(field, a) {
        int order = field->identifies ? strcmp(text_of(map, a, field), text_of(map, b, field)) : 0;
        if (order != 0)
            return order;
    }
    return 0;
}

bool records_are_one(Map *map, const Record *a, const Record *b) {
    return by_identity(a, b, map) == 0;
}

static gint by_room(gconstpointer left, gconstpointer right, gpointer map) {
    const Record *a = left, *b = right;
    return a->room == b->room ? by_identity(a, b, map) : a->room < b->room ? -1 : 1;
}

void records_init(Map *map) {
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++) {
        map->records[kind] = g_tree_new_full(by_identity, map, g_free, NULL);
        map->records_by_room[kind] = g_tree_new_with_data(by_room, map);
    }
    map->changed_records = g_tree_new_full(by_identity, map, g_free, NULL);
}

void records_clear(Map *map) {
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++) {
        g_tree_unref(map->records[kind]);
        g_tree_unref(map->records_by_room[kind]);
    }
    g_tree_unref(map->changed_records);
}

// Hands out pieces of one block. Without a block it only adds up their sizes.
typedef struct {
    char *block;
    size_t used;
} Packer;

static void *pack(Packer *packer, const void *bytes, size_t size) {
    void *piece = packer->block && size ? memcpy(packer->block + packer->used, bytes, size) : NULL;
    packer->used += (size + sizeof(void *) - 1) & -sizeof(void *);
    return piece;
}

static const char *pack_text(Packer *packer, const char *text) {
    return text && *text ? pack(packer, text, strlen(text) + 1) : "";
}

static RegionItems pack_items(Packer *packer, RegionItems draft) {
    RegionItem *items = pack(packer, draft.items, draft.count * sizeof(RegionItem));
    for (uint32_t i = 0; i < draft.count; i++) {
        const char *name = pack_text(packer, draft.items[i].name);
        if (items)
            items[i].name = name;
    }
    return (RegionItems){items, draft.count};
}

static Record pack_record(Map *map, Packer *packer, const Record *draft) {
    Record record = {.kind = draft->kind,
                     .key = "",
                     .group = "",
                     .description = "",
                     .message = "",
                     .type = "",
                     .value = "",
                     .command = ""};
    FOR_FIELDS(field, draft) {
        switch (field->type) {
        case FIELD_TEXT:
            RECORD_FIELD(const char *, &record, field) =
                pack_text(packer, text_of(map, draft, field));
            break;
        case FIELD_NUMBER:
            RECORD_FIELD(int64_t, &record, field) = RECORD_FIELD(int64_t, draft, field);
            break;
        case FIELD_TAGS:
            RECORD_FIELD(Tags, &record, field) =
                pool_tags(&map->pool, RECORD_FIELD(Tags, draft, field));
            break;
        case FIELD_ROOM:
            record.room = draft->room;
            break;
        case FIELD_ROOMS:
            record.rooms.count = draft->rooms.count;
            record.rooms.ids = pack(packer, draft->rooms.ids, draft->rooms.count * sizeof(RoomId));
            break;
        case FIELD_ITEMS:
            record.items = pack_items(packer, draft->items);
            break;
        }
    }
    return record;
}

Record *record_copy(Map *map, const Record *draft) {
    Packer measure = {.used = sizeof(Record)};
    pack_record(map, &measure, draft);
    Record *record = g_malloc(measure.used);
    *record = pack_record(map, &(Packer){(char *)record, sizeof(Record)}, draft);
    loans_settle(map, record->room);
    for (uint32_t i = 0; record->rooms.ids && i < record->rooms.count; i++)
        loans_settle(map, record->rooms.ids[i]);
    if (record->kind == RECORD_SHORTCUT)
        record->way =
            map_way(map, &(Way){.command = record->command,
                                .conditions = record->conditions,
                                .cost = (int32_t)CLAMP(record->cost, INT32_MIN, INT32_MAX)});
    return record;
}

const Record *map_record(const Map *map, const Record *identity) {
    return g_tree_lookup(map->records[identity->kind], identity);
}

// NULL if there is no such record. The caller frees it.
static Record *take_out(Map *map, const Record *identity) {
    Record *record = (Record *)map_record(map, identity);
    if (record) {
        g_tree_steal(map->records[record->kind], record);
        g_tree_remove(map->records_by_room[record->kind], record);
    }
    return record;
}

static void note_change(Map *map, const Record *record) {
    map->version++;
    map->shortcut_version += record->kind == RECORD_SHORTCUT;
    if (!map->loading && !map_record_changed(map, record)) {
        Record *identity = record_copy(map, record);
        g_tree_insert(map->changed_records, identity, identity);
    }
}

const Record *map_put_record(Map *map, const Record *draft) {
    Record *record = record_copy(map, draft), *before = take_out(map, record);
    g_tree_insert(map->records[record->kind], record, record);
    if (record->room != NO_ROOM)
        g_tree_insert(map->records_by_room[record->kind], record, record);
    note_change(map, record);
    journal_record(map, before ?: record_copy(map, record), before != NULL);
    return record;
}

bool map_remove_record(Map *map, const Record *identity) {
    Record *before = take_out(map, identity);
    if (!before)
        return false;
    note_change(map, before);
    journal_record(map, before, true);
    return true;
}

uint32_t map_record_count(const Map *map, RecordKind kind) {
    return g_tree_nnodes(map->records[kind]);
}

static gboolean append_record(gpointer key, G_GNUC_UNUSED gpointer value, gpointer found) {
    g_ptr_array_add(found, key);
    return false;
}

void map_records(const Map *map, RecordKind kind, GPtrArray *found) {
    g_tree_foreach(map->records[kind], append_record, found);
}

void map_records_at(const Map *map, RecordKind kind, RoomId room, GPtrArray *found) {
    GTreeNode *node =
        g_tree_lower_bound(map->records_by_room[kind], &(Record){.kind = kind, .room = room});
    for (; node && ((Record *)g_tree_node_key(node))->room == room; node = g_tree_node_next(node))
        g_ptr_array_add(found, g_tree_node_key(node));
}

void map_changed_records(const Map *map, GPtrArray *identities) {
    g_tree_foreach(map->changed_records, append_record, identities);
}

bool map_record_changed(const Map *map, const Record *identity) {
    return g_tree_lookup(map->changed_records, identity) != NULL;
}

RoomId map_marker(const Map *map, const char *name) {
    const Record *marker = map_record(map, &(Record){.kind = RECORD_MARKER, .key = name});
    return marker ? marker->room : NO_ROOM;
}

static void region_rooms(Map *map, RegionItems items, GArray *found) {
    bool *inside = g_new0(bool, map->id_limit);
    g_autoptr(GArray) named = room_ids_new();
    for (uint32_t i = 0; i < items.count; i++) {
        const RegionItem *item = &items.items[i];
        g_array_set_size(named, 0);
        if (item->is_group)
            map_rooms_in_group(map, item->name, named);
        else
            inside[map_find_id(map, item->name)] = !item->negated;
        for (guint j = 0; j < named->len; j++)
            inside[g_array_index(named, RoomId, j)] = !item->negated;
    }
    for (RoomId id = 1; id < map->id_limit; id++)
        if (inside[id] && map_room(map, id))
            g_array_append_val(found, id);
    g_free(inside);
}

void map_record_rooms(Map *map, const Record *record, GArray *found) {
    if (record->kind == RECORD_REGION)
        region_rooms(map, record->items, found);
    else
        g_array_append_vals(found, record->rooms.ids, record->rooms.count);
}
