// Lines of text on what a picture cannot say.
#pragma once

#include "scene.h"

// Rows that are filled one after another, until they run out.
typedef struct {
    Canvas canvas;
    bool upward; // from the bottom
    int used;
} Notes;

// Has no cells once the rows have run out.
Canvas notes_next_row(Notes *notes);
// `text` gives way to `tail`, which stands at the right. Both may be untrusted.
void notes_add(Notes *notes, gunichar sign, Style style, const char *text, const char *tail);
// Doubt about the position, the route, the bans and the scores. Returns the scene's time at which a
// countdown next changes, or NEVER.
Micros notes_add_journey(Notes *notes, const MapScene *scene);
void notes_add_exit(Notes *notes, const MapScene *scene, gunichar sign, Exit exit);
void notes_add_markers(Notes *notes, const MapScene *scene, RoomId room);

enum {
    NUMBERED_EXITS = 9
};

// A room's name, key, group, markers, note and exits, numbered as context_exits lists them.
void notes_add_room(Notes *notes, const MapScene *scene, RoomId id);
