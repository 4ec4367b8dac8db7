// Trouble that may strike anywhere, at the rates that the world was given.
#include "player.h"

#include "colours.h"

Micros roll_hazard(Player *player, HazardKind kind) {
    const Hazard hazard = player->game->world->hazards[kind];
    const bool strikes = hazard.chance > 0 && g_rand_double(player->luck) < hazard.chance;
    return strikes ? player->game->now + hazard.lasts : 0;
}

bool blocker_is_here(const Player *player) {
    return player->blocker.from == player->room && player->blocker.until > player->game->now;
}

// A hazard strikes only a fresh try, so that waiting or fighting always gets the player through.
static bool is_busy(Player *player) {
    if (!player->busy_until && player->blocker.from != player->room)
        player->busy_until = roll_hazard(player, HAZARD_BUSY);
    return player->busy_until > player->game->now;
}

static bool is_blocked(Player *player, RoomId to) {
    if (player->blocker.until && player->blocker.from == player->room && player->blocker.to == to)
        return blocker_is_here(player);
    const Micros until = roll_hazard(player, HAZARD_BLOCKER);
    if (until)
        player->blocker = (Blocker){player->room, to, until};
    return until != 0;
}

bool is_hindered(Player *player, RoomId to) {
    const Phrases *phrases = player->game->phrases;
    if (is_busy(player)) {
        tell(player, YELLOW "%s" PLAIN, phrases->busy);
        return true;
    }
    if (is_blocked(player, to)) {
        tell(player, RED "%s" PLAIN, phrases->blocked);
        return true;
    }
    player->busy_until = 0;
    if (player->blocker.until <= player->game->now)
        player->blocker = (Blocker){0};
    return false;
}
