#include "fleet/worker/watchdog.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "bot/bot.h"

/* Older versions of glibc lack this name. */
#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid
#endif

enum {
    TICK_NANOSECONDS = 25000000
};

static void on_tick(int signal, siginfo_t *info, void *context)
{
    (void)signal;
    (void)context;
    const struct watchdog *watchdog = info->si_code == SI_TIMER ? info->si_value.sival_ptr : NULL;
    if (watchdog && watchdog->bot)
        bot_note_cpu_tick(watchdog->bot);
}

/* The handler may be left by a jump, so the signal is not blocked in it. */
bool watchdog_start(struct watchdog *watchdog, struct error *error)
{
    struct sigaction action = {.sa_sigaction = on_tick,
                               .sa_flags = SA_SIGINFO | SA_RESTART | SA_NODEFER};
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = SIGVTALRM,
                             .sigev_value.sival_ptr = watchdog};
    event.sigev_notify_thread_id = gettid();
    const struct itimerspec period = {{0, TICK_NANOSECONDS}, {0, TICK_NANOSECONDS}};
    watchdog->is_started = sigaction(SIGVTALRM, &action, NULL) == 0 &&
                           timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &watchdog->timer) == 0;
    return (watchdog->is_started && timer_settime(watchdog->timer, 0, &period, NULL) == 0) ||
           error_run(error, "cannot start the timer that limits scripts: %s", strerror(errno));
}

void watchdog_stop(struct watchdog *watchdog)
{
    if (watchdog->is_started)
        timer_delete(watchdog->timer);
    watchdog->is_started = false;
}
