#include "svg_layout.h"

#include <math.h>
#include <stdlib.h>

enum {
    LONGEST_STRETCH = 4, // cells that a link may span to get past other rooms
    WIDEST_GAP = 2,      // from one used row or column to the next
};

typedef struct {
    SvgPage page;
    const Room **waiting; // by RoomId: rooms of the area that have no spot yet
    GHashTable *taken;    // of Spot
} Layout;

static guint hash_spot(const void *key) {
    const Spot *spot = key;
    return (guint)spot->x * 2654435761U + (guint)spot->y * 40503U + spot->sheet * 97U;
}

static gboolean same_spot(const void *a, const void *b) {
    const Spot *one = a, *other = b;
    return one->x == other->x && one->y == other->y && one->sheet == other->sheet;
}

static bool take(Layout *layout, Spot wanted) {
    if (g_hash_table_contains(layout->taken, &wanted))
        return false;
    Spot *spot = &layout->page.spots[layout->page.count++];
    *spot = wanted;
    g_hash_table_add(layout->taken, spot);
    layout->page.by_id[spot->room->id] = spot;
    layout->waiting[spot->room->id] = NULL;
    return true;
}

static uint32_t add_sheet(SvgPage *page, Sheet sheet) {
    g_array_append_val(page->sheets, sheet);
    return page->sheets->len - 1;
}

static int highest_first(const void *a, const void *b) {
    const int32_t one = (*(const Room *const *)a)->details->z;
    const int32_t other = (*(const Room *const *)b)->details->z;
    return (one < other) - (one > other);
}

static void place_by_coordinates(Layout *layout, const GPtrArray *rooms) {
    g_autoptr(GPtrArray) sorted = g_ptr_array_copy((GPtrArray *)rooms, NULL, NULL);
    g_ptr_array_sort(sorted, highest_first);
    const RoomDetails *previous = NULL;
    uint32_t sheet = 0;
    for (guint i = 0; i < sorted->len; i++) {
        const Room *room = sorted->pdata[i];
        const RoomDetails *at = room->details;
        if (!at->placed)
            continue;
        if (!previous || previous->z != at->z)
            sheet = add_sheet(&layout->page, (Sheet){.is_level = true, .z = at->z});
        take(layout, (Spot){at->x, -(int64_t)at->y, sheet, room});
        previous = at;
    }
}

// Places all that compass exits reach from the spots from `first` on.
static void spread(Layout *layout, uint32_t first) {
    for (uint32_t i = first; i < layout->page.count; i++) {
        const Spot *from = &layout->page.spots[i];
        for (uint32_t e = 0; e < from->room->exit_count; e++) {
            const Exit exit = from->room->exits[e];
            const Offset step = direction_offset(exit.way->direction);
            for (int64_t n = 1; n <= LONGEST_STRETCH && layout->waiting[exit.to]; n++)
                take(layout, (Spot){from->x + n * step.x, from->y - n * step.y, from->sheet,
                                    layout->waiting[exit.to]});
        }
    }
}

static int compare_numbers(const void *a, const void *b) {
    const int64_t one = **(int64_t *const *)a, other = **(int64_t *const *)b;
    return (one > other) - (one < other);
}

// Counts the numbers from 0 with wide gaps narrowed, and returns how many cells they then span.
static int64_t close_gaps(GPtrArray *numbers) {
    g_ptr_array_sort(numbers, compare_numbers);
    int64_t old = *(int64_t *)numbers->pdata[0], new = 0;
    for (guint i = 0; i < numbers->len; i++) {
        int64_t *number = numbers->pdata[i];
        new += MIN(*number - old, WIDEST_GAP);
        old = *number;
        *number = new;
    }
    return new + 1;
}

static void measure_sheets(SvgPage *page) {
    g_autoptr(GPtrArray) axes = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < 2 * page->sheets->len; i++)
        g_ptr_array_add(axes, g_ptr_array_new());
    for (Spot *spot = page->spots; spot < page->spots + page->count; spot++) {
        g_ptr_array_add(axes->pdata[(size_t)2 * spot->sheet], &spot->x);
        g_ptr_array_add(axes->pdata[(size_t)2 * spot->sheet + 1], &spot->y);
    }
    for (size_t i = 0; i < page->sheets->len; i++) {
        Sheet *sheet = &g_array_index(page->sheets, Sheet, i);
        sheet->width = close_gaps(axes->pdata[2 * i]);
        sheet->height = close_gaps(axes->pdata[2 * i + 1]) + 1;
    }
}

// In rows, on a page that is about square.
static void arrange_sheets(SvgPage *page) {
    Sheet *sheets = (Sheet *)page->sheets->data;
    int64_t cells = 0, widest = 0, left = 0, top = 0;
    for (guint i = 0; i < page->sheets->len; i++) {
        cells += (sheets[i].width + 1) * sheets[i].height;
        widest = MAX(widest, sheets[i].width);
    }
    widest = MAX(widest, (int64_t)sqrt((double)cells));
    for (Sheet *sheet = sheets; sheet < sheets + page->sheets->len; sheet++) {
        if (left + sheet->width > widest) {
            left = 0;
            top = page->height;
        }
        sheet->left = left;
        sheet->top = top;
        page->width = MAX(page->width, left + sheet->width);
        page->height = MAX(page->height, top + sheet->height);
        left += sheet->width + 1;
    }
    for (Spot *spot = page->spots; spot < page->spots + page->count; spot++) {
        spot->x += sheets[spot->sheet].left;
        spot->y += sheets[spot->sheet].top + 1;
    }
}

SvgPage svg_page_new(const Map *map, const GPtrArray *rooms) {
    g_autofree const Room **waiting = g_new0(const Room *, map_id_limit(map));
    g_autoptr(GHashTable) taken = g_hash_table_new(hash_spot, same_spot);
    Layout layout = {{.spots = g_new(Spot, rooms->len),
                      .by_id = g_new0(const Spot *, map_id_limit(map)),
                      .sheets = g_array_new(false, false, sizeof(Sheet))},
                     waiting,
                     taken};
    for (guint i = 0; i < rooms->len; i++)
        waiting[((const Room *)rooms->pdata[i])->id] = rooms->pdata[i];
    place_by_coordinates(&layout, rooms);
    spread(&layout, 0);
    for (guint i = 0; i < rooms->len; i++) {
        const Room *room = rooms->pdata[i];
        if (waiting[room->id]) {
            take(&layout, (Spot){.sheet = add_sheet(&layout.page, (Sheet){0}), .room = room});
            spread(&layout, layout.page.count - 1);
        }
    }
    measure_sheets(&layout.page);
    arrange_sheets(&layout.page);
    return layout.page;
}

void svg_page_clear(SvgPage *page) {
    g_free(page->spots);
    g_free(page->by_id);
    g_array_unref(page->sheets);
}
