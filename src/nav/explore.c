#include "wend/nav/explore.h"

#include "nav_private.h"
#include "wend/base/error.h"

ExploreWeights *nav_explore_weights(Nav *nav) {
    return &nav->senses.weights;
}

void nav_explore(Nav *nav, ExploreLimits limits) {
    g_autoptr(GError) error = NULL;
    if (nav->settings.learns || fail(&error, "exploring needs #set learn on"))
        nav_start(nav,
                  goal_for_explorer(nav->context, explorer_new(nav->context, &nav->senses, limits)),
                  NULL);
    else
        nav_start(nav, NULL, error);
}

void nav_explore_scores(Nav *nav, guint most, GArray *scores) {
    const RoomId here = nav_position(nav);
    g_array_set_size(scores, 0);
    if (!here)
        return;
    const PlanOptions options = walker_plan_options(&nav->walker);
    Explorer *running = nav->walker.goal ? goal_explorer(nav->walker.goal) : NULL;
    Explorer *explorer =
        running ? running : explorer_new(nav->context, &nav->senses, (ExploreLimits){0});
    if (!running)
        explorer_visit(explorer, here);
    explorer_rank(explorer, here, &options, most, scores);
    if (!running)
        explorer_free(explorer);
}

// Within a reply, the room that it shows is not known yet.
static RoomId room_meant(Nav *nav, RoomId room) {
    return room || nav->line || reader_is_open(&nav->tracker.reader) ? room : nav_position(nav);
}

void nav_sense_level(Nav *nav, int level) {
    nav->senses.version += nav->senses.level != level;
    nav->senses.level = level;
}

void nav_sense_monster(Nav *nav, RoomId room, int level, bool is_boss) {
    senses_add_monster(&nav->senses, room_meant(nav, room), level, is_boss);
}

void nav_sense_loot(Nav *nav, RoomId room, int value) {
    senses_add_loot(&nav->senses, room_meant(nav, room), value);
}

void nav_sense_nothing(Nav *nav, RoomId room) {
    senses_forget(&nav->senses, room ? room : nav_position(nav));
}
