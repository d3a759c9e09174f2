/* Long runs of made-up messages from a server, sane and otherwise. */
#include "support/physics_fixture.h"

#include <float.h>

#include "base/random.h"
#include "support/find_ground.h"

struct traffic {
    struct rig rig;
    struct random random;
    bool hostile;
    struct object_id ids[12];
    uint64_t digest;
};

static float number(struct traffic *traffic, float low, float high)
{
    static const float hostile[] = {NAN,     INFINITY, -INFINITY, FLT_MAX, -FLT_MAX,
                                    FLT_MIN, 0,        -1,        1e4f,    1e20f};
    if (traffic->hostile && random_below(&traffic->random, 8) == 0)
        return hostile[random_below(&traffic->random, COUNT_OF(hostile))];
    return (float)random_between(&traffic->random, low, high);
}

static vec3 vector(struct traffic *traffic, float limit)
{
    vec3 v;
    v.x = number(traffic, -limit, limit);
    v.y = number(traffic, -limit, limit);
    v.z = number(traffic, -limit, limit);
    return v;
}

static struct position somewhere(struct traffic *traffic)
{
    const struct position spots[] = {in_cell(STAIR_ROOM, 18, 49, 2, 0), in_field(36, 29, 0),
                                     in_field(60, 1, 0), in_field(190, 24, 0)};
    struct position position = spots[random_below(&traffic->random, COUNT_OF(spots))];
    position.frame.origin = vec3_add(position.frame.origin, vector(traffic, 2));
    position.frame.rotation.z = number(traffic, -2, 2);
    if (traffic->hostile && random_below(&traffic->random, 8) == 0)
        position.cell ^= 1U << random_below(&traffic->random, 32);
    return position;
}

static uint32_t some_state(struct traffic *traffic, uint32_t usual)
{
    return traffic->hostile && random_below(&traffic->random, 2)
               ? (uint32_t)random_next(&traffic->random)
               : usual;
}

static void add_someone(struct traffic *traffic, size_t index)
{
    uint32_t model =
        index < 4 ? HUMAN : HUMAN + random_below(&traffic->random, TRINKET - HUMAN + 1);
    struct body_description body = rig_describe(&traffic->rig, model, somewhere(traffic));
    body.local = index == 0;
    body.scale = number(traffic, 0.5f, 1.5f);
    body.friction = number(traffic, 0, 1);
    body.elasticity = number(traffic, 0, 1);
    body.state = some_state(traffic, body.state);
    physics_remove_body(traffic->rig.physics, traffic->ids[index]);
    physics_add_body(traffic->rig.physics, &body, traffic->rig.now);
    traffic->ids[index] = body.id;
}

static void order_someone(struct traffic *traffic, struct object_id id, struct object_id other)
{
    struct movement movement = {.stance = STANCE_NON_COMBAT, .target = other.guid};
    movement.type = random_below(&traffic->random, 2)
                        ? MOVEMENT_STATE
                        : MOVEMENT_TO_OBJECT + random_below(&traffic->random, 4);
    movement.state.forward = (struct motion_axis){MOTION_RUN_FORWARD, number(traffic, 0, 3)};
    movement.state.turn = (struct motion_axis){MOTION_TURN_RIGHT, number(traffic, -1, 1)};
    movement.destination = somewhere(traffic);
    movement.parameters.flags = (uint32_t)random_next(&traffic->random);
    movement.parameters.fail_distance = number(traffic, 5, 50);
    movement.parameters.speed = number(traffic, 0.5f, 2);
    movement.parameters.heading = number(traffic, 0, 360);
    movement.run_rate = number(traffic, 1, 3);
    physics_set_movement(traffic->rig.physics, id, &movement, traffic->rig.now);
}

static void ask_something(struct traffic *traffic)
{
    struct physics *physics = traffic->rig.physics;
    struct position position = somewhere(traffic);
    struct probe_result result;
    find_ground(physics, &position, &position);
    physics_probe(physics, &position, vector(traffic, 3), 0, &result);
    physics_sweep_camera(physics, position.frame.origin, &position);
}

static void traffic_step(struct traffic *traffic)
{
    struct rig *rig = &traffic->rig;
    size_t index = random_below(&traffic->random, COUNT_OF(traffic->ids));
    struct object_id id = traffic->ids[index];
    struct object_id other = traffic->ids[random_below(&traffic->random, COUNT_OF(traffic->ids))];
    uint32_t choice = id.guid ? random_below(&traffic->random, 16) : 0;
    vec3 velocity = vector(traffic, 8);
    if (choice == 0) {
        add_someone(traffic, index);
    } else if (choice < 5) {
        struct server_position update = {somewhere(traffic), choice == 1, choice == 2,
                                         .contact = true};
        physics_set_position(rig->physics, id, &update, rig->now);
    } else if (choice < 9) {
        order_someone(traffic, id, other);
    } else if (choice < 11) {
        physics_set_vector(rig->physics, id, velocity, vector(traffic, 2), rig->now);
    } else if (choice == 11) {
        physics_set_state(rig->physics, id, some_state(traffic, WALKER_STATE), rig->now);
    } else if (choice == 12) {
        physics_set_parent(rig->physics, id, other, 1, 1, rig->now);
    } else if (choice == 13) {
        physics_set_heading(rig->physics, number(traffic, 0, 360), rig->now);
        physics_jump(rig->physics, number(traffic, 0, 1), rig->now, &velocity);
    } else if (choice == 14) {
        ask_something(traffic);
    } else if (index == 0) {
        physics_demote_landblock(rig->physics, rig->field, rig->now);
    } else if (index == 1) {
        physics_withdraw_landblock(rig->physics, rig->field, rig->now);
    } else {
        rig->field =
            physics_offer_landblock(rig->physics, ground_landblock(rig->ground, FIELD), rig->now);
    }
    rig_run(rig, 0.02);
    traffic->digest = rig_digest(rig, traffic->ids[index], traffic->digest);

    for (struct physics_event event; physics_next_event(rig->physics, &event);) {
        const struct frame *frame = &event.body.position.frame;
        assert_true(isfinite(vec3_length(frame->origin) + vec3_length(event.body.velocity)));
        assert_near(vec3_length(quat_rotate(frame->rotation, (vec3){1, 0, 0})), 1, 1e-3);
    }
}

static void traffic_start(struct traffic *traffic, struct ground *ground, uint64_t seed)
{
    *traffic = (struct traffic){.random = random_stream(seed, 0)};
    rig_init(&traffic->rig, ground);
}

static void traffic_end(struct traffic *traffic)
{
    assert_true(counted(&traffic->rig, COUNTER_PHYSICS_SWEEPS) > 500);
    rig_release(&traffic->rig);
    assert_int_equal(ledger_residue(&traffic->rig.ledger), COUNTER_COUNT);
}

RIG_TEST(two_clients_stepped_in_turn_give_the_same_bits_as_each_alone)
{
    const int steps = 3000;
    struct traffic together[2];
    struct traffic alone[2];
    for (size_t i = 0; i < 2; i++)
        traffic_start(&together[i], rig->ground, i);
    for (int step = 0; step < 2 * steps; step++)
        traffic_step(&together[step % 2]);
    for (size_t i = 0; i < 2; i++) {
        traffic_start(&alone[i], rig->ground, i);
        for (int step = 0; step < steps; step++)
            traffic_step(&alone[i]);
        assert_int_equal(alone[i].digest, together[i].digest);
        traffic_end(&alone[i]);
        traffic_end(&together[i]);
    }
    assert_int_not_equal(alone[0].digest, alone[1].digest);
}

RIG_TEST(no_position_scale_velocity_or_state_breaks_the_engine)
{
    struct traffic traffic;
    traffic_start(&traffic, rig->ground, 9);
    traffic.hostile = true;
    for (int step = 0; step < 30000; step++)
        traffic_step(&traffic);
    traffic_end(&traffic);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_clients_stepped_in_turn_give_the_same_bits_as_each_alone),
        cmocka_unit_test(no_position_scale_velocity_or_state_breaks_the_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
