#include "tape.h"

#include "recording.h"
#include "wend/session/password.h"

enum {
    LONGEST_RECORD = 1 << 20
};

// A password that the game repeats cannot be starred out of compressed bytes. So once one has been
// sent, the rest of the connection is recorded as the session hears it.
struct Tape {
    Session *session;
    Recorder *recorder; // NULL after a failure
    GError *error;      // waits until the session can be told
    GString *received;  // and not yet written, since it may be the start of the password
    GPtrArray *answers; // of GBytes: what was sent while that was heard
    bool is_wary, is_hearing, has_inflated;
};

static void record(Tape *tape, Record entry) {
    entry.time = context_now(session_context(tape->session));
    if (tape->recorder && !recorder_write(tape->recorder, &entry, &tape->error))
        g_clear_pointer(&tape->recorder, recorder_free);
}

static void record_received(Tape *tape, size_t length) {
    for (size_t at = 0; at < length; at += LONGEST_RECORD)
        record(tape, (Record){.bytes = tape->received->str + at,
                              .length = MIN(length - at, LONGEST_RECORD),
                              .inflated = tape->has_inflated});
    g_string_erase(tape->received, 0, (gssize)length);
}

static void record_sent(Tape *tape, const char *bytes, size_t length) {
    if (tape->is_hearing)
        g_ptr_array_add(tape->answers, g_bytes_new(bytes, length));
    else
        record(tape, (Record){.sent = true, .bytes = bytes, .length = length});
}

Tape *tape_open(Session *session, const char *path, GError **error) {
    Recorder *recorder = recorder_open(path, error);
    if (!recorder)
        return NULL;
    Tape *tape = g_new(Tape, 1);
    *tape = (Tape){.session = session,
                   .recorder = recorder,
                   .received = g_string_new(NULL),
                   .answers = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref)};
    return tape;
}

void tape_free(Tape *tape) {
    record_received(tape, tape->received->len);
    g_clear_pointer(&tape->recorder, recorder_free);
    g_clear_error(&tape->error);
    g_string_free(tape->received, TRUE);
    g_ptr_array_unref(tape->answers);
    g_free(tape);
}

void tape_sent(Tape *tape, const char *bytes, size_t length) {
    // An empty command stands in for a password, so that a replay counts the same commands.
    if (session_write_is_secret(tape->session))
        record_sent(tape, "\r\n", 2);
    else
        record_sent(tape, bytes, length);
}

void tape_heard(Tape *tape, const char *bytes, size_t length, bool inflated) {
    if (!tape->is_hearing)
        return;
    g_string_append_len(tape->received, bytes, (gssize)length);
    tape->has_inflated |= inflated;
}

void tape_receive(Tape *tape, const char *bytes, size_t length) {
    tape->is_wary |= session_may_hear_password(tape->session);
    if (!tape->is_wary)
        record(tape, (Record){.bytes = bytes, .length = length});
    tape->is_hearing = tape->is_wary;
    session_receive(tape->session, bytes, length);
    tape->is_hearing = false;
    record_received(tape, session_mask_password(tape->session, tape->received));
    for (guint i = 0; i < tape->answers->len; i++) {
        GBytes *answer = tape->answers->pdata[i];
        record_sent(tape, g_bytes_get_data(answer, NULL), g_bytes_get_size(answer));
    }
    g_ptr_array_set_size(tape->answers, 0);
}

void tape_reconnected(Tape *tape) {
    record_received(tape, tape->received->len);
    record(tape, (Record){.bytes = "", .closed = true});
    tape->is_wary = tape->has_inflated = false;
}

void tape_report(Tape *tape) {
    g_autoptr(GError) error = g_steal_pointer(&tape->error);
    if (error)
        session_error(tape->session, "%s; the recording has stopped", error->message);
}
