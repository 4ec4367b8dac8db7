#include "page.h"

#include <string.h>

// A room is taken to span no more than KEPT_LINES lines, of no more than LONGEST_LINE bytes.
enum {
    KEPT_LINES = 64,
    MOST_LINES = 1024,
    LONGEST_LINE = 8192
};

typedef struct {
    uint32_t text, title; // offsets into Page.text; a title of 0 is none
    Colour colour;
    bool noise;
    const char *origin;
    uint64_t asked;
} PageLine;

static PageLine *line_at(const Page *page, guint index) {
    return &g_array_index(page->lines, PageLine, index);
}

static const char *text_at(const Page *page, guint index) {
    return page->text->str + line_at(page, index)->text;
}

static bool is_indented(const char *text) {
    return *text == ' ' || *text == '\t' || g_str_has_prefix(text, "　");
}

static const char *without_indent(const char *text) {
    while (is_indented(text))
        text = g_utf8_next_char(text);
    return text;
}

void page_init(Page *page) {
    page->text = g_string_new(NULL);
    page->lines = g_array_new(FALSE, FALSE, sizeof(PageLine));
}

void page_destroy(Page *page) {
    g_string_free(page->text, TRUE);
    g_array_unref(page->lines);
}

void page_clear(Page *page) {
    g_string_truncate(page->text, 0);
    g_array_set_size(page->lines, 0);
    page->resumed = 0;
}

void page_pause(Page *page) {
    page->resumed = page->lines->len;
}

static void drop_old_lines(Page *page) {
    const guint old = page->lines->len - KEPT_LINES;
    g_array_remove_range(page->lines, 0, old);
    page->resumed -= MIN(page->resumed, old);
    const uint32_t dropped = line_at(page, 0)->text;
    g_string_erase(page->text, 0, dropped);
    for (guint i = 0; i < KEPT_LINES; i++) {
        PageLine *line = line_at(page, i);
        line->text -= dropped;
        line->title = line->title > dropped ? line->title - dropped : 0;
    }
}

void page_add(Page *page, const Line *line, uint64_t asked) {
    if (page->lines->len >= MOST_LINES)
        drop_old_lines(page);
    const bool coloured = line->run_count > 0 && line->runs[0].start == 0;
    const PageLine added = {.text = (uint32_t)page->text->len,
                            .colour = coloured ? line->runs[0].style.foreground : COLOUR_DEFAULT,
                            .asked = asked};
    g_array_append_val(page->lines, added);
    if (line->length <= LONGEST_LINE)
        g_string_append_len(page->text, line->text, (gssize)line->length + 1);
    else
        g_string_append_c(page->text, '\0');
}

static void mark_title(Page *page, guint index, const char *title, const char *origin) {
    PageLine *line = line_at(page, index);
    if (line->title || !*without_indent(title) || strlen(title) > LONGEST_LINE)
        return;
    line->title = (uint32_t)page->text->len;
    line->origin = origin;
    g_string_append_len(page->text, title, (gssize)strlen(title) + 1);
}

void page_mark_title(Page *page, const char *title, const char *origin) {
    if (page->lines->len > 0)
        mark_title(page, page->lines->len - 1, title, origin);
}

// A paragraph starts after a blank line, a pause or a command.
static bool is_joined_to_previous(const Page *page, guint index) {
    return index > page->resumed && line_at(page, index - 1)->asked == line_at(page, index)->asked;
}

static bool ends_sentence(const char *text) {
    return *text && strchr(".!?\"", text[strlen(text) - 1]);
}

// A description may have several paragraphs, so one that opens with a sentence is the last resort.
static guint title_paragraph(const Page *page) {
    guint nearest = page->lines->len;
    for (guint i = page->lines->len; i-- > page->resumed;) {
        const bool joined = is_joined_to_previous(page, i);
        const char *text = text_at(page, i);
        if (*text && i + 1 < page->lines->len && (!joined || !*text_at(page, i - 1))) {
            if (!ends_sentence(text))
                return i;
            nearest = nearest < page->lines->len ? nearest : i;
        }
        if (!joined || page->lines->len - i >= KEPT_LINES)
            break;
    }
    return nearest;
}

void page_mark_title_above(Page *page, const char *origin) {
    guint top = title_paragraph(page);
    while (top < page->lines->len && line_at(page, top)->noise)
        top++;
    if (top + 1 >= page->lines->len)
        return;
    // Such games print any text as a title, so other patterns' guesses below it are description.
    // Those in earlier answers are no rivals either.
    for (guint i = 0; i < page->lines->len; i++)
        if (i > top || line_at(page, i)->asked != line_at(page, top)->asked)
            line_at(page, i)->title = 0;
    line_at(page, top)->origin = origin;
    mark_title(page, top, text_at(page, top), origin);
}

void page_mark_noise(Page *page) {
    if (page->lines->len > 0)
        line_at(page, page->lines->len - 1)->noise = true;
}

static guint next_shown(const Page *page, guint index, guint end) {
    do
        index++;
    while (index < end && (line_at(page, index)->noise || !*without_indent(text_at(page, index))));
    return index;
}

static bool is_sentence(const Page *page, guint index) {
    const char *title = page->text->str + line_at(page, index)->title;
    return strchr(".!?", title[strlen(title) - 1]);
}

// Wrapped lines of a description can look like titles. A real one stands out by its colour, leads
// straight into an indented description or the exits, and seldom ends like a sentence.
static int title_score(const Page *page, guint index, guint end) {
    const guint next = next_shown(page, index, end);
    const Colour colour = line_at(page, index)->colour;
    const bool stands_out =
        colour != COLOUR_DEFAULT && (next == end || line_at(page, next)->colour != colour);
    const bool opens = index == 0 || !*text_at(page, index - 1);
    const int lead = next == end ? 2 : is_indented(text_at(page, next)) ? 4 : 0;
    return MAX(0, lead + 4 * stands_out + 3 * opens - 4 * is_sentence(page, index));
}

static char *description_between(const Page *page, guint title, guint end) {
    GString *description = g_string_new(NULL);
    for (guint i = next_shown(page, title, end); i < end; i = next_shown(page, i, end)) {
        const char *text = text_at(page, i);
        if (description->len > 0 && is_indented(text))
            g_string_append_c(description, '\n');
        else if (description->len > 0 && !(*text & 0x80))
            g_string_append_c(description, ' ');
        g_string_append(description, without_indent(text));
    }
    return g_string_free(description, description->len == 0);
}

static PageRoom room_between(const Page *page, guint start, guint end) {
    guint best = end;
    int best_score = -1;
    for (guint i = end > start + KEPT_LINES ? end - KEPT_LINES : start; i < end; i++) {
        if (!line_at(page, i)->title || line_at(page, i)->noise)
            continue;
        const int score = title_score(page, i, end);
        if (score > best_score || (score == best_score && score > 0)) {
            best = i;
            best_score = score;
        }
    }
    if (best == end)
        return (PageRoom){0};
    const PageLine *title = line_at(page, best);
    Sighting *room = sighting_new(page->text->str + title->title);
    room->description = description_between(page, best, end);
    const guint next = next_shown(page, best, end);
    room->has_body = next < end && is_indented(text_at(page, next)) && !is_sentence(page, best);
    return (PageRoom){room, title->origin, title->asked};
}

PageRoom page_room(const Page *page) {
    if (page->lines->len == 0)
        return (PageRoom){0};
    const PageRoom found = room_between(page, page->resumed, page->lines->len - 1);
    return found.room ? found : room_between(page, 0, page->lines->len - 1);
}

Sighting *page_guess_room(const Page *page) {
    const guint first = page->resumed;
    PageRoom found = room_between(page, first, page->lines->len);
    if (!found.room && first < page->lines->len && *text_at(page, first))
        found.room = sighting_new(text_at(page, first));
    if (found.room)
        found.room->tentative = true;
    return found.room;
}
