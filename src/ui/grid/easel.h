// What the grid editor shows: a sketch, and a sidebar about it.
#pragma once

#include "lens.h"
#include "sketch.h"

// What a drag of the mouse moves.
typedef enum {
    GRIP_NOTHING,
    GRIP_BRUSH,
    GRIP_START,
    GRIP_GOAL,
} Grip;

typedef struct {
    Sketch *sketch; // NULL until one is made
    Lens lens;
    GridCell cursor;
    bool pen_is_down; // the cursor paints as it moves
    Grip grip;
    uint8_t stroke; // the terrain that the mouse paints
    Rect area;      // of the picture
} Easel;

// Sets the picture's area for a canvas of this size.
void easel_arrange(Easel *easel, Canvas body);
void easel_draw(const Easel *easel, Canvas body);
