#include "wend/map/find.h"

#include <string.h>

#include "plan/search.h"
#include "wend/map/notation.h"

typedef struct {
    const char *text;
    bool has_wide_case; // it has letters beyond ASCII that come in two cases
} Needle;

static Needle needle_of(const char *text) {
    Needle needle = {text, false};
    for (const char *at = text; *at; at = g_utf8_find_next_char(at, NULL)) {
        const gunichar letter = g_utf8_get_char(at);
        needle.has_wide_case |=
            letter > 0x7f && g_unichar_toupper(letter) != g_unichar_tolower(letter);
    }
    return needle;
}

static gunichar upper_at(const char *text) {
    return g_unichar_toupper(g_utf8_get_char(text));
}

// g_utf8_casefold would allocate for every field of every room.
static bool holds(const char *text, Needle needle) {
    if (!*text || !needle.has_wide_case)
        return *text && strcasestr(text, needle.text);
    if (g_str_is_ascii(text))
        return false;
    for (; *text; text = g_utf8_find_next_char(text, NULL)) {
        const char *at = text, *wanted = needle.text;
        while (*wanted && upper_at(at) == upper_at(wanted)) {
            at = g_utf8_find_next_char(at, NULL);
            wanted = g_utf8_find_next_char(wanted, NULL);
        }
        if (!*wanted)
            return true;
    }
    return false;
}

static bool try_field(FoundRoom *found, const char *field, const char *text, Needle needle) {
    found->field = field;
    found->text = text;
    return holds(text, needle);
}

static bool room_holds(const Room *room, Needle needle, FoundRoom *found) {
    const RoomDetails *details = room->details;
    if (try_field(found, "name", room->name, needle) || !*needle.text ||
        g_ascii_strcasecmp(room->key, needle.text) == 0 ||
        try_field(found, "group", room->group, needle) ||
        try_field(found, "note", details->note, needle) ||
        try_field(found, "description", details->description, needle))
        return true;
    for (uint32_t i = 0; i < room->tags.count; i++)
        if (try_field(found, "tag", room->tags.items[i].key, needle))
            return true;
    for (uint32_t i = 0; i < details->data_count; i++)
        if (try_field(found, "data", details->data[i].key, needle) ||
            try_field(found, "data", details->data[i].value, needle))
            return true;
    return false;
}

static void add_room(GArray *found, const Room *room, Needle needle, int64_t cost) {
    FoundRoom item = {.room = room->id, .cost = cost};
    room_holds(room, needle, &item);
    g_array_append_val(found, item);
}

uint32_t find_rooms(Context *context, const char *text, RoomId from, uint32_t most, GArray *found) {
    const Map *map = context_map(context);
    const Needle needle = needle_of(text);
    const RoomId limit = map_id_limit(map);
    bool *wanted = g_new0(bool, limit);
    uint32_t total = 0;
    for (RoomId id = 1; id < limit; id++) {
        const Room *room = map_room(map, id);
        wanted[id] = room && room_holds(room, needle, &(FoundRoom){0});
        total += wanted[id];
    }

    uint32_t left = MIN(most, total);
    if (from && left > 0) {
        const PlanOptions no_limits = {0};
        Search *search = search_for(context, &no_limits);
        search_from(search, (RoomList){&from, 1});
        for (RoomId id; left > 0 && (id = search_next(search)) != NO_ROOM;) {
            if (id >= limit || !wanted[id])
                continue;
            add_room(found, map_room(map, id), needle, search_cost(search, FORWARD, id));
            wanted[id] = false;
            left--;
        }
    }
    for (RoomId id = 1; left > 0; id++) {
        if (wanted[id]) {
            add_room(found, map_room(map, id), needle, FOUND_NO_WAY);
            left--;
        }
    }
    g_free(wanted);
    return total;
}

static bool record_holds(const Map *map, const Record *record, Needle needle, GString *scratch) {
    const RecordSchema *schema = record_schema(record->kind);
    for (uint32_t i = 0; i < schema->field_count; i++) {
        if (schema->fields[i].type == FIELD_NUMBER)
            continue;
        notation_write_field(g_string_truncate(scratch, 0), map, record, &schema->fields[i]);
        if (holds(scratch->str, needle))
            return true;
    }
    return !*needle.text;
}

void find_records(const Map *map, RecordKind kind, const char *text, GPtrArray *found) {
    const Needle needle = needle_of(text);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GString) scratch = g_string_new(NULL);
    map_records(map, kind, all);
    for (guint i = 0; i < all->len; i++)
        if (record_holds(map, all->pdata[i], needle, scratch))
            g_ptr_array_add(found, all->pdata[i]);
}
