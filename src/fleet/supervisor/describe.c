/* What a run was, so that it is compared only with its like. */

#include "dat/origin.h"
#include "fleet/digest.h"
#include "fleet/supervisor/supervisor_local.h"

struct recorder *describe_run(struct supervisor *supervisor, struct error *error)
{
    const struct plan *plan = supervisor->plan;
    const struct scenario *scenario = plan->scenario;
    char host[200];
    machine_describe(host, sizeof host);
    char world[DAT_FINGERPRINT_SIZE];
    dat_files_fingerprint(&plan->files, world);
    const struct dat_origin_info *origin = &dat_origin_table[dat_origin_of(&plan->files)];
    struct fingerprint of_scenario = fingerprint_text(scenario->resolved);
    struct fingerprint of_host = fingerprint_text(host);
    struct fingerprint of_binary = fingerprint_file("/proc/self/exe");

    struct run_description run = supervisor->description;
    run.scenario = scenario->name;
    run.scenario_json = scenario->resolved;
    run.seed = (int64_t)plan->seed;
    run.clients = plan->share.count;
    run.shards = &supervisor->shard;
    run.shard_count = plan->shard_count > 0;
    run.virtual_time = plan->virtual_time;
    run.server_kind = plan->standin ? "standin" : "ace";
    run.server_address = plan->standin ? NULL : plan->server_text;
    run.scenario_fingerprint = of_scenario.text;
    run.world_kind = origin->kind;
    run.world_variant = origin->variant;
    run.world_fingerprint = world;
    run.host_fingerprint = of_host.text;
    run.binary_fingerprint = of_binary.text;
    run.host = host;
    run.thresholds = scenario->thresholds.items;
    run.threshold_count =
        scenario->search.step ? 0 : scenario->thresholds.count; /* it breaks them */
    run.required = scenario->require.items;
    run.required_count = scenario->require.count;
    struct recorder *recorder = recorder_create(supervisor->store, &run, error);
    for (size_t i = 0; recorder && i < plan->landblocks.entries.count; i++)
        recorder_landblock(recorder, &plan->landblocks.entries.items[i].result);
    return recorder;
}
