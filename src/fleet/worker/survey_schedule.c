/*
 * Which landblock is visited next, and when. A first round visits each briefly, in rising order, so
 * that neighbours follow one another while they are loaded. When the server has unloaded them all,
 * a second round stays longer in the likeliest few, to time their ticks. A short list is timed at
 * once.
 */

#include "fleet/survey/tick_choice.h"
#include "fleet/worker/surveyor_local.h"

#define LATE_LOGIN_SECONDS 60.0

/* A landblock with a lower mean hides nothing that matters from the server's list. */
#define BUSY_TICK_SECONDS 0.00025

enum {
    LISTED_ROWS = 10,
    SPARE_ROWS = 2, /* for neighbours that are loading */
};

static size_t most_timed(const struct surveyor *surveyor)
{
    return (size_t)surveyor->worker->plan->scenario->survey.most_timed;
}

static bool has_chosen(const struct landblock_list *list)
{
    for (size_t i = 0; i < list->entries.count; i++)
        if (list->entries.items[i].result.timing != TICK_NOT_CHOSEN)
            return true;
    return false;
}

void schedule_plan_timing(struct surveyor *surveyor)
{
    struct landblock_list *list = &surveyor->list;
    bool is_short = list->entries.count <= most_timed(surveyor);
    if (surveyor->timing_is_planned || (surveyor->left > 0 && !is_short))
        return;
    surveyor->timing_is_planned = true;
    if (has_chosen(list)) /* by the run that this one resumes */
        return;
    if (!is_short)
        tick_choice_make(list, most_timed(surveyor));
    for (size_t i = 0; is_short && i < list->entries.count; i++)
        list->entries.items[i].result.timing = TICK_DUE;
    surveyor->left = landblock_list_left(list);
    for (size_t i = 0; i < list->entries.count; i++)
        if (list->entries.items[i].result.timing == TICK_DUE)
            surveyor_store(surveyor, &list->entries.items[i]);
    if (is_short || surveyor->left == 0)
        return;
    surveyor->next_order = surveyor->worker->now + LOADED_SET_KEPT_SECONDS;
    worker_event(surveyor->worker, EVENT_NO_CLIENT, false, "second-round",
                 "every landblock is visited; in 5m, when the server has unloaded them, %zu are "
                 "visited again to time their ticks",
                 surveyor->left);
}

static bool is_being_visited(const struct surveyor *surveyor, const struct listed_landblock *entry)
{
    for (size_t i = 0; i < surveyor->worker->member_count; i++)
        if (surveyor->visitors[i].visit == entry)
            return true;
    return false;
}

/* A busy landblock keeps its row in the server's list after its visit, until it is unloaded. */
void schedule_note_listing(struct surveyor *surveyor, const struct busy_landblock *rows,
                           size_t count)
{
    size_t busy = 0;
    surveyor->rows_taken = 0;
    for (; busy < count && rows[busy].mean_seconds >= BUSY_TICK_SECONDS; busy++) {
        const struct listed_landblock *entry =
            landblock_list_find(&surveyor->list, rows[busy].landblock);
        surveyor->rows_taken +=
            loaded_set_holds(&surveyor->loaded, rows[busy].landblock, surveyor->worker->now) &&
            !(entry && is_being_visited(surveyor, entry));
    }
    surveyor->listing_is_full = busy == LISTED_ROWS;
}

/* Suspects come first, each alone, and the last first: most faults show as a landblock loads. */
struct listed_landblock *schedule_next_landblock(const struct surveyor *surveyor)
{
    size_t under_way = 0;
    for (size_t i = 0; i < surveyor->worker->member_count; i++)
        under_way += surveyor->visitors[i].visit != NULL;
    struct listed_landblock *entries = surveyor->list.entries.items;
    for (size_t i = surveyor->list.entries.count; i-- > 0;)
        if (entries[i].result.outcome == LANDBLOCK_SUSPECT)
            return under_way > 0 ? NULL : &entries[i];
    for (size_t i = 0; i < surveyor->list.entries.count; i++) {
        if (!landblock_needs_visit(&entries[i].result) || is_being_visited(surveyor, &entries[i]))
            continue;
        bool is_timed = entries[i].result.timing == TICK_DUE;
        bool has_row = under_way + surveyor->rows_taken + SPARE_ROWS < LISTED_ROWS;
        return is_timed && !has_row ? NULL : &entries[i];
    }
    return NULL;
}

static bool all_are_free(const struct surveyor *surveyor)
{
    for (size_t i = 0; i < surveyor->worker->member_count; i++)
        if (surveyor->visitors[i].phase != VISITOR_FREE)
            return false;
    return true;
}

/* Visitors arrive one at a time, or each would be timed with the loading of the others; and the
 * first when all are in, since logins would slow it. */
double schedule_next_order(const struct surveyor *surveyor)
{
    const struct worker *worker = surveyor->worker;
    double ramp_end = worker->gate.opening.time + worker->plan->scenario->stages[0].ramp;
    double time = surveyor->ordered || all_are_free(surveyor) ? 0 : ramp_end + LATE_LOGIN_SECONDS;
    for (size_t i = 0; i < worker->member_count; i++)
        if (surveyor->visitors[i].phase == VISITOR_SENT)
            time = fmax(time, surveyor->visitors[i].since + SURVEY_STUCK_SECONDS);
    return fmax(time, surveyor->next_order);
}

/* The server loads more than the visits account for: where portals lead, the dungeons of houses,
 * wherever a monster is spawned over a border, and what others have asked for. */
void schedule_note_loaded(struct surveyor *surveyor, double landblocks)
{
    surveyor->server_holds = landblocks;
}

/* Waiting frees nothing once the survey's own are unloaded. */
bool schedule_take_room(struct surveyor *surveyor, uint16_t landblock, bool is_dungeon)
{
    size_t own = loaded_set_size(&surveyor->loaded, surveyor->worker->now);
    double added = (double)loaded_set_missing(&surveyor->loaded, landblock, is_dungeon);
    if (own > 0 && added > 0 &&
        surveyor->server_holds + added > surveyor->worker->plan->scenario->survey.most_loaded)
        return false;
    surveyor->server_holds += added;
    return true;
}
