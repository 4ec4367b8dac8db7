#include "wend/map/formats.h"

#include <string.h>

#include "reading.h"
#include "wend/base/error.h"
#include "wend/map/foreign.h"
#include "wend/map/hmm.h"

static const MapFormat FORMATS[] = {
    {".hmm", hmm_read, hmm_write, "HMM"},
    {".hmz", hmz_read, hmz_write, "PK\3\4"},
    {".map", tintin_read, tintin_write, "C ", .numbered = true},
    {".tin", tintin_read, tintin_write, "R {", .numbered = true},
    {".json", mudlet_read, NULL, "{", .numbered = true},
    {".xml", mmp_read, NULL, "<", .numbered = true},
};

const MapFormat *map_format_of(const char *file_name, GError **error) {
    const char *extension = strrchr(file_name, '.');
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        if (extension && g_ascii_strcasecmp(extension, FORMATS[i].extension) == 0)
            return &FORMATS[i];
        g_string_append_printf(known, "%s%s", i ? ", " : "", FORMATS[i].extension);
    }
    fail(error, "the name of a map file must end in one of %s", known->str);
    return NULL;
}

// Where the first line that is neither blank nor a TinTin++ command begins.
static size_t first_record(const char *bytes, size_t size) {
    size_t at = leading_blank(bytes, size);
    while (at < size && bytes[at] == '#') {
        while (at < size && bytes[at] != '\n' && bytes[at] != '\r')
            at++;
        at += leading_blank(bytes + at, size - at);
    }
    return at;
}

const MapFormat *map_format_of_file(const char *file_name, const char *bytes, size_t size,
                                    GError **error) {
    // TinTin++ has no extension of its own, so its usual ones count only as a last resort.
    const MapFormat *named = map_format_of(file_name, NULL);
    if (named && named->read != tintin_read)
        return named;
    const size_t start = first_record(bytes, size);
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        const size_t length = strlen(FORMATS[i].opening);
        if (size - start >= length && memcmp(bytes + start, FORMATS[i].opening, length) == 0)
            return &FORMATS[i];
    }
    if (!named)
        fail(error, "this is no map of HellMapManager, TinTin++, Mudlet (JSON) or MMP; for "
                    "Mudlet's .dat, run `lua saveJsonMap(\"map.json\")` in Mudlet first");
    return named;
}
