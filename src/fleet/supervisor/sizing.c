/* What a run asks of this machine. */

#include "base/units.h"
#include "fleet/supervisor/supervisor_local.h"

#define DRAWING_CLIENT_BYTES 10e6
#define PLAIN_CLIENT_BYTES   1e6

enum {
    CLIENTS_A_WORKER = 250,
    DRAWING_CLIENTS_A_WORKER = 100, /* an upload costs more for each context in the process */
    SPARE_DESCRIPTORS = 64,
};

int supervisor_choose_workers(const struct plan *plan)
{
    int each = plan->scenario->render.enabled ? DRAWING_CLIENTS_A_WORKER : CLIENTS_A_WORKER;
    int by_load = (plan->scenario->clients + each - 1) / each;
    return plan->virtual_time ? 1 : MIN(by_load, machine_cores(0));
}

bool sizing_check(const struct plan *plan, struct error *error)
{
    const struct scenario *scenario = plan->scenario;
    double each = scenario->render.enabled ? DRAWING_CLIENT_BYTES : PLAIN_CLIENT_BYTES;
    double available = machine_available_bytes();
    if (each * scenario->clients > available)
        return error_run(error,
                         "%d clients need about %s of memory, and %s is free; run at most %.0f%s",
                         scenario->clients, bytes_text(each * scenario->clients).text,
                         bytes_text(available).text, floor(available / each),
                         scenario->render.enabled ? ", or --set render.enabled=false" : "");

    /* A client can hold its last socket while it opens the next. */
    size_t sockets = 2 * ((size_t)scenario->clients / plan->workers + 2);
    return plan->virtual_time || machine_allow_descriptors(sockets + SPARE_DESCRIPTORS, error);
}
