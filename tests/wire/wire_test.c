#include "../support/test.h"
#include "wend/wire/wire.h"

#include <string.h>
#include <zlib.h>

#define IAC "\377"
#define WILL IAC "\373"
#define WONT IAC "\374"
#define DO IAC "\375"
#define DONT IAC "\376"
#define SB(body) IAC "\372" body IAC "\360"
#define GA IAC "\371"
#define EOR IAC "\357"
#define ECHO "\001"
#define TTYPE "\030"
#define NAWS "\037"
#define ENVIRON "\047"
#define CHARSET "\052"
#define MSDP "\105"
#define MSSP "\106"
#define MCCP "\126"
#define MXP "\133"
#define GMCP "\311"

// `heard` has the text, with the other calls in angle brackets.
typedef struct {
    Wire *wire;
    GString *heard, *sent;
} Rig;

static void on_write(const char *bytes, size_t length, void *rig) {
    g_string_append_len(((Rig *)rig)->sent, bytes, (gssize)length);
}

static void on_text(const char *bytes, size_t length, void *rig) {
    g_string_append_len(((Rig *)rig)->heard, bytes, (gssize)length);
}

static void on_note(const char *note, void *rig) {
    g_string_append_printf(((Rig *)rig)->heard, "<%s>", note);
}

static void on_prompt(void *rig) {
    on_note("prompt", rig);
}

static void on_echo(bool server_echoes, void *rig) {
    on_note(server_echoes ? "hide" : "show", rig);
}

static void on_message(const char *bytes, size_t length, void *rig) {
    g_string_append_printf(((Rig *)rig)->heard, "<%.*s>", (int)length, bytes);
}

static bool on_charset(const char *name, G_GNUC_UNUSED void *rig) {
    return strcmp(name, "GBK") == 0;
}

static Rig *rig_new(void) {
    Rig *rig = g_new(Rig, 1);
    WireListener listener = {on_write,   on_text,    on_prompt, on_echo, on_message, on_message,
                             on_message, on_charset, on_note,   on_note, rig};
    *rig = (Rig){wire_new(&listener), g_string_new(NULL), g_string_new(NULL)};
    return rig;
}

static void rig_free(Rig *rig) {
    wire_free(rig->wire);
    g_string_free(rig->heard, TRUE);
    g_string_free(rig->sent, TRUE);
    g_free(rig);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

static void assert_sent(Rig *rig, const char *bytes, size_t length) {
    g_assert_cmpmem(rig->sent->str, rig->sent->len, bytes, length);
    g_string_truncate(rig->sent, 0);
}

#define RECEIVE(rig, bytes) wire_receive((rig)->wire, bytes, sizeof(bytes) - 1)
#define ASSERT_SENT(rig, bytes) assert_sent(rig, bytes, sizeof(bytes) - 1)

static bool has_sent(const Rig *rig, const char *text) {
    return memmem(rig->sent->str, rig->sent->len, text, strlen(text)) != NULL;
}

static void append_compressed(GString *stream, const char *bytes, size_t length) {
    uLongf size = compressBound(length);
    Bytef *packed = g_malloc(size);
    g_assert_cmpint(compress2(packed, &size, (const Bytef *)bytes, length, 1), ==, Z_OK);
    g_string_append(stream, SB(MCCP));
    g_string_append_len(stream, (char *)packed, (gssize)size);
    g_free(packed);
}

TEST(wire, answers_only_what_changes) {
    g_autoptr(Rig) rig = rig_new();
    RECEIVE(rig, WONT ECHO DONT NAWS WILL ECHO WILL ECHO WONT ECHO WONT ECHO);
    ASSERT_SENT(rig, DO ECHO DONT ECHO);
    g_assert_cmpstr(rig->heard->str, ==, "<hide><show>");
    RECEIVE(rig, WILL MXP WONT MXP DO MXP DONT MXP DO MCCP WILL IAC);
    ASSERT_SENT(rig, DONT MXP WONT MXP WONT MCCP DONT IAC);
}

TEST(wire, reports_the_window_with_255_doubled_and_never_0) {
    g_autoptr(Rig) rig = rig_new();
    wire_set_window(rig->wire, 255, 40);
    RECEIVE(rig, DO NAWS);
    ASSERT_SENT(rig, WILL NAWS SB(NAWS "\0\377\377\0\050"));
    wire_set_window(rig->wire, 100, 0);
    wire_set_window(rig->wire, 255, 40);
    wire_set_window(rig->wire, 256, 1);
    ASSERT_SENT(rig, SB(NAWS "\1\0\0\1"));
}

TEST(wire, cycles_through_terminal_types) {
    g_autoptr(Rig) rig = rig_new();
    RECEIVE(rig, SB(TTYPE "\1") DO TTYPE SB(TTYPE "\1") SB(TTYPE "\1") SB(TTYPE "\1"));
    ASSERT_SENT(rig,
                WILL TTYPE SB(TTYPE "\0WEND") SB(TTYPE "\0ANSI-TRUECOLOR") SB(TTYPE "\0MTTS 781"));
    wire_set_profile(rig->wire, &(WireProfile){"gbk", .screen_reader = true});
    RECEIVE(rig, SB(TTYPE "\1"));
    ASSERT_SENT(rig, SB(TTYPE "\0MTTS 841"));
}

TEST(wire, tells_only_its_own_variables) {
    g_autoptr(Rig) rig = rig_new();
    RECEIVE(rig, DO ENVIRON SB(ENVIRON "\1\0USER\3PATH\3CHARSET"));
    ASSERT_SENT(rig, WILL ENVIRON SB(ENVIRON "\0\3CHARSET\1UTF-8"));
    RECEIVE(rig, SB(ENVIRON "\1"));
    g_assert_true(has_sent(rig, "CLIENT_NAME\1wend"));
}

TEST(wire, the_listener_picks_the_charset) {
    g_autoptr(Rig) rig = rig_new();
    RECEIVE(rig, WILL CHARSET SB(CHARSET "\1;UTF-8;GBK") SB(CHARSET "\1[TTABLE]\1 GBK"));
    ASSERT_SENT(rig, DO CHARSET SB(CHARSET "\2GBK") SB(CHARSET "\2GBK"));
    RECEIVE(rig, SB(CHARSET "\1;UTF-8") SB(CHARSET "\1") SB(CHARSET));
    ASSERT_SENT(rig, SB(CHARSET "\3") SB(CHARSET "\3"));
}

TEST(wire, greets_gmcp_and_msdp_once_they_are_on) {
    g_autoptr(Rig) rig = rig_new();
    g_assert_false(wire_send_gmcp(rig->wire, "A", 1));
    g_assert_false(wire_send_msdp(rig->wire, "LIST", "LISTS"));
    ASSERT_SENT(rig, "");
    RECEIVE(rig, WILL GMCP WILL MSDP);
    g_assert_true(g_str_has_prefix(rig->sent->str, DO GMCP IAC "\372" GMCP "Core.Hello {"));
    g_assert_true(has_sent(rig, "\"Room 1\""));
    g_assert_true(has_sent(rig, SB(MSDP "\1REPORT\2ROOM_VNUM")));
}

TEST(wire, a_command_stays_one_command) {
    g_autoptr(Rig) rig = rig_new();
    wire_send_command(rig->wire, "say \377\nquit", 10);
    wire_send_command(rig->wire, "", 0);
    ASSERT_SENT(rig, "say \377\377 quit\r\n\r\n");
}

TEST(wire, compression_ends_and_restarts_under_any_split) {
    static const char inner[] = "a" IAC IAC GA SB(GMCP "G" IAC IAC) "text" EOR;
    g_autoptr(GString) stream = g_string_new(WILL MCCP "plain");
    append_compressed(stream, inner, strlen(inner));
    g_string_append(stream, "b" SB(MSSP "S") IAC "\372" GMCP "unended" WILL MCCP);
    append_compressed(stream, "c", 1);
    g_string_append(stream, SB(MSDP "M") "d");
    for (size_t step = 1; step <= stream->len; step++) {
        g_autoptr(Rig) rig = rig_new();
        for (size_t at = 0; at < stream->len; at += step)
            wire_receive(rig->wire, stream->str + at, MIN(step, stream->len - at));
        g_assert_cmpstr(rig->heard->str, ==, "plaina\377<prompt><G\377>text<prompt>b<S>c<M>d");
    }
}

TEST(wire, a_message_is_whole_up_to_the_limit_and_dropped_past_it) {
    g_autofree char *body = g_strnfill(WIRE_MESSAGE_LIMIT + 1, 'x');
    for (size_t extra = 0; extra <= 1; extra++) {
        g_autoptr(Rig) rig = rig_new();
        RECEIVE(rig, IAC "\372" GMCP);
        wire_receive(rig->wire, body, WIRE_MESSAGE_LIMIT + extra);
        RECEIVE(rig, IAC "\360end");
        if (extra)
            g_assert_cmpstr(rig->heard->str, ==,
                            "<dropped a message of more than 4 MB (telnet option 201)>end");
        else
            g_assert_cmpuint(rig->heard->len, ==, WIRE_MESSAGE_LIMIT + strlen("<>end"));
    }
}

TEST(wire, a_compression_bomb_is_fatal) {
    g_autofree char *zeros = g_strnfill(WIRE_INFLATE_LIMIT + 1, 0);
    g_autoptr(GString) stream = g_string_new(NULL);
    append_compressed(stream, zeros, WIRE_INFLATE_LIMIT + 1);
    g_autoptr(Rig) rig = rig_new();
    wire_receive(rig->wire, stream->str, stream->len);
    g_assert_nonnull(memmem(rig->heard->str, rig->heard->len, "more than 32 MB", 15));
}

TEST(wire, broken_compression_is_fatal_until_a_reset) {
    g_autoptr(Rig) rig = rig_new();
    RECEIVE(rig, WILL ECHO SB(MCCP) "not zlib");
    RECEIVE(rig, "ignored");
    wire_reset(rig->wire);
    RECEIVE(rig, WILL ECHO "new");
    g_assert_cmpstr(
        rig->heard->str, ==,
        "<hide><the game's compressed stream is broken: incorrect header check><hide>new");
    ASSERT_SENT(rig, DO ECHO DO ECHO);
}

TEST(wire, noise_has_the_same_effect_however_split) {
    static const char alphabet[] =
        "\377\377\377\377\372\360\373\374\375\376\371\0\1\3;a" TTYPE NAWS ENVIRON CHARSET MSDP GMCP;
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    for (int round = 0; round < 1000; round++) {
        g_autoptr(Rig) whole = rig_new();
        g_autoptr(Rig) parts = rig_new();
        char noise[400];
        for (size_t i = 0; i < sizeof noise; i++) {
            noise[i] = alphabet[g_rand_int_range(rand, 0, sizeof alphabet - 1)];
            wire_receive(parts->wire, noise + i, 1);
        }
        wire_receive(whole->wire, noise, sizeof noise);
        g_assert_true(g_string_equal(whole->heard, parts->heard));
        g_assert_true(g_string_equal(whole->sent, parts->sent));
    }
}
