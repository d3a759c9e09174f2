/*
 * Sends the visitors to the landblocks, and polls the server.
 *
 * ACE can move a player only to where the operator is. So the operator goes there, fetches the
 * visitor and goes home in three commands that it sends together. ACE carries out each at once,
 * without waiting for the landblock to load: the operator is never left, or saved, in a bad one.
 */

#include "fleet/survey/arrival_spot.h"
#include "fleet/worker/surveyor_local.h"
#include "metrics/operations.h"

#define POLL_SECONDS 1.0
#define LOOK_SECONDS 0.1

/* A visitor keeps its landblock loaded and its monsters awake. */
#define LINGER_SECONDS 2.0

#define LONGEST_OUTAGE_SECONDS 180.0

enum {
    MOST_BARREN_LOSSES = 3,
    LISTED_LANDBLOCKS = 10, /* by @landblockstats */
};

struct surveyor *surveyor_create(struct worker *worker)
{
    struct surveyor *surveyor = HEAP_NEW(NULL, struct surveyor);
    const struct landblock_list *list = &worker->plan->landblocks;
    surveyor->worker = worker;
    for (size_t i = 0; i < list->entries.count; i++)
        ARRAY_PUSH(NULL, &surveyor->list.entries, list->entries.items[i]);
    surveyor->left = landblock_list_left(list);
    surveyor->visitors = heap_allocate(NULL, worker->member_count, sizeof *surveyor->visitors);
    for (size_t i = 0; i < worker->member_count; i++)
        surveyor->visitors[i].member = &worker->members[i];
    return surveyor;
}

void surveyor_destroy(struct surveyor *surveyor)
{
    if (!surveyor)
        return;
    landblock_list_release(&surveyor->list);
    loaded_set_release(&surveyor->loaded);
    heap_free(surveyor->visitors);
    heap_free(surveyor);
}

static struct visitor *end_of_visitors(const struct surveyor *surveyor)
{
    return surveyor->visitors + surveyor->worker->member_count;
}

static void give_up(struct surveyor *surveyor, const char *reason)
{
    struct error error;
    error_set(&error, EXIT_RUN_FAILED,
              "%s; %zu landblocks are left, and --resume latest goes on with them", reason,
              surveyor->left);
    worker_fail(surveyor->worker, &error);
}

void surveyor_note_timing(struct surveyor *surveyor, const struct member *member,
                          const struct timing *timing)
{
    struct visitor *visitor = &surveyor->visitors[member - surveyor->worker->members];
    if (timing->outcome != TIMING_SUCCEEDED)
        return;
    visitor->answered = surveyor->worker->now - timing->seconds;
    if (visitor->phase == VISITOR_SENT &&
        strcmp(timing->operation, operation_table[OPERATION_TELEPORT].name) == 0) {
        visitor->arrival_ms = round(1e4 * timing->seconds) / 10;
        member_nudge(surveyor->worker->operator_member);
    }
}

double surveyor_wait_for_server(struct surveyor *surveyor)
{
    struct worker *worker = surveyor->worker;
    if (worker->gate.phase != GATE_OPEN || worker->stopping)
        return INFINITY;
    if (surveyor->away_since == 0) {
        surveyor->away_since = worker->now;
        surveyor->barren_losses++;
        loaded_set_release(&surveyor->loaded);
        for (struct visitor *visitor = surveyor->visitors; visitor < end_of_visitors(surveyor);
             visitor++) {
            if (visitor->visit)
                visit_interrupt(surveyor, visitor, true);
            else if (visitor->phase != VISITOR_RETIRED)
                visitor_enter(surveyor, visitor, VISITOR_ASTRAY);
        }
    }
    if (surveyor->barren_losses > MOST_BARREN_LOSSES)
        give_up(surveyor,
                "the server was lost again and again with no landblock to blame; if a "
                "visitor was saved where it ends the server, set another accounts.prefix");
    else if (worker->now >= surveyor->away_since + LONGEST_OUTAGE_SECONDS)
        give_up(surveyor, "the server was lost, and has not come back in 3m");
    return surveyor->away_since + LONGEST_OUTAGE_SECONDS;
}

/* A refusal shows as well as a table that the server is alive. */
void surveyor_take_poll(struct surveyor *surveyor, const char *reply, double asked)
{
    struct busy_landblock rows[LISTED_LANDBLOCKS];
    size_t count = reply_read_landblocks(reply, rows, COUNT_OF(rows));
    schedule_note_listing(surveyor, rows, count);
    for (size_t i = 0; i < count; i++)
        visits_take_reading(surveyor, &rows[i], asked);
    for (struct visitor *visitor = surveyor->visitors; visitor < end_of_visitors(surveyor);
         visitor++)
        visitor_review(surveyor, visitor, asked);
}

/* @teleloc answers so for any exception, also one in loading the landblock. */
void surveyor_take_exception(struct surveyor *surveyor)
{
    struct visitor *visitor = surveyor->ordered;
    visit_fail(surveyor, visitor, LANDBLOCK_THREW,
               "the server threw an exception at \"@teleloc %s\"",
               position_text(&visitor->visit->arrival).text);
}

static void fetch(const struct visitor *visitor)
{
    operator_fetch(visitor->member->worker->operator_script,
                   client_player(visitor->member->client)->name);
}

/* One that has just logged in may have been saved where it never leaves portal space. It is fetched
 * before the mover can go to it, to prepare it. */
static bool should_go_home(const struct surveyor *surveyor, const struct visitor *visitor)
{
    const struct client *client = visitor->member->client;
    enum client_state state = client_state(client);
    double waited = surveyor->worker->now - visitor->since;
    if ((state != CLIENT_IN_WORLD && state != CLIENT_IN_PORTAL_SPACE) || client_is_dead(client) ||
        surveyor->worker->now < visitor->revived)
        return false;
    if (visitor->phase == VISITOR_ASTRAY)
        return state == CLIENT_IN_WORLD || waited >= SURVEY_STUCK_SECONDS;
    return visitor->phase == VISITOR_FREE && visitor->last && waited >= LINGER_SECONDS;
}

static bool is_ready(const struct visitor *visitor)
{
    const struct member *member = visitor->member;
    return visitor->phase == VISITOR_FREE && client_state(member->client) == CLIENT_IN_WORLD &&
           !client_is_dead(member->client) && !client_expects_teleport(member->client) &&
           (member->has_asked_operator || !member->worker->plan->scenario->prepare);
}

/* One that is still at its last landblock saves a trip home. */
static struct visitor *choose_visitor(const struct surveyor *surveyor)
{
    struct visitor *chosen = NULL;
    for (struct visitor *visitor = surveyor->visitors; visitor < end_of_visitors(surveyor);
         visitor++)
        if (is_ready(visitor) &&
            (!chosen || (visitor->last && (!chosen->last || visitor->since < chosen->since))))
            chosen = visitor;
    return chosen;
}

/* True if it has sent the operator out. */
static bool send_visitor(struct surveyor *surveyor)
{
    struct worker *worker = surveyor->worker;
    struct visitor *visitor = choose_visitor(surveyor);
    struct listed_landblock *next = visitor ? schedule_next_landblock(surveyor) : NULL;
    if (!next)
        return false;
    uint16_t id = next->result.landblock;
    const struct landblock *landblock = landblock_acquire(worker->settings.assets, id);
    const char *problem = arrival_spot_settle(landblock, &next->arrival);
    bool is_dungeon = landblock && landblock->is_dungeon;
    asset_release(landblock);
    worker->now = worker->network->now(worker->network); /* that reading is no part of the trip */
    if (problem) {
        next->result.visits++;
        surveyor_record(surveyor, next, LANDBLOCK_NO_GROUND, problem);
    } else if (!schedule_take_room(surveyor, id, is_dungeon)) {
        surveyor->next_order = worker->now + POLL_SECONDS;
    } else {
        surveyor->ordered = visitor;
        operator_teleport(worker->operator_script, &next->arrival);
        fetch(visitor);
        visit_begin(surveyor, visitor, next, is_dungeon);
        return true;
    }
    return false;
}

static void end_if_done(struct surveyor *surveyor)
{
    size_t retired = 0;
    bool all_home = true;
    for (const struct visitor *visitor = surveyor->visitors; visitor < end_of_visitors(surveyor);
         visitor++) {
        retired += visitor->phase == VISITOR_RETIRED;
        all_home &= !visitor->last && visitor->phase != VISITOR_RETURNING;
    }
    if (surveyor->left == 0 && all_home)
        worker_stop(surveyor->worker);
    else if (retired == surveyor->worker->member_count)
        give_up(surveyor, "the operator can move none of the visitors; see the server's log");
}

enum survey_task surveyor_next_task(struct surveyor *surveyor, bool is_idle, double *due)
{
    struct worker *worker = surveyor->worker;
    surveyor->away_since = 0;
    for (struct visitor *visitor = surveyor->visitors; visitor < end_of_visitors(surveyor);
         visitor++) {
        visitor_observe(surveyor, visitor);
        bool awaited_by_gate = worker->gate.phase != GATE_OPEN &&
                               client_state(visitor->member->client) == CLIENT_IN_WORLD;
        if (should_go_home(surveyor, visitor) && !awaited_by_gate) {
            fetch(visitor);
            visitor_enter(surveyor, visitor, VISITOR_RETURNING);
        }
    }
    *due = worker->now + LOOK_SECONDS;
    if (worker->gate.phase != GATE_OPEN)
        return SURVEY_TASK_NONE;
    schedule_plan_timing(surveyor);
    end_if_done(surveyor);
    if (worker->now >= surveyor->next_poll) {
        surveyor->next_poll = worker->now + POLL_SECONDS;
        return SURVEY_TASK_POLL;
    }
    if (worker->now >= schedule_next_order(surveyor) && is_idle && send_visitor(surveyor))
        return SURVEY_TASK_RETURN;
    double order = schedule_next_order(surveyor);
    *due = fmin(*due, order > worker->now ? order : INFINITY);
    return SURVEY_TASK_NONE;
}
