#include "support/test.h"

#include "base/common.h"
#include "fleet/worker/draw_schedule.h"

#define FRAME_SECONDS 0.004
#define RUN_SECONDS   20.0
#define LATE_SECONDS  0.0003 /* every waking */

enum {
    MOST_CLIENTS = 75,
    MILLISECONDS = 21000,
};

/* One worker's run. Counts itself into `drawing` for each millisecond of a frame, and returns the
 * frames a second of a client. */
static double draw(double phase, int clients, double rate, double share, int drawing[MILLISECONDS])
{
    struct draw_schedule schedule = {phase, 1 / rate, 0};
    double last_turns[MOST_CLIENTS] = {0};
    int frames = 0;
    for (double now = 0; now < RUN_SECONDS;) {
        double *last_turn = &last_turns[frames % clients];
        double due = draw_schedule_next_frame(&schedule, *last_turn, now);
        if (due > now) {
            now = due + LATE_SECONDS;
            continue;
        }
        *last_turn = draw_schedule_take_turn(&schedule, *last_turn, now, FRAME_SECONDS, share);
        for (long i = lround(now * 1e3); i < lround((now + FRAME_SECONDS) * 1e3); i++)
            drawing[i]++;
        now += FRAME_SECONDS;
        frames++;
    }
    return frames / RUN_SECONDS / clients;
}

/* The share of the time in which all of them draw. */
static double overlap(int workers, double rate, double share)
{
    int drawing[MILLISECONDS] = {0}, all = 0;
    for (int i = 0; i < workers; i++)
        draw((double)i / workers, MOST_CLIENTS - i, rate, share, drawing);
    for (size_t i = 0; i < MILLISECONDS; i++)
        all += drawing[i] == workers;
    return all / RUN_SECONDS / 1e3;
}

TEST(frames_take_their_share_of_the_time)
{
    const double shares[] = {0.02, 0.1, 0.45, 0.95};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        double rate = draw(0.5, MOST_CLIENTS, 30, shares[i], (int[MILLISECONDS]){0});
        assert_near(rate * MOST_CLIENTS * FRAME_SECONDS / shares[i], 1, 0.02);
    }
}

TEST(a_pinned_rate_is_kept_whatever_the_rounds)
{
    const double rates[] = {3, 7, 10, 13, 30, 60};
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        assert_near(draw(0.5, 3, rates[i], 0.9, (int[MILLISECONDS]){0}) / rates[i], 1, 0.02);
}

TEST(workers_leave_a_core_free_at_every_moment_if_their_shares_allow)
{
    assert_near(overlap(2, 30, 0.45), 0, 0.005);
    assert_near(overlap(4, 30, 0.7), 0, 0.005);
    assert_near(overlap(2, 30, 0.7), 0.4, 0.02); /* no more than they must */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_take_their_share_of_the_time),
        cmocka_unit_test(a_pinned_rate_is_kept_whatever_the_rounds),
        cmocka_unit_test(workers_leave_a_core_free_at_every_moment_if_their_shares_allow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
