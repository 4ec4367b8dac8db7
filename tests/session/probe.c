#include "probe.h"

#include "wend/base/error.h"

static void write_bytes(const char *bytes, size_t length, void *data) {
    Probe *probe = data;
    GString *to = session_write_is_secret(probe->session) ? probe->secrets : probe->written;
    g_string_append_len(to, bytes, (gssize)length);
}

static char *read_text(const char *name, GError **error, void *data) {
    const char *text = g_hash_table_lookup(((Probe *)data)->files, name);
    if (!text)
        fail(error, "cannot read %s", name);
    return g_strdup(text);
}

static void count_quit(void *data) {
    ((Probe *)data)->quits++;
}

static void count_hang_up(void *data) {
    ((Probe *)data)->hang_ups++;
}

// Whatever is timed takes one millisecond.
static Micros step_clock(void) {
    static Micros time;
    return time += MILLISECOND;
}

static void transcribe(const Event *event, void *data) {
    static const char *const names[] = {
        [EVENT_LINE] = "line",     [EVENT_PARTIAL] = "partial", [EVENT_PROMPT] = "prompt",
        [EVENT_SENT] = "sent",     [EVENT_GMCP] = "gmcp",       [EVENT_ROOM] = "room",
        [EVENT_MAZE] = "maze",     [EVENT_BLOCKED] = "blocked", [EVENT_WALK] = "walk",
        [EVENT_NOTICE] = "notice", [EVENT_ERROR] = "error",     [EVENT_CHAT] = "chat"};
    Probe *probe = data;
    if (event->kind == EVENT_PARTIAL && !probe->shows_partials)
        return;
    g_string_append_printf(probe->events, "%s:", names[event->kind]);
    if (event->kind == EVENT_LINE || event->kind == EVENT_PARTIAL || event->kind == EVENT_PROMPT) {
        g_string_append(probe->events, event->line->text);
    } else if (event->kind == EVENT_SENT || event->kind == EVENT_NOTICE ||
               event->kind == EVENT_ERROR) {
        g_string_append(probe->events, event->text ? event->text : "(secret)");
    } else if (event->kind == EVENT_GMCP) {
        char *json = json_dumps(event->gmcp.data, JSON_ENCODE_ANY | JSON_COMPACT);
        g_string_append_printf(probe->events, "%s=%s", event->gmcp.package, json ? json : "");
        free(json);
    }
    g_string_append_c(probe->events, '|');
}

Probe *probe_new_on(Map *map) {
    Probe *probe = g_new(Probe, 1);
    *probe = (Probe){.map = map,
                     .now = 1000 * SECOND,
                     .events = g_string_new(NULL),
                     .written = g_string_new(NULL),
                     .secrets = g_string_new(NULL),
                     .files = g_hash_table_new(g_str_hash, g_str_equal)};
    const SessionHost host = {.write = write_bytes,
                              .read_file = read_text,
                              .read_pack = read_text,
                              .quit = count_quit,
                              .hang_up = count_hang_up,
                              .clock = step_clock,
                              .data = probe};
    probe->session = session_new(probe->map, &host);
    session_listen(probe->session, transcribe, probe);
    session_advance(probe->session, probe->now);
    return probe;
}

Probe *probe_new_offline(void) {
    return probe_new_on(map_new());
}

Probe *probe_new(void) {
    Probe *probe = probe_new_offline();
    session_connected(probe->session);
    return probe;
}

static const char *const packs[][2] = {
    {"maze", "."}, {"diku", "games"}, {"mush", "games"}, {"xkx", "games"}, {"pkuxkx", "games"}};

void probe_offer_packs(Probe *probe) {
    static char *texts[G_N_ELEMENTS(packs)];
    for (size_t i = 0; i < G_N_ELEMENTS(packs); i++) {
        g_autofree char *path = g_strdup_printf("%s/triggers/%s/%s.wend", g_getenv("WEND_SOURCE"),
                                                packs[i][1], packs[i][0]);
        g_assert_true(texts[i] || g_file_get_contents(path, &texts[i], NULL, NULL));
        probe_add_file(probe, packs[i][0], texts[i]);
    }
}

Probe *probe_new_with_packs(Map *map) {
    Probe *probe = probe_new_on(map);
    session_connected(probe->session);
    probe_offer_packs(probe);
    for (size_t i = 0; i < G_N_ELEMENTS(packs); i++) {
        g_autoptr(GError) error = NULL;
        session_load_pack(probe->session, packs[i][0], &error);
        g_assert_no_error(error);
    }
    return probe;
}

void probe_free(Probe *probe) {
    session_free(probe->session);
    map_free(probe->map);
    g_string_free(probe->events, true);
    g_string_free(probe->written, true);
    g_string_free(probe->secrets, true);
    g_hash_table_unref(probe->files);
    g_free(probe);
}

void probe_add_file(Probe *probe, const char *name, const char *text) {
    g_hash_table_insert(probe->files, (char *)name, (char *)text);
}

void probe_wait(Probe *probe, Micros duration) {
    const Micros end = probe->now + duration;
    for (Micros due; (due = session_deadline(probe->session)) <= end;) {
        probe->now = MAX(probe->now, due);
        session_advance(probe->session, probe->now);
    }
    // The core hears of the time only as it would before an input.
    probe->now = end;
    session_advance(probe->session, end);
}

char *probe_take(Probe *probe) {
    char *events = g_strdup(probe->events->str);
    g_string_truncate(probe->events, 0);
    return events;
}
