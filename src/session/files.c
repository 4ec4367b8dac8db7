// Command files and packs.
#include "rules.h"

#include <string.h>

#include "wend/base/bom.h"

char *files_tidy(const char *text) {
    text += bom_size(text, strlen(text));
    GString *out = g_string_new(NULL);
    while (*text) {
        const size_t length = strcspn(text, "\r\n");
        if (strncmp(text + strspn(text, " \t"), "//", 2) != 0)
            g_string_append_len(out, text, (gssize)length);
        g_string_append_c(out, '\n');
        text += length;
        text += text[0] == '\r' && text[1] == '\n' ? 2 : text[0] != '\0';
    }
    return g_string_free(out, false);
}

// What would spoil the whole file is found before any of it runs.
static bool check(const char *file, const char *source, GError **error) {
    const char *bad;
    if (g_str_has_prefix(source, "\xff\xfe") || g_str_has_prefix(source, "\xfe\xff"))
        return fail(error, "%s: the file is UTF-16; save it as UTF-8", file);
    if (!g_utf8_validate(source, -1, &bad))
        return fail(error, "%s:%u: the file is not UTF-8; save it as UTF-8, whatever the game uses",
                    file, span_line_breaks((Span){source, bad}) + 1);
    bad = syntax_lone_brace(span_of(source));
    return !bad || fail(error, "%s:%u: a %c is never %s (write \\%c for the character itself)",
                        file, span_line_breaks((Span){source, bad}) + 1, *bad,
                        *bad == '{' ? "closed" : "opened", *bad);
}

bool files_run_now(Session *session, Script fields, GError **error) {
    g_autoptr(Script) script = script_new(fields);
    session_enter(session);
    const bool ok = interpreter_run(session->interpreter, script, NULL, NULL, error);
    session_leave(session);
    return ok;
}

static bool run_text(Session *session, const char *file, const char *text, const char *origin,
                     GError **error) {
    g_autofree char *source = files_tidy(text);
    if (!check(file, source, error))
        return false;
    const Script fields = {.source = g_steal_pointer(&source),
                           .origin = origin,
                           .file = interpreter_intern(session->interpreter, file),
                           .line = 1,
                           .is_whole_file = true};
    GPtrArray *open = session->rules->open_classes;
    const unsigned opened_before = open->len;
    session_enter(session);
    const bool ok = files_run_now(session, fields, error);
    g_ptr_array_set_size(open, (int)MIN(open->len, opened_before));
    session_leave(session);
    return ok;
}

static bool is_for_guest(const Session *session, const char *path) {
    const char *suffix = strrchr(path, '.');
    return session->guest && suffix && g_ascii_strcasecmp(suffix, session->guest->file_suffix) == 0;
}

bool files_read(Session *session, const char *path, const char *origin, GError **error) {
    if (is_for_guest(session, path)) {
        session_enter(session);
        const bool ok = session->guest->run_file(path, session->guest_state, error);
        session_leave(session);
        return ok;
    }
    g_autofree char *text = session->host.read_file(path, error, session->host.data);
    return text && run_text(session, path, text, origin, error);
}

bool session_run_command(Session *session, const char *text, GError **error) {
    if (!g_utf8_validate(text, -1, NULL))
        return fail(error, "the command is not UTF-8");
    return files_run_now(session, (Script){.source = files_tidy(text)}, error);
}

bool session_run_file(Session *session, const char *path, GError **error) {
    return files_read(session, path, NULL, error);
}

static bool is_loaded(const Session *session, const char *pack) {
    const RuleClass *class = rules_find_class(session->rules, pack);
    return class && class->pack_loaded;
}

bool session_load_pack(Session *session, const char *name, GError **error) {
    if (is_loaded(session, name))
        return true;
    g_autofree char *text = session->host.read_pack(name, error, session->host.data);
    if (!text)
        return false;
    RuleClass *class = rules_class(session->rules, name);
    class->pack_loaded = true; // already, since packs may load each other
    g_autofree char *label = g_strconcat("pack ", name, NULL);
    // A pack means the same whatever class is open around it.
    Rules *rules = session->rules;
    const Terms terms = rules->terms;
    GPtrArray *open = rules->open_classes;
    rules->terms = (Terms){0};
    rules->open_classes = g_ptr_array_new();
    const bool ok = run_text(session, label, text, class->name, error);
    g_ptr_array_unref(rules->open_classes);
    rules->open_classes = open;
    rules->terms = terms;
    if (!ok) {
        // Half a pack would misread the game, and would stand in the way of the mended one.
        rules_clear_class(class);
        class->pack_loaded = false;
    }
    return class->pack_loaded;
}

bool session_reload_pack(Session *session, const char *name, GError **error) {
    RuleClass *class = rules_class(session->rules, name);
    rules_clear_class(class);
    class->pack_loaded = false;
    class->on = true;
    return session_load_pack(session, name, error);
}

static bool run_read(const Call *call, GError **error) {
    return files_read(call->session, call->words[0], call->origin, error);
}

static bool run_pack(const Call *call, GError **error) {
    return session_load_pack(call->session, call->words[0], error);
}

// The names are verbatim so that game text can never choose a file.
const Command file_commands[] = {
    {.name = "read",
     .usage = "FILE",
     .summary = "Run the commands in a file, or a .lua script",
     .help = "The file is UTF-8. Braces may span lines, and a line that starts with // is a "
             "comment. It stops at the first command that fails.",
     .example = "#read hunting.wend",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .verbatim = 1 << 0,
     .run = run_read},
    {.name = "pack",
     .usage = "NAME",
     .summary = "Load the pack of triggers that reads a kind of game",
     .help = "A pack is loaded once, into a class of its own: see #class.",
     .example = "#pack diku",
     .least = 1,
     .most = 1,
     .verbatim = 1 << 0,
     .run = run_pack},
    {0},
};
