#include "support/test.h"

#include "base/text.h"
#include "base/units.h"

TEST(escape_sequences_and_bad_bytes_are_defused)
{
    char text[] = "\x1b[2J\xc2\x9b\xff\tcaf\xc3\xa9";
    text_make_printable(text);
    assert_string_equal(text, "?[2J?? caf\xc3\xa9");
}

TEST(a_cut_never_splits_a_character)
{
    char out[5];
    text_copy(out, sizeof out, "caf\xc3\xa9");
    assert_string_equal(out, "caf");
    text_append(out, sizeof out, "%s", "\xe2\x82\xac");
    assert_string_equal(out, "caf");
}

TEST(the_nearest_spelling_is_suggested)
{
    struct suggestion suggestion = {.word = "Cleints"};
    suggestion_offer(&suggestion, "duration");
    assert_null(suggestion.best);
    suggestion_offer(&suggestion, "clients");
    assert_string_equal(suggestion.best, "clients");
}

static bool is_suggested(const char *word, const char *candidate)
{
    struct suggestion suggestion = {.word = word};
    suggestion_offer(&suggestion, candidate);
    return suggestion.best != NULL;
}

TEST(a_slip_of_the_hand_is_suggested_and_another_word_is_not)
{
    const char *slips[][2] = {{"rnu", "run"},           {"awit", "wait"},
                              {"jmp", "jump"},          {"peek", "peak"},
                              {"pickup", "pick_up"},    {"atack", "attack"},
                              {"identfiy", "identify"}, {"duraton_", "duration"}};
    const char *others[][2] = {{"cast", "wait"}, {"loot", "bot"},     {"buy", "bot"},
                               {"sell", "tell"}, {"trade", "travel"}, {"heal", "tell"}};
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        assert_true(is_suggested(slips[i][0], slips[i][1]));
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(is_suggested(others[i][0], others[i][1]));
}

TEST(durations_are_read_as_people_write_them)
{
    const char *same[] = {"90s",  "1m30s",   "1.5 min",  "1 min 30 sec",
                          " 90 ", "90000MS", "90\u00A0s"};
    const char *refused[] = {"", "1m30", "30s1m", "-5s", "1,5 min", "0x10", "inf", "5 parsecs"};
    double seconds;
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        assert_true(duration_parse(same[i], &seconds));
        assert_near(seconds, 90, 1e-9);
    }
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_false(duration_parse(refused[i], &seconds));
}

TEST(quantities_are_written_short)
{
    assert_string_equal(duration_text(0.25).text, "250ms");
    assert_string_equal(duration_text(59.99).text, "1m");
    assert_string_equal(duration_text(3690).text, "1h1m30s");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(escape_sequences_and_bad_bytes_are_defused),
        cmocka_unit_test(a_cut_never_splits_a_character),
        cmocka_unit_test(the_nearest_spelling_is_suggested),
        cmocka_unit_test(a_slip_of_the_hand_is_suggested_and_another_word_is_not),
        cmocka_unit_test(durations_are_read_as_people_write_them),
        cmocka_unit_test(quantities_are_written_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
