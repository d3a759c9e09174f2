/* Turns what a sweep hit into events, once for each episode of contact. */
#include "client/physics/engine_local.h"

/* Contact with a solid body lasts this long after the last touch; with an ethereal one, no time. */
#define CONTACT_SECONDS 1.0

static void hit_world(struct physics *physics, struct body *body)
{
    if (!body->hitting_world && (body->state & STATE_REPORT_COLLISIONS))
        event_push(physics, body, (struct queued_event){.kind = PHYSICS_HIT_WORLD});
    body->state &= ~(uint32_t)STATE_MISSILE;
}

/* Returns whether this begins a contact. */
static bool remember_touch(struct body *body, const struct body *other, double now)
{
    struct touch touch = {other->id, now + (other->state & STATE_ETHEREAL ? 0 : CONTACT_SECONDS)};
    size_t oldest = 0;
    for (size_t i = 0; i < body->touch_count; i++) {
        if (object_id_equal(body->touches[i].other, other->id)) {
            body->touches[i] = touch;
            return false;
        }
        if (body->touches[i].until < body->touches[oldest].until)
            oldest = i;
    }
    body->touches[body->touch_count < BODY_OPEN_TOUCHES ? body->touch_count++ : oldest] = touch;
    return true;
}

static void tell(struct physics *physics, const struct body *body, const struct body *other)
{
    if ((body->state & STATE_REPORT_COLLISIONS) && !(other->state & STATE_IGNORE_COLLISIONS))
        event_push(physics, body,
                   (struct queued_event){.kind = PHYSICS_TOUCHED, .other = other->id});
}

static void hit_body(struct physics *physics, struct body *body, const struct body *other,
                     double now)
{
    if (remember_touch(body, other, now)) {
        tell(physics, body, other);
        tell(physics, other, body);
    }
    if ((body->state & STATE_MISSILE) && !(other->state & STATE_IGNORE_COLLISIONS))
        body->state &= ~(uint32_t)(STATE_MISSILE | STATE_ALIGN_PATH | STATE_PATH_CLIPPED);
}

void body_report_hits(struct physics *physics, struct body *body,
                      const struct transition *transition, bool landed, double now)
{
    bool environment = transition->hit_environment || landed;
    for (size_t i = 0; i < transition->touch_count; i++) {
        const struct body *other = transition->buffers.touches[i];
        if (other->state & STATE_REPORT_AS_ENVIRONMENT)
            environment = true;
        else
            hit_body(physics, body, other, now);
    }
    for (size_t i = body->touch_count; i-- > 0;) {
        if (body->touches[i].until < now)
            body->touches[i] = body->touches[--body->touch_count];
    }
    if (environment)
        hit_world(physics, body);
    body->hitting_world = environment;
}
