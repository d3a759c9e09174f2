/* What a run asks of this machine. */

#include "fleet/supervisor/supervisor_local.h"
#include "results/analysis/quantity.h"

#define PROCESS_BYTES 100e6 /* the program, its libraries and its assets */
#define CLIENT_BYTES  1e6
#define CONTEXT_BYTES 8e6
#define PIXEL_BYTES   8.0 /* colour and depth */

enum {
    CLIENTS_A_WORKER = 250,
    DRAWING_CLIENTS_A_WORKER =
        100, /* frames are what takes the time, and a core draws only so many */
    SPARE_DESCRIPTORS = 64,
};

int supervisor_choose_workers(const struct plan *plan)
{
    int each = plan->scenario->render.enabled ? DRAWING_CLIENTS_A_WORKER : CLIENTS_A_WORKER;
    int by_load = (plan->share.count + each - 1) / each;
    return plan->virtual_time ? 1 : MIN(by_load, machine_cores(0));
}

bool sizing_check(const struct plan *plan, struct error *error)
{
    const struct scenario *scenario = plan->scenario;
    double each = CLIENT_BYTES;
    if (scenario->render.enabled)
        each += CONTEXT_BYTES +
                PIXEL_BYTES * scenario->render.size.width * scenario->render.size.height;
    int clients = plan->share.count;
    double fixed = PROCESS_BYTES * (plan->workers + 1);
    double available = machine_available_bytes();
    if (fixed + each * clients > available)
        return error_run(
            error, "%d clients need about %s of memory, and %s is free; run at most %.0f%s",
            clients, phrase_quantity(fixed + each * clients, "bytes").text,
            phrase_quantity(available, "bytes").text, floor(fmax(available - fixed, 0) / each),
            scenario->render.enabled ? ", or --set render.enabled=false" : "");

    /* A client can hold its last socket while it opens the next. */
    size_t sockets = 2 * ((size_t)plan->share.count / plan->workers + 2);
    return plan->virtual_time || machine_allow_descriptors(sockets + SPARE_DESCRIPTORS, error);
}
