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

static void forget_touch(struct physics *physics, struct touch *touch)
{
    touch->body->touch_count--;
    *touch = physics->touches[--physics->touch_count];
}

void body_forget_touches(struct physics *physics, struct body *body, double time)
{
    for (size_t i = physics->touch_count; body->touch_count && i-- > 0;) {
        if (physics->touches[i].body == body && physics->touches[i].until < time)
            forget_touch(physics, &physics->touches[i]);
    }
}

/* Returns whether this begins a contact. */
static bool remember_touch(struct physics *physics, struct body *body, const struct body *other,
                           double now)
{
    double until = now + (other->state & STATE_ETHEREAL ? 0 : CONTACT_SECONDS);
    struct touch *oldest = physics->touches;
    for (size_t i = 0; i < physics->touch_count; i++) {
        struct touch *touch = &physics->touches[i];
        if (touch->body == body && object_id_equal(touch->other, other->id)) {
            touch->until = until;
            return false;
        }
        if (touch->until < oldest->until)
            oldest = touch;
    }
    if (physics->touch_count == OPEN_TOUCHES)
        forget_touch(physics, oldest);
    physics->touches[physics->touch_count++] = (struct touch){body, other->id, until};
    body->touch_count++;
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
    if (remember_touch(physics, body, other, now)) {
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
    body_forget_touches(physics, body, now);
    if (environment)
        hit_world(physics, body);
    body->hitting_world = environment;
}
