#include "results/analysis/landblocks.h"

#include <inttypes.h>
#include <stdlib.h>

#include "results/analysis/quantity.h"

enum {
    NAMED_BROKEN = 3
};

/* NaN comes last. */
static int larger_first(double a, double b)
{
    if (isnan(a) || isnan(b))
        return !!isnan(a) - !!isnan(b);
    return COMPARE(b, a);
}

static int slowest_arrival_first(const void *left, const void *right)
{
    const struct landblock_result *a = left;
    const struct landblock_result *b = right;
    int order = larger_first(a->arrival_ms, b->arrival_ms);
    return order ? order : a->landblock - b->landblock;
}

static int worst_first(const void *left, const void *right)
{
    const struct landblock_result *a = left;
    const struct landblock_result *b = right;
    if (a->outcome != b->outcome)
        return a->outcome > b->outcome ? -1 : 1;
    int order = larger_first(a->tick_ms, b->tick_ms);
    return order ? order : slowest_arrival_first(a, b);
}

struct landblock_result *landblocks_sorted(const struct record *record, enum landblock_order order)
{
    size_t count = record->landblocks.count;
    struct landblock_result *sorted = heap_allocate(NULL, count + 1, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = record->landblocks.items[i];
    qsort(sorted, count, sizeof *sorted,
          order == WORST_FIRST ? worst_first : slowest_arrival_first);
    return sorted;
}

struct landblock_counts landblocks_count(const struct record *record)
{
    struct landblock_counts counts = {0};
    for (size_t i = 0; i < record->landblocks.count; i++) {
        const struct landblock_result *result = &record->landblocks.items[i];
        counts.entered += result->outcome == LANDBLOCK_ENTERED;
        counts.broken += landblock_is_broken(result);
        counts.not_timed += landblock_is_visited(result) && landblock_needs_visit(result);
        counts.not_visited += !landblock_is_visited(result);
    }
    return counts;
}

static void name_broken(struct verdict *verdict, const struct record *record, size_t broken)
{
    struct landblock_result *worst = landblocks_sorted(record, WORST_FIRST);
    VERDICT_SAY(verdict, "%s broken (", phrase_number((double)broken).text);
    for (size_t i = 0; i < MIN(broken, NAMED_BROKEN); i++)
        VERDICT_SAY(verdict, "%s%04X %s", i ? ", " : "", worst[i].landblock,
                    landblock_outcome_names[worst[i].outcome]);
    VERDICT_SAY(verdict, "%s); ", broken > NAMED_BROKEN ? ", ..." : "");
    heap_free(worst);
}

static void name_slowest(struct verdict *verdict, const struct record *record)
{
    const struct landblock_result *by_tick = record->landblocks.items;
    const struct landblock_result *by_arrival = by_tick;
    for (size_t i = 1; i < record->landblocks.count; i++) {
        const struct landblock_result *result = &record->landblocks.items[i];
        if (larger_first(result->tick_ms, by_tick->tick_ms) < 0)
            by_tick = result;
        if (larger_first(result->arrival_ms, by_arrival->arrival_ms) < 0)
            by_arrival = result;
    }
    if (!isnan(by_tick->tick_ms))
        VERDICT_SAY(verdict, "; slowest tick %04X (%s)", by_tick->landblock,
                    phrase_quantity(by_tick->tick_ms, "ms").text);
    if (!isnan(by_arrival->arrival_ms))
        VERDICT_SAY(verdict, "; slowest arrival %04X (%s)", by_arrival->landblock,
                    phrase_quantity(by_arrival->arrival_ms, "ms").text);
}

struct verdict landblocks_judge(const struct record *record)
{
    struct landblock_counts counts = landblocks_count(record);
    struct verdict verdict = {VERDICT_LANDBLOCKS, OUTCOME_INCONCLUSIVE, ""};
    if (counts.broken > 0) {
        verdict.outcome = OUTCOME_FAIL;
        name_broken(&verdict, record, counts.broken);
    } else if (counts.not_visited + counts.not_timed == 0) {
        verdict.outcome = OUTCOME_PASS;
    }
    VERDICT_SAY(&verdict, "%s of %s entered", phrase_number((double)counts.entered).text,
                phrase_number((double)record->landblocks.count).text);
    if (counts.not_visited > 0)
        VERDICT_SAY(&verdict, "; %s not visited", phrase_number((double)counts.not_visited).text);
    if (counts.not_timed > 0)
        VERDICT_SAY(&verdict, "; %s not yet timed", phrase_number((double)counts.not_timed).text);
    if (counts.not_visited + counts.not_timed > 0)
        VERDICT_SAY(&verdict, " (go on with --resume %" PRId64 ")", record->run.id);
    name_slowest(&verdict, record);
    return verdict;
}
