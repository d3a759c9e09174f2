/*
 * When a worker may draw. Workers that drew at random times would often hold every core at once,
 * and a server on the same machine would wait for one however little they took in all. So time goes
 * in rounds, and each worker draws its frames in one burst, from its own point of the round.
 */
#pragma once

struct draw_schedule {
    double phase;      /* where its bursts start, as a share of a round */
    double period;     /* the least between one client's frames, on average */
    double paid_until; /* when its share of the time will have covered the frames so far */
};

/* When to draw the client that had its last turn at `last_turn`: now, or a burst's start. */
double draw_schedule_next_frame(const struct draw_schedule *schedule, double last_turn, double now);

/* For a frame that starts now, and takes `seconds` of a `share` of the time. Returns the client's
 * new last turn, which is earlier than now by any wait for the burst, so that no rate is lost. */
double draw_schedule_take_turn(struct draw_schedule *schedule, double last_turn, double now,
                               double seconds, double share);
