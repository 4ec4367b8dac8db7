// A stretch of the game's output, from one prompt to the next, that shows at most one room.
#pragma once

#include "sighting.h"
#include "wend/nav/facts.h"

typedef struct {
    Sighting *room; // or NULL
    Verdict verdict;
    uint64_t asked; // it can answer only the first this many commands
    Micros at;
    bool has_text;
    bool marked;    // it ended in GA or EOR
    bool prompted;  // it ended in a prompt, marked or not
    bool continues; // another room follows before the prompt
    bool jumped;
    bool has_maze;
    bool belated; // it only completes the reply before, with its mark or with data on its room
} Reply;

void reply_free(Reply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reply, reply_free)

static inline bool reply_shows_room(const Reply *reply) {
    return reply->room && !reply->room->tentative && !reply->belated;
}

// Replaces *verdict with a copy of `source`, or with none if that is NULL.
void verdict_set(Verdict *verdict, const Verdict *source);
