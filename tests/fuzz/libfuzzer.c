// What libFuzzer calls. $WEND_FUZZ names the target.
#include "targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *target = g_getenv("WEND_FUZZ");
    g_assert_nonnull(target);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    fuzz((Input){target, (const char *)bytes, size});
    return 0;
}
