#include "fleet/supervisor/limit.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define FULL_MACHINE_SPARE_CORES 0.15
#define SATURATED_SHARE          0.85
#define TICK_BUDGET_MS           (1000.0 / 60)
#define LOSSY_SHARE              0.01

/* Requests queue for a loop long before it is always busy. */
#define STRAINED_LOOP_SHARE 0.5

PRINTF_LIKE(4)
static enum limit name(enum limit limit, char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return limit;
}

enum limit limit_name(const struct limit_evidence *evidence, char *text, size_t size)
{
    const struct limit_evidence *e = evidence;
    bool lossy = e->resent_share >= LOSSY_SHARE;
    if (e->server_lost)
        return name(LIMIT_SERVER, text, size, "the server: it dropped every client");
    if (e->server_cores_used >= SATURATED_SHARE * e->server_cores_allowed && !e->generator_failed)
        return name(LIMIT_SERVER, text, size,
                    "the server: it used %.2f of the %.0f core%s that it may", e->server_cores_used,
                    e->server_cores_allowed, e->server_cores_allowed == 1 ? "" : "s");
    if (e->shared_machine && e->spare_cores < FULL_MACHINE_SPARE_CORES)
        return name(LIMIT_ELSEWHERE, text, size,
                    "their shared machine: %.2f of a core was idle; run the generator on another",
                    fmax(e->spare_cores, 0));
    if (e->generator_failed)
        return name(LIMIT_ELSEWHERE, text, size,
                    "the generator: it was late; give it more --workers or more cores");
    if (e->server_loop_percent >= 100 * (lossy ? SATURATED_SHARE : STRAINED_LOOP_SHARE))
        return name(LIMIT_SERVER, text, size,
                    "the server: its main loop, which is one thread, was busy %.0f%% of the time",
                    e->server_loop_percent);
    if (e->server_tick_ms >= SATURATED_SHARE * TICK_BUDGET_MS)
        return name(LIMIT_SERVER, text, size,
                    "the server: its tick took %.1f ms of the %.1f that it has", e->server_tick_ms,
                    TICK_BUDGET_MS);
    if (lossy)
        return name(LIMIT_ELSEWHERE, text, size,
                    "the network: %.1f%% of the packets had to be sent again",
                    100 * e->resent_share);
    if (isnan(e->server_tick_ms) && isnan(e->server_loop_percent))
        return name(LIMIT_UNKNOWN, text, size,
                    "unknown: the generator kept up, but there are no figures of the server's "
                    "loop, which only an operator can read");
    return name(LIMIT_UNKNOWN, text, size,
                "unknown: the generator kept up, and the server's own figures show no strain");
}
