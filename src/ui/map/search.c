#include "search.h"

#include <string.h>

#include "../editor.h"
#include "../theme.h"
#include "wend/session/wording.h"

enum {
    MOST_MATCHES = 200
};

// Best first.
typedef enum {
    FIT_PLACE, // a key or a marker
    FIT_WHOLE,
    FIT_START,
    FIT_PART,
    FIT_NONE
} Fit;

typedef struct {
    RoomId room;
    int rank;
} Match;

struct MapSearch {
    const Context *context;
    RoomId near;
    Editor *editor;
    bool stale; // the words have changed: keys that come together cost one search
    Match matches[MOST_MATCHES + 1];
    int count, total, chosen;
};

MapSearch *map_search_new(const Context *context, RoomId near) {
    MapSearch *search = g_new(MapSearch, 1);
    *search = (MapSearch){context, near, editor_new()};
    return search;
}

void map_search_free(MapSearch *search) {
    editor_free(search->editor);
    g_free(search);
}

static Fit fit_of(const char *name, const char *words, size_t length) {
    char first = g_ascii_tolower(*words), capital = g_ascii_toupper(*words);
    for (const char *at = name; *at; at++)
        if ((*at == first || *at == capital) && g_ascii_strncasecmp(at, words, length) == 0)
            return at > name ? FIT_PART : at[length] ? FIT_START : FIT_WHOLE;
    return FIT_NONE;
}

static void keep(MapSearch *search, Match match) {
    int at = search->count;
    for (; at > 0 && search->matches[at - 1].rank > match.rank; at--)
        search->matches[at] = search->matches[at - 1];
    search->matches[at] = match;
    search->count = MIN(search->count + 1, MOST_MATCHES);
    search->total++;
}

static void refresh(MapSearch *search) {
    if (!search->stale)
        return;
    search->stale = false;
    search->count = search->total = search->chosen = 0;
    const char *words = editor_text(search->editor);
    size_t length = strlen(words);
    if (length == 0)
        return;
    const Map *map = context_map(search->context);
    const Room *near = context_room(search->context, search->near);
    RoomId place = context_place(search->context, words);
    if (place != NO_ROOM)
        keep(search, (Match){place, FIT_PLACE});
    for (RoomId id = 1, limit = map_id_limit(map); id < limit; id++) {
        const Room *room = context_room(search->context, id);
        Fit fit = room && id != place ? fit_of(room->name, words, length) : FIT_NONE;
        if (fit != FIT_NONE)
            keep(search,
                 (Match){id, 2 * (int)fit + (!near || !g_str_equal(room->group, near->group))});
    }
}

static void step(MapSearch *search, int by) {
    refresh(search);
    if (search->count > 0)
        search->chosen = (search->chosen + by + search->count) % search->count;
}

void map_search_press(MapSearch *search, KeyPress press) {
    Key key = press.key;
    if (key == PRESS_DOWN || key == '\t' || key == PRESS_UP) {
        step(search, key == PRESS_UP ? -1 : 1);
        return;
    }
    if (key == PRESS_BACKSPACE || key == PRESS_CTRL('H'))
        editor_delete(search->editor, TO_PREVIOUS_CHARACTER);
    else if (key == PRESS_CTRL('U') || key == PRESS_CTRL('W'))
        editor_delete(search->editor, key == PRESS_CTRL('U') ? TO_START : TO_PREVIOUS_BLANK);
    else if (key >= ' ' && g_unichar_validate(key))
        editor_insert(search->editor, key);
    else
        return;
    search->stale = true;
}

RoomId map_search_choice(MapSearch *search) {
    refresh(search);
    return search->count > 0 ? search->matches[search->chosen].room : NO_ROOM;
}

void map_search_list(MapSearch *search, Notes *notes) {
    refresh(search);
    int rows = notes->canvas.height - notes->used;
    for (int i = MAX(0, search->chosen - rows + 1); i < search->count; i++) {
        RoomId id = search->matches[i].room;
        const Room *room = context_room(search->context, id);
        bool chosen = i == search->chosen;
        notes_add(notes, chosen ? U'›' : ' ', chosen ? THEME_NOTICE : THEME_FAINT,
                  room_label(search->context, id), room ? room->group : "");
    }
}

int map_search_draw_prompt(MapSearch *search, Canvas row) {
    refresh(search);
    g_autofree char *tally = search->total > 0 ? g_strdup_printf(" %d of %d · ↑↓ · Enter picks ",
                                                                 search->chosen + 1, search->total)
                             : *editor_text(search->editor) ? g_strdup(" no such room ")
                                                            : g_strdup(" a name, key or marker ");
    int start = canvas_text(row, 0, 0, "Find: ", THEME_NOTICE);
    int end = MAX(row.width / 2, row.width - canvas_text_width(tally));
    canvas_text(row, end, 0, tally, THEME_FAINT);
    return start + editor_draw(search->editor, canvas_part(row, (Rect){start, 0, end - start, 1}));
}
