#include "wend/app/play.h"
#include "wend/app/report.h"
#include "wend/app/subcommands.h"

int replay_main(int argc, char **argv) {
    g_auto(PlayOptions) options = {0};
    if (!play_options_parse(&options, "FILE",
                            "Runs a recording through the client, at full speed on its own clock.\n"
                            "The map is not kept unless --map is given.",
                            NULL, &argc, &argv))
        return STATUS_USAGE;
    if (argc != 2)
        return report_usage("replay takes one recording");
    if (options.tls || options.pin || options.socks5 || options.reconnect || options.record)
        return report_usage("a replay has no connection, so it takes no option for one");
    g_autofree char *name = g_filename_display_basename(argv[1]);
    return play(&(Destination){.name = name, .recording = argv[1]}, &options);
}
