#include "links.h"

#include "../theme.h"
#include "glyphs.h"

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
static const Compass slopes = U" ∧ « » ∨ ";
static const Compass stubs = U"·╷·╶ ╴·╵·";
static const Compass dashes = U"⋱╎⋰╌ ╌⋰╎⋱";

static gunichar facing(const Compass compass, Point heading) {
    return compass[(heading.y + 1) * 3 + heading.x + 1];
}

static void put(const Sheet *sheet, Point at, gunichar character, Style style) {
    canvas_put(sheet->canvas, at.x, at.y, character, style);
}

static bool is_door(const PlacedLink *link) {
    return link->exit.way->flags & WAY_DOOR || *link->exit.way->opener;
}

static Layer layer_of(const Sheet *sheet, const PlacedLink *link) {
    if (context_banned_until(sheet->scene->context, link->from, link->exit.to) > sheet->scene->now)
        return LAYER_BANS;
    if (link->on_route)
        return LAYER_ROUTE;
    if (link->kind != LINK_JOINED)
        return LAYER_STUBS;
    return is_door(link) ? LAYER_DOORS : LAYER_LINES;
}

Style group_style(const Room *room) {
    static const uint8_t tints[] = THEME_GROUP_TINTS;
    return room && *room->group ? INK(tints[g_str_hash(room->group) % sizeof tints], 0)
                                : THEME_ROOM;
}

// The cells between two rooms.
typedef struct {
    Point start, heading, pitch;
    int first, last;
} Run;

static Point run_cell(const Run *run, int n) {
    if (!run->heading.y)
        return (Point){run->start.x + run->heading.x * n, run->start.y};
    int across = n * run->pitch.x / run->pitch.y;
    // Between names, the strokes are gathered into one line from corner to corner.
    if (run->pitch.x > 2 * run->pitch.y)
        across = n / run->pitch.y * run->pitch.x +
                 (n % run->pitch.y ? (run->pitch.x - run->pitch.y + 1) / 2 + n % run->pitch.y : 0);
    return (Point){run->start.x + run->heading.x * across, run->start.y + run->heading.y * n};
}

// The columns that a room takes to one side of its middle.
static int overhang(int width, int side) {
    return side < 0 ? width / 2 : (width - 1) / 2;
}

static Run run_of(const Sheet *sheet, guint room, const PlacedLink *link) {
    Point heading = link->heading;
    Run run = {sheet_cell(sheet, placed_room(&sheet->layout, room)), heading, sheet->pitch, 1,
               (heading.y ? sheet->pitch.y : sheet->pitch.x) * link->length - 1};
    if (!heading.y) {
        run.first += overhang(sheet->widths[room], heading.x);
        run.last -= link->target < 0 ? 0 : overhang(sheet->widths[link->target], -heading.x);
    }
    return run;
}

static void draw_line_cell(const Sheet *sheet, Point at, gunichar line, Style style) {
    const CanvasCell *cell = canvas_at(sheet->canvas, at.x, at.y);
    gunichar under = cell ? cell->character : ' ';
    if (under == U'╳' || (under == U'╱' && line == U'╲') || (under == U'╲' && line == U'╱'))
        line = U'╳';
    put(sheet, at, line, style);
}

static void draw_stub(const Sheet *sheet, const Run *run, const PlacedLink *link, Layer layer,
                      Style style) {
    Point heading = link->heading, at = run_cell(run, run->first);
    if (heading.y && sheet->scene->zoom != ZOOM_NAMES)
        at.x = run->start.x + heading.x;
    gunichar glyph = facing(link->kind == LINK_UNEXPLORED ? dashes : stubs, heading);
    if (layer == LAYER_BANS)
        glyph = GLYPH_BAN;
    else if (layer == LAYER_ROUTE)
        glyph = facing(arrows, heading);
    else if (is_door(link))
        glyph = facing(doors, heading);
    put(sheet, at, glyph, style);
}

static void draw_line(const Sheet *sheet, const Run *run, const PlacedLink *link, Layer layer,
                      Style style) {
    Point heading = link->heading, middle = run_cell(run, (run->first + run->last) / 2);
    for (int n = run->first; n <= run->last; n++)
        draw_line_cell(sheet, run_cell(run, n),
                       facing(layer == LAYER_ROUTE ? route_lines : lines, heading), style);
    int climb = direction_offset(link->exit.way->direction).z;
    if (climb && sheet->scene->zoom != ZOOM_ROADS)
        put(sheet, middle, facing(slopes, (Point){heading.x * climb, heading.y * climb}), style);
    if (link->one_way)
        put(sheet, run_cell(run, run->last), facing(arrows, heading), style);
    if (layer == LAYER_BANS || is_door(link))
        put(sheet, middle, layer == LAYER_BANS ? GLYPH_BAN : facing(doors, heading), style);
}

// With a row to a room, a diagonal has only the cell beside its lower end.
static void squeeze_diagonal(const Sheet *sheet, const Run *run, Style style) {
    Point at = {run->start.x + run->heading.x, run->start.y + (run->heading.y > 0)};
    const CanvasCell *cell = canvas_at(sheet->canvas, at.x, at.y);
    if (cell && cell->character != U'─' && cell->character != U'━')
        draw_line_cell(sheet, at, facing(lines, run->heading), style);
}

static void draw_link(const Sheet *sheet, guint room, const PlacedLink *link, Layer layer) {
    const Style styles[LAYER_COUNT] = {THEME_LINK, THEME_LINK, THEME_DOOR, THEME_ROUTE, THEME_BAN};
    Style style = link->kind == LINK_UNEXPLORED ? THEME_WARNING : styles[layer];
    if (layer == LAYER_LINES && sheet->scene->zoom == ZOOM_ROADS)
        style = group_style(context_room(sheet->scene->context, link->from));
    Run run = run_of(sheet, room, link);
    bool squeezed = sheet->pitch.y == 1 && link->heading.y;
    if (link->kind != LINK_JOINED) {
        if (!squeezed &&
            (sheet->pitch.y > 1 || layer != LAYER_STUBS || link->kind == LINK_UNEXPLORED))
            draw_stub(sheet, &run, link, layer, style);
    } else if (squeezed && link->heading.x) {
        squeeze_diagonal(sheet, &run, style);
    } else if (run.first <= run.last) {
        draw_line(sheet, &run, link, layer, style);
    }
}

void map_draw_links(const Sheet *sheet) {
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        for (guint i = 0; i < sheet->layout.rooms->len; i++) {
            const PlacedRoom *room = placed_room(&sheet->layout, i);
            for (guint j = 0; j < room->link_count; j++) {
                const PlacedLink *link = placed_link(&sheet->layout, room, j);
                if (link->kind != LINK_OFF_PLANE && layer_of(sheet, link) == layer)
                    draw_link(sheet, i, link, layer);
            }
        }
    }
}
