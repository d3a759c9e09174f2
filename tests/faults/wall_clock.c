/*
 * A preload whose wall clock is a day ahead in each odd second of the true one. The kernel's stamps
 * on datagrams follow it, as they would.
 */
#include <sys/socket.h>
#include <sys/time.h>
#include <time.h>

#include "faults/preload.h"

enum {
    DAY_SECONDS = 86400
};

static void jump(struct timespec *time)
{
    time->tv_sec += time->tv_sec % 2 * DAY_SECONDS;
}

int clock_gettime(clockid_t clock, struct timespec *now)
{
    int result = REAL(clock_gettime)(clock, now);
    if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)
        jump(now);
    return result;
}

int gettimeofday(struct timeval *now, void *zone)
{
    (void)zone;
    struct timespec precise;
    int result = clock_gettime(CLOCK_REALTIME, &precise);
    TIMESPEC_TO_TIMEVAL(now, &precise);
    return result;
}

time_t time(time_t *copy)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (copy)
        *copy = now.tv_sec;
    return now.tv_sec;
}

int recvmmsg(int socket, struct mmsghdr *messages, unsigned most, int flags, struct timespec *wait)
{
    int count = REAL(recvmmsg)(socket, messages, most, flags, wait);
    for (int i = 0; i < count; i++) {
        struct msghdr *header = &messages[i].msg_hdr;
        for (struct cmsghdr *item = CMSG_FIRSTHDR(header); item; item = CMSG_NXTHDR(header, item))
            if (item->cmsg_type == SCM_TIMESTAMPNS)
                jump((struct timespec *)CMSG_DATA(item));
    }
    return count;
}
