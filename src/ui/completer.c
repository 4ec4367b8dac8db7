#include "completer.h"

#include <string.h>

#include "theme.h"
#include "wend/session/completion.h"

enum {
    LINES_SEARCHED = 500,
    LONGEST_WORD = 60, // bytes
    SHORTEST_WORD = 3,
};

struct Completer {
    Editor *editor;
    Completions found;
    char *typed;
    int chosen;
};

// No such character means anything in a command, so the game's words stay text.
static bool is_in_word(const char *at) {
    const gunichar character = g_utf8_get_char(at);
    return g_unichar_isalnum(character) || g_unichar_ismark(character) || character == '_';
}

// Chinese has no blanks, so a word may start at any of its characters.
static bool is_wide(const char *at) {
    return g_unichar_iswide(g_utf8_get_char(at));
}

static bool continues_word(const char *previous, const char *at) {
    return is_in_word(previous) && is_in_word(at) && is_wide(previous) == is_wide(at);
}

// What was typed keeps its case: games take ids in lower case however they print them.
static void offer_words_of(Line line, const char *typed, Completions *found) {
    const size_t length = strlen(typed);
    const char *const end = line.text + line.length;
    for (const char *at = line.text; at + length < end; at = g_utf8_next_char(at)) {
        if (g_ascii_strncasecmp(at, typed, length) != 0 ||
            (at > line.text && !is_wide(at) && continues_word(g_utf8_prev_char(at), at)))
            continue;
        const char *rest = at + length, *stop = rest;
        while (stop < end && continues_word(g_utf8_prev_char(stop), stop))
            stop = g_utf8_next_char(stop);
        if (stop == rest || stop - at < SHORTEST_WORD || stop - at > LONGEST_WORD)
            continue;
        g_autofree char *word = g_strdup_printf("%s%.*s", typed, (int)(stop - rest), rest);
        completions_offer(found, "", word);
    }
}

static void offer_screen_words(Transcript *transcript, const char *line, Completions *found) {
    const char *end = line + strlen(line);
    if (end == line || !is_in_word(g_utf8_prev_char(end)))
        return;
    const char *typed = g_utf8_prev_char(end);
    while (typed > line && continues_word(g_utf8_prev_char(typed), typed))
        typed = g_utf8_prev_char(typed);
    if (found->words->len > 0 && found->start != (size_t)(typed - line))
        return;
    const LineNumber last = transcript_end(transcript) - 1;
    const LineNumber first = MAX(transcript_first(transcript), last - LINES_SEARCHED);
    // Where a run of Chinese is not on the screen, its tail may be.
    for (int tries = 0; tries < LONGEST_WORD && typed < end; tries++) {
        found->start = (size_t)(typed - line);
        for (LineNumber i = last; i >= first; i--)
            offer_words_of(transcript_line(transcript, i), typed, found);
        if (found->words->len > 0 || !is_wide(typed))
            return;
        typed = g_utf8_next_char(typed);
    }
}

Completer *completer_start(Editor *editor, Session *session, Transcript *transcript, int step) {
    g_autofree char *line = g_strndup(editor_text(editor), editor_cursor(editor));
    Completer *completer = g_new0(Completer, 1);
    completer->editor = editor;
    if (!session_complete(session, line, &completer->found))
        offer_screen_words(transcript, line, &completer->found);
    completer->typed = g_strdup(line + completer->found.start);
    const GPtrArray *words = completer->found.words;
    if (words->len > 1) {
        completer->chosen = step > 0 ? -1 : 0;
        completer_step(completer, step);
        return completer;
    }
    if (words->len == 1) {
        const bool at_end = !editor_text(editor)[editor_cursor(editor)];
        const bool goes_on = line[strspn(line, " ")] == '#' && at_end;
        g_autofree char *word = g_strconcat(words->pdata[0], goes_on ? " " : "", NULL);
        editor_replace(editor, completer->found.start, word);
    }
    completer_free(completer);
    return NULL;
}

void completer_free(Completer *completer) {
    completions_clear(&completer->found);
    g_free(completer->typed);
    g_free(completer);
}

void completer_step(Completer *completer, int step) {
    const GPtrArray *words = completer->found.words;
    completer->chosen = (completer->chosen + step + (int)words->len) % (int)words->len;
    editor_replace(completer->editor, completer->found.start, words->pdata[completer->chosen]);
}

void completer_cancel(Completer *completer) {
    editor_replace(completer->editor, completer->found.start, completer->typed);
}

// The list turns a page at a time, so that words stay where they are while the choice moves.
static int first_on_page(const Completer *completer, int width) {
    int first = 0;
    for (int i = 0, x = 0; i <= completer->chosen; i++) {
        const int columns = canvas_text_width(completer->found.words->pdata[i]) + 2;
        if (x + columns > width) {
            first = i;
            x = 0;
        }
        x += columns;
    }
    return first;
}

void completer_draw(const Completer *completer, Canvas row) {
    const GPtrArray *words = completer->found.words;
    canvas_fill(row, ' ', THEME_BAR);
    g_autofree char *tally = g_strdup_printf(" %3d/%u%s ", completer->chosen + 1, words->len,
                                             words->len == MOST_COMPLETIONS ? "+" : "");
    const int width = row.width - canvas_text_width(tally);
    canvas_text(row, MAX(0, width), 0, tally, THEME_BAR_FAINT);
    const Canvas list = canvas_part(row, (Rect){0, 0, width, 1});
    for (int i = first_on_page(completer, width), x = 0; i < (int)words->len && x < width; i++) {
        g_autofree char *item = g_strconcat(" ", words->pdata[i], " ", NULL);
        x = canvas_text(list, x, 0, item, i == completer->chosen ? THEME_PICKED : THEME_BAR);
    }
}
