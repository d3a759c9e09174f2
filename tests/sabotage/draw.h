/* Draws a scenario, a mix of bots, a harm and its moment. */
#pragma once

#include "base/random.h"
#include "sabotage/saboteur.h"

struct shape;

/* What the runs of one history have in common. */
struct setting {
    const struct shape *shape;
    const char *scenario;
    int clients;
    bool without_operator;
    enum message_type actions[8]; /* that its bots do often */
    size_t action_count;
    char flags[4][400]; /* each for --set, or "" */
    char duration[16];
};

struct setting setting_draw(struct random *random);

bool setting_can_suffer(const struct setting *setting, enum harm harm);

/* With HARM_NONE, a pause of the server that is too short to matter. */
struct sabotage sabotage_draw(const struct setting *setting, enum harm harm, struct random *random);

/* For --plant-leak, in a setting that can suffer a leak. */
const char *leak_draw(const struct setting *setting, struct random *random);
