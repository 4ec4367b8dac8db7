// A picture of a scene that remembers where its rooms went, so that they can be picked.
#pragma once

#include "scene.h"

// Draws the maze or the rooms in `area`, and sets `spots` (of Spot) to the rooms in view, counted
// from the corner of `canvas`.
void map_draw_picture(const MapScene *scene, Canvas canvas, Rect area, GArray *spots);

// Each gives NULL if there is none.
const Spot *spot_of(const GArray *spots, RoomId room);
const Spot *spot_under(const GArray *spots, Point at);
// The nearest to `from` in about that direction, or in any if `heading` is 0,0.
const Spot *spot_toward(const GArray *spots, Point from, Point heading);
