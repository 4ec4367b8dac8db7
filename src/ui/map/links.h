// Draws the links of a layout.
#pragma once

#include "layout.h"

// A layout on a canvas.
typedef struct {
    const MapScene *scene;
    MapLayout layout;
    Canvas canvas;
    Point pitch; // the cells from one place to the next
    int *widths; // the columns that each room takes
} Sheet;

static inline Point sheet_cell(const Sheet *sheet, const PlacedRoom *room) {
    return (Point){sheet->canvas.width / 2 + sheet->scene->pan.x + room->at.x * sheet->pitch.x,
                   sheet->canvas.height / 2 + sheet->scene->pan.y + room->at.y * sheet->pitch.y};
}

static inline Rect sheet_area(const Sheet *sheet, guint index) {
    Point middle = sheet_cell(sheet, placed_room(&sheet->layout, index));
    return (Rect){middle.x - sheet->widths[index] / 2, middle.y, sheet->widths[index], 1};
}

// Each group has a tint of its own, so that the edges of areas show.
Style group_style(const Room *room);
void map_draw_links(const Sheet *sheet);
