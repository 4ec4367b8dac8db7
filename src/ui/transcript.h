// What a player reads: a session's events as lines, the last of which may still be open.
#pragma once

#include "scrollback.h"
#include "wend/session/event.h"

typedef struct Transcript Transcript;

Transcript *transcript_new(void);
Transcript *transcript_new_within(ScrollbackLimits limits);
void transcript_free(Transcript *transcript);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transcript, transcript_free)

// The context names the rooms of bans and walks.
void transcript_take_event(Transcript *transcript, const Event *event, const Context *context);
// A command that left during a walk. One sent ahead is shown at the prompt where the game takes it.
void transcript_echo_step(Transcript *transcript, const char *command);
// The client's own words, above the open line. `text` is untrusted, and may hold line feeds.
void transcript_say(Transcript *transcript, const char *sign, const char *text, Style style);

// As for a Scrollback, with the open line last.
LineNumber transcript_first(const Transcript *transcript);
LineNumber transcript_end(const Transcript *transcript);
Line transcript_line(Transcript *transcript, LineNumber number);
