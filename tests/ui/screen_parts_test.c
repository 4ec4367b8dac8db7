#include <locale.h>

#include "../../src/ui/links.h"
#include "../../src/ui/painter.h"
#include "../../src/ui/status.h"
#include "../../src/ui/text_search.h"
#include "../../src/ui/theme.h"
#include "picture.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Painter, painter_forget)

static void assert_link(const char *text, const char *expected) {
    TextSpan link;
    g_autofree char *found =
        link_find(text, 0, &link) ? g_strndup(text + link.start, link.end - link.start) : NULL;
    g_assert_cmpstr(found, ==, expected);
}

TEST(links, are_web_addresses_without_the_sentence_around_them) {
    assert_link("See https://a.example/x?y=1.", "https://a.example/x?y=1");
    assert_link("(HTTP://a.example/Rat_(giant)) ok", "HTTP://a.example/Rat_(giant)");
    assert_link("请看http://a.example/，好", "http://a.example/");
    assert_link("file:///etc ssh://host 'http://b.example'", "http://b.example");
    assert_link("http:// javascript://x ://", NULL);
}

// What is sent to the terminal for one line in a view of this shape. The caller frees it.
static char *painted(Painter *painter, const char *text, Wrapping wrapping, int canvas_width) {
    g_assert_nonnull(setlocale(LC_CTYPE, "C.UTF-8"));
    g_autoptr(Transcript) transcript = transcript_new();
    g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func(g_free);
    g_auto(Canvas) canvas = canvas_new(canvas_width, 2);
    transcript_say(transcript, "", text, THEME_PLAIN);
    text_view_draw(&(TextView){transcript, wrapping, 2, .links = links}, canvas);
    GString *out = g_string_new(NULL);
    painter_paint(painter, canvas, links, out);
    return g_string_free(out, false);
}

TEST(painter, gives_each_part_of_a_wrapped_link_the_whole_address) {
    g_auto(Painter) painter = {256};
    g_autofree char *out =
        painted(&painter, "http://a.example/long", (Wrapping){12, AMBIGUOUS_NARROW}, 30);
    g_assert_true(
        g_pattern_match_simple("\033[1H\033]8;id=*;http://a.example/long\033\\*http://a.exa*"
                               "\033[2H\033]8;id=*;http://a.example/long\033\\*mple/long*"
                               "\033]8;;\033\\\033[K",
                               out));
}

TEST(painter, writes_only_rows_that_changed) {
    g_auto(Painter) painter = {256};
    Wrapping wrapping = {5, AMBIGUOUS_NARROW};
    g_free(painted(&painter, "same old", wrapping, 5));
    g_autofree char *out = painted(&painter, "same new", wrapping, 5);
    g_assert_cmpstr(out, ==, "\033[2Hnew\033[K");
}

TEST(painter, leaves_the_filling_to_a_terminal_that_is_wide_itself) {
    g_auto(Painter) painter = {256, .ambiguous_is_wide = true};
    g_autofree char *art = painted(&painter, "┌─★x", (Wrapping){7, AMBIGUOUS_WIDE, true}, 7);
    g_assert_true(g_str_has_suffix(art, "\033[2H┌─★x"));
    g_autofree char *signs = painted(&painter, "┌─★é", (Wrapping){4, AMBIGUOUS_NARROW}, 4);
    g_assert_cmpstr(signs, ==, "\033[2H+-*e");
}

static void assert_step(TextView *view, SearchDirection direction, LineNumber line, size_t offset) {
    g_assert_true(text_search_step(view, direction));
    g_assert_cmpint(view->match.line, ==, line);
    g_assert_cmpuint(view->match.offset, ==, offset);
    g_auto(Canvas) canvas = canvas_new(view->wrapping.width, view->height);
    text_view_draw(view, canvas);
    int lit = 0;
    for (int i = 0; i < canvas.width * canvas.height; i++)
        lit += canvas.cells[i].style.background == THEME_CHOSEN_MATCH.background;
    g_assert_cmpint(lit, ==, 4);
}

TEST(search, brings_each_match_into_view_at_any_height) {
    g_autoptr(Transcript) transcript = transcript_new();
    for (int i = 0; i < 100; i++)
        transcript_say(transcript, "", i % 33 ? "épée" : "ÉP(. and then ép(.", THEME_PLAIN);
    for (int height = 1; height < 40; height++) {
        TextView view = {transcript, {10, AMBIGUOUS_NARROW}, height};
        text_search_set(&view, "Ép(.", TEXT_NEWEST);
        for (int line = 99; line >= 0; line -= 33) {
            assert_step(&view, line == 99 ? SEARCH_HERE : SEARCH_OLDER, line, 15);
            assert_step(&view, SEARCH_OLDER, line, 0);
        }
        g_assert_false(text_search_step(&view, SEARCH_OLDER));
        for (int line = 0; line < 99; line += 33) {
            assert_step(&view, SEARCH_NEWER, line, 15);
            assert_step(&view, SEARCH_NEWER, line + 33, 0);
        }
        text_search_set(&view, "", TEXT_NEWEST);
    }
}

static void assert_status(const Status *status, int width, const char *expected) {
    g_auto(Canvas) canvas = canvas_new(width, 1);
    status_draw(status, canvas);
    assert_picture(canvas, expected);
}

TEST(status, marks_worlds_and_drops_their_names_when_crowded) {
    const StatusWorld worlds[] = {{"one", WORLD_CONNECTED, NEWS_TEXT},
                                  {"two", WORLD_CONNECTING},
                                  {"six", WORLD_CONNECTED, NEWS_CHAT},
                                  {"ten", WORLD_CLOSED}};
    Status status = {worlds, 4, 1};
    g_auto(Canvas) canvas = canvas_new(100, 1);
    status_draw(&status, canvas);
    g_assert_true(picture_has(canvas, " 1 one •  2 two  3 six !  4 ten ✗  connecting… "));
    assert_status(&status, 40, " 1 •  2 two  3 !  4 ✗  connecting…\n");
}

TEST(status, fills_a_gauge_in_proportion) {
    static const struct {
        double value, maximum;
        int cells;
    } cases[] = {{0, 50, 0}, {1, 99, 1}, {25, 50, 6}, {98, 99, 11}, {70, 50, 12}, {5, 0, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Status status = {&(StatusWorld){"w"}, 1, .gauge_count = 1,
                         .gauges = {{"HP", cases[i].value, cases[i].maximum, COLOUR_INDEX(1)}}};
        g_auto(Canvas) canvas = canvas_new(80, 1);
        status_draw(&status, canvas);
        int cells = 0;
        for (int x = 0; x < canvas.width; x++)
            cells += canvas.cells[x].style.background == COLOUR_INDEX(1);
        g_assert_cmpint(cells, ==, cases[i].cells);
    }
}
