// Honeycomb JSON. A tree of 16 million cells would take most of a gigabyte, so the cells are read
// and written here, and jansson sees the file without them.
#include "grid_private.h"

#include <jansson.h>
#include <string.h>

#define CELLS_KEY "roadDataArr"

enum {
    MOST_OTHER_BYTES = 1 << 20,
    // In pixels, for a grid that came from no file.
    OUTER_RADIUS = 30,
    CELL_WIDTH = 52,
    ROW_HEIGHT = 45,
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct {
    const char *at, *end;
} Cursor;

static inline char peek(Cursor *text) {
    for (; text->at < text->end; text->at++)
        if (*text->at > ' ' || !g_ascii_isspace(*text->at))
            return *text->at;
    return '\0';
}

static inline bool take(Cursor *text, char wanted) {
    const bool found = peek(text) == wanted;
    text->at += found;
    return found;
}

// Moves to the value of the outermost object's CELLS_KEY.
static bool find_cells(Cursor *text) {
    static const char key[] = "\"" CELLS_KEY "\"";
    for (int depth = 0; text->at < text->end;) {
        const char *start = text->at++;
        depth += (*start == '{' || *start == '[') - (*start == '}' || *start == ']');
        if (*start != '"')
            continue;
        while (text->at < text->end && *text->at++ != '"')
            text->at += text->at[-1] == '\\' && text->at < text->end;
        if (depth == 1 && text->at - start == sizeof key - 1 &&
            memcmp(start, key, sizeof key - 1) == 0 && take(text, ':'))
            return true;
    }
    return false;
}

static bool fail_at(Cursor *text, const Grid *grid, const char *fault, GError **error) {
    if (text->at == text->end)
        return fail(error, "the file ends in the middle of " CELLS_KEY ", at row %d", grid->height);
    return fail(error, "row %d of " CELLS_KEY " %s", grid->height, fault);
}

static bool read_row(Cursor *text, Grid *grid, GError **error) {
    uint8_t cells[GRID_MOST_SIDE + 1];
    size_t count = 0;
    if (!take(text, '['))
        return fail_at(text, grid, "is not a list of cells", error);
    Cursor row = *text;
    bool wants_cell = peek(&row) != ']';
    while (wants_cell && count < sizeof cells && (peek(&row) | 1) == '1') {
        cells[count++] = (uint8_t)(*row.at++ - '0');
        if (row.end - row.at >= 2 && memcmp(row.at, ".0", 2) == 0)
            row.at += 2;
        wants_cell = take(&row, ',');
    }
    *text = row;
    if (count < sizeof cells && (wants_cell || !take(text, ']')))
        return fail_at(text, grid, "holds something other than 0 and 1", error);
    return grid_add_row(grid, cells, count, error);
}

static bool read_cells(Cursor *text, Grid *grid, GError **error) {
    if (!take(text, '[') || peek(text) == ']')
        return fail(error, CELLS_KEY " holds no rows");
    do {
        if (!read_row(text, grid, error))
            return false;
    } while (take(text, ','));
    return take(text, ']') || fail_at(text, grid, "does not follow a comma", error);
}

// Jansson's 17 digits would turn 0.1 into 0.10000000000000001.
static char *dump(const json_t *fields) {
    char *brief = json_dumps(fields, JSON_COMPACT | JSON_REAL_PRECISION(15));
    g_autoptr(json_t) read_back = json_loads(brief, 0, NULL);
    if (json_equal(fields, read_back))
        return brief;
    free(brief);
    return json_dumps(fields, JSON_COMPACT);
}

static bool read_fields(const char *start, Cursor cells, const char *end, Grid *grid,
                        GError **error) {
    if ((cells.at - start) + (end - cells.end) > MOST_OTHER_BYTES)
        return fail(error, "the fields besides " CELLS_KEY " take more than %d MiB",
                    MOST_OTHER_BYTES >> 20);
    g_autoptr(GString) text = g_string_new_len(start, cells.at - start);
    g_string_append_len(g_string_append(text, "[]"), cells.end, end - cells.end);
    json_error_t fault;
    g_autoptr(json_t) fields = json_loadb(text->str, text->len, JSON_REJECT_DUPLICATES, &fault);
    if (!fields)
        return fail(error, "it is not JSON: %s", fault.text);
    const json_t *k = json_object_get(fields, "k");
    if (k && (!json_is_number(k) || json_number_value(k) < 0 || json_number_value(k) > 1))
        return fail(error, "k must be a number from 0 to 1");
    grid->k = k ? json_number_value(k) : GRID_DEFAULT_K;
    json_object_del(fields, CELLS_KEY);
    g_autofree char *kept = dump(fields);
    grid->fields = g_ref_string_new(kept);
    return true;
}

Grid *honeycomb_read(const char *text, const char *end, GError **error) {
    Cursor cursor = {text, end};
    if (!find_cells(&cursor)) {
        fail(error, "it is no honeycomb: there is no " CELLS_KEY);
        return NULL;
    }
    const char *cells = cursor.at;
    g_autoptr(Grid) grid = grid_begin(GRID_HONEYCOMB);
    if (!read_cells(&cursor, grid, error) ||
        !read_fields(text, (Cursor){cells, cursor.at}, end, grid, error))
        return NULL;
    return g_steal_pointer(&grid);
}

static json_t *fields_of(const Grid *grid) {
    json_t *fields =
        grid->fields
            ? json_loads(grid->fields, 0, NULL)
            : json_pack("{si si si si}", "timestamp", 0, "mapWidth", grid->width * CELL_WIDTH,
                        "mapHeight", grid->height * ROW_HEIGHT, "outerRadius", OUTER_RADIUS);
    const json_t *k = json_object_get(fields, "k");
    if (!json_is_number(k) || json_number_value(k) != grid->k)
        json_object_set_new(fields, "k", json_real(grid->k));
    json_object_del(fields, CELLS_KEY);
    return fields;
}

static bool write_row(GString *text, const Grid *grid, int32_t y, GError **error) {
    char row[2 * GRID_MOST_SIDE], *at = row;
    for (int32_t x = 0; x < grid->width; x++) {
        const uint8_t terrain = grid->rows[y]->cells[x];
        if (terrain > GRID_ROAD || grid->terrains[terrain].cost != terrain)
            return fail(error,
                        "a .json file holds only road and obstacles, and %d,%d is '%s' at cost %d; "
                        "save it as a .txt picture",
                        x, y, grid->terrains[terrain].glyph, grid->terrains[terrain].cost);
        *at++ = x == 0 ? '[' : ',';
        *at++ = (char)('0' + terrain);
    }
    g_string_append_len(text, row, at - row);
    g_string_append(text, y + 1 < grid->height ? "],\n" : "]\n");
    return true;
}

GBytes *honeycomb_write(const Grid *grid, GError **error) {
    if (grid->shape != GRID_HONEYCOMB) {
        fail(error, "a .json file holds only a honeycomb; save squares as a .txt picture");
        return NULL;
    }
    g_autoptr(json_t) fields = fields_of(grid);
    g_autofree char *head = dump(fields);
    g_autoptr(GString) text = g_string_new_len(head, (gssize)strlen(head) - 1);
    g_string_append(text, ",\"" CELLS_KEY "\":[\n");
    for (int32_t y = 0; y < grid->height; y++)
        if (!write_row(text, grid, y, error))
            return NULL;
    g_string_append(text, "]}\n");
    return g_string_free_to_bytes(g_steal_pointer(&text));
}
