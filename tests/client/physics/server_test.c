/* What the server's positions, states and orders do to bodies. */
#include "support/physics_fixture.h"

static void tell_position(struct rig *rig, struct object_id id, struct position position)
{
    physics_set_position(rig->physics, id, &(struct server_position){position, .contact = true},
                         rig->now);
}

static void teleport(struct rig *rig, struct object_id id, struct position position)
{
    physics_set_position(rig->physics, id, &(struct server_position){position, .teleported = true},
                         rig->now);
}

static uint32_t first_shadow_cell(const struct rig *rig, struct object_id id)
{
    return rig->physics->graph.shadows.items[physics_find_body(rig->physics, id)->first_shadow]
        .cell;
}

RIG_TEST(a_remote_catches_up_with_a_position_and_its_shadow_follows_the_body)
{
    rig_add_player(rig, in_field(10, 100, 0));
    struct object_id remote = rig_add(rig, HUMAN, in_field(20, 110, 0));
    tell_position(rig, remote, in_field(28, 110, 120));
    assert_at(origin_of(rig, remote), 20, 110, FIELD_Z, 1e-4);
    rig_run(rig, 0.21);
    assert_near(origin_of(rig, remote).x, 21.6, 0.05);
    assert_int_equal(first_shadow_cell(rig, remote), 0x40400005);

    rig_run(rig, 1);
    assert_at(origin_of(rig, remote), 28, 110, FIELD_Z, 0.05);
    assert_near(heading_of(rig, remote), 120, 0.01);
    assert_int_equal(rig_look(rig, remote).position.cell, 0x4040000D);
    assert_int_equal(first_shadow_cell(rig, remote), 0x4040000D);
    assert_true(isinf(physics_due(rig->physics)));
}

RIG_TEST(a_position_without_contact_is_ignored_and_a_near_one_only_turns)
{
    struct object_id remote = rig_add(rig, HUMAN, in_field(20, 110, 0));
    physics_set_position(rig->physics, remote,
                         &(struct server_position){.position = in_field(25, 110, 0)}, rig->now);
    tell_position(rig, remote, in_field(20.04f, 110, 200));
    rig_run(rig, 1);
    assert_at(origin_of(rig, remote), 20, 110, FIELD_Z, 1e-4);
    assert_near(heading_of(rig, remote), 200, 0.01);
}

RIG_TEST(a_remote_that_cannot_get_there_or_is_too_far_off_is_put_there)
{
    struct object_id walled = rig_add(rig, HUMAN, in_field(30, 89, 0));
    tell_position(rig, walled, in_field(30, 92, 0));
    rig_run(rig, 0.25);
    assert_true(origin_of(rig, walled).y < 89.3f);
    rig_run(rig, 0.15);
    assert_at(origin_of(rig, walled), 30, 92, FIELD_Z, 1e-3);

    struct object_id indoors = rig_add(rig, BEAST, in_cell(HALL, 20, 20, 0, 0));
    tell_position(rig, indoors, in_cell(SECOND_CORRIDOR, 20, 41, 0, 0));
    rig_run(rig, 0.04);
    assert_int_equal(rig_look(rig, indoors).position.cell, SECOND_CORRIDOR);
}

RIG_TEST(a_watched_runner_stays_near_its_own_path)
{
    struct rig watcher;
    rig_init(&watcher, rig->ground);
    physics_set_remote_step(watcher.physics, PHYSICS_LONGEST_STEP);
    struct position start = in_cell(HALL, 20, 20, 0, 0);
    struct object_id runner = rig_add_player(rig, start);
    struct object_id seen = rig_add(&watcher, HUMAN, start);
    rig_order(&watcher, seen, MOTION_RUN_FORWARD, 1);
    for (int second = 0; second < 12; second++) {
        rig_run_forward(rig, 0, 1.003);
        rig_run(&watcher, 1.003);
        assert_near(vec3_length(vec3_subtract(origin_of(rig, runner), origin_of(&watcher, seen))),
                    0, 1);
        tell_position(&watcher, seen, rig_look(rig, runner).position);
    }
    assert_int_equal(rig_look(&watcher, seen).position.cell, TOP_ROOM);
    rig_release(&watcher);
}

RIG_TEST(an_echo_leaves_the_player_alone_and_a_forced_position_keeps_its_heading)
{
    struct object_id player = rig_add_player(rig, in_field(20, 110, 30));
    tell_position(rig, player, in_field(22, 110, 0));
    rig_run(rig, 1);
    assert_at(origin_of(rig, player), 20, 110, FIELD_Z, 1e-4);

    physics_set_position(rig->physics, player,
                         &(struct server_position){in_field(26, 110, 0), .forced = true}, rig->now);
    assert_at(origin_of(rig, player), 26, 110, FIELD_Z, 1e-4);
    assert_near(heading_of(rig, player), 30, 0.01);
    assert_int_equal(counted(rig, COUNTER_PHYSICS_FORCED_POSITIONS), 1);
}

RIG_TEST(without_echoes_the_player_slows_to_a_halt_and_cannot_jump)
{
    struct object_id player = rig_add_player(rig, in_field(10, 110, 0));
    tell_position(rig, player, in_field(10, 110, 0));
    rig_run_forward(rig, 90, 2.4);
    assert_int_equal(counted(rig, COUNTER_PHYSICS_BRAKED_MS), 0);
    rig_run_forward(rig, 90, 60);
    assert_near(origin_of(rig, player).x, 59.9, 0.1);
    assert_in_range(counted(rig, COUNTER_PHYSICS_BRAKED_MS), 59000, 60000);
    vec3 velocity;
    assert_false(physics_jump(rig->physics, 1, rig->now, &velocity));

    tell_position(rig, player, rig_look(rig, player).position);
    assert_true(physics_jump(rig->physics, 1, rig->now, &velocity));
}

RIG_TEST(a_teleport_waits_for_its_landblock_and_ends_all_motion)
{
    struct object_id player = rig_add_player(rig, in_field(20, 110, 0));
    physics_set_vector(rig->physics, player, (vec3){5, 0, 5}, (vec3){0}, rig->now);
    rig_run(rig, 0.2);
    assert_true(physics_withdraw_landblock(rig->physics, rig->dungeon, rig->now));
    teleport(rig, player, in_cell(HALL, 20, 30, 0.005f, 180));
    assert_false(rig_look(rig, player).resident);
    assert_int_equal(counted(rig, COUNTER_PHYSICS_SHADOWS), 0);
    rig_run(rig, 5);

    physics_offer_landblock(rig->physics, ground_landblock(rig->ground, DUNGEON), rig->now);
    rig_run(rig, 1);
    assert_true(rig_look(rig, player).on_walkable);
    assert_int_equal(rig_look(rig, player).position.cell, FIRST_CORRIDOR);
    assert_at(origin_of(rig, player), 20, 30, 0, 1e-3);
    assert_near(heading_of(rig, player), 180, 0.01);
    assert_int_equal(
        counted(rig, COUNTER_PHYSICS_FALLS_THROUGH) + counted(rig, COUNTER_PHYSICS_LOST_MS), 0);
}

RIG_TEST(a_hidden_body_neither_runs_nor_falls_but_is_still_corrected)
{
    struct object_id remote = rig_add(rig, HUMAN, in_field(20, 110, 0));
    struct object_id sword = rig_add(rig, TRINKET, (struct position){0});
    assert_true(physics_set_parent(rig->physics, sword, remote, 1, 1, rig->now));
    rig_order(rig, remote, MOTION_RUN_FORWARD, 1);
    physics_set_state(rig->physics, remote, WALKER_STATE | STATE_HIDDEN, rig->now);
    assert_int_equal(rig_count_events(rig, PHYSICS_HIDDEN), 1);
    assert_int_equal(rig_look(rig, remote).state &
                         (STATE_REPORT_COLLISIONS | STATE_IGNORE_COLLISIONS),
                     STATE_IGNORE_COLLISIONS);
    assert_true(rig_look(rig, sword).state & STATE_NO_DRAW);

    tell_position(rig, remote, in_field(22, 110, 0));
    rig_run(rig, 2);
    assert_at(origin_of(rig, remote), 22, 110, FIELD_Z, 0.05);
    teleport(rig, remote, in_cell(0x40400005, 22, 110, 25, 0));
    rig_run(rig, 2);
    assert_near(origin_of(rig, remote).z, 25, 1e-4);

    physics_set_state(rig->physics, remote, WALKER_STATE, rig->now);
    assert_int_equal(rig_count_events(rig, PHYSICS_UNHIDDEN), 1);
    assert_false(rig_look(rig, sword).state & STATE_NO_DRAW);
    rig_run(rig, 2);
    assert_near(origin_of(rig, remote).z, FIELD_Z, 0.02);
}

static void order_move_to(struct rig *rig, struct object_id id, struct object_id target,
                          uint32_t flags)
{
    struct movement movement = {
        .type = MOVEMENT_TO_OBJECT,
        .stance = STANCE_NON_COMBAT,
        .target = target.guid,
        .destination = rig_look(rig, target).position,
        .parameters = {MOVE_CAN_WALK | MOVE_CAN_RUN | MOVE_TOWARDS | MOVE_USE_SPHERES | flags,
                       .stop_distance = 0.6f, .fail_distance = 100, .speed = 1,
                       .run_threshold = 15},
        .run_rate = 1,
    };
    physics_set_movement(rig->physics, id, &movement, rig->now);
}

/* 1 for an arrival, 0 for a failure, and -1 if no move has ended. */
static int move_outcome(struct rig *rig)
{
    int outcome = -1;
    for (struct physics_event event; physics_next_event(rig->physics, &event);) {
        if (event.kind == PHYSICS_MOVE_ENDED)
            outcome = event.arrived;
    }
    return outcome;
}

RIG_TEST(an_ordered_move_follows_its_target_and_arrives)
{
    struct object_id player = rig_add_player(rig, in_field(10, 110, 0));
    struct object_id beast = rig_add(rig, BEAST, in_field(16, 110, 0));
    order_move_to(rig, player, beast, 0);
    rig_run(rig, 1);
    tell_position(rig, beast, in_field(20, 113, 0));
    rig_run(rig, 6);
    assert_int_equal(move_outcome(rig), 1);
    assert_near(vec3_length(vec3_subtract(origin_of(rig, beast), origin_of(rig, player))), 1.42,
                0.1);
}

RIG_TEST(an_ordered_move_ends_with_its_target_or_at_a_key)
{
    struct object_id player = rig_add_player(rig, in_field(10, 110, 90));
    struct object_id beast = rig_add(rig, BEAST, in_field(22, 110, 0));
    struct player_status status;
    order_move_to(rig, player, beast, 0);
    rig_run(rig, 0.5);
    assert_true(physics_player_status(rig->physics, &status) && status.moving_to);
    physics_set_keys(rig->physics, &(struct motion_state){0}, rig->now);
    rig_run(rig, 1);
    assert_at(origin_of(rig, player), status.position.frame.origin.x, 110, FIELD_Z, 1e-3);
    assert_int_equal(move_outcome(rig), -1);

    order_move_to(rig, player, beast, 0);
    rig_run(rig, 0.5);
    teleport(rig, beast, in_field(30, 110, 0));
    rig_run(rig, 0.1);
    assert_int_equal(move_outcome(rig), 0);
}

RIG_TEST(a_sticky_body_closes_in_faces_its_target_and_lets_go_after_a_second)
{
    struct object_id target = rig_add(rig, HUMAN, in_field(13, 110, 0));
    struct object_id beast = rig_add(rig, BEAST, in_field(10, 110, 0));
    physics_set_movement(rig->physics, beast, &(struct movement){.target = target.guid}, rig->now);
    rig_run(rig, 1.1);
    assert_at(origin_of(rig, beast), 13 - 0.48 - 0.4 - 0.3, 110, FIELD_Z, 1e-3);
    assert_near(heading_of(rig, beast), 90, 0.01);
    teleport(rig, target, in_field(18, 110, 0));
    rig_run(rig, 1);
    assert_near(origin_of(rig, beast).x, 11.82, 1e-3);
}

RIG_TEST(a_child_goes_with_its_parent_and_is_left_nowhere_without_it)
{
    struct object_id holder = rig_add(rig, HUMAN, in_field(10, 110, 0));
    struct object_id item = rig_add(rig, BEAST, in_field(15, 110, 0));
    assert_true(physics_set_parent(rig->physics, item, holder, 1, 1, rig->now));
    assert_false(physics_set_parent(rig->physics, holder, item, 1, 1, rig->now));
    assert_int_equal(counted(rig, COUNTER_PHYSICS_SHADOWS), 1);
    teleport(rig, holder, in_cell(HALL, 20, 20, 0, 0));
    assert_int_equal(rig_look(rig, item).position.cell, HALL);
    assert_true(rig_look(rig, item).resident &&
                object_id_equal(rig_look(rig, item).parent, holder));

    physics_remove_body(rig->physics, holder);
    assert_false(rig_look(rig, item).resident || rig_look(rig, item).parent.guid);
    tell_position(rig, item, in_field(15, 110, 0));
    assert_true(rig_look(rig, item).on_walkable);
    physics_leave_world(rig->physics, item);
    assert_int_equal(rig_look(rig, item).position.cell + counted(rig, COUNTER_PHYSICS_SHADOWS), 0);
}

RIG_TEST(a_hook_changes_the_scale_over_its_time)
{
    struct object_id body = rig_add(rig, HUMAN, in_field(10, 110, 0));
    struct movement wave = {
        .state = {.action_count = 1, .actions = {{MOTION_WAVE, 1, .speed = 1}}}};
    physics_set_movement(rig->physics, body, &wave, rig->now);
    rig_run(rig, 0.55);
    assert_near(rig_look(rig, body).scale, 1.5, 0.05);
    rig_run(rig, 1);
    assert_near(rig_look(rig, body).radius, 0.96, 1e-6);
}

static float coast(struct rig *rig, uint32_t state)
{
    struct object_id body = rig_add(rig, BEAST, in_field(10, 110, 0));
    physics_set_state(rig->physics, body, state, rig->now);
    physics_set_vector(rig->physics, body, (vec3){6, 0, 0}, (vec3){0}, rig->now);
    rig_run(rig, 10);
    assert_true(isinf(physics_due(rig->physics)) || (state & STATE_SLEDDING));
    float distance = origin_of(rig, body).x - 10;
    physics_remove_body(rig->physics, body);
    return distance;
}

/* Speed falls as (1 - friction)^t, down to 0.25 m/s; a sled glides at 0.2 down to 2.5 m/s. */
RIG_TEST(friction_stops_a_body_and_a_sled_goes_further)
{
    assert_near(coast(rig, WALKER_STATE), 5.75 / -log(0.05), 0.15);
    assert_near(coast(rig, WALKER_STATE | STATE_SLEDDING), 3.5 / -log(0.8) + 1.25 / -log(0.05),
                0.5);
}

RIG_TEST(spin_is_about_the_axes_of_the_world)
{
    struct object_id body = rig_add(rig, TRINKET, in_cell(0x40400005, 10, 110, 25, 90));
    physics_set_vector(rig->physics, body, (vec3){0}, (vec3){0, 1, 0}, rig->now);
    rig_run(rig, 1.01);
    vec3 ahead = quat_rotate(rig_look(rig, body).position.frame.rotation, (vec3){0, 1, 0});
    assert_at(ahead, cos(1), 0, -sin(1), 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_remote_catches_up_with_a_position_and_its_shadow_follows_the_body),
        cmocka_unit_test(a_position_without_contact_is_ignored_and_a_near_one_only_turns),
        cmocka_unit_test(a_remote_that_cannot_get_there_or_is_too_far_off_is_put_there),
        cmocka_unit_test(a_watched_runner_stays_near_its_own_path),
        cmocka_unit_test(an_echo_leaves_the_player_alone_and_a_forced_position_keeps_its_heading),
        cmocka_unit_test(without_echoes_the_player_slows_to_a_halt_and_cannot_jump),
        cmocka_unit_test(a_teleport_waits_for_its_landblock_and_ends_all_motion),
        cmocka_unit_test(a_hidden_body_neither_runs_nor_falls_but_is_still_corrected),
        cmocka_unit_test(an_ordered_move_follows_its_target_and_arrives),
        cmocka_unit_test(an_ordered_move_ends_with_its_target_or_at_a_key),
        cmocka_unit_test(a_sticky_body_closes_in_faces_its_target_and_lets_go_after_a_second),
        cmocka_unit_test(a_child_goes_with_its_parent_and_is_left_nowhere_without_it),
        cmocka_unit_test(a_hook_changes_the_scale_over_its_time),
        cmocka_unit_test(friction_stops_a_body_and_a_sled_goes_further),
        cmocka_unit_test(spin_is_about_the_axes_of_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
