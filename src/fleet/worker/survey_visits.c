/*
 * A visit is judged only when the server has answered the operator after it. A client takes 20 s to
 * notice a dead server, and until then would report a quiet stay, or a landblock that never loads.
 */

#include <stdarg.h>
#include <stdio.h>

#include "fleet/worker/surveyor_local.h"

/* Until then a landblock's generators are still filling it. */
#define SETTLING_SECONDS 6.0
#define TIMING_SECONDS   20.0

/* ACE lets a landblock go dormant a minute after its last player. */
#define AWAKE_SECONDS 60.0

/* A server that is short of CPU can take half a minute. A client gives up after a whole one. */
#define LOADING_SECONDS 55.0

#define DYING_SECONDS 15.0
#define HEARD_SECONDS 2.0 /* a client pings every second */
#define FALL_METRES   30.0f

enum {
    PATIENCE_POLLS = 20 /* a second or more apart */
};

void surveyor_store(struct surveyor *surveyor, const struct listed_landblock *landblock)
{
    struct landblock_dispatch news = {landblock->result, surveyor->left};
    channel_send(surveyor->worker->channel,
                 &(struct dispatch){DISPATCH_LANDBLOCK, .body.landblock = news});
}

void surveyor_record(struct surveyor *surveyor, struct listed_landblock *landblock,
                     enum landblock_outcome outcome, const char *detail)
{
    struct landblock_result *result = &landblock->result;
    result->outcome = outcome;
    text_copy(result->detail, sizeof result->detail, detail);
    surveyor->left = landblock_list_left(&surveyor->list);
    if (!landblock_needs_visit(result))
        surveyor->barren_losses = 0;
    surveyor_store(surveyor, landblock);
}

/* Its arrival and objects stay those of that visit, when the server first loaded it. */
static bool was_entered_before(const struct landblock_result *result)
{
    return !isnan(result->objects);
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
                                .arrival_ms = NAN,
                                .alone = result->outcome == LANDBLOCK_SUSPECT};
    visitor_enter(surveyor, visitor, VISITOR_SENT);
    result->visits++;
    visit->ticks = (struct tick_span){0};
    visit->watched_until = 0;
    if (!was_entered_before(result))
        result->preloaded = loaded_set_holds(&surveyor->loaded, result->landblock, now);
    loaded_set_touch(&surveyor->loaded, result->landblock, is_dungeon, now);
    surveyor_record(surveyor, visit, MAX(result->outcome, LANDBLOCK_UNFINISHED), "");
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
    if (!was_entered_before(&visit->result))
        visit->result.arrival_ms = NAN;
    else if (outcome == LANDBLOCK_UNFINISHED)
        outcome = LANDBLOCK_ENTERED;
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

static void begin_stay(struct surveyor *surveyor, struct visitor *visitor)
{
    struct listed_landblock *visit = visitor->visit;
    visitor_enter(surveyor, visitor, VISITOR_STAYING);
    if (!was_entered_before(&visit->result))
        visit->result.arrival_ms = visitor->arrival_ms;
    visit->watched_from = visitor->since + SETTLING_SECONDS;
    visit->watched_until =
        visitor->since + surveyor->worker->plan->scenario->survey.stay + AWAKE_SECONDS;
}

/* Arenas and the like turn a stranger out, which is no fault of theirs. */
static void end_by_teleport(struct surveyor *surveyor, struct visitor *visitor,
                            const struct position *destination)
{
    struct landblock_result *result = &visitor->visit->result;
    char detail[sizeof result->detail];
    snprintf(detail, sizeof detail, "the visitor was teleported on, to %s",
             position_text(destination).text);
    result->timing = result->timing == TICK_DUE ? TICK_NOT_CHOSEN : result->timing;
    surveyor_record(surveyor, visitor->visit, LANDBLOCK_ENTERED, detail);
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
        end_by_teleport(surveyor, visitor, here);
    } else if (cell_landblock(here->cell) != visitor->visit->result.landblock) {
        visit_fail(surveyor, visitor, LANDBLOCK_DISPLACED,
                   "the visitor was sent to %s, and came out at %s",
                   position_text(&visitor->visit->arrival).text, position_text(here).text);
    } else {
        begin_stay(surveyor, visitor);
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
        visitor->member->has_asked_operator = false;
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
static void count_objects(const struct client *client, struct landblock_result *result)
{
    const struct position *here = &client_player(client)->position;
    result->objects = result->creatures = 0;
    size_t cursor = 0;
    const struct object *object;
    while ((object = object_table_next(client_objects(client), &cursor))) {
        if (!object->position.cell || cell_landblock(object->position.cell) != result->landblock ||
            object->parent || guid_is_player(object->id.guid) ||
            vec3_level_length(position_offset(here, &object->position)) > SIGHT_METRES)
            continue;
        result->objects++;
        result->creatures += (object->item_type & ITEM_CREATURE) != 0;
    }
}

void visits_take_reading(struct surveyor *surveyor, const struct busy_landblock *row, double asked)
{
    struct listed_landblock *landblock = landblock_list_find(&surveyor->list, row->landblock);
    if (!landblock || asked < landblock->watched_from || asked > landblock->watched_until)
        return;
    tick_span_add(&landblock->ticks, row);
    struct tick_estimate tick = tick_span_estimate(&landblock->ticks);
    if (landblock->result.timing == TICK_NOT_CHOSEN && !isnan(tick.seconds)) {
        landblock->result.rough_tick_ms = 1000 * (tick.seconds - tick.error);
        surveyor_store(surveyor, landblock);
    }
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
    if (!was_entered_before(&visit->result))
        count_objects(client, &visit->result);
    if (visit->result.timing == TICK_DUE) {
        visit->result.tick_ms = tick_span_milliseconds(&visit->ticks);
        bool was_hidden = isnan(visit->result.tick_ms) && surveyor->listing_is_full;
        visit->result.timing = was_hidden ? TICK_NOT_CHOSEN : TICK_TIMED;
    }
    surveyor_record(surveyor, visit, LANDBLOCK_ENTERED, "");
    visitor_enter(surveyor, visitor, VISITOR_FREE);
    visitor->last = visit;
}

/* A suspect gets time to repeat its fault, which would otherwise fall on the next. */
static double stay_of(const struct surveyor *surveyor, const struct visitor *visitor)
{
    double stay = surveyor->worker->plan->scenario->survey.stay;
    if (visitor->visit->result.timing == TICK_DUE)
        stay = fmax(stay, SETTLING_SECONDS + TIMING_SECONDS);
    return visitor->alone ? 2 * stay : stay;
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
    else if (visitor->visit && surveyor->worker->now >= visitor->since + LOADING_SECONDS)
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
    } else if (visitor->visit && visitor->phase == VISITOR_STAYING &&
               client_state(visitor->member->client) == CLIENT_IN_WORLD &&
               asked >= visitor->since + stay_of(surveyor, visitor) &&
               is_still_connected(visitor, asked)) {
        end_stay(surveyor, visitor);
    }
}
