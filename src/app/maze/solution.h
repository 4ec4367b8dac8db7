// The maze that a context holds, with the way through it, as `wend maze` prints it.
#pragma once

#include "wend/map/context.h"

void solution_print_json(Context *context, int width, int height);
void solution_print_drawing(Context *context, int width, int height);
