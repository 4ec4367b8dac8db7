// Draws the cells of the latest diagram as a maze of walls, with the rooms that it is joined to.
#pragma once

#include "scene.h"

bool is_maze_cell(const Context *context, RoomId room);
// Whether the maze is joined to the map, and this room is known and at none of its gates.
bool maze_is_left_behind(const Context *context, RoomId room);
// A maze too large for the canvas is shown around the scene's centre, or else its entry. Appends a
// Spot to `spots` for each room.
void map_draw_maze(const MapScene *scene, Canvas canvas, GArray *spots);
