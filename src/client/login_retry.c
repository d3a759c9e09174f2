#include "client/login_retry.h"

#define SILENCE_PATIENCE_SECONDS 14.0 /* three tries */
#define SILENT_RETRY_SECONDS     0.1

/* Every try costs ACE a password hash, so eager retries would keep an overloaded server down. */
#define FIRST_BACKOFF_SECONDS   2.0
#define LONGEST_BACKOFF_SECONDS 60.0

bool login_failure_is_expected(const struct login_failure *failure, double waited, bool *evicted)
{
    bool evicted_before = *evicted;
    *evicted = failure->cause == LOGIN_ACCOUNT_IN_USE;
    if (failure->state != LOGIN_CONNECTING)
        return false;
    if (failure->cause == LOGIN_SERVER_SILENT)
        return waited < SILENCE_PATIENCE_SECONDS;
    return *evicted && !evicted_before;
}

void login_retry_schedule(struct login_retry *retry, const struct login_failure *failure,
                          bool expected, double now, struct random *random)
{
    retry->next_try = now + LOGIN_LINGER_SECONDS + random_unit(random);
    if (expected && failure->cause == LOGIN_SERVER_SILENT)
        retry->next_try = now + SILENT_RETRY_SECONDS;
    if (!failure || expected)
        return;
    double backoff = FIRST_BACKOFF_SECONDS * exp2(retry->failures++);
    retry->next_try += random_between(random, 0, fmin(backoff, LONGEST_BACKOFF_SECONDS));
}
