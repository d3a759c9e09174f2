/* The player's own way through the proving ground, and the questions that can be asked of it. */
#include "support/find_ground.h"
#include "support/physics_fixture.h"

static uint32_t cell_of(const struct rig *rig, struct object_id id)
{
    return rig_look(rig, id).position.cell;
}

RIG_TEST(the_player_runs_by_its_animation_and_changes_cell)
{
    struct object_id player = rig_add_player(rig, in_field(20, 110, 0));
    physics_set_ability(rig->physics, &(struct ability){.run_skill = 200}, rig->now);
    rig_count_events(rig, PHYSICS_CELL);
    rig_run_forward(rig, 90, 1.01);
    assert_at(origin_of(rig, player), 29.5, 110, FIELD_Z, 0.2);
    assert_near(heading_of(rig, player), 90, 0.01);
    assert_int_equal(cell_of(rig, player), 0x4040000D);
    assert_int_equal(rig_count_events(rig, PHYSICS_CELL), 1);
}

RIG_TEST(the_player_turns_on_the_spot)
{
    struct object_id player = rig_add_player(rig, in_field(20, 110, 0));
    physics_set_keys(rig->physics, &(struct motion_state){.turn = {MOTION_TURN_RIGHT, 1}},
                     rig->now);
    rig_run(rig, 1.01);
    assert_near(heading_of(rig, player), 1.5 / RADIANS_PER_DEGREE, 3);
    assert_at(origin_of(rig, player), 20, 110, FIELD_Z, 1e-4);
    assert_true(rig_look(rig, player).on_walkable);
}

RIG_TEST(crossing_into_the_next_landblock_rebases_the_origin_and_the_contact_plane)
{
    struct position start = in_field(190, 110, 0);
    rig_add_player(rig, start);
    assert_true(find_ground(rig->physics, &start, &start));
    struct object_id player = rig_add_player(rig, start);
    rig_run_forward(rig, 90, 1.01);

    struct player_status status;
    physics_player_status(rig->physics, &status);
    assert_int_equal(cell_of(rig, player), 0x41400005);
    assert_near(status.position.frame.origin.x, 2, 0.3);
    assert_true(status.contact_plane.normal.z < 0.9999f);
    assert_near(plane_distance(&status.contact_plane, status.position.frame.origin), 0, 0.05);
}

RIG_TEST(water_lowers_the_ground_and_the_sea_is_a_wall)
{
    struct object_id player = rig_add_player(rig, in_field(6, 156, 0));
    assert_near(origin_of(rig, player).z, FIELD_Z - 0.9, 1e-3);
    rig_run_forward(rig, 270, 3);
    assert_int_equal(cell_landblock(cell_of(rig, player)), FIELD);
    assert_near(origin_of(rig, player).x, 0, 0.15);
}

RIG_TEST(a_static_is_solid_where_it_overhangs_the_next_landblock)
{
    struct object_id arrow = rig_add(rig, ARROW, in_cell(0x403F0018, 58, 191.8f, 21, 0));
    rig_sweep(rig, arrow, (vec3){4, 0, 0});
    assert_near(origin_of(rig, arrow).x, 59.5, 0.1);
}

RIG_TEST(a_wall_is_slid_along)
{
    struct object_id player = rig_add_player(rig, in_field(30, 88, 0));
    rig_run_forward(rig, 45, 2.01);
    assert_at(origin_of(rig, player), 30 + 8 * M_SQRT1_2, 89.22, FIELD_Z, 0.15);
}

RIG_TEST(stairs_are_climbed_and_their_landing_is_left_by_a_step_down)
{
    struct object_id player = rig_add_player(rig, in_cell(STAIR_ROOM, 16.5f, 46.5f, 0, 0));
    rig_run_forward(rig, 0, 1.3);
    assert_at(origin_of(rig, player), 16.5, 51.6, 1.5, 0.2);
    rig_run_forward(rig, 180, 1.3);
    assert_at(origin_of(rig, player), 16.5, 46.5, 0, 0.2);
    assert_true(rig_look(rig, player).on_walkable);
}

RIG_TEST(a_careful_walker_stops_at_a_ledge_and_another_falls)
{
    struct position top = in_cell(0x4040001A, 84, 37, 22.5f, 0);
    struct object_id player = rig_add_player(rig, top);
    rig_run_forward(rig, 0, 2);
    assert_at(origin_of(rig, player), 84, 39.2, 22.5, 0.2);

    physics_set_state(rig->physics, player, WALKER_STATE & ~STATE_EDGE_SLIDE, rig->now);
    rig_run_forward(rig, 0, 2);
    assert_near(origin_of(rig, player).z, FIELD_Z, 0.02);
}

RIG_TEST(the_cellar_is_reached_through_the_house_and_under_the_terrain)
{
    struct object_id player = rig_add_player(rig, in_field(36, 28, 0));
    rig_run_forward(rig, 0, 8);
    assert_int_equal(cell_of(rig, player), CELLAR);
    assert_near(origin_of(rig, player).z, FIELD_Z - 5, 1e-3);
    rig_run_forward(rig, 180, 9);
    assert_int_equal(cell_of(rig, player), 0x4040000A);
    assert_near(origin_of(rig, player).z, FIELD_Z, 1e-3);
}

RIG_TEST(every_seam_of_the_dungeon_is_crossed_in_order_and_on_the_ground)
{
    rig_add_player(rig, in_cell(HALL, 20, 20, 0, 0));
    uint32_t cell = HALL;
    for (int i = 0; i < 400; i++) {
        rig_run_forward(rig, 0, 0.034);
        for (struct physics_event event; physics_next_event(rig->physics, &event);) {
            assert_true(event.body.on_walkable);
            if (event.kind == PHYSICS_CELL && i > 0)
                assert_int_equal(event.body.position.cell, ++cell);
        }
    }
    assert_int_equal(cell, TOP_ROOM);
    assert_int_equal(counted(rig, COUNTER_PHYSICS_FALLS_THROUGH), 0);
}

RIG_TEST(a_door_blocks_until_it_opens_and_does_not_shut_on_anyone)
{
    struct object_id door = rig_add(rig, DOOR, in_cell(FIRST_CORRIDOR, 20, 30, 0, 0));
    struct object_id player = rig_add_player(rig, in_cell(FIRST_CORRIDOR, 20, 28, 0, 0));
    rig_run_forward(rig, 0, 2);
    assert_near(origin_of(rig, player).y, 29.35, 0.08);

    rig_count_events(rig, PHYSICS_HOOK);
    rig_order(rig, door, MOTION_ON, 1);
    rig_run(rig, 1);
    assert_int_equal(rig_count_events(rig, PHYSICS_HOOK), 1);
    rig_run_forward(rig, 0, 0.2);
    assert_near(origin_of(rig, player).y, 30, 0.3);

    rig_order(rig, door, MOTION_OFF, 1);
    rig_run(rig, 2);
    assert_true(rig_look(rig, door).state & STATE_ETHEREAL);
    rig_run_forward(rig, 0, 0.6);
    assert_false(rig_look(rig, door).state & STATE_ETHEREAL);
    rig_run_forward(rig, 180, 2);
    assert_near(origin_of(rig, player).y, 30.65, 0.08);
}

static float run_into_a_line_of(struct rig *rig, uint32_t own, uint32_t theirs)
{
    physics_reset(rig->physics);
    physics_offer_landblock(rig->physics, ground_landblock(rig->ground, FIELD), rig->now);
    for (int i = 0; i < 300; i++) {
        struct body_description other =
            rig_describe(rig, HUMAN, in_field(10, 110 + (float)(i % 5), 0));
        other.description = theirs | DESCRIPTION_CORPSE; /* so that they can stand in one another */
        physics_add_body(rig->physics, &other, rig->now);
    }
    struct body_description player = rig_describe(rig, HUMAN, in_field(10, 108, 0));
    player.description = own;
    player.local = true;
    physics_add_body(rig->physics, &player, rig->now);
    rig_run_forward(rig, 0, 2.01);
    return origin_of(rig, player.id).y;
}

RIG_TEST(players_pass_through_a_crowd_of_players_unless_their_kinds_forbid_it)
{
    uint32_t plain = DESCRIPTION_PLAYER;
    uint32_t killer = plain | DESCRIPTION_PLAYER_KILLER;
    uint32_t lite = plain | DESCRIPTION_PLAYER_KILLER_LITE;
    uint32_t solid = plain | DESCRIPTION_IMPENETRABLE;
    const uint32_t passing[][2] = {
        {plain, plain}, {plain, killer}, {killer, plain}, {killer, lite}};
    const uint32_t blocked[][2] = {{killer, killer}, {lite, lite}, {plain, solid},
                                   {solid, plain},   {plain, 0},   {0, plain}};
    for (size_t i = 0; i < COUNT_OF(passing); i++)
        assert_near(run_into_a_line_of(rig, passing[i][0], passing[i][1]), 116, 0.15);
    for (size_t i = 0; i < COUNT_OF(blocked); i++)
        assert_near(run_into_a_line_of(rig, blocked[i][0], blocked[i][1]), 108.97, 0.08);
}

RIG_TEST(a_body_placed_in_another_is_slid_north_of_it)
{
    rig_add(rig, BEAST, in_field(10, 110, 0));
    assert_at(origin_of(rig, rig_add(rig, BEAST, in_field(10, 110, 0))), 10, 110 + 8.0 / 9, FIELD_Z,
              1e-3);
}

RIG_TEST(a_portal_is_walked_through_and_touched_once)
{
    struct object_id portal = rig_add(rig, GATEWAY, in_field(10, 112, 0));
    struct object_id player = rig_add_player(rig, in_field(10, 108, 0));
    rig_run_forward(rig, 0, 2.01);
    assert_near(origin_of(rig, player).y, 116, 0.15);
    size_t touches = 0;
    for (struct physics_event event; physics_next_event(rig->physics, &event);) {
        touches += event.kind == PHYSICS_TOUCHED && object_id_equal(event.body.id, player) &&
                   object_id_equal(event.other, portal);
    }
    assert_int_equal(touches, 1);
}

RIG_TEST(a_jump_peaks_where_the_formula_says_and_lands)
{
    struct object_id player = rig_add_player(rig, in_field(10, 110, 90));
    physics_set_ability(rig->physics, &(struct ability){.jump_skill = 100}, rig->now);
    vec3 velocity;
    assert_true(physics_jump(rig->physics, 1, rig->now, &velocity));
    assert_at(velocity, 0, 0, 5.66, 0.01);
    rig_count_events(rig, PHYSICS_HIT_WORLD);

    float peak = 0;
    for (int i = 0; i < 30; i++) {
        assert_false(physics_jump(rig->physics, 1, rig->now, &velocity));
        rig_run(rig, 1.0 / 30);
        peak = MAX(peak, origin_of(rig, player).z);
    }
    assert_near(peak - FIELD_Z, 1.636, 0.01);
    rig_run(rig, 2);
    assert_true(rig_look(rig, player).on_walkable);
    assert_at(origin_of(rig, player), 10, 110, FIELD_Z, 1e-3);
    assert_in_range(rig_count_events(rig, PHYSICS_HIT_WORLD), 1, 2);
    assert_true(isinf(physics_due(rig->physics)));
}

RIG_TEST(a_projectile_faces_its_path_and_stops_at_what_it_hits)
{
    struct object_id target = rig_add(rig, BEAST, in_field(40, 110, 0));
    rig_add(rig, GATEWAY, in_field(20, 110, 0));
    struct body_description arrow = rig_describe(rig, ARROW, in_field(10, 110, 0));
    arrow.position.frame.origin.z += 0.4f;
    arrow.velocity = (vec3){400, 0, 0};
    arrow.state |= STATE_INELASTIC;
    physics_add_body(rig->physics, &arrow, rig->now);
    rig_run(rig, 0.21);
    assert_near(origin_of(rig, arrow.id).x, 20, 0.1);
    assert_near(heading_of(rig, arrow.id), 90, 0.01);

    rig_run(rig, 1);
    assert_at(origin_of(rig, arrow.id), 39.53, 110, FIELD_Z + 0.4, 0.03);
    assert_false(rig_look(rig, arrow.id).state & (STATE_MISSILE | STATE_ALIGN_PATH));
    for (struct physics_event event; physics_next_event(rig->physics, &event);) {
        if (event.kind == PHYSICS_TOUCHED && object_id_equal(event.body.id, arrow.id)) {
            assert_true(object_id_equal(event.other, target));
            return;
        }
    }
    fail_msg("the hit was not reported");
}

RIG_TEST(the_camera_stops_a_radius_short_of_walls_and_ground_but_not_of_creatures)
{
    struct position camera;
    rig_add_player(rig, in_cell(FIRST_CORRIDOR, 20, 26, 0, 0));
    rig_add(rig, HUMAN, in_cell(HALL, 20, 24.4f, 0, 0));
    assert_true(physics_sweep_camera(rig->physics, (vec3){20, 23, 2}, &camera));
    assert_int_equal(camera.cell, HALL);
    assert_at(camera.frame.origin, 20, 23, 2, 1e-3);
    assert_true(physics_sweep_camera(rig->physics, (vec3){23, 29, 1.5f}, &camera));
    assert_int_equal(camera.cell, FIRST_CORRIDOR);
    assert_at(camera.frame.origin, 20.7, 26.7, 1.5, 2e-3);

    rig_add_player(rig, in_field(10, 110, 0));
    assert_true(physics_sweep_camera(rig->physics, (vec3){13, 110, 18.5f}, &camera));
    assert_at(camera.frame.origin, 11.2, 110, 20.3, 2e-3);
}

RIG_TEST(a_probe_passes_what_it_is_told_to_and_changes_nothing)
{
    struct object_id door = rig_add(rig, DOOR, in_cell(FIRST_CORRIDOR, 20, 28, 0, 0));
    rig_add(rig, BEAST, in_cell(FIRST_CORRIDOR, 20, 31, 0, 0));
    rig_add(rig, GATEWAY, in_cell(SECOND_CORRIDOR, 20, 41, 0, 0));
    struct object_id player = rig_add_player(rig, in_cell(HALL, 18, 18, 0, 0));
    uint64_t before = rig_digest(rig, player, 0);

    struct position from = in_cell(FIRST_CORRIDOR, 20, 26, 0, 0);
    struct probe_result result;
    assert_true(physics_probe(rig->physics, &from, (vec3){0, 14, 0}, 0, &result));
    assert_true(result.obstructed && result.position.frame.origin.y < 27.5f);
    uint32_t flags = PROBE_THROUGH_DOORS;
    assert_true(physics_probe(rig->physics, &from, (vec3){0, 14, 0}, flags, &result));
    assert_true(result.obstructed && object_id_equal(result.door, door));
    flags |= PROBE_THROUGH_CREATURES;
    assert_true(physics_probe(rig->physics, &from, (vec3){0, 14, 0}, flags, &result));
    assert_true(result.on_walkable && !result.obstructed);
    assert_int_equal(result.position.cell, SECOND_CORRIDOR);
    assert_at(result.position.frame.origin, 20, 40, 0, 1e-3);
    assert_false(
        physics_probe(rig->physics, &from, (vec3){0, 14, 0}, flags | PROBE_AVOID_PORTALS, &result));
    assert_int_equal(rig_digest(rig, player, 0), before);
}

RIG_TEST(a_probe_goes_straight_up_a_hill)
{
    rig_add_player(rig, in_field(10, 110, 0));
    struct position from = in_field(100, 110, 0);
    struct probe_result result;
    assert_true(find_ground(rig->physics, &from, &from));
    assert_true(physics_probe(rig->physics, &from, (vec3){3, 0, 0}, 0, &result));
    assert_true(!result.obstructed && result.position.frame.origin.z > from.frame.origin.z + 0.1f);
    assert_near(result.position.frame.origin.x, 100 + 3 * 0.9, 1e-3);
}

RIG_TEST(ground_is_found_from_above_from_below_and_indoors)
{
    rig_add_player(rig, in_field(10, 110, 0));
    const struct {
        struct position point;
        uint32_t cell;
        float z;
    } cases[] = {
        {in_cell(0x40400001, 30, 110, 500, 0), 0x4040000D, FIELD_Z},
        {in_cell(0x40400001, 30, 110, 0, 0), 0x4040000D, FIELD_Z},
        {in_cell(0x40400001, 84, 37, 40, 0), 0x4040001A, 22.5f},
        {in_cell(0x40400001, 36, 36, 0, 0), HOUSE_ROOM, FIELD_Z},
        {in_cell(0x40400001, 36, 56, 16, 0), CELLAR, 15},
        {in_cell(HALL, 20, 70, 5, 0), TOP_ROOM, 3},
        {in_cell(HALL, 60, 70, 5, 0), 0, 0},
        {in_cell(0x40400001, 165, 26, 0, 0), 0, 0},
        {in_cell(0x80800001, 30, 110, 0, 0), 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct position found = {0};
        assert_int_equal(find_ground(rig->physics, &cases[i].point, &found), cases[i].cell != 0);
        assert_int_equal(found.cell, cases[i].cell);
        assert_near(found.frame.origin.z, cases[i].z, 1e-3);
    }
}

RIG_TEST(a_guarded_cell_admits_the_player_once_its_guard_is_known)
{
    struct object_id player = rig_add_player(rig, in_cell(HALL, 23, 20, 0, 0));
    rig_run_forward(rig, 90, 1);
    assert_int_equal(cell_of(rig, player), HALL);

    struct body_description guard = rig_describe(rig, TRINKET, (struct position){0});
    guard.id.guid = SPUR_GUARD;
    physics_add_body(rig->physics, &guard, rig->now);
    rig_run_forward(rig, 90, 1);
    assert_int_equal(cell_of(rig, player), SPUR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_runs_by_its_animation_and_changes_cell),
        cmocka_unit_test(the_player_turns_on_the_spot),
        cmocka_unit_test(crossing_into_the_next_landblock_rebases_the_origin_and_the_contact_plane),
        cmocka_unit_test(water_lowers_the_ground_and_the_sea_is_a_wall),
        cmocka_unit_test(a_static_is_solid_where_it_overhangs_the_next_landblock),
        cmocka_unit_test(a_wall_is_slid_along),
        cmocka_unit_test(stairs_are_climbed_and_their_landing_is_left_by_a_step_down),
        cmocka_unit_test(a_careful_walker_stops_at_a_ledge_and_another_falls),
        cmocka_unit_test(the_cellar_is_reached_through_the_house_and_under_the_terrain),
        cmocka_unit_test(every_seam_of_the_dungeon_is_crossed_in_order_and_on_the_ground),
        cmocka_unit_test(a_door_blocks_until_it_opens_and_does_not_shut_on_anyone),
        cmocka_unit_test(players_pass_through_a_crowd_of_players_unless_their_kinds_forbid_it),
        cmocka_unit_test(a_body_placed_in_another_is_slid_north_of_it),
        cmocka_unit_test(a_portal_is_walked_through_and_touched_once),
        cmocka_unit_test(a_jump_peaks_where_the_formula_says_and_lands),
        cmocka_unit_test(a_projectile_faces_its_path_and_stops_at_what_it_hits),
        cmocka_unit_test(the_camera_stops_a_radius_short_of_walls_and_ground_but_not_of_creatures),
        cmocka_unit_test(a_probe_passes_what_it_is_told_to_and_changes_nothing),
        cmocka_unit_test(a_probe_goes_straight_up_a_hill),
        cmocka_unit_test(ground_is_found_from_above_from_below_and_indoors),
        cmocka_unit_test(a_guarded_cell_admits_the_player_once_its_guard_is_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
