#include "wend/session/event_json.h"

const char *event_name(EventKind kind) {
    static const char *const names[] = {
        [EVENT_LINE] = "line",       [EVENT_PROMPT] = "prompt", [EVENT_SENT] = "sent",
        [EVENT_GMCP] = "gmcp",       [EVENT_ROOM] = "room",     [EVENT_MAZE] = "maze",
        [EVENT_BLOCKED] = "blocked", [EVENT_WALK] = "walk",     [EVENT_NOTICE] = "notice",
        [EVENT_ERROR] = "error",     [EVENT_CHAT] = "chat"};
    return names[kind];
}

// Messages may quote a file name, which can be any bytes.
static json_t *text_or_null(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

static json_t *text_list(const char *const *texts) {
    json_t *list = json_array();
    for (; texts && *texts; texts++)
        json_array_append_new(list, text_or_null(*texts));
    return list;
}

json_t *json_room_key(const Map *map, RoomId room) {
    return text_or_null(room == NO_ROOM ? NULL : map_key(map, room));
}

static json_t *json_room_keys(const Map *map, RoomList rooms) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < rooms.count; i++)
        json_array_append_new(list, json_room_key(map, rooms.ids[i]));
    return list;
}

json_t *json_room(const Map *map, const RoomReport *room) {
    return json_pack("{so so so so}", "key", json_room_key(map, room->room), "name",
                     text_or_null(room->name), "exits", text_list(room->exits), "things",
                     text_list(room->things));
}

static json_t *json_walk(const Map *map, const WalkReport *walk) {
    static const char *const results[] = {
        [WALK_ARRIVED] = "arrived", [WALK_FAILED] = "failed", [WALK_STOPPED] = "stopped"};
    return json_pack("{ss so so so}", "result", results[walk->result], "room",
                     json_room_key(map, walk->room), "reason", text_or_null(walk->reason),
                     "unvisited", json_room_keys(map, walk->unvisited));
}

json_t *event_fields(const Event *event, const Map *map) {
    switch (event->kind) {
    case EVENT_LINE:
    case EVENT_PROMPT:
        return json_pack("{ss}", "text", event->line->text);
    case EVENT_SENT:
    case EVENT_NOTICE:
    case EVENT_ERROR:
        return json_pack("{so}", "text", text_or_null(event->text));
    case EVENT_GMCP:
        return json_pack("{so sO?}", "package", text_or_null(event->gmcp.package), "data",
                         event->gmcp.data);
    case EVENT_ROOM:
        return json_room(map, event->room);
    case EVENT_CHAT:
        return event->chat.line ? json_pack("{so so}", "pane", text_or_null(event->chat.pane),
                                            "text", text_or_null(event->chat.line->text))
                                : NULL;
    case EVENT_MAZE:
        return json_pack("{si si}", "width", event->maze.width, "height", event->maze.height);
    case EVENT_BLOCKED:
        return json_pack("{so so}", "from", json_room_key(map, event->blocked.from), "to",
                         json_room_key(map, event->blocked.to));
    case EVENT_WALK:
        return json_walk(map, event->walk);
    default:
        return NULL;
    }
}
