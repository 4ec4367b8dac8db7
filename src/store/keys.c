#include "keys.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// Larger keys are random or a game's own, and the counter does not follow them.
#define COUNTED_BELOW 1000000000U

typedef _Atomic uint64_t Counter;

struct Keys {
    char *path;
    mode_t mode;
    uint64_t highest; // in the map
    bool informed;    // of the stored keys
    Counter *last;    // NULL until the file is mapped
};

// 0 unless the key is a number that the counter follows.
static uint64_t counted(const char *key) {
    uint64_t number = 0;
    for (; g_ascii_isdigit(*key) && number < COUNTED_BELOW; key++)
        number = number * 10 + (uint64_t)(*key - '0');
    return !*key && number < COUNTED_BELOW ? number : 0;
}

Keys *keys_new(const char *map_path) {
    Keys *keys = g_new(Keys, 1);
    *keys = (Keys){.path = g_strconcat(map_path, "-keys", NULL)};
    struct stat status;
    keys->mode = stat(map_path, &status) == 0 ? (status.st_mode & 0666) | 0600 : 0600;
    return keys;
}

void keys_follow(Keys *keys, const Map *map) {
    if (keys->informed)
        return;
    keys->informed = true;
    for (RoomId id = NO_ROOM + 1; id < map_id_limit(map); id++) {
        uint64_t number = counted(map_key(map, id));
        keys->highest = MAX(keys->highest, number);
    }
}

void keys_free(Keys *keys) {
    if (keys->last)
        munmap((void *)keys->last, sizeof(Counter));
    g_free(keys->path);
    g_free(keys);
}

static Counter *map_counter(const Keys *keys) {
    int file = open(keys->path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, keys->mode);
    if (file < 0)
        return NULL;
    void *memory = MAP_FAILED;
    if (posix_fallocate(file, 0, sizeof(Counter)) == 0)
        memory = mmap(NULL, sizeof(Counter), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return memory == MAP_FAILED ? NULL : memory;
}

uint64_t keys_next(void *data) {
    Keys *keys = data;
    if (!keys->last && keys->informed)
        keys->last = map_counter(keys);
    // In a read-only folder or on a full disk, 52 random bits keep processes apart instead.
    if (!keys->last)
        return ((uint64_t)g_random_int() << 20 ^ g_random_int()) + COUNTED_BELOW;
    uint64_t last = atomic_load(keys->last), next;
    do
        next = MAX(last, keys->highest) + 1;
    while (!atomic_compare_exchange_weak(keys->last, &last, next));
    return next;
}
