/* What further ranks of an attribute, a vital or a skill cost. */

#include "client/player/player_local.h"

struct ladder {
    const struct aptitude *aptitude;
    struct dat_rank_costs costs; /* empty for a skill that is not trained */
};

static struct ladder ladder_of(const struct player *player, struct trait trait)
{
    const struct dat_xp_table *table = &player->rules->experience;
    if (trait.kind == TRAIT_ATTRIBUTE)
        return (struct ladder){&player->attributes[trait.index], table->attribute};
    if (trait.kind == TRAIT_VITAL)
        return (struct ladder){&player->vitals[trait.index], table->vital};
    struct ladder ladder = {.aptitude = &player->skills[trait.index]};
    if (ladder.aptitude->state == SKILL_TRAINED)
        ladder.costs = table->trained_skill;
    else if (ladder.aptitude->state == SKILL_SPECIALISED)
        ladder.costs = table->specialised_skill;
    return ladder;
}

/* Using a skill spends a little on it, so a rank can be partly paid for. */
static uint32_t cost_to_reach(struct ladder ladder, uint64_t rank)
{
    uint32_t total =
        ladder.costs.count ? ladder.costs.totals[MIN(rank, ladder.costs.count - 1)] : 0;
    return total > ladder.aptitude->experience ? total - ladder.aptitude->experience : 0;
}

uint32_t player_cost_of_ranks(const struct player *player, struct trait trait, uint32_t ranks)
{
    struct ladder ladder = ladder_of(player, trait);
    return cost_to_reach(ladder, (uint64_t)ladder.aptitude->ranks + ranks);
}

uint32_t player_spent_on(const struct player *player, struct trait trait)
{
    return ladder_of(player, trait).aptitude->experience;
}

uint32_t player_ranks_for(const struct player *player, struct trait trait, int64_t experience)
{
    struct ladder ladder = ladder_of(player, trait);
    uint64_t rank = ladder.aptitude->ranks;
    while (rank + 1 < ladder.costs.count && cost_to_reach(ladder, rank + 1) <= experience)
        rank++;
    return (uint32_t)(rank - ladder.aptitude->ranks);
}
