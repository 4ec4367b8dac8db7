// The commands that need no state of their own.
#include "interpreter.h"

static bool run_showme(const Call *call, G_GNUC_UNUSED GError **error) {
    session_notice(call->session, "%s", call->count ? call->words[0] : "");
    return true;
}

static bool run_send(const Call *call, GError **error) {
    return call_send(call, call->count ? call->words[0] : "", error);
}

static bool run_nop(G_GNUC_UNUSED const Call *call, G_GNUC_UNUSED GError **error) {
    return true;
}

const Command basic_commands[] = {
    {.name = "showme",
     .usage = "TEXT",
     .summary = "Show text to yourself",
     .example = "#showme The target is $target.",
     .most = 1,
     .takes_rest = true,
     .run = run_showme},
    {.name = "send",
     .usage = "TEXT",
     .summary = "Send text to the game, past any alias",
     .example = "#send {say one; two}",
     .most = 1,
     .takes_rest = true,
     .run = run_send},
    {.name = "nop",
     .usage = "TEXT",
     .summary = "Do nothing: a comment",
     .help = "Like any command it ends at a semicolon, unless TEXT is in {}.",
     .example = "#nop {Buy bread; then go home.}",
     .most = 1,
     .takes_rest = true,
     .verbatim = 1 << 0,
     .run = run_nop},
    {0},
};
