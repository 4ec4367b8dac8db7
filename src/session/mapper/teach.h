// #map teach: from one room on the screen to a pack that reads the game.
#pragma once

#include "mapper.h"
#include "wend/base/error.h"
#include "wend/map/direction.h"

enum {
    SAMPLE_LINES = 40,
    SAMPLE_WIDTH = 400 // bytes; a longer line is cut
};

typedef struct {
    char text[SAMPLE_WIDTH];
    Colour colour;     // in its middle
    bool opens_answer; // it follows a command or a prompt
} SampleLine;

// The last lines that the game sent, oldest first and without their prompts.
typedef struct {
    SampleLine lines[SAMPLE_LINES];
    int count;
    char *prompt; // a pattern; NULL if the game shows none
} Sample;

// The lines of a sample that the player points at.
typedef struct {
    int title, exits;
} Pointed;

// teach_patterns.c. Each returns a pattern, for g_free, that lines like this one match.
char *teach_prompt_pattern(const char *prompt);
// Group 1 is the name, which `name` also receives. NULL for a line that only its place marks.
char *teach_title_pattern(const SampleLine *line, char **name);
// Group 1 is the list. NULL if nothing but the list is on the line.
char *teach_exits_pattern(const char *line);
char *teach_heading_pattern(const char *line);
bool teach_is_sentence(const char *line);
// The compass and vertical directions that a line names, in English or Chinese.
DirectionSet teach_directions(const char *line);

// teach_pack.c
bool teach_guess(const Sample *sample, Pointed *guess);
// A pack that has read the room in the sample, and in `reading` what it made of it.
char *teach_pack(const Sample *sample, Pointed pointed, char **reading, GError **error);
