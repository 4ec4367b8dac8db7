// Finds rooms as their name is typed, and lists them.
#pragma once

#include "../keyboard.h"
#include "notes.h"

typedef struct MapSearch MapSearch;

// Of equally good matches, those in the group of the room `near` come first.
MapSearch *map_search_new(const Context *context, RoomId near);
void map_search_free(MapSearch *search);
// Edits the words, or moves through the matches.
void map_search_press(MapSearch *search, KeyPress press);
// NO_ROOM if nothing matches.
RoomId map_search_choice(MapSearch *search);
void map_search_list(MapSearch *search, Notes *notes);
// Returns the cursor's column.
int map_search_draw_prompt(MapSearch *search, Canvas row);
