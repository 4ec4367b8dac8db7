#include "row.h"

#include <string.h>

#include "database.h"
#include "wend/base/append.h"
#include "wend/base/error.h"
#include "wend/map/changes.h"
#include "wend/map/notation.h"

struct RowCodec {
    Map *map;
    ListReader *lists;
    GString *texts[MOST_COLUMNS];
    Row row;
};

const char *table_name(Table table) {
    return table == TABLE_ROOM ? "room" : table == TABLE_GRID ? "grid" : record_schema(table)->name;
}

uint32_t table_width(Table table) {
    return table == TABLE_ROOM   ? MOST_COLUMNS
           : table == TABLE_GRID ? GRID_COLUMNS
                                 : record_schema(table)->field_count;
}

bool table_identifies(Table table, uint32_t column) {
    return table == TABLE_ROOM   ? column == ROOM_KEY
           : table == TABLE_GRID ? column == GRID_NAME
                                 : record_schema(table)->fields[column].identifies;
}

Row *row_copy(const Row *row) {
    size_t size = sizeof(Row);
    for (uint32_t i = 0; i < MOST_COLUMNS; i++)
        size += row->values[i] ? strlen(row->values[i]) + 1 : 0;
    Row *copy = g_malloc(size);
    *copy = *row;
    copy->grid = row->grid ? grid_copy(row->grid) : NULL;
    char *text = (char *)(copy + 1);
    for (uint32_t i = 0; i < MOST_COLUMNS; i++) {
        if (row->values[i]) {
            copy->values[i] = text;
            text = g_stpcpy(text, row->values[i]) + 1;
        }
    }
    return copy;
}

void row_free(void *copy) {
    grid_free(((Row *)copy)->grid);
    g_free(copy);
}

static const char *text_of(const Row *row, uint32_t column) {
    return row->values[column] ? row->values[column] : "";
}

static guint hash_identity(const void *key) {
    const Row *row = key;
    guint hash = row->table;
    for (uint32_t i = 0; i < table_width(row->table); i++)
        if (table_identifies(row->table, i))
            hash = hash * 31 + g_str_hash(text_of(row, i));
    return hash;
}

static gboolean same_identity(const void *first, const void *second) {
    const Row *a = first, *b = second;
    bool same = a->table == b->table;
    for (uint32_t i = 0; same && i < table_width(a->table); i++)
        same = !table_identifies(a->table, i) || strcmp(text_of(a, i), text_of(b, i)) == 0;
    return same;
}

GHashTable *row_set_new(void) {
    return g_hash_table_new_full(hash_identity, same_identity, row_free, NULL);
}

RowCodec *row_codec_new(Map *map) {
    RowCodec *codec = g_new(RowCodec, 1);
    *codec = (RowCodec){.map = map, .lists = list_reader_new(map)};
    for (uint32_t i = 0; i < MOST_COLUMNS; i++)
        codec->texts[i] = g_string_new(NULL);
    return codec;
}

void row_codec_free(RowCodec *codec) {
    for (uint32_t i = 0; i < MOST_COLUMNS; i++)
        g_string_free(codec->texts[i], true);
    list_reader_free(codec->lists);
    g_free(codec);
}

static GString *blank(RowCodec *codec, uint32_t column) {
    return g_string_truncate(codec->texts[column], 0);
}

const Row *row_of_room(RowCodec *codec, RoomId id) {
    const Room *room = map_room(codec->map, id);
    Row *row = &codec->row;
    *row = (Row){TABLE_ROOM, .removed = !room, .values[ROOM_KEY] = map_key(codec->map, id)};
    if (!room)
        return row;
    const RoomDetails *details = room->details;
    notation_write_exits(blank(codec, ROOM_EXITS), codec->map, room, true);
    notation_write_tags(blank(codec, ROOM_TAGS), room->tags);
    notation_write_data(blank(codec, ROOM_DATA), details->data, details->data_count);
    row->values[ROOM_NAME] = room->name;
    row->values[ROOM_GROUP] = room->group;
    row->values[ROOM_EXITS] = codec->texts[ROOM_EXITS]->str;
    row->values[ROOM_TAGS] = codec->texts[ROOM_TAGS]->str;
    row->values[ROOM_DESCRIPTION] = details->description;
    row->values[ROOM_NOTE] = details->note;
    row->values[ROOM_GAME_ID] = details->game_id;
    row->values[ROOM_DATA] = codec->texts[ROOM_DATA]->str;
    const int32_t place[] = {details->x, details->y, details->z};
    for (uint32_t i = 0; details->placed && i < G_N_ELEMENTS(place); i++) {
        append_number(blank(codec, ROOM_X + i), place[i]);
        row->values[ROOM_X + i] = codec->texts[ROOM_X + i]->str;
    }
    return row;
}

const Row *row_of_record(RowCodec *codec, const Record *identity) {
    const Record *record = map_record(codec->map, identity);
    const RecordSchema *schema = record_schema(identity->kind);
    codec->row = (Row){identity->kind, .removed = !record};
    for (uint32_t i = 0; i < schema->field_count; i++) {
        if (!record && !schema->fields[i].identifies)
            continue;
        notation_write_field(blank(codec, i), codec->map, record ? record : identity,
                             &schema->fields[i]);
        codec->row.values[i] = codec->texts[i]->str;
    }
    return &codec->row;
}

const Row *row_of_grid(RowCodec *codec, const char *name) {
    Grid *grid = (Grid *)map_grid(codec->map, name); // only a copy's grid is ever freed
    codec->row = (Row){TABLE_GRID, .removed = !grid, .values[GRID_NAME] = name, .grid = grid};
    return &codec->row;
}

// A copy of the column for the list reader to cut up.
static char *editable(RowCodec *codec, const Row *row, uint32_t column) {
    const char *text = text_of(row, column);
    return *text ? g_string_assign(codec->texts[column], text)->str : (char *)"";
}

static bool read_room(RowCodec *codec, const Row *row, Room *room, RoomDetails *details,
                      GError **error) {
    *details = (RoomDetails){
        .description = row->values[ROOM_DESCRIPTION],
        .note = row->values[ROOM_NOTE],
        .game_id = row->values[ROOM_GAME_ID],
        .placed = row->values[ROOM_X] != NULL,
    };
    *room = (Room){
        .key = text_of(row, ROOM_KEY),
        .name = row->values[ROOM_NAME],
        .group = row->values[ROOM_GROUP],
        .details = details,
    };
    int32_t *place[] = {&details->x, &details->y, &details->z};
    for (uint32_t i = 0; details->placed && i < G_N_ELEMENTS(place); i++)
        if (!notation_read_coordinate(text_of(row, ROOM_X + i), place[i], error))
            return false;
    list_read_data(codec->lists, editable(codec, row, ROOM_DATA), details);
    return list_read_tags(codec->lists, editable(codec, row, ROOM_TAGS), &room->tags, error) &&
           list_read_exits(codec->lists, editable(codec, row, ROOM_EXITS), room, error);
}

static bool read_record(RowCodec *codec, const Row *row, Record *record, GError **error) {
    const RecordSchema *schema = record_schema(row->table);
    *record = (Record){.kind = row->table};
    for (uint32_t i = 0; i < schema->field_count; i++)
        if (row->values[i] && !list_read_field(codec->lists, editable(codec, row, i),
                                               &schema->fields[i], record, error))
            return false;
    return true;
}

static bool apply_room(RowCodec *codec, const Row *row, GError **error) {
    if (row->removed) {
        RoomId id = map_find_id(codec->map, text_of(row, ROOM_KEY));
        if (map_room(codec->map, id))
            map_remove_room(codec->map, id);
        return true;
    }
    Room room;
    RoomDetails details;
    if (!read_room(codec, row, &room, &details, error))
        return false;
    map_put_room(codec->map, &room);
    return true;
}

static bool apply_record(RowCodec *codec, const Row *row, GError **error) {
    Record record;
    if (!read_record(codec, row, &record, error))
        return false;
    if (row->removed)
        map_remove_record(codec->map, &record);
    else
        map_put_record(codec->map, &record);
    return true;
}

static bool apply_grid(RowCodec *codec, const Row *row, GError **error G_GNUC_UNUSED) {
    if (row->removed)
        map_remove_grid(codec->map, text_of(row, GRID_NAME));
    else
        map_put_grid(codec->map, text_of(row, GRID_NAME), row->grid);
    return true;
}

// Most columns are short and ASCII, and GLib's call takes longer than they do.
static bool is_utf8(const char *text) {
    while (*text && !(*text & 0x80))
        text++;
    return !*text || g_utf8_validate(text, -1, NULL);
}

static bool check_text(const Row *row, GError **error) {
    for (uint32_t i = 0; i < MOST_COLUMNS; i++)
        if (!is_utf8(text_of(row, i)))
            return fail(error, "its text is not UTF-8");
    return true;
}

bool row_fail_damaged(const Row *row, GError **error) {
    if (error)
        (*error)->code = FAULT_DAMAGE;
    g_prefix_error(error, "the map is damaged at %s \"%.40s\": ", table_name(row->table),
                   text_of(row, 0));
    return false;
}

bool row_apply(RowCodec *codec, const Row *row, GError **error) {
    return (check_text(row, error) &&
            (row->table == TABLE_ROOM   ? apply_room
             : row->table == TABLE_GRID ? apply_grid
                                        : apply_record)(codec, row, error)) ||
           row_fail_damaged(row, error);
}

bool row_changed_here(RowCodec *codec, const Row *row) {
    if (row->table == TABLE_ROOM)
        return map_room_changed(codec->map, map_find_id(codec->map, text_of(row, ROOM_KEY)));
    if (row->table == TABLE_GRID)
        return map_grid_changed(codec->map, text_of(row, GRID_NAME));
    Record record;
    return read_record(codec, row, &record, NULL) && map_record_changed(codec->map, &record);
}

static void merge_exit(Map *map, RoomId id, Exit theirs) {
    const Room *room = map_room(map, id);
    uint32_t at = 0;
    while (at < room->exit_count && strcmp(room->exits[at].way->command, theirs.way->command) != 0)
        at++;
    if (at == room->exit_count || (room->exits[at].to == NO_ROOM && theirs.to != NO_ROOM))
        map_put_exit(map, id, at, theirs);
}

bool row_merge(RowCodec *codec, const Row *row, GError **error) {
    if (row->table != TABLE_ROOM || row->removed)
        return true;
    Room theirs;
    RoomDetails details;
    if (!check_text(row, error) || !read_room(codec, row, &theirs, &details, error))
        return row_fail_damaged(row, error);
    RoomId id = map_find_id(codec->map, theirs.key);
    for (uint32_t i = 0; map_room(codec->map, id) && i < theirs.exit_count; i++)
        merge_exit(codec->map, id, theirs.exits[i]);
    return true;
}
