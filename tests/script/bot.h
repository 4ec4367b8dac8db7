// Lua in a session on a fake clock.
#pragma once

#include "../session/mapper/scene.h"

// Gives the probe's session a Lua whose files are the probe's.
Probe *bot_attach(Probe *probe);
// Runs the code as bot.lua. A failure of its own task later shows as the notice "fatal".
void bot_run(Probe *probe, const char *code);
