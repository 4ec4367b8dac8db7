#include "mapper.h"

#include "wend/base/error.h"
#include "wend/nav/explore.h"

enum {
    SHOWN_SCORES = 8,
    MOST_POINTS = 10000,
    MOST_LEVEL = 1000000
};

static Nav *nav_of(const Call *call) {
    return session_nav(call->session);
}

static bool run_why(const Call *call, GError **error) {
    g_autoptr(GArray) scores = g_array_new(FALSE, FALSE, sizeof(RoomScore));
    if (!find_place(call, "here", &(RoomId){0}, error))
        return false;
    nav_explore_scores(nav_of(call), SHOWN_SCORES, scores);
    g_autoptr(GString) text =
        g_string_new(scores->len > 0 ? "score steps exits foes loot left  room"
                                     : "No room that you can reach is worth exploring.");
    for (guint i = 0; i < scores->len; i++) {
        const RoomScore *score = &g_array_index(scores, RoomScore, i);
        g_autofree char *room = describe_room(session_context(call->session), score->room);
        g_string_append_printf(text, "\n%5d %5d %5d %4d %4d %4d  %s", score->total, score->steps,
                               score->exits, score->monsters, score->loot, score->left, room);
    }
    session_notice(call->session, "%s", text->str);
    return true;
}

static bool is_word(const char *given, const char *word) {
    return g_ascii_strcasecmp(given, word) == 0;
}

static bool run_preset(const Call *call, GError **error) {
    static const char *const names[] = {"explore-step", "explore-exit", "explore-monster",
                                        "explore-boss", "explore-loot", "explore-left"};
    static const char *const mapping[] = {"10", "100", "4", "4", "1", "50"};
    static const char *const hunting[] = {"10", "30", "100", "100", "10", "50"};
    const char *name = call->count == 2 ? call->words[1] : "";
    if (!is_word(name, "mapping") && !is_word(name, "hunting"))
        return fail(error, "the presets are mapping and hunting");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (!session_set(call->session, names[i], (is_word(name, "mapping") ? mapping : hunting)[i],
                         error))
            return false;
    return true;
}

static bool parse_limit(const char *const *words, ExploreLimits *limits, GError **error) {
    if (words[1] && is_word(words[0], "area")) {
        limits->area = words[1];
        return true;
    }
    if (words[1] && is_word(words[0], "radius"))
        return parse_integer(words[1], 1, INT_MAX, &limits->radius, error);
    if (words[1] && is_word(words[0], "steps"))
        return parse_integer(words[1], 1, INT_MAX, &limits->steps, error);
    return fail(error, "#explore takes area GROUP, radius N, steps N, preset NAME or why, not '%s'",
                words[0]);
}

static bool run_explore(const Call *call, GError **error) {
    if (call->count == 1 && is_word(call->words[0], "why"))
        return run_why(call, error);
    if (call->count > 0 && is_word(call->words[0], "preset"))
        return run_preset(call, error);
    ExploreLimits limits = {0};
    for (unsigned i = 0; i < call->count; i += 2)
        if (!parse_limit(call->words + i, &limits, error))
            return false;
    nav_explore(nav_of(call), limits);
    return true;
}

static bool find_optional_place(const Call *call, unsigned argument, RoomId *room, GError **error) {
    *room = NO_ROOM;
    return call->count <= argument || find_place(call, call->words[argument], room, error);
}

static bool run_level(const Call *call, GError **error) {
    int level;
    if (!parse_integer(call->words[0], 0, MOST_LEVEL, &level, error))
        return false;
    nav_sense_level(nav_of(call), level);
    return true;
}

static bool sense_monster(const Call *call, bool is_boss, GError **error) {
    int level;
    RoomId room;
    if (!parse_integer(call->words[0], 0, MOST_LEVEL, &level, error) ||
        !find_optional_place(call, 1, &room, error))
        return false;
    nav_sense_monster(nav_of(call), room, level, is_boss);
    return true;
}

static bool run_monster(const Call *call, GError **error) {
    return sense_monster(call, false, error);
}

static bool run_boss(const Call *call, GError **error) {
    return sense_monster(call, true, error);
}

static bool run_loot(const Call *call, GError **error) {
    int value;
    RoomId room;
    if (!parse_integer(call->words[0], 0, INT_MAX, &value, error) ||
        !find_optional_place(call, 1, &room, error))
        return false;
    nav_sense_loot(nav_of(call), room, value);
    return true;
}

static bool run_nothing(const Call *call, GError **error) {
    RoomId room;
    if (!find_optional_place(call, 0, &room, error))
        return false;
    nav_sense_nothing(nav_of(call), room);
    return true;
}

static const Command commands[] = {
    {.name = "explore",
     .usage = "[area GROUP] [radius N] [steps N] | why | preset NAME",
     .summary = "Map the unknown until every exit that you can reach has a target",
     .help = "After each step it scores the rooms in reach and heads for the best. #explore why "
             "shows the best with each term of their scores. "
             "The weights are the settings explore-…; the presets mapping and hunting set them "
             "all. It ends with what is left, and why.",
     .example = "#explore radius 10",
     .most = 6,
     .run = run_explore},
    {.name = "sense level",
     .usage = "LEVEL",
     .summary = "Tell the explorer your level",
     .example = "#action {^You are level (\\d+)} {#sense level %1}",
     .least = 1,
     .most = 1,
     .run = run_level},
    {.name = "sense monster",
     .usage = "LEVEL [ROOM]",
     .summary = "Tell the explorer of a monster in the room being shown, or in ROOM",
     .help = "What was sensed in a room is forgotten when the room is next shown.",
     .example = "#action {^A wolf \\((\\d+)\\)} {#sense monster %1}",
     .least = 1,
     .most = 2,
     .run = run_monster},
    {.name = "sense boss",
     .usage = "LEVEL [ROOM]",
     .summary = "The same for a boss, which draws the explorer more",
     .example = "#action {^The wolf king} {#sense boss 30}",
     .least = 1,
     .most = 2,
     .run = run_boss},
    {.name = "sense loot",
     .usage = "VALUE [ROOM]",
     .summary = "Tell the explorer of loot",
     .example = "#action {^(\\d+) coins lie here} {#sense loot %1}",
     .least = 1,
     .most = 2,
     .run = run_loot},
    {.name = "sense nothing",
     .usage = "[ROOM]",
     .summary = "Forget the monsters and loot here, or in ROOM",
     .example = "#action {is dead!$} {#sense nothing}",
     .most = 1,
     .run = run_nothing},
    {0},
};

#define WEIGHT_PARSER(field, least)                                                                \
    static bool parse_##field(const char *value, void *data, GError **error) {                     \
        return parse_integer(value, least, MOST_POINTS, &((ExploreWeights *)data)->field, error);  \
    }

WEIGHT_PARSER(step, 1)
WEIGHT_PARSER(exit, 0)
WEIGHT_PARSER(monster, 0)
WEIGHT_PARSER(boss, 0)
WEIGHT_PARSER(loot, 0)
WEIGHT_PARSER(left, 0)
WEIGHT_PARSER(margin, 0)

static const Setting settings[] = {
    {"explore-step", "points that each step to a room costs", "10", parse_step},
    {"explore-exit", "points for a room with an untried exit", "100", parse_exit},
    {"explore-monster", "points for a monster of your own level", "4", parse_monster},
    {"explore-boss", "further points for a boss", "4", parse_boss},
    {"explore-loot", "points for each doubling of the loot", "1", parse_loot},
    {"explore-left", "points taken from the room just left", "50", parse_left},
    {"explore-margin", "a monster more than this many levels above yours is feared", "5",
     parse_margin},
    {0},
};

static void *create(Session *session) {
    session_add_settings(session, settings, nav_explore_weights(session_nav(session)));
    return NULL;
}

const Extension explore_extension = {.commands = commands, .create = create};
