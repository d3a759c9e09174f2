/* What whole clients see, held against one another. end-to-end/ace_test.sh runs it on ACE too. */

#include "support/test.h"

#include <stdlib.h>

#include "support/test_fleet.h"

#define PORTAL(name)      "{\"do\": \"portal\", \"target\": \"" name " Portal*\"}"
#define UP_TO(name)       "{\"do\": \"go\", \"target\": \"" name " Portal*\", \"within\": 1.1}"
#define LAST_STEP_SECONDS 0.3 /* from its start to the teleport */

/* At 24 and 26 s the two deadlines race, so those are only reported. */
static const struct {
    double seconds;
    bool judged;
} absences[] = {{10, true}, {22, true}, {24, false}, {26, false}, {32, true}, {40, true}};

/* Other players are left out: the travellers come and go among themselves at all intervals. */
static size_t count_lacking(const struct test_client *has, const struct test_client *lacks)
{
    const struct position *spot = &client_player(has->client)->position;
    size_t count = 0;
    const struct object *object;
    for (size_t cursor = 0; (object = object_table_next(client_objects(has->client), &cursor));)
        count += !guid_is_player(object->id.guid) && object->position.cell &&
                 position_distance(spot, &object->position) <= SIGHT_METRES &&
                 !object_table_find(client_objects(lacks->client), object->id.guid);
    return count;
}

/* Each leaves at its own time, and all return together. */
static void go_away_and_return(struct test_fleet *fleet, size_t travellers, double *left)
{
    double back = fleet->now + 42;
    for (size_t i = 0; i < travellers; i++) {
        struct test_client *member = &fleet->members[i];
        test_client_play(member, PORTAL("Town") "," UP_TO("Ring"));
        member->start_time = back - absences[i / 2].seconds - LAST_STEP_SECONDS;
    }
    test_fleet_run_until(fleet, back - 1);
    for (size_t i = 0; i < travellers; i++) {
        struct test_client *member = &fleet->members[i];
        assert_true(member->finished);
        left[i] = client_arrival(member->client)->time;
        test_client_play(member, PORTAL("Ring"));
        member->start_time = back - LAST_STEP_SECONDS;
    }
    test_fleet_finish(fleet);
}

TEST(a_client_that_returns_has_what_a_newcomer_is_told)
{
    enum {
        TRAVELLERS = 2 * COUNT_OF(absences)
    };
    struct test_fleet *fleet = test_fleet_create("return");
    for (size_t i = 0; i < TRAVELLERS; i++) {
        test_client_play(test_fleet_add(fleet, i % 2 ? LIVENESS_CELLS : LIVENESS_ENVELOPE),
                         PORTAL("Ring") "," UP_TO("Town"));
        if (i == 0) /* a server that has just started is slow over its first login */
            test_fleet_finish(fleet);
    }
    struct test_client *newcomer = test_fleet_add(fleet, LIVENESS_ENVELOPE);
    test_client_play(newcomer, PORTAL("Ring") ",{\"do\": \"log_off\"}");
    test_fleet_finish(fleet);
    test_fleet_run_until(fleet, fleet->now + 30);

    double left[TRAVELLERS];
    go_away_and_return(fleet, TRAVELLERS, left);
    test_client_play(newcomer, "{\"do\": \"identify\"}");
    test_fleet_finish(fleet);

    for (size_t i = 0; i < TRAVELLERS; i++) {
        const struct test_client *member = &fleet->members[i];
        size_t missing = SIZE_MAX;
        size_t ghosts = SIZE_MAX;
        for (int look = 0; look < 3; look++) { /* news can be on its way to one of them */
            missing = MIN(missing, count_lacking(newcomer, member));
            ghosts = MIN(ghosts, count_lacking(member, newcomer));
            test_fleet_run_until(fleet, fleet->now + 0.05);
        }
        double away = client_arrival(member->client)->time - left[i];
        print_message("# %s, away %.1f s: %zu missing, %zu ghosts\n", i % 2 ? "cells" : "envelope",
                      away, missing, ghosts);
        assert_near(away, absences[i / 2].seconds, 1);
        assert_true(!absences[i / 2].judged || missing + ghosts == 0);
    }
    assert_true(ledger_get(client_ledger(newcomer->client), COUNTER_OBJECTS_PLACED) >= 89);
    test_fleet_destroy(fleet);
}

#define SAMPLE_SECONDS 0.05

enum {
    DELAY_SAMPLES = 10 /* the watcher may be up to half a second behind */
};

static int ascending(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static float distance_from_path(const struct position *path, const struct position *seen)
{
    float nearest = INFINITY;
    for (size_t i = 0; i < DELAY_SAMPLES; i++) {
        vec3 leg = position_offset(&path[i], &path[i + 1]);
        vec3 offset = position_offset(&path[i], seen);
        float along = CLAMP(vec3_dot(offset, leg) / MAX(vec3_length_squared(leg), 1e-9f), 0, 1);
        nearest = MIN(nearest, vec3_length(vec3_add_scaled(offset, leg, -along)));
    }
    return nearest;
}

/* The 95th percentile, over the moments at which the runner moves. */
static float watch_runner(struct test_client *watcher, struct test_client *runner,
                          const char *steps)
{
    struct test_fleet *fleet = runner->fleet;
    struct position path[DELAY_SAMPLES + 1];
    for (size_t i = 0; i < COUNT_OF(path); i++)
        path[i] = client_status(runner->client).position;
    ARRAY(float) errors = {0};
    for (test_client_play(runner, steps); !runner->finished;) {
        test_fleet_run_until(fleet, fleet->now + SAMPLE_SECONDS);
        memmove(path, path + 1, DELAY_SAMPLES * sizeof *path);
        path[DELAY_SAMPLES] = client_status(runner->client).position;
        const struct object *seen = object_table_find(client_objects(watcher->client),
                                                      client_player(runner->client)->id.guid);
        struct body_snapshot body;
        assert_true(seen && physics_snapshot(client_physics(watcher->client), seen->id, &body));
        if (position_distance(&path[DELAY_SAMPLES - 1], &path[DELAY_SAMPLES]) > 0.01f)
            ARRAY_PUSH(NULL, &errors, distance_from_path(path, &body.position));
    }
    if (errors.count < 200)
        return INFINITY;
    qsort(errors.items, errors.count, sizeof(float), ascending);
    float p95 = errors.items[errors.count * 95 / 100];
    print_message("# off the path by %.2f m at p50 and %.2f m at p95, in %zu samples\n",
                  errors.items[errors.count / 2], p95, errors.count);
    ARRAY_RELEASE(&errors);
    return p95;
}

TEST(a_second_client_simulates_a_runner_to_within_a_metre)
{
    struct test_fleet *fleet = test_fleet_create("watch");
    struct test_client *watcher = test_fleet_add(fleet, LIVENESS_ENVELOPE);
    struct test_client *runner = test_fleet_add(fleet, LIVENESS_ENVELOPE);
    test_client_play(watcher, "{\"do\": \"identify\"}");
    test_client_play(runner, "{\"do\": \"identify\"}");
    test_fleet_finish(fleet);
    assert_true(watch_runner(watcher, runner,
                             "{\"do\": \"repeat\", \"for\": \"40s\", \"steps\": [{\"do\": "
                             "\"wander\", \"within\": 40}]}") <= 1);

    test_client_play(watcher, PORTAL("Dungeon") ",{\"do\": \"identify\"}");
    test_client_play(runner, PORTAL("Dungeon") ",{\"do\": \"identify\"}");
    test_fleet_finish(fleet);
    assert_true(watch_runner(watcher, runner,
                             "{\"do\": \"go\", \"target\": \"Sanctum Altar\"},"
                             "{\"do\": \"go\", \"target\": \"Vault Door\"}") <= 1);
    test_fleet_destroy(fleet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_that_returns_has_what_a_newcomer_is_told),
        cmocka_unit_test(a_second_client_simulates_a_runner_to_within_a_metre),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
