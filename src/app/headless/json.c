#include "json.h"

#include <string.h>

#include "wend/session/event_json.h"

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

static json_t *describe(const Event *event, const Map *map) {
    json_t *fields = event_fields(event, map);
    json_t *object = fields ? json_pack("{ss}", "event", event_name(event->kind)) : NULL;
    json_object_update_new(object, fields);
    return object;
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
