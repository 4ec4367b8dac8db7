// Gathers lines, what packs say of them, and room data into replies.
#pragma once

#include "page.h"
#include "reply.h"
#include "room_data.h"

typedef struct {
    void (*deliver)(Reply *reply, void *data); // takes the reply
    void *data;
    Micros now;     // of the latest input
    uint64_t asked; // commands sent so far

    Page page;
    Reply open;
    Sighting *previous; // a copy of the last room delivered
    Sighting *early;    // holds things and an id that came before the exits
    Sighting *room_data;
    bool room_data_lags;
    MsdpRoom msdp;
    char *exits_end; // set while a list of exits goes on
    bool exits_by_name;
    bool reading_things, line_is_taken;
    bool prompt_seen; // an unmarked prompt, which a mark or room data may still follow
    bool expects_prompts;
    bool mark_is_due, after_bare_prompt;
    bool greeting;
    int turns; // during the greeting
    uint64_t asked_by_last_line;
    Micros last_read, deadline;
} Reader;

void reader_init(Reader *reader, void (*deliver)(Reply *reply, void *data), void *data);
void reader_destroy(Reader *reader);

void reader_line_begin(Reader *reader, const Line *line);
void reader_line_end(Reader *reader, const Line *line);
void reader_prompt(Reader *reader, bool marked);
// `mark_is_due`: a command is waiting, and this game marks the end of each answer.
void reader_read_end(Reader *reader, bool mark_is_due);
// Due at `deadline`.
void reader_time_out(Reader *reader);
// Ends the open reply.
void reader_close(Reader *reader);
bool reader_is_open(const Reader *reader);

const char *reader_exits(Reader *reader, const char *list, const char *end);
void reader_dark(Reader *reader);
void reader_id(Reader *reader, const char *id);
void reader_thing(Reader *reader, const char *thing);
void reader_noise(Reader *reader);
void reader_verdict(Reader *reader, const Verdict *verdict);
void reader_gmcp(Reader *reader, const char *package, const json_t *data);
