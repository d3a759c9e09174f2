/* Scratch is reused without a trace, and sweeps allocate nothing. */
#include "support/physics_fixture.h"

#include <string.h>

#include "base/random.h"

/* ---- The linker sends every allocation of ours through these. ---- */

static size_t allocated_bytes;

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size)
{
    allocated_bytes += size;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    allocated_bytes += count * size;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    allocated_bytes += size;
    return __real_realloc(block, size);
}

/* ---- Allocation ---- */

enum {
    WARM_UP_SWEEPS = 256,
    COUNTED_SWEEPS = 4096,
};

typedef void sweeper(struct rig *rig, struct object_id id, int turn);

static void assert_no_allocation(struct rig *rig, struct object_id id, sweeper *sweep)
{
    assert_true(allocated_bytes > 0); /* setting up was counted, so the wrappers are in place */
    for (int turn = 0; turn < WARM_UP_SWEEPS + COUNTED_SWEEPS; turn++) {
        if (turn == WARM_UP_SWEEPS)
            allocated_bytes = 0;
        sweep(rig, id, turn);
        rig_count_events(rig, PHYSICS_MOVED);
    }
    assert_int_equal(allocated_bytes, 0);
}

/* Up and down the dungeon along its east wall. The warm-up sees only the first part of the way. */
static void pace(struct rig *rig, struct object_id id, int turn)
{
    rig_sweep(rig, id, (vec3){turn % 64 < 32 ? 0.02f : -0.02f, turn / 512 % 2 ? -0.08f : 0.08f, 0});
}

RIG_TEST(the_player_sweeps_without_allocating)
{
    assert_no_allocation(rig, rig_add_player(rig, in_cell(FIRST_CORRIDOR, 20, 26, 0, 0)), pace);
    assert_int_equal(counted(rig, COUNTER_PHYSICS_SWEEPS), WARM_UP_SWEEPS + COUNTED_SWEEPS);
}

RIG_TEST(a_remote_sweeps_without_allocating)
{
    rig_add(rig, BEAST, in_cell(STAIR_ROOM, 20.9f, 50, 0, 0));
    assert_no_allocation(rig, rig_add(rig, HUMAN, in_cell(FIRST_CORRIDOR, 20, 26, 0, 0)), pace);
    assert_int_equal(counted(rig, COUNTER_PHYSICS_SWEEPS), WARM_UP_SWEEPS + COUNTED_SWEEPS);
}

static void shoot(struct rig *rig, struct object_id id, int turn)
{
    physics_find_body(rig->physics, id)->state = ARROW_STATE;
    rig_sweep(rig, id, (vec3){0, turn / 32 % 2 ? -1.6f : 1.6f, 0});
}

RIG_TEST(a_projectile_sweeps_without_allocating)
{
    assert_no_allocation(rig, rig_add(rig, ARROW, in_cell(HALL, 20, 20, 1, 0)), shoot);
    assert_int_equal(counted(rig, COUNTER_PHYSICS_SWEEPS), WARM_UP_SWEEPS + COUNTED_SWEEPS);
}

static void orbit(struct rig *rig, struct object_id id, int turn)
{
    vec3 eye = vec3_add_scaled(origin_of(rig, id), vec3_from_heading((float)turn * 7), 2.75f);
    eye.z += 2.3f;
    struct position camera;
    assert_true(physics_sweep_camera(rig->physics, eye, &camera));
    assert_int_not_equal(camera.cell, 0);
}

RIG_TEST(the_camera_sweeps_without_allocating)
{
    assert_no_allocation(rig, rig_add_player(rig, in_cell(FIRST_CORRIDOR, 20, 26, 0, 0)), orbit);
}

static size_t footing_corners(const struct rig *rig)
{
    struct player_status status;
    assert_true(physics_player_status(rig->physics, &status));
    return status.footing_count;
}

static void pace_and_look_down(struct rig *rig, struct object_id id, int turn)
{
    assert_true(rig_sweep(rig, id, (vec3){0, turn / 512 % 2 ? -0.08f : 0.08f, 0}));
    assert_int_equal(footing_corners(rig), 4);
}

RIG_TEST(a_grounded_move_publishes_its_polygon_without_allocating)
{
    assert_no_allocation(rig, rig_add_player(rig, in_cell(HALL, 20, 18, 0, 0)), pace_and_look_down);
}

RIG_TEST(the_walkable_polygon_changes_size_in_the_same_buffer)
{
    struct object_id player = rig_add_player(rig, in_field(70, 30, 0));
    physics_set_position(
        rig->physics, player,
        &(struct server_position){in_cell(0x40400012, 70, 30, 20.25f, 0), .teleported = true},
        rig->now);
    struct player_status on_kerb;
    physics_player_status(rig->physics, &on_kerb);
    assert_int_equal(on_kerb.footing_count, 5);
    assert_at(on_kerb.footing[4], 70, 33, 20.25, 1e-4);

    assert_true(rig_sweep(rig, player, (vec3){5, -6, 0}));
    assert_int_equal(footing_corners(rig), 0);
    assert_true(rig_sweep(rig, player, (vec3){9, 0, 0}));
    assert_true(rig_sweep(rig, player, (vec3){0, 4, 0}));
    struct player_status on_ramp;
    physics_player_status(rig->physics, &on_ramp);
    assert_int_equal(on_ramp.footing_count, 4);
    assert_ptr_equal(on_ramp.footing, on_kerb.footing);
    for (size_t i = 0; i < on_ramp.footing_count; i++)
        assert_near(plane_distance(&on_ramp.contact_plane, on_ramp.footing[i]), 0, 1e-3);
}

/* ---- Leases ---- */

/* Every byte but those that say where the buffers are, and every byte in the buffers. */
static void poison(struct scratch *scratch, int byte)
{
    for (size_t i = 0; i < SCRATCH_RECORDS; i++) {
        struct transition_buffers buffers = scratch->records[i].buffers;
        memset(&scratch->records[i], byte, sizeof scratch->records[i]);
        scratch->records[i].buffers = buffers;
    }
    memset(scratch->cells, byte, sizeof scratch->cells);
    memset((void *)scratch->touches, byte, sizeof scratch->touches);
    memset(scratch->scans.lists, byte, sizeof scratch->scans.lists);
}

static void renew(struct physics *physics)
{
    memset(&physics->scratch, 0, sizeof physics->scratch);
    scratch_init(&physics->scratch, &physics->graph, &physics->bodies);
}

RIG_TEST(a_poisoned_record_is_reset_to_a_fresh_one_with_the_same_buffers)
{
    struct scratch *scratch = &rig->physics->scratch;
    renew(rig->physics);
    uint8_t fresh[sizeof(struct transition)];
    uint8_t fresh_cells[offsetof(struct cell_list, ids)];
    memcpy(fresh, &scratch->records[0], sizeof fresh);
    memcpy(fresh_cells, &scratch->cells[0], sizeof fresh_cells);

    poison(scratch, 0xA5);
    assert_memory_not_equal(&scratch->records[0], fresh, sizeof fresh);
    struct transition *transition = scratch_lease(scratch);
    assert_memory_equal(transition, fresh, sizeof fresh);
    assert_memory_equal(transition->buffers.cells, fresh_cells, sizeof fresh_cells);
    assert_ptr_equal(transition->buffers.cells, &scratch->cells[0]);
    assert_ptr_equal(transition->buffers.touches, scratch->touches[0]);
    assert_true(scratch_return(scratch, transition));
}

RIG_TEST(ten_leases_nest_and_an_eleventh_is_refused)
{
    struct object_id player = rig_add_player(rig, in_field(10, 110, 0));
    struct scratch *scratch = &rig->physics->scratch;
    struct transition *leases[SCRATCH_RECORDS];
    for (size_t i = 0; i < 10; i++) {
        assert_true(rig_sweep(rig, player, (vec3){0.1f, 0, 0}));
        assert_non_null(leases[i] = scratch_lease(scratch));
        leases[i]->start_cell = (uint32_t)i + 1;
    }
    assert_null(scratch_lease(scratch));
    assert_false(rig_sweep(rig, player, (vec3){0.1f, 0, 0}));
    assert_near(origin_of(rig, player).x, 11, 1e-4);
    for (size_t i = 10; i-- > 0;) {
        assert_int_equal(leases[i]->start_cell, i + 1);
        assert_true(scratch_return(scratch, leases[i]));
    }
}

RIG_TEST(a_return_out_of_order_is_refused)
{
    struct scratch *scratch = &rig->physics->scratch;
    struct transition *outer = scratch_lease(scratch);
    struct transition *inner = scratch_lease(scratch);
    assert_false(scratch_return(scratch, outer));
    assert_true(scratch_return(scratch, inner));
    assert_false(scratch_return(scratch, inner));
    assert_true(scratch_return(scratch, outer));
    assert_false(scratch_return(scratch, outer));
}

/* Returns NULL if it was refused both ways. */
static void *intrude(void *argument)
{
    struct scratch *scratch = argument;
    return scratch_return(scratch, &scratch->records[0]) ? scratch : (void *)scratch_lease(scratch);
}

RIG_TEST(another_thread_is_refused)
{
    struct scratch *scratch = &rig->physics->scratch;
    struct transition *own = scratch_lease(scratch);
    pthread_t thread;
    void *got = scratch;
    assert_int_equal(pthread_create(&thread, NULL, intrude, scratch), 0);
    assert_int_equal(pthread_join(thread, &got), 0);
    assert_null(got);
    assert_true(scratch_return(scratch, own));
}

RIG_TEST(a_step_up_inside_a_seams_scan_has_a_list_of_its_own)
{
    /* The sill is in the next cell, so it is met during the scan of neighbours. */
    struct object_id player = rig_add_player(rig, in_cell(FIRST_CORRIDOR, 20, 34.7f, 0, 0));
    struct scan_stack *scans = &rig->physics->scratch.scans;
    memset(scans->lists, 0, sizeof scans->lists);
    assert_true(rig_sweep(rig, player, (vec3){0, 0.25f, 0}));

    assert_at(origin_of(rig, player), 20, 34.95, 0.25, 1e-3);
    assert_int_equal(rig_look(rig, player).position.cell, FIRST_CORRIDOR);
    assert_int_equal(scans->lists[0].ids[0], SECOND_CORRIDOR);
    assert_int_equal(scans->lists[1].ids[0], SECOND_CORRIDOR);
    assert_int_equal(scans->depth, 0);
    assert_int_equal(counted(rig, COUNTER_PHYSICS_SHADOWS), 2);
}

/* ---- Reuse against fresh scratch ---- */

struct history {
    uint64_t digest;
    int failures, airborne, sliding, climbs, descents;
};

static float between(struct random *random, float low, float high)
{
    return (float)random_between(random, low, high);
}

static void place_somewhere(struct rig *rig, struct object_id id, struct random *random)
{
    const struct position spots[] = {
        in_cell(STAIR_ROOM, 17, 47, 0, 0),
        in_cell(FIRST_CORRIDOR, 20, 34, 0, 0),
        in_cell(HALL, 20, 24, 0.5f, 0),
        in_field(16, 60, 0),
        in_field(36, 30, 0),
        in_field(68, 27, 0),
    };
    struct server_position update = {spots[random_below(random, COUNT_OF(spots))],
                                     .teleported = true};
    update.position.frame.origin.x += between(random, -0.9f, 0.9f);
    physics_set_position(rig->physics, id, &update, rig->now);
}

static void look_round(struct rig *rig, struct random *random, struct history *history)
{
    vec3 eye = rig->physics->player->obstacle.frame.origin;
    eye = vec3_add(eye,
                   (vec3){between(random, -3, 3), between(random, -3, 3), between(random, 0, 4)});
    struct position camera = {0};
    physics_sweep_camera(rig->physics, eye, &camera);
    uint32_t words[sizeof camera / sizeof(uint32_t)];
    memcpy(words, &camera, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        history->digest = history->digest * 31 + words[i];
}

static void sweep_somewhere(struct rig *rig, struct object_id id, int turn, struct random *random,
                            struct history *history)
{
    struct body *body = physics_find_body(rig->physics, id);
    float z = body->obstacle.frame.origin.z;
    bool walking = body->on_walkable;
    int bearing = turn / 64 * 67;
    vec3 offset = vec3_scale(vec3_from_heading((float)bearing), between(random, 0.1f, 0.9f));
    if (random_below(random, 20) == 0)
        body->velocity.z = 3, offset.z = 0.6f, body->on_walkable = false;
    else if (!walking)
        body->velocity.z = -2, offset.z = -0.3f;
    history->failures += !rig_sweep(rig, id, offset);
    history->airborne += !body->contact.valid;
    history->sliding += body->sliding;
    history->climbs += walking && body->on_walkable && body->obstacle.frame.origin.z > z + 0.2f;
    history->descents += walking && body->on_walkable && body->obstacle.frame.origin.z < z - 0.2f;
}

enum treatment {
    REUSED,
    RENEWED,
    POISONED,
};

static struct history live_through(struct ground *ground, enum treatment treatment)
{
    struct rig rig;
    rig_init(&rig, ground);
    rig_add(&rig, DOOR, in_cell(FIRST_CORRIDOR, 20, 25.5f, 0, 0));
    struct object_id movers[4];
    movers[0] = rig_add_player(&rig, in_cell(HALL, 20, 20, 0, 0));
    movers[1] = rig_add(&rig, HUMAN, in_cell(HALL, 22, 20, 0, 0));
    movers[2] = rig_add(&rig, BEAST, in_cell(HALL, 18, 20, 0, 0));
    movers[3] = rig_add(&rig, ARROW, in_cell(HALL, 20, 18, 1, 0));

    struct history history = {0};
    struct random random = random_stream(7, 0);
    for (int turn = 0; turn < 20000; turn++) {
        if (treatment == RENEWED)
            renew(rig.physics);
        if (treatment == POISONED)
            poison(&rig.physics->scratch, turn);
        struct object_id id = movers[random_below(&random, COUNT_OF(movers))];
        uint32_t choice = random_below(&random, 20);
        if (choice == 0)
            place_somewhere(&rig, id, &random);
        else if (choice == 1)
            look_round(&rig, &random, &history);
        else
            sweep_somewhere(&rig, id, turn, &random, &history);
        history.digest = rig_digest(&rig, id, history.digest);
        assert_int_equal(rig.physics->scratch.depth + rig.physics->scratch.scans.depth, 0);
        rig_count_events(&rig, PHYSICS_MOVED);
        rig.now += 0.01;
    }
    rig_release(&rig);
    return history;
}

RIG_TEST(reused_and_fresh_scratch_agree_bit_for_bit)
{
    struct history reused = live_through(rig->ground, REUSED);
    assert_int_equal(reused.digest, live_through(rig->ground, RENEWED).digest);
    assert_int_equal(reused.digest, live_through(rig->ground, POISONED).digest);

    int counts[] = {reused.failures, reused.airborne, reused.sliding, reused.climbs,
                    reused.descents};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        assert_in_range(counts[i], 30, 15000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_sweeps_without_allocating),
        cmocka_unit_test(a_remote_sweeps_without_allocating),
        cmocka_unit_test(a_projectile_sweeps_without_allocating),
        cmocka_unit_test(the_camera_sweeps_without_allocating),
        cmocka_unit_test(a_grounded_move_publishes_its_polygon_without_allocating),
        cmocka_unit_test(the_walkable_polygon_changes_size_in_the_same_buffer),
        cmocka_unit_test(a_poisoned_record_is_reset_to_a_fresh_one_with_the_same_buffers),
        cmocka_unit_test(ten_leases_nest_and_an_eleventh_is_refused),
        cmocka_unit_test(a_return_out_of_order_is_refused),
        cmocka_unit_test(another_thread_is_refused),
        cmocka_unit_test(a_step_up_inside_a_seams_scan_has_a_list_of_its_own),
        cmocka_unit_test(reused_and_fresh_scratch_agree_bit_for_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
