// Turns one line of a game into a pattern for all lines of its kind. Every character of the game's
// goes through append_literal, so none can end the pattern or start a command.
#include "teach.h"

#include <string.h>

#include "wend/nav/facts.h"

#define ANY_NAME "(\\S.*?)"
// Short, and no sentence.
#define PLAIN_NAME "([^\\W_].{0,70}?[\\w)）'’])"

enum {
    LONGEST_LABEL = 16 // bytes before the colon of `Location: Mill Lane`
};

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

// Where the pattern's group lies in the text; false if it does not match.
static bool find(const char *pattern, const char *text, int group, int *start, int *end) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) &&
           g_match_info_fetch_pos(match, group, start, end);
}

// The length of what the pattern matches at the start of the text.
static int span(const char *pattern, const char *text) {
    g_autofree char *anchored = g_strconcat("^(?:", pattern, ")", NULL);
    int start, end;
    return find(anchored, text, 0, &start, &end) ? end : 0;
}

static void append_literal(GString *pattern, gunichar c) {
    if (c < 128 && strchr("\\^$.|?*+()[]{}", (int)c))
        g_string_append_c(pattern, '\\');
    g_string_append_unichar(pattern, c);
}

// What changes from room to room in text that is otherwise fixed.
static const struct {
    const char *seen, *written;
} VARYING[] = {
    {"\\s+", "\\s+"},
    {"-?\\d+", "-?\\d+"},
    {"(?:one|two|three|four|five|six|seven|eight|nine|ten)\\b", "\\w+"},
    {"(?:is|are)\\b", "(?:is|are)"},
    {"exits?\\b", "[Ee](?i:xits?)"},
    {"leads?\\b", "leads?"},
    {"明显|唯一", "(?:明显|唯一)"},
};

// Appends a pattern for the first `length` bytes of the text.
static void append_like(GString *pattern, const char *text, int length) {
    g_autofree char *piece = g_strndup(text, length);
    for (const char *at = piece; *at;) {
        int used = 0;
        for (size_t i = 0; !used && i < G_N_ELEMENTS(VARYING); i++) {
            // A word that is capitalised, `Exits` aside, is kept as it is.
            if (g_ascii_isupper(*at) && *at != 'E')
                break;
            if ((used = span(VARYING[i].seen, at)))
                g_string_append(pattern, VARYING[i].written);
        }
        if (!used && (used = span("([^\\w\\s])\\1{2,}", at))) { // a rule that fills the width
            append_literal(pattern, g_utf8_get_char(at));
            g_string_append_c(pattern, '+');
        }
        if (!used) {
            used = span("[a-z]+|.", at);
            for (const char *c = at; c < at + used; c = g_utf8_next_char(c))
                append_literal(pattern, g_utf8_get_char(c));
        }
        at += MAX(used, 1);
    }
}

static GString *starting_like(const char *text, int length) {
    GString *pattern = g_string_new("^");
    append_like(pattern, text, length);
    return pattern;
}

static char *ended(GString *pattern) {
    return g_string_free(g_string_append(pattern, "\\s*$"), FALSE);
}

static int trimmed_length(const char *text) {
    int start, end;
    return find("\\s*$", text, 0, &start, &end) ? start : 0;
}

char *teach_prompt_pattern(const char *prompt) {
    const int length = trimmed_length(prompt);
    if (length == 0)
        return NULL;
    // The blanks after it are exact, since an indent may follow on the same line.
    return g_string_free(g_string_append(starting_like(prompt, length), prompt + length), FALSE);
}

bool teach_is_sentence(const char *line) {
    return matches("\\w[.!?。！？]['\"”]?\\s*$", line);
}

// Ornaments and numbers, then perhaps a label.
static int lead_length(const char *title) {
    const int ornament = span("[\\W_](?:\\P{L}*[\\W_])?", title);
    const int label = span("\\p{L}+(?: \\d+)?(?:: +|：\\s*)(?=\\S)", title + ornament);
    return ornament + (label <= LONGEST_LABEL ? label : 0);
}

// Where the ornaments and numbers after a name begin.
static int name_length(const char *rest) {
    int start, end;
    if (find("^.*\\([^()]*\\p{L}[^()]*\\)(\\P{L}*)$", rest, 1, &start, &end) ||
        find("\\s*[^\\p{L}\\p{N}\\s]\\P{L}*$", rest, 0, &start, &end))
        return start;
    return (int)strlen(rest);
}

char *teach_title_pattern(const SampleLine *line, char **name) {
    g_autofree char *title = g_strndup(line->text, trimmed_length(line->text));
    const int lead = lead_length(title);
    const char *rest = title + lead;
    const bool is_sentence = teach_is_sentence(title);
    const int length = is_sentence ? (int)strlen(rest) : name_length(rest);
    const bool is_decorated = lead > span("\\s+", title) || rest[length];
    *name = g_strndup(rest, length);
    if (is_sentence && !is_decorated && line->colour == COLOUR_DEFAULT)
        return NULL;
    GString *pattern = starting_like(title, lead);
    g_string_append(pattern, is_decorated || is_sentence ? ANY_NAME : PLAIN_NAME);
    append_like(pattern, rest + length, (int)strlen(rest + length));
    return ended(pattern);
}

typedef struct {
    DirectionSet set;
    int first, end; // of the first one and the last, in bytes
} Named;

static Named find_directions(const char *line) {
    Named named = {0};
    for (const char *at = line; *at;) {
        size_t length;
        Direction direction = nav_chinese_direction(at, &length);
        if (!direction) {
            length = MAX(span("[a-z']+|.", at), 1);
            g_autofree char *word = g_strndup(at, length);
            direction = direction_parse(word);
        }
        // `in`, `out` and `enter` are as likely to be words of the lead-in.
        if (direction && direction < DIR_IN) {
            named.first = named.set ? named.first : (int)(at - line);
            named.end = (int)(at + length - line);
            named.set |= DIRECTION_BIT(direction);
        }
        at += length;
    }
    return named;
}

DirectionSet teach_directions(const char *line) {
    return find_directions(line).set;
}

char *teach_exits_pattern(const char *line) {
    const Named named = find_directions(line);
    int lead = span("[^:：]*[:：]", line);
    if (named.set && (!lead || lead > named.first))
        lead = named.first;
    if (lead <= span("\\s+", line))
        return NULL;
    GString *pattern = g_string_append(starting_like(line, lead), "(.*?)");
    // Such as `from here.`, whose words are no exits.
    const int tail = named.set ? span("(?! (?:and|or) )(?: \\w+){2,}\\.", line + named.end) : 0;
    if (tail) {
        g_string_append(pattern, "(?:");
        append_like(pattern, line + named.end, tail);
        g_string_append(pattern, ")?");
    }
    return ended(pattern);
}

char *teach_heading_pattern(const char *line) {
    return ended(starting_like(line, trimmed_length(line)));
}
