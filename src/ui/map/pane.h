// The map pane: a title, a picture, and notes on what the picture cannot say.
#pragma once

#include "notes.h"

// Sets `spots` (of Spot) to the rooms in view. Returns the scene's time at which a countdown that
// it drew next changes, or NEVER.
Micros map_pane_draw(const MapScene *scene, Canvas canvas, GArray *spots);
// A rule with the untrusted title in its middle.
void map_draw_title(Canvas canvas, const char *title);

// For full-screen views, which have a title, a picture, and a sidebar if they are wide enough.

Rect area_beside_sidebar(Canvas body);
// Draws the title and the rules, and returns the sidebar.
Notes map_draw_frame(Canvas body, const char *title);

typedef struct {
    const char *key, *meaning;
} KeyHint;

// As many as fit.
void draw_key_hints(Canvas row, const KeyHint *hints, size_t count);
