#include <string.h>

#include "hmm_extras.h"
#include "wend/base/error.h"
#include "wend/map/hmm.h"
#include "wend/map/notation.h"

// A carriage return has no escape. An empty field behind it keeps it from reading as a line end.
static void end_line(GString *out) {
    g_string_append(out, out->str[out->len - 1] == '\r' ? "|\n" : "\n");
}

static void write_room(GString *out, const Map *map, const Room *room) {
    const char *texts[] = {room->key, room->name, room->group, room->details->description};
    g_string_append(out, "Room>");
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        notation_write_text(out, texts[i]);
        g_string_append_c(out, '|');
    }
    notation_write_tags(out, room->tags);
    g_string_append_c(out, '|');
    notation_write_exits(out, map, room, false);
    g_string_append_c(out, '|');
    hmm_write_data(out, room);
    end_line(out);
}

static int compare_keys(const void *a, const void *b) {
    return strcmp((*(const Room *const *)a)->key, (*(const Room *const *)b)->key);
}

static void write_rooms(GString *out, const Map *map) {
    g_autoptr(GPtrArray) rooms = g_ptr_array_sized_new(map_room_count(map));
    for (RoomId id = NO_ROOM + 1; id < map_id_limit(map); id++)
        if (map_room(map, id))
            g_ptr_array_add(rooms, (void *)map_room(map, id));
    g_ptr_array_sort(rooms, compare_keys);
    for (guint i = 0; i < rooms->len; i++)
        write_room(out, map, rooms->pdata[i]);
}

static void write_records(GString *out, const Map *map, RecordKind kind) {
    const RecordSchema *schema = record_schema(kind);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    map_records(map, kind, records);
    for (guint i = 0; i < records->len; i++) {
        g_string_append_c(out, g_ascii_toupper(schema->name[0]));
        g_string_append(out, schema->name + 1);
        for (uint32_t f = 0; f < schema->field_count; f++) {
            g_string_append_c(out, f ? '|' : '>');
            notation_write_field(g_string_truncate(text, 0), map, records->pdata[i],
                                 &schema->fields[f]);
            if (field_is_plain(&schema->fields[f]))
                notation_write_text(out, text->str);
            else
                g_string_append(out, text->str);
        }
        end_line(out);
    }
}

GBytes *hmm_write(const Map *map, MapCharset charset, GError **error) {
    g_autoptr(GString) out =
        g_string_new(charset == MAP_CHARSET_GB18030 ? "HMM1.0>GB18030\n" : "HMM1.0>UTF8\n");
    write_records(out, map, RECORD_INFO);
    write_rooms(out, map);
    for (RecordKind kind = RECORD_INFO + 1; kind < RECORD_KIND_COUNT; kind++)
        write_records(out, map, kind);
    if (charset == MAP_CHARSET_UTF8)
        return g_string_free_to_bytes(g_steal_pointer(&out));
    gsize size;
    char *bytes = g_convert(out->str, (gssize)out->len, "GB18030", "UTF-8", NULL, &size, NULL);
    if (bytes)
        return g_bytes_new_take(bytes, size);
    fail(error, "the map has a character that GB18030 lacks; use UTF-8");
    return NULL;
}
