// What a pack's triggers tell the Nav about the line that fired them.
#pragma once

#include "wend/map/direction.h"
#include "wend/nav/nav.h"

// The line may be a room's title. Which one was is settled when the exits come. `origin` comes
// back from nav_saw_exits.
void nav_saw_title(Nav *nav, const char *title, const char *origin);
// The first line of the paragraph that this line is in may be a room's title.
void nav_saw_title_above(Nav *nav, const char *origin);
// Completes a room. If `end` is not NULL the list goes on over the next lines, up to the one that
// holds `end`. Returns the origin of the title, or NULL if there was none.
const char *nav_saw_exits(Nav *nav, const char *list, const char *end);
// The direction that a Chinese word at the start of `text` names, and the word's length in bytes.
Direction nav_chinese_direction(const char *text, size_t *length);
// A room too dark to see.
void nav_saw_dark(Nav *nav);
// The game's id for the room being shown.
void nav_saw_id(Nav *nav, const char *id);
void nav_saw_thing(Nav *nav, const char *thing);
// Each line from the next one on is a thing, up to a blank line, the exits or the prompt.
void nav_saw_things_below(Nav *nav);
// The line is no part of a room.
void nav_saw_noise(Nav *nav);
// The room in this answer was reached by no exit that could be taken again.
void nav_saw_jump(Nav *nav);
// A pager is open, and will swallow the next command. `closer` ends it.
void nav_saw_pager(Nav *nav, const char *closer);

typedef enum {
    VERDICT_NONE,
    VERDICT_REFUSED, // in words that nothing knows
    VERDICT_BLOCKED,
    VERDICT_BUSY,
    VERDICT_NO_EXIT,
    VERDICT_REPLAN,
    VERDICT_DOOR,
    VERDICT_FIRST, // something must be done first
    VERDICT_WAIT,
    VERDICT_LOST,
    VERDICT_DONE, // what the walker waits for has happened
    VERDICT_KINDS,
} VerdictKind;

// In a remedy, stands for the direction of the step.
#define REMEDY_DIRECTION "<dir>"

typedef struct {
    VerdictKind kind;
    Micros delay;    // BUSY and WAIT; 0 for the usual
    char **remedies; // DOOR and FIRST: commands to try, one after each refusal
} Verdict;

// How the step that this line answers went. The verdict is copied.
void nav_saw_verdict(Nav *nav, const Verdict *verdict);
