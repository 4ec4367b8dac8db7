// Info and check.
#include <glib/gstdio.h>

#include "actions.h"
#include "reach.h"
#include "wend/map/grid.h"
#include "wend/map/record.h"
#include "wend/map/space.h"
#include "wend/store/store.h"

enum {
    EXAMPLES = 10
};

// One kind of flaw: how often it occurs, and the first few cases.
typedef struct {
    size_t count;
    char *examples[EXAMPLES];
} Findings;

G_GNUC_PRINTF(2, 3) static void add_finding(Findings *findings, const char *format, ...) {
    if (findings->count < EXAMPLES) {
        va_list arguments;
        va_start(arguments, format);
        findings->examples[findings->count] = g_strdup_vprintf(format, arguments);
        va_end(arguments);
    }
    findings->count++;
}

// Uses the findings up.
static void print_findings(const char *title, Findings *findings) {
    print_line("%s: %zu", title, findings->count);
    for (size_t i = 0; i < MIN(findings->count, EXAMPLES); i++) {
        print_line("  %s", findings->examples[i]);
        g_free(findings->examples[i]);
    }
    if (findings->count > EXAMPLES)
        print_line("  and %zu more", findings->count - EXAMPLES);
}

static void print_summary(const char *path, const Map *map) {
    const Record *info = map_record(map, &(Record){.kind = RECORD_INFO});
    if (info && *info->key)
        print_line("Name: %s", info->key);
    if (info && *info->description)
        print_line("Description: %s", info->description);
    GStatBuf status = {0};
    g_stat(path, &status);
    g_autofree char *contents = describe_contents(map);
    print_line("File: %s (%" G_GINT64_FORMAT " KiB)", path, (gint64)status.st_size / 1024);
    print_line("Holds: %s", contents);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    map_grid_names(map, names);
    for (guint i = 0; i < names->len; i++) {
        const Grid *grid = map_grid(map, names->pdata[i]);
        print_line("Grid: %s, %s, %d by %d", (const char *)names->pdata[i],
                   grid_shape_name(grid_shape(grid)), grid_width(grid), grid_height(grid));
    }
}

bool action_info(const MapArguments *arguments, GError **error) {
    const Map *map = until_exit(store_load(arguments->files[0], error));
    if (map)
        print_summary(arguments->files[0], map);
    return map != NULL;
}

static void check_exits(const Map *map) {
    Findings dangling = {0}, unexplored = {0};
    for (RoomId id = NO_ROOM + 1; id < map_id_limit(map); id++) {
        const Room *room = map_room(map, id);
        for (uint32_t i = 0; room && i < room->exit_count; i++) {
            Exit exit = room->exits[i];
            if (exit.to == NO_ROOM)
                add_finding(&unexplored, "%s %s: %s", room->key, room->name, exit.way->command);
            else if (!map_room(map, exit.to) && !map_may_compute(map, exit.to))
                add_finding(&dangling, "%s %s: %s leads to %s", room->key, room->name,
                            exit.way->command, map_key(map, exit.to));
        }
    }
    print_findings("Dangling exits", &dangling);
    print_findings("Unexplored exits", &unexplored);
}

static void check_record(const Map *map, const Record *record, Findings *missing) {
    const RecordSchema *schema = record_schema(record->kind);
    for (uint32_t f = 0; f < schema->field_count; f++) {
        const RecordField *field = &schema->fields[f];
        RoomList rooms = field->type == FIELD_ROOM    ? (RoomList){&record->room, 1}
                         : field->type == FIELD_ROOMS ? record->rooms
                                                      : (RoomList){0};
        for (uint32_t i = 0; i < rooms.count; i++)
            if (!map_room(map, rooms.ids[i]) && !map_may_compute(map, rooms.ids[i]))
                add_finding(missing, "%s %s names %s", schema->name,
                            *record->key ? record->key : record->type, map_key(map, rooms.ids[i]));
    }
}

static void check_records(const Map *map) {
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++)
        map_records(map, kind, records);
    Findings missing = {0};
    for (guint i = 0; i < records->len; i++)
        check_record(map, records->pdata[i], &missing);
    print_findings("Missing rooms in records", &missing);
}

static void print_rooms(const char *title, const Map *map, const GArray *ids) {
    Findings rooms = {0};
    for (guint i = 0; i < ids->len; i++) {
        const Room *room = map_room(map, g_array_index(ids, RoomId, i));
        add_finding(&rooms, "%s %s", room->key, room->name);
    }
    print_findings(title, &rooms);
}

static void check_reach(const Map *map) {
    g_autoptr(GArray) unreachable = room_ids_new();
    g_autoptr(GArray) traps = room_ids_new();
    print_line("Rooms in the main part: %u", find_main_part(map, unreachable, traps));
    print_rooms("Rooms unreachable from it", map, unreachable);
    print_rooms("Rooms with no way back to it", map, traps);
}

bool action_check(const MapArguments *arguments, GError **error) {
    const char *path = arguments->files[0];
    const Map *map = store_verify(path, error) ? until_exit(store_load(path, error)) : NULL;
    if (!map)
        return false;
    print_summary(path, map);
    print_line("Integrity: ok");
    check_exits(map);
    check_records(map);
    check_reach(map);
    return true;
}
