// The pane as last drawn. Most frames show a key or a line of text, and the same map.
#pragma once

#include "scene.h"

// All zero is empty.
typedef struct {
    GString *subject; // all that the drawing depended on
    Canvas copy;
} Still;

// As map_pane_draw, given the same `spots` each time.
Micros still_draw(Still *still, const MapScene *scene, Canvas canvas, GArray *spots);
void still_clear(Still *still);
