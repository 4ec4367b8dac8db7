// Runs command text: game commands, aliases, repeats and #commands.
#pragma once

#include "fill.h"
#include "internal.h"

enum {
    NESTING_LIMIT = 32,  // aliases, repeats, files and events, one within another
    STEP_LIMIT = 100000, // commands that one input may lead to, those written in files aside
    REPEAT_LIMIT = 1000,
};

// Shared, and immutable but for `parsed`, so that a trigger may remove itself while it runs.
struct Script {
    char *source;
    Scope *scope;       // the captures around it when it was kept
    const char *origin; // a class's name, or NULL
    const char *file;   // from interpreter_intern, or NULL
    unsigned line;
    bool is_whole_file;
    GPtrArray *parsed; // by statement, each #command that has run for a trigger
};

// Takes over `fields.source`, and refers to `fields.scope`.
Script *script_new(Script fields);
Script *script_ref(const Script *script);

Interpreter *interpreter_new(Session *session);
void interpreter_free(Interpreter *interpreter);
// A copy that lives as long as the session.
const char *interpreter_intern(Interpreter *interpreter, const char *text);

// Runs at once, up to the first command that fails. `line` is the one that fired it, or NULL.
bool interpreter_run(Interpreter *interpreter, const Script *script, Scope *scope, const Line *line,
                     GError **error);
// Queues a line that the player typed.
void interpreter_type(Interpreter *interpreter, const char *text);
// Queues kept commands as the player's own doing.
void interpreter_type_script(Interpreter *interpreter, const Script *script);
bool interpreter_has_queued(const Interpreter *interpreter);
void interpreter_run_queued(Interpreter *interpreter);

// Queues a command for the game on behalf of a handler.
bool call_send(const Call *call, const char *command, GError **error);

// files.c
// Drops the BOM and the comment lines, and makes every line end a line feed. Lines keep their
// numbers.
char *files_tidy(const char *text);
bool files_read(Session *session, const char *path, const char *origin, GError **error);
// Runs a new script, and then whatever it has raised.
bool files_run_now(Session *session, Script fields, GError **error);
