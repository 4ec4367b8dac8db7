// Each target feeds any bytes to one parser, and aborts if a promise is broken. See
// docs/fuzzing.md.
#pragma once

#include "wend/map/map.h"
#include "wend/text/line.h"

#include <glib.h>

typedef struct {
    const char *target; // the name of its folder in corpus/
    const char *bytes;  // not NUL-terminated
    size_t size;
} Input;

void fuzz(Input input);

void fuzz_telnet(Input input);
void fuzz_text(Input input);
void fuzz_messages(Input input);
void fuzz_maze(Input input);
void fuzz_commands(Input input);
void fuzz_session(Input input);
void fuzz_grid(Input input);
void fuzz_recording(Input input);
// The target's name is the format's extension.
void fuzz_map(Input input);

typedef void (*Feed)(const char *bytes, size_t size, void *data);
// Feeds all of the input, cut at points that its own bytes choose.
void feed_in_pieces(Input input, Feed feed, void *data);
// For g_strfreev. Bad bytes become U+FFFD.
char **input_lines(Input input);

// Valid UTF-8 with no control character but those in `allowed`.
void check_text(const char *text, size_t length, const char *allowed);
// What the comments on Line promise.
void check_line(const Line *line);
// Exports read back, and that in .hmm is written again as the same bytes.
void check_exports(const Map *map);
void check_same(const GString *first, const GString *second);
// There is a result or an error that says something, never both.
void check_outcome(bool succeeded, const GError *error);
