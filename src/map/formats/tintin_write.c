#include <stdlib.h>
#include <string.h>

#include "foreign_command.h"
#include "tintin_private.h"
#include "wend/base/append.h"
#include "wend/map/foreign.h"
#include "wend/map/record.h"

enum {
    // TinTin++ allocates a slot for every number up to the highest.
    HIGHEST_KEPT_NUMBER = 1000000,
    USUAL_MAP_SIZE = 50000,
};

typedef struct {
    const Map *map;
    GString *out;
    uint32_t *numbers; // by RoomId; 0 if there is no such room
    GArray *rooms;     // RoomIds by number
} Writer;

static inline bool is_special(unsigned char byte, bool is_command) {
    return byte < ' ' || byte == '{' || byte == '}' || byte == '\\' ||
           (is_command && byte <= '@' && strchr(";#$@&*%!", byte));
}

// In a command, also hides all that TinTin++ would run or fill in.
static inline void write_text(GString *out, const char *text, bool is_command) {
    for (; *text; text++) {
        const char *start = text;
        while (!is_special((unsigned char)*text, is_command))
            text++;
        append_bytes(out, start, (size_t)(text - start));
        if (!*text)
            return;
        if (*text == '\n')
            append_text(out, is_command ? ";" : "\\n");
        else
            g_string_append_printf(out, "\\x%02X", *text);
    }
}

static void write_field(GString *out, const char *text) {
    append_text(out, " {");
    write_text(out, text, false);
    g_string_append_c(out, '}');
}

static void write_number(GString *out, int64_t number) {
    append_text(out, " {");
    append_number(out, number);
    g_string_append_c(out, '}');
}

static bool is_verbatim(const Way *way) {
    return g_str_has_prefix(way->command, VERBATIM_PREFIX);
}

static void write_command(GString *out, const Way *way) {
    append_text(out, " {");
    if (*way->opener) {
        write_text(out, way->opener, true);
        g_string_append_c(out, ';');
    }
    const char *lines = is_verbatim(way) ? way->command + strlen(VERBATIM_PREFIX) : NULL;
    if (lines)
        write_text(out, lines, true);
    for (uint32_t i = 0; !lines && i < way->part_count; i++) {
        append_bytes(out, ";", i > 0);
        write_text(out, way->parts[i], true);
    }
    g_string_append_c(out, '}');
}

static int heading_of(Direction direction) {
    const Offset offset = direction_offset(direction);
    return (offset.y > 0) * TINTIN_NORTH + (offset.x > 0) * TINTIN_EAST +
           (offset.y < 0) * TINTIN_SOUTH + (offset.x < 0) * TINTIN_WEST +
           (offset.z > 0) * TINTIN_UP + (offset.z < 0) * TINTIN_DOWN;
}

static bool can_write(const Map *map, Exit exit) {
    return map_room(map, exit.to) && exit.way->part_count > 0 && !(exit.way->flags & WAY_STALE) &&
           (!exit.way->scripted || is_verbatim(exit.way));
}

// TinTin++ has no way to tie a global exit to some rooms.
static bool can_write_shortcut(const Map *map, const Record *shortcut) {
    return !shortcut->room_conditions.count &&
           can_write(map, (Exit){shortcut->way, shortcut->room});
}

static void write_exit(const Writer *writer, Exit exit) {
    GString *out = writer->out;
    const Way *way = exit.way;
    g_string_append_c(out, 'E');
    write_number(out, writer->numbers[exit.to]);
    if (way->direction)
        write_field(out, direction_short_name(way->direction));
    else
        write_command(out, way);
    write_command(out, way);
    write_number(out, heading_of(way->direction));
    write_number(out, conditions_hold(way->conditions, (Tags){0}) ? 0 : TINTIN_EXIT_AVOID);
    write_field(out, "");
    // With the target's weight of 1, a step weighs twice its cost, as an ordinary one does.
    write_number(out, MAX(2 * (int64_t)way->cost - 1, 0));
    append_text(out, " {} {0}\n");
}

static const char *datum_of(const Room *room, const char *key, const char *absent) {
    for (uint32_t i = 0; i < room->details->data_count; i++)
        if (strcmp(room->details->data[i].key, key) == 0)
            return room->details->data[i].value;
    return absent;
}

static void write_room(const Writer *writer, const Room *room) {
    const RoomDetails *details = room->details;
    const char *fields[] = {"0",
                            "",
                            room->name,
                            datum_of(room, "symbol", " "),
                            details->description,
                            room->group,
                            details->note,
                            datum_of(room, "terrain", ""),
                            "",
                            "1",
                            details->game_id};
    append_text(writer->out, "\nR");
    write_number(writer->out, writer->numbers[room->id]);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        write_field(writer->out, fields[i]);
    g_string_append_c(writer->out, '\n');
    for (uint32_t i = 0; i < room->exit_count; i++)
        if (can_write(writer->map, room->exits[i]))
            write_exit(writer, room->exits[i]);
}

static GPtrArray *records_of(const Map *map, RecordKind kind) {
    GPtrArray *records = g_ptr_array_new();
    map_records(map, kind, records);
    return records;
}

static void write_markers(const Writer *writer) {
    g_autoptr(GPtrArray) markers = records_of(writer->map, RECORD_MARKER);
    for (guint i = 0; i < markers->len; i++) {
        const Record *marker = markers->pdata[i];
        if (!writer->numbers[marker->room])
            continue;
        append_text(writer->out, "LM");
        write_field(writer->out, marker->key);
        write_number(writer->out, writer->numbers[marker->room]);
        write_field(writer->out, marker->description);
        append_text(writer->out, " {}\n");
    }
}

static void write_shortcuts(const Writer *writer) {
    g_autoptr(GPtrArray) shortcuts = records_of(writer->map, RECORD_SHORTCUT);
    bool has_room = false;
    for (guint i = 0; i < shortcuts->len; i++) {
        const Record *shortcut = shortcuts->pdata[i];
        if (!can_write_shortcut(writer->map, shortcut))
            continue;
        if (!has_room)
            g_string_append_printf(
                writer->out, "\nG %1$u\n\nR {%1$u} {0} {} {Shortcuts} { } {} {} {} {} {} {1} {}\n",
                writer->rooms->len);
        has_room = true;
        write_exit(writer, (Exit){shortcut->way, shortcut->room});
    }
}

static void give_number(Writer *writer, RoomId id, uint32_t number) {
    if (number >= writer->rooms->len)
        g_array_set_size(writer->rooms, number + 1);
    g_array_index(writer->rooms, RoomId, number) = id;
    writer->numbers[id] = number;
}

static int compare_keys(const void *a, const void *b, void *map) {
    return strcmp(map_key(map, *(const RoomId *)a), map_key(map, *(const RoomId *)b));
}

// A key that is a number stays; the others follow the highest, in the order of their keys.
static void number_rooms(Writer *writer) {
    g_autoptr(GArray) others = room_ids_new();
    g_array_set_size(writer->rooms, 1);
    for (RoomId id = NO_ROOM + 1; id < map_id_limit(writer->map); id++) {
        const Room *room = map_room(writer->map, id);
        guint64 number;
        if (room && *room->key != '0' &&
            g_ascii_string_to_unsigned(room->key, 10, 1, HIGHEST_KEPT_NUMBER, &number, NULL))
            give_number(writer, id, (uint32_t)number);
        else if (room)
            g_array_append_val(others, id);
    }
    g_array_sort_with_data(others, compare_keys, (void *)writer->map);
    for (guint i = 0; i < others->len; i++)
        give_number(writer, g_array_index(others, RoomId, i), writer->rooms->len);
}

GBytes *tintin_write(const Map *map, MapCharset charset, GError **error) {
    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree uint32_t *numbers = g_new0(uint32_t, map_id_limit(map));
    g_autoptr(GArray) rooms = g_array_new(false, true, sizeof(RoomId));
    Writer writer = {map, out, numbers, rooms};
    number_rooms(&writer);
    g_string_append_printf(out, "C %u\n\nV 2020\n\n", rooms->len + USUAL_MAP_SIZE);
    write_markers(&writer);
    for (guint number = 1; number < rooms->len; number++)
        if (g_array_index(rooms, RoomId, number))
            write_room(&writer, map_room(map, g_array_index(rooms, RoomId, number)));
    write_shortcuts(&writer);
    if (charset == MAP_CHARSET_UTF8)
        return g_string_free_to_bytes(g_steal_pointer(&out));
    gsize size;
    char *bytes = g_convert(out->str, (gssize)out->len, "GB18030", "UTF-8", NULL, &size, error);
    return bytes ? g_bytes_new_take(bytes, size) : NULL;
}

uint32_t tintin_left_out(const Map *map) {
    uint32_t count = 0;
    for (RoomId id = NO_ROOM + 1; id < map_id_limit(map); id++) {
        const Room *room = map_room(map, id);
        for (uint32_t i = 0; room && i < room->exit_count; i++)
            count += !can_write(map, room->exits[i]);
    }
    g_autoptr(GPtrArray) shortcuts = records_of(map, RECORD_SHORTCUT);
    for (guint i = 0; i < shortcuts->len; i++)
        count += !can_write_shortcut(map, shortcuts->pdata[i]);
    return count;
}
