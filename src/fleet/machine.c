#include "fleet/machine.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <malloc.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "base/heap.h"
#include "base/text.h"

enum {
    LINE_BYTES = 1024
};

static double read_clock(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double machine_now(void)
{
    return read_clock(CLOCK_BOOTTIME); /* by which a machine that slept has stalled */
}

double machine_unix_time(void)
{
    return read_clock(CLOCK_REALTIME);
}

double machine_thread_cpu_seconds(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

/* The rest of the file's first line that starts so, or NULL. */
static char *line_after(const char *path, const char *start, char line[LINE_BYTES])
{
    FILE *file = heap_check(fopen(path, "re"));
    if (!file)
        return NULL;
    bool found = false;
    while (!found && fgets(line, LINE_BYTES, file))
        found = text_starts(line, start);
    fclose(file);
    if (!found)
        return NULL;
    line[strcspn(line, "\n")] = '\0';
    return line + strlen(start);
}

/* Counted from 0, between spaces. */
static const char *field(const char *text, int index)
{
    text += strspn(text, " \t");
    for (; index > 0; index--) {
        text += strcspn(text, " \t");
        text += strspn(text, " \t");
    }
    return text;
}

static double number_field(const char *text, int index)
{
    return text ? strtod(field(text, index), NULL) : NAN;
}

bool machine_process_usage(pid_t process, struct process_usage *usage)
{
    enum {
        STATE = 0,
        USER_TICKS = 11,
        SYSTEM_TICKS = 12,
        RESIDENT_PAGES = 21
    }; /* proc(5) */
    char path[64];
    char line[LINE_BYTES];
    snprintf(path, sizeof path, "/proc/%d/stat", process);
    const char *name_end = line_after(path, "", line) ? strrchr(line, ')') : NULL;
    if (!name_end || *field(name_end + 1, STATE) == 'Z')
        return false;
    const char *fields = name_end + 1;
    usage->resident_bytes = number_field(fields, RESIDENT_PAGES) * (double)sysconf(_SC_PAGESIZE);
    usage->cpu_seconds = (number_field(fields, USER_TICKS) + number_field(fields, SYSTEM_TICKS)) /
                         (double)sysconf(_SC_CLK_TCK);
    return true;
}

double machine_malloc_bytes(void)
{
    struct mallinfo2 info = mallinfo2();
    return info.uordblks > 0 ? (double)(info.uordblks + info.hblkhd) : NAN;
}

static bool has_descriptor(DIR *descriptors, const char *target)
{
    int folder = dirfd(descriptors);
    rewinddir(descriptors);
    for (struct dirent *entry; folder >= 0 && (entry = readdir(descriptors));) {
        char link[64] = "";
        if (readlinkat(folder, entry->d_name, link, sizeof link - 1) > 0 &&
            strcmp(link, target) == 0)
            return true;
    }
    return false;
}

static bool holds_port_in(const char *table, DIR *descriptors, uint16_t port)
{
    enum {
        LOCAL_ADDRESS = 1,
        INODE = 9
    };
    FILE *sockets = heap_check(fopen(table, "re"));
    char line[LINE_BYTES];
    bool holds = false;
    while (sockets && !holds && fgets(line, sizeof line, sockets)) {
        const char *colon = strchr(field(line, LOCAL_ADDRESS), ':');
        char target[64];
        snprintf(target, sizeof target, "socket:[%.0f]", number_field(line, INODE));
        holds = colon && strtol(colon + 1, NULL, 16) == port && has_descriptor(descriptors, target);
    }
    if (sockets)
        fclose(sockets);
    return holds;
}

bool machine_process_holds_port(pid_t process, uint16_t port, struct error *error)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd", process);
    DIR *descriptors = opendir(path);
    if (!descriptors && errno == ENOENT)
        return error_input(error, "there is no process %d", process);
    if (!descriptors)
        return error_input(error,
                           "cannot tell whether process %d is the server (%s); run as its user",
                           process, strerror(errno));
    snprintf(path, sizeof path, "/proc/%d/net/udp", process);
    bool holds = holds_port_in(path, descriptors, port);
    text_append(path, sizeof path, "6");
    holds = holds || holds_port_in(path, descriptors, port);
    closedir(descriptors);
    return holds ||
           error_input(error, "process %d does not hold UDP port %u; \"ss -lunp\" shows which does",
                       process, port);
}

double machine_spare_seconds(void)
{
    enum {
        NICE = 1,
        IDLE = 3,
        WAITING = 4
    };
    char line[LINE_BYTES];
    const char *ticks = line_after("/proc/stat", "cpu ", line);
    return (number_field(ticks, NICE) + number_field(ticks, IDLE) + number_field(ticks, WAITING)) /
           (double)sysconf(_SC_CLK_TCK);
}

int machine_all_cores(void)
{
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

int machine_cores(pid_t process)
{
    cpu_set_t allowed;
    return sched_getaffinity(process, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

static double memory_bytes(const char *label)
{
    char line[LINE_BYTES];
    return number_field(line_after("/proc/meminfo", label, line), 0) * 1024;
}

/* The two versions of control groups differ only in their names for things. */
static const struct {
    const char *marker, *folder, *limit, *held;
} group_kinds[] = {
    {"0::", "", "memory.max", "anon "},
    {":memory:", "/memory", "memory.limit_in_bytes", "total_rss "},
};

/* The least that this group and those above it leave. */
static double group_available_bytes(const char *mount, size_t kind, char *group)
{
    double least = INFINITY;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        char path[PATH_MAX], line[LINE_BYTES];
        const char *folder = group_kinds[kind].folder;
        snprintf(path, sizeof path, "%s%s%s/%s", mount, folder, group, group_kinds[kind].limit);
        double limit = number_field(line_after(path, "", line), 0); /* "max" reads as 0 */
        snprintf(path, sizeof path, "%s%s%s/memory.stat", mount, folder, group);
        double held = fmax(number_field(line_after(path, group_kinds[kind].held, line), 0), 0);
        if (limit > 0)
            least = fmin(least, fmax(limit - held, 0));
    }
    return least;
}

double machine_granted_bytes(const char *memberships, const char *mount)
{
    double least = INFINITY;
    FILE *file = heap_check(fopen(memberships, "re"));
    for (char line[LINE_BYTES]; file && fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        for (size_t kind = 0; kind < COUNT_OF(group_kinds); kind++) {
            char *marker = strstr(line, group_kinds[kind].marker);
            if (marker)
                least = fmin(least, group_available_bytes(
                                        mount, kind, marker + strlen(group_kinds[kind].marker)));
        }
    }
    if (file)
        fclose(file);
    return least;
}

double machine_available_bytes(void)
{
    return fmin(memory_bytes("MemAvailable:"),
                machine_granted_bytes("/proc/self/cgroup", "/sys/fs/cgroup"));
}

void machine_describe(char *text, size_t size)
{
    char line[LINE_BYTES];
    const char *model = line_after("/proc/cpuinfo", "model name", line);
    snprintf(text, size, "%d x %s, %.0f GB", machine_cores(0),
             model ? model + strspn(model, " \t:") : "unknown processor",
             memory_bytes("MemTotal:") / 1e9);
}

bool machine_allow_descriptors(size_t count, struct error *error)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= count)
        return true;
    struct rlimit raised = {count, MAX(limit.rlim_max, count)};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ||
           error_run(
               error,
               "this run needs %zu open files, and the hard limit is %lu; raise \"nofile\" in "
               "/etc/security/limits.conf (LimitNOFILE for a service), or add --workers",
               count, (unsigned long)limit.rlim_max);
}
