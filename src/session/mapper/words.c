// The map in words, for screen readers: plain sentences, and no signs.
#include "mapper.h"

#include "wend/map/record.h"

enum {
    NEARBY_STEPS = 6,
    MOST_LISTED = 5
};

static void append_count(GString *text, uint64_t count, const char *noun) {
    g_string_append_printf(text, "%" G_GUINT64_FORMAT " %s%s", count, noun, count == 1 ? "" : "s");
}

static void append_name(GString *text, const Context *context, RoomId id) {
    const Room *room = context_room(context, id);
    g_string_append(text, room && *room->name ? room->name : map_key(context_map(context), id));
}

static const char *way_name(const Way *way) {
    return way->direction ? direction_long_name(way->direction) : way->command;
}

// An exit not yet explored may well be the way back.
static bool is_one_way(const Context *context, RoomId from, Exit exit) {
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(Exit));
    context_exits(context, exit.to, exits);
    for (guint i = 0; i < exits->len; i++) {
        Exit back = g_array_index(exits, Exit, i);
        if (back.to == from ||
            (back.to == NO_ROOM && back.way->direction == direction_opposite(exit.way->direction)))
            return false;
    }
    return true;
}

static void append_exit(GString *text, const Context *context, RoomId from, Exit exit) {
    g_string_append_printf(text, "\n%s: ", way_name(exit.way));
    if (exit.to == NO_ROOM)
        g_string_append(text, "not explored");
    else
        append_name(text, context, exit.to);
    if (exit.way->flags & WAY_DOOR || *exit.way->opener)
        g_string_append(text, ", through a door");
    if (context_room(context, exit.to) && is_one_way(context, from, exit))
        g_string_append(text, ", one way");
    Micros until = context_banned_until(context, from, exit.to);
    if (until != 0)
        g_string_append(text, ", blocked");
    if (until != 0 && until != NEVER) {
        g_string_append(text, " for ");
        append_count(text, (uint32_t)((until - context_now(context) + SECOND - 1) / SECOND),
                     "second");
    }
    g_string_append_c(text, '.');
}

static void append_nearby(GString *text, Context *context, RoomId from) {
    const PlanOptions on_foot = {.no_shortcuts = true};
    g_autoptr(GArray) near = room_ids_new();
    g_autoptr(GPtrArray) markers = g_ptr_array_new();
    g_autoptr(Route) route = route_new();
    plan_dilate(context, (RoomList){&from, 1}, NEARBY_STEPS, &on_foot, near);
    for (guint i = 0, listed = 0; i < near->len && listed < MOST_LISTED; i++) {
        RoomId room = g_array_index(near, RoomId, i);
        g_ptr_array_set_size(markers, 0);
        map_records_at(context_map(context), RECORD_MARKER, room, markers);
        if (room == from || markers->len == 0 ||
            !plan_nearest(context, (RoomList){&from, 1}, (RoomList){&room, 1}, &on_foot, route))
            continue;
        g_string_append_printf(text, "\nMarker %s is ", ((const Record *)markers->pdata[0])->key);
        append_count(text, route->steps->len, "step");
        g_string_append_printf(text, " away, starting %s.",
                               way_name(g_array_index(route->steps, Step, 0).way));
        listed++;
    }
}

static void append_surroundings(GString *text, Context *context, RoomId id) {
    g_autofree char *name = describe_room(context, id);
    const Room *room = context_room(context, id);
    g_string_append(text, name);
    if (room && *room->group)
        g_string_append_printf(text, ", in %s", room->group);
    g_string_append_c(text, '.');
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(Exit));
    context_exits(context, id, exits);
    for (guint i = 0; i < exits->len; i++)
        if (!(g_array_index(exits, Exit, i).way->flags & WAY_STALE))
            append_exit(text, context, id, g_array_index(exits, Exit, i));
    append_nearby(text, context, id);
}

static void append_doubt(GString *text, const Context *context, RoomList candidates) {
    if (candidates.count == 0) {
        g_string_append(text, "You are in no room that I know. Look around, or say #map here KEY.");
        return;
    }
    g_string_append(text, "I am unsure where you are: ");
    append_count(text, candidates.count, "candidate");
    g_string_append_c(text, '.');
    for (uint32_t i = 0; i < MIN(candidates.count, MOST_LISTED); i++) {
        g_autofree char *name = describe_room(context, candidates.ids[i]);
        g_string_append_printf(text, "\nPerhaps %s.", name);
    }
}

static void append_route(GString *text, const Context *context, const Nav *nav) {
    RoomId from;
    uint32_t count;
    const Step *steps = nav_route(nav, &from, &count);
    if (count == 0)
        return;
    g_string_append(text, "\nThe route to ");
    const RouteRest rest = nav_route_rest(nav);
    append_name(text, context, rest.end ? rest.end : steps[count - 1].to);
    g_string_append(text, " has ");
    append_count(text, count + rest.steps, "step");
    g_string_append_printf(text, ", starting %s.", way_name(steps[0].way));
}

static bool run_words(const Call *call, GError **error) {
    Context *context = session_context(call->session);
    const Nav *nav = session_nav(call->session);
    RoomId room = nav_position(nav);
    if (call->count > 0 && !find_place(call, call->words[0], &room, error))
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    if (room == NO_ROOM)
        append_doubt(text, context, nav_candidates(nav));
    else
        append_surroundings(text, context, room);
    if (call->count == 0)
        append_route(text, context, nav);
    session_notice(call->session, "%s", text->str);
    return true;
}

static const Command commands[] = {
    {.name = "map words",
     .usage = "[ROOM]",
     .summary = "Describe your surroundings, or a room's, in words",
     .help = "It tells where each exit leads, the nearest markers and the route, without signs, "
             "for a screen reader.",
     .example = "#map words",
     .most = 1,
     .takes_rest = true,
     .run = run_words},
    {0},
};

const Extension words_extension = {.commands = commands};
