/* Which bodies are stepped, when, and by how much. */
#include "client/physics/engine_local.h"

#include "base/prefetch.h"

/* A longer gap is thrown away. */
#define STALE_SECONDS 2.0

/* The sweeps of so many will read most of the shadows. */
#define CROWD_BODIES 32

/* A step must exceed the shortest, so a pass is due a little later than that. */
#define PASS_SECONDS (PHYSICS_SHORTEST_STEP + 0.0001)

static bool player_in_world(const struct physics *physics)
{
    return physics->player && physics->player->cell;
}

static float distance_from(const struct position *point, const struct body *body)
{
    struct position position = body_position(body);
    return position_distance(point, &position);
}

float body_range(const struct physics *physics, const struct body *body)
{
    if (!player_in_world(physics))
        return 0;
    struct position player = body_position(physics->player);
    return distance_from(&player, body);
}

/* ---- Worksets ---- */

void body_sleep(struct physics *physics, struct body *body)
{
    if (body->workset < WORKSET_COUNT) {
        __typeof__(physics->worksets[0]) *set = &physics->worksets[body->workset];
        set->items[set->count - 1]->slot = body->slot;
        ARRAY_SWAP_REMOVE(set, body->slot);
    }
    body->workset = WORKSET_NONE;
}

static void join(struct physics *physics, struct body *body, enum workset workset)
{
    body_sleep(physics, body);
    body->workset = workset;
    body->slot = (uint32_t)physics->worksets[workset].count;
    ARRAY_PUSH(&physics->ledger->heap, &physics->worksets[workset], body);
}

static void send_away(struct physics *physics, struct body *body)
{
    join(physics, body, WORKSET_DISTANT);
    if (physics->worksets[WORKSET_DISTANT].count == 1) {
        physics->anchor = body_position(physics->player);
        physics->slack = INFINITY;
    }
    physics->slack = fminf(physics->slack, distance_from(&physics->anchor, body) - ACTIVITY_METRES);
}

/* A body that was only resting goes on as if it had been stepped in the last pass. */
static void activate(struct physics *physics, struct body *body, bool was_resting, double now)
{
    if (physics->worksets[WORKSET_AWAKE].count == 0)
        physics->last_remote_pass = now;
    body->clock = was_resting ? physics->last_remote_pass : now;
    join(physics, body, WORKSET_AWAKE);
}

void body_wake(struct physics *physics, struct body *body, double now)
{
    if (!body->block || (body->state & STATE_FROZEN)) {
        body_sleep(physics, body);
    } else if (body == physics->player) {
        if (body->workset != WORKSET_PLAYER)
            body->clock = now;
        body->workset = WORKSET_PLAYER;
    } else if (body_range(physics, body) > ACTIVITY_METRES) {
        send_away(physics, body);
    } else if (body->workset != WORKSET_AWAKE) {
        activate(physics, body, body->workset == WORKSET_RESTING, now);
    }
}

static bool distant_may_be_near(const struct physics *physics)
{
    return physics->worksets[WORKSET_DISTANT].count &&
           (!player_in_world(physics) ||
            distance_from(&physics->anchor, physics->player) > physics->slack);
}

static void review_distant(struct physics *physics, double now)
{
    if (player_in_world(physics))
        physics->anchor = body_position(physics->player);
    physics->slack = INFINITY;
    for (size_t i = physics->worksets[WORKSET_DISTANT].count; i-- > 0;) {
        struct body *body = physics->worksets[WORKSET_DISTANT].items[i];
        float excess = body_range(physics, body) - ACTIVITY_METRES;
        if (excess > 0)
            physics->slack = MIN(physics->slack, excess);
        else
            activate(physics, body, false, now);
    }
}

/* ---- The object clock ---- */

static void step_to(struct physics *physics, struct body *body, double end)
{
    float seconds = (float)(end - body->clock);
    body->clock = end;
    body_step(physics, body, seconds, end);
}

static void run_clock(struct physics *physics, struct body *body, double now)
{
    double elapsed = now - body->clock;
    if (elapsed <= COLLISION_EPSILON || elapsed > STALE_SECONDS) {
        if (body == physics->player && elapsed > 0)
            ledger_add(physics->ledger, COUNTER_PHYSICS_LOST_MS,
                       (int64_t)fmin(elapsed * 1000, 1e12));
        body->clock = now;
        return;
    }
    if (elapsed <= PHYSICS_SHORTEST_STEP)
        return;
    while (body->block && now - body->clock > PHYSICS_LONGEST_STEP)
        step_to(physics, body, body->clock + PHYSICS_LONGEST_STEP);
    if (body->block && now - body->clock > PHYSICS_SHORTEST_STEP)
        step_to(physics, body, now);

    if (body->block && body_is_at_rest(body)) {
        body_sleep(physics, body);
        body->workset = WORKSET_RESTING;
    }
}

static void run_remote_pass(struct physics *physics, double now)
{
    physics->last_remote_pass = now;
    ledger_add(physics->ledger, COUNTER_PHYSICS_REMOTE_PASSES, 1);

    if (physics->worksets[WORKSET_AWAKE].count > CROWD_BODIES)
        prefetch(physics->graph.shadows.items,
                 physics->graph.shadows.count * sizeof(struct shadow));

    /* Backward, since a body that leaves the set is replaced by the last. */
    for (size_t i = physics->worksets[WORKSET_AWAKE].count; i-- > 0;) {
        struct body *const *awake = physics->worksets[WORKSET_AWAKE].items;
        struct body *body = awake[i];
        if (i >= 1)
            prefetch(awake[i - 1], offsetof(struct body, location));
        if (body_range(physics, body) > ACTIVITY_METRES)
            send_away(physics, body);
        else
            run_clock(physics, body, now);
    }
}

static bool player_is_awake(const struct physics *physics)
{
    return physics->player && physics->player->workset == WORKSET_PLAYER;
}

static double remote_due(const struct physics *physics)
{
    return physics->worksets[WORKSET_AWAKE].count ? physics->last_remote_pass + physics->remote_step
                                                  : INFINITY;
}

void physics_set_remote_step(struct physics *physics, double seconds)
{
    physics->remote_step = fmin(fmax(seconds, PASS_SECONDS), PHYSICS_LONGEST_STEP);
}

/* While the player moves, the others are stepped along with it, so that one call serves both. */
double physics_due(const struct physics *physics)
{
    if (player_is_awake(physics))
        return physics->player->clock + PASS_SECONDS;
    return distant_may_be_near(physics) ? physics->last_update : remote_due(physics);
}

double physics_update(struct physics *physics, double now)
{
    bool backward = now < physics->last_update;
    physics->last_update = now;
    bool with_player = player_is_awake(physics);
    if (with_player) {
        if (!backward && now < physics_due(physics))
            return physics_due(physics);
        run_clock(physics, physics->player, now);
    }

    double early = with_player ? PASS_SECONDS / 2 : 0;
    if (physics->worksets[WORKSET_AWAKE].count && (backward || now + early >= remote_due(physics)))
        run_remote_pass(physics, now);
    if (distant_may_be_near(physics))
        review_distant(physics, now);
    return physics_due(physics);
}
