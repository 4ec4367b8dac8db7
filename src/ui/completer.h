// One round of Tab: the words that fit at the cursor, and which of them is in the line.
#pragma once

#include "editor.h"
#include "transcript.h"

typedef struct Completer Completer;

// Puts in the first word for a step of 1, or the last for -1. NULL unless there is a choice.
Completer *completer_start(Editor *editor, Session *session, Transcript *transcript, int step);
void completer_free(Completer *completer);
void completer_step(Completer *completer, int step);
// Brings back what was typed.
void completer_cancel(Completer *completer);
void completer_draw(const Completer *completer, Canvas row);
