// Matches replies to the commands that caused them. Every command sent is in one queue.
//
// Where a game marks the end of each answer and nothing else, marks count the answers. Elsewhere
// only a room or a known refusal is surely an answer; other text may be a refusal or mere chatter,
// and leaves its command `heard`. A heard command counts as refused unless more answers come than
// the commands behind it can explain, so replies are held for the moment that this takes to tell.
#pragma once

#include "reply.h"

typedef enum {
    SENT_OTHER,
    SENT_MOVE,
    SENT_LOOK,
    SENT_PEEK
} SentKind;

// Why the walker sent a command. All zero for the commands of others.
typedef struct {
    unsigned walk;
    const Way *way; // NULL for a look or a remedy
    bool ends_way;  // the last of the way's commands
} Ticket;

typedef struct {
    char *text; // "" for a password
    SentKind kind;
    Ticket ticket;
    uint64_t number; // from 1
    Micros at;
    Micros heard;    // when text that may be its answer came, or NEVER
    bool heard_mark; // what it heard ended in a marked prompt
    bool swallowed;  // by a pager
} Sent;

typedef enum {
    CLAIM_UNSURE,
    CLAIM_MOVE,
    CLAIM_LOOK
} Claim;

typedef struct {
    // `sent` is NULL for a reply that nothing asked for, `reply` for a command that got none.
    void (*answered)(const Sent *sent, Reply *reply, void *data);
    // Whether a room answers a move, or the look sent after it.
    Claim (*judge)(const Sent *move, const Sighting *room, void *data);
    void *data;
} AnswerListener;

// How the game ends text that nobody asked for.
typedef enum {
    CHATTER_UNKNOWN,
    CHATTER_MARKED,
    CHATTER_UNMARKED
} Chatter;

typedef struct {
    AnswerListener listener;
    const NavSettings *settings;
    GQueue commands, replies;
    uint64_t sent_count;
    bool has_marks, seen_room, last_was_bare_chatter;
    bool has_shown_room;
    Chatter chatter;
    Micros round_trip;
    Micros held_until;
} Answers;

void answers_init(Answers *answers, const NavSettings *settings, const AnswerListener *listener);
void answers_destroy(Answers *answers);

// Takes the command's text, and fills in its number and `heard`.
void answers_sent(Answers *answers, Sent sent);
// A pager has opened in the answer to the oldest command. False if no command is behind that.
bool answers_swallow_next(Answers *answers);
void answers_reply(Answers *answers, Reply *reply);
Micros answers_deadline(const Answers *answers);
void answers_tick(Answers *answers, Micros now);

bool answers_are_counted(const Answers *answers);
bool answers_await_any(const Answers *answers);
// Whether a move or a look is on its way.
bool answers_await_room(const Answers *answers);
// When a look should be sent to learn what became of a move, or NEVER.
Micros answers_look_due(const Answers *answers);
