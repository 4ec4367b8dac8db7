#include "wend/session/extension.h"

const Extension *const session_extensions[] = {
    NULL,
};
