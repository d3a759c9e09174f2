/* How often client-leaks is wrong about made-up soaks. docs/verdicts.md quotes the table. */
#include <stdio.h>

#include "support/made_up_run.h"

enum {
    SEEDS = 1000,
    SOAK = 2400,
};

static const struct {
    const char *name;
    const char *counter; /* that must be named; "" for a clean soak */
    int seeds;
    struct made_up_soak soak;
} cases[] = {
    {"clean, 1 client", "", SEEDS, {.clients = 1, .seconds = SOAK}},
    {"clean, 4 clients", "", SEEDS, {.clients = 4, .seconds = SOAK}},
    {"clean, 100 clients", "", 100, {.clients = 100, .seconds = SOAK}},
    {"clean, 1 client, 8 laps", "", SEEDS, {.clients = 1, .seconds = 1500}},
    {"clean, 10 clients, 8 h", "", 100, {.clients = 10, .seconds = 28800}},
    {"clean, bunching up", "", SEEDS, {.clients = 4, .seconds = SOAK, .players_a_lap = 1}},
    {"clean, spreading out", "", SEEDS, {.clients = 4, .seconds = SOAK, .players_a_lap = -1}},
    {"3 objects a lap", "objects.live", SEEDS, {.clients = 1, .seconds = SOAK, .objects_a_lap = 3}},
    {"1 object a lap", "objects.live", SEEDS, {.clients = 1, .seconds = SOAK, .objects_a_lap = 1}},
    {"1 object a lap, 4 clients",
     "objects.live",
     SEEDS,
     {.clients = 4, .seconds = SOAK, .objects_a_lap = 1}},
    {"3 objects a lap, bunching up",
     "objects.live",
     SEEDS,
     {.clients = 4, .seconds = SOAK, .objects_a_lap = 3, .players_a_lap = 1}},
    {"10 objects a lap in 1 client of 10",
     "objects.live",
     SEEDS,
     {.clients = 10, .seconds = SOAK, .objects_a_lap = 10, .only_client = 4}},
    {"1 effect a lap", "effects.live", SEEDS, {.clients = 1, .seconds = SOAK, .effects_a_lap = 1}},
    {"mesh capacity doubling",
     "mesh.bytes_capacity",
     SEEDS,
     {.clients = 1, .seconds = SOAK, .meshes_append = true}},
};

int main(void)
{
    puts("client-leaks on made-up soaks, of 40 minutes unless said:");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        printf("  %-36s fails on %4d of %4d seeds\n", cases[i].name,
               made_up_leak_failures(cases[i].soak, cases[i].seeds, cases[i].counter),
               cases[i].seeds);
    return 0;
}
