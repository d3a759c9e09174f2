/* The animator and steering, on a made-up motion table that stands in for the assets' lookups. */
#include "support/test.h"

#include "assets/model.h"
#include "assets/motion.h"
#include "base/random.h"
#include "client/animation/ability.h"
#include "client/animation/animator.h"
#include "client/animation/steering.h"

#define FRAME_SECONDS (1.0f / 32) /* exact in binary, so that frames can be counted */
#define TURN_RADIANS  1.5f
#define MOTION_SIT    0x41000013U

enum {
    FRAMES = 8
};

/* Each frame's one part has the film's number in x, and the frame's in y. */
enum film {
    IDLE,
    WALK,
    RUN,
    FALL,
    START,
    STOP,
    SWING,
    DRAW,
    GUARD,
    SHUFFLE,
    FILM_COUNT
};

static struct film_data {
    struct frame parts[FRAMES], roots[FRAMES];
    struct dat_pose poses[FRAMES];
    struct dat_animation animation;
    struct clip clip;
} films[FILM_COUNT];

static const struct dat_hook footstep = {.type = HOOK_SOUND};
static const struct dat_hook swing_hooks[] = {{.type = HOOK_ATTACK, .direction = 1},
                                              {.type = HOOK_ETHEREAL, .direction = -1}};

#define PLAYS(film) .clip_count = 1, .clips = &films[film].clip

static const struct row {
    enum {
        CYCLE,
        MODIFIER,
        LINK
    } kind;
    uint32_t stance, motion, to;
    struct motion_data data;
} rows[] = {
    {CYCLE, STANCE_NON_COMBAT, MOTION_READY, 0, {PLAYS(IDLE)}},
    {CYCLE, STANCE_NON_COMBAT, MOTION_WALK_FORWARD, 0, {PLAYS(WALK)}},
    {CYCLE, STANCE_NON_COMBAT, MOTION_RUN_FORWARD, 0, {PLAYS(RUN)}},
    {CYCLE, STANCE_NON_COMBAT, MOTION_FALLING, 0, {PLAYS(FALL)}},
    {CYCLE, STANCE_NON_COMBAT, MOTION_DEAD, 0, {.bits = DAT_MOTION_REFUSES_MODIFIERS}},
    {CYCLE, STANCE_NON_COMBAT, MOTION_SIT, 0, {PLAYS(GUARD)}},
    {CYCLE,
     STANCE_NON_COMBAT,
     MOTION_TURN_RIGHT,
     0,
     {PLAYS(SHUFFLE), .bits = DAT_MOTION_ONLY_FROM_DEFAULT, .spin = {0, 0, -TURN_RADIANS}}},
    {CYCLE, STANCE_HAND_COMBAT, MOTION_READY, 0, {PLAYS(GUARD)}},
    {CYCLE, STANCE_HAND_COMBAT, MOTION_SIDESTEP_RIGHT, 0, {PLAYS(SHUFFLE)}},
    {CYCLE, STANCE_SWORD_COMBAT, MOTION_READY, 0, {PLAYS(IDLE)}},
    {MODIFIER, 0, MOTION_TURN_RIGHT, 0, {.spin = {0, 0, -TURN_RADIANS}}},
    {MODIFIER, 0, MOTION_SIDESTEP_RIGHT, 0, {.velocity = {1.25f, 0, 0}}},
    {LINK, STANCE_NON_COMBAT, MOTION_READY, MOTION_RUN_FORWARD, {PLAYS(START)}},
    {LINK, STANCE_NON_COMBAT, MOTION_RUN_FORWARD, MOTION_READY, {PLAYS(STOP)}},
    {LINK, STANCE_NON_COMBAT, MOTION_READY, MOTION_WAVE, {PLAYS(SWING)}},
    {LINK, STANCE_NON_COMBAT, MOTION_READY, STANCE_HAND_COMBAT, {PLAYS(DRAW)}},
    {LINK, STANCE_NON_COMBAT, 0, MOTION_DEAD, {PLAYS(FALL)}},
    {LINK, STANCE_NON_COMBAT, MOTION_READY, STANCE_SWORD_COMBAT, {PLAYS(START)}},
    {LINK, STANCE_HAND_COMBAT, MOTION_READY, STANCE_NON_COMBAT, {PLAYS(STOP)}},
    {LINK, STANCE_HAND_COMBAT, MOTION_SIDESTEP_RIGHT, MOTION_READY, {PLAYS(STOP)}},
    {LINK, STANCE_HAND_COMBAT, MOTION_READY, MOTION_ATTACK_HIGH, {PLAYS(SWING)}},
};

static const struct motion_table {
    uint32_t default_style;
} table = {STANCE_NON_COMBAT};

static const struct motion_data *find_row(unsigned kind, uint32_t stance, uint32_t motion,
                                          uint32_t to)
{
    for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++)
        if (row->kind == kind && row->stance == stance && row->motion == motion && row->to == to)
            return &row->data;
    return NULL;
}

uint32_t motion_table_default_style(const struct motion_table *table_)
{
    return table_->default_style;
}

#define UNUSED __attribute__((unused))

uint32_t motion_table_default_motion(const struct motion_table *table_ UNUSED, uint32_t style)
{
    return find_row(CYCLE, style, MOTION_READY, 0) ? MOTION_READY : 0;
}

const struct motion_data *motion_table_cycle(const struct motion_table *table_ UNUSED,
                                             uint32_t style, uint32_t motion)
{
    return find_row(CYCLE, style, motion, 0);
}

const struct motion_data *motion_table_modifier(const struct motion_table *table_ UNUSED,
                                                uint32_t style, uint32_t motion)
{
    return find_row(MODIFIER, style, motion, 0);
}

const struct motion_data *motion_table_link(const struct motion_table *table_ UNUSED,
                                            uint32_t style, uint32_t from_motion,
                                            uint32_t to_command)
{
    return find_row(LINK, style, from_motion, to_command);
}

const struct frame *model_placement(const struct model *model, uint32_t placement)
{
    return model->resting + placement;
}

static const struct model model = {.part_count = 1, .resting = films[GUARD].parts};
static struct ledger ledger;
static struct animator animator[1];
static struct steering_body body;
static double now;
static int attacks, actions_ended;

static int set_up(void **state UNUSED)
{
    for (int i = 0; i < FILM_COUNT; i++) {
        struct film_data *film = &films[i];
        float pace = i == WALK ? 3.12f : i == RUN ? 4.0f : 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            film->parts[frame] = (struct frame){{(float)i, (float)frame, 0}, QUAT_IDENTITY};
            film->roots[frame] = (struct frame){{0, pace * FRAME_SECONDS, 0}, QUAT_IDENTITY};
            film->poses[frame] = (struct dat_pose){&film->parts[frame], 1, &footstep};
        }
        film->animation = (struct dat_animation){1, FRAMES, film->roots, film->poses, FRAMES};
        film->clip = (struct clip){&film->animation, 0, FRAMES - 1, 1 / FRAME_SECONDS};
    }
    films[SWING].poses[3].hooks = swing_hooks;
    films[SWING].poses[3].hook_count = COUNT_OF(swing_hooks);

    animator_init(animator, &ledger, &model, &table, true);
    body = (struct steering_body){{0xA9B40001, FRAME_IDENTITY}, 0.5f, 1.8f};
    now = attacks = actions_ended = 0;
    return 0;
}

static int tear_down(void **state UNUSED)
{
    animator_release(animator, &ledger);
    return ledger_residue(&ledger) != COUNTER_COUNT;
}

static void pass(float seconds)
{
    struct animation_step step;
    now += seconds;
    animator_advance(animator, seconds, now, &step);
    body.position.frame = frame_compose(&body.position.frame, &step.offset);
    actions_ended += step.action_ended;
    for (size_t i = 0; i < step.hook_count; i++) {
        assert_int_equal(step.hooks[i]->type, HOOK_ATTACK);
        attacks++;
    }
}

static void pass_frames(int count)
{
    for (int i = 0; i < count; i++)
        pass(FRAME_SECONDS);
}

static int showing(void)
{
    return (int)animator_pose(animator, now).parts[0].origin.x;
}

#define PRESS(...) animator_set_keys(animator, &(struct motion_state){__VA_ARGS__})
#define ORDER(...) animator_obey(animator, &(struct movement){__VA_ARGS__})
#define FORWARD    .forward = {MOTION_WALK_FORWARD, 1}
#define HERE       body.position.frame.origin

TEST(the_formulas_give_the_retail_figures)
{
    assert_near(ability_run_rate(&(struct ability){0}), 1, 1e-6);
    assert_near(ability_run_rate(&(struct ability){.run_skill = 200}), 2.375, 1e-6);
    assert_near(ability_run_rate(&(struct ability){.run_skill = 300}), 2.65, 1e-6);
    assert_near(ability_run_rate(&(struct ability){.run_skill = 799}), 3.1994, 1e-4);
    assert_near(ability_run_rate(&(struct ability){.run_skill = 800}), 4.5, 0);
    assert_near(ability_run_rate(&(struct ability){.run_skill = 801}), 3.2005, 1e-4);
    assert_near(ability_jump_speed(&(struct ability){.jump_skill = 100}, 1), 5.66, 0.005);
    assert_near(ability_jump_speed(&(struct ability){.jump_skill = 300}, 1), 9.09, 0.005);
    assert_near(ability_jump_speed(&(struct ability){.jump_skill = 300}, NAN), 2.62, 0.005);
}

TEST(burden_and_exhaustion_slow_a_character)
{
    assert_near(ability_load(10, 1, 2700), 1.5, 1e-6);
    assert_near(ability_load(10, 9, 3000), 1, 1e-6);
    assert_near(ability_load(0, 0, 1), 3, 0);
    struct ability laden = {.run_skill = 200, .load = 1.5f};
    assert_near(ability_run_rate(&laden), 1.6875, 1e-6);
    assert_true(ability_can_jump(&laden));
    assert_false(ability_can_jump(&(struct ability){.load = 2}));
    assert_near(ability_run_rate(&(struct ability){.run_skill = 800, .exhausted = true}), 1, 0);
}

TEST(a_standing_body_rests_and_its_pose_still_loops)
{
    assert_int_equal(ledger_get(&ledger, COUNTER_ANIMATIONS_LIVE), 1);
    assert_true(animator_at_rest(animator));
    assert_near(animator_pose(animator, 28800 + 5.5 * FRAME_SECONDS).parts[0].origin.y, 5, 0);
    PRESS(FORWARD);
    assert_false(animator_at_rest(animator));
}

TEST(only_whole_frames_move_the_body)
{
    PRESS(FORWARD);
    pass(0.75f * FRAME_SECONDS);
    assert_near(HERE.y, 0, 0);
    pass(0.75f * FRAME_SECONDS);
    assert_near(HERE.y, 3.12 * FRAME_SECONDS, 1e-6);
    pass(30.5f * FRAME_SECONDS);
    assert_near(HERE.y, 3.12, 1e-5);
}

TEST(a_run_begins_and_ends_by_its_links)
{
    animator_set_run_rate(animator, 2);
    PRESS(FORWARD, .run = true);
    assert_int_equal(showing(), START);
    pass_frames(FRAMES / 2 + 32);
    assert_int_equal(showing(), RUN);
    assert_near(HERE.y, 8, 1e-5);
    assert_near(animator_top_speed(animator), 8, 0);
    PRESS(0);
    assert_int_equal(showing(), STOP);
    assert_true(animator_busy(animator));
    pass_frames(FRAMES);
    assert_true(animator_at_rest(animator));
}

TEST(a_new_speed_keeps_the_phase)
{
    PRESS(FORWARD);
    pass_frames(3);
    PRESS(.forward = {MOTION_WALK_FORWARD, 2});
    pass_frames(1);
    assert_near(animator_pose(animator, now).parts[0].origin.y, 5, 0);
}

TEST(backwards_undoes_the_steps_at_a_lower_speed)
{
    PRESS(.forward = {MOTION_WALK_BACKWARDS, 1});
    assert_near(animator_pose(animator, now).parts[0].origin.y, FRAMES - 1, 0);
    pass_frames(320);
    assert_near(HERE.y, -31.2 * 0.65, 0.1);
}

TEST(a_turn_has_its_own_cycle_only_at_a_standstill)
{
    PRESS(.turn = {MOTION_TURN_RIGHT, 1});
    assert_int_equal(showing(), SHUFFLE);
    pass_frames(32);
    assert_near(quat_heading(body.position.frame.rotation), 85.94, 0.01);
    PRESS(FORWARD, .turn = {MOTION_TURN_LEFT, 1});
    assert_int_equal(showing(), WALK);
    pass_frames(16);
    assert_near(quat_heading(body.position.frame.rotation), 42.97, 0.01);
    assert_true(HERE.x > 1);
}

TEST(a_backward_motion_begins_by_the_opposite_link_in_reverse)
{
    PRESS(.stance = STANCE_HAND_COMBAT);
    pass_frames(FRAMES);
    PRESS(.sidestep = {MOTION_SIDESTEP_LEFT, 1});
    assert_ptr_equal(animator_pose(animator, now).parts, &films[STOP].parts[FRAMES - 1]);
}

TEST(unlinked_stances_are_joined_by_way_of_the_default_one)
{
    PRESS(.stance = STANCE_HAND_COMBAT);
    PRESS(.stance = STANCE_SWORD_COMBAT);
    const int order[] = {DRAW, STOP, START, IDLE};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        assert_int_equal(showing(), order[i]);
        pass_frames(FRAMES);
    }
}

TEST(a_running_sidestep_is_limited)
{
    PRESS(.sidestep = {MOTION_SIDESTEP_LEFT, 1});
    pass_frames(32);
    assert_near(HERE.x, -1.56, 1e-5);
    animator_set_run_rate(animator, 3);
    PRESS(.sidestep = {MOTION_SIDESTEP_LEFT, 1}, .run = true);
    pass_frames(32);
    assert_near(HERE.x, -1.56 - 3.75, 1e-4);
}

TEST(links_do_not_pile_up_behind_quick_keys)
{
    for (int i = 0; i < 9; i++) {
        PRESS(0);
        PRESS(FORWARD, .run = true);
    }
    pass_frames(FRAMES);
    assert_int_equal(showing(), RUN);
}

TEST(a_runner_waves_by_way_of_standing)
{
    PRESS(FORWARD, .run = true);
    pass_frames(FRAMES);
    PRESS(FORWARD, .run = true, .action_count = 1, .actions = {{MOTION_WAVE, .speed = 1}});
    const int order[] = {STOP, SWING, START, RUN};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        assert_int_equal(showing(), order[i]);
        assert_int_equal(actions_ended, i >= 2);
        pass_frames(FRAMES);
    }
    assert_int_equal(attacks, 1);
}

TEST(a_swing_as_the_forward_command_plays_once_in_its_stance)
{
    ORDER(.stance = STANCE_HAND_COMBAT, .state = {.forward = {MOTION_ATTACK_HIGH, 1}});
    assert_int_equal(showing(), DRAW);
    pass_frames(FRAMES + 3);
    assert_int_equal(attacks, 0);
    pass_frames(1);
    assert_int_equal(attacks, 1);
    pass_frames(10 * FRAMES);
    assert_int_equal(attacks, 1);
    assert_int_equal(showing(), GUARD);
}

TEST(an_action_plays_only_under_a_newer_stamp)
{
    const uint16_t stamps[] = {0x7FFE, 0x7FFE, 0x7FF0, 1, 0x7FFF};
    const int played[] = {1, 1, 1, 2, 2};
    for (size_t i = 0; i < COUNT_OF(stamps); i++) {
        ORDER(.state = {.action_count = 1, .actions = {{MOTION_WAVE, stamps[i], .speed = 1}}});
        pass_frames(FRAMES);
        assert_int_equal(actions_ended, played[i]);
    }
}

TEST(six_actions_can_wait)
{
    for (int i = 0; i < 9; i++)
        PRESS(.action_count = 1, .actions = {{MOTION_WAVE, .speed = 1}});
    pass_frames(9 * FRAMES);
    assert_int_equal(attacks, MOTION_MAX_ACTIONS);
}

TEST(the_dead_drop_their_links_and_hold_their_last_pose)
{
    PRESS(.action_count = 1, .actions = {{MOTION_WAVE, .speed = 1}});
    ORDER(.state = {.forward = {MOTION_DEAD, 1}, .sidestep = {MOTION_SIDESTEP_RIGHT, 1}});
    pass_frames(3 * FRAMES);
    assert_int_equal(attacks, 0);
    assert_true(animator_at_rest(animator));
    assert_ptr_equal(animator_pose(animator, 99).parts, &films[FALL].parts[FRAMES - 1]);
}

TEST(a_runner_falls_with_its_speed_and_runs_on_after_landing)
{
    vec3 velocity;
    ORDER(.state = {.forward = {MOTION_RUN_FORWARD, 2}, .sidestep = {MOTION_SIDESTEP_RIGHT, 3}});
    assert_true(animator_leave_ground(animator, 5, &velocity));
    assert_near(vec3_level_length(velocity), 8, 1e-5);
    assert_near(velocity.x / velocity.y, 3.75 / 8, 1e-6);
    assert_near(velocity.z, 5, 0);
    pass_frames(2 * FRAMES);
    assert_int_equal(showing(), FALL);
    assert_false(animator_can_jump(animator));
    animator_hit_ground(animator);
    pass_frames(FRAMES);
    assert_int_equal(showing(), RUN);
    assert_true(animator_can_jump(animator));
}

TEST(keys_only_aim_a_standing_long_jump)
{
    vec3 velocity;
    ORDER(.state = {FORWARD}, .standing_long_jump = true);
    pass_frames(FRAMES);
    assert_near(HERE.y, 0, 0);
    assert_true(animator_leave_ground(animator, 3, &velocity));
    assert_near(velocity.y, 3.12, 1e-6);
    animator_hit_ground(animator);
    PRESS(.forward = {MOTION_SIT, 1});
    assert_false(animator_can_jump(animator));
    assert_false(animator_leave_ground(animator, 0, &velocity));
}

TEST(without_a_table_it_loops_the_default_animation_or_holds_a_placement)
{
    struct model mill = model;
    const struct dat_animation *shuffle = &films[SHUFFLE].animation;
    mill.default_clip = (struct clip){shuffle, 0, (int32_t)shuffle->frame_count - 1, 30};
    struct animator turning[1];
    animator_init(turning, &ledger, &mill, NULL, false);
    struct animator still[1];
    animator_init(still, &ledger, &model, NULL, false);
    animator_set_placement(still, 2);
    assert_ptr_equal(animator_pose(turning, 0.11).parts, &films[SHUFFLE].parts[3]);
    assert_ptr_equal(animator_pose(still, 0.11).parts, &model.resting[2]);
    assert_int_equal(ledger_get(&ledger, COUNTER_ANIMATIONS_LIVE), 2);
    animator_release(turning, &ledger);
    animator_release(still, &ledger);
}

TEST(no_speed_or_rate_hangs_it_or_makes_it_grow_without_bound)
{
    const float numbers[] = {0, 1, -1, 1e-30f, 1e30f, -1e30f, NAN, INFINITY, 0.03f, 32};
    const uint32_t commands[] = {0,
                                 MOTION_RUN_FORWARD,
                                 MOTION_WALK_BACKWARDS,
                                 MOTION_WAVE,
                                 MOTION_TURN_LEFT,
                                 MOTION_DEAD,
                                 STANCE_HAND_COMBAT,
                                 UINT32_MAX};
    struct random random = {1};
#define ANY(list) ((list)[random_below(&random, COUNT_OF(list))])
    int64_t bytes = ledger.heap.bytes;
    for (int i = 0; i < 5000; i++) {
        films[random_below(&random, FILM_COUNT)].clip.rate = ANY(numbers);
        struct movement movement = {.stance = ANY(commands), .state.action_count = 1};
        struct motion_axis *axes[] = {&movement.state.forward, &movement.state.sidestep,
                                      &movement.state.turn};
        for (size_t axis = 0; axis < COUNT_OF(axes); axis++) {
            axes[axis]->command = ANY(commands);
            axes[axis]->speed = ANY(numbers);
        }
        movement.state.actions[0] =
            (struct motion_action){MOTION_WAVE, (uint16_t)i, false, ANY(numbers)};
        animator_obey(animator, &movement);

        struct animation_step step;
        animator_advance(animator, ANY(numbers), i, &step);
        assert_true(isfinite(vec3_length(step.offset.origin) + step.offset.rotation.w));
        assert_in_range(animator_pose(animator, ANY(numbers)).parts[0].origin.y, 0, FRAMES - 1);
    }
    assert_in_range(ledger.heap.bytes - bytes, 0, SEQUENCE_MAX_LINKS * sizeof(struct playback));
}

/* ---- Steering ---- */

static struct movement move_to(float x, float y)
{
    return (struct movement){
        .type = MOVEMENT_TO_POSITION,
        .destination = {body.position.cell, {{x, y, 0}, QUAT_IDENTITY}},
        .parameters = {MOVE_CAN_WALK | MOVE_CAN_RUN | MOVE_TOWARDS, 0.6f, 0, INFINITY, 1, 15, 0},
        .run_rate = 2.5f,
    };
}

/* The target, if there is one, drifts east. Gives up after a minute. */
static enum steering_outcome steer(const struct movement *movement, struct steering_body *target,
                                   float drift, float quantum)
{
    struct steering steering;
    animator_obey(animator, movement);
    steering_start(&steering, movement, &body.position);
    for (double end = now + 60; now < end; pass(quantum)) {
        struct steering_step step =
            steering_advance(&steering, &body, target, animator_busy(animator));
        animator_set_keys(animator, &step.keys);
        if (step.set_heading)
            body.position.frame.rotation = quat_from_heading(step.heading);
        if (step.outcome != STEERING_UNDER_WAY)
            return step.outcome;
        if (target)
            target->position.frame.origin.x += drift * quantum;
    }
    return STEERING_UNDER_WAY;
}

TEST(a_move_to_walks_when_near_and_runs_when_far)
{
    struct movement near = move_to(0, 10);
    assert_int_equal(steer(&near, NULL, 0, 0.04f), STEERING_ARRIVED);
    assert_near(now, 9.4 / 3.12, 0.1);
    struct movement far = move_to(0, 110);
    now = 0;
    assert_int_equal(steer(&far, NULL, 0, 0.04f), STEERING_ARRIVED);
    assert_near(now, 10.1, 0.15);
}

TEST(a_stride_through_the_goal_counts_as_arriving)
{
    struct movement dash = move_to(0, 40);
    assert_int_equal(steer(&dash, NULL, 0, 0.2f), STEERING_ARRIVED);
    assert_near(HERE.y, 41, 0.3);
    assert_near(now, 4.2, 0.01);
}

TEST(a_body_that_cannot_turn_is_put_on_its_heading)
{
    animator_release(animator, &ledger);
    animator_init(animator, &ledger, &model, NULL, false);
    struct movement turn = {.type = MOVEMENT_TURN_TO_HEADING, .parameters.heading = 77};
    assert_int_equal(steer(&turn, NULL, 0, 0.04f), STEERING_ARRIVED);
    assert_near(quat_heading(body.position.frame.rotation), 77, 0.01);
}

TEST(a_move_to_arrives_from_any_side_at_any_step_length)
{
    struct random random = {2};
    for (int i = 0; i < 300; i++) {
        float x = (float)random_between(&random, -30, 30);
        struct movement movement = move_to(x, (float)random_between(&random, -30, 30));
        movement.parameters.flags |= MOVE_USE_FINAL_HEADING | (i % 2 ? MOVE_CAN_CHARGE : 0);
        movement.parameters.heading = (float)i;
        float quantum = (float)random_between(&random, 0.034, 0.2);
        assert_int_equal(steer(&movement, NULL, 0, quantum), STEERING_ARRIVED);
        assert_true(position_distance(&body.position, &movement.destination) < 0.7 + 10 * quantum);
        assert_near(heading_difference(quat_heading(body.position.frame.rotation), (float)i), 0,
                    0.01);
    }
}

TEST(a_chase_catches_a_moving_target_and_sticks)
{
    struct movement chase = move_to(0, 0);
    chase.type = MOVEMENT_TO_OBJECT;
    chase.target = 7;
    chase.parameters.flags |= MOVE_USE_SPHERES | MOVE_STICKY | MOVE_CAN_CHARGE;
    struct steering_body prey = {move_to(-5, 30).destination, 1, 2};
    assert_int_equal(steer(&chase, &prey, 5, 0.04f), STEERING_ARRIVED_TO_STICK);
    assert_near(position_distance(&body.position, &prey.position), 1.9, 0.25);

    chase.parameters.fail_distance = 20;
    prey.position = move_to(-100, 0).destination;
    assert_int_equal(steer(&chase, &prey, 0, 0.04f), STEERING_FAILED);
}

TEST(a_target_that_was_never_known_is_replaced_and_one_that_goes_fails_the_order)
{
    struct movement turn = {.type = MOVEMENT_TURN_TO_OBJECT, .target = 7, .target_heading = 200};
    assert_int_equal(steer(&turn, NULL, 0, 0.04f), STEERING_ARRIVED);
    assert_near(quat_heading(body.position.frame.rotation), 200, 0.01);
    assert_near(now, 160 * RADIANS_PER_DEGREE / TURN_RADIANS, 0.1);

    struct steering steering;
    struct steering_body target = {move_to(5, 0).destination, 1, 2};
    steering_start(&steering, &turn, &body.position);
    assert_int_equal(steering_advance(&steering, &body, &target, false).keys.turn.command,
                     MOTION_TURN_LEFT);
    assert_int_equal(steering_advance(&steering, &body, NULL, false).outcome, STEERING_FAILED);
    assert_int_equal(steering.phase, STEERING_IDLE);
}

TEST(a_move_away_ends_at_the_minimum_distance)
{
    struct movement flee = move_to(0, 1);
    flee.parameters.flags = MOVE_CAN_WALK | MOVE_AWAY;
    flee.parameters.minimum_distance = 6;
    assert_int_equal(steer(&flee, NULL, 0, 0.04f), STEERING_ARRIVED);
    assert_near(HERE.y, -5.1, 0.11);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_formulas_give_the_retail_figures),
        CASE(burden_and_exhaustion_slow_a_character),
        CASE(a_standing_body_rests_and_its_pose_still_loops),
        CASE(only_whole_frames_move_the_body),
        CASE(a_run_begins_and_ends_by_its_links),
        CASE(a_new_speed_keeps_the_phase),
        CASE(backwards_undoes_the_steps_at_a_lower_speed),
        CASE(a_turn_has_its_own_cycle_only_at_a_standstill),
        CASE(a_backward_motion_begins_by_the_opposite_link_in_reverse),
        CASE(unlinked_stances_are_joined_by_way_of_the_default_one),
        CASE(a_running_sidestep_is_limited),
        CASE(links_do_not_pile_up_behind_quick_keys),
        CASE(a_runner_waves_by_way_of_standing),
        CASE(a_swing_as_the_forward_command_plays_once_in_its_stance),
        CASE(an_action_plays_only_under_a_newer_stamp),
        CASE(six_actions_can_wait),
        CASE(the_dead_drop_their_links_and_hold_their_last_pose),
        CASE(a_runner_falls_with_its_speed_and_runs_on_after_landing),
        CASE(keys_only_aim_a_standing_long_jump),
        CASE(without_a_table_it_loops_the_default_animation_or_holds_a_placement),
        CASE(no_speed_or_rate_hangs_it_or_makes_it_grow_without_bound),
        CASE(a_move_to_walks_when_near_and_runs_when_far),
        CASE(a_stride_through_the_goal_counts_as_arriving),
        CASE(a_body_that_cannot_turn_is_put_on_its_heading),
        CASE(a_move_to_arrives_from_any_side_at_any_step_length),
        CASE(a_chase_catches_a_moving_target_and_sticks),
        CASE(a_target_that_was_never_known_is_replaced_and_one_that_goes_fails_the_order),
        CASE(a_move_away_ends_at_the_minimum_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
