/* How fast a character runs and how high it jumps: the retail formulas. */
#pragma once

#include "base/common.h"

struct ability {
    uint32_t run_skill, jump_skill;
    float load;     /* from ability_load */
    bool exhausted; /* no stamina: both skills count as 0 */
};

/* Burden over capacity. It slows from 1 on, and forbids jumping from 2 on. */
float ability_load(uint32_t strength, uint32_t augmentations, uint32_t burden);

/* R, where running covers 4R m/s. */
float ability_run_rate(const struct ability *ability);

bool ability_can_jump(const struct ability *ability);

/* Upward, in m/s, for a power from 0 to 1. */
float ability_jump_speed(const struct ability *ability, float power);
