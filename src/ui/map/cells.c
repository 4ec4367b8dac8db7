#include "cells.h"

#include "../grid/ground.h"
#include "../theme.h"
#include "floors.h"
#include "glyphs.h"

typedef struct {
    const MapScene *scene;
    const char *name;
    Lens lens;
    Canvas canvas;
} GridSheet;

static bool cell_of(const GridSheet *sheet, RoomId room, GridCell *cell) {
    Cell place;
    if (!context_cell(sheet->scene->context, room, &place) ||
        !g_str_equal(place.space, sheet->name))
        return false;
    *cell = (GridCell){(int32_t)place.at.x, (int32_t)place.at.y};
    return true;
}

static void draw_sign(const GridSheet *sheet, RoomId room, gunichar sign, Style style) {
    GridCell cell;
    if (cell_of(sheet, room, &cell))
        ground_draw_sign(&sheet->lens, sheet->canvas, cell, sign, style.foreground);
}

static void draw_route(const GridSheet *sheet) {
    const MapScene *scene = sheet->scene;
    GridCell from, to;
    bool was_inside = cell_of(sheet, scene->route_from, &from);
    for (uint32_t i = 0; i < scene->route_length; i++) {
        const bool is_inside = cell_of(sheet, scene->route[i].to, &to);
        if (is_inside) {
            ground_draw_step(&sheet->lens, sheet->canvas, was_inside ? from : to, to);
            from = to;
        }
        was_inside = is_inside;
    }
}

static void draw_bans(const GridSheet *sheet) {
    g_autoptr(GPtrArray) bans = g_ptr_array_new();
    context_entries(sheet->scene->context, ENTRY_BAN, bans);
    for (guint i = 0; i < bans->len; i++) {
        const ContextEntry *ban = bans->pdata[i];
        GridCell from, to;
        if (cell_of(sheet, ban->from, &from) && cell_of(sheet, ban->to, &to))
            ground_draw_ban(&sheet->lens, sheet->canvas, from, to);
    }
}

static void add_room(const GridSheet *sheet, GridCell cell, GArray *spots) {
    const Context *context = sheet->scene->context;
    char key[CELL_KEY_SIZE];
    g_snprintf(key, sizeof key, "%s:%d,%d", sheet->name, cell.x, cell.y);
    const RoomId room = map_find_id(context_map(context), key);
    const bool is_stored = map_room(context_map(context), room) != NULL;
    const Spot spot = {room,
                       lens_point(&sheet->lens, cell),
                       lens_area(&sheet->lens, cell),
                       sheet->name,
                       {cell.x, cell.y}};
    if (is_stored || grid_cost(sheet->lens.grid, cell) > 0)
        g_array_append_val(spots, spot);
    if (is_stored)
        ground_draw_sign(&sheet->lens, sheet->canvas, cell, U'■', THEME_MARKER.foreground);
}

// Dots are too small to be picked.
static void add_rooms(const GridSheet *sheet, GArray *spots) {
    GridCell first, last;
    lens_bounds(&sheet->lens, &first, &last);
    for (GridCell cell = first; sheet->lens.level < LENS_DOTS && cell.y <= last.y; cell.y++)
        for (cell.x = first.x; cell.x <= last.x; cell.x++)
            add_room(sheet, cell, spots);
}

static void draw_grid(const MapScene *scene, Cell centre, Canvas canvas, GArray *spots) {
    static const int levels[] = {[ZOOM_ROADS] = LENS_DOTS,
                                 [ZOOM_NEAR] = LENS_TILES,
                                 [ZOOM_ROOMY] = LENS_OUTLINES,
                                 [ZOOM_NAMES] = LENS_OUTLINES};
    const GridSheet sheet = {scene,
                             centre.space,
                             {map_grid(context_map(scene->context), centre.space),
                              {(int32_t)centre.at.x, (int32_t)centre.at.y},
                              levels[scene->zoom],
                              {canvas.width, canvas.height},
                              scene->pan},
                             canvas};
    ground_draw(&sheet.lens, NULL, canvas);
    draw_route(&sheet);
    add_rooms(&sheet, spots);
    draw_bans(&sheet);
    draw_sign(&sheet, map_scene_goal(scene), GLYPH_GOAL, THEME_ROUTE);
    for (uint32_t i = 0; i < scene->candidates.count; i++)
        draw_sign(&sheet, scene->candidates.ids[i], GLYPH_UNSURE, THEME_PLAYER);
    draw_sign(&sheet, scene->player, GLYPH_PLAYER, THEME_PLAYER);
}

bool map_draw_cells(const MapScene *scene, Canvas canvas, GArray *spots) {
    Cell centre;
    if (!context_cell(scene->context, scene->centre, &centre))
        return false;
    if (centre.kind == SPACE_GRID)
        draw_grid(scene, centre, canvas, spots);
    else if (is_in_tower(scene->context, scene->centre))
        map_draw_floors(scene, centre, canvas, spots);
    else
        return false;
    return true;
}
