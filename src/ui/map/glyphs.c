#include "glyphs.h"

#include "../theme.h"

enum {
    SIGN_COLUMNS = 5
};

void map_draw_legend(Canvas canvas) {
    const struct {
        const char *sign, *meaning;
        Style style;
    } rows[LEGEND_ROWS] = {
        {"@ ?", "you, or perhaps you", THEME_PLAYER},
        {"━━★", "the route", THEME_ROUTE},
        {"─✗─", "banned for now", THEME_BAN},
        {"■", "has a marker", THEME_MARKER},
        {"△▽◇", "up, down, both", THEME_ROOM},
        {"○", "in, out or other", THEME_ROOM},
        {"─╫─", "door", THEME_DOOR},
        {"╌", "not explored", THEME_WARNING},
        {"──→", "one way", THEME_LINK},
        {"─»─", "slope, points uphill", THEME_LINK},
        {"╶", "does not fit here", THEME_LINK},
        {"▦", "maze", THEME_WALL},
    };
    for (int y = 0; y < LEGEND_ROWS; y++) {
        canvas_text(canvas, 0, y, rows[y].sign, rows[y].style);
        canvas_text(canvas, SIGN_COLUMNS, y, rows[y].meaning, THEME_FAINT);
    }
}

static gunichar ascii_for(gunichar character) {
    static const struct {
        char plain;
        const char *signs;
    } table[] = {
        {'-', "─"},      {'"', "▀"},  {' ', "‾"},  {'=', "━"}, {'|', "│┃"},  {'/', "╱"},
        {'\\', "╲"},     {'X', "╳"},  {'D', "╫╪"}, {'o', "□"}, {'#', "■"},   {'u', "△"},
        {'U', "▲"},      {'d', "▽"},  {'V', "▼"},  {'b', "◇"}, {'B', "◆"},   {'e', "○"},
        {'E', "●"},      {'*', "★"},  {'x', "✗×"}, {'%', "▦"}, {'<', "←↖↙"}, {'>', "→↗↘›"},
        {'^', "↑∧"},     {'v', "↓∨"}, {'}', "»"},  {'{', "«"}, {'~', "…"},   {':', "╌╎⋰⋱"},
        {'.', "╶╴╷╵·•"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++)
        if (g_utf8_strchr(table[i].signs, -1, character))
            return (gunichar)table[i].plain;
    return character >= U'─' && character <= U'╿' ? '+' : character;
}

void map_make_ascii(Canvas canvas) {
    for (int y = 0; y < canvas.height; y++) {
        for (int x = 0; x < canvas.width; x++) {
            CanvasCell *cell = canvas_at(canvas, x, y);
            if (cell->character > '~')
                cell->character = ascii_for(cell->character);
        }
    }
}
