// Guesses the title and exits of a sample, writes a pack for them, and tries it.
#include "teach.h"

#include <string.h>

enum {
    LONGEST_TITLE = 60 // characters, for guessing
};

static const char *text_at(const Sample *sample, int index) {
    return index >= 0 && index < sample->count ? sample->lines[index].text : "";
}

static bool is_blank(const char *text) {
    return !text[strspn(text, " \t")];
}

static bool has_colon_last(const char *text) {
    return g_regex_match_simple("[:：]\\s*$", text, 0, 0);
}

// Whether this line only announces the exits, and the next one lists them.
static bool is_heading(const Sample *sample, int index) {
    const char *text = text_at(sample, index), *next = text_at(sample, index + 1);
    return !teach_directions(text) && !is_blank(next) &&
           (has_colon_last(text) || (teach_directions(next) && !strchr(next, ':')));
}

static int exits_score(const Sample *sample, int index) {
    const char *text = text_at(sample, index);
    const bool speaks_of_exits = g_regex_match_simple(
        "exit|\\bways?\\b|\\bpaths?\\b|can go|出口|方向|出路", text, G_REGEX_CASELESS, 0);
    if (has_colon_last(text) && is_heading(sample, index))
        return 3 * speaks_of_exits + 3 * (teach_directions(text_at(sample, index + 1)) != 0);
    if (!teach_directions(text))
        return 0;
    return 1 + 2 * speaks_of_exits + 2 * (strchr(text, ':') || strstr(text, "："));
}

static int answer_start(const Sample *sample, int index) {
    while (index > 0 && !sample->lines[index].opens_answer)
        index--;
    return index;
}

static int title_score(const Sample *sample, int index) {
    const SampleLine *line = &sample->lines[index];
    if (!g_regex_match_simple("\\p{L}", line->text, 0, 0))
        return -1;
    const bool opens = line->opens_answer || is_blank(text_at(sample, index - 1));
    const bool stands_out = line->colour && line->colour != line[1].colour;
    return 3 * !teach_is_sentence(line->text) + 4 * opens + 5 * stands_out +
           2 * (g_utf8_strlen(line->text, -1) <= LONGEST_TITLE) - 4 * has_colon_last(line->text);
}

bool teach_guess(const Sample *sample, Pointed *guess) {
    *guess = (Pointed){-1, -1};
    // The latest answer that has anything like exits.
    for (int i = sample->count - 1, best = 0; i > 0; i--) {
        const int score = exits_score(sample, i);
        if (score > best) {
            best = score;
            guess->exits = i;
        }
        if (best > 1 && sample->lines[i].opens_answer)
            break;
    }
    for (int i = answer_start(sample, MAX(guess->exits, 0)), best = -1; i < guess->exits; i++) {
        const int score = title_score(sample, i);
        if (score > best) {
            best = score;
            guess->title = i;
        }
    }
    return guess->title >= 0;
}

// What a session with nothing but the pack makes of the sample.
typedef struct {
    const char *pack;
    char *name, *exits;
    DirectionSet directions;
} Trial;

static void discard(G_GNUC_UNUSED const char *bytes, G_GNUC_UNUSED size_t length,
                    G_GNUC_UNUSED void *data) {
}

static char *pack_on_trial(G_GNUC_UNUSED const char *name, G_GNUC_UNUSED GError **error,
                           void *data) {
    return g_strdup(((Trial *)data)->pack);
}

static void note_room(const Event *event, void *data) {
    Trial *trial = data;
    if (event->kind != EVENT_ROOM)
        return;
    g_free(trial->name);
    g_free(trial->exits);
    trial->name = g_strdup(event->room->name);
    trial->exits = g_strjoinv(", ", (char **)event->room->exits);
    trial->directions = 0;
    for (const char *const *exit = event->room->exits; *exit; exit++)
        if (direction_parse(*exit))
            trial->directions |= teach_directions(*exit);
}

static bool run_trial(Trial *trial, const Sample *sample, int first, int last, GError **error) {
    g_autoptr(Map) map = map_new();
    g_autoptr(Session) session = session_new(
        map, &(SessionHost){.write = discard, .read_pack = pack_on_trial, .data = trial});
    session_listen(session, note_room, trial);
    session_advance(session, 0);
    if (!session_load_pack(session, "taught", error))
        return false;
    session_connected(session);
    g_autoptr(GString) shown = g_string_new(NULL);
    for (const SampleLine *line = &sample->lines[first]; line <= &sample->lines[last]; line++) {
        if (line->colour) // only whether two colours are the same matters
            g_string_append_printf(shown, "\033[38;5;%um", line->colour & 0xff);
        g_string_append_printf(shown, "%s\033[m\r\n", line->text);
    }
    session_receive(session, shown->str, shown->len);
    session_advance(session, 60 * SECOND);
    return true;
}

// Without `title`, the title is the first line of the paragraph that the exits are in.
static char *write_pack(const Sample *sample, const char *title, const char *exits, bool below) {
    GString *pack = g_string_new("#room only\n");
    if (sample->prompt)
        g_string_append_printf(pack, "\n// The prompt.\n#prompt {%s}\n", sample->prompt);
    if (title)
        g_string_append_printf(pack, "\n// A room's title.\n#action {%s} {#room title %%1}\n",
                               title);
    g_string_append_printf(pack, "\n// The exits%s.\n#action {%s} {%s%s}\n",
                           title ? "" : ", in a paragraph that starts with the title", exits,
                           title ? "" : "#room title;",
                           below ? "#room exits-below" : "#room exits {%1}");
    return g_string_free(pack, FALSE);
}

// Whether the pack reads the title and all the directions; `reading` says what it read.
static bool reads_room(const char *pack, const Sample *sample, Pointed pointed, const char *name,
                       char **reading) {
    const int list = pointed.exits + is_heading(sample, pointed.exits);
    Trial trial = {.pack = pack};
    g_autoptr(GError) error = NULL;
    g_free(*reading);
    if (!run_trial(&trial, sample, answer_start(sample, pointed.title), list, &error))
        *reading = g_strdup(error->message);
    else if (!trial.name)
        *reading = g_strdup("no room");
    else
        *reading = g_strdup_printf("\"%s\", with the exits: %s", trial.name,
                                   *trial.exits ? trial.exits : "none");
    const bool is_right = trial.name && g_str_equal(trial.name, name) && *trial.exits &&
                          trial.directions == teach_directions(text_at(sample, list));
    g_free(trial.name);
    g_free(trial.exits);
    return is_right;
}

char *teach_pack(const Sample *sample, Pointed pointed, char **reading, GError **error) {
    const int above = pointed.exits - 1;
    if (above > pointed.title && has_colon_last(text_at(sample, above)) &&
        is_heading(sample, above))
        pointed.exits = above;
    const bool below = is_heading(sample, pointed.exits);
    g_autofree char *exits =
        (below ? teach_heading_pattern : teach_exits_pattern)(text_at(sample, pointed.exits));
    if (!exits) {
        fail(error, "line %d has no fixed words before its exits to know it by", pointed.exits + 1);
        return NULL;
    }
    g_autofree char *name = NULL;
    g_autofree char *title = teach_title_pattern(&sample->lines[pointed.title], &name);
    if (title) {
        g_autofree char *by_look = write_pack(sample, title, exits, below);
        if (reads_room(by_look, sample, pointed, name, reading))
            return g_steal_pointer(&by_look);
    }
    g_autofree char *whole = g_strstrip(g_strdup(text_at(sample, pointed.title)));
    g_autofree char *by_place = write_pack(sample, NULL, exits, below);
    if (reads_room(by_place, sample, pointed, whole, reading))
        return g_steal_pointer(&by_place);
    fail(error,
         "a pack made from lines %d and %d reads %s, so it was not saved; try another room, or "
         "write one by hand (#help room)",
         pointed.title + 1, pointed.exits + 1, *reading);
    return NULL;
}
