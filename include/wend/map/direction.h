// The directions that games share, and where each leads on a drawing.
#pragma once

#include <stdint.h>

typedef enum {
    DIR_NONE,
    DIR_N,
    DIR_S,
    DIR_E,
    DIR_W,
    DIR_NE,
    DIR_SW,
    DIR_NW,
    DIR_SE,
    DIR_U,
    DIR_D,
    DIR_NU,
    DIR_SD,
    DIR_ND,
    DIR_SU,
    DIR_EU,
    DIR_WD,
    DIR_ED,
    DIR_WU,
    DIR_IN,
    DIR_OUT,
    DIR_ENTER,
    DIR_COUNT,
} Direction;

typedef uint32_t DirectionSet;
#define DIRECTION_BIT(direction) ((DirectionSet)1 << (direction))

// East, north and up count upward. `in`, `out` and `enter` go nowhere.
typedef struct {
    int x, y, z;
} Offset;

// Reads a short or long name in any letter case; DIR_NONE for any other word.
Direction direction_parse(const char *word);
const char *direction_short_name(Direction direction);
const char *direction_long_name(Direction direction);
// `in` and `enter` give `out`; `out` gives `enter`.
Direction direction_opposite(Direction direction);
Offset direction_offset(Direction direction);
Offset offset_moved(Offset at, Direction direction);
