// Remembers the last lines, and holds the dialogue of #map teach.
#include "teach.h"

#include <string.h>

#include "../internal.h"
#include "wend/match/pattern.h"

typedef struct {
    SampleLine ring[SAMPLE_LINES];
    uint64_t seen;             // lines so far
    char prompt[SAMPLE_WIDTH]; // what stands after the last line
    bool answer_due;
    Sample listed; // the numbers stay good while the game talks on
    char *pack;    // the name to save it under; NULL if this world can have none
} Teacher;

static void keep_text(char kept[SAMPLE_WIDTH], const Line *line) {
    size_t length = MIN(line->length, SAMPLE_WIDTH - 1);
    while ((line->text[length] & 0xc0) == 0x80)
        length--;
    memcpy(kept, line->text, length);
    kept[length] = '\0';
}

static void watch(const Event *event, void *data) {
    Teacher *teacher = data;
    if (event->kind == EVENT_LINE) {
        const Line *line = event->line;
        SampleLine *kept = &teacher->ring[teacher->seen++ % SAMPLE_LINES];
        keep_text(kept->text, line);
        // The line may start with a prompt that no pattern knows yet.
        kept->colour = line->length ? line_style_at(line, line->length / 2).foreground : 0;
        kept->opens_answer = teacher->answer_due;
        teacher->answer_due = false;
        teacher->prompt[0] = '\0';
    } else if (event->kind == EVENT_PROMPT || event->kind == EVENT_PARTIAL) {
        if (event->line->length)
            keep_text(teacher->prompt, event->line);
        teacher->answer_due |= event->kind == EVENT_PROMPT;
    } else if (event->kind == EVENT_SENT) {
        teacher->answer_due = true;
    }
}

static void cut_prompts(SampleLine *line, Pattern *prompt) {
    Match match;
    while (pattern_match(prompt, line->text, strlen(line->text), &match) == MATCH_FOUND) {
        const char *rest = line->text + match.groups[0].end;
        memmove(line->text, rest, strlen(rest) + 1);
        line->opens_answer = true;
    }
}

static void take_sample(Teacher *teacher) {
    Sample *sample = &teacher->listed;
    g_free(sample->prompt);
    sample->prompt = teach_prompt_pattern(teacher->prompt);
    Pattern *prompt = sample->prompt ? pattern_new(sample->prompt, NULL) : NULL;
    sample->count = (int)MIN(teacher->seen, SAMPLE_LINES);
    for (int i = 0; i < sample->count; i++) {
        sample->lines[i] = teacher->ring[(teacher->seen - sample->count + i) % SAMPLE_LINES];
        if (prompt)
            cut_prompts(&sample->lines[i], prompt);
    }
    pattern_unref(prompt);
}

static bool list_lines(const Call *call, GError **error) {
    Teacher *teacher = call->data;
    take_sample(teacher);
    const Sample *sample = &teacher->listed;
    if (sample->count < 2)
        return fail(error, "the game has shown no room yet; look, then #map teach");
    Pointed guess;
    const bool guessed = teach_guess(sample, &guess);
    g_autoptr(GString) listing = g_string_new(NULL);
    for (int i = 0; i < sample->count; i++) {
        const char *mark = i == guess.title ? "title" : guessed && i == guess.exits ? "exits" : "";
        if (*sample->lines[i].text)
            g_string_append_printf(listing, "%5s %2d  %s\n", mark, i + 1, sample->lines[i].text);
    }
    session_notice(call->session, "%s%s #map teach TITLE EXITS, with the two lines' numbers.",
                   listing->str,
                   guessed ? "If the marks are right, type #map teach ok.\nIf not, type"
                           : "Point at a room's title and its exits:");
    return true;
}

static bool read_answer(const Call *call, const Sample *sample, Pointed *pointed, GError **error) {
    if (call->count == 1) {
        if (g_ascii_strcasecmp(call->words[0], "ok") != 0)
            return fail(error, "#map teach takes ok, or the numbers of a title and its exits");
        return teach_guess(sample, pointed) ||
               fail(error, "no lines are marked; give the numbers of a title and its exits");
    }
    int title, exits;
    if (!parse_integer(call->words[0], 1, sample->count, &title, error) ||
        !parse_integer(call->words[1], 1, sample->count, &exits, error))
        return false;
    *pointed = (Pointed){title - 1, exits - 1};
    return title < exits || fail(error, "the title must be on a line above the exits");
}

static bool run_teach(const Call *call, GError **error) {
    Teacher *teacher = call->data;
    Session *session = call->session;
    if (call->line)
        return fail(error, "#map teach is for typing, not for an #action");
    if (!teacher->pack || !session->host.write_pack)
        return fail(error, "this world has nowhere to keep a pack");
    if (call->count == 0)
        return list_lines(call, error);
    if (teacher->listed.count < 2)
        return fail(error, "type #map teach by itself first, to see the lines");
    Pointed pointed = {0};
    if (!read_answer(call, &teacher->listed, &pointed, error))
        return false;
    g_autofree char *reading = NULL;
    g_autofree char *pack = teach_pack(&teacher->listed, pointed, &reading, error);
    g_autofree char *path =
        pack ? session->host.write_pack(teacher->pack, pack, error, session->host.data) : NULL;
    if (!path || !session_reload_pack(session, teacher->pack, error))
        return false;
    session_notice(session, "The pack reads %s.\nIt is saved as %s, and loads with this world.",
                   reading, path);
    const char *look = nav_settings(session->nav)->looks[0];
    if (look && session_is_connected(session))
        session_send(session, look);
    return true;
}

void session_name_taught_pack(Session *session, const char *name) {
    Teacher *teacher = session_extension_state(session, &teach_extension);
    g_free(teacher->pack);
    teacher->pack = g_strdup(name);
}

static void *create(Session *session) {
    Teacher *teacher = g_new0(Teacher, 1);
    session_listen(session, watch, teacher);
    return teacher;
}

static void destroy(void *state) {
    Teacher *teacher = state;
    g_free(teacher->listed.prompt);
    g_free(teacher->pack);
    g_free(teacher);
}

static const Command commands[] = {
    {.name = "map teach",
     .usage = "[ok | TITLE EXITS]",
     .summary = "Teach the mapper a game that no pack reads",
     .help = "Look at a room, then type #map teach: it numbers the last lines and marks its guess "
             "at the title and the exits. Answer with ok, or with the two right numbers. The pack "
             "is tried on those lines, saved for this world, and used at once.",
     .example = "#map teach",
     .most = 2,
     .run = run_teach},
    {0},
};

const Extension teach_extension = {.commands = commands, .create = create, .destroy = destroy};
