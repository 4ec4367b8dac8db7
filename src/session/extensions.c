#include "mapper/mapper.h"
#include "maze/maze.h"
#include "panes/panes.h"
#include "wend/session/key.h"

const Extension *const session_extensions[] = {
    &pack_extension,    &walk_extension,    &explore_extension, &words_extension,
    &picture_extension, &context_extension, &map_extension,     &grid_extension,
    &lattice_extension, &teach_extension,   &maze_extension,    &chat_extension,
    &gauge_extension,   &display_extension, &macro_extension,   NULL,
};
