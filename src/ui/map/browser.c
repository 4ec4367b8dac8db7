#include "browser.h"

#include "../theme.h"
#include "glyphs.h"
#include "layout.h"
#include "maze.h"
#include "pane.h"
#include "picture.h"
#include "search.h"
#include "wend/map/loan.h"
#include "wend/session/wording.h"

enum {
    LEAST_WIDTH_FOR_NAMES = 120,
};

typedef struct {
    FullView view;
    MapWatch *watch;
    Session *session;
    RoomId picked, centre; // as in a MapScene
    Point pan;
    Zoom zoom;
    bool zoom_chosen, hides_legend;
    MapSearch *search; // NULL unless searching
    char *trouble;     // why the last key did nothing, or NULL
    // As last drawn.
    Rect area;
    GArray *spots;
    Point held_at;
} Browser;

static Point middle_of(Rect area) {
    return (Point){area.x + area.width / 2, area.y + area.height / 2};
}

static void centre_on(Browser *browser, RoomId room) {
    if (room == NO_ROOM)
        return;
    browser->picked = browser->centre = room;
    browser->pan = (Point){0, 0};
    g_array_set_size(browser->spots, 0);
}

// The picture holds still until the cursor nears its edge.
static void pick(Browser *browser, RoomId room) {
    const Context *context = session_context(browser->session);
    if (!context_room(context, room))
        return;
    const Spot *spot = spot_of(browser->spots, room);
    Rect area = browser->area;
    Rect inner = {area.x + area.width / 8, area.y + area.height / 8, area.width * 3 / 4,
                  area.height * 3 / 4};
    if (spot && rect_holds(inner, spot->middle) && !is_maze_cell(context, room) &&
        !is_maze_cell(context, browser->centre))
        browser->picked = room;
    else
        centre_on(browser, room);
}

// Far from its centre the picture is laid out afresh from a room in view, so that panning never
// makes it dearer.
static void pan_by(Browser *browser, Point cells) {
    Rect area = browser->area;
    Point middle = middle_of(area), *pan = &browser->pan;
    const Spot *spot = spot_toward(browser->spots, middle, (Point){0, 0});
    if (spot && (ABS(pan->x) > area.width / 2 || ABS(pan->y) > area.height / 2) &&
        !is_maze_cell(session_context(browser->session), spot->room)) {
        browser->centre = spot_room(session_context(browser->session), spot);
        *pan = (Point){spot->middle.x - middle.x, spot->middle.y - middle.y};
        g_array_set_size(browser->spots, 0);
    }
    *pan = (Point){CLAMP(pan->x + cells.x, -area.width, area.width),
                   CLAMP(pan->y + cells.y, -area.height, area.height)};
}

static GArray *picked_exits(const Browser *browser) {
    GArray *exits = g_array_new(false, false, sizeof(Exit));
    context_exits(session_context(browser->session), browser->picked, exits);
    return exits;
}

// Along an exit if there is one, since its room may be hidden; else to whatever is drawn there.
static void move(Browser *browser, Direction direction) {
    Offset wanted = direction_offset(direction);
    g_autoptr(GArray) exits = picked_exits(browser);
    for (guint i = 0; i < exits->len; i++) {
        Exit exit = g_array_index(exits, Exit, i);
        Offset way = direction_offset(exit.way->direction);
        if (exit.to != NO_ROOM && way.x == wanted.x && way.y == wanted.y &&
            (!wanted.z || way.z == wanted.z)) {
            pick(browser, exit.to);
            return;
        }
    }
    const Spot *from = spot_of(browser->spots, browser->picked);
    const Spot *to = spot_toward(browser->spots, from ? from->middle : middle_of(browser->area),
                                 (Point){wanted.x, -wanted.y});
    if (to && !wanted.z)
        pick(browser, spot_room(session_context(browser->session), to));
}

static void follow_exit(Browser *browser, guint index) {
    g_autoptr(GArray) exits = picked_exits(browser);
    if (index < exits->len)
        pick(browser, g_array_index(exits, Exit, index).to);
}

static void zoom(Browser *browser, int steps) {
    browser->zoom = zoom_by(browser->zoom, steps);
    centre_on(browser, browser->picked);
}

// While unsure, each press goes on to the next room that the player may be in.
static void go_home(Browser *browser) {
    const Nav *nav = session_nav(browser->session);
    RoomList rooms = nav_candidates(nav);
    uint32_t next = 0;
    for (uint32_t i = 0; i + 1 < rooms.count; i++)
        if (rooms.ids[i] == browser->picked)
            next = i + 1;
    centre_on(browser, rooms.count > 1
                           ? rooms.ids[next]
                           : map_watch_scene(browser->watch, g_get_monotonic_time()).centre);
}

static void preview(Browser *browser) {
    g_autoptr(GError) error = NULL;
    const char *key = map_key(context_map(session_context(browser->session)), browser->picked);
    if (browser->picked != NO_ROOM && !nav_preview(session_nav(browser->session), key, &error))
        browser->trouble = g_strdup(error->message);
}

static FullViewReply walk(Browser *browser) {
    map_watch_pick(browser->watch, browser->picked);
    return (FullViewReply){true, browser->picked == NO_ROOM ? NULL : MAP_WALK_COMMAND};
}

static FullViewReply use_mouse(Browser *browser, KeyPress press) {
    const RoomId room =
        spot_room(session_context(browser->session), spot_under(browser->spots, press.at));
    if (press.key == PRESS_DRAG)
        pan_by(browser, (Point){press.at.x - browser->held_at.x, press.at.y - browser->held_at.y});
    else if (press.key != PRESS_CLICK)
        zoom(browser, press.key == PRESS_WHEEL_UP ? 1 : -1);
    else if (room != NO_ROOM && room == browser->picked &&
             room != nav_position(session_nav(browser->session)))
        return walk(browser);
    else if (room != NO_ROOM)
        browser->picked = room;
    browser->held_at = press.at;
    return (FullViewReply){0};
}

static void press_in_search(Browser *browser, KeyPress press) {
    bool accepts = press.key == PRESS_ENTER;
    if (accepts)
        centre_on(browser, map_search_choice(browser->search));
    if (accepts || press.key == PRESS_ESCAPE || press.key == PRESS_CTRL('C'))
        g_clear_pointer(&browser->search, map_search_free);
    else
        map_search_press(browser->search, press);
}

static void press_to_move(Browser *browser, Key key) {
    static const struct {
        Direction direction;
        Key letter, other, pans;
    } moves[] = {
        {DIR_W, 'h', PRESS_LEFT, 'H'},
        {DIR_S, 'j', PRESS_DOWN, 'J'},
        {DIR_N, 'k', PRESS_UP, 'K'},
        {DIR_E, 'l', PRESS_RIGHT, 'L'},
        {DIR_NW, 'y'},
        {DIR_NE, 'u'},
        {DIR_SW, 'b'},
        {DIR_SE, 'n'},
        {DIR_U, '<', PRESS_PAGE_UP},
        {DIR_D, '>', PRESS_PAGE_DOWN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        Offset way = direction_offset(moves[i].direction);
        if (key == moves[i].letter || key == moves[i].other)
            move(browser, moves[i].direction);
        else if (key == moves[i].pans)
            pan_by(browser,
                   (Point){-way.x * browser->area.width / 4, way.y * browser->area.height / 4});
    }
    if (key >= '1' && key < '1' + NUMBERED_EXITS)
        follow_exit(browser, key - '1');
}

static FullViewReply press_key(Browser *browser, Key key) {
    switch (key) {
    case PRESS_ESCAPE:
    case PRESS_F(3):
    case PRESS_CTRL('C'):
    case 'q':
        return (FullViewReply){.closes = true};
    case PRESS_ENTER:
        return walk(browser);
    case '+':
    case '=':
    case '-':
        zoom(browser, key == '-' ? -1 : 1);
        break;
    case '/':
        browser->search = map_search_new(session_context(browser->session), browser->picked);
        break;
    case '@':
    case PRESS_HOME:
        go_home(browser);
        break;
    case 'p':
        preview(browser);
        break;
    case 'e':
        return (FullViewReply){.command = "#grid edit"};
    case 's':
        map_watch_toggle_scores(browser->watch);
        break;
    case '?':
        browser->hides_legend = !browser->hides_legend;
        break;
    default:
        press_to_move(browser, key);
    }
    return (FullViewReply){0};
}

static FullViewReply take_press(FullView *view, KeyPress press) {
    Browser *browser = (Browser *)view;
    g_clear_pointer(&browser->trouble, g_free);
    // Panning over a lattice borrows ids while the session stands still.
    context_reclaim_ids(session_context(browser->session));
    if (browser->search)
        press_in_search(browser, press);
    else if (is_mouse(press))
        return use_mouse(browser, press);
    else if (!press.pasted)
        return press_key(browser, press.key);
    return (FullViewReply){0};
}

static MapScene scene_of(Browser *browser, Micros now) {
    MapScene scene = map_watch_scene(browser->watch, now);
    if (!context_room(scene.context, browser->centre))
        centre_on(browser, scene.centre);
    RoomId found = browser->search ? map_search_choice(browser->search) : NO_ROOM;
    scene.picked = found ? found : browser->picked;
    scene.centre = found ? found : browser->centre;
    scene.pan = found ? (Point){0, 0} : browser->pan;
    scene.zoom = browser->zoom;
    scene.shows_maze = is_maze_cell(scene.context, scene.centre);
    return scene;
}

static Micros draw_sidebar(Browser *browser, const MapScene *scene, Notes notes) {
    if (browser->search) {
        map_search_list(browser->search, &notes);
        return NEVER;
    }
    notes_add_room(&notes, scene, scene->picked);
    notes.used++;
    Micros next_change = notes_add_journey(&notes, scene);
    int top = MAX(notes.used + 1, notes.canvas.height - LEGEND_ROWS);
    if (!browser->hides_legend)
        map_draw_legend(canvas_part(notes.canvas, (Rect){1, top, notes.canvas.width, LEGEND_ROWS}));
    return next_change;
}

static void draw_keys(Canvas row) {
    static const KeyHint keys[] = {
        {"Esc", "back"}, {"Enter", "walk"},  {"/", "find"},    {"arrows", "pick"}, {"+ -", "zoom"},
        {"HJKL", "pan"}, {"p", "path"},      {"< >", "level"}, {"@", "you"},       {"1-9", "exit"},
        {"s", "scores"}, {"e", "edit grid"}, {"?", "legend"},
    };
    draw_key_hints(row, keys, G_N_ELEMENTS(keys));
}

static FullViewFrame draw(FullView *view, Canvas body, Canvas prompt, Micros now) {
    Browser *browser = (Browser *)view;
    if (!browser->zoom_chosen && body.width >= LEAST_WIDTH_FOR_NAMES)
        browser->zoom = ZOOM_NAMES;
    browser->zoom_chosen = true;
    MapScene scene = scene_of(browser, now);
    browser->area = area_beside_sidebar(body);
    Notes sidebar =
        map_draw_frame(body, scene.picked ? room_label(scene.context, scene.picked) : "Map");
    map_draw_picture(&scene, body, browser->area, browser->spots);
    Micros next_change = draw_sidebar(browser, &scene, sidebar);

    FullViewFrame frame = {map_watch_finish(browser->watch, body, next_change)};
    if (browser->search)
        frame.cursor = map_search_draw_prompt(browser->search, prompt);
    else if (browser->trouble)
        canvas_text(prompt, 1, 0, browser->trouble, THEME_WARNING);
    else
        draw_keys(prompt);
    map_watch_finish(browser->watch, prompt, NEVER);
    return frame;
}

static void hold_ids(Map *map, void *data) {
    const Browser *browser = data;
    map_hold_id(map, browser->picked);
    map_hold_id(map, browser->centre);
}

static void free_browser(FullView *view) {
    Browser *browser = (Browser *)view;
    g_clear_pointer(&browser->search, map_search_free);
    map_remove_borrower(context_map(session_context(browser->session)), browser);
    g_array_unref(browser->spots);
    g_free(browser->trouble);
    g_free(browser);
}

FullView *map_browser_new(MapWatch *watch, Session *session) {
    MapScene scene = map_watch_scene(watch, g_get_monotonic_time());
    Browser *browser = g_new(Browser, 1);
    *browser = (Browser){{draw, take_press, free_browser},
                         watch,
                         session,
                         .zoom = scene.zoom,
                         .spots = g_array_new(false, false, sizeof(Spot))};
    centre_on(browser, scene.picked ? scene.picked : scene.centre);
    map_watch_pick(watch, NO_ROOM);
    map_add_borrower(context_map(scene.context), hold_ids, browser);
    return &browser->view;
}
