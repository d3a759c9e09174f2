#include "results/analysis/consistency.h"

#include "results/analysis/quantity.h"
#include "results/analysis/standing.h"

#define SIGMAS_95 1.96

/* A rate cannot be told from one that is a few incidents away. */
#define RESOLVED_INCIDENTS 3.0

static const char *const figure_names[] = {"world.invisible", "world.ghost",
                                           "world.stuck_in_portal", "world.item_lost",
                                           "world.item_duplicated"};

struct anomaly_counts consistency_count(const struct record *record, enum anomaly_kind kind)
{
    struct anomaly_counts counts = {0};
    for (size_t i = 0; i < record->anomalies.count; i++) {
        const struct anomaly_group *group = &record->anomalies.items[i];
        counts.anomalies += group->kind == kind ? group->count : 0;
        counts.incidents += group->kind == kind ? group->incidents : 0;
    }
    return counts;
}

/* Byar's approximation, which is within 1% of the exact upper bound. */
static double poisson_bound(double count, double sigmas)
{
    return count * pow(1 - 1 / (9 * count) + sigmas / (3 * sqrt(count)), 3);
}

struct count_interval count_interval_of(int64_t count)
{
    return (struct count_interval){count > 0 ? poisson_bound((double)count, -SIGMAS_95) : 0,
                                   poisson_bound((double)count + 1, SIGMAS_95)};
}

static void say_counts(struct verdict *verdict, const struct record *record)
{
    for (enum anomaly_kind kind = 0; kind < ANOMALY_ROLLED_BACK; kind++) {
        int64_t count = consistency_count(record, kind).anomalies;
        if (count > 0)
            VERDICT_SAY(verdict, "%s%s %s", *verdict->detail ? ", " : "",
                        phrase_number((double)count).text, anomaly_kind_names[kind]);
    }
}

static void say_coverage(struct verdict *verdict, const struct coverage *coverage)
{
    VERDICT_SAY(verdict,
                "nothing amiss in %s comparison%s of sight, %s teleport%s and %s transfer%s",
                phrase_number(coverage->comparisons).text, plural(coverage->comparisons),
                phrase_number(coverage->teleports).text, plural(coverage->teleports),
                phrase_number(coverage->transfers).text, plural(coverage->transfers));
}

/* The earliest that is not of a known fault, or else the earliest; NULL if there is none. */
static const struct anomaly_group *gravest_group(const struct record *record)
{
    const struct anomaly_group *gravest = NULL;
    for (size_t i = 0; i < record->anomalies.count; i++) {
        const struct anomaly_group *group = &record->anomalies.items[i];
        if (group->kind != ANOMALY_ROLLED_BACK && (!gravest || (gravest->known && !group->known)))
            gravest = group;
    }
    return gravest;
}

struct verdict consistency_judge(const struct record *record)
{
    struct verdict verdict = {.name = VERDICT_WORLD_CONSISTENT};
    const struct coverage *coverage = &record->coverage;
    const struct anomaly_group *gravest = gravest_group(record);
    say_counts(&verdict, record);
    if (gravest && gravest->known && !verdict_is_required(&verdict, &record->run)) {
        VERDICT_SAY(&verdict,
                    ", all by races that ACE is known to have, which fail only a run that "
                    "requires this verdict");
    } else if (gravest) {
        verdict.outcome = OUTCOME_FAIL;
        VERDICT_SAY(&verdict, "; client %d at %s: %s", client_ordinal(gravest->client),
                    duration_text(gravest->elapsed).text, gravest->detail);
    } else if (coverage->client_seconds > 0 &&
               coverage->comparisons + coverage->teleports + coverage->transfers > 0) {
        verdict.outcome = OUTCOME_PASS;
        say_coverage(&verdict, coverage);
    } else {
        VERDICT_SAY(&verdict, "%s",
                    coverage->client_seconds > 0
                        ? "no two clients met, and none teleported or moved an item"
                        : "no client heard from the server for long enough");
    }
    int64_t rolled_back = consistency_count(record, ANOMALY_ROLLED_BACK).anomalies;
    if (rolled_back > 0)
        VERDICT_SAY(&verdict, "; apart from that, %s item%s went back to the last save in a crash",
                    phrase_number((double)rolled_back).text, plural((double)rolled_back));
    return verdict;
}

void consistency_add_figures(struct findings *findings, const struct record *record)
{
    double hours = record->coverage.client_seconds / 3600;
    for (enum anomaly_kind kind = 0; hours > 0 && kind < COUNT_OF(figure_names); kind++) {
        double incidents = (double)consistency_count(record, kind).incidents;
        ARRAY_PUSH(NULL, &findings->figures,
                   (struct figure){.name = figure_names[kind],
                                   .side = SIDE_SERVER,
                                   .unit = "incidents/client-hour",
                                   .value = incidents / hours,
                                   .resolution = RESOLVED_INCIDENTS / hours,
                                   .noise = sqrt(incidents) / hours,
                                   .definitions = {FIGURE_DEFINITION, FIGURE_DEFINITION}});
    }
}
