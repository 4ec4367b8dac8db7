#include "help.h"

#include <string.h>

#include "commands.h"

enum {
    PAGE_COLUMNS = 50, // what is left beside the map on an 80-column terminal
    TOPIC_COLUMNS = 10,
    NAME_COLUMNS = 16,
};

typedef struct {
    const char *label, *text;
} Row;

typedef struct {
    const char *name, *title;
    const char *members; // first words of commands, each with a blank on both sides
    const Row *rows;     // shown before the commands; may be NULL
} Topic;

static const Row basic_rows[] = {
    {"n;e;look", "; separates commands"},         {"#3 kill rat", "A number repeats one"},
    {"{a b; c}", "Braces group an argument"},     {"$name", "A variable's value"},
    {"#act", "Any unique start names a command"}, {0},
};

static const Row key_rows[] = {
    {"Tab", "Complete; Shift-Tab goes back"},
    {"Up, Down", "History that starts as typed"},
    {"Ctrl-R", "Search the history"},
    {"Ctrl-W, U, K", "Cut a word, to the start, the end"},
    {"Ctrl-Y, Alt-Y", "Put back a cut, or an older one"},
    {"Ctrl-_", "Undo"},
    {"Keypad", "Walk, while the line is empty"},
    {"PgUp, PgDn", "Scroll"},
    {"Ctrl-F, F4", "Search the text; select it"},
    {"Alt-N, P, 1-9", "Another world"},
    {"Esc", "Stop the walk or the scrolling"},
    {"F2, F3", "The map pane; the full map"},
    {"Ctrl-O", "Show or hide input (passwords)"},
    {"Ctrl-V", "Type the name of the next key"},
    {0},
};

// `#unNAME` goes where `#NAME` does. The last topic takes every command that no other names.
static const Topic topics[] = {
    {"basics", "Typing commands", " help set send showme read nop quit ", basic_rows},
    {"keys", "Keys and the input line", " macro press ", key_rows},
    {"walking", "Getting around", " walk tour explore sense path stop pause resume handle "},
    {"mapping", "The map and mazes", " map maze lattice grid "},
    {"routes", "What routes may use, for now",
     " tag require block avoid allow cost temp for into context "},
    {"triggers", "Reacting to the game",
     " action alias gag highlight substitute prompt event class once line test stats "},
    {"scripts", "Variables, timers and logic",
     " variable delay ticker if else elseif math loop foreach lua "},
    {"packs", "Teaching wend a game", " pack room step "},
    {"worlds", "Worlds, logs and the screen",
     " world session connect disconnect reconnect zap to all log chat gauge search select info "
     "gmcp msdp "},
    {"more", "Other commands", ""},
};

const char *help_topic_name(unsigned index) {
    return index < G_N_ELEMENTS(topics) ? topics[index].name : NULL;
}

static bool is_remover(const Command *command) {
    return g_str_has_prefix(command->name, "un");
}

static const Topic *topic_of(const Command *command) {
    const char *name = command->name + (is_remover(command) ? 2 : 0);
    g_autofree char *word = g_strdup_printf(" %.*s ", (int)strcspn(name, " "), name);
    const Topic *topic = topics;
    while (*topic->members && !strstr(topic->members, word))
        topic++;
    return topic;
}

const char *help_topic_title(unsigned index) {
    return topics[index].title;
}

unsigned help_topic_of(const Command *command) {
    return (unsigned)(topic_of(command) - topics);
}

// The text wraps in a column of its own, which a long label pushes down a line.
static void append_row(GString *page, const char *label, const char *text, int indent) {
    g_string_append(page, label);
    int column = (int)g_utf8_strlen(label, -1);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        const int width = (int)g_utf8_strlen(*word, -1);
        if (column >= indent && (word == words || column + 1 + width > PAGE_COLUMNS)) {
            g_string_append_c(page, '\n');
            column = 0;
        }
        const int gap = MAX(1, indent - column);
        g_string_append_printf(page, "%*s%s", gap, "", *word);
        column += gap + width;
    }
    g_string_append_c(page, '\n');
}

static void append_summary(GString *page, const Command *command) {
    g_autofree char *label = g_strconcat("#", command->name, NULL);
    append_row(page, label, command->summary, NAME_COLUMNS);
}

void help_show_group(Session *session, Span group) {
    GString *page = g_string_new(NULL);
    for (unsigned i = 0; i < session_command_count(session); i++) {
        if (command_is_in_group(session_command_at(session, i), group))
            append_summary(page, session_command_at(session, i));
    }
    session_show_listing(session, page, "");
}

static void append_overview_row(GString *page, const Session *session, const Topic *topic) {
    g_autoptr(GString) names = g_string_new(NULL);
    Span group = span_of("");
    for (unsigned i = 0; i < session_command_count(session); i++) {
        const Command *command = session_command_at(session, i);
        if (topic_of(command) != topic || is_remover(command) ||
            command_is_in_group(command, group))
            continue;
        group = (Span){command->name, strchrnul(command->name, ' ')};
        g_string_append_len(g_string_append(names, " #"), group.start, group.end - group.start);
    }
    if (names->len > 0)
        append_row(page, topic->name, names->str + 1, TOPIC_COLUMNS);
}

static void show_overview(Session *session) {
    GString *page = g_string_new(NULL);
    for (unsigned i = 0; i < G_N_ELEMENTS(topics); i++)
        append_overview_row(page, session, &topics[i]);
    g_string_append(page, "\n#help TOPIC or #help COMMAND tells more, as in\n"
                          "#help keys. #help WORDS searches.\n");
    session_show_listing(session, page, "");
}

static void show_topic(Session *session, const Topic *topic) {
    GString *page = g_string_new(NULL);
    g_string_append_printf(page, "%s\n", topic->title);
    for (const Row *row = topic->rows; row && row->label; row++)
        append_row(page, row->label, row->text, NAME_COLUMNS);
    for (unsigned i = 0; i < session_command_count(session); i++) {
        if (topic_of(session_command_at(session, i)) == topic)
            append_summary(page, session_command_at(session, i));
    }
    session_show_listing(session, page, "");
}

static void show_command(Session *session, const Command *command) {
    g_autofree char *synopsis = command_synopsis(command);
    GString *page = g_string_new(NULL);
    g_string_append_printf(page, "%s\n", synopsis);
    append_row(page, "", command->summary, 2);
    if (command->help)
        append_row(page, "", command->help, 2);
    if (command->example)
        g_string_append_printf(page, "Example: %s\n", command->example);
    g_string_append_printf(page, "See also: #help %s\n", topic_of(command)->name);
    session_show_listing(session, page, "");
}

static bool mentions(const char *name, const char *summary, const char *more, char **words) {
    g_autofree char *text = g_strjoin(" ", name, summary, more, NULL);
    while (*words && strcasestr(text, *words))
        words++;
    return !*words;
}

// The commands, keys and settings that mention every word.
static GString *search(const Session *session, const char *sought) {
    g_auto(GStrv) words = g_strsplit(sought, " ", -1);
    GString *page = g_string_new(NULL);
    for (unsigned i = 0; i < session_command_count(session); i++) {
        const Command *command = session_command_at(session, i);
        if (mentions(command->name, command->summary, command->help, words))
            append_summary(page, command);
    }
    for (unsigned i = 0; i < G_N_ELEMENTS(topics); i++) {
        for (const Row *row = topics[i].rows; row && row->label; row++)
            if (mentions(row->label, row->text, NULL, words))
                append_row(page, row->label, row->text, NAME_COLUMNS);
    }
    for (GTreeNode *node = g_tree_node_first(session->settings); node;
         node = g_tree_node_next(node)) {
        const Setting *setting = settings_declaration(node);
        g_autofree char *label = g_strconcat("#set ", setting->name, NULL);
        if (mentions(setting->name, setting->help, NULL, words))
            append_row(page, label, setting->help, NAME_COLUMNS);
    }
    return page;
}

static const Topic *topic_named(const char *name) {
    for (unsigned i = 0; i < G_N_ELEMENTS(topics); i++)
        if (g_ascii_strcasecmp(topics[i].name, name) == 0)
            return &topics[i];
    return NULL;
}

static bool explain(Session *session, const char *sought, GError **error) {
    Span rest = span_of(sought);
    CommandChoice choice;
    g_autoptr(GError) unknown = NULL;
    const bool named = commands_choose(session, &rest, &choice, &unknown);
    // Words after a command's name make it a search, unless that finds nothing.
    if (!named || !span_is_empty(syntax_trim(rest))) {
        g_autoptr(GString) found = search(session, sought);
        if (found->len > 0) {
            session_show_listing(session, g_steal_pointer(&found), "");
            return true;
        }
    }
    if (!named)
        return fail(error, "%s", unknown->message);
    if (choice.bound.command)
        show_command(session, choice.bound.command);
    else
        help_show_group(session, choice.group);
    return true;
}

static bool run_help(const Call *call, GError **error) {
    const char *sought = call->count ? call->words[0] + (call->words[0][0] == '#') : "";
    const Topic *topic = topic_named(sought);
    if (!*sought)
        show_overview(call->session);
    else if (topic)
        show_topic(call->session, topic);
    else
        return explain(call->session, sought, error);
    return true;
}

const Command help_commands[] = {
    {.name = "help",
     .usage = "[TOPIC|COMMAND|WORDS]",
     .summary = "List the topics, explain a topic or a command, or search",
     .example = "#help action",
     .most = 1,
     .takes_rest = true,
     .run = run_help},
    {0},
};
