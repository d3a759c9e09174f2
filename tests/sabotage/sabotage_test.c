/* A slice of tests/bench/sabotage_bench. */
#include "support/test.h"

#include "sabotage/campaign.h"

TEST(no_command_passes_a_sabotaged_run_and_harmless_runs_pass)
{
    static const uint64_t histories[] = {8, 19}; /* a drain without an operator, and a soak */
    struct campaign_score score = {0};
    saboteur_prepare();
    for (size_t i = 0; i < COUNT_OF(histories); i++)
        campaign_play_history(histories[i], HARM_COUNT - 1, &score);
    assert_int_equal(score.alarms, 0);
    for (enum harm harm = HARM_NONE + 1; harm < HARM_COUNT; harm++) {
        assert_true(score.runs[harm] > 0);
        assert_int_equal(score.passes[harm], 0);
        assert_int_equal(score.wrong_blames[harm], 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_command_passes_a_sabotaged_run_and_harmless_runs_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
