// Statements and words are always cut from the source as the user wrote it. Captures and variables
// go into each word afterwards, and the result is only ever an argument or a command for the game.
#include "interpreter.h"

#include "arguments.h"
#include "keeper.h"
#include "rules.h"

#include <string.h>

enum {
    ERROR_LOCATED = 1 // the code of a GError whose message starts with a file and line
};

struct Frame {
    const Script *script;
    Scope *scope;
    const Line *line;
    bool typed;
    const char *alias; // the name of the one that this frame expands, or NULL
    const Frame *caller;
    const char *statement; // the one that is running
    unsigned line_number;  // of that statement
    unsigned place;        // of that statement in the frame
    GPtrArray *parsed;     // the script's, if the frame is all of a trigger's; else NULL
    const Span *arguments; // of the #command that is running
};

typedef struct {
    Script *script;
    Scope *scope;
    bool typed;
    unsigned depth; // of what raised it, so that a loop through events meets the nesting limit
    unsigned steps; // taken already in the session that handed it over; else 0
} Job;

struct Interpreter {
    Session *session;
    GQueue jobs;
    GStringChunk *names;
    unsigned depth, steps;
    Words spare; // empty while a command has it
};

static unsigned line_number_at(const Frame *frame, const char *at) {
    return frame->line_number + span_line_breaks((Span){frame->statement, at});
}

Script *script_keep(const Call *call, unsigned argument, GError **error) {
    if (argument >= call->count) {
        fail(error, "the commands to run are missing");
        return NULL;
    }
    const Frame *frame = call->frame;
    const Span source = frame->arguments[argument];
    return script_new((Script){.source = span_copy(source),
                               .scope = frame->scope,
                               .origin = call->origin,
                               .file = frame->script->file,
                               .line = line_number_at(frame, source.start)});
}

const ScriptCapture *call_captures(const Call *call, unsigned *count) {
    return scope_captures(call->frame->scope, count);
}

static void job_free(void *item) {
    Job *job = item;
    script_free(job->script);
    scope_unref(job->scope);
    g_free(job);
}

Interpreter *interpreter_new(Session *session) {
    Interpreter *interpreter = g_new0(Interpreter, 1);
    interpreter->session = session;
    interpreter->names = g_string_chunk_new(256);
    return interpreter;
}

void interpreter_free(Interpreter *interpreter) {
    words_free(interpreter->spare);
    g_queue_clear_full(&interpreter->jobs, job_free);
    g_string_chunk_free(interpreter->names);
    g_free(interpreter);
}

const char *interpreter_intern(Interpreter *interpreter, const char *text) {
    return g_string_chunk_insert_const(interpreter->names, text);
}

static bool send_command(Session *session, const Frame *frame, const char *text, GError **error) {
    if (frame->typed)
        nav_typed(session->nav, text);
    if (!sender_add(session->sender, text, false, error))
        return false;
    // The rest of a read was sent before this command, and must not pass for its answer.
    if (!receiver_is_reading(session->receiver))
        sender_flush(session->sender);
    return true;
}

bool call_send(const Call *call, const char *command, GError **error) {
    return send_command(call->session, call->frame, command, error);
}

static bool run_frame(Interpreter *interpreter, Frame frame, Span source, GError **error);

static bool check_alias_loop(const Frame *frame, const char *name, GError **error) {
    const Frame *first = frame;
    while (first && g_strcmp0(first->alias, name) != 0)
        first = first->caller;
    if (!first)
        return true;
    g_autoptr(GString) path = g_string_new(name);
    for (; frame && frame != first->caller; frame = frame->caller) {
        if (frame->alias)
            g_string_prepend(g_string_prepend(path, " > "), frame->alias);
    }
    return fail(error, "alias loop: %s (#send %s would go to the game)", path->str, name);
}

// %0 is all that follows the alias's name, and %1.. are its words.
static Scope *alias_scope(const Session *session, const Frame *frame, const Script *body, Span rest,
                          GError **error) {
    ScriptCapture captures[PATTERN_GROUP_LIMIT + 1];
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    Span word = rest;
    do {
        char *text = fill_in(session, frame->scope, word, error);
        if (!text)
            return NULL;
        captures[texts->len] = (ScriptCapture){.text = text};
        g_ptr_array_add(texts, text);
    } while (texts->len < G_N_ELEMENTS(captures) && syntax_next_word(&rest, &word));
    return scope_new(body->scope, captures, texts->len);
}

static bool run_alias(Interpreter *interpreter, const Frame *frame, const char *name,
                      const Script *body, Span rest, GError **error) {
    if (!check_alias_loop(frame, name, error))
        return false;
    g_autoptr(Scope) scope = alias_scope(interpreter->session, frame, body, rest, error);
    if (!scope)
        return false;
    Span source = span_of(body->source);
    g_autofree char *extended = NULL;
    if (!span_is_empty(rest) && !mentions_capture(body->source)) {
        // An alias that names none of its words has them added to its last command.
        while (source.end > source.start && strchr("; \t\n", source.end[-1]))
            source.end--;
        g_autofree char *signs = g_strnfill(scope_depth(scope), '%');
        extended =
            g_strdup_printf("%.*s %s0", (int)(source.end - source.start), source.start, signs);
        source = span_of(extended);
    }
    const Frame inner = {.script = body,
                         .scope = scope,
                         .line = frame->line,
                         .typed = frame->typed,
                         .alias = name,
                         .caller = frame,
                         .line_number = body->line};
    return run_frame(interpreter, inner, source, error);
}

static bool run_game_command(Interpreter *interpreter, const Frame *frame, Span statement,
                             GError **error) {
    Session *session = interpreter->session;
    Span rest = statement;
    while (rest.start < rest.end && !g_ascii_isspace(*rest.start))
        rest.start++;
    g_autofree char *name = span_copy((Span){statement.start, rest.start});
    const Script *alias = rules_find_alias(session->rules, name);
    if (alias)
        return run_alias(interpreter, frame, name, alias, syntax_trim(rest), error);
    if (session->guest && session->guest->has_alias(name, session->guest_state)) {
        g_autofree char *words = fill_in(session, frame->scope, syntax_trim(rest), error);
        return words && session->guest->run_alias(name, words, session->guest_state, error);
    }
    g_autofree char *text = fill_in(session, frame->scope, statement, error);
    return text && send_command(session, frame, text, error);
}

// Runs a part of the frame's current statement.
static bool run_within(Interpreter *interpreter, const Frame *frame, Span body, GError **error) {
    Frame inner = *frame;
    inner.alias = NULL;
    inner.parsed = NULL;
    inner.caller = frame;
    inner.line_number = line_number_at(frame, body.start);
    return run_frame(interpreter, inner, body, error);
}

static bool run_repeat(Interpreter *interpreter, const Frame *frame, Span rest, GError **error) {
    const Span number = commands_take_name(&rest), body = syntax_unwrap(rest);
    g_autofree char *digits = span_copy(number);
    int times;
    if (!parse_integer(digits, 0, REPEAT_LIMIT, &times, error)) {
        g_prefix_error(error, "cannot repeat: ");
        return false;
    }
    if (span_is_empty(body))
        return fail(error, "usage: #%d COMMAND", times);
    while (times-- > 0) {
        if (!run_within(interpreter, frame, body, error))
            return false;
    }
    return true;
}

static bool run_parsed(Interpreter *interpreter, Frame *frame, const Parsed *parsed,
                       GError **error) {
    Session *session = interpreter->session;
    const Command *command = parsed->bound.command;
    const Words words = interpreter->spare.text ? interpreter->spare
                                                : (Words){g_string_new(NULL), g_ptr_array_new()};
    interpreter->spare = (Words){0};
    bool ok = fill_words(session, frame->scope, parsed, words, error);
    frame->arguments = parsed->arguments;
    const Call call = {.session = session,
                       .words = (const char *const *)words.words->pdata,
                       .count = parsed->count,
                       .line = frame->line,
                       .data = parsed->bound.data,
                       .origin = frame->script->origin,
                       .frame = frame};
    ok = ok && command->run(&call, error);
    if (ok && frame->typed && !call.origin)
        keeper_note(session->keeper, command, &call, frame->scope != NULL);
    words_free(interpreter->spare);
    interpreter->spare = words;
    return ok;
}

static bool run_client_command(Interpreter *interpreter, Frame *frame, Span rest, GError **error) {
    Session *session = interpreter->session;
    // A pack means the same whatever worlds are open.
    const bool for_world = !frame->script->origin && commands_names_world(session, rest);
    GPtrArray *kept = for_world ? NULL : frame->parsed;
    if (kept && frame->place < kept->len && kept->pdata[frame->place])
        return run_parsed(interpreter, frame, kept->pdata[frame->place], error);
    if (syntax_is_left_open(rest))
        return fail(error, "a { is never closed (write \\{ for the character itself)");
    if (!for_world && !span_is_empty(rest) && g_ascii_isdigit(*rest.start))
        return run_repeat(interpreter, frame, rest, error);

    CommandChoice choice;
    Span to = span_of("to");
    if (!commands_choose(session, for_world ? &to : &rest, &choice, error))
        return false;
    if (!choice.bound.command) {
        help_show_group(session, choice.group);
        return true;
    }
    g_autofree Parsed *owned = parse_arguments(choice.bound, rest, error);
    const Parsed *parsed = owned;
    if (parsed && kept) {
        g_ptr_array_set_size(kept, (int)MAX(kept->len, frame->place + 1));
        kept->pdata[frame->place] = g_steal_pointer(&owned);
    }
    return parsed && run_parsed(interpreter, frame, parsed, error);
}

static bool run_statement(Interpreter *interpreter, Frame *frame, Span statement, GError **error) {
    const int shown = (int)MIN(statement.end - statement.start, 60);
    if (interpreter->depth > NESTING_LIMIT)
        return fail(error, "commands nest more than %d deep at: %.*s", NESTING_LIMIT, shown,
                    statement.start);
    const bool written_out = frame->script->is_whole_file && !frame->caller;
    if (!written_out && ++interpreter->steps > STEP_LIMIT)
        return fail(error, "one input led to more than %d commands; stopped at: %.*s", STEP_LIMIT,
                    shown, statement.start);
    if (*statement.start != '#')
        return run_game_command(interpreter, frame, statement, error);
    statement.start++;
    return run_client_command(interpreter, frame, statement, error);
}

static void locate_error(const Frame *frame, GError **error) {
    if (!frame->script->file || !error || !*error)
        return;
    if (!g_error_matches(*error, WEND_ERROR, ERROR_LOCATED))
        g_prefix_error(error, "%s:%u: ", frame->script->file, frame->line_number);
    (*error)->domain = WEND_ERROR;
    (*error)->code = ERROR_LOCATED;
}

static bool run_frame(Interpreter *interpreter, Frame frame, Span source, GError **error) {
    g_autoptr(Script) held = script_ref(frame.script);
    frame.script = held;
    frame.statement = source.start;
    interpreter->depth++;
    bool ok = true;
    for (Span statement; ok && syntax_next_statement(&source, &statement); frame.place++) {
        frame.line_number = line_number_at(&frame, statement.start);
        frame.statement = statement.start;
        ok = run_statement(interpreter, &frame, statement, error);
    }
    interpreter->depth--;
    if (!ok)
        locate_error(&frame, error);
    return ok;
}

bool interpreter_run(Interpreter *interpreter, const Script *script, Scope *scope, const Line *line,
                     GError **error) {
    if (interpreter->depth == 0)
        interpreter->steps = 0;
    if (line && !script->parsed)
        ((Script *)script)->parsed = g_ptr_array_new_with_free_func(g_free);
    const Frame frame = {.script = script,
                         .scope = scope,
                         .line = line,
                         .line_number = script->line,
                         .parsed = script->parsed};
    return run_frame(interpreter, frame, span_of(script->source), error);
}

static void queue_job(Interpreter *interpreter, Job job) {
    job.depth = interpreter->depth;
    session_enter(interpreter->session);
    g_queue_push_tail(&interpreter->jobs, g_memdup2(&job, sizeof job));
    session_leave(interpreter->session);
}

void script_run(Session *session, const Script *script, const ScriptCapture *captures,
                unsigned count) {
    Scope *scope = count ? scope_new(script->scope, captures, count) : scope_ref(script->scope);
    queue_job(session->interpreter, (Job){.script = script_ref(script), .scope = scope});
}

bool script_hand_over(const Call *call, unsigned argument, Session *target, GError **error) {
    const Frame *frame = call->frame;
    if (target == call->session)
        return run_within(target->interpreter, frame, frame->arguments[argument], error);
    GQueue *jobs = &target->interpreter->jobs;
    if (jobs->length >= STEP_LIMIT) {
        g_queue_clear_full(jobs, job_free);
        return fail(error, "worlds passed each other more than %d commands at once; stopped",
                    STEP_LIMIT);
    }
    const Interpreter *sender = call->session->interpreter;
    // Without the class and the file's name, which belong to the sender and may not last.
    const Script fields = {.source = span_copy(frame->arguments[argument]), .scope = frame->scope};
    const Job job = {.script = script_new(fields),
                     .scope = scope_ref(frame->scope),
                     .typed = frame->typed && !call->origin,
                     .depth = sender->depth,
                     .steps = MAX(sender->steps, 1)};
    g_queue_push_tail(jobs, g_memdup2(&job, sizeof job));
    return true;
}

void interpreter_type(Interpreter *interpreter, const char *text) {
    // A typed line is one line, whatever it holds. Enter alone is a command too.
    char *source = g_strstrip(g_strdelimit(g_strdup(text), "\r\n", ' '));
    queue_job(interpreter, (Job){.script = script_new((Script){.source = source}), .typed = true});
}

void interpreter_type_script(Interpreter *interpreter, const Script *script) {
    queue_job(
        interpreter,
        (Job){.script = script_ref(script), .scope = scope_ref(script->scope), .typed = true});
}

bool interpreter_has_queued(const Interpreter *interpreter) {
    const Session *session = interpreter->session;
    return interpreter->jobs.length > 0 ||
           (session->guest && session->guest->has_queued(session->guest_state));
}

void interpreter_run_queued(Interpreter *interpreter) {
    for (Job *job; (job = g_queue_pop_head(&interpreter->jobs)); job_free(job)) {
        const Script *script = job->script;
        const Frame frame = {.script = script,
                             .scope = job->scope,
                             .typed = job->typed,
                             .line_number = script->line};
        GError *error = NULL;
        interpreter->depth = job->depth;
        if (job->depth == 0 || job->steps)
            interpreter->steps = job->steps;
        if (job->typed && !*script->source)
            send_command(interpreter->session, &frame, "", &error);
        else
            run_frame(interpreter, frame, span_of(script->source), &error);
        interpreter->depth = 0;
        session_report(interpreter->session, error);
        // A loop that branches has more of itself waiting.
        if (interpreter->steps > STEP_LIMIT || job->depth >= NESTING_LIMIT)
            g_queue_clear_full(&interpreter->jobs, job_free);
    }
    if (interpreter->session->guest)
        interpreter->session->guest->run_queued(interpreter->session->guest_state);
}
