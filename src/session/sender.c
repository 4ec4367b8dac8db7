// The send queue. All that leaves for the game passes here, at the world's rate.
#include "keeper.h"
#include "login.h"

#include <string.h>

#include "wend/session/password.h"

enum {
    RATE_LIMIT = 1000,
    QUEUE_LIMIT = 100000
};

// A little over a second, because the network may bunch what left evenly.
#define RATE_WINDOW (SECOND + 50 * MILLISECOND)

typedef struct {
    bool secret;
    char text[];
} Outgoing;

struct Sender {
    Session *session;
    GQueue queue;   // Outgoing
    unsigned ahead; // how many at its head are the login's
    GString *encoded;
    int rate;
    uint64_t sent;
    Micros sent_at[RATE_LIMIT]; // a ring of the latest
    bool writing_secret, quit_wanted, has_quit;
};

static void outgoing_free(void *item) {
    Outgoing *outgoing = item;
    explicit_bzero(outgoing->text, strlen(outgoing->text));
    g_free(outgoing);
}

// When the rate next lets a command leave.
static Micros next_slot(const Sender *sender) {
    if (sender->rate == 0 || sender->sent < (uint64_t)sender->rate)
        return INT64_MIN;
    return sender->sent_at[(sender->sent - sender->rate) % RATE_LIMIT] + RATE_WINDOW;
}

static bool awaits_login(const Sender *sender) {
    return sender->ahead == 0 && login_is_under_way(sender->session->login);
}

static bool can_send(const Sender *sender) {
    const Session *session = sender->session;
    return session->link == LINK_UP && !awaits_login(sender) &&
           next_slot(sender) <= context_now(session->context);
}

static bool write_command(Sender *sender, const char *text, bool secret) {
    Session *session = sender->session;
    GString *encoded = g_string_truncate(sender->encoded, 0);
    g_autoptr(GError) error = NULL;
    if (!charset_encode(session->charset, text, strlen(text), encoded, &error)) {
        session_error(session, "not sent: %s",
                      secret ? "the game's charset lacks a character of the password"
                             : error->message);
        return false;
    }
    sender->sent_at[sender->sent++ % RATE_LIMIT] = context_now(session->context);
    if (secret) {
        keeper_note_password(session->keeper, text);
        password_note_sent(session);
    }
    sender->writing_secret = secret;
    wire_send_command(session->wire, encoded->str, encoded->len);
    sender->writing_secret = false;
    explicit_bzero(encoded->str, encoded->len);
    return true;
}

static void emit_sent(Session *session, const char *text) {
    receiver_command_sent(session->receiver);
    session_emit(session, &(Event){.kind = EVENT_SENT, .text = text});
}

void sender_announce(Session *session, const char *command, bool secret) {
    nav_sent(session->nav, secret ? NULL : command);
    emit_sent(session, secret ? NULL : command);
}

static bool add(Sender *sender, const char *command, bool secret, bool ahead, GError **error) {
    if (sender->quit_wanted)
        return true;
    if (sender->queue.length >= QUEUE_LIMIT)
        return fail(error, "not sent: %d commands are waiting already", QUEUE_LIMIT);
    const size_t size = strlen(command) + 1;
    Outgoing *outgoing = g_malloc(sizeof(Outgoing) + size);
    outgoing->secret = secret;
    g_strdelimit(memcpy(outgoing->text, command, size), "\r\n", ' ');
    g_queue_push_nth(&sender->queue, outgoing, ahead ? (int)sender->ahead++ : -1);
    return true;
}

bool sender_add(Sender *sender, const char *command, bool secret, GError **error) {
    const Session *session = sender->session;
    secret |= session->hides_passwords && is_login_line(command);
    return add(sender, command, secret || session_input_is_secret(session),
               login_is_speaking(session->login), error);
}

bool sender_add_password(Sender *sender, const char *command, GError **error) {
    return add(sender, command, true, login_is_under_way(sender->session->login), error);
}

void session_send(Session *session, const char *command) {
    GError *error = NULL;
    session_enter(session);
    sender_add(session->sender, command, false, &error);
    session_report(session, error);
    session_leave(session);
}

void sender_flush(Sender *sender) {
    while (sender->queue.length > 0 && can_send(sender)) {
        Outgoing *outgoing = g_queue_pop_head(&sender->queue);
        sender->ahead -= sender->ahead > 0;
        // A login trigger may answer the question before the game has turned the echo off.
        const bool secret = outgoing->secret || session_input_is_secret(sender->session);
        if (write_command(sender, outgoing->text, secret)) {
            // A recording answers only its own commands, so the Nav must not await these.
            if (sender->session->replay)
                emit_sent(sender->session, secret ? NULL : outgoing->text);
            else
                sender_announce(sender->session, outgoing->text, secret);
        }
        outgoing_free(outgoing);
    }
}

static void pull_walker(Sender *sender) {
    Session *session = sender->session;
    while (sender->queue.length == 0 && can_send(sender)) {
        const char *command = nav_take_command(session->nav);
        if (!command)
            return;
        if (write_command(sender, command, false))
            emit_sent(session, command);
    }
}

void sender_settle(Sender *sender) {
    Session *session = sender->session;
    sender_flush(sender);
    if (!sender->quit_wanted) {
        pull_walker(sender);
    } else if (!sender->has_quit && (sender->queue.length == 0 || session->link == LINK_CLOSED)) {
        sender->has_quit = true;
        session->host.quit(session->host.data);
    }
}

Micros sender_deadline(const Sender *sender) {
    const Session *session = sender->session;
    if (session->link != LINK_UP)
        return NEVER;
    if (awaits_login(sender))
        return login_deadline(session->login);
    const Micros now = context_now(session->context), slot = next_slot(sender);
    if (sender->queue.length > 0)
        return MAX(slot, now);
    // The walker may have a command that the rate held back.
    return slot > now ? slot : NEVER;
}

void sender_drop_queue(Sender *sender) {
    const unsigned count = sender->queue.length;
    g_queue_clear_full(&sender->queue, outgoing_free);
    sender->ahead = 0;
    if (count)
        session_notice(sender->session, "%u queued %s not sent.", count,
                       count == 1 ? "command was" : "commands were");
}

bool session_write_is_secret(const Session *session) {
    return session->sender->writing_secret;
}

void session_quit(Session *session) {
    session_enter(session);
    session->sender->quit_wanted = true;
    if (nav_is_walking(session->nav))
        nav_stop(session->nav, "you quit");
    session_leave(session);
}

static bool run_quit(const Call *call, G_GNUC_UNUSED GError **error) {
    Sender *sender = call->data;
    if (sender->quit_wanted)
        sender_drop_queue(sender);
    session_quit(call->session);
    return true;
}

static bool parse_rate(const char *value, void *data, GError **error) {
    return parse_integer(value, 0, RATE_LIMIT, &((Sender *)data)->rate, error);
}

static const Command commands[] = {
    {.name = "quit",
     .usage = "",
     .summary = "Send what is queued, then leave",
     .help = "It ends every open world. A second #quit leaves without waiting.",
     .example = "save;#quit",
     .run = run_quit},
    {0},
};

static const Setting settings[] = {
    {.name = "rate",
     .help = "the most commands sent within any one second; 0 for no limit",
     .initial = "18",
     .parse = parse_rate},
    {0},
};

Sender *sender_new(Session *session) {
    Sender *sender = g_new0(Sender, 1);
    sender->session = session;
    sender->encoded = g_string_new(NULL);
    session_add_commands(session, commands, sender);
    session_add_settings(session, settings, sender);
    return sender;
}

void sender_free(Sender *sender) {
    g_queue_clear_full(&sender->queue, outgoing_free);
    g_string_free(sender->encoded, true);
    g_free(sender);
}
