#include "mapper.h"

#include <string.h>

#include "wend/base/error.h"

enum {
    WIDEST_WINDOW = 32,
    MOST_RETRIES = 10000
};

static bool parse_learn(const char *value, void *data, GError **error) {
    return parse_switch(value, &((NavSettings *)data)->learns, error);
}

static bool parse_marks(const char *value, void *data, GError **error) {
    return parse_switch(value, &((NavSettings *)data)->marks_answers, error);
}

static bool parse_ban_wait(const char *value, void *data, GError **error) {
    return parse_switch(value, &((NavSettings *)data)->waits_for_bans, error);
}

static bool parse_ban(const char *value, void *data, GError **error) {
    Micros ban;
    if (!parse_seconds(value, &ban, error))
        return false;
    if (ban < SECOND)
        return fail(error, "a ban must last a second or more");
    ((NavSettings *)data)->ban = ban;
    return true;
}

static bool parse_retries(const char *value, void *data, GError **error) {
    return parse_integer(value, 0, MOST_RETRIES, &((NavSettings *)data)->retries, error);
}

static bool parse_window(const char *value, void *data, GError **error) {
    return parse_integer(value, 1, WIDEST_WINDOW, &((NavSettings *)data)->window, error);
}

static void set_words(char ***words, const char *value) {
    g_strfreev(*words);
    *words = g_strsplit_set(value, " ,", 0);
    char **kept = *words;
    for (char **word = *words; *word; word++) {
        if (**word)
            *kept++ = *word;
        else
            g_free(*word);
    }
    *kept = NULL;
}

static bool parse_looks(const char *value, void *data, GError **error) {
    if (!value[strspn(value, " ,")])
        return fail(error, "the walker needs a command to look with");
    set_words(&((NavSettings *)data)->looks, value);
    return true;
}

static bool parse_jumps(const char *value, void *data, G_GNUC_UNUSED GError **error) {
    set_words(&((NavSettings *)data)->jumps, value);
    return true;
}

const Setting nav_setting_table[] = {
    {"learn", "whether the rooms and links that you walk are added to the map", "on", parse_learn},
    {"ban", "seconds that a blocked link is left alone", "100", parse_ban},
    {"ban-wait", "whether a walk with no way left waits for bans to end", "off", parse_ban_wait},
    {"retries", "how often a step is sent again while you are busy", "12", parse_retries},
    {"ahead", "the most steps on their way at once; 1 waits for each", "6", parse_window},
    {"looks", "commands that show the room again; the walker sends the first", "look l",
     parse_looks},
    {"jumps", "commands that lead elsewhere by no exit, and are never mapped",
     "flee recall home goto follow quit", parse_jumps},
    {"marked-answers", "whether the game ends answers, and nothing else, with GA or EOR", "off",
     parse_marks},
    {0},
};
