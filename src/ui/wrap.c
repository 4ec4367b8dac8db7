#include "wrap.h"

enum {
    TAB_STOP = 8
};

static int columns_at(gunichar character, int column, Wrapping wrapping) {
    if (character == '\t')
        return TAB_STOP - column % TAB_STOP;
    return char_columns(character, wrapping.ambiguous);
}

static bool is_one_of(gunichar character, const char *set) {
    return g_utf8_strchr(set, -1, character) != NULL;
}

// Chinese breaks between any two characters, but keeps punctuation with its words.
static bool may_break_between(gunichar before, gunichar after) {
    if (before == ' ' || before == '\t')
        return true;
    if (before < 0x1100 && after < 0x1100)
        return false;
    return (g_unichar_iswide(before) || g_unichar_iswide(after)) &&
           !is_one_of(after, "，。、；：！？）》」』】”’…,.;:!?)") &&
           !is_one_of(before, "（《「『【“‘(");
}

size_t wrap_row_end(const Line *line, size_t start, Wrapping wrapping) {
    size_t last_break = start;
    gunichar before = 0;
    int column = 0;
    for (size_t at = start; at < line->length; at += g_utf8_skip[(guchar)line->text[at]]) {
        gunichar character = g_utf8_get_char(line->text + at);
        int columns = columns_at(character, column, wrapping);
        column += columns;
        // Blanks may hang over the edge, so that no row starts with the rest of a gap.
        if (at > start && columns > 0 && character != ' ' && character != '\t') {
            if (may_break_between(before, character))
                last_break = at;
            if (column > wrapping.width)
                return last_break > start ? last_break : at;
        }
        before = character;
    }
    return line->length;
}

// The line that leaves a box-drawing character to the right, or a blank.
static gunichar right_arm(gunichar character) {
    if (is_one_of(character, "─┌└├┬┴┼╭╰┎┖┞┟┠┭┰┱┵┸┹┽╀╁╂╃╅╉╓╙╟╥╨╫"))
        return U'─';
    if (is_one_of(character, "━┏┗┣┳┻╋┍┕┝┡┢┮┯┲┶┷┺┾┿╄╆╇╈╊"))
        return U'━';
    return is_one_of(character, "═╔╚╠╦╩╬╒╘╞╤╧╪") ? U'═' : ' ';
}

// A symbol such as ◎ or ★, which a diagram's lines run up to.
static bool is_node(gunichar character) {
    return !g_unichar_isalnum(character) && (character < U'─' || character >= U'■') &&
           character != '\t' && !is_one_of(character, "‘’“”、·");
}

// What continues a narrow glyph to the two columns that the game gave it.
static gunichar filler_between(gunichar character, gunichar next) {
    if (is_one_of(character, "─━═┄┅┈┉▀▁▂▃▄▅▆▇█░▒▓▔—―…"))
        return character;
    if (!next || g_unichar_isspace(next))
        return ' ';
    return is_node(character) && is_one_of(next, "─━═") ? next : right_arm(character);
}

void wrap_draw_row(const Line *line, size_t start, Wrapping wrapping, Canvas canvas, int y) {
    size_t end = wrap_row_end(line, start, wrapping), run = 0;
    Style style = {0};
    int x = 0;
    for (size_t at = start; at < end; at += g_utf8_skip[(guchar)line->text[at]]) {
        while (run < line->run_count && line->runs[run].start <= at)
            style = line->runs[run++].style;
        gunichar character = g_utf8_get_char(line->text + at);
        int next = x + columns_at(character, x, wrapping);
        x += canvas_put(canvas, x, y, character == '\t' ? ' ' : character, style);
        if (x >= next)
            continue;
        if (wrapping.terminal_is_wide && character != '\t') {
            CanvasCell *second = canvas_at(canvas, x++, y);
            if (second)
                *second = (CanvasCell){CELL_CONTINUED, 0, style};
            continue;
        }
        const char *after = g_utf8_next_char(line->text + at);
        gunichar filler = filler_between(character, g_utf8_get_char(after));
        bool leads_on = filler != ' ' && filler != character && is_node(character);
        for (; x < next; x++)
            canvas_put(canvas, x, y, filler,
                       leads_on ? line_style_at(line, after - line->text) : style);
    }
}
