// The options of `wend demo`.
#pragma once

#include "wend/app/play.h"
#include "wend/demo/server.h"

typedef struct {
    Language language;
    ServerOptions server;
    bool serve_only;
    char *world, *start; // NULL if not given
    char **tags;         // their names, or NULL
    int64_t *tag_values;
    Hazard hazards[HAZARD_COUNT];
} DemoRequest;

// Start from a zeroed request. Returns false after reporting wrong usage.
bool demo_request_read(DemoRequest *request, PlayOptions *options, int argc, char **argv);
void demo_request_clear(DemoRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DemoRequest, demo_request_clear)
