#include "commands.h"
#include "interpreter.h"

void session_host_guest(Session *session, const Guest *guest, void *state) {
    session->guest = guest;
    session->guest_state = state;
    session_add_extension(session, &guest->extension, state);
}

bool session_run_with(Session *session, const char *commands, GuestArguments arguments,
                      GError **error) {
    ScriptCapture captures[PATTERN_GROUP_LIMIT + 1] = {0};
    for (unsigned i = 0; i < arguments.count; i++)
        captures[i + 1].text = arguments.words[i];
    g_autoptr(Scope) scope =
        arguments.count ? scope_new(NULL, captures, arguments.count + 1) : NULL;
    g_autoptr(Script) script = script_new((Script){.source = g_strdup(commands)});
    session_enter(session);
    const bool ok = interpreter_run(session->interpreter, script, scope, arguments.line, error);
    session_leave(session);
    return ok;
}

bool session_call(Session *session, const char *name, GuestArguments arguments, GError **error) {
    Span rest = span_of(name + (*name == '#'));
    CommandChoice choice;
    if (!commands_choose(session, &rest, &choice, error))
        return false;
    const Command *command = choice.bound.command;
    if (!command || !span_is_empty(syntax_trim(rest)))
        return fail(error, "{%s} is not the name of a command", name);
    g_autoptr(GString) text = g_string_new("#");
    g_string_append(text, command->name);
    for (unsigned i = 0; i < arguments.count; i++) {
        const char *word = arguments.words[i];
        const size_t start = text->len;
        if (!command_is_verbatim(command, i)) {
            g_string_append_printf(text, " {%%%u}", i + 1);
            continue;
        }
        g_string_append_printf(text, " {%s}", word);
        if (syntax_lone_brace(span_of(word)) || syntax_lone_brace(span_of(text->str + start)))
            return fail(error, "argument %u of #%s has a brace without its pair", i + 1,
                        command->name);
    }
    return session_run_with(session, text->str, arguments, error);
}
