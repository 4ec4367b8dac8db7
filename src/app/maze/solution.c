#include "solution.h"

#include <jansson.h>
#include <stdio.h>

#include "wend/map/plan.h"
#include "wend/nav/maze.h"

typedef struct {
    int x, y;
} Point;

static const struct {
    const char *name, *marker;
    char glyph;
} places[] = {{"entry", "maze:entry", 'S'}, {"exit", "maze:exit", 'E'}, {"you", "maze:you", '@'}};

static Point point_of(const Context *context, RoomId id) {
    const RoomDetails *details = context_room(context, id)->details;
    return (Point){details->x, -details->y};
}

static const Room *cell_at(const Context *context, int x, int y) {
    return context_room(context, maze_cell_id(context_map(context), x, y));
}

// From you, else from the entry. Returns NULL, or why there is no route.
static const char *solve(Context *context, Route *route) {
    const RoomId you = context_marker(context, "maze:you");
    const RoomId start = you != NO_ROOM ? you : context_marker(context, "maze:entry");
    const RoomId goal = context_marker(context, "maze:exit");
    if (goal == NO_ROOM)
        return "the diagram shows no exit";
    if (start == NO_ROOM)
        return "the diagram shows neither you nor an entry";
    const bool found = plan_nearest(context, (RoomList){&start, 1}, (RoomList){&goal, 1},
                                    &(PlanOptions){0}, route);
    return found ? NULL : "no way leads to the exit";
}

static json_t *point_json(const Context *context, RoomId id) {
    if (id == NO_ROOM)
        return json_null();
    const Point point = point_of(context, id);
    return json_pack("[ii]", point.x, point.y);
}

static void describe_cell(const Context *context, const Room *cell, json_t *links, json_t *marks) {
    const Point from = point_of(context, cell->id);
    for (uint32_t i = 0; i < cell->exit_count; i++) {
        const Point to = point_of(context, cell->exits[i].to);
        if (to.x > from.x || to.y > from.y)
            json_array_append_new(links, json_pack("[iiii]", from.x, from.y, to.x, to.y));
    }
    for (uint32_t i = 0; i < cell->tags.count; i++) {
        const char *tag = cell->tags.items[i].key;
        if (!json_object_get(marks, tag))
            json_object_set_new(marks, tag, json_array());
        json_array_append_new(json_object_get(marks, tag), point_json(context, cell->id));
    }
}

void solution_print_json(Context *context, int width, int height) {
    json_t *links = json_array(), *marks = json_object();
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            describe_cell(context, cell_at(context, x, y), links, marks);
    g_autoptr(Route) route = route_new();
    json_t *commands = solve(context, route) ? NULL : json_array();
    for (guint i = 0; commands && i < route->steps->len; i++)
        json_array_append_new(commands,
                              json_string(g_array_index(route->steps, Step, i).way->command));
    json_auto_t *answer = json_pack("{si si so so so?}", "width", width, "height", height, "links",
                                    links, "marks", marks, "route", commands);
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        json_object_set_new(answer, places[i].name,
                            point_json(context, context_marker(context, places[i].marker)));
    json_dumpf(answer, stdout, JSON_COMPACT);
    putchar('\n');
}

// ASCII, which lines up in any terminal. Each cell takes four columns and two rows.
typedef struct {
    char *text;
    int stride;
} Canvas;

// Halfway between the middles of two cells; the middle itself if they are the same.
static char *between(Canvas canvas, Point a, Point b) {
    return &canvas.text[(a.y + b.y + 1) * canvas.stride + 2 * (a.x + b.x + 1)];
}

static Canvas draw_all_walls(int width, int height) {
    GString *text = g_string_new(NULL);
    for (int row = 0; row <= 2 * height; row++) {
        for (int x = 0; x < width; x++)
            g_string_append(text, row % 2 ? "|   " : "+---");
        g_string_append(text, row % 2 ? "|\n" : "+\n");
    }
    return (Canvas){g_string_free(text, FALSE), 4 * width + 2};
}

static void draw_cell(Canvas canvas, const Context *context, const Room *cell) {
    const Point from = point_of(context, cell->id);
    for (uint32_t i = 0; i < cell->exit_count; i++) {
        char *wall = between(canvas, from, point_of(context, cell->exits[i].to));
        if (*wall == '-')
            wall[-1] = wall[1] = ' ';
        *wall = ' ';
    }
    if (cell->tags.count) {
        const char initial = cell->tags.items[0].key[0];
        between(canvas, from, from)[1] = (char)(g_ascii_isalpha(initial) ? initial : '?');
    }
}

static void draw_route(Canvas canvas, const Context *context, const Route *route) {
    Point from = point_of(context, route->from);
    for (guint i = 0; i < route->steps->len; i++) {
        const Point to = point_of(context, g_array_index(route->steps, Step, i).to);
        *between(canvas, from, to) = *between(canvas, to, to) = '*';
        from = to;
    }
}

void solution_print_drawing(Context *context, int width, int height) {
    const Canvas canvas = draw_all_walls(width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            draw_cell(canvas, context, cell_at(context, x, y));
    g_autoptr(Route) route = route_new();
    const char *obstacle = solve(context, route);
    if (!obstacle)
        draw_route(canvas, context, route);
    g_autoptr(GString) legend = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        const RoomId room = context_marker(context, places[i].marker);
        if (room == NO_ROOM)
            continue;
        const Point point = point_of(context, room);
        *between(canvas, point, point) = places[i].glyph;
        g_string_append_printf(legend, ", %c %s", places[i].glyph, places[i].name);
    }
    printf("%s%d by %d%s\n", canvas.text, width, height, legend->str);
    g_free(canvas.text);

    if (obstacle) {
        printf("No route: %s.\n", obstacle);
        return;
    }
    printf("%u step%s", route->steps->len, route->steps->len == 1 ? "" : "s");
    for (guint i = 0; i < route->steps->len; i++)
        printf("%s%s", i ? ";" : ": ", g_array_index(route->steps, Step, i).way->command);
    putchar('\n');
}
