// The one stream that the screen, headless output and scripts all listen to.
#pragma once

#include "wend/nav/nav.h"

typedef enum {
    EVENT_LINE,
    EVENT_PARTIAL, // the unfinished line as it stands after a read; empty once it is erased
    EVENT_PROMPT,
    EVENT_SENT,
    EVENT_GMCP,
    EVENT_ROOM,
    EVENT_MAZE,
    EVENT_BLOCKED,
    EVENT_WALK,
    EVENT_NOTICE,
    EVENT_ERROR,
    EVENT_CHAT,
} EventKind;

// Borrowed: valid only while the listener runs.
typedef struct {
    EventKind kind;
    union {
        const Line *line; // LINE, PARTIAL, PROMPT
        const char *text; // SENT (NULL for a password); NOTICE and ERROR, which may hold '\n'
        struct {
            const char *package;
            const json_t *data; // NULL if empty
        } gmcp;
        const RoomReport *room;
        struct {
            int width, height;
        } maze;
        struct {
            RoomId from, to;
        } blocked;
        const WalkReport *walk;
        struct {
            const char *pane;
            const Line *line;  // NULL closes the pane
            bool is_only_copy; // the game's own text does not show it
        } chat;
    };
} Event;

typedef void (*EventListener)(const Event *event, void *data);
