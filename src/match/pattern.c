#include "wend/match/pattern.h"

#include <string.h>
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    STEP_LIMIT = 1000 * 1000,
    HEAP_LIMIT_KB = 32 * 1024,
    OPTIONS = PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C,
};

struct Pattern {
    grefcount references;
    unsigned group_count;
    uint32_t name_count;
    bool has_jit, limits_start;
    uint8_t starts[32]; // a bit for each byte
    pcre2_code *code;
    // Made at the first match, with the machine code: most patterns in a large set never run.
    pcre2_match_data *found;
    pcre2_match_context *limits;
    char *source;
};

static void explain(const char *source, int code, size_t offset, GError **error) {
    PCRE2_UCHAR message[200];
    pcre2_get_error_message(code, message, sizeof message);
    fail(error, "%s at position %ld", (const char *)message,
         MIN(g_utf8_strlen(source, (gssize)offset) + 1, g_utf8_strlen(source, -1)));
}

static void allow_start(Pattern *pattern, uint8_t byte) {
    pattern->starts[byte / 8] |= 1 << byte % 8;
}

static void study_start(Pattern *pattern, const pcre2_code *code) {
    uint32_t options, first_type, first;
    const uint8_t *bitmap;
    pcre2_pattern_info(code, PCRE2_INFO_ALLOPTIONS, &options);
    pcre2_pattern_info(code, PCRE2_INFO_FIRSTCODETYPE, &first_type);
    pcre2_pattern_info(code, PCRE2_INFO_FIRSTCODEUNIT, &first);
    pcre2_pattern_info(code, PCRE2_INFO_FIRSTBITMAP, &bitmap);
    pattern->limits_start = options & PCRE2_ANCHORED && (first_type == 1 || bitmap);
    if (first_type == 1) { // PCRE2 does not tell whether its case matters
        allow_start(pattern, g_ascii_tolower((char)first));
        allow_start(pattern, g_ascii_toupper((char)first));
    } else if (bitmap) {
        memcpy(pattern->starts, bitmap, sizeof pattern->starts);
    }
}

bool pattern_limits_start(const Pattern *pattern) {
    return pattern->limits_start;
}

bool pattern_may_match(const Pattern *pattern, const char *text, size_t length) {
    if (!pattern->limits_start || length == 0)
        return true;
    const uint8_t first = *text;
    return pattern->starts[first / 8] >> first % 8 & 1;
}

Pattern *pattern_new(const char *source, GError **error) {
    if (!g_utf8_validate(source, -1, NULL)) {
        fail(error, "the pattern is not valid UTF-8");
        return NULL;
    }
    int problem;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, OPTIONS | PCRE2_UCP,
                                     &problem, &offset, NULL);
    if (!code) {
        explain(source, problem, offset, error);
        return NULL;
    }
    uint32_t group_count;
    pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &group_count);
    if (group_count > PATTERN_GROUP_LIMIT) {
        pcre2_code_free(code);
        fail(error, "the pattern has more than %d capture groups", PATTERN_GROUP_LIMIT);
        return NULL;
    }
    Pattern *pattern = g_new(Pattern, 1);
    *pattern = (Pattern){.group_count = group_count, .code = code, .source = g_strdup(source)};
    pcre2_pattern_info(code, PCRE2_INFO_NAMECOUNT, &pattern->name_count);
    study_start(pattern, code);
    g_ref_count_init(&pattern->references);
    return pattern;
}

Pattern *pattern_ref(Pattern *pattern) {
    g_ref_count_inc(&pattern->references);
    return pattern;
}

void pattern_unref(Pattern *pattern) {
    if (!pattern || !g_ref_count_dec(&pattern->references))
        return;
    pcre2_match_context_free(pattern->limits);
    pcre2_match_data_free(pattern->found);
    pcre2_code_free(pattern->code);
    g_free(pattern->source);
    g_free(pattern);
}

const char *pattern_source(const Pattern *pattern) {
    return pattern->source;
}

unsigned pattern_group_count(const Pattern *pattern) {
    return pattern->group_count;
}

const char *pattern_group_name(const Pattern *pattern, unsigned group) {
    uint32_t count = pattern->name_count, size;
    if (count == 0)
        return NULL;
    PCRE2_SPTR row; // a big-endian group number, then its name
    pcre2_pattern_info(pattern->code, PCRE2_INFO_NAMEENTRYSIZE, &size);
    pcre2_pattern_info(pattern->code, PCRE2_INFO_NAMETABLE, &row);
    for (; count > 0; count--, row += size) {
        if (row[0] * 256U + row[1] == group)
            return (const char *)row + 2;
    }
    return NULL;
}

// PCRE2 does not list the bytes that \d starts with, unless it is limited to ASCII.
static void study_digit_start(Pattern *pattern) {
    static const char *const other_classes[] = {"\\w", "\\W", "\\s", "\\S", "[:"};
    int problem;
    PCRE2_SIZE offset;
    pcre2_code *plain = pcre2_compile((PCRE2_SPTR)pattern->source, PCRE2_ZERO_TERMINATED, OPTIONS,
                                      &problem, &offset, NULL);
    if (!plain)
        return;
    study_start(pattern, plain);
    pcre2_code_free(plain);
    bool only_digits = true;
    for (size_t i = 0; i < G_N_ELEMENTS(other_classes); i++)
        only_digits &= !strstr(pattern->source, other_classes[i]);
    for (unsigned lead = 0xC2; lead <= UINT8_MAX; lead++) {
        if (!only_digits || lead < 0xE2 || lead > 0xE9) // U+2000 to U+9FFF hold no digit
            allow_start(pattern, lead);
    }
}

static void prepare(Pattern *pattern) {
    if (!pattern->limits_start && strstr(pattern->source, "\\d"))
        study_digit_start(pattern);
    size_t jit_size = 0; // stays 0 for (*NO_JIT), and where the system forbids machine code
    pcre2_jit_compile(pattern->code, PCRE2_JIT_COMPLETE);
    pcre2_pattern_info(pattern->code, PCRE2_INFO_JITSIZE, &jit_size);
    pattern->has_jit = jit_size > 0;
    pattern->found = pcre2_match_data_create_from_pattern(pattern->code, NULL);
    pattern->limits = pcre2_match_context_create(NULL);
    pcre2_set_match_limit(pattern->limits, STEP_LIMIT);
    pcre2_set_heap_limit(pattern->limits, HEAP_LIMIT_KB);
}

static MatchResult search(Pattern *pattern, const char *text, size_t length, size_t from,
                          uint32_t options, Match *match) {
    if (!pattern->found)
        prepare(pattern);
    PCRE2_SPTR subject = (PCRE2_SPTR)text;
    int status = PCRE2_ERROR_JIT_STACKLIMIT;
    if (pattern->has_jit)
        status = pcre2_jit_match(pattern->code, subject, length, from, options, pattern->found,
                                 pattern->limits);
    if (status == PCRE2_ERROR_JIT_STACKLIMIT) // the interpreter backtracks on the heap instead
        status = pcre2_match(pattern->code, subject, length, from,
                             options | PCRE2_NO_JIT | PCRE2_NO_UTF_CHECK, pattern->found,
                             pattern->limits);
    if (status < 0)
        return status == PCRE2_ERROR_NOMATCH ? MATCH_NONE : MATCH_RUNAWAY;
    if (!match)
        return MATCH_FOUND;
    match->pattern = pattern;
    match->text = text;
    match->length = length;
    match->count = pattern->group_count + 1;
    const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(pattern->found);
    for (unsigned i = 0; i < match->count; i++, offsets += 2) {
        bool is_set = i < (unsigned)status && offsets[0] != PCRE2_UNSET;
        match->groups[i] =
            is_set ? (Capture){offsets[0], offsets[1]} : (Capture){CAPTURE_UNSET, CAPTURE_UNSET};
    }
    return MATCH_FOUND;
}

MatchResult pattern_match(Pattern *pattern, const char *text, size_t length, Match *match) {
    return search(pattern, text, length, 0, 0, match);
}

MatchResult pattern_match_next(Pattern *pattern, Match *match) {
    Capture last = match->groups[0];
    return search(pattern, match->text, match->length, last.end,
                  last.start == last.end ? PCRE2_NOTEMPTY_ATSTART : 0, match);
}

char *match_group(const Match *match, unsigned group) {
    if (group >= match->count || match->groups[group].start == CAPTURE_UNSET)
        return NULL;
    Capture capture = match->groups[group];
    return g_strndup(match->text + capture.start, capture.end - capture.start);
}

char *match_named(const Match *match, const char *name) {
    // Under (?J), several groups may share the name.
    for (unsigned group = 1; group < match->count; group++) {
        if (match->groups[group].start != CAPTURE_UNSET &&
            g_strcmp0(pattern_group_name(match->pattern, group), name) == 0)
            return match_group(match, group);
    }
    return NULL;
}
