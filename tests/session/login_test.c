#include "probe.h"

#include "wend/session/password.h"

#define PASSWORD "s3cret;$x %1"

static Probe *with_login(const char *steps) {
    Probe *probe = probe_new_offline();
    session_set_password(probe->session, PASSWORD);
    TYPE(probe, steps);
    session_connected(probe->session);
    return probe;
}

static const char dialogue[] = "early;#login {^Name} {Robin};#login {^Take over} {y};"
                               "#login {^Password} {#password send}";

TEST(login, other_commands_wait_for_its_last_step) {
    g_autoptr(Probe) p = with_login(dialogue);
    RECEIVE(p, "Name? " T_GA);
    TYPE(p, "late");
    RECEIVE(p, "Password: " T_GA);
    EXPECT(p, "prompt:Name? |sent:Robin|prompt:Password: |sent:(secret)|sent:early|sent:late|");
    g_assert_cmpstr(p->secrets->str, ==, PASSWORD "\r\n");
}

TEST(login, runs_once_on_each_connection) {
    g_autoptr(Probe) p = with_login(dialogue);
    RECEIVE(p, "Name?\r\nPassword:\r\nPassword: says a trickster\r\nTake over?\r\n");
    session_disconnected(p->session);
    session_connected(p->session);
    RECEIVE(p, "Name?\r\nName?\r\nPassword:\r\n");
    g_assert_cmpstr(p->written->str, ==, "Robin\r\nearly\r\nRobin\r\n");
    g_assert_cmpstr(p->secrets->str, ==, PASSWORD "\r\n" PASSWORD "\r\n");
}

TEST(login, in_one_line_goes_first) {
    g_autoptr(Probe) p = with_login("look;#login {#password send connect Robin}");
    EXPECT(p, "sent:(secret)|sent:look|");
    g_assert_cmpstr(p->secrets->str, ==, "connect Robin " PASSWORD "\r\n");
}

TEST(login, that_sticks_is_reported_and_disarmed) {
    g_autoptr(Probe) p = with_login(dialogue);
    probe_wait(p, 31 * SECOND);
    EXPECT_LIKE(p, "notice:1 queued*|error:the login did not finish*{^Password}*");
    RECEIVE(p, "Password:\r\n");
    TYPE(p, "help");
    g_assert_cmpstr(p->written->str, ==, "help\r\n");
    g_assert_cmpstr(p->secrets->str, ==, "");
}

TEST(login, a_step_may_remove_them_all) {
    g_autoptr(Probe) p = with_login("look;#login {^A} {#unlogin};#login {^B} {b}");
    RECEIVE(p, "A\r\nB\r\n");
    g_assert_cmpstr(p->written->str, ==, "look\r\n");
}

TEST(login, a_repeated_password_is_masked_wherever_the_read_ends) {
    static const char answer[] = "Huh? " PASSWORD ".\r\n";
    for (size_t cut = 0; cut < sizeof answer; cut++) {
        g_autoptr(Probe) p = with_login("#login {#password send}");
        session_receive(p->session, answer, cut);
        session_receive(p->session, answer + cut, sizeof answer - 1 - cut);
        EXPECT(p, "sent:(secret)|line:Huh? ************.|");
    }
}

TEST(login, text_that_only_starts_like_the_password_is_shown) {
    g_autoptr(Probe) p = with_login("#login {#password send}");
    RECEIVE(p, "3 exits" T_GA);
    EXPECT(p, "sent:(secret)|prompt:3 exits|");
    p->shows_partials = true;
    RECEIVE(p, "press");
    probe_wait(p, 2 * SECOND);
    EXPECT(p, "partial:pres|partial:press|");
}

TEST(login, needs_a_password_to_send_one) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#password send connect Robin");
    EXPECT_LIKE(p, "error:no password is known*");
    g_assert_cmpstr(p->secrets->str, ==, "");
}

TEST(login, a_line_that_holds_name_and_password_is_secret) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "connect guest;Connect Robin hush;create Ada hush;connected or not");
    EXPECT(p, "sent:connect guest|sent:(secret)|sent:(secret)|sent:connected or not|");
    g_assert_cmpstr(p->secrets->str, ==, "Connect Robin hush\r\ncreate Ada hush\r\n");
    TYPE(p, "#set passwords off;create food now");
    EXPECT(p, "sent:create food now|");
}
