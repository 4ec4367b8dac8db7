// Draws the cells of the latest diagram as a maze of walls.
#pragma once

#include "../canvas.h"
#include "scene.h"

// Whether the room is a cell of a diagram, and if so which.
bool maze_cell_of(const Context *context, RoomId room, Point *cell);
// A maze too large for the canvas is shown around the player, or else its entry.
void map_draw_maze(const MapScene *scene, Canvas canvas);
