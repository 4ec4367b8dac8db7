// Draws a grid through a lens. Only the cells in view are looked at.
#pragma once

#include "lens.h"

// `search` may be NULL.
void ground_draw(const Lens *lens, const GridSearch *search, Canvas canvas);
// A cell of the route, and between squares the line that reaches it from its neighbour.
void ground_draw_step(const Lens *lens, Canvas canvas, GridCell from, GridCell to);
// A sign on a cell of this colour.
void ground_draw_sign(const Lens *lens, Canvas canvas, GridCell cell, gunichar sign, Colour colour);
void ground_draw_ban(const Lens *lens, Canvas canvas, GridCell from, GridCell to);
void ground_draw_cursor(const Lens *lens, Canvas canvas, GridCell cell);
Colour terrain_colour(const Grid *grid, uint8_t terrain);
