/*
 * What physics costs, in CPU time, on the proving ground. So that another engine can be timed on
 * the same sweeps, --courses lists them and --course NAME times one.
 */
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "fleet/machine.h"
#include "support/find_ground.h"
#include "support/physics_rig.h"

#define TICK_SECONDS (PHYSICS_SHORTEST_STEP + 0.0001)

enum {
    SWEEPS = 100000,
    CROWD = 300,
};

/* A human goes `leg` steps there and as many back, over and over. */
struct course {
    const char *name;
    uint32_t cell;
    vec3 start, there, back;
    int leg;
    int bystanders;
    bool whole_steps; /* it runs by its animation, east and west */
};

#define OUTDOORS    (FIELD << 16 | 1)
#define EAST_WEST   .there = {0.13f, 0, 0}, .back = {-0.13f, 0, 0}
#define NORTH_SOUTH .there = {0, 0.13f, 0}, .back = {0, -0.13f, 0}

static const struct course courses[] = {
    {"flat", OUTDOORS, {4, 108, FIELD_Z}, EAST_WEST, .leg = 500},
    {"hills", OUTDOORS, {100, 108, FIELD_Z}, EAST_WEST, .leg = 500},
    {"wall", OUTDOORS, {22, 89.25f, FIELD_Z}, {0.11f, 0.07f, 0}, {-0.11f, 0.07f, 0}, .leg = 250},
    {"rooms", HALL, {20, 17, 0}, NORTH_SOUTH, .leg = 250},
    {"corridor-wall",
     FIRST_CORRIDOR,
     {20.5f, 26.5f, 0},
     {0.07f, 0.11f, 0},
     {0.07f, -0.11f, 0},
     .leg = 50},
    {"stairs", STAIR_ROOM, {16.5f, 47.3f, 0}, NORTH_SOUTH, .leg = 25},
    {"100-objects", OUTDOORS, {3, 98, FIELD_Z}, EAST_WEST, .leg = 125, .bystanders = 100},
    {"whole-step", OUTDOORS, {4, 108, FIELD_Z}, .leg = 500, .whole_steps = true},
};

static struct position prepare_course(struct rig *rig, const struct course *course)
{
    struct position start = {course->cell, {course->start, QUAT_IDENTITY}};
    rig_add_player(rig, start);
    find_ground(rig->physics, &start, &start);
    rig_add_player(rig, start);
    for (int i = 0; i < course->bystanders; i++) {
        int row = i / 10;
        rig_add(rig, BEAST,
                in_field(course->start.x + (float)(i % 10) * 2,
                         course->start.y + 3 + (float)row * 1.5f, 0));
    }
    if (course->whole_steps)
        rig_order(rig, rig->physics->player->id, MOTION_RUN_FORWARD, 1);
    return start;
}

static void run_leg(struct rig *rig, const struct course *course, bool back)
{
    struct body *body = rig->physics->player;
    if (course->whole_steps)
        physics_set_heading(rig->physics, back ? 270 : 90, rig->now);
    for (int i = 0; i < course->leg; i++) {
        if (course->whole_steps) {
            body_step(rig->physics, body, (float)TICK_SECONDS, rig->now += TICK_SECONDS);
        } else {
            struct frame to = body->obstacle.frame;
            to.origin = vec3_add(to.origin, back ? course->back : course->there);
            body_sweep(rig->physics, body, &to, rig->now);
        }
    }
}

/* Nanoseconds for a sweep and its commit. `turn` is where the first leg ended. */
static double time_course(struct ground *ground, const struct course *course, vec3 *turn)
{
    struct rig rig;
    rig_init(&rig, ground);
    struct position start = prepare_course(&rig, course);
    struct body *body = rig.physics->player;
    int laps = SWEEPS / (2 * course->leg);
    double began = machine_thread_cpu_seconds();
    for (int lap = 0; lap < laps; lap++) {
        run_leg(&rig, course, false);
        if (lap == 0)
            *turn = body->obstacle.frame.origin;
        run_leg(&rig, course, true);
        struct position end = body_position(body);
        if (position_distance(&start, &end) > 1)
            body_place(rig.physics, body, &start, false, rig.now);
        rig_count_events(&rig, PHYSICS_MOVED);
    }
    double seconds = machine_thread_cpu_seconds() - began;
    rig_release(&rig);
    return seconds / SWEEPS * 1e9;
}

/* Players in two land cells; `runners` of them run, and hear from the server once a second. */
static void time_crowd(struct ground *ground, int runners, double step)
{
    struct rig rig;
    rig_init(&rig, ground);
    physics_set_remote_step(rig.physics, step);
    int64_t bare = rig.ledger.heap.bytes;
    struct random random = random_stream(1, 0);
    rig_add_player(&rig, in_field(24, 108, 0));
    struct server_position updates[CROWD];
    struct object_id ids[CROWD];
    for (int i = 0; i < CROWD; i++) {
        updates[i] = (struct server_position){in_field((float)random_between(&random, 10, 38),
                                                       (float)random_between(&random, 102, 114), 0),
                                              .contact = true};
        ids[i] = rig_add(&rig, HUMAN, updates[i].position);
        if (i < runners)
            rig_order(&rig, ids[i], MOTION_RUN_FORWARD, 1);
    }

    const int seconds = 100;
    double began = machine_thread_cpu_seconds();
    for (int second = 0; second < seconds; second++) {
        for (int i = 0; i < runners; i++)
            physics_set_position(rig.physics, ids[i], &updates[i], rig.now);
        for (int tick = 0; tick < 30; tick++) {
            rig_run(&rig, 1.0 / 30);
            rig_count_events(&rig, PHYSICS_MOVED);
        }
    }
    printf("  %d players, %3d running, steps of %.3f s: %7.1f us a second, %lld bytes a body\n",
           CROWD, runners, step, (machine_thread_cpu_seconds() - began) / seconds * 1e6,
           (long long)(rig.ledger.heap.bytes - bare) / CROWD);
    rig_release(&rig);
}

static void time_offer(struct ground *ground)
{
    struct ledger ledger = {0};
    struct physics *physics = physics_create(&ledger);
    int64_t engine = ledger.heap.bytes;
    const struct landblock *field = ground_landblock(ground, FIELD);
    physics_offer_landblock(physics, field, 0);
    int64_t landblock = ledger.heap.bytes - engine;
    double began = machine_thread_cpu_seconds();
    for (int i = 0; i < SWEEPS; i++)
        physics_withdraw_landblock(physics, physics_offer_landblock(physics, field, 0), 0);
    printf("  offering and withdrawing a landblock: %.0f ns, %lld bytes; an empty engine: %lld "
           "bytes\n",
           (machine_thread_cpu_seconds() - began) / SWEEPS * 1e9, (long long)landblock,
           (long long)engine);
    physics_destroy(physics);
}

static void describe_course(struct ground *ground, const struct course *course)
{
    struct rig rig;
    rig_init(&rig, ground);
    struct position start = prepare_course(&rig, course);
    const vec3 vectors[] = {start.frame.origin, course->there, course->back};
    printf("%s %x", course->name, start.cell);
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        printf(" %.9g %.9g %.9g", vectors[i].x, vectors[i].y, vectors[i].z);
    printf(" %d %d %d\n", course->leg, course->bystanders, course->whole_steps);
    rig_release(&rig);
}

int main(int argc, char **argv)
{
    struct ground *ground = ground_create();
    if (argc == 1)
        puts("physics: one sweep of a human, with its commit");
    for (const struct course *course = courses; course < courses + COUNT_OF(courses); course++) {
        vec3 turn = {0};
        if (argc == 1) {
            printf("  %-14s %5.0f ns\n", course->name, time_course(ground, course, &turn));
        } else if (strcmp(argv[1], "--courses") == 0) {
            describe_course(ground, course);
        } else if (argc == 3 && strcmp(argv[2], course->name) == 0) {
            double nanoseconds = time_course(ground, course, &turn);
            printf("%.1f %.2f,%.2f,%.2f\n", nanoseconds, turn.x, turn.y, turn.z);
        }
    }
    if (argc == 1) {
        puts("physics: one client");
        time_crowd(ground, 0, PHYSICS_SHORTEST_STEP);
        time_crowd(ground, CROWD, PHYSICS_LONGEST_STEP);
        time_crowd(ground, CROWD, PHYSICS_SHORTEST_STEP);
        time_offer(ground);
    }
    ground_destroy(ground);
    return 0;
}
