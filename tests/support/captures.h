/* Captures of real clients and servers, which are kept beside the repository and not in it. */
#pragma once

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/test.h"

/* Skips the test if the capture is absent. */
static inline void capture_path(char path[PATH_MAX], const char *name)
{
    const char *source = getenv("SOURCE_DIR");
    snprintf(path, PATH_MAX, "%s/../shared/captures/%s.pcap", source ? source : ".", name);
    if (access(path, R_OK) != 0)
        skip();
}
