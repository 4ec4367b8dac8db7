#include "bot.h"

#include "wend/base/error.h"
#include "wend/script/engine.h"

static char *read_file(const char *path, GError **error, void *probe) {
    const char *text = g_hash_table_lookup(((Probe *)probe)->files, path);
    if (!text)
        fail(error, "cannot read %s", path);
    return g_strdup(text);
}

static void failed(bool fatal, void *probe) {
    if (fatal)
        session_notice(((Probe *)probe)->session, "fatal");
}

Probe *bot_attach(Probe *probe) {
    engine_attach(
        probe->session,
        &(EngineHost){.world = "home", .read_file = read_file, .failed = failed, .data = probe});
    return probe;
}

void bot_run(Probe *probe, const char *code) {
    probe_add_file(probe, "bot.lua", code);
    TYPE(probe, "#read bot.lua");
}
