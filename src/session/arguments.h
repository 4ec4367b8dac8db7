// A #command's arguments: cut from the source once, and filled in each time that it runs.
#pragma once

#include "commands.h"
#include "fill.h"

// A #command that has been looked up and cut into arguments.
typedef struct {
    BoundCommand bound;
    unsigned count;
    Span arguments[];
} Parsed;

// Room for the filled arguments of one #command.
typedef struct {
    GString *text;
    GPtrArray *words;
} Words;

// For g_free. The spans point into `rest`.
Parsed *parse_arguments(BoundCommand bound, Span rest, GError **error);
// Leaves the arguments in `words.words`, followed by NULL.
bool fill_words(const Session *session, const Scope *scope, const Parsed *parsed, Words words,
                GError **error);
void words_free(Words words);
