/*
 * Moves and prepares bots, in rounds. A round takes everybody who is waiting at its start: first it
 * prepares those who need it, and then it visits their destinations in the order of asking, and
 * fetches all who want each. Whoever asks meanwhile waits for the next round, so nobody starves.
 */

#include "fleet/operator/need.h"
#include "fleet/operator/operator_local.h"

/* So that a crowd that waited in the queue does not reach the server as one burst. */
#define BETWEEN_ORDERS_SECONDS 0.05

#define SAME_PLACE_METRES 0.5f
#define NEAR_PLACE_METRES 10.0f

enum {
    MOST_SEARCHES = 3, /* for a bot that takes portals while it is being prepared */
    MOST_FAILED_TRIPS = 3,
};

/* Both are saved with the character. */
static const char *const preparations[] = {
    "PropertyBool.Invincible true",
    "PropertyBool.RecallsDisabled false",
};

void mover_init(struct mover *mover, const struct scenario *scenario)
{
    mover->prepared = heap_allocate(NULL, (size_t)scenario->clients, sizeof *mover->prepared);
    mover->cannot_prepare = !scenario->prepare;
}

void mover_release(struct mover *mover)
{
    heap_free(mover->prepared);
    ARRAY_RELEASE(&mover->queue);
}

static struct errand *errand_of(struct mover *mover, int client)
{
    for (size_t i = 0; i < mover->queue.count; i++)
        if (mover->queue.items[i].summons.client == client)
            return &mover->queue.items[i];
    return NULL;
}

static void strike(struct mover *mover, struct errand *errand)
{
    size_t after = (size_t)(mover->queue.items + --mover->queue.count - errand);
    memmove(errand, errand + 1, after * sizeof *errand);
}

/* A bot that asks again has given up its earlier wish, and keeps its turn. */
void mover_add(struct mover *mover, const struct summons *summons)
{
    struct errand *earlier = errand_of(mover, summons->client);
    if (earlier)
        earlier->summons = *summons;
    else
        ARRAY_PUSH(NULL, &mover->queue, (struct errand){.summons = *summons});
}

static void give_up_preparing(struct operator_desk *desk, struct errand *errand, struct reply reply)
{
    struct mover *mover = &desk->mover;
    mover->cannot_prepare = reply.kind == REPLY_REFUSAL;
    errand->unprepared = true;
    if (!mover->said_unprepared)
        worker_event(desk->member.worker, EVENT_NO_CLIENT, false, "bot-unprepared",
                     "the operator could not prepare %s (%.200s), so bots may die, and their "
                     "recalls may be disabled",
                     errand->summons.character, *reply.text ? reply.text : "no reply");
    mover->said_unprepared = true;
}

static void after_seeking(struct operator_desk *desk, struct reply reply)
{
    struct errand *errand = errand_of(&desk->mover, desk->mover.current.client);
    if (reply.kind == REPLY_TEXT)
        strike(&desk->mover, errand); /* it has logged off */
    else if (reply.kind != REPLY_ARRIVAL)
        give_up_preparing(desk, errand, reply);
}

/* The server sets the property on whatever was last appraised and found, and names that. It finds
 * only what is within a landblock of the operator. */
static void after_setting(struct operator_desk *desk, struct reply reply)
{
    struct mover *mover = &desk->mover;
    struct errand *errand = errand_of(mover, mover->current.client);
    const char *name = mover->current.character;
    size_t length = strlen(name);
    if (strncmp(reply.text, name, length) == 0 && strncmp(reply.text + length, " (", 2) == 0) {
        mover->prepared[mover->current.client] = ++errand->preparations == COUNT_OF(preparations);
    } else if (reply.kind == REPLY_TEXT && errand->searches++ < MOST_SEARCHES) {
        dialogue_ask(desk, &(struct question){"teleto", {"was not found"}, after_seeking, true},
                     name);
    } else {
        give_up_preparing(desk, errand, reply);
    }
}

static double prepare(struct operator_desk *desk, const struct errand *errand)
{
    static const struct question setting = {
        "setproperty", {"): PropertyBool.", "GetLastAppraisedObject"}, after_setting, false};
    struct request appraisal = {.kind = REQUEST_IDENTIFY, .target = errand->summons.guid};
    if (!client_request(desk->member.client, &appraisal))
        return desk->member.worker->now + BETWEEN_ORDERS_SECONDS;
    desk->mover.current = errand->summons;
    dialogue_ask(desk, &setting, preparations[errand->preparations]);
    return INFINITY;
}

static bool is_bound_for(const struct errand *errand, const struct position *place)
{
    const struct position *destination = &errand->summons.destination;
    return errand->in_round && destination->cell && place->cell &&
           position_distance(destination, place) <= SAME_PLACE_METRES;
}

/* A run that went on without one of its places would report on another workload. */
static void give_up_going(struct operator_desk *desk, struct reply reply,
                          const struct position *place)
{
    struct error error;
    if (reply.kind == REPLY_REFUSAL)
        error_set(&error, EXIT_RUN_FAILED,
                  "%s has to be moved to %s, and the operator may not do that; type "
                  "\"set-accountaccess %s %d\" on the server's console",
                  desk->mover.current.character, position_text(place).text,
                  desk->member.credentials->account, LEVEL_TO_MOVE);
    else if (reply.kind == REPLY_STUCK)
        error_set(&error, EXIT_RUN_FAILED, "the server never finishes loading %s; " STUCK_CURE,
                  position_text(place).text);
    else
        error_set(&error, EXIT_RUN_FAILED,
                  "the operator cannot get to %s, so no bot can; in its place, paste what @loc "
                  "prints where a character stands",
                  position_text(place).text);
    worker_fail(desk->member.worker, &error);
}

static void after_going(struct operator_desk *desk, struct reply reply)
{
    struct mover *mover = &desk->mover;
    const struct position *place = &mover->current.destination;
    const struct arrival *arrival = client_arrival(desk->member.client);
    if (reply.kind == REPLY_ARRIVAL &&
        position_distance(&arrival->position, place) <= NEAR_PLACE_METRES) {
        mover->standing_at = *place;
        mover->standing_since = arrival->count;
        mover->failed_trips = 0;
    } else if (reply.kind == REPLY_REFUSAL || ++mover->failed_trips == MOST_FAILED_TRIPS) {
        give_up_going(desk, reply, place);
    }
}

/* The bot's teleport is timed from here, so its wait in the queue is no part of that. */
static double order(struct operator_desk *desk, struct errand *errand)
{
    struct worker *worker = desk->member.worker;
    struct mover *mover = &desk->mover;
    if (worker->now < mover->next_order)
        return mover->next_order;
    struct dispatch dispatch = {DISPATCH_ORDERED, .body.summons = errand->summons};
    dispatch.body.summons.time = worker->now;
    strike(mover, errand);
    dialogue_tell(desk, "teletome", dispatch.body.summons.character);
    if (share_index(worker->plan->share, dispatch.body.summons.client) >= 0)
        worker_broadcast(worker, &dispatch);
    else
        reception_tell(desk, NOTE_ORDERED, &dispatch.body.summons);
    mover->next_order = worker->now + BETWEEN_ORDERS_SECONDS;
    return mover->next_order;
}

static bool needs_preparing(const struct mover *mover, const struct errand *errand)
{
    return !mover->cannot_prepare && !mover->prepared[errand->summons.client] &&
           !errand->unprepared;
}

static double serve_round(struct operator_desk *desk)
{
    struct mover *mover = &desk->mover;
    struct errand *queue = mover->queue.items;
    for (size_t i = 0; i < mover->queue.count && queue[i].in_round; i++)
        if (needs_preparing(mover, &queue[i]))
            return prepare(desk, &queue[i]);
    if (!queue->summons.destination.cell) {
        strike(mover, queue);
        return desk->member.worker->now;
    }
    bool has_stayed = mover->standing_since == client_arrival(desk->member.client)->count;
    for (size_t i = 0; has_stayed && i < mover->queue.count; i++)
        if (is_bound_for(&queue[i], &mover->standing_at))
            return order(desk, &queue[i]);
    mover->current = queue->summons;
    dialogue_go(desk, &queue->summons.destination, after_going);
    return INFINITY;
}

/* The landblocks round the operator stay loaded, so every drain must find it in the same place. */
static void go_home(struct operator_desk *desk)
{
    desk->mover.queue.count = 0;
    if (desk->mover.stages_homed < desk->member.worker->stages_begun)
        operator_go_home(desk, NULL);
    desk->mover.stages_homed = desk->member.worker->stages_begun;
}

double mover_update(struct operator_desk *desk)
{
    struct mover *mover = &desk->mover;
    const struct worker *worker = desk->member.worker;
    const struct timed_stage *timed = worker_stage(worker);
    if (timed && timed->stage.drain) {
        go_home(desk);
        return INFINITY;
    }
    if (mover->queue.count == 0)
        return INFINITY;
    bool round_is_over = !mover->queue.items->in_round;
    for (size_t i = 0; round_is_over && i < mover->queue.count; i++)
        mover->queue.items[i].in_round = true;
    return serve_round(desk);
}
