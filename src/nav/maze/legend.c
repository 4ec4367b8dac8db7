#include "legend.h"

#include "wend/base/error.h"

static Colour unbrightened(Colour colour) {
    return colour >= COLOUR_INDEX(8) && colour < COLOUR_INDEX(16) ? colour - 8 : colour;
}

static bool colour_fits(Colour wanted, Colour shown) {
    return wanted == COLOUR_DEFAULT || unbrightened(wanted) == unbrightened(shown);
}

static bool same_look(MazeLook a, MazeLook b) {
    return a.glyph == b.glyph && a.foreground == b.foreground && a.background == b.background;
}

// Removes the mark's rules: all of them, or with `look` just that one.
static bool remove_rules(Legend *legend, const char *mark, const MazeLook *look) {
    const int before = legend->count;
    legend->count = 0;
    for (int i = 0; i < before; i++) {
        const Rule rule = legend->rules[i];
        if (g_str_equal(rule.mark, mark) && (!look || same_look(rule.look, *look)))
            g_free(rule.mark);
        else
            legend->rules[legend->count++] = rule;
    }
    return legend->count < before;
}

bool legend_add(Legend *legend, const char *mark, MazeLook look, GError **error) {
    remove_rules(legend, mark, &look);
    if (legend->count == MAZE_RULE_LIMIT)
        return fail(error, "there are already %d maze marks, which is the limit", MAZE_RULE_LIMIT);
    legend->rules[legend->count++] = (Rule){g_strdup(mark), look};
    return true;
}

bool legend_remove(Legend *legend, const char *mark) {
    return remove_rules(legend, mark, NULL);
}

void legend_clear(Legend *legend) {
    while (legend->count > 0)
        g_free(legend->rules[--legend->count].mark);
}

bool legend_has_glyph(const Legend *legend, gunichar glyph) {
    for (int i = 0; glyph && i < legend->count; i++)
        if (legend->rules[i].look.glyph == glyph)
            return true;
    return false;
}

RuleSet legend_match(const Legend *legend, Column column) {
    RuleSet fitting = 0;
    for (int i = 0; i < legend->count; i++) {
        const MazeLook look = legend->rules[i].look;
        // A blank has whatever foreground the wall beside it left behind.
        const Colour foreground = column.glyph == BLANK ? COLOUR_DEFAULT : column.foreground;
        if ((!look.glyph || look.glyph == column.glyph) &&
            colour_fits(look.foreground, foreground) &&
            colour_fits(look.background, column.background))
            fitting |= (RuleSet)1 << i;
    }
    return fitting;
}

// NO_CELL if none fits the rule, or several do.
static int only_cell(const Maze *maze, int rule) {
    int found = NO_CELL;
    for (guint i = 0; i < maze->cells->len; i++) {
        if (!(g_array_index(maze->cells, Cell, i).rules >> rule & 1))
            continue;
        if (found != NO_CELL)
            return NO_CELL;
        found = (int)i;
    }
    return found;
}

// PLACE_COUNT for any other mark.
static Place place_named(const char *mark) {
    Place place = 0;
    while (place < PLACE_COUNT && !g_str_equal(mark, place_names[place]))
        place++;
    return place;
}

void legend_apply(const Legend *legend, Maze *maze) {
    MazeLook spent[PLACE_COUNT];
    int spent_count = 0;
    for (int i = legend->count - 1; i >= 0; i--) {
        const Rule *rule = &legend->rules[i];
        const Place place = place_named(rule->mark);
        if (place == PLACE_COUNT) {
            maze->tags[i] = g_str_equal(rule->mark, "room") ? NULL : g_strdup(rule->mark);
            continue;
        }
        bool open = maze->places[place] == NO_CELL;
        for (int j = 0; open && j < spent_count; j++)
            open = !same_look(spent[j], rule->look);
        if (!open)
            continue;
        maze->places[place] = only_cell(maze, i);
        if (maze->places[place] != NO_CELL)
            spent[spent_count++] = rule->look;
    }
}
