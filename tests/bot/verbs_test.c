/* The verbs of play on scripted messages: what a bot asks for, and what it makes of each answer.
 * verbs.lua has the same on ACE, which is where these answers were seen. */
#include "support/test.h"

#include "client/client_local.h"
#include "support/mock_server.h"
#include "support/specimens.h"
#include "support/test_fleet.h"

#define COUNT(counter) mock_server_count(server, COUNTER_##counter)

#define FRIEND 0x50000002U
#define THING  0x70000001U /* a vendor, a corpse or a monster */
#define SWORD  0x80000001U
#define BOW    0x80000002U
#define ARROWS 0x80000003U
#define WAND   0x80000004U
#define KIT    0x80000005U
#define FOUND  0x80000010U

enum {
    SLOTS = 8,
    ARROW_CLASS = 300,
    ARMOUR_SELF = 24,
    IMPERIL = 25,
    FLAME_BOLT = 27,
    LIFESTONE_RECALL = 1635,
    GREAT_FLAME_BOLT = 9002, /* the generated world's own */
    WAR_MAGIC = 34,
    UNSPENT = 1000,
};

static struct mock_server *server;
static struct test_fleet no_fleet;
static struct test_client member;
static const struct pending_request *asked;
static request_id last_seen;
static uint16_t stamp;

/* ---- The stage ---- */

static void create_item(uint32_t guid, uint32_t holder, struct weenie_description weenie)
{
    weenie.fields = WEENIE_HAS_CONTAINER | WEENIE_HAS_VALUE | WEENIE_HAS_VALID_LOCATIONS |
                    WEENIE_HAS_STACK_SIZE | 0x2000 /* its limit */ | 0x100 /* ammunition */;
    weenie.container = holder;
    SAY(server, MESSAGE_CREATE_OBJECT, .object = {guid, .weenie = weenie});
}

static void create_arrows(uint32_t guid, uint32_t holder, uint16_t count)
{
    create_item(guid, holder,
                (struct weenie_description){.name = "Arrow",
                                            .class_id = ARROW_CLASS,
                                            .stack_size = count,
                                            .most_stack_size = 100,
                                            .valid_locations = LOCATION_AMMUNITION,
                                            .ammunition_type = 1});
}

static void create_beside(uint32_t guid, enum weenie_kind kind, const char *name, uint32_t flags)
{
    struct position near = server->world->start;
    near.frame.origin.x += 0.5f;
    struct message create = specimen_create(specimen_weenie(server->world, kind), guid, near);
    create.object.weenie.name = name;
    create.object.weenie.flags |= flags;
    create.object.weenie.use_radius = 3;
    speaker_send(&server->speaker, &create);
}

static void log_in(void)
{
    static const struct aptitude war = {WAR_MAGIC, .base = 60, .state = SKILL_TRAINED};
    static const struct layered_spell spells[] = {{ARMOUR_SELF, 0},
                                                  {IMPERIL, 0},
                                                  {FLAME_BOLT, 0},
                                                  {LIFESTONE_RECALL, 0},
                                                  {GREAT_FLAME_BOLT, 0}};
    struct player_description description = {
        .properties[PROPERTY_LONG] = {1, &(struct property){2, .integer = UNSPENT}},
        .attributes[ATTRIBUTE_STRENGTH] = {.base = 50},
        .skill_count = 1,
        .skills = &war,
        .spells = {COUNT_OF(spells), spells},
    };
    struct message body = specimen_create(server->world->player, MOCK_PLAYER, server->world->start);
    body.object.weenie.fields |= WEENIE_HAS_ITEM_CAPACITY;
    body.object.weenie.item_capacity = SLOTS;
    mock_server_connect(server);
    mock_server_admit(server);
    SAY(server, MESSAGE_PLAYER_DESCRIPTION, .player = description);
    SAY(server, MESSAGE_PLAYER_CREATE, .guid = MOCK_PLAYER);
    speaker_send(&server->speaker, &body);
    create_item(SWORD, MOCK_PLAYER,
                (struct weenie_description){.name = "Sword",
                                            .item_type = ITEM_MELEE_WEAPON,
                                            .value = 100,
                                            .valid_locations = LOCATION_MELEE_WEAPON});
    create_item(BOW, MOCK_PLAYER,
                (struct weenie_description){.name = "Bow",
                                            .item_type = ITEM_MISSILE_WEAPON,
                                            .valid_locations = LOCATION_MISSILE_WEAPON,
                                            .ammunition_type = 1});
    create_item(WAND, MOCK_PLAYER,
                (struct weenie_description){
                    .name = "Wand", .item_type = ITEM_CASTER, .valid_locations = LOCATION_HELD});
    create_item(
        KIT, MOCK_PLAYER,
        (struct weenie_description){.name = "Healing Kit", .flags = DESCRIPTION_HEALING_KIT});
    create_arrows(ARROWS, MOCK_PLAYER, 60);
    mock_server_run(server, 0);
    mock_server_run(server, 0);
    SAY(server, MESSAGE_SET_STATE, .state = {MOCK_PLAYER, body.object.physics.state, 0, 1});
    assert_int_equal(client_state(server->client), CLIENT_IN_WORLD);
}

static int enter_world(void **state)
{
    (void)state;
    log_in();
    stamp = 0;
    return 0;
}

static int hang_up(void **state)
{
    (void)state;
    bot_destroy(member.bot);
    member.bot = NULL;
    for (enum counter counter = 0; counter < COUNTER_COUNT; counter++)
        if (counter_table[counter].kind == KIND_TOTAL)
            ledger_set(client_ledger(server->client), counter, 0);
    mock_server_hang_up(server);
    return 0;
}

/* ---- The play ---- */

/* The script ends with an error that tells what the call gave: "true", "false fizzled" or a
 * failure. */
static void call(const char *code)
{
    char source[512] = "";
    text_append(
        source, sizeof source,
        "return { steps = function(me) local _, done, why = pcall(function() return %s end) "
        "error(tostring(done) .. (why and ' ' .. why or '') .. '.', 0) end }",
        code);
    assert_true(test_client_play_script(&member, source));
}

static struct connection *connection(void)
{
    return server->client->connection;
}

static void answer_pings(uint64_t up_to)
{
    while (connection()->pings.answered < up_to)
        SAY(server, MESSAGE_PING_RESPONSE);
}

static const struct pending_request *newest_pending(void)
{
    const struct pending_request *list = connection()->requests.list;
    for (size_t i = 0; i < REQUESTS_REMEMBERED; i++)
        if (list[i].state == REQUEST_PENDING && list[i].id == server->client->last_request)
            return &list[i];
    return NULL;
}

/* Until the bot asks for something new, or has ended. */
static void run_bot(void)
{
    for (double limit = server->now + 40; !member.finished && server->now < limit;) {
        bot_update(member.bot, server->now);
        if (server->client->last_request != last_seen) {
            last_seen = server->client->last_request;
            return;
        }
        answer_pings(connection()->pings.sent);
        mock_server_run(server, 0.1);
    }
}

static void expect_request(enum request_kind kind, uint32_t target)
{
    run_bot();
    asked = newest_pending();
    assert_string_equal(asked ? request_kind_name(asked->kind) : member.script_error,
                        request_kind_name(kind));
    assert_int_equal(asked->target, target);
    answer_pings(asked->marker);
}

#define EXPECT(kind, target) expect_request(REQUEST_##kind, target)

static void expect_end(const char *words)
{
    run_bot();
    if (!member.finished || !strstr(member.script_error, words))
        fail_msg("wanted \"%s\", and got \"%s\"", words,
                 newest_pending() ? request_kind_name(newest_pending()->kind)
                                  : member.script_error);
}

/* The last request was a sample of that operation, and nothing has failed. */
static void expect_result(const char *words, const char *operation)
{
    assert_string_equal(server->timing.operation, operation);
    assert_int_equal(server->timing.outcome, TIMING_SUCCEEDED);
    int64_t failed = COUNT(BOT_FAILED_STEPS);
    expect_end(words);
    assert_int_equal(COUNT(BOT_FAILED_STEPS), failed);
}

static void expect_refusal(const char *words, const char *operation)
{
    assert_string_equal(server->timing.operation, operation);
    assert_int_equal(server->timing.outcome, TIMING_REFUSED);
    assert_non_null(strstr(server->failure, words));
    int64_t failed = COUNT(BOT_FAILED_STEPS);
    expect_end(words);
    assert_int_equal(COUNT(BOT_FAILED_STEPS), failed + 1);
}

static void pass_over(void)
{
    answer_pings(connection()->pings.sent);
}

static void move(uint32_t stance, uint32_t command)
{
    stamp++;
    SAY(server, MESSAGE_UPDATE_MOTION,
        .motion = {MOCK_PLAYER, 0, stamp, stamp,
                   .movement = {MOVEMENT_STATE, .stance = stance, .state.forward = {command, 1}}});
}

static void tell(enum chat_type type, const char *line)
{
    SAY(server, MESSAGE_SYSTEM_CHAT, .chat = {line, .type = type});
}

static void remark(const char *line)
{
    SAY(server, MESSAGE_TRANSIENT_TEXT, .chat.text = line);
}

static void use_done(uint32_t error)
{
    SAY(server, MESSAGE_USE_DONE, .code = error);
}

static void wield(uint32_t item, uint32_t location)
{
    SAY(server, MESSAGE_ITEM_WIELDED, .item = {item, .location = location});
}

/* ---- Items ---- */

TEST(wielding_first_puts_away_what_is_in_the_way)
{
    wield(SWORD, LOCATION_MELEE_WEAPON);
    call("me:wield('bow') and me:wield('Bow') and me.weapon.name");
    EXPECT(UNWIELD, SWORD);
    SAY(server, MESSAGE_ITEM_CONTAINED, .item = {SWORD, MOCK_PLAYER});
    EXPECT(WIELD, BOW);
    assert_int_equal(asked->number, LOCATION_MISSILE_WEAPON);
    wield(BOW, LOCATION_MISSILE_WEAPON);
    expect_result("Bow.", "wield");

    call("me:wield(me:pack('Arrow')[1])");
    EXPECT(WIELD, ARROWS);
    SAY(server, MESSAGE_INVENTORY_FAILED, .item = {ARROWS, .error = 0x468});
    expect_refusal("skill is too low", "wield");

    call("me:unwield('Bow')");
    EXPECT(UNWIELD, BOW);
    SAY(server, MESSAGE_WEENIE_ERROR, .code = WEENIE_ERROR_TOO_BUSY);
    SAY(server, MESSAGE_INVENTORY_FAILED, .item = {BOW});
    expect_refusal("too busy", "wield");
}

TEST(nothing_is_put_into_a_full_pack_where_ace_would_lose_it)
{
    wield(SWORD, LOCATION_MELEE_WEAPON);
    for (uint32_t i = 0; i < SLOTS - 4; i++)
        create_arrows(FOUND + i, MOCK_PLAYER, 100);
    call("me.pack_room == 0 and me:unwield('Sword')");
    expect_end("no free slot");
}

TEST(stacks_are_split_moved_and_merged)
{
    call("me:split('Arrow', { count = 20 }) and #me:pack('Arrow')");
    EXPECT(SPLIT, ARROWS);
    SAY(server, MESSAGE_ITEM_CONTAINED, .item = {FOUND, MOCK_PLAYER});
    SAY(server, MESSAGE_STACK_SIZE, .stack = {.guid = ARROWS, 40});
    bot_update(member.bot, server->now);
    create_arrows(FOUND, MOCK_PLAYER, 20);
    expect_result("2.", "move_item");

    call("me:merge('Arrow') and me:count('Arrow')");
    run_bot();
    asked = newest_pending();
    answer_pings(asked->marker);
    SAY(server, MESSAGE_INVENTORY_REMOVE, .guid = asked->target);
    SAY(server, MESSAGE_STACK_SIZE, .stack = {.guid = asked->item, 60});
    expect_result("60.", "move_item");

    call("me:move_item('Sword')");
    EXPECT(MOVE_ITEM, SWORD);
    SAY(server, MESSAGE_INVENTORY_FAILED, .item = {SWORD, .error = 0x453});
    expect_refusal("being traded", "move_item");

    call("me:split('Sword')");
    EXPECT(SPLIT, SWORD);
    remark("You cannot split that!");
    SAY(server, MESSAGE_INVENTORY_FAILED, .item = {SWORD});
    expect_refusal("You cannot split that!", "move_item");
}

TEST(one_item_is_used_on_another)
{
    call("me:use_on('Arrow', { on = 'Bow' })");
    EXPECT(USE_ON, BOW);
    use_done(0);
    expect_result("true.", "use_on");

    call("me:use_on('Arrow', { on = 'Sword' })");
    EXPECT(USE_ON, SWORD);
    tell(CHAT_CRAFT, "The Arrow cannot be used on the Sword.");
    use_done(0);
    expect_refusal("The Arrow cannot be used on the Sword.", "use_on");

    call("me:use_on('Arrow', { on = 'Sword' })");
    EXPECT(USE_ON, SWORD);
    tell(CHAT_CRAFT, "You Fail to make anything.");
    use_done(0);
    expect_result("false missed.", "use_on");
}

static void rattle_lock(void)
{
    SAY(server, MESSAGE_SOUND, .effect = {THING, 0x94, 1});
}

TEST(a_use_that_the_server_only_ends_is_not_done)
{
    create_beside(THING, WEENIE_ITEM, "Chest", DESCRIPTION_STUCK);
    call("me:use('Chest')");
    EXPECT(USE, THING);
    rattle_lock();
    use_done(0);
    expect_refusal("it is locked", "use");

    call("me:use('Chest')");
    EXPECT(USE, THING);
    rattle_lock(); /* for another player, who has no key */
    SAY(server, MESSAGE_CONTENTS, .contents = {THING});
    use_done(0);
    expect_result("true.", "use");

    call("me:use('Chest')");
    EXPECT(USE, THING);
    remark("You are not high enough level to use that!");
    use_done(0);
    expect_refusal("high enough level", "use");

    call("me:use(me:pack('Wand')[1])");
    EXPECT(CONSUME, WAND);
    tell(CHAT_BROADCAST, "You already know that spell!");
    use_done(0);
    expect_refusal("already know", "use");

    call("me:recall()");
    EXPECT(RECALL, 0);
    tell(CHAT_BROADCAST, "Your spirit has not been attuned to a sanctuary location.");
    expect_refusal("not been attuned", "recall");
}

TEST(a_failed_heal_is_luck_and_an_untrained_one_a_failure)
{
    call("me:heal()");
    EXPECT(HEAL, MOCK_PLAYER);
    assert_int_equal(asked->item, KIT);
    tell(CHAT_BROADCAST, "You expertly heal yourself for 9 Health points.");
    use_done(0);
    expect_result("true.", "heal");

    call("me:heal()");
    EXPECT(HEAL, MOCK_PLAYER);
    tell(CHAT_BROADCAST, "You fail to heal yourself. Your Healing Kit has 3 uses left.");
    use_done(0);
    expect_result("false missed.", "heal");
    assert_int_equal(COUNT(DICE_FAILED_HEALS), 1);

    call("me:heal()");
    EXPECT(HEAL, MOCK_PLAYER);
    use_done(0x4FC);
    expect_refusal("not trained in Healing", "heal");
}

/* ---- Fighting ---- */

static void start_casting(const char *code, uint32_t target, uint32_t spell)
{
    call(code);
    EXPECT(CAST, target);
    assert_int_equal(asked->number, spell);
    move(STANCE_MAGIC, MOTION_READY);
}

TEST(a_fizzle_and_a_resist_are_luck_and_a_lack_of_components_a_failure)
{
    call("me:cast('Armor Self')");
    expect_end("wields no caster");
    wield(WAND, LOCATION_HELD);
    move(STANCE_MAGIC, MOTION_READY);
    create_beside(THING, WEENIE_MONSTER, "Rat", 0);

    start_casting("me:cast('flame bolt')", THING, FLAME_BOLT);
    tell(CHAT_MAGIC, "Rat resists your spell"); /* an earlier bolt */
    use_done(0);
    expect_result("true.", "cast");

    start_casting("me:cast('Incantation of Flame Bolt')", THING, GREAT_FLAME_BOLT);
    SAY(server, MESSAGE_WEENIE_ERROR, .code = WEENIE_ERROR_FIZZLED);
    use_done(0);
    expect_result("false fizzled.", "cast");

    start_casting("me:cast(25, { target = 'Rat' })", THING, IMPERIL);
    tell(CHAT_MAGIC, "Rat resists your spell");
    use_done(0);
    expect_result("false resisted.", "cast");
    assert_true(COUNT(DICE_FIZZLES) == 1 && COUNT(DICE_RESISTS) == 2);

    start_casting("me:cast(25, { target = 'Rat' })", THING, IMPERIL);
    tell(CHAT_MAGIC, "You fail to affect Rat with Imperil Other I");
    use_done(0);
    expect_refusal("fail to affect", "cast");

    start_casting("me:cast('flame bolt')", THING, FLAME_BOLT);
    use_done(WEENIE_ERROR_OUT_OF_RANGE);
    assert_int_equal(asked->state, REQUEST_PENDING);
    use_done(0);
    expect_end("false forestalled.");

    call("me:cast('Armor Self')");
    EXPECT(CAST, 0);
    use_done(0x400);
    expect_refusal("lacks the spell's components", "cast");

    call("me:cast('Armor Self')");
    EXPECT(CAST, 0);
    use_done(0);
    expect_refusal("not ready to cast", "cast");

    start_casting("me:cast('Lifestone Recall')", 0, LIFESTONE_RECALL);
    use_done(0);
    expect_end("no teleport followed");
}

TEST(a_bow_is_loaded_and_shot)
{
    wield(BOW, LOCATION_MISSILE_WEAPON);
    create_beside(THING, WEENIE_MONSTER, "Rat", 0);
    call("me:attack('Rat')");
    EXPECT(WIELD, ARROWS);
    wield(ARROWS, LOCATION_AMMUNITION);
    EXPECT(COMBAT, 0);
    move(STANCE_BOW, MOTION_READY);
    EXPECT(SHOOT, THING);
    remark("You cannot attack Rat");
    SAY(server, MESSAGE_ATTACK_DONE, .code = WEENIE_ERROR_CANCELLED);
    expect_refusal("You cannot attack Rat", "attack");

    call("me:attack('Rat') and me:await('missed').name");
    EXPECT(SHOOT, THING);
    move(STANCE_BOW, 0x4000001E);
    SAY(server, MESSAGE_TARGET_EVADED, .blow.name = "Rat");
    SAY(server, MESSAGE_DELETE_OBJECT, .removal = {THING});
    SAY(server, MESSAGE_ATTACK_DONE, .code = WEENIE_ERROR_CANCELLED);
    expect_result("Rat.", "attack");
    assert_int_equal(COUNT(DICE_MISSES), 1);
}

/* The contents are created after the answer. */
static void open_corpse(void)
{
    static const struct item contents[] = {{.guid = FOUND}, {.guid = FOUND + 1}};
    EXPECT(OPEN, THING);
    SAY(server, MESSAGE_CONTENTS, .contents = {THING, COUNT_OF(contents), contents});
    use_done(0);
    bot_update(member.bot, server->now);
    create_arrows(FOUND, THING, 5);
    create_item(FOUND + 1, THING, (struct weenie_description){.name = "Gem", .value = 9});
}

static void close_corpse(void)
{
    EXPECT(CLOSE, THING);
    SAY(server, MESSAGE_CONTAINER_CLOSED, .guid = THING);
}

TEST(loot_tops_up_stacks_and_a_corpse_is_closed_whatever_happens)
{
    create_beside(THING, WEENIE_ITEM, "Corpse of Rat", DESCRIPTION_CORPSE);
    call("me:loot { item = 'Arrow' }");
    open_corpse();
    EXPECT(TAKE_ONTO_STACK, FOUND);
    SAY(server, MESSAGE_STACK_SIZE, .stack = {.guid = ARROWS, 65});
    assert_string_equal(server->timing.operation, "loot");
    close_corpse();
    expect_result("true.", "use");

    call("me:loot { worth = 5 }");
    open_corpse();
    EXPECT(TAKE, FOUND + 1);
    remark("You are too encumbered to carry that!");
    SAY(server, MESSAGE_INVENTORY_FAILED, .item = {FOUND + 1});
    close_corpse();
    expect_end("too encumbered");

    call("me:loot { worth = 5 }");
    open_corpse();
    EXPECT(TAKE, FOUND + 1);
    remark("Source item not found!");
    SAY(server, MESSAGE_INVENTORY_FAILED, .item = {FOUND + 1});
    close_corpse();
    expect_end("false forestalled.");
}

TEST(anothers_corpse_is_no_failure_and_a_locked_chest_is)
{
    create_beside(THING, WEENIE_ITEM, "Corpse of Rat", DESCRIPTION_CORPSE);
    call("me:loot { time_as = 'looting' }");
    EXPECT(OPEN, THING);
    remark("You do not yet have the right to loot the Corpse of Rat.");
    use_done(0);
    expect_end("false forestalled.");
    assert_true(COUNT(DICE_FORESTALLED) == 1 && COUNT(BOT_FAILED_STEPS) == 0);
    assert_int_equal(member.timings, 0);

    call("me:loot()");
    EXPECT(OPEN, THING);
    rattle_lock();
    use_done(0);
    expect_refusal("it is locked", "use");

    call("me:loot()");
    EXPECT(OPEN, THING);
    use_done(0);
    expect_end("it did not open");
}

TEST(nothing_is_used_from_its_very_spot_where_ace_could_not_turn_to_it)
{
    struct position here = client_status(server->client).position;
    struct message create =
        specimen_create(specimen_weenie(server->world, WEENIE_ITEM), THING, here);
    create.object.weenie.flags |= DESCRIPTION_CORPSE;
    create.object.physics.state = STATE_ETHEREAL;
    speaker_send(&server->speaker, &create);
    call("me:loot()");
    EXPECT(OPEN, THING);
    struct position there = client_status(server->client).position;
    assert_true(vec3_level_length(position_offset(&here, &there)) > 0.05f);
}

TEST(a_suicide_is_a_death_and_leaves_a_corpse_to_recover)
{
    call("me:die()");
    EXPECT(DIE, 0);
    SAY(server, MESSAGE_WEENIE_ERROR, .code = WEENIE_ERROR_TOO_BUSY);
    expect_refusal("too busy", "die");

    call("me:die() and me.corpse and me:recover() and tostring(me.corpse)");
    EXPECT(DIE, 0);
    SAY(server, MESSAGE_WEENIE_ERROR, .code = WEENIE_ERROR_KILLED_SELF);
    assert_true(client_is_dead(server->client) && COUNT(BOT_DEATHS) == 1);
    assert_int_equal(server->timing.outcome, TIMING_SUCCEEDED);
    bot_update(member.bot, server->now);
    SAY(server, MESSAGE_PLAYER_TELEPORT, .teleport_stamp = 1);
    SAY(server, MESSAGE_UPDATE_POSITION,
        .position = {MOCK_PLAYER, server->world->start, .position_stamp = 1, .teleport_stamp = 1});
    mock_server_run(server, 1);
    SAY(server, MESSAGE_SET_STATE, .state = {MOCK_PLAYER, STATE_GRAVITY, 0, 2});
    char name[OBJECT_NAME_SIZE] = "Corpse of ";
    text_append(name, sizeof name, "%s", client_player(server->client)->name);
    create_beside(THING, WEENIE_ITEM, name, DESCRIPTION_CORPSE);
    EXPECT(OPEN, THING);
    use_done(WEENIE_ERROR_TOO_BUSY);
    expect_refusal("too busy", "use");

    call("me:recover() and tostring(me.corpse)");
    EXPECT(OPEN, THING);
    SAY(server, MESSAGE_CONTENTS, .contents = {THING});
    use_done(0);
    close_corpse();
    expect_result("nil.", "use");
}

/* ---- Dealings ---- */

static void show_wares(void)
{
    static const struct listed_ware apple = {
        FOUND, -1, {WEENIE_HAS_VALUE, .name = "Apple", .value = 7}};
    SAY(server, MESSAGE_APPROACH_VENDOR,
        .vendor = {
            THING, {ITEM_MELEE_WEAPON, .buying_rate = 0.9f, .selling_rate = 1.5f}, 1, &apple});
}

static void start_shopping(const char *code, enum request_kind kind)
{
    call(code);
    EXPECT(BROWSE, THING);
    show_wares();
    expect_request(kind, THING);
}

TEST(a_vendor_sells_and_buys)
{
    create_beside(THING, WEENIE_TOWNSPERSON, "Grocer", DESCRIPTION_VENDOR);
    start_shopping(
        "me:buy('apple') and me.wares[1].price .. ' ' .. me:price_of(me:pack('Sword')[1])",
        REQUEST_BUY);
    show_wares();
    use_done(0);
    expect_result("11 90.", "buy");

    start_shopping("me:buy('Apple', { count = 900 })", REQUEST_BUY);
    SAY(server, MESSAGE_INVENTORY_FAILED, .item = {MOCK_PLAYER});
    use_done(0);
    expect_refusal("cannot pay", "buy");

    start_shopping("me:sell('*')", REQUEST_SELL);
    remark("You do not have enough free pack space to sell that!");
    use_done(0);
    expect_refusal("free pack space", "sell");

    start_shopping("me:sell { 'Sword', 'Bow' } and #me:pack()", REQUEST_SELL);
    SAY(server, MESSAGE_ITEM_CONTAINED, .item = {SWORD, THING});
    use_done(0);
    expect_result("4.", "sell");
}

/* 0.85 of it is 4465.9, to which a tenth more is still under 4466 only in double precision. */
TEST(a_price_is_rounded_as_ace_rounds_it)
{
    create_item(FOUND, MOCK_PLAYER,
                (struct weenie_description){.name = "Gem", .item_type = ITEM_FOOD, .value = 5254});
    SAY(server, MESSAGE_APPROACH_VENDOR, .vendor = {THING, {ITEM_FOOD, .buying_rate = 0.85f}});
    call("me:price_of(me:pack('Gem')[1])");
    expect_end("4465.");
}

TEST(a_gift_that_is_only_examined_can_lead_to_a_question)
{
    create_beside(THING, WEENIE_TOWNSPERSON, "Barber", 0);
    call("me:give('Sword', { answer = 'yes' })");
    EXPECT(GIVE, THING);
    tell(CHAT_BROADCAST, "You allow Barber to examine your Sword.");
    SAY(server, MESSAGE_INVENTORY_FAILED, .item = {SWORD, .error = 0x4CD});
    SAY(server, MESSAGE_CONFIRMATION_REQUEST, .confirmation = {7, 1, "Sure?"});
    EXPECT(ANSWER, 0);
    pass_over();
    expect_result("true.", "answer");

    call("me:answer('no')");
    EXPECT(ANSWER, 0);
    tell(CHAT_BROADCAST, "That offer of fellowship has expired.");
    expect_refusal("has expired", "answer");

    call("me:give(me:nearest('Barber'), { target = 'Barber' })");
    expect_end("that object is not in its pack");
}

static void start_trade(void)
{
    call("me:trade { item = 'Sword', ['for'] = 5 }");
    EXPECT(BEGIN_TRADE, FRIEND);
    SAY(server, MESSAGE_REGISTER_TRADE, .trade_opening = {MOCK_PLAYER, FRIEND});
    EXPECT(OFFER, SWORD);
    SAY(server, MESSAGE_ADD_TO_TRADE, .trade_addition = {SWORD, TRADE_SIDE_OWN});
    EXPECT(AGREE, FRIEND);
    SAY(server, MESSAGE_ACCEPT_TRADE, .guid = MOCK_PLAYER);
}

static void end_trade(void)
{
    EXPECT(END_TRADE, 0);
    SAY(server, MESSAGE_CLOSE_TRADE, .code = 1);
}

TEST(a_trade_is_accepted_again_after_a_new_offer_and_is_always_closed)
{
    create_beside(FRIEND, WEENIE_TOWNSPERSON, "Bob", DESCRIPTION_PLAYER);
    start_trade();
    SAY(server, MESSAGE_ADD_TO_TRADE, .trade_addition = {FOUND, TRADE_SIDE_PARTNERS});
    EXPECT(AGREE, FRIEND);
    SAY(server, MESSAGE_ACCEPT_TRADE, .guid = MOCK_PLAYER);
    SAY(server, MESSAGE_WEENIE_ERROR, .code = WEENIE_ERROR_TRADE_COMPLETE);
    end_trade();
    expect_result("true.", "trade");

    start_trade();
    end_trade();
    expect_result("false declined.", "trade");
    assert_false(client_has_pending_request(server->client));

    call("me:trade()");
    EXPECT(BEGIN_TRADE, FRIEND);
    mock_server_run(server, 15);
    SAY(server, MESSAGE_WEENIE_ERROR, .code = WEENIE_ERROR_TOO_FAR_TO_TRADE);
    expect_end("false declined.");

    start_trade();
    remark("You are too encumbered to complete the trade!");
    SAY(server, MESSAGE_CLEAR_TRADE_ACCEPTANCE);
    assert_int_equal(server->timing.outcome, TIMING_REFUSED);
    end_trade();
    expect_end("too encumbered");
}

TEST(a_player_who_will_not_be_recruited_is_no_failure_and_a_full_fellowship_is)
{
    const struct fellow_update fellows[] = {{MOCK_PLAYER, .name = "Ann"}, {FRIEND, .name = "Bob"}};
    create_beside(FRIEND, WEENIE_TOWNSPERSON, "Bob", DESCRIPTION_PLAYER);
    call("me:fellow('Bob')");
    EXPECT(SET_OPTION, 0);
    pass_over();
    EXPECT(WATCH_FELLOWS, 0);
    pass_over();
    EXPECT(FORM_FELLOWSHIP, 0);
    SAY(server, MESSAGE_FELLOWSHIP_FULL_UPDATE, .fellowship = {1, fellows});
    EXPECT(RECRUIT, FRIEND);
    SAY(server, MESSAGE_WEENIE_ERROR, .code = WEENIE_ERROR_IGNORES_FELLOWSHIPS);
    expect_result("false declined.", "fellow");

    call("me:fellow('Bob')");
    EXPECT(RECRUIT, FRIEND);
    SAY(server, MESSAGE_WEENIE_ERROR, .code = 0x41E);
    expect_refusal("fellowship is full", "fellow");

    call(
        "me:fellow('Bob') and me:join_fellowship() and #me.fellows == 2 and me:leave_fellowship()");
    EXPECT(RECRUIT, FRIEND);
    SAY(server, MESSAGE_FELLOWSHIP_UPDATE_FELLOW, .fellow = fellows[1]);
    EXPECT(SET_OPTION, 0);
    pass_over();
    EXPECT(LEAVE_FELLOWSHIP, 0);
    SAY(server, MESSAGE_FELLOWSHIP_QUIT, .guid = MOCK_PLAYER);
    expect_result("true.", "fellow");
}

TEST(an_oath_is_sworn_and_broken)
{
    const struct allegiance_member members[] = {{FRIEND, 0, "Bob"}, {MOCK_PLAYER, FRIEND, "Ann"}};
    create_beside(FRIEND, WEENIE_TOWNSPERSON, "Bob", DESCRIPTION_PLAYER);
    call("me:swear()");
    EXPECT(SWEAR, FRIEND);
    tell(CHAT_BROADCAST, "Bob has declined your offer of allegiance.");
    expect_end("false declined.");

    call("me:swear()");
    EXPECT(SWEAR, FRIEND);
    tell(CHAT_BROADCAST, "Bob already has the maximum # of vassals");
    expect_refusal("maximum # of vassals", "swear");

    call("me:swear() and me.patron == 0x50000002 and me:forswear() and tostring(me.patron)");
    EXPECT(SWEAR, FRIEND);
    tell(CHAT_BROADCAST, "Bob has accepted your oath of Allegiance!");
    SAY(server, MESSAGE_ALLEGIANCE_UPDATE, .allegiance = {.count = 2, members});
    EXPECT(FORSWEAR, 0);
    tell(CHAT_BROADCAST, "You have broken your Allegiance to Bob!");
    SAY(server, MESSAGE_ALLEGIANCE_UPDATE);
    pass_over();
    expect_result("nil.", "swear");
}

TEST(a_line_on_a_channel_is_confirmed_by_its_echo)
{
    call("me:say('Hi', { channel = 'trade' }) and me:await('channel').channel");
    EXPECT(SAY_GLOBALLY, 0);
    pass_over();
    SAY(server, MESSAGE_GLOBAL_CHAT, .global_chat = {GLOBAL_CHAT_LINE, 4, FRIEND, "Bob", "Hi"});
    assert_int_equal(asked->state, REQUEST_PENDING);
    SAY(server, MESSAGE_GLOBAL_CHAT,
        .global_chat = {GLOBAL_CHAT_LINE, 3, MOCK_PLAYER, "Ann", "Hi"});
    expect_result("lfg.", "chat");

    connection()->requests.answers_owed = true; /* so a ping goes ahead, which the echo overtakes */
    call("me:say('Hi', { channel = 'trade' })");
    run_bot();
    asked = newest_pending();
    assert_true(connection()->pings.answered < asked->marker);
    SAY(server, MESSAGE_GLOBAL_CHAT,
        .global_chat = {GLOBAL_CHAT_LINE, 3, MOCK_PLAYER, "Ann", "Hi"});
    expect_result("true.", "chat");

    call("me:say('Hi', { channel = 'general' })");
    EXPECT(SAY_GLOBALLY, 0);
    remark("General is currently disabled.");
    expect_refusal("currently disabled", "chat");

    call("me:say('Hi', { channel = 'patron' })");
    EXPECT(SAY_TO_GROUP, 0);
    SAY(server, MESSAGE_WEENIE_ERROR, .code = 0x414);
    expect_refusal("in no allegiance", "chat");
}

TEST(training_that_the_server_passes_over_is_refused_at_once)
{
    call("me:train('war magic')");
    EXPECT(RAISE_SKILL, 0);
    SAY(server, MESSAGE_OWN_SKILL, .ability.ability = {WAR_MAGIC, 1, .state = SKILL_TRAINED});
    expect_result("true.", "train");

    call("me:train('mana', { experience = 1e9 })");
    EXPECT(RAISE_VITAL, 0);
    assert_int_equal(asked->number, 5);
    pass_over();
    expect_refusal("did not raise it", "train");

    call("me:train('focus', { count = 150 })");
    expect_end("experience, and it has 1000");

    call("me:train('Healing', { experience = 500 })");
    expect_end("Healing is not trained");
}

/* ---- The next login ---- */

static void log_off_and_in(void)
{
    client_log_off(server->client);
    mock_server_run(server, 0);
    SAY(server, MESSAGE_LOGGED_OFF);
    struct message list = specimen_of(MESSAGE_CHARACTER_LIST);
    speaker_send(&server->speaker, &list);
    SAY(server, MESSAGE_SERVER_NAME);
    mock_server_hang_up(server);
    log_in();
}

TEST(a_login_that_differs_from_the_logoff_is_counted_and_described)
{
    log_off_and_in();
    assert_true(COUNT(PLAYER_AUDITS) == 1 && COUNT(PLAYER_MISMATCHES) == 0);
    SAY(server, MESSAGE_STACK_SIZE, .stack = {.guid = ARROWS, 59});
    log_off_and_in();
    assert_true(COUNT(PLAYER_AUDITS) == 2 && COUNT(PLAYER_MISMATCHES) == 1);
    assert_non_null(strstr(server->failure, "only at the logoff: 59 Arrow"));
    assert_non_null(strstr(server->failure, "only at the login: 60 Arrow"));
}

#define IN_WORLD(test) cmocka_unit_test_setup_teardown(test, enter_world, hang_up)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_WORLD(wielding_first_puts_away_what_is_in_the_way),
        IN_WORLD(nothing_is_put_into_a_full_pack_where_ace_would_lose_it),
        IN_WORLD(stacks_are_split_moved_and_merged),
        IN_WORLD(one_item_is_used_on_another),
        IN_WORLD(a_use_that_the_server_only_ends_is_not_done),
        IN_WORLD(a_failed_heal_is_luck_and_an_untrained_one_a_failure),
        IN_WORLD(a_fizzle_and_a_resist_are_luck_and_a_lack_of_components_a_failure),
        IN_WORLD(a_bow_is_loaded_and_shot),
        IN_WORLD(loot_tops_up_stacks_and_a_corpse_is_closed_whatever_happens),
        IN_WORLD(anothers_corpse_is_no_failure_and_a_locked_chest_is),
        IN_WORLD(nothing_is_used_from_its_very_spot_where_ace_could_not_turn_to_it),
        IN_WORLD(a_suicide_is_a_death_and_leaves_a_corpse_to_recover),
        IN_WORLD(a_vendor_sells_and_buys),
        IN_WORLD(a_price_is_rounded_as_ace_rounds_it),
        IN_WORLD(a_gift_that_is_only_examined_can_lead_to_a_question),
        IN_WORLD(a_trade_is_accepted_again_after_a_new_offer_and_is_always_closed),
        IN_WORLD(a_player_who_will_not_be_recruited_is_no_failure_and_a_full_fellowship_is),
        IN_WORLD(an_oath_is_sworn_and_broken),
        IN_WORLD(a_line_on_a_channel_is_confirmed_by_its_echo),
        IN_WORLD(training_that_the_server_passes_over_is_refused_at_once),
        IN_WORLD(a_login_that_differs_from_the_logoff_is_counted_and_described),
    };
    server = mock_server_create(false);
    member = (struct test_client){&no_fleet, .client = server->client, .may_fail = true};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    bot_fleet_release(&member.bot_fleet);
    scenario_destroy(member.script);
    mock_server_destroy(server);
    return failures;
}
