#include "commands.h"

#include "wend/base/suggest.h"

#include <string.h>

// TinTin++ players' fingers know these, so they hold whatever other commands are added.
static const struct {
    const char *shortest, *name;
} habits[] = {
    {"ac", "action"},    {"al", "alias"},      {"del", "delay"},     {"sh", "showme"},
    {"var", "variable"}, {"hi", "highlight"},  {"su", "substitute"}, {"ti", "ticker"},
    {"cl", "class"},     {"unac", "unaction"}, {"unal", "unalias"},  {"unvar", "unvariable"},
};

static int compare_names(const void *a, const void *b) {
    return strcmp(((const BoundCommand *)a)->command->name,
                  ((const BoundCommand *)b)->command->name);
}

void session_add_commands(Session *session, const Command *commands, void *data) {
    for (; commands->name; commands++) {
        const BoundCommand bound = {commands, data};
        g_array_append_val(session->commands, bound);
    }
    g_array_sort(session->commands, compare_names);
}

unsigned session_command_count(const Session *session) {
    return session->commands->len;
}

const Command *session_command_at(const Session *session, unsigned index) {
    return g_array_index(session->commands, BoundCommand, index).command;
}

char *command_synopsis(const Command *command) {
    return g_strchomp(g_strconcat("#", command->name, " ", command->usage, NULL));
}

bool command_is_verbatim(const Command *command, unsigned argument) {
    return argument < 32 && command->verbatim >> argument & 1;
}

bool command_split_arguments(const Command *command, Span rest, GArray *spans, GError **error) {
    for (rest = syntax_trim(rest); !span_is_empty(rest) && spans->len <= command->most;) {
        Span word;
        if (command->takes_rest && spans->len + 1 == command->most) {
            word = syntax_unwrap(rest);
            rest.start = rest.end;
        } else {
            syntax_next_word(&rest, &word);
        }
        g_array_append_val(spans, word);
    }
    if (spans->len >= command->least && spans->len <= command->most)
        return true;
    g_autofree char *usage = command_synopsis(command);
    return fail(error, "usage: %s", usage);
}

Span commands_take_name(Span *rest) {
    *rest = syntax_trim(*rest);
    const char *start = rest->start;
    while (rest->start < rest->end && *rest->start != '{' && !g_ascii_isspace(*rest->start))
        rest->start++;
    return (Span){start, rest->start};
}

static int length_of(Span span) {
    return (int)(span.end - span.start);
}

static bool is_prefix(Span prefix, Span word) {
    return length_of(prefix) <= length_of(word) &&
           g_ascii_strncasecmp(prefix.start, word.start, length_of(prefix)) == 0;
}

static bool is_same(Span a, Span b) {
    return length_of(a) == length_of(b) && is_prefix(a, b);
}

static Span first_word(const Command *command) {
    return (Span){command->name, strchrnul(command->name, ' ')};
}

bool command_is_in_group(const Command *command, Span group) {
    return is_same(first_word(command), group);
}

// The word that is being chosen: the first with no group, else the second. Empty if it has none.
static Span word_to_choose(const Command *command, const Span *group) {
    const Span first = first_word(command);
    if (!group)
        return first;
    return span_of(*first.end && is_same(first, *group) ? first.end + 1 : "");
}

static void explain_miss(const Session *session, const Span *group, Span typed, GError **error) {
    g_autofree char *lead =
        group ? g_strdup_printf("#%.*s ", length_of(*group), group->start) : g_strdup("#");
    g_autofree char *word = span_copy(typed);
    g_autoptr(GStringChunk) offered = g_string_chunk_new(256);
    g_autoptr(GString) fitting = g_string_new(NULL);
    Suggestion suggestion = {.typed = word};
    Span previous = span_of("");
    for (unsigned i = 0; i < session->commands->len; i++) {
        const Span name = word_to_choose(session_command_at(session, i), group);
        if (span_is_empty(name) || is_same(name, previous))
            continue;
        previous = name;
        const char *copy = g_string_chunk_insert_len(offered, name.start, length_of(name));
        suggestion_offer(&suggestion, copy);
        if (*word && is_prefix(typed, name))
            g_string_append_printf(fitting, "%s%s%s", fitting->len ? ", " : "", lead, copy);
    }
    if (fitting->len)
        fail(error, "%s%s could be any of %s", lead, word, fitting->str);
    else if (suggestion.best)
        fail(error, "unknown command %s%s; did you mean %s%s?", lead, word, lead, suggestion.best);
    else
        fail(error, "unknown command %s%s; #help lists them all", lead, word);
}

// Orders a name against the start of one that was typed. 0 if the name starts so.
static int compare_start(const char *name, const Span *group, Span typed) {
    if (group) {
        const int order = strncmp(name, group->start, length_of(*group));
        if (order != 0 || name[length_of(*group)] != ' ')
            return order != 0 ? order : name[length_of(*group)] - ' ';
        name += length_of(*group) + 1;
    }
    const int order = *name - g_ascii_tolower(*typed.start);
    return order != 0 ? order : g_ascii_strncasecmp(name, typed.start, length_of(typed));
}

// Every trigger that fires comes here, so it is a binary search.
static unsigned first_starting(const Session *session, const Span *group, Span typed) {
    unsigned low = 0, high = session->commands->len;
    while (low < high) {
        const unsigned middle = (low + high) / 2;
        if (compare_start(session_command_at(session, middle)->name, group, typed) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The first command whose word is `typed`, or else is the only word to start with it.
static const BoundCommand *find(const Session *session, const Span *group, Span typed) {
    if (span_is_empty(typed))
        return NULL;
    const BoundCommand *found = NULL;
    bool ambiguous = false;
    for (unsigned i = first_starting(session, group, typed); i < session->commands->len; i++) {
        const BoundCommand *bound = &g_array_index(session->commands, BoundCommand, i);
        if (compare_start(bound->command->name, group, typed) != 0)
            break;
        const Span name = word_to_choose(bound->command, group);
        if (length_of(typed) == length_of(name))
            return bound;
        if (!found)
            found = bound;
        else if (!is_same(name, word_to_choose(found->command, group)))
            ambiguous = true;
    }
    return ambiguous ? NULL : found;
}

static Span spell_out_habit(Span typed) {
    for (unsigned i = 0; i < G_N_ELEMENTS(habits); i++) {
        const Span name = span_of(habits[i].name);
        if (is_prefix(span_of(habits[i].shortest), typed) && is_prefix(typed, name))
            return name;
    }
    return typed;
}

void session_address_worlds(Session *session, bool (*is_world)(const char *name, void *data),
                            void *data) {
    session->is_world = is_world;
    session->worlds = data;
}

bool commands_names_world(const Session *session, Span rest) {
    const Span typed = commands_take_name(&rest);
    g_autofree char *name = session->is_world ? span_copy(typed) : NULL;
    if (!name || !name[strspn(name, "0123456789")] || !session->is_world(name, session->worlds))
        return false;
    const BoundCommand *command = find(session, NULL, typed);
    return !command || !command_is_in_group(command->command, typed);
}

bool commands_choose(const Session *session, Span *rest, CommandChoice *choice, GError **error) {
    const Span typed = commands_take_name(rest);
    const BoundCommand *first = find(session, NULL, spell_out_habit(typed));
    if (!first) {
        explain_miss(session, NULL, typed, error);
        return false;
    }
    *choice = (CommandChoice){.group = first_word(first->command)};
    // A command of one word sorts before those of two that start with it.
    const bool stands_alone = !*choice->group.end;
    Span after = *rest;
    const Span second_typed = commands_take_name(&after);
    const BoundCommand *second = find(session, &choice->group, second_typed);
    // Where the first word is a command too, a shortened second word is its argument.
    if (second && stands_alone &&
        !is_same(second_typed, word_to_choose(second->command, &choice->group)))
        second = NULL;
    if (second) {
        choice->bound = *second;
        *rest = after;
    } else if (stands_alone) {
        choice->bound = *first;
    } else if (!span_is_empty(second_typed)) {
        explain_miss(session, &choice->group, second_typed, error);
        return false;
    }
    return true;
}
