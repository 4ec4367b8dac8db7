// Gives each room of an area a cell of its own on one page.
#pragma once

#include "wend/map/map.h"

// Rooms that are drawn together: one level of those with coordinates, or a connected part of the
// others. Its top row is free for a heading.
typedef struct {
    int64_t left, top, width, height;
    bool is_level;
    int32_t z;
} Sheet;

// y grows southward.
typedef struct {
    int64_t x, y;
    uint32_t sheet;
    const Room *room;
} Spot;

typedef struct {
    Spot *spots;
    uint32_t count;
    const Spot **by_id; // NULL for a room of another area
    GArray *sheets;
    int64_t width, height;
} SvgPage;

// `rooms` holds at least one `const Room *`.
SvgPage svg_page_new(const Map *map, const GPtrArray *rooms);
void svg_page_clear(SvgPage *page);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SvgPage, svg_page_clear)
