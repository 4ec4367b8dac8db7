// Chooses the step that best tells apart the rooms that the player may be in.
#pragma once

#include "wend/map/context.h"

// One of `open`, or DIR_NONE if none is safe from all the candidates. Among steps that tell
// nothing, `preferred` wins.
Direction probe_choose(const Context *context, RoomList candidates, DirectionSet open,
                       Direction preferred);
