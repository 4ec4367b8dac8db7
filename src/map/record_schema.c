#include "wend/map/record.h"

#define FIELD(type, member)                                                                        \
    { #member, offsetof(Record, member), FIELD_##type, false }
#define IDENTITY(type, member)                                                                     \
    { #member, offsetof(Record, member), FIELD_##type, true }
#define SCHEMA(name, fields)                                                                       \
    { name, fields, G_N_ELEMENTS(fields) }

static const RecordField info[] = {
    {"name", offsetof(Record, key), FIELD_TEXT, false},
    FIELD(NUMBER, time),
    FIELD(TEXT, description),
};
static const RecordField shortcut[] = {
    IDENTITY(TEXT, key),          FIELD(TEXT, group),   FIELD(TEXT, description),
    FIELD(TAGS, room_conditions), FIELD(TEXT, command), FIELD(ROOM, room),
    FIELD(TAGS, conditions),      FIELD(NUMBER, cost),
};
static const RecordField marker[] = {
    IDENTITY(TEXT, key),      FIELD(ROOM, room),    FIELD(TEXT, group),
    FIELD(TEXT, description), FIELD(TEXT, message),
};
static const RecordField list[] = {
    IDENTITY(TEXT, key), FIELD(TEXT, group),   FIELD(TEXT, description),
    FIELD(ROOMS, rooms), FIELD(TEXT, message),
};
static const RecordField region[] = {
    IDENTITY(TEXT, key), FIELD(TEXT, group),   FIELD(TEXT, description),
    FIELD(ITEMS, items), FIELD(TEXT, message),
};
static const RecordField landmark[] = {
    IDENTITY(ROOM, room), IDENTITY(TEXT, type),     FIELD(TEXT, value),
    FIELD(TEXT, group),   FIELD(TEXT, description),
};
static const RecordField variable[] = {
    IDENTITY(TEXT, key),
    FIELD(TEXT, value),
    FIELD(TEXT, group),
    FIELD(TEXT, description),
};
static const RecordField snapshot[] = {
    IDENTITY(ROOM, room), IDENTITY(TEXT, type), IDENTITY(TEXT, value),
    FIELD(TEXT, group),   FIELD(NUMBER, time),  FIELD(NUMBER, count),
};

const RecordSchema *record_schema(RecordKind kind) {
    static const RecordSchema schemas[RECORD_KIND_COUNT] = {
        [RECORD_INFO] = SCHEMA("info", info),
        [RECORD_SHORTCUT] = SCHEMA("shortcut", shortcut),
        [RECORD_MARKER] = SCHEMA("marker", marker),
        [RECORD_ROUTE] = SCHEMA("route", list),
        [RECORD_TRACE] = SCHEMA("trace", list),
        [RECORD_REGION] = SCHEMA("region", region),
        [RECORD_LANDMARK] = SCHEMA("landmark", landmark),
        [RECORD_VARIABLE] = SCHEMA("variable", variable),
        [RECORD_SNAPSHOT] = SCHEMA("snapshot", snapshot),
    };
    return &schemas[kind];
}
