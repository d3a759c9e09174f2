#include "support/test.h"

#include "scenario/place_text.h"

static struct place parsed(const char *text)
{
    struct place place;
    struct error error;
    if (!place_parse(text, &place, &error))
        fail_msg("%s", error.message);
    return place;
}

TEST(every_pasted_form_gives_the_same_place)
{
    const char *forms[] = {
        "Your location is: 0x09040008 [11.4 188.6 87.52] -0.996 0 0 -0.085",
        "LOCATION:0X09040008  [ 11.400 188.600 87.520 ] -0.996 0.000 0.000 -0.085  by the well",
        "@teleloc 09040008 11.4 188.6 87.52 -0.996 0 0 -0.085",
        "/teleloc 9040008 [11.4 188.6 87.52] -0.996 0 0 -0.085 (2nd floor)",
        "/* @teleloc 0x09040008 [11.4 188.6 87.52] -0.996 0 0 -0.085 */",
        "-- @teleloc 0x09040000 [11.4 188.6 87.52] -0.996 0 0 -0.085",
        "0x09040008, 11.4, 188.6, 87.52, -0.996, 0, 0, -0.085",
        "VALUES (0x70904000, 412, 0x09040008, 11.4, 188.6, 87.52, -0.996, 0, 0, -0.085, False);",
        "(42820, 2, 151257096, 11.4, 188.6, 87.52, -0.996, 0, 0, -0.085) /* Destination */",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct position position = parsed(forms[i]).position;
        assert_false(place_has_decimal_commas(forms[i]));
        assert_int_equal(position.cell, 0x09040008);
        assert_near(position.frame.origin.y, 188.6, 1e-4);
        assert_near(position.frame.origin.z, 87.52, 1e-4);
        assert_near(position.frame.rotation.z, -0.085, 1e-3);
    }
}

TEST(a_dungeon_may_lie_at_negative_coordinates_and_needs_no_rotation)
{
    struct position position = parsed("@teleloc 0x01D90100 26 -77 0").position;
    assert_int_equal(position.cell, 0x01D90100);
    assert_near(position.frame.origin.y, -77, 0);
    assert_near(position.frame.rotation.w, 1, 0);
}

TEST(map_coordinates_count_from_the_middle_of_the_map)
{
    struct place town = parsed("42.1N, 33.6E");
    assert_true(town.on_terrain);
    assert_int_equal(town.position.cell, 0xA9B40019);
    assert_near(town.position.frame.origin.x, 84, 0.01);
    assert_near(town.position.frame.origin.y, 12, 0.01);
    assert_int_equal(parsed("33.6 e 42.1 n, near the well").position.cell, 0xA9B40019);
    assert_int_equal(cell_landblock(parsed("/tele 37s,67w").position.cell), 0x2B51);
}

TEST(a_place_is_read_as_wikis_maps_and_spreadsheets_write_it)
{
    const char *towns[] = {
        "42.1\u00A0N,\u00A033.6\u202FE",
        "42.1\u00B0N, 33.6\u00B0E",
        "42.1\u00BA N 33.6 \u00BA E",
        "42.1 North, 33.6 east",
        "<loc name=\"Inns\" NS=\"42.1\" EW=\"33.6\" id=\"7\"/>",
        "1,42.1N,33.6E",
        "0xA9B40019\u00A0[84\u00A012\u00A094]",
        "\u200B0xA9B40019 [84 12 94]",
        "0xA9B40019 [84.0 12.0 94.0] 3 guards here",
        "0xA9B40019 [84.0 12.0 94.0] 10/12 guards",
    };
    for (size_t i = 0; i < COUNT_OF(towns); i++) {
        struct position position = parsed(towns[i]).position;
        assert_int_equal(position.cell, 0xA9B40019);
        assert_near(position.frame.origin.x, 84, 0.01);
        assert_near(position.frame.origin.y, 12, 0.01);
        assert_near(position.frame.rotation.w, 1, 0);
    }
    assert_int_equal(cell_landblock(parsed("ew=-67 ns='\u221237'").position.cell), 0x2B51);
    assert_near(parsed("0x01D90100 [26 \u221277 0]").position.frame.origin.y, -77, 0);
    assert_near(parsed("0x01D90100 [26 -77 0] \u20131 0 0 0").position.frame.rotation.w, -1, 0);
}

TEST(what_is_incomplete_off_the_map_or_ambiguous_is_refused_with_the_cause)
{
    const char *refused[][2] = {
        {"0xA9B40019 [84 7.1]", "x, y and z"},
        {"0xA9B40019 [84 7.1 94] 1 0", "all of w, x, y and z"},
        {"0xA9B40019 [84 7.1 94] 5 0 0 0", "length 1"},
        {"0xA9B40019 [284 7.1 94]", "0 to 192"},
        {"0xFFB40019 [84 7.1 94]", "off the map"},
        {"0xA9B4FFFF [84 7.1 94]", "name no cell"},
        {"0xA9B40019 [84 7 94] or 0xA9B50019 [84 7 94]", "more than one place"},
        {"0xA9B40019 [84 7.1 94] 1 0 0 by the well", "all of w, x, y and z"},
        {"0xA9B40019 84 7.1 94 3 guards", "start a remark with a word"},
        {"\u221242.1N, 33.6E", "no sign"},
        {"42\u00B06N 33\u00B036E", "decimal point"},
        {"NS=\"42,1\" EW=\"33,6\"", "decimal point"},
        {"NS=\"42.1\"", "one of N or S"},
        {"42.1N", "one of N or S"},
        {"42.1N, 33.6S", "one of N or S"},
        {"-42.1N, 33.6E", "no sign"},
        {"42,1N 33,6E", "decimal point"},
        {"0xA9B40019 [84,5 7,1 94,0] 1 0 0 0", "decimal point"},
        {"142.1N, 33.6E", "off the map"},
        {"the town square", "paste what @loc prints"},
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        struct place place;
        struct error error = {0};
        if (place_parse(refused[i][0], &place, &error) || !strstr(error.message, refused[i][1]))
            fail_msg("%s: %s", refused[i][0], error.message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pasted_form_gives_the_same_place),
        cmocka_unit_test(a_dungeon_may_lie_at_negative_coordinates_and_needs_no_rotation),
        cmocka_unit_test(map_coordinates_count_from_the_middle_of_the_map),
        cmocka_unit_test(a_place_is_read_as_wikis_maps_and_spreadsheets_write_it),
        cmocka_unit_test(what_is_incomplete_off_the_map_or_ambiguous_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
