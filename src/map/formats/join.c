#include "wend/map/join.h"

#include <string.h>

#include "wend/map/changes.h"
#include "wend/map/foreign.h"
#include "wend/map/record.h"

typedef struct {
    Map *stored, *joined;
    const Map *file;
    bool keys_are_ids;
    JoinReport *report;
    RoomId *ids;   // by the file's RoomId: that in `joined`
    bool *claimed; // by the stored RoomId: a room of the file is this one
    GString *key;
    GArray *found, *exits, *tags, *data;
} Join;

static const char *numbered_key(Join *join, RoomId id, uint32_t series) {
    if (series == 1)
        return map_key(join->file, id);
    g_string_printf(join->key, "%s.%u", map_key(join->file, id), series);
    return join->key->str;
}

static const Room *stored_room(const Join *join, const char *key) {
    return map_room(join->stored, map_find_id(join->stored, key));
}

static void give_key(Join *join, RoomId id, const char *key) {
    join->ids[id] = map_id(join->joined, key);
    join->claimed[map_find_id(join->stored, key)] = true;
}

// An exit's target outside the file is known by its number alone.
static const char *game_id_of(const Join *join, RoomId id) {
    const Room *room = map_room(join->file, id);
    return room ? room->details->game_id : join->keys_are_ids ? map_key(join->file, id) : "";
}

static void match_by_game_id(Join *join, RoomId id) {
    const char *game_id = game_id_of(join, id);
    g_array_set_size(join->found, 0);
    if (*game_id)
        map_rooms_with_game_id(join->stored, game_id, join->found);
    if (join->found->len == 1 && !join->claimed[g_array_index(join->found, RoomId, 0)])
        give_key(join, id, map_key(join->stored, g_array_index(join->found, RoomId, 0)));
}

// Whether the key is free, or its room may be this one of the file.
static bool fits(Join *join, RoomId id, uint32_t series) {
    const Room *old = stored_room(join, numbered_key(join, id, series));
    const Room *new = map_room(join->file, id);
    if (!old)
        return true;
    const char *game_id = game_id_of(join, id);
    if (join->claimed[old->id] ||
        (*game_id && *old->details->game_id && strcmp(game_id, old->details->game_id) != 0))
        return false;
    return new ? !strcmp(old->name, new->name) && !strcmp(old->group, new->group) : !*game_id;
}

// Names repeat too often to trust one alone, so rooms without ids all move if any must.
static uint32_t series_without_ids(Join *join) {
    uint32_t series = 1;
    for (RoomId id = NO_ROOM + 1; id < map_id_limit(join->file); id++) {
        if (!*game_id_of(join, id) && !fits(join, id, series)) {
            series++;
            id = NO_ROOM;
        }
    }
    return series;
}

static void choose_keys(Join *join) {
    const RoomId limit = map_id_limit(join->file);
    for (RoomId id = NO_ROOM + 1; id < limit; id++)
        match_by_game_id(join, id);
    const uint32_t common_series = series_without_ids(join);
    for (RoomId id = NO_ROOM + 1; id < limit; id++) {
        if (join->ids[id])
            continue;
        uint32_t series = *game_id_of(join, id) ? 1 : common_series;
        while (!fits(join, id, series))
            series++;
        const char *key = numbered_key(join, id, series);
        give_key(join, id, key);
        if (series > 1 && map_room(join->file, id) && !stored_room(join, key) &&
            join->report->renamed++ == 0)
            join->report->first_renamed = map_key(join->joined, join->ids[id]);
    }
}

// The file's exit wins over a stored one with its command, unless the player made that one or
// only that one has a target.
static void keep_stored_exit(Join *join, Exit old) {
    const Exit exit = {map_way(join->joined, old.way),
                       map_target_id(join->joined, map_key(join->stored, old.to))};
    for (guint i = 0; i < join->exits->len; i++) {
        Exit *new = &g_array_index(join->exits, Exit, i);
        if (ways_send_same(new->way, exit.way)) {
            if (exit.way->flags & WAY_BY_HAND || *exit.way->opener || (!new->to &&exit.to))
                *new = exit;
            return;
        }
    }
    g_array_append_val(join->exits, exit);
}

static const char *either(const char *first, const char *second) {
    return *first ? first : second;
}

static void keep_stored_lists(Join *join, const Room *old) {
    for (uint32_t i = 0; i < old->exit_count; i++)
        keep_stored_exit(join, old->exits[i]);
    for (uint32_t i = 0; i < old->tags.count; i++)
        if (strcmp(old->tags.items[i].key, LOCKED_TAG) != 0)
            g_array_append_val(join->tags, old->tags.items[i]);
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < join->data->len; i++)
        g_hash_table_add(keys, (void *)g_array_index(join->data, Datum, i).key);
    for (uint32_t i = 0; i < old->details->data_count; i++)
        if (!g_hash_table_contains(keys, old->details->data[i].key))
            g_array_append_val(join->data, old->details->data[i]);
}

static void keep_stored_fields(Room *room, RoomDetails *details, const Room *old) {
    const RoomDetails new = *details;
    room->name = either(room->name, old->name);
    room->group = either(room->group, old->group);
    if (!new.placed)
        *details = *old->details;
    details->description = either(new.description, old->details->description);
    details->game_id = either(new.game_id, old->details->game_id);
    details->note = either(old->details->note, new.note);
}

static void put_room(Join *join, const Room *new) {
    Room room = *new;
    RoomDetails details = *new->details;
    room.key = map_key(join->joined, join->ids[new->id]);
    room.details = &details;
    g_array_set_size(join->exits, new->exit_count);
    for (uint32_t i = 0; i < new->exit_count; i++)
        g_array_index(join->exits, Exit, i) =
            (Exit){map_way(join->joined, new->exits[i].way), join->ids[new->exits[i].to]};
    g_array_append_vals(g_array_set_size(join->tags, 0), new->tags.items, new->tags.count);
    g_array_append_vals(g_array_set_size(join->data, 0), details.data, details.data_count);
    const Room *old = stored_room(join, room.key);
    if (old) {
        join->report->known++;
        keep_stored_lists(join, old);
        keep_stored_fields(&room, &details, old);
    }
    room.exits = (const Exit *)join->exits->data;
    room.exit_count = join->exits->len;
    room.tags = (Tags){(const Tag *)join->tags->data, join->tags->len};
    details.data = (const Datum *)join->data->data;
    details.data_count = join->data->len;
    map_put_room(join->joined, &room);
}

static void put_records(Join *join) {
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    map_records(join->file, RECORD_MARKER, records);
    map_records(join->file, RECORD_SHORTCUT, records);
    for (guint i = 0; i < records->len; i++) {
        Record record = *(const Record *)records->pdata[i];
        const Record *old = map_record(join->stored, &record);
        record.room = join->ids[record.room];
        if (!old)
            map_put_record(join->joined, &record);
        else if (strcmp(map_key(join->stored, old->room), map_key(join->joined, record.room)) != 0)
            join->report->taken_names++;
    }
}

Map *map_join(Map *stored, const Map *file, bool keys_are_ids, JoinReport *report) {
    g_autofree RoomId *ids = g_new0(RoomId, map_id_limit(file));
    g_autofree bool *claimed = g_new0(bool, map_id_limit(stored));
    g_autoptr(GString) key = g_string_new(NULL);
    g_autoptr(GArray) found = room_ids_new();
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(Exit));
    g_autoptr(GArray) tags = g_array_new(false, false, sizeof(Tag));
    g_autoptr(GArray) data = g_array_new(false, false, sizeof(Datum));
    Join join = {stored,  map_new(), file,  keys_are_ids, report, ids,
                 claimed, key,       found, exits,        tags,   data};
    *report = (JoinReport){0};
    map_set_loading(join.joined, true);
    choose_keys(&join);
    for (RoomId id = NO_ROOM + 1; id < map_id_limit(file); id++)
        if (map_room(file, id))
            put_room(&join, map_room(file, id));
    put_records(&join);
    return join.joined;
}
