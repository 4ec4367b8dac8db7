#include "foreign_command.h"

#include <stdbool.h>
#include <string.h>

static bool means_more_to_wend(const char *line) {
    return *line == '#' || strchr(line, '&') || strstr(line, "、") || g_str_has_suffix(line, "*") ||
           g_str_has_suffix(line, "。") || g_str_has_suffix(line, "·") ||
           g_str_has_suffix(line, "！");
}

CommandKind command_of_lines(GString *out, char *lines) {
    bool verbatim = false;
    g_string_truncate(out, 0);
    for (char *line; (line = strsep(&lines, "\r\n"));) {
        if (!*g_strstrip(line))
            continue;
        verbatim |= means_more_to_wend(line);
        if (out->len)
            g_string_append_c(out, '\n');
        g_string_append(out, line);
    }
    if (verbatim)
        g_string_prepend(out, VERBATIM_PREFIX);
    else
        g_strdelimit(out->str, "\n", '&');
    return verbatim ? COMMAND_VERBATIM : COMMAND_PLAIN;
}

CommandKind command_of_script(GString *out, Direction direction, const char *language,
                              const char *code) {
    g_string_printf(out, "%s%s#%s %s", direction ? direction_short_name(direction) : "",
                    direction ? "&" : "", language, code + strspn(code, " \t"));
    g_string_truncate(out, strlen(g_strchomp(out->str)));
    return COMMAND_SCRIPT;
}

CommandKind command_of_mudlet(GString *out, const char *text) {
    static const char script[] = "script:";
    if (g_str_has_prefix(text, script))
        return command_of_script(out, DIR_NONE, "mudlet", text + strlen(script));
    g_autofree char *lines = g_strdup(text);
    for (char *at = lines; *at; at++)
        if (at[0] == ';' && at[1] == ';')
            at[0] = at[1] = '\n';
    return command_of_lines(out, lines);
}
