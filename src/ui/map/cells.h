// Draws the grid or the tower that the scene's centre is in.
#pragma once

#include "scene.h"

// False, with nothing drawn, if it is in neither. Appends a Spot to `spots` for each room.
bool map_draw_cells(const MapScene *scene, Canvas canvas, GArray *spots);
