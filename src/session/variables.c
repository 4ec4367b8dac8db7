#include "internal.h"

GTree *variables_new(void) {
    return g_tree_new_full(compare_keys, NULL, g_free, g_free);
}

const char *session_variable(const Session *session, const char *name) {
    return g_tree_lookup(session->variables, name);
}

static gboolean append_variable(void *name, void *value, void *listing) {
    g_string_append_printf(listing, "#variable {%s} {%s}\n", (char *)name, (char *)value);
    return false;
}

static bool run_variable(const Call *call, GError **error) {
    GTree *variables = call->session->variables;
    const char *name = call->words[0];
    if (call->count == 2) {
        if (!*name)
            return fail(error, "a variable needs a name");
        g_tree_replace(variables, g_strdup(name), g_strdup(call->words[1]));
        return true;
    }
    if (name && !g_tree_lookup(variables, name))
        return fail_unknown(error, "variable", name, variables);
    GString *listing = g_string_new(NULL);
    if (name)
        append_variable((char *)name, g_tree_lookup(variables, name), listing);
    else
        g_tree_foreach(variables, append_variable, listing);
    session_show_listing(call->session, listing, "You have no #variable.");
    return true;
}

static bool run_unvariable(const Call *call, GError **error) {
    GTree *variables = call->session->variables;
    return g_tree_remove(variables, call->words[0]) ||
           fail_unknown(error, "variable", call->words[0], variables);
}

const Command variable_commands[] = {
    {.name = "variable",
     .usage = "[NAME [VALUE]]",
     .summary = "Set a variable, or list them",
     .help = "$NAME or ${NAME} then stands for its text, which is never run as commands.",
     .example = "#variable target rat",
     .most = 2,
     .takes_rest = true,
     .keep = KEEP_BY_NAME,
     .run = run_variable},
    {.name = "unvariable",
     .usage = "NAME",
     .summary = "Remove a variable",
     .example = "#unvariable target",
     .least = 1,
     .most = 1,
     .run = run_unvariable},
    {0},
};
