#include "answer.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "wend/base/append.h"
#include "wend/map/loan.h"

// C2 begins the C1 controls, which JSON allows but a terminal obeys.
static bool needs_escape(unsigned char byte) {
    return byte < ' ' || byte == '"' || byte == '\\' || byte == 0x7f || byte == 0xc2;
}

static void append_string(GString *out, const char *text) {
    size_t plain = 0;
    while (!needs_escape((unsigned char)text[plain]))
        plain++;
    if (!text[plain]) {
        append_text(out, "\"");
        append_bytes(out, text, plain);
        append_text(out, "\"");
        return;
    }
    json_auto_t *string = json_string(text);
    char *escaped = json_dumps(string, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    g_string_append(out, escaped);
    free(escaped);
}

void answer_rooms(GString *out, const Map *map, const GArray *ids) {
    append_text(out, "[");
    for (guint i = 0; i < ids->len; i++) {
        append_bytes(out, ",", i > 0);
        append_string(out, map_key(map, g_array_index(ids, RoomId, i)));
    }
    append_text(out, "]");
}

static void append_steps(GString *out, const Map *map, const Route *route) {
    const Step *steps = (const Step *)route->steps->data;
    for (guint i = 0; i < route->steps->len; i++) {
        append_bytes(out, ",", out->str[out->len - 1] != '[');
        append_text(out, "{\"Command\":");
        append_string(out, steps[i].way->command);
        append_text(out, ",\"Target\":");
        append_string(out, map_key(map, steps[i].to));
        append_text(out, ",\"Cost\":");
        append_number(out, steps[i].cost);
        append_text(out, "}");
    }
}

// Spells out what a far route through a grid has only as runs, a stretch at a time.
static void append_far_steps(GString *out, Context *context, const Route *route,
                             const PlanOptions *options) {
    const Map *map = context_map(context);
    g_autoptr(Route) stretch = route_new();
    RoomId at = route_after_steps(route);
    for (guint i = 0; i < route->far_stops->len; i++) {
        const RoomId stop = g_array_index(route->far_stops, RoomId, i);
        while (at != stop) {
            g_autofree char *key = g_strdup(map_key(map, at));
            context_reclaim_ids(context);
            at = context_place(context, key);
            if (!plan_nearest(context, (RoomList){&at, 1}, (RoomList){&stop, 1}, options, stretch))
                return;
            append_steps(out, map, stretch);
            at = route_after_steps(stretch);
        }
    }
}

void answer_route(GString *out, Context *context, const Route *route, const PlanOptions *options) {
    const Map *map = context_map(context);
    append_text(out, "{\"From\":");
    append_string(out, map_key(map, route->from));
    append_text(out, ",\"To\":");
    append_string(out, map_key(map, route_end(route)));
    append_text(out, ",\"Cost\":");
    append_number(out, route->cost);
    append_text(out, ",\"Steps\":[");
    append_steps(out, map, route);
    if (route->runs->len > 0)
        append_far_steps(out, context, route, options);
    append_text(out, "],\"Unvisited\":");
    answer_rooms(out, map, route->unvisited);
    append_text(out, "}");
}

void answer_error(GString *out, const char *message) {
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    append_text(out, "{\"Error\":");
    append_string(out, valid);
    append_text(out, "}");
}
