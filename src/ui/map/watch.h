// What the screen keeps about one world's map: what there is to show, and the room picked on it.
#pragma once

#include "../full_view.h"
#include "scene.h"
#include "wend/session/session.h"

typedef struct MapWatch MapWatch;

// Adds `#map walk` to the session.
MapWatch *map_watch_new(Session *session);
void map_watch_free(MapWatch *watch);
void map_watch_take_event(MapWatch *watch, const Event *event);
// Whether a room or a maze has been seen.
bool map_watch_has_news(const MapWatch *watch);
// `now` is the monotonic time. Valid until the session next runs.
MapScene map_watch_scene(MapWatch *watch, Micros now);

// Draws the pane. Returns the monotonic time at which it changes by itself, or NEVER.
Micros map_watch_draw(MapWatch *watch, Canvas canvas, Micros now);
// A mouse press, counted from the pane's corner. Returns a command to run as if typed, or NULL.
const char *map_watch_mouse(MapWatch *watch, KeyPress press);
// The full-screen map, which must not outlive the watch.
FullView *map_watch_browse(MapWatch *watch);

// For the full-screen map.

#define MAP_WALK_COMMAND "#map walk"

// Chooses the room that MAP_WALK_COMMAND leads to; NO_ROOM for none.
void map_watch_pick(MapWatch *watch, RoomId room);
void map_watch_toggle_scores(MapWatch *watch);
// Turns a drawing into ASCII if that is wanted, and a time of the scene's into a monotonic one.
Micros map_watch_finish(const MapWatch *watch, Canvas canvas, Micros next_change);
