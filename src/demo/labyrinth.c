#include "labyrinth.h"

#include "colours.h"

// A diagram is made of tokens two columns wide.
#define BLANK "  "

int labyrinth_neighbour(const Labyrinth *maze, int cell, Direction direction) {
    Offset offset = direction_offset(direction);
    int x = cell % LABYRINTH_WIDTH + offset.x, y = cell / LABYRINTH_WIDTH - offset.y;
    bool inside = x >= 0 && x < LABYRINTH_WIDTH && y >= 0 && y < maze->height;
    return inside ? y * LABYRINTH_WIDTH + x : NO_CELL;
}

static void dig(Labyrinth *maze, int cell, GRand *random) {
    for (;;) {
        Direction choices[4];
        int count = 0;
        for (Direction direction = DIR_N; direction <= DIR_W; direction++) {
            int next = labyrinth_neighbour(maze, cell, direction);
            if (next != NO_CELL && !maze->passages[next])
                choices[count++] = direction;
        }
        if (count == 0)
            return;
        Direction direction = choices[g_rand_int_range(random, 0, count)];
        int next = labyrinth_neighbour(maze, cell, direction);
        maze->passages[cell] |= DIRECTION_BIT(direction);
        maze->passages[next] |= DIRECTION_BIT(direction_opposite(direction));
        dig(maze, next, random);
    }
}

static int any_cell(const Labyrinth *maze, GRand *random) {
    return g_rand_int_range(random, 0, LABYRINTH_WIDTH * maze->height);
}

static int edge_cell(const Labyrinth *maze, Direction side, GRand *random) {
    int cell = any_cell(maze, random);
    for (int next; (next = labyrinth_neighbour(maze, cell, side)) != NO_CELL;)
        cell = next;
    return cell;
}

Labyrinth labyrinth_make(LabyrinthForm form, Direction onward, GRand *random) {
    // Either diagram takes 11 lines, which leaves room for a room on a screen of 24.
    Labyrinth maze = {.form = form, .height = form == FORM_BOX ? 5 : 6};
    dig(&maze, any_cell(&maze, random), random);
    maze.entry = edge_cell(&maze, direction_opposite(onward), random);
    maze.exit = edge_cell(&maze, onward, random);
    for (int placed = 0; placed < LABYRINTH_CHESTS;) {
        int cell = any_cell(&maze, random);
        if (cell != maze.entry && cell != maze.exit && !maze.chests[cell]) {
            maze.chests[cell] = true;
            placed++;
        }
    }
    return maze;
}

static bool is_open(const Labyrinth *maze, int x, int y, Direction direction) {
    return y < maze->height && maze->passages[y * LABYRINTH_WIDTH + x] & DIRECTION_BIT(direction);
}

static void draw_wall_row(const Labyrinth *maze, int y, GString *out) {
    static const char *const corners[3][3] = {{"┌", "┬", "┐"}, {"├", "┼", "┤"}, {"└", "┴", "┘"}};
    const char *const *corner = corners[y == 0 ? 0 : y < maze->height ? 1 : 2];
    g_string_append(out, GREEN);
    for (int x = 0; x < LABYRINTH_WIDTH; x++) {
        g_string_append(out, corner[x > 0]);
        g_string_append(out, is_open(maze, x, y, DIR_N) ? BLANK : "─");
    }
    g_string_append_printf(out, "%s" PLAIN "\r\n", corner[2]);
}

static void draw_box(const Labyrinth *maze, int you, GString *out) {
    for (int y = 0; y < maze->height; y++) {
        draw_wall_row(maze, y, out);
        for (int x = 0; x < LABYRINTH_WIDTH; x++) {
            int cell = y * LABYRINTH_WIDTH + x;
            const char *ground = cell == maze->entry  ? ON_WHITE
                                 : cell == maze->exit ? ON_RED
                                 : maze->chests[cell] ? ON_YELLOW
                                                      : "";
            g_string_append_printf(out, "%s%s%s" PLAIN,
                                   is_open(maze, x, y, DIR_W) ? BLANK : GREEN "│" PLAIN, ground,
                                   cell == you ? BOLD_BLUE "★" : BLANK);
        }
        g_string_append(out, GREEN "│" PLAIN "\r\n");
    }
    draw_wall_row(maze, maze->height, out);
}

static void draw_nodes(const Labyrinth *maze, GString *out) {
    for (int y = 0; y < maze->height; y++) {
        if (y > 0) {
            for (int x = 0; x < LABYRINTH_WIDTH; x++)
                g_string_append_printf(out, "%s%s", x > 0 ? BLANK : "",
                                       is_open(maze, x, y, DIR_N) ? "│" : BLANK);
            g_string_append(out, "\r\n");
        }
        for (int x = 0; x < LABYRINTH_WIDTH; x++) {
            int cell = y * LABYRINTH_WIDTH + x;
            if (x > 0)
                g_string_append(out, is_open(maze, x, y, DIR_W) ? "─" : BLANK);
            g_string_append(out, cell == maze->entry  ? GREEN "●" PLAIN
                                 : cell == maze->exit ? MAGENTA "●" PLAIN
                                 : maze->chests[cell] ? YELLOW "◎" PLAIN
                                                      : "◎");
        }
        g_string_append(out, "\r\n");
    }
}

void labyrinth_draw(const Labyrinth *maze, int you, GString *out) {
    if (maze->form == FORM_BOX)
        draw_box(maze, you, out);
    else
        draw_nodes(maze, out);
}
