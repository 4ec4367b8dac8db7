#include "floors.h"

#include "../theme.h"
#include "glyphs.h"
#include "wend/session/wording.h"

enum {
    USUAL_WIDTH = 26,
    STAIR_COLUMN = 3,
    LABEL_COLUMN = 6,
};

typedef struct {
    const MapScene *scene;
    Cell centre;
    Canvas canvas;
    int left, width;
    GArray *spots, *exits;
} Tower;

bool is_in_tower(const Context *context, RoomId room) {
    for (Direction direction = DIR_N; direction < DIR_COUNT; direction++) {
        const Offset offset = direction_offset(direction);
        if ((offset.x || offset.y) && context_room_beside(context, room, direction) != NO_ROOM)
            return false;
    }
    return true;
}

// Within the steps that could be in view.
static bool route_passes(const Tower *tower, RoomId room) {
    const MapScene *scene = tower->scene;
    for (uint32_t i = 0; i < MIN(scene->route_length, (uint32_t)tower->canvas.height); i++)
        if (scene->route[i].to == room)
            return true;
    return scene->route_length > 0 && scene->route_from == room;
}

// The floor next to this one in the tower, if a stair leads there.
static RoomId floor_beyond(const Tower *tower, RoomId room, Direction direction) {
    const RoomId next = context_room_beside(tower->scene->context, room, direction);
    context_exits(tower->scene->context, room, tower->exits);
    for (guint i = 0; i < tower->exits->len; i++)
        if (g_array_index(tower->exits, Exit, i).to == next)
            return next;
    return NO_ROOM;
}

static void draw_slab(const Tower *tower, int y, const gunichar *ends) {
    for (int x = 0; x < tower->width; x++)
        canvas_put(tower->canvas, tower->left + x, y,
                   x == 0                  ? ends[0]
                   : x == tower->width - 1 ? ends[1]
                                           : U'─',
                   THEME_WALL);
}

static void draw_floor(const Tower *tower, RoomId room, int64_t number, int y) {
    const MapScene *scene = tower->scene;
    const bool is_player = room == scene->player, on_route = route_passes(tower, room);
    const bool is_computed = context_is_computed(scene->context, room);
    const Rect inside = {tower->left + 1, y, tower->width - 2, 1};
    const Style style = is_player     ? THEME_PLAYER
                        : on_route    ? THEME_ROUTE
                        : is_computed ? THEME_ROOM
                                      : THEME_MARKER;
    g_autofree char *label = is_computed ? g_strdup_printf("floor %" G_GINT64_FORMAT, number)
                                         : g_strdup(room_label(scene->context, room));
    canvas_put(tower->canvas, tower->left, y, U'│', THEME_WALL);
    canvas_put(tower->canvas, tower->left + tower->width - 1, y, U'│', THEME_WALL);
    canvas_put(tower->canvas, tower->left + STAIR_COLUMN, y,
               is_player                       ? GLYPH_PLAYER
               : room == map_scene_goal(scene) ? GLYPH_GOAL
               : on_route                      ? GLYPH_TRAIL
               : is_computed                   ? U'◇'
                                               : U'■',
               style);
    canvas_text(canvas_part(tower->canvas, (Rect){0, y, inside.x + inside.width, 1}),
                tower->left + LABEL_COLUMN, 0, label,
                is_player || !is_computed ? style : THEME_FAINT);
    const Spot spot = {room, {tower->left + tower->width / 2, y}, inside};
    g_array_append_val(tower->spots, spot);
}

static void draw_stair(const Tower *tower, RoomId from, RoomId to, int y) {
    const Context *context = tower->scene->context;
    const int x = tower->left + STAIR_COLUMN;
    if (context_banned_until(context, from, to) || context_banned_until(context, to, from))
        canvas_put(tower->canvas, x, y, GLYPH_BAN, THEME_BAN);
    else if (route_passes(tower, from) && route_passes(tower, to))
        canvas_put(tower->canvas, x, y, U'┃', THEME_ROUTE);
    else
        canvas_put(tower->canvas, x, y, U'┼', THEME_LINK);
}

static void draw_floors_toward(const Tower *tower, int y, Direction direction) {
    const int climb = direction_offset(direction).z;
    RoomId room = tower->scene->centre;
    int64_t number = tower->centre.at.z;
    while (climb > 0 ? y > 0 : y < tower->canvas.height - 1) {
        const RoomId next = floor_beyond(tower, room, direction);
        if (next == NO_ROOM) {
            draw_slab(tower, y - climb, climb > 0 ? U"╭╮" : U"┴┴");
            return;
        }
        draw_slab(tower, y - climb, U"├┤");
        draw_stair(tower, room, next, y - climb);
        y -= 2 * climb;
        number += climb;
        room = next;
        draw_floor(tower, room, number, y);
    }
}

void map_draw_floors(const MapScene *scene, Cell centre, Canvas canvas, GArray *spots) {
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(Exit));
    g_autofree char *widest = g_strdup_printf("floor %" G_GINT64_FORMAT, centre.at.z);
    const int wanted = MAX(USUAL_WIDTH, LABEL_COLUMN + canvas_text_width(widest) + 2);
    const int width = MIN(wanted, canvas.width), y = canvas.height / 2 + scene->pan.y;
    const Tower tower = {scene, centre, canvas, (canvas.width - width) / 2, width, spots, exits};
    draw_floor(&tower, scene->centre, centre.at.z, y);
    draw_floors_toward(&tower, y, DIR_U);
    draw_floors_toward(&tower, y, DIR_D);
}
