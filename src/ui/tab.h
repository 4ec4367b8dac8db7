// What the screen keeps for one world.
#pragma once

#include "arrange.h"
#include "chat_pane.h"
#include "input_line.h"
#include "map/watch.h"
#include "status.h"
#include "text_view.h"
#include "wend/session/session.h"
#include "wend/text/charset.h"

typedef struct {
    char *name;
    Session *session;
    TextView view;
    GPtrArray *chats; // of ChatPane
    Rect shared_area; // by the chat panes and the text, as last fitted
    News news;
    Editor *editor;
    InputLine *input;
    char *history_file; // or NULL
    bool connecting;
    Charset *charset; // the session's, as last seen
    Point window;     // as last told to the session

    MapWatch *map;

    void (*changed)(void *data);
    void *data;
} Tab;

// Listens to the session, and calls `changed` after each event.
Tab *tab_new(const char *name, Session *session, void (*changed)(void *data), void *data);
void tab_free(Tab *tab);

// Makes room in `parts` for the chat panes, and fits the text to the rest and to the settings.
void tab_fit(Tab *tab, Arrangement *parts);
