// What wend knows of a room beyond the fields of a .hmm line travels in the room's data:
//
//     wend.id      the game's id
//     wend.note    the player's note
//     wend.at      x,y,z
//     wend.exit.N  command,flag&...,opener   of the exit at place N, counted from 1
#pragma once

#include "wend/map/map.h"

// Appends the room's own data and then its extras.
void hmm_write_data(GString *out, const Room *room);

// Moves the extras out of the data of a draft that list_read_exits and list_read_data have just
// filled, whose lists are edited in place.
bool hmm_take_extras(Map *map, Room *draft, RoomDetails *details, GError **error);
