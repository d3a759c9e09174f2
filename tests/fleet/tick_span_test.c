#include "support/test.h"

#include "base/random.h"
#include "fleet/survey/tick_span.h"

/* A landblock's two windows, as the server keeps them. */
struct history {
    double ticks[2], seconds[2];
};

static void run_ticks(struct history *history, double count, double seconds_each)
{
    for (size_t i = 0; i < COUNT_OF(history->ticks); i++) {
        history->ticks[i] += count;
        history->seconds[i] += count * seconds_each;
    }
}

static void read_into(struct tick_span *span, const struct history *history)
{
    struct busy_landblock row = {0};
    for (size_t i = 0; i < COUNT_OF(row.windows); i++)
        row.windows[i] = (struct landblock_window){
            history->ticks[i], round(1e4 * history->seconds[i] / history->ticks[i]) / 1e4};
    tick_span_add(span, &row);
}

/* It is loaded in one long tick, lies quiet for so many, and is then visited for 900. */
static double visit(double quiet_ticks, double tick_seconds)
{
    struct history history = {0};
    struct tick_span span = {0};
    run_ticks(&history, 1, 0.8);
    run_ticks(&history, quiet_ticks, 0.00001);
    read_into(&span, &history);
    run_ticks(&history, 900, tick_seconds);
    read_into(&span, &history);
    return tick_span_milliseconds(&span);
}

TEST(the_loading_and_the_time_before_a_visit_are_left_out)
{
    assert_near(visit(60, 0.002), 2, 0.06);
    assert_near(visit(60, 0.0002), 0.2, 0.06);
    assert_near(visit(2000, 0.002), 2, 0.28);
}

TEST(a_tick_that_the_rounding_hides_is_absent_and_not_zero)
{
    assert_true(isnan(visit(60, 0.00001)));
    assert_true(isnan(visit(17000, 0.002)));
    struct tick_span span = {0};
    assert_true(isnan(tick_span_milliseconds(&span)));
    read_into(&span, &(struct history){{60, 60}, {1, 1}});
    assert_true(isnan(tick_span_milliseconds(&span)));
}

TEST(a_window_that_was_wiped_during_the_visit_is_not_used)
{
    for (size_t wiped = 0; wiped < 2; wiped++) {
        struct history history = {0};
        struct tick_span span = {0};
        run_ticks(&history, 100, 0.0001);
        read_into(&span, &history);
        run_ticks(&history, 300, 0.006);
        history.ticks[wiped] = history.seconds[wiped] = 0;
        run_ticks(&history, 300, 0.002);
        read_into(&span, &history);
        assert_near(tick_span_milliseconds(&span), 4, 0.07);
    }
}

TEST(a_figure_that_is_given_is_near_the_truth)
{
    struct random random = random_stream(1, 0);
    int given = 0;
    for (int i = 0; i < 10000; i++) {
        double truth = random_between(&random, 0, 2);
        double figure = visit(floor(random_between(&random, 10, 3000)), truth / 1000);
        given += !isnan(figure);
        if (!isnan(figure))
            assert_near(figure, truth, fmax(figure / 4, 0.1) + 0.01);
    }
    assert_in_range(given, 4000, 8000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_loading_and_the_time_before_a_visit_are_left_out),
        cmocka_unit_test(a_tick_that_the_rounding_hides_is_absent_and_not_zero),
        cmocka_unit_test(a_window_that_was_wiped_during_the_visit_is_not_used),
        cmocka_unit_test(a_figure_that_is_given_is_near_the_truth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
