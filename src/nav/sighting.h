// A room as the game showed it once, in text, in GMCP or MSDP, or both.
#pragma once

#include "wend/map/map.h"

typedef struct {
    char *command; // a direction's long name, or the game's own word
    Direction direction;
    bool closed;
    char *target_id; // or NULL
} SeenExit;

typedef struct {
    char *name;        // "" in the dark
    char *description; // a paragraph a line; NULL if none was shown
    GArray *exits;     // of SeenExit
    DirectionSet directions;
    bool exits_known;
    bool exits_complete; // closed doors are among them
    GPtrArray *things;   // NULL-terminated
    char *game_id, *area;
    bool id_shared; // copies of one room have the same id
    bool placed;
    int64_t x, y, z;
    // Shown with no exits line, so it may be any other text.
    bool tentative;
    bool has_body; // a tentative title that an indented description follows
} Sighting;

Sighting *sighting_new(const char *name);
void sighting_free(Sighting *sighting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sighting, sighting_free)
Sighting *sighting_copy(const Sighting *sighting);

// Valid until the next is added.
SeenExit *sighting_add_exit(Sighting *sighting, const char *word);
// Adds the exits of a list such as `north、east 和 up`, `n e (w)` or `Town Hall  Out`.
void sighting_read_exits(Sighting *sighting, const char *list, bool names_have_spaces);
void sighting_add_thing(Sighting *sighting, const char *thing);

// Whether room data may be about the room that the text showed.
bool sighting_agrees(const Sighting *text, const Sighting *data);
void sighting_join(Sighting *text, const Sighting *data);
