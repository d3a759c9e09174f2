/* The frames that a scenario wants as files too. */

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/whole_file.h"
#include "fleet/supervisor/supervisor_local.h"

void frames_write(struct supervisor *supervisor, const struct visit *visit, const void *png,
                  size_t size)
{
    const char *folder = supervisor->plan->scenario->render.folder;
    if (!folder || supervisor->frames_unwritable)
        return;
    char place[DISPATCH_NAME_BYTES];
    text_copy(place, sizeof place, visit->place);
    for (char *at = place; *at; at++)
        *at = isalnum((unsigned char)*at) ? *at : '_';
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/run%lld-client%d-%s-lap%d.png", folder,
             (long long)recorder_run_id(supervisor->recorder), visit->client, place, visit->lap);
    mkdir(folder, ACCESSPERMS);
    supervisor->frames_unwritable = !whole_file_write(path, png, size);
    if (supervisor->frames_unwritable)
        supervisor_event(supervisor, "frames-unwritable",
                         "cannot write %s (%s); frames go only into the database from here on",
                         path, strerror(errno));
}
