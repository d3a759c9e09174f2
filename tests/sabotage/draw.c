#include "sabotage/draw.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "results/analysis/verdict.h"

enum soak {
    SOAK_NONE,
    SOAK_CLIENTS,
    SOAK_SERVER,
};

/* A shipped scenario, cut down. A soak keeps its bots, and the others have theirs drawn. */
static const struct shape {
    double weight;
    const char *scenario;
    double seconds;
    double loaded_from, loaded_until; /* a time, after the warm-up, in which the clients are in */
    enum soak soak;
    const char *stages; /* in place of its own; --clients scales them */
} shapes[] = {
    {3, "demo", 180, 10, 110, SOAK_NONE, NULL},
    {3, "town-crowd", 210, 40, 120, SOAK_NONE, NULL},
    {3, "mixed", 210, 40, 120, SOAK_NONE, NULL},
    {3, "town-crowd", 300, 10, 60, SOAK_NONE,
     "[{\"clients\": 4, \"ramp\": 4, \"hold\": 116}, {\"clients\": 0, \"hold\": 90},"
     " {\"clients\": 4, \"ramp\": 4, \"hold\": 86}]"},
    {3, "town-crowd", 300, 10, 100, SOAK_NONE,
     "[{\"clients\": 4, \"ramp\": 4, \"hold\": 176}, {\"clients\": 0, \"hold\": 120}]"},
    {1.2, "portal-churn", 1620, 30, 900, SOAK_CLIENTS, NULL},
    {0.6, "server-soak", 4320, 570, 700, SOAK_SERVER, NULL},
};

static const struct {
    const char *name;
    enum message_type action;
    bool acts;
} bots[] = {
    {"wanderer", MESSAGE_AUTONOMOUS_POSITION, true},
    {"chatter", MESSAGE_TALK, true},
    {"fighter", MESSAGE_MELEE_ATTACK, true},
    {"portal-runner", MESSAGE_AUTONOMOUS_POSITION, true},
    {"errand-runner", MESSAGE_USE, true},
    {"traveller", MESSAGE_AUTONOMOUS_POSITION, true},
    {"relogger", MESSAGE_AUTONOMOUS_POSITION, true},
    {.name = "idler"},
};

static size_t index_below(struct random *random, size_t count)
{
    return random_below(random, (uint32_t)count);
}

static const struct shape *draw_shape(struct random *random)
{
    double total = 0;
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        total += shapes[i].weight;
    const struct shape *shape = shapes;
    for (double left = total * random_unit(random); left >= shape->weight; shape++)
        left -= shape->weight;
    return shape;
}

/* Of as many kinds as there are clients at most, so that each kind has one. */
static void draw_mix(struct setting *setting, char *flag, size_t size, struct random *random)
{
    size_t kinds = 1 + index_below(random, (size_t)setting->clients);
    text_append(flag, size, "bots={");
    for (size_t i = 0; i < kinds; i++) {
        size_t bot = index_below(random, COUNT_OF(bots));
        if (strstr(flag, bots[bot].name))
            continue;
        text_append(flag, size, "%s\"%s\": 1", i ? ", " : "", bots[bot].name);
        if (bots[bot].acts)
            setting->actions[setting->action_count++] = bots[bot].action;
    }
    text_append(flag, size, "}");
}

struct setting setting_draw(struct random *random)
{
    const struct shape *shape = draw_shape(random);
    struct setting setting = {.shape = shape, .scenario = shape->scenario, .clients = 2};
    snprintf(setting.duration, sizeof setting.duration, "%.0fs", shape->seconds);
    size_t size = sizeof setting.flags[0];
    /* Its one threshold, so that the built-in verdicts must find every harm but slowness. */
    text_append(setting.flags[0], size, "thresholds=[\"ping.p95 < 250ms\"]");
    if (shape->stages)
        text_append(setting.flags[1], size, "stages=%s", shape->stages);
    if (random_unit(random) < 0.3)
        text_append(setting.flags[2], size,
                    "network={\"delay\": 0.02, \"jitter\": 0.005, \"loss\": 0.002}");
    setting.without_operator = shape->soak != SOAK_SERVER && random_unit(random) < 0.4;
    if (shape->soak == SOAK_NONE) {
        setting.clients += (int)index_below(random, 2);
        draw_mix(&setting, setting.flags[3], size, random);
    } else {
        setting.actions[setting.action_count++] = MESSAGE_AUTONOMOUS_POSITION;
    }
    return setting;
}

bool setting_can_suffer(const struct setting *setting, enum harm harm)
{
    if (harm == HARM_REFUSE_ACTION)
        return setting->action_count > 0;
    return harm != HARM_PLANT_LEAK || setting->shape->soak != SOAK_NONE;
}

struct sabotage sabotage_draw(const struct setting *setting, enum harm harm, struct random *random)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGKILL, 0};
    const struct shape *shape = setting->shape;
    struct sabotage sabotage = {.harm = harm, .without_operator = setting->without_operator};
    double any_time = random_between(random, 5, shape->seconds - 1);
    sabotage.moment = random_between(random, shape->loaded_from, shape->loaded_until);
    switch (harm) {
    case HARM_NONE:
        sabotage.harm = HARM_FREEZE_SERVER;
        sabotage.moment = any_time;
        sabotage.seconds = random_between(random, 0, 0.2);
        break;
    case HARM_FREEZE_SERVER:
        /* With nobody in the world, only a login every 15 s watches, and it waits for 15 s. */
        sabotage.seconds = random_between(random, setting->without_operator ? 35 : 12, 120);
        sabotage.moment = fmin(any_time, shape->seconds - 12);
        break;
    case HARM_SLOW_SERVER:
        sabotage.seconds = random_between(random, 0.3, 3);
        break;
    case HARM_REFUSE_LOGINS:
        sabotage.accounts = 1 + (int)index_below(random, (size_t)setting->clients - 1);
        break;
    case HARM_REFUSE_ACTION:
        sabotage.action = setting->actions[index_below(random, setting->action_count)];
        break;
    case HARM_STARVE_GENERATOR:
        sabotage.repeats = random_unit(random) < 0.5;
        sabotage.seconds =
            sabotage.repeats ? random_between(random, 0.4, 2) : random_between(random, 8, 90);
        break;
    default:
        sabotage.moment = any_time;
        sabotage.signal = signals[index_below(random, COUNT_OF(signals))];
    }
    return sabotage;
}

const char *leak_draw(const struct setting *setting, struct random *random)
{
    if (setting->shape->soak == SOAK_SERVER)
        return PLANTED_SERVER_LEAK;
    return random_unit(random) < 0.5 ? "no-expiry" : "orphan-effects";
}
