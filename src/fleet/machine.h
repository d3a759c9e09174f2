/* The clocks, and what the operating system knows of this machine and its processes. */
#pragma once

#include <sys/types.h>

#include "base/error.h"

/* Virtual seconds pass too fast to ask the system about each. */
#define MEASURE_PERIOD_SECONDS 0.05

/* Seconds that no change of the wall clock disturbs, and that all processes share. */
double machine_now(void);

double machine_unix_time(void);
double machine_thread_cpu_seconds(void);

struct process_usage {
    double resident_bytes;
    double cpu_seconds;
};

/* False if there is no such process. */
bool machine_process_usage(pid_t process, struct process_usage *usage);

/* What this process holds from malloc, or NaN where the allocator does not say. */
double machine_malloc_bytes(void);

/* Whether the process has a UDP socket on that port. False, with the reason, if it cannot be told
 * or it has none. */
bool machine_process_holds_port(pid_t process, uint16_t port, struct error *error);

/* Core-seconds so far that were idle or spent on niced work, or NaN. */
double machine_spare_seconds(void);

int machine_all_cores(void);
int machine_cores(pid_t process); /* that it may run on; 0 stands for this one */

/* Free memory, within what a container or a batch job grants. INFINITY if nothing says. */
double machine_available_bytes(void);

/* What the control groups of a file such as /proc/self/cgroup leave, or INFINITY. */
double machine_granted_bytes(const char *memberships, const char *mount);

/* "2 x AMD EPYC 7B13, 23 GB": a class of machine, with no name of its own. */
void machine_describe(char *text, size_t size);

/* Raises this process's limit on open files. False, saying how to, if it may not. */
bool machine_allow_descriptors(size_t count, struct error *error);
