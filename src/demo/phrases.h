// What the game says in any world.
#pragma once

#include "wend/demo/world.h"

// Each is a printf format, for what its comment names.
typedef struct {
    const char *unknown_command, *too_long, *too_many, *farewell;
    const char *no_exit, *unqualified, *done;
    const char *busy, *blocked, *blocker, *blocker_beaten, *no_enemy;
    const char *parcel_given; // a name, and a room's
    const char *parcel_paid;  // an amount of gold
    const char *parcel_kept;  // a room's name
    const char *no_parcel;
    const char *door_closed, *door_opened; // the door
    const char *nothing_to_open, *chest;
    const char *chest_opened; // an amount of gold
    const char *no_maze, *box_legend, *node_legend;
    const char *hint;             // the hint
    const char *says, *chats;     // a name, and the words
    const char *you_say;          // the words
    const char *traveller;        // a number
    const char *arrives, *leaves; // a name
    const char *score_heading, *none;
    const char *score_line; // a label and a value
    const char *commands, *help_heading;
} Phrases;

const Phrases *phrases_of(Language language);
