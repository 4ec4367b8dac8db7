#include "probe.h"

#include <string.h>

#define OFFER(names) "\xff\xfb\x2a\xff\xfa\x2a\x01" names "\xff\xf0"
#define ACCEPTED(name) "\xff\xfa\x2a\x02" name "\xff\xf0"
#define REJECTED "\xff\xfa\x2a\x03\xff\xf0"
#define WILL_MSDP "\xff\xfb\x45"
#define MSSP(body) "\xff\xfb\x46\xff\xfa\x46" body "\xff\xf0"

static bool wrote(const Probe *probe, const char *bytes) {
    return memmem(probe->written->str, probe->written->len, bytes, strlen(bytes)) != NULL;
}

TEST(protocol, prefers_utf8_wherever_it_is_offered) {
    g_autoptr(Probe) p = probe_new();
    RECEIVE(p, OFFER(";ISO-8859-1;utf-8") "山\r\n");
    g_assert_true(wrote(p, ACCEPTED("utf-8")));
    EXPECT(p, "line:山|");
}

TEST(protocol, takes_another_charset_for_one_connection) {
    g_autoptr(Probe) p = probe_new();
    RECEIVE(p, OFFER(" US-ASCII UTF-16 no-such GBK") "\xc9\xbd\r\n");
    g_assert_true(wrote(p, ACCEPTED("GBK")));
    session_disconnected(p->session);
    session_connected(p->session);
    RECEIVE(p, "路\r\n");
    EXPECT(p, "line:山|line:路|");
}

TEST(protocol, a_named_charset_wins_even_if_it_is_the_default) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#set charset UTF-8");
    RECEIVE(p, OFFER(";GBK") "山\r\n");
    g_assert_true(wrote(p, REJECTED));
    TYPE(p, "#set charset gbk");
    session_disconnected(p->session);
    session_connected(p->session);
    RECEIVE(p, "\xc9\xbd\r\n");
    EXPECT(p, "line:山|line:山|");
}

TEST(protocol, info_shows_the_options_and_the_status_as_text) {
    g_autoptr(Probe) p = probe_new();
    RECEIVE(p, T_WILL_GMCP MSSP("\1NAME\2Moor\x1b[2J\nland\1PORT\00223\0024000"));
    TYPE(p, "#info");
    EXPECT(p, "notice:Connected without encryption.\nCharset: UTF-8\nTelnet options: MSSP, GMCP\n"
              "The game says of itself:\n  NAME: Moor[2J land\n  PORT: 23, 4000|");
    session_disconnected(p->session);
    TYPE(p, "#info");
    EXPECT(p, "notice:Not connected.\nCharset: UTF-8\nTelnet options: none|");
}

TEST(protocol, sends_gmcp_and_msdp_once_they_are_on) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#gmcp Core.Ping");
    TYPE(p, "#msdp LIST COMMANDS");
    EXPECT_LIKE(p, "error:*GMCP on|error:*MSDP on|");
    RECEIVE(p, T_WILL_GMCP WILL_MSDP);
    TYPE(p,
         "#set charset gbk;#gmcp Core.Ping;#gmcp A.B {\"to\": {\"x\": \"山\"}};#gmcp A.C [1, 2]");
    TYPE(p, "#msdp REPORT HEALTH");
    EXPECT(p, "");
    g_assert_true(wrote(p, T_GMCP("Core.Ping") T_GMCP("A.B {\"to\":{\"x\":\"\xc9\xbd\"}}")
                               T_GMCP("A.C [1,2]")));
    g_assert_true(wrote(p, "\xff\xfa\x45\1REPORT\2HEALTH\xff\xf0"));
    TYPE(p, "#gmcp A.D [1,");
    EXPECT_LIKE(p, "error:the data is not JSON*");
    g_assert_false(wrote(p, "A.D"));
}

TEST(protocol, a_bare_prompt_fires_once_and_is_cut_from_its_answer) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#action {^Name\\?} {Ada};#action {^Welcome} {#showme in}");
    RECEIVE(p, "Name? ");
    EXPECT(p, "");
    probe_wait(p, 5 * SECOND);
    EXPECT(p, "prompt:Name? |sent:Ada|");
    RECEIVE(p, "Welcome\r\nName? ");
    probe_wait(p, 5 * SECOND);
    EXPECT(p, "line:Welcome|notice:in|prompt:Name? |sent:Ada|");
}

TEST(protocol, a_line_that_only_looked_like_a_prompt_stays_whole) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#action {^Al says:} {#showme early};#action {: hi$} {#showme whole}");
    RECEIVE(p, "Al says: ");
    probe_wait(p, SECOND);
    RECEIVE(p, "hi\r\nAl says: ");
    EXPECT(p, "notice:early|line:Al says: hi|notice:whole|");
    probe_wait(p, SECOND);
    RECEIVE(p, T_GA);
    EXPECT(p, "notice:early|prompt:Al says: |");
}

// Each parser is left in the middle of something.
TEST(protocol, a_new_connection_inherits_nothing_wherever_the_last_one_broke) {
    static const char stream[] = T_ECHO_OFF "\x1b[1;31m山\x1b]0;title\a\r" T_WILL_GMCP T_GMCP(
        "A.B 1") "\xff\xfb\x56\xff\xfa\x56\xff\xf0\x78\x9c\x4b";
    for (size_t length = 0; length < sizeof stream; length++) {
        g_autoptr(Probe) p = probe_new();
        session_receive(p->session, stream, length);
        session_disconnected(p->session);
        session_connected(p->session);
        g_free(probe_take(p));
        g_string_truncate(p->written, 0);
        RECEIVE(p, "\nWelcome\r\n" T_WILL_GMCP);
        TYPE(p, "look");
        EXPECT(p, "line:|line:Welcome|sent:look|");
        g_assert_true(wrote(p, "Core.Hello"));
    }
}

TEST(protocol, a_game_gives_the_same_events_cut_at_any_byte) {
    static const char stream[] =
        OFFER(";BIG5") T_WILL_GMCP "\x1b[36mThe Mill\x1b[0m\r\n   Flour \xa5\x5c.\r\n"
                                   "[ Exits: n e ]\r\n" T_GMCP("Char.Hp 3") "20H 9M 8V > " T_GA;
    g_autofree char *whole = NULL;
    for (size_t cut = 0; cut < sizeof stream; cut++) {
        g_autoptr(Probe) p = probe_new_with_packs(map_new());
        session_receive(p->session, stream, cut);
        session_receive(p->session, stream + cut, sizeof stream - 1 - cut);
        if (whole)
            EXPECT(p, whole);
        else
            whole = probe_take(p);
    }
    g_assert_true(g_pattern_match_simple("*line:   Flour 功.|*gmcp:Char.Hp=3|*room:*", whole));
}
