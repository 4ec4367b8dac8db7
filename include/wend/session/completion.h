// What a half-typed line could go on to say.
#pragma once

#include "wend/session/session.h"

enum {
    MOST_COMPLETIONS = 200
};

typedef struct {
    size_t start;     // where the text that a word replaces begins; it ends with the line
    GPtrArray *words; // best first, each once, and written so that it stays text in a command
} Completions;

// Commands, settings, help topics, aliases, markers and room names, as the place in the line
// calls for. Returns false where any other word would do as well.
bool session_complete(Session *session, const char *line, Completions *found);
// Adds a word that starts with `typed`, in either case, while there is room.
void completions_offer(Completions *found, const char *typed, const char *word);
void completions_clear(Completions *found);
