/*
 * A visit is judged only when the server has answered the operator after it. A client takes 20 s to
 * notice a dead server, and until then would report a quiet stay, or a landblock that never loads.
 */

#include <stdarg.h>
#include <stdio.h>

#include "fleet/operator/surveyor_local.h"

/* A landblock that may be this busy is watched for longer, since the error of its tick shrinks. */
#define BUSY_TICK_SECONDS 0.0002
#define BUSY_STAYS        4

#define DYING_SECONDS 15.0
#define HEARD_SECONDS 2.0 /* a client pings every second */
#define FALL_METRES   30.0f

enum {
    PATIENCE_POLLS = 20 /* a second or more apart */
};

void surveyor_record(struct surveyor *surveyor, struct listed_landblock *landblock,
                     enum landblock_outcome outcome, const char *detail)
{
    struct landblock_result *result = &landblock->result;
    surveyor->left += landblock_is_visited(result);
    result->outcome = outcome;
    surveyor->left -= landblock_is_visited(result);
    if (landblock_is_visited(result))
        surveyor->barren_losses = 0;
    text_copy(result->detail, sizeof result->detail, detail);
    channel_send(
        surveyor->worker->channel,
        &(struct dispatch){DISPATCH_LANDBLOCK, .body.landblock = {*result, surveyor->left}});
}

void visitor_enter(struct surveyor *surveyor, struct visitor *visitor, enum visitor_phase phase)
{
    visitor->phase = phase;
    visitor->since = surveyor->worker->now;
    visitor->polls = 0;
    visitor->arrivals = client_arrival(visitor->member->client)->count;
    if (phase != VISITOR_SENT && phase != VISITOR_STAYING)
        visitor->visit = NULL;
    if (phase == VISITOR_ASTRAY || phase == VISITOR_STAYING)
        visitor->last = NULL;
}

void visit_begin(struct surveyor *surveyor, struct visitor *visitor, struct listed_landblock *visit,
                 bool is_dungeon)
{
    struct landblock_result *result = &visit->result;
    double now = surveyor->worker->now;
    *visitor = (struct visitor){.member = visitor->member,
                                .visit = visit,
                                .last = visitor->last,
                                .is_dungeon = is_dungeon,
                                .alone = result->outcome == LANDBLOCK_SUSPECT};
    visitor_enter(surveyor, visitor, VISITOR_SENT);
    result->visits++;
    result->preloaded = loaded_set_holds(&surveyor->loaded, result->landblock, now);
    loaded_set_touch(&surveyor->loaded, result->landblock, is_dungeon, now);
    surveyor_record(surveyor, visit, visitor->alone ? LANDBLOCK_SUSPECT : LANDBLOCK_UNFINISHED, "");
    client_expect_teleport(visitor->member->client, now);
    member_nudge(visitor->member);
}

void visit_fail(struct surveyor *surveyor, struct visitor *visitor, enum landblock_outcome outcome,
                const char *format, ...)
{
    char detail[sizeof visitor->visit->result.detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    client_abandon_teleport(visitor->member->client);
    surveyor_record(surveyor, visitor->visit, outcome, detail);
    visitor_enter(surveyor, visitor, VISITOR_ASTRAY);
    if (outcome == LANDBLOCK_KILLED)
        visitor->revived = surveyor->worker->now + DYING_SECONDS;
    visitor->since = -INFINITY; /* it need not wait out portal space */
}

static void give_back(struct surveyor *surveyor, struct listed_landblock *visit,
                      enum landblock_outcome outcome)
{
    visit->result.arrival_ms = NAN;
    surveyor_record(surveyor, visit, outcome, "");
}

void visit_interrupt(struct surveyor *surveyor, struct visitor *visitor, bool server_lost)
{
    if (!visitor->alone) {
        give_back(surveyor, visitor->visit, LANDBLOCK_SUSPECT);
    } else if (!server_lost) {
        visit_fail(surveyor, visitor, LANDBLOCK_DISCONNECTED,
                   "the visitor lost its connection there twice, the second time alone");
    } else {
        visit_fail(surveyor, visitor, LANDBLOCK_SERVER_LOST,
                   "the server stopped answering during a visit, and again during one made alone; "
                   "see its log");
        for (size_t i = 0; i < surveyor->list.entries.count; i++)
            if (surveyor->list.entries.items[i].result.outcome == LANDBLOCK_SUSPECT)
                give_back(surveyor, &surveyor->list.entries.items[i], LANDBLOCK_UNFINISHED);
    }
    visitor_enter(surveyor, visitor, VISITOR_ASTRAY);
}

static void observe_arrival(struct surveyor *surveyor, struct visitor *visitor)
{
    const struct arrival *arrival = client_arrival(visitor->member->client);
    const struct position *here = &arrival->position;
    if (!visitor->visit) {
        bool fetched = visitor->phase == VISITOR_RETURNING;
        visitor_enter(surveyor, visitor, fetched ? VISITOR_FREE : VISITOR_ASTRAY);
        visitor->last = NULL;
    } else if (arrival->after_death) {
        visit_fail(surveyor, visitor, LANDBLOCK_KILLED, "the visitor died on arriving at %s",
                   position_text(&visitor->visit->arrival).text);
    } else if (visitor->phase == VISITOR_STAYING) {
        visit_fail(surveyor, visitor, LANDBLOCK_DISPLACED, "the visitor was teleported on, to %s",
                   position_text(here).text);
    } else if (cell_landblock(here->cell) != visitor->visit->result.landblock) {
        visitor->visit->result.arrival_ms = NAN;
        visit_fail(surveyor, visitor, LANDBLOCK_DISPLACED, "the server set nobody down at %s",
                   position_text(&visitor->visit->arrival).text);
    } else {
        visitor_enter(surveyor, visitor, VISITOR_STAYING);
    }
}

void visitor_observe(struct surveyor *surveyor, struct visitor *visitor)
{
    const struct client *client = visitor->member->client;
    enum client_state state = client_state(client);
    if (visitor->phase == VISITOR_RETIRED || (visitor->visit && visitor->lost > 0))
        return;
    if (state != CLIENT_IN_WORLD && state != CLIENT_IN_PORTAL_SPACE) {
        /* A server that dies forgets whom it made invincible. */
        visitor->member->has_summoned = false;
        surveyor->worker->desk->mover.prepared[visitor->member->number] = false;
        if (visitor->visit)
            visitor->lost = surveyor->worker->now;
        else
            visitor_enter(surveyor, visitor, VISITOR_ASTRAY);
    } else if (visitor->phase == VISITOR_STAYING && client_is_dead(client)) {
        visit_fail(surveyor, visitor, LANDBLOCK_KILLED, "the visitor died at %s",
                   position_text(&client_player(client)->position).text);
    } else if (visitor->phase != VISITOR_ASTRAY && state == CLIENT_IN_WORLD &&
               client_arrival(client)->count != visitor->arrivals) {
        observe_arrival(surveyor, visitor);
    }
}

/* What it remembers from its last visit, next door, may be out of sight from here. */
static double count_objects(const struct client *client, uint16_t landblock)
{
    const struct position *here = &client_player(client)->position;
    double count = 0;
    size_t cursor = 0;
    for (const struct object *object;
         (object = object_table_next(client_objects(client), &cursor));)
        count += object->position.cell && cell_landblock(object->position.cell) == landblock &&
                 !object->parent && !guid_is_player(object->id.guid) &&
                 vec3_level_length(position_offset(here, &object->position)) <= SIGHT_METRES;
    return count;
}

static void end_stay(struct surveyor *surveyor, struct visitor *visitor)
{
    const struct client *client = visitor->member->client;
    struct listed_landblock *visit = visitor->visit;
    struct player_status status = client_status(client);
    float fallen = visit->arrival.frame.origin.z - status.position.frame.origin.z;
    if (!status.resident || (!status.contact && fallen > FALL_METRES)) {
        visit_fail(surveyor, visitor, LANDBLOCK_NO_GROUND, "the visitor found no ground at %s",
                   position_text(&visit->arrival).text);
        return;
    }
    visit->result.objects = count_objects(client, visit->result.landblock);
    visit->result.tick_ms = tick_span_milliseconds(&visitor->ticks);
    surveyor_record(surveyor, visit, LANDBLOCK_ENTERED, "");
    visitor_enter(surveyor, visitor, VISITOR_FREE);
    visitor->last = visit;
}

static bool has_stayed_enough(const struct surveyor *surveyor, const struct visitor *visitor,
                              double until)
{
    struct tick_estimate tick = tick_span_estimate(&visitor->ticks);
    bool may_be_busy = visitor->listed && visitor->ticks.last.mean_seconds > 0 &&
                       !(tick.seconds + tick.error < BUSY_TICK_SECONDS);
    double stay = surveyor->worker->plan->scenario->survey.stay;
    return until >= visitor->since + (may_be_busy ? BUSY_STAYS * stay : stay);
}

/* A server that drops one client does not tell it so. */
static bool is_still_connected(struct visitor *visitor, double asked)
{
    return visitor->answered >= asked - HEARD_SECONDS || ++visitor->polls > PATIENCE_POLLS;
}

/* The order was given, and the visitor never entered portal space. */
static void retire(struct surveyor *surveyor, struct visitor *visitor)
{
    if (visitor->visit)
        give_back(surveyor, visitor->visit, LANDBLOCK_UNFINISHED);
    if (visitor->last)
        surveyor_record(surveyor, visitor->last, LANDBLOCK_TRAPPED,
                        "the operator could not fetch the visitor out again");
    visitor->last = NULL;
    worker_event(surveyor->worker, visitor->member->number, true, "visitor-retired",
                 "the operator cannot move it from %s, so it makes no more visits",
                 position_text(&client_player(visitor->member->client)->position).text);
    visitor_enter(surveyor, visitor, VISITOR_RETIRED);
    member_want(visitor->member, false, surveyor->worker->now);
}

static void review_journey(struct surveyor *surveyor, struct visitor *visitor)
{
    if (++visitor->polls <= PATIENCE_POLLS)
        return;
    if (client_state(visitor->member->client) == CLIENT_IN_WORLD)
        retire(surveyor, visitor);
    else if (visitor->visit)
        visit_fail(surveyor, visitor, LANDBLOCK_NOT_LOADED,
                   "the visitor was still in portal space after %.0f s; see the server's log",
                   surveyor->worker->now - visitor->since);
}

void visitor_review(struct surveyor *surveyor, struct visitor *visitor, double asked)
{
    visitor_observe(surveyor, visitor);
    if (visitor->visit)
        loaded_set_touch(&surveyor->loaded, visitor->visit->result.landblock, visitor->is_dungeon,
                         surveyor->worker->now);
    if (visitor->visit && visitor->lost > 0) {
        if (visitor->lost <= asked)
            visit_interrupt(surveyor, visitor, false);
    } else if (visitor->phase == VISITOR_SENT || visitor->phase == VISITOR_RETURNING) {
        review_journey(surveyor, visitor);
    } else if (visitor->phase == VISITOR_STAYING &&
               client_state(visitor->member->client) == CLIENT_IN_WORLD &&
               has_stayed_enough(surveyor, visitor, asked) && is_still_connected(visitor, asked)) {
        end_stay(surveyor, visitor);
    }
}
