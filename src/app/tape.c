#include "tape.h"

#include "recording.h"
#include "wend/session/password.h"

struct Tape {
    Session *session;
    Recorder *recorder; // NULL after a failure
    GError *error;      // waits until the session can be told
    GString *received;  // and not yet written, since it may be the start of the password
};

static void record(Tape *tape, Record entry) {
    entry.time = context_now(session_context(tape->session));
    if (tape->recorder && !recorder_write(tape->recorder, &entry, &tape->error))
        g_clear_pointer(&tape->recorder, recorder_free);
}

static void record_received(Tape *tape, size_t length) {
    if (length)
        record(tape, (Record){.bytes = tape->received->str, .length = length});
    g_string_erase(tape->received, 0, (gssize)length);
}

Tape *tape_open(Session *session, const char *path, GError **error) {
    Recorder *recorder = recorder_open(path, error);
    if (!recorder)
        return NULL;
    Tape *tape = g_new(Tape, 1);
    *tape = (Tape){.session = session, .recorder = recorder, .received = g_string_new(NULL)};
    return tape;
}

void tape_free(Tape *tape) {
    record_received(tape, tape->received->len);
    g_clear_pointer(&tape->recorder, recorder_free);
    g_clear_error(&tape->error);
    g_string_free(tape->received, TRUE);
    g_free(tape);
}

void tape_sent(Tape *tape, const char *bytes, size_t length) {
    // An empty command stands in for a password, so that a replay counts the same commands.
    if (session_write_is_secret(tape->session))
        record(tape, (Record){.sent = true, .bytes = "\r\n", .length = 2});
    else
        record(tape, (Record){.sent = true, .bytes = bytes, .length = length});
}

void tape_received(Tape *tape, const char *bytes, size_t length) {
    g_string_append_len(tape->received, bytes, (gssize)length);
    record_received(tape, session_mask_password(tape->session, tape->received));
}

void tape_reconnected(Tape *tape) {
    record_received(tape, tape->received->len);
    record(tape, (Record){.bytes = "", .closed = true});
}

void tape_report(Tape *tape) {
    g_autoptr(GError) error = g_steal_pointer(&tape->error);
    if (error)
        session_error(tape->session, "%s; the recording has stopped", error->message);
}
