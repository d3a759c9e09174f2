/*
 * What happened between two readings of the server's figures. The server rounds what it prints, and
 * a difference magnifies that, so a result comes with its bounds or not at all.
 */
#pragma once

#include "fleet/operator/replies.h"

/* The mean length of a world tick in seconds, between two profiles `elapsed` seconds apart. NaN if
 * the figures do not fix it to within 0.25 ms or a tenth; a longer span will. */
double readings_tick(const struct server_profile *before, const struct server_profile *after,
                     double elapsed);

/* The share of that time, from 0 to 1, for which the server's main loop was at work and not asleep.
 * NaN if the figures do not fix it to within a tenth. */
double readings_loop_busy(const struct server_profile *before, const struct server_profile *after,
                          double elapsed);

/* The share that went on those parts, in a list that ends with NULL. NaN if the figures do not fix
 * it to within a twentieth. */
double readings_parts_busy(const struct server_profile *before, const struct server_profile *after,
                           double elapsed, const char *const *names);

/* False for a server that does not time its tick under the name that ACE does. */
bool readings_have_tick(const struct server_profile *profile);

/* "Name 31%, Other 12%": the parts that took most of that time. False if none took a share that can
 * be told from the rounding. */
bool readings_busiest_parts(const struct server_profile *before, const struct server_profile *after,
                            double elapsed, char *text, size_t size);

/* Whether the server started between two readings of its uptime, at least `elapsed` apart. A change
 * of its local time, which shifts the uptime by an hour, is no restart. */
bool readings_show_restart(double uptime_before, double uptime_after, double elapsed);

/* Whether the heap shows allocations that the count of them leaves out. */
bool readings_show_stalled_allocation(struct server_heap before, struct server_heap after);
