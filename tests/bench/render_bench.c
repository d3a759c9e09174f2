/* What a frame costs at each place of the generated world, beside a bare program's. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/random.h"
#include "bench/bare_frame.h"
#include "fleet/machine.h"
#include "support/render_tour.h"

#define MOST_OF_BARE 1.25

enum {
    CLIENTS = 12, /* they take turns, as in a fleet, and so do as many bare programs */
    ROUNDS = 9,
    WIDTH = 160,
    HEIGHT = 120,
    SECONDS_AT_A_PLACE = 35,
    CROWD = 100,
    CROWD_METRES = 30,
};

struct bench {
    struct render_tour clients[CLIENTS];
    double now;
    double our_ms, bare_ms; /* summed over the scenes */
};

static double cpu_ms(void)
{
    return machine_thread_cpu_seconds() * 1e3;
}

static double resident_mb(void)
{
    struct process_usage usage = {NAN, NAN};
    machine_process_usage(getpid(), &usage);
    return usage.resident_bytes / 1e6;
}

static double count(const struct render_tour *client, enum counter counter)
{
    return (double)ledger_get(&client->ledger, counter);
}

static void enter(struct render_tour *client, const struct position *place, int others, double now)
{
    render_tour_visit(client, place, now);
    struct random random = {1};
    for (int i = 0; i < others; i++) {
        struct position position = *place;
        position.frame.origin.x += (float)random_between(&random, -CROWD_METRES, CROWD_METRES);
        position.frame.origin.y += (float)random_between(&random, -CROWD_METRES, CROWD_METRES);
        render_tour_meet(client, position, now);
    }
}

/* Rounds of ours and of the bare program's alternate, and the quickest of each counts. */
static bool time_frames(struct bench *bench, double *our_ms, double *bare_ms, struct error *error)
{
    double now = bench->now + 10;
    bare_frame_listen();
    render_tour_draw(&bench->clients[0], now);
    bare_frame_stop_listening();
    struct bare_frame *bare[CLIENTS] = {0};
    bool made = true;
    for (int i = 0; made && i < CLIENTS; i++)
        made = (bare[i] = bare_frame_create(WIDTH, HEIGHT, error)) != NULL;

    *our_ms = *bare_ms = INFINITY;
    for (int round = 0; made && round < ROUNDS; round++) {
        double start = cpu_ms();
        for (int i = 0; i < CLIENTS; i++)
            render_tour_draw(&bench->clients[i], now);
        double between = cpu_ms();
        for (int i = 0; i < CLIENTS; i++)
            bare_frame_draw(bare[i]);
        *our_ms = fmin(*our_ms, (between - start) / CLIENTS);
        *bare_ms = fmin(*bare_ms, (cpu_ms() - between) / CLIENTS);
    }
    for (int i = 0; i < CLIENTS; i++)
        bare_frame_destroy(bare[i]);
    return made;
}

/* The first client prepares the shared assets, and is timed apart. */
static bool measure_scene(struct bench *bench, const char *name, const struct position *place,
                          int others, struct error *error)
{
    struct render_tour *clients = bench->clients;
    double start = cpu_ms();
    enter(&clients[0], place, others, bench->now);
    double prepared = cpu_ms();
    for (int i = 1; i < CLIENTS; i++)
        enter(&clients[i], place, others, bench->now);
    double entered = cpu_ms(), our_ms, bare_ms;
    if (!time_frames(bench, &our_ms, &bare_ms, error))
        return false;
    printf("  %-16s %8.1f %8.2f %9.0f %6.0f %8.2f %8.2f %6.2f\n", name, prepared - start,
           (entered - prepared) / (CLIENTS - 1), count(clients, COUNTER_RENDER_FRAME_TRIANGLES),
           count(clients, COUNTER_RENDER_FRAME_DRAWS), our_ms, bare_ms, our_ms / bare_ms);
    bench->our_ms += our_ms;
    bench->bare_ms += bare_ms;
    bench->now += SECONDS_AT_A_PLACE;
    for (int i = 0; i < CLIENTS; i++)
        renderer_maintain(clients[i].renderer, clients[i].effects, bench->now);
    return true;
}

static bool measure(const struct world *world, struct assets *assets, struct error *error)
{
    static struct bench bench;
    const struct render_options options = {.width = WIDTH, .height = HEIGHT};
    double memory = 0, start = 0;
    for (int i = 0; i < CLIENTS; i++) {
        if (!render_tour_init(&bench.clients[i], world, assets, &options, error))
            return false;
        if (i == 0) {
            memory = resident_mb();
            start = cpu_ms();
        }
    }
    printf("render: a further context takes %.1f ms and %.1f MB\n",
           (cpu_ms() - start) / (CLIENTS - 1), (resident_mb() - memory) / (CLIENTS - 1));
    printf("  %-16s %8s %8s %9s %6s %8s %8s %6s\n", "160x120", "first ms", "enter ms", "triangles",
           "draws", "frame ms", "bare ms", "ratio");
    bool measured = true;
    for (size_t i = 0; measured && i < world->place_count; i++)
        measured =
            measure_scene(&bench, world->places[i].name, &world->places[i].arrival, 0, error);
    measured =
        measured && measure_scene(&bench, "100 players", &world->places[0].arrival, CROWD, error);
    double ratio = bench.our_ms / bench.bare_ms;
    if (measured)
        printf("  a frame costs %.2f times the bare program's (at most %g)%s\n", ratio,
               MOST_OF_BARE, ratio <= MOST_OF_BARE ? "" : "  MISSED");
    for (int i = 0; i < CLIENTS; i++)
        render_tour_release(&bench.clients[i]);
    return measured;
}

int main(void)
{
    setenv("LP_NUM_THREADS", "0", true);
    struct error error;
    struct dat_files files = {0};
    struct ledger ledger = {0};
    struct assets *assets = NULL;
    struct world *world = world_create(WORLD_STANDARD, &error);
    if (world && world_open(world, &files, &error))
        assets = assets_create(&files, &ledger, ASSETS_IDLE_BUDGET_BYTES, &error);
    bool measured = assets && measure(world, assets, &error);
    assets_destroy(assets);
    dat_files_close(&files);
    world_destroy(world);
    return measured ? EXIT_PASSED : error_report(&error);
}
