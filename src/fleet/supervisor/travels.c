/* The figures of a crowd that stayed where it started are not those of the scenario. */

#include "fleet/supervisor/supervisor_local.h"

void travels_add(struct supervisor *supervisor, const int *of_worker)
{
    const struct plan *plan = supervisor->plan;
    int *bots = supervisor->travels.bots;
    for (size_t i = 0; i < TRAVEL_RECORD_COUNT; i++)
        bots[i] += of_worker[i];
    if (++supervisor->travels.workers < plan->workers)
        return;
    double travellers = bots[TRAVEL_SET_OUT] + bots[TRAVEL_STRANDED] + bots[TRAVEL_ARRIVED];
    double stranded = bots[TRAVEL_ARRIVED] ? bots[TRAVEL_STRANDED] : travellers;

    /* A shard must allow for the others' bots having arrived. The merge adds them all up. */
    double of_fleet = travellers * plan->scenario->clients / plan->share.count;
    /* If the server is gone, no bot can arrive anywhere, and server-alive already reports that. */
    bool locked_out = supervisor->latest.value[COUNTER_CLIENTS_MISSING] > 0;
    if (locked_out || stranded <= TOLERATED_STRANDED_SHARE * of_fleet)
        return;
    struct error error;
    error_set(&error, EXIT_RUN_FAILED,
              "%.0f of %.0f bots that travel never reached a place, so the figures are of another "
              "workload; see the failures, and where no portal leads there, give \"travel\": "
              "\"operator\"",
              stranded, travellers);
    supervisor_stop(supervisor, RUN_FAILED, &error);
}
