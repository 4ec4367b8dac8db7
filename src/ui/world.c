#include "world.h"

#include "map/maze.h"
#include "wend/session/setting.h"

enum {
    // A diagram may be printed just before the title of the room that it belongs to.
    MAZE_PREVIEW_ROOMS = 2
};

static void follow_room(World *world, RoomId room) {
    Point cell;
    if (maze_cell_of(session_context(world->session), room, &cell))
        world->maze_preview_rooms = 0;
    else if (world->maze_preview_rooms > 0 && (room != world->last_room || room == NO_ROOM))
        world->maze_preview_rooms--;
    world->last_room = room;
}

static void on_event(const Event *event, void *data) {
    World *world = data;
    transcript_take_event(world->view.transcript, event, session_context(world->session));
    if (event->kind == EVENT_MAZE) {
        world->maze_size = (Point){event->maze.width, event->maze.height};
        world->maze_preview_rooms = MAZE_PREVIEW_ROOMS;
    } else if (event->kind == EVENT_ROOM) {
        follow_room(world, event->room->room);
    }
    world->changed(world->data);
}

World *world_new(const char *name, Session *session, void (*changed)(void *data), void *data) {
    World *world = g_new(World, 1);
    *world = (World){.name = g_strdup(name),
                     .session = session,
                     .view.transcript = transcript_new(),
                     .editor = editor_new(),
                     .changed = changed,
                     .data = data};
    session_listen(session, on_event, world);
    return world;
}

void world_free(World *world) {
    transcript_free(world->view.transcript);
    editor_free(world->editor);
    g_free(world->name);
    g_free(world);
}

static AmbiguousWidth art_width(const Session *session) {
    return g_strcmp0(session_setting(session, "wide-art"), "on") == 0 ? AMBIGUOUS_WIDE
                                                                      : AMBIGUOUS_NARROW;
}

void world_fit(World *world, Rect text) {
    Point window = {MAX(1, text.width), MAX(1, text.height)};
    world->view.wrapping = (Wrapping){window.x, art_width(world->session)};
    world->view.height = window.y;
    if (window.x != world->window.x || window.y != world->window.y) {
        world->window = window;
        session_set_window(world->session, window.x, window.y);
    }
}

MapScene world_scene(World *world, Micros now) {
    const Context *context = session_context(world->session);
    const Nav *nav = session_nav(world->session);
    if (context_now(context) != world->session_time) {
        world->session_time = context_now(context);
        world->seen_at = now;
    }
    RoomList candidates = nav_candidates(nav);
    MapScene scene = {.context = context,
                      .player = nav_position(nav),
                      .candidates = candidates.count,
                      .title = nav_room_name(nav),
                      .now = world->session_time + now - world->seen_at};
    scene.centre = scene.player == NO_ROOM && candidates.count ? candidates.ids[0] : scene.player;
    scene.route = nav_route(nav, &scene.route_from, &scene.route_length);

    const Room *room = scene.player == NO_ROOM ? NULL : context_room(context, scene.player);
    if (room && *room->name)
        scene.title = room->name;
    Point cell;
    bool inside = maze_cell_of(context, scene.player, &cell);
    if (inside || world->maze_preview_rooms > 0) {
        scene.maze_width = world->maze_size.x;
        scene.maze_height = world->maze_size.y;
        scene.title = inside ? scene.title : "";
    }
    return scene;
}
