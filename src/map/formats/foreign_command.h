// Turns another client's exit commands into wend's notation, where `&`, `、`, marks and `#` have
// meanings that they lack there.
#pragma once

#include <glib.h>

#include "wend/map/direction.h"
#include "wend/map/foreign.h"

typedef enum {
    COMMAND_PLAIN,
    COMMAND_SCRIPT,
    COMMAND_VERBATIM,
} CommandKind;

// Each replaces the content of `out`.

// For commands that go to the game, one a line. `lines` is overwritten.
CommandKind command_of_lines(GString *out, char *lines);
// `#LANGUAGE CODE`, behind the exit's direction if it has one, so that it is drawn and recognised.
CommandKind command_of_script(GString *out, Direction direction, const char *language,
                              const char *code);
// Mudlet and MMP: `script:` begins Lua, and `;;` separates commands.
CommandKind command_of_mudlet(GString *out, const char *text);
