// The map pane: a title, a picture, and notes on what the picture cannot say.
#pragma once

#include "../canvas.h"
#include "scene.h"

// Returns when a countdown that it drew next changes, or NEVER.
Micros map_pane_draw(const MapScene *scene, Canvas canvas);
