#include "fleet/survey/tick_choice.h"

enum {
    CRITERIA = 3
};

/* NaN, or 0, where it is no reason to choose. */
static double score_of(const struct landblock_result *result, size_t criterion)
{
    const double scores[CRITERIA] = {result->creatures, result->rough_tick_ms,
                                     fmax(result->objects, result->instances)};
    return scores[criterion];
}

static bool choose_best(struct landblock_list *list, size_t criterion)
{
    struct landblock_result *best = NULL;
    for (size_t i = 0; i < list->entries.count; i++) {
        struct landblock_result *result = &list->entries.items[i].result;
        bool can_stay = result->outcome == LANDBLOCK_ENTERED && !isnan(result->objects);
        if (can_stay && result->timing == TICK_NOT_CHOSEN &&
            score_of(result, criterion) > (best ? score_of(best, criterion) : 0))
            best = result;
    }
    if (best)
        best->timing = TICK_DUE;
    return best != NULL;
}

void tick_choice_make(struct landblock_list *list, size_t most)
{
    size_t chosen = 0;
    for (size_t turn = 0; chosen < most && turn < CRITERIA * most; turn++)
        chosen += choose_best(list, turn % CRITERIA);
}
