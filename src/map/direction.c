#include "wend/map/direction.h"

#include <glib.h>

static const struct {
    const char *short_name, *long_name;
    Direction opposite;
    Offset offset;
} directions[DIR_COUNT] = {
    [DIR_NONE] = {"", "", DIR_NONE},
    [DIR_N] = {"n", "north", DIR_S, {0, 1, 0}},
    [DIR_S] = {"s", "south", DIR_N, {0, -1, 0}},
    [DIR_E] = {"e", "east", DIR_W, {1, 0, 0}},
    [DIR_W] = {"w", "west", DIR_E, {-1, 0, 0}},
    [DIR_NE] = {"ne", "northeast", DIR_SW, {1, 1, 0}},
    [DIR_SW] = {"sw", "southwest", DIR_NE, {-1, -1, 0}},
    [DIR_NW] = {"nw", "northwest", DIR_SE, {-1, 1, 0}},
    [DIR_SE] = {"se", "southeast", DIR_NW, {1, -1, 0}},
    [DIR_U] = {"u", "up", DIR_D, {0, 0, 1}},
    [DIR_D] = {"d", "down", DIR_U, {0, 0, -1}},
    [DIR_NU] = {"nu", "northup", DIR_SD, {0, 1, 1}},
    [DIR_SD] = {"sd", "southdown", DIR_NU, {0, -1, -1}},
    [DIR_ND] = {"nd", "northdown", DIR_SU, {0, 1, -1}},
    [DIR_SU] = {"su", "southup", DIR_ND, {0, -1, 1}},
    [DIR_EU] = {"eu", "eastup", DIR_WD, {1, 0, 1}},
    [DIR_WD] = {"wd", "westdown", DIR_EU, {-1, 0, -1}},
    [DIR_ED] = {"ed", "eastdown", DIR_WU, {1, 0, -1}},
    [DIR_WU] = {"wu", "westup", DIR_ED, {-1, 0, 1}},
    [DIR_IN] = {"in", "in", DIR_OUT},
    [DIR_OUT] = {"out", "out", DIR_ENTER},
    [DIR_ENTER] = {"enter", "enter", DIR_OUT},
};

Direction direction_parse(const char *word) {
    for (Direction direction = DIR_N; direction < DIR_COUNT; direction++)
        if (g_ascii_tolower(word[0]) == directions[direction].short_name[0] &&
            (g_ascii_strcasecmp(word, directions[direction].short_name) == 0 ||
             g_ascii_strcasecmp(word, directions[direction].long_name) == 0))
            return direction;
    return DIR_NONE;
}

const char *direction_short_name(Direction direction) {
    return directions[direction].short_name;
}

const char *direction_long_name(Direction direction) {
    return directions[direction].long_name;
}

Direction direction_opposite(Direction direction) {
    return directions[direction].opposite;
}

Offset direction_offset(Direction direction) {
    return directions[direction].offset;
}

Offset offset_moved(Offset at, Direction direction) {
    const Offset step = direction_offset(direction);
    return (Offset){at.x + step.x, at.y + step.y, at.z + step.z};
}
