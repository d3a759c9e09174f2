/* The navigator on a flat floor with made-up walls, which nothing slides along. */
#include "support/test.h"

#include "base/random.h"
#include "bot/navigation/navigator.h"

#define BODY_RADIUS 0.48f
#define LANDBLOCK   0x8080

struct wall {
    float west, south, east, north;
};

static const struct wall *walls;
static size_t wall_count;
static unsigned probes;
static int64_t peak_bytes;
static struct heap heap;
static struct navigator *navigator;
static struct position here;
static float walked, least_room;

#define BUILD(...)                                                                                 \
    static const struct wall built[] = {__VA_ARGS__};                                              \
    walls = built;                                                                                 \
    wall_count = COUNT_OF(built)

static struct position at(float x, float y)
{
    struct position position = {(uint32_t)LANDBLOCK << 16, {{x, y, 0}, QUAT_IDENTITY}};
    position_move_outdoors(&position);
    return position;
}

/* The least room between the body and a wall along a straight walk. */
static float room_along(const struct position *from, vec3 offset)
{
    struct position origin = at(0, 0);
    vec3 start = position_offset(&origin, from);
    int samples = 1 + (int)(vec3_length(offset) / 0.1f);
    float room = INFINITY;
    for (int i = 1; i <= samples; i++) {
        vec3 p = vec3_add_scaled(start, offset, (float)i / (float)samples);
        for (const struct wall *w = walls; w < walls + wall_count; w++) {
            vec3 nearest = {CLAMP(p.x, w->west, w->east), CLAMP(p.y, w->south, w->north), 0};
            room = fminf(room, vec3_length(vec3_subtract(p, nearest)) - BODY_RADIUS);
        }
    }
    return room;
}

static bool probe(void *context, const struct position *from, vec3 offset, struct position *reached)
{
    probes++;
    peak_bytes = MAX(peak_bytes, heap.bytes);
    *reached = *from;
    if (context) { /* a liar's random stream */
        offset.x *= (float)random_between(context, -1, 2);
        offset.z = random_below(context, 9) ? (float)random_between(context, -2, 2) : NAN;
    }
    reached->frame.origin = vec3_add(from->frame.origin, offset);
    return position_move_outdoors(reached) && (context || room_along(from, offset) > 0);
}

static enum navigation_status plan(float x, float y, float range)
{
    navigator_plan(navigator, &here, &(struct navigation_goal){at(x, y), range});
    for (;;) {
        unsigned before = probes;
        enum navigation_status status = navigator_search(navigator, 100);
        assert_in_range(probes - before, 0, 100 + NAVIGATION_PROBE_OVERRUN);
        if (status != NAVIGATION_SEARCHING)
            return status;
    }
}

static struct route walk_to(float x, float y, float range)
{
    assert_int_equal(plan(x, y, range), NAVIGATION_FOUND);
    struct route route = navigator_route(navigator);
    for (size_t i = 0; i < route.count; i++) {
        vec3 offset = position_offset(&here, &route.waypoints[i]);
        walked += vec3_length(offset);
        least_room = fminf(least_room, room_along(&here, offset));
        here = route.waypoints[i];
    }
    struct position goal = at(x, y);
    assert_true(route.partial || position_distance(&here, &goal) <= range);
    return route;
}

static int set_up(void **state __attribute__((unused)))
{
    navigator = navigator_create(&heap, probe, NULL);
    here = at(0, 0);
    wall_count = probes = 0;
    peak_bytes = 0;
    walked = 0;
    least_room = INFINITY;
    return 0;
}

static int tear_down(void **state __attribute__((unused)))
{
    navigator_destroy(navigator);
    return heap.bytes != 0;
}

TEST(open_ground_is_crossed_in_one_line)
{
    assert_int_equal(walk_to(-30, 40, 5).count, 1);
    assert_near(walked, 45, 0.25);
    assert_in_range(probes, 1, 110);
    assert_int_equal(walk_to(-30, 40, 5).count, 0);
}

TEST(the_way_out_of_a_pocket_is_short_and_clear_of_corners)
{
    BUILD({-10, 5, 10, 6}, {-10, -8, -9, 5}, {9, -8, 10, 5});
    assert_in_range(walk_to(0, 20, 0.5f).count, 3, 7);
    assert_near(walked, 48, 3); /* a taut string would be 44.3 m */
    assert_true(least_room > 0.75f * NAVIGATION_CLEARANCE_METRES);
    assert_in_range(heap.bytes, 1, 2048);
}

TEST(a_gap_that_the_coarse_lattice_misses_is_found)
{
    BUILD({-6, 5, 1.9f, 7}, {3.1f, 5, 6, 7}, {-6, -6, -5, 5}, {5, -6, 6, 5}, {-6, -6, 6, -5});
    walk_to(0, 12, 0.5f);
    assert_true(least_room > 0);
}

TEST(a_walled_in_goal_is_given_up_within_bounded_memory)
{
    BUILD({-3, 10, 3, 16});
    int64_t idle_bytes = heap.bytes;
    assert_int_equal(plan(0, 13, 1), NAVIGATION_NO_WAY);
    assert_int_equal(navigator_route(navigator).count, 0);
    assert_in_range(peak_bytes, 1, 750 << 10);
    assert_int_equal(heap.bytes, idle_bytes);
}

TEST(a_far_goal_is_reached_in_legs_across_landblocks)
{
    BUILD({-150, -20, -149, 30}, {-330, -40, -310, 5});
    int legs = 1;
    while (walk_to(-500, 0, 1).partial)
        assert_in_range(++legs, 2, 9);
    assert_in_range(legs, 7, 9);
    assert_near(walked, 520, 20);
    assert_true(least_room > 0);
}

TEST(an_avoided_spot_sends_it_by_another_door)
{
    BUILD({-30, 5, -1, 6}, {1, 5, 10, 6}, {12, 5, 30, 6});
    struct position doorway = at(0, 5.5f);
    navigator_avoid(navigator, &doorway);
    walk_to(0, 10, 0.5f);
    assert_near(walked, 25, 3);

    navigator_avoid(navigator, &here);
    assert_int_equal(walk_to(0, 20, 0.5f).count, 1);
}

TEST(a_search_ends_whatever_its_goal_and_its_probe_say)
{
    navigator_plan(navigator, &here, &(struct navigation_goal){{here.cell, {.origin.x = NAN}}, 1});
    assert_int_equal(navigator_search(navigator, 1), NAVIGATION_NO_WAY);

    struct random random = {4};
    navigator_destroy(navigator);
    navigator = navigator_create(&heap, probe, &random);
    for (int i = 0; i < 10; i++)
        plan((float)i * 15, 9, i % 2 ? NAN : 1);
    assert_in_range(peak_bytes, 1, 1 << 20);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(open_ground_is_crossed_in_one_line),
        CASE(the_way_out_of_a_pocket_is_short_and_clear_of_corners),
        CASE(a_gap_that_the_coarse_lattice_misses_is_found),
        CASE(a_walled_in_goal_is_given_up_within_bounded_memory),
        CASE(a_far_goal_is_reached_in_legs_across_landblocks),
        CASE(an_avoided_spot_sends_it_by_another_door),
        CASE(a_search_ends_whatever_its_goal_and_its_probe_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
