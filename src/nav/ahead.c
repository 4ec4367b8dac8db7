#include "ahead.h"

#include "fit.h"
#include "wend/map/space.h"

static bool opens_door(const char *part) {
    return g_str_has_prefix(part, "open ");
}

// One move, perhaps after opening its door. Any other command may work where we do not expect it.
static bool is_plain_move(const Way *way) {
    for (uint32_t i = 0; i + 1 < way->part_count; i++)
        if (!opens_door(way->parts[i]))
            return false;
    return direction_parse(way_last_part(way)) != DIR_NONE;
}

static bool has_part(const Way *way, const char *command) {
    for (uint32_t i = 0; i < way->part_count; i++)
        if (commands_equal(way->parts[i], command))
            return true;
    return false;
}

static bool travels_alone(const Way *way) {
    return way->alone || way->scripted;
}

// Whether what follows the step is known well enough to send more behind it.
static bool may_be_followed(const Context *context, const Step *step) {
    const Tag trapped = {"trap", 1};
    const Room *reached = context_room(context, step->to);
    return !travels_alone(step->way) && !(step->way->flags & WAY_GUESSED) && reached &&
           !conditions_hold((Tags){&trapped, 1}, reached->tags);
}

// The map lists every exit of a room, except in the dark, in a space, and where a maze is entered
// or left.
static bool may_have_unknown_exits(const Context *context, RoomId id) {
    const Room *room = context_room(context, id);
    if (!room || !context_is_temporary(context, id))
        return !room || !*room->name;
    return context_is_computed(context, id) || id == context_marker(context, "maze:entry") ||
           id == context_marker(context, "maze:exit");
}

// Whether `command`, sent to a player stuck before `stuck`, could only repeat that step.
static bool is_harmless(const Context *context, RoomId room, const Step *stuck, const char *command,
                        GArray *exits) {
    if (way_is_taken_by(stuck->way, command))
        return true;
    if (may_have_unknown_exits(context, room))
        return false;
    for (int shortcuts = 0; shortcuts < 2; shortcuts++) {
        (shortcuts ? context_shortcuts : context_exits)(context, room, exits);
        for (guint i = 0; i < exits->len; i++) {
            const Exit exit = g_array_index(exits, Exit, i);
            if (exit.to != room && has_part(exit.way, command))
                return false;
        }
    }
    return true;
}

bool may_send_ahead(const Context *context, RoomId from, const Step *steps, guint count) {
    const Way *way = steps[count - 1].way;
    if (travels_alone(way) || !is_plain_move(way))
        return false;
    g_autoptr(GArray) exits = g_array_new(FALSE, FALSE, sizeof(Exit));
    for (guint i = 0; i + 1 < count; from = steps[i++].to) {
        const bool is_one_move = way_is_taken_by(steps[i].way, way_last_part(steps[i].way));
        if (!is_one_move || !may_be_followed(context, &steps[i]) ||
            !is_harmless(context, from, &steps[i], way_last_part(way), exits))
            return false;
    }
    return true;
}
