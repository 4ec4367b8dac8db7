#include "../../src/ui/editor.h"
#include "picture.h"

static void write_text(Editor *editor, const char *text) {
    for (; *text; text = g_utf8_next_char(text))
        editor_insert(editor, g_utf8_get_char(text));
}

// Presses the keys, of which the last is 0, and checks the line.
static void assert_keys(Editor *editor, const Key *keys, const char *expected) {
    for (; *keys; keys++)
        g_assert_true(editor_press(editor, (KeyPress){*keys}));
    g_assert_cmpstr(editor_text(editor), ==, expected);
}

#define KEYS(...) ((const Key[]){__VA_ARGS__, 0})

TEST(editor, edits_whole_characters) {
    g_autoptr(Editor) editor = editor_new();
    write_text(editor, "你e\u0301好\033");
    editor_move(editor, TO_PREVIOUS_CHARACTER);
    editor_delete(editor, TO_PREVIOUS_CHARACTER);
    g_assert_cmpstr(editor_text(editor), ==, "你好");
    editor_transpose(editor);
    g_assert_cmpstr(editor_text(editor), ==, "好你");
}

TEST(editor, kills_and_yanks_words) {
    g_autoptr(Editor) editor = editor_new();
    write_text(editor, "#walk maze:exit ");
    editor_delete(editor, TO_PREVIOUS_BLANK);
    g_assert_cmpstr(editor_text(editor), ==, "#walk ");
    editor_yank(editor);
    editor_delete(editor, TO_PREVIOUS_WORD);
    editor_move(editor, TO_START);
    editor_delete(editor, TO_NEXT_WORD);
    g_assert_cmpstr(editor_text(editor), ==, " maze:");
}

TEST(editor, takes_an_emoji_as_one_character) {
    g_autoptr(Editor) editor = editor_new();
    write_text(editor, "a🇨🇳🇫🇷👍🏽👩\u200D👩\u200D👧❤\uFE0F");
    assert_keys(editor, KEYS(PRESS_BACKSPACE, PRESS_BACKSPACE), "a🇨🇳🇫🇷👍🏽");
    assert_keys(editor, KEYS(PRESS_LEFT, PRESS_BACKSPACE), "a🇨🇳👍🏽");
    assert_keys(editor, KEYS(PRESS_HOME, PRESS_RIGHT, PRESS_DELETE, PRESS_DELETE), "a");
}

TEST(editor, joins_cuts_and_turns_the_kill_ring) {
    g_autoptr(Editor) editor = editor_new();
    write_text(editor, "one two three");
    assert_keys(editor, KEYS(PRESS_CTRL('W'), PRESS_CTRL('W')), "one ");
    assert_keys(editor, KEYS(PRESS_HOME, PRESS_CTRL('K'), '>', PRESS_CTRL('Y')), ">one ");
    assert_keys(editor, KEYS(WITH_ALT | 'y'), ">two three");
    assert_keys(editor, KEYS(WITH_ALT | 'y'), ">one ");
    assert_keys(editor, KEYS('x', WITH_ALT | 'y'), ">one x");
}

TEST(editor, changes_words_and_undoes_each_change) {
    g_autoptr(Editor) editor = editor_new();
    write_text(editor, "épée, get");
    assert_keys(editor, KEYS(WITH_ALT | 't'), "get, épée");
    assert_keys(editor, KEYS(PRESS_HOME, WITH_ALT | 'u', WITH_ALT | 'c'), "GET, Épée");
    assert_keys(editor, KEYS(PRESS_CTRL('_'), PRESS_CTRL('_')), "get, épée");
    assert_keys(editor, KEYS(PRESS_CTRL('_')), "épée, get");
    assert_keys(editor, KEYS(PRESS_CTRL('_'), PRESS_CTRL('_')), "");
}

TEST(editor, stays_valid_and_in_view_under_any_keys) {
    const Key *keys =
        KEYS('a', ' ', U'你', 0x301, 0x200D, 0x1F1E8, PRESS_LEFT, PRESS_RIGHT, PRESS_HOME,
             PRESS_BACKSPACE, PRESS_CTRL('W'), PRESS_CTRL('K'), PRESS_CTRL('Y'), WITH_ALT | 'y',
             PRESS_CTRL('T'), WITH_ALT | 't', WITH_ALT | 'c', PRESS_CTRL('_'));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Editor) editor = editor_new();
    g_auto(Canvas) canvas = canvas_new(12, 1);
    for (int i = 0; i < 20000; i++) {
        if (i % 100 == 0)
            g_free(editor_submit(editor));
        editor_press(editor, (KeyPress){keys[g_rand_int_range(random, 0, 18)]});
        g_assert_true(g_utf8_validate(editor_text(editor), (gssize)editor_cursor(editor), NULL));
        g_assert_nonnull(canvas_at(canvas, editor_draw(editor, canvas), 0));
    }
}

TEST(editor, keeps_no_trace_of_a_secret) {
    g_autoptr(Editor) editor = editor_new();
    g_auto(Canvas) canvas = canvas_new(20, 1);
    write_text(editor, "ahead");
    editor_set_secret(editor, true);
    write_text(editor, "wrong");
    editor_delete(editor, TO_START);
    write_text(editor, "密码");
    editor_draw(editor, canvas);
    assert_picture(canvas, "**\n");
    g_free(editor_submit(editor));
    write_text(editor, "unsent");
    editor_set_secret(editor, false);
    g_assert_cmpstr(editor_text(editor), ==, "ahead");
    assert_keys(editor, KEYS(PRESS_CTRL('Y')), "ahead");
    assert_keys(editor, KEYS(PRESS_CTRL('_')), "");
}

TEST(editor, keeps_the_cursor_in_view) {
    g_autoptr(Editor) editor = editor_new();
    g_auto(Canvas) canvas = canvas_new(9, 1);
    write_text(editor, "a你好");
    g_assert_cmpint(editor_draw(editor, canvas), ==, 5);
    write_text(editor, "0123456789");
    canvas_fill(canvas, ' ', (Style){0});
    g_assert_cmpint(editor_draw(editor, canvas), ==, 6);
    assert_picture(canvas, "…56789\n");
    editor_move(editor, TO_START);
    g_assert_cmpint(editor_draw(editor, canvas), ==, 0);
}
