// Chooses the step that best tells apart the rooms that the player may be in.
#pragma once

#include "wend/map/context.h"

enum {
    MOST_PROBES = 60
};

typedef struct {
    uint32_t candidates; // a hash of the set that it was taken from
    Direction direction;
    bool moved;
} ProbeStep;

// The steps taken since the position was last sure. All zero to begin with.
typedef struct {
    ProbeStep log[MOST_PROBES];
    unsigned steps, noted;
} Prober;

// DIR_NONE if no step is left to try. Among steps that tell nothing, `preferred` wins.
Direction prober_choose(Prober *prober, const Context *context, RoomList candidates,
                        Direction preferred);
// The step last chosen has been taken, or refused for good.
void prober_note(Prober *prober, bool moved);
