/* What a client records of scripted messages, as the checker judges it. */
#include "support/test.h"

#include "checker/checker.h"
#include "support/mock_server.h"
#include "support/specimens.h"

#define PARTNER 0x50000002U
#define MONSTER 0x80000001U
#define VENDOR  0x80000002U
#define ITEM    0x80000100U
#define COINS   0x80000101U

static struct mock_server *server;
static struct checker *checker;
static size_t found;
static struct anomaly last;
static uint16_t stamp;
static struct spot partner_spot;
static const struct item goods = {ITEM, .amount = 1};

static void listen(void *context, const struct anomaly *anomaly)
{
    (void)context;
    found++;
    last = *anomaly;
}

static void observed(const struct observation *observation)
{
    checker_observe(checker, observation);
}

/* The server answers pings meanwhile. The partner hears all, and holds none but these two. */
static void pass(int seconds)
{
    for (int i = 0; i < 5 * seconds; i++) {
        mock_server_run(server, 0.2);
        SAY(server, MESSAGE_PING_RESPONSE);
    }
    uint32_t held[] = {MOCK_PLAYER, VENDOR};
    checker_observe(
        checker, &(struct observation){1, PARTNER, .time = server->now, .heard_until = server->now,
                                       .viewpoint = {partner_spot, .sees_outdoors = true},
                                       .excused = {held, COUNT_OF(held)}});
}

static void show_own_position(uint16_t teleports)
{
    SAY(server, MESSAGE_UPDATE_POSITION,
        .position = {MOCK_PLAYER, server->world->start, .position_stamp = ++stamp,
                     .teleport_stamp = teleports});
}

static int enter_world(void **state)
{
    (void)state;
    checker = checker_create(2, listen, NULL);
    found = stamp = 0;
    partner_spot = (struct spot){.cell = 0x10100001}; /* far away */
    mock_server_connect(server);
    mock_server_admit(server);
    mock_server_embody(server, server->world->start);
    show_own_position(0);
    pass(5);
    return 0;
}

static int hang_up(void **state)
{
    (void)state;
    mock_server_hang_up(server);
    checker_destroy(checker);
    return 0;
}

static void assert_one(enum cause cause, uint32_t guid)
{
    pass(10);
    assert_int_equal(found, 1);
    assert_string_equal(cause_table[last.cause].name, cause_table[cause].name);
    assert_int_equal(last.guid, guid);
    found = 0;
}

static void assert_none(void)
{
    pass(10);
    assert_int_equal(found, 0);
}

static void create(enum weenie_kind kind, uint32_t guid)
{
    struct message message =
        specimen_create(specimen_weenie(server->world, kind), guid, server->world->start);
    message.object.weenie.flags |= kind == WEENIE_MONSTER ? DESCRIPTION_ATTACKABLE : 0;
    message.object.weenie.item_type |= kind == WEENIE_MONSTER ? ITEM_CREATURE : 0;
    speaker_send(&server->speaker, &message);
    mock_server_run(server, 0.2);
}

static void move_monster(uint32_t cell)
{
    struct position position = {cell, server->world->start.frame};
    stamp++;
    SAY(server, MESSAGE_UPDATE_POSITION,
        .position = {MONSTER, position, .position_stamp = stamp, .teleport_stamp = stamp});
}

static void keep_moving(uint32_t cell, int seconds)
{
    for (int i = 0; i < seconds; i++) {
        move_monster(cell);
        pass(1);
    }
}

#define HERE     (server->world->start.cell)
#define FAR_AWAY 0x30320025U

TEST(updates_that_overtake_their_create_are_harmless)
{
    keep_moving(HERE, 2);
    create(WEENIE_MONSTER, MONSTER);
    keep_moving(HERE, 10);
    assert_none();
}

TEST(updates_without_a_create_show_an_invisible_object_if_it_is_in_sight)
{
    keep_moving(HERE + 0x02000000, 12);
    assert_none();
    keep_moving(HERE, 12);
    assert_one(CAUSE_NEWS_OF_UNKNOWN, MONSTER);
}

/* ACE gives a player that turns to face its own spot a rotation of NaN. */
TEST(a_create_that_the_client_skipped_was_sent_all_the_same)
{
    struct position position = server->world->start;
    position.frame.rotation.w = NAN;
    struct message message =
        specimen_create(specimen_weenie(server->world, WEENIE_MONSTER), MONSTER, position);
    speaker_send(&server->speaker, &message);
    keep_moving(HERE, 12);
    assert_none();
}

TEST(a_server_that_does_not_answer_is_not_judged)
{
    for (int i = 0; i < 15; i++) {
        move_monster(HERE);
        mock_server_run(server, 1);
    }
    assert_int_equal(found, 0);
}

static void strike(bool shows_swing)
{
    for (int i = 0; i < 12; i++) {
        if (shows_swing)
            SAY(server, MESSAGE_UPDATE_MOTION,
                .motion = {MONSTER, .movement = {MOVEMENT_TURN_TO_OBJECT, .target = MOCK_PLAYER}});
        SAY(server, MESSAGE_YOU_WERE_HIT, .blow.name = "Olthoi");
        pass(1);
    }
}

TEST(an_unknown_attacker_is_named_unless_it_is_meant_to_be_unseen)
{
    strike(false);
    assert_none();
    strike(true);
    assert_one(CAUSE_STRUCK_BY_UNKNOWN, MONSTER);
    assert_non_null(strstr(last.detail, "\"Olthoi\""));
}

/* The server's own deadline had not passed, and the news of the return was held up. */
TEST(what_expired_while_the_link_stalled_is_not_the_servers_fault)
{
    create(WEENIE_MONSTER, MONSTER);
    move_monster(FAR_AWAY);
    pass(23);
    mock_server_run(server, 6);
    assert_null(object_table_find(client_objects(server->client), MONSTER));
    keep_moving(HERE, 60);
    assert_none();
}

TEST(what_returns_well_after_its_expiry_must_be_created_again)
{
    create(WEENIE_MONSTER, MONSTER);
    move_monster(FAR_AWAY);
    pass(32);
    keep_moving(HERE, 12);
    assert_one(CAUSE_NEWS_OF_UNKNOWN, MONSTER);
}

/* The server's 25 s begin again at a meeting, however short. */
TEST(a_meeting_between_two_liveness_passes_keeps_an_object)
{
    create(WEENIE_MONSTER, MONSTER);
    move_monster(FAR_AWAY);
    pass(20);
    move_monster(HERE);
    move_monster(FAR_AWAY);
    pass(20);
    assert_non_null(object_table_find(client_objects(server->client), MONSTER));
}

/* The partner, who lacks the monster, comes to where it was last said to be. */
static void drag_monster(float metres)
{
    create(WEENIE_MONSTER, MONSTER);
    create(WEENIE_MONSTER, PARTNER);
    create(WEENIE_VENDOR, VENDOR);
    SAY(server, MESSAGE_UPDATE_MOTION,
        .motion = {MONSTER, .movement_stamp = ++stamp, .movement.target = VENDOR});
    struct position fled = server->world->start;
    fled.frame.origin.x += metres;
    SAY(server, MESSAGE_UPDATE_POSITION, .position = {VENDOR, fled, .position_stamp = ++stamp});
    partner_spot = spot_of(&server->world->start);
    for (int i = 0; i < 6; i++)
        pass(2);
}

TEST(a_monster_in_melee_is_where_it_was_said_to_be_while_its_target_stays)
{
    drag_monster(2);
    assert_one(CAUSE_SEEN_BY_NEIGHBOUR, MONSTER);
}

TEST(once_its_target_has_dragged_it_off_its_place_is_unknown_until_it_is_told)
{
    drag_monster(12);
    assert_int_equal(found, 0);
    keep_moving(HERE, 12);
    assert_one(CAUSE_SEEN_BY_NEIGHBOUR, MONSTER);
}

TEST(a_slain_monster_must_go)
{
    create(WEENIE_MONSTER, MONSTER);
    SAY(server, MESSAGE_UPDATE_MOTION,
        .motion = {MONSTER, 0, 1, .movement.state.forward = {MOTION_DEAD, 1}});
    assert_none();
    pass(15);
    assert_one(CAUSE_SLAIN, MONSTER);
}

/* ACE gives the position a second time when it has placed the player. */
static void teleport(uint16_t number, bool places)
{
    SAY(server, MESSAGE_PLAYER_TELEPORT, .teleport_stamp = number);
    for (int i = 0; i <= places; i++)
        show_own_position(number);
    pass(1);
    SAY(server, MESSAGE_SET_STATE, .state = {MOCK_PLAYER, STATE_GRAVITY, 0, ++stamp});
}

static void create_after_removal(int seconds_after_teleport)
{
    create(WEENIE_MONSTER, MONSTER);
    teleport(1, true);
    show_own_position(1);
    pass(seconds_after_teleport);
    SAY(server, MESSAGE_DELETE_OBJECT, .removal.guid = MONSTER);
    struct note removed = {NOTE_REMOVED, MONSTER, .after = server->now - 3, .time = server->now};
    mock_server_run(server, 0.5);
    create(WEENIE_MONSTER, MONSTER);
    checker_observe(checker,
                    &(struct observation){1, PARTNER, .time = server->now,
                                          .heard_until = server->now, .notes = {&removed, 1}});
}

TEST(a_create_that_a_teleport_put_off_until_after_the_removal_leaves_a_ghost)
{
    create_after_removal(0);
    assert_one(CAUSE_REMOVED_FOR_OTHERS, MONSTER);
    assert_true(last.is_known);
}

TEST(at_other_times_it_brings_the_object_back)
{
    create_after_removal(3);
    assert_none();
}

static void assert_left_in_no_landblock(void)
{
    mock_server_run(server, 5);
    assert_int_equal(client_state(server->client), CLIENT_OFFLINE);
    assert_int_equal(server->cause, LOGIN_NO_LANDBLOCK);
    assert_int_equal(found, 1);
    assert_true(last.cause == CAUSE_NO_LANDBLOCK && last.is_known);
}

TEST(a_player_whose_position_is_never_echoed_is_in_no_landblock_and_shows_nothing_else)
{
    teleport(1, true);
    pass(9);
    show_own_position(1);
    pass(30);
    teleport(2, true);
    keep_moving(HERE, 14);
    assert_int_equal(client_state(server->client), CLIENT_IN_WORLD);
    pass(4);
    assert_left_in_no_landblock();
}

/* A server whose ticks take seconds echoes no position. */
TEST(a_player_that_still_ages_is_in_its_landblock)
{
    teleport(1, true);
    pass(8);
    SAY(server, MESSAGE_OWN_INTEGER, .property.property = {PROPERTY_KEY_AGE, .integer = 9});
    pass(30);
    assert_int_equal(client_state(server->client), CLIENT_IN_WORLD);
}

TEST(a_teleport_that_places_nobody_is_no_arrival)
{
    teleport(1, true);
    uint32_t arrivals = client_arrival(server->client)->count;
    teleport(2, false);
    assert_int_equal(client_arrival(server->client)->count, arrivals);
    assert_left_in_no_landblock();
}

static void receive(uint32_t guid, uint16_t count)
{
    struct message message =
        specimen_create(specimen_weenie(server->world, WEENIE_ITEM), guid, server->world->start);
    struct weenie_description *weenie = &message.object.weenie;
    message.object.physics.fields &= ~(uint32_t)PHYSICS_HAS_POSITION;
    weenie->fields |= WEENIE_HAS_CONTAINER | WEENIE_HAS_STACK_SIZE | WEENIE_HAS_VALUE;
    weenie->container = MOCK_PLAYER;
    weenie->stack_size = count;
    weenie->value = 100;
    weenie->item_type = ITEM_FOOD;
    weenie->class_id = guid >= COINS ? COIN_CLASS : 1000;
    speaker_send(&server->speaker, &message);
}

static void announce_coins(int64_t coins)
{
    SAY(server, MESSAGE_OWN_INTEGER, .property.property = {20, .integer = coins});
}

TEST(what_is_used_up_is_not_lost)
{
    receive(ITEM, 5);
    SAY(server, MESSAGE_STACK_SIZE, .stack = {0, ITEM, 4, 80});
    SAY(server, MESSAGE_INVENTORY_REMOVE, .guid = ITEM);
    assert_none();
}

TEST(a_gift_must_arrive)
{
    receive(ITEM, 5);
    SAY(server, MESSAGE_INVENTORY_REMOVE, .guid = ITEM);
    SAY(server, MESSAGE_ITEM_CONTAINED, .item = {ITEM, PARTNER});
    assert_one(CAUSE_LESS_AFTER_HANDOVER, ITEM);
    assert_int_equal(last.client, 1);
}

static void offer_and_lose(bool accepted)
{
    receive(ITEM, 5);
    SAY(server, MESSAGE_REGISTER_TRADE, .trade_opening.partner = PARTNER);
    SAY(server, MESSAGE_ADD_TO_TRADE, .trade_addition = {.item = ITEM, .side = TRADE_SIDE_OWN});
    SAY(server, MESSAGE_ACCEPT_TRADE, .guid = MOCK_PLAYER);
    if (accepted)
        SAY(server, MESSAGE_ACCEPT_TRADE, .guid = PARTNER);
    SAY(server, MESSAGE_DELETE_OBJECT, .removal = {ITEM});
    SAY(server, MESSAGE_CLOSE_TRADE);
}

TEST(a_traded_item_must_arrive_once_both_have_accepted)
{
    offer_and_lose(false);
    assert_none();
    offer_and_lose(true);
    assert_one(CAUSE_LESS_AFTER_HANDOVER, ITEM);
}

TEST(a_dropped_item_must_land)
{
    receive(ITEM, 1);
    SAY(server, MESSAGE_ITEM_DROPPED, .guid = ITEM);
    create(WEENIE_ITEM, ITEM);
    assert_none();
    receive(ITEM, 1);
    SAY(server, MESSAGE_ITEM_DROPPED, .guid = ITEM);
    assert_one(CAUSE_NEVER_LANDED, ITEM);
}

TEST(coins_must_reach_the_servers_own_count)
{
    announce_coins(50);
    receive(COINS, 50);
    assert_none();
    SAY(server, MESSAGE_STACK_SIZE, .stack = {0, COINS, 20, 20});
    announce_coins(30);
    assert_one(CAUSE_FEWER_COINS, 0);
    SAY(server, MESSAGE_STACK_SIZE, .stack = {0, COINS, 19, 19});
    announce_coins(29);
    assert_none();
    receive(COINS + 1, 50);
    announce_coins(39);
    assert_one(CAUSE_MORE_COINS, 0);
}

static void visit_vendor(void)
{
    struct listed_ware ware = {
        ITEM, -1, {.name = "Bread", .class_id = 1000, .item_type = ITEM_FOOD}};
    create(WEENIE_TOWNSPERSON, VENDOR);
    SAY(server, MESSAGE_APPROACH_VENDOR,
        .vendor = {VENDOR,
                   {ITEM_FOOD, .buying_rate = 0.5f, .selling_rate = 2},
                   .count = 1,
                   .wares = &ware});
}

static void sell_for(uint16_t coins)
{
    receive(ITEM, 1);
    assert_int_not_equal(
        client_request(server->client,
                       &(struct request){REQUEST_SELL, VENDOR, .goods = &goods, .goods_count = 1}),
        0);
    pass(1);
    SAY(server, MESSAGE_ITEM_CONTAINED, .item = {ITEM, VENDOR});
    receive(COINS + ++stamp, coins);
    SAY(server, MESSAGE_USE_DONE);
}

TEST(a_sale_must_be_paid_in_full)
{
    visit_vendor();
    sell_for(50);
    assert_none();
    sell_for(49);
    assert_one(CAUSE_NOT_PAID, ITEM);
}

static void buy(uint32_t coins_left, bool delivered)
{
    assert_int_not_equal(
        client_request(server->client,
                       &(struct request){REQUEST_BUY, VENDOR, .goods = &goods, .goods_count = 1}),
        0);
    pass(1);
    SAY(server, MESSAGE_STACK_SIZE, .stack = {0, COINS, coins_left, coins_left});
    announce_coins(coins_left);
    SAY(server, MESSAGE_USE_DONE);
    if (delivered)
        receive(ITEM - 1, 1);
}

TEST(a_purchase_that_is_paid_for_must_come)
{
    visit_vendor();
    receive(COINS, 50);
    announce_coins(50);
    buy(50, false);
    assert_none();
    buy(40, true);
    assert_none();
    buy(30, false);
    assert_one(CAUSE_NOT_DELIVERED, ITEM);
}

#define CHECK(name) cmocka_unit_test_setup_teardown(name, enter_world, hang_up)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHECK(updates_that_overtake_their_create_are_harmless),
        CHECK(updates_without_a_create_show_an_invisible_object_if_it_is_in_sight),
        CHECK(a_create_that_the_client_skipped_was_sent_all_the_same),
        CHECK(a_server_that_does_not_answer_is_not_judged),
        CHECK(an_unknown_attacker_is_named_unless_it_is_meant_to_be_unseen),
        CHECK(what_expired_while_the_link_stalled_is_not_the_servers_fault),
        CHECK(what_returns_well_after_its_expiry_must_be_created_again),
        CHECK(a_meeting_between_two_liveness_passes_keeps_an_object),
        CHECK(a_monster_in_melee_is_where_it_was_said_to_be_while_its_target_stays),
        CHECK(once_its_target_has_dragged_it_off_its_place_is_unknown_until_it_is_told),
        CHECK(a_slain_monster_must_go),
        CHECK(a_create_that_a_teleport_put_off_until_after_the_removal_leaves_a_ghost),
        CHECK(at_other_times_it_brings_the_object_back),
        CHECK(a_player_whose_position_is_never_echoed_is_in_no_landblock_and_shows_nothing_else),
        CHECK(a_player_that_still_ages_is_in_its_landblock),
        CHECK(a_teleport_that_places_nobody_is_no_arrival),
        CHECK(what_is_used_up_is_not_lost),
        CHECK(a_gift_must_arrive),
        CHECK(a_traded_item_must_arrive_once_both_have_accepted),
        CHECK(a_dropped_item_must_land),
        CHECK(coins_must_reach_the_servers_own_count),
        CHECK(a_sale_must_be_paid_in_full),
        CHECK(a_purchase_that_is_paid_for_must_come),
    };
    server = mock_server_create(false);
    server->observed = observed;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    mock_server_destroy(server);
    return failed;
}
