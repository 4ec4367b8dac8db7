// The state of the whole screen, shared by its drawing and its key bindings.
#pragma once

#include "arrange.h"
#include "tab.h"
#include "terminal.h"
#include "wend/ui/ui.h"

typedef enum {
    MAP_WHEN_KNOWN, // so that a game's log-in art has the whole width
    MAP_SHOWN,
    MAP_HIDDEN
} MapChoice;

struct Ui {
    UiHost host;
    Terminal *terminal;
    GPtrArray *tabs; // of Tab
    Tab *tab;        // in view; NULL until one is added
    MapChoice map_choice;
    bool asking_to_quit;
    bool naming_key;     // the next key types its name
    FullView *full_view; // or NULL
    Arrangement parts;   // as last drawn

    guint timer;
    bool frame_requested;
    Micros drawn_at;
};

bool screen_wants_map(const Ui *ui);
// Takes the view and frees the one before. NULL brings the game back.
void screen_show_full_view(Ui *ui, FullView *view);

// For keys. Worlds count from 0, and one that is not there is ignored; a step of 1 or -1 wraps.
void screen_show_world(Ui *ui, int index);
void screen_step_world(Ui *ui, int step);
// Scrolls the text or the chat pane that lies under the mouse; back in time for negative rows.
void screen_scroll_at(Ui *ui, Point at, int rows);
// For Ctrl-F and F4. Each opens a full view, which takes the keys until it closes.
void screen_search(Ui *ui);
void screen_select_text(Ui *ui);

// Adds `#search`, `#select` and `#grid edit`.
void screen_add_commands(Ui *ui, Session *session);
// For `#search`, whose own echo is not searched.
void screen_search_for(Ui *ui, const char *text);

// For full views. The rows that a paging key or the wheel scrolls by; 0 for other keys.
int screen_rows_for_key(const TextView *view, Key key);
// All that is usually above the status line. Returns as screen_draw does.
Micros screen_draw_world(Ui *ui, Canvas canvas, Micros now);

// Returns the monotonic time at which the screen changes by itself, or NEVER.
Micros screen_draw(Ui *ui, Micros now);
