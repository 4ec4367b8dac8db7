// Notes the definitions that are typed; see wend/session/kept.h.
#pragma once

#include "internal.h"

Keeper *keeper_new(Session *session);
void keeper_free(Keeper *keeper);
// A typed command has succeeded. `has_captures`: it ran inside an alias.
void keeper_note(Keeper *keeper, const Command *command, const Call *call, bool has_captures);
// A definition that holds this text is not kept. Only a digest of it stays in memory.
void keeper_note_password(Keeper *keeper, const char *password);

// What a later definition must share with this one to replace it. NULL if the command, with this
// many arguments, defines nothing. `class` may be NULL. The caller frees it.
char *definition_key(const Command *command, const char *class, const char *name, unsigned count);
// How the keys of a class's definitions start, for g_free. A change with this key removes them all.
char *class_key(const char *class);

typedef struct {
    char *key;
    char *text; // the command that defines it; NULL if it has been removed
} KeptChange;

// KeptChange pointers, oldest first, one for a key.
const GQueue *keeper_changes(const Keeper *keeper);
bool keeper_has_changed(const Keeper *keeper, const char *key);
