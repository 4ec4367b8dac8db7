// The map pane: a title, a picture, and notes on what the picture cannot say.
#pragma once

#include "scene.h"

// Sets `spots` (of Spot) to the rooms in view. Returns the scene's time at which a countdown that
// it drew next changes, or NEVER.
Micros map_pane_draw(const MapScene *scene, Canvas canvas, GArray *spots);
// A rule with the untrusted title in its middle.
void map_draw_title(Canvas canvas, const char *title);
