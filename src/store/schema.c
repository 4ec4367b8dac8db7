#include "schema.h"

#include <stddef.h>

// Columns are read by position: a room's as row.h lists them, a record's as record_schema does.
// Lists are text in the notation of wend/map/notation.h, so that a room is one row to load, to
// write and to hand to another process.
const char SCHEMA_TABLES[] =
    "CREATE TABLE room (\n"
    "  key TEXT PRIMARY KEY NOT NULL, name TEXT, group_name TEXT, exits TEXT, tags TEXT,\n"
    "  description TEXT, note TEXT, game_id TEXT, data TEXT, x INTEGER, y INTEGER, z INTEGER);\n"
    "CREATE TABLE info (name TEXT NOT NULL, time INTEGER, description TEXT);\n"
    "CREATE UNIQUE INDEX info_has_one_row ON info (name IS NULL);\n"
    "CREATE TABLE shortcut (\n"
    "  key TEXT PRIMARY KEY NOT NULL, group_name TEXT, description TEXT, room_conditions TEXT,\n"
    "  command TEXT, target TEXT, conditions TEXT, cost INTEGER);\n"
    "CREATE TABLE marker (\n"
    "  key TEXT PRIMARY KEY NOT NULL, room TEXT, group_name TEXT, description TEXT,\n"
    "  message TEXT);\n"
    "CREATE TABLE route (\n"
    "  key TEXT PRIMARY KEY NOT NULL, group_name TEXT, description TEXT, rooms TEXT,\n"
    "  message TEXT);\n"
    "CREATE TABLE trace (\n"
    "  key TEXT PRIMARY KEY NOT NULL, group_name TEXT, description TEXT, rooms TEXT,\n"
    "  message TEXT);\n"
    "CREATE TABLE region (\n"
    "  key TEXT PRIMARY KEY NOT NULL, group_name TEXT, description TEXT, items TEXT,\n"
    "  message TEXT);\n"
    "CREATE TABLE landmark (\n"
    "  room TEXT NOT NULL, type TEXT NOT NULL, value TEXT, group_name TEXT, description TEXT,\n"
    "  PRIMARY KEY (room, type));\n"
    "CREATE TABLE variable (\n"
    "  key TEXT PRIMARY KEY NOT NULL, value TEXT, group_name TEXT, description TEXT);\n"
    "CREATE TABLE snapshot (\n"
    "  room TEXT NOT NULL, type TEXT NOT NULL, value TEXT NOT NULL, group_name TEXT,\n"
    "  time INTEGER, count INTEGER, PRIMARY KEY (room, type, value));\n"
    "CREATE TABLE grid (name TEXT PRIMARY KEY NOT NULL, cells BLOB NOT NULL);\n"
    "CREATE TABLE world_variable (\n"
    "  world TEXT NOT NULL, key TEXT NOT NULL, value TEXT, PRIMARY KEY (world, key));\n"
    "CREATE TABLE change (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, key1 TEXT NOT NULL,\n"
    "  key2 TEXT NOT NULL, key3 TEXT NOT NULL, UNIQUE (kind, key1, key2, key3));\n";

const char *const SCHEMA_MIGRATIONS[] = {NULL};
