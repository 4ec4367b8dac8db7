#include "headless.h"

#include <unistd.h>

#include "input.h"
#include "json.h"
#include "output.h"
#include "wend/app/report.h"
#include "wend/text/print.h"

struct Headless {
    HeadlessHost host;
    Session *session;
    Output *output;
    Input *input;
    bool json, colours;
    GString *prompt; // as text: what has been written of a line that is still open
};

static void close_prompt(Headless *headless) {
    if (headless->prompt->len)
        g_string_append_c(output_buffer(headless->output), '\n');
    g_string_truncate(headless->prompt, 0);
}

// What was shown as a prompt may turn out to be the start of a line, and is not shown twice.
static void write_game_text(Headless *headless, const Line *line) {
    GString *out = output_buffer(headless->output);
    const GString *prompt = headless->prompt;
    if (prompt->len && line->length > prompt->len && g_str_has_prefix(line->text, prompt->str)) {
        g_string_append(out, line->text + prompt->len);
        g_string_truncate(headless->prompt, 0);
        return;
    }
    close_prompt(headless);
    if (headless->colours)
        line_append_ansi(line, out);
    else
        g_string_append_len(out, line->text, (gssize)line->length);
}

static void write_notice(Headless *headless, const char *text) {
    close_prompt(headless);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *shown = text_printable(*line);
        g_string_append_printf(output_buffer(headless->output), "%s\n", shown);
    }
}

static void write_walk(Headless *headless, const WalkReport *walk) {
    g_autofree char *text = g_strconcat("Walk ", walk_result_name(walk->result),
                                        walk->reason ? ": " : ".", walk->reason, NULL);
    write_notice(headless, text);
}

static void write_text(const Event *event, void *data) {
    Headless *headless = data;
    switch (event->kind) {
    case EVENT_LINE:
        write_game_text(headless, event->line);
        g_string_append_c(output_buffer(headless->output), '\n');
        break;
    case EVENT_PROMPT:
        write_game_text(headless, event->line);
        g_string_assign(headless->prompt, event->line->text);
        break;
    case EVENT_WALK:
        write_walk(headless, event->walk);
        break;
    case EVENT_NOTICE:
        write_notice(headless, event->text);
        break;
    case EVENT_ERROR:
        close_prompt(headless);
        output_flush(headless->output);
        report_failure("%s", event->text);
        break;
    default:
        break;
    }
}

static void write_json(const Event *event, void *data) {
    const Headless *headless = data;
    if (headless->session)
        event_append_json(event, context_map(session_context(headless->session)),
                          output_buffer(headless->output));
}

static void on_stalled(bool stalled, void *data) {
    const Headless *headless = data;
    if (headless->input)
        input_pause(headless->input, stalled);
    headless->host.stalled(stalled, headless->host.data);
}

static void on_closed(const char *failure, void *data) {
    const Headless *headless = data;
    headless->host.closed(failure, headless->host.data);
}

static void on_line(const char *line, void *data) {
    const Headless *headless = data;
    headless->host.type(line, headless->host.data);
}

static void on_refused(const char *reason, void *data) {
    Headless *headless = data;
    session_error(headless->session, "%s", reason);
    headless_flush(headless);
}

Headless *headless_new(bool json, const HeadlessHost *host) {
    Headless *headless = g_new(Headless, 1);
    *headless = (Headless){.host = *host,
                           .output = output_new(&(OutputListener){on_stalled, on_closed, headless}),
                           .json = json,
                           .colours = isatty(STDOUT_FILENO) && !g_getenv("NO_COLOR"),
                           .prompt = g_string_new(NULL)};
    return headless;
}

void headless_free(Headless *headless) {
    output_free(headless->output);
    g_string_free(headless->prompt, TRUE);
    g_free(headless);
}

void headless_watch(Headless *headless, Session *session) {
    headless->session = session;
    session_listen(session, headless->json ? write_json : write_text, headless);
}

void headless_start_input(Headless *headless) {
    if (!headless->input)
        headless->input = input_new(&(InputListener){on_line, on_refused, headless});
}

void headless_flush(Headless *headless) {
    if (headless->input)
        input_hide(headless->input, session_input_is_secret(headless->session));
    output_flush(headless->output);
}

void headless_stop(Headless *headless) {
    g_clear_pointer(&headless->input, input_free);
    headless->session = NULL;
    close_prompt(headless);
    output_flush(headless->output);
}

bool headless_is_drained(const Headless *headless) {
    return output_is_drained(headless->output);
}
