#include "sighting.h"

#include <string.h>

enum {
    MOST_EXITS = 256,
    MOST_THINGS = 1000
};

static void clear_exit(void *data) {
    SeenExit *exit = data;
    g_free(exit->command);
    g_free(exit->target_id);
}

Sighting *sighting_new(const char *name) {
    Sighting *sighting = g_new0(Sighting, 1);
    sighting->name = g_strstrip(g_strdup(name));
    sighting->exits = g_array_new(FALSE, TRUE, sizeof(SeenExit));
    g_array_set_clear_func(sighting->exits, clear_exit);
    sighting->things = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(sighting->things, NULL);
    return sighting;
}

void sighting_free(Sighting *sighting) {
    if (!sighting)
        return;
    g_free(sighting->name);
    g_free(sighting->description);
    g_array_unref(sighting->exits);
    g_ptr_array_unref(sighting->things);
    g_free(sighting->game_id);
    g_free(sighting->area);
    g_free(sighting);
}

Sighting *sighting_copy(const Sighting *sighting) {
    Sighting *copy = sighting_new(sighting->name);
    copy->description = g_strdup(sighting->description);
    sighting_join(copy, sighting);
    for (guint i = 0; sighting->things->pdata[i]; i++)
        sighting_add_thing(copy, sighting->things->pdata[i]);
    return copy;
}

SeenExit *sighting_add_exit(Sighting *sighting, const char *word) {
    const Direction direction = direction_parse(word);
    const char *command = direction ? direction_long_name(direction) : word;
    GArray *exits = sighting->exits;
    for (guint i = 0; i < exits->len; i++)
        if (i == MOST_EXITS - 1 || g_str_equal(g_array_index(exits, SeenExit, i).command, command))
            return &g_array_index(exits, SeenExit, i);
    const SeenExit exit = {.command = g_strdup(command), .direction = direction};
    g_array_append_val(exits, exit);
    if (direction)
        sighting->directions |= DIRECTION_BIT(direction);
    return &g_array_index(exits, SeenExit, exits->len - 1);
}

static bool in_exit_word(char c) {
    return g_ascii_isalnum(c) || c == '_' || c == '-';
}

// Exits are ASCII words in every game that we know of; all else is punctuation or a label.
static void read_exit_words(Sighting *sighting, const char *list) {
    for (const char *at = list; *at;) {
        const char *start = at;
        while (in_exit_word(*at))
            at++;
        if (at == start) {
            at++;
            continue;
        }
        g_autofree char *word = g_ascii_strdown(start, at - start);
        if (g_str_equal(word, "and") || g_str_equal(word, "none") || word[0] == '-')
            continue;
        const bool bracketed = start > list && strchr("([", start[-1]);
        const bool labelled = start - list > 1 && start[-2] & 0x80;
        sighting_add_exit(sighting, word)->closed = bracketed && !labelled;
    }
}

// `Town Hall <TH>  Out`: the short form in angle brackets is the command where there is one.
static void read_exit_names(Sighting *sighting, const char *list) {
    g_auto(GStrv) names = g_strsplit(list, "  ", MOST_EXITS);
    for (char **name = names; *name; name++) {
        char *word = g_strstrip(*name);
        char *open = strchr(word, '<');
        char *close = open ? strchr(open, '>') : NULL;
        if (close) {
            *close = '\0';
            word = open + 1;
        }
        g_autofree char *command = g_utf8_strdown(word, -1);
        if (*command)
            sighting_add_exit(sighting, command);
    }
}

void sighting_read_exits(Sighting *sighting, const char *list, bool names_have_spaces) {
    sighting->exits_known = true;
    if (names_have_spaces)
        read_exit_names(sighting, list);
    else
        read_exit_words(sighting, list);
}

void sighting_add_thing(Sighting *sighting, const char *thing) {
    if (sighting->things->len <= MOST_THINGS)
        g_ptr_array_insert(sighting->things, (gint)sighting->things->len - 1,
                           g_strstrip(g_strdup(thing)));
}

bool sighting_agrees(const Sighting *text, const Sighting *data) {
    if (text->game_id && data->game_id)
        return g_str_equal(text->game_id, data->game_id);
    if (text->exits_known && data->exits_known && text->directions & ~data->directions)
        return false;
    return strstr(text->name, data->name) || strstr(data->name, text->name);
}

static void adopt(char **field, const char *value) {
    if (value && !*field)
        *field = g_strdup(value);
}

void sighting_join(Sighting *text, const Sighting *data) {
    for (guint i = 0; i < data->exits->len; i++) {
        const SeenExit *given = &g_array_index(data->exits, SeenExit, i);
        const bool unlisted = text->exits_known && given->direction &&
                              !(text->directions & DIRECTION_BIT(given->direction));
        SeenExit *exit = sighting_add_exit(text, given->command);
        exit->closed |= given->closed || unlisted;
        adopt(&exit->target_id, given->target_id);
    }
    text->exits_known |= data->exits_known;
    text->exits_complete |= data->exits_complete;
    adopt(&text->game_id, data->game_id);
    adopt(&text->area, data->area);
    text->id_shared = data->id_shared;
    text->tentative = false;
    if (data->placed) {
        text->placed = true;
        text->x = data->x;
        text->y = data->y;
        text->z = data->z;
    }
}
