#include "../support/test.h"
#include "wend/script/numerals.h"

typedef struct {
    const char *text;
    int64_t number;
} Numeral;

static void check_reads(Numeral numeral) {
    int64_t number;
    g_assert_true(numeral_parse(numeral.text, &number));
    g_assert_cmpint(number, ==, numeral.number);
}

TEST(numerals, are_written_as_usual) {
    static const Numeral cases[] = {
        {"零", 0},
        {"负十五", -15},
        {"一百一十", 110},
        {"一千零一十", 1010},
        {"十万零五百", 100500},
        {"一亿零一", 100000001},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = numeral_spell(cases[i].number);
        g_assert_cmpstr(text, ==, cases[i].text);
    }
}

TEST(numerals, are_read_in_other_forms) {
    static const Numeral cases[] = {
        {"兩萬", 20000},   {"壹佰零伍", 105}, {"廿三", 23},      {"二〇二四", 2024}, {"3万", 30000},
        {"一万五", 15000}, {" 42 ", 42},      {"一百十五", 115}, {"一千零十", 1010},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check_reads(cases[i]);
    for (const char *const *bad =
             (const char *[]){"", "负", "三个", "十十", "一百二百", "12345678901234567", NULL};
         *bad; bad++)
        g_assert_false(numeral_parse(*bad, &(int64_t){0}));
}

TEST(numerals, come_back) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 5000; i++) {
        int64_t number = 0;
        for (int digits = g_rand_int_range(random, 1, 17); digits > 0; digits--)
            number = number * 10 + (g_rand_boolean(random) ? 0 : g_rand_int_range(random, 1, 10));
        g_autofree char *text = numeral_spell(number);
        check_reads((Numeral){text, number});
    }
}
