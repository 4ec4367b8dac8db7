#include "wend/session/completion.h"

#include <string.h>

#include "commands.h"
#include "help.h"
#include "rules.h"
#include "wend/map/record.h"

static bool starts_with(const char *word, const char *typed) {
    for (; *typed; word++, typed++)
        if (*word != *typed && g_ascii_tolower(*word) != g_ascii_tolower(*typed))
            return false;
    return true;
}

void completions_offer(Completions *found, const char *typed, const char *word) {
    if (*word && found->words->len < MOST_COMPLETIONS && starts_with(word, typed) &&
        !g_ptr_array_find_with_equal_func(found->words, word, g_str_equal, NULL))
        g_ptr_array_add(found->words, g_strdup(word));
}

void completions_clear(Completions *found) {
    g_clear_pointer(&found->words, g_ptr_array_unref);
}

static void offer_keys(Completions *found, const char *typed, GTree *tree) {
    for (GTreeNode *node = g_tree_node_first(tree); node; node = g_tree_node_next(node))
        completions_offer(found, typed, g_tree_node_key(node));
}

static void offer_aliases(const Session *session, Completions *found, const char *typed) {
    const GPtrArray *classes = rules_classes(session->rules);
    for (unsigned i = 0; i < classes->len; i++)
        offer_keys(found, typed, ((const RuleClass *)classes->pdata[i])->rules[RULE_ALIAS]);
}

// The first words of all commands, or the second words of a group's.
static void offer_commands(const Session *session, const Span *group, Completions *found,
                           const char *typed) {
    for (unsigned i = 0; i < session_command_count(session); i++) {
        const Command *command = session_command_at(session, i);
        g_auto(GStrv) words = g_strsplit(command->name, " ", 2);
        if (!group)
            completions_offer(found, typed, words[0]);
        else if (words[1] && command_is_in_group(command, *group))
            completions_offer(found, typed, words[1]);
    }
}

// A name comes from a game or a map, so it must not be able to end its argument or its command.
static void offer_name(Completions *found, const char *typed, const char *name, bool needs_group) {
    if (!starts_with(name, typed))
        return;
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *at = name; *at; at++) {
        if (g_ascii_iscntrl(*at))
            return;
        if (strchr("\\;{}$%", *at))
            g_string_append_c(word, '\\');
        g_string_append_c(word, *at);
    }
    if (needs_group && strchr(name, ' '))
        g_string_append_c(g_string_prepend_c(word, '{'), '}');
    completions_offer(found, "", word->str);
}

static void offer_markers(const Context *context, Completions *found, const char *typed,
                          bool needs_group) {
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    context_entries(context, ENTRY_MARKER, entries);
    for (unsigned i = 0; i < entries->len; i++)
        offer_name(found, typed, ((const ContextEntry *)entries->pdata[i])->name, needs_group);
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    map_records(context_map(context), RECORD_MARKER, records);
    for (unsigned i = 0; i < records->len; i++)
        offer_name(found, typed, ((const Record *)records->pdata[i])->key, needs_group);
}

static int compare_words(const void *a, const void *b) {
    return g_ascii_strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

// One pass over the rooms, with no index to build or to keep up. Rooms of one name share its text.
static void offer_rooms(const Map *map, Completions *found, const char *typed, bool needs_group) {
    const unsigned first = found->words->len;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const RoomId limit = map_id_limit(map);
    for (RoomId id = 1; id < limit && found->words->len < MOST_COMPLETIONS; id++) {
        const Room *room = map_room(map, id);
        if (room && starts_with(room->name, typed) && g_hash_table_add(seen, (char *)room->name))
            offer_name(found, typed, room->name, needs_group);
    }
    if (found->words->len > first)
        qsort(found->words->pdata + first, found->words->len - first, sizeof(char *),
              compare_words);
}

// A command's usage says whether it takes a place.
static bool takes_place(const Command *command) {
    return g_regex_match_simple("\\b(TARGET|ROOMS?|FROM|TO|KEPT)\\b|^SET \\[END", command->usage, 0,
                                0) ||
           g_str_equal(command->name, "map here") || g_str_equal(command->name, "map unmark");
}

static bool offer_arguments(Session *session, const Command *command, const char *line,
                            const char *arguments, Completions *found) {
    const char *typed = line + found->start;
    const bool is_first = typed == arguments;
    if (g_str_equal(command->name, "set")) {
        if (is_first)
            offer_keys(found, typed, session->settings);
        return is_first;
    }
    if (is_first && g_str_has_suffix(command->name, "alias"))
        offer_aliases(session, found, typed);
    else if (is_first && g_str_has_suffix(command->name, "variable"))
        offer_keys(found, typed, session->variables);
    if (!takes_place(command))
        return false;
    const bool takes_all = command->takes_rest && command->most == 1;
    if (takes_all)
        found->start = (size_t)(arguments - line);
    // A name in braces that are still open is replaced along with its brace.
    const char *brace = strrchr(arguments, '{');
    const bool is_open = brace && !strchr(brace, '}');
    if (is_open)
        found->start = (size_t)(brace - line);
    typed = line + found->start + is_open;
    offer_markers(session->context, found, typed, !takes_all);
    offer_rooms(context_map(session->context), found, typed, !takes_all);
    return found->words->len > 0;
}

// `name` is what follows the #, or `#help`.
static bool offer_for_command(Session *session, const char *line, const char *name,
                              Completions *found) {
    found->start = MAX(found->start, (size_t)(name - line));
    const char *typed = line + found->start;
    if (typed == name) {
        offer_commands(session, NULL, found, typed);
        return true;
    }
    Span rest = {name, typed};
    CommandChoice choice;
    if (!commands_choose(session, &rest, &choice, NULL))
        return false;
    const char *arguments = rest.start + strspn(rest.start, " ");
    arguments = MIN(arguments, typed);
    const Command *command = choice.bound.command;
    if (arguments == typed && (!command || !strchr(command->name, ' ')))
        offer_commands(session, &choice.group, found, typed);
    if (!command)
        return true;
    if (!g_str_equal(command->name, "help"))
        return offer_arguments(session, command, line, arguments, found);
    for (unsigned i = 0; arguments == typed && help_topic_name(i); i++)
        completions_offer(found, typed, help_topic_name(i));
    offer_for_command(session, line, arguments + (*arguments == '#'), found);
    return true;
}

// Where the last command starts, which may be inside another's braces.
static const char *last_statement(const char *line) {
    const char *start = line;
    for (const char *at = line; *at; at++) {
        if (*at == '\\' && at[1])
            at++;
        else if (*at == ';' || *at == '\n' || (*at == '{' && at[1] == '#'))
            start = at + 1;
    }
    return start + strspn(start, " ");
}

bool session_complete(Session *session, const char *line, Completions *found) {
    const char *statement = last_statement(line), *blank = strrchr(statement, ' ');
    const char *typed = blank ? blank + 1 : statement;
    *found = (Completions){(size_t)(typed - line), g_ptr_array_new_with_free_func(g_free)};
    if (*statement == '#')
        return offer_for_command(session, line, statement + 1, found);
    if (typed == statement)
        offer_aliases(session, found, typed);
    return false;
}
