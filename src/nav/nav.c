#include "wend/nav/facts.h"

#include "nav_private.h"
#include "wend/base/error.h"
#include "wend/map/loan.h"

static void take_outcome(const Outcome *outcome, void *data) {
    Nav *nav = data;
    senses_settle(&nav->senses, nav_position(nav), outcome->shows_room);
    if (outcome->shows_room && nav_position(nav) != nav->preview->from)
        g_array_set_size(nav->preview->steps, 0);
    walker_outcome(&nav->walker, outcome);
}

static void hold_ids(Map *map, void *data) {
    const Nav *nav = data;
    const GArray *candidates = nav->tracker.locator.candidates;
    for (guint i = 0; i < candidates->len; i++)
        map_hold_id(map, g_array_index(candidates, RoomId, i));
    map_hold_id(map, nav->preview->from);
    for (guint i = 0; i < nav->preview->steps->len; i++)
        map_hold_id(map, g_array_index(nav->preview->steps, Step, i).to);
    GHashTableIter sensed;
    g_hash_table_iter_init(&sensed, nav->senses.rooms);
    for (void *key; g_hash_table_iter_next(&sensed, &key, NULL);)
        map_hold_id(map, GPOINTER_TO_UINT(key));
    walker_hold_ids(&nav->walker, map);
    context_hold_ids(nav->context);
}

Nav *nav_new(Context *context, const NavListener *listener) {
    Nav *nav = g_new0(Nav, 1);
    nav->context = context;
    nav->listener = *listener;
    nav->settings = (NavSettings){.learns = true,
                                  .retries = 12,
                                  .window = 6,
                                  .ban = 100 * SECOND,
                                  .looks = g_strsplit("look l", " ", 0)};
    nav->tracker = (Tracker){.context = context,
                             .settings = &nav->settings,
                             .listener = &nav->listener,
                             .outcome = take_outcome,
                             .data = nav};
    tracker_init(&nav->tracker);
    nav->walker = (Walker){.context = context,
                           .settings = &nav->settings,
                           .listener = &nav->listener,
                           .tracker = &nav->tracker};
    walker_init(&nav->walker);
    senses_init(&nav->senses);
    nav->preview = route_new();
    map_add_borrower(context_map(context), hold_ids, nav);
    return nav;
}

void nav_free(Nav *nav) {
    map_remove_borrower(context_map(nav->context), nav);
    walker_destroy(&nav->walker);
    tracker_destroy(&nav->tracker);
    senses_destroy(&nav->senses);
    route_free(nav->preview);
    g_strfreev(nav->settings.looks);
    g_strfreev(nav->settings.jumps);
    g_strfreev((char **)nav->settings.limits.allowed_commands);
    g_free(nav);
}

PlanOptions nav_plan_options(const Nav *nav) {
    return walker_plan_options(&nav->walker);
}

NavSettings *nav_settings(Nav *nav) {
    return &nav->settings;
}

static Reader *reader(Nav *nav) {
    nav->tracker.reader.now = context_now(nav->context);
    return &nav->tracker.reader;
}

void nav_line_begin(Nav *nav, const Line *line) {
    nav->line = line;
    reader_line_begin(reader(nav), line);
}

void nav_line_end(Nav *nav) {
    reader_line_end(&nav->tracker.reader, nav->line);
    nav->line = NULL;
}

void nav_prompt(Nav *nav, bool marked) {
    reader_prompt(reader(nav), marked);
}

void nav_read_end(Nav *nav) {
    const Answers *answers = &nav->tracker.answers;
    reader_read_end(reader(nav), answers_are_counted(answers) && answers_await_any(answers));
    walker_think(&nav->walker);
}

void nav_gmcp(Nav *nav, const char *package, const json_t *data) {
    reader_gmcp(reader(nav), package, data);
}

void nav_msdp(Nav *nav, const char *variable, const json_t *value) {
    msdp_room_set(&reader(nav)->msdp, variable, value);
}

void nav_typed(Nav *nav, const char *command) {
    if (nav_is_walking(nav) && !nav->walker.paused && nav->walker.hold != HOLD_SCRIPT &&
        tracker_classify(&nav->tracker, command) == SENT_MOVE)
        nav_stop(nav, "you moved");
}

void nav_sent(Nav *nav, const char *command) {
    tracker_sent(&nav->tracker, command ? command : "", (Ticket){0});
}

const char *nav_take_command(Nav *nav) {
    return walker_take_command(&nav->walker);
}

void nav_disconnected(Nav *nav) {
    reader(nav);
    tracker_reset(&nav->tracker);
    walker_finish(&nav->walker, WALK_FAILED, "the connection closed");
}

Micros nav_deadline(const Nav *nav) {
    const Micros listening =
        MIN(nav->tracker.reader.deadline, answers_deadline(&nav->tracker.answers));
    return MIN(listening, walker_deadline(&nav->walker));
}

void nav_tick(Nav *nav) {
    const Micros now = context_now(nav->context);
    if (now >= nav->tracker.reader.deadline)
        reader_time_out(reader(nav));
    answers_tick(&nav->tracker.answers, now);
    walker_tick(&nav->walker);
}

void nav_saw_title(Nav *nav, const char *title, const char *origin) {
    page_mark_title(&reader(nav)->page, title, origin);
}

void nav_saw_title_above(Nav *nav, const char *origin) {
    page_mark_title_above(&reader(nav)->page, origin);
}

const char *nav_saw_exits(Nav *nav, const char *list, const char *end) {
    return reader_exits(reader(nav), list, end);
}

void nav_saw_dark(Nav *nav) {
    reader_dark(reader(nav));
}

void nav_saw_id(Nav *nav, const char *id) {
    reader_id(reader(nav), id);
}

void nav_saw_thing(Nav *nav, const char *thing) {
    reader_thing(reader(nav), thing);
}

void nav_saw_things_below(Nav *nav) {
    reader_noise(reader(nav));
    reader(nav)->reading_things = true;
}

void nav_saw_noise(Nav *nav) {
    reader_noise(reader(nav));
}

void nav_saw_jump(Nav *nav) {
    reader_noise(reader(nav));
    reader(nav)->open.jumped = true;
}

void nav_saw_pager(Nav *nav, const char *closer) {
    g_free(nav->tracker.pager_closer);
    nav->tracker.pager_closer =
        answers_swallow_next(&nav->tracker.answers) ? NULL : g_strdup(closer);
}

void nav_saw_verdict(Nav *nav, const Verdict *verdict) {
    const bool is_within_reply = nav->line || reader_is_open(reader(nav));
    if (!is_within_reply && (verdict->kind == VERDICT_DONE || nav->walker.in_flight == 0)) {
        if (verdict->kind == VERDICT_LOST)
            nav_place(nav, NO_ROOM);
        walker_outcome(&nav->walker, &(Outcome){.verdict = verdict});
        return;
    }
    reader_verdict(reader(nav), verdict);
    if (!is_within_reply) {
        reader(nav)->open.marked = answers_are_counted(&nav->tracker.answers);
        reader_close(reader(nav));
    }
}

RoomId nav_position(const Nav *nav) {
    return locator_position(&nav->tracker.locator);
}

RoomList nav_candidates(const Nav *nav) {
    return locator_candidates(&nav->tracker.locator);
}

const char *nav_room_name(const Nav *nav) {
    return nav_room(nav).name;
}

RoomReport nav_room(const Nav *nav) {
    return tracker_report(&nav->tracker);
}

void nav_place(Nav *nav, RoomId room) {
    locator_place(&nav->tracker.locator, room);
    nav->tracker.in_transit = false;
    g_array_set_size(nav->preview->steps, 0);
    walker_replan(&nav->walker);
}

bool nav_set_space_title(Nav *nav, const char *space, Pattern *title) {
    Tracker *tracker = &nav->tracker;
    const bool had_one = space_titles_find(tracker->locator.titles, space);
    space_titles_put(tracker->locator.titles, space, title);
    // The player may be standing in it.
    if (title && tracker->shown && !cell_is_in(nav->context, nav_position(nav), space) &&
        cell_read(nav->context, space_titles_find(tracker->locator.titles, space), tracker->shown,
                  &(RoomId){0}))
        locator_observe(&tracker->locator, (Move){.is_look = true}, tracker->shown);
    walker_replan(&nav->walker);
    return had_one;
}

void nav_replan(Nav *nav) {
    walker_replan(&nav->walker);
}

void nav_maze_changed(Nav *nav) {
    tracker_maze_changed(&nav->tracker);
    g_array_set_size(nav->preview->steps, 0);
    walker_replan(&nav->walker);
}

void nav_start(Nav *nav, Goal *goal, const GError *error) {
    walker_finish(&nav->walker, WALK_STOPPED, "another walk began");
    g_array_set_size(nav->preview->steps, 0);
    if (goal)
        walker_start(&nav->walker, goal);
    else
        nav->listener.walk_ended(&(WalkReport){WALK_FAILED, nav_position(nav), error->message},
                                 nav->listener.data);
}

void nav_walk(Nav *nav, const char *target) {
    g_autoptr(GError) error = NULL;
    Goal *goal = goal_for_place(nav->context, target, &error);
    nav_start(nav, goal, error);
}

void nav_tour(Nav *nav, const char *set, const char *end) {
    g_autoptr(GError) error = NULL;
    Goal *goal = goal_for_tour(nav->context, set, end, &error);
    nav_start(nav, goal, error);
}

void nav_tour_stops(Nav *nav, const char *set, GArray *rooms) {
    g_autoptr(Goal) goal = goal_for_tour(nav->context, set, NULL, NULL);
    const RoomList stops = goal ? goal_unvisited(goal) : (RoomList){0};
    g_array_append_vals(rooms, stops.ids, stops.count);
}

void nav_stop(Nav *nav, const char *reason) {
    g_array_set_size(nav->preview->steps, 0);
    walker_stop(&nav->walker, reason);
}

void nav_pause(Nav *nav, bool paused) {
    nav->walker.paused = paused && nav_is_walking(nav);
}

bool nav_is_walking(const Nav *nav) {
    return nav->walker.goal && !nav->walker.stop_reason;
}

const char *nav_walk_target(const Nav *nav) {
    return nav_is_walking(nav) ? goal_name(nav->walker.goal) : NULL;
}

const Route *nav_preview(Nav *nav, const char *target, GError **error) {
    context_reclaim_ids(nav->context);
    g_autoptr(Goal) goal = goal_for_place(nav->context, target, error);
    const RoomId here = nav_position(nav);
    const PlanOptions options = walker_plan_options(&nav->walker);
    g_array_set_size(nav->preview->steps, 0);
    g_array_set_size(nav->preview->runs, 0);
    nav->preview->cost = 0;
    if (!goal)
        return NULL;
    if (!here) {
        fail(error, "I do not know where you are; look, or tell me with #map here KEY");
        return NULL;
    }
    if (goal_plan(goal, here, &options, true, nav->preview) != GOAL_NO_WAY)
        return nav->preview;
    g_autofree char *reason = goal_explain(goal, here, &options);
    fail(error, "%s", reason);
    return NULL;
}

const Step *nav_route(const Nav *nav, RoomId *from, uint32_t *count) {
    const Walker *walker = &nav->walker;
    const bool walking = nav_is_walking(nav) && nav->preview->steps->len == 0;
    const GArray *steps = walking ? walker->steps : nav->preview->steps;
    const guint done = walking ? walker->done : 0;
    *count = steps->len - done;
    *from = done > 0  ? g_array_index(steps, Step, done - 1).to
            : walking ? walker->from
                      : nav->preview->from;
    return *count > 0 ? &g_array_index(steps, Step, done) : NULL;
}

RouteRest nav_route_rest(const Nav *nav) {
    RoomId from;
    uint32_t count;
    const Route *route = nav->preview->steps->len > 0 ? nav->preview : nav->walker.plan;
    if (!nav_route(nav, &from, &count) || route->runs->len == 0)
        return (RouteRest){0};
    RouteRest rest = {route_end(route)};
    // Leaves room for the caller to add the steps.
    for (guint i = 0; i < route->runs->len; i++)
        rest.steps +=
            MIN(g_array_index(route->runs, StepRun, i).count, UINT64_MAX - count - rest.steps);
    return rest;
}
