// Something that takes over the screen and the keys for a while, such as the full-screen map.
// A view's own struct starts with a FullView.
#pragma once

#include "keyboard.h"
#include "wend/base/time.h"

typedef struct FullView FullView;

typedef struct {
    Micros next_change; // the monotonic time at which it changes by itself, or NEVER
    int cursor;         // the column in `prompt`
} FullViewFrame;

typedef struct {
    bool closes;
    const char *command; // to run as if typed, or NULL; never made from a game's or a map's text
} FullViewReply;

struct FullView {
    // `body` is all above the status line, from the screen's corner; `prompt` is the input line.
    FullViewFrame (*draw)(FullView *view, Canvas body, Canvas prompt, Micros now);
    // Gets every key and mouse press but Ctrl-L and Ctrl-Z.
    FullViewReply (*press)(FullView *view, KeyPress press);
    void (*free)(FullView *view);
};
