#include "../../src/ui/text_view.h"
#include "picture.h"

static void game(Transcript *transcript, EventKind kind, const char *text) {
    Line line = {text, strlen(text)};
    transcript_take_event(transcript, &(Event){.kind = kind, .line = &line}, NULL);
}

static void client(Transcript *transcript, EventKind kind, const char *text) {
    transcript_take_event(transcript, &(Event){.kind = kind, .text = text}, NULL);
}

static void assert_view(const TextView *view, const char *expected) {
    g_auto(Canvas) canvas = canvas_new(view->wrapping.width, view->height);
    text_view_draw(view, canvas);
    assert_picture(canvas, expected);
}

static void assert_wraps(const char *text, Wrapping wrapping, const char *expected) {
    g_autoptr(Transcript) transcript = transcript_new();
    game(transcript, EVENT_LINE, text);
    TextView view = {transcript, wrapping};
    for (const char *at = expected; *at; at++)
        view.height += *at == '\n';
    assert_view(&view, expected);
}

TEST(wrap, breaks_between_words) {
    assert_wraps("the quick  brown fox", (Wrapping){9, AMBIGUOUS_NARROW}, "the quick\nbrown fox\n");
    assert_wraps("a abcdefgh", (Wrapping){5, AMBIGUOUS_NARROW}, "a\nabcde\nfgh\n");
    assert_wraps("a\tb", (Wrapping){20, AMBIGUOUS_NARROW}, "a       b\n");
}

TEST(wrap, keeps_chinese_punctuation_off_the_start_of_a_row) {
    assert_wraps("这里是广场，很大。", (Wrapping){11, AMBIGUOUS_NARROW}, "这里是广\n场，很大。\n");
}

TEST(wrap, fills_out_wide_art) {
    assert_wraps("┌─┐│★│█", (Wrapping){20, AMBIGUOUS_WIDE}, "┌───┐ │ ★ │ ██\n");
    assert_wraps("┌─┐│★│█", (Wrapping){20, AMBIGUOUS_NARROW}, "┌─┐│★│█\n");
}

TEST(wrap, joins_nodes_and_leaves_openings_clear) {
    assert_wraps("├  ┼─┼　┤", (Wrapping){20, AMBIGUOUS_WIDE}, "├   ┼───┼ 　┤\n");
    assert_wraps("◎─●  ◎", (Wrapping){20, AMBIGUOUS_WIDE}, "◎───●   ◎\n");
}

TEST(wrap, loses_no_character_at_any_width) {
    static const char *const pieces[] = {"a", "word", " ", "广", "，", "x\u0301", "\t", "★"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = 0; i < 40; i++)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autoptr(Transcript) transcript = transcript_new();
        game(transcript, EVENT_LINE, text->str);
        TextView view = {transcript, {2 + round % 30, 1 + round % 2}, 160};
        g_auto(Canvas) canvas = canvas_new(view.wrapping.width, view.height);
        text_view_draw(&view, canvas);
        g_autofree char *picture = picture_of(canvas);
        g_autoptr(GString) shown = g_string_new(g_strdelimit(picture, "\n", ' '));
        g_strdelimit(text->str, "\t", ' ');
        g_string_replace(shown, " ", "", 0);
        g_string_replace(text, " ", "", 0);
        g_assert_cmpstr(shown->str, ==, text->str);
    }
}

TEST(transcript, echoes_a_command_after_its_prompt) {
    g_autoptr(Transcript) transcript = transcript_new();
    game(transcript, EVENT_PARTIAL, "Pass");
    game(transcript, EVENT_PROMPT, "Password: ");
    client(transcript, EVENT_SENT, NULL);
    game(transcript, EVENT_PROMPT, "> ");
    game(transcript, EVENT_PARTIAL, "");
    client(transcript, EVENT_NOTICE, "one\ntwo");
    client(transcript, EVENT_SENT, "look");
    game(transcript, EVENT_PARTIAL, "A ro");
    game(transcript, EVENT_LINE, "A room");
    game(transcript, EVENT_PROMPT, "> ");
    game(transcript, EVENT_LINE, "");
    game(transcript, EVENT_PARTIAL, "Rain");
    assert_view(&(TextView){transcript, {20, AMBIGUOUS_NARROW}, 8},
                "\nPassword:\none\ntwo\n> look\nA room\n>\nRain\n");
}

TEST(transcript, echoes_steps_sent_ahead_at_their_own_prompts) {
    g_autoptr(Transcript) transcript = transcript_new();
    game(transcript, EVENT_PROMPT, "> ");
    transcript_echo_step(transcript, "n");
    transcript_echo_step(transcript, "e");
    game(transcript, EVENT_LINE, "Road");
    transcript_echo_step(transcript, "s");
    game(transcript, EVENT_PROMPT, "> ");
    game(transcript, EVENT_LINE, "Inn");
    client(transcript, EVENT_SENT, "look");
    assert_view(&(TextView){transcript, {20, AMBIGUOUS_NARROW}, 6},
                "> n\nRoad\n> e\nInn\ns\nlook\n");
}

TEST(transcript, shows_an_unmarked_prompt_once) {
    g_autoptr(Transcript) transcript = transcript_new();
    game(transcript, EVENT_PARTIAL, "Name: ");
    client(transcript, EVENT_SENT, "ada");
    game(transcript, EVENT_PARTIAL, "Name: Sure? ");
    client(transcript, EVENT_SENT, "y");
    game(transcript, EVENT_LINE, "Name: Sure? Good.");
    game(transcript, EVENT_PARTIAL, "> ");
    client(transcript, EVENT_SENT, "n");
    game(transcript, EVENT_LINE, "> ");
    game(transcript, EVENT_PARTIAL, "> ");
    assert_view(&(TextView){transcript, {20, AMBIGUOUS_NARROW}, 6},
                "\nName: ada\nSure? y\nGood.\n> n\n>\n");
}

static void add_numbered(Transcript *transcript, int from, int to) {
    for (int i = from; i < to; i++) {
        g_autofree char *text = g_strdup_printf("line %d", i);
        game(transcript, EVENT_LINE, text);
    }
}

TEST(text_view, splits_and_keeps_its_place) {
    g_autoptr(Transcript) transcript = transcript_new();
    add_numbered(transcript, 0, 50);
    TextView view = {transcript, {10, AMBIGUOUS_NARROW}, 6};
    text_view_scroll(&view, -text_view_page(&view));
    assert_view(&view, "line 41\nline 42\nline 43\nline 44\n── 5 line…\nline 49\n");
    add_numbered(transcript, 50, 52);
    view.wrapping.width = 4;
    assert_view(&view, "42\nline\n43\nline\n── …\n51\n");
    view.wrapping.width = 10;
    assert_view(&view, "line 41\nline 42\nline 43\nline 44\n── 7 line…\nline 51\n");
    text_view_scroll(&view, -1000);
    assert_view(&view, "line 0\nline 1\nline 2\nline 3\n── 48 lin…\nline 51\n");
    text_view_scroll(&view, 1000);
    g_assert_false(view.scrolled);
}

TEST(text_view, does_not_split_what_fits) {
    g_autoptr(Transcript) transcript = transcript_new();
    TextView view = {transcript, {10, AMBIGUOUS_NARROW}, 6};
    for (int i = 0; i <= view.height; i++) {
        text_view_scroll(&view, -text_view_page(&view));
        g_assert_false(view.scrolled);
        add_numbered(transcript, i, i + 1);
    }
}

TEST(text_view, shows_the_oldest_lines_once_its_place_is_forgotten) {
    g_autoptr(Transcript) transcript = transcript_new();
    add_numbered(transcript, 0, 50);
    TextView view = {transcript, {10, AMBIGUOUS_NARROW}, 2};
    text_view_scroll(&view, -20);
    add_numbered(transcript, 50, SCROLLBACK_LINES + 100);
    assert_view(&view, "line 100\nline 101\n");
}
