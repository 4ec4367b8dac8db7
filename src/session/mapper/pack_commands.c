#include "mapper.h"

#include "wend/base/error.h"
#include "wend/nav/facts.h"
#include "wend/session/script.h"

// A pack that reads the rooms of a family of games.
typedef struct {
    const char *pack;
    char *family;
    Script *set_up; // or NULL; run when the pack first reads a room
} GamePack;

typedef struct {
    GArray *packs;      // of GamePack
    const char *family; // of the game being played; NULL until a pack has read a room
} Games;

static void clear_pack(void *data) {
    GamePack *pack = data;
    g_free(pack->family);
    g_clear_pointer(&pack->set_up, script_free);
}

static void *create(G_GNUC_UNUSED Session *session) {
    Games *games = g_new0(Games, 1);
    games->packs = g_array_new(FALSE, FALSE, sizeof(GamePack));
    g_array_set_clear_func(games->packs, clear_pack);
    return games;
}

static void destroy(void *state) {
    Games *games = state;
    g_array_unref(games->packs);
    g_free(games);
}

static Nav *nav_of(const Call *call) {
    return session_nav(call->session);
}

// The first pack to read a room has recognised its game, and packs for other games fall silent.
static void recognise(const Call *call, const char *reader) {
    Games *games = call->data;
    if (games->family || !reader)
        return;
    for (guint i = 0; i < games->packs->len; i++) {
        const GamePack *pack = &g_array_index(games->packs, GamePack, i);
        if (g_str_equal(pack->pack, reader))
            games->family = pack->family;
    }
    for (guint i = 0; games->family && i < games->packs->len; i++) {
        const GamePack *pack = &g_array_index(games->packs, GamePack, i);
        if (!g_str_equal(pack->family, games->family))
            session_switch_class(call->session, pack->pack, false);
        else if (pack->set_up)
            script_run(call->session, pack->set_up, NULL, 0);
    }
}

static bool run_game(const Call *call, GError **error) {
    if (!call->origin)
        return fail(error, "#room game belongs in a pack");
    Script *set_up = call->count > 1 ? script_keep(call, 1, error) : NULL;
    if (call->count > 1 && !set_up)
        return false;
    const GamePack pack = {call->origin, g_strdup(call->words[0]), set_up};
    g_array_append_val(((Games *)call->data)->packs, pack);
    return true;
}

static bool run_only(const Call *call, GError **error) {
    if (!call->origin)
        return fail(error, "#room only belongs in a pack");
    Games *games = call->data;
    games->family = call->origin;
    for (guint i = 0; i < games->packs->len; i++) {
        const char *pack = g_array_index(games->packs, GamePack, i).pack;
        session_switch_class(call->session, pack, g_str_equal(pack, call->origin));
    }
    return true;
}

static bool has_line(const Call *call, GError **error) {
    return call->line || fail(error, "#room belongs in an #action, whose line it describes");
}

static bool run_title(const Call *call, GError **error) {
    if (!has_line(call, error))
        return false;
    if (call->count > 0)
        nav_saw_title(nav_of(call), call->words[0], call->origin);
    else
        nav_saw_title_above(nav_of(call), call->origin);
    return true;
}

static bool run_exits(const Call *call, GError **error) {
    if (!has_line(call, error))
        return false;
    const char *list = call->count > 0 ? call->words[0] : "";
    recognise(call, nav_saw_exits(nav_of(call), list, call->count > 1 ? call->words[1] : NULL));
    return true;
}

static bool run_exits_below(const Call *call, GError **error) {
    if (!has_line(call, error))
        return false;
    recognise(call, nav_saw_exits(nav_of(call), "", ""));
    return true;
}

static bool tell(const Call *call, void (*fact)(Nav *nav), GError **error) {
    if (!has_line(call, error))
        return false;
    fact(nav_of(call));
    return true;
}

static bool tell_text(const Call *call, void (*fact)(Nav *nav, const char *text), GError **error) {
    if (!has_line(call, error))
        return false;
    fact(nav_of(call), call->words[0]);
    return true;
}

static bool run_dark(const Call *call, GError **error) {
    return tell(call, nav_saw_dark, error);
}

static bool run_things_below(const Call *call, GError **error) {
    return tell(call, nav_saw_things_below, error);
}

static bool run_noise(const Call *call, GError **error) {
    return tell(call, nav_saw_noise, error);
}

static bool run_jump(const Call *call, GError **error) {
    return tell(call, nav_saw_jump, error);
}

static bool run_id(const Call *call, GError **error) {
    return tell_text(call, nav_saw_id, error);
}

static bool run_thing(const Call *call, GError **error) {
    return tell_text(call, nav_saw_thing, error);
}

static bool run_pager(const Call *call, GError **error) {
    return tell_text(call, nav_saw_pager, error);
}

typedef enum {
    TAKES_NOTHING,
    TAKES_SECONDS,
    TAKES_COMMANDS
} Takes;

static const struct {
    const char *word;
    VerdictKind kind;
    Takes takes;
} VERDICTS[] = {
    {"blocked", VERDICT_BLOCKED, TAKES_NOTHING}, {"busy", VERDICT_BUSY, TAKES_SECONDS},
    {"noexit", VERDICT_NO_EXIT, TAKES_NOTHING},  {"replan", VERDICT_REPLAN, TAKES_NOTHING},
    {"door", VERDICT_DOOR, TAKES_COMMANDS},      {"first", VERDICT_FIRST, TAKES_COMMANDS},
    {"wait", VERDICT_WAIT, TAKES_SECONDS},       {"done", VERDICT_DONE, TAKES_NOTHING},
    {"lost", VERDICT_LOST, TAKES_NOTHING},
};

static bool run_step(const Call *call, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(VERDICTS); i++) {
        if (g_ascii_strcasecmp(call->words[0], VERDICTS[i].word) != 0)
            continue;
        const Takes takes = VERDICTS[i].takes;
        Verdict verdict = {.kind = VERDICTS[i].kind};
        if (takes == TAKES_COMMANDS)
            verdict.remedies = (char **)call->words + 1;
        else if (call->count > (takes == TAKES_SECONDS ? 2 : 1))
            return fail(error, "#step %s was given too much", VERDICTS[i].word);
        else if (call->count > 1 && !parse_seconds(call->words[1], &verdict.delay, error))
            return false;
        nav_saw_verdict(nav_of(call), &verdict);
        return true;
    }
    return fail(
        error,
        "#step takes blocked, busy, noexit, replan, door, first, wait, done or lost, not '%s'",
        call->words[0]);
}

static const Command commands[] = {
    {.name = "room game",
     .usage = "FAMILY [{COMMANDS}]",
     .summary = "Declare that this pack reads the rooms of a family of games",
     .help = "When a pack first reads a room, the COMMANDS of its family run, and the packs of "
             "other families are switched off.",
     .example = "#room game mygame {#set wide-art on}",
     .least = 1,
     .most = 2,
     .verbatim = 1 << 1,
     .run = run_game},
    {.name = "room only",
     .usage = "",
     .summary = "Declare that this pack alone reads the game, and silence the game packs loaded",
     .example = "#room only",
     .run = run_only},
    {.name = "room title",
     .usage = "[TEXT]",
     .summary = "Say that this line may be a room's title",
     .help = "Which line was the title is settled when the exits come, so the pattern may match "
             "other lines too. Without TEXT, the title is the first line of this paragraph.",
     .example = "#action {^([A-Z][^.]*)$} {#room title %1}",
     .most = 1,
     .takes_rest = true,
     .run = run_title},
    {.name = "room exits",
     .usage = "[LIST] [END]",
     .summary = "Give the exits, which completes a room",
     .help = "An exit in brackets is a closed door. With END, the list goes on over the next "
             "lines, up to the one that holds END.",
     .example = "#action {^Exits: (.*)} {#room exits {%1}}",
     .most = 2,
     .run = run_exits},
    {.name = "room exits-below",
     .usage = "",
     .summary = "Say that the next line names the exits, two spaces apart",
     .example = "#action {^Ways out:$} {#room exits-below}",
     .run = run_exits_below},
    {.name = "room dark",
     .usage = "",
     .summary = "Say that this line stands for a room too dark to see",
     .example = "#action {^You see nothing\\.$} {#room dark}",
     .run = run_dark},
    {.name = "room id",
     .usage = "ID",
     .summary = "Give the game's id for the room whose exits come next",
     .example = "#action {^(.+) \\[(\\d+)\\]$} {#room title %1;#room id %2}",
     .least = 1,
     .most = 1,
     .run = run_id},
    {.name = "room thing",
     .usage = "TEXT",
     .summary = "Name a person or thing in the room",
     .example = "#action {^(.+) is here\\.$} {#room thing %1}",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .run = run_thing},
    {.name = "room things-below",
     .usage = "",
     .summary = "Say that the next lines are things, up to a blank line, the exits or the prompt",
     .example = "#action {^You also see:$} {#room things-below}",
     .run = run_things_below},
    {.name = "room noise",
     .usage = "",
     .summary = "Say that this line is no part of a room",
     .example = "#action {^It is raining\\.$} {#room noise}",
     .run = run_noise},
    {.name = "room jump",
     .usage = "",
     .summary = "Say that the room in this answer was reached by no exit",
     .example = "#action {^You panic and run!$} {#room jump}",
     .run = run_jump},
    {.name = "room pager",
     .usage = "COMMAND",
     .summary = "Say that a pager will swallow the next command, and how to close it",
     .example = "#action {^--More--} {#room pager q}",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .run = run_pager},
    {.name = "step",
     .usage = "HOW [SECONDS | {COMMAND}...]",
     .summary = "Tell the walker how its step went",
     .help = "blocked: ban the link and go another way.\n"
             "busy [SECONDS]: rest and try again.\n"
             "noexit: the position or the map is wrong.\n"
             "replan: the context has changed; plan again.\n"
             "door {COMMAND}...: try each in turn to open it, and remember the one that works.\n"
             "first {COMMAND}...: do this, then try again.\n"
             "wait [SECONDS]: the room will come later, as on a ferry.\n"
             "done: stop waiting, or take the walk back from a script.\n"
             "lost: forget the position.\n"
             "In a COMMAND, " REMEDY_DIRECTION " stands for the step's direction.",
     .example = "#action {^The troll bars your way\\.$} {#step blocked}",
     .least = 1,
     .most = 9,
     .run = run_step},
    {0},
};

const Extension pack_extension = {.commands = commands, .create = create, .destroy = destroy};
