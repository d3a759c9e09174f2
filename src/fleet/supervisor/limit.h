/* Names what stopped a capacity search, from the figures of the step that gave. */
#pragma once

#include "base/common.h"

/* A figure that was not measured is NaN. */
struct limit_evidence {
    bool generator_failed, server_lost;
    bool shared_machine;
    double spare_cores; /* of this machine */
    double server_cores_used, server_cores_allowed;
    double server_tick_ms;
    double resent_share;        /* of the packets, both ways */
    double server_loop_percent; /* of the time, for which its one main thread was busy */
};

enum limit {
    LIMIT_SERVER,
    LIMIT_ELSEWHERE,
    LIMIT_UNKNOWN,
};

/* Such as "the server: it used 0.98 of its 1 core". It blames the server only on
 * its own figures. The text can be NULL, with a size of 0. */
enum limit limit_name(const struct limit_evidence *evidence, char *text, size_t size);
