// One character's sense of place: it watches what is sent and shown, knows where the player is,
// grows the map, and walks. The time is the context's (context_advance).
#pragma once

#include <jansson.h>

#include "wend/map/plan.h"
#include "wend/text/line.h"

typedef struct Nav Nav;
typedef struct Pattern Pattern;

// A room as the game showed it.
typedef struct {
    RoomId room; // NO_ROOM while unsure
    const char *name;
    const char *const *exits;  // NULL-terminated; directions by their long names
    const char *const *things; // NULL-terminated
} RoomReport;

typedef enum {
    WALK_ARRIVED,
    WALK_FAILED,
    WALK_STOPPED
} WalkResult;

typedef struct {
    WalkResult result;
    RoomId room;        // where the player is; NO_ROOM while unsure
    const char *reason; // on arrival NULL, unless an exploration has left something
    RoomList unvisited;
} WalkReport;

// A listener must not call back into the Nav, except to ask, or to pause when blocked.
typedef struct {
    void (*room)(const RoomReport *report, void *data);
    void (*blocked)(RoomId from, RoomId to, void *data);
    void (*walk_ended)(const WalkReport *report, void *data);
    void (*notice)(const char *text, void *data);
    // Whether some script takes over the scripted exit `command`, and the call to do so.
    bool (*handles_exit)(const char *command, void *data);
    void (*take_exit)(const char *command, RoomId from, RoomId to, void *data);
    void *data;
} NavListener;

Nav *nav_new(Context *context, const NavListener *listener);
void nav_free(Nav *nav);

// How the Nav behaves. The session's settings fill it in; it owns the strings.
typedef struct {
    bool learns;
    bool marks_answers; // the game ends answers, and nothing else, with GA or EOR
    bool waits_for_bans;
    int retries;
    int window; // the most steps on their way at once
    Micros ban;
    char **looks; // commands that show the room again; the walker sends the first
    char **jumps; // commands that lead elsewhere by no exit
    PlanOptions limits;
} NavSettings;

NavSettings *nav_settings(Nav *nav);
// What a walk plans with: the limits, and no scripted exit that lacks a handler.
PlanOptions nav_plan_options(const Nav *nav);

// What passes between the player and the game.

// Brackets the triggers that a complete line fires, gagged or not.
void nav_line_begin(Nav *nav, const Line *line);
void nav_line_end(Nav *nav);
// After a prompt's triggers. `marked` means that it ended in GA or EOR.
void nav_prompt(Nav *nav, bool marked);
// All that one read from the game held has been handled.
void nav_read_end(Nav *nav);
// `data` may be NULL.
void nav_gmcp(Nav *nav, const char *package, const json_t *data);
void nav_msdp(Nav *nav, const char *variable, const json_t *value);
// The player typed a command for the game. A move ends the walk.
void nav_typed(Nav *nav, const char *command);
// A command left for the game, other than through nav_take_command. NULL for a password.
void nav_sent(Nav *nav, const char *command);
// The walker's next command, or NULL. Call it only when a command can leave at once, and send it.
const char *nav_take_command(Nav *nav);
void nav_disconnected(Nav *nav);
// When nav_tick is next due, or NEVER.
Micros nav_deadline(const Nav *nav);
void nav_tick(Nav *nav);

// Where the player is.

// NO_ROOM while unsure.
RoomId nav_position(const Nav *nav);
// The rooms that the player may be in; none when lost.
RoomList nav_candidates(const Nav *nav);
// The title last shown, or "".
const char *nav_room_name(const Nav *nav);
// The room last shown; its `room` is where the player is now. Valid until the next one.
RoomReport nav_room(const Nav *nav);
// NO_ROOM forgets the position.
void nav_place(Nav *nav, RoomId room);
// Says how the rooms of a lattice or grid are titled; NULL for not at all. Whether they were
// before.
bool nav_set_space_title(Nav *nav, const char *space, Pattern *title);
// maze_install has run. Places the player if the diagram shows them; a walk under way replans.
void nav_maze_changed(Nav *nav);
// The settings' limits have changed: a walk under way plans its unsent steps again.
void nav_replan(Nav *nav);

// Walking. Each walk ends with exactly one walk_ended; a new walk stops the one before.

void nav_walk(Nav *nav, const char *target);
// Visits the rooms of a group, trace, region or route, and then goes to `end` unless it is NULL.
void nav_tour(Nav *nav, const char *set, const char *end);
// Appends the RoomIds that a tour of the set would visit.
void nav_tour_stops(Nav *nav, const char *set, GArray *rooms);
// The walk ends once the steps already sent are answered.
void nav_stop(Nav *nav, const char *reason);
void nav_pause(Nav *nav, bool paused);
// Plans without walking. nav_route shows the route until the player moves. NULL, with the reason,
// if there is no way.
const Route *nav_preview(Nav *nav, const char *target, GError **error);
bool nav_is_walking(const Nav *nav);
// The target as the player named it; NULL when not walking.
const char *nav_walk_target(const Nav *nav);
// The steps still to be taken, or those of a previewed route, leading on from *from.
const Step *nav_route(const Nav *nav, RoomId *from, uint32_t *count);

// What a far route through a lattice or grid has beyond those steps; all zero if nothing.
typedef struct {
    RoomId end;
    uint64_t steps;
} RouteRest;

RouteRest nav_route_rest(const Nav *nav);
