/* Routes through the generated world, found with the real engine's probe and then really run. */
#include "support/test.h"

#include <string.h>

#include "assets/landblock.h"
#include "assets/motion.h"
#include "bot/navigation/navigator.h"
#include "client/animation/ability.h"
#include "client/physics/physics.h"
#include "support/find_ground.h"
#include "worldgen/world.h"

#define TICK_SECONDS     0.034
#define WAYPOINT_METRES  0.3f
#define ROOM_GOAL_METRES 1.0f
#define PORTAL_METRES    2.5f

static const struct object_id player = {0x50000001, 1};
static struct world *world;
static struct dat_files files;
static struct ledger asset_ledger, ledger;
static struct assets *assets;
static struct physics *physics;
static struct navigator *navigator;
static const void *held[512];
static size_t held_count;
static double now;

static const void *hold(const void *asset)
{
    assert_true(held_count < COUNT_OF(held));
    held[held_count++] = asset;
    return asset;
}

static bool probe(void *context, const struct position *from, vec3 offset, struct position *reached)
{
    struct probe_result result;
    uint32_t flags = PROBE_THROUGH_DOORS | PROBE_THROUGH_CREATURES | PROBE_AVOID_PORTALS;
    if (!physics_probe(context, from, offset, flags, &result) || !result.on_walkable)
        return false;
    *reached = result.position;
    return true;
}

static void add_body(struct object_id id, const struct weenie *weenie,
                     const struct position *position)
{
    bool open_door = weenie->kind == WEENIE_DOOR;
    struct body_description body = {
        .id = id,
        .model = hold(model_acquire(assets, weenie->setup)),
        .motion_table = hold(motion_table_acquire(assets, weenie->motion_table)),
        .scale = weenie->scale,
        .state = (weenie->physics_state & ~STATE_HIDDEN) | (open_door ? STATE_ETHEREAL : 0),
        .description = weenie->description,
        .creature = weenie->item_type & ITEM_CREATURE,
        .local = id.guid == player.guid,
        .position = *position,
        .friction = PHYSICS_DEFAULT_FRICTION,
        .elasticity = PHYSICS_DEFAULT_ELASTICITY,
    };
    physics_add_body(physics, &body, now);
}

static struct player_status tick(void)
{
    now += TICK_SECONDS;
    physics_update(physics, now);
    for (struct physics_event event; physics_next_event(physics, &event);)
        if (event.kind == PHYSICS_TOUCHED && event.body.id.guid == player.guid)
            for (size_t i = 0; i < world->instance_count; i++)
                if (world->instances[i].guid == event.other.guid)
                    assert_int_not_equal(world->instances[i].weenie->kind, WEENIE_PORTAL);
    struct player_status status;
    assert_true(physics_player_status(physics, &status));
    return status;
}

static struct position come_to_rest(void)
{
    physics_set_keys(physics, &(struct motion_state){0}, now);
    for (int i = 0; i < 30; i++)
        tick();
    struct player_status status = tick();
    assert_true(status.on_walkable);
    return status.position;
}

static void leave(void)
{
    physics_reset(physics);
    while (held_count > 0)
        asset_release(held[--held_count]);
}

/* Loads what lies round a position, and stands the player there. */
static const struct landblock *arrive(const struct position *position)
{
    leave();
    uint16_t centre = cell_landblock(position->cell);
    for (int i = 0; i < 9; i++) {
        uint16_t id;
        const struct landblock *landblock = NULL;
        if (landblock_neighbour(centre, i / 3 - 1, i % 3 - 1, &id))
            landblock = hold(landblock_acquire(assets, id));
        if (landblock)
            physics_offer_landblock(physics, landblock, now);
    }
    for (size_t i = 0; i < world->instance_count; i++) {
        const struct world_instance *instance = &world->instances[i];
        if (cell_landblock(instance->position.cell) == centre &&
            instance->weenie->kind != WEENIE_GENERATOR &&
            !(instance->weenie->item_type & ITEM_CREATURE))
            add_body((struct object_id){instance->guid, 1}, instance->weenie, &instance->position);
    }
    add_body(player, world->player, position);
    physics_set_ability(physics, &(struct ability){.run_skill = 200}, now);
    return hold(landblock_acquire(assets, centre));
}

/* Runs straight at the waypoint, and fails if that takes longer than a slow walk would. */
static void run_to(const struct position *waypoint)
{
    physics_set_keys(physics,
                     &(struct motion_state){.run = true, .forward = {MOTION_WALK_FORWARD, 1}}, now);
    struct player_status status;
    assert_true(physics_player_status(physics, &status));
    vec3 offset = position_offset(&status.position, waypoint);
    double deadline = now + 1 + vec3_length(offset) / 2;
    while (vec3_level_length(offset) > WAYPOINT_METRES) {
        if (now > deadline)
            fail_msg("stuck in %08X, %.1f m from the waypoint at %.1f %.1f %.1f",
                     status.position.cell, vec3_length(offset), waypoint->frame.origin.x,
                     waypoint->frame.origin.y, waypoint->frame.origin.z);
        physics_set_heading(physics, vec3_heading(offset), now);
        status = tick();
        offset = position_offset(&status.position, waypoint);
    }
    assert_near(offset.z, 0, 1);
}

/* Returns how many waypoints it took. */
static size_t travel(const struct position *goal, float range)
{
    size_t waypoints = 0;
    struct route route = {.partial = true};
    for (int legs = 0; route.partial; legs++) {
        assert_in_range(legs, 0, 5);
        struct position here = come_to_rest();
        navigator_plan(navigator, &here, &(struct navigation_goal){*goal, range});
        enum navigation_status status;
        do
            status = navigator_search(navigator, 200);
        while (status == NAVIGATION_SEARCHING);
        if (status != NAVIGATION_FOUND)
            fail_msg("no way from %08X to %08X", here.cell, goal->cell);
        route = navigator_route(navigator);
        for (size_t i = 0; i < route.count; i++)
            run_to(&route.waypoints[i]);
        waypoints += route.count;
    }
    struct player_status status;
    assert_true(physics_player_status(physics, &status));
    vec3 miss = position_offset(&status.position, goal);
    assert_near(vec3_level_length(miss), 0, range + WAYPOINT_METRES);
    assert_near(miss.z, 0, 2);
    return waypoints;
}

/* Goes to the middle of each room, by way of the start each time. Returns the span
 * of their floors. */
static float visit_every_room(const struct position *start)
{
    const struct landblock *landblock = arrive(start);
    struct box floors = BOX_EMPTY;
    uint32_t visited = 0;
    for (uint32_t i = 0; i < landblock->interior_count; i++) {
        const struct interior *room = &landblock->interiors[i];
        vec3 middle = vec3_scale(vec3_add(room->bounds.low, room->bounds.high), 0.5f);
        struct position goal;
        if (!find_ground(physics, &(struct position){room->id, {middle, QUAT_IDENTITY}}, &goal))
            continue;
        bool has_portal = false;
        for (size_t j = 0; j < world->instance_count; j++)
            has_portal |= world->instances[j].weenie->kind == WEENIE_PORTAL &&
                          world->instances[j].position.cell == room->id;
        travel(&goal, has_portal ? PORTAL_METRES : ROOM_GOAL_METRES);
        travel(start, ROOM_GOAL_METRES);
        box_include(&floors, goal.frame.origin);
        visited++;
    }
    assert_true(visited > 0 && visited >= landblock->interior_count * 3 / 4);
    return floors.high.z - floors.low.z;
}

TEST(every_room_of_the_town_can_be_run_to_and_left)
{
    visit_every_room(&world->places[0].arrival);
}

TEST(every_room_of_the_dungeon_can_be_run_to_and_left_on_all_its_floors)
{
    const struct position *arrival = NULL;
    for (size_t i = 0; i < world->weenie_count; i++)
        if (strcmp(world->weenies[i]->name, "Dungeon Portal") == 0)
            arrival = &world->weenies[i]->destination;
    assert_non_null(arrival);
    assert_true(arrival && visit_every_room(arrival) > 3);
}

TEST(every_portal_can_be_run_up_to_without_touching_any)
{
    size_t portals = 0;
    for (size_t place = 0; place < world->place_count; place++) {
        uint16_t landblock = arrive(&world->places[place].arrival)->id;
        for (size_t i = 0; i < world->instance_count; i++) {
            const struct world_instance *instance = &world->instances[i];
            if (instance->weenie->kind == WEENIE_PORTAL &&
                cell_landblock(instance->position.cell) == landblock) {
                travel(&instance->position, PORTAL_METRES);
                portals++;
            }
        }
    }
    assert_true(portals >= 3 * world->place_count);
}

TEST(hills_are_climbed_in_long_lines)
{
    struct position foot = world->places[0].arrival;
    arrive(&foot);
    struct position top = {foot.cell, {{8, 168, 0}, QUAT_IDENTITY}};
    assert_true(find_ground(physics, &top, &top));
    assert_true(top.frame.origin.z > foot.frame.origin.z + 3);
    assert_in_range(travel(&top, ROOM_GOAL_METRES), 2, 20);
}

static int set_up(void **state __attribute__((unused)))
{
    struct error error;
    world = world_create(WORLD_STANDARD, &error);
    if (world && world_open(world, &files, &error))
        assets = assets_create(&files, &asset_ledger, ASSETS_IDLE_BUDGET_BYTES, &error);
    if (!assets)
        return error_report(&error);
    physics = physics_create(&ledger);
    navigator = navigator_create(&ledger.heap, probe, physics);
    return 0;
}

static int tear_down(void **state __attribute__((unused)))
{
    leave();
    navigator_destroy(navigator);
    physics_destroy(physics);
    assets_destroy(assets);
    dat_files_close(&files);
    world_destroy(world);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_room_of_the_town_can_be_run_to_and_left),
        cmocka_unit_test(every_room_of_the_dungeon_can_be_run_to_and_left_on_all_its_floors),
        cmocka_unit_test(every_portal_can_be_run_up_to_without_touching_any),
        cmocka_unit_test(hills_are_climbed_in_long_lines),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
