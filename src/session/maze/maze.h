// The #maze commands, which turn the rows that triggers hand over into temporary rooms.
#pragma once

#include "wend/session/extension.h"

extern const Extension maze_extension;
