#include "reading.h"

#include <string.h>

#include "wend/base/bom.h"
#include "wend/base/error.h"

bool reading_begin(size_t size, ReadReport *report, GError **error) {
    *report = (ReadReport){0};
    return size <= MAP_FILE_LIMIT ||
           fail(error, "a map file may hold at most %zu MiB", MAP_FILE_LIMIT >> 20);
}

void report_skipped(ReadReport *report, uint32_t line) {
    if (report->skipped++ == 0)
        report->first_skipped_line = line;
}

void report_position(ReadReport *report, size_t bytes_read) {
    __atomic_store_n(&report->position, bytes_read, __ATOMIC_RELAXED);
}

size_t leading_blank(const char *bytes, size_t size) {
    size_t at = bom_size(bytes, size);
    while (at < size && g_ascii_isspace(bytes[at]))
        at++;
    return at;
}

char line_end_of(const char *bytes, size_t size) {
    return size > 0 && !memchr(bytes, '\n', size) ? '\r' : '\n';
}

Lines lines_of(const char *bytes, size_t size, GString *line, ReadReport *report) {
    return (Lines){
        .start = bytes,
        .at = bytes,
        .end = bytes + size,
        .line = line,
        .line_end = line_end_of(bytes, size),
        .report = report,
    };
}

bool lines_next(Lines *lines) {
    while (lines->at < lines->end) {
        const char *start = lines->at;
        const char *stop = memchr(start, lines->line_end, (size_t)(lines->end - start));
        report_position(lines->report, (size_t)(start - lines->start));
        lines->number++;
        lines->ended = stop != NULL;
        lines->at = stop ? stop + 1 : lines->end;
        stop = stop ? stop : lines->end;
        while (stop > start && stop[-1] == '\r')
            stop--;
        while (start < stop && g_ascii_isspace(*start))
            start++;
        if (start < stop) {
            g_string_append_len(g_string_truncate(lines->line, 0), start, stop - start);
            return true;
        }
    }
    return false;
}

bool lines_skip_mark(Lines *lines, const char *mark) {
    size_t size = strlen(mark);
    bool found = (size_t)(lines->end - lines->at) >= size && memcmp(lines->at, mark, size) == 0;
    lines->at += found ? size : 0;
    return found;
}
