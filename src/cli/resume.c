#include "cli/resume.h"

#include <inttypes.h>

/* One table with the figures of two worlds, or of ACE and the stand-in, would rank neither. */
static bool check_run(const struct plan *plan, const struct run *run, struct error *error)
{
    char world[DAT_FINGERPRINT_SIZE];
    dat_files_fingerprint(&plan->files, world);
    const struct run_description *about = &run->description;
    if (run->status == RUN_RUNNING)
        return error_input(error, "run %" PRId64 " is still running", run->id);
    if (strcmp(about->world_fingerprint, world) != 0)
        return error_input(error, "run %" PRId64 " had other DAT files; start a new survey",
                           run->id);
    return (!about->server_address == plan->standin && about->virtual_time == plan->virtual_time) ||
           error_input(error,
                       "run %" PRId64 " had another kind of server or clock; start a new survey",
                       run->id);
}

bool resume_survey(struct plan *plan, const char *database, const char *name, struct error *error)
{
    if (!plan->scenario->survey.enabled)
        return error_input(error, "--resume goes on with a survey, and %s is none",
                           plan->scenario->name);
    struct catalogue catalogue = {0};
    struct record earlier = {0};
    struct store *store = store_open(database, STORE_EXISTING, error);
    bool good = store && catalogue_load(&catalogue, store, error) &&
                catalogue_select(&catalogue, store, name, error) &&
                record_load(&earlier, store, catalogue.runs.items[catalogue.runs.count - 1].id,
                            RECORD_REST, 0, error) &&
                landblock_list_resume(&plan->landblocks, &earlier, error) &&
                check_run(plan, &earlier.run, error);
    record_release(&earlier);
    catalogue_release(&catalogue);
    store_close(store);
    return good || error_within(error, "--resume");
}
