#include "answer.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "wend/map/notation.h"

// Inlined where GLib's own appending is a call, which shows at five appends a step.
static inline void append(GString *out, const char *text, size_t size) {
    if (out->len + size < out->allocated_len) {
        *(char *)mempcpy(out->str + out->len, text, size) = '\0';
        out->len += size;
    } else {
        g_string_append_len(out, text, (gssize)size);
    }
}

#define APPEND(out, literal) append(out, literal, sizeof(literal) - 1)

// C2 begins the C1 controls, which JSON allows but a terminal obeys.
static bool needs_escape(unsigned char byte) {
    return byte < ' ' || byte == '"' || byte == '\\' || byte == 0x7f || byte == 0xc2;
}

static void append_string(GString *out, const char *text) {
    size_t plain = 0;
    while (!needs_escape((unsigned char)text[plain]))
        plain++;
    if (!text[plain]) {
        APPEND(out, "\"");
        append(out, text, plain);
        APPEND(out, "\"");
        return;
    }
    json_auto_t *string = json_string(text);
    char *escaped = json_dumps(string, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    g_string_append(out, escaped);
    free(escaped);
}

void answer_rooms(GString *out, const Map *map, const GArray *ids) {
    APPEND(out, "[");
    for (guint i = 0; i < ids->len; i++) {
        append(out, ",", i > 0);
        append_string(out, map_key(map, g_array_index(ids, RoomId, i)));
    }
    APPEND(out, "]");
}

void answer_route(GString *out, const Map *map, const Route *route) {
    const Step *steps = (const Step *)route->steps->data;
    guint count = route->steps->len;
    APPEND(out, "{\"From\":");
    append_string(out, map_key(map, route->from));
    APPEND(out, ",\"To\":");
    append_string(out, map_key(map, count ? steps[count - 1].to : route->from));
    APPEND(out, ",\"Cost\":");
    notation_write_number(out, route->cost);
    APPEND(out, ",\"Steps\":[");
    for (guint i = 0; i < count; i++) {
        append(out, ",", i > 0);
        APPEND(out, "{\"Command\":");
        append_string(out, steps[i].way->command);
        APPEND(out, ",\"Target\":");
        append_string(out, map_key(map, steps[i].to));
        APPEND(out, ",\"Cost\":");
        notation_write_number(out, steps[i].cost);
        APPEND(out, "}");
    }
    APPEND(out, "],\"Unvisited\":");
    answer_rooms(out, map, route->unvisited);
    APPEND(out, "}");
}

void answer_error(GString *out, const char *message) {
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    APPEND(out, "{\"Error\":");
    append_string(out, valid);
    APPEND(out, "}");
}
