// What each key does.
#pragma once

#include "screen.h"

void bindings_press(Ui *ui, KeyPress press);
