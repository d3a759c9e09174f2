/*
 * Linked with --wrap=tally_add, this makes a portalstorm whose workers also append every sample to
 * the file in SAMPLES_FILE, as "OPERATION MILLISECONDS", before any histogram has rounded it.
 */

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "fleet/worker/worker_local.h"

void untapped(struct tally *tally, const struct timing *timing,
              double now) __asm__("__real_tally_add");
void tapped(struct tally *tally, const struct timing *timing,
            double now) __asm__("__wrap_tally_add");

void tapped(struct tally *tally, const struct timing *timing, double now)
{
    const char *path = getenv("SAMPLES_FILE");
    int file = path ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (file < 0)
        abort();
    if (timing->outcome != TIMING_REFUSED)
        dprintf(file, "%s %.6f\n", timing->operation, 1000 * timing->seconds);
    close(file);
    untapped(tally, timing, now);
}
