#include "api.h"

extern const ApiModule game_module;

const ApiModule *const api_modules[] = {
    &game_module,
    NULL,
};
