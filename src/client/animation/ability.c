#include "client/animation/ability.h"

#include "base/geometry.h"

#include <math.h>

#define LEAST_JUMP_METRES 0.35f
#define TWICE_GRAVITY     19.6f
#define OVERLOADED        3.0f

enum {
    SPRINTER_SKILL = 800 /* exactly this run skill is a special case in the retail client */
};

float ability_load(uint32_t strength, uint32_t augmentations, uint32_t burden)
{
    float capacity = (float)strength * (float)(150 + 30 * MIN(augmentations, 5));
    return capacity > 0 ? (float)burden / capacity : OVERLOADED;
}

static float load_factor(const struct ability *ability)
{
    return unit_clamp(2 - ability->load);
}

float ability_run_rate(const struct ability *ability)
{
    uint32_t skill = ability->exhausted ? 0 : ability->run_skill;
    if (skill == SPRINTER_SKILL)
        return 4.5f;
    return (4 + 11 * load_factor(ability) * (float)skill / ((float)skill + 200)) / 4;
}

bool ability_can_jump(const struct ability *ability)
{
    return ability->load < 2;
}

float ability_jump_speed(const struct ability *ability, float power)
{
    float skill = ability->exhausted ? 0 : (float)ability->jump_skill;
    float height =
        load_factor(ability) * unit_clamp(power) * (0.05f + 22.2f * skill / (skill + 1300));
    return sqrtf(TWICE_GRAVITY * MAX(height, LEAST_JUMP_METRES));
}
