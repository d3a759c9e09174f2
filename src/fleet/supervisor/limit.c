#include "fleet/supervisor/limit.h"

#include <math.h>
#include <stdio.h>

#define FULL_MACHINE_SPARE_CORES 0.15
#define SATURATED_SHARE          0.85
#define TICK_BUDGET_MS           (1000.0 / 60)
#define LOSSY_SHARE              0.01

/* Requests queue for a loop long before it is always busy. */
#define STRAINED_LOOP_SHARE 0.5

void limit_name(const struct limit_evidence *evidence, char *text, size_t size)
{
    const struct limit_evidence *e = evidence;
    bool machine_full = e->shared_machine && e->spare_cores < FULL_MACHINE_SPARE_CORES;
    bool lossy = e->resent_share >= LOSSY_SHARE;
    if (e->server_lost)
        snprintf(text, size, "the server: it dropped every client");
    else if (e->server_cores_used >= SATURATED_SHARE * e->server_cores_allowed &&
             !e->generator_failed)
        snprintf(text, size, "the server: it used %.2f of the %.0f core%s that it may",
                 e->server_cores_used, e->server_cores_allowed,
                 e->server_cores_allowed == 1 ? "" : "s");
    else if (machine_full)
        snprintf(text, size,
                 "their shared machine: %.2f of a core was idle; run the generator on another",
                 fmax(e->spare_cores, 0));
    else if (e->generator_failed)
        snprintf(text, size, "the generator: it was late; give it more --workers or more cores");
    else if (e->server_loop_percent >= 100 * (lossy ? SATURATED_SHARE : STRAINED_LOOP_SHARE))
        snprintf(text, size,
                 "the server: its main loop, which is one thread, was busy %.0f%% of the time",
                 e->server_loop_percent);
    else if (e->server_tick_ms >= SATURATED_SHARE * TICK_BUDGET_MS)
        snprintf(text, size, "the server: its tick took %.1f ms of the %.1f that it has",
                 e->server_tick_ms, TICK_BUDGET_MS);
    else if (lossy)
        snprintf(text, size, "the network: %.1f%% of the packets had to be sent again",
                 100 * e->resent_share);
    else if (isnan(e->server_tick_ms) && isnan(e->server_loop_percent))
        snprintf(text, size,
                 "unknown: the generator kept up, but there are no figures of the server's loop; "
                 "give an operator");
    else
        snprintf(text, size,
                 "unknown: the generator kept up, and the server's own figures show no strain");
}
