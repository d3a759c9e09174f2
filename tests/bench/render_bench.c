/* What drawing costs at each place of the generated world, with clients taking turns. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "support/sightseer.h"

enum {
    CLIENTS = 16,
    FRAMES = 4,
    SECONDS_AT_A_PLACE = 35,
};

static double cpu_ms(void)
{
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static double resident_mb(void)
{
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file)
        return 0;
    char *field = fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    fclose(file);
    return field ? strtod(field, NULL) * (double)sysconf(_SC_PAGESIZE) / 1e6 : 0;
}

static double count(const struct sightseer *client, enum counter counter)
{
    return (double)ledger_get(&client->ledger, counter);
}

/* The first client prepares the shared assets, and is timed apart. */
static void measure_place(struct sightseer *clients, const struct world_place *place, double now)
{
    double start = cpu_ms();
    sightseer_visit(&clients[0], &place->arrival, now);
    double prepared = cpu_ms();
    for (int i = 1; i < CLIENTS; i++)
        sightseer_visit(&clients[i], &place->arrival, now);
    double entered = cpu_ms();
    for (int i = 0; i < CLIENTS * FRAMES; i++)
        sightseer_draw(&clients[i % CLIENTS], now + 10 + i * 0.1);
    double drawn = cpu_ms();
    printf("%-16s %8.1f %8.2f %8.2f %9.0f %6.0f %8.0f %8.0f %8.0f\n", place->name, prepared - start,
           (entered - prepared) / (CLIENTS - 1), (drawn - entered) / (CLIENTS * FRAMES),
           count(clients, COUNTER_RENDER_FRAME_TRIANGLES),
           count(clients, COUNTER_RENDER_FRAME_DRAWS),
           count(clients, COUNTER_MESH_BYTES_CAPACITY) / 1e3,
           count(clients, COUNTER_TEXTURES_BYTES_CAPACITY) / 1e3,
           count(clients, COUNTER_MEMORY_HEAP_BYTES) / 1e3);
    for (int i = 0; i < CLIENTS; i++)
        renderer_maintain(clients[i].renderer, clients[i].effects, now + SECONDS_AT_A_PLACE);
}

static bool measure(const struct world *world, struct assets *assets, struct error *error)
{
    static struct sightseer clients[CLIENTS];
    const struct render_options options = {.width = 160, .height = 120};
    double memory = 0, start = 0;
    for (int i = 0; i < CLIENTS; i++) {
        if (!sightseer_init(&clients[i], world, assets, &options, error))
            return false;
        if (i == 0) {
            memory = resident_mb();
            start = cpu_ms();
        }
    }
    printf("render: a further context takes %.1f ms and %.1f MB\n",
           (cpu_ms() - start) / (CLIENTS - 1), (resident_mb() - memory) / (CLIENTS - 1));
    printf("%-16s %8s %8s %8s %9s %6s %8s %8s %8s\n", "160x120", "first ms", "enter ms", "frame ms",
           "triangles", "draws", "mesh kB", "atlas kB", "heap kB");
    for (size_t i = 0; i < world->place_count; i++)
        measure_place(clients, &world->places[i], (double)i * SECONDS_AT_A_PLACE);
    printf("after the tour, %.1f MB a client, Mesa's and the shared assets included\n",
           (resident_mb() - memory) / (CLIENTS - 1));
    for (int i = 0; i < CLIENTS; i++)
        sightseer_release(&clients[i]);
    return true;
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
