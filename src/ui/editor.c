#include "editor.h"

#include <string.h>

#include "theme.h"
#include "wend/text/width.h"

enum {
    KILL_RING = 16,
    UNDO_STEPS = 100,
    LOOK_AHEAD = 3, // the columns of a wide character and the mark of a line that goes on
    JOINER = 0x200D,
};

typedef enum {
    DID_MOVE,
    DID_TYPE,
    DID_ERASE,
    DID_KILL,
    DID_YANK,
    DID_REPLACE,
    DID_OTHER
} Deed;

typedef struct {
    size_t cursor;
    char text[];
} Snapshot;

struct Editor {
    GString *text;
    size_t cursor;
    int scroll; // the columns hidden to the left
    Deed last;
    GQueue kills;        // newest first
    guint yanked;        // which of them went in last
    GQueue undo;         // of Snapshot, newest first
    Snapshot *set_aside; // what was typed before a secret; NULL when not secret
};

Editor *editor_new(void) {
    Editor *editor = g_new0(Editor, 1);
    editor->text = g_string_new(NULL);
    return editor;
}

void editor_free(Editor *editor) {
    explicit_bzero(editor->text->str, editor->text->allocated_len);
    g_string_free(editor->text, true);
    g_queue_clear_full(&editor->kills, g_free);
    g_queue_clear_full(&editor->undo, g_free);
    g_free(editor->set_aside);
    g_free(editor);
}

size_t editor_cursor(const Editor *editor) {
    return editor->cursor;
}

const char *editor_text(const Editor *editor) {
    return editor->text->str;
}

static gunichar character_at(const Editor *editor, size_t offset) {
    return g_utf8_get_char(editor->text->str + offset);
}

static bool is_flag_letter(gunichar character) {
    return character >= 0x1F1E6 && character <= 0x1F1FF;
}

// Whether what is here belongs to the character before: a mark, or a part of an emoji.
static bool is_mark_at(const Editor *editor, size_t offset) {
    if (offset == 0 || offset >= editor->text->len)
        return false;
    const char *text = editor->text->str, *at = text + offset;
    const gunichar character = g_utf8_get_char(at);
    if (is_flag_letter(character)) {
        bool is_second = false;
        for (; at > text && is_flag_letter(g_utf8_get_char(g_utf8_prev_char(at))); at -= 4)
            is_second = !is_second;
        return is_second;
    }
    const bool is_skin_tone = character >= 0x1F3FB && character <= 0x1F3FF;
    return g_unichar_iszerowidth(character) || g_unichar_ismark(character) || is_skin_tone ||
           (g_utf8_get_char(g_utf8_prev_char(at)) == JOINER && !g_unichar_isalnum(character));
}

static size_t before(const Editor *editor, size_t offset) {
    while (offset > 0) {
        offset = (size_t)(g_utf8_prev_char(editor->text->str + offset) - editor->text->str);
        if (!is_mark_at(editor, offset))
            break;
    }
    return offset;
}

static size_t after(const Editor *editor, size_t offset) {
    while (offset < editor->text->len) {
        offset += g_utf8_skip[(guchar)editor->text->str[offset]];
        if (!is_mark_at(editor, offset))
            break;
    }
    return offset;
}

// Past the gap next to the cursor, and then past the word beyond it.
static size_t across_word(const Editor *editor, size_t at, bool forward,
                          gboolean (*in_word)(gunichar)) {
    bool entered = false;
    while (at != (forward ? editor->text->len : 0)) {
        size_t next = forward ? after(editor, at) : before(editor, at);
        bool inside = in_word(character_at(editor, MIN(at, next)));
        if (entered && !inside)
            break;
        entered = inside;
        at = next;
    }
    return at;
}

static size_t destination(const Editor *editor, Motion motion) {
    switch (motion) {
    case TO_PREVIOUS_CHARACTER:
        return before(editor, editor->cursor);
    case TO_NEXT_CHARACTER:
        return after(editor, editor->cursor);
    case TO_PREVIOUS_WORD:
    case TO_NEXT_WORD:
        return across_word(editor, editor->cursor, motion == TO_NEXT_WORD, g_unichar_isalnum);
    case TO_PREVIOUS_BLANK:
        return across_word(editor, editor->cursor, false, g_unichar_isgraph);
    case TO_START:
        return 0;
    default:
        return editor->text->len;
    }
}

static Snapshot *take_snapshot(const Editor *editor) {
    Snapshot *snapshot = g_malloc(sizeof *snapshot + editor->text->len + 1);
    snapshot->cursor = editor->cursor;
    memcpy(snapshot->text, editor->text->str, editor->text->len + 1);
    return snapshot;
}

static void restore_and_free(Editor *editor, Snapshot *snapshot) {
    g_string_assign(editor->text, snapshot->text);
    editor->cursor = snapshot->cursor;
    editor->last = DID_OTHER;
    g_free(snapshot);
}

static void push_bounded(GQueue *queue, void *item, guint most) {
    g_queue_push_head(queue, item);
    if (queue->length > most)
        g_free(g_queue_pop_tail(queue));
}

// Every change comes through here.
static void splice(Editor *editor, Deed deed, size_t start, size_t end, const char *text) {
    if (start == end && !*text)
        return;
    const bool goes_on = deed == editor->last && deed != DID_KILL && deed != DID_OTHER;
    if (!goes_on && !editor->set_aside)
        push_bounded(&editor->undo, take_snapshot(editor), UNDO_STEPS);
    g_string_erase(editor->text, (gssize)start, (gssize)(end - start));
    g_string_insert(editor->text, (gssize)start, text);
    editor->cursor = start + strlen(text);
    editor->last = deed;
}

static char *copy_of(const Editor *editor, size_t start, size_t end) {
    return g_strndup(editor->text->str + start, end - start);
}

void editor_insert(Editor *editor, gunichar character) {
    if (character != '\n' && g_unichar_iscntrl(character))
        return;
    char bytes[8] = {0};
    g_unichar_to_utf8(character, bytes);
    splice(editor, DID_TYPE, editor->cursor, editor->cursor, bytes);
}

void editor_replace(Editor *editor, size_t start, const char *text) {
    splice(editor, DID_REPLACE, start, editor->cursor, text);
}

void editor_set_text(Editor *editor, const char *text) {
    splice(editor, DID_REPLACE, 0, editor->text->len, text);
}

void editor_move(Editor *editor, Motion motion) {
    editor->cursor = destination(editor, motion);
    editor->last = DID_MOVE;
}

static void keep_kill(Editor *editor, size_t start, size_t end) {
    g_autofree char *cut = copy_of(editor, start, end);
    g_autofree char *earlier =
        editor->last == DID_KILL ? g_queue_pop_head(&editor->kills) : g_strdup("");
    push_bounded(&editor->kills,
                 start < editor->cursor ? g_strconcat(cut, earlier, NULL)
                                        : g_strconcat(earlier, cut, NULL),
                 KILL_RING);
}

void editor_delete(Editor *editor, Motion motion) {
    const size_t other = destination(editor, motion);
    const size_t start = MIN(other, editor->cursor), end = MAX(other, editor->cursor);
    const bool kills = start < end && !editor->set_aside && motion != TO_PREVIOUS_CHARACTER &&
                       motion != TO_NEXT_CHARACTER;
    if (kills)
        keep_kill(editor, start, end);
    splice(editor, kills ? DID_KILL : DID_ERASE, start, end, "");
}

void editor_yank(Editor *editor) {
    editor->yanked = 0;
    if (editor->kills.length > 0)
        splice(editor, DID_YANK, editor->cursor, editor->cursor, editor->kills.head->data);
}

void editor_yank_older(Editor *editor) {
    if (editor->last != DID_YANK)
        return;
    const size_t length = strlen(g_queue_peek_nth(&editor->kills, editor->yanked));
    editor->yanked = (editor->yanked + 1) % editor->kills.length;
    splice(editor, DID_YANK, editor->cursor - length, editor->cursor,
           g_queue_peek_nth(&editor->kills, editor->yanked));
}

// Swaps what lies before a gap with what lies after it.
static void swap(Editor *editor, size_t start, size_t gap_start, size_t gap_end, size_t end) {
    if (start == gap_start || gap_start > gap_end)
        return;
    g_autofree char *first = copy_of(editor, start, gap_start);
    g_autofree char *gap = copy_of(editor, gap_start, gap_end);
    g_autofree char *second = copy_of(editor, gap_end, end);
    g_autofree char *swapped = g_strconcat(second, gap, first, NULL);
    splice(editor, DID_OTHER, start, end, swapped);
}

void editor_transpose(Editor *editor) {
    const size_t end = after(editor, editor->cursor), middle = before(editor, end);
    swap(editor, before(editor, middle), middle, middle, end);
}

void editor_transpose_words(Editor *editor) {
    const size_t second =
        across_word(editor, destination(editor, TO_NEXT_WORD), false, g_unichar_isalnum);
    const size_t first = across_word(editor, second, false, g_unichar_isalnum);
    swap(editor, first, across_word(editor, first, true, g_unichar_isalnum), second,
         across_word(editor, second, true, g_unichar_isalnum));
}

void editor_convert_word(Editor *editor, char *(*convert)(const char *text, gssize length)) {
    const size_t end = destination(editor, TO_NEXT_WORD);
    g_autofree char *word = copy_of(editor, editor->cursor, end);
    g_autofree char *converted = convert(word, -1);
    splice(editor, DID_OTHER, editor->cursor, end, converted);
}

void editor_undo(Editor *editor) {
    if (!editor->set_aside && editor->undo.length > 0)
        restore_and_free(editor, g_queue_pop_head(&editor->undo));
}

static void wipe(Editor *editor) {
    explicit_bzero(editor->text->str, editor->text->allocated_len);
    g_string_truncate(editor->text, 0);
    editor->cursor = 0;
    editor->last = DID_OTHER;
}

char *editor_submit(Editor *editor) {
    char *line = g_strdup(editor->text->str);
    wipe(editor);
    if (!editor->set_aside)
        g_queue_clear_full(&editor->undo, g_free);
    return line;
}

void editor_set_secret(Editor *editor, bool secret) {
    if (secret && !editor->set_aside) {
        editor->set_aside = take_snapshot(editor);
        wipe(editor);
    } else if (!secret && editor->set_aside) {
        wipe(editor);
        restore_and_free(editor, g_steal_pointer(&editor->set_aside));
    }
}

static gunichar shown_as(const Editor *editor, const char *at) {
    if (editor->set_aside)
        return '*';
    const gunichar character = g_utf8_get_char(at);
    return character == '\n' ? U'↵' : g_unichar_iscntrl(character) ? U'�' : character;
}

int editor_draw(Editor *editor, Canvas canvas) {
    const char *text = editor->text->str;
    int cursor = 0;
    for (const char *at = text; at < text + editor->cursor; at = g_utf8_next_char(at))
        cursor += char_columns(shown_as(editor, at), AMBIGUOUS_NARROW);
    const int room = canvas.width - (text[editor->cursor] ? LOOK_AHEAD - 1 : 0);
    if (cursor <= editor->scroll || cursor >= editor->scroll + room)
        editor->scroll = cursor < room ? 0 : cursor - canvas.width * 2 / 3;

    int x = -editor->scroll;
    for (const char *at = text; *at && x <= canvas.width; at = g_utf8_next_char(at))
        x += canvas_put(canvas, x, 0, shown_as(editor, at), THEME_PLAIN);
    if (editor->scroll > 0)
        canvas_put(canvas, 0, 0, U'…', THEME_FAINT);
    if (x > canvas.width)
        canvas_put(canvas, canvas.width - 1, 0, U'…', THEME_FAINT);
    return cursor - editor->scroll;
}
