#include "support/test.h"

#include <stdlib.h>

#include "base/random.h"
#include "metrics/histogram.h"

enum {
    SAMPLES = 5000
};

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

TEST(merged_percentiles_are_within_one_percent_of_the_pooled_samples)
{
    static double seconds[SAMPLES];
    static struct histogram parts[3];
    static struct histogram merged;
    struct random random = random_stream(7, 0);
    for (size_t i = 0; i < SAMPLES; i++) {
        seconds[i] = pow(10, random_between(&random, -4, 3));
        histogram_record(&parts[i % 3], seconds[i]);
    }
    histogram_merge(&merged, &parts[0]);
    for (size_t i = 1; i < 3; i++) {
        struct writer stored = writer_growing(NULL);
        histogram_encode(&parts[i], &stored);
        assert_true(histogram_merge_encoded(&merged, stored.data, stored.size));
        writer_release(&stored);
    }
    qsort(seconds, SAMPLES, sizeof *seconds, ascending);
    for (size_t percent = 1; percent <= 100; percent++) {
        double exact_ms = seconds[percent * SAMPLES / 100 - 1] * 1000;
        assert_near(histogram_percentile_ms(&merged, (double)percent), exact_ms, exact_ms / 100);
    }
}

TEST(no_samples_is_no_number)
{
    static const struct histogram empty;
    assert_true(isnan(histogram_percentile_ms(&empty, 50)));
}

TEST(damaged_bytes_are_refused)
{
    static struct histogram histogram;
    assert_false(histogram_merge_encoded(&histogram, "\x01\xFF\x7F\x01", 4));
    assert_false(histogram_merge_encoded(&histogram, "\x01\x05", 2));
}

TEST(bytes_cut_short_anywhere_are_refused)
{
    static struct histogram whole, part;
    for (int i = 1; i <= 5; i++)
        histogram_record(&whole, i / 100.0);
    struct writer stored = writer_growing(NULL);
    histogram_encode(&whole, &stored);
    for (size_t size = 0; size < stored.size; size++)
        assert_false(histogram_merge_encoded(&part, stored.data, size));
    writer_release(&stored);
}

TEST(a_count_that_could_overflow_is_refused)
{
    static struct histogram histogram;
    assert_false(
        histogram_merge_encoded(&histogram, "\x01\x01\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x7F", 10));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merged_percentiles_are_within_one_percent_of_the_pooled_samples),
        cmocka_unit_test(no_samples_is_no_number),
        cmocka_unit_test(damaged_bytes_are_refused),
        cmocka_unit_test(bytes_cut_short_anywhere_are_refused),
        cmocka_unit_test(a_count_that_could_overflow_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
