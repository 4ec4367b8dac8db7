// Draws the rooms around the scene's centre, with their links.
#pragma once

#include "scene.h"

// Appends a Spot to `spots` for each room.
void map_draw_rooms(const MapScene *scene, Canvas canvas, GArray *spots);
