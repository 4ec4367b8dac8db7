#include "explorer.h"

#include <math.h>

#include "fit.h"
#include "mapper.h"
#include "spots.h"
#include "wend/map/loan.h"
#include "wend/map/space.h"

enum {
    // New rooms in a row that look like known ones, or computed rooms, after which a place is taken
    // to be endless.
    MOST_ALIKE = 300,
    MOST_RANKED = 200000,
    REPORTED_ROOMS = 5,
};

// The slack of an exit that closes a loop, on the scale of spots_slack.
enum {
    LOOP_SLACK = 10,
    STRANDED_BY_STEP = -2,
    USUAL_GAP = 2,
    WIDEST_GAP = 6
};

typedef struct {
    Offset at;  // by counting steps; set once it is visited
    int radius; // the fewest steps that we have taken to it from the start
    bool is_visited;
    bool is_endless;
    GPtrArray *tried, *refused; // commands, which the map owns
} Notes;

struct Explorer {
    Context *context;
    const Senses *senses;
    char *area;
    int radius, most_steps, steps;
    guint computed_rooms; // visited

    GHashTable *notes; // RoomId -> Notes
    Spots spots;
    guint twins_in_a_row;
    RoomId here, left, target;
    Direction heading; // of the step last planned
    uint64_t known;    // the versions of the context and the senses when `target` was chosen
    GArray *exits;
};

static void notes_free(void *data) {
    Notes *notes = data;
    g_ptr_array_unref(notes->tried);
    g_ptr_array_unref(notes->refused);
    g_free(notes);
}

Explorer *explorer_new(Context *context, const Senses *senses, ExploreLimits limits) {
    Explorer *explorer = g_new(Explorer, 1);
    *explorer = (Explorer){.context = context,
                           .senses = senses,
                           .area = g_strdup(limits.area),
                           .radius = limits.radius,
                           .most_steps = limits.steps,
                           .notes = g_hash_table_new_full(NULL, NULL, NULL, notes_free),
                           .exits = g_array_new(FALSE, FALSE, sizeof(Exit))};
    spots_init(&explorer->spots);
    return explorer;
}

void explorer_free(Explorer *explorer) {
    g_free(explorer->area);
    g_hash_table_unref(explorer->notes);
    spots_clear(&explorer->spots);
    g_array_unref(explorer->exits);
    g_free(explorer);
}

void explorer_hold_ids(const Explorer *explorer, Map *map) {
    GHashTableIter noted;
    g_hash_table_iter_init(&noted, explorer->notes);
    for (void *key; g_hash_table_iter_next(&noted, &key, NULL);)
        map_hold_id(map, GPOINTER_TO_UINT(key));
    map_hold_id(map, explorer->target);
}

static Notes *find_notes(const Explorer *explorer, RoomId room) {
    return g_hash_table_lookup(explorer->notes, GUINT_TO_POINTER(room));
}

static Notes *notes_on(Explorer *explorer, RoomId room) {
    if (!find_notes(explorer, room)) {
        const Notes blank = {.tried = g_ptr_array_new(), .refused = g_ptr_array_new()};
        g_hash_table_insert(explorer->notes, GUINT_TO_POINTER(room),
                            g_memdup2(&blank, sizeof blank));
    }
    return find_notes(explorer, room);
}

static bool is_one_too_many(Explorer *explorer, const Room *room) {
    if (context_is_temporary(explorer->context, room->id))
        return ++explorer->computed_rooms > MOST_ALIKE;
    const bool is_twin = (mapper_may_be_twin(room) || !*room->name) && !*room->details->game_id;
    explorer->twins_in_a_row = is_twin ? explorer->twins_in_a_row + 1 : 0;
    return explorer->twins_in_a_row > MOST_ALIKE;
}

void explorer_visit(Explorer *explorer, RoomId room) {
    if (room == explorer->here)
        return;
    const Notes *before = find_notes(explorer, explorer->here);
    Notes *notes = notes_on(explorer, room);
    const int radius = before ? before->radius + 1 : 0;
    notes->radius = notes->is_visited ? MIN(notes->radius, radius) : radius;
    if (!notes->is_visited) {
        notes->at = before ? offset_moved(before->at, explorer->heading) : (Offset){0};
        notes->is_endless = is_one_too_many(explorer, context_room(explorer->context, room));
        spots_add(&explorer->spots, notes->at, room);
    }
    notes->is_visited = true;
    explorer->steps += explorer->here != NO_ROOM;
    explorer->left = explorer->here;
    explorer->here = room;
    if (room == explorer->target)
        explorer->target = NO_ROOM;
}

void explorer_note_exit(Explorer *explorer, RoomId room, const Way *way, bool refused) {
    Notes *notes = notes_on(explorer, room);
    g_ptr_array_add(refused ? notes->refused : notes->tried, (char *)way->command);
    explorer->target = NO_ROOM;
}

static bool is_noted(GPtrArray *commands, const Way *way) {
    return g_ptr_array_find_with_equal_func(commands, way->command, g_str_equal, NULL);
}

// Sets `exits` to the room's unmapped exits that a walk could take.
static void find_unmapped(Explorer *explorer, RoomId room) {
    GArray *exits = explorer->exits;
    context_exits(explorer->context, room, exits);
    guint kept = 0;
    for (guint i = 0; i < exits->len; i++) {
        const Exit exit = g_array_index(exits, Exit, i);
        if (!context_room(explorer->context, exit.to) && !exit.way->scripted &&
            !(exit.way->flags & WAY_STALE) && way_is_open(explorer->context, exit.way))
            g_array_index(exits, Exit, kept++) = exit;
    }
    g_array_set_size(exits, kept);
}

static void find_untried(Explorer *explorer, RoomId room) {
    find_unmapped(explorer, room);
    const Notes *notes = find_notes(explorer, room);
    for (guint i = explorer->exits->len; notes && i-- > 0;) {
        const Way *way = g_array_index(explorer->exits, Exit, i).way;
        if (is_noted(notes->tried, way) || is_noted(notes->refused, way))
            g_array_remove_index(explorer->exits, i);
    }
}

static guint count_untried(Explorer *explorer, RoomId room) {
    find_untried(explorer, room);
    return explorer->exits->len;
}

static bool is_in_area(const Explorer *explorer, RoomId id) {
    return !explorer->area ||
           g_str_equal(context_room(explorer->context, id)->group, explorer->area);
}

// Why the room's exits are left alone, or NULL.
static const char *restraint(const Explorer *explorer, RoomId room, int distance) {
    const Notes *notes = find_notes(explorer, room), *here = find_notes(explorer, explorer->here);
    const bool is_visited = notes && notes->is_visited;
    const int radius = is_visited ? notes->radius : distance + (here ? here->radius : 0);
    if (senses_fear(explorer->senses, room))
        return "a monster is too strong";
    if (!is_in_area(explorer, room))
        return "it is outside the area";
    if (explorer->radius && radius >= explorer->radius)
        return "it is at the edge of the radius";
    return notes && notes->is_endless ? "the place seems endless" : NULL;
}

// False if nothing draws the player there.
static bool score_room(Explorer *explorer, RoomScore *score) {
    const ExploreWeights *weights = &explorer->senses->weights;
    const Notes *notes = find_notes(explorer, score->room);
    const bool is_visited = notes && notes->is_visited;
    // A computed room has no unmapped exit, but is as unknown as one until it is seen.
    const bool is_unseen = !is_visited && context_is_temporary(explorer->context, score->room) &&
                           explorer->computed_rooms < MOST_ALIKE;
    const int untried = (int)count_untried(explorer, score->room) + is_unseen;
    senses_score(explorer->senses, score);
    const bool lures = !is_visited && score->monsters + score->loot > 0;
    if ((untried == 0 && !lures) ||
        restraint(explorer, score->room, score->distance - (untried == 0 || is_unseen)))
        return false;
    score->steps = -weights->step * score->distance;
    // A walk through every exit must begin or end at a room with an odd number of them left.
    score->exits = untried > 0 ? weights->exit + untried % 2 : 0;
    score->left = score->room == explorer->left ? -weights->left : 0;
    score->total = score->steps + score->exits + score->monsters + score->loot + score->left;
    return true;
}

// Of equal scores the nearer room is better, and then the one that the map has had for less time.
static int compare_scores(const void *a, const void *b) {
    const RoomScore *first = a, *second = b;
    if (first->total != second->total)
        return first->total > second->total ? -1 : 1;
    if (first->distance != second->distance)
        return first->distance < second->distance ? -1 : 1;
    return (first->room < second->room) - (first->room > second->room);
}

// Sets `ring` to the rooms one step beyond it that have not been reached, and are not feared.
static void widen(Explorer *explorer, GArray *ring, GHashTable *reached,
                  const PlanOptions *options) {
    g_autoptr(GArray) near = room_ids_new();
    // Past a computed room that we have not seen there are others without end.
    for (guint i = ring->len; g_hash_table_size(reached) > 1 && i-- > 0;) {
        const RoomId room = g_array_index(ring, RoomId, i);
        if (!find_notes(explorer, room) && context_is_computed(explorer->context, room))
            g_array_remove_index(ring, i);
    }
    plan_dilate(explorer->context, room_list(ring), 1, options, near);
    g_array_set_size(ring, 0);
    for (guint i = 0; i < near->len; i++) {
        const RoomId room = g_array_index(near, RoomId, i);
        if (g_hash_table_add(reached, GUINT_TO_POINTER(room)) &&
            !senses_fear(explorer->senses, room))
            g_array_append_val(ring, room);
    }
}

// Rings too far out to beat the best `most` so far are not scored, which changes no result.
void explorer_rank(Explorer *explorer, RoomId from, const PlanOptions *options, guint most,
                   GArray *scores) {
    const ExploreWeights *weights = &explorer->senses->weights;
    const int ceiling = weights->exit + 1 + senses_best_lure(explorer->senses);
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) ring = room_ids_new();
    g_array_append_val(ring, from);
    g_hash_table_add(reached, GUINT_TO_POINTER(from));
    g_array_set_size(scores, 0);
    for (int distance = 0; ring->len > 0 && g_hash_table_size(reached) < MOST_RANKED; distance++) {
        if (scores->len == most &&
            g_array_index(scores, RoomScore, most - 1).total >= ceiling - weights->step * distance)
            break;
        for (guint i = 0; i < ring->len; i++) {
            RoomScore score = {.room = g_array_index(ring, RoomId, i), .distance = distance};
            if (score_room(explorer, &score))
                g_array_append_val(scores, score);
        }
        g_array_sort(scores, compare_scores);
        g_array_set_size(scores, MIN(scores->len, most));
        widen(explorer, ring, reached, options);
    }
}

// The steps from a room to the nearest other with an untried exit, leaving the player's out.
static int gap_around(Explorer *explorer, RoomId room, const PlanOptions *options) {
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) ring = room_ids_new();
    g_array_append_val(ring, room);
    g_hash_table_add(reached, GUINT_TO_POINTER(room));
    for (int gap = 1; gap < WIDEST_GAP; gap++) {
        widen(explorer, ring, reached, options);
        for (guint i = 0; i < ring->len; i++) {
            const RoomId other = g_array_index(ring, RoomId, i);
            if (other != explorer->here && count_untried(explorer, other) > 0)
                return gap;
        }
    }
    return WIDEST_GAP;
}

// How well an exit can wait. One that closes a loop can, unless it is the last of a remote room.
static double slack(Explorer *explorer, Offset at, Direction direction,
                    const PlanOptions *options) {
    const Offset spot = offset_moved(at, direction);
    const RoomId known = spots_room(&explorer->spots, spot);
    if (!context_room(explorer->context, known))
        return spots_slack(&explorer->spots, explorer->context, at, spot);
    if (count_untried(explorer, known) != 1)
        return LOOP_SLACK;
    return LOOP_SLACK + STRANDED_BY_STEP * (gap_around(explorer, known, options) - USUAL_GAP);
}

static bool plan_exit(Explorer *explorer, RoomId from, const PlanOptions *options, Route *route) {
    find_untried(explorer, from);
    g_autoptr(GArray) exits = g_array_copy(explorer->exits);
    const Offset at = notes_on(explorer, from)->at;
    const Way *best = NULL;
    double least = INFINITY;
    for (guint i = 0; i < exits->len; i++) {
        const Way *way = g_array_index(exits, Exit, i).way;
        const double its_slack = slack(explorer, at, way->direction, options);
        best = its_slack < least ? way : best;
        least = MIN(least, its_slack);
    }
    if (best)
        g_array_append_vals(g_array_set_size(route->steps, 0), &(Step){best, NO_ROOM, best->cost},
                            1);
    return best;
}

// The planner is told of feared rooms for this one search, as rooms to avoid.
static bool plan_way(Explorer *explorer, RoomId from, RoomId to, const PlanOptions *options,
                     Route *route) {
    static const char fear_set[] = "explore";
    GHashTableIter sensed;
    g_hash_table_iter_init(&sensed, explorer->senses->rooms);
    for (void *key; g_hash_table_iter_next(&sensed, &key, NULL);)
        if (key && GPOINTER_TO_UINT(key) != from &&
            senses_fear(explorer->senses, GPOINTER_TO_UINT(key)))
            context_avoid(explorer->context, GPOINTER_TO_UINT(key), (Lease){.set = fear_set});
    const bool found =
        plan_nearest(explorer->context, (RoomList){&from, 1}, (RoomList){&to, 1}, options, route);
    context_drop_set(explorer->context, fear_set);
    g_array_set_size(route->steps, MIN(route->steps->len, 1));
    return found && route->steps->len > 0;
}

static uint64_t knowledge(const Explorer *explorer) {
    return map_version(context_map(explorer->context)) + explorer->senses->version;
}

static bool plan_step(Explorer *explorer, RoomId from, const PlanOptions *options, Route *route) {
    // The way that we came is the one way out of a monster's room known to be safe.
    if (senses_fear(explorer->senses, from) && explorer->left &&
        plan_way(explorer, from, explorer->left, options, route))
        return true;
    // An untried exit on the way is progress, so turning aside for one cannot become pacing.
    if (explorer->target && explorer->known == knowledge(explorer) &&
        !score_room(explorer, &(RoomScore){.room = from}) &&
        plan_way(explorer, from, explorer->target, options, route))
        return true;
    g_autoptr(GArray) best = g_array_new(FALSE, FALSE, sizeof(RoomScore));
    explorer_rank(explorer, from, options, 1, best);
    if (best->len == 0)
        return false;
    explorer->target = g_array_index(best, RoomScore, 0).room;
    explorer->known = knowledge(explorer);
    return explorer->target == from ? plan_exit(explorer, from, options, route)
                                    : plan_way(explorer, from, explorer->target, options, route);
}

static bool is_out_of_steps(const Explorer *explorer) {
    return explorer->most_steps && explorer->steps >= explorer->most_steps;
}

bool explorer_plan(Explorer *explorer, RoomId from, const PlanOptions *options, Route *route) {
    if (is_out_of_steps(explorer) || !plan_step(explorer, from, options, route))
        return false;
    explorer->heading = g_array_index(route->steps, Step, 0).way->direction;
    return true;
}

static const char *why_left(Explorer *explorer, RoomId room) {
    const char *restrained = restraint(explorer, room, 0);
    find_untried(explorer, room);
    if (restrained || explorer->exits->len == 0)
        return restrained ? restrained : "the game refused";
    return is_out_of_steps(explorer) ? "the steps ran out" : "no safe way leads there";
}

char *explorer_report(Explorer *explorer, GArray *rooms) {
    GHashTableIter visited;
    g_hash_table_iter_init(&visited, explorer->notes);
    for (void *key; g_hash_table_iter_next(&visited, &key, NULL);) {
        const RoomId room = GPOINTER_TO_UINT(key);
        find_unmapped(explorer, room);
        if (explorer->exits->len > 0)
            g_array_append_val(rooms, room);
    }
    sort_room_ids(rooms, 0);
    GString *report =
        g_string_new(explorer->computed_rooms >= MOST_ALIKE         ? "the place seems endless"
                     : is_out_of_steps(explorer) && rooms->len == 0 ? "the steps ran out"
                                                                    : "");
    for (guint i = 0; i < MIN(rooms->len, REPORTED_ROOMS); i++) {
        const Room *room = context_room(explorer->context, g_array_index(rooms, RoomId, i));
        g_string_append(report, report->len > 0 ? "; " : "left ");
        find_unmapped(explorer, room->id);
        for (guint e = 0; e < explorer->exits->len; e++)
            g_string_append_printf(report, "%s%s", e > 0 ? ", " : "",
                                   g_array_index(explorer->exits, Exit, e).way->command);
        g_string_append_printf(report, " from %s (%s): %s", room->name, room->key,
                               why_left(explorer, room->id));
    }
    if (rooms->len > REPORTED_ROOMS)
        g_string_append_printf(report, "; and exits from %u more rooms",
                               rooms->len - REPORTED_ROOMS);
    return g_string_free(report, report->len == 0);
}
