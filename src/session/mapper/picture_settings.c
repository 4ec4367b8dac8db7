// The screen reads these. They are declared here so that a command file also runs headless.
#include "mapper.h"

enum {
    CLOSEST_ZOOM = 4
};

static bool is_auto(const char *value) {
    return g_ascii_strcasecmp(value, "auto") == 0;
}

static bool check_zoom(const char *value, G_GNUC_UNUSED void *data, GError **error) {
    return is_auto(value) || parse_integer(value, 1, CLOSEST_ZOOM, &(int){0}, error);
}

static bool check_ascii(const char *value, void *data, GError **error) {
    return is_auto(value) || check_switch(value, data, error);
}

static const Setting settings[] = {
    {"map-zoom", "The map pane's scale, from 1 (roads) to 4 (names), or auto", "auto", check_zoom},
    {"map-ascii", "Draw the map in ASCII: on, off, or auto for the Linux console", "auto",
     check_ascii},
    {"map-scores", "Tint the map's rooms by the explorer's score", "off", check_switch},
    {0},
};

const Extension picture_extension = {.settings = settings};
