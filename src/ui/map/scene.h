// What a picture of the map shows, apart from where it is drawn.
#pragma once

#include "wend/map/plan.h"

typedef struct {
    const Context *context;
    RoomId centre; // the room in the middle; NO_ROOM for none
    RoomId player; // NO_ROOM while unsure
    uint32_t candidates;
    const char *title;
    RoomId route_from;
    const Step *route;
    uint32_t route_length;
    int maze_width, maze_height; // of the latest diagram; 0 unless it is to be shown
    Micros now;
} MapScene;

// Where the route ends; NO_ROOM without one.
static inline RoomId map_scene_goal(const MapScene *scene) {
    return scene->route_length > 0 ? scene->route[scene->route_length - 1].to : NO_ROOM;
}
