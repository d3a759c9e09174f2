/* The actions that order other steps, pass time, and end or begin a connection. */

#include <stdio.h>

#include "bot/bot_local.h"

/* What was left behind has expired by then, and its meshes have been evicted. */
#define SETTLING_SECONDS 30.0

enum progress run_sequence(struct bot *bot, struct activity *activity)
{
    const struct step_list *steps = &activity->step->steps;
    if (activity->count == steps->count)
        return PROGRESS_DONE;
    return bot_call(bot, &steps->items[activity->count++]);
}

enum progress run_repeat(struct bot *bot, struct activity *activity)
{
    const struct step *step = activity->step;
    if (activity->count == 0) {
        struct range times = {step->times.least, step->times.most + 1};
        activity->limit = step->times.most > 0 ? (size_t)bot_draw(bot, times) : SIZE_MAX;
        activity->until =
            step->duration.most > 0 ? bot->now + bot_draw(bot, step->duration) : INFINITY;
    }
    size_t index = activity->count % step->steps.count;
    if (index == 0 &&
        (activity->count / step->steps.count == activity->limit || bot->now >= activity->until))
        return PROGRESS_DONE;
    activity->count++;
    return bot_call(bot, &step->steps.items[index]);
}

enum progress run_choose(struct bot *bot, struct activity *activity)
{
    if (activity->count++ > 0)
        return PROGRESS_DONE;
    const struct step_list *steps = &activity->step->steps;
    double total = 0;
    for (size_t i = 0; i < steps->count; i++)
        total += steps->items[i].weight;
    double left = random_between(&bot->random, 0, total);
    size_t chosen = 0;
    for (; chosen + 1 < steps->count && left >= steps->items[chosen].weight; chosen++)
        left -= steps->items[chosen].weight;
    return bot_call(bot, &steps->items[chosen]);
}

enum progress run_wait(struct bot *bot, struct activity *activity)
{
    if (activity->phase > 0)
        return PROGRESS_DONE;
    return activity_enter(bot, activity, 1, bot_draw(bot, activity->step->duration));
}

enum progress run_checkpoint(struct bot *bot, struct activity *activity)
{
    if (client_state(bot->client) != CLIENT_IN_WORLD)
        return PROGRESS_WAITING;
    double settled = client_arrival(bot->client)->time + SETTLING_SECONDS;
    if (bot->now < settled)
        return bot_wait_until(bot, settled);

    char landblock[8];
    snprintf(landblock, sizeof landblock, "%04X",
             cell_landblock(client_player(bot->client)->position.cell));
    if (!bot->died)
        bot->options.checkpoint(bot->options.context,
                                activity->step->name ? activity->step->name : landblock);
    bot->died = false;
    return PROGRESS_DONE;
}

static enum progress go_offline(struct bot *bot, void (*leave)(struct client *client))
{
    if (!bot->stays_offline)
        leave(bot->client);
    bot->stays_offline = true;
    return client_state(bot->client) == CLIENT_OFFLINE ? PROGRESS_DONE : PROGRESS_WAITING;
}

enum progress run_log_off(struct bot *bot, struct activity *activity)
{
    (void)activity;
    return go_offline(bot, client_log_off);
}

enum progress run_vanish(struct bot *bot, struct activity *activity)
{
    (void)activity;
    return go_offline(bot, client_vanish);
}

enum progress run_log_in(struct bot *bot, struct activity *activity)
{
    (void)activity;
    bot->stays_offline = false;
    bot->connecting = client_state(bot->client) != CLIENT_IN_WORLD;
    return bot->connecting ? PROGRESS_WAITING : PROGRESS_DONE;
}
