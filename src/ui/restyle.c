#include "restyle.h"

#include "theme.h"

// Copies a line's runs in order, but for the spans that are given a style of their own.
typedef struct {
    Line line;
    size_t next_run;
    Style beneath;
    GArray *runs;
} Overlay;

static void add_run(GArray *runs, size_t start, Style style) {
    StyleRun run = {(uint32_t)start, style};
    g_array_append_val(runs, run);
}

static void pass_runs(Overlay *overlay, size_t offset, bool keep) {
    const StyleRun *runs = overlay->line.runs;
    for (size_t *i = &overlay->next_run; *i < overlay->line.run_count && runs[*i].start <= offset;
         ++*i) {
        overlay->beneath = runs[*i].style;
        if (keep)
            g_array_append_val(overlay->runs, runs[*i]);
    }
}

static void cover(Overlay *overlay, TextSpan span, Style style) {
    pass_runs(overlay, span.start, true);
    add_run(overlay->runs, span.start, style);
    pass_runs(overlay, span.end, false);
    add_run(overlay->runs, span.end, overlay->beneath);
}

static Line finish(Overlay *overlay) {
    if (overlay->runs->len == 0)
        return overlay->line;
    pass_runs(overlay, SIZE_MAX, true);
    return (Line){overlay->line.text, overlay->line.length, (const StyleRun *)overlay->runs->data,
                  overlay->runs->len};
}

Line restyle_line(Line line, Marks marks, GArray *runs) {
    g_array_set_size(runs, 0);
    Overlay overlay = {.line = line, .runs = runs};
    Match match;
    if (marks.sought &&
        pattern_match(marks.sought, line.text, line.length, &match) == MATCH_FOUND) {
        do {
            TextSpan span = {match.groups[0].start, match.groups[0].end};
            cover(&overlay, span, span.start == marks.chosen ? THEME_CHOSEN_MATCH : THEME_MATCH);
        } while (pattern_match_next(marks.sought, &match) == MATCH_FOUND);
        return finish(&overlay);
    }
    // In one style of ours, so that a game cannot hide a part of the address.
    for (TextSpan link = {0}; marks.links && link_find(line.text, link.end, &link);) {
        Style style = THEME_ADDRESS;
        style.flags |= link_register(marks.links, line.text, link);
        cover(&overlay, link, style);
    }
    return finish(&overlay);
}
