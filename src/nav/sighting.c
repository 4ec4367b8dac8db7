#include "sighting.h"

#include <string.h>

#include "wend/nav/facts.h"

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

Direction nav_chinese_direction(const char *text, size_t *length) {
    static const struct {
        const char *word;
        Direction direction;
    } WORDS[] = {{"东北", DIR_NE}, {"東北", DIR_NE}, {"东南", DIR_SE}, {"東南", DIR_SE},
                 {"西北", DIR_NW}, {"西南", DIR_SW}, {"北上", DIR_NU}, {"北下", DIR_ND},
                 {"南上", DIR_SU}, {"南下", DIR_SD}, {"东上", DIR_EU}, {"東上", DIR_EU},
                 {"东下", DIR_ED}, {"東下", DIR_ED}, {"西上", DIR_WU}, {"西下", DIR_WD},
                 {"东", DIR_E},    {"東", DIR_E},    {"南", DIR_S},    {"西", DIR_W},
                 {"北", DIR_N},    {"上", DIR_U},    {"下", DIR_D}};
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++) {
        *length = strlen(WORDS[i].word);
        if (g_str_has_prefix(text, WORDS[i].word))
            return WORDS[i].direction;
    }
    return DIR_NONE;
}

// Games that list their exits in Chinese still take the English commands.
static void read_chinese_exits(Sighting *sighting, const char *list) {
    for (const char *at = list; *at;) {
        size_t length;
        const Direction direction = nav_chinese_direction(at, &length);
        if (direction)
            sighting_add_exit(sighting, direction_long_name(direction));
        at = direction ? at + length : g_utf8_next_char(at);
    }
}

// Where there are ASCII words, they are the exits; all else is punctuation or a label.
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
        if (g_str_equal(word, "and") || g_str_equal(word, "or") || g_str_equal(word, "none") ||
            word[0] == '-')
            continue;
        const bool bracketed = start > list && strchr("([", start[-1]);
        const bool labelled = start - list > 1 && start[-2] & 0x80;
        sighting_add_exit(sighting, word)->closed = bracketed && !labelled;
    }
    if (sighting->exits->len == 0)
        read_chinese_exits(sighting, list);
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

// `north, east` and `north east` are lists; `north gate` and `North  East` are names.
static bool is_list_of_words(const char *list) {
    list += strspn(list, " \t");
    size_t length;
    if (nav_chinese_direction(list, &length))
        return !strchr(list, '<');
    g_auto(GStrv) words = g_strsplit_set(list, " ,.", 3);
    if (!words[0] || !words[1] || !direction_parse(words[0]))
        return false;
    return list[strlen(words[0])] != ' ' || g_str_equal(words[1], "and") ||
           (g_ascii_islower(*list) && direction_parse(words[1]));
}

void sighting_read_exits(Sighting *sighting, const char *list, bool names_have_spaces) {
    sighting->exits_known = true;
    if (names_have_spaces && !is_list_of_words(list))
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
