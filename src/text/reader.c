// Escapes are delimited as in ECMA-48 section 5, with these departures:
// - CR or LF ends any escape, so that a broken one costs a line at most;
// - a C1 control starts nothing, since in game text it is a sign of the wrong charset;
// - text after a bare CR starts a new line instead of overwriting the old one.
#include "wend/text/reader.h"

#include "sgr.h"
#include "wend/text/width.h"

#include <string.h>

enum {
    BEL = 0x07,
    CAN = 0x18,
    SUB = 0x1A,
    ESC = 0x1B,
    DEL = 0x7F,
    C1_LEAD = 0xC2, // in UTF-8, the C1 controls are this and a byte up to C1_LAST
    C1_LAST = 0x9F,
    C1_STRING_END = 0x9C,
    PROMPT_LIMIT = 1024, // longer text is not measured for a cursor movement
};

typedef enum {
    IN_TEXT,
    IN_ESCAPE,
    IN_INTERMEDIATES,    // ESC ( 0
    IN_SEQUENCE,         // ESC [ 1 ; 2 m
    IN_IGNORED_SEQUENCE, // ESC [ ? 25 h
    IN_STRING,           // ESC ] title BEL
} State;

typedef enum {
    CURSOR_AT_END,
    CURSOR_RETURNED,
    CURSOR_MOVED_HOME
} Cursor;

struct LineReader {
    LineListener listener;
    State state;
    Cursor cursor;
    Parameters parameters;
    Style style; // of the next text, which is when it gets a run
    StyleRun *runs;
    size_t run_count, run_capacity;
    size_t length;
    char text[LINE_LIMIT + 1];
};

LineReader *line_reader_new(const LineListener *listener) {
    LineReader *reader = g_new(LineReader, 1);
    reader->listener = *listener;
    reader->run_capacity = 0;
    reader->runs = NULL;
    line_reader_reset(reader);
    return reader;
}

void line_reader_free(LineReader *reader) {
    if (!reader)
        return;
    g_free(reader->runs);
    g_free(reader);
}

static void clear_line(LineReader *reader) {
    reader->length = reader->run_count = 0;
    reader->text[0] = '\0';
    reader->cursor = CURSOR_AT_END;
}

void line_reader_reset(LineReader *reader) {
    reader->state = IN_TEXT;
    reader->style = (Style){0};
    clear_line(reader);
}

Line line_reader_pending(const LineReader *reader) {
    return (Line){reader->text, reader->length, reader->runs, reader->run_count};
}

void line_reader_drop(LineReader *reader, size_t length) {
    if (length >= reader->length) {
        clear_line(reader);
        return;
    }
    reader->length -= length;
    memmove(reader->text, reader->text + length, reader->length + 1);
    size_t kept = 0;
    for (size_t i = 0; i < reader->run_count; i++) {
        StyleRun run = reader->runs[i];
        run.start = run.start > length ? run.start - length : 0;
        if (run.start == 0)
            kept = 0;
        reader->runs[kept++] = run;
    }
    reader->run_count = kept;
}

static void hand_over(LineReader *reader, void (*receive)(const Line *, void *)) {
    Line line = line_reader_pending(reader);
    if (receive)
        receive(&line, reader->listener.data);
    clear_line(reader);
}

static void append_fitting(LineReader *reader, const char *text, size_t length) {
    Style last = reader->run_count > 0 ? reader->runs[reader->run_count - 1].style : (Style){0};
    if (!style_equal(last, reader->style)) {
        if (reader->run_count == reader->run_capacity) {
            reader->run_capacity = MAX(16, reader->run_capacity * 2);
            reader->runs = g_renew(StyleRun, reader->runs, reader->run_capacity);
        }
        reader->runs[reader->run_count++] = (StyleRun){reader->length, reader->style};
    }
    memcpy(reader->text + reader->length, text, length);
    reader->length += length;
    reader->text[reader->length] = '\0';
}

static void append(LineReader *reader, const char *text, size_t length) {
    if (reader->cursor == CURSOR_RETURNED && reader->length > 0)
        hand_over(reader, reader->listener.line);
    reader->cursor = CURSOR_AT_END;
    while (length > LINE_LIMIT - reader->length) {
        size_t fitting = LINE_LIMIT - reader->length;
        while (fitting > 0 && (text[fitting] & 0xC0) == 0x80)
            fitting--;
        if (fitting > 0)
            append_fitting(reader, text, fitting);
        hand_over(reader, reader->listener.line);
        text += fitting;
        length -= fitting;
    }
    append_fitting(reader, text, length);
}

static bool is_c1(const char *at, const char *end) {
    return (unsigned char)at[0] == C1_LEAD && end - at > 1 && (unsigned char)at[1] <= C1_LAST;
}

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

// The lowest byte of `word` that is under `bound` has its top bit set in the result.
static uint64_t bytes_under(uint64_t word, unsigned bound) {
    return (word - EACH_BYTE(bound)) & ~word & EACH_BYTE(0x80);
}

// Finds the first control character other than tab, looking at eight bytes at a time.
static const char *skip_text(const char *at, const char *end) {
    for (; at < end; at++) {
        for (uint64_t word; end - at >= (ptrdiff_t)sizeof word; at += sizeof word) {
            memcpy(&word, at, sizeof word);
            word = GUINT64_FROM_LE(word);
            uint64_t suspects = bytes_under(word, ' ') | bytes_under(word ^ EACH_BYTE(DEL), 1) |
                                bytes_under(word ^ EACH_BYTE(C1_LEAD), 1);
            if (suspects) {
                at += __builtin_ctzll(suspects) / 8;
                break;
            }
        }
        if (at == end)
            break;
        unsigned char byte = *at;
        if ((byte < ' ' && byte != '\t') || byte == DEL || is_c1(at, end))
            break;
    }
    return at;
}

static void run_sequence(LineReader *reader, unsigned char final) {
    unsigned number = reader->parameters.values[0];
    bool at_home = reader->cursor != CURSOR_AT_END;
    if (final == 'm') {
        sgr_apply(&reader->parameters, &reader->style);
    } else if (final == 'K') {
        if (reader->length > 0 && (number == 2 || number == (at_home ? 0 : 1)))
            hand_over(reader, reader->listener.erased);
    } else if (!at_home && final == 'G' && number <= 1) {
        reader->cursor = CURSOR_MOVED_HOME;
    } else if (!at_home && final == 'D' && reader->length <= PROMPT_LIMIT) {
        if (text_columns(reader->text, reader->length, AMBIGUOUS_NARROW) <= MAX(number, 1))
            reader->cursor = CURSOR_MOVED_HOME;
    }
}

static void start_parameter(Parameters *parameters, bool after_colon) {
    parameters->values[parameters->count] = 0;
    parameters->after_colon[parameters->count++] = after_colon;
}

static void start_sequence(LineReader *reader) {
    reader->parameters.count = 0;
    start_parameter(&reader->parameters, false);
}

static State read_sequence(LineReader *reader, unsigned char byte) {
    Parameters *parameters = &reader->parameters;
    if (byte >= '0' && byte <= '9') {
        uint16_t *value = &parameters->values[parameters->count - 1];
        *value = MIN(*value * 10 + (byte - '0'), UINT16_MAX);
        return IN_SEQUENCE;
    }
    if (byte >= '@') {
        run_sequence(reader, byte);
        return IN_TEXT;
    }
    if ((byte != ';' && byte != ':') || parameters->count == PARAMETER_LIMIT)
        return IN_IGNORED_SEQUENCE;
    start_parameter(parameters, byte == ':');
    return IN_SEQUENCE;
}

// `byte` is printable ASCII.
static State read_escape(LineReader *reader, unsigned char byte) {
    if (reader->state == IN_SEQUENCE)
        return read_sequence(reader, byte);
    if (reader->state == IN_IGNORED_SEQUENCE)
        return byte >= '@' ? IN_TEXT : IN_IGNORED_SEQUENCE;
    if (reader->state == IN_ESCAPE && byte == '[') {
        start_sequence(reader);
        return IN_SEQUENCE;
    }
    if (reader->state == IN_STRING || (reader->state == IN_ESCAPE && strchr("]PX^_", byte)))
        return IN_STRING;
    return byte < '0' ? IN_INTERMEDIATES : IN_TEXT;
}

static State read_control(LineReader *reader, unsigned char byte) {
    switch (byte) {
    case '\n':
        hand_over(reader, reader->listener.line);
        return IN_TEXT;
    case '\r':
        reader->cursor = CURSOR_RETURNED;
        return IN_TEXT;
    case ESC:
        return IN_ESCAPE;
    case CAN:
    case SUB:
        return IN_TEXT;
    case BEL:
    case C1_STRING_END:
        return reader->state == IN_STRING ? IN_TEXT : reader->state;
    default:
        return reader->state;
    }
}

// Reads a whole control sequence at once, as far as it is printable. Returns where it stopped.
static const char *read_sequence_run(LineReader *reader, const char *at, const char *end) {
    State state = IN_SEQUENCE;
    start_sequence(reader);
    while (state == IN_SEQUENCE && at < end && *at >= ' ' && *at < DEL)
        state = read_sequence(reader, *at++);
    reader->state = state;
    return at;
}

void line_reader_feed(LineReader *reader, const char *text, size_t length) {
    const char *at = text, *end = text + length;
    while (at < end) {
        unsigned char byte = *at;
        if (byte == ESC && end - at > 1 && at[1] == '[') {
            at = read_sequence_run(reader, at + 2, end);
        } else if (byte == DEL || (byte < ' ' && (byte != '\t' || reader->state != IN_TEXT))) {
            reader->state = read_control(reader, byte);
            at++;
        } else if (is_c1(at, end)) {
            reader->state = read_control(reader, at[1]);
            at += 2;
        } else if (reader->state == IN_TEXT) {
            const char *start = at;
            at = skip_text(at, end);
            append(reader, start, at - start);
        } else if (byte < DEL || reader->state == IN_STRING) {
            reader->state = read_escape(reader, byte);
            at++;
        } else {
            reader->state = IN_TEXT; // no escape goes on with this character, so it is text
        }
    }
}
