#include <math.h>
#include <string.h>

#include "draft.h"
#include "tintin_private.h"
#include "wend/base/bom.h"
#include "wend/base/error.h"
#include "wend/map/foreign.h"
#include "wend/map/record.h"

enum {
    R_NUMBER,
    R_FLAGS,
    R_COLOUR,
    R_NAME,
    R_SYMBOL,
    R_DESCRIPTION,
    R_AREA,
    R_NOTE,
    R_TERRAIN,
    R_DATA,
    R_WEIGHT,
    R_ID,
    MOST_FIELDS,
};

enum {
    E_TO,
    E_NAME,
    E_COMMAND,
    E_DIR,
    E_FLAGS,
    E_DATA,
    E_WEIGHT,
};

enum {
    LM_NAME,
    LM_ROOM,
    LM_DESCRIPTION,
};

enum {
    MOST_VOID_EXITS = 64 // one for each `dir`
};

// Braces nest, and a backslash does not hide one. Missing fields are empty.
static bool split_fields(char *at, char **fields, GError **error) {
    char *const end = at + strlen(at);
    for (int i = 0; i < MOST_FIELDS; i++)
        fields[i] = end;
    for (int i = 0; i < MOST_FIELDS; i++) {
        while (*at == ' ' || *at == '\t')
            at++;
        if (!*at)
            break;
        if (*at != '{')
            return fail(error, "a field must be in braces");
        fields[i] = at + 1;
        for (size_t depth = 1; depth > 0;) {
            if (!*++at)
                return fail(error, "a brace is not closed: the file is cut off or damaged");
            depth += (size_t)((*at == '{') - (*at == '}'));
        }
        *at++ = '\0';
    }
    return true;
}

// The character that so many hex digits give, or 0.
static gunichar hex_character(const char *digits, int count) {
    gunichar character = 0;
    for (int i = 0; i < count; i++) {
        if (!g_ascii_isxdigit(digits[i]))
            return 0;
        character = character * 16 + (gunichar)g_ascii_xdigit_value(digits[i]);
    }
    return g_unichar_validate(character) ? character : 0;
}

// In place. In a command, each bare `;` becomes a line break.
static char *unescape(char *text, bool is_command) {
    char *to = text;
    while (*to && *to != '\\' && *to != ';')
        to++;
    for (const char *from = to; *from; from++) {
        if (*from != '\\' || !from[1]) {
            *to++ = (char)(is_command && *from == ';' ? '\n' : *from);
            continue;
        }
        from++;
        const int digits = *from == 'x' ? 2 : *from == 'u' ? 4 : 0;
        const gunichar character = hex_character(from + 1, digits);
        if (character) {
            to += g_unichar_to_utf8(character, to);
            from += digits;
        } else {
            *to++ = (char)(*from == 'n' ? '\n' : *from == 't' ? '\t' : *from);
        }
    }
    *to = '\0';
    return text;
}

// Whether it holds a #command, a $variable, or the braces of a function's or alias's arguments.
static bool is_script(const char *command) {
    bool at_start = true;
    for (const char *at = command; *at; at++) {
        if (*at == '{' || (*at == '#' && at_start) || (*at == '$' && g_ascii_isalpha(at[1])))
            return true;
        at_start = *at == ';' || (at_start && *at == ' ');
        at += *at == '\\' && at[1];
    }
    return false;
}

static bool read_weight(const char *text, int64_t *weight, GError **error) {
    if (!*text || strcmp(text, "1.000") == 0) {
        *weight = WEIGHT_ONE;
        return true;
    }
    char *end;
    const double amount = g_ascii_strtod(text, &end);
    return weight_of(end[strspn(end, " ")] ? NAN : amount, weight, error);
}

static bool read_bits(const char *text, const char *what, int64_t *bits, GError **error) {
    return parse_whole(*text ? text : "0", what, INT32_MIN, UINT32_MAX, bits, error);
}

static bool read_room(Draft *draft, char **fields, GError **error) {
    uint32_t number;
    int64_t flags;
    if (!parse_room_number(fields[R_NUMBER], &number, error) ||
        !read_bits(fields[R_FLAGS], "room's flags", &flags, error))
        return false;
    DraftRoom *room = draft_add_room(draft, number);
    room->name = draft_text(draft, unescape(fields[R_NAME], false));
    room->group = draft_text(draft, unescape(fields[R_AREA], false));
    room->details.description = draft_text(draft, unescape(fields[R_DESCRIPTION], false));
    room->details.note = draft_text(draft, unescape(fields[R_NOTE], false));
    room->details.game_id = draft_text(draft, unescape(fields[R_ID], false));
    room->locked = flags & (TINTIN_ROOM_AVOID | TINTIN_ROOM_BLOCK);
    room->is_void = flags & TINTIN_ROOM_VOID;
    draft_add_datum(draft, "symbol", g_strstrip(unescape(fields[R_SYMBOL], false)));
    draft_add_datum(draft, "terrain", unescape(fields[R_TERRAIN], false));
    draft_add_datum(draft, "tintin", fields[R_DATA]);
    return read_weight(fields[R_WEIGHT], &room->weight, error);
}

static bool read_exit(Draft *draft, char **fields, uint32_t line, GError **error) {
    DraftExit exit = {0};
    uint32_t to;
    int64_t heading, flags;
    if (draft->rooms->len == 0)
        return fail(error, "an exit comes before any room");
    if (!parse_room_number(fields[E_TO], &to, error) ||
        !read_bits(fields[E_DIR], "exit's direction", &heading, error) ||
        !read_bits(fields[E_FLAGS], "exit's flags", &flags, error) ||
        !read_weight(fields[E_WEIGHT], &exit.weight, error))
        return false;
    char *command = *fields[E_COMMAND] ? fields[E_COMMAND] : fields[E_NAME];
    exit.kind =
        is_script(command)
            ? command_of_script(draft->command, direction_parse(fields[E_NAME]), "tintin", command)
            : command_of_lines(draft->command, unescape(command, true));
    exit.to = draft_id(draft, to);
    exit.heading = (uint8_t)heading;
    exit.locked = flags & (TINTIN_EXIT_AVOID | TINTIN_EXIT_BLOCK);
    return draft_add_exit(draft, exit, line, error);
}

static bool read_landmark(Draft *draft, char **fields, GError **error) {
    uint32_t number;
    if (!parse_room_number(fields[LM_ROOM], &number, error))
        return false;
    map_put_record(draft->map, &(Record){.kind = RECORD_MARKER,
                                         .key = unescape(fields[LM_NAME], false),
                                         .room = draft_id(draft, number),
                                         .description = unescape(fields[LM_DESCRIPTION], false)});
    return true;
}

static bool read_global(Draft *draft, const char *text, GError **error) {
    uint32_t number;
    if (!parse_room_number(text, &number, error))
        return false;
    draft->global = number ? draft_id(draft, number) : NO_ROOM;
    return true;
}

// The size, version, colours, flags, last room, legend and terrains: how TinTin++ draws the map.
static bool is_setting(const char *kind) {
    return *kind == 'C' || (*kind && !kind[1] && strchr("VFILT", *kind));
}

static bool read_line(Draft *draft, const Lines *lines, GError **error) {
    char *text = lines->line->str, *fields[MOST_FIELDS];
    if (!g_utf8_validate_len(text, lines->line->len, NULL))
        return fail(error, "this is not UTF-8; name the file's encoding, as in --charset gbk");
    char kind[sizeof "CBACKGROUND"];
    size_t length = 0;
    while (g_ascii_isupper(*text) && length < sizeof kind - 1)
        kind[length++] = *text++;
    kind[!*text || strchr(" \t{", *text) ? length : 0] = '\0';
    if (strcmp(kind, "E") == 0)
        return split_fields(text, fields, error) && read_exit(draft, fields, lines->number, error);
    if (strcmp(kind, "R") == 0)
        return split_fields(text, fields, error) && read_room(draft, fields, error);
    if (strcmp(kind, "LM") == 0)
        return split_fields(text, fields, error) && read_landmark(draft, fields, error);
    if (strcmp(kind, "G") == 0)
        return read_global(draft, g_strstrip(text), error);
    if (!is_setting(kind))
        report_skipped(draft->report, lines->number);
    return true;
}

// A void room with two exits is a bend or a straight; any other is crossed without turning.
static DraftExit *way_through(const Draft *draft, const DraftRoom *room, RoomId from,
                              uint8_t heading) {
    for (uint32_t i = 0; i < MIN(room->exit_count, MOST_VOID_EXITS); i++) {
        DraftExit *exit = &g_array_index(draft->exits, DraftExit, room->first_exit + i);
        if (exit->heading == heading && exit->to != from)
            return exit;
    }
    for (uint32_t i = 0; room->exit_count <= 2 && i < room->exit_count; i++) {
        DraftExit *exit = &g_array_index(draft->exits, DraftExit, room->first_exit + i);
        if (exit->to != from)
            return exit;
    }
    return NULL;
}

// For each exit into a void room, the exit that carries it on. The others get NULL.
static DraftExit **link_chains(Draft *draft) {
    DraftExit **next = g_new0(DraftExit *, draft->exits->len);
    for (guint r = 0; r < draft->rooms->len; r++) {
        const DraftRoom *room = &g_array_index(draft->rooms, DraftRoom, r);
        for (uint32_t i = room->first_exit; i < room->first_exit + room->exit_count; i++) {
            DraftExit *exit = &g_array_index(draft->exits, DraftExit, i);
            const DraftRoom *target = draft_room(draft, exit->to);
            if (target && target->is_void) {
                next[i] = way_through(draft, target, room->id, exit->heading);
                exit->is_lost = true; // until its chain is seen to end
            }
        }
    }
    return next;
}

// Each link is cut as it is followed, so chains that join or loop take one pass.
static void collapse_voids(Draft *draft) {
    DraftExit *exits = (DraftExit *)draft->exits->data;
    g_autofree DraftExit **next = link_chains(draft);
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    for (guint i = 0; i < draft->exits->len; i++) {
        const DraftExit *onward = &exits[i];
        for (; next[onward - exits]; onward = g_steal_pointer(&next[onward - exits]))
            g_ptr_array_add(chain, (void *)onward);
        while (chain->len > 0) {
            DraftExit *exit = g_ptr_array_steal_index(chain, chain->len - 1);
            exit->locked |= onward->locked || draft_room(draft, exit->to)->locked;
            exit->is_lost = onward->is_lost;
            exit->to = onward->to;
            onward = exit;
        }
    }
}

Map *tintin_read(const char *bytes, size_t size, ReadReport *report, GError **error) {
    g_autoptr(Draft) draft = draft_new(size, report, error);
    if (!draft)
        return NULL;
    draft->step_weight = (int64_t)2 * WEIGHT_ONE;
    g_autoptr(GString) line = g_string_new(NULL);
    Lines lines = lines_of(bytes, size, line, draft->report);
    lines_skip_mark(&lines, BYTE_ORDER_MARK);
    while (lines_next(&lines)) {
        if (!read_line(draft, &lines, error)) {
            g_prefix_error(error, "line %u: ", lines.number);
            return NULL;
        }
    }
    collapse_voids(draft);
    return draft_finish(draft, error);
}
