#include "rooms.h"

#include "../theme.h"
#include "glyphs.h"
#include "links.h"
#include "wend/map/record.h"
#include "wend/session/wording.h"

enum {
    // Places laid out past the edge, so that a street which leaves the view and returns is whole.
    MARGIN = 4,
    LEAST_GAP = 3, // between two names
    MOST_CANDIDATES_SHOWN = 64,
};

typedef struct {
    gunichar glyph;
    Style style;
    bool plain; // the glyph says no more than "a room"
    bool lit;   // the player's, or the route's end
} Look;

// Chinese names are short, so more of them fit. A diagonal between names falls on the same cells
// from both ends only if the pitch is odd.
static Point pitch_for(const MapScene *scene) {
    static const Point pitches[] = {{2, 1}, {4, 2}, {6, 3}, {19, 3}}, chinese = {15, 3};
    gunichar first = g_utf8_get_char_validated(room_label(scene->context, scene->centre), -1);
    return scene->zoom == ZOOM_NAMES && g_unichar_iswide(first) ? chinese : pitches[scene->zoom];
}

// A room's shape tells the ways out that no line can; a marker fills it in.
static gunichar room_glyph(const Sheet *sheet, const PlacedRoom *room, bool marked) {
    bool up = false, down = false, other = false;
    for (guint i = 0; i < room->link_count; i++) {
        const PlacedLink *link = placed_link(&sheet->layout, room, i);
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

static gunichar junction_glyph(const Sheet *sheet, const PlacedRoom *room) {
    unsigned arms = 0;
    for (guint i = 0; i < room->link_count; i++) {
        const PlacedLink *link = placed_link(&sheet->layout, room, i);
        Point to = link->heading;
        if (link->kind == LINK_JOINED && !(to.x && to.y))
            arms |= (to.y < 0) | (to.y > 0) << 1 | (to.x < 0) << 2 | (to.x > 0) << 3;
    }
    return (room->on_route ? U"•╹╻┃╸┛┓┫╺┗┏┣━┻┳╋" : U"·╵╷│╴╯╮┤╶╰╭├─┴┬┼")[arms];
}

static bool may_be_in(const MapScene *scene, RoomId room) {
    for (uint32_t i = 0; i < MIN(scene->candidates.count, MOST_CANDIDATES_SHOWN); i++)
        if (scene->candidates.ids[i] == room)
            return true;
    return false;
}

static Look look_of(const Sheet *sheet, const PlacedRoom *room, GPtrArray *markers) {
    const MapScene *scene = sheet->scene;
    if (room->has_player)
        return (Look){GLYPH_PLAYER, THEME_PLAYER, .lit = true};
    if (scene->player == NO_ROOM && may_be_in(scene, room->id))
        return (Look){GLYPH_UNSURE, THEME_PLAYER, .lit = true};
    if (room->is_maze)
        return (Look){GLYPH_MAZE, room->on_route ? THEME_ROUTE : THEME_WALL};
    if (room->id == map_scene_goal(scene))
        return (Look){GLYPH_GOAL, THEME_ROUTE, .lit = true};
    g_ptr_array_set_size(markers, 0);
    map_records_at(context_map(scene->context), RECORD_MARKER, room->id, markers);
    Look look = {room_glyph(sheet, room, markers->len > 0),
                 room->on_route     ? THEME_ROUTE
                 : markers->len > 0 ? THEME_MARKER
                                    : group_style(context_room(scene->context, room->id))};
    look.plain = look.glyph == U'□' || (look.glyph == U'■' && scene->zoom == ZOOM_NAMES);
    return look;
}

static const char *name_of(const Sheet *sheet, const PlacedRoom *room) {
    return room->is_maze ? "maze" : room_label(sheet->scene->context, room->id);
}

// A plate has its sign, or a blank, before the name and a blank after it.
static int width_of(const Sheet *sheet, const PlacedRoom *room, Look look) {
    if (sheet->scene->zoom != ZOOM_NAMES)
        return 1;
    return MIN(canvas_text_width(name_of(sheet, room)) + 2 + !look.plain,
               sheet->pitch.x - LEAST_GAP);
}

static void draw_plate(const Sheet *sheet, const PlacedRoom *room, Look look, Rect area) {
    Style style = look.lit ? (Style){THEME_ON_LIT, look.style.foreground, STYLE_BOLD}
                           : (Style){look.style.foreground, THEME_PLATE, look.style.flags};
    for (int x = 0; x < area.width; x++)
        canvas_put(sheet->canvas, area.x + x, area.y, x || look.plain ? ' ' : look.glyph, style);
    // Cut off on the right only, since a plate may hang over the left edge.
    Canvas row = canvas_part(sheet->canvas, (Rect){0, area.y, area.x + area.width, 1});
    const char *name = name_of(sheet, room);
    bool spaced = !look.plain && canvas_text_width(name) + 2 <= area.width;
    canvas_text(row, area.x + 1 + spaced, 0, name, style);
}

static Spot draw_room(const Sheet *sheet, guint index, Look look) {
    const PlacedRoom *room = placed_room(&sheet->layout, index);
    Spot spot = {room->id, sheet_cell(sheet, room), sheet_area(sheet, index)};
    Zoom zoom = sheet->scene->zoom;
    if (zoom == ZOOM_NAMES) {
        draw_plate(sheet, room, look, spot.area);
        return spot;
    }
    if (zoom == ZOOM_ROADS && look.plain)
        look.glyph = junction_glyph(sheet, room);
    canvas_put(sheet->canvas, spot.middle.x, spot.middle.y, look.glyph, look.style);
    if (zoom != ZOOM_ROADS)
        spot.area = (Rect){spot.middle.x - 1, spot.middle.y, 3, 1};
    return spot;
}

void map_draw_rooms(const MapScene *scene, Canvas canvas, GArray *spots) {
    Point pitch = pitch_for(scene);
    Point reach = {(canvas.width / 2 + ABS(scene->pan.x)) / pitch.x + MARGIN,
                   (canvas.height / 2 + ABS(scene->pan.y)) / pitch.y + MARGIN};
    g_auto(MapLayout) layout = map_layout_new(scene, reach);
    guint count = layout.rooms->len;
    int *widths = g_new(int, count);
    Look *looks = g_new(Look, count);
    g_autoptr(GPtrArray) markers = g_ptr_array_new();
    Sheet sheet = {scene, layout, canvas, pitch, widths};
    for (guint i = 0; i < count; i++) {
        looks[i] = look_of(&sheet, placed_room(&layout, i), markers);
        widths[i] = width_of(&sheet, placed_room(&layout, i), looks[i]);
    }
    map_draw_links(&sheet);
    for (guint i = 0; i < count; i++) {
        Spot spot = draw_room(&sheet, i, looks[i]);
        g_array_append_val(spots, spot);
    }
    g_free(looks);
    g_free(widths);
}
