/* The stand-in, the link and the codec together: their cost in a crowd, and their memory over a
 * night. The figures cover both ends, without sockets. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fleet/machine.h"
#include "support/playground.h"

enum {
    CROWD = 500,
    CROWD_SECONDS = 10,
    TRAVELLERS = 10,
    HOURS = 8,
    STAY_SECONDS = 36,
};

static int64_t total(const struct playground *ground, enum counter counter)
{
    int64_t sum = 0;
    for (size_t i = 0; i < ground->players.count; i++)
        sum += ledger_get(&ground->players.items[i]->ledger, counter);
    return sum;
}

static struct playground *gather(const struct world *world, int count)
{
    struct playground *ground = playground_create((struct standin_options){.world = world});
    for (int i = 0; i < count; i++) {
        char name[] = {'p', (char)('a' + i / 26), (char)('a' + i % 26), '\0'};
        player_join(ground, name);
    }
    return ground;
}

/* Everybody reports a position once a second, and hears everybody else's. */
static void crowd(const struct world *world)
{
    struct playground *ground = gather(world, CROWD);
    int64_t packets = total(ground, COUNTER_NET_PACKETS_RECEIVED);
    int64_t messages = total(ground, COUNTER_NET_MESSAGES_RECEIVED);
    double began = machine_thread_cpu_seconds();
    for (int step = 0; step < CROWD * CROWD_SECONDS; step++) {
        struct player *player = ground->players.items[step % CROWD];
        player->position.frame.origin.x += 0.1f;
        player_forget(player);
        login_send(player->login, &(struct message){MESSAGE_AUTONOMOUS_POSITION,
                                                    .move = {.position = player->position}});
        if (step % 10 == 9)
            playground_run(ground, 10.0 / CROWD);
    }
    printf("stand-in, %d in one crowd: %.0f packets and %.0f messages a second, for %.0f%% of a "
           "core\n",
           CROWD, (double)(total(ground, COUNTER_NET_PACKETS_RECEIVED) - packets) / CROWD_SECONDS,
           (double)(total(ground, COUNTER_NET_MESSAGES_RECEIVED) - messages) / CROWD_SECONDS,
           100 * (machine_thread_cpu_seconds() - began) / CROWD_SECONDS);
    playground_destroy(ground);
}

static void take_next_portal(const struct world *world, struct player *player)
{
    const struct world_instance *instance = world->instances;
    while (cell_landblock(instance->position.cell) != cell_landblock(player->position.cell) ||
           !strstr(instance->weenie->name, "Tour Portal"))
        instance++;
    player_forget(player);
    player_move(player, instance->position);
}

/* False if memory in the second half is not level. */
static bool night(const struct world *world)
{
    struct playground *ground = gather(world, TRAVELLERS);
    double began = machine_thread_cpu_seconds();
    double megabytes[2] = {0};
    while (ground->now < HOURS * 3600) {
        for (size_t i = 0; i < TRAVELLERS; i++) {
            take_next_portal(world, ground->players.items[i]);
            playground_run(ground, (double)STAY_SECONDS / TRAVELLERS);
        }
        double *peak = &megabytes[ground->now > HOURS * 1800];
        *peak = fmax(*peak, machine_malloc_bytes() / 1e6);
    }
    printf("stand-in, %d on tour for %d h: %.1f s of CPU; the heap peaks at %.2f MB in the first "
           "half and %.2f MB in the second\n",
           TRAVELLERS, HOURS, machine_thread_cpu_seconds() - began, megabytes[0], megabytes[1]);
    playground_destroy(ground);
    return megabytes[1] < megabytes[0] * 1.01;
}

int main(void)
{
    struct error error;
    struct world *world = world_create(WORLD_STANDARD, &error);
    if (!world)
        return error_report(&error);
    crowd(world);
    bool level = night(world);
    world_destroy(world);
    return level ? EXIT_SUCCESS : EXIT_FAILURE;
}
