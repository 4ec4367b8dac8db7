// Choosing a grid's file format, and its form in a database: the size of its picture in four bytes,
// most significant first, and then that picture through zlib.
#include "grid_private.h"

#include <string.h>
#include <zlib.h>

#include "wend/base/bom.h"
#include "wend/map/formats.h"

static bool is_json(const char *file_name) {
    const char *extension = strrchr(file_name, '.');
    return extension && g_ascii_strcasecmp(extension, ".json") == 0;
}

Grid *grid_read(const char *file_name, const char *bytes, size_t size, GError **error) {
    const size_t skipped = bom_size(bytes, size);
    return (is_json(file_name) ? honeycomb_read : picture_read)(bytes + skipped, bytes + size,
                                                                error);
}

GBytes *grid_write(const Grid *grid, const char *file_name, GError **error) {
    return is_json(file_name) ? honeycomb_write(grid, error) : picture_write(grid);
}

GBytes *grid_pack(const Grid *grid) {
    g_autoptr(GBytes) picture = picture_write(grid);
    const uLong size = g_bytes_get_size(picture);
    const uint32_t header = GUINT32_TO_BE((uint32_t)size);
    uLong packed_size = compressBound(size);
    Bytef *packed = g_malloc(sizeof header + packed_size);
    memcpy(packed, &header, sizeof header);
    if (compress2(packed + sizeof header, &packed_size, g_bytes_get_data(picture, NULL), size,
                  Z_BEST_SPEED) != Z_OK)
        g_error("out of memory");
    packed_size += sizeof header;
    return g_bytes_new_take(g_realloc(packed, packed_size), packed_size);
}

Grid *grid_unpack(const void *bytes, size_t size, GError **error) {
    uint32_t header = 0;
    if (size > sizeof header)
        memcpy(&header, bytes, sizeof header);
    uLong length = GUINT32_FROM_BE(header);
    g_autofree char *picture = length <= MAP_FILE_LIMIT ? g_malloc(length) : NULL;
    if (picture && uncompress((Bytef *)picture, &length, (const Bytef *)bytes + sizeof header,
                              size - sizeof header) == Z_OK)
        return picture_read(picture, picture + length, error);
    fail(error, "its cells cannot be unpacked");
    return NULL;
}
