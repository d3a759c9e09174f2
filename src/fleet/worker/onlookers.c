/* Answers the live page: where the clients are, how one of them is, and what it sees. */

#include "fleet/worker/worker_local.h"

void onlookers_send_sightings(struct worker *worker)
{
    struct writer sightings = writer_growing(NULL);
    for (size_t i = 0; i < worker->member_count; i++) {
        const struct member *member = &worker->members[i];
        const struct object *player =
            client_is_embodied(member->client) ? client_player(member->client) : NULL;
        if (!player)
            continue;
        struct sighting seen = {member->number,
                                player->position.cell,
                                player->position.frame.origin.x,
                                player->position.frame.origin.y,
                                client_state(member->client) == CLIENT_IN_PORTAL_SPACE,
                                client_in_combat(member->client),
                                member->failing_steps.count > 0};
        writer_bytes(&sightings, &seen, sizeof seen);
    }
    channel_send(worker->channel, &(struct dispatch){DISPATCH_SIGHTINGS, .tail = sightings.data,
                                                     .tail_size = sightings.size});
    writer_release(&sightings);
}

static struct portrait portrait_of(const struct member *member)
{
    struct client *client = member->client;
    struct portrait portrait = {member->number, client_state(client),
                                .failing = member->failing_steps.count > 0};
    text_copy(portrait.step, sizeof portrait.step, member->step);
    if (!client_is_embodied(member->client) || !client_player(client))
        return portrait;
    portrait.dead = client_is_dead(client);
    portrait.position = client_player(client)->position;
    portrait.objects = ledger_get(client_ledger(client), COUNTER_OBJECTS_LIVE);
    for (enum vital vital = 0; vital < VITAL_COUNT && client_model(client)->described; vital++) {
        portrait.vitals[vital] = player_vital(client_model(client), vital);
        portrait.maximum_vitals[vital] = player_maximum_vital(client_model(client), vital);
    }
    return portrait;
}

static struct member *take_first(struct onlookers *onlookers)
{
    struct member *first = onlookers->watched[0];
    onlookers->watched_count--;
    for (size_t i = 0; i < onlookers->watched_count; i++)
        onlookers->watched[i] = onlookers->watched[i + 1];
    return first;
}

void onlookers_send_portrait(struct worker *worker, int client)
{
    int index = share_index(worker->share, client);
    if (index < 0 || (size_t)index >= worker->member_count)
        return;
    struct member *member = &worker->members[index];
    channel_send(worker->channel,
                 &(struct dispatch){DISPATCH_PORTRAIT, .body.portrait = portrait_of(member)});

    struct onlookers *onlookers = &worker->onlookers;
    for (size_t i = 0; i < onlookers->watched_count; i++)
        if (onlookers->watched[i] == member)
            return;
    if (onlookers->watched_count == COUNT_OF(onlookers->watched))
        take_first(onlookers);
    onlookers->watched[onlookers->watched_count++] = member;
}

double onlookers_send_close_up(struct worker *worker)
{
    struct member *member = take_first(&worker->onlookers);
    double before = machine_thread_cpu_seconds();
    struct writer jpeg = writer_growing(NULL);
    if (client_draw_close_up(member->client, worker->now, &jpeg))
        channel_send(worker->channel,
                     &(struct dispatch){DISPATCH_CLOSE_UP, .body.client = member->number,
                                        .tail = jpeg.data, .tail_size = jpeg.size});
    writer_release(&jpeg);
    return machine_thread_cpu_seconds() - before;
}
