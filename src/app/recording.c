#include "recording.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files.h"
#include "wend/base/bom.h"

enum {
    RECORD_LIMIT = 16 << 20, // bytes in one line of the file
    SECONDS_LIMIT = 2000000000,
};

struct Recorder {
    FILE *file;
    char *path;
    NewFile created;
    bool is_regular, begun;
};

static bool holds_something_else(const char *path) {
    GError *error = NULL;
    Playback *playback = playback_open(path, &error);
    if (playback) {
        playback_next(playback, &error);
        playback_free(playback);
    }
    const bool unreadable = error != NULL;
    g_clear_error(&error);
    return unreadable;
}

Recorder *recorder_open(const char *path, GError **error) {
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && holds_something_else(path)) {
        fail(error, "%s is not a recording, so it is not overwritten", path);
        return NULL;
    }
    Recorder *recorder = g_new0(Recorder, 1);
    new_file_note(&recorder->created, path);
    const int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0) {
        fail(error, "cannot write %s: %s", path, g_strerror(errno));
        recorder_free(recorder);
        return NULL;
    }
    recorder->file = fdopen(fd, "w");
    recorder->path = g_strdup(path);
    recorder->is_regular = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    return recorder;
}

void recorder_free(Recorder *recorder) {
    if (recorder->file)
        fclose(recorder->file);
    new_file_settle(&recorder->created, recorder->file && !recorder->begun);
    g_free(recorder->path);
    g_free(recorder);
}

static bool begin(Recorder *recorder) {
    const int fd = fileno(recorder->file);
    recorder->begun = true;
    return !recorder->is_regular || (fchmod(fd, 0600) == 0 && ftruncate(fd, 0) == 0);
}

bool recorder_write(Recorder *recorder, const Record *record, GError **error) {
    g_autofree char *encoded = g_base64_encode((const guchar *)record->bytes, record->length);
    const bool written =
        (recorder->begun || begin(recorder)) &&
        fprintf(
            recorder->file, "{\"t\":%" PRId64 ".%06" PRId64 ",\"dir\":\"%s\",\"b64\":\"%s\"%s}\n",
            record->time / SECOND, record->time % SECOND, record->sent ? "send" : "recv", encoded,
            record->closed     ? ",\"closed\":true"
            : record->inflated ? ",\"inflated\":true"
                               : "") > 0 &&
        fflush(recorder->file) == 0;
    return written || fail(error, "cannot write %s: %s", recorder->path, g_strerror(errno));
}

struct Playback {
    FILE *file;
    char *path;
    unsigned line_number;
    GString *line, *payload;
    Record record;
};

Playback *playback_new(FILE *file, const char *path) {
    Playback *playback = g_new(Playback, 1);
    *playback = (Playback){.file = file,
                           .path = g_strdup(path),
                           .line = g_string_new(NULL),
                           .payload = g_string_new(NULL)};
    return playback;
}

Playback *playback_open(const char *path, GError **error) {
    FILE *file = fopen(path, "re");
    if (!file) {
        fail(error, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    return playback_new(file, path);
}

void playback_free(Playback *playback) {
    fclose(playback->file);
    g_free(playback->path);
    g_string_free(playback->line, TRUE);
    g_string_free(playback->payload, TRUE);
    g_free(playback);
}

// Leaves the line empty at the end of the file. Unlike getline, it stops at a limit.
static bool read_line(Playback *playback, GError **error) {
    GString *line = g_string_truncate(playback->line, 0);
    playback->line_number++;
    for (int byte = 0; byte != '\n' && (byte = getc_unlocked(playback->file)) != EOF;) {
        if (line->len == RECORD_LIMIT)
            return fail(error, "the line is longer than %d MB, which is the limit",
                        RECORD_LIMIT >> 20);
        g_string_append_c(line, (char)byte);
        // A CR ends a line too, and takes an LF after it along.
        if (byte == '\r' && (byte = getc_unlocked(playback->file)) != '\n') {
            ungetc(byte, playback->file);
            break;
        }
    }
    if (playback->line_number == 1)
        g_string_erase(line, 0, (gssize)bom_size(line->str, line->len));
    return !ferror(playback->file) || fail(error, "%s", g_strerror(errno));
}

#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define LIFTED "*"

static bool is_base64(const char *text) {
    const size_t digits = strspn(text, BASE64_DIGITS);
    const size_t length = digits + strspn(text + digits, "=");
    return !text[length] && length % 4 == 0 && length - digits <= 2;
}

// Moves the base64 out of the line, leaving LIFTED: jansson would take longer over it than the rest
// of the client does.
static void lift_payload(GString *line, GString *payload) {
    static const char key[] = "\"b64\":";
    const char *at = strstr(line->str, key);
    g_string_assign(payload, LIFTED);
    if (!at)
        return;
    at += strlen(key);
    at += *at == ' ';
    const size_t length = *at == '"' ? strspn(++at, BASE64_DIGITS "=") : 0;
    if (length == 0 || at[length] != '"')
        return;
    g_string_append_len(g_string_truncate(payload, 0), at, (gssize)length);
    const gssize start = at - line->str;
    g_string_insert(g_string_erase(line, start, (gssize)length), start, LIFTED);
}

static bool parse_line(Playback *playback, GError **error) {
    GString *line = playback->line, *payload = playback->payload;
    lift_payload(line, payload);
    json_auto_t *object = json_loadb(line->str, line->len, 0, NULL);
    double seconds;
    const char *direction, *encoded;
    if (json_unpack(object, "{s:F, s:s, s:s}", "t", &seconds, "dir", &direction, "b64", &encoded))
        return fail(error, "not a recording: expected JSON with t, dir and b64");
    if (seconds < 0 || seconds > SECONDS_LIMIT)
        return fail(error, "t must be from 0 to %d seconds", SECONDS_LIMIT);
    if (!g_str_equal(direction, "send") && !g_str_equal(direction, "recv"))
        return fail(error, "dir must be send or recv");
    if (!g_str_equal(encoded, LIFTED))
        g_string_assign(payload, encoded);
    if (!is_base64(payload->str))
        return fail(error, "b64 is not base64");
    gsize length = 0;
    if (payload->len > 0)
        g_base64_decode_inplace(payload->str, &length);
    playback->record = (Record){.time = MAX(playback->record.time, (Micros)(seconds * SECOND)),
                                .sent = g_str_equal(direction, "send"),
                                .bytes = payload->str,
                                .length = length,
                                .closed = json_is_true(json_object_get(object, "closed")),
                                .inflated = json_is_true(json_object_get(object, "inflated"))};
    return true;
}

const Record *playback_next(Playback *playback, GError **error) {
    const GString *line = playback->line;
    while (read_line(playback, error)) {
        if (line->len == 0)
            return NULL;
        if (strspn(line->str, " \t\r\n") == line->len)
            continue;
        if (parse_line(playback, error))
            return &playback->record;
        break;
    }
    g_prefix_error(error, "%s:%u: ", playback->path, playback->line_number);
    return NULL;
}
