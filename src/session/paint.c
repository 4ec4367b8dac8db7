#include "paint.h"

#include "wend/base/suggest.h"

#include <string.h>

enum {
    BASIC_COLOURS = 8,
    CUBE_START = 16
};

typedef enum {
    WORD_COLOUR,
    WORD_FLAG,
    WORD_LIGHT,
    WORD_DARK,
    WORD_BEHIND,
    WORD_RESET
} WordKind;

typedef struct {
    const char *name;
    WordKind kind;
    unsigned value;
} Word;

static const Word vocabulary[] = {
    {"black", WORD_COLOUR, 0},
    {"red", WORD_COLOUR, 1},
    {"green", WORD_COLOUR, 2},
    {"yellow", WORD_COLOUR, 3},
    {"blue", WORD_COLOUR, 4},
    {"magenta", WORD_COLOUR, 5},
    {"cyan", WORD_COLOUR, 6},
    {"white", WORD_COLOUR, 7},
    {"grey", WORD_COLOUR, 244},
    {"gray", WORD_COLOUR, 244},
    {"azure", WORD_COLOUR, 33},
    {"ebony", WORD_COLOUR, 236},
    {"jade", WORD_COLOUR, 42},
    {"lime", WORD_COLOUR, 118},
    {"orange", WORD_COLOUR, 208},
    {"pink", WORD_COLOUR, 211},
    {"silver", WORD_COLOUR, 250},
    {"tan", WORD_COLOUR, 180},
    {"violet", WORD_COLOUR, 135},
    {"bold", WORD_FLAG, STYLE_BOLD},
    {"dim", WORD_FLAG, STYLE_DIM},
    {"faint", WORD_FLAG, STYLE_DIM},
    {"italic", WORD_FLAG, STYLE_ITALIC},
    {"underline", WORD_FLAG, STYLE_UNDERLINE},
    {"underscore", WORD_FLAG, STYLE_UNDERLINE},
    {"blink", WORD_FLAG, STYLE_BLINK},
    {"reverse", WORD_FLAG, STYLE_REVERSE},
    {"strike", WORD_FLAG, STYLE_STRIKE},
    {"light", WORD_LIGHT},
    {"bright", WORD_LIGHT},
    {"dark", WORD_DARK},
    {"on", WORD_BEHIND},
    {"b", WORD_BEHIND},
    {"reset", WORD_RESET},
};

static const Word *look_up(const char *name, GError **error) {
    for (unsigned i = 0; i < G_N_ELEMENTS(vocabulary); i++) {
        if (g_ascii_strcasecmp(name, vocabulary[i].name) == 0)
            return &vocabulary[i];
    }
    Suggestion suggestion = {.typed = name};
    for (unsigned i = 0; error && i < G_N_ELEMENTS(vocabulary); i++)
        suggestion_offer(&suggestion, vocabulary[i].name);
    if (suggestion.best)
        fail(error, "there is no colour \"%s\"; did you mean %s?", name, suggestion.best);
    else
        fail(error, "there is no colour \"%s\"; #help highlight lists them", name);
    return NULL;
}

static void set_colour(Paint *paint, bool behind, Colour colour) {
    *(behind ? &paint->style.background : &paint->style.foreground) = colour;
    *(behind ? &paint->has_background : &paint->has_foreground) = true;
}

static bool consists_of(const char *word, const char *characters, size_t length) {
    return strspn(word, characters) == length && !word[length];
}

// Three digits are an attribute, a foreground and a background, where 8 is "as it is" and 9 the
// default. Three letters from a to f are red, green and blue; capitals are for the background.
static bool read_code(const char *word, bool behind, Paint *paint) {
    static const unsigned flags[10] = {
        [1] = STYLE_BOLD,      [2] = STYLE_DIM,   [3] = STYLE_ITALIC,
        [4] = STYLE_UNDERLINE, [5] = STYLE_BLINK, [7] = STYLE_REVERSE};
    if (consists_of(word, "0123456789", 3)) {
        paint->resets |= word[0] == '0';
        paint->style.flags |= flags[word[0] - '0'];
        for (int i = 1; i < 3; i++) {
            if (word[i] != '8')
                set_colour(paint, i == 2,
                           word[i] == '9' ? COLOUR_DEFAULT : COLOUR_INDEX(word[i] - '0'));
        }
    } else if (consists_of(word, "abcdef", 3) || consists_of(word, "ABCDEF", 3)) {
        unsigned index = 0;
        for (int i = 0; i < 3; i++)
            index = index * 6 + (g_ascii_tolower(word[i]) - 'a');
        set_colour(paint, behind || g_ascii_isupper(*word), COLOUR_INDEX(CUBE_START + index));
    } else if (*word == '#' && consists_of(word + 1, "0123456789abcdefABCDEF", 6)) {
        set_colour(paint, behind, COLOUR_RGB(0, 0, (Colour)g_ascii_strtoull(word + 1, NULL, 16)));
    } else {
        return false;
    }
    return true;
}

bool paint_parse(const char *words, Paint *paint, GError **error) {
    *paint = (Paint){0};
    g_auto(GStrv) names = g_strsplit_set(words, " \t\n,<>", -1);
    bool behind = false, light = false;
    for (char **name = names; *name; name++) {
        if (!**name)
            continue;
        if (read_code(*name, behind, paint)) {
            behind = false;
            continue;
        }
        const Word *word = look_up(*name, error);
        if (!word)
            return false;
        if (word->kind == WORD_COLOUR) {
            const unsigned lift = light && word->value < BASIC_COLOURS ? BASIC_COLOURS : 0;
            set_colour(paint, behind, COLOUR_INDEX(word->value + lift));
            behind = light = false;
        }
        paint->style.flags |= word->kind == WORD_FLAG ? word->value : 0;
        paint->darkens |= word->kind == WORD_DARK && !behind;
        paint->resets |= word->kind == WORD_RESET;
        behind |= word->kind == WORD_BEHIND;
        light |= word->kind == WORD_LIGHT;
    }
    paint->style.flags |= light ? STYLE_BOLD : 0;
    const bool names_any = paint->has_foreground || paint->has_background || paint->style.flags ||
                           paint->resets || paint->darkens;
    return (names_any && !behind) || fail(error, "a colour is missing in {%s}", words);
}

Style paint_over(const Paint *paint, Style style) {
    if (paint->resets)
        style = (Style){0};
    if (paint->darkens)
        style.flags &= ~STYLE_BOLD;
    style.flags |= paint->style.flags;
    if (paint->has_foreground)
        style.foreground = paint->style.foreground;
    if (paint->has_background)
        style.background = paint->style.background;
    return style;
}

static Style with_bright_as_bold(Style style) {
    if (style.foreground >= COLOUR_INDEX(BASIC_COLOURS) &&
        style.foreground < COLOUR_INDEX(CUBE_START)) {
        style.foreground -= BASIC_COLOURS;
        style.flags |= STYLE_BOLD;
    }
    return style;
}

bool paint_describes(const Paint *paint, Style style) {
    Paint wanted = *paint;
    wanted.style = with_bright_as_bold(paint->style);
    const Style seen = with_bright_as_bold(style), painted = paint_over(&wanted, seen);
    return memcmp(&seen, &painted, sizeof seen) == 0;
}
