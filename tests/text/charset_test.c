#include "../support/test.h"
#include "wend/text/charset.h"

#include <string.h>

// Decodes in parts of every size.
static void assert_decodes(const char *name, const char *bytes, const char *expected) {
    size_t length = strlen(bytes);
    for (size_t step = 1; step <= length; step++) {
        Charset *charset = charset_new(name, NULL);
        g_autoptr(GString) out = g_string_new(NULL);
        bool clean = true;
        for (size_t at = 0; at < length; at += step)
            clean &= charset_decode(charset, bytes + at, MIN(step, length - at), out);
        g_assert_cmpstr(out->str, ==, expected);
        g_assert_true(clean == !strstr(expected, "\uFFFD"));
        charset_free(charset);
    }
}

TEST(charset, decodes_across_any_split) {
    assert_decodes("utf-8", "a中👋é\n", "a中👋é\n");
    assert_decodes("gbk", "\xbf\xcd\xb5\xea!", "客店!");
    assert_decodes("gb18030", "\x94\x39\xfc\x36\xd6\xd0", "😀中");
    assert_decodes("big5", "\xa4\x40\xb3\x5c\\", "一許\\");
    assert_decodes("cp1251", "\xff", "я");
    assert_decodes("cp1255", "\xe0\xe1", "אב");
}

TEST(charset, a_bad_byte_is_skipped_alone) {
    assert_decodes("utf-8", "a\xe4\r\nb", "a\uFFFD\r\nb");
    assert_decodes("utf-8", "\xe4\xb8中\xff", "\uFFFD\uFFFD中\uFFFD");
    assert_decodes("utf-8", "\xed\xa0\x80\xc0\x9b.", "\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD.");
    assert_decodes("gbk", "\xd6\n\xd6\xd0", "\uFFFD\n中");
}

TEST(charset, random_bytes_give_the_same_valid_text_however_split) {
    static const char *const names[] = {"utf-8", "gbk", "gb18030", "big5", "euc-kr", "cp1252"};
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int round = 0; round < 600; round++) {
        char bytes[64];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (char)(i < 56 ? g_rand_int_range(rand, 0, 256) : '\n');
        Charset *charset = charset_new(names[round % G_N_ELEMENTS(names)], NULL);
        g_autoptr(GString) whole = g_string_new(NULL);
        g_autoptr(GString) parts = g_string_new(NULL);
        charset_decode(charset, bytes, sizeof bytes, whole);
        for (size_t i = 0; i < sizeof bytes; i++)
            charset_decode(charset, bytes + i, 1, parts);
        g_assert_true(g_string_equal(whole, parts));
        for (const char *at = whole->str; at < whole->str + whole->len; at += strlen(at) + 1)
            g_assert_true(g_utf8_validate(at, -1, NULL));
        charset_free(charset);
    }
}

TEST(charset, a_message_leaves_the_stream_alone_and_a_reset_clears_it) {
    Charset *charset = charset_new("gbk", NULL);
    g_autoptr(GString) out = g_string_new(NULL);
    charset_decode(charset, "\xd6", 1, out);
    g_assert_false(charset_decode_message(charset, "\xbf\xcd\xb5", 3, out));
    charset_decode(charset, "\xd0\xd6", 2, out);
    charset_reset(charset);
    charset_decode(charset, "x", 1, out);
    g_assert_cmpstr(out->str, ==, "客\uFFFD中x");
    charset_free(charset);
}

TEST(charset, encoding_is_all_or_nothing) {
    Charset *charset = charset_new("big5", NULL);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    g_assert_true(charset_encode(charset, "許", strlen("許"), out, NULL));
    g_assert_false(charset_encode(charset, "say 😀", strlen("say 😀"), out, &error));
    g_assert_cmpstr(error->message, ==, "charset big5 has no '😀' (U+1F600)");
    g_assert_cmpstr(out->str, ==, "\xb3\x5c");
    charset_free(charset);
}

TEST(charset, refuses_what_cannot_carry_telnet_text) {
    static const char *const names[] = {"",      "klingon", "gbk//IGNORE", "UTF-16",     "UTF-32",
                                        "UTF-7", "IBM037",  "ISO-2022-JP", "ISO-2022-KR"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(charset_new(names[i], &error));
        g_assert_nonnull(strstr(error->message, i < 3 ? "unknown" : "not ASCII-compatible"));
    }
}

TEST(charset, knows_where_art_is_wide) {
    static const char *const names[] = {"gbk", "big5", "gb18030", "utf-8", "cp437", "latin1"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Charset *charset = charset_new(names[i], NULL);
        g_assert_true(charset_is_east_asian(charset) == (i < 3));
        charset_free(charset);
    }
}
