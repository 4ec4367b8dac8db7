// Test cases that register themselves, so a layer's test program needs no list of them.
#pragma once

#include <glib.h>

void test_register(const char *path, GTestFunc run);

// TEST(walker, retries_when_busy) { ... } runs as /walker/retries_when_busy.
#define TEST(group, name)                                                                          \
    static void group##_##name##_test(void);                                                       \
    __attribute__((constructor)) static void group##_##name##_register(void) {                     \
        test_register("/" #group "/" #name, group##_##name##_test);                                \
    }                                                                                              \
    static void group##_##name##_test(void)
