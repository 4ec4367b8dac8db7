// A room, record or grid as its columns. Rows are all that passes between the map, on the
// main thread, and SQLite, on the writer's.
#pragma once

#include "wend/map/grid.h"
#include "wend/map/record.h"

// A kind of record, TABLE_GRID or TABLE_ROOM. A record's columns are its schema's fields.
typedef uint32_t Table;

enum {
    TABLE_GRID = RECORD_KIND_COUNT,
    TABLE_ROOM,
    TABLE_COUNT,
};

enum {
    ROOM_KEY,
    ROOM_NAME,
    ROOM_GROUP,
    ROOM_EXITS,
    ROOM_TAGS,
    ROOM_DESCRIPTION,
    ROOM_NOTE,
    ROOM_GAME_ID,
    ROOM_DATA,
    ROOM_X,
    ROOM_Y,
    ROOM_Z,
    MOST_COLUMNS,
};

enum {
    GRID_NAME,
    GRID_CELLS,
    GRID_COLUMNS,
};

const char *table_name(Table table);
uint32_t table_width(Table table);
bool table_identifies(Table table, uint32_t column);

typedef struct {
    Table table;
    bool removed; // then only the identifying columns are set
    const char *values[MOST_COLUMNS];
    Grid *grid; // in place of GRID_CELLS, so that the thread with the file packs and unpacks it
} Row;

Row *row_copy(const Row *row);
void row_free(void *copy);
// A set that owns its rows, and holds one for each room or record.
GHashTable *row_set_new(void);

// Turns a map's rooms and records into rows and back.
typedef struct RowCodec RowCodec;

RowCodec *row_codec_new(Map *map);
void row_codec_free(RowCodec *codec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RowCodec, row_codec_free)

// The present state of a room or record. Valid until the codec's next use.
const Row *row_of_room(RowCodec *codec, RoomId id);
const Row *row_of_record(RowCodec *codec, const Record *identity);
const Row *row_of_grid(RowCodec *codec, const char *name);

// Puts the row into the map, or removes what it names.
bool row_apply(RowCodec *codec, const Row *row, GError **error);
// Says in *error which row is at fault. Returns false.
bool row_fail_damaged(const Row *row, GError **error);
// Whether the map lists what the row names as changed.
bool row_changed_here(RowCodec *codec, const Row *row);
// For a row that lost to a change made here: gives the map's room the links that only the row has.
bool row_merge(RowCodec *codec, const Row *row, GError **error);
