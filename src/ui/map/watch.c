#include "watch.h"

#include "browser.h"
#include "glyphs.h"
#include "maze.h"
#include "picture.h"
#include "still.h"
#include "wend/base/error.h"
#include "wend/map/loan.h"
#include "wend/session/command.h"
#include "wend/session/setting.h"

enum {
    // A diagram may be printed just before the title of the room that it belongs to.
    MAZE_PREVIEW_ROOMS = 2,
    MOST_SCORES = 200,
    ROOMY_WIDTH = 48,
    ROOMY_HEIGHT = 42
};

struct MapWatch {
    Session *session;
    Point maze_size;
    int maze_preview_rooms; // how many more rooms outside it the latest maze stays in view for
    RoomId last_room, picked;
    GArray *spots; // of Spot: the pane as last drawn
    Still still;
    Zoom fitting_zoom;     // for the pane's size
    GArray *scores;        // of RoomScore
    bool scores_are_fresh; // scoring searches the map, so it is not done for every frame

    // The session's clock stands still between inputs, so countdowns carry it on from here.
    Micros session_time, seen_at;
};

// The room goes to the walker by its key, so that no map's text is ever read as a command.
static bool run_walk(const Call *call, GError **error) {
    MapWatch *watch = call->data;
    if (watch->picked == NO_ROOM)
        return fail(error, "no room is picked; click one on the map, or press F3");
    RoomId room = watch->picked;
    watch->picked = NO_ROOM;
    nav_walk(session_nav(call->session),
             map_key(context_map(session_context(call->session)), room));
    return true;
}

static const Command commands[] = {
    {.name = "map walk",
     .usage = "",
     .summary = "Walk to the room that is picked on the map",
     .example = MAP_WALK_COMMAND,
     .run = run_walk},
    {0},
};

static void hold_ids(Map *map, void *data) {
    const MapWatch *watch = data;
    map_hold_id(map, watch->picked);
}

MapWatch *map_watch_new(Session *session) {
    MapWatch *watch = g_new(MapWatch, 1);
    *watch = (MapWatch){session, .spots = g_array_new(false, false, sizeof(Spot)),
                        .fitting_zoom = ZOOM_NEAR,
                        .scores = g_array_new(false, false, sizeof(RoomScore))};
    session_add_commands(session, commands, watch);
    map_add_borrower(context_map(session_context(session)), hold_ids, watch);
    return watch;
}

void map_watch_free(MapWatch *watch) {
    map_remove_borrower(context_map(session_context(watch->session)), watch);
    g_array_unref(watch->spots);
    still_clear(&watch->still);
    g_array_unref(watch->scores);
    g_free(watch);
}

static void follow_room(MapWatch *watch, RoomId room) {
    bool moved = room != watch->last_room || room == NO_ROOM;
    if (is_maze_cell(session_context(watch->session), room))
        watch->maze_preview_rooms = 0;
    else if (watch->maze_preview_rooms > 0 && moved)
        watch->maze_preview_rooms--;
    if (moved)
        watch->picked = NO_ROOM;
    watch->last_room = room;
}

void map_watch_take_event(MapWatch *watch, const Event *event) {
    watch->scores_are_fresh &= event->kind == EVENT_LINE || event->kind == EVENT_CHAT;
    if (event->kind == EVENT_MAZE) {
        watch->maze_size = (Point){event->maze.width, event->maze.height};
        watch->maze_preview_rooms = MAZE_PREVIEW_ROOMS;
    } else if (event->kind == EVENT_ROOM) {
        follow_room(watch, event->room->room);
    }
}

bool map_watch_has_news(const MapWatch *watch) {
    const Nav *nav = session_nav(watch->session);
    return nav_position(nav) != NO_ROOM || *nav_room_name(nav) || watch->maze_size.x > 0;
}

static Zoom zoom_of(const MapWatch *watch) {
    int level;
    bool chosen = parse_integer(session_setting(watch->session, "map-zoom"), ZOOM_ROADS + 1,
                                ZOOM_NAMES + 1, &level, NULL);
    return chosen ? (Zoom)(level - 1) : watch->fitting_zoom;
}

static bool shows_scores(const MapWatch *watch) {
    bool on = false;
    parse_switch(session_setting(watch->session, "map-scores"), &on, NULL);
    return on;
}

void map_watch_toggle_scores(MapWatch *watch) {
    session_set(watch->session, "map-scores", shows_scores(watch) ? "off" : "on", NULL);
}

static const GArray *scores_of(MapWatch *watch) {
    const bool shown = shows_scores(watch);
    if (shown && !watch->scores_are_fresh)
        nav_explore_scores(session_nav(watch->session), MOST_SCORES, watch->scores);
    watch->scores_are_fresh = shown;
    return shown ? watch->scores : NULL;
}

MapScene map_watch_scene(MapWatch *watch, Micros now) {
    const Context *context = session_context(watch->session);
    const Nav *nav = session_nav(watch->session);
    if (context_now(context) != watch->session_time) {
        watch->session_time = context_now(context);
        watch->seen_at = now;
    }
    MapScene scene = {.context = context,
                      .zoom = zoom_of(watch),
                      .player = nav_position(nav),
                      .candidates = nav_candidates(nav),
                      .picked = watch->picked,
                      .title = nav_room_name(nav),
                      .maze_size = watch->maze_size,
                      .scores = scores_of(watch),
                      .now = watch->session_time + now - watch->seen_at};
    scene.centre = !scene.player && scene.candidates.count ? scene.candidates.ids[0] : scene.player;
    scene.route = nav_route(nav, &scene.route_from, &scene.route_length);
    const RouteRest rest = nav_route_rest(nav);
    scene.far_goal = rest.end;
    scene.far_steps = rest.steps;

    const Room *room = context_room(context, scene.player);
    if (room && *room->name)
        scene.title = room->name;
    bool in_maze = is_maze_cell(context, scene.player);
    if (in_maze && !*scene.title)
        scene.title = "Maze";
    scene.shows_maze =
        in_maze || (watch->maze_preview_rooms > 0 && !maze_is_left_behind(context, scene.player));
    return scene;
}

Micros map_watch_finish(const MapWatch *watch, Canvas canvas, Micros next_change) {
    bool ascii;
    // The Linux console's fonts lack most of the signs.
    if (!parse_switch(session_setting(watch->session, "map-ascii"), &ascii, NULL))
        ascii = g_strcmp0(g_getenv("TERM"), "linux") == 0;
    if (ascii)
        map_make_ascii(canvas);
    return next_change == NEVER ? NEVER : next_change - watch->session_time + watch->seen_at;
}

Micros map_watch_draw(MapWatch *watch, Canvas canvas, Micros now) {
    if (canvas.width == 0)
        return NEVER;
    bool roomy = canvas.width >= ROOMY_WIDTH && canvas.height >= ROOMY_HEIGHT;
    watch->fitting_zoom = roomy ? ZOOM_ROOMY : ZOOM_NEAR;
    MapScene scene = map_watch_scene(watch, now);
    return map_watch_finish(watch, canvas, still_draw(&watch->still, &scene, canvas, watch->spots));
}

void map_watch_pick(MapWatch *watch, RoomId room) {
    watch->picked = room;
}

const char *map_watch_mouse(MapWatch *watch, KeyPress press) {
    if (press.key == PRESS_WHEEL_UP || press.key == PRESS_WHEEL_DOWN) {
        Zoom zoom = zoom_by(zoom_of(watch), press.key == PRESS_WHEEL_UP ? 1 : -1);
        session_set(watch->session, "map-zoom", (char[]){(char)('1' + zoom), '\0'}, NULL);
    } else if (press.key == PRESS_CLICK) {
        const RoomId room =
            spot_room(session_context(watch->session), spot_under(watch->spots, press.at));
        if (room != NO_ROOM && room == watch->picked)
            return MAP_WALK_COMMAND;
        watch->picked = room;
    }
    return NULL;
}

FullView *map_watch_browse(MapWatch *watch) {
    return map_browser_new(watch, watch->session);
}
