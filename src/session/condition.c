#include "condition.h"

#include "wend/session/command.h"

#include <string.h>

// Past one character, an escape, or a whole character class.
static const char *next_token(const char *at) {
    if (*at == '\\')
        return at + (at[1] ? 2 : 1);
    const char *end = at + 1;
    while (*at == '[' && *end && *end != ']')
        end += *end == '\\' && end[1] ? 2 : 1;
    return *at == '[' && *end ? end + 1 : at + 1;
}

static unsigned lines_written(const char *source) {
    unsigned lines = 1;
    for (const char *at = strstr(source, "\\n") ? source : ""; *at; at = next_token(at))
        lines += at[0] == '\\' && at[1] == 'n';
    return lines;
}

static bool read_condition(const char *words, Condition *condition, GError **error) {
    int lines;
    if (g_str_equal(words, "prompt")) {
        condition->prompts_only = true;
    } else if (g_str_equal(words, "line")) {
        condition->lines_only = true;
    } else if (g_str_has_prefix(words, "lines")) {
        if (!parse_integer(words + strspn(words, "lines "), 1, LINES_LIMIT, &lines, error))
            return false;
        condition->lines = lines;
    } else {
        condition->has_colour = true;
        return paint_parse(words, &condition->colour, error);
    }
    return true;
}

// PCRE2's own verbs are in capitals, or end their name with a colon.
static size_t condition_length(const char *source) {
    if (!g_str_has_prefix(source, "(*") || g_ascii_isupper(source[2]))
        return 0;
    const size_t length = strcspn(source, ":)");
    return source[length] == ')' ? length + 1 : 0;
}

static Pattern *compile(const char *source, Condition *condition, GError **error) {
    for (size_t length; (length = condition_length(source)); source += length) {
        g_autofree char *words = g_strndup(source + 2, length - 3);
        if (!read_condition(words, condition, error))
            return NULL;
    }
    if (!condition->lines)
        condition->lines = lines_written(source);
    // As it was written first, so that an error's position is right.
    Pattern *pattern = pattern_new(source, error);
    if (!pattern || condition->lines == 1)
        return pattern;
    pattern_unref(pattern);
    if (condition->lines > LINES_LIMIT) {
        fail(error, "a pattern may span at most %d lines", LINES_LIMIT);
        return NULL;
    }
    if (condition->has_colour || condition->prompts_only) {
        fail(error, "a pattern of several lines cannot ask for a colour or a prompt");
        return NULL;
    }
    g_autofree char *by_lines = g_strconcat("(?m)", source, NULL);
    return pattern_new(by_lines, error);
}

Pattern *condition_compile(const char *source, Condition *condition, GError **error) {
    *condition = (Condition){0};
    Pattern *pattern = compile(source, condition, error);
    if (!pattern)
        g_prefix_error(error, "bad pattern {%s}: ", source);
    return pattern;
}

bool condition_is_choosy(const Condition *condition) {
    return condition->lines > 1 || condition->prompts_only || condition->lines_only ||
           condition->has_colour;
}

// Blanks show no foreground, so games are careless with theirs.
static bool is_painted(const Paint *paint, const Line *line, Capture part) {
    bool seen = false;
    for (size_t at = part.start; at < part.end; at++) {
        if (g_ascii_isspace(line->text[at]))
            continue;
        if (!paint_describes(paint, line_style_at(line, at)))
            return false;
        seen = true;
    }
    return seen || paint_describes(paint, line_style_at(line, part.start));
}

static bool holds(const Condition *condition, const Line *line, const Match *match) {
    // One that ends on an earlier line had its turn then.
    if (condition->lines > 1)
        return match->groups[0].end >= match->length - line->length;
    return !condition->has_colour || is_painted(&condition->colour, line, match->groups[0]);
}

MatchResult condition_seek(const Condition *condition, Pattern *pattern, Subject subject,
                           Match *match) {
    if (subject.is_prompt ? condition->lines_only : condition->prompts_only)
        return MATCH_NONE;
    MatchResult result = MATCH_FOUND;
    while (result == MATCH_FOUND && !holds(condition, subject.line, match))
        result = pattern_match_next(pattern, match);
    return result;
}

// Prompts are full of such as `(\d+)%sp`, so a letter counts only where no number comes before it.
static bool is_wildcard(const char *source, const char *at) {
    if (at[0] != '%' || !at[1])
        return false;
    if (at[1] == '*' || g_ascii_isdigit(at[1]))
        return true;
    return strchr("dswDSW", at[1]) && !g_ascii_isalpha(at[2]) &&
           (at == source || !strchr("0123456789)+*}]", at[-1]));
}

static char *translate(const char *source) {
    GString *out = g_string_new(NULL);
    unsigned braces = 0; // within them TinTin++ has PCRE
    for (const char *at = source; *at; at++) {
        if (*at == '\\' && at[1]) {
            g_string_append_len(out, at++, 2);
        } else if (*at == '{' && braces++ == 0) {
            g_string_append_c(out, '(');
        } else if (*at == '}' && braces > 0 && --braces == 0) {
            g_string_append_c(out, ')');
        } else if (braces == 0 && is_wildcard(source, at)) {
            const char kind = *++at;
            at += g_ascii_isdigit(kind) && g_ascii_isdigit(at[1]);
            if (g_ascii_isalpha(kind))
                g_string_append_printf(out, "(\\%c*)", kind);
            else
                g_string_append(out, at[1] ? "(.*?)" : "(.*)");
        } else {
            const bool anchors = (*at == '^' && at == source) || (*at == '$' && !at[1]);
            if (braces == 0 && !anchors && strchr("^$.|?*+()[]", *at))
                g_string_append_c(out, '\\');
            g_string_append_c(out, *at);
        }
    }
    return g_string_free(out, false);
}

bool condition_check_dialect(const char *source, GError **error) {
    if (*source == '~' && strstr(source, "\\e"))
        return fail(error,
                    "patterns see no colour codes; name the colour, as in {(*bold red)^Ouch}");
    for (const char *at = strchr(source, '%') ? source : ""; *at; at = next_token(at)) {
        if (is_wildcard(source, at)) {
            g_autofree char *translated = translate(source);
            return fail(error,
                        "%.2s is a TinTin++ wildcard, and patterns here are PCRE2: write {%s} "
                        "(or \\%% for a percent sign)",
                        at, translated);
        }
    }
    return true;
}
