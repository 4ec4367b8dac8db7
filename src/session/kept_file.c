// The text of a kept file. Each of its commands stands alone: one that is broken or unknown costs
// no other, and is never dropped from the file.
#include "wend/session/kept.h"

#include "commands.h"
#include "interpreter.h"
#include "keeper.h"

#include <string.h>

#define FORMAT_LINE "// wend kept definitions, format "

enum {
    FORMAT = 1
};

static bool check_format(const char *path, const char *text, GError **error) {
    const char *line = strstr(text, FORMAT_LINE);
    const bool starts_line = line && (line == text || line[-1] == '\n');
    return !starts_line || g_ascii_strtoull(line + strlen(FORMAT_LINE), NULL, 10) <= FORMAT ||
           fail(error, "%s was written by a newer wend", path);
}

// A copy with comment lines blanked and every line end a line feed, byte for byte in place.
static char *without_comments(const char *text) {
    char *code = g_strdup(text);
    for (char *line = code; *line;) {
        const size_t length = strcspn(line, "\r\n");
        if (g_str_has_prefix(line + strspn(line, " \t"), "//"))
            memset(line, ' ', length);
        line += length;
        if (*line == '\r')
            *line = line[1] == '\n' ? ' ' : '\n';
        line += *line != '\0';
    }
    return code;
}

bool session_restore(Session *session, const char *path, const char *text, GError **error) {
    if (!check_format(path, text, error))
        return false;
    g_autofree char *code = files_tidy(text);
    const char *file = interpreter_intern(session->interpreter, path), *counted = code;
    unsigned line = 1;
    session->restoring = true;
    for (Span rest = span_of(code), statement; syntax_next_statement(&rest, &statement);) {
        line += span_line_breaks((Span){counted, statement.start});
        counted = statement.start;
        GError *failure = NULL;
        // A stray word would reach the game as the player's name.
        if (*statement.start != '#')
            fail(&failure, "%s:%u: this is no #command; start a comment with //", path, line);
        else
            files_run_now(session,
                          (Script){.source = span_copy(statement), .file = file, .line = line},
                          &failure);
        session_report(session, failure);
    }
    session->restoring = false;
    return true;
}

static bool is_one_statement(Span text) {
    Span statement;
    return syntax_next_statement(&text, &statement) && !syntax_next_statement(&text, &statement);
}

// `class` is the one that the statement is assigned to, or NULL.
static bool is_outdated(const Session *session, Span statement, const char *class) {
    CommandChoice choice;
    if (*statement.start++ != '#' || !commands_choose(session, &statement, &choice, NULL) ||
        !choice.bound.command)
        return false;
    const Command *command = choice.bound.command;
    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(Span));
    if (!command_split_arguments(command, statement, spans, NULL) || spans->len == 0)
        return false;
    const Span first = g_array_index(spans, Span, 0);
    g_autofree char *name =
        command_is_verbatim(command, 0) ? span_copy(first) : fill_in(session, NULL, first, NULL);
    if (name && g_str_equal(command->name, "class") && spans->len > 1) {
        g_autofree char *verb = span_copy(g_array_index(spans, Span, 1));
        const Span last = syntax_trim(g_array_index(spans, Span, spans->len - 1));
        if (!class && g_ascii_strcasecmp(verb, "assign") == 0)
            return is_one_statement(last) && is_outdated(session, last, name);
        if (!parse_switch(verb, &(bool){false}, NULL))
            return false;
    }
    g_autofree char *key = name ? definition_key(command, class, name, spans->len) : NULL;
    g_autofree char *whole_class = class_key(class);
    return key && (keeper_has_changed(session->keeper, key) ||
                   keeper_has_changed(session->keeper, whole_class));
}

// With its line, if it has one to itself.
static Span widen(Span statement, const char *earliest) {
    const char *start = statement.start, *end = statement.end + strspn(statement.end, " \t;");
    while (start > earliest && strchr(" \t", start[-1]))
        start--;
    const bool alone = (start == earliest || start[-1] == '\n') && *end == '\n';
    return alone ? (Span){start, end + 1} : statement;
}

static void append_changes(const Session *session, GString *out, const char *line_end) {
    for (const GList *link = keeper_changes(session->keeper)->head; link; link = link->next) {
        const KeptChange *change = link->data;
        if (!change->text)
            continue;
        if (out->len && !strchr("\r\n", out->str[out->len - 1]))
            g_string_append(out, line_end);
        g_string_append(g_string_append(out, change->text), line_end);
    }
}

char *session_merge_kept(const Session *session, const char *path, const char *text,
                         GError **error) {
    if (!check_format(path, text, error))
        return NULL;
    g_autofree char *code = without_comments(text);
    GString *out = g_string_new(NULL);
    size_t copied = 0, end = strlen(text);
    for (Span rest = span_of(code), statement; syntax_next_statement(&rest, &statement);) {
        // An open brace takes all that follows it, so what is new goes before.
        if (syntax_is_left_open(statement)) {
            end = statement.start - code;
        } else if (is_outdated(session, statement, NULL)) {
            const Span cut = widen(statement, code + copied);
            g_string_append_len(out, text + copied, cut.start - code - (gssize)copied);
            copied = cut.end - code;
        }
    }
    g_string_append_len(out, text + copied, (gssize)(end - copied));
    append_changes(session, out, strstr(text, "\r\n") ? "\r\n" : "\n");
    g_string_append(out, text + end);
    if (!*text && out->len)
        g_string_prepend(out, FORMAT_LINE "1\n// What you define at the prompt is saved here. You "
                                          "may edit this file, even while playing.\n");
    return g_string_free(out, false);
}
