#include "wend/script/numerals.h"

#include "api.h"

#include <string.h>

#define WAN 10000LL
#define YI (WAN * WAN)

// The first sign of each is the one that is written.
static const char *const digits[] = {"零〇○0０", "一壹1１", "二两兩贰貳2２", "三叁參3３",
                                     "四肆4４",  "五伍5５", "六陆陸6６",     "七柒7７",
                                     "八捌8８",  "九玖9９"};

static const struct {
    const char *signs;
    int64_t value;
} units[] = {{"亿億", YI}, {"万萬", WAN}, {"千仟", 1000}, {"百佰", 100}, {"十拾", 10}};

static int digit_of(const char *at) {
    for (int digit = 0; digit < 10; digit++)
        if (g_utf8_strchr(digits[digit], -1, g_utf8_get_char(at)))
            return digit;
    return -1;
}

static bool read_digits(const char *at, const char *end, int64_t *number) {
    for (*number = 0; at < end; at = g_utf8_next_char(at)) {
        if (digit_of(at) < 0 || *number > NUMERAL_LIMIT / 10)
            return false;
        *number = *number * 10 + digit_of(at);
    }
    return true;
}

// Splits at the largest unit, from units[first] down. `above` is the unit just before the text.
static bool read_part(const char *start, const char *end, unsigned first, int64_t above,
                      int64_t *number) {
    for (unsigned i = first; i < G_N_ELEMENTS(units); i++) {
        for (const char *at = start; at < end; at = g_utf8_next_char(at)) {
            if (!g_utf8_strchr(units[i].signs, -1, g_utf8_get_char(at)))
                continue;
            const int64_t unit = units[i].value;
            int64_t times, rest;
            if (!read_part(start, at, i + 1, 0, &times) ||
                !read_part(g_utf8_next_char(at), end, i + 1, unit, &rest))
                return false;
            if (times == 0 && (at == start || unit == 10)) // 十五, 一千零十
                times = 1;
            if (times >= (unit < WAN ? 10 : unit) || rest >= unit)
                return false;
            *number = times * unit + rest;
            return true;
        }
    }
    if (!read_digits(start, end, number))
        return false;
    if (above && start < end && g_utf8_next_char(start) == end)
        *number *= above / 10;
    return true;
}

bool numeral_parse(const char *text, int64_t *number) {
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "廿", "二十", 0);
    g_string_replace(plain, "卅", "三十", 0);
    const char *start = g_strstrip(plain->str);
    const bool negative = *start && g_utf8_strchr("负負-", -1, g_utf8_get_char(start));
    if (negative)
        start = g_utf8_next_char(start);
    if (!*start || !read_part(start, start + strlen(start), 0, 0, number))
        return false;
    *number = negative ? -*number : *number;
    return true;
}

static void append_sign(GString *out, const char *signs) {
    g_string_append_unichar(out, g_utf8_get_char(signs));
}

static void spell(GString *out, int64_t number) {
    for (unsigned i = 0; i < G_N_ELEMENTS(units); i++) {
        const int64_t unit = units[i].value, rest = number % unit;
        if (number < unit)
            continue;
        if (unit != 10 || number >= 20 || out->len > 0)
            spell(out, number / unit);
        append_sign(out, units[i].signs);
        if (rest > 0 && rest < unit / 10)
            append_sign(out, digits[0]);
        if (rest > 0)
            spell(out, rest);
        return;
    }
    append_sign(out, digits[number]);
}

char *numeral_spell(int64_t number) {
    GString *out = g_string_new(NULL);
    spell(out, ABS(number));
    return g_string_free(g_string_prepend(out, number < 0 ? "负" : ""), false);
}

static int from_chinese(lua_State *lua) {
    int64_t number;
    if (numeral_parse(api_text(lua, 1), &number))
        lua_pushinteger(lua, number);
    else
        lua_pushnil(lua);
    return 1;
}

static int to_chinese(lua_State *lua) {
    const lua_Integer number = luaL_checkinteger(lua, 1);
    luaL_argcheck(lua, number >= -NUMERAL_LIMIT && number <= NUMERAL_LIMIT, 1, "over 16 digits");
    g_autofree char *text = numeral_spell(number);
    lua_pushstring(lua, text);
    return 1;
}

static const ApiFunction functions[] = {
    {"number", "text: string", "number: integer?",
     "Reads a whole number such as 一百零五, 两万, 壹佰 or 42. Nil if the text is not one.",
     from_chinese},
    {"chinese", "number: integer", "text: string", "Writes a whole number in Chinese.", to_chinese},
    {0},
};

const ApiModule numerals_module = {"Chinese numerals", functions};
