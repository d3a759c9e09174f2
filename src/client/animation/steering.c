#include "client/animation/steering.h"

#define ON_MARK_DEGREES    0.01f
#define OFF_COURSE_DEGREES 20.0f
#define BEHIND_DEGREES     90.0f
#define NEAR_MISS_METRES   1.0f

enum {
    STUCK_TURN_LIMIT = 15
};

static float finite_or(float value, float fallback)
{
    return isfinite(value) ? value : fallback;
}

void steering_start(struct steering *steering, const struct movement *movement,
                    const struct position *start)
{
    *steering = (struct steering){0};
    if (movement->type <= MOVEMENT_STOP)
        return;

    bool travels = movement->type == MOVEMENT_TO_OBJECT || movement->type == MOVEMENT_TO_POSITION;
    bool aims = movement->type == MOVEMENT_TO_OBJECT || movement->type == MOVEMENT_TURN_TO_OBJECT;
    steering->phase = travels ? STEERING_FACING : STEERING_FINAL_TURN;
    steering->target = aims ? movement->target : 0;
    steering->type = movement->type;
    steering->parameters = movement->parameters;
    steering->parameters.heading = fmodf(finite_or(movement->parameters.heading, 0), 360);
    steering->parameters.speed = movement->parameters.speed > 0 ? movement->parameters.speed : 1;
    steering->target_heading = fmodf(finite_or(movement->target_heading, 0), 360);
    steering->start = steering->previous = *start;
    steering->destination = movement->destination;
}

/* Negative when they overlap. */
static float cylinder_gap(const struct steering_body *a, const struct steering_body *b)
{
    vec3 offset = position_offset(&a->position, &b->position);
    float across = vec3_length(offset) - a->radius - b->radius; /* retail measures this in 3-D */
    float above = offset.z >= 0 ? offset.z - a->height : -offset.z - b->height;
    if ((across > 0) != (above > 0))
        return across;
    return copysignf(hypotf(across, above), across);
}

static float distance_left(const struct steering *steering, const struct steering_body *self,
                           const struct steering_body *goal)
{
    if (steering->parameters.flags & MOVE_USE_SPHERES)
        return cylinder_gap(self, goal);
    return position_distance(&self->position, &goal->position);
}

static float bearing(const struct steering_body *self, const struct steering_body *goal)
{
    return finite_or(vec3_heading(position_offset(&self->position, &goal->position)), 0);
}

/* Which way to face while travelling. */
static float course(const struct steering *steering, const struct steering_body *self,
                    const struct steering_body *goal)
{
    return bearing(self, goal) + (steering->retreating && !steering->backwards ? 180.0f : 0.0f);
}

/* Returns whether there is anywhere to go. */
static bool choose_gait(struct steering *steering, float distance)
{
    const struct move_parameters *parameters = &steering->parameters;
    uint32_t flags = parameters->flags;
    bool may_approach = flags & MOVE_TOWARDS || !(flags & MOVE_AWAY);
    bool approaches = may_approach && distance > parameters->stop_distance;
    steering->retreating =
        !approaches && flags & MOVE_AWAY && distance < parameters->minimum_distance;
    steering->backwards = steering->retreating && may_approach;

    bool far = distance - parameters->stop_distance > parameters->run_threshold;
    steering->run =
        flags & MOVE_CAN_CHARGE || (flags & MOVE_CAN_RUN && (far || !(flags & MOVE_CAN_WALK)));
    return isfinite(distance) && (approaches || steering->retreating);
}

/*
 * Holds a turn key until the heading has passed the mark, and then puts the body on it, which it
 * returns true for. So it does with a body that cannot turn. No turn begins while links play.
 */
static bool turn_to(struct steering *steering, const struct steering_body *self, float mark,
                    bool busy, struct steering_step *step)
{
    float heading = quat_heading(self->position.frame.rotation);
    float error = heading_difference(heading, mark);
    int8_t side = error > 0 ? 1 : -1;
    if (steering->turning && heading == quat_heading(steering->previous.frame.rotation))
        steering->stuck_turns++;
    else
        steering->stuck_turns = 0;

    bool passed = steering->turning == -side && fabsf(error) < BEHIND_DEGREES;
    if (passed || !(fabsf(error) > ON_MARK_DEGREES) || steering->stuck_turns > STUCK_TURN_LIMIT) {
        steering->turning = 0;
        step->set_heading = true;
        step->heading = fmodf(mark + 720, 360);
        return true;
    }
    if (steering->turning || !busy) {
        steering->turning = side;
        step->keys.turn = (struct motion_axis){side > 0 ? MOTION_TURN_RIGHT : MOTION_TURN_LEFT,
                                               steering->parameters.speed};
    }
    return false;
}

/* One long quantum can carry a runner right through its goal, so the whole stride counts. */
static bool has_arrived(const struct steering *steering, const struct steering_body *self,
                        const struct steering_body *goal)
{
    const struct move_parameters *parameters = &steering->parameters;
    if (steering->retreating)
        return !(distance_left(steering, self, goal) < parameters->minimum_distance);

    vec3 back = position_offset(&self->position, &steering->previous);
    float along = vec3_dot(position_offset(&self->position, &goal->position), back);
    bool passed = along > 0 && along < vec3_length_squared(back);
    struct steering_body nearest = *self;
    if (passed)
        nearest.position.frame.origin =
            vec3_add_scaled(self->position.frame.origin, back, along / vec3_length_squared(back));
    float distance = distance_left(steering, &nearest, goal);
    return !(distance > parameters->stop_distance) || (passed && distance < NEAR_MISS_METRES);
}

/* `facing` is the body's heading once this step has been applied. */
static void travel(struct steering *steering, const struct steering_body *self, float facing,
                   float mark, bool busy, struct steering_step *step)
{
    float error = fabsf(heading_difference(facing, mark));
    if (steering->turning || error > OFF_COURSE_DEGREES)
        turn_to(steering, self, mark, busy, step);

    /* A runner turns in a wide circle, and would orbit a goal that lies inside it. */
    if (error > BEHIND_DEGREES)
        steering->phase = STEERING_FACING;
    else
        step->keys.forward =
            (struct motion_axis){steering->backwards ? MOTION_WALK_BACKWARDS : MOTION_WALK_FORWARD,
                                 steering->parameters.speed};
}

/* False if the order names none. */
static bool final_heading(const struct steering *steering, const struct steering_body *self,
                          const struct steering_body *goal, float *heading)
{
    *heading = steering->parameters.heading;
    if (steering->target)
        *heading += bearing(self, goal);
    else if (steering->type == MOVEMENT_TURN_TO_OBJECT)
        *heading = steering->target_heading;
    return steering->type == MOVEMENT_TURN_TO_OBJECT ||
           steering->type == MOVEMENT_TURN_TO_HEADING ||
           steering->parameters.flags & MOVE_USE_FINAL_HEADING;
}

static enum steering_outcome steer(struct steering *steering, const struct steering_body *self,
                                   const struct steering_body *goal, bool busy,
                                   struct steering_step *step)
{
    if (steering->phase == STEERING_FACING) {
        if (!choose_gait(steering, distance_left(steering, self, goal)))
            steering->phase = STEERING_FINAL_TURN;
        else if (turn_to(steering, self, course(steering, self, goal), busy, step))
            steering->phase = STEERING_TRAVELLING;
    }

    if (steering->phase == STEERING_TRAVELLING) {
        if (has_arrived(steering, self, goal)) {
            steering->phase = STEERING_FINAL_TURN;
            steering->turning = 0;
        } else if (position_distance(&steering->start, &self->position) >
                   steering->parameters.fail_distance) {
            return STEERING_FAILED;
        } else {
            float facing =
                step->set_heading ? step->heading : quat_heading(self->position.frame.rotation);
            travel(steering, self, facing, course(steering, self, goal), busy, step);
        }
    }

    float mark;
    if (steering->phase != STEERING_FINAL_TURN ||
        (final_heading(steering, self, goal, &mark) && !turn_to(steering, self, mark, busy, step)))
        return STEERING_UNDER_WAY;
    return steering->target && steering->parameters.flags & MOVE_STICKY ? STEERING_ARRIVED_TO_STICK
                                                                        : STEERING_ARRIVED;
}

struct steering_step steering_advance(struct steering *steering, const struct steering_body *self,
                                      const struct steering_body *target, bool busy)
{
    if (!steering->begun && !target)
        steering->target = 0;
    steering->begun = true;

    struct steering_step step = {.outcome = STEERING_FAILED};
    const struct steering_body spot = {.position = steering->destination};
    const struct steering_body *goal = steering->target ? target : &spot;
    if (goal)
        step.outcome = steer(steering, self, goal, busy, &step);
    steering->previous = self->position;

    if (step.outcome == STEERING_UNDER_WAY) {
        step.keys.run = steering->run;
    } else {
        step.keys = (struct motion_state){0};
        steering->phase = STEERING_IDLE;
    }
    return step;
}
