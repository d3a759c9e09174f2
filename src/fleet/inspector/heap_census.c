#include "fleet/inspector/heap_census.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "fleet/inspector/heap_dump.h"
#include "fleet/inspector/tool.h"
#include "fleet/machine.h"

#define UNLOADED_SECONDS      330.0 /* into a drain */
#define SHORTEST_LEAD_SECONDS 5.0
#define LONGEST_LEAD_SECONDS  30.0

#define LONGEST_CENSUS_SECONDS 120.0

struct path {
    char text[PATH_MAX];
};

static struct path dump_path(const struct heap_census *census)
{
    struct path path;
    snprintf(path.text, sizeof path.text, "%s/heap.gcdump", census->folder);
    return path;
}

void heap_census_release(struct heap_census *census)
{
    tool_destroy(census->tool);
    census->tool = NULL;
    if (*census->folder) {
        unlink(dump_path(census).text);
        rmdir(census->folder);
    }
    *census->folder = '\0';
}

static void give_up(struct heap_census *census, struct error *error)
{
    error_add_context(error, "no census of the server's heap");
    census->inspector->complain(census->inspector->context, EVENT_CENSUS_FAILED, error->message);
    heap_census_release(census);
}

static void record_share(void *context, const struct heap_share *share)
{
    const struct heap_census *census = context;
    struct heap_share timed = *share;
    timed.elapsed = round(census->ended - census->inspector->origin);
    recorder_heap_share(census->inspector->recorder, &timed);
}

static bool record_dump(struct heap_census *census, struct error *error)
{
    int file = open(dump_path(census).text, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    void *bytes = file >= 0 && fstat(file, &status) == 0
                      ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                      : MAP_FAILED;
    close(file);
    if (bytes == MAP_FAILED)
        return error_run(error, HEAP_CENSUS_TOOL " wrote no dump");
    bool counted = heap_dump_count(bytes, (size_t)status.st_size, record_share, census, error);
    munmap(bytes, (size_t)status.st_size);
    return counted;
}

static void on_ended(void *context, bool succeeded, const char *how)
{
    struct heap_census *census = context;
    struct error error;
    census->ended = machine_now();
    if (succeeded ? record_dump(census, &error) : error_run(&error, HEAP_CENSUS_TOOL " %s", how))
        heap_census_release(census);
    else
        give_up(census, &error);
}

/* The dump has the names of types and fields, and none of their values. */
void heap_census_start(struct heap_census *census)
{
    if (census->tool)
        return;
    const char *temporary = getenv("TMPDIR");
    temporary = temporary && *temporary ? temporary : "/tmp";
    snprintf(census->folder, sizeof census->folder, "%s/portalstorm.XXXXXX", temporary);
    struct error error;
    if (mkdtemp(census->folder)) {
        char server[16];
        snprintf(server, sizeof server, "%d", census->inspector->server);
        struct path path = dump_path(census);
        const char *const arguments[] = {HEAP_CENSUS_TOOL, "collect",   "--process-id",
                                         server,           "--timeout", "100",
                                         "--output",       path.text,   NULL};
        census->began = machine_now();
        census->tool = tool_start(census->inspector->events, arguments,
                                  (struct tool_handler){census, .ended = on_ended}, &error);
    } else {
        error_set(&error, EXIT_RUN_FAILED, "cannot make a folder in %s (%s); set TMPDIR", temporary,
                  strerror(errno));
        *census->folder = '\0';
    }
    if (!census->tool)
        give_up(census, &error);
}

void heap_census_update(struct heap_census *census)
{
    if (!census->tool || machine_now() < census->began + LONGEST_CENSUS_SECONDS)
        return;
    struct error error;
    error_set(&error, EXIT_RUN_FAILED, HEAP_CENSUS_TOOL " did not end within %.0f s",
              LONGEST_CENSUS_SECONDS);
    give_up(census, &error);
}

/* It is to be over before the next clients come, and to begin only when the last ones' landblocks
 * have been unloaded: 300 s after their logoff, at a heartbeat. */
double heap_census_lead(double drain_seconds)
{
    return CLAMP(drain_seconds - UNLOADED_SECONDS, SHORTEST_LEAD_SECONDS, LONGEST_LEAD_SECONDS);
}
