// The commands and settings that reach the map, the context and the Nav.
#pragma once

#include "wend/session/extension.h"

// Reading rooms: #room and #step, which packs use.
extern const Extension pack_extension;
// Walking: #walk and its kin, scripted exits, and the settings of the Nav.
extern const Extension walk_extension;
// #explore and #sense.
extern const Extension explore_extension;
// #lattice.
extern const Extension lattice_extension;
// Showing the map: #map words, and the settings of the screen's pictures.
extern const Extension words_extension, picture_extension;
// The context: #tag and #temp.
extern const Extension context_extension;
// The stored map: #map.
extern const Extension map_extension;
// The map's grids: #grid.
extern const Extension grid_extension;
// Writing a pack from one room: #map teach.
extern const Extension teach_extension;

// The one room that a key or marker names; `here` is the player's, unless a room goes by that word.
bool find_place(const Call *call, const char *word, RoomId *room, GError **error);
// "Name (key)". The caller frees it.
char *describe_room(const Context *context, RoomId room);

// Its `data` is the NavSettings.
extern const Setting nav_setting_table[];
