/* Has dotnet-gcdump list the server's live objects, and records their number by type. */
#pragma once

#include "fleet/inspector/inspector.h"

#define HEAP_CENSUS_TOOL "dotnet-gcdump"

/* All zero is idle, but for the first. */
struct heap_census {
    const struct inspector *inspector;
    struct tool *tool; /* NULL unless one is under way */
    char folder[4000];
    double began, ended;
};

/* Unless one is under way. */
void heap_census_start(struct heap_census *census);

/* Call it about once a second. It gives up on a tool that hangs. */
void heap_census_update(struct heap_census *census);

/* Abandons any that is under way. */
void heap_census_release(struct heap_census *census);

/* How long before the end of a drain of that length to start one. */
double heap_census_lead(double drain_seconds);
