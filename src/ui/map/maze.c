#include "maze.h"

#include <stdio.h>

#include "../theme.h"
#include "glyphs.h"
#include "layout.h"
#include "wend/session/wording.h"

enum {
    ROWS_A_CELL = 2
};

typedef struct {
    const MapScene *scene;
    Canvas canvas;
    Point origin;
    int columns_a_cell;
    GArray *exits, *spots;
} Picture;

// A temporary path between a cell and a room outside the maze.
typedef struct {
    RoomId inside, outside;
    Point outward;
} Gate;

static const Point east = {1, 0}, south = {0, 1};

static bool maze_cell_of(const Context *context, RoomId room, Point *cell) {
    return room != NO_ROOM && context_is_temporary(context, room) &&
           sscanf(map_key(context_map(context), room), "maze:%5d,%5d", &cell->x, &cell->y) == 2;
}

bool is_maze_cell(const Context *context, RoomId room) {
    return maze_cell_of(context, room, &(Point){0});
}

static GArray *find_gates(const Context *context) {
    GArray *gates = g_array_new(false, false, sizeof(Gate));
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    context_entries(context, ENTRY_PATH, paths);
    for (guint i = 0; i < paths->len; i++) {
        const ContextEntry *path = paths->pdata[i];
        bool leaves = is_maze_cell(context, path->from);
        Point way = way_heading(path->way);
        Gate gate = leaves ? (Gate){path->from, path->to, way}
                           : (Gate){path->to, path->from, {-way.x, -way.y}};
        if (leaves != is_maze_cell(context, path->to))
            g_array_append_val(gates, gate);
    }
    return gates;
}

bool maze_is_left_behind(const Context *context, RoomId room) {
    g_autoptr(GArray) gates = find_gates(context);
    for (guint i = 0; i < gates->len; i++)
        if (g_array_index(gates, Gate, i).outside == room)
            return false;
    return room != NO_ROOM && gates->len > 0;
}

static const Room *room_at(const Picture *picture, Point cell) {
    char key[32];
    g_snprintf(key, sizeof key, "maze:%d,%d", cell.x, cell.y);
    const Context *context = picture->scene->context;
    RoomId id = map_find_id(context_map(context), key);
    return id == NO_ROOM ? NULL : context_room(context, id);
}

static bool opens_toward(const Picture *picture, const Room *room, Point heading) {
    if (!room)
        return false;
    context_exits(picture->scene->context, room->id, picture->exits);
    for (guint i = 0; i < picture->exits->len; i++) {
        Point way = way_heading(g_array_index(picture->exits, Exit, i).way);
        if (way.x == heading.x && way.y == heading.y)
            return true;
    }
    return false;
}

// Between a cell and its neighbour to the east or south.
static bool has_wall(const Picture *picture, Point cell, Point side) {
    const Room *near = room_at(picture, cell);
    const Room *far = room_at(picture, (Point){cell.x + side.x, cell.y + side.y});
    return (near || far) && !opens_toward(picture, near, side) &&
           !opens_toward(picture, far, (Point){-side.x, -side.y});
}

static Point corner_of(const Picture *picture, Point cell) {
    return (Point){picture->origin.x + cell.x * picture->columns_a_cell,
                   picture->origin.y + cell.y * ROWS_A_CELL};
}

static Point middle_of(const Picture *picture, Point cell) {
    Point corner = corner_of(picture, cell);
    return (Point){corner.x + picture->columns_a_cell / 2, corner.y + 1};
}

static void put(const Picture *picture, Point at, gunichar character, Style style) {
    canvas_put(picture->canvas, at.x, at.y, character, style);
}

// The cell's top left corner, and its north and west walls.
static void draw_walls(const Picture *picture, Point cell) {
    Point diagonal = {cell.x - 1, cell.y - 1}, at = corner_of(picture, cell);
    bool up = has_wall(picture, diagonal, east), left = has_wall(picture, diagonal, south);
    bool down = has_wall(picture, (Point){cell.x - 1, cell.y}, east);
    bool right = has_wall(picture, (Point){cell.x, cell.y - 1}, south);
    put(picture, at, U" ╵╷│╴╯╮┤╶╰╭├─┴┬┼"[up | down << 1 | left << 2 | right << 3], THEME_WALL);
    for (int i = 1; right && i < picture->columns_a_cell; i++)
        put(picture, (Point){at.x + i, at.y}, U'─', THEME_WALL);
    if (down)
        put(picture, (Point){at.x, at.y + 1}, U'│', THEME_WALL);
}

static void add_spot(const Picture *picture, RoomId room, Point middle) {
    Spot spot = {room, middle, {middle.x - 1, middle.y, picture->columns_a_cell - 1, 1}};
    g_array_append_val(picture->spots, spot);
}

static void draw_contents(const Picture *picture, Point cell) {
    const Room *room = room_at(picture, cell);
    if (room)
        add_spot(picture, room->id, middle_of(picture, cell));
    for (uint32_t i = 0; room && i < room->tags.count; i++) {
        if (g_str_equal(room->tags.items[i].key, "chest"))
            put(picture, middle_of(picture, cell), '$', THEME_MARKER);
        else if (g_str_equal(room->tags.items[i].key, "trap"))
            put(picture, middle_of(picture, cell), '^', THEME_BAN);
    }
}

static void put_in_room(const Picture *picture, RoomId room, gunichar character, Style style) {
    Point cell;
    if (maze_cell_of(picture->scene->context, room, &cell))
        put(picture, middle_of(picture, cell), character, style);
}

static void put_in_passage(const Picture *picture, RoomId from, RoomId to, gunichar character,
                           Style style) {
    Point first, second;
    if (!maze_cell_of(picture->scene->context, from, &first) ||
        !maze_cell_of(picture->scene->context, to, &second) ||
        ABS(first.x - second.x) + ABS(first.y - second.y) != 1)
        return;
    Point later = {MAX(first.x, second.x), MAX(first.y, second.y)};
    Point corner = corner_of(picture, later), middle = middle_of(picture, later);
    put(picture, first.x == second.x ? (Point){middle.x, corner.y} : (Point){corner.x, middle.y},
        character, style);
}

static void draw_route(const Picture *picture) {
    RoomId from = picture->scene->route_from;
    for (uint32_t i = 0; i < picture->scene->route_length; i++) {
        RoomId to = picture->scene->route[i].to;
        put_in_passage(picture, from, to, GLYPH_TRAIL, THEME_ROUTE);
        put_in_room(picture, to, GLYPH_TRAIL, THEME_ROUTE);
        from = to;
    }
}

static void draw_bans(const Picture *picture) {
    g_autoptr(GPtrArray) bans = g_ptr_array_new();
    context_entries(picture->scene->context, ENTRY_BAN, bans);
    for (guint i = 0; i < bans->len; i++) {
        const ContextEntry *ban = bans->pdata[i];
        put_in_passage(picture, ban->from, ban->to, GLYPH_BAN, THEME_BAN);
    }
}

// The room stands just outside its opening, or in it where the canvas ends there.
static void draw_gate(const Picture *picture, const Gate *gate) {
    const MapScene *scene = picture->scene;
    Point cell, out = gate->outward;
    if (!maze_cell_of(scene->context, gate->inside, &cell) || (!out.x && !out.y) ||
        room_at(picture, (Point){cell.x + out.x, cell.y + out.y}))
        return;
    Point at = middle_of(picture, cell);
    at = (Point){out.x ? corner_of(picture, (Point){cell.x + (out.x > 0), 0}).x : at.x,
                 at.y + out.y};
    bool beyond = canvas_at(picture->canvas, at.x + 2 * out.x, at.y + out.y);
    if (beyond)
        at = (Point){at.x + 2 * out.x, at.y + out.y};
    if (gate->outside == scene->player)
        put(picture, at, GLYPH_PLAYER, THEME_PLAYER);
    else
        put(picture, at, U'□', gate->outside == map_scene_goal(scene) ? THEME_ROUTE : THEME_ROOM);
    add_spot(picture, gate->outside, at);

    const char *name = room_label(scene->context, gate->outside);
    int width = canvas_text_width(name), left = at.x - 1 - width;
    bool fits_right = out.x >= 0 && at.x + 2 + width <= picture->canvas.width;
    if (beyond && (fits_right || (out.x <= 0 && left >= 0)))
        canvas_text(picture->canvas, fits_right ? at.x + 2 : left, at.y, name, THEME_FAINT);
}

// Centres a maze that fits; otherwise centres `focus`, without showing what lies past an edge.
static int origin_for(int space, int size, int focus) {
    return size <= space ? (space - size) / 2 : CLAMP(space / 2 - focus, space - size, 0);
}

void map_draw_maze(const MapScene *scene, Canvas canvas, GArray *spots) {
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(Exit));
    int columns = scene->maze_size.x * 4 + 1 <= canvas.width ? 4 : 3;
    Picture picture = {scene, canvas, .columns_a_cell = columns, .exits = exits, .spots = spots};
    RoomId entry = context_marker(scene->context, "maze:entry");
    Point focus = {0, 0};
    if (!maze_cell_of(scene->context, scene->centre, &focus))
        maze_cell_of(scene->context, entry, &focus);
    focus = middle_of(&picture, focus);
    picture.origin.x = origin_for(canvas.width, scene->maze_size.x * columns + 1, focus.x);
    picture.origin.y = origin_for(canvas.height, scene->maze_size.y * ROWS_A_CELL + 1, focus.y);

    draw_route(&picture);
    Point first = {MAX(0, -picture.origin.x / columns), MAX(0, -picture.origin.y / ROWS_A_CELL)};
    Point last = {MIN(scene->maze_size.x, first.x + canvas.width / columns + 1),
                  MIN(scene->maze_size.y, first.y + canvas.height / ROWS_A_CELL + 1)};
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            draw_walls(&picture, (Point){x, y});
            draw_contents(&picture, (Point){x, y});
        }
    }
    draw_bans(&picture);
    g_autoptr(GArray) gates = find_gates(scene->context);
    for (guint i = 0; i < gates->len; i++)
        draw_gate(&picture, &g_array_index(gates, Gate, i));
    put_in_room(&picture, entry, U'○', THEME_ROOM);
    put_in_room(&picture, context_marker(scene->context, "maze:exit"), GLYPH_GOAL, THEME_MARKER);
    put_in_room(&picture, scene->player, GLYPH_PLAYER, THEME_PLAYER);
}
