#include "transcript.h"

#include <string.h>

#include "theme.h"
#include "wend/session/wording.h"
#include "wend/text/print.h"

struct Transcript {
    Scrollback *closed;
    // The open line: a prompt, or the start of a line that the game has yet to finish.
    GString *text;
    GArray *runs;
    bool is_prompt;
    // The start of the game's unfinished line, which an echoed command has closed here already.
    GString *answered;
    bool awaits_prompt; // the latest command was echoed at a prompt, and no other has come yet
    GQueue steps_ahead; // of char *: sent meanwhile
};

Transcript *transcript_new(void) {
    return transcript_new_within(GAME_SCROLLBACK);
}

Transcript *transcript_new_within(ScrollbackLimits limits) {
    Transcript *transcript = g_new0(Transcript, 1);
    transcript->closed = scrollback_new(limits);
    transcript->text = g_string_new(NULL);
    transcript->answered = g_string_new(NULL);
    transcript->runs = g_array_new(false, false, sizeof(StyleRun));
    return transcript;
}

void transcript_free(Transcript *transcript) {
    scrollback_free(transcript->closed);
    g_string_free(transcript->text, true);
    g_string_free(transcript->answered, true);
    g_array_unref(transcript->runs);
    g_queue_clear_full(&transcript->steps_ahead, g_free);
    g_free(transcript);
}

static Line open_line(const Transcript *transcript) {
    return (Line){transcript->text->str, transcript->text->len,
                  (const StyleRun *)transcript->runs->data, transcript->runs->len};
}

static void drop_open_line(Transcript *transcript) {
    if (transcript->text->len == 0)
        return;
    g_string_truncate(transcript->text, 0);
    g_array_set_size(transcript->runs, 0);
    transcript->is_prompt = false;
}

static void close_open_line(Transcript *transcript) {
    Line line = open_line(transcript);
    scrollback_add(transcript->closed, &line);
    drop_open_line(transcript);
}

// The bytes at the start of the game's line that have been shown.
static size_t answered_length(Transcript *transcript, const Line *line, bool line_ends) {
    GString *answered = transcript->answered;
    if (answered->len == 0)
        return 0;
    size_t length = g_str_has_prefix(line->text, answered->str) ? answered->len : 0;
    if (line_ends || length == 0)
        g_string_truncate(answered, 0);
    return length;
}

static void add_line(Transcript *transcript, const Line *line) {
    size_t start = answered_length(transcript, line, true);
    bool after_prompt = transcript->is_prompt;
    if (after_prompt)
        close_open_line(transcript);
    drop_open_line(transcript);
    // A bare line end after a prompt only finishes the prompt's row.
    if (line->length == start && (after_prompt || start > 0))
        return;
    if (start == 0) {
        scrollback_add(transcript->closed, line);
        return;
    }
    line_slice(line, start, line->length, transcript->text, transcript->runs);
    close_open_line(transcript);
}

static void set_open_line(Transcript *transcript, const Line *line, bool is_prompt) {
    size_t start = answered_length(transcript, line, is_prompt);
    if (transcript->is_prompt && line->length == start)
        return;
    if (transcript->is_prompt)
        close_open_line(transcript);
    drop_open_line(transcript);
    if (line->length == start)
        return;
    line_slice(line, start, line->length, transcript->text, transcript->runs);
    transcript->is_prompt = is_prompt;
}

// `command` is NULL for a password, which only ends its prompt's row.
static void echo_command(Transcript *transcript, const char *command) {
    transcript->awaits_prompt = transcript->is_prompt;
    if (!transcript->is_prompt)
        g_string_append(transcript->answered, transcript->text->str);
    if (command && *command) {
        g_autofree char *safe = text_printable(command);
        StyleRun run = {(uint32_t)transcript->text->len, THEME_ECHO};
        g_array_append_val(transcript->runs, run);
        g_string_append(transcript->text, safe);
    }
    if (command || transcript->text->len > 0)
        close_open_line(transcript);
}

void transcript_echo_step(Transcript *transcript, const char *command) {
    if (transcript->awaits_prompt)
        g_queue_push_tail(&transcript->steps_ahead, g_strdup(command));
    else
        echo_command(transcript, command);
}

static void echo_steps_ahead(Transcript *transcript, guint most) {
    for (; most > 0 && transcript->steps_ahead.length > 0; most--) {
        g_autofree char *command = g_queue_pop_head(&transcript->steps_ahead);
        echo_command(transcript, command);
    }
}

void transcript_say(Transcript *transcript, const char *sign, const char *text, Style style) {
    g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
    for (char **row = rows; *row; row++) {
        g_autofree char *safe = text_printable(*row);
        g_autofree char *whole = g_strconcat(row == rows ? sign : "", safe, NULL);
        StyleRun run = {0, style};
        scrollback_add(transcript->closed, &(Line){whole, strlen(whole), &run, 1});
    }
}

static void report_ban(Transcript *transcript, const Context *context, RoomId from, RoomId to) {
    g_autofree char *text = ban_in_words(context, from, to);
    transcript_say(transcript, "✗ ", text, THEME_WARNING);
}

static void report_walk(Transcript *transcript, const Context *context, const WalkReport *walk) {
    g_autofree char *text = walk_in_words(context, walk);
    if (walk->result == WALK_ARRIVED)
        transcript_say(transcript, "✓ ", text, THEME_SUCCESS);
    else
        transcript_say(transcript, "✗ ", text,
                       walk->result == WALK_FAILED ? THEME_ERROR : THEME_WARNING);
}

void transcript_take_event(Transcript *transcript, const Event *event, const Context *context) {
    switch (event->kind) {
    case EVENT_LINE:
        add_line(transcript, event->line);
        break;
    case EVENT_PARTIAL:
        set_open_line(transcript, event->line, false);
        break;
    case EVENT_PROMPT:
        set_open_line(transcript, event->line, true);
        transcript->awaits_prompt = false;
        echo_steps_ahead(transcript, 1);
        transcript->awaits_prompt |= transcript->steps_ahead.length > 0;
        break;
    case EVENT_SENT:
        echo_steps_ahead(transcript, G_MAXUINT);
        echo_command(transcript, event->text);
        break;
    case EVENT_BLOCKED:
        report_ban(transcript, context, event->blocked.from, event->blocked.to);
        break;
    case EVENT_WALK:
        echo_steps_ahead(transcript, G_MAXUINT);
        report_walk(transcript, context, event->walk);
        break;
    case EVENT_NOTICE:
        transcript_say(transcript, "", event->text, THEME_NOTICE);
        break;
    case EVENT_ERROR:
        transcript_say(transcript, "! ", event->text, THEME_ERROR);
        break;
    default:
        break;
    }
}

LineNumber transcript_first(const Transcript *transcript) {
    return scrollback_first(transcript->closed);
}

LineNumber transcript_end(const Transcript *transcript) {
    return scrollback_end(transcript->closed) + (transcript->text->len > 0);
}

Line transcript_line(Transcript *transcript, LineNumber number) {
    if (number == scrollback_end(transcript->closed))
        return open_line(transcript);
    return scrollback_line(transcript->closed, number);
}
