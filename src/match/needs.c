// Reads just enough of PCRE2's syntax (pcre2pattern(3)) to be sure. On anything else, such as a
// verb, a condition or (?x), it gives up, and the pattern runs on every line.
#include "needs.h"

#include "fold.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    CLASS_LIMIT = 24
}; // a class with more members says too little

// Literals of which the text must hold one. NULL stands for no requirement.
typedef GPtrArray Choice;

typedef struct {
    const char *at;
    bool quoting;  // within \Q...\E
    bool caseless; // never switched back off, which is safe
    bool gave_up;
    LiteralCost cost;
    const void *data;
} Parser;

// One item that a quantifier may follow: a literal character, or else whatever it needs.
typedef struct {
    gunichar character;
    Choice *needs;
    char kind; // ANY_DIGIT, ANY_WIDE or 0
} Atom;

typedef enum {
    ONCE,
    REPEATED,
    OPTIONAL
} Quantity;

static Choice *read_branches(Parser *parser);

static Choice *choice_new(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

static void choice_free(Choice *choice) {
    if (choice)
        g_ptr_array_unref(choice);
}

static uint64_t choice_cost(const Parser *parser, const Choice *choice) {
    uint64_t total = 0;
    for (unsigned i = 0; i < choice->len; i++)
        total += parser->cost(choice->pdata[i], parser->data);
    return total;
}

// Both are required, so either will do. Frees the other.
static Choice *cheaper(const Parser *parser, Choice *a, Choice *b) {
    if (!a || !b)
        return a ? a : b;
    bool first = choice_cost(parser, a) <= choice_cost(parser, b);
    choice_free(first ? b : a);
    return first ? a : b;
}

static Atom give_up(Parser *parser) {
    parser->gave_up = true;
    parser->at = "";
    return (Atom){0};
}

static bool take(Parser *parser, const char *text) {
    for (const char *at = parser->at; *at++ == *text++;) {
        if (*text == '\0') {
            parser->at = at;
            return true;
        }
    }
    return false;
}

static void skip_past(Parser *parser, char end) {
    const char *found = strchr(parser->at, end);
    if (found)
        parser->at = found + 1;
    else
        give_up(parser);
}

// These may stand anywhere, even between an atom and its quantifier.
static void skip_ignored(Parser *parser) {
    for (;;) {
        if (take(parser, "\\E"))
            parser->quoting = false;
        else if (!parser->quoting && take(parser, "\\Q"))
            parser->quoting = true;
        else if (!parser->quoting && take(parser, "(?#"))
            skip_past(parser, ')');
        else
            return;
    }
}

// The index folds ASCII only. The ranges are drawing symbols, CJK and full-width punctuation.
static Atom literal(const Parser *parser, gunichar c) {
    bool foldable = c < 0x80 || (c >= 0x2500 && c <= 0x2BFF) || (c >= 0x3000 && c <= 0x9FFF) ||
                    (c >= 0xFF01 && c <= 0xFF20);
    return (Atom){.character = foldable || !parser->caseless ? c : 0};
}

static Atom read_character(Parser *parser) {
    gunichar character = g_utf8_get_char(parser->at);
    parser->at = g_utf8_next_char(parser->at);
    return literal(parser, character);
}

static Atom read_escape(Parser *parser) {
    if (!g_ascii_isalnum(*parser->at))
        return read_character(parser);
    if (take(parser, "x{")) {
        char *end;
        gunichar character = strtoul(parser->at, &end, 16);
        if (end == parser->at || *end != '}')
            return give_up(parser);
        parser->at = end + 1;
        return literal(parser, character);
    }
    if (take(parser, "d"))
        return (Atom){.kind = ANY_DIGIT};
    if (take(parser, "p{Han}"))
        return (Atom){.kind = ANY_WIDE};
    if (take(parser, "p{") || take(parser, "P{") || take(parser, "k{"))
        skip_past(parser, '}');
    else if (take(parser, "k<"))
        skip_past(parser, '>');
    else if (g_ascii_isdigit(*parser->at))
        parser->at += strspn(parser->at, "0123456789");
    else if (strchr("DwWsShHvVRXbBAzZGKaefnrt", *parser->at))
        parser->at++;
    else
        give_up(parser);
    return (Atom){0};
}

static Atom read_class_member(Parser *parser) {
    if (take(parser, "[:")) {
        parser->at += strspn(parser->at, "^abcdefghijklmnopqrstuvwxyz");
        return take(parser, ":]") ? (Atom){0} : give_up(parser);
    }
    if (take(parser, "-"))
        return (Atom){0};
    return take(parser, "\\") ? read_escape(parser) : read_character(parser);
}

static Atom read_class(Parser *parser) {
    if (take(parser, "0-9]"))
        return (Atom){.kind = ANY_DIGIT};
    Choice *members = choice_new();
    bool is_list = !take(parser, "^");
    do { // a ] that comes first is a member
        gunichar member = read_class_member(parser).character;
        is_list = is_list && member && members->len < CLASS_LIMIT;
        if (is_list)
            g_ptr_array_add(members, g_ucs4_to_utf8(&member, 1, NULL, NULL, NULL));
    } while (*parser->at && !take(parser, "]"));
    if (!is_list)
        g_clear_pointer(&members, choice_free);
    return (Atom){.needs = members};
}

// Reads the letters of (?i) or (?i:. Returns whether a group's body follows.
static bool read_options(Parser *parser) {
    size_t length = strspn(parser->at, "imnsJU^-");
    parser->caseless |= memchr(parser->at, 'i', length) != NULL;
    parser->at += length;
    if (take(parser, ":"))
        return true;
    if (!take(parser, ")"))
        give_up(parser);
    return false;
}

static Atom read_group(Parser *parser) {
    if (*parser->at == '*' || take(parser, "?<*"))
        return give_up(parser);
    bool negative = take(parser, "?!") || take(parser, "?<!");
    if (negative || take(parser, "?=") || take(parser, "?<=") || take(parser, "?>") ||
        take(parser, "?|")) {
        // What a look-around needs is in the text like anything else.
    } else if (take(parser, "?<") || take(parser, "?P<")) {
        skip_past(parser, '>');
    } else if (take(parser, "?'")) {
        skip_past(parser, '\'');
    } else if (take(parser, "?") && !read_options(parser)) {
        return (Atom){0};
    }
    Choice *needs = read_branches(parser);
    take(parser, ")");
    if (negative)
        g_clear_pointer(&needs, choice_free);
    return (Atom){.needs = needs};
}

static Atom read_atom(Parser *parser) {
    if (parser->quoting)
        return read_character(parser);
    if (take(parser, "\\"))
        return read_escape(parser);
    if (take(parser, "["))
        return read_class(parser);
    if (take(parser, "("))
        return read_group(parser);
    if (take(parser, ".") || take(parser, "^") || take(parser, "$"))
        return (Atom){0};
    return read_character(parser);
}

// Versions of PCRE2 differ on braces such as {,3}. Taking them for a quantifier only asks for less.
static Quantity read_quantifiers(Parser *parser) {
    Quantity quantity = ONCE;
    for (skip_ignored(parser); !parser->quoting; skip_ignored(parser)) {
        const char *at = parser->at;
        size_t inside = *at == '{' ? strspn(at + 1, "0123456789, \t") : 0;
        if (*at == '{' && at[inside + 1] == '}') {
            quantity = MAX(quantity, at[1] >= '1' && at[1] <= '9' ? REPEATED : OPTIONAL);
            parser->at += inside + 2;
        } else if (take(parser, "*") || take(parser, "?")) {
            quantity = OPTIONAL;
        } else if (take(parser, "+")) {
            quantity = MAX(quantity, REPEATED);
        } else {
            break;
        }
        if (*parser->at == '?' || *parser->at == '+') // lazy or possessive
            parser->at++;
    }
    return quantity;
}

static Choice *end_run(const Parser *parser, GString *run, Choice *best) {
    if (run->len == 0)
        return best;
    Choice *choice = choice_new();
    g_ptr_array_add(choice, g_strdup(run->str));
    g_string_truncate(run, 0);
    return cheaper(parser, best, choice);
}

// `quantifier` is what follows an atom of this kind that is not optional.
static Choice *kind_needed(char kind, const char *quantifier) {
    char *end = NULL;
    const long least =
        kind == ANY_DIGIT && *quantifier == '{' ? strtol(quantifier + 1, &end, 10) : 0;
    const bool counted =
        least > 0 && end[*end == ',' ? 1 + strspn(end + 1, "0123456789") : 0] == '}';
    Choice *choice = choice_new();
    g_ptr_array_add(choice, g_strnfill(counted ? MIN(least, DIGIT_RUN_LIMIT) : 1, kind));
    return choice;
}

static Choice *read_sequence(Parser *parser) {
    g_autoptr(GString) run = g_string_new(NULL);
    Choice *best = NULL;
    skip_ignored(parser);
    while (*parser->at && (parser->quoting || (*parser->at != '|' && *parser->at != ')'))) {
        Atom atom = read_atom(parser);
        const char *quantifier = parser->at;
        Quantity quantity = read_quantifiers(parser);
        if (atom.kind && quantity != OPTIONAL)
            atom.needs = kind_needed(atom.kind, quantifier);
        if (atom.character && quantity != OPTIONAL)
            g_string_append_unichar(run, atom.character);
        if (!atom.character || quantity != ONCE)
            best = end_run(parser, run, best);
        if (quantity == OPTIONAL)
            choice_free(atom.needs);
        else
            best = cheaper(parser, best, atom.needs);
    }
    return end_run(parser, run, best);
}

static Choice *read_branches(Parser *parser) {
    Choice *any = read_sequence(parser);
    while (take(parser, "|")) {
        Choice *branch = read_sequence(parser);
        if (any && branch) {
            g_ptr_array_extend_and_steal(any, branch);
        } else {
            choice_free(branch);
            g_clear_pointer(&any, choice_free);
        }
    }
    return any;
}

GPtrArray *pattern_needs(const char *source, LiteralCost cost, const void *data) {
    Parser parser = {.at = source, .cost = cost, .data = data};
    Choice *needs = read_branches(&parser);
    if (parser.gave_up)
        g_clear_pointer(&needs, choice_free);
    return needs;
}
