// What libFuzzer calls. $WEND_FUZZ names the target.
#include "targets.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const char *first, size_t first_size, const char *second,
                                 size_t second_size, char *out, size_t room, unsigned seed);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *target = g_getenv("WEND_FUZZ");
    g_assert_nonnull(target);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    fuzz((Input){target, (const char *)bytes, size});
    return 0;
}

// Naming a mutator gives the crossover half of all turns.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room,
                               G_GNUC_UNUSED unsigned seed) {
    return LLVMFuzzerMutate(bytes, size, room);
}

static const char *after_next(const char *at, const char *end, char separator) {
    const char *found = memchr(at, separator, end - at);
    return found ? found + 1 : end;
}

// Splices whole lines or words, which byte mutations seldom leave intact.
size_t LLVMFuzzerCustomCrossOver(const char *first, size_t first_size, const char *second,
                                 size_t second_size, char *out, size_t room, unsigned seed) {
    static const char separators[] = "\n\n\n  ,";
    const char separator = separators[rand_r(&seed) % strlen(separators)];
    const char *first_end = first + first_size, *second_end = second + second_size;
    const char *cut = after_next(first + rand_r(&seed) % (first_size + 1), first_end, separator);
    const char *rest = rand_r(&seed) % 2 ? cut : after_next(cut, first_end, separator);
    const char *start =
        after_next(second + rand_r(&seed) % (second_size + 1), second_end, separator);
    const char *stop = start;
    do
        stop = after_next(stop, second_end, separator);
    while (rand_r(&seed) % 2);

    g_autoptr(GString) spliced = g_string_new_len(first, cut - first);
    g_string_append_len(spliced, start, stop - start);
    g_string_append_len(spliced, rest, first_end - rest);
    const size_t size = MIN(spliced->len, room);
    memcpy(out, spliced->str, size);
    return size;
}
