// Draws a lattice that runs only up and down, from the side.
#pragma once

#include "scene.h"
#include "wend/map/space.h"

// For a room of a lattice.
bool is_in_tower(const Context *context, RoomId room);
// Appends a Spot to `spots` for each floor.
void map_draw_floors(const MapScene *scene, Cell centre, Canvas canvas, GArray *spots);
