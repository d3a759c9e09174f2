/* What a whole client makes of the server's news of its player. player_ace_test.c has the truth. */
#include "support/test.h"

#include "support/mock_server.h"
#include "support/specimens.h"

#define ITEM    0x80000001U
#define CHEST   0x70000002U
#define PARTNER 0x50000002U

#define COUNT(counter) mock_server_count(server, COUNTER_##counter)

enum {
    STRENGTH_ID = 1,
    ENDURANCE_ID = 2,
    MAXIMUM_HEALTH_ID = 1,
    LEVEL_KEY = 25,
};

static struct mock_server *server;
static const struct player *player;

/* Every attribute is 50, and the generated world's health is half of endurance. */
static int enter_world(void **state)
{
    (void)state;
    static const struct aptitude run = {SKILL_RUN, .ranks = 5, .state = SKILL_TRAINED};
    struct player_description description = {
        .properties[PROPERTY_INTEGER] = {1, &(struct property){LEVEL_KEY, .integer = 3}},
        .vitals = {{.ranks = 15, .current = 30}, {.current = 50}, {.current = 50}},
        .skill_count = 1,
        .skills = &run,
        .spells = {2, (struct layered_spell[]){{9, 0}, {4, 0}}},
    };
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++)
        description.attributes[i] = (struct aptitude){.base = 40, .ranks = 10};
    mock_server_connect(server);
    mock_server_admit(server);
    SAY(server, MESSAGE_PLAYER_DESCRIPTION, .player = description);
    mock_server_embody(server, server->world->start);
    player = client_model(server->client);
    return 0;
}

/* Hanging up checks that the ledger is back at zero. */
static int hang_up(void **state)
{
    (void)state;
    mock_server_hang_up(server);
    assert_null(client_model(server->client));
    return 0;
}

static struct player_event take(enum player_event_kind kind)
{
    struct player_event event;
    assert_true(client_take_event(server->client, PLAYER_EVENT_ANY, &event));
    assert_string_equal(player_event_name(event.kind), player_event_name(kind));
    return event;
}

static void assert_no_event(void)
{
    assert_false(client_take_event(server->client, PLAYER_EVENT_ANY, &(struct player_event){0}));
}

static void enchant(struct enchantment enchantment)
{
    SAY(server, MESSAGE_ENCHANTMENT, .enchantment = enchantment);
}

static struct enchantment adding(uint16_t spell, uint32_t target, uint32_t key, float amount)
{
    return (struct enchantment){{spell, 1},
                                .category = (uint16_t)(target << 8 | key),
                                .power = (uint32_t)fabsf(amount),
                                .caster = PARTNER,
                                .duration = 60,
                                .flags = target | ENCHANTS_BY_SUM,
                                .key = key,
                                .amount = amount};
}

TEST(the_description_and_its_updates_give_the_character)
{
    assert_int_equal(player->properties.level, 3);
    assert_int_equal(player_vital(player, VITAL_HEALTH), 30);
    assert_int_equal(player_maximum_vital(player, VITAL_HEALTH), 25 + 15);
    assert_int_equal(player_skill(player, SKILL_RUN), 50 + 5);
    assert_int_equal(player_skill(player, SKILL_JUMP), 0);
    assert_no_event();

    SAY(server, MESSAGE_OWN_ATTRIBUTE, .ability.ability = {ENDURANCE_ID, 21, 40});
    SAY(server, MESSAGE_OWN_VITAL_LEVEL, .ability.ability = {VITAL_LEVEL_HEALTH, .current = 7});
    SAY(server, MESSAGE_OWN_INTEGER, .property.property = {LEVEL_KEY, .integer = 4});
    SAY(server, MESSAGE_PUBLIC_INTEGER, .property = {0, PARTNER, {LEVEL_KEY, .integer = 90}});
    assert_int_equal(player_vital(player, VITAL_HEALTH), 7);
    assert_int_equal(player_maximum_vital(player, VITAL_HEALTH), 31 + 15);
    assert_int_equal(take(PLAYER_EVENT_LEVEL_GAINED).number, 4);
    assert_no_event();
}

TEST(spells_are_learned_once_and_can_be_forgotten)
{
    SAY(server, MESSAGE_UPDATE_SPELL, .spell.id = 6);
    SAY(server, MESSAGE_UPDATE_SPELL, .spell.id = 6);
    SAY(server, MESSAGE_REMOVE_SPELL, .spell.id = 4);
    SAY(server, MESSAGE_REMOVE_SPELL, .spell.id = 5);
    for (uint32_t spell = 0; spell < 12; spell++)
        assert_int_equal(player_knows_spell(player, spell), spell == 6 || spell == 9);
    assert_int_equal(take(PLAYER_EVENT_SPELL_LEARNED).number, 6);
    assert_no_event();
    assert_int_equal(COUNT(PLAYER_ENTRIES), 2);
}

TEST(only_the_strongest_enchantment_of_a_category_counts_until_it_ends)
{
    enchant(adding(1, ENCHANTS_ATTRIBUTE, ENDURANCE_ID, 30));
    enchant(adding(2, ENCHANTS_ATTRIBUTE, ENDURANCE_ID, 10));
    enchant(adding(3, ENCHANTS_VITAL, MAXIMUM_HEALTH_ID, 5));
    enchant((struct enchantment){{4, 1}, .caster = 0}); /* as @buff sends ahead of the true one */
    assert_int_equal(player_attribute(player, ATTRIBUTE_ENDURANCE), 80);
    assert_int_equal(player_attribute(player, ATTRIBUTE_STRENGTH), 50);
    assert_int_equal(player_maximum_vital(player, VITAL_HEALTH), 40 + 15 + 5);
    for (uint32_t spell = 1; spell <= 3; spell++)
        assert_int_equal(take(PLAYER_EVENT_ENCHANTMENT_BEGAN).number, spell);

    mock_server_run(server, 1);
    enchant(adding(2, ENCHANTS_ATTRIBUTE, ENDURANCE_ID, 10));
    assert_near(player_enchantment(player, 2)->ends, 61, 1e-9);
    SAY(server, MESSAGE_REMOVE_ENCHANTMENT, .spell = {1, 1});
    assert_int_equal(player_attribute(player, ATTRIBUTE_ENDURANCE), 60);
    assert_int_equal(take(PLAYER_EVENT_ENCHANTMENT_ENDED).number, 1);
    assert_no_event();
}

TEST(death_ends_spells_but_not_its_own_penalty_nor_an_items_spell)
{
    struct enchantment of_item = adding(2, ENCHANTS_ATTRIBUTE, STRENGTH_ID, 10);
    of_item.duration = -1;
    enchant(of_item);
    enchant(adding(1, ENCHANTS_SKILL, SKILL_RUN, 30));
    enchant((struct enchantment){
        {SPELL_VITAE, 0}, .caster = MOCK_PLAYER, .duration = -1, .amount = 0.8f});
    SAY(server, MESSAGE_ENCHANTMENTS_PURGED);
    assert_null(player_enchantment(player, 1));
    assert_int_equal(player_attribute(player, ATTRIBUTE_STRENGTH), 60);
    assert_int_equal(player_skill(player, SKILL_RUN), 44);
    assert_int_equal(player_maximum_vital(player, VITAL_HEALTH), 32);
    SAY(server, MESSAGE_DISPEL_ENCHANTMENT, .spell = {SPELL_VITAE, 1});
    assert_int_equal(player_skill(player, SKILL_RUN), 55);
}

static float metres_run_in_a_second(void)
{
    mock_server_run(server, 0);
    struct position from = client_status(server->client).position;
    client_press(server->client, (struct keys){.forward = true});
    mock_server_run(server, 1);
    struct position to = client_status(server->client).position;
    return position_distance(&from, &to);
}

TEST(an_enchantment_changes_how_fast_the_player_runs)
{
    float plain = metres_run_in_a_second();
    hang_up(NULL);
    enter_world(NULL);
    enchant(adding(1, ENCHANTS_SKILL, SKILL_RUN, 50));
    assert_near(metres_run_in_a_second() / plain, 1.22, 0.03);
}

TEST(a_forced_position_wins_over_a_run_and_a_jump)
{
    struct position forced = client_status(server->client).position;
    metres_run_in_a_second();
    assert_true(client_request(server->client, &(struct request){REQUEST_JUMP, .power = 1}));
    client_press(server->client, (struct keys){0});
    mock_server_run(server, 0.1);
    struct position own = client_status(server->client).position;
    SAY(server, MESSAGE_UPDATE_POSITION,
        .position = {MOCK_PLAYER, forced, true, .position_stamp = 1, .force_position_stamp = 1});

    /* The echo of a report that was already on its way changes nothing. */
    SAY(server, MESSAGE_UPDATE_POSITION,
        .position = {MOCK_PLAYER, own, true, .position_stamp = 2, .force_position_stamp = 1});
    for (int i = 0; i < 10; i++) {
        mock_server_run(server, 0.2);
        own = client_status(server->client).position;
        assert_near(position_distance(&own, &forced), 0, 0.1);
        assert_near(position_distance(&client_player(server->client)->position, &forced), 0, 0.1);
    }
}

static void create_item(uint32_t guid, uint32_t container, uint16_t count)
{
    struct position place = container ? (struct position){0} : server->world->start;
    struct message create =
        specimen_create(specimen_weenie(server->world, WEENIE_ITEM), guid, place);
    create.object.weenie.name = "Arrow";
    create.object.weenie.fields |= WEENIE_HAS_STACK_SIZE;
    create.object.weenie.container = container;
    create.object.weenie.stack_size = count;
    speaker_send(&server->speaker, &create);
}

static uint32_t count_carried(void)
{
    uint32_t count = 0;
    const struct object *item;
    for (size_t cursor = 0; (item = player_next_item(player, &cursor));)
        count += item->stack_size;
    return count;
}

TEST(items_arrive_and_leave_by_every_route)
{
    create_item(ITEM, 0, 10);
    assert_int_equal(count_carried(), 0);
    SAY(server, MESSAGE_ITEM_CONTAINED, .item = {ITEM, MOCK_PLAYER});
    assert_int_equal(take(PLAYER_EVENT_ITEM_ARRIVED).number, 10);
    SAY(server, MESSAGE_ITEM_WIELDED, .item = {ITEM, .location = 0x800000});
    create_item(ITEM, MOCK_PLAYER, 10);
    assert_no_event();
    SAY(server, MESSAGE_STACK_SIZE, .stack = {0, ITEM, 7, 7});
    assert_int_equal(take(PLAYER_EVENT_ITEM_LEFT).number, 3);
    assert_int_equal(count_carried(), 7);

    const struct message departures[] = {
        {MESSAGE_ITEM_DROPPED, .guid = ITEM},
        {MESSAGE_ITEM_CONTAINED, .item = {ITEM, PARTNER}},
        {MESSAGE_INVENTORY_REMOVE, .guid = ITEM},
        {MESSAGE_DELETE_OBJECT, .removal = {.guid = ITEM}},
    };
    for (size_t i = 0; i < COUNT_OF(departures); i++) {
        speaker_send(&server->speaker, &departures[i]);
        assert_string_equal(take(PLAYER_EVENT_ITEM_LEFT).name, "Arrow");
        assert_int_equal(count_carried(), 0);
        create_item(ITEM, MOCK_PLAYER, 2);
        assert_int_equal(take(PLAYER_EVENT_ITEM_ARRIVED).number, 2);
    }
}

TEST(news_of_an_item_that_overtakes_its_creation_is_not_lost)
{
    SAY(server, MESSAGE_ITEM_CONTAINED, .item = {ITEM, MOCK_PLAYER});
    SAY(server, MESSAGE_ITEM_CONTAINED, .item = {ITEM + 1, MOCK_PLAYER});
    SAY(server, MESSAGE_STACK_SIZE, .stack = {0, ITEM, 60, 60});
    SAY(server, MESSAGE_INVENTORY_REMOVE, .guid = ITEM + 1);
    create_item(ITEM, MOCK_PLAYER, 100);
    create_item(ITEM + 1, MOCK_PLAYER, 1000);
    assert_int_equal(count_carried(), 60);
    assert_int_equal(take(PLAYER_EVENT_ITEM_ARRIVED).number, 60);
    assert_no_event();
}

TEST(a_chest_is_open_until_it_is_closed_and_a_pack_never_is)
{
    create_item(CHEST, 0, 1);
    create_item(ITEM, CHEST, 1);
    SAY(server, MESSAGE_CONTENTS, .contents = {CHEST, 1, &(struct item){.guid = ITEM}});
    SAY(server, MESSAGE_CONTENTS, .contents = {.container = ITEM});
    assert_int_equal(player_open_container(player)->id.guid, CHEST);
    assert_int_equal(take(PLAYER_EVENT_CONTAINER_OPENED).number, 1);
    assert_no_event();
    SAY(server, MESSAGE_CONTAINER_CLOSED, .guid = CHEST);
    assert_null(player_open_container(player));
}

TEST(a_vendors_wares_are_known_until_a_teleport)
{
    const struct listed_ware wares[] = {
        {ITEM, -1, {WEENIE_HAS_VALUE, .name = "Apple", .value = 7}},
        {ITEM + 1, 3, {.name = "Sword"}},
    };
    SAY(server, MESSAGE_APPROACH_VENDOR, .vendor = {CHEST, {.selling_rate = 1.5f}, 2, wares});
    assert_int_equal(take(PLAYER_EVENT_VENDOR_OPENED).guid, CHEST);
    assert_near(player->vendor.terms.selling_rate, 1.5, 0);
    assert_int_equal(player->vendor.wares.items[0].value, 7);
    assert_int_equal(player->vendor.wares.items[0].stock, -1);
    assert_string_equal(player->vendor.wares.items[1].name, "Sword");
    SAY(server, MESSAGE_PLAYER_TELEPORT);
    assert_int_equal(player->vendor.wares.count, 0);
}

TEST(fellows_join_are_hurt_and_leave)
{
    struct fellow_update fellows[] = {{MOCK_PLAYER, .name = "Ann"}, {PARTNER, .name = "Bob"}};
    SAY(server, MESSAGE_FELLOWSHIP_FULL_UPDATE, .fellowship = {1, fellows, "Us", MOCK_PLAYER});
    SAY(server, MESSAGE_FELLOWSHIP_FULL_UPDATE, .fellowship = {2, fellows, "Us", MOCK_PLAYER});
    assert_string_equal(take(PLAYER_EVENT_FELLOW_JOINED).name, "Ann");
    assert_string_equal(take(PLAYER_EVENT_FELLOW_JOINED).name, "Bob");
    fellows[1].vitals[VITAL_HEALTH] = 3;
    SAY(server, MESSAGE_FELLOWSHIP_UPDATE_FELLOW, .fellow = fellows[1]);
    assert_int_equal(player->fellowship.fellows.items[1].vitals[VITAL_HEALTH], 3);
    SAY(server, MESSAGE_FELLOWSHIP_QUIT, .guid = PARTNER);
    assert_string_equal(take(PLAYER_EVENT_FELLOW_LEFT).name, "Bob");
    assert_string_equal(player->fellowship.name, "Us");
    SAY(server, MESSAGE_FELLOWSHIP_DISBAND);
    SAY(server, MESSAGE_FELLOWSHIP_UPDATE_FELLOW, .fellow = fellows[1]);
    assert_string_equal(take(PLAYER_EVENT_FELLOW_LEFT).name, "Ann");
    assert_int_equal(player->fellowship.fellows.count, 0);
}

TEST(an_offer_that_changes_is_no_longer_accepted)
{
    SAY(server, MESSAGE_REGISTER_TRADE, .trade_opening = {MOCK_PLAYER, PARTNER});
    SAY(server, MESSAGE_ADD_TO_TRADE, .trade_addition = {ITEM, TRADE_SIDE_OWN});
    SAY(server, MESSAGE_ACCEPT_TRADE, .guid = PARTNER);
    assert_true(player->trade.partners.accepted && !player->trade.own.accepted);
    SAY(server, MESSAGE_ADD_TO_TRADE, .trade_addition = {ITEM + 1, TRADE_SIDE_PARTNERS});
    assert_false(player->trade.partners.accepted);
    assert_int_equal(player->trade.own.items.items[0], ITEM);
    assert_int_equal(player->trade.partners.items.items[0], ITEM + 1);
    SAY(server, MESSAGE_CLOSE_TRADE);
    assert_int_equal(player->trade.partner + player->trade.own.items.count, 0);
    assert_int_equal(take(PLAYER_EVENT_TRADE_CHANGED).guid, PARTNER);
}

TEST(a_crowds_talk_never_pushes_out_a_tell)
{
    SAY(server, MESSAGE_TOLD, .chat = {"Meet me", "Bob", .sender_guid = PARTNER});
    for (uint32_t i = 1; i <= 100; i++)
        SAY(server, MESSAGE_SPEECH, .chat = {"Selling!", "Cy", .sender_guid = PARTNER + i});
    SAY(server, MESSAGE_YOU_WERE_HIT, .blow = {"Rat", .damage = 4});

    struct player_event blow;
    assert_true(client_take_event(server->client, PLAYER_EVENT_BIT(PLAYER_EVENT_HIT), &blow));
    assert_int_equal(blow.number, 4);
    assert_string_equal(take(PLAYER_EVENT_TOLD).text, "Meet me");
    for (uint32_t i = 100 - (PLAYER_EVENTS_KEPT - 3); i <= 100; i++)
        assert_int_equal(take(PLAYER_EVENT_HEARD).guid, PARTNER + i);
    assert_no_event();
}

TEST(a_hostile_server_fills_the_model_only_to_its_limits)
{
    static struct listed_ware wares[PLAYER_MOST_WARES + 1];
    static struct fellow_update fellows[PLAYER_MOST_FELLOWS + 1];
    int64_t refused = COUNT(PLAYER_REFUSED);
    SAY(server, MESSAGE_APPROACH_VENDOR, .vendor = {CHEST, .count = COUNT_OF(wares), wares});
    for (uint32_t i = 0; i < COUNT_OF(fellows); i++)
        fellows[i].guid = PARTNER + i;
    SAY(server, MESSAGE_FELLOWSHIP_FULL_UPDATE, .fellowship = {COUNT_OF(fellows), fellows});
    SAY(server, MESSAGE_REGISTER_TRADE, .trade_opening = {PARTNER, PARTNER});
    for (uint32_t i = 0; i <= PLAYER_MOST_TRADED; i++)
        SAY(server, MESSAGE_ADD_TO_TRADE, .trade_addition = {ITEM + i, TRADE_SIDE_OWN});
    for (uint32_t i = 0; i <= PLAYER_MOST_SPELLS; i++)
        SAY(server, MESSAGE_UPDATE_SPELL, .spell.id = (uint16_t)i);
    for (uint16_t i = 0; i <= (uint16_t)PLAYER_MOST_ENCHANTMENTS; i++)
        enchant((struct enchantment){{1, i},
                                     i,
                                     .caster = PARTNER,
                                     .flags = ENCHANTS_SKILL | ENCHANTS_ALL | ENCHANTS_BY_FACTOR,
                                     .amount = 1e30f});
    SAY(server, MESSAGE_OWN_SKILL, .ability.ability.id = PLAYER_SKILL_IDS);
    SAY(server, MESSAGE_OWN_ATTRIBUTE, .ability.ability.id = 0);
    SAY(server, MESSAGE_OWN_VITAL, .ability.ability.id = 7);
    SAY(server, MESSAGE_OWN_VITAL_LEVEL, .ability.ability.id = 0);

    assert_int_equal(COUNT(PLAYER_REFUSED), refused + 9);
    assert_int_equal(COUNT(PLAYER_ENTRIES), PLAYER_MOST_WARES + PLAYER_MOST_FELLOWS +
                                                PLAYER_MOST_TRADED + PLAYER_MOST_SPELLS +
                                                PLAYER_MOST_ENCHANTMENTS);
    assert_int_equal(player_skill(player, SKILL_RUN), INT32_MAX);
    assert_true(isfinite(metres_run_in_a_second()));
}

#define IN_WORLD(name) cmocka_unit_test_setup_teardown(name, enter_world, hang_up)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_WORLD(the_description_and_its_updates_give_the_character),
        IN_WORLD(spells_are_learned_once_and_can_be_forgotten),
        IN_WORLD(only_the_strongest_enchantment_of_a_category_counts_until_it_ends),
        IN_WORLD(death_ends_spells_but_not_its_own_penalty_nor_an_items_spell),
        IN_WORLD(an_enchantment_changes_how_fast_the_player_runs),
        IN_WORLD(a_forced_position_wins_over_a_run_and_a_jump),
        IN_WORLD(items_arrive_and_leave_by_every_route),
        IN_WORLD(news_of_an_item_that_overtakes_its_creation_is_not_lost),
        IN_WORLD(a_chest_is_open_until_it_is_closed_and_a_pack_never_is),
        IN_WORLD(a_vendors_wares_are_known_until_a_teleport),
        IN_WORLD(fellows_join_are_hurt_and_leave),
        IN_WORLD(an_offer_that_changes_is_no_longer_accepted),
        IN_WORLD(a_crowds_talk_never_pushes_out_a_tell),
        IN_WORLD(a_hostile_server_fills_the_model_only_to_its_limits),
    };
    server = mock_server_create(false);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mock_server_destroy(server);
    return failures;
}
