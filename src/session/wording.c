#include "wend/session/wording.h"

#include "wend/map/plan.h"

#include <string.h>

enum {
    LEG_LIMIT = 12 // straight stretches of a route that are worth listening to
};

const char *room_label(const Context *context, RoomId id) {
    if (id == NO_ROOM)
        return "an unknown room";
    const Room *room = context_room(context, id);
    return room && *room->name ? room->name : map_key(context_map(context), id);
}

char *ban_in_words(const Context *context, RoomId from, RoomId to) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Blocked from %s to %s", room_label(context, from),
                    room_label(context, to));
    const Micros until = context_banned_until(context, from, to);
    if (until != 0 && until != NEVER)
        g_string_append_printf(text, "; avoiding it for %d s",
                               (int)((until - context_now(context) + SECOND - 1) / SECOND));
    return g_string_free(g_string_append_c(text, '.'), false);
}

char *walk_in_words(const Context *context, const WalkReport *walk) {
    GString *text = g_string_new(NULL);
    if (walk->result == WALK_ARRIVED)
        g_string_printf(text, "Arrived at %s", room_label(context, walk->room));
    else
        g_string_assign(text, walk->result == WALK_FAILED ? "Walk failed" : "Walk stopped");
    if (walk->reason && *walk->reason)
        g_string_append_printf(text, ": %s", walk->reason);
    if (walk->unvisited.count > 0)
        g_string_append_printf(text, " (%u not visited)", walk->unvisited.count);
    return g_string_free(text, false);
}

static RoomId append_marker(const Context *context, const char *marker, const char *subject,
                            GString *text) {
    const RoomId cell = context_marker(context, marker);
    const char *place = cell == NO_ROOM ? NULL : strchr(map_key(context_map(context), cell), ':');
    if (place)
        g_string_append_printf(text, " %s at %s.", subject, place + 1);
    return cell;
}

static const char *command_at(const Route *route, unsigned step) {
    return g_array_index(route->steps, Step, step).way->command;
}

static void append_legs(const Route *route, GString *text) {
    unsigned step = 0;
    for (unsigned leg = 0; leg < LEG_LIMIT && step < route->steps->len; leg++) {
        const unsigned first = step;
        while (step < route->steps->len &&
               g_str_equal(command_at(route, step), command_at(route, first)))
            step++;
        g_string_append_printf(text, "%s %u %s", leg ? "," : ":", step - first,
                               command_at(route, first));
    }
    g_string_append(text, step < route->steps->len ? ", and on." : ".");
}

char *maze_in_words(Context *context, int width, int height) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "A maze, %d wide and %d high.", width, height);
    const RoomId you = append_marker(context, "maze:you", "You are", text);
    const RoomId entry = append_marker(context, "maze:entry", "The entry is", text);
    const RoomId goal = append_marker(context, "maze:exit", "The exit is", text);
    const RoomId start = you != NO_ROOM ? you : entry;
    if (start == NO_ROOM || goal == NO_ROOM || start == goal)
        return g_string_free(text, false);
    g_autoptr(Route) route = route_new();
    if (plan_nearest(context, (RoomList){&start, 1}, (RoomList){&goal, 1}, &(PlanOptions){0},
                     route)) {
        g_string_append_printf(text, " The way there takes %u step%s", route->steps->len,
                               route->steps->len == 1 ? "" : "s");
        append_legs(route, text);
        g_string_append(text, " #walk maze:exit walks it.");
    } else {
        g_string_append(text, " No way leads there.");
    }
    return g_string_free(text, false);
}
