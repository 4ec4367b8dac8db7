// A session's life, and its inputs other than the game's bytes.
#include "commands.h"
#include "keeper.h"
#include "login.h"
#include "rules.h"

#include <string.h>

#define DEFAULT_CHARSET "UTF-8"

static void tell_profile(Session *session) {
    wire_set_profile(session->wire, &(WireProfile){.charset = charset_name(session->charset),
                                                   .screen_reader = session->screen_reader,
                                                   .tls = session->tls});
}

static bool parse_charset(const char *name, void *data, GError **error) {
    Session *session = data;
    Charset *charset = charset_new(name, error);
    if (!charset)
        return false;
    session->charset_named = session->charset != NULL;
    g_clear_pointer(&session->charset, charset_free);
    session->charset = charset;
    tell_profile(session);
    return true;
}

// Servers offer charsets that they then do not use, so one that was named always wins. ASCII would
// only keep the player from typing what UTF-8 can carry.
bool session_accept_charset(Session *session, const char *name) {
    if (g_ascii_strcasecmp(name, charset_name(session->charset)) == 0)
        return true;
    if (session->charset_named || strcasestr(name, "ASCII") || strchr(name, '/') ||
        !session_set_charset(session, name, NULL))
        return false;
    session->charset_named = false;
    return true;
}

static bool parse_screen_reader(const char *value, void *data, GError **error) {
    Session *session = data;
    if (!parse_switch(value, &session->screen_reader, error))
        return false;
    tell_profile(session);
    return true;
}

static bool parse_passwords(const char *value, void *data, GError **error) {
    return parse_switch(value, &((Session *)data)->hides_passwords, error);
}

// The screen reads the value; it is declared here so that packs load without one.
static bool parse_wide_art(const char *value, G_GNUC_UNUSED void *data, GError **error) {
    return g_ascii_strcasecmp(value, "auto") == 0 || parse_switch(value, &(bool){false}, error);
}

static const Setting settings[] = {
    {.name = "charset",
     .help = "the game's charset, by its iconv name",
     .initial = DEFAULT_CHARSET,
     .parse = parse_charset},
    {.name = "passwords",
     .help = "treat input as a password while the game has turned the echo off",
     .initial = "on",
     .parse = parse_passwords},
    {.name = "screen-reader",
     .help = "tell the game of a screen reader, and leave art out of linear output",
     .initial = "off",
     .parse = parse_screen_reader},
    {.name = "wide-art",
     .help = "draw box art two columns wide: on, off, or auto to follow the charset",
     .initial = "auto",
     .parse = parse_wide_art},
    {0},
};

void session_add_extension(Session *session, const Extension *hooks, void *state) {
    const ExtensionInstance instance = {hooks, state};
    g_array_append_val(session->extensions, instance);
    if (hooks->commands)
        session_add_commands(session, hooks->commands, instance.state);
    if (hooks->settings)
        session_add_settings(session, hooks->settings, instance.state);
}

void *session_extension_state(const Session *session, const Extension *extension) {
    FOR_EACH_EXTENSION(instance, session) {
        if (instance->hooks == extension)
            return instance->state;
    }
    return NULL;
}

Session *session_new(Map *map, const SessionHost *host) {
    Session *session = g_new(Session, 1);
    *session =
        (Session){.host = *host,
                  .context = context_new(map),
                  .subscribers = g_array_new(false, false, sizeof(Subscriber)),
                  .extensions = g_array_sized_new(false, false, sizeof(ExtensionInstance), 4),
                  .commands = g_array_new(false, false, sizeof(BoundCommand)),
                  .settings = settings_new(),
                  .variables = variables_new()};
    session->interpreter = interpreter_new(session);
    session->keeper = keeper_new(session);
    session->rules = rules_new(session);
    session->timers = timers_new(session);
    session->login = login_new(session);
    session->password = password_new(session);
    session->sender = sender_new(session);
    session->receiver = receiver_new(session);
    const WireListener wire_listener = receiver_wire_listener(session->receiver);
    session->wire = wire_new(&wire_listener);
    const NavListener nav_listener = events_nav_listener(session);
    session->nav = nav_new(session->context, &nav_listener);

    const Command *const tables[] = {
        basic_commands,   protocol_commands, file_commands,  help_commands,  rule_commands,
        setting_commands, variable_commands, class_commands, stats_commands, trial_commands};
    for (unsigned i = 0; i < G_N_ELEMENTS(tables); i++)
        session_add_commands(session, tables[i], NULL);
    session_add_settings(session, settings, session);
    for (const Extension *const *extension = session_extensions; *extension; extension++)
        session_add_extension(session, *extension,
                              (*extension)->create ? (*extension)->create(session) : NULL);
    return session;
}

void session_free(Session *session) {
    if (!session)
        return;
    session->busy++;
    g_array_set_size(session->subscribers, 0);
    session->guest = NULL;
    while (session->extensions->len > 0) {
        const unsigned last = session->extensions->len - 1;
        const ExtensionInstance instance =
            g_array_index(session->extensions, ExtensionInstance, last);
        g_array_set_size(session->extensions, last);
        if (instance.hooks->destroy)
            instance.hooks->destroy(instance.state);
    }
    nav_free(session->nav);
    g_clear_pointer(&session->replay, replay_free);
    wire_free(session->wire);
    json_decref(session->server_status);
    charset_free(session->charset);
    receiver_free(session->receiver);
    sender_free(session->sender);
    password_free(session->password);
    login_free(session->login);
    timers_free(session->timers);
    rules_free(session->rules);
    keeper_free(session->keeper);
    interpreter_free(session->interpreter);
    context_free(session->context);
    g_tree_unref(session->variables);
    g_tree_unref(session->settings);
    g_array_unref(session->commands);
    g_array_unref(session->extensions);
    g_array_unref(session->subscribers);
    g_free(session);
}

void session_enter(Session *session) {
    session->busy++;
}

void session_leave(Session *session) {
    // Sending raises events, whose commands may send. What is left waits for the next advance.
    for (int round = 0; session->busy == 1 && round < NESTING_LIMIT; round++) {
        interpreter_run_queued(session->interpreter);
        sender_settle(session->sender);
        if (!interpreter_has_queued(session->interpreter))
            break;
    }
    session->busy--;
}

void session_advance(Session *session, Micros now) {
    session_enter(session);
    context_advance(session->context, now);
    receiver_run_due(session->receiver);
    login_run_due(session->login);
    rules_run_due(session->rules);
    timers_run_due(session->timers);
    if (session->guest)
        session->guest->run_due(session->guest_state);
    if (nav_deadline(session->nav) <= now)
        nav_tick(session->nav);
    session_leave(session);
}

Micros session_deadline(const Session *session) {
    if (interpreter_has_queued(session->interpreter))
        return context_now(session->context);
    const Micros delay = timers_deadline(session->timers), rule = rules_deadline(session->rules);
    const Micros timer = MIN(delay, rule), slot = sender_deadline(session->sender);
    const Micros tick = nav_deadline(session->nav), expiry = context_next_expiry(session->context);
    const Micros own = MIN(timer, slot), below = MIN(tick, expiry);
    const Micros soonest = MIN(own, below), prompt = receiver_deadline(session->receiver);
    const Micros guest = session->guest ? session->guest->deadline(session->guest_state) : NEVER;
    const Micros others = MIN(prompt, guest);
    return MIN(soonest, others);
}

void session_connected(Session *session) {
    session_enter(session);
    session->link = LINK_UP;
    login_begin(session->login);
    events_raise(session, "connected");
    session_leave(session);
}

void session_disconnected(Session *session) {
    const bool was_up = session->link == LINK_UP;
    session_enter(session);
    session->link = LINK_CLOSED;
    login_end(session->login);
    receiver_finish(session->receiver);
    session_accept_charset(session, DEFAULT_CHARSET);
    g_clear_pointer(&session->server_status, json_decref);
    if (was_up) {
        // They were meant for the game as it stood, not for its login screen.
        sender_drop_queue(session->sender);
        nav_disconnected(session->nav);
        events_raise(session, "disconnected");
    }
    session_leave(session);
}

void session_drop_queue(Session *session) {
    sender_drop_queue(session->sender);
}

void session_type(Session *session, const char *line) {
    GError *error = NULL;
    session_enter(session);
    if (!g_utf8_validate(line, -1, NULL))
        fail(&error, "not sent: what was typed is not UTF-8");
    else if (session_input_is_secret(session))
        sender_add(session->sender, line, true, &error);
    else
        interpreter_type(session->interpreter, line);
    session_report(session, error);
    session_leave(session);
}

void session_set_window(Session *session, int columns, int rows) {
    wire_set_window(session->wire, columns, rows);
}

void session_set_tls(Session *session, bool tls) {
    session->tls = tls;
    tell_profile(session);
}

bool session_has_screen_reader(const Session *session) {
    return session->screen_reader;
}

bool session_set_charset(Session *session, const char *name, GError **error) {
    return session_set(session, "charset", name, error);
}

bool session_input_is_secret(const Session *session) {
    return session->server_echoes && session->hides_passwords;
}

bool session_is_connected(const Session *session) {
    return session->link == LINK_UP;
}

Context *session_context(const Session *session) {
    return session->context;
}

Nav *session_nav(const Session *session) {
    return session->nav;
}
