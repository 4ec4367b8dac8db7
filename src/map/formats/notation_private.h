// What reading and writing the notation agree on.
#pragma once

#include "wend/map/notation.h"

static const struct {
    const char *name;
    WayFlag flag;
} FLAGS[] = {
    {"guessed", WAY_GUESSED}, {"door", WAY_DOOR},   {"hidden", WAY_HIDDEN},
    {"by-hand", WAY_BY_HAND}, {"stale", WAY_STALE},
};

typedef struct {
    char between, equals;
} TagSeparators;

static const TagSeparators IN_FIELD = {';', '='};
static const TagSeparators IN_EXIT = {'&', '^'};
