// Events as sentences, for any front end. The caller frees them. They quote room names, which are
// untrusted.
#pragma once

#include "wend/session/event.h"

// Its name, else its key. Not to be freed.
const char *room_label(const Context *context, RoomId id);

char *ban_in_words(const Context *context, RoomId from, RoomId to);
char *walk_in_words(const Context *context, const WalkReport *walk);
// The latest diagram: its size, its markers and the way through it.
char *maze_in_words(Context *context, int width, int height);
