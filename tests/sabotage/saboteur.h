/* Does one harmful thing to a run in virtual time. It is linked in by the wraps of local.mk. */
#pragma once

#include "protocol/message.h"

enum harm {
    HARM_NONE,
    HARM_KILL_SERVER,
    HARM_FREEZE_SERVER,
    HARM_SLOW_SERVER,
    HARM_REFUSE_LOGINS,
    HARM_REFUSE_ACTION,
    HARM_STARVE_GENERATOR,
    HARM_PLANT_LEAK, /* which the run does itself, given --plant-leak */
    HARM_CUT_SHORT,
    HARM_COUNT,
};

struct sabotage {
    enum harm harm;
    double moment;
    double seconds;           /* of the freeze, of each request's delay, or of the stall */
    bool repeats;             /* the stall comes after every wait */
    int accounts;             /* that the server makes before it refuses, the operator's apart */
    enum message_type action; /* that it ignores */
    int signal;               /* that the supervisor gets; with 0, the worker is killed */
    bool without_operator;
    int refusals; /* filled in by the run: how many of that action the server ignored */
};

/* What the next run suffers, in memory that its processes share. */
struct sabotage *saboteur_orders(void);

/* Makes the world and the fingerprints once, for all the runs that are forked afterwards. */
void saboteur_prepare(void);

/* Whether that is the harm, and its moment has come. */
bool saboteur_is_at(enum harm harm, double now);

#define WRAPPED(name) __typeof__(name) __real_##name, __wrap_##name
