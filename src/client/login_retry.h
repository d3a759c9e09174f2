/* When to log in again, for all who log in: bots, the operator, `check` and `accounts`. Every try
 * needs a new socket. */
#pragma once

#include "base/random.h"
#include "client/login.h"

/*
 * Whether the failure is an ordinary part of logging in, which only calls for another try. A
 * LoginRequest can be lost; and a login is how a dead session is ended, for which that one login is
 * refused. `waited` is the seconds since the first try, and `evicted` is kept from one try to the
 * next.
 */
bool login_failure_is_expected(const struct login_failure *failure, double waited, bool *evicted);

/* All zero allows a login at once. */
struct login_retry {
    double next_try;
    unsigned failures; /* in a row, without the expected ones; set it to 0 after a login */
};

/* For a connection that has ended. `failure` is NULL if that was wanted. */
void login_retry_schedule(struct login_retry *retry, const struct login_failure *failure,
                          bool expected, double now, struct random *random);
