// A line being edited. It moves and deletes by whole characters, marks and all.
#pragma once

#include "keyboard.h"

typedef struct Editor Editor;

// Where the cursor can go from where it is.
typedef enum {
    TO_PREVIOUS_CHARACTER,
    TO_NEXT_CHARACTER,
    TO_PREVIOUS_WORD,
    TO_NEXT_WORD,
    TO_PREVIOUS_BLANK,
    TO_START,
    TO_END,
} Motion;

Editor *editor_new(void);
void editor_free(Editor *editor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Editor, editor_free)

const char *editor_text(const Editor *editor);
// In bytes.
size_t editor_cursor(const Editor *editor);

// Types a character or does what readline does for the key. False if the key means nothing here.
bool editor_press(Editor *editor, KeyPress press);

// Ignores control characters, except a line feed, which separates pasted lines.
void editor_insert(Editor *editor, gunichar character);
// Puts text in place of what lies between `start` and the cursor.
void editor_replace(Editor *editor, size_t start, const char *text);
void editor_set_text(Editor *editor, const char *text);
void editor_move(Editor *editor, Motion motion);
// More than a character goes into the kill ring, where cuts in a row join up.
void editor_delete(Editor *editor, Motion motion);
void editor_yank(Editor *editor);
// Straight after a yank, puts the cut before it in its place.
void editor_yank_older(Editor *editor);
void editor_transpose(Editor *editor);
void editor_transpose_words(Editor *editor);
// Passes the rest of the word through g_utf8_strup or the like.
void editor_convert_word(Editor *editor, char *(*convert)(const char *text, gssize length));
// Takes back one change; a run of typing or of erasing is one.
void editor_undo(Editor *editor);
// Empties the line for good and returns it. The caller frees it.
char *editor_submit(Editor *editor);

// A secret is drawn as stars and leaves no trace. What was being typed waits until it is over.
void editor_set_secret(Editor *editor, bool secret);

// Draws the part of the line around the cursor, and returns the cursor's column.
int editor_draw(Editor *editor, Canvas canvas);
