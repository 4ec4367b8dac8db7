// All that a map holds besides rooms. One struct serves every kind, and a table says which of its
// fields each kind uses, so storing, exporting, finding and editing need no code per kind.
#pragma once

#include <stddef.h>

#include "wend/map/map.h"

typedef enum {
    RECORD_INFO, // at most one: no field identifies it
    RECORD_SHORTCUT,
    RECORD_MARKER,
    RECORD_ROUTE,
    RECORD_TRACE,
    RECORD_REGION,
    RECORD_LANDMARK,
    RECORD_VARIABLE,
    RECORD_SNAPSHOT,
    RECORD_KIND_COUNT,
} RecordKind;

// Adds a room or a whole group to a region, or takes it out again.
typedef struct {
    const char *name; // a room's key, or a group
    bool is_group, negated;
} RegionItem;

typedef struct {
    const RegionItem *items;
    uint32_t count;
} RegionItems;

// Fields that a kind does not use are ignored in a draft. Unset strings may be NULL in a draft,
// and read as "" in what a map hands out.
typedef struct {
    RecordKind kind;
    RoomId room; // a shortcut's target; the room of a marker, landmark or snapshot
    const char *key, *group, *description, *message, *type, *value, *command;
    Tags room_conditions, conditions;
    RoomList rooms;
    RegionItems items;
    int64_t cost, time, count;

    const Way *way; // of a shortcut: worked out by the map from command, conditions and cost
} Record;

typedef enum {
    FIELD_TEXT,   // const char *
    FIELD_NUMBER, // int64_t
    FIELD_ROOM,   // RoomId
    FIELD_ROOMS,  // RoomList
    FIELD_TAGS,   // Tags
    FIELD_ITEMS,  // RegionItems
} FieldType;

typedef struct {
    const char *name;
    size_t offset; // within Record
    FieldType type;
    bool identifies; // a record replaces the one of its kind that agrees in all such fields
} RecordField;

typedef struct {
    const char *name;          // lower case, singular
    const RecordField *fields; // in the order of a .hmm line
    uint32_t field_count;
} RecordSchema;

const RecordSchema *record_schema(RecordKind kind);
// The field as an lvalue: RECORD_FIELD(const char *, record, field) = "text".
#define RECORD_FIELD(c_type, record, field) (*(c_type *)((char *)(record) + (field)->offset))

// A Record that a map hands out, and its strings, are valid until it is replaced or removed.
// An `identity` is a Record with its kind and identifying fields set.

const Record *map_put_record(Map *map, const Record *draft);
// NULL if there is none.
const Record *map_record(const Map *map, const Record *identity);
// False if there was none.
bool map_remove_record(Map *map, const Record *identity);
uint32_t map_record_count(const Map *map, RecordKind kind);
// Appends `const Record *`s, ordered by their identifying fields (rooms by key).
void map_records(const Map *map, RecordKind kind, GPtrArray *found);
// The same for the markers, landmarks or snapshots of one room, or the shortcuts that lead to it.
void map_records_at(const Map *map, RecordKind kind, RoomId room, GPtrArray *found);

// Appends the RoomIds of a route or trace as listed, or a region's stored rooms in id order.
void map_record_rooms(Map *map, const Record *record, GArray *found);
