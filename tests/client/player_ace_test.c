/*
 * The player model against a real ACE: after play, it equals what a fresh login is told.
 * end-to-end/ace_test.sh runs it in the lab. What needs a vendor, coins or spells runs only on a
 * world database that has them, which is when the lab names a gazetteer.
 */
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "client/client_local.h"
#include "support/specimens.h"
#include "support/test_fleet.h"

#define SETTLE_SECONDS   2.5 /* longer than any animation here */
#define PATIENCE_SECONDS 20.0

/* Game actions that no request makes. */
enum {
    RAISE_VITAL = 0x44,
    RAISE_ATTRIBUTE = 0x45,
    RAISE_SKILL = 0x46,
    MERGE = 0x54,
    SPLIT = 0x55,
    BUY = 0x5F,
    SELL = 0x60,
    FORM_FELLOWSHIP = 0xA2,
    RECRUIT = 0xA5,
    CLOSE_CONTAINER = 0x195,
    FORGET_SPELL = 0x1A8,
    OPEN_TRADE = 0x1F6,
    CLOSE_TRADE = 0x1F7,
    OFFER = 0x1F8,
    ACCEPT_TRADE = 0x1FA,
};

/* Of the public world database. */
enum {
    COINS = 273,
    ARROWS = 300,
    SHORTBOW = 307,
    SIDE_PACK = 136,
    CHEST = 143,
    GROCER = 718,
    APPLE = 258,
    STRENGTH_SELF = 2,
    ARMOUR_SELF = 24,
};

enum {
    OPTION_IGNORE_FELLOWSHIPS = 0x2,
    OPTION_IGNORE_TRADES = 0x3,
    OPTION_JOIN_FELLOWSHIPS = 0x12,
};

static struct test_fleet *fleet;
static struct test_client *admin, *friend;
static uint32_t apple;

#define MODEL(member) client_model((member)->client)

static void pass(double seconds)
{
    for (size_t i = 0; i < fleet->count; i++)
        fleet->members[i].due = fleet->now;
    test_fleet_run_until(fleet, fleet->now + seconds);
}

static void give_up(const char *condition)
{
    struct player_event notice;
    while (client_take_event(admin->client, PLAYER_EVENT_BIT(PLAYER_EVENT_NOTICE), &notice))
        print_message("# the server said: %s\n", notice.text);
    fail_msg("never: %s", condition);
}

#define AWAIT(condition)                                                                           \
    for (double until = fleet->now + PATIENCE_SECONDS; !(condition); pass(0.05))                   \
    (fleet->now < until ? (void)0 : give_up(#condition))

static void send_message(struct test_client *member, struct message message)
{
    login_send(member->client->connection->login, &message);
}

#define ACT(member, action, ...)                                                                   \
    send_message(member, (struct message){.opcode = 0xF7B1,                                        \
                                          .subtype = (action),                                     \
                                          .rest = {sizeof((uint32_t[]){__VA_ARGS__}),              \
                                                   (uint8_t *)(uint32_t[]){__VA_ARGS__}}})

PRINTF_LIKE(1) static void command(const char *format, ...)
{
    char line[REQUEST_TEXT_BYTES] = "@sudo ";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + strlen(line), sizeof line - strlen(line), format, arguments);
    va_end(arguments);
    client_type(admin->client, line);
    pass(0.3);
}

static void request(struct test_client *member, struct request request)
{
    request_id id = client_request(member->client, &request);
    AWAIT(client_request_result(member->client, id).state != REQUEST_PENDING);
    assert_int_equal(client_request_result(member->client, id).state, REQUEST_CONFIRMED);
    pass(SETTLE_SECONDS);
}

static uint32_t count_of(const struct test_client *member, uint32_t class_id)
{
    uint32_t count = 0;
    const struct object *item;
    for (size_t cursor = 0; (item = player_next_item(MODEL(member), &cursor));)
        count += item->class_id == class_id ? item->stack_size : 0;
    return count;
}

/* The newest object of that class that the client has, or else that it sees; or 0. */
static uint32_t find(const struct test_client *member, uint32_t class_id, bool owned)
{
    struct object_id newest = {0};
    const struct object *object;
    for (size_t cursor = 0; (object = object_table_next(client_objects(member->client), &cursor));)
        if (object->class_id == class_id && player_owns(MODEL(member), object) == owned &&
            object->id.generation > newest.generation)
            newest = object->id;
    return newest.guid;
}

static uint32_t conjure(uint32_t class_id, uint32_t count)
{
    uint32_t before = count_of(admin, class_id);
    command("ci %u %u", class_id, count);
    AWAIT(count_of(admin, class_id) == before + count);
    return find(admin, class_id, true);
}

static uint32_t spawn(uint32_t class_id)
{
    command("teleloc 0xA9B40019 %u 7 94", 80 + class_id % 10); /* room enough, in Holtburg */
    pass(SETTLE_SECONDS);
    AWAIT(client_state(admin->client) == CLIENT_IN_WORLD);
    uint32_t before = find(admin, class_id, false);
    command("create %u", class_id);
    AWAIT(find(admin, class_id, false) != before);
    return find(admin, class_id, false);
}

/* ---- The comparison ---- */

struct fact {
    char text[160];
};

typedef ARRAY(struct fact) fact_list;

PRINTF_LIKE(2) static void add_fact(fact_list *facts, const char *format, ...)
{
    struct fact fact;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fact.text, sizeof fact.text, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(NULL, facts, fact);
}

static void add_aptitudes(fact_list *facts, const char *sort, const struct aptitude *list,
                          size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (list[i].id)
            add_fact(facts, "%s %zu: %u + %u, experience %u, state %u", sort, i, list[i].base,
                     list[i].ranks, list[i].experience, list[i].state);
}

/* Current vitals are left out, since they recover during a logoff. */
static fact_list facts_of(const struct player *player)
{
    fact_list facts = {0};
    const int64_t *properties = (const int64_t *)&player->properties;
    for (size_t i = 0; i < sizeof player->properties / sizeof *properties; i++)
        add_fact(&facts, "property %zu: %lld", i, (long long)properties[i]);
    add_aptitudes(&facts, "attribute", player->attributes, ATTRIBUTE_COUNT);
    add_aptitudes(&facts, "vital", player->vitals, VITAL_COUNT);
    add_aptitudes(&facts, "skill", player->skills, PLAYER_SKILL_IDS);
    for (size_t i = 0; i < player->spells.count; i++)
        add_fact(&facts, "spell %u", player->spells.items[i]);
    for (size_t i = 0; i < player->enchantments.count; i++) {
        const struct enchantment *it = &player->enchantments.items[i].enchantment;
        add_fact(&facts, "enchantment %u.%u by %X: %g on %X %u for %g s", it->spell.id,
                 it->spell.layer, it->caster, it->amount, it->flags, it->key, it->duration);
    }
    const struct object *item;
    for (size_t cursor = 0; (item = player_next_item(player, &cursor));)
        add_fact(&facts, "item %X: %u %s in %X or at %X, worth %d, %u uses", item->id.guid,
                 item->stack_size, item->name, item->container, item->wielded_location,
                 item->item_type & ITEM_CONTAINER ? 0 : item->value, item->uses);
    return facts;
}

static size_t count_lacking(const fact_list *has, const fact_list *lacks, const char *label)
{
    size_t count = 0;
    for (size_t i = 0; i < has->count; i++) {
        size_t j = 0;
        while (j < lacks->count && strcmp(has->items[i].text, lacks->items[j].text) != 0)
            j++;
        if (j == lacks->count) {
            print_message("# only %s: %s\n", label, has->items[i].text);
            count++;
        }
    }
    return count;
}

static void log_in(struct test_client *member, const char *steps)
{
    test_client_play(member, steps);
    test_fleet_finish(fleet);
    assert_true(MODEL(member)->described);
}

static void assert_models_equal_fresh_logins(void)
{
    pass(SETTLE_SECONDS);
    fact_list played[] = {facts_of(MODEL(admin)), facts_of(MODEL(friend))};
    test_client_play(admin, "{\"do\": \"log_off\"}, {\"do\": \"log_in\"}");
    log_in(friend, "{\"do\": \"log_off\"}, {\"do\": \"log_in\"}");
    size_t differences = 0;
    for (size_t i = 0; i < COUNT_OF(played); i++) {
        const struct player *model = MODEL(&fleet->members[i]);
        fact_list told = facts_of(model);
        differences += count_lacking(&played[i], &told, "after play") +
                       count_lacking(&told, &played[i], "at login");
        print_message("# %zu facts, with %zu spells and %zu enchantments\n", told.count,
                      model->spells.count, model->enchantments.count);
        ARRAY_RELEASE(&told);
        ARRAY_RELEASE(&played[i]);
    }
    assert_int_equal(differences, 0);
}

/* Healing fills each vital to the server's own figure for its maximum. */
static void assert_maxima_are_the_servers(void)
{
    send_message(admin, (struct message){MESSAGE_IDENTIFY, .guid = 0}); /* selects nobody else */
    command("heal");
    pass(1);
    for (enum vital vital = 0; vital < VITAL_COUNT; vital++)
        AWAIT(player_maximum_vital(MODEL(admin), vital) == player_vital(MODEL(admin), vital));
}

/* ---- On any world ---- */

TEST(experience_that_is_earned_and_spent)
{
    command("grantxp 2000000");
    AWAIT(MODEL(admin)->properties.level > 1);
    ACT(admin, RAISE_ATTRIBUTE, ATTRIBUTE_ENDURANCE + 1, 20000);
    ACT(admin, RAISE_VITAL, 2 * VITAL_MANA + 1, 20000);
    ACT(admin, RAISE_SKILL, SKILL_RUN, 20000);
    AWAIT(MODEL(admin)->skills[SKILL_RUN].experience >= 20000);
    assert_true(MODEL(admin)->attributes[ATTRIBUTE_ENDURANCE].ranks > 0);
    assert_true(MODEL(admin)->vitals[VITAL_MANA].ranks > 0);
    assert_maxima_are_the_servers();
    assert_models_equal_fresh_logins();
}

static void form_fellowship(void)
{
    send_message(
        friend, (struct message){MESSAGE_SET_OPTION, .option = {OPTION_IGNORE_FELLOWSHIPS, false}});
    send_message(friend,
                 (struct message){MESSAGE_SET_OPTION, .option = {OPTION_JOIN_FELLOWSHIPS, true}});
    ACT(admin, FORM_FELLOWSHIP, 2 | 'U' << 16 | 's' << 24, true);
    pass(1);
    ACT(admin, RECRUIT, MODEL(friend)->guid);
    AWAIT(MODEL(admin)->fellowship.fellows.count == 2 &&
          MODEL(friend)->fellowship.fellows.count == 2);
    const struct fellowship *fellowship = &MODEL(friend)->fellowship;
    assert_string_equal(fellowship->name, "Us");
    assert_int_equal(fellowship->leader, MODEL(admin)->guid);
    for (size_t i = 0; i < 2; i++) {
        const struct fellow *fellow = &fellowship->fellows.items[i];
        const struct player *own = MODEL(fellow->guid == fellowship->leader ? admin : friend);
        assert_int_equal(fellow->level, own->properties.level);
        assert_int_equal(fellow->maximum_vitals[VITAL_HEALTH],
                         player_maximum_vital(own, VITAL_HEALTH));
    }
}

static void trade_away(uint32_t item)
{
    send_message(friend,
                 (struct message){MESSAGE_SET_OPTION, .option = {OPTION_IGNORE_TRADES, false}});
    pass(1);
    ACT(admin, OPEN_TRADE, MODEL(friend)->guid);
    AWAIT(MODEL(friend)->trade.partner == MODEL(admin)->guid &&
          MODEL(admin)->trade.partner == MODEL(friend)->guid);
    ACT(admin, OFFER, item, 0);
    AWAIT(MODEL(friend)->trade.partners.items.count == 1);
    ACT(admin, ACCEPT_TRADE, 0, 0, 0, 0, 0, 0, 0);
    AWAIT(MODEL(friend)->trade.partners.accepted && MODEL(admin)->trade.own.accepted);
    ACT(friend, ACCEPT_TRADE, 0, 0, 0, 0, 0, 0, 0);
    AWAIT(MODEL(friend)->trade.partners.items.count == 0);
    ACT(admin, CLOSE_TRADE, 0);
    AWAIT(!MODEL(friend)->trade.partner && !MODEL(admin)->trade.partner);
}

TEST(items_that_are_dropped_picked_up_and_traded_among_fellows)
{
    command("teletome %s", friend->credentials.character);
    pass(SETTLE_SECONDS);
    form_fellowship();
    uint32_t own = count_of(admin, apple), friends = count_of(friend, apple);
    uint32_t dropped = conjure(apple, 1);
    request(admin, (struct request){REQUEST_DROP, .target = dropped});
    assert_int_equal(count_of(admin, apple), own);
    request(friend, (struct request){REQUEST_PICK_UP, .target = dropped});
    trade_away(conjure(apple, 1));
    AWAIT(count_of(friend, apple) == friends + 2 && count_of(admin, apple) == own);
    assert_models_equal_fresh_logins();
}

TEST(several_requests_at_once_each_get_their_own_answer)
{
    uint32_t item = conjure(apple, 1);
    const struct request requests[] = {
        {REQUEST_DROP, .target = item},
        {REQUEST_SAY, .text = "Catch"},
        {REQUEST_TELL, .text = "Hello", .recipient = "Nobody", .target = MODEL(friend)->guid},
        {REQUEST_IDENTIFY, .target = MODEL(friend)->guid},
        {REQUEST_TELL, .text = "Hello", .recipient = friend->credentials.character},
        {REQUEST_COMMAND, .text = "@pop", .expect = "population"},
        {REQUEST_EMOTE, .text = "waves."},
    };
    request_id ids[COUNT_OF(requests)];
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        assert_true((ids[i] = client_request(admin->client, &requests[i])));
    AWAIT(!client_has_pending_request(admin->client));
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        assert_int_equal(client_request_result(admin->client, ids[i]).state,
                         i == 2 ? REQUEST_FORESTALLED : REQUEST_CONFIRMED);
    struct player_event told;
    assert_true(client_take_event(friend->client, PLAYER_EVENT_BIT(PLAYER_EVENT_TOLD), &told));
    assert_string_equal(told.text, "Hello");
}

/* ---- On the public world ---- */

static void need_public_world(void)
{
    if (apple != APPLE)
        skip();
}

static void wield(uint32_t item)
{
    const struct object *object = object_table_find(client_objects(admin->client), item);
    send_message(admin,
                 (struct message){MESSAGE_WIELD, .item = {item, .location = object->locations}});
    AWAIT(object_table_find(client_objects(admin->client), item)->wielder);
    pass(1);
}

static void put(uint32_t item, uint32_t container)
{
    send_message(admin, (struct message){MESSAGE_PUT_IN_CONTAINER, .item = {item, container}});
    AWAIT(object_table_find(client_objects(admin->client), item)->container == container);
    pass(SETTLE_SECONDS);
}

TEST(stacks_packs_weapons_and_a_chest)
{
    need_public_world();
    uint32_t pack = conjure(SIDE_PACK, 1), arrows = conjure(ARROWS, 100);
    uint32_t bow = conjure(SHORTBOW, 1);
    ACT(admin, SPLIT, arrows, pack, 0, 30);
    AWAIT(find(admin, ARROWS, true) != arrows);
    uint32_t split = find(admin, ARROWS, true);
    ACT(admin, MERGE, split, arrows, 10);
    ACT(admin, MERGE, conjure(ARROWS, 5), arrows, 5);
    pass(1);
    wield(bow);
    wield(arrows);
    put(bow, MODEL(admin)->guid);

    uint32_t chest = spawn(CHEST);
    request(admin, (struct request){REQUEST_USE, .target = chest});
    assert_int_equal(player_open_container(MODEL(admin))->id.guid, chest);
    put(split, chest);
    assert_int_equal(count_of(admin, ARROWS), 85);
    put(split, pack);
    ACT(admin, CLOSE_CONTAINER, chest);
    AWAIT(!player_open_container(MODEL(admin)));

    request(admin, (struct request){REQUEST_DROP, .target = pack});
    assert_int_equal(count_of(admin, ARROWS), 85);
    request(admin, (struct request){REQUEST_PICK_UP, .target = pack});
    assert_int_equal(count_of(admin, ARROWS), 105);
    assert_models_equal_fresh_logins();
}

TEST(buying_selling_and_eating)
{
    need_public_world();
    conjure(COINS, 5000);
    int64_t coins = MODEL(admin)->properties.coins;
    assert_int_equal(coins, count_of(admin, COINS));
    spawn(GROCER);
    test_client_play(admin, "{\"do\": \"use\", \"target\": \"Shopkeeper Renald*\"}");
    test_fleet_finish(fleet);
    AWAIT(MODEL(admin)->vendor.guid);
    const struct vendor *vendor = &MODEL(admin)->vendor;
    uint32_t grocer = vendor->guid;
    size_t i = 0;
    while (vendor->wares.items[i].class_id != APPLE)
        assert_true(++i < vendor->wares.count);
    uint32_t apples = count_of(admin, APPLE);
    ACT(admin, BUY, grocer, 1, 20, vendor->wares.items[i].guid, 0);
    AWAIT(count_of(admin, APPLE) == apples + 20);
    assert_true(MODEL(admin)->properties.coins < coins);
    pass(SETTLE_SECONDS);

    uint32_t bought = find(admin, APPLE, true);
    ACT(admin, SELL, grocer, 1, 3, conjure(APPLE, 3));
    AWAIT(count_of(admin, APPLE) == apples + 20);
    pass(SETTLE_SECONDS);
    request(admin, (struct request){REQUEST_USE, .target = bought});
    assert_int_equal(count_of(admin, APPLE), apples + 19);
    assert_int_equal(MODEL(admin)->properties.coins, count_of(admin, COINS));
    assert_models_equal_fresh_logins();
}

TEST(spells_and_enchantments)
{
    need_public_world();
    command("addspell %d", STRENGTH_SELF);
    command("addspell %d", ARMOUR_SELF);
    AWAIT(player_knows_spell(MODEL(admin), ARMOUR_SELF));
    ACT(admin, FORGET_SPELL, STRENGTH_SELF);
    AWAIT(!player_knows_spell(MODEL(admin), STRENGTH_SELF));
    uint32_t health = player_maximum_vital(MODEL(admin), VITAL_HEALTH);
    command("buff %s 2", admin->credentials.character);
    command("buff %s 6", admin->credentials.character);
    command("buff %s 4", admin->credentials.character);
    AWAIT(player_maximum_vital(MODEL(admin), VITAL_HEALTH) > health);
    assert_maxima_are_the_servers();

    /* The client would correct its skill if the server ran it at another rate. */
    test_client_play(admin, "{\"do\": \"wander\", \"within\": 15}");
    test_fleet_finish(fleet);
    assert_int_equal(admin->client->connection->run_skill_by_server, 0);
    assert_models_equal_fresh_logins();
}

/* ---- On any world again, with whatever the others have left to lose ---- */

TEST(a_death)
{
    command("smite %s", admin->credentials.character);
    AWAIT(client_is_dead(admin->client));
    AWAIT(!client_is_dead(admin->client));
    pass(2 * SETTLE_SECONDS);
    assert_non_null(player_enchantment(MODEL(admin), SPELL_VITAE));
    assert_maxima_are_the_servers();
    assert_models_equal_fresh_logins();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(experience_that_is_earned_and_spent),
        cmocka_unit_test(items_that_are_dropped_picked_up_and_traded_among_fellows),
        cmocka_unit_test(several_requests_at_once_each_get_their_own_answer),
        cmocka_unit_test(stacks_packs_weapons_and_a_chest),
        cmocka_unit_test(buying_selling_and_eating),
        cmocka_unit_test(spells_and_enchantments),
        cmocka_unit_test(a_death),
    };
    if (!getenv("PORTALSTORM_OPERATOR")) {
        puts("1..0 # SKIP it runs only in portalstorm-lab");
        return 0;
    }
    fleet = test_fleet_create("model");
    admin = test_fleet_add(fleet, LIVENESS_ENVELOPE);
    admin->credentials = fleet->plan.operator_login;
    log_in(admin, "{\"do\": \"log_in\"}");
    friend = test_fleet_add(fleet, LIVENESS_ENVELOPE);
    log_in(friend, "{\"do\": \"log_in\"}");
    struct world *generated = world_create(WORLD_STANDARD, &(struct error){0});
    apple =
        getenv("PORTALSTORM_GAZETTEER") ? APPLE : specimen_weenie(generated, WEENIE_ITEM)->class_id;
    world_destroy(generated);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    test_fleet_destroy(fleet);
    return failures;
}
