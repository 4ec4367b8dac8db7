#include "mapper.h"

#include <string.h>

#include "wend/base/error.h"
#include "wend/map/grid.h"
#include "wend/map/space.h"
#include "wend/match/pattern.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pattern, pattern_unref)

static bool check_name(const char *name, GError **error) {
    if (!*name || strpbrk(name, ": \t") || strlen(name) > SPACE_NAME_MOST)
        return fail(error, "a lattice's name is one word of up to %d bytes, without a colon",
                    SPACE_NAME_MOST);
    return !g_str_equal(name, "maze") || fail(error, "the name maze is taken by maze diagrams");
}

static bool parse_directions(const char *list, DirectionSet *directions, GError **error) {
    g_auto(GStrv) words = g_strsplit_set(list, " \t,;", -1);
    for (char **word = words; *word; word++) {
        const Direction direction = direction_parse(*word);
        if (**word && (!direction || direction >= DIR_IN))
            return fail(error, "'%s' is not a direction such as north, ne or up", *word);
        if (direction)
            *directions |= DIRECTION_BIT(direction);
    }
    return *directions || fail(error, "a lattice needs directions, such as {up down}");
}

static bool run_lattice(const Call *call, GError **error) {
    Context *context = session_context(call->session);
    const char *name = call->words[0];
    const bool is_grid = map_grid(context_map(context), name);
    DirectionSet directions = 0;
    if (!check_name(name, error))
        return false;
    if (is_grid && call->count > 2)
        return fail(error, "%s is a grid, which has its own directions; leave them out", name);
    if (!is_grid && !parse_directions(call->count > 2 ? call->words[2] : "", &directions, error))
        return false;
    g_autoptr(Pattern) title = pattern_new(call->words[1], error);
    if (!title)
        return false;
    context_put_lattice(context, name, directions);
    nav_set_space_title(session_nav(call->session), name, title);
    return true;
}

static bool run_unlattice(const Call *call, GError **error) {
    const char *name = call->words[0];
    context_put_lattice(session_context(call->session), name, 0);
    return nav_set_space_title(session_nav(call->session), name, NULL) ||
           fail(error, "no lattice is called %s", name);
}

static const Command commands[] = {
    {.name = "lattice",
     .usage = "NAME {TITLE} [DIRECTIONS]",
     .summary = "Declare an endless area, whose rooms are computed and never stored",
     .help = "Its rooms are NAME:X,Y,Z; east, north and up count upward. TITLE's groups x, y and z "
             "give the position, and one that is absent is 0. With none of them it comes from "
             "GMCP, or from counting steps. Without DIRECTIONS, TITLE is that of the grid NAME.",
     .example = "#lattice tower {^Floor (?<z>-?\\d+)$} {up down}",
     .least = 2,
     .most = 3,
     .verbatim = 1 << 1,
     .keep = KEEP_BY_NAME,
     .run = run_lattice},
    {.name = "unlattice",
     .usage = "NAME",
     .summary = "Remove a lattice, or a grid's title; stored rooms and walls stay",
     .example = "#unlattice tower",
     .least = 1,
     .most = 1,
     .run = run_unlattice},
    {0},
};

const Extension lattice_extension = {.commands = commands};
