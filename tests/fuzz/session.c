#include "../session/probe.h"
#include "targets.h"
#include "wend/map/hmm.h"

enum {
    DEADLINES_IN_A_WAIT = 2,
    ANSWERS_AT_ONCE = 4,
    WOOD_SIDE = 3,
};

static const char VILLAGE[] = "HMM1.0>UTF8\n"
                              "Room>green|Green|village|||n,inn,,1;e,mill,,2;s,-1,,1|\n"
                              "Room>inn|Inn|village|||s,green,,1;climb,loft,rope^1,3|\n"
                              "Room>loft|Loft|village|||d,inn,,1|\n"
                              "Room>mill|Mill|river|||w,green,,2|\n"
                              "Marker>home|inn|||\n";

static void check_event(const Event *event, G_GNUC_UNUSED void *data) {
    if (event->kind == EVENT_LINE || event->kind == EVENT_PARTIAL || event->kind == EVENT_PROMPT)
        check_line(event->line);
    else if (event->kind == EVENT_CHAT && event->chat.line)
        check_line(event->chat.line);
    else if (event->kind == EVENT_NOTICE || event->kind == EVENT_ERROR)
        g_assert_true(g_utf8_validate(event->text, -1, NULL));
}

static Probe *start(Map *map) {
    Probe *probe = probe_new_on(map);
    session_listen(probe->session, check_event, NULL);
    session_connected(probe->session);
    return probe;
}

// Counted in deadlines, since a fast ticker may rightly fill any stretch of time with work.
static void pass_time(Probe *probe) {
    for (int i = 0; i < DEADLINES_IN_A_WAIT && session_deadline(probe->session) != NEVER; i++) {
        probe->now = MAX(probe->now, session_deadline(probe->session));
        session_advance(probe->session, probe->now);
    }
}

// The input is run as a file, then typed, and then comes from the game to fire what it defined.
void fuzz_commands(Input input) {
    g_autoptr(Probe) probe = start(hmm_read(VILLAGE, strlen(VILLAGE), NULL, NULL));
    g_autofree char *file = g_strndup(input.bytes, input.size);
    g_autoptr(GError) error = NULL;
    probe_add_file(probe, "file", file);
    const bool ran = session_run_file(probe->session, "file", &error);
    check_outcome(ran, error);
    g_auto(GStrv) lines = input_lines(input);
    for (char **line = lines; *line; line++)
        session_type(probe->session, *line);
    session_receive(probe->session, input.bytes, input.size);
    pass_time(probe);
    check_exports(probe->map);
}

// Answers the oldest command sent, as a Diku of nine rooms would, most of them alike. Text that the
// fuzzer makes up seldom keeps a walk going.
static void answer(Probe *probe, int *cell) {
    static const char *const titles[] = {"Green", "Wood", "Wood", "Wood", "Wood",
                                         "Inn",   "Mill", "Wood", "Wood"};
    static const char ways[] = "nesw";
    static const int steps[] = {WOOD_SIDE, 1, -WOOD_SIDE, -1};
    probe_wait(probe, 200 * MILLISECOND);
    GString *sent = probe->written;
    const char *stop = memchr(sent->str, '\n', sent->len);
    if (!stop)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (sent->str[0] == ways[i])
            *cell = (*cell + steps[i] + WOOD_SIDE * WOOD_SIDE) % (WOOD_SIDE * WOOD_SIDE);
    g_string_erase(sent, 0, stop + 1 - sent->str);
    g_autofree char *room = g_strdup_printf("\r\n%s\r\n[ Exits: n e s w ]\r\n9H > ", titles[*cell]);
    session_receive(probe->session, room, strlen(room));
}

static void play_line(Probe *probe, int *cell, const char *bytes, size_t size) {
    Session *session = probe->session;
    if (*bytes == '!') {
        g_autofree char *typed = g_utf8_make_valid(bytes + 1, (gssize)size - 2);
        session_type(session, typed);
    } else if (*bytes == '$') {
        session_receive(session, bytes + 1, size - 2);
    } else if (*bytes == '~') {
        pass_time(probe);
    } else if (*bytes == '=') {
        for (int i = 0; i < ANSWERS_AT_ONCE; i++)
            answer(probe, cell);
    } else if (*bytes == '^') {
        session_disconnected(session);
        session_connected(session);
    } else {
        session_receive(session, bytes, size);
    }
}

// A line is the game's, unless it starts with ! (typed), $ (the game's, without the line end),
// = (the game answers what was sent), ~ (time passes) or ^ (a new connection).
void fuzz_session(Input input) {
    g_autoptr(Probe) probe = start(map_new());
    probe_offer_packs(probe);
    int cell = 0;
    const char *end = input.bytes + input.size;
    for (const char *at = input.bytes, *stop; (stop = memchr(at, '\n', end - at)); at = stop + 1) {
        probe_wait(probe, MILLISECOND);
        play_line(probe, &cell, at, stop + 1 - at);
    }
    pass_time(probe);
    check_exports(probe->map);
}
