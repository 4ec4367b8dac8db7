// The input line and its history. It moves and deletes by whole characters, marks and all.
#pragma once

#include "canvas.h"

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
// Ignores control characters, except a line feed, which separates pasted lines.
void editor_insert(Editor *editor, gunichar character);
void editor_move(Editor *editor, Motion motion);
// More than a character is kept for editor_yank.
void editor_delete(Editor *editor, Motion motion);
void editor_yank(Editor *editor);
void editor_transpose(Editor *editor);
void editor_clear(Editor *editor);
// Steps to an older (-1) or newer (1) line of the history that starts with what was typed.
void editor_recall(Editor *editor, int step);
// Empties the line into the history and returns it. The caller frees it.
char *editor_submit(Editor *editor);

// A secret is drawn as stars and leaves no trace. What was being typed waits until it is over.
void editor_set_secret(Editor *editor, bool secret);

// Draws the part of the line around the cursor, and returns the cursor's column.
int editor_draw(Editor *editor, Canvas canvas);
