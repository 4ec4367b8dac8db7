#include "../../src/ui/arrange.h"
#include "../../src/ui/colours.h"
#include "picture.h"

TEST(canvas, cuts_text_between_whole_characters) {
    g_auto(Canvas) canvas = canvas_new(6, 2);
    canvas_text(canvas, 0, 0, "扬州广场", (Style){0});
    canvas_text(canvas, 0, 1, "扬州城", (Style){0});
    assert_picture(canvas, "扬州…\n扬州城\n");
}

TEST(canvas, leaves_no_half_character) {
    g_auto(Canvas) canvas = canvas_new(4, 1);
    canvas_text(canvas, 0, 0, "扬州", (Style){0});
    canvas_put(canvas, 1, 0, U'水', (Style){0});
    assert_picture(canvas, " 水\n");
}

TEST(canvas, holds_no_control_character) {
    g_auto(Canvas) canvas = canvas_new(20, 1);
    canvas_text(canvas, 0, 0, "a\033]0;b\a\xc2\x9bZ\xff", (Style){0});
    for (int x = 0; x < canvas.width; x++)
        g_assert_false(g_unichar_iscntrl(canvas_at(canvas, x, 0)->character));
    g_assert_true(picture_has(canvas, "Z"));
}

static Colour shown_as(Colour colour, uint32_t flags, int colours) {
    return style_for_terminal((Style){.foreground = colour, .flags = flags}, colours).foreground;
}

TEST(colours, fit_each_kind_of_terminal) {
    Colour orange = COLOUR_RGB(255, 135, 0);
    g_assert_cmpint(shown_as(orange, 0, DIRECT_COLOURS), ==, orange);
    g_assert_cmpint(shown_as(orange, 0, 256), ==, COLOUR_INDEX(208));
    g_assert_cmpint(shown_as(orange, 0, 16), ==, COLOUR_INDEX(11));
    g_assert_cmpint(shown_as(orange, 0, 8), ==, COLOUR_INDEX(3));
    g_assert_cmpint(shown_as(orange, 0, 0), ==, COLOUR_DEFAULT);
    g_assert_cmpint(shown_as(COLOUR_INDEX(208), 0, 16), ==, COLOUR_INDEX(11));
    g_assert_cmpint(shown_as(COLOUR_INDEX(9), 0, DIRECT_COLOURS), ==, COLOUR_INDEX(9));
    g_assert_cmpint(shown_as(COLOUR_INDEX(1), STYLE_BOLD, 256), ==, COLOUR_INDEX(9));
}

TEST(colours, that_the_palette_has_are_found_in_it) {
    static const unsigned levels[] = {0, 95, 135, 175, 215, 255};
    for (unsigned i = 0; i < 216; i++) {
        Colour rgb = COLOUR_RGB(levels[i / 36], levels[i / 6 % 6], levels[i % 6]);
        g_assert_cmpint(shown_as(rgb, 0, 256), ==, COLOUR_INDEX(16 + i));
    }
    for (unsigned i = 0; i < 24; i++) {
        unsigned grey = 8 + 10 * i;
        g_assert_cmpint(shown_as(COLOUR_RGB(grey, grey, grey), 0, 256), ==, COLOUR_INDEX(232 + i));
    }
}

TEST(arrange, uses_every_cell_once_at_any_size) {
    for (int width = 1; width < 220; width++) {
        for (int height = 1; height < 70; height++) {
            Arrangement parts = arrange_screen(width, height, true);
            const Rect all[] = {parts.text, parts.rule, parts.map, parts.status, parts.input};
            int area = 0;
            for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
                g_assert_cmpint(all[i].x + all[i].width, <=, width);
                g_assert_cmpint(all[i].y + all[i].height, <=, height);
                area += all[i].width * all[i].height;
            }
            g_assert_cmpint(area, ==, width * height);
        }
    }
}

TEST(arrange, gives_the_game_its_width_before_the_map_grows) {
    g_assert_cmpint(arrange_screen(80, 24, true).map.width, ==, 27);
    g_assert_cmpint(arrange_screen(120, 40, true).text.width, ==, 80);
    g_assert_cmpint(arrange_screen(60, 40, true).map.width, ==, 60);
    g_assert_cmpint(arrange_screen(40, 12, true).map.width, ==, 0);
}
