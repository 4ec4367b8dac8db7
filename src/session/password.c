#include "wend/session/password.h"

#include <string.h>

#include "login.h"

// Masking for longer would mark the password wherever it is also one of the game's words.
#define ECHO_WINDOW (60 * SECOND)

enum {
    SHORTEST_MASKED = 4 // a shorter one would be found in innocent text
};

struct Secret {
    char *text;       // or NULL
    GString *encoded; // as last sent
    Micros echo_until;
};

static void wipe(char *text) {
    if (text)
        explicit_bzero(text, strlen(text));
    g_free(text);
}

void session_set_password(Session *session, const char *password) {
    wipe(session->password->text);
    session->password->text = g_strdup(password);
}

// Queues one secret command: the password, after `lead` and a space if `lead` is not NULL.
static bool send_password(Session *session, const char *lead, GError **error) {
    const Secret *password = session->password;
    if (!password->text)
        return fail(error, "no password is known; give #password file PATH or #password env NAME");
    char *command = lead ? g_strconcat(lead, " ", password->text, NULL) : g_strdup(password->text);
    session_enter(session);
    const bool queued = sender_add_password(session->sender, command, error);
    wipe(command);
    session_leave(session);
    return queued;
}

void password_note_sent(Session *session) {
    Secret *password = session->password;
    if (!password->text)
        return;
    charset_encode(session->charset, password->text, strlen(password->text),
                   g_string_truncate(password->encoded, 0), NULL);
    if (password->encoded->len >= SHORTEST_MASKED)
        password->echo_until = context_now(session->context) + ECHO_WINDOW;
}

bool session_may_hear_password(const Session *session) {
    return context_now(session->context) < session->password->echo_until &&
           session->password->encoded->len >= SHORTEST_MASKED;
}

size_t session_mask_password(const Session *session, GString *bytes) {
    if (!session_may_hear_password(session))
        return bytes->len;
    const GString *secret = session->password->encoded;
    char *rest = bytes->str, *const end = rest + bytes->len;
    for (char *at; (at = memmem(rest, end - rest, secret->str, secret->len));)
        rest = (char *)memset(at, '*', secret->len) + secret->len;
    size_t tail = MIN(secret->len - 1, (size_t)(end - rest));
    while (tail > 0 && memcmp(end - tail, secret->str, tail) != 0)
        tail--;
    return bytes->len - tail;
}

static bool run_send(const Call *call, GError **error) {
    return send_password(call->session, call->words[0], error);
}

static const Command commands[] = {
    {.name = "password send",
     .usage = "[TEXT]",
     .summary = "Send the password, alone or after some text",
     .help = "The whole command is left out of logs, recordings and events. See #login.",
     .example = "#password send connect Robin",
     .most = 1,
     .takes_rest = true,
     .run = run_send},
    {0},
};

Secret *password_new(Session *session) {
    Secret *password = g_new(Secret, 1);
    *password = (Secret){.encoded = g_string_new(NULL), .echo_until = INT64_MIN};
    session_add_commands(session, commands, NULL);
    return password;
}

void password_free(Secret *password) {
    wipe(password->text);
    wipe(g_string_free(password->encoded, false));
    g_free(password);
}

bool is_login_line(const char *command) {
    const size_t verb = strcspn(command, " ");
    const bool is_verb = (verb == 7 && g_ascii_strncasecmp(command, "connect", verb) == 0) ||
                         (verb == 6 && g_ascii_strncasecmp(command, "create", verb) == 0);
    const char *name = command + verb + strspn(command + verb, " ");
    const char *rest = name + strcspn(name, " ");
    return is_verb && rest[strspn(rest, " ")];
}
