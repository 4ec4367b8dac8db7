// A session on a fake clock, with bytes going in and a transcript of its events coming out.
#pragma once

#include "../support/test.h"
#include "wend/session/command.h"

typedef struct {
    Map *map;
    Session *session;
    Micros now;
    GString *events;   // "line:TEXT|sent:TEXT|", without partial lines unless they are asked for
    GString *written;  // but for passwords
    GString *secrets;  // the writes that were marked as passwords
    GHashTable *files; // path or pack name -> text; neither is owned
    bool shows_partials;
    unsigned quits, hang_ups;
} Probe;

// Not connected. Takes the map.
Probe *probe_new_on(Map *map);
Probe *probe_new_offline(void);
Probe *probe_new(void);
// Connected, with the shipped game packs loaded. Takes the map.
Probe *probe_new_with_packs(Map *map);
void probe_free(Probe *probe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probe, probe_free)

void probe_add_file(Probe *probe, const char *name, const char *text);
// Lets `#pack` find the shipped game packs.
void probe_offer_packs(Probe *probe);
// Moves the clock on, stopping at each deadline as a main loop would.
void probe_wait(Probe *probe, Micros duration);
// The events since the last call, for g_free.
char *probe_take(Probe *probe);

#define TYPE(probe, text) session_type((probe)->session, text)
// `literal` may hold NUL bytes.
#define RECEIVE(probe, literal) session_receive((probe)->session, literal, sizeof(literal) - 1)

#define EXPECT(probe, expected)                                                                    \
    do {                                                                                           \
        g_autofree char *events = probe_take(probe);                                               \
        g_assert_cmpstr(events, ==, expected);                                                     \
    } while (0)

// `glob` has * and ? for wildcards.
#define EXPECT_LIKE(probe, glob)                                                                   \
    do {                                                                                           \
        g_autofree char *events = probe_take(probe);                                               \
        if (!g_pattern_match_simple(glob, events))                                                 \
            g_assert_cmpstr(events, ==, glob);                                                     \
    } while (0)

#define T_GA "\xff\xf9"
#define T_EOR "\xff\xef"
#define T_ECHO_OFF "\xff\xfb\x01"
#define T_ECHO_ON "\xff\xfc\x01"
#define T_WILL_GMCP "\xff\xfb\xc9"
#define T_GMCP(body) "\xff\xfa\xc9" body "\xff\xf0"
