#include "arrange.h"

enum {
    GAME_WIDTH = 80, // what games write for
    LEAST_TEXT_WIDTH = 44,
    LEAST_MAP_WIDTH = 27, // an 8x8 maze and a margin
    MOST_MAP_WIDTH = 71,
    LEAST_MAP_HEIGHT = 10,
    LEAST_HEIGHT_TO_STACK = 28,
    MOST_CHAT_ROWS = 8,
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

void arrange_chat(Arrangement *parts, int panes, int rows) {
    Rect *text = &parts->text;
    if (panes == 0)
        return;
    if (rows < 0)
        rows = CLAMP(text->height / (5 + 2 * panes), 2, MOST_CHAT_ROWS);
    rows = MIN(rows, text->height / 2 / panes - 1);
    if (rows < 1)
        return;
    parts->chat = (Rect){text->x, text->y, text->width, panes * (rows + 1)};
    text->y += parts->chat.height;
    text->height -= parts->chat.height;
}
