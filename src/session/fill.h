// Captures, and filling them and variables into text that has already been parsed.
#pragma once

#include "syntax.h"
#include "wend/session/script.h"

enum {
    FILL_LIMIT = 1 << 20 // bytes in one argument or game command
};

// The captures of one trigger or alias, and of those that it was defined in. Immutable and shared;
// NULL is the scope with none.
typedef struct Scope Scope;

Scope *scope_new(Scope *outer, const ScriptCapture *captures, unsigned count);
Scope *scope_ref(Scope *scope);
void scope_unref(Scope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scope, scope_unref)
unsigned scope_depth(const Scope *scope);
const ScriptCapture *scope_captures(const Scope *scope, unsigned *count);

bool mentions_capture(const char *source);
// Appends to `out` what fill_in gives.
bool fill_into(const Session *session, const Scope *scope, Span source, GString *out,
               GError **error);
// One pass: what is put in is not looked at again. NULL on error.
char *fill_in(const Session *session, const Scope *scope, Span source, GError **error);
