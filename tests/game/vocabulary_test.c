#include "support/test.h"

#include "game/motion.h"
#include "game/object.h"

TEST(leaving_a_landblock_rebases_the_origin)
{
    struct position start = {0xA9B40019, {{200, -1, 94}, QUAT_IDENTITY}};
    struct position moved = start;
    assert_true(position_move_outdoors(&moved));
    assert_int_equal(moved.cell, 0xAAB30008);
    assert_near(moved.frame.origin.x, 8, 0);
    assert_near(moved.frame.origin.y, 191, 0);
    assert_near(position_distance(&start, &moved), 0, 0);
}

TEST(the_map_has_an_edge)
{
    struct position west = {0x00B40001, {{-1, 5, 0}, QUAT_IDENTITY}};
    struct position nowhere = {0xA9B40001, {{NAN, 5, 0}, QUAT_IDENTITY}};
    assert_false(position_move_outdoors(&west));
    assert_false(position_move_outdoors(&nowhere));
}

TEST(a_heading_of_90_faces_east)
{
    quat east = quat_from_heading(90);
    assert_near(quat_rotate(east, (vec3){0, 1, 0}).x, 1, 1e-6);
    assert_near(quat_heading(east), 90, 1e-4);
    assert_near(heading_difference(350, 10), 20, 0);
}

TEST(stamps_wrap)
{
    assert_true(stamp_is_newer(0, 0xFFFF));
    assert_false(stamp_is_newer(0xFFFF, 0));
    assert_false(stamp_is_newer(7, 7));
}

TEST(commands_survive_the_wire)
{
    const uint32_t commands[] = {
        0,           STANCE_NON_COMBAT, MOTION_READY, MOTION_RUN_FORWARD, MOTION_TURN_LEFT,
        MOTION_WAVE, MOTION_LOG_OUT,    MOTION_RECALL};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_int_equal(motion_command_widen((uint16_t)commands[i]), commands[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaving_a_landblock_rebases_the_origin),
        cmocka_unit_test(the_map_has_an_edge),
        cmocka_unit_test(a_heading_of_90_faces_east),
        cmocka_unit_test(stamps_wrap),
        cmocka_unit_test(commands_survive_the_wire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
