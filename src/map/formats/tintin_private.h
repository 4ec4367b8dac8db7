// The numbers in TinTin++'s map files.
#pragma once

enum {
    TINTIN_ROOM_AVOID = 1,
    TINTIN_ROOM_VOID = 8,
    TINTIN_ROOM_BLOCK = 16384,
    TINTIN_EXIT_AVOID = 2,
    TINTIN_EXIT_BLOCK = 8,
};

// An exit's `dir` is a sum of these.
enum {
    TINTIN_NORTH = 1,
    TINTIN_EAST = 2,
    TINTIN_SOUTH = 4,
    TINTIN_WEST = 8,
    TINTIN_UP = 16,
    TINTIN_DOWN = 32,
};
