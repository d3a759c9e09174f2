/* The motion interpreter: what keys and orders mean, on the ground and off it. */
#include "client/animation/animator.h"

#include "assets/model.h"

/* Metres a second at a speed of 1. Retail assumes these of every creature that
 * leaves the ground. */
#define WALK_PACE     3.12f
#define RUN_PACE      4.0f
#define SIDESTEP_PACE 1.25f

#define BACKWARDS_FACTOR     0.65f
#define SIDESTEP_FACTOR      (0.5f * WALK_PACE / SIDESTEP_PACE)
#define RUNNING_TURN_FACTOR  1.5f
#define FASTEST_SIDESTEP     3.0f
#define FASTEST_SPEED        100.0f /* far beyond any that is honest */
#define LONGEST_STEP_SECONDS 2.0f

enum {
    ACTION_STAMP_MASK = 0x7FFF
};

static const struct motion_axis standing = {MOTION_READY, 1};

static bool is_animated(const struct animator *animator)
{
    return animator->sequencer.table || animator->model->default_clip.animation;
}

void animator_init(struct animator *animator, struct ledger *ledger, const struct model *model,
                   const struct motion_table *table, bool creature)
{
    *animator = (struct animator){
        .model = model,
        .sequencer.sequence = {.heap = &ledger->heap, .held = {model->resting, model->part_count}},
        .state = {.stance = STANCE_NON_COMBAT, .forward = standing},
        .run_rate = 1,
        .creature = creature,
    };
    if (table) {
        sequencer_init(&animator->sequencer, table);
        animator->state.stance = animator->sequencer.stance;
    } else if (model->default_clip.animation) {
        sequence_set_loop(&animator->sequencer.sequence, &model->default_clip, 1);
    }
    ledger_add(ledger, COUNTER_ANIMATIONS_LIVE, is_animated(animator));
}

void animator_release(struct animator *animator, struct ledger *ledger)
{
    ledger_add(ledger, COUNTER_ANIMATIONS_LIVE, -is_animated(animator));
    animator_drop_links(animator);
}

void animator_advance(struct animator *animator, float seconds, double now,
                      struct animation_step *step)
{
    step->offset = FRAME_IDENTITY;
    step->action_ended = false;
    step->hook_count = 0;
    if (animator_at_rest(animator) || !(seconds > 0))
        return;
    sequence_advance(&animator->sequencer.sequence, MIN(seconds, LONGEST_STEP_SECONDS), step);
    animator->clock = now;
}

bool animator_at_rest(const struct animator *animator)
{
    return sequence_at_rest(&animator->sequencer.sequence);
}

bool animator_busy(const struct animator *animator)
{
    return animator->sequencer.sequence.link_count > 0;
}

struct pose animator_pose(const struct animator *animator, double now)
{
    return sequence_pose(&animator->sequencer.sequence, now - animator->clock);
}

void animator_set_placement(struct animator *animator, uint32_t placement)
{
    animator->sequencer.sequence.held =
        (struct pose){model_placement(animator->model, placement), animator->model->part_count};
}

void animator_drop_links(struct animator *animator)
{
    sequence_truncate(&animator->sequencer.sequence, 0);
}

/* ---- Commands ---- */

static float sane_speed(float speed)
{
    return isfinite(speed) ? CLAMP(speed, -FASTEST_SPEED, FASTEST_SPEED) : 1;
}

/* Backwards and left become forward and right at a negative speed. */
static struct motion_axis normal_axis(struct motion_axis axis)
{
    float speed = sane_speed(axis.speed);
    switch (axis.command) {
    case 0:
        return (struct motion_axis){0};
    case MOTION_WALK_BACKWARDS:
        return (struct motion_axis){MOTION_WALK_FORWARD, -BACKWARDS_FACTOR * speed};
    case MOTION_SIDESTEP_LEFT:
        return (struct motion_axis){MOTION_SIDESTEP_RIGHT, -speed};
    case MOTION_TURN_LEFT:
        return (struct motion_axis){MOTION_TURN_RIGHT, -speed};
    default:
        return (struct motion_axis){axis.command, speed};
    }
}

/* Plays as much of the state as the body's footing allows. */
static void perform(struct animator *animator)
{
    struct sequencer *sequencer = &animator->sequencer;
    if (!sequencer->table)
        return;

    struct motion_axis forward = animator->state.forward;
    struct motion_axis sidestep = animator->state.sidestep;
    if (forward.command == MOTION_DEAD) {
        if (sequencer->substate.command != MOTION_DEAD)
            animator_drop_links(animator);
    } else if (animator->airborne || animator->standing_long_jump) {
        forward = animator->airborne ? (struct motion_axis){MOTION_FALLING, 1} : standing;
        sidestep = (struct motion_axis){0};
    }
    if (!animator->airborne)
        sequencer_set_stance(sequencer, animator->state.stance);
    sequencer_set_motion(sequencer, forward, sidestep, animator->state.turn);
}

static void play_action(struct animator *animator, uint32_t command, float speed)
{
    if (animator->sequencer.table && !animator->airborne && command & MOTION_CLASS_ACTION)
        sequencer_add_action(&animator->sequencer,
                             (struct motion_axis){command, sane_speed(speed)});
}

static bool axis_equal(struct motion_axis a, struct motion_axis b)
{
    return a.command == b.command && a.speed == b.speed;
}

static struct intent normal_state(const struct motion_state *state, uint32_t usual_stance)
{
    return (struct intent){
        .stance = state->stance ? state->stance : usual_stance,
        .forward = state->forward.command ? normal_axis(state->forward) : standing,
        .sidestep = normal_axis(state->sidestep),
        .turn = normal_axis(state->turn),
    };
}

/* ACE sends a swing as the forward command: the body stands, and plays it once. */
static void take_state(struct animator *animator, const struct intent *state)
{
    struct motion_axis forward = state->forward;
    animator->state = *state;
    if (forward.command & MOTION_CLASS_ACTION)
        animator->state.forward = standing;
    perform(animator);
    play_action(animator, forward.command, forward.speed);
}

static void hold_run(struct intent *state, float run_rate)
{
    if (state->forward.command == MOTION_WALK_FORWARD) {
        state->forward.speed *= run_rate;
        if (state->forward.speed > 0)
            state->forward.command = MOTION_RUN_FORWARD;
    }
    state->sidestep.speed =
        CLAMP(state->sidestep.speed * run_rate, -FASTEST_SIDESTEP, FASTEST_SIDESTEP);
    state->turn.speed *= RUNNING_TURN_FACTOR;
}

void animator_set_keys(struct animator *animator, const struct motion_state *raw)
{
    const struct intent *old = &animator->state;
    struct intent state = normal_state(raw, old->stance);
    state.sidestep.speed *= SIDESTEP_FACTOR;
    if (raw->run)
        hold_run(&state, animator->run_rate);
    if (state.stance != old->stance || !axis_equal(state.forward, old->forward) ||
        !axis_equal(state.sidestep, old->sidestep) || !axis_equal(state.turn, old->turn))
        take_state(animator, &state);
    for (size_t i = 0; i < MIN(raw->action_count, MOTION_MAX_ACTIONS); i++)
        play_action(animator, raw->actions[i].command, raw->actions[i].speed);
}

static void learn_run_rate(struct animator *animator, float run_rate)
{
    if (!animator->run_rate_is_own && run_rate > 0)
        animator->run_rate = sane_speed(run_rate);
}

/* The server repeats an action in later states, under the same stamp. */
static bool take_action_stamp(struct animator *animator, uint16_t stamp)
{
    int gap = (stamp - animator->action_stamp) & ACTION_STAMP_MASK;
    if (animator->has_action_stamp && (gap == 0 || gap > ACTION_STAMP_MASK / 2))
        return false;
    animator->action_stamp = stamp;
    animator->has_action_stamp = true;
    return true;
}

void animator_obey(struct animator *animator, const struct movement *movement)
{
    if (movement->type != MOVEMENT_STATE) {
        learn_run_rate(animator, movement->run_rate);
        animator_set_keys(animator, &(struct motion_state){.stance = movement->stance});
        return;
    }

    const struct motion_state *given = &movement->state;
    struct intent state =
        normal_state(given, movement->stance ? movement->stance : STANCE_NON_COMBAT);
    if (state.forward.command == MOTION_RUN_FORWARD)
        learn_run_rate(animator, state.forward.speed);
    animator->standing_long_jump = movement->standing_long_jump;
    take_state(animator, &state);
    for (size_t i = 0; i < MIN(given->action_count, MOTION_MAX_ACTIONS); i++)
        if (take_action_stamp(animator, given->actions[i].stamp))
            play_action(animator, given->actions[i].command, given->actions[i].speed);
}

void animator_set_run_rate(struct animator *animator, float run_rate)
{
    animator->run_rate = fabsf(sane_speed(run_rate));
    animator->run_rate_is_own = true;
}

float animator_top_speed(const struct animator *animator)
{
    struct motion_axis forward = animator->state.forward;
    bool running = forward.command == MOTION_RUN_FORWARD && forward.speed > 0;
    return RUN_PACE * (running ? forward.speed : animator->run_rate);
}

/* ---- The ground ---- */

static vec3 travel_velocity(const struct animator *animator)
{
    const struct intent *state = &animator->state;
    vec3 velocity = {0};
    if (state->sidestep.command == MOTION_SIDESTEP_RIGHT)
        velocity.x = SIDESTEP_PACE * state->sidestep.speed;
    if (state->forward.command == MOTION_WALK_FORWARD)
        velocity.y = WALK_PACE * state->forward.speed;
    else if (state->forward.command == MOTION_RUN_FORWARD)
        velocity.y = RUN_PACE * state->forward.speed;

    float speed = vec3_length(velocity);
    float limit = RUN_PACE * animator->run_rate;
    return speed > limit ? vec3_scale(velocity, limit / speed) : velocity;
}

static void set_airborne(struct animator *animator, bool airborne)
{
    if (!animator->creature || animator->airborne == airborne)
        return;
    animator->airborne = airborne;
    animator_drop_links(animator);
    perform(animator);
}

bool animator_leave_ground(struct animator *animator, float jump_speed, vec3 *velocity)
{
    *velocity = travel_velocity(animator);
    velocity->z = jump_speed;
    animator->standing_long_jump = false;
    set_airborne(animator, true);
    return animator->creature && vec3_length_squared(*velocity) > 0;
}

void animator_hit_ground(struct animator *animator)
{
    set_airborne(animator, false);
}

static bool command_forbids_jump(uint32_t command)
{
    static const struct {
        uint32_t first, last;
    } runs[] = {
        {0x1000006F, 0x10000078}, /* the wind-ups of spells */
        {0x10000128, 0x10000131}, /* triple thrusts, and more wind-ups */
        {0x40000008, 0x40000008}, /* fallen */
        {MOTION_DEAD, MOTION_DEAD}, {MOTION_FALLING, MOTION_PICK_UP},
        {0x4000001E, 0x40000039}, /* aiming and casting */
        {0x41000012, 0x41000014}, /* crouching, sitting and sleeping */
    };
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        if (command >= runs[i].first && command <= runs[i].last)
            return true;
    return false;
}

bool animator_can_jump(const struct animator *animator)
{
    const struct sequence *sequence = &animator->sequencer.sequence;
    return !animator->airborne && !command_forbids_jump(animator->state.forward.command) &&
           !(sequence->link_count > 0 && command_forbids_jump(sequence->links[0].command));
}
