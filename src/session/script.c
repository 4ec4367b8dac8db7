// Kept commands, shared between the rules and jobs that run them.
#include "interpreter.h"

Script *script_new(Script fields) {
    scope_ref(fields.scope);
    fields.parsed = NULL;
    return g_rc_box_dup(sizeof fields, &fields);
}

Script *script_ref(const Script *script) {
    return g_rc_box_acquire((Script *)script);
}

static void script_clear(void *box) {
    Script *script = box;
    g_free(script->source);
    g_clear_pointer(&script->parsed, g_ptr_array_unref);
    scope_unref(script->scope);
}

void script_free(Script *script) {
    if (script)
        g_rc_box_release_full(script, script_clear);
}

const char *script_source(const Script *script) {
    return script->source;
}
