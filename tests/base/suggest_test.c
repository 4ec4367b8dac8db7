#include "wend/base/suggest.h"

#include "../support/test.h"

static const char *nearest(const char *typed) {
    static const char *const words[] = {"walk", "wait", "alias", "中央广场"};
    Suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        suggestion_offer(&suggestion, words[i]);
    return suggestion.best;
}

TEST(suggest, finds_the_nearest_word) {
    g_assert_cmpstr(nearest("wlak"), ==, "walk");
    g_assert_cmpstr(nearest("ALIS"), ==, "alias");
    g_assert_cmpstr(nearest("中心广场"), ==, "中央广场");
}

TEST(suggest, offers_nothing_for_a_far_word) {
    g_assert_null(nearest("zzz"));
    g_assert_null(nearest(""));
}
