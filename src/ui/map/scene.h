// What a picture of the map shows, apart from where it is drawn.
#pragma once

#include "../canvas.h"
#include "wend/map/plan.h"
#include "wend/map/space.h"
#include "wend/nav/explore.h"

typedef enum {
    ZOOM_ROADS, // a row to a room, drawn as the junction of its links
    ZOOM_NEAR,
    ZOOM_ROOMY,
    ZOOM_NAMES,
} Zoom;

static inline Zoom zoom_by(Zoom zoom, int steps) {
    return (Zoom)CLAMP((int)zoom + steps, ZOOM_ROADS, ZOOM_NAMES);
}

// A new field belongs in still.c too.
typedef struct {
    const Context *context;
    RoomId centre; // the room that the others are laid out from; NO_ROOM for none
    Point pan;     // the cells from the middle of the picture to that room
    Zoom zoom;
    RoomId player; // NO_ROOM while unsure
    RoomList candidates;
    RoomId picked;
    const char *title;
    RoomId route_from;
    const Step *route;
    uint32_t route_length;
    RoomId far_goal; // with far_steps, as in RouteRest
    uint64_t far_steps;
    Point maze_size;      // of the latest diagram
    bool shows_maze;      // in place of the rooms
    const GArray *scores; // of RoomScore, best first; NULL unless rooms are tinted by them
    Micros now;
} MapScene;

// Where a room was drawn.
typedef struct {
    RoomId room;
    Point middle;
    Rect area; // what a click on it may hit
    // A grid's cell is not lent an id just for being drawn, so its `room` may be NO_ROOM.
    const char *grid;
    Coordinates cell;
} Spot;

// NO_ROOM for NULL.
static inline RoomId spot_room(const Context *context, const Spot *spot) {
    if (!spot)
        return NO_ROOM;
    return spot->grid ? context_room_at(context, spot->grid, spot->cell) : spot->room;
}

// Where the route ends; NO_ROOM without one.
static inline RoomId map_scene_goal(const MapScene *scene) {
    if (scene->far_goal)
        return scene->far_goal;
    return scene->route_length > 0 ? scene->route[scene->route_length - 1].to : NO_ROOM;
}
