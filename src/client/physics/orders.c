/* Carries out the server's movement orders, and keeps track of the objects that they name. */
#include "client/physics/engine_local.h"

#define STICKY_SECONDS 1.0

/* A move-to looks at its target this often, and notices only a move of more than this. */
#define LOOK_SECONDS  0.5
#define NOTICE_METRES 0.5f

/* False if the object is unknown. A held object stands for its holder. */
static bool start_tracking(const struct physics *physics, struct body *body, uint32_t guid,
                           double now)
{
    const struct body *target = guid ? id_map_find(&physics->bodies, guid) : NULL;
    if (target && target->parent)
        target = target->parent;
    if (!target || !target->cell || target == body) {
        body->orders->tracking.id = (struct object_id){0};
        return false;
    }
    body->orders->tracking =
        (struct tracking){target->id, target->epoch, now + LOOK_SECONDS, body_cylinder(target)};
    return true;
}

static const struct body *tracked_body(const struct physics *physics, const struct body *body)
{
    const struct body *target = physics_find_body(physics, body->orders->tracking.id);
    return target && target->epoch == body->orders->tracking.epoch ? target : NULL;
}

static void stick_to(const struct physics *physics, struct body *body, uint32_t guid, double now)
{
    body->orders->sticky_until =
        start_tracking(physics, body, guid, now) ? now + STICKY_SECONDS : 0;
}

const struct body *body_sticky_target(const struct physics *physics, struct body *body, double now)
{
    const struct body *target =
        now <= body->orders->sticky_until ? tracked_body(physics, body) : NULL;
    if (!target)
        body_unstick(body);
    return target;
}

void body_obey(struct physics *physics, struct body *body, const struct movement *movement,
               double now)
{
    struct position position = body_position(body);
    animator_obey(&body->animator, movement);
    body_unstick(body);
    if (!body->orders && movement->type == MOVEMENT_STATE && !movement->target)
        return;
    if (!body->orders)
        body->orders = HEAP_NEW(&physics->ledger->heap, struct orders);
    steering_start(&body->orders->steering, movement, &position);
    if (movement->type == MOVEMENT_STATE)
        stick_to(physics, body, movement->target, now);
    else
        start_tracking(physics, body, body->orders->steering.target, now);
}

void body_cancel_orders(struct body *body)
{
    if (body_is_steered(body)) {
        animator_set_keys(&body->animator, &(struct motion_state){0});
        body->orders->steering = (struct steering){0};
    }
    body_unstick(body);
}

static const struct steering_body *look_at_target(const struct physics *physics, struct body *body,
                                                  double now)
{
    const struct body *target = tracked_body(physics, body);
    struct tracking *tracking = &body->orders->tracking;
    if (target && now >= tracking->next_look) {
        tracking->next_look = now + LOOK_SECONDS;
        struct steering_body present = body_cylinder(target);
        if (position_distance(&present.position, &tracking->seen.position) > NOTICE_METRES)
            tracking->seen = present;
    }
    return target ? &tracking->seen : NULL;
}

void body_steer(struct physics *physics, struct body *body, double now)
{
    const struct steering_body *target = look_at_target(physics, body, now);
    if (!body->contact.valid && (body->state & STATE_GRAVITY) && body_setup(body)->sphere_count)
        return;

    uint32_t guid = body->orders->steering.target;
    struct steering_body self = body_cylinder(body);
    struct steering_step step =
        steering_advance(&body->orders->steering, &self, target, animator_busy(&body->animator));
    animator_set_keys(&body->animator, &step.keys);
    if (step.set_heading)
        body_turn(physics, body, quat_normalize(quat_from_heading(step.heading)), now);
    if (step.outcome == STEERING_ARRIVED_TO_STICK)
        stick_to(physics, body, guid, now);
    if (step.outcome != STEERING_UNDER_WAY && body == physics->player)
        event_push(physics, body,
                   (struct queued_event){.kind = PHYSICS_MOVE_ENDED,
                                         .arrived = step.outcome != STEERING_FAILED});
}
