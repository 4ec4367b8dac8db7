#pragma once

#include "walker.h"

struct Nav {
    Context *context;
    NavListener listener;
    NavSettings settings;
    Tracker tracker;
    Walker walker;
    Senses senses;
    Route *preview;
    const Line *line; // while its triggers run
};

// Ends the walk before. Without a goal, the new one fails at once with the error.
void nav_start(Nav *nav, Goal *goal, const GError *error);
