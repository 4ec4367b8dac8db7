// A .hmz file is a zip archive that holds map.hmm.
#include <zip.h>

#include "wend/base/error.h"
#include "wend/map/hmm.h"

static const char MEMBER[] = "map.hmm";
// A fixed date, 2 January 2000, so that equal maps give equal archives.
static const time_t MEMBER_TIME = 946814400;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_t, zip_discard)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_file_t, zip_fclose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_source_t, zip_source_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(zip_error_t, zip_error_fini)

// The archive takes a reference of its own to `source`.
static zip_t *open_archive(zip_source_t *source, int flags, GError **error) {
    g_auto(zip_error_t) cause;
    zip_error_init(&cause);
    zip_t *archive = zip_open_from_source(source, flags, &cause);
    if (archive)
        zip_source_keep(source);
    else
        fail(error, "no zip archive, or one that is cut off (%s)", zip_error_strerror(&cause));
    return archive;
}

static bool unpack(zip_t *archive, GBytes **text, GError **error) {
    zip_stat_t member;
    if (zip_stat(archive, MEMBER, ZIP_FL_NOCASE | ZIP_FL_NODIR, &member) != 0)
        return fail(error, "the archive holds no %s", MEMBER);
    if (member.size > MAP_FILE_LIMIT)
        return fail(error, "%s unpacks to more than %zu MiB", MEMBER, MAP_FILE_LIMIT >> 20);
    g_autoptr(zip_file_t) file = zip_fopen_index(archive, member.index, 0);
    if (!file)
        return fail(error, "cannot unpack %s (%s)", MEMBER, zip_strerror(archive));
    // Asking for a byte more than was stated shows a false size, and has the checksum compared.
    g_autofree char *bytes = g_malloc(member.size + 1);
    zip_int64_t size = zip_fread(file, bytes, member.size + 1);
    if (size != (zip_int64_t)member.size || zip_fread(file, bytes + size, 1) != 0)
        return fail(error, "%s is damaged inside the archive", MEMBER);
    *text = g_bytes_new_take(g_steal_pointer(&bytes), member.size);
    return true;
}

Map *hmz_read(const char *bytes, size_t size, ReadReport *report, GError **error) {
    g_autoptr(zip_source_t) source = zip_source_buffer_create(bytes, size, false, NULL);
    g_autoptr(zip_t) archive = open_archive(source, ZIP_RDONLY, error);
    g_autoptr(GBytes) text = NULL;
    if (!archive || !unpack(archive, &text, error))
        return NULL;
    return hmm_read(g_bytes_get_data(text, NULL), g_bytes_get_size(text), report, error);
}

static bool pack(zip_source_t *target, GBytes *text, GError **error) {
    g_autoptr(zip_t) archive = open_archive(target, ZIP_TRUNCATE, error);
    if (!archive)
        return false;
    zip_source_t *member =
        zip_source_buffer(archive, g_bytes_get_data(text, NULL), g_bytes_get_size(text), false);
    if (zip_file_add(archive, MEMBER, member, 0) < 0)
        zip_source_free(member);
    else if (zip_file_set_mtime(archive, 0, MEMBER_TIME, 0) == 0 && zip_close(archive) == 0)
        archive = NULL; // closing freed it
    return !archive || fail(error, "cannot make the archive (%s)", zip_strerror(archive));
}

GBytes *hmz_write(const Map *map, MapCharset charset, GError **error) {
    g_autoptr(GBytes) text = hmm_write(map, charset, error);
    g_autoptr(zip_source_t) target = zip_source_buffer_create(NULL, 0, false, NULL);
    if (!text || !pack(target, text, error))
        return NULL;
    zip_stat_t packed;
    if (zip_source_stat(target, &packed) == 0 && zip_source_open(target) == 0) {
        g_autofree char *bytes = g_malloc(packed.size);
        if (zip_source_read(target, bytes, packed.size) == (zip_int64_t)packed.size)
            return g_bytes_new_take(g_steal_pointer(&bytes), packed.size);
    }
    fail(error, "cannot make the archive (%s)", zip_error_strerror(zip_source_error(target)));
    return NULL;
}
