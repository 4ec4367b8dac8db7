#include "arrange.h"

enum {
    GAME_WIDTH = 80, // what games write for
    LEAST_TEXT_WIDTH = 44,
    LEAST_MAP_WIDTH = 27, // an 8x8 maze and a margin
    MOST_MAP_WIDTH = 71,
    LEAST_MAP_HEIGHT = 10,
    LEAST_HEIGHT_TO_STACK = 28,
};

Arrangement arrange_screen(int width, int height, bool wants_map) {
    Arrangement parts = {.input = {0, height - 1, width, 1}};
    int rows = height - 1;
    if (rows >= 2)
        parts.status = (Rect){0, --rows, width, 1};
    parts.text = (Rect){0, 0, width, rows};
    if (!wants_map)
        return parts;

    if (width > LEAST_TEXT_WIDTH + LEAST_MAP_WIDTH && rows >= LEAST_MAP_HEIGHT) {
        int columns = CLAMP(width - GAME_WIDTH - 1, LEAST_MAP_WIDTH, MOST_MAP_WIDTH);
        columns = MAX(LEAST_MAP_WIDTH, MIN(columns, width * 2 / 5));
        parts.text.width = width - columns - 1;
        parts.rule = (Rect){parts.text.width, 0, 1, rows};
        parts.map = (Rect){width - columns, 0, columns, rows};
    } else if (width >= LEAST_MAP_WIDTH && rows >= LEAST_HEIGHT_TO_STACK) {
        int map_rows = rows * 2 / 5;
        parts.map = (Rect){0, 0, width, map_rows};
        parts.rule = (Rect){0, map_rows, width, 1};
        parts.text = (Rect){0, map_rows + 1, width, rows - map_rows - 1};
    }
    return parts;
}
