/*
 * Items and coins that do not add up. Play uses things up and hands them out, so there is no total
 * to hold a pack to. Each rule instead follows one transfer, whose two ends must agree.
 */

#include <inttypes.h>

#include "base/text.h"
#include "checker/checker_local.h"

/* The giver's note can come this much later than the receiver's. */
#define RECEIPT_SECONDS 120.0

enum {
    MOST_RECEIPTS = 4096, /* of one client; with more, no debt is held against the server */
    MOST_DEBTS = 256,
};

struct audit {
    struct checker *checker;
    struct observed_client *client;
    const struct observation *observation;
};

static struct anomaly anomaly_of(const struct audit *audit, enum cause cause, double since,
                                 uint32_t guid, const char *name)
{
    const struct observation *observation = audit->observation;
    return (struct anomaly){cause,
                            since,
                            observation->time,
                            observation->client,
                            NO_WITNESS,
                            guid,
                            name,
                            .spot = observation->viewpoint.spot};
}

/* ---- Relogs ---- */

/* The first since that time that has its count, or failing that any; or NULL. */
static const struct receipt *find_receipt(const struct observed_client *client, uint32_t guid,
                                          uint32_t count, double since)
{
    const struct receipt *found = NULL;
    for (size_t i = 0; i < client->receipts.count; i++) {
        const struct receipt *receipt = &client->receipts.items[i];
        if (receipt->item.guid != guid || receipt->time < (float)since)
            continue;
        if (receipt->item.count == count)
            return receipt;
        found = found && found->item.count ? found : receipt;
    }
    return found;
}

static void report_relog(const struct audit *audit, struct possession item, uint32_t before,
                         uint32_t after)
{
    const struct observed_client *client = audit->client;
    bool crashed =
        client->presence != PRESENCE_LOGGED_OFF || audit->checker->last_outage >= client->time;
    enum cause cause = after < before ? CAUSE_LESS_AFTER_RELOG : CAUSE_MORE_AFTER_RELOG;
    checker_report(audit->checker,
                   anomaly_of(audit, crashed ? CAUSE_LAST_SAVE : cause, client->time, item.guid,
                              packs_name(audit->checker, item.class_id)),
                   "numbered %" PRIu32 " in the client's pack %s, and %" PRIu32
                   " at its next login",
                   before, crashed ? "before the server went down" : "at its logoff", after);
}

/* A character that lost its client may have died or traded since, so only a crash is looked for. */
static void check_relog(const struct audit *audit)
{
    const struct observed_client *client = audit->client;
    bool crashed = audit->checker->last_outage >= client->time - RECEIPT_SECONDS / 4;
    if (client->character != audit->observation->character ||
        client->receipts.count == MOST_RECEIPTS ||
        (client->presence != PRESENCE_LOGGED_OFF && !crashed))
        return;
    audit->checker->coverage.transfers++;
    for (size_t i = 0; i < client->pack.count; i++) {
        struct possession item = client->pack.items[i];
        const struct receipt *receipt = find_receipt(client, item.guid, item.count, client->time);
        if (!receipt || receipt->item.count != item.count)
            report_relog(audit, item, item.count, receipt ? receipt->item.count : 0);
    }
    for (size_t i = 0; i < client->receipts.count; i++) {
        const struct receipt *receipt = &client->receipts.items[i];
        if (receipt->brought && receipt->time >= (float)client->time &&
            !packs_find(client, receipt->item.guid))
            report_relog(audit, receipt->item, 0, receipt->item.count);
    }
}

/* ---- Handovers, drops, sales and purchases ---- */

static int64_t received_of_class(const struct observed_client *client, uint32_t class_id,
                                 double since)
{
    int64_t sum = 0;
    for (size_t i = 0; i < client->receipts.count; i++) {
        const struct receipt *receipt = &client->receipts.items[i];
        if (receipt->item.class_id == class_id && receipt->time >= (float)since)
            sum += receipt->item.count;
    }
    return sum;
}

static void check_handover(const struct audit *audit, const struct debt *debt)
{
    const struct note *note = &debt->note;
    const struct receipt *receipt =
        find_receipt(audit->client, note->guid, note->count, note->after);
    uint32_t count = receipt ? receipt->item.count : 0;
    if (receipt && (count == 0 || count == note->count))
        return;
    struct anomaly anomaly = anomaly_of(
        audit, count < note->count ? CAUSE_LESS_AFTER_HANDOVER : CAUSE_MORE_AFTER_HANDOVER,
        note->time, note->guid, note->name);
    anomaly.witness = debt->from;
    checker_report(audit->checker, anomaly,
                   "was handed over by client %d: %" PRIu32 " left that pack, and %" PRIu32
                   " reached the client's",
                   client_ordinal(debt->from), note->count, count);
}

static void check_debt(const struct audit *audit, const struct debt *debt)
{
    struct checker *checker = audit->checker;
    const struct note *note = &debt->note;
    struct anomaly anomaly =
        anomaly_of(audit, CAUSE_NEVER_LANDED, note->time, note->guid, note->name);
    int64_t paid = received_of_class(audit->client, COIN_CLASS, note->after);
    if (note->kind == NOTE_HANDED) {
        check_handover(audit, debt);
    } else if (note->kind == NOTE_DROPPED) {
        checker_report(checker, anomaly, "was dropped by the client, and never reached the ground");
    } else if (note->kind == NOTE_SOLD && paid < note->count) {
        anomaly.cause = CAUSE_NOT_PAID;
        checker_report(checker, anomaly,
                       "was sold by the client for at least %" PRIu32 " coins, and %" PRId64
                       " came",
                       note->count, paid);
    } else if (note->kind == NOTE_BOUGHT &&
               received_of_class(audit->client, note->class_id, note->after) == 0) {
        anomaly.cause = CAUSE_NOT_DELIVERED;
        checker_report(checker, anomaly, "was paid for by the client, and never came");
    }
}

static void settle_debts(const struct audit *audit)
{
    struct observed_client *client = audit->client;
    for (size_t i = client->debts.count; i-- > 0;) {
        struct debt debt = client->debts.items[i];
        if (!heard_past(audit->observation->heard_until, debt.note.time))
            continue;
        ARRAY_SWAP_REMOVE(&client->debts, i);
        if (client->receipts.count == MOST_RECEIPTS ||
            audit->checker->last_outage >= debt.note.after)
            continue;
        audit->checker->coverage.transfers++;
        check_debt(audit, &debt);
    }
}

static void add_debt(const struct audit *audit, struct observed_client *creditor,
                     const struct note *note)
{
    if (creditor && creditor->debts.count < MOST_DEBTS)
        ARRAY_PUSH(&audit->checker->heap, &creditor->debts,
                   (struct debt){*note, audit->client->number});
}

static void note_landing(const struct audit *audit, uint32_t guid)
{
    struct observed_client *client = audit->client;
    for (size_t i = client->debts.count; i-- > 0;) {
        const struct note *owed = &client->debts.items[i].note;
        if (owed->kind == NOTE_DROPPED && owed->guid == guid) {
            ARRAY_SWAP_REMOVE(&client->debts, i);
            audit->checker->coverage.transfers++;
        }
    }
}

static void add_receipt(const struct audit *audit, const struct note *note)
{
    if (note->class_id)
        packs_learn_name(audit->checker, note->class_id, note->name);
    if (audit->client->receipts.count < MOST_RECEIPTS)
        ARRAY_PUSH(&audit->checker->heap, &audit->client->receipts,
                   (struct receipt){{note->guid, note->class_id, note->count},
                                    note->kind == NOTE_BROUGHT,
                                    (float)note->time});
}

/* A full list stays full until all of it is old, since it has turned later receipts away. */
static void forget_receipts(struct observed_client *client, double before)
{
    size_t count = client->receipts.count;
    if (count == 0 || client->debts.count > 0 ||
        (count == MOST_RECEIPTS && client->receipts.items[count - 1].time >= before))
        return;
    client->receipts.count = 0;
    for (size_t i = 0; i < count; i++)
        if (client->receipts.items[i].time >= before)
            client->receipts.items[client->receipts.count++] = client->receipts.items[i];
    if (client->receipts.count == 0)
        ARRAY_RELEASE(&client->receipts);
}

/* ---- Coins ---- */

/* The server does not announce every change. So its total need only be reached, and not kept. */
static void count_coins(const struct audit *audit, const struct note *note)
{
    struct purse *purse = &audit->client->purse;
    if (note->kind == NOTE_PURSE) {
        purse->announced = note->count;
        purse->differs_since = note->time;
        audit->checker->coverage.transfers++;
    } else {
        purse->counted = note->count;
    }
    if (purse->counted == purse->announced ||
        purse->counted == purse->announced + purse->reported_gap)
        purse->differs_since = 0;
}

static void check_coins(const struct audit *audit)
{
    struct purse *purse = &audit->client->purse;
    if (purse->differs_since == 0 ||
        !heard_past(audit->observation->heard_until, purse->differs_since))
        return;
    purse->reported_gap = purse->counted - purse->announced;
    checker_report(audit->checker,
                   anomaly_of(audit, purse->reported_gap < 0 ? CAUSE_FEWER_COINS : CAUSE_MORE_COINS,
                              purse->differs_since, 0, packs_name(audit->checker, COIN_CLASS)),
                   "adds up to %" PRId64 " in the client's pack, and to %" PRId64
                   " by the server's own count",
                   purse->counted, purse->announced);
    purse->differs_since = 0;
}

static void take_note(const struct audit *audit, const struct note *note)
{
    switch (note->kind) {
    case NOTE_BROUGHT:
    case NOTE_RECEIVED:
        add_receipt(audit, note);
        break;
    case NOTE_HANDED:
        add_debt(audit, id_map_find(&audit->checker->characters, note->other), note);
        break;
    case NOTE_DROPPED:
    case NOTE_SOLD:
    case NOTE_BOUGHT:
        add_debt(audit, audit->client, note);
        break;
    case NOTE_LANDED:
        note_landing(audit, note->guid);
        break;
    case NOTE_COINS:
    case NOTE_PURSE:
        count_coins(audit, note);
        break;
    default:
        break;
    }
}

void items_observe(struct checker *checker, struct observed_client *client,
                   const struct observation *observation)
{
    const struct audit audit = {checker, client, observation};
    if (observation->is_first) {
        client->purse = (struct purse){0};
        if (client->presence != PRESENCE_LOGGED_OFF || client->character != observation->character)
            client->debts.count = 0;
    }
    for (size_t i = 0; i < observation->notes.count; i++)
        take_note(&audit, &observation->notes.items[i]);
    if (observation->is_first && observation->has_pack)
        check_relog(&audit);
    if (observation->has_pack)
        packs_replace(checker, client, observation);
    settle_debts(&audit);
    check_coins(&audit);
    packs_settle_conflicts(checker, client, observation);
    forget_receipts(client, observation->time - RECEIPT_SECONDS);
}
