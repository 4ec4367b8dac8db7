#include "cells.h"

#include <string.h>

static void title_free(void *data) {
    SpaceTitle *title = data;
    g_free(title->space);
    pattern_unref(title->pattern);
    g_free(title);
}

GPtrArray *space_titles_new(void) {
    return g_ptr_array_new_with_free_func(title_free);
}

const SpaceTitle *space_titles_find(const GPtrArray *titles, const char *space) {
    for (guint i = 0; i < titles->len; i++)
        if (g_str_equal(((const SpaceTitle *)titles->pdata[i])->space, space))
            return titles->pdata[i];
    return NULL;
}

void space_titles_put(GPtrArray *titles, const char *space, Pattern *pattern) {
    g_ptr_array_remove(titles, (void *)space_titles_find(titles, space));
    if (!pattern)
        return;
    const SpaceTitle title = {g_strdup(space), pattern_ref(pattern)};
    g_ptr_array_add(titles, g_memdup2(&title, sizeof title));
}

// False if the group holds no number that fits.
static bool read_axis(const Match *match, const char *axis, int64_t *value) {
    g_autofree char *text = match_named(match, axis);
    if (!text || !*text)
        return true;
    // Full-width digits match \d too.
    g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    g_autoptr(GString) digits = g_string_new(g_strstrip(plain));
    g_string_replace(digits, ",", "", 0);
    return g_ascii_string_to_signed(digits->str, 10, INT64_MIN, INT64_MAX, value, NULL);
}

static bool has_axes(const Pattern *pattern) {
    for (unsigned group = 1; group <= pattern_group_count(pattern); group++) {
        const char *name = pattern_group_name(pattern, group);
        if (name && strchr("xyz", name[0]) && !name[1])
            return true;
    }
    return false;
}

CellReading cell_read(const Context *context, const SpaceTitle *title, const Sighting *seen,
                      RoomId *room) {
    Match match;
    const SpaceKind kind = context_space_kind(context, title->space);
    if (!kind || !*seen->name ||
        pattern_match(title->pattern, seen->name, strlen(seen->name), &match) != MATCH_FOUND)
        return CELL_ELSEWHERE;
    Coordinates at = {0};
    bool fits = true;
    if (has_axes(title->pattern))
        fits = read_axis(&match, "x", &at.x) && read_axis(&match, "y", &at.y) &&
               read_axis(&match, "z", &at.z);
    else if (seen->placed)
        at = (Coordinates){seen->x, seen->y, kind == SPACE_GRID ? 0 : seen->z};
    else
        return CELL_UNSAID;
    *room = fits ? context_room_at(context, title->space, at) : NO_ROOM;
    return CELL_SAID;
}

bool cell_is_in(const Context *context, RoomId room, const char *space) {
    Cell cell;
    return context_cell(context, room, &cell) && g_str_equal(cell.space, space);
}

void cell_store(Context *context, RoomId id, const char *name, DirectionSet directions) {
    Map *map = context_map(context);
    Room draft = *context_room(context, id);
    Exit exits[DIR_COUNT];
    uint32_t count = 0;
    for (uint32_t i = 0; i < draft.exit_count; i++) {
        const Direction direction = draft.exits[i].way->direction;
        const Way way = {.command = direction_short_name(direction), .cost = 1};
        if (directions & DIRECTION_BIT(direction))
            exits[count++] =
                (Exit){map_way(map, &way), context_room_beside(context, id, direction)};
    }
    draft.name = name;
    draft.exits = exits;
    draft.exit_count = count;
    map_put_room(map, &draft);
    context_set_walls(context, id, 0);
}
