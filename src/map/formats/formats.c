#include "wend/map/formats.h"

#include <string.h>

#include "wend/base/error.h"
#include "wend/map/hmm.h"

static const MapFormat FORMATS[] = {
    {".hmm", hmm_read, hmm_write},
    {".hmz", hmz_read, hmz_write},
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
