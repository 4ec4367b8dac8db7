#include "probe.h"

#include <string.h>
#include <zlib.h>

#define WILL_COMPRESS "\xff\xfb\x56"

static bool wrote(const Probe *probe, const char *bytes) {
    return memmem(probe->written->str, probe->written->len, bytes, strlen(bytes)) != NULL;
}

static void append_compressed(GString *stream, const char *text) {
    unsigned char packed[128];
    uLongf length = sizeof packed;
    g_assert_cmpint(compress(packed, &length, (const Bytef *)text, strlen(text)), ==, Z_OK);
    g_string_append(stream, "\xff\xfa\x56\xff\xf0");
    g_string_append_len(stream, (const char *)packed, (gssize)length);
}

TEST(receive, shows_a_partial_line_and_triggers_at_its_end) {
    g_autoptr(Probe) p = probe_new();
    p->shows_partials = true;
    TYPE(p, "#action {^The} {#showme seen}");
    RECEIVE(p, "The ri");
    probe_wait(p, 5 * SECOND);
    EXPECT(p, "partial:The ri|");
    RECEIVE(p, "ver\r\n");
    EXPECT(p, "line:The river|notice:seen|");
}

TEST(receive, takes_back_a_partial_line_that_is_gagged_or_erased) {
    g_autoptr(Probe) p = probe_new();
    p->shows_partials = true;
    TYPE(p, "#gag {^buy now$};#action {now} {#showme still fires}");
    RECEIVE(p, "buy");
    RECEIVE(p, " now\r\n");
    EXPECT(p, "partial:buy|notice:still fires|partial:|");
    RECEIVE(p, "$ ");
    RECEIVE(p, "\x1b[256D\x1b[K");
    RECEIVE(p, "Rain falls.\r\n");
    EXPECT(p, "partial:$ |partial:|line:Rain falls.|");
}

TEST(receive, gives_the_same_lines_however_the_bytes_are_split) {
    g_autoptr(GString) stream = g_string_new("山\x1b[1;32m路\r\nlf\nlfcr\n\rnul\r");
    g_string_append_len(stream, "\0\r\n", 3);
    g_string_append(stream, "9hp> " T_GA "Inn\r\nmore?" T_EOR WILL_COMPRESS);
    append_compressed(stream, "packed\r\n");
    g_string_append(stream, "plain\r\n" WILL_COMPRESS);
    append_compressed(stream, "again\r\n");
    for (size_t size = 1; size <= stream->len; size++) {
        g_autoptr(Probe) p = probe_new();
        for (size_t at = 0; at < stream->len; at += size)
            session_receive(p->session, stream->str + at, MIN(size, stream->len - at));
        EXPECT(p, "line:山路|line:lf|line:lfcr|line:nul|prompt:9hp> |line:Inn|prompt:more?|"
                  "line:packed|line:plain|line:again|");
    }
}

TEST(receive, knows_an_erased_prompt_however_the_bytes_are_split) {
    const char stream[] = "Rain.\r\n> \x1b[256D\x1b[KInn\r\n";
    for (size_t size = 1; size <= strlen(stream); size++) {
        g_autoptr(Probe) p = probe_new();
        TYPE(p, "#prompt {^> };#action {^> } {#showme ready}");
        for (size_t at = 0; at < strlen(stream); at += size)
            session_receive(p->session, stream + at, MIN(size, strlen(stream) - at));
        EXPECT(p, "line:Rain.|prompt:> |notice:ready|line:Inn|");
    }
}

TEST(receive, hangs_up_on_a_corrupt_stream) {
    g_autoptr(Probe) p = probe_new();
    RECEIVE(p, WILL_COMPRESS "\xff\xfa\x56\xff\xf0this is no zlib");
    EXPECT_LIKE(p, "error:*");
    g_assert_cmpuint(p->hang_ups, ==, 1);
}

TEST(receive, knows_a_prompt_by_its_pattern_once) {
    g_autoptr(Probe) p = probe_new();
    p->shows_partials = true;
    TYPE(p, "#prompt {^\\d+H > };#action {^(\\d+)H} {#showme hp %1}");
    RECEIVE(p, "20H");
    RECEIVE(p, " > ");
    EXPECT(p, "partial:20H|prompt:20H > |notice:hp 20|");
    RECEIVE(p, T_GA);
    RECEIVE(p, "\r\nA bell rings.\r\n\r\n");
    EXPECT(p, "line:A bell rings.|line:|");
}

TEST(receive, cuts_an_answer_from_the_prompts_before_it) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#prompt {\\d+H > };#prompt {^Name: $}");
    RECEIVE(p, "1H > 2H > Cellar\r\nAl says 3H > hi\r\n4H > 5H > Cel");
    EXPECT(p,
           "prompt:1H > |prompt:2H > |line:Cellar|line:Al says 3H > hi|prompt:4H > |prompt:5H > |");
    RECEIVE(p, "lar\r\nName: ");
    EXPECT(p, "line:Cellar|prompt:Name: |");
}

static void keep_first_colour(const Event *event, void *colour) {
    if (event->kind == EVENT_LINE)
        *(Colour *)colour = line_style_at(event->line, 0).foreground;
}

TEST(receive, keeps_the_colours_of_a_cut_answer) {
    g_autoptr(Probe) p = probe_new();
    Colour colour = COLOUR_DEFAULT;
    session_listen(p->session, keep_first_colour, &colour);
    TYPE(p, "#prompt {^> }");
    RECEIVE(p, "\x1b[31m> \x1b[36mCellar\r\n");
    g_assert_cmpuint(colour, ==, COLOUR_INDEX(6));
}

TEST(receive, speaks_other_charsets_both_ways) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#set charset big5;#action {^(.)夫$} {shout %1}");
    RECEIVE(p, "\xa5\x5c\xa4\xd2\r\n");
    EXPECT(p, "line:功夫|sent:shout 功|");
    g_assert_true(wrote(p, "shout \xa5\x5c\r\n"));

    TYPE(p, "#set charset latin1");
    RECEIVE(p, "\xff\xff\r\n");
    TYPE(p, "ÿ");
    EXPECT(p, "line:ÿ|sent:ÿ|");
    g_assert_true(wrote(p, "\xff\xff\r\n"));
    TYPE(p, "say 功");
    EXPECT_LIKE(p, "error:not sent: *功*|");
}

TEST(receive, keeps_its_charset_against_the_servers_claim) {
    g_autoptr(Probe) p = probe_new();
    g_assert_true(session_set_charset(p->session, "gbk", NULL));
    g_assert_false(session_set_charset(p->session, "no-such-charset", NULL));
    RECEIVE(p, "\xff\xfb\x2a\xff\xfa\x2a\x01;UTF-8\xff\xf0\xc9\xbd\r\n");
    RECEIVE(p, T_WILL_GMCP T_GMCP("X.Y \"\x81\x5c\""));
    TYPE(p, "山");
    EXPECT(p, "line:山|gmcp:X.Y=\"乗\"|sent:山|");
    g_assert_true(wrote(p, "\xc9\xbd\r\n"));
}

TEST(receive, hints_once_at_bytes_that_do_not_decode) {
    g_autoptr(Probe) p = probe_new();
    RECEIVE(p, "x\xe5\r\ny\r\n");
    EXPECT_LIKE(p, "notice:*#set charset*|line:x\uFFFD|line:y|");
    RECEIVE(p, "\xe5\r\n");
    EXPECT(p, "line:\uFFFD|");
}

TEST(receive, passes_on_gmcp_of_every_shape) {
    g_autoptr(Probe) p = probe_new();
    RECEIVE(p, T_WILL_GMCP T_GMCP("Char.Mood \"🙂\"") T_GMCP("Core.Tick") T_GMCP(
                   "Char.Hp {\n\"a\": 2}") T_GMCP("Odd.One 3 4") T_GMCP("Raw.Esc \"\x1b[1mx\""));
    EXPECT(p, "gmcp:Char.Mood=\"🙂\"|gmcp:Core.Tick=|gmcp:Char.Hp={\"a\":2}|gmcp:Odd.One=\"3 4\"|"
              "gmcp:Raw.Esc=\"\\u001B[1mx\"|");
    g_assert_true(wrote(p, "Core.Hello"));
    g_autofree char *filler = g_strnfill(70000, 'z');
    g_autofree char *big = g_strdup_printf(T_GMCP("Big.One \"%s\"") "after\r\n", filler);
    g_autofree char *expected = g_strdup_printf("gmcp:Big.One=\"%s\"|line:after|", filler);
    session_receive(p->session, big, strlen(big));
    EXPECT(p, expected);
}

TEST(receive, lets_no_escape_through) {
    g_autoptr(Probe) p = probe_new();
    RECEIVE(p, "\x1b[2J\x1b[9;9H\x1b]0;name\x07\x1b(0\x0fword\r\n\x1bPunending\r\nlast\r\n");
    EXPECT_LIKE(p, "line:word|*line:last|");
}

TEST(receive, does_not_answer_a_needless_wont) {
    g_autoptr(Probe) p = probe_new();
    RECEIVE(p, T_ECHO_ON);
    g_assert_cmpuint(p->written->len, ==, 0);
}

TEST(receive, survives_a_line_of_megabytes) {
    g_autoptr(Probe) p = probe_new();
    g_autofree char *flood = g_strnfill(5 << 20, 'm');
    session_receive(p->session, flood, strlen(flood));
    RECEIVE(p, "\r\nover\r\n");
    g_assert_true(g_str_has_suffix(p->events->str, "m|line:over|") ||
                  g_str_has_suffix(p->events->str, "m|line:|line:over|"));
}

TEST(receive, starts_afresh_on_a_new_connection) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p, "#event disconnected {#showme gone};#event connected {hello}");
    RECEIVE(p, T_ECHO_OFF "Farewell\xe5\xff\xfa\xc9half");
    session_disconnected(p->session);
    EXPECT(p, "line:Farewell|notice:gone|");
    session_connected(p->session);
    RECEIVE(p, "Welcome\r\n");
    EXPECT(p, "sent:hello|line:Welcome|");
}

TEST(receive, a_trigger_fills_its_commands_afresh_each_time) {
    g_autoptr(Probe) p = probe_new();
    TYPE(p,
         "#action {^(\\w+) is here} {#showme $last;#2 #showme hi %1;#var last %1};#var last none");
    RECEIVE(p, "Ada is here\r\nBob is here\r\n");
    EXPECT(p, "line:Ada is here|notice:none|notice:hi Ada|notice:hi Ada|"
              "line:Bob is here|notice:Ada|notice:hi Bob|notice:hi Bob|");
}
