// Sends lines to named panes. Only the names are kept here; the lines are the listener's.
#include "panes.h"

#include <string.h>

#include "../internal.h"
#include "wend/text/print.h"

enum {
    MOST_PANES = 4
};

static void *create(G_GNUC_UNUSED Session *session) {
    return g_ptr_array_new_with_free_func(g_free);
}

static void destroy(void *names) {
    g_ptr_array_unref(names);
}

static gboolean is_same_name(const void *first, const void *second) {
    return g_ascii_strcasecmp(first, second) == 0;
}

static void emit(const Call *call, guint pane, const Line *line, bool from_game) {
    const GPtrArray *names = call->data;
    const bool is_only_copy = line && (!from_game || call->session->line_gagged);
    session_emit(call->session,
                 &(Event){.kind = EVENT_CHAT, .chat = {names->pdata[pane], line, is_only_copy}});
}

// Text that was taken from the trigger's line has the colours that it had there.
static void emit_text(const Call *call, guint pane, const char *text) {
    const char *found = call->line ? strstr(call->line->text, text) : NULL;
    if (!found) {
        g_autofree char *safe = text_printable(text);
        emit(call, pane, &(Line){safe, strlen(safe)}, false);
        return;
    }
    g_autoptr(GString) part = g_string_new(NULL);
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(StyleRun));
    size_t start = (size_t)(found - call->line->text);
    Line line = line_slice(call->line, start, start + strlen(text), part, runs);
    emit(call, pane, &line, true);
}

static bool run_chat(const Call *call, GError **error) {
    GPtrArray *names = call->data;
    const char *name = call->words[0], *text = call->words[1];
    if (!*name)
        return fail(error, "a chat pane needs a name");
    if (!text && !call->line)
        return fail(error, "outside a trigger, #chat needs the text to show");
    guint pane;
    if (!g_ptr_array_find_with_equal_func(names, name, is_same_name, &pane)) {
        if (names->len == MOST_PANES)
            return fail(error, "there are %d chat panes already; #unchat closes one", MOST_PANES);
        pane = names->len;
        g_ptr_array_add(names, g_strdup(name));
    }
    if (text)
        emit_text(call, pane, text);
    else
        emit(call, pane, call->line, true);
    return true;
}

static bool run_unchat(const Call *call, GError **error) {
    guint pane;
    if (!g_ptr_array_find_with_equal_func(call->data, call->words[0], is_same_name, &pane))
        return fail(error, "there is no chat pane {%s}", call->words[0]);
    emit(call, pane, NULL, false);
    g_ptr_array_remove_index(call->data, pane);
    return true;
}

static const Command commands[] = {
    {.name = "chat",
     .usage = "NAME [TEXT]",
     .summary = "Copy the trigger's line, or some text, to a pane above the game",
     .help = "The pane opens with its first line. Add a #gag to have the line only there.",
     .example = "#action {^\\w+ tells you} {#chat Tells}",
     .least = 1,
     .most = 2,
     .takes_rest = true,
     .run = run_chat},
    {.name = "unchat",
     .usage = "NAME",
     .summary = "Close a chat pane and forget its lines",
     .example = "#unchat Tells",
     .least = 1,
     .most = 1,
     .run = run_unchat},
    {0},
};

const Extension chat_extension = {.commands = commands, .create = create, .destroy = destroy};
