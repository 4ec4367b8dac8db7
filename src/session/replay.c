// Finds the commands in what a recorded client sent. A Wire of its own takes the telnet out.
#include "internal.h"

struct Replay {
    Session *session;
    Wire *wire;
    GString *command;
};

static void discard_reply(G_GNUC_UNUSED const char *bytes, G_GNUC_UNUSED size_t length,
                          G_GNUC_UNUSED void *data) {
}

static void report_failure(const char *message, void *data) {
    session_error(((Replay *)data)->session, "cannot read the recorded commands: %s", message);
}

static void take_text(const char *bytes, size_t length, void *data) {
    Replay *replay = data;
    Session *session = replay->session;
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '\n') {
            g_autoptr(GString) text = g_string_new(NULL);
            charset_decode_message(session->charset, replay->command->str, replay->command->len,
                                   text);
            g_string_truncate(replay->command, 0);
            sender_announce(session, text->str, session_input_is_secret(session));
        } else if (bytes[i] != '\r' && bytes[i] != '\0') {
            g_string_append_c(replay->command, bytes[i]);
        }
    }
}

static Replay *replay_new(Session *session) {
    Replay *replay = g_new(Replay, 1);
    const WireListener listener = {
        .write = discard_reply, .text = take_text, .failed = report_failure, .data = replay};
    *replay = (Replay){session, wire_new(&listener), g_string_new(NULL)};
    return replay;
}

void replay_free(Replay *replay) {
    wire_free(replay->wire);
    g_string_free(replay->command, true);
    g_free(replay);
}

void session_replay_sent(Session *session, const char *bytes, size_t length) {
    if (!session->replay)
        session->replay = replay_new(session);
    session_enter(session);
    wire_receive(session->replay->wire, bytes, length);
    session_leave(session);
}
