#include "../../src/ui/editor.h"
#include "picture.h"

static void write_text(Editor *editor, const char *text) {
    for (; *text; text = g_utf8_next_char(text))
        editor_insert(editor, g_utf8_get_char(text));
}

static void enter(Editor *editor, const char *text) {
    write_text(editor, text);
    g_free(editor_submit(editor));
}

static void assert_recalls(Editor *editor, int step, const char *expected) {
    editor_recall(editor, step);
    g_assert_cmpstr(editor_text(editor), ==, expected);
}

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

TEST(editor, recalls_lines_that_start_with_the_draft) {
    g_autoptr(Editor) editor = editor_new();
    enter(editor, "kill rat");
    enter(editor, "look");
    enter(editor, "look");
    assert_recalls(editor, -1, "look");
    assert_recalls(editor, -1, "kill rat");
    assert_recalls(editor, -1, "kill rat");
    assert_recalls(editor, 1, "look");
    assert_recalls(editor, 1, "");
    write_text(editor, "k");
    assert_recalls(editor, -1, "kill rat");
    assert_recalls(editor, 1, "k");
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
    enter(editor, "");
    write_text(editor, "unsent");
    editor_set_secret(editor, false);
    g_assert_cmpstr(editor_text(editor), ==, "ahead");
    editor_clear(editor);
    editor_yank(editor);
    assert_recalls(editor, -1, "");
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
