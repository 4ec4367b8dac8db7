#include "panes.h"

enum {
    MOST_CHAT_ROWS = 50
};

static bool check_rows(const char *value, G_GNUC_UNUSED void *data, GError **error) {
    return g_ascii_strcasecmp(value, "auto") == 0 ||
           parse_integer(value, 0, MOST_CHAT_ROWS, &(int){0}, error);
}

static const Setting settings[] = {
    {"chat-rows", "The height of a chat pane: a number, 0 to hide them, or auto", "auto",
     check_rows},
    {"wide-terminal", "Whether your terminal itself draws ─ and ★ two columns wide", "off",
     check_switch},
    {0},
};

const Extension display_extension = {.settings = settings};
