// Follows the player: pairs commands with the rooms that answer them, and tells the locator.
#pragma once

#include "answers.h"
#include "counting.h"
#include "locator.h"
#include "reader.h"

// One command's fate, or a reply that no command asked for, after the locator has seen it.
typedef struct {
    const Sent *sent;       // or NULL
    const Verdict *verdict; // never NULL
    bool shows_room;
    bool has_text;
    RoomId from; // the position before it
} Outcome;

typedef struct {
    Context *context;
    const NavSettings *settings;
    const NavListener *listener;
    void (*outcome)(const Outcome *outcome, void *data);
    void *data;

    Reader reader;
    Answers answers;
    Locator locator;
    Counting counting;
    Sighting *shown;       // the last room, or NULL
    GPtrArray *exit_names; // of `shown`, NULL-terminated
    char *pager_closer;    // set while a pager is open
    char *maze_command;    // what brought the last diagram, or NULL
    bool is_muddled; // the last room ran straight into the next, or the last move got no answer
    bool in_transit; // inside a step of several moves, between rooms of the map
} Tracker;

void tracker_init(Tracker *tracker);
void tracker_destroy(Tracker *tracker);
// Forgets all that was under way; the position stays.
void tracker_reset(Tracker *tracker);

SentKind tracker_classify(Tracker *tracker, const char *command);
void tracker_sent(Tracker *tracker, const char *command, Ticket ticket);
void tracker_maze_changed(Tracker *tracker);
RoomReport tracker_report(const Tracker *tracker);
