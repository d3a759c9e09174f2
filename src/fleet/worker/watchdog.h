/* Gives the bot that is running a tick for every 25 ms of CPU time that this thread uses. */
#pragma once

#include <time.h>

#include "base/error.h"

/* All zero is stopped. It must not move once it is started. */
struct watchdog {
    struct bot *volatile bot; /* NULL between bots' turns */
    timer_t timer;
    bool is_started;
};

bool watchdog_start(struct watchdog *watchdog, struct error *error);
void watchdog_stop(struct watchdog *watchdog);
