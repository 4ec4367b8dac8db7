#include "tab.h"

#include "map/maze.h"
#include "wend/session/setting.h"

enum {
    // A diagram may be printed just before the title of the room that it belongs to.
    MAZE_PREVIEW_ROOMS = 2
};

static void follow_room(Tab *tab, RoomId room) {
    Point cell;
    if (maze_cell_of(session_context(tab->session), room, &cell))
        tab->maze_preview_rooms = 0;
    else if (tab->maze_preview_rooms > 0 && (room != tab->last_room || room == NO_ROOM))
        tab->maze_preview_rooms--;
    tab->last_room = room;
}

static void on_event(const Event *event, void *data) {
    Tab *tab = data;
    transcript_take_event(tab->view.transcript, event, session_context(tab->session));
    if (event->kind == EVENT_MAZE) {
        tab->maze_size = (Point){event->maze.width, event->maze.height};
        tab->maze_preview_rooms = MAZE_PREVIEW_ROOMS;
    } else if (event->kind == EVENT_ROOM) {
        follow_room(tab, event->room->room);
    }
    tab->changed(tab->data);
}

Tab *tab_new(const char *name, Session *session, void (*changed)(void *data), void *data) {
    Tab *tab = g_new(Tab, 1);
    *tab = (Tab){.name = g_strdup(name),
                 .session = session,
                 .view.transcript = transcript_new(),
                 .editor = editor_new(),
                 .changed = changed,
                 .data = data};
    session_listen(session, on_event, tab);
    return tab;
}

void tab_free(Tab *tab) {
    transcript_free(tab->view.transcript);
    editor_free(tab->editor);
    g_clear_pointer(&tab->charset, charset_free);
    g_free(tab->name);
    g_free(tab);
}

// `wide-art` is on or off, or else follows the charset.
static bool has_wide_art(Tab *tab) {
    const char *choice = session_setting(tab->session, "wide-art");
    if (choice && (!g_ascii_strcasecmp(choice, "on") || !g_ascii_strcasecmp(choice, "off")))
        return !g_ascii_strcasecmp(choice, "on");
    const char *name = session_setting(tab->session, "charset");
    if (!tab->charset || !g_str_equal(charset_name(tab->charset), name)) {
        g_clear_pointer(&tab->charset, charset_free);
        tab->charset = charset_new(name, NULL);
    }
    return tab->charset && charset_is_east_asian(tab->charset);
}

void tab_fit(Tab *tab, Rect text) {
    Point window = {MAX(1, text.width), MAX(1, text.height)};
    tab->view.wrapping =
        (Wrapping){window.x, has_wide_art(tab) ? AMBIGUOUS_WIDE : AMBIGUOUS_NARROW};
    tab->view.height = window.y;
    if (window.x != tab->window.x || window.y != tab->window.y) {
        tab->window = window;
        session_set_window(tab->session, window.x, window.y);
    }
}

MapScene tab_scene(Tab *tab, Micros now) {
    const Context *context = session_context(tab->session);
    const Nav *nav = session_nav(tab->session);
    if (context_now(context) != tab->session_time) {
        tab->session_time = context_now(context);
        tab->seen_at = now;
    }
    RoomList candidates = nav_candidates(nav);
    MapScene scene = {.context = context,
                      .player = nav_position(nav),
                      .candidates = candidates.count,
                      .title = nav_room_name(nav),
                      .now = tab->session_time + now - tab->seen_at};
    scene.centre = scene.player == NO_ROOM && candidates.count ? candidates.ids[0] : scene.player;
    scene.route = nav_route(nav, &scene.route_from, &scene.route_length);

    const Room *room = scene.player == NO_ROOM ? NULL : context_room(context, scene.player);
    if (room && *room->name)
        scene.title = room->name;
    Point cell;
    if (maze_cell_of(context, scene.player, &cell) || tab->maze_preview_rooms > 0) {
        scene.maze_width = tab->maze_size.x;
        scene.maze_height = tab->maze_size.y;
    }
    return scene;
}
