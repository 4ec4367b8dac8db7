// The styles of everything that the client itself draws. They suit dark and light terminals.
#pragma once

#include "wend/text/line.h"

#define INK(index, flags) ((Style){COLOUR_INDEX(index), COLOUR_DEFAULT, (flags)})
#define ON_BAR(index, flags) ((Style){COLOUR_INDEX(index), COLOUR_INDEX(237), (flags)})

#define THEME_PLAIN ((Style){0})
#define THEME_STRONG ((Style){.flags = STYLE_BOLD})
#define THEME_FAINT INK(244, 0)
#define THEME_FRAME INK(240, 0)

#define THEME_ECHO INK(3, 0)
#define THEME_NOTICE INK(6, 0)
#define THEME_ERROR INK(1, STYLE_BOLD)
#define THEME_SUCCESS INK(2, 0)
#define THEME_WARNING INK(172, 0)

#define THEME_ROOM INK(74, 0)
#define THEME_LINK INK(243, 0)
#define THEME_DOOR INK(137, 0)
#define THEME_MARKER INK(178, 0)
#define THEME_ROUTE INK(41, STYLE_BOLD)
#define THEME_BAN INK(196, STYLE_BOLD)
#define THEME_PLAYER INK(205, STYLE_BOLD)
#define THEME_WALL INK(67, 0)
#define THEME_GROUP_TINTS                                                                          \
    { 74, 73, 104, 140, 69, 109, 139 }
#define THEME_SCORE_TINTS                                                                          \
    { 61, 97, 133, 168, 209, 220 } // from the worst to the best
#define THEME_PLATE COLOUR_INDEX(236)
#define THEME_ON_DIM COLOUR_INDEX(231)
#define THEME_ON_LIT COLOUR_INDEX(16)
#define THEME_PICKED ((Style){THEME_ON_LIT, COLOUR_INDEX(117), STYLE_BOLD})

#define THEME_BAR ON_BAR(252, 0)
#define THEME_BAR_FAINT ON_BAR(248, 0)
#define THEME_BAR_GOOD ON_BAR(78, 0)
#define THEME_BAR_ALERT ON_BAR(214, STYLE_BOLD)
#define THEME_BAR_NAME ((Style){COLOUR_INDEX(231), COLOUR_INDEX(25), STYLE_BOLD})

#define THEME_ADDRESS INK(33, STYLE_UNDERLINE)
#define THEME_MATCH ((Style){COLOUR_INDEX(16), COLOUR_INDEX(186)})
#define THEME_CHOSEN_MATCH ((Style){COLOUR_INDEX(16), COLOUR_INDEX(208), STYLE_UNDERLINE})
#define THEME_TAB ((Style){COLOUR_INDEX(250), COLOUR_INDEX(239)})
#define THEME_TAB_NEWS ((Style){COLOUR_INDEX(231), COLOUR_INDEX(239), STYLE_BOLD})
#define THEME_TAB_CHAT ((Style){COLOUR_INDEX(214), COLOUR_INDEX(239), STYLE_BOLD})
#define THEME_GAUGE ((Style){COLOUR_INDEX(231), COLOUR_INDEX(234)})

// A grid has its own dark ground, on any terminal.
#define THEME_GRID_ROAD COLOUR_INDEX(235)
#define THEME_GRID_LINE COLOUR_INDEX(241)
#define THEME_GRID_OBSTACLE COLOUR_INDEX(103)
#define THEME_GRID_OPEN COLOUR_INDEX(136)
#define THEME_GRID_CLOSED COLOUR_INDEX(24)
#define THEME_GRID_TRAIL COLOUR_INDEX(28)
#define THEME_GRID_TERRAINS                                                                        \
    { 58, 95, 23, 94, 54, 88 }
#define THEME_GRID_LETTER COLOUR_INDEX(252)
