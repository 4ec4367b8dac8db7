// A world's input line: an editor with its history, history search and completion.
#pragma once

#include "editor.h"
#include "transcript.h"

typedef struct InputLine InputLine;

// All three are borrowed. Words are completed from the transcript.
InputLine *input_line_new(Editor *editor, Session *session, Transcript *transcript);
void input_line_free(InputLine *input);
// Only the first call with a path counts.
void input_line_use_history_file(InputLine *input, const char *path);

// Call first for every key. True if a search or a completion that is under way used it up;
// any other key ends them.
bool input_line_continue(InputLine *input, KeyPress press);
void input_line_press(InputLine *input, KeyPress press);
// Empties the line into the history and returns it. The caller frees it.
char *input_line_submit(InputLine *input);

// Draws the line in `row`, and completions over the row above. Returns the cursor's column.
int input_line_draw(InputLine *input, Canvas canvas, Rect row);
