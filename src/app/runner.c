#include "runner.h"

#include "files.h"
#include "grid/grid_files.h"
#include "tape.h"
#include "wend/session/command.h"
#include "wend/session/setting.h"

#define FIRST_RETRY SECOND
#define LONGEST_RETRY (60 * SECOND)
// A game that hangs up sooner than this is not back yet, and the waits go on growing.
#define STEADY_CONNECTION (30 * SECOND)

enum {
    LONGEST_PATIENCE = 12 * 60 * 60 // seconds
};

struct Runner {
    RunnerListener listener;
    Session *session;
    Micros now, epoch; // the session's time, and the monotonic time at which that was 0
    gint64 paused_at;
    GSource *timer;
    Endpoint endpoint;
    Patience patience;
    Connection *connection;
    Micros dial_at, retry_wait, connected_at; // dial_at is NEVER unless one is waited for
    bool reconnects;                          // the setting
    bool dial_asked; // by the player, so commands wait for it; a retry drops them
    bool hung_up, quit_asked;
    Tape *tape; // NULL unless it is recorded
    Playback *playback;
    const Record *upcoming; // read from the playback, and not yet due
    bool replaying, ever_connected, paused, quit;
};

// The clock stands still during a pause, or answers left unread would count as overdue.
static Micros world_time(const Runner *runner) {
    return (runner->paused ? runner->paused_at : g_get_monotonic_time()) - runner->epoch;
}

static void advance(Runner *runner) {
    if (!runner->playback)
        runner->now = world_time(runner);
    session_advance(runner->session, runner->now);
}

static void arm_timer(Runner *runner) {
    const Micros dial_at = runner->connection ? NEVER : runner->dial_at;
    const Micros due = session_deadline(runner->session), deadline = MIN(due, dial_at);
    gint64 ready = -1;
    if (runner->playback)
        ready = runner->replaying || due <= runner->now ? 0 : -1;
    else if (deadline != NEVER)
        ready = runner->epoch + deadline;
    g_source_set_ready_time(runner->timer, runner->paused ? -1 : ready);
}

// What was meant for the game as it stood must not reach its login screen.
static void drop_stale_commands(const Runner *runner) {
    if (runner->ever_connected && !runner->dial_asked && !session_is_connected(runner->session))
        session_drop_queue(runner->session);
}

static void settle(Runner *runner) {
    drop_stale_commands(runner);
    if (runner->tape)
        tape_report(runner->tape);
    arm_timer(runner);
    runner->listener.settled(runner, runner->listener.data);
}

static void write_to_game(const char *bytes, size_t length, void *data) {
    Runner *runner = data;
    if (!runner->connection)
        return;
    connection_write(runner->connection, bytes, length);
    if (runner->tape)
        tape_sent(runner->tape, bytes, length);
}

static void heard(const char *bytes, size_t length, bool inflated, void *data) {
    const Runner *runner = data;
    if (runner->tape)
        tape_heard(runner->tape, bytes, length, inflated);
}

static void stop(Runner *runner) {
    runner->hung_up = true;
    runner->dial_at = NEVER;
    runner->replaying = runner->dial_asked = false;
    if (runner->connection && session_is_connected(runner->session))
        connection_close(runner->connection);
    else
        g_clear_pointer(&runner->connection, connection_free);
}

static void quit(void *data) {
    Runner *runner = data;
    runner->quit = true;
    stop(runner);
}

static void hang_up(void *data) {
    const Runner *runner = data;
    if (runner->connection)
        connection_close(runner->connection);
}

static void on_connected(void *data) {
    Runner *runner = data;
    advance(runner);
    drop_stale_commands(runner);
    if (runner->ever_connected && !runner->playback) {
        if (runner->tape)
            tape_reconnected(runner->tape);
        session_notice(runner->session, "Connected again.");
    }
    runner->ever_connected = true;
    runner->dial_asked = false;
    runner->connected_at = runner->now;
    runner->listener.connected(runner, runner->listener.data);
    session_connected(runner->session);
    settle(runner);
}

static void on_received(const char *bytes, size_t length, void *data) {
    Runner *runner = data;
    advance(runner);
    if (runner->tape)
        tape_receive(runner->tape, bytes, length);
    else
        session_receive(runner->session, bytes, length);
    settle(runner);
}

static void plan_retry(Runner *runner, bool was_steady) {
    runner->retry_wait =
        was_steady ? FIRST_RETRY : CLAMP(2 * runner->retry_wait, FIRST_RETRY, LONGEST_RETRY);
    // Worlds that one outage dropped do not all come back in the same instant.
    runner->dial_at =
        runner->now + (Micros)((double)runner->retry_wait * g_random_double_range(1, 1.2));
    session_notice(runner->session, "Connecting again in %d s.",
                   (int)(runner->retry_wait / SECOND));
}

// A refused certificate's message gains the option that would accept it.
static char *explain(const char *error, const Connection *connection) {
    const char *sha256 = error && connection ? connection_refused_sha256(connection) : NULL;
    return sha256 ? g_strdup_printf("%s; if you trust it, connect with --pin %s", error, sha256)
                  : g_strdup(error);
}

static void on_closed(const char *error, void *data) {
    Runner *runner = data;
    g_autofree char *failure = explain(error, runner->connection);
    g_clear_pointer(&runner->connection, connection_free);
    runner->replaying = false;
    runner->dial_asked &= runner->dial_at != NEVER;
    const bool was_steady = session_is_connected(runner->session) &&
                            world_time(runner) - runner->connected_at >= STEADY_CONNECTION;
    const bool hung_up = runner->hung_up;
    advance(runner);
    session_disconnected(runner->session);
    if (hung_up) // whatever a handler of the event has asked for
        stop(runner);
    if (runner->ever_connected && !runner->playback) {
        // A game that drops the line has been played all the same.
        if (failure)
            session_error(runner->session, "%s", failure);
        g_clear_pointer(&failure, g_free);
        if (runner->reconnects && !runner->hung_up && runner->dial_at == NEVER)
            plan_retry(runner, was_steady);
    }
    runner->listener.closed(runner, failure, runner->listener.data);
    settle(runner);
}

// Takes one step, a timer or a record, so that keys and signals are heard in between.
static void replay_step(Runner *runner) {
    g_autoptr(GError) error = NULL;
    if (!runner->upcoming)
        runner->upcoming = playback_next(runner->playback, &error);
    const Record *upcoming = runner->upcoming;
    if (!upcoming) {
        on_closed(error ? error->message : NULL, runner);
        return;
    }
    if (!session_is_connected(runner->session))
        on_connected(runner);
    runner->now = CLAMP(session_deadline(runner->session), runner->now, upcoming->time);
    advance(runner);
    if (runner->now == upcoming->time) {
        runner->upcoming = NULL;
        if (upcoming->closed)
            session_disconnected(runner->session);
        else
            (upcoming->sent ? session_replay_sent
             : upcoming->inflated
                 ? session_receive_inflated
                 : session_receive)(runner->session, upcoming->bytes, upcoming->length);
    }
    settle(runner);
}

static void dial_if_due(Runner *runner) {
    if (runner->connection || runner->dial_at > runner->now)
        return;
    runner->dial_at = NEVER;
    runner->connection = connection_open(
        &runner->endpoint, &(ConnectionListener){on_connected, on_received, on_closed, runner});
    connection_pause(runner->connection, runner->paused);
    connection_set_patience(runner->connection, runner->patience);
}

static bool run_reconnect(const Call *call, GError **error) {
    Runner *runner = call->data;
    if (runner->playback || runner->quit)
        return fail(error, "there is no game to connect to");
    if (session_is_connected(runner->session))
        hang_up(runner);
    else
        g_clear_pointer(&runner->connection, connection_free);
    runner->dial_at = runner->now;
    runner->dial_asked = true;
    runner->hung_up = false;
    return true;
}

static bool parse_reconnect(const char *value, void *data, GError **error) {
    Runner *runner = data;
    if (!parse_switch(value, &runner->reconnects, error))
        return false;
    if (!runner->reconnects && !runner->dial_asked)
        runner->dial_at = NEVER;
    return true;
}

static bool parse_patience(Runner *runner, int *seconds, const char *value, GError **error) {
    if (!parse_integer(value, 0, LONGEST_PATIENCE, seconds, error))
        return false;
    if (runner->connection)
        connection_set_patience(runner->connection, runner->patience);
    return true;
}

static bool parse_dead_link(const char *value, void *data, GError **error) {
    return parse_patience(data, &((Runner *)data)->patience.unreachable, value, error);
}

static bool parse_silence(const char *value, void *data, GError **error) {
    return parse_patience(data, &((Runner *)data)->patience.silent, value, error);
}

static const Command commands[] = {
    {.name = "reconnect",
     .usage = "",
     .summary = "Connect to this world again, now",
     .help = "A connection that is open is closed first. See also #set reconnect.",
     .example = "#reconnect",
     .run = run_reconnect},
    {0},
};

static const Setting settings[] = {
    {.name = "reconnect",
     .help = "connect again whenever the connection ends",
     .initial = "off",
     .parse = parse_reconnect},
    {.name = "dead-link",
     .help = "seconds until a link whose far end cannot be reached is closed; 0 for never",
     .initial = "120",
     .parse = parse_dead_link},
    {.name = "silence",
     .help = "seconds until a game that sends nothing is given up; 0 for never",
     .initial = "0",
     .parse = parse_silence},
    {0},
};

static gboolean on_timer(GSource *timer, GSourceFunc callback, void *data) {
    (void)timer, (void)callback;
    Runner *runner = data;
    if (runner->replaying) {
        replay_step(runner);
    } else {
        advance(runner);
        dial_if_due(runner);
        settle(runner);
    }
    return G_SOURCE_CONTINUE;
}

Runner *runner_new(Map *map, Playback *playback, const RunnerListener *listener) {
    static GSourceFuncs timer_functions = {.dispatch = on_timer};
    Runner *runner = g_new0(Runner, 1);
    runner->listener = *listener;
    runner->playback = playback;
    runner->dial_at = NEVER;
    runner->epoch = g_get_monotonic_time();
    const SessionHost host = {.write = write_to_game,
                              .read_file = host_read_file,
                              .read_pack = host_read_pack,
                              .write_pack = host_write_pack,
                              .read_map = host_read_map,
                              .read_grid = host_read_grid,
                              .write_grid = host_write_grid,
                              .quit = quit,
                              .hang_up = hang_up,
                              .heard = heard,
                              .clock = g_get_monotonic_time,
                              .data = runner};
    runner->session = session_new(map, &host);
    session_add_commands(runner->session, commands, runner);
    session_add_settings(runner->session, settings, runner);
    runner->timer = g_source_new(&timer_functions, sizeof(GSource));
    g_source_set_callback(runner->timer, NULL, runner, NULL);
    g_source_attach(runner->timer, NULL);
    advance(runner);
    return runner;
}

void runner_free(Runner *runner) {
    g_source_destroy(runner->timer);
    g_source_unref(runner->timer);
    g_clear_pointer(&runner->connection, connection_free);
    g_clear_pointer(&runner->tape, tape_free);
    session_free(runner->session);
    g_clear_pointer(&runner->playback, playback_free);
    g_free(runner);
}

Session *runner_session(const Runner *runner) {
    return runner->session;
}

bool runner_has_quit(const Runner *runner) {
    return runner->quit;
}

bool runner_is_idle(const Runner *runner) {
    return !runner->connection && !runner->replaying && runner->dial_at == NEVER;
}

bool runner_record(Runner *runner, const char *path, GError **error) {
    runner->tape = tape_open(runner->session, path, error);
    return runner->tape;
}

void runner_start(Runner *runner, const Endpoint *endpoint) {
    runner->endpoint = *endpoint;
    session_set_tls(runner->session, endpoint->tls);
    runner->replaying = runner->playback && !runner->quit;
    if (!runner->playback && !runner->quit) {
        runner->dial_at = runner->now;
        runner->dial_asked = true;
        dial_if_due(runner);
    }
    settle(runner);
}

void runner_type(Runner *runner, const char *line) {
    advance(runner);
    session_type(runner->session, line);
    settle(runner);
}

void runner_wake(Runner *runner) {
    arm_timer(runner);
}

void runner_hang_up(Runner *runner) {
    if (runner->hung_up)
        return;
    advance(runner);
    stop(runner);
    settle(runner);
}

void runner_quit(Runner *runner) {
    if (runner->quit_asked)
        return;
    runner->quit_asked = true;
    advance(runner);
    // Its queue would wait for a connection that nobody wants any more.
    if (!session_is_connected(runner->session))
        stop(runner);
    session_quit(runner->session);
    settle(runner);
}

void runner_pause(Runner *runner, bool paused) {
    if (paused && !runner->paused)
        runner->paused_at = g_get_monotonic_time();
    else if (!paused && runner->paused)
        runner->epoch += g_get_monotonic_time() - runner->paused_at;
    runner->paused = paused;
    if (runner->connection)
        connection_pause(runner->connection, paused);
    arm_timer(runner);
}
