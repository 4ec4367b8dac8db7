// Hands events to the listeners and to `#event`, and makes events of what the Nav reports.
#include "rules.h"

#include "wend/map/foreign.h"

static const char *const event_names[] = {"connected", "disconnected", "room", "maze",
                                          "blocked",   "walk",         NULL};

bool events_check_name(const char *name, GError **error) {
    if (g_strv_contains(event_names, name))
        return true;
    g_autofree char *known = g_strjoinv(", ", (char **)event_names);
    return fail(error, "there is no event {%s}; the events are %s, gmcp.PACKAGE and msdp.VARIABLE",
                name, known);
}

void events_raise(Session *session, const char *name) {
    if (session->guest)
        session->guest->raised(name, session->guest_state);
    rules_queue_event(session->rules, &(ScriptCapture){.text = name}, 1);
}

static const char *key_of(const Session *session, RoomId room) {
    return room == NO_ROOM ? NULL : map_key(context_map(session->context), room);
}

static void raise_room(Session *session, const RoomReport *room) {
    g_autofree char *exits = g_strjoinv(" ", (char **)room->exits);
    const ScriptCapture fields[] = {
        {"room"}, {key_of(session, room->room), "key"}, {room->name, "name"}, {exits, "exits"}};
    rules_queue_event(session->rules, fields, G_N_ELEMENTS(fields));
}

static void raise_maze(Session *session, int width, int height) {
    g_autofree char *columns = g_strdup_printf("%d", width), *rows = g_strdup_printf("%d", height);
    const ScriptCapture fields[] = {{"maze"}, {columns, "width"}, {rows, "height"}};
    rules_queue_event(session->rules, fields, G_N_ELEMENTS(fields));
}

static void raise_blocked(Session *session, RoomId from, RoomId to) {
    const ScriptCapture fields[] = {
        {"blocked"}, {key_of(session, from), "from"}, {key_of(session, to), "to"}};
    rules_queue_event(session->rules, fields, G_N_ELEMENTS(fields));
}

static void raise_walk(Session *session, const WalkReport *walk) {
    static const char *const results[] = {
        [WALK_ARRIVED] = "arrived", [WALK_FAILED] = "failed", [WALK_STOPPED] = "stopped"};
    g_autoptr(GString) unvisited = g_string_new(NULL);
    for (uint32_t i = 0; i < walk->unvisited.count; i++) {
        const char *key = map_key(context_map(session->context), walk->unvisited.ids[i]);
        g_string_append_printf(unvisited, "%s%s", i ? " " : "", key);
    }
    const ScriptCapture fields[] = {{"walk"},
                                    {results[walk->result], "result"},
                                    {key_of(session, walk->room), "room"},
                                    {walk->reason, "reason"},
                                    {unvisited->str, "unvisited"}};
    rules_queue_event(session->rules, fields, G_N_ELEMENTS(fields));
}

void session_listen(Session *session, EventListener listener, void *data) {
    const Subscriber subscriber = {listener, data};
    g_array_append_val(session->subscribers, subscriber);
}

// Not session_leave: the caller may be the Nav, which must not be called back. What is raised here
// outside any input makes session_deadline fall due.
void session_emit(Session *session, const Event *event) {
    session->busy++;
    for (unsigned i = 0; i < session->subscribers->len; i++) {
        const Subscriber subscriber = g_array_index(session->subscribers, Subscriber, i);
        subscriber.call(event, subscriber.data);
    }
    if (event->kind == EVENT_ROOM)
        raise_room(session, event->room);
    else if (event->kind == EVENT_MAZE)
        raise_maze(session, event->maze.width, event->maze.height);
    else if (event->kind == EVENT_BLOCKED)
        raise_blocked(session, event->blocked.from, event->blocked.to);
    else if (event->kind == EVENT_WALK)
        raise_walk(session, event->walk);
    session->busy--;
}

static void emit_text(Session *session, EventKind kind, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1); // a path may be any bytes
    session_emit(session, &(Event){.kind = kind, .text = valid});
}

void session_notice(Session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    emit_text(session, EVENT_NOTICE, format, arguments);
    va_end(arguments);
}

void session_error(Session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    emit_text(session, EVENT_ERROR, format, arguments);
    va_end(arguments);
}

void session_report(Session *session, GError *error) {
    if (!error)
        return;
    session_error(session, "%s", error->message);
    g_error_free(error);
}

void session_show_listing(Session *session, GString *listing, const char *otherwise) {
    session_notice(session, "%s", listing->len ? g_strchomp(listing->str) : otherwise);
    g_string_free(listing, true);
}

static void on_room(const RoomReport *report, void *session) {
    session_emit(session, &(Event){.kind = EVENT_ROOM, .room = report});
}

static void on_blocked(RoomId from, RoomId to, void *session) {
    session_emit(session, &(Event){.kind = EVENT_BLOCKED, .blocked = {from, to}});
}

static void on_walk_ended(const WalkReport *report, void *session) {
    session_emit(session, &(Event){.kind = EVENT_WALK, .walk = report});
}

static void on_notice(const char *text, void *session) {
    session_notice(session, "%s", text);
}

static const ExtensionInstance *exit_handler(const Session *session, const char *command) {
    FOR_EACH_EXTENSION(extension, session) {
        if (extension->hooks->handles_exit &&
            extension->hooks->handles_exit(command, extension->state))
            return extension;
    }
    return NULL;
}

static bool on_handles_exit(const char *command, void *session) {
    return exit_handler(session, command) || g_str_has_prefix(command, VERBATIM_PREFIX);
}

static void send_lines(Session *session, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        session_send(session, *line);
}

static void on_take_exit(const char *command, RoomId from, RoomId to, void *data) {
    Session *session = data;
    const ExtensionInstance *extension = exit_handler(session, command);
    session->busy++;
    if (extension && extension->hooks->take_exit)
        extension->hooks->take_exit(command, from, to, extension->state);
    else if (g_str_has_prefix(command, VERBATIM_PREFIX))
        send_lines(session, command + strlen(VERBATIM_PREFIX));
    session->busy--;
}

NavListener events_nav_listener(Session *session) {
    return (NavListener){.room = on_room,
                         .blocked = on_blocked,
                         .walk_ended = on_walk_ended,
                         .notice = on_notice,
                         .handles_exit = on_handles_exit,
                         .take_exit = on_take_exit,
                         .data = session};
}
