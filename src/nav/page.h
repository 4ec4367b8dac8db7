// The lines since the last prompt or room, among which a room's title and description are found.
#pragma once

#include "sighting.h"
#include "wend/text/line.h"

typedef struct {
    GString *text;
    GArray *lines;
    guint resumed; // the first line after the last pause
} Page;

// A room found on a page.
typedef struct {
    Sighting *room;     // NULL if there is none; the caller frees it
    const char *origin; // of its title
    uint64_t asked;     // of its title
} PageRoom;

void page_init(Page *page);
void page_destroy(Page *page);
void page_clear(Page *page);
// The game has fallen silent. What came before counts only if a room is cut in two by it.
void page_pause(Page *page);

// `asked` is how many commands had been sent when the line came.
void page_add(Page *page, const Line *line, uint64_t asked);
// These three speak of the latest line.
void page_mark_title(Page *page, const char *title, const char *origin);
void page_mark_title_above(Page *page, const char *origin);
void page_mark_noise(Page *page);

// The room whose exits are on the latest line.
PageRoom page_room(const Page *page);
// The tentative room of a page that has no exits line.
Sighting *page_guess_room(const Page *page);
