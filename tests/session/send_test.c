#include "probe.h"

#include <string.h>

typedef struct {
    const Probe *probe;
    GArray *times;
} SendLog;

static void log_time(const Event *event, void *data) {
    SendLog *log = data;
    if (event->kind == EVENT_SENT)
        g_array_append_val(log->times, log->probe->now);
}

TEST(send, keeps_to_the_rate_in_every_second) {
    g_autoptr(Probe) p = probe_new();
    g_autoptr(GArray) times = g_array_new(false, false, sizeof(Micros));
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    SendLog log = {p, times};
    session_listen(p->session, log_time, &log);
    const Micros start = p->now;
    for (int i = 0; i < 60; i++) {
        TYPE(p, "#30 hop");
        probe_wait(p, g_rand_int_range(random, 0, 900) * MILLISECOND);
    }
    probe_wait(p, 200 * SECOND);
    g_assert_cmpuint(times->len, ==, 1800);
    const Micros *at = (const Micros *)times->data;
    g_assert_cmpint(at[17], ==, start);
    for (unsigned i = 18; i < times->len; i++)
        g_assert_cmpint(at[i] - at[i - 18], >, SECOND);
    g_assert_cmpint(at[1799] - start, <, 106 * SECOND);
    g_assert_cmpint(session_deadline(p->session), ==, NEVER);
}

TEST(send, has_no_limit_at_rate_zero) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#set rate 0;#500 n");
    g_assert_cmpuint(p->written->len, ==, 500 * strlen("n\r\n"));
}

TEST(send, waits_for_the_connection_and_quits_last) {
    g_autoptr(Probe) p = probe_new_offline();
    g_assert_true(session_run_command(p->session, "#set rate 1;a;b;#quit;c", NULL));
    probe_wait(p, SECOND);
    EXPECT(p, "");
    session_connected(p->session);
    EXPECT(p, "sent:a|");
    g_assert_cmpuint(p->quits, ==, 0);
    probe_wait(p, 5 * SECOND);
    EXPECT(p, "sent:b|");
    g_assert_cmpuint(p->quits, ==, 1);
}

TEST(send, quits_at_once_when_asked_twice_or_disconnected) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#set rate 1;#3 a;#quit;#quit");
    EXPECT(p, "sent:a|notice:2 queued commands were not sent.|");
    g_assert_cmpuint(p->quits, ==, 1);

    g_autoptr(Probe) closed = probe_new();
    TYPE(closed, "#set rate 1;a;b");
    session_disconnected(closed->session);
    TYPE(closed, "c;#quit");
    EXPECT(closed, "sent:a|notice:1 queued command was not sent.|");
    g_assert_cmpuint(closed->quits, ==, 1);
}

TEST(send, never_makes_two_commands_of_one) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "say a\r#showme b\nc\r\n");
    session_send(p->session, "x\ny");
    TYPE(p, "");
    EXPECT(p, "sent:say a #showme b c|sent:x y|sent:|");
    g_assert_cmpstr(p->written->str, ==, "say a #showme b c\r\nx y\r\n\r\n");
}

TEST(send, leaves_a_password_untouched_and_unseen) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#var v no");
    RECEIVE(p, "Secret word? " T_ECHO_OFF T_GA);
    g_assert_true(session_input_is_secret(p->session));
    TYPE(p, " #quit;{$v\\; ");
    RECEIVE(p, T_ECHO_ON "\r\n");
    TYPE(p, "look");
    EXPECT(p, "prompt:Secret word? |sent:(secret)|line:|sent:look|");
    g_assert_cmpstr(p->secrets->str, ==, " #quit;{$v\\; \r\n");
    g_assert_null(strstr(p->written->str, "quit"));
}

TEST(send, hides_a_password_that_a_trigger_gives) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#action {^Word:} {#send sesame}");
    RECEIVE(p, "Word: " T_GA T_ECHO_OFF);
    EXPECT(p, "prompt:Word: |sent:(secret)|");
    g_assert_cmpstr(p->secrets->str, ==, "sesame\r\n");
}

TEST(send, can_ignore_an_echo_that_stays_off) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#set passwords off");
    RECEIVE(p, T_ECHO_OFF);
    TYPE(p, "a;b");
    EXPECT(p, "sent:a|sent:b|");
}

TEST(send, counts_recorded_commands_without_writing) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#set charset gbk");
    static const char recorded[] =
        "\xff\xfd\xc9" T_GMCP("Core.Hello {}") "n;#x\r\nsay \xc9\xbd\r\n";
    for (size_t i = 0; i < sizeof recorded - 1; i++)
        session_replay_sent(p->session, recorded + i, 1);
    EXPECT(p, "sent:n;#x|sent:say 山|");
    g_assert_cmpuint(p->written->len, ==, 0);
}
