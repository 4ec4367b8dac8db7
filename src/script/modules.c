#include "api.h"

extern const ApiModule game_module, waiting_module, tasks_module, lines_module, walking_module,
    events_module, client_module, numerals_module, map_rooms_module, map_records_module,
    context_module, planner_module, grid_module, lattice_module, explorer_module;

const ApiModule *const api_modules[] = {
    &game_module,    &waiting_module,   &tasks_module,       &lines_module,
    &walking_module, &map_rooms_module, &map_records_module, &context_module,
    &planner_module, &grid_module,      &lattice_module,     &explorer_module,
    &events_module,  &client_module,    &numerals_module,    NULL,
};
