// Draws the rooms around the scene's centre, with their links.
#pragma once

#include "../canvas.h"
#include "scene.h"

// `scale` is the rows from one room to the next, at least 2; twice as many columns look as far.
void map_draw_rooms(const MapScene *scene, int scale, Canvas canvas);
