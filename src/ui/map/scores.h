// Shows what the explorer thinks of the rooms.
#pragma once

#include "notes.h"

// Tints the spots of the rooms that have a score.
void map_tint_by_score(const MapScene *scene, Canvas canvas, const GArray *spots);
// The scale of tints, and the best room.
void notes_add_scores(Notes *notes, const MapScene *scene);
