// Notices titles whose numbers count along with the player's steps, as those of a lattice do.
#pragma once

#include "sighting.h"

enum {
    MOST_TITLE_NUMBERS = 6
};

typedef struct {
    char *shape; // the last title, with a newline for each number; or NULL
    int count;
    int64_t numbers[MOST_TITLE_NUMBERS];
    char axes[MOST_TITLE_NUMBERS]; // 'x', 'y' or 'z' for a number seen to follow one
    int steps;                     // in a row that the numbers followed
    GHashTable *offered;           // shapes
} Counting;

void counting_init(Counting *counting);
void counting_destroy(Counting *counting);
// `direction` led to `seen`. Returns a #lattice line to offer, once for each shape of title, or
// NULL. The caller frees it.
char *counting_note(Counting *counting, Direction direction, const Sighting *seen);
