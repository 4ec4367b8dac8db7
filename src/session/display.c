// Substitutions and highlights: what the player sees of a line. Every substitution is matched
// against the game's own text, so none can feed another; highlights are matched against the result.
#include "rules.h"

#include "wend/text/print.h"
#include "wend/text/reader.h"

#include <string.h>

enum {
    REPLACEMENT_LIMIT =
        4 * LINE_LIMIT // bytes put into one line; later occurrences stay as they are
};

// Text with a Style for each byte.
typedef struct {
    GString *text;
    GArray *styles;
} Canvas;

typedef struct {
    Capture replaced; // in the game's line
    Capture piece;    // in Display.pieces
} Edit;

// Its arrays are kept only to reuse their memory.
struct Display {
    Subject subject;
    GPtrArray *hits; // the rules that match the subject
    GArray *edits;
    GByteArray *taken; // for each byte of the game's line, whether an edit replaces it
    Canvas pieces, shown;
    GArray *runs;
    Line line;
};

static Canvas canvas_new(void) {
    return (Canvas){g_string_new(NULL), g_array_new(false, false, sizeof(Style))};
}

static void canvas_wipe(Canvas *canvas) {
    g_string_truncate(canvas->text, 0);
    g_array_set_size(canvas->styles, 0);
}

static void canvas_free(Canvas *canvas) {
    g_string_free(canvas->text, true);
    g_array_unref(canvas->styles);
}

// Returns the styles of the new bytes, for the caller to set.
static Style *canvas_append(Canvas *canvas, const char *text, size_t length) {
    const size_t start = canvas->text->len;
    g_string_append_len(canvas->text, text, (gssize)length);
    return &g_array_index(g_array_set_size(canvas->styles, start + length + 1), Style, start);
}

static void canvas_copy(Canvas *canvas, const Line *line, size_t start, size_t end) {
    Style *styles = canvas_append(canvas, line->text + start, end - start);
    for (size_t at = start; at < end; at++)
        *styles++ = line_style_at(line, at);
}

static Display *display_new(void) {
    Display *display = g_new(Display, 1);
    *display = (Display){.hits = g_ptr_array_new(),
                         .edits = g_array_new(false, false, sizeof(Edit)),
                         .taken = g_byte_array_new(),
                         .pieces = canvas_new(),
                         .shown = canvas_new(),
                         .runs = g_array_new(false, false, sizeof(StyleRun))};
    return display;
}

void display_free(Display *display) {
    g_ptr_array_unref(display->hits);
    g_array_unref(display->edits);
    g_byte_array_unref(display->taken);
    canvas_free(&display->pieces);
    canvas_free(&display->shown);
    g_array_unref(display->runs);
    g_free(display);
}

// Makes the `shown` canvas the subject.
static void present(Display *display) {
    const GString *text = display->shown.text;
    GArray *runs = g_array_set_size(display->runs, 0);
    StyleRun run = {0};
    for (uint32_t at = 0; at < text->len; at++) {
        const Style *style = &g_array_index(display->shown.styles, Style, at);
        if (memcmp(style, &run.style, sizeof *style) != 0) {
            run = (StyleRun){at, *style};
            g_array_append_val(runs, run);
        }
    }
    display->line = (Line){text->str, text->len, (const StyleRun *)runs->data, runs->len};
    display->subject.line = &display->line;
}

static bool note_hit(void *rule, const Match *match, void *data) {
    Display *display = data;
    Match room;
    if (rule_accept(rule, display->subject, match, &room))
        g_ptr_array_add(display->hits, rule);
    return true;
}

static bool find_hits(Rules *rules, RuleKind kind) {
    Display *display = rules->display;
    const Line *line = display->subject.line;
    if (display->hits->len > 0)
        g_ptr_array_set_size(display->hits, 0);
    if (rules->counts[kind])
        pattern_set_match(rules->sets[kind], line->text, line->length, note_hit, display);
    return display->hits->len > 0;
}

// Finds the first occurrence if `match` has no pattern yet, and else the next.
static bool next_occurrence(Rule *rule, Subject subject, Match *match) {
    MatchResult result = match->pattern ? pattern_match_next(rule->pattern, match)
                                        : pattern_match(rule->pattern, subject.line->text,
                                                        subject.line->length, match);
    if (result == MATCH_FOUND)
        result = condition_seek(&rule->condition, rule->pattern, subject, match);
    if (result == MATCH_RUNAWAY)
        rule_report_runaway(rule);
    return result == MATCH_FOUND;
}

// The first `<colour>` in a replacement, or an empty span at its end.
static Span find_tag(const char *source, Paint *paint) {
    for (const char *open = strchr(source, '<'); open; open = strchr(open + 1, '<')) {
        const char *close = open + 1 + strcspn(open + 1, "<>");
        g_autofree char *words = span_copy((Span){open + 1, close});
        if (*close == '>' && paint_parse(words, paint, NULL))
            return (Span){open, close + 1};
    }
    *paint = (Paint){0};
    return span_of(source + strlen(source));
}

// Colours are read before anything is filled in, so that game text cannot name one.
static void render(Rule *rule, const Match *match, Style style, Canvas *canvas) {
    g_autoptr(Scope) scope = rules_scope_of_match(rule->owner, rule->script->scope, match);
    for (const char *source = script_source(rule->script); *source;) {
        Paint paint;
        const Span tag = find_tag(source, &paint);
        g_autofree char *filled =
            fill_in(rule->owner->session, scope, (Span){source, tag.start}, NULL);
        g_autofree char *text = text_printable(filled ? filled : "");
        const size_t length = strlen(text);
        Style *styles = canvas_append(canvas, text, length);
        for (size_t i = 0; i < length; i++)
            styles[i] = style;
        style = paint_over(&paint, style);
        source = tag.end;
    }
}

// Whether it found anything to replace that an earlier rule had not taken.
static bool plan_edits(Display *display, Rule *rule) {
    const unsigned before = display->edits->len;
    const GString *pieces = display->pieces.text;
    uint32_t last_end = CAPTURE_UNSET;
    for (Match match = {0};
         pieces->len < REPLACEMENT_LIMIT && next_occurrence(rule, display->subject, &match);) {
        const Capture whole = match.groups[0];
        const size_t length = whole.end - whole.start;
        // `.*` also matches the nothing after its match.
        const bool is_echo = length == 0 && whole.start == last_end;
        last_end = whole.end;
        if (is_echo || memchr(display->taken->data + whole.start, true, length))
            continue;
        memset(display->taken->data + whole.start, true, length);
        Edit edit = {whole, {.start = pieces->len}};
        render(rule, &match, line_style_at(display->subject.line, whole.start), &display->pieces);
        edit.piece.end = pieces->len;
        g_array_append_val(display->edits, edit);
    }
    return display->edits->len > before;
}

static int compare_edits(const void *first, const void *second) {
    const Capture a = ((const Edit *)first)->replaced, b = ((const Edit *)second)->replaced;
    return a.start != b.start ? (int)a.start - (int)b.start : (int)a.end - (int)b.end;
}

static void substitute(Display *display, bool preview) {
    const Line *line = display->subject.line;
    memset(g_byte_array_set_size(display->taken, line->length + 1)->data, false, line->length);
    g_array_set_size(display->edits, 0);
    canvas_wipe(&display->pieces);
    for (unsigned i = 0; i < display->hits->len; i++) {
        if (plan_edits(display, display->hits->pdata[i]) && !preview)
            rule_spend(display->hits->pdata[i]);
    }
    g_array_sort(display->edits, compare_edits);
    canvas_wipe(&display->shown);
    size_t copied = 0;
    for (unsigned i = 0; i < display->edits->len; i++) {
        const Edit edit = g_array_index(display->edits, Edit, i);
        const size_t length = edit.piece.end - edit.piece.start;
        if (edit.replaced.start < copied)
            continue;
        canvas_copy(&display->shown, line, copied, edit.replaced.start);
        Style *styles =
            canvas_append(&display->shown, display->pieces.text->str + edit.piece.start, length);
        for (size_t at = edit.piece.start; at < edit.piece.end; at++)
            *styles++ = g_array_index(display->pieces.styles, Style, at);
        copied = edit.replaced.end;
    }
    canvas_copy(&display->shown, line, copied, line->length);
    present(display);
}

static void highlight(Display *display, bool preview) {
    const Line *line = display->subject.line;
    if (line != &display->line) {
        canvas_wipe(&display->shown);
        canvas_copy(&display->shown, line, 0, line->length);
    }
    Style *styles = (Style *)display->shown.styles->data;
    // Backwards, so that the lowest priority is on top.
    for (unsigned i = display->hits->len; i-- > 0;) {
        Rule *rule = display->hits->pdata[i];
        for (Match match = {0}; next_occurrence(rule, display->subject, &match);) {
            for (size_t at = match.groups[0].start; at < match.groups[0].end; at++)
                styles[at] = paint_over(&rule->paint, styles[at]);
        }
        if (!preview)
            rule_spend(rule);
    }
    present(display);
}

const Line *rules_display(Rules *rules, Subject subject, bool preview) {
    if ((!rules->counts[RULE_SUBSTITUTE] && !rules->counts[RULE_HIGHLIGHT]) ||
        (preview && !subject.line->length))
        return subject.line;
    if (!rules->display)
        rules->display = display_new();
    rules->display->subject = subject;
    if (find_hits(rules, RULE_SUBSTITUTE))
        substitute(rules->display, preview);
    if (find_hits(rules, RULE_HIGHLIGHT))
        highlight(rules->display, preview);
    return rules->display->subject.line;
}
