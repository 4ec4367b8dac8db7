#include "cells.h"

const char *const place_names[PLACE_COUNT] = {"you", "entry", "exit"};

Maze *maze_new(int width) {
    Maze *maze = g_new0(Maze, 1);
    maze->width = width;
    maze->cells = g_array_new(FALSE, TRUE, sizeof(Cell));
    for (int place = 0; place < PLACE_COUNT; place++)
        maze->places[place] = NO_CELL;
    return maze;
}

void maze_free(Maze *maze) {
    if (!maze)
        return;
    for (int rule = 0; rule < MAZE_RULE_LIMIT; rule++)
        g_free(maze->tags[rule]);
    g_array_unref(maze->cells);
    g_free(maze);
}

int maze_width(const Maze *maze) {
    return maze->width;
}

int maze_height(const Maze *maze) {
    return (int)maze->cells->len / maze->width;
}

bool maze_same_passages(const Maze *a, const Maze *b) {
    bool same = a->width == b->width && a->cells->len == b->cells->len;
    for (guint i = 0; same && i < a->cells->len; i++) {
        const Cell first = g_array_index(a->cells, Cell, i),
                   second = g_array_index(b->cells, Cell, i);
        same = first.east == second.east && first.south == second.south;
    }
    return same;
}

Cell *maze_add_row(Maze *maze) {
    g_array_set_size(maze->cells, maze->cells->len + (guint)maze->width);
    return maze_last_row(maze);
}

Cell *maze_last_row(const Maze *maze) {
    return &g_array_index(maze->cells, Cell, maze->cells->len - (guint)maze->width);
}

RoomId maze_cell_id(Map *map, int x, int y) {
    char key[32];
    g_snprintf(key, sizeof key, "maze:%d,%d", x, y);
    return map_id(map, key);
}

// Returns how many there are. Several rules may give the same tag.
static uint32_t gather_tags(const Maze *maze, RuleSet rules, Tag tags[static MAZE_RULE_LIMIT]) {
    uint32_t count = 0;
    for (int rule = 0; rules; rule++, rules >>= 1) {
        bool wanted = rules & 1 && maze->tags[rule];
        for (uint32_t i = 0; wanted && i < count; i++)
            wanted = !g_str_equal(tags[i].key, maze->tags[rule]);
        if (wanted)
            tags[count++] = (Tag){.key = maze->tags[rule], .value = 1};
    }
    return count;
}

static bool is_end(const Maze *maze, int cell) {
    Tag tags[MAZE_RULE_LIMIT];
    const uint32_t count = gather_tags(maze, g_array_index(maze->cells, Cell, cell).rules, tags);
    return conditions_hold((Tags){&(Tag){"end", 1}, 1}, (Tags){tags, count});
}

static bool is_reached_from_outside(const Maze *maze, int cell, Direction way_in) {
    const Offset step = direction_offset(way_in);
    const int x = cell % maze->width - step.x, y = cell / maze->width + step.y;
    return x < 0 || x >= maze->width || y < 0 || y >= maze_height(maze);
}

bool maze_tell_ends(Maze *maze, Direction way_in) {
    if (maze->places[PLACE_ENTRY] != NO_CELL || maze->places[PLACE_EXIT] != NO_CELL)
        return false;
    int near = NO_CELL, far = NO_CELL, ends = 0;
    for (int cell = 0; cell < (int)maze->cells->len; cell++) {
        if (!is_end(maze, cell))
            continue;
        ends++;
        *(is_reached_from_outside(maze, cell, way_in) ? &near : &far) = cell;
    }
    if (ends != 2 || near == NO_CELL || far == NO_CELL)
        return false;
    maze->places[PLACE_ENTRY] = near;
    maze->places[PLACE_EXIT] = far;
    return true;
}

static const Way *compass_way(Map *map, const char *command) {
    return map_way(map, &(Way){.command = command, .cost = 1});
}

void maze_install(const Maze *maze, Context *context) {
    Map *map = context_map(context);
    const Lease lease = {.set = MAZE_SET};
    const int width = maze->width, count = (int)maze->cells->len;
    const Cell *cells = (const Cell *)maze->cells->data;
    const Way *north = compass_way(map, "n"), *south = compass_way(map, "s");
    const Way *east = compass_way(map, "e"), *west = compass_way(map, "w");

    RoomId *ids = g_new0(RoomId, count);
    for (int i = 0; i < count; i++)
        ids[i] = maze_cell_id(map, i % width, i / width);

    context_drop_set(context, MAZE_SET);
    for (int i = 0; i < count; i++) {
        Exit exits[4];
        uint32_t exit_count = 0;
        if (i >= width && cells[i - width].south)
            exits[exit_count++] = (Exit){north, ids[i - width]};
        if (cells[i].south)
            exits[exit_count++] = (Exit){south, ids[i + width]};
        if (cells[i].east)
            exits[exit_count++] = (Exit){east, ids[i + 1]};
        if (i > 0 && cells[i - 1].east)
            exits[exit_count++] = (Exit){west, ids[i - 1]};
        Tag tags[MAZE_RULE_LIMIT];
        const RoomDetails details = {.placed = true, .x = i % width, .y = -(i / width)};
        const Room draft = {.key = map_key(map, ids[i]),
                            .group = MAZE_SET,
                            .exits = exits,
                            .exit_count = exit_count,
                            .tags = {tags, gather_tags(maze, cells[i].rules, tags)},
                            .details = &details};
        context_put_room(context, &draft, lease);
    }
    for (int place = 0; place < PLACE_COUNT; place++) {
        if (maze->places[place] == NO_CELL)
            continue;
        g_autofree char *marker = g_strconcat("maze:", place_names[place], NULL);
        context_put_marker(context, marker, ids[maze->places[place]], lease);
    }
    g_free(ids);
}
