#include "support/test.h"

#include "base/text.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(escape_sequences_and_bad_bytes_are_defused),
        cmocka_unit_test(a_cut_never_splits_a_character),
        cmocka_unit_test(the_nearest_spelling_is_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
