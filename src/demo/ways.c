// Which exit a command takes, or brings one command nearer.
#include "player.h"

typedef struct {
    Exit exit;
    uint32_t parts_given; // with this command; 0 if it does nothing for the exit
} Progress;

// A scripted exit is taken by its words without the `#`.
static bool same_command(const char *part, const char *command) {
    const Direction direction = direction_parse(part);
    return direction != DIR_NONE ? direction == direction_parse(command)
                                 : g_ascii_strcasecmp(part + (*part == '#'), command) == 0;
}

static bool continues(const Player *player, const Way *way, const char *command) {
    if (way->part_count <= player->parts_given)
        return false;
    for (uint32_t i = 0; i < player->parts_given; i++)
        if (g_ascii_strcasecmp(way->parts[i], player->begun->parts[i]) != 0)
            return false;
    return same_command(way->parts[player->parts_given], command);
}

static Progress progress_along(const Player *player, Exit exit, const char *command) {
    if (exit.way->part_count == 0 || exit.way->flags & WAY_STALE ||
        !context_room(player->context, exit.to))
        return (Progress){0};
    if (continues(player, exit.way, command))
        return (Progress){exit, player->parts_given + 1};
    return (Progress){exit, same_command(exit.way->parts[0], command)};
}

static bool is_complete(Progress progress) {
    return progress.parts_given > 0 && progress.parts_given == progress.exit.way->part_count;
}

static bool is_further(Progress a, Progress b) {
    return a.parts_given > b.parts_given ||
           (a.parts_given == b.parts_given && is_complete(a) && !is_complete(b));
}

// The words with which the first condition that the player fails is refused, or NULL.
static const char *disqualification(const Player *player, Tags conditions) {
    for (uint32_t i = 0; i < conditions.count; i++) {
        const Tag *condition = &conditions.items[i];
        const Tag held = {condition->key, context_tag(player->context, condition->key)};
        if (conditions_hold((Tags){condition, 1}, (Tags){&held, 1}))
            continue;
        const Feature *tag = world_feature_named(player->game->world, FEATURE_TAG, held.key);
        return tag && *tag->text ? tag->text : player->game->phrases->unqualified;
    }
    return NULL;
}

// A wait could land in the middle of several commands, so only a single one meets hazards.
static void advance(Player *player, Progress progress, const char *command) {
    if (is_complete(progress)) {
        if (progress.parts_given > 1 || !is_hindered(player, progress.exit.to))
            take_step(player, climb(player, progress.exit));
        return;
    }
    player->begun = progress.exit.way;
    player->parts_given = progress.parts_given;
    // As in a wood where the same step must be taken several times.
    if (direction_parse(command) != DIR_NONE)
        show_room(player);
    else
        tell(player, "%s", player->game->phrases->done);
}

bool try_move(Player *player, const char *command) {
    const Phrases *phrases = player->game->phrases;
    g_autoptr(GArray) exits = exits_here(player);
    const char *answer = direction_parse(command) != DIR_NONE ? phrases->no_exit : NULL;
    g_autoptr(GArray) shortcuts = g_array_new(false, false, sizeof(Exit));
    context_shortcuts(player->context, player->room, shortcuts);
    g_array_append_vals(exits, shortcuts->data, shortcuts->len);

    Progress best = {0};
    for (unsigned i = 0; i < exits->len; i++) {
        const Exit exit = g_array_index(exits, Exit, i);
        const Progress progress = progress_along(player, exit, command);
        if (g_ascii_strcasecmp(exit.way->opener, command) == 0)
            answer = phrases->done;
        if (!is_further(progress, best))
            continue;
        const char *refusal = disqualification(player, exit.way->conditions);
        if (refusal)
            answer = refusal;
        else
            best = progress;
    }
    if (best.parts_given > 0)
        advance(player, best, command);
    else if (answer)
        tell(player, "%s", answer);
    return best.parts_given > 0 || answer;
}
