/* A search's answer, as a verdict. */

#include "base/units.h"
#include "fleet/supervisor/supervisor_local.h"
#include "results/analysis/figures.h"

/* The step just above the answer may not show what the limit is. A higher step's evidence is used
 * then. */
static void say_limit(const struct search *search, struct verdict *verdict)
{
    char limit[400];
    bool from_higher = limit_name(&search->evidence, limit, sizeof limit) == LIMIT_UNKNOWN &&
                       search->higher_clients > 0;
    if (from_higher)
        limit_name(&search->higher_evidence, limit, sizeof limit);
    VERDICT_SAY(verdict, ". %d broke %s. The limit is %s", search->gave, search->what_gave, limit);
    if (from_higher)
        VERDICT_SAY(verdict, ", with %d clients", search->higher_clients);
}

/* A count of clients means nothing without what they did. */
static void say_mix(const struct scenario *scenario, struct verdict *verdict)
{
    double total = 0;
    for (size_t i = 0; i < scenario->bots.count; i++)
        total += scenario->bots.items[i].weight;
    bool has_one_level = true;
    for (size_t i = 0; i < scenario->bots.count; i++)
        has_one_level &=
            scenario->bots.items[i].character.level == scenario_highest_level(scenario);
    for (size_t i = 0; i < scenario->bots.count; i++) {
        const struct bot_share *share = &scenario->bots.items[i];
        VERDICT_SAY(verdict, "%s%.0f%% %s", i ? ", " : "", 100 * share->weight / total,
                    share->program->name);
        if (share->character.level > 0 && !has_one_level)
            VERDICT_SAY(verdict, " of level %d", share->character.level);
    }
    if (has_one_level && scenario_highest_level(scenario) > 0)
        VERDICT_SAY(verdict, ", all of level %d", scenario_highest_level(scenario));
}

static struct verdict answer(const struct supervisor *supervisor)
{
    const struct search *search = &supervisor->search;
    const struct scenario *scenario = supervisor->plan->scenario;
    struct verdict verdict = {VERDICT_CAPACITY, OUTCOME_INCONCLUSIVE, ""};
    if (search->confirmed) {
        verdict.outcome = OUTCOME_PASS;
        VERDICT_SAY(&verdict, "%s%d clients held for %s, as ", search->gave ? "" : "at least ",
                    search->held, duration_text(scenario->search.confirm).text);
        say_mix(scenario, &verdict);
    } else if (*search->obstacle) {
        VERDICT_SAY(&verdict, "%s", search->obstacle);
    } else if (search->gave == 1 && search->steps_failed) {
        VERDICT_SAY(&verdict, "even one client broke %s", search->what_gave);
        return verdict;
    } else if (search->gave == 1) {
        verdict.outcome = OUTCOME_FAIL;
        VERDICT_SAY(&verdict, "not even one client held");
    } else {
        VERDICT_SAY(&verdict, "the search ended before a count was confirmed");
    }
    if (search->gave)
        say_limit(search, &verdict);
    else if (search->confirmed && search->held < scenario->clients)
        VERDICT_SAY(&verdict,
                    ". The limit is a configured cap: the server's MaximumAllowedSessions "
                    "is %d",
                    search->session_limit);
    else if (search->confirmed)
        VERDICT_SAY(&verdict, ". The limit is a configured cap: raise --clients");
    return verdict;
}

void capacity_add_verdict(const struct supervisor *supervisor, struct findings *findings)
{
    ARRAY_RESERVE(NULL, &findings->verdicts, findings->verdicts.count + 1);
    struct verdict *verdicts = findings->verdicts.items;
    memmove(verdicts + 1, verdicts, findings->verdicts.count++ * sizeof *verdicts);
    verdicts[0] = answer(supervisor);

    /* A step far above the answer may overload the generator and fail the bots. That does not make
     * the answer doubtful. */
    const struct search *search = &supervisor->search;
    for (size_t i = 0; search->confirmed && i < findings->verdicts.count; i++) {
        if (strcmp(verdicts[i].name, VERDICT_GENERATOR) == 0 && !search->clock_drifts)
            verdicts[i] = search->generator;
        if (strcmp(verdicts[i].name, VERDICT_WORKLOAD) == 0)
            verdicts[i] = search->workload;
    }
    figures_replace_by_capacity(findings, search->confirmed ? search->held : 0);
}
