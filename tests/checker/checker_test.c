/* The checker on made-up observations. observer_test.c has those that a client makes. */
#include "support/test.h"

#include "base/random.h"
#include "base/text.h"
#include "checker/checker.h"
#include "results/analysis/consistency.h"

#define PLAYER(client) (0x50000001U + (uint32_t)(client))
#define GOLEM          0x80000001U
#define SWORD          0x80000100U
#define SWORD_CLASS    350

#define TOWN ((struct spot){0xA9B40025, 100, 100})
#define VALE ((struct spot){0xC95B0025, 100, 100})

enum {
    CLIENTS = 3,
    MOST = 8, /* of anything in one observation */
};

/* What a client would record now. Its notes last for one observation. */
static struct actor {
    struct observation head;
    bool silent;
    double lag; /* beyond the usual */
    struct sighted_object sightings[MOST];
    uint32_t excused[MOST];
    struct stray strays[MOST];
    struct note notes[MOST];
    struct possession pack[MOST];
} actors[CLIENTS];

static struct checker *checker;
static double now;
static size_t found, incidents;
static struct anomaly last;

static void listen(void *context, const struct anomaly *anomaly)
{
    (void)context;
    found++;
    incidents += anomaly->starts_incident;
    last = *anomaly;
}

static void note(int client, struct note made)
{
    made.after = now - 3.5;
    made.time = now;
    actors[client].notes[actors[client].head.notes.count++] = made;
}

static void log_in(int client, struct spot spot)
{
    struct actor *actor = &actors[client];
    actor->silent = false;
    actor->head.presence = PRESENCE_IN_WORLD;
    actor->head.is_first = actor->head.has_pack = true;
    actor->head.viewpoint = (struct viewpoint){spot, .sees_outdoors = true};
    actor->head.teleported_at = now;
    note(client, (struct note){NOTE_SENT_TO, .other = spot.cell});
}

static int begin(void **state)
{
    (void)state;
    checker = checker_create(CLIENTS, listen, NULL);
    now = 100;
    found = incidents = 0;
    for (int i = 0; i < CLIENTS; i++) {
        struct actor *actor = &actors[i];
        *actor = (struct actor){{i, PLAYER(i), "Ann", .sightings = {actor->sightings},
                                 .excused = {actor->excused}, .strays = {actor->strays},
                                 .notes = {actor->notes}, .pack = {actor->pack}},
                                .silent = true};
    }
    return 0;
}

static int end(void **state)
{
    (void)state;
    checker_destroy(checker);
    return 0;
}

/* By way of the bytes that a worker would send. */
static void observe(struct actor *actor)
{
    struct observation *head = &actor->head;
    head->time = now;
    head->heard_until = head->presence == PRESENCE_IN_WORLD     ? now - 3.5 - actor->lag
                        : head->presence == PRESENCE_LOGGED_OFF ? INFINITY
                                                                : -INFINITY;
    struct writer bytes = writer_growing(NULL);
    observation_write(head, &bytes);
    struct reader reader = reader_of(bytes.data, bytes.size);
    struct observation read;
    assert_true(observation_read(&read, &reader));
    checker_observe(checker, &read);
    assert_false(observation_read(&read, &reader));
    writer_release(&bytes);
    head->is_first = false;
    head->notes.count = head->teleports = 0;
    actor->silent = head->presence != PRESENCE_IN_WORLD;
}

static void pass(int seconds)
{
    for (int i = 0; i < seconds; i += 2) {
        now += 2;
        for (int client = 0; client < CLIENTS; client++)
            if (!actors[client].silent)
                observe(&actors[client]);
    }
}

static void show(int client, uint32_t guid, struct spot spot)
{
    actors[client].sightings[actors[client].head.sightings.count++] =
        (struct sighted_object){guid, spot, (float)now, .told_at = (float)now};
    note(client, (struct note){NOTE_NAMED, guid, .name = "Golem"});
}

static void teleport(int client, struct spot spot)
{
    actors[client].head.viewpoint.spot = spot;
    actors[client].head.teleports++;
    actors[client].head.teleported_at = now;
    actors[client].head.sightings.count = 0;
    note(client, (struct note){NOTE_SENT_TO, .other = spot.cell});
}

static void meet(void)
{
    log_in(0, TOWN);
    log_in(1, TOWN);
    show(0, PLAYER(1), TOWN);
    show(1, PLAYER(0), TOWN);
}

static void assert_one(enum cause cause, int client, uint32_t guid)
{
    assert_int_equal(found, 1);
    assert_string_equal(cause_table[last.cause].name, cause_table[cause].name);
    assert_int_equal(last.client, client);
    assert_int_equal(last.guid, guid);
}

TEST(what_a_neighbour_sees_must_have_been_created)
{
    meet();
    show(1, GOLEM, TOWN);
    pass(60);
    assert_one(CAUSE_SEEN_BY_NEIGHBOUR, 0, GOLEM);
    assert_int_equal(last.witness, 1);
    assert_non_null(strstr(last.detail, "\"Golem\" 0x80000001 at 0xA9B40025 [100 100]"));
}

TEST(nothing_is_owed_that_the_server_may_have_measured_as_too_far)
{
    meet();
    show(1, GOLEM, (struct spot){0xA9B40005, 12, 100});
    show(1, GOLEM + 1, (struct spot){0xA9B40100, 100, 100});
    pass(60);
    assert_int_equal(found, 0);
}

/* ACE measures when either changes cell, so any two points of their cells must be in range. */
TEST(whatever_is_owed_is_in_range_from_anywhere_in_both_cells)
{
    struct random random = {19};
    size_t owed = 0;
    for (int i = 0; i < 20000; i++) {
        struct spot spots[2][2];
        for (int who = 0; who < 2; who++) {
            uint32_t x = random_below(&random, 16);
            uint32_t y = random_below(&random, 8);
            for (int when = 0; when < 2; when++)
                spots[who][when] = (struct spot){
                    0xA9B40001 + (x / 8 << 24) + x % 8 * 8 + y,
                    ((float)(x % 8) + 0.999f * (float)random_unit(&random)) * LAND_CELL_METRES,
                    ((float)y + 0.999f * (float)random_unit(&random)) * LAND_CELL_METRES};
        }
        if (!viewpoint_is_owed(&(struct viewpoint){spots[0][0], .sees_outdoors = true},
                               spots[1][0]))
            continue;
        owed++;
        assert_true(spot_distance(spots[0][1], spots[1][1]) <= 112.5f);
    }
    assert_true(owed > 2000);
}

TEST(indoors_only_the_visible_list_is_owed)
{
    static const uint16_t visible[] = {0x101};
    log_in(0, (struct spot){0x01D90100, 10, 10});
    actors[0].head.viewpoint = (struct viewpoint){{0x01D90100, 10, 10}, false, 1, visible};
    log_in(1, (struct spot){0x01D90102, 20, 10});
    actors[1].head.viewpoint.sees_outdoors = false;
    show(1, GOLEM + 1, (struct spot){0x01D90102, 20, 10});
    show(1, GOLEM, (struct spot){0x01D90101, 15, 10});
    pass(60);
    assert_one(CAUSE_SEEN_BY_NEIGHBOUR, 0, GOLEM);
}

TEST(a_client_or_a_witness_that_is_behind_proves_nothing)
{
    meet();
    pass(40);
    for (int behind = 0; behind < 2; behind++) {
        show(1, GOLEM, TOWN);
        for (int i = 0; i < 14; i++) {
            pass(2);
            actors[behind].lag += 2;
        }
        actors[1].head.sightings.count--;
        note(behind, (struct note){NOTE_REMOVED, GOLEM, .name = ""});
        actors[behind].lag = 0;
        pass(10);
    }
    assert_int_equal(found, 0);
}

TEST(what_the_client_let_go_by_itself_is_not_the_servers_fault)
{
    meet();
    show(1, GOLEM, TOWN);
    actors[0].excused[actors[0].head.excused.count++] = GOLEM;
    actors[0].head.strays.count = 1;
    for (int i = 0; i < 30; i++) {
        actors[0].strays[0] = (struct stray){GOLEM, TOWN, .told_at = (float)now};
        pass(2);
    }
    assert_int_equal(found, 0);
}

TEST(a_fault_that_two_clients_meet_is_one_incident)
{
    meet();
    log_in(2, TOWN);
    show(2, PLAYER(0), TOWN);
    show(2, PLAYER(1), TOWN);
    pass(60);
    assert_int_equal(found, 2);
    assert_int_equal(incidents, 1);
    assert_int_equal(last.cause, CAUSE_BOT_IN_SIGHT);
    assert_false(last.is_known);
}

static void return_after(int seconds)
{
    meet();
    pass(10);
    teleport(1, VALE);
    actors[0].head.sightings.count = 0;
    pass(seconds);
    teleport(1, TOWN);
}

static void return_unseen_after(int seconds)
{
    return_after(seconds);
    show(1, PLAYER(0), TOWN);
    pass(20);
    assert_one(CAUSE_BOT_IN_SIGHT, 0, PLAYER(1));
}

TEST(a_return_just_after_the_expiry_is_marked_as_aces_race)
{
    return_unseen_after(28);
    assert_true(last.is_known);
}

TEST(the_mark_outlasts_a_short_parting)
{
    return_unseen_after(28);
    teleport(1, VALE);
    actors[1].head.sightings.count = 0;
    pass(10);
    teleport(1, TOWN);
    show(1, PLAYER(0), TOWN);
    pass(70);
    teleport(0, TOWN);
    pass(20);
    assert_true(found > 0 && last.is_known);
}

/* Client 1 comes in the race. Then one of the two leaves for long, and the other follows. */
static void part_after_the_race(int leaver)
{
    return_after(28);
    pass(2);
    teleport(leaver, VALE);
    pass(34);
    teleport(1 - leaver, VALE);
    show(1, PLAYER(0), VALE);
    pass(20);
    assert_one(CAUSE_BOT_IN_SIGHT, 0, PLAYER(1));
}

TEST(the_mark_outlasts_a_long_absence_of_the_one_that_had_stayed)
{
    part_after_the_race(0);
    assert_true(last.is_known);
}

TEST(it_does_not_outlast_one_of_the_newcomer)
{
    part_after_the_race(1);
    assert_false(last.is_known);
}

TEST(a_visit_between_two_observations_is_a_meeting)
{
    meet();
    teleport(1, VALE);
    actors[0].head.sightings.count = 0;
    pass(60);
    teleport(1, TOWN);
    now += 0.1;
    teleport(1, VALE);
    pass(28);
    teleport(1, TOWN);
    show(1, PLAYER(0), TOWN);
    pass(20);
    assert_one(CAUSE_BOT_IN_SIGHT, 0, PLAYER(1));
    assert_true(last.is_known);
}

TEST(a_later_return_is_not)
{
    return_unseen_after(34);
    assert_false(last.is_known);
}

static void remove_for_one(void)
{
    meet();
    show(0, GOLEM, TOWN);
    show(1, GOLEM, TOWN);
    pass(10);
    actors[1].head.sightings.count--;
    note(1, (struct note){NOTE_REMOVED, GOLEM, .name = ""});
}

TEST(what_was_removed_for_one_is_a_ghost_for_the_other)
{
    remove_for_one();
    pass(60);
    assert_one(CAUSE_REMOVED_FOR_OTHERS, 0, GOLEM);
}

static void remove_just_after_the_create(struct spot spot)
{
    meet();
    pass(10);
    show(0, GOLEM, spot);
    pass(2);
    note(1, (struct note){NOTE_REMOVED, GOLEM, .other = TOWN.cell, .name = ""});
    pass(60);
}

TEST(so_is_what_it_had_only_just_been_sent)
{
    remove_just_after_the_create(TOWN);
    assert_one(CAUSE_REMOVED_FOR_OTHERS, 0, GOLEM);
}

TEST(unless_that_is_elsewhere_and_may_be_its_return)
{
    remove_just_after_the_create((struct spot){TOWN.cell + 1, 100, 124});
    assert_int_equal(found, 0);
}

TEST(an_object_that_comes_back_under_its_guid_is_no_ghost)
{
    remove_for_one();
    pass(2);
    for (int client = 0; client < 2; client++) {
        actors[client].head.sightings.count = 1;
        show(client, GOLEM, TOWN);
    }
    pass(60);
    assert_int_equal(found, 0);
}

TEST(a_bot_that_has_logged_off_is_a_ghost)
{
    meet();
    pass(10);
    actors[1].head.presence = PRESENCE_LOGGED_OFF;
    pass(60);
    assert_one(CAUSE_LOGGED_OFF, 0, PLAYER(1));
}

TEST(one_that_has_only_lost_its_client_is_not)
{
    meet();
    pass(10);
    actors[1].head.presence = PRESENCE_LOST;
    pass(120);
    assert_int_equal(found, 0);
}

TEST(a_bot_that_is_elsewhere_is_a_ghost)
{
    meet();
    pass(10);
    teleport(1, VALE);
    pass(60);
    assert_one(CAUSE_MOVED_AWAY, 0, PLAYER(1));
}

static void leave_a_dungeon_unnoticed(int seconds_of_news)
{
    const struct spot vault = {0x01D90100, 10, 10};
    log_in(0, vault);
    log_in(1, vault);
    pass(10);
    show(0, PLAYER(1), vault);
    show(1, PLAYER(0), vault);
    pass(seconds_of_news);
    actors[0].sightings[0].told_at = (float)now;
    teleport(1, VALE);
    pass(60);
}

TEST(a_ghost_in_a_dungeon_is_of_aces_race_if_its_news_ended_at_the_first_sweep)
{
    leave_a_dungeon_unnoticed(4);
    assert_true(last.cause == CAUSE_MOVED_AWAY && last.is_known);
}

TEST(and_is_not_if_they_went_on)
{
    leave_a_dungeon_unnoticed(10);
    assert_true(last.cause == CAUSE_MOVED_AWAY && !last.is_known);
}

static void carry(int client, enum note_kind kind, uint32_t count)
{
    struct actor *actor = &actors[client];
    actor->pack[0] = (struct possession){SWORD, SWORD_CLASS, count};
    actor->head.pack.count = count > 0;
    if (count > 0)
        note(client, (struct note){kind, SWORD, SWORD_CLASS, count, .name = "Sword"});
}

static void relog(enum presence leaving, bool crash, uint32_t before, uint32_t after)
{
    log_in(0, TOWN);
    carry(0, NOTE_BROUGHT, before);
    pass(10);
    actors[0].head.presence = leaving;
    pass(2);
    if (crash)
        checker_note_outage(checker, now);
    pass(10);
    log_in(0, TOWN);
    carry(0, NOTE_BROUGHT, after);
    pass(10);
}

TEST(a_pack_must_be_the_same_after_a_relog)
{
    static const struct {
        enum presence leaving;
        bool crash;
        uint32_t before, after;
        enum cause cause;
    } cases[] = {
        {PRESENCE_LOGGED_OFF, false, 5, 5, CAUSE_COUNT},
        {PRESENCE_LOGGED_OFF, false, 1, 0, CAUSE_LESS_AFTER_RELOG},
        {PRESENCE_LOGGED_OFF, false, 5, 4, CAUSE_LESS_AFTER_RELOG},
        {PRESENCE_LOGGED_OFF, false, 5, 6, CAUSE_MORE_AFTER_RELOG},
        {PRESENCE_LOGGED_OFF, false, 0, 1, CAUSE_MORE_AFTER_RELOG},
        {PRESENCE_LOGGED_OFF, true, 1, 0, CAUSE_LAST_SAVE},
        {PRESENCE_LOST, false, 1, 0, CAUSE_COUNT},
        {PRESENCE_LOST, true, 0, 1, CAUSE_LAST_SAVE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        end(NULL);
        begin(NULL);
        relog(cases[i].leaving, cases[i].crash, cases[i].before, cases[i].after);
        if (cases[i].cause == CAUSE_COUNT)
            assert_int_equal(found, 0);
        else
            assert_one(cases[i].cause, 0, SWORD);
    }
}

/* The giver's observations reach the checker that much later than the receiver's. */
static void hand_over(uint32_t kept, uint32_t received, int delay)
{
    meet();
    carry(0, NOTE_BROUGHT, 5);
    pass(10);
    carry(0, NOTE_RECEIVED, kept);
    note(0, (struct note){NOTE_HANDED, SWORD, SWORD_CLASS, 5, PLAYER(1), .name = "Sword"});
    carry(1, NOTE_RECEIVED, received);
    actors[0].silent = true;
    pass(delay);
    actors[0].silent = false;
    pass(20);
}

TEST(a_handover_must_arrive_whole_and_once_whichever_end_is_heard_first)
{
    static const struct {
        uint32_t kept, received;
        enum cause cause;
    } cases[] = {{0, 5, CAUSE_COUNT},
                 {0, 0, CAUSE_LESS_AFTER_HANDOVER},
                 {0, 4, CAUSE_LESS_AFTER_HANDOVER},
                 {0, 6, CAUSE_MORE_AFTER_HANDOVER},
                 {5, 5, CAUSE_IN_TWO_PACKS}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        end(NULL);
        begin(NULL);
        hand_over(cases[i / 2].kept, cases[i / 2].received, i % 2 ? 40 : 0);
        if (cases[i / 2].cause == CAUSE_COUNT)
            assert_int_equal(found, 0);
        else
            assert_one(cases[i / 2].cause, 1, SWORD);
    }
}

TEST(it_holds_no_more_after_eight_hours_than_after_one)
{
    meet();
    int64_t after_one = 0;
    for (uint32_t lap = 0; lap < 8 * 360; lap++) {
        for (int client = 0; client < 2; client++) {
            struct spot spot = {(0x1000 + 3 * lap) << 16 | 0x25, 100, 100};
            teleport(client, spot);
            show(client, PLAYER(1 - client), spot);
            show(client, GOLEM + 1000 + lap, spot);
            struct possession item = {0x90000000 + 2 * lap + (uint32_t)client, SWORD_CLASS, 1};
            actors[client].pack[0] = item;
            actors[client].head.pack.count = 1;
            note(client, (struct note){NOTE_RECEIVED, item.guid, SWORD_CLASS, 1, .name = "Sword"});
        }
        pass(10);
        after_one = lap < 360 ? MAX(after_one, checker_held_bytes(checker)) : after_one;
        assert_true(checker_held_bytes(checker) <= after_one);
    }
    assert_int_equal(found, 0);
    assert_true(checker_take_coverage(checker).comparisons > 8 * 3600);
}

/* Against Garwood's exact bounds. */
TEST(a_count_has_its_interval)
{
    assert_near(count_interval_of(0).low, 0, 0);
    assert_near(count_interval_of(0).high, 3.689, 0.03);
    assert_near(count_interval_of(10).low, 4.795, 0.02);
    assert_near(count_interval_of(10).high, 18.39, 0.02);
}

TEST(the_verdict_needs_evidence_and_spares_a_known_fault_unless_it_is_required)
{
    static const char *const required[] = {VERDICT_WORLD_CONSISTENT};
    struct anomaly_group groups[] = {{ANOMALY_ROLLED_BACK, .count = 1, .detail = ""},
                                     {ANOMALY_GHOST, .known = true, .count = 1, .detail = ""},
                                     {ANOMALY_GHOST, .count = 1, .detail = "the new one"}};
    struct record record = {.anomalies = {groups}, .coverage = {.client_seconds = 60}};
    assert_int_equal(consistency_judge(&record).outcome, OUTCOME_INCONCLUSIVE);
    record.coverage.comparisons = 1;
    record.anomalies.count = 1;
    assert_int_equal(consistency_judge(&record).outcome, OUTCOME_PASS);
    record.anomalies.count = 3;
    assert_int_equal(consistency_judge(&record).outcome, OUTCOME_FAIL);
    assert_non_null(strstr(consistency_judge(&record).detail, "the new one"));
    record.anomalies.count = 2;
    assert_int_equal(consistency_judge(&record).outcome, OUTCOME_INCONCLUSIVE);
    record.run.description = (struct run_description){.required = required, .required_count = 1};
    assert_int_equal(consistency_judge(&record).outcome, OUTCOME_FAIL);
}

#define CHECK(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHECK(what_a_neighbour_sees_must_have_been_created),
        CHECK(nothing_is_owed_that_the_server_may_have_measured_as_too_far),
        CHECK(whatever_is_owed_is_in_range_from_anywhere_in_both_cells),
        CHECK(indoors_only_the_visible_list_is_owed),
        CHECK(a_client_or_a_witness_that_is_behind_proves_nothing),
        CHECK(what_the_client_let_go_by_itself_is_not_the_servers_fault),
        CHECK(a_fault_that_two_clients_meet_is_one_incident),
        CHECK(a_return_just_after_the_expiry_is_marked_as_aces_race),
        CHECK(the_mark_outlasts_a_short_parting),
        CHECK(the_mark_outlasts_a_long_absence_of_the_one_that_had_stayed),
        CHECK(it_does_not_outlast_one_of_the_newcomer),
        CHECK(a_visit_between_two_observations_is_a_meeting),
        CHECK(a_later_return_is_not),
        CHECK(what_was_removed_for_one_is_a_ghost_for_the_other),
        CHECK(so_is_what_it_had_only_just_been_sent),
        CHECK(unless_that_is_elsewhere_and_may_be_its_return),
        CHECK(an_object_that_comes_back_under_its_guid_is_no_ghost),
        CHECK(a_bot_that_has_logged_off_is_a_ghost),
        CHECK(one_that_has_only_lost_its_client_is_not),
        CHECK(a_bot_that_is_elsewhere_is_a_ghost),
        CHECK(a_ghost_in_a_dungeon_is_of_aces_race_if_its_news_ended_at_the_first_sweep),
        CHECK(and_is_not_if_they_went_on),
        CHECK(a_pack_must_be_the_same_after_a_relog),
        CHECK(a_handover_must_arrive_whole_and_once_whichever_end_is_heard_first),
        CHECK(it_holds_no_more_after_eight_hours_than_after_one),
        CHECK(a_count_has_its_interval),
        CHECK(the_verdict_needs_evidence_and_spares_a_known_fault_unless_it_is_required),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
