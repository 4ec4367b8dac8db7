// The panes that `#chat` fills, one above another, each over a rule that bears its name.
#pragma once

#include "text_view.h"

typedef struct {
    char *name;
    TextView view;
    Rect area; // with its rule, as last drawn
} ChatPane;

// An array of ChatPane, which owns them.
GPtrArray *chat_panes_new(void);
// As in EVENT_CHAT.
void chat_panes_take(GPtrArray *panes, const char *name, const Line *line);
// Shares `area` of the screen out evenly. Lines wrap, and name links, as those of `game` do.
void chat_panes_draw(GPtrArray *panes, const TextView *game, Canvas screen, Rect area);
