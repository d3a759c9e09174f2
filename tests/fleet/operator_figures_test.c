#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "base/text.h"
#include "fleet/operator/readings.h"
#include "support/test.h"

#define MEBIBYTE 1048576.0

static const char status_reply[] =
    "Server Status:\n"
    "Host Info: Unix 6.1.0.0, vCPU: 2\n"
    "ThreadPool Min: 2 1, Max: 32767 1000, Avail: 32764 1000, Current: 5\n"
    "Server Runtime: 101h 2m 3s\n"
    "Total CPU Time: 0h 10m 59s, Threads: 31\n"
    "1,204 MB used\n"
    "1,001 connections, 998 authenticated connections, 1 unique connections, 997 players online\n"
    "Landblocks: 1,200 active (3 dungeons), 34 dormant (1 dungeons), Landblock Groups: 9 - "
    "Players: 997, Creatures: 20, Missiles: 0, Other: 5, Total: 1,022.\n"
    "Total Server Objects: 1,234,567\n";

TEST(status_is_read_by_its_labels)
{
    struct server_status status;
    assert_true(reply_read_status(status_reply, &status));
    assert_near(status.uptime_seconds, 363723, 0);
    assert_near(status.cpu_seconds, 659, 0);
    assert_near(status.memory_bytes, 1204 * MEBIBYTE, 0);
    assert_near(status.sessions, 1001, 0);
    assert_near(status.landblocks, 1234, 0);
    assert_near(status.objects, 1234567, 0);
    assert_near(status.pool_busy_threads, 3, 0);
    assert_near(reply_read_database_queue("Current database queue count: 1200"), 1200, 0);
    assert_true(isnan(reply_read_database_queue("Current database queue wait time: 3 ms")));
}

TEST(collector_is_read_by_its_labels)
{
    struct server_heap heap =
        reply_read_heap("GC.GetTotalMemory: 2,048 MB, GC.GetTotalAllocatedBytes: 9,000 MB\n"
                        "GCMI Index: 1,204, Generation: 2, Compacted: False\n"
                        "GCMI.PauseDurations[0]: 3 ms\n"
                        "GCMI.PauseDurations[1]: 1,100 ms\n");
    assert_near(heap.bytes, 2048 * MEBIBYTE, 0);
    assert_near(heap.allocated_bytes, 9000 * MEBIBYTE, 0);
    assert_near(heap.collections, 1204, 0);
    assert_near(heap.last_pause_ms, 1100, 0);
    heap = reply_read_heap("GC.GetTotalMemory: 2 MB\n");
    assert_true(isnan(heap.allocated_bytes) && isnan(heap.collections) &&
                isnan(heap.last_pause_ms));
}

TEST(a_count_of_allocation_has_stalled_if_the_heap_moves_without_it)
{
    const struct server_heap before = {40 * MEBIBYTE, 930 * MEBIBYTE, .collections = 70};
    struct server_heap after = before;
    after.bytes += MEBIBYTE;
    after.collections++;
    assert_false(readings_show_stalled_allocation(before, after));
    after.bytes += 7 * MEBIBYTE;
    assert_true(readings_show_stalled_allocation(before, after));
    after.allocated_bytes += 8 * MEBIBYTE;
    assert_false(readings_show_stalled_allocation(before, after));
}

TEST(missing_figure_is_absent_and_the_rest_are_kept)
{
    struct server_status status;
    assert_false(reply_read_status("Server Status:\n7 connections, 7 authenticated\n", &status));
    assert_near(status.sessions, 7, 0);
    assert_true(isnan(status.objects) && isnan(status.memory_bytes) && isnan(status.cpu_seconds) &&
                isnan(status.landblocks) && isnan(status.uptime_seconds));
}

TEST(number_in_another_notation_is_not_misread)
{
    const char *const numbers[] = {"1.204", "1 204", "1,20", "1,2040", "-5",
                                   "",      "1e3",   "NaN",  "0x10",   "99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        char reply[200];
        snprintf(reply, sizeof reply, "%s MB used\nTotal Server Objects: %s\n", numbers[i],
                 numbers[i]);
        struct server_status status;
        reply_read_status(reply, &status);
        if (!isnan(status.memory_bytes) || !isnan(status.objects))
            fail_msg("\"%s\" was read", numbers[i]);
    }
}

TEST(reply_cut_short_gives_a_whole_figure_or_none)
{
    for (size_t size = 1; size < sizeof status_reply; size++) {
        char *cut = test_malloc(size);
        text_copy(cut, size, status_reply);
        struct server_status status;
        assert_false(reply_read_status(cut, &status));
        assert_true(isnan(status.landblocks) || status.landblocks == 1234);
        assert_true(isnan(status.uptime_seconds) || status.uptime_seconds == 363723);
        test_free(cut);
    }
}

TEST(refusal_is_told_from_a_line_that_quotes_one)
{
    assert_true(reply_is_refusal("Unknown command: sudo"));
    assert_false(reply_is_refusal("Broadcast from Somebody> Unknown command: sudo"));
}

TEST(busiest_landblocks_come_from_the_table_by_average)
{
    const char *reply = "Most Busy Landblock - By Average\n"
                        "~5m Hits   Avg  Long  Last - ~1h Hits   Avg  Long  Last - Location\n"
                        "  17000 0.0031 0.120 0.002 -   99000 0.0010 0.120 0.002 - 0xA9B4FFFF"
                        "     200         14\n"
                        "  17000 0.0000 0.010 0.000 -   99000 0.0002 0.020 0.000 - 0x01D9FFFF"
                        "       1          6\n"
                        "Most Busy Landblock - By Longest\n"
                        "     12 0.0001 0.900 0.000 -      12 0.0001 0.900 0.000 - 0x0904FFFF"
                        "       0         10\n";
    struct busy_landblock rows[5];
    assert_int_equal(reply_read_landblocks(reply, rows, COUNT_OF(rows)), 2);
    assert_int_equal(rows[0].landblock, 0xA9B4);
    assert_near(rows[0].mean_seconds, 0.0031, 1e-12);
    assert_near(rows[0].players, 200, 0);
    assert_near(rows[0].creatures, 14, 0);
    assert_int_equal(rows[1].landblock, 0x01D9);
    assert_near(rows[1].mean_seconds, 0.0002, 1e-12);
    assert_int_equal(reply_read_landblocks(reply, rows, 1), 1);
}

/* A server's monitor of one part, which prints with ACE's rounding and wipes its windows. */
struct model {
    struct {
        double age, calls, seconds;
    } windows[PROFILE_WINDOWS];
};

static void model_run(struct model *model, int seconds, double tick)
{
    static const double lengths[PROFILE_WINDOWS] = {300, 3600, 86400};
    for (int second = 0; second < seconds; second++) {
        for (size_t i = 0; i < PROFILE_WINDOWS; i++) {
            if (model->windows[i].age >= lengths[i])
                memset(&model->windows[i], 0, sizeof model->windows[i]);
            model->windows[i].age++;
            model->windows[i].calls += 60;
            model->windows[i].seconds += 60 * tick;
        }
    }
}

static struct server_profile model_read(const struct model *model)
{
    char reply[512] = "";
    text_append(reply, sizeof reply,
                "Monitoring Durations: ~5m %.2f min, ~1h %.2f min, ~24h %.2f min\n"
                "~5m Hits   Avg  Long  Last Tot - ~1h Hits   Avg - ~24h Hits  Avg (s) - Name\n"
                "WorldManager.UpdateGameWorld() time not including throttled returns\n",
                model->windows[0].age / 60, model->windows[1].age / 60, model->windows[2].age / 60);
    for (size_t i = 0; i < PROFILE_WINDOWS; i++)
        text_append(reply, sizeof reply, "%7.0f %.4f 0.100 0.001 %3.0f - ", model->windows[i].calls,
                    model->windows[i].seconds / model->windows[i].calls,
                    floor(model->windows[i].seconds));
    text_append(reply, sizeof reply, "UpdateGameWorld_Entire\n");
    struct server_profile profile;
    assert_true(reply_read_profile(reply, &profile));
    return profile;
}

TEST(tick_is_the_mean_since_the_last_reading)
{
    struct model model = {0};
    model_run(&model, 5000, 0.001);
    struct server_profile before = model_read(&model);
    model_run(&model, 15, 0.015);
    struct server_profile after = model_read(&model);
    assert_near(readings_tick(&before, &after, 15), 0.015, 0.0015);
}

TEST(tick_is_right_or_absent_and_a_longer_span_gives_one)
{
    struct random random = random_stream(1, 0);
    int absent = 0;
    for (int trial = 0; trial < 300; trial++) {
        struct model model = {0};
        model_run(&model, 1 + (int)random_below(&random, trial % 10 ? 4000 : 90000),
                  random_between(&random, 0, 0.01));
        struct server_profile before = model_read(&model);
        double truth = random_between(&random, 0, 0.016);
        double tick = NAN;
        for (int elapsed = 15; isnan(tick); elapsed += 15) {
            assert_in_range(elapsed, 15, 90);
            model_run(&model, 15, truth);
            struct server_profile after = model_read(&model);
            tick = readings_tick(&before, &after, elapsed);
            absent += isnan(tick) != 0;
        }
        assert_near(tick, truth, fmax(0.00025, 0.1 * tick));
    }
    assert_true(absent > 0);
}

TEST(monitor_that_somebody_reset_is_read_from_its_new_start)
{
    struct model model = {0};
    model_run(&model, 5, 0.012);
    struct server_profile before = model_read(&model);
    model = (struct model){0};
    model_run(&model, 14, 0.002);
    struct server_profile after = model_read(&model);
    assert_near(readings_tick(&before, &after, 15), 0.002, 0.00005);
    assert_near(readings_tick(&(struct server_profile){0}, &after, 14), 0.002, 0.00005);
}

TEST(profile_without_a_tick_gives_none)
{
    struct server_profile profile;
    assert_false(reply_read_profile("Monitoring Durations: soon\n", &profile));
    assert_true(
        reply_read_profile("Monitoring Durations: ~5m 1.00 min, ~24h 1.00 min\n"
                           "9 0.1 0.1 0.1 0 - 9 0.1 0.1 0.1 0 - 9 0.1 0.1 0.1 0 - \x1b[2J\n",
                           &profile));
    assert_string_equal(profile.parts[0].name, "?[2J");
    assert_false(readings_have_tick(&profile));
    assert_true(isnan(readings_tick(&(struct server_profile){0}, &profile, 60)));
}

TEST(busiest_parts_leave_out_what_is_lost_in_rounding)
{
    struct server_profile profile = {.age_seconds = 20, .part_count = 4};
    const struct {
        const char *name;
        struct part_window window;
    } parts[] = {{"UpdateGameWorld", {9000, 0.0005, 4}},
                 {"UpdateGameWorld_Entire", {1000, 0.0040, 4}},
                 {"Idle", {9000, 0.0000, 0}},
                 {"Sending", {1000, 0.0100, 10}}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text_copy(profile.parts[i].name, PROFILE_NAME_BYTES, parts[i].name);
        for (size_t window = 0; window < PROFILE_WINDOWS; window++)
            profile.parts[i].windows[window] = parts[i].window;
    }
    char text[200];
    assert_true(
        readings_busiest_parts(&(struct server_profile){0}, &profile, 20, text, sizeof text));
    assert_string_equal(text, "Sending 50%, UpdateGameWorld_Entire 20%");

    const char *const both[] = {"Sending", "UpdateGameWorld_Entire", NULL};
    const char *const unknown[] = {"Sending", "Dreaming", NULL};
    assert_near(readings_parts_busy(&(struct server_profile){0}, &profile, 20, both), 0.7, 0.01);
    assert_true(isnan(readings_parts_busy(&(struct server_profile){0}, &profile, 20, unknown)));
}

TEST(restart_is_an_uptime_shorter_than_the_time_between_readings)
{
    assert_true(readings_show_restart(5000, 20, 45));
    assert_true(readings_show_restart(10, 80, 100)); /* although the uptime has grown */
    assert_false(readings_show_restart(5000, 5015, 15));
    assert_false(readings_show_restart(5000, 5015 - 3600, 15)); /* the end of summer time */
    assert_false(readings_show_restart(0, 14, 14.9));           /* whole seconds */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(status_is_read_by_its_labels),
        cmocka_unit_test(collector_is_read_by_its_labels),
        cmocka_unit_test(a_count_of_allocation_has_stalled_if_the_heap_moves_without_it),
        cmocka_unit_test(missing_figure_is_absent_and_the_rest_are_kept),
        cmocka_unit_test(number_in_another_notation_is_not_misread),
        cmocka_unit_test(reply_cut_short_gives_a_whole_figure_or_none),
        cmocka_unit_test(refusal_is_told_from_a_line_that_quotes_one),
        cmocka_unit_test(busiest_landblocks_come_from_the_table_by_average),
        cmocka_unit_test(tick_is_the_mean_since_the_last_reading),
        cmocka_unit_test(tick_is_right_or_absent_and_a_longer_span_gives_one),
        cmocka_unit_test(monitor_that_somebody_reset_is_read_from_its_new_start),
        cmocka_unit_test(profile_without_a_tick_gives_none),
        cmocka_unit_test(busiest_parts_leave_out_what_is_lost_in_rounding),
        cmocka_unit_test(restart_is_an_uptime_shorter_than_the_time_between_readings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
