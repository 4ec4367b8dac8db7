// A Lua bot plays the practice world for a week of the fake clock, and the heap stays level.
#include <malloc.h>
#include <string.h>

#include "../demo/practice.h"
#include "../session/probe.h"
#include "wend/demo/game.h"
#include "wend/map/formats.h"
#include "wend/script/engine.h"
#include "wend/session/password.h"

#define HOUR (3600 * SECOND)
#define LAG (50 * MILLISECOND)

enum {
    // A block of 16 bytes lost on each errand would come to more.
    MOST_GROWTH = 32 << 10
};

#ifdef __SANITIZE_ADDRESS__
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
size_t __sanitizer_get_current_allocated_bytes(void);
#endif

static size_t heap_in_use(void) {
#ifdef __SANITIZE_ADDRESS__
    return __sanitizer_get_current_allocated_bytes();
#else
    // Blocks in glibc's cache count as in use, so it is filled to the brim before each reading.
    for (size_t size = 16; size <= 1040; size += 16) {
        void *blocks[8];
        for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++)
            blocks[i] = g_malloc(size);
        for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++)
            g_free(blocks[i]);
    }
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}

typedef struct {
    Probe *probe;
    Game *game;
    Player *player;
    GString *shown; // on its way to the bot
    GHashTable *stored;
    unsigned logins, bans, mazes;
} Week;

static void on_text(const char *text, void *week) {
    g_string_append(((Week *)week)->shown, text);
}

static void on_answered(void *week) {
    on_text(T_GA, week);
}

static void on_vitals(Vitals vitals, void *week) {
    g_string_append_printf(((Week *)week)->shown, T_GMCP("Char.Vitals {\"hp\":%d}"), vitals.health);
}

static void on_event(const Event *event, void *data) {
    Week *week = data;
    if (event->kind == EVENT_ERROR)
        g_error("%s", event->text);
    week->bans += event->kind == EVENT_BLOCKED;
    week->mazes += event->kind == EVENT_MAZE;
}

static char *read_source(const char *path, GError **error, G_GNUC_UNUSED void *data) {
    g_autofree char *whole = g_build_filename(g_getenv("WEND_SOURCE"), path, NULL);
    char *text = NULL;
    g_file_get_contents(whole, &text, NULL, error);
    return text;
}

static GHashTable *stored_variables(void *week, G_GNUC_UNUSED GError **error) {
    return ((Week *)week)->stored;
}

static void store_variable(const char *name, const char *value, void *week) {
    g_hash_table_insert(((Week *)week)->stored, g_strdup(name), g_strdup(value));
}

static void join_game(Week *week) {
    session_connected(week->probe->session);
    g_string_assign(week->shown, T_WILL_GMCP "Password: " T_GA);
    week->player =
        game_join(week->game, &(PlayerListener){on_text, on_answered, on_vitals, .data = week});
}

static void drop_link(Week *week) {
    game_leave(week->player);
    session_disconnected(week->probe->session);
    g_string_truncate(week->probe->written, 0);
    week->logins += g_str_equal(week->probe->secrets->str, "open sesame\r\n");
    g_string_truncate(week->probe->secrets, 0);
}

static void pass_commands(const Week *week) {
    GString *written = week->probe->written;
    g_auto(GStrv) lines = g_strsplit(written->str, "\r\n", -1);
    for (char **line = lines; *line && line[1]; line++)
        if (g_str_is_ascii(*line)) // else it is telnet's
            game_command(week->player, *line);
    g_string_truncate(written, 0);
}

static void play_for(Week *week, Micros duration) {
    Probe *probe = week->probe;
    for (const Micros end = probe->now + duration; probe->now < end;) {
        const Micros own = session_deadline(probe->session), games = game_deadline(week->game);
        const Micros due = week->shown->len || probe->written->len ? probe->now + LAG : end;
        probe->now = MAX(probe->now, MIN(due, own < games ? own : games));
        game_advance(week->game, probe->now);
        pass_commands(week);
        session_advance(probe->session, probe->now);
        if (week->shown->len)
            session_receive(probe->session, week->shown->str, week->shown->len);
        g_string_truncate(week->shown, 0);
        g_string_truncate(probe->events, 0);
    }
}

// The link drops every two hours or so, at no particular point of an errand.
static size_t heap_after_a_day(Week *week, GRand *luck) {
    for (int visit = 0; visit < 12; visit++) {
        join_game(week);
        const Micros outage = g_rand_int_range(luck, 1, 600) * SECOND;
        play_for(week, 2 * HOUR - outage);
        drop_link(week);
        probe_wait(week->probe, outage);
        game_advance(week->game, week->probe->now);
    }
    TYPE(week->probe, "#lua {collectgarbage(); collectgarbage()}");
    return heap_in_use();
}

static Map *copy_chart(const World *world) {
    const MapFormat *format = map_format_of("chart.hmm", NULL);
    g_autoptr(GBytes) text = format->write(world_chart(world), MAP_CHARSET_UTF8, NULL);
    return format->read(g_bytes_get_data(text, NULL), g_bytes_get_size(text), NULL, NULL);
}

static void start_bot(Week *week) {
    Session *session = week->probe->session;
    g_autoptr(GError) error = NULL;
    g_autofree char *pack = read_source("triggers/practice.wend", &error, NULL);
    probe_add_file(week->probe, "practice", pack);
    session_disconnected(session);
    session_listen(session, on_event, week);
    session_set_password(session, "open sesame");
    engine_attach(session, &(EngineHost){"town", read_source, stored_variables, store_variable,
                                         .data = week});
    session_run_command(
        session, "#pack practice;#login {^Password:} {#password send};#read tests/app/week.lua",
        &error);
    g_assert_no_error(error);
}

static gint64 stored_number(const Week *week, const char *name) {
    return g_ascii_strtoll(g_hash_table_lookup(week->stored, name) ?: "0", NULL, 10);
}

TEST(week, a_bot_works_through_it_at_flat_memory) {
    g_autoptr(World) world = load_practice(LANGUAGE_ENGLISH);
    g_autoptr(Probe) probe = probe_new_with_packs(copy_chart(world));
    g_autoptr(GString) shown = g_string_new(NULL);
    g_autoptr(GHashTable) stored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GRand) luck = g_rand_new_with_seed(1);
    Week week = {probe, game_new(world, 1, probe->now), .shown = shown, .stored = stored};
    start_bot(&week);
    size_t first = 0;
    for (int day = 1; day <= 7; day++) {
        const gint64 before = stored_number(&week, "arrivals");
        const size_t heap = heap_after_a_day(&week, luck);
        const gint64 arrivals = stored_number(&week, "arrivals") - before;
        g_test_message("day %d: %zu bytes, %d arrivals", day, heap, (int)arrivals);
        first = first ? first : heap;
        g_assert_cmpuint(heap, <=, first + MOST_GROWTH);
        g_assert_cmpint(arrivals, >, 400);
    }
    g_assert_cmpuint(week.logins, ==, 84);
    g_assert_cmpuint(week.bans, >, 50);
    g_assert_cmpuint(week.mazes, >, 50);
    g_assert_cmpint(stored_number(&week, "gossip"), >, 10000);
    game_free(week.game);
}
