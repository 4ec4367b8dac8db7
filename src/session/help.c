#include "commands.h"

#include <string.h>

static void append_summary(GString *listing, const Command *command) {
    g_string_append_printf(listing, "#%-15s %s\n", command->name, command->summary);
}

void help_show_group(Session *session, Span group) {
    GString *listing = g_string_new(NULL);
    for (unsigned i = 0; i < session_command_count(session); i++) {
        if (command_is_in_group(session_command_at(session, i), group))
            append_summary(listing, session_command_at(session, i));
    }
    session_show_listing(session, listing, "");
}

static void show_command(Session *session, const Command *command) {
    g_autofree char *synopsis = command_synopsis(command);
    GString *page = g_string_new(NULL);
    g_string_append_printf(page, "%s\n%s\n", synopsis, command->summary);
    if (command->help)
        g_string_append_printf(page, "%s\n", command->help);
    if (command->example)
        g_string_append_printf(page, "Example: %s\n", command->example);
    session_show_listing(session, page, "");
}

static bool mentions(const Command *command, const char *words) {
    g_autofree char *text = g_strjoin(" ", command->name, command->summary, command->help, NULL);
    return strcasestr(text, words) != NULL;
}

static GString *search(const Session *session, const char *words) {
    GString *listing = g_string_new(NULL);
    for (unsigned i = 0; i < session_command_count(session); i++) {
        if (mentions(session_command_at(session, i), words))
            append_summary(listing, session_command_at(session, i));
    }
    return listing;
}

static bool run_help(const Call *call, GError **error) {
    Session *session = call->session;
    const char *topic = call->count ? call->words[0] + (call->words[0][0] == '#') : "";
    Span rest = span_of(topic);
    CommandChoice choice;
    g_autoptr(GError) unknown = NULL;
    if (commands_choose(session, &rest, &choice, &unknown)) {
        if (choice.bound.command)
            show_command(session, choice.bound.command);
        else
            help_show_group(session, choice.group);
        return true;
    }
    GString *listing = search(session, topic);
    if (listing->len == 0) {
        g_string_free(listing, true);
        return fail(error, "%s", unknown->message);
    }
    g_string_append(listing, "#help COMMAND tells more, and #help WORDS searches.\n");
    session_show_listing(session, listing, "");
    return true;
}

const Command help_commands[] = {
    {.name = "help",
     .usage = "[COMMAND|WORDS]",
     .summary = "List the commands, explain one, or search them",
     .example = "#help action",
     .most = 1,
     .takes_rest = true,
     .run = run_help},
    {0},
};
