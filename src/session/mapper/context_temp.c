// The entries that add to the map: #temp and #untemp.
#include "context_commands.h"

#include <string.h>

#include "wend/base/error.h"
#include "wend/session/script.h"

static unsigned occurrences(const char *text, const char *sign) {
    unsigned count = 0;
    for (; (text = strstr(text, sign)); text++)
        count++;
    return count;
}

static bool gained(const char *written, const char *filled, const char *sign) {
    return occurrences(filled, sign) > occurrences(written, sign);
}

const Way *read_way(const Call *call, unsigned argument, Way draft, GError **error) {
    g_autoptr(Script) script = script_keep(call, argument, error);
    if (!script)
        return NULL;
    const char *written = script_source(script), *filled = draft.command = call->words[argument];
    const Way *way = map_way(context_map(session_context(call->session)), &draft);
    // These signs make an exit several commands, or a call to a handler. Game text may do neither.
    if (gained(written, filled, "&") || gained(written, filled, "、") ||
        (way->scripted && gained(written, filled, "#")))
        fail(error, "a capture or variable may not put &, 、 or # into an exit: %s", filled);
    else if (way->part_count == 0 || !*filled)
        fail(error, "an exit needs a command");
    else
        return way;
    return NULL;
}

// Sets `name` to a maze's door as it is, whether or not there is a maze, or else to a room's key.
static bool find_end(const Call *call, unsigned argument, const char **name, GError **error) {
    *name = call->words[argument];
    RoomId room;
    if (is_maze_door(*name))
        return true;
    if (!find_place(call, *name, &room, error))
        return false;
    *name = map_key(context_map(session_context(call->session)), room);
    return true;
}

static bool run_path(const Call *call, GError **error) {
    Context *context = session_context(call->session);
    const char *from_name, *to_name;
    if (!find_end(call, 0, &from_name, error) || !find_end(call, 1, &to_name, error))
        return false;
    const Way *way = read_way(call, 2, (Way){.cost = 1}, error);
    if (!way)
        return false;
    joins_make_way(call->data, from_name, to_name, way);
    const RoomId from = context_place(context, from_name), to = context_place(context, to_name);
    const bool names_cell = lies_in_maze(context, is_maze_door(from_name) ? to : from) &&
                            !(is_maze_door(from_name) && is_maze_door(to_name));
    if ((is_maze_door(from_name) || is_maze_door(to_name)) && !names_cell)
        joins_add(call->data, from_name, to_name, way);
    else if (from && to)
        context_put_path(context, from, (Exit){way, to}, true, lease_for(call, from, to));
    else
        return fail(error, "this maze has no %s", from ? to_name : from_name);
    return true;
}

// Appends the conditions in an argument, if it was given. Their names live as long as `texts`.
static bool read_conditions(const Call *call, unsigned argument, GStringChunk *texts, GArray *tags,
                            GError **error) {
    g_auto(GStrv) words = g_strsplit(argument < call->count ? call->words[argument] : "", " ", 0);
    for (char **word = words; *word; word++) {
        Tag tag;
        if (!**word)
            continue;
        if (!parse_condition(g_string_chunk_insert(texts, *word), &tag, error))
            return false;
        g_array_append_val(tags, tag);
    }
    return true;
}

static Tags as_tags(const GArray *tags) {
    return (Tags){(const Tag *)(void *)tags->data, tags->len};
}

static bool run_room(const Call *call, GError **error) {
    g_autoptr(GStringChunk) texts = g_string_chunk_new(64);
    g_autoptr(GArray) tags = g_array_new(false, false, sizeof(Tag));
    if (!*call->words[0] || g_str_equal(call->words[0], UNMAPPED_KEY))
        return fail(error, "\"%s\" cannot be a room's key", call->words[0]);
    if (!read_conditions(call, 3, texts, tags, error))
        return false;
    for (guint i = 0; i < tags->len; i++)
        if (g_array_index(tags, Tag, i).negated)
            return fail(error, "a room's tag is NAME or NAME=VALUE, with no !");
    const Room draft = {.key = call->words[0],
                        .name = call->words[1],
                        .group = call->count > 2 ? call->words[2] : NULL,
                        .tags = as_tags(tags)};
    context_put_room(session_context(call->session), &draft, lease_for(call, NO_ROOM, NO_ROOM));
    return true;
}

static bool run_marker(const Call *call, GError **error) {
    RoomId room;
    if (!*call->words[0])
        return fail(error, "a marker needs a name");
    if (!find_place(call, call->words[1], &room, error))
        return false;
    context_put_marker(session_context(call->session), call->words[0], room,
                       lease_for(call, NO_ROOM, room));
    return true;
}

static bool run_shortcut(const Call *call, GError **error) {
    g_autoptr(GStringChunk) texts = g_string_chunk_new(64);
    g_autoptr(GArray) of_room = g_array_new(false, false, sizeof(Tag));
    g_autoptr(GArray) of_player = g_array_new(false, false, sizeof(Tag));
    RoomId to;
    int cost = 1;
    if (!find_place(call, call->words[0], &to, error) ||
        (call->count > 2 && !parse_integer(call->words[2], 1, DEAREST_COMMAND, &cost, error)) ||
        !read_conditions(call, 3, texts, of_room, error) ||
        !read_conditions(call, 4, texts, of_player, error))
        return false;
    const Way *way =
        read_way(call, 1, (Way){.cost = cost, .conditions = as_tags(of_player)}, error);
    if (way)
        context_put_shortcut(session_context(call->session), (Exit){way, to}, as_tags(of_room),
                             lease_for(call, NO_ROOM, to));
    return way;
}

static bool run_remove_path(const Call *call, GError **error) {
    Context *context = session_context(call->session);
    const char *from, *to;
    if (!find_end(call, 0, &from, error) || !find_end(call, 1, &to, error))
        return false;
    const ContextEntry path = {ENTRY_PATH, context_place(context, from),
                               context_place(context, to)};
    bool removed = joins_remove_between(call->data, from, to);
    removed |= path.from && path.to && remove_entries(context, path);
    return removed || call->line || fail(error, "there is no temporary path %s → %s", from, to);
}

static bool remove_at(const Call *call, EntryKind kind, const char *noun, GError **error) {
    ContextEntry pattern = {kind};
    return find_place(call, call->words[0], &pattern.to, error) &&
           (remove_entries(session_context(call->session), pattern) || call->line ||
            fail(error, "there is no temporary %s %s", noun, call->words[0]));
}

static bool run_remove_room(const Call *call, GError **error) {
    return remove_at(call, ENTRY_ROOM, "room", error);
}

static bool run_remove_shortcut(const Call *call, GError **error) {
    return remove_at(call, ENTRY_SHORTCUT, "shortcut to", error);
}

static bool run_remove_marker(const Call *call, GError **error) {
    return remove_named(call, ENTRY_MARKER, call->words[0], "temporary marker", error);
}

const Command temp_commands[] = {
    {.name = "temp path",
     .usage = "FROM TO COMMAND",
     .summary = "Add a temporary one-way link, which overrides a stored exit with that command",
     .help = "An end at maze:entry or maze:exit follows that marker into each new diagram.",
     .example = "#temp path gate maze:entry south",
     .least = 3,
     .most = 3,
     .takes_rest = true,
     .run = run_path},
    {.name = "temp room",
     .usage = "KEY [NAME [GROUP [{TAGS}]]]",
     .summary = "Add a temporary room without exits, which shadows a stored one with its key",
     .help = "A room with no name matches any title.",
     .example = "#temp room tent {A Tent} camp {outdoor safe}",
     .least = 1,
     .most = 4,
     .run = run_room},
    {.name = "temp marker",
     .usage = "NAME ROOM",
     .summary = "Add a temporary marker, which shadows a stored one",
     .example = "#temp marker corpse here",
     .least = 2,
     .most = 2,
     .takes_rest = true,
     .run = run_marker},
    {.name = "temp shortcut",
     .usage = "TO COMMAND [COST [{ROOM-CONDITIONS} [{TAG-CONDITIONS}]]]",
     .summary = "Add a temporary way to a room from every room that qualifies",
     .help = "Conditions are written as for #require, with spaces between them.",
     .example = "#temp shortcut square {cast recall} 5 {outdoor} {mana=20}",
     .least = 2,
     .most = 5,
     .run = run_shortcut},
    {.name = "temp map",
     .usage = "FILE [AT IN OUT [ENTRY]]",
     .summary = "Add a map file's rooms, markers and shortcuts as temporary ones",
     .help = "The command IN leads from the room AT to the file's room ENTRY, and OUT leads back. "
             "ENTRY defaults to the room that has the exit OUT, else the first. FILE is a .hmm or "
             ".hmz file, or the name of a shipped map. Outside #into, the entries form a set "
             "called FILE, which attaching the file again replaces.",
     .example = "#temp map house well home out",
     .least = 1,
     .most = 5,
     .verbatim = 1 << 0,
     .run = run_temp_map},
    {.name = "untemp path",
     .usage = "FROM TO",
     .summary = "Remove the temporary links from one room to another",
     .example = "#untemp path gate maze:entry",
     .least = 2,
     .most = 2,
     .run = run_remove_path},
    {.name = "untemp room",
     .usage = "KEY",
     .summary = "Remove a temporary room",
     .example = "#untemp room tent",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .run = run_remove_room},
    {.name = "untemp marker",
     .usage = "NAME",
     .summary = "Remove a temporary marker",
     .example = "#untemp marker corpse",
     .least = 1,
     .most = 1,
     .run = run_remove_marker},
    {.name = "untemp shortcut",
     .usage = "TO",
     .summary = "Remove the temporary shortcuts to a room",
     .example = "#untemp shortcut square",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .run = run_remove_shortcut},
    {0},
};
