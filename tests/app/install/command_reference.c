// command-reference FILE: writes docs/commands.md from the tables behind #help. It opens a world
// as the program does, on a terminal, so that every layer has added its commands and settings.
#include <locale.h>
#include <string.h>

#include "../../../src/session/commands.h"
#include "../../../src/session/help.h"
#include "client.h"
#include "wend/app/report.h"
#include "wend/app/subcommands.h"

static void append_text(GString *page, const char *text) {
    for (; *text; text++) {
        if (strchr("\\`*_<[|$", *text))
            g_string_append_c(page, '\\');
        g_string_append_c(page, *text);
    }
}

static void append_command(GString *page, const Command *command) {
    g_autofree char *synopsis = command_synopsis(command);
    g_string_append_printf(page, "\n### `%s`\n\n", synopsis);
    append_text(page, command->summary);
    g_string_append(page, ".\n");
    if (command->help) {
        append_text(g_string_append_c(page, '\n'), command->help);
        g_string_append_c(page, '\n');
    }
    if (command->example)
        g_string_append_printf(page, "\n    %s\n", command->example);
}

static void append_topic(GString *page, const Session *session, unsigned topic) {
    bool has_heading = false;
    for (unsigned i = 0; i < session_command_count(session); i++) {
        const Command *command = session_command_at(session, i);
        if (help_topic_of(command) != topic)
            continue;
        if (!has_heading)
            g_string_append_printf(page, "\n## %s\n", help_topic_title(topic));
        has_heading = true;
        append_command(page, command);
    }
}

static void append_settings(GString *page, const Session *session) {
    g_string_append(page, "\n## Settings\n\n`#set NAME VALUE` changes one.\n\n"
                          "| Setting | Default | Meaning |\n|---|---|---|\n");
    for (GTreeNode *node = g_tree_node_first(session->settings); node;
         node = g_tree_node_next(node)) {
        const Setting *setting = settings_declaration(node);
        g_string_append_printf(page, "| `%s` | ", setting->name);
        append_text(page, setting->initial);
        append_text(g_string_append(page, " | "), setting->help);
        g_string_append(page, " |\n");
    }
}

static bool write_page(const Session *session, const char *path, GError **error) {
    g_autoptr(GString) page = g_string_new(
        "# Commands and settings\n\n"
        "<!-- `./run docs` writes this page from the tables behind #help. Edit those. -->\n\n"
        "Words in capitals stand for your own, and those in square brackets may be left out.\n"
        "[Scripting](scripting.md) has the syntax.\n");
    for (unsigned topic = 0; help_topic_name(topic); topic++)
        append_topic(page, session, topic);
    append_settings(page, session);
    return g_file_set_contents(path, page->str, -1, error);
}

int main(int argc, char **argv) {
    setlocale(LC_CTYPE, "C.UTF-8");
    g_auto(PlayOptions) options = {0};
    if (!play_options_parse(&options, "FILE", NULL, NULL, &argc, &argv) || argc != 2)
        return STATUS_USAGE;
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) worlds = g_ptr_array_new(), maps = g_ptr_array_new();
    g_autoptr(GTree) by_name = g_tree_new((GCompareFunc)g_ascii_strcasecmp);
    Client client = {.worlds = worlds, .by_name = by_name, .maps = maps};
    client.ui = ui_new(&(UiHost){0}, &error);
    if (!client.ui)
        return report_failure("%s", error->message);

    const Remembered place = {.name = g_strdup("reference")};
    OpenWorld *world = open_world_new(&client, g_memdup2(&place, sizeof place),
                                      &(Destination){.recording = "/dev/null"}, &options, &error);
    const bool written = world && write_page(world->session, argv[1], &error);
    g_clear_pointer(&client.ui, ui_free);
    g_clear_pointer(&world, open_world_free);
    return written ? STATUS_DONE : report_failure("%s", error->message);
}
