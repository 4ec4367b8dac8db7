// Steps through the outer lists and objects of a JSON text, and has jansson read each value within
// them. A tree of the whole would take twenty times the text's size.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct {
    const char *start, *at, *end;
} JsonCursor;

// Each of these must take exactly one value.
typedef bool (*JsonItemTaker)(JsonCursor *cursor, void *data, GError **error);
typedef bool (*JsonFieldTaker)(JsonCursor *cursor, const char *name, void *data, GError **error);

bool json_cursor_is_at(JsonCursor *cursor, char opening);
// A new reference, or NULL.
json_t *json_cursor_value(JsonCursor *cursor, GError **error);
// The cursor must be at a list.
bool json_cursor_items(JsonCursor *cursor, JsonItemTaker take, void *data, GError **error);
// A value that is no object counts as one without fields.
bool json_cursor_fields(JsonCursor *cursor, JsonFieldTaker take, void *data, GError **error);
bool json_cursor_end(JsonCursor *cursor, GError **error);
