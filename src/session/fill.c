#include "fill.h"

#include "wend/base/error.h"

#include <string.h>

struct Scope {
    Scope *outer;
    unsigned depth, count;
    ScriptCapture captures[]; // followed by their strings
};

static size_t room_for(const char *text) {
    return text ? strlen(text) + 1 : 0;
}

static const char *store(char **room, const char *text) {
    if (!text)
        return NULL;
    const char *copy = *room;
    *room = stpcpy(*room, text) + 1;
    return copy;
}

Scope *scope_new(Scope *outer, const ScriptCapture *captures, unsigned count) {
    size_t size = sizeof(Scope) + count * sizeof(ScriptCapture);
    for (unsigned i = 0; i < count; i++)
        size += room_for(captures[i].text) + room_for(captures[i].name);
    Scope *scope = g_rc_box_alloc(size);
    *scope = (Scope){.outer = scope_ref(outer), .depth = scope_depth(outer) + 1, .count = count};
    char *room = (char *)&scope->captures[count];
    for (unsigned i = 0; i < count; i++) {
        scope->captures[i].text = store(&room, captures[i].text);
        scope->captures[i].name = store(&room, captures[i].name);
    }
    return scope;
}

Scope *scope_ref(Scope *scope) {
    return scope ? g_rc_box_acquire(scope) : NULL;
}

static void release_outer(void *scope) {
    scope_unref(((Scope *)scope)->outer);
}

void scope_unref(Scope *scope) {
    if (scope)
        g_rc_box_release_full(scope, release_outer);
}

unsigned scope_depth(const Scope *scope) {
    return scope ? scope->depth : 0;
}

const ScriptCapture *scope_captures(const Scope *scope, unsigned *count) {
    *count = scope ? scope->count : 0;
    return scope ? scope->captures : NULL;
}

bool mentions_capture(const char *source) {
    for (const char *at = strchr(source, '%'); at; at = strchr(at + 1, '%')) {
        if (g_ascii_isdigit(at[1]) || at[1] == '{')
            return true;
    }
    return false;
}

// As in TinTin++, %1 is the outermost definition's and each further % goes one level in. A level
// that lacks the number passes it inwards.
static const ScriptCapture *numbered(const Scope *scope, unsigned level, unsigned number) {
    const ScriptCapture *found = NULL;
    for (; scope && scope->depth >= level; scope = scope->outer) {
        if (number < scope->count)
            found = &scope->captures[number];
    }
    return found;
}

static const ScriptCapture *named(const Scope *scope, const char *name) {
    for (; scope; scope = scope->outer) {
        for (unsigned i = 0; i < scope->count; i++) {
            if (g_strcmp0(scope->captures[i].name, name) == 0)
                return &scope->captures[i];
        }
    }
    return NULL;
}

static bool is_name_character(char c) {
    return g_ascii_isalnum(c) || c == '_';
}

// Reads `{name}` or a bare name, and returns where it ends. A name that starts in ASCII ends with
// it, since Chinese puts no space after a word.
static const char *read_name(const char *start, const char *end, Span *name) {
    const char *at = start;
    if (at < end && *at == '{') {
        for (at++; at < end && *at != '{' && *at != '}';)
            at++;
        const bool closed = at < end && *at == '}';
        *name = closed ? (Span){start + 1, at} : (Span){start, start};
        return closed ? at + 1 : start;
    }
    const bool ascii = at < end && is_name_character(*at);
    while (at < end &&
           (is_name_character(*at) || (!ascii && g_unichar_isalnum(g_utf8_get_char(at)))))
        at = g_utf8_next_char(at);
    *name = (Span){start, at};
    return at;
}

// Each of these appends what stands at the start of `rest`, and returns where that ends.

static const char *fill_variable(const Session *session, Span rest, GString *out) {
    Span span;
    const char *after = read_name(rest.start + 1, rest.end, &span);
    g_autofree char *name = span_copy(span);
    const char *value = session_variable(session, name);
    g_string_append(out, value ? value : "$");
    return value ? after : rest.start + 1;
}

static const char *fill_capture(const Scope *scope, Span rest, GString *out) {
    const char *at = rest.start;
    while (at < rest.end && *at == '%')
        at++;
    const size_t signs = at - rest.start;
    size_t used = 0;
    const ScriptCapture *capture = NULL;
    if (at < rest.end && g_ascii_isdigit(*at)) {
        unsigned number = *at++ - '0';
        if (at < rest.end && g_ascii_isdigit(*at))
            number = number * 10 + (*at++ - '0');
        used = MIN(signs, scope->depth);
        capture = numbered(scope, used, number);
    } else if (at < rest.end && *at == '{') {
        Span span;
        const char *after = read_name(at, rest.end, &span);
        g_autofree char *name = span_copy(span);
        capture = named(scope, name);
        used = capture != NULL;
        at = capture ? after : at;
    }
    g_string_append_len(out, rest.start, (gssize)(signs - used));
    if (capture && capture->text)
        g_string_append(out, capture->text);
    return at;
}

bool fill_into(const Session *session, const Scope *scope, Span source, GString *out,
               GError **error) {
    const size_t limit = out->len + FILL_LIMIT;
    while (source.start < source.end && out->len <= limit) {
        const char *at = source.start;
        if (*at == '$') {
            source.start = fill_variable(session, source, out);
        } else if (*at == '%' && scope) {
            source.start = fill_capture(scope, source, out);
        } else {
            if (*at == '\\' && at + 1 < source.end && strchr("\\;{}$%#", at[1]))
                at++;
            g_string_append_c(out, *at);
            source.start = at + 1;
        }
    }
    return out->len <= limit || fail(error, "a command may hold at most %d bytes", FILL_LIMIT);
}

char *fill_in(const Session *session, const Scope *scope, Span source, GError **error) {
    GString *out = g_string_new(NULL);
    return g_string_free(out, !fill_into(session, scope, source, out, error));
}
