// Records lie end to end in a queue of blocks, and a ring points at each line's record:
//
//     length, text, NUL, run count, and for each run: start, flags, foreground, background
//
// Numbers take seven bits a byte, so that a usual run is five bytes.
#include "scrollback.h"

#include <glib.h>
#include <string.h>

enum {
    BLOCK_BYTES = 64 * 1024,
    LONGEST_NUMBER = 5
};

typedef struct {
    size_t size, used;
    LineNumber end; // after its last line
    uint8_t bytes[];
} Block;

struct Scrollback {
    ScrollbackLimits limits;
    GQueue blocks;
    size_t bytes;
    LineNumber first, end;
    GArray *runs; // of the line last unpacked
    const uint8_t *records[];
};

Scrollback *scrollback_new(ScrollbackLimits limits) {
    Scrollback *scrollback = g_malloc0(sizeof(Scrollback) + limits.lines * sizeof(uint8_t *));
    scrollback->limits = limits;
    scrollback->runs = g_array_new(false, false, sizeof(StyleRun));
    return scrollback;
}

void scrollback_free(Scrollback *scrollback) {
    g_queue_clear_full(&scrollback->blocks, g_free);
    g_array_unref(scrollback->runs);
    g_free(scrollback);
}

static uint8_t *put_number(uint8_t *at, uint32_t number) {
    for (; number >= 0x80; number >>= 7)
        *at++ = (uint8_t)(number | 0x80);
    *at++ = (uint8_t)number;
    return at;
}

static uint32_t take_number(const uint8_t **at) {
    uint32_t number = 0;
    for (int shift = 0;; shift += 7) {
        uint8_t byte = *(*at)++;
        number |= (uint32_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return number;
    }
}

// With its kind in the low bits, a colour of the palette is a small number.
static uint32_t pack_colour(Colour colour) {
    return (colour & 0xFFFFFF) << 2 | colour >> 24;
}

static Colour unpack_colour(uint32_t packed) {
    return (packed & 3) << 24 | packed >> 2;
}

static Block *block_with_room(Scrollback *scrollback, size_t needed) {
    Block *block = g_queue_peek_tail(&scrollback->blocks);
    if (block && block->size - block->used >= needed)
        return block;
    size_t size = MAX(needed, BLOCK_BYTES);
    while (
        (block = g_queue_peek_head(&scrollback->blocks)) &&
        (block->end <= scrollback->first || scrollback->bytes + size > scrollback->limits.bytes)) {
        scrollback->first = MAX(scrollback->first, block->end);
        scrollback->bytes -= block->size;
        g_free(g_queue_pop_head(&scrollback->blocks));
    }
    block = g_malloc(sizeof(Block) + size);
    *block = (Block){.size = size};
    scrollback->bytes += size;
    g_queue_push_tail(&scrollback->blocks, block);
    return block;
}

void scrollback_add(Scrollback *scrollback, const Line *line) {
    size_t at_most = line->length + 1 + (2 + 4 * line->run_count) * LONGEST_NUMBER;
    Block *block = block_with_room(scrollback, at_most);
    uint8_t *at = block->bytes + block->used;
    scrollback->records[scrollback->end % scrollback->limits.lines] = at;

    at = put_number(at, (uint32_t)line->length);
    at = mempcpy(at, line->text, line->length);
    *at++ = '\0';
    at = put_number(at, (uint32_t)line->run_count);
    for (size_t i = 0; i < line->run_count; i++) {
        const StyleRun *run = &line->runs[i];
        at = put_number(at, run->start);
        at = put_number(at, run->style.flags);
        at = put_number(at, pack_colour(run->style.foreground));
        at = put_number(at, pack_colour(run->style.background));
    }
    block->used = (size_t)(at - block->bytes);
    block->end = ++scrollback->end;
    scrollback->first = MAX(scrollback->first, scrollback->end - scrollback->limits.lines);
}

LineNumber scrollback_first(const Scrollback *scrollback) {
    return scrollback->first;
}

LineNumber scrollback_end(const Scrollback *scrollback) {
    return scrollback->end;
}

Line scrollback_line(Scrollback *scrollback, LineNumber number) {
    g_assert(number >= scrollback->first && number < scrollback->end);
    const uint8_t *at = scrollback->records[number % scrollback->limits.lines];
    Line line = {.length = take_number(&at)};
    line.text = (const char *)at;
    at += line.length + 1;
    line.run_count = take_number(&at);
    g_array_set_size(scrollback->runs, (guint)line.run_count);
    for (size_t i = 0; i < line.run_count; i++) {
        StyleRun *run = &g_array_index(scrollback->runs, StyleRun, i);
        run->start = take_number(&at);
        run->style.flags = take_number(&at);
        run->style.foreground = unpack_colour(take_number(&at));
        run->style.background = unpack_colour(take_number(&at));
    }
    line.runs = (const StyleRun *)scrollback->runs->data;
    return line;
}
