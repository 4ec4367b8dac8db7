// Turns decoded game text into Lines. Only colour and style survive of all escapes and controls.
#pragma once

#include "wend/text/line.h"

// A longer line is handed over in parts of at most this many bytes.
enum {
    LINE_LIMIT = 64 * 1024
};

typedef struct LineReader LineReader;

// Neither function may call the reader that called it.
typedef struct {
    void (*line)(const Line *line, void *data);
    // The game wiped the unfinished line, which was most likely a prompt. May be NULL.
    void (*erased)(const Line *line, void *data);
    void *data;
} LineListener;

LineReader *line_reader_new(const LineListener *listener);
void line_reader_free(LineReader *reader);

// `text` is valid UTF-8 in whole characters, as charset_decode gives it. How it is split between
// calls makes no difference to the lines.
void line_reader_feed(LineReader *reader, const char *text, size_t length);

// The unfinished line, perhaps empty. Valid until the reader is next changed.
Line line_reader_pending(const LineReader *reader);
// Removes the first `length` bytes of the unfinished line: all of them, to take it as a prompt.
void line_reader_drop(LineReader *reader, size_t length);
// Forgets the unfinished line, the style and any half-read escape.
void line_reader_reset(LineReader *reader);
