// Gives the rooms around one room their places on a grid, from the directions of their exits.
// It looks at no room beyond the grid, so its cost does not depend on the size of the map.
#pragma once

#include "scene.h"

// The centre is at 0,0, and y grows southward as on the screen.
typedef struct {
    RoomId id;
    Point at;
    guint first_link, link_count;
    bool on_route, has_player;
    bool is_maze; // it stands for every cell of the maze
} PlacedRoom;

typedef enum {
    LINK_JOINED,     // its target is `length` places away in its direction, or out of view
    LINK_ELSEWHERE,  // its target does not fit where the link points
    LINK_UNEXPLORED, // it has no target
    LINK_OFF_PLANE,  // up, down, in, out, or a command that is no direction
} LinkKind;

typedef struct {
    RoomId from;
    Exit exit;
    int target; // its index among the rooms, or -1
    LinkKind kind;
    Point heading;
    int length;
    bool one_way, on_route;
} PlacedLink;

typedef struct {
    GArray *rooms; // of PlacedRoom, the centre first
    GArray *links; // of PlacedLink, room by room
} MapLayout;

// `reach` is how many places there are to each side of the centre.
MapLayout map_layout_new(const MapScene *scene, Point reach);
void map_layout_clear(MapLayout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MapLayout, map_layout_clear)

static inline PlacedRoom *placed_room(const MapLayout *layout, guint i) {
    return &g_array_index(layout->rooms, PlacedRoom, i);
}

static inline PlacedLink *placed_link(const MapLayout *layout, const PlacedRoom *room, guint i) {
    return &g_array_index(layout->links, PlacedLink, room->first_link + i);
}

// One place in the way's direction; 0,0 if it leaves the plane.
Point way_heading(const Way *way);
