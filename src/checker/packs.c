/* What each of our characters carries, and the rule that no item is in two packs. */

#include <stdlib.h>

#include "base/text.h"
#include "checker/checker_local.h"

enum {
    MOST_ITEM_NAMES = 8192,
    MOST_CONFLICTS = 256, /* of one client at a time */
};

void packs_learn_name(struct checker *checker, uint32_t class_id, const char *name)
{
    if (checker->item_names.count < MOST_ITEM_NAMES && !id_map_find(&checker->item_names, class_id))
        id_map_put(&checker->item_names, class_id, heap_copy_text(&checker->heap, name));
}

const char *packs_name(const struct checker *checker, uint32_t class_id)
{
    const char *name = id_map_find(&checker->item_names, class_id);
    return name ? name : "";
}

static int by_guid(const void *a, const void *b)
{
    return COMPARE(((const struct possession *)a)->guid, ((const struct possession *)b)->guid);
}

const struct possession *packs_find(const struct observed_client *client, uint32_t guid)
{
    if (client->pack.count == 0)
        return NULL;
    return bsearch(&(struct possession){.guid = guid}, client->pack.items, client->pack.count,
                   sizeof *client->pack.items, by_guid);
}

/* A client's news of a trade can be here before its partner's, so two claims prove nothing yet. */
static void claim(struct checker *checker, struct observed_client *client, uint32_t guid,
                  double time)
{
    struct observed_client *other = id_map_find(&checker->item_owners, guid);
    if (other && other != client && client->conflicts.count < MOST_CONFLICTS)
        ARRAY_PUSH(&checker->heap, &client->conflicts, (struct conflict){guid, other, time});
    id_map_put(&checker->item_owners, guid, client);
}

void packs_replace(struct checker *checker, struct observed_client *client,
                   const struct observation *observation)
{
    struct observed_client before = {.pack = client->pack};
    size_t count = observation->pack.count;
    client->pack.items = heap_allocate(&checker->heap, count, sizeof *client->pack.items);
    client->pack.count = client->pack.capacity = count;
    for (size_t i = 0; i < count; i++) {
        client->pack.items[i] = observation->pack.items[i];
        if (!packs_find(&before, client->pack.items[i].guid))
            claim(checker, client, client->pack.items[i].guid, observation->time);
    }
    qsort(client->pack.items, count, sizeof *client->pack.items, by_guid);
    for (size_t i = 0; i < before.pack.count; i++) {
        uint32_t guid = before.pack.items[i].guid;
        if (!packs_find(client, guid) && id_map_find(&checker->item_owners, guid) == client)
            id_map_remove(&checker->item_owners, guid);
    }
    ARRAY_RELEASE(&before.pack);
}

void packs_settle_conflicts(struct checker *checker, struct observed_client *client,
                            const struct observation *observation)
{
    for (size_t i = client->conflicts.count; i-- > 0;) {
        struct conflict conflict = client->conflicts.items[i];
        const struct possession *item = packs_find(client, conflict.guid);
        bool stands = item && packs_find(conflict.other, conflict.guid);
        if (stands && !heard_past(fmin(observation->heard_until, conflict.other->heard_until),
                                  conflict.since))
            continue;
        ARRAY_SWAP_REMOVE(&client->conflicts, i);
        if (!stands)
            continue;
        /* After a crash, one of the two may have been saved and the other not. */
        bool crashed = isfinite(checker->last_outage);
        checker_report(
            checker,
            (struct anomaly){crashed ? CAUSE_LAST_SAVE : CAUSE_IN_TWO_PACKS, conflict.since,
                             observation->time, client->number, conflict.other->number,
                             conflict.guid, packs_name(checker, item->class_id),
                             .spot = observation->viewpoint.spot},
            "is in the client's pack, and in that of client %d too%s",
            client_ordinal(conflict.other->number), crashed ? ", since the server went down" : "");
    }
}
