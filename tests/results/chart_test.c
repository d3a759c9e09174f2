#include "support/scratch_store.h"

#include "results/analysis/knee.h"
#include "results/analysis/quantity.h"
#include "results/report/chart.h"
#include "support/made_up_run.h"

TEST(thinning_a_long_series_keeps_its_spikes_and_its_dips)
{
    struct arena arena = {0};
    struct chart *chart = chart_create(&arena, "", "ms", axis_create(&arena, NULL, 0, 28800, 1));
    struct series *series = chart_add_series(&arena, chart, "", STYLE_LINE);
    for (int second = 0; second <= 28800; second++)
        chart_plot(chart, series, second, second == 12345 ? 900 : second == 28800 ? 1 : 5);
    size_t count = chart->axis->bin_count;
    assert_in_range(count, 100, CHART_MOST_BINS + 1);
    size_t spikes = 0;
    for (size_t bin = 1; bin < count; bin++) {
        bool holds_it = chart->axis->bins[bin - 1] < 12345 && chart->axis->bins[bin] >= 12345;
        assert_near(series->high[bin], holds_it ? 900 : 5, 0);
        spikes += holds_it;
    }
    assert_int_equal(spikes, 1);
    assert_near(series->low[count - 1], 1, 0);
    arena_release(&arena);
}

TEST(numbers_read_as_people_write_them)
{
    assert_string_equal(phrase_number(1234567).text, "1,234,567");
    assert_string_equal(phrase_number(-1000).text, "-1,000");
    assert_string_equal(phrase_number(999.7).text, "1,000");
    assert_string_equal(phrase_number(NAN).text, "-");
    assert_string_equal(phrase_quantity(2040, "ms").text, "2.04 s");
    assert_string_equal(phrase_quantity(1.5e6, "bytes/lap").text, "1.5 MB/lap");
    assert_string_equal(phrase_quantity(1, "meshes").text, "1 mesh");
    assert_string_equal(phrase_quantity(0.25, "%").text, "0.25%");
    assert_string_equal(phrase_change(10, 12.3, 0.1, "ms").text, "+23%");
    assert_string_equal(phrase_change(10, 35, 0.1, "ms").text, "x3.5");
    assert_string_equal(phrase_change(0.01, 4, 0.2, "objects/lap").text, "+3.99 objects/lap");
}

static double knee_of(struct scratch *scratch, double knee_clients)
{
    struct run_description description = made_up_description("capacity");
    struct made_up_soak soak = {
        .clients = 100, .seconds = 200, .ramp_seconds = 200, .knee_clients = knee_clients};
    int64_t id = made_up_run(scratch->store, &description, &soak);
    struct record record = {0};
    assert_true(record_load(&record, scratch->store, id, RECORD_WHOLE, 0, &scratch->error));
    struct load_curve curve;
    load_curve_measure(&curve, &record);
    assert_string_equal(curve.operation, "ping");
    record_release(&record);
    return curve.knee;
}

STORE_TEST(the_knee_is_where_the_server_slows_down_and_a_flat_curve_has_none)
{
    assert_near(knee_of(scratch, 60), 60, 6);
    assert_true(isnan(knee_of(scratch, 0)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thinning_a_long_series_keeps_its_spikes_and_its_dips),
        cmocka_unit_test(numbers_read_as_people_write_them),
        STORE_CASE(the_knee_is_where_the_server_slows_down_and_a_flat_curve_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
