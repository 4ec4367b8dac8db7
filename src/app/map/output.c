#include <errno.h>
#include <stdio.h>

#include "actions.h"
#include "wend/base/error.h"
#include "wend/map/record.h"
#include "wend/text/print.h"

void print_line(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = text_printable(raw);
    puts(safe);
}

void print_count(const char *title, uint32_t count, const char *advice) {
    if (count)
        print_line("%s: %u.%s", title, count, advice);
}

bool flush_output(GError **error) {
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           fail(error, "cannot write the output: %s", g_strerror(errno));
}

static void append_count(GString *text, size_t count, const char *noun) {
    g_string_append_printf(text, "%s%zu %s%s", text->len ? ", " : "", count, noun,
                           count == 1 ? "" : "s");
}

char *describe_contents(const Map *map) {
    size_t exits = 0;
    for (RoomId id = NO_ROOM + 1; id < map_id_limit(map); id++)
        exits += map_room(map, id) ? map_room(map, id)->exit_count : 0;
    GString *text = g_string_new(NULL);
    append_count(text, map_room_count(map), "room");
    append_count(text, exits, "exit");
    for (RecordKind kind = RECORD_INFO + 1; kind < RECORD_KIND_COUNT; kind++)
        if (map_record_count(map, kind))
            append_count(text, map_record_count(map, kind), record_schema(kind)->name);
    return g_string_free(text, false);
}
