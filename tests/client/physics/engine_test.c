/* Ownership, time and lifetimes: what holds whatever the bodies are doing. */
#include "support/physics_fixture.h"

static struct object_id add_runner(struct rig *rig, float x, float y, float heading)
{
    struct object_id id = rig_add(rig, HUMAN, in_field(x, y, heading));
    rig_order(rig, id, MOTION_RUN_FORWARD, 1);
    return id;
}

/* ---- The clock ---- */

RIG_TEST(the_clock_waits_subdivides_and_throws_away)
{
    struct object_id player = rig_add_player(rig, in_field(4, 110, 90));
    rig_order(rig, player, MOTION_RUN_FORWARD, 1);
    const struct {
        double seconds;
        int sweeps;
    } calls[] = {{0.03, 0}, {0.02, 1}, {0.5, 3}, {0.41, 2}, {0.03, 1}, {2.5, 0}, {-1, 0}, {0.1, 1}};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        int64_t before = counted(rig, COUNTER_PHYSICS_SWEEPS);
        physics_update(rig->physics, rig->now += calls[i].seconds);
        assert_int_equal(counted(rig, COUNTER_PHYSICS_SWEEPS) - before, calls[i].sweeps);
    }
    assert_near(origin_of(rig, player).x, 4 + 4 * 1.09, 0.14);
    assert_in_range(counted(rig, COUNTER_PHYSICS_LOST_MS), 2499, 2500);
}

RIG_TEST(others_take_longer_steps_while_the_player_keeps_its_pace)
{
    physics_set_remote_step(rig->physics, PHYSICS_LONGEST_STEP);
    rig_add_player(rig, in_field(4, 110, 0));
    struct object_id remote = add_runner(rig, 4, 114, 90);
    rig_run_forward(rig, 90, 2.02);
    assert_int_equal(counted(rig, COUNTER_PHYSICS_REMOTE_PASSES), 10);
    assert_int_equal(counted(rig, COUNTER_PHYSICS_SWEEPS), 60 + 10);
    assert_near(origin_of(rig, remote).x, 12, 0.14);
}

RIG_TEST(a_standing_crowd_needs_no_calls)
{
    rig_add_player(rig, in_field(4, 110, 0));
    for (int i = 0; i < 100; i++)
        rig_add(rig, i % 2 ? HUMAN : TRINKET, in_field(6 + (float)i / 2, 110, 0));
    rig_run(rig, 100);
    assert_true(isinf(physics_due(rig->physics)));
    assert_int_equal(counted(rig, COUNTER_PHYSICS_REMOTE_PASSES), 1);
}

static uint64_t stop_and_go(struct ground *ground, bool may_rest)
{
    struct rig rig;
    rig_init(&rig, ground);
    add_runner(&rig, 4, 114, 90); /* who keeps the passes coming at the same times */
    struct object_id id = rig_add(&rig, HUMAN, in_field(4, 110, 90));
    for (int tick = 0; tick < 1000; tick++) {
        if (tick % 130 == 70 || tick % 130 == 110)
            rig_order(&rig, id, tick % 130 == 70 ? MOTION_RUN_FORWARD : MOTION_READY, 1);
        if (!may_rest)
            body_wake(rig.physics, physics_find_body(rig.physics, id), rig.now);
        rig_run(&rig, 0.01);
    }
    assert_true(origin_of(&rig, id).x > 12);
    uint64_t digest = rig_digest(&rig, id, 0);
    rig_release(&rig);
    return digest;
}

RIG_TEST(resting_cannot_be_told_from_being_stepped)
{
    assert_int_equal(stop_and_go(rig->ground, true), stop_and_go(rig->ground, false));
}

RIG_TEST(a_body_sleeps_beyond_96_metres_and_never_makes_the_time_up)
{
    rig_add_player(rig, in_field(10, 110, 0));
    struct object_id far = add_runner(rig, 10, 10, 90);
    rig_run(rig, 10);
    assert_true(isinf(physics_due(rig->physics)));
    rig_run_forward(rig, 180, 0.9);
    assert_near(origin_of(rig, far).x, 10, 0);
    rig_run_forward(rig, 180, 1.1);
    assert_near(origin_of(rig, far).x, 14, 0.3);
}

RIG_TEST(a_frozen_body_is_not_stepped)
{
    struct object_id runner = add_runner(rig, 10, 110, 90);
    physics_set_state(rig->physics, runner, WALKER_STATE | STATE_FROZEN, rig->now);
    rig_run(rig, 1);
    assert_near(origin_of(rig, runner).x, 10, 0);
    physics_set_state(rig->physics, runner, WALKER_STATE, rig->now);
    rig_run(rig, 1.01);
    assert_near(origin_of(rig, runner).x, 14, 0.14);
}

/* ---- Landblocks ---- */

RIG_TEST(a_stale_receipt_changes_nothing)
{
    struct object_id body = rig_add(rig, HUMAN, in_cell(HOUSE_ROOM, 36, 36, FIELD_Z, 0));
    struct landblock_receipt newer =
        physics_offer_landblock(rig->physics, ground_landblock(rig->ground, FIELD), rig->now);
    assert_false(physics_demote_landblock(rig->physics, rig->field, rig->now));
    assert_false(physics_withdraw_landblock(rig->physics, rig->field, rig->now));
    assert_true(rig_look(rig, body).resident);
    assert_true(physics_withdraw_landblock(rig->physics, newer, rig->now));
    assert_false(physics_withdraw_landblock(rig->physics, newer, rig->now));
    assert_int_equal(counted(rig, COUNTER_PHYSICS_LANDBLOCKS), 9);
}

RIG_TEST(bodies_leave_and_join_the_worksets_with_their_cells)
{
    struct object_id inside = rig_add(rig, HUMAN, in_cell(HOUSE_ROOM, 36, 36, FIELD_Z, 0));
    struct object_id outside = add_runner(rig, 30, 88, 0);
    assert_true(physics_demote_landblock(rig->physics, rig->field, rig->now));
    rig_run(rig, 1.01);
    assert_false(rig_look(rig, inside).resident);
    assert_near(origin_of(rig, outside).y, 92, 0.14); /* the wall went too */

    assert_true(physics_withdraw_landblock(rig->physics, rig->field, rig->now));
    assert_int_equal(counted(rig, COUNTER_PHYSICS_SHADOWS), 0);
    assert_true(isinf(physics_due(rig->physics)));
    rig_run(rig, 1);
    rig_count_events(rig, PHYSICS_CELL);
    physics_offer_landblock(rig->physics, ground_landblock(rig->ground, FIELD), rig->now);
    assert_int_equal(rig_count_events(rig, PHYSICS_CELL), 2);
    rig_run(rig, 0.51);
    assert_int_equal(rig_look(rig, inside).position.cell, HOUSE_ROOM);
    assert_near(origin_of(rig, outside).y, 94, 0.2);
}

RIG_TEST(a_shadow_across_a_border_comes_and_goes_with_the_other_landblock)
{
    struct object_id body = rig_add(rig, HUMAN, in_cell(0x403F0008, 10, 191.9f, FIELD_Z, 0));
    assert_int_equal(counted(rig, COUNTER_PHYSICS_SHADOWS), 2);
    physics_withdraw_landblock(rig->physics, rig->field, rig->now);
    assert_int_equal(counted(rig, COUNTER_PHYSICS_SHADOWS), 1);
    assert_true(rig_look(rig, body).resident);
    physics_offer_landblock(rig->physics, ground_landblock(rig->ground, FIELD), rig->now);
    assert_int_equal(counted(rig, COUNTER_PHYSICS_SHADOWS), 2);
}

/* ---- Lifetimes ---- */

RIG_TEST(a_body_deleted_while_events_are_handled_is_not_heard_of_again)
{
    struct object_id ids[3];
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        ids[i] = add_runner(rig, 23, 110 + 2 * (float)i, 90);
    rig_run(rig, 1);

    struct physics_event event;
    assert_true(physics_next_event(rig->physics, &event));
    assert_true(object_id_equal(event.body.id, ids[0]));
    physics_remove_body(rig->physics, ids[0]);
    physics_remove_body(rig->physics, ids[2]);
    size_t count = 0;
    for (; physics_next_event(rig->physics, &event); count++)
        assert_true(object_id_equal(event.body.id, ids[1]));
    assert_int_equal(count, 4); /* it moved, entered the world, landed and changed cell */
    rig_run(rig, 1.01);
    assert_near(origin_of(rig, ids[1]).x, 31, 0.2);
}

RIG_TEST(an_event_never_carries_a_position_that_a_handler_has_replaced)
{
    struct object_id runner = add_runner(rig, 23, 110, 90);
    rig_run(rig, 1);
    struct physics_event event;
    assert_true(physics_next_event(rig->physics, &event));
    physics_set_position(rig->physics, runner,
                         &(struct server_position){in_cell(HALL, 20, 20, 0, 0), .teleported = true},
                         rig->now);
    size_t count = 0;
    for (; physics_next_event(rig->physics, &event); count++)
        assert_int_equal(event.body.position.cell, HALL);
    assert_true(count > 0);
}

RIG_TEST(a_guid_used_again_is_a_new_body)
{
    struct object_id old = add_runner(rig, 13, 110, 0);
    struct object_id beast = rig_add(rig, BEAST, in_field(10, 110, 0));
    physics_set_movement(rig->physics, beast, &(struct movement){.target = old.guid}, rig->now);
    rig_count_events(rig, PHYSICS_MOVED);
    physics_set_state(rig->physics, old, WALKER_STATE | STATE_HIDDEN, rig->now);

    struct body_description heir = rig_describe(rig, HUMAN, in_field(16, 110, 0));
    heir.id.guid = old.guid;
    physics_add_body(rig->physics, &heir, rig->now);
    physics_set_vector(rig->physics, old, (vec3){9, 0, 9}, (vec3){0}, rig->now);
    physics_remove_body(rig->physics, old);
    rig_run(rig, 1);

    struct body_snapshot snapshot;
    assert_false(physics_snapshot(rig->physics, old, &snapshot));
    assert_int_equal(rig_count_events(rig, PHYSICS_HIDDEN), 0);
    assert_int_equal(counted(rig, COUNTER_PHYSICS_BODIES), 2);
    assert_at(origin_of(rig, heir.id), 16, 110, FIELD_Z, 1e-4);
    assert_at(origin_of(rig, beast), 10, 110, FIELD_Z, 1e-4);
}

RIG_TEST(a_reset_brings_the_ledger_to_zero_and_leaves_a_working_engine)
{
    struct ledger bare = {0};
    struct physics *empty = physics_create(&bare);
    rig_add_player(rig, in_field(10, 110, 0));
    for (int i = 0; i < 200; i++)
        physics_set_parent(rig->physics, rig_add(rig, TRINKET, (struct position){0}),
                           add_runner(rig, 10 + (float)i / 4, 112, 0), 1, 1, rig->now);
    rig_run(rig, 0.5);
    physics_reset(rig->physics);

    assert_int_equal(rig->ledger.heap.bytes, bare.heap.bytes);
    assert_int_equal(counted(rig, COUNTER_PHYSICS_BODIES), 0);
    assert_int_equal(counted(rig, COUNTER_PHYSICS_SHADOWS), 0);
    assert_int_equal(counted(rig, COUNTER_PHYSICS_LANDBLOCKS), 0);
    assert_int_equal(rig_count_events(rig, PHYSICS_MOVED), 0);
    physics_offer_landblock(rig->physics, ground_landblock(rig->ground, DUNGEON), rig->now);
    assert_false(physics_withdraw_landblock(rig->physics, rig->dungeon, rig->now));
    assert_true(rig_look(rig, rig_add_player(rig, in_cell(HALL, 20, 20, 0, 0))).on_walkable);
    physics_destroy(empty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_clock_waits_subdivides_and_throws_away),
        cmocka_unit_test(others_take_longer_steps_while_the_player_keeps_its_pace),
        cmocka_unit_test(a_standing_crowd_needs_no_calls),
        cmocka_unit_test(resting_cannot_be_told_from_being_stepped),
        cmocka_unit_test(a_body_sleeps_beyond_96_metres_and_never_makes_the_time_up),
        cmocka_unit_test(a_frozen_body_is_not_stepped),
        cmocka_unit_test(a_stale_receipt_changes_nothing),
        cmocka_unit_test(bodies_leave_and_join_the_worksets_with_their_cells),
        cmocka_unit_test(a_shadow_across_a_border_comes_and_goes_with_the_other_landblock),
        cmocka_unit_test(a_body_deleted_while_events_are_handled_is_not_heard_of_again),
        cmocka_unit_test(an_event_never_carries_a_position_that_a_handler_has_replaced),
        cmocka_unit_test(a_guid_used_again_is_a_new_body),
        cmocka_unit_test(a_reset_brings_the_ledger_to_zero_and_leaves_a_working_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
