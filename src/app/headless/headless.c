#include "headless.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "input.h"
#include "json.h"
#include "output.h"
#include "speech.h"
#include "wend/app/report.h"
#include "wend/session/wording.h"
#include "wend/text/print.h"

enum {
    // A line that stays unfinished this long is most likely a question, and is shown as it stands.
    PARTIAL_MILLISECONDS = 100
};

typedef struct {
    Headless *headless;
    Session *session;
    char *heading;     // for text
    char *json_ending; // takes the place of an event's closing brace
} Watched;

struct Headless {
    HeadlessHost host;
    GHashTable *watched; // by session
    Session *session;    // the source of the latest event
    Session *typed_to;
    bool names_worlds;
    Output *output;
    Input *input;
    bool json, colours;
    // Without JSON:
    GString *spoken; // the line in hand, for a screen reader
    GString *prompt; // what has been written of a line that is still open
    bool is_preview; // it was an unfinished line, whose rest may follow
    char *partial;   // an unfinished line that waits for its timer
    guint partial_timer;
};

static void close_prompt(Headless *headless) {
    if (headless->prompt->len)
        g_string_append_c(output_buffer(headless->output), '\n');
    g_string_truncate(headless->prompt, 0);
}

// The start of a line that has been shown unfinished is not shown twice.
static void write_game_text(Headless *headless, const Line *line) {
    GString *out = output_buffer(headless->output);
    const GString *prompt = headless->prompt;
    if (headless->is_preview && prompt->len && g_str_has_prefix(line->text, prompt->str)) {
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

static void write_prompt(Headless *headless, const Line *line, bool is_preview) {
    write_game_text(headless, line);
    g_string_assign(headless->prompt, line->text);
    headless->is_preview = is_preview;
}

static void forget_partial(Headless *headless) {
    g_clear_handle_id(&headless->partial_timer, g_source_remove);
    g_clear_pointer(&headless->partial, g_free);
}

static gboolean on_partial_due(void *data) {
    Headless *headless = data;
    write_prompt(headless, &(Line){.text = headless->partial, .length = strlen(headless->partial)},
                 true);
    forget_partial(headless);
    output_flush(headless->output);
    return G_SOURCE_REMOVE;
}

static void write_notice(Headless *headless, const char *text) {
    close_prompt(headless);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *shown = text_printable(*line);
        g_string_append_printf(output_buffer(headless->output), "%s\n", shown);
    }
}

// Takes the sentence.
static void write_words(Headless *headless, char *sentence) {
    write_notice(headless, sentence);
    g_free(sentence);
}

// Where both streams have one reader, a write to stderr would block while it stalls, and even a
// signal would not end the client.
static void write_error(Headless *headless, const char *text) {
    struct stat out, errors;
    if (fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &errors) == 0 &&
        out.st_dev == errors.st_dev && out.st_ino == errors.st_ino) {
        write_words(headless, g_strconcat("wend: ", text, NULL));
        return;
    }
    close_prompt(headless);
    output_flush(headless->output);
    report_failure("%s", text);
}

static void write_event(Headless *headless, const Event *event) {
    Context *context = session_context(headless->session);
    switch (event->kind) {
    case EVENT_PARTIAL:
        forget_partial(headless);
        if (event->line->length) {
            headless->partial = g_strdup(event->line->text);
            headless->partial_timer = g_timeout_add(PARTIAL_MILLISECONDS, on_partial_due, headless);
        }
        break;
    case EVENT_LINE:
        forget_partial(headless);
        write_game_text(headless, event->line);
        g_string_append_c(output_buffer(headless->output), '\n');
        break;
    case EVENT_PROMPT:
        forget_partial(headless);
        write_prompt(headless, event->line, false);
        break;
    case EVENT_WALK:
        write_words(headless, walk_in_words(context, event->walk));
        break;
    case EVENT_BLOCKED:
        write_words(headless, ban_in_words(context, event->blocked.from, event->blocked.to));
        break;
    case EVENT_MAZE:
        write_words(headless, maze_in_words(context, event->maze.width, event->maze.height));
        break;
    case EVENT_CHAT:
        if (event->chat.is_only_copy)
            write_words(headless,
                        g_strdup_printf("%s: %s", event->chat.pane, event->chat.line->text));
        break;
    case EVENT_NOTICE:
        write_notice(headless, event->text);
        break;
    case EVENT_ERROR:
        write_error(headless, event->text);
        break;
    default:
        break;
    }
}

static void write_text(const Event *event, void *data) {
    Headless *headless = data;
    const bool is_game_text =
        event->kind == EVENT_LINE || event->kind == EVENT_PARTIAL || event->kind == EVENT_PROMPT;
    if (!is_game_text || !session_has_screen_reader(headless->session)) {
        write_event(headless, event);
    } else if (event->kind == EVENT_LINE && speech_is_only_art(event->line->text)) {
        forget_partial(headless);
    } else {
        speech_drop_art(event->line->text, headless->spoken);
        const Line plain = {.text = headless->spoken->str, .length = headless->spoken->len};
        write_event(headless, &(Event){.kind = event->kind, .line = &plain});
    }
}

static void write_json(const Event *event, void *data) {
    const Headless *headless = data;
    event_append_json(event, context_map(session_context(headless->session)),
                      output_buffer(headless->output));
}

static void on_event(const Event *event, void *data) {
    const Watched *world = data;
    Headless *headless = world->headless;
    GString *out = output_buffer(headless->output);
    const size_t start = out->len;
    const bool is_written =
        event->kind != EVENT_SENT && event->kind != EVENT_GMCP && event->kind != EVENT_ROOM;
    if (!headless->json && !is_written)
        return;
    if (!headless->json && headless->names_worlds && headless->session != world->session) {
        if (headless->partial)
            on_partial_due(headless);
        write_notice(headless, world->heading);
    }
    headless->session = world->session;
    (headless->json ? write_json : write_text)(event, headless);
    if (headless->json && headless->names_worlds && out->len > start)
        g_string_append(g_string_truncate(out, out->len - strlen("}\n")), world->json_ending);
}

static void watched_free(void *data) {
    Watched *world = data;
    g_free(world->heading);
    g_free(world->json_ending);
    g_free(world);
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
    if (headless->typed_to)
        session_error(headless->typed_to, "%s", reason);
    headless_flush(headless);
}

Headless *headless_new(bool json, const HeadlessHost *host) {
    Headless *headless = g_new(Headless, 1);
    *headless = (Headless){.host = *host,
                           .output = output_new(&(OutputListener){on_stalled, on_closed, headless}),
                           .json = json,
                           .watched = g_hash_table_new_full(NULL, NULL, NULL, watched_free),
                           .colours = isatty(STDOUT_FILENO) && !g_getenv("NO_COLOR"),
                           .spoken = g_string_new(NULL),
                           .prompt = g_string_new(NULL)};
    return headless;
}

void headless_free(Headless *headless) {
    output_free(headless->output);
    g_hash_table_unref(headless->watched);
    g_string_free(headless->spoken, TRUE);
    g_string_free(headless->prompt, TRUE);
    g_free(headless);
}

void headless_watch(Headless *headless, Session *session, const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    json_auto_t *string = json_string(valid);
    g_autofree char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    Watched *world = g_new(Watched, 1);
    *world = (Watched){headless, session, g_strdup_printf("[%s]", valid),
                       g_strdup_printf(",\"world\":%s}\n", quoted)};
    g_hash_table_insert(headless->watched, session, world);
    headless->names_worlds |= g_hash_table_size(headless->watched) > 1;
    session_listen(session, on_event, world);
}

void headless_forget(Headless *headless, Session *session) {
    g_hash_table_remove(headless->watched, session);
    if (headless->session == session)
        headless->session = NULL;
    if (headless->typed_to == session)
        headless->typed_to = NULL;
}

void headless_name_worlds(Headless *headless) {
    headless->names_worlds = true;
}

void headless_type_to(Headless *headless, Session *session) {
    headless->typed_to = session;
}

void headless_start_input(Headless *headless) {
    if (!headless->input)
        headless->input = input_new(&(InputListener){on_line, on_refused, headless});
}

void headless_flush(Headless *headless) {
    if (headless->input && headless->typed_to)
        input_hide(headless->input, session_input_is_secret(headless->typed_to));
    output_flush(headless->output);
}

void headless_stop(Headless *headless) {
    g_clear_pointer(&headless->input, input_free);
    headless->session = headless->typed_to = NULL;
    forget_partial(headless);
    close_prompt(headless);
    output_flush(headless->output);
}

bool headless_is_drained(const Headless *headless) {
    return output_is_drained(headless->output);
}
