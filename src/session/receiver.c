// From the game's bytes to lines, prompts and messages. A line that fires nothing allocates
// nothing.
#include "rules.h"

#include "prompt_shape.h"
#include "wend/session/password.h"
#include "wend/text/print.h"
#include "wend/text/reader.h"
#include "wend/wire/message.h"

// How long an unfinished line that ends like a prompt waits for its rest.
#define PROMPT_PATIENCE (250 * MILLISECOND)

// Room for a part of a line.
typedef struct {
    GString *text;
    GArray *runs;
    Line line;
} Slice;

struct Receiver {
    Session *session;
    LineReader *reader;
    GString *decoded;
    GString *withheld; // bytes that may be the start of the password, repeated by the game
    Micros release_at;
    Slice prompt, answer;
    // A prompt with neither mark nor pattern is only a guess. Its triggers fire, but it stays the
    // start of a line until the player answers it.
    Micros guess_at;
    size_t guessed_length;
    char *learned_prompt; // the last guess with figures in it that the player answered, or NULL

    bool reading;
    bool text_arrived;    // in this read
    bool partial_shown;   // the listeners hold an unfinished line
    bool after_prompt;    // the next line end, if nothing comes before it, only ends the prompt
    bool mark_may_follow; // the last thing seen was a prompt known by its pattern
    bool charset_hinted;
};

static const Line *cut(Slice *slice, const Line *line, size_t start, size_t end) {
    slice->line = line_slice(line, start, end, slice->text, slice->runs);
    return &slice->line;
}

static void show(Session *session, EventKind kind, const Line *line) {
    line =
        rules_display(session->rules, (Subject){line, kind != EVENT_LINE}, kind == EVENT_PARTIAL);
    session_emit(session, &(Event){.kind = kind, .line = line});
}

static void show_and_trigger(Receiver *receiver, EventKind kind, const Line *line) {
    Session *session = receiver->session;
    receiver->guessed_length = 0;
    const Subject subject = {line, kind == EVENT_PROMPT};
    session->line_gagged = rules_gag(session->rules, subject);
    if (!session->line_gagged) {
        receiver->partial_shown = false;
        show(session, kind, line);
    }
    rules_run_actions(session->rules, subject);
}

static void end_prompt(Session *session, const Line *line, bool marked) {
    FOR_EACH_EXTENSION(extension, session) {
        if (extension->hooks->prompt)
            extension->hooks->prompt(line, marked, extension->state);
    }
    nav_prompt(session->nav, marked);
    interpreter_run_queued(session->interpreter);
}

static void handle_prompt(Receiver *receiver, const Line *line, bool marked) {
    receiver->after_prompt = true;
    receiver->mark_may_follow = !marked;
    show_and_trigger(receiver, EVENT_PROMPT, line);
    end_prompt(receiver->session, line, marked);
}

static size_t prompt_length(Receiver *receiver, const char *text, size_t length, bool unfinished) {
    const size_t known = rules_prompt_length(receiver->session->rules, text, length, unfinished);
    return known || !receiver->learned_prompt ? known
                                              : prompt_shape_length(receiver->learned_prompt, text);
}

// Handles the prompts that a line starts with, and returns their length.
static size_t take_prompts(Receiver *receiver, const Line *line, bool unfinished) {
    size_t taken = 0, length;
    while (
        (length = prompt_length(receiver, line->text + taken, line->length - taken, unfinished))) {
        handle_prompt(receiver, cut(&receiver->prompt, line, taken, taken + length), false);
        taken += length;
    }
    return taken;
}

static void on_line(const Line *line, void *data) {
    Receiver *receiver = data;
    Session *session = receiver->session;
    const size_t taken = take_prompts(receiver, line, false);
    if (taken)
        line = cut(&receiver->answer, line, taken, line->length);
    const bool only_ends_prompt = receiver->after_prompt && line->length == 0;
    receiver->after_prompt = receiver->mark_may_follow = false;
    if (only_ends_prompt)
        return;
    nav_line_begin(session->nav, line);
    show_and_trigger(receiver, EVENT_LINE, line);
    FOR_EACH_EXTENSION(extension, session) {
        if (extension->hooks->line_end)
            extension->hooks->line_end(line, extension->state);
    }
    nav_line_end(session->nav);
    interpreter_run_queued(session->interpreter);
}

static void release_withheld(Receiver *receiver, size_t length);

// A prompt counts even if the game wipes it within the same read.
static void on_erased(const Line *line, void *data) {
    take_prompts(data, line, true);
}

static void on_mark(void *data) {
    Receiver *receiver = data;
    release_withheld(receiver, receiver->withheld->len);
    const Line pending = line_reader_pending(receiver->reader);
    receiver->guess_at = NEVER;
    if (pending.length > 0) {
        handle_prompt(receiver, &pending, true);
        line_reader_drop(receiver->reader, pending.length);
        return;
    }
    // Nothing new to show, but the Nav counts answers by their marks.
    end_prompt(receiver->session, receiver->mark_may_follow ? &receiver->prompt.line : &pending,
               true);
    receiver->mark_may_follow = false;
}

static void take_text(Receiver *receiver, const char *bytes, size_t length) {
    Session *session = receiver->session;
    GString *decoded = g_string_truncate(receiver->decoded, 0);
    if (!charset_decode(session->charset, bytes, length, decoded) && !receiver->charset_hinted) {
        receiver->charset_hinted = true;
        session_notice(session,
                       "The game sent bytes that are not %s. If its text looks wrong, try "
                       "#set charset NAME, such as gbk, big5, latin1 or utf-8.",
                       charset_name(session->charset));
    }
    receiver->text_arrived = true;
    receiver->guess_at = NEVER;
    line_reader_feed(receiver->reader, decoded->str, decoded->len);
}

static void release_withheld(Receiver *receiver, size_t length) {
    GString *withheld = receiver->withheld;
    if (length) {
        take_text(receiver, withheld->str, length);
        g_string_erase(withheld, 0, (gssize)length);
    }
    receiver->release_at = withheld->len ? context_now(receiver->session->context) + SECOND : NEVER;
}

static void on_text(const char *bytes, size_t length, void *data) {
    Receiver *receiver = data;
    if (!receiver->withheld->len && !session_may_hear_password(receiver->session)) {
        take_text(receiver, bytes, length);
        return;
    }
    g_string_append_len(receiver->withheld, bytes, (gssize)length);
    release_withheld(receiver, session_mask_password(receiver->session, receiver->withheld));
}

static const GString *decode_message(Receiver *receiver, const char *bytes, size_t length) {
    GString *decoded = g_string_truncate(receiver->decoded, 0);
    charset_decode_message(receiver->session->charset, bytes, length, decoded);
    session_mask_password(receiver->session, decoded);
    return decoded;
}

static void on_gmcp(const char *bytes, size_t length, void *data) {
    Session *session = ((Receiver *)data)->session;
    const GString *text = decode_message(data, bytes, length);
    json_t *value;
    g_autofree char *package = gmcp_parse(text->str, text->len, &value);
    session_emit(session, &(Event){.kind = EVENT_GMCP, .gmcp = {package, value}});
    rules_queue_message(session->rules, "gmcp", package, value);
    nav_gmcp(session->nav, package, value);
    json_decref(value);
    interpreter_run_queued(session->interpreter);
}

static void on_msdp(const char *bytes, size_t length, void *data) {
    Session *session = ((Receiver *)data)->session;
    const GString *text = decode_message(data, bytes, length);
    json_t *variables = msdp_parse(text->str, text->len), *value;
    const char *name;
    json_object_foreach(variables, name, value) {
        if (session->guest)
            session->guest->msdp(name, value, session->guest_state);
        rules_queue_message(session->rules, "msdp", name, value);
        nav_msdp(session->nav, name, value);
    }
    json_decref(variables);
    interpreter_run_queued(session->interpreter);
}

static void on_mssp(const char *bytes, size_t length, void *data) {
    Session *session = ((Receiver *)data)->session;
    const GString *text = decode_message(data, bytes, length);
    json_decref(session->server_status);
    session->server_status = msdp_parse(text->str, text->len);
}

static void on_write(const char *bytes, size_t length, void *data) {
    const SessionHost *host = &((Receiver *)data)->session->host;
    host->write(bytes, length, host->data);
}

static void on_heard(const char *bytes, size_t length, bool inflated, void *data) {
    const SessionHost *host = &((Receiver *)data)->session->host;
    if (host->heard)
        host->heard(bytes, length, inflated, host->data);
}

static void on_echo(bool server_echoes, void *data) {
    ((Receiver *)data)->session->server_echoes = server_echoes;
}

static bool on_charset_offered(const char *name, void *data) {
    return session_accept_charset(((Receiver *)data)->session, name);
}

static void on_warning(const char *message, void *data) {
    session_error(((Receiver *)data)->session, "%s", message);
}

static void on_failure(const char *message, void *data) {
    const SessionHost *host = &((Receiver *)data)->session->host;
    on_warning(message, data);
    if (host->hang_up)
        host->hang_up(host->data);
}

WireListener receiver_wire_listener(Receiver *receiver) {
    return (WireListener){.write = on_write,
                          .text = on_text,
                          .heard = on_heard,
                          .prompt = on_mark,
                          .echo = on_echo,
                          .gmcp = on_gmcp,
                          .msdp = on_msdp,
                          .mssp = on_mssp,
                          .charset_offered = on_charset_offered,
                          .warning = on_warning,
                          .failed = on_failure,
                          .data = receiver};
}

static void await_guess(Receiver *receiver, const Line *pending) {
    if (pending->length < receiver->guessed_length) {
        receiver->guessed_length = 0;
        rules_end_line(receiver->session->rules);
    }
    if (pending->length > receiver->guessed_length &&
        ends_like_prompt(pending->text, pending->length))
        receiver->guess_at = context_now(receiver->session->context) + PROMPT_PATIENCE;
}

Micros receiver_deadline(const Receiver *receiver) {
    return MIN(receiver->guess_at, receiver->release_at);
}

static void end_read(Receiver *receiver);

static void guess_prompt(Receiver *receiver) {
    receiver->guess_at = NEVER;
    const Line pending = line_reader_pending(receiver->reader);
    const Line *guess = cut(&receiver->answer, &pending, receiver->guessed_length, pending.length);
    receiver->guessed_length = pending.length;
    rules_run_actions_early(receiver->session->rules, guess);
}

void receiver_run_due(Receiver *receiver) {
    if (receiver->release_at <= context_now(receiver->session->context)) {
        release_withheld(receiver, receiver->withheld->len);
        end_read(receiver);
    }
    if (receiver->guess_at <= context_now(receiver->session->context))
        guess_prompt(receiver);
}

// The game's answer must not be read as the rest of the prompt's line.
static void confirm_guess(Receiver *receiver) {
    const Line pending = line_reader_pending(receiver->reader);
    const bool is_status = is_status_prompt(pending.text, pending.length);
    if (receiver->reading || pending.length == 0)
        return;
    if (is_status) {
        g_free(receiver->learned_prompt);
        receiver->learned_prompt = g_strdup(pending.text);
    }
    if (pending.length != receiver->guessed_length)
        return;
    const Line *prompt = cut(&receiver->prompt, &pending, 0, pending.length);
    line_reader_drop(receiver->reader, pending.length);
    receiver->guessed_length = 0;
    receiver->partial_shown = false;
    rules_end_line(receiver->session->rules);
    show(receiver->session, EVENT_PROMPT, prompt);
}

static void handle_unfinished_line(Receiver *receiver) {
    Line pending = line_reader_pending(receiver->reader);
    const size_t taken = take_prompts(receiver, &pending, true);
    if (taken) {
        line_reader_drop(receiver->reader, taken);
        pending = line_reader_pending(receiver->reader);
    }
    if (pending.length > 0 || receiver->partial_shown)
        show(receiver->session, EVENT_PARTIAL, &pending);
    receiver->partial_shown = pending.length > 0;
    await_guess(receiver, &pending);
}

static void end_read(Receiver *receiver) {
    Session *session = receiver->session;
    if (receiver->text_arrived || line_reader_pending(receiver->reader).length == 0)
        handle_unfinished_line(receiver);
    FOR_EACH_EXTENSION(extension, session) {
        if (extension->hooks->read_end)
            extension->hooks->read_end(extension->state);
    }
    nav_read_end(session->nav);
    receiver->text_arrived = false;
}

static void receive(Session *session, void (*feed)(Wire *, const char *, size_t), const char *bytes,
                    size_t length) {
    session_enter(session);
    session->receiver->reading = true;
    feed(session->wire, bytes, length);
    end_read(session->receiver);
    session->receiver->reading = false;
    session_leave(session);
}

void session_receive(Session *session, const char *bytes, size_t length) {
    receive(session, wire_receive, bytes, length);
}

void session_receive_inflated(Session *session, const char *bytes, size_t length) {
    receive(session, wire_receive_inflated, bytes, length);
}

void receiver_finish(Receiver *receiver) {
    Session *session = receiver->session;
    release_withheld(receiver, receiver->withheld->len);
    if (line_reader_pending(receiver->reader).length > 0) {
        line_reader_feed(receiver->reader, "\n", 1);
        end_read(receiver);
    }
    receiver->guess_at = NEVER;
    line_reader_reset(receiver->reader);
    charset_reset(session->charset);
    wire_reset(session->wire);
    session->server_echoes = receiver->after_prompt = receiver->mark_may_follow = false;
}

void receiver_command_sent(Receiver *receiver) {
    confirm_guess(receiver);
    receiver->after_prompt = false;
}

bool receiver_is_reading(const Receiver *receiver) {
    return receiver->reading;
}

static Slice slice_new(void) {
    return (Slice){.text = g_string_new(NULL), .runs = g_array_new(false, false, sizeof(StyleRun))};
}

static void slice_clear(Slice *slice) {
    g_string_free(slice->text, true);
    g_array_unref(slice->runs);
}

Receiver *receiver_new(Session *session) {
    Receiver *receiver = g_new(Receiver, 1);
    const LineListener listener = {.line = on_line, .erased = on_erased, .data = receiver};
    *receiver = (Receiver){.session = session,
                           .reader = line_reader_new(&listener),
                           .guess_at = NEVER,
                           .withheld = g_string_new(NULL),
                           .release_at = NEVER,
                           .decoded = g_string_new(NULL),
                           .prompt = slice_new(),
                           .answer = slice_new()};
    return receiver;
}

void receiver_free(Receiver *receiver) {
    line_reader_free(receiver->reader);
    g_string_free(receiver->decoded, true);
    g_string_free(receiver->withheld, true);
    g_free(receiver->learned_prompt);
    slice_clear(&receiver->prompt);
    slice_clear(&receiver->answer);
    g_free(receiver);
}
