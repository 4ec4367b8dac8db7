#include "mapper.h"

#include <string.h>

#include "wend/base/error.h"
#include "wend/session/script.h"

enum {
    LISTED_STEPS = 200,
    MOST_EXIT_WORDS = 9
};

typedef struct {
    Session *session;
    GHashTable *handlers; // name of a scripted exit, without its `#` -> Script
} Walks;

static void *create(Session *session) {
    Walks *walks = g_new(Walks, 1);
    *walks = (Walks){session, g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                    (GDestroyNotify)script_free)};
    session_add_settings(session, nav_setting_table, nav_settings(session_nav(session)));
    return walks;
}

static void destroy(void *state) {
    Walks *walks = state;
    g_hash_table_unref(walks->handlers);
    g_free(walks);
}

// The name and words of the part of an exit that starts with `#`.
static char **scripted_words(const char *command) {
    const char *start = strchr(command, '#');
    g_autofree char *part = start ? g_strndup(start + 1, strcspn(start + 1, "&")) : g_strdup("");
    return g_strsplit(*part ? part : " ", " ", MOST_EXIT_WORDS + 1);
}

static bool handles_exit(const char *command, void *state) {
    g_auto(GStrv) words = scripted_words(command);
    return g_hash_table_contains(((Walks *)state)->handlers, words[0]);
}

static void take_exit(const char *command, RoomId from, RoomId to, void *state) {
    const Walks *walks = state;
    const Map *map = context_map(session_context(walks->session));
    g_auto(GStrv) words = scripted_words(command);
    ScriptCapture captures[MOST_EXIT_WORDS + 3] = {{command}};
    const guint word_count = g_strv_length(words);
    for (guint i = 1; i <= MOST_EXIT_WORDS; i++)
        captures[i].text = i < word_count ? words[i] : "";
    captures[MOST_EXIT_WORDS + 1] = (ScriptCapture){map_key(map, from), "from"};
    captures[MOST_EXIT_WORDS + 2] = (ScriptCapture){map_key(map, to), "to"};
    script_run(walks->session, g_hash_table_lookup(walks->handlers, words[0]), captures,
               G_N_ELEMENTS(captures));
}

static const char *handler_name(const Call *call) {
    return call->words[0] + (call->words[0][0] == '#');
}

static bool run_handle(const Call *call, GError **error) {
    Script *script = script_keep(call, 1, error);
    if (script)
        g_hash_table_insert(((Walks *)call->data)->handlers, g_strdup(handler_name(call)), script);
    return script;
}

static bool run_unhandle(const Call *call, GError **error) {
    return g_hash_table_remove(((Walks *)call->data)->handlers, handler_name(call)) ||
           fail(error, "nothing handles #%s", handler_name(call));
}

static bool run_walk(const Call *call, G_GNUC_UNUSED GError **error) {
    nav_walk(session_nav(call->session), call->words[0]);
    return true;
}

static bool run_tour(const Call *call, G_GNUC_UNUSED GError **error) {
    nav_tour(session_nav(call->session), call->words[0], call->words[1]);
    return true;
}

static bool run_stop(const Call *call, G_GNUC_UNUSED GError **error) {
    nav_stop(session_nav(call->session), call->line ? "a trigger stopped it" : "you stopped it");
    return true;
}

static bool set_paused(const Call *call, bool paused, GError **error) {
    Nav *nav = session_nav(call->session);
    nav_pause(nav, paused);
    // Fight triggers fire whether or not there is a walk.
    return nav_is_walking(nav) || call->line || fail(error, "you are not walking");
}

static bool run_pause(const Call *call, GError **error) {
    return set_paused(call, true, error);
}

static bool run_resume(const Call *call, GError **error) {
    return set_paused(call, false, error);
}

// With commas between the thousands.
static void append_count(GString *text, uint64_t count) {
    const gsize start = text->len;
    g_string_append_printf(text, "%" G_GUINT64_FORMAT, count);
    for (gsize at = text->len; at > start + 3;)
        g_string_insert_c(text, (gssize)(at -= 3), ',');
}

static void append_runs(GString *text, const GArray *runs) {
    for (guint i = 0; i < MIN(runs->len, LISTED_STEPS); i++) {
        const StepRun *run = &g_array_index(runs, StepRun, i);
        g_string_append_printf(text, "%s%s", i == 0 ? ": " : ", ", run->way->command);
        if (run->count > 1)
            append_count(g_string_append(text, run->count < 1000 ? " ×" : " × "), run->count);
    }
    if (runs->len > LISTED_STEPS)
        g_string_append(text, ", …");
}

static bool run_path(const Call *call, GError **error) {
    const Route *route = nav_preview(session_nav(call->session), call->words[0], error);
    if (!route)
        return false;
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(StepRun));
    const uint64_t count = route_as_runs(route, runs);
    if (count == 0) {
        session_notice(call->session, "You are there.");
        return true;
    }
    g_autofree char *end = describe_room(session_context(call->session), route_end(route));
    g_autoptr(GString) text = g_string_new(count == UINT64_MAX ? "at least " : "");
    append_count(text, count);
    g_string_append_printf(text, " step%s to %s, cost %s", count == 1 ? "" : "s", end,
                           route->cost == ROUTE_MOST_COST ? "at least " : "");
    append_count(text, route->cost);
    append_runs(text, runs);
    session_notice(call->session, "%s", text->str);
    return true;
}

static const Command commands[] = {
    {.name = "walk",
     .usage = "TARGET",
     .summary = "Walk to a room by its key, a marker, or the nearest room of that name",
     .help = "It finds out where you are first if need be, retries when you are busy, opens doors, "
             "and goes another way when something blocks you. #stop, Esc or a typed move ends it.",
     .example = "#walk bank",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .run = run_walk},
    {.name = "tour",
     .usage = "SET [END]",
     .summary = "Visit every room of a group, trace, region, route or maze, then go to END",
     .help = "A route is walked in its own order. No step is sent past a room of the set before "
             "its triggers have run, so one of them can #stop the tour there.",
     .example = "#tour maze maze:exit",
     .least = 1,
     .most = 2,
     .run = run_tour},
    {.name = "path",
     .usage = "TARGET",
     .summary = "Show the route that #walk would take, without walking",
     .example = "#path bank",
     .least = 1,
     .most = 1,
     .takes_rest = true,
     .run = run_path},
    {.name = "stop",
     .usage = "",
     .summary = "End the walk or tour",
     .example = "#stop",
     .run = run_stop},
    {.name = "pause",
     .usage = "",
     .summary = "Hold the walk, as for a fight; you may move meanwhile",
     .example = "#action {attacks you!$} {#pause}",
     .run = run_pause},
    {.name = "resume",
     .usage = "",
     .summary = "Go on with a paused walk, from wherever you are",
     .example = "#action {is dead!$} {#resume}",
     .run = run_resume},
    {.name = "handle",
     .usage = "NAME {COMMANDS}",
     .summary = "Take over the scripted exits whose command is #NAME",
     .help = "A walk leaves such exits out until they have a handler. %1.. are the exit's words, "
             "%{from} and %{to} its rooms. The walk goes on when that room is seen, or at "
             "#step done; #step blocked gives the exit up.",
     .example = "#handle sail {board ship;hoist sail}",
     .least = 2,
     .most = 2,
     .verbatim = 1 << 1,
     .run = run_handle},
    {.name = "unhandle",
     .usage = "NAME",
     .summary = "Remove the handler of a scripted exit",
     .example = "#unhandle sail",
     .least = 1,
     .most = 1,
     .run = run_unhandle},
    {0},
};

const Extension walk_extension = {.commands = commands,
                                  .create = create,
                                  .destroy = destroy,
                                  .handles_exit = handles_exit,
                                  .take_exit = take_exit};
