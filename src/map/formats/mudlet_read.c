#include <jansson.h>
#include <math.h>
#include <string.h>

#include "draft.h"
#include "json_cursor.h"
#include "wend/base/bom.h"
#include "wend/base/error.h"
#include "wend/map/foreign.h"

static const char *text_of(const json_t *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

static bool read_whole(const json_t *value, const char *what, double least, double most,
                       double *number, GError **error) {
    *number = json_number_value(value);
    return (json_is_number(value) && *number >= least && *number <= most &&
            *number == floor(*number)) ||
           fail(error, "%s must be a whole number from %.0f to %.0f", what, least, most);
}

// Leaves `weight` alone if there is none.
static bool read_weight(const json_t *object, int64_t *weight, GError **error) {
    const json_t *value = json_object_get(object, "weight");
    return !value ||
           weight_of(json_is_number(value) ? json_number_value(value) : NAN, weight, error);
}

// Gives NULL, which jansson reads as an empty list, if there is none.
static bool read_list(const json_t *object, const char *name, const json_t **list, GError **error) {
    *list = json_object_get(object, name);
    return !*list || json_is_array(*list) || fail(error, "%s must be a list", name);
}

static bool read_exit(Draft *draft, const json_t *json, bool is_stub, GError **error) {
    const char *name = json_string_value(json) ?: text_of(json, "name");
    const char *door = text_of(json, "door");
    DraftExit exit = {
        .kind = command_of_mudlet(draft->command, name ?: ""),
        .flags = door && strcmp(door, "none") != 0 ? WAY_DOOR : 0,
        .locked = json_is_true(json_object_get(json, "locked")),
    };
    if (!is_stub) {
        double to;
        if (!read_whole(json_object_get(json, "exitId"), "exitId", -1, UINT32_MAX, &to, error))
            return false;
        exit.to = to < 0 ? NO_ROOM : draft_id(draft, (uint32_t)to);
    }
    if (!read_weight(json, &exit.weight, error))
        return false;
    exit.has_whole_weight = exit.weight > 0;
    return draft_add_exit(draft, exit, 0, error);
}

static bool read_exits(Draft *draft, const json_t *room, bool stubs, GError **error) {
    const json_t *exits;
    bool ok = read_list(room, stubs ? "stubExits" : "exits", &exits, error);
    for (size_t i = 0; ok && i < json_array_size(exits); i++)
        ok = read_exit(draft, json_array_get(exits, i), stubs, error);
    return ok;
}

static bool read_place(const json_t *coordinates, RoomDetails *details, GError **error) {
    int32_t *axes[] = {&details->x, &details->y, &details->z};
    details->placed = coordinates != NULL;
    for (size_t i = 0; coordinates && i < G_N_ELEMENTS(axes); i++) {
        double number;
        if (!read_whole(json_array_get(coordinates, i), "each of three coordinates", INT32_MIN,
                        INT32_MAX, &number, error))
            return false;
        *axes[i] = (int32_t)number;
    }
    return true;
}

static void read_data(Draft *draft, const json_t *room) {
    draft_add_datum(draft, "symbol", text_of(json_object_get(room, "symbol"), "text"));
    const double environment = json_number_value(json_object_get(room, "environment"));
    if (environment >= 1 && environment <= UINT32_MAX) {
        char text[sizeof "4294967295"];
        g_snprintf(text, sizeof text, "%u", (uint32_t)environment);
        draft_add_datum(draft, "terrain", text);
    }
    const char *key;
    json_t *value, *user_data = json_object_get(room, "userData");
    json_object_foreach(user_data, key, value) {
        if (json_is_string(value))
            draft_add_datum(draft, key, json_string_value(value));
        else
            report_skipped(draft->report, 0);
    }
}

static bool read_room(Draft *draft, const json_t *json, GError **error) {
    double number;
    if (!read_whole(json_object_get(json, "id"), "a room's id", 0, UINT32_MAX, &number, error))
        return false;
    DraftRoom *room = draft_add_room(draft, (uint32_t)number);
    room->name = draft_text(draft, text_of(json, "name"));
    room->details.game_id = draft_text(draft, text_of(json, "hash"));
    room->locked = json_is_true(json_object_get(json, "locked"));
    read_data(draft, json);
    if (read_weight(json, &room->weight, error) &&
        read_place(json_object_get(json, "coordinates"), &room->details, error) &&
        read_exits(draft, json, false, error) && read_exits(draft, json, true, error))
        return true;
    g_prefix_error(error, "room %u: ", room->number);
    return false;
}

typedef struct {
    Draft *draft;
    const char *area; // the name of the one being read
    bool has_areas;
} Reader;

static bool take_room(JsonCursor *cursor, void *data, GError **error) {
    Draft *draft = ((Reader *)data)->draft;
    json_auto_t *room = json_cursor_value(cursor, error);
    report_position(draft->report, (size_t)(cursor->at - cursor->start));
    return room && read_room(draft, room, error);
}

static bool take_area_field(JsonCursor *cursor, const char *name, void *data, GError **error) {
    Reader *reader = data;
    if (strcmp(name, "rooms") == 0)
        return json_cursor_is_at(cursor, '[') ? json_cursor_items(cursor, take_room, reader, error)
                                              : fail(error, "rooms must be a list");
    json_auto_t *value = json_cursor_value(cursor, error);
    if (strcmp(name, "labels") == 0)
        reader->draft->report->skipped += (uint32_t)json_array_size(value);
    return value &&
           (strcmp(name, "name") != 0 ||
            draft_shared_name(reader->draft, json_string_value(value), &reader->area, error));
}

static bool take_area(JsonCursor *cursor, void *data, GError **error) {
    Reader *reader = data;
    GArray *rooms = reader->draft->rooms;
    const guint first = rooms->len;
    reader->area = NULL;
    const bool ok = json_cursor_fields(cursor, take_area_field, reader, error);
    // The name may come after the rooms.
    for (guint i = first; i < rooms->len; i++)
        g_array_index(rooms, DraftRoom, i).group = reader->area;
    return ok;
}

static bool take_map_field(JsonCursor *cursor, const char *name, void *data, GError **error) {
    Reader *reader = data;
    if (strcmp(name, "areas") == 0 && json_cursor_is_at(cursor, '[')) {
        reader->has_areas = true;
        return json_cursor_items(cursor, take_area, reader, error);
    }
    json_auto_t *value = json_cursor_value(cursor, error);
    if (strcmp(name, "formatVersion") == 0 && json_number_value(value) >= 2)
        return fail(error, "its formatVersion is %g, and wend reads 1", json_number_value(value));
    return value != NULL;
}

static bool read_areas(Draft *draft, const char *bytes, size_t size, GError **error) {
    JsonCursor cursor = {bytes, bytes + bom_size(bytes, size), bytes + size};
    Reader reader = {draft};
    return json_cursor_fields(&cursor, take_map_field, &reader, error) &&
           json_cursor_end(&cursor, error) &&
           (reader.has_areas ||
            fail(error, "this is no map from Mudlet's saveJsonMap: it has no list of areas"));
}

Map *mudlet_read(const char *bytes, size_t size, ReadReport *report, GError **error) {
    g_autoptr(Draft) draft = draft_new(size, report, error);
    return draft && read_areas(draft, bytes, size, error) ? draft_finish(draft, error) : NULL;
}
