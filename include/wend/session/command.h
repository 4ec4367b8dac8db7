// Each #command is declared once. The prompt, #help, completion and the reference read this.
#pragma once

#include "wend/session/session.h"

typedef struct Frame Frame;

// The arguments have been split, and then had captures and variables filled in.
typedef struct {
    Session *session;
    const char *const *words; // after the command's name; NULL-terminated
    unsigned count;
    const Line *line; // the line that fired the trigger, or NULL
    void *data;       // as given to session_add_commands
    // The pack or class that the running trigger or file belongs to; NULL for the user. It lives
    // as long as the session.
    const char *origin;
    const Frame *frame; // the interpreter's own
} Call;

// Whether what a command defines is saved with the world when it is typed. The command named "un"
// plus its name removes the definition again, and needs no flag.
typedef enum {
    KEEP_NEVER,
    KEEP_BY_NAME,          // `#alias NAME ...`: one for each first argument, when more follow it
    KEEP_BY_NAME_ANY_CASE, // the same, where the name's letter case does not matter
    KEEP_EACH,             // `#gag PATTERN`: the first argument alone is a definition
    KEEP_LATEST,           // there is just one, and any arguments replace it
} Keep;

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
    Keep keep;
} Command;

// `commands` ends with an entry that has no name, and outlives the session.
void session_add_commands(Session *session, const Command *commands, void *data);

// Makes `#NAME ...` mean `#to NAME ...` where NAME is a world's, and no command's in full.
void session_address_worlds(Session *session, bool (*is_world)(const char *name, void *data),
                            void *data);

// For help and completion: every command, in the order of their names.
unsigned session_command_count(const Session *session);
const Command *session_command_at(const Session *session, unsigned index);

// Readers for the values of arguments and settings. The error quotes the text.
bool parse_switch(const char *text, bool *on, GError **error); // on, off, yes, no, true, false
bool parse_integer(const char *text, int least, int most, int *number, GError **error);
bool parse_seconds(const char *text, Micros *duration, GError **error); // "0.5"; not negative
