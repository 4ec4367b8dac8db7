// The table of #commands, and finding one by what was typed.
#pragma once

#include "internal.h"
#include "syntax.h"

typedef struct {
    const Command *command;
    void *data;
} BoundCommand;

typedef struct {
    BoundCommand bound; // no command if only the first word of some two-word commands was given
    Span group;         // the first word, in full
} CommandChoice;

// Takes a name off the front of *rest, up to a blank or a brace.
Span commands_take_name(Span *rest);
// Takes a command's name, of one or two words and perhaps shortened, off the front of *rest.
bool commands_choose(const Session *session, Span *rest, CommandChoice *choice, GError **error);
// Whether `rest` starts with the name of a world, where a command's would be.
bool commands_names_world(const Session *session, Span rest);
// Appends the Span of each argument, and fails if they are too few or too many.
bool command_split_arguments(const Command *command, Span rest, GArray *spans, GError **error);
bool command_is_verbatim(const Command *command, unsigned argument);
bool command_is_in_group(const Command *command, Span group);
// "#walk TARGET", for g_free.
char *command_synopsis(const Command *command);

// help.c
void help_show_group(Session *session, Span group);
