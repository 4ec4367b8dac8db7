// A grid as text: lines that set its shape, k and terrains, then a glyph for each cell.
#include "grid_private.h"

#include <jansson.h>
#include <string.h>

#include "../formats/reading.h"

enum {
    CHARACTER_LIMIT = 0x110000,
    MOST_GLYPH_BYTES = 4,
};

typedef struct {
    Grid *grid;
    uint16_t *terrains; // by character: its terrain's number plus 1, or 0
} Reader;

static void index_terrain(Reader *reader, int number) {
    reader->terrains[g_utf8_get_char(reader->grid->terrains[number].glyph)] =
        (uint16_t)(number + 1);
}

static bool read_terrain(Reader *reader, char *value, GError **error) {
    char *gap = strpbrk(value, " \t");
    gint64 cost;
    if (!gap || !g_ascii_string_to_signed(g_strchug(gap + 1), 10, G_MININT, G_MAXINT, &cost, NULL))
        return fail(error, "give a glyph and a whole cost, as in 'terrain ~ 5'");
    *gap = '\0';
    const int number = grid_set_terrain(reader->grid, value, cost, error);
    if (number >= 0)
        index_terrain(reader, number);
    return number >= 0;
}

static bool read_fields(Grid *grid, const char *value, GError **error) {
    json_t *fields = json_loads(value, 0, NULL);
    const bool is_object = json_is_object(fields);
    json_decref(fields);
    if (!is_object)
        return fail(error, "the fields are not a JSON object");
    g_clear_pointer(&grid->fields, g_ref_string_release);
    grid->fields = g_ref_string_new(value);
    return true;
}

static bool read_setting(Reader *reader, const char *text, const char *end, GError **error) {
    g_autofree char *name = g_strstrip(g_strndup(text, (size_t)(end - text)));
    char *value = name + strcspn(name, " \t");
    if (*value)
        *value++ = '\0';
    g_strchug(value);
    if (g_ascii_strcasecmp(name, "shape") == 0)
        return grid_shape_parse(value, &reader->grid->shape, error);
    if (g_ascii_strcasecmp(name, "k") == 0)
        return grid_k_parse(value, &reader->grid->k, error);
    if (g_ascii_strcasecmp(name, "terrain") == 0)
        return read_terrain(reader, value, error);
    if (g_ascii_strcasecmp(name, "fields") == 0)
        return read_fields(reader->grid, value, error);
    return fail(error, "it sets no shape, k or terrain, and a row of cells has no spaces");
}

static bool fail_unknown(gunichar letter, GError **error) {
    char glyph[8] = {0};
    g_unichar_to_utf8(letter, glyph);
    if (letter == ' ' || g_unichar_iscntrl(letter) || g_unichar_iszerowidth(letter))
        return fail(error, "a row holds only visible glyphs, and U+%04X is none", letter);
    return fail(error, "'%s' has no cost; put a line such as 'terrain %s 2' above the rows", glyph,
                glyph);
}

static bool read_row(Reader *reader, const char *text, const char *end, GError **error) {
    uint8_t cells[GRID_MOST_SIDE + 1];
    size_t count = 0;
    while (text < end && count < sizeof cells) {
        gunichar letter = (unsigned char)*text;
        if (letter < 0x80) {
            text++;
        } else {
            letter = g_utf8_get_char(text);
            text = g_utf8_next_char(text);
        }
        if (!reader->terrains[letter])
            return fail_unknown(letter, error);
        cells[count++] = (uint8_t)(reader->terrains[letter] - 1);
    }
    return grid_add_row(reader->grid, cells, count, error);
}

static bool read_line(Reader *reader, const char *text, const char *end, GError **error) {
    while (end > text && g_ascii_isspace(end[-1]))
        end--;
    const size_t length = (size_t)(end - text);
    if (length == 0)
        return true;
    if (!g_utf8_validate_len(text, length, NULL))
        return fail(error, "the text is not UTF-8");
    if (reader->grid->height == 0 && (memchr(text, ' ', length) || memchr(text, '\t', length)))
        return read_setting(reader, text, end, error);
    return read_row(reader, text, end, error);
}

Grid *picture_read(const char *text, const char *end, GError **error) {
    g_autoptr(Grid) grid = grid_begin(GRID_SQUARES_4);
    g_autofree uint16_t *terrains = g_new0(uint16_t, CHARACTER_LIMIT);
    Reader reader = {grid, terrains};
    index_terrain(&reader, GRID_OBSTACLE);
    index_terrain(&reader, GRID_ROAD);
    const char line_end = line_end_of(text, (size_t)(end - text));
    for (size_t number = 1; text < end; number++) {
        const char *feed = memchr(text, line_end, (size_t)(end - text)),
                   *next = feed ? feed + 1 : end;
        if (!read_line(&reader, text, next, error)) {
            g_prefix_error(error, "line %zu: ", number);
            return NULL;
        }
        text = next;
    }
    if (grid->height > 0)
        return g_steal_pointer(&grid);
    fail(error, "the picture has no rows");
    return NULL;
}

// The shortest that reads back as the same number.
static void write_k(GString *text, double k) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.15g", k), NULL) != k)
        g_ascii_dtostr(digits, sizeof digits, k);
    g_string_append_printf(text, "k %s\n", digits);
}

GBytes *picture_write(const Grid *grid) {
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "shape %s\n", grid_shape_name(grid->shape));
    write_k(text, grid->k);
    if (grid->fields)
        g_string_append_printf(text, "fields %s\n", grid->fields);
    size_t lengths[GRID_MOST_TERRAINS] = {0};
    for (uint32_t i = 0; i < grid->terrain_count; i++) {
        const GridTerrain *terrain = &grid->terrains[i];
        g_string_append_printf(text, "terrain %s %d\n", terrain->glyph, terrain->cost);
        lengths[i] = strlen(terrain->glyph);
    }
    g_string_append_c(text, '\n');
    for (int32_t y = 0; y < grid->height; y++) {
        char row[GRID_MOST_SIDE * MOST_GLYPH_BYTES], *at = row;
        for (int32_t x = 0; x < grid->width; x++) {
            const uint8_t terrain = grid->rows[y]->cells[x];
            memcpy(at, grid->terrains[terrain].glyph, MOST_GLYPH_BYTES);
            at += lengths[terrain];
        }
        g_string_append_c(g_string_append_len(text, row, at - row), '\n');
    }
    return g_string_free_to_bytes(text);
}
