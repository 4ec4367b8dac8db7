#include "rooms.h"

#include "../theme.h"
#include "glyphs.h"
#include "layout.h"
#include "wend/map/record.h"

typedef struct {
    const MapScene *scene;
    MapLayout layout;
    Canvas canvas;
    int scale;
} Picture;

// Where links share cells, as the two ways between neighbours do, the later layer shows.
typedef enum {
    LAYER_STUBS,
    LAYER_LINES,
    LAYER_DOORS,
    LAYER_ROUTE,
    LAYER_BANS,
    LAYER_COUNT
} Layer;

// By heading: north-west first and south-east last, with the room itself in the middle.
typedef gunichar Compass[9];
static const Compass lines = U"╲│╱─ ─╱│╲";
static const Compass route_lines = U"╲┃╱━ ━╱┃╲";
static const Compass doors = U"+╪+╫ ╫+╪+";
static const Compass arrows = U"↖↑↗← →↙↓↘";
static const Compass stubs = U"·╷·╶ ╴·╵·";
static const Compass dashes = U"⋱╎⋰╌ ╌⋰╎⋱";

static gunichar facing(const Compass compass, Point heading) {
    return compass[(heading.y + 1) * 3 + heading.x + 1];
}

static Point cell_of(const Picture *picture, const PlacedRoom *room) {
    return (Point){picture->canvas.width / 2 + room->at.x * 2 * picture->scale,
                   picture->canvas.height / 2 + room->at.y * picture->scale};
}

// The Nth cell of a line that leaves a room.
static Point cell_along(Point start, Point heading, int n) {
    return (Point){start.x + heading.x * (heading.y ? 2 * n : n), start.y + heading.y * n};
}

static void put(const Picture *picture, Point at, gunichar character, Style style) {
    canvas_put(picture->canvas, at.x, at.y, character, style);
}

static bool is_door(const PlacedLink *link) {
    return link->exit.way->flags & WAY_DOOR || *link->exit.way->opener;
}

static Layer layer_of(const Picture *picture, const PlacedRoom *room, const PlacedLink *link) {
    if (context_banned_until(picture->scene->context, room->id, link->exit.to) >
        picture->scene->now)
        return LAYER_BANS;
    if (link->on_route)
        return LAYER_ROUTE;
    if (link->kind != LINK_JOINED)
        return LAYER_STUBS;
    return is_door(link) ? LAYER_DOORS : LAYER_LINES;
}

static void draw_line_cell(const Picture *picture, Point at, gunichar line, Style style) {
    const Cell *cell = canvas_at(picture->canvas, at.x, at.y);
    gunichar under = cell ? cell->character : ' ';
    if (under == U'╳' || (under == U'╱' && line == U'╲') || (under == U'╲' && line == U'╱'))
        line = U'╳';
    put(picture, at, line, style);
}

static void draw_stub(const Picture *picture, Point start, const PlacedLink *link, Layer layer,
                      Style style) {
    Point heading = link->heading, next = {start.x + heading.x, start.y + heading.y};
    gunichar glyph = facing(link->kind == LINK_UNEXPLORED ? dashes : stubs, heading);
    if (layer == LAYER_BANS)
        glyph = GLYPH_BAN;
    else if (layer == LAYER_ROUTE)
        glyph = facing(arrows, heading);
    else if (is_door(link))
        glyph = facing(doors, heading);
    put(picture, next, glyph, style);
}

static void draw_link(const Picture *picture, Point start, const PlacedLink *link, Layer layer) {
    const Style styles[LAYER_COUNT] = {THEME_LINK, THEME_LINK, THEME_DOOR, THEME_ROUTE, THEME_BAN};
    Style style = link->kind == LINK_UNEXPLORED ? THEME_WARNING : styles[layer];
    if (link->kind != LINK_JOINED) {
        draw_stub(picture, start, link, layer, style);
        return;
    }
    Point heading = link->heading;
    int pitch = heading.y ? picture->scale : 2 * picture->scale, span = pitch * link->length;
    for (int n = 1; n < span; n++)
        draw_line_cell(picture, cell_along(start, heading, n),
                       facing(layer == LAYER_ROUTE ? route_lines : lines, heading), style);
    if (link->one_way)
        put(picture, cell_along(start, heading, span - 1), facing(arrows, heading), style);
    if (layer == LAYER_BANS || is_door(link))
        put(picture, cell_along(start, heading, pitch / 2),
            layer == LAYER_BANS ? GLYPH_BAN : facing(doors, heading), style);
}

static void draw_layer(const Picture *picture, Layer layer) {
    for (guint i = 0; i < picture->layout.rooms->len; i++) {
        const PlacedRoom *room = &g_array_index(picture->layout.rooms, PlacedRoom, i);
        for (guint j = 0; j < room->link_count; j++) {
            const PlacedLink *link = placed_link(&picture->layout, room, j);
            bool stale = link->exit.way->flags & WAY_STALE;
            if (link->kind != LINK_OFF_PLANE && !stale && layer_of(picture, room, link) == layer)
                draw_link(picture, cell_of(picture, room), link, layer);
        }
    }
}

// A room's shape tells the ways out that no line can; a marker fills it in.
static gunichar room_glyph(const Picture *picture, const PlacedRoom *room, bool marked) {
    bool up = false, down = false, other = false;
    for (guint i = 0; i < room->link_count; i++) {
        const PlacedLink *link = placed_link(&picture->layout, room, i);
        if (link->kind != LINK_OFF_PLANE)
            continue;
        int climb = direction_offset(link->exit.way->direction).z;
        up |= climb > 0;
        down |= climb < 0;
        other |= climb == 0;
    }
    const gunichar *shapes = up && down ? U"◇◆" : up ? U"△▲" : down ? U"▽▼" : other ? U"○●" : U"□■";
    return shapes[marked];
}

static void draw_room(const Picture *picture, const PlacedRoom *room, GPtrArray *markers) {
    const MapScene *scene = picture->scene;
    Point at = cell_of(picture, room);
    g_ptr_array_set_size(markers, 0);
    map_records_at(context_map(scene->context), RECORD_MARKER, room->id, markers);
    bool marked = markers->len > 0;
    if (room->id == scene->player)
        put(picture, at, GLYPH_PLAYER, THEME_PLAYER);
    else if (room->id == scene->centre && scene->player == NO_ROOM)
        put(picture, at, GLYPH_UNSURE, THEME_PLAYER);
    else if (room->id == map_scene_goal(scene))
        put(picture, at, GLYPH_GOAL, THEME_ROUTE);
    else
        put(picture, at, room_glyph(picture, room, marked),
            room->on_route ? THEME_ROUTE
            : marked       ? THEME_MARKER
                           : THEME_ROOM);
}

void map_draw_rooms(const MapScene *scene, int scale, Canvas canvas) {
    Point reach = {canvas.width / 2 / (2 * scale), canvas.height / 2 / scale};
    Picture picture = {scene, map_layout_new(scene, reach), canvas, scale};
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        draw_layer(&picture, layer);
    g_autoptr(GPtrArray) markers = g_ptr_array_new();
    for (guint i = 0; i < picture.layout.rooms->len; i++)
        draw_room(&picture, &g_array_index(picture.layout.rooms, PlacedRoom, i), markers);
    map_layout_clear(&picture.layout);
}
