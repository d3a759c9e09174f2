/* A preload that adds each program's arguments, as ps would show them, to the file FAULT_LOG. */
#include <stdio.h>
#include <stdlib.h>

/* glibc gives a constructor the arguments of main. */
__attribute__((constructor)) static void log_arguments(int count, char **arguments)
{
    const char *path = getenv("FAULT_LOG");
    FILE *log = path ? fopen(path, "ae") : NULL;
    if (!log)
        return;
    for (int i = 0; i < count; i++)
        fprintf(log, "%s%c", arguments[i], i + 1 < count ? ' ' : '\n');
    fclose(log);
}
