// Each #command is declared once. The prompt, #help, completion and the reference read this.
#pragma once

#include "wend/session/session.h"

// The arguments have been split, and then had captures and variables filled in.
typedef struct {
    Session *session;
    const char *const *words; // after the command's name; NULL-terminated
    unsigned count;
    const Line *line; // the line that fired the trigger, or NULL
    void *data;       // as given to session_add_commands
} Call;

typedef struct {
    const char *name;    // "walk", or two words: "map here"
    const char *usage;   // "TARGET"
    const char *summary; // one line
    const char *help;    // more, or NULL
    const char *example;
    unsigned least, most; // arguments
    bool takes_rest;      // the last argument takes the rest of the command, spaces and all
    unsigned verbatim;    // bit N set: argument N is a pattern or code, and nothing is filled in
    bool (*run)(const Call *call, GError **error);
} Command;

// `commands` ends with an entry that has no name, and outlives the session.
void session_add_commands(Session *session, const Command *commands, void *data);
