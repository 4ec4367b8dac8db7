#include "game.h"

#include <string.h>

typedef struct {
    Micros due;
    char text[];
} Packet;

typedef struct {
    const char *prompt, *before_unasked, *busy, *guard, *strange_guard, *door, *no_exit, *done;
    const char *chatter[3];
} Words;

static const Words LPC = {
    .prompt = "\x1b[256D> ",
    .before_unasked = "\x1b[256D\x1b[K",
    .busy = "你的动作还没有完成，不能移动。",
    .guard = "门卫拦住了你的去路。",
    .strange_guard = "石狮子忽然瞪圆了眼睛。",
    .door = "你必须先把栅门打开！",
    .no_exit = "这个方向没有出路。",
    .done = "行了。",
    .chatter = {"【闲话】阿三：门卫拦住了你的去路。", "阿四告诉你：    这里唯一的出口是 up。",
                "起风了。"},
};

static const Words DIKU = {
    .prompt = "\r\n20H 20M 20V > ",
    .before_unasked = "\r\n",
    .busy = "No way!  You're fighting for your life!",
    .guard = "A porter blocks your way.",
    .strange_guard = "A stone lion glares, and you think better of it.",
    .door = "The wicket seems to be closed.",
    .no_exit = "Alas, you cannot go that way...",
    .done = "Done.",
    .chatter = {"Someone shouts, 'A porter blocks your way.'", "Someone says, '[ Exits: u ]'",
                "The wind rises."},
};

bool game_is_chinese(const Game *game) {
    return game->dialect <= LPC_UNMARKED;
}

static const Words *words(const Game *game) {
    return game_is_chinese(game) ? &LPC : &DIKU;
}

static bool chance(Game *game, double share) {
    return g_rand_double(game->random) < share;
}

// A link keeps its order, however long each packet takes.
static void post(Game *game, GQueue *link, const char *text, size_t length) {
    const Packet *last = g_queue_peek_tail(link);
    Packet *packet = g_malloc0(sizeof(Packet) + length + 1);
    const Micros stall =
        chance(game, game->stalls) ? g_rand_int_range(game->random, 0, 900) * MILLISECOND : 0;
    packet->due = MAX(game->probe->now + game->lag / 2 + stall, last ? last->due : 0);
    memcpy(packet->text, text, length);
    g_queue_push_tail(link, packet);
}

static void say(Game *game, const char *text, bool asked) {
    const bool marked = game->dialect == DIKU_ALL_MARKED || (game->dialect == LPC_MARKED && asked);
    const char *before = asked && !game_is_chinese(game) ? "" : words(game)->before_unasked;
    g_autofree char *bytes =
        g_strconcat(before, text, "\r\n", words(game)->prompt, marked ? T_GA : "", NULL);
    for (size_t at = 0, length = strlen(bytes); at < length;) {
        const size_t piece = game->shreds ? (size_t)g_rand_int_range(game->random, 1, 90) : length;
        post(game, &game->outgoing, bytes + at, MIN(piece, length - at));
        at += piece;
    }
}

static bool is_shut(const Game *game, int way) {
    return game->town.rooms[game->here].ways[way].hazard == DOOR &&
           !(game->opened[game->here] & 1U << way);
}

static void show_room(Game *game, bool asked) {
    const bool chinese = game_is_chinese(game);
    g_autofree char *name = town_room_name(&game->town, game->here, chinese);
    g_autoptr(GString) text = g_string_new(name);
    g_string_append(text, chinese ? "\r\n    两旁都是高墙。\r\n    这里明显的出口是"
                                  : "\r\n   High walls stand on both sides.\r\n[ Exits:");
    for (int way = 0; way < WAYS; way++) {
        const char *word = direction_long_name(TOWN_DIRECTIONS[way]);
        if (game->town.rooms[game->here].ways[way].to == NOWHERE)
            continue;
        if (!is_shut(game, way))
            g_string_append_printf(text, " %s", word);
        else if (!chinese)
            g_string_append_printf(text, " (%s)", word);
    }
    g_string_append(text, chinese ? "。" : " ]");
    say(game, text->str, asked);
}

void game_teleport(Game *game, int room) {
    game->here = room;
    game->visits[room]++;
    show_room(game, false);
}

static void judge_move(Game *game, int to) {
    int distances[TOWN_ROOMS];
    town_distances(&game->town, game->goal, game->met, distances);
    game->strays += distances[to] != distances[game->here] - 1;
    game->moves++;
}

static void move(Game *game, int way) {
    Passage *passage = &game->town.rooms[game->here].ways[way];
    if (passage->to == NOWHERE) {
        say(game, words(game)->no_exit, true);
    } else if (is_shut(game, way)) {
        say(game, words(game)->door, true);
    } else if (chance(game, game->busy)) {
        say(game, words(game)->busy, true);
    } else if (passage->hazard == GUARDED || passage->hazard == GUARDED_STRANGELY) {
        game->met[game->here] |= 1U << way;
        say(game, passage->hazard == GUARDED ? words(game)->guard : words(game)->strange_guard,
            true);
    } else if (passage->hazard == FERRY && game->busy_until == 0) {
        game->busy_until = game->probe->now + 15 * SECOND;
    } else {
        judge_move(game, passage->to);
        game->here = passage->hazard == TRAP ? passage->landing : passage->to;
        passage->hazard = passage->hazard == TRAP ? OPEN : passage->hazard;
        game->visits[game->here]++;
        show_room(game, true);
    }
}

static int way_named(const char *word) {
    for (int way = 0; way < WAYS; way++)
        if (TOWN_DIRECTIONS[way] == direction_parse(word))
            return way;
    return NOWHERE;
}

static void obey(Game *game, const char *command) {
    if (chance(game, game->chatter))
        say(game, words(game)->chatter[g_rand_int_range(game->random, 0, 3)], false);
    const int opened =
        g_str_has_prefix(command, "open ") ? way_named(strrchr(command, ' ') + 1) : NOWHERE;
    if (opened != NOWHERE)
        game->opened[game->here] |= 1U << opened;
    if (way_named(command) != NOWHERE)
        move(game, way_named(command));
    else if (g_str_equal(command, "look"))
        show_room(game, true);
    else
        say(game, words(game)->done, true);
}

static int room_number(const Game *game, RoomId room) {
    return room ? (int)g_ascii_strtoll(map_key(game->probe->map, room), NULL, 10) : NOWHERE;
}

static void note_ban(Game *game, int from, int to) {
    bool is_guarded = false;
    for (int way = 0; from < TOWN_ROOMS && way < WAYS; way++)
        is_guarded |= game->town.rooms[from].ways[way].to == to && game->met[from] & 1U << way;
    game->bans++;
    game->false_bans += !is_guarded;
}

static void watch(const Event *event, void *data) {
    Game *game = data;
    if (event->kind == EVENT_SENT) {
        game->commands++;
        post(game, &game->incoming, event->text, strlen(event->text));
    } else if (event->kind == EVENT_BLOCKED) {
        note_ban(game, room_number(game, event->blocked.from),
                 room_number(game, event->blocked.to));
    } else if (event->kind == EVENT_WALK) {
        game->walks_ended++;
        game->result = event->walk->result;
        game->reported = room_number(game, event->walk->room);
        g_free(game->reason);
        game->reason = g_strdup(event->walk->reason);
    } else if (event->kind == EVENT_ERROR) {
        g_error("%s", event->text);
    }
}

Game *game_new(guint32 seed, Dialect dialect, double twins) {
    Game *game = g_new(Game, 1);
    *game = (Game){.probe = probe_new_with_packs(map_new()),
                   .random = g_rand_new_with_seed(seed),
                   .dialect = dialect,
                   .lag = 40 * MILLISECOND};
    town_build(&game->town, game->random, twins);
    session_listen(game->probe->session, watch, game);
    return game;
}

void game_free(Game *game) {
    probe_free(game->probe);
    g_rand_free(game->random);
    g_queue_clear_full(&game->incoming, g_free);
    g_queue_clear_full(&game->outgoing, g_free);
    g_free(game->reason);
    g_free(game);
}

void game_type(Game *game, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    TYPE(game->probe, line);
}

static Micros next_due(GQueue *link) {
    const Packet *first = g_queue_peek_head(link);
    return first ? first->due : NEVER;
}

// Does the next thing that is due by `end`. False if there is none.
static bool game_step(Game *game, Micros end) {
    Probe *probe = game->probe;
    const Micros command_due = MAX(next_due(&game->incoming), game->busy_until);
    const Micros text_due = next_due(&game->outgoing), own_due = session_deadline(probe->session);
    const Micros due = MIN(own_due, MIN(command_due, text_due));
    probe->now = MAX(probe->now, MIN(due, end));
    session_advance(probe->session, probe->now);
    if (due == text_due && due <= end) {
        g_autofree Packet *packet = g_queue_pop_head(&game->outgoing);
        session_receive(probe->session, packet->text, strlen(packet->text));
    } else if (due == command_due && due <= end) {
        // A ferry's command stays first in line until the crossing is over.
        const bool was_crossing = game->busy_until != 0;
        obey(game, ((const Packet *)g_queue_peek_head(&game->incoming))->text);
        if (was_crossing || game->busy_until == 0) {
            game->busy_until = 0;
            g_free(g_queue_pop_head(&game->incoming));
        }
    }
    return due <= end;
}

void game_run(Game *game, Micros duration) {
    for (const Micros end = game->probe->now + duration; game_step(game, end);)
        continue;
}

bool game_finish_walk(Game *game, Micros limit) {
    for (const Micros end = game->probe->now + limit; game->walks_ended == 0;)
        if (!game_step(game, end))
            break;
    const bool ended_once = game->walks_ended == 1;
    game->walks_ended = 0;
    return ended_once;
}
