// What the readers of all formats share.
#pragma once

#include "wend/map/formats.h"

// Empties the report, and refuses a file that is too large.
bool reading_begin(size_t size, ReadReport *report, GError **error);
void report_skipped(ReadReport *report, uint32_t line);
void report_position(ReadReport *report, size_t bytes_read);
// The size of the UTF-8 byte order mark and white space that the text begins with.
size_t leading_blank(const char *bytes, size_t size);
// CR for a file with no LF in it, as old Macs save them.
char line_end_of(const char *bytes, size_t size);

typedef struct {
    const char *start, *at, *end;
    uint32_t number; // of `line`
    GString *line;   // without its line end
    bool ended;      // whether it had one
    char line_end;   // CR in a file without any LF
    ReadReport *report;
} Lines;

Lines lines_of(const char *bytes, size_t size, GString *line, ReadReport *report);
// Moves to the next line that is not blank.
bool lines_next(Lines *lines);
// Moves past these bytes, if they come next.
bool lines_skip_mark(Lines *lines, const char *mark);
