#include "json.h"

#include <string.h>

// The hot path. A Line is valid UTF-8 whose only control is the tab, so little needs escaping and
// no JSON value has to be built.
static void append_line(const char *opening, const Line *line, GString *out) {
    static const char closing[] = "\"}\n";
    const size_t start = out->len;
    g_string_set_size(out, start + strlen(opening) + 2 * line->length + sizeof closing);
    char *end = stpcpy(out->str + start, opening);
    for (const char *rest = line->text;; rest++) {
        const size_t plain = strcspn(rest, "\"\\\t");
        end = mempcpy(end, rest, plain);
        rest += plain;
        if (!*rest)
            break;
        *end++ = '\\';
        *end++ = (char)(*rest == '\t' ? 't' : *rest);
    }
    out->len = (size_t)(stpcpy(end, closing) - out->str);
}

// Messages may quote a file name, which can be any bytes.
static json_t *text_or_null(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

static json_t *key_or_null(const Map *map, RoomId room) {
    return text_or_null(room == NO_ROOM ? NULL : map_key(map, room));
}

static json_t *text_list(const char *const *texts) {
    json_t *list = json_array();
    for (; *texts; texts++)
        json_array_append_new(list, text_or_null(*texts));
    return list;
}

static json_t *key_list(const Map *map, RoomList rooms) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < rooms.count; i++)
        json_array_append_new(list, key_or_null(map, rooms.ids[i]));
    return list;
}

static const char *walk_result_name(WalkResult result) {
    static const char *const names[] = {
        [WALK_ARRIVED] = "arrived", [WALK_FAILED] = "failed", [WALK_STOPPED] = "stopped"};
    return names[result];
}

static json_t *text_event(const char *name, const char *text) {
    return json_pack("{ss so}", "event", name, "text", text_or_null(text));
}

static json_t *describe(const Event *event, const Map *map) {
    switch (event->kind) {
    case EVENT_SENT:
        return text_event("sent", event->text);
    case EVENT_NOTICE:
        return text_event("notice", event->text);
    case EVENT_ERROR:
        return text_event("error", event->text);
    case EVENT_GMCP:
        return json_pack("{ss so sO?}", "event", "gmcp", "package",
                         text_or_null(event->gmcp.package), "data", event->gmcp.data);
    case EVENT_ROOM:
        return json_pack("{ss so so so so}", "event", "room", "key",
                         key_or_null(map, event->room->room), "name",
                         text_or_null(event->room->name), "exits", text_list(event->room->exits),
                         "things", text_list(event->room->things));
    case EVENT_CHAT:
        return event->chat.line ? json_pack("{ss so so}", "event", "chat", "pane",
                                            text_or_null(event->chat.pane), "text",
                                            text_or_null(event->chat.line->text))
                                : NULL;
    case EVENT_MAZE:
        return json_pack("{ss si si}", "event", "maze", "width", event->maze.width, "height",
                         event->maze.height);
    case EVENT_BLOCKED:
        return json_pack("{ss so so}", "event", "blocked", "from",
                         key_or_null(map, event->blocked.from), "to",
                         key_or_null(map, event->blocked.to));
    case EVENT_WALK:
        return json_pack(
            "{ss ss so so so}", "event", "walk", "result", walk_result_name(event->walk->result),
            "room", key_or_null(map, event->walk->room), "reason",
            text_or_null(event->walk->reason), "unvisited", key_list(map, event->walk->unvisited));
    default:
        return NULL;
    }
}

static int append_part(const char *part, size_t length, void *out) {
    g_string_append_len(out, part, (gssize)length);
    return 0;
}

void event_append_json(const Event *event, const Map *map, GString *out) {
    if (event->kind == EVENT_LINE) {
        append_line("{\"event\":\"line\",\"text\":\"", event->line, out);
    } else if (event->kind == EVENT_PROMPT) {
        append_line("{\"event\":\"prompt\",\"text\":\"", event->line, out);
    } else {
        json_auto_t *object = describe(event, map);
        if (object && json_dump_callback(object, append_part, out, JSON_COMPACT) == 0)
            g_string_append_c(out, '\n');
    }
}
