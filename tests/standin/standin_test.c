/* The stand-in's world, as clients meet it. client/login_test.c covers getting in and out. */
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#include "support/playground.h"

#define DO(player, ...) player_do(player, &(struct message){.type = __VA_ARGS__})

static struct world *world;

static int set_up(void **state)
{
    *state = playground_create((struct standin_options){.world = world});
    return 0;
}

static int tear_down(void **state)
{
    playground_destroy(*state);
    return 0;
}

static struct position beside(struct position position, float east)
{
    position.frame.origin.x += east;
    return position;
}

static void teleport(struct player *admin, struct position to)
{
    vec3 origin = to.frame.origin;
    player_say(admin, "@teleloc 0x%08X [%f %f %f]", to.cell, origin.x, origin.y, origin.z);
}

static struct position arrival_at(const char *name)
{
    for (size_t i = 0; i < world->place_count; i++)
        if (strcmp(world->places[i].name, name) == 0)
            return world->places[i].arrival;
    fail_msg("no place is named %s", name);
    return world->start;
}

static uint32_t last_error(const struct player *player)
{
    return player_last(player, MESSAGE_WEENIE_ERROR, 0).code;
}

TEST(a_place_is_sent_whole_with_what_its_people_hold)
{
    struct player *ann = player_join(*state, "ann");
    for (size_t i = 0; i < world->instance_count; i++) {
        const struct world_instance *instance = &world->instances[i];
        bool sent = position_distance(&world->start, &instance->position) < 112 &&
                    instance->weenie->kind != WEENIE_GENERATOR;
        assert_int_equal(player_count(ann, MESSAGE_CREATE_OBJECT, instance->guid), sent);
    }
    assert_int_equal(player_nearest(ann, "Hammer").code, player_nearest(ann, "Smith").guid);
    assert_false(player_last(ann, MESSAGE_SET_STATE, ann->guid).code & STATE_HIDDEN);
    playground_run(*state, 15);
    assert_int_equal(player_count(ann, MESSAGE_OWN_INTEGER, 0), 3); /* its age */
}

TEST(a_player_is_first_seen_on_a_cell_change_within_112_metres_and_then_at_any_distance)
{
    struct player *ann = player_join(*state, "ann");
    player_move(ann, beside(world->start, 118));
    struct player *bob = player_join(*state, "bob");
    player_move(ann, beside(world->start, 100)); /* near enough, but in the same cell */
    player_move(ann, beside(world->start, 120));
    player_move(ann, beside(world->start, 113));
    assert_int_equal(player_count(bob, MESSAGE_CREATE_OBJECT, ann->guid), 0);
    player_move(ann, beside(world->start, 120));
    player_move(ann, beside(world->start, 112));
    assert_int_equal(player_count(bob, MESSAGE_CREATE_OBJECT, ann->guid), 1);
    assert_int_equal(player_count(ann, MESSAGE_CREATE_OBJECT, bob->guid), 1);

    player_move(ann, beside(world->start, 280));
    playground_run(*state, 40);
    player_forget(bob);
    player_move(ann, beside(world->start, 281));
    assert_int_equal(player_count(bob, MESSAGE_UPDATE_POSITION, ann->guid), 1);
}

TEST(a_teleport_deletes_nothing_and_holds_creates_back_a_second)
{
    struct player *bob = player_join(*state, "bob");
    struct player *ann = player_join(*state, "ann");
    struct heard portal = player_nearest(ann, "Ring Portal");
    player_forget(ann);
    ann->lingers_in_portal_space = true;
    player_move(ann, beside(portal.position, 5));
    player_move(ann, beside(portal.position, -5)); /* right through it in one step */
    double began = player_last(ann, MESSAGE_PLAYER_TELEPORT, 0).time;
    assert_int_equal(ann->position.cell, arrival_at("Amber Vale").cell);
    assert_int_equal(last_error(ann), WEENIE_ERROR_TELEPORTED);

    size_t echoes = player_count(ann, MESSAGE_UPDATE_POSITION, ann->guid);
    player_move(ann, beside(ann->position, 1));
    playground_run(*state, 2);
    assert_int_equal(player_count(ann, MESSAGE_UPDATE_POSITION, ann->guid), echoes);
    assert_true(player_last(ann, MESSAGE_SET_STATE, ann->guid).code & STATE_HIDDEN);
    DO(ann, MESSAGE_LOGIN_COMPLETE);
    assert_false(player_last(ann, MESSAGE_SET_STATE, ann->guid).code & STATE_HIDDEN);

    assert_near(player_nearest(ann, "Ring Portal").time - began, 1.1, 0.05);
    assert_int_equal(player_count(ann, MESSAGE_DELETE_OBJECT, 0), 0);
    assert_int_equal(player_count(bob, MESSAGE_DELETE_OBJECT, 0), 0);
    assert_int_equal(player_last(bob, MESSAGE_UPDATE_POSITION, ann->guid).position.cell,
                     ann->position.cell);
}

TEST(a_return_within_25_seconds_brings_no_creates_and_a_later_one_brings_all)
{
    struct player *admin = player_join(*state, PLAYGROUND_ADMIN);
    size_t whole_town = player_count(admin, MESSAGE_CREATE_OBJECT, 0) - 1;
    const double absences[] = {10, 24.5, 25.5, 40};
    for (size_t i = 0; i < COUNT_OF(absences); i++) {
        teleport(admin, arrival_at("Old Vault"));
        playground_run(*state, absences[i]);
        player_forget(admin);
        teleport(admin, world->start);
        playground_run(*state, 2);
        assert_int_equal(player_count(admin, MESSAGE_CREATE_OBJECT, 0),
                         absences[i] > 25 ? whole_town : 0);
    }
}

TEST(a_portal_needs_a_rest_of_three_and_a_half_seconds)
{
    struct player *ann = player_join(*state, "ann");
    player_move(ann, player_nearest(ann, "Ring Portal").position);
    playground_run(*state, 1.5);
    struct heard next = player_nearest(ann, "Ring Portal");
    player_move(ann, next.position);
    assert_int_equal(last_error(ann), WEENIE_ERROR_PORTAL_TOO_SOON);
    playground_run(*state, 3);
    assert_int_equal(player_count(ann, MESSAGE_PLAYER_TELEPORT, 0), 1);
    DO(ann, MESSAGE_USE, .guid = next.guid);
    assert_int_equal(ann->position.cell, arrival_at("Dune Reach").cell);
}

TEST(moves_are_echoed_merged_limited_and_shown_to_others)
{
    struct player *ann = player_join(*state, "ann");
    struct player *bob = player_join(*state, "bob");
    playground_run(*state, 1);
    struct move_report running = {
        {.run = true, .forward = {MOTION_WALK_FORWARD, 1}}, ann->position, .grounded = true};
    for (int i = 0; i < 3; i++)
        DO(ann, MESSAGE_MOVE_TO_STATE, .move = running);
    struct heard motion = player_last(bob, MESSAGE_UPDATE_MOTION, ann->guid);
    assert_int_equal(motion.code, MOTION_RUN_FORWARD);
    assert_near(motion.speed, 1.97581, 1e-5); /* as ACE gives the same character */
    assert_int_equal(player_count(ann, MESSAGE_UPDATE_POSITION, ann->guid), 3);
    assert_int_equal(player_count(bob, MESSAGE_UPDATE_POSITION, ann->guid), 1);

    login_send(ann->login, &(struct message){MESSAGE_AUTONOMOUS_POSITION, .move = running});
    player_move(ann, beside(world->start, 1));
    player_move(ann, beside(world->start, 400));
    assert_int_equal(player_count(ann, MESSAGE_UPDATE_POSITION, ann->guid), 4);
    DO(ann, MESSAGE_JUMP, .jump = {1, {0, 0, 5}});
    assert_int_equal(player_count(bob, MESSAGE_UPDATE_VECTOR, ann->guid), 1);
}

TEST(a_dormant_landblock_holds_positions_until_a_heartbeat)
{
    struct player *admin = player_join(*state, PLAYGROUND_ADMIN);
    size_t held = 0;
    for (int lap = 0; lap < 4; lap++) {
        teleport(admin, arrival_at("Dune Reach"));
        playground_run(*state, 71);
        teleport(admin, world->start);
        player_forget(admin);
        player_move(admin, beside(world->start, 1));
        held += player_count(admin, MESSAGE_UPDATE_POSITION, admin->guid) == 0;
        playground_run(*state, 5);
        assert_int_equal(player_count(admin, MESSAGE_UPDATE_POSITION, admin->guid), 1);
    }
    assert_true(held >= 3);
}

TEST(a_door_is_walked_up_to_opened_and_shuts_by_itself)
{
    struct player *ann = player_join(*state, "ann");
    struct heard door = player_nearest(ann, "Cottage Door");
    DO(ann, MESSAGE_USE, .guid = door.guid);
    assert_int_equal(player_last(ann, MESSAGE_UPDATE_MOTION, ann->guid).code, MOVEMENT_TO_OBJECT);
    DO(ann, MESSAGE_MOVE_TO_STATE, .move.position = ann->position);
    assert_int_equal(player_last(ann, MESSAGE_USE_DONE, 0).code, 0); /* though it was cancelled */
    assert_int_equal(player_count(ann, MESSAGE_SET_STATE, door.guid), 0);

    DO(ann, MESSAGE_USE, .guid = door.guid);
    player_move(ann, beside(door.position, 1));
    assert_true(player_last(ann, MESSAGE_SET_STATE, door.guid).code & STATE_ETHEREAL);
    assert_int_equal(player_count(ann, MESSAGE_USE_DONE, 0), 2);
    playground_run(*state, 22);
    assert_int_equal(player_last(ann, MESSAGE_UPDATE_MOTION, door.guid).code, MOTION_OFF);
    assert_false(player_last(ann, MESSAGE_SET_STATE, door.guid).code & STATE_ETHEREAL);
}

TEST(an_apple_is_taken_replaced_kept_over_a_logoff_and_dropped)
{
    struct player *ann = player_join(*state, "ann");
    struct player *bob = player_join(*state, "bob");
    struct heard apple = player_nearest(ann, "Apple");
    DO(ann, MESSAGE_PUT_IN_CONTAINER, .item = {player_nearest(ann, "Life Stone").guid, ann->guid});
    DO(ann, MESSAGE_DROP, .guid = apple.guid);
    assert_int_equal(player_count(ann, MESSAGE_INVENTORY_FAILED, 0), 2);

    player_move(ann, apple.position);
    DO(ann, MESSAGE_PUT_IN_CONTAINER, .item = {apple.guid, ann->guid});
    player_forget(bob);
    playground_run(*state, 4);
    assert_int_equal(player_count(ann, MESSAGE_ITEM_CONTAINED, apple.guid), 1);
    assert_int_equal(player_count(bob, MESSAGE_PICKUP, apple.guid), 1);
    assert_true(player_nearest(bob, "Apple").guid != apple.guid);

    login_log_off(ann->login, ann->ground->now);
    assert_true(player_await(ann, LOGIN_EVENT_LOGGED_OFF));
    player_forget(ann);
    assert_true(player_enter(ann));
    playground_run(*state, 1);
    assert_int_equal(player_last(ann, MESSAGE_CREATE_OBJECT, apple.guid).position.cell, 0);
    DO(ann, MESSAGE_DROP, .guid = apple.guid);
    playground_run(*state, 1);
    assert_int_equal(player_count(ann, MESSAGE_ITEM_DROPPED, apple.guid), 1);
    assert_int_equal(player_count(bob, MESSAGE_CREATE_OBJECT, apple.guid), 1);
}

TEST(a_monster_is_killed_leaves_a_corpse_and_comes_back_as_another)
{
    struct player *ann = player_join(*state, "ann");
    struct heard boar = player_nearest(ann, "Boar");
    player_move(ann, beside(boar.position, 1));
    DO(ann, MESSAGE_MELEE_ATTACK, .attack = {boar.guid, 2, 0.5f});
    assert_int_equal(player_last(ann, MESSAGE_ATTACK_DONE, 0).code, WEENIE_ERROR_CANCELLED);
    player_forget(ann);

    DO(ann, MESSAGE_CHANGE_COMBAT_MODE, .code = COMBAT_MELEE);
    DO(ann, MESSAGE_MELEE_ATTACK, .attack = {boar.guid, 2, 0.5f});
    playground_run(*state, 40);
    assert_int_equal(player_count(ann, MESSAGE_YOU_KILLED, 0), 1);
    assert_true(player_count(ann, MESSAGE_OWN_GUID, 0) > 0); /* who is attacking it */
    assert_int_equal(player_last(ann, MESSAGE_ATTACK_DONE, 0).code, WEENIE_ERROR_CANCELLED);
    struct heard corpse = player_nearest(ann, "Corpse of");
    assert_near(player_last(ann, MESSAGE_DELETE_OBJECT, boar.guid).time, corpse.time, 0);
    assert_int_equal(player_count(ann, MESSAGE_DELETE_OBJECT, corpse.guid), 1);
    assert_true(player_last(ann, MESSAGE_CREATE_OBJECT, 0).guid > corpse.guid);
}

TEST(a_struck_monster_gives_chase_and_then_goes_home)
{
    struct player *admin = player_join(*state, PLAYGROUND_ADMIN);
    struct heard boar = player_nearest(admin, "Boar");
    player_move(admin, beside(boar.position, 1));
    DO(admin, MESSAGE_CHANGE_COMBAT_MODE, .code = COMBAT_MELEE);
    DO(admin, MESSAGE_MELEE_ATTACK, .attack = {boar.guid, 2, 0});
    DO(admin, MESSAGE_CANCEL_ATTACK);
    playground_run(*state, 1);
    player_move(admin, world->start);
    playground_run(*state, 20);
    struct position reached = player_last(admin, MESSAGE_UPDATE_POSITION, boar.guid).position;
    assert_true(position_distance(&reached, &world->start) < 3);

    teleport(admin, beside(world->start, 200));
    playground_run(*state, 25);
    reached = player_last(admin, MESSAGE_UPDATE_POSITION, boar.guid).position;
    assert_true(position_distance(&reached, &boar.position) < 1);
    assert_int_equal(player_last(admin, MESSAGE_UPDATE_MOTION, boar.guid).code, MOTION_READY);
}

static struct position attune(struct player *player)
{
    struct heard stone = player_nearest(player, "Life Stone");
    player_move(player, beside(stone.position, 2));
    DO(player, MESSAGE_USE, .guid = stone.guid);
    playground_run(player->ground, 3);
    return player->position;
}

static void visit_the_killer(struct player *admin, const struct world *academy)
{
    for (size_t i = 0; i < academy->instance_count; i++) {
        const struct weenie *weenie = academy->instances[i].weenie;
        if ((weenie->generator.spawn ? weenie->generator.spawn : weenie)->sight > 0)
            teleport(admin, beside(academy->instances[i].position, 10));
    }
    playground_run(admin->ground, 20);
}

TEST(the_mortal_and_attackable_die_and_return_to_the_lifestone_that_they_used)
{
    struct error error;
    struct world *academy = world_create(WORLD_ACADEMY, &error);
    struct playground *ground = playground_create((struct standin_options){.world = academy});
    struct player *admin = player_join(ground, PLAYGROUND_ADMIN);
    teleport(admin, arrival_at("Market Town"));
    playground_run(ground, 2);
    struct position sanctuary = attune(admin);

    player_say(admin, "@attackable off");
    visit_the_killer(admin, academy);
    player_say(admin, "@neversaydie");
    player_say(admin, "@attackable on");
    visit_the_killer(admin, academy);
    assert_int_equal(player_count(admin, MESSAGE_YOU_DIED, 0), 0);
    DO(admin, MESSAGE_IDENTIFY, .guid = admin->guid);
    player_say(admin, "@setproperty PropertyBool.Invincible false");
    playground_run(ground, 20);
    assert_int_equal(player_count(admin, MESSAGE_YOU_DIED, 0), 1);
    assert_true(position_distance(&admin->position, &sanctuary) < 0.1);
    playground_destroy(ground);
    world_destroy(academy);
}

TEST(a_recall_must_be_allowed_and_stood_still_for)
{
    struct player *ann = player_join(*state, "ann");
    struct player *admin = player_join(*state, PLAYGROUND_ADMIN);
    struct position sanctuary = attune(ann);
    DO(ann, MESSAGE_RECALL_LIFESTONE);
    assert_int_equal(last_error(ann), WEENIE_ERROR_RECALLS_DISABLED);
    DO(admin, MESSAGE_IDENTIFY, .guid = ann->guid);
    player_say(admin, "@setproperty PropertyBool.RecallsDisabled false");

    DO(ann, MESSAGE_RECALL_LIFESTONE);
    player_move(ann, beside(sanctuary, 9));
    playground_run(*state, 20);
    assert_int_equal(last_error(ann), WEENIE_ERROR_MOVED_TOO_FAR);
    DO(ann, MESSAGE_RECALL_LIFESTONE);
    playground_run(*state, 20);
    assert_int_equal(player_count(ann, MESSAGE_PLAYER_TELEPORT, 0), 1);
    assert_true(position_distance(&ann->position, &sanctuary) < 0.1);
}

TEST(wisps_die_of_age_and_return_under_new_guids)
{
    struct player *admin = player_join(*state, PLAYGROUND_ADMIN);
    teleport(admin, arrival_at("Amber Vale"));
    playground_run(*state, 2);
    struct heard first = player_nearest(admin, "Wisp");
    player_forget(admin);
    playground_run(*state, 62);
    assert_int_equal(player_count(admin, MESSAGE_DELETE_OBJECT, first.guid), 1);
    assert_int_equal(player_count(admin, MESSAGE_DELETE_OBJECT, 0), 6);
    assert_int_equal(player_count(admin, MESSAGE_CREATE_OBJECT, 0), 6);
    assert_true(player_nearest(admin, "Wisp").guid > first.guid);
}

TEST(speech_carries_96_metres_and_a_tell_anywhere)
{
    struct player *ann = player_join(*state, "ann");
    struct player *bob = player_join(*state, "bob");
    player_move(bob, beside(world->start, 95));
    player_say(ann, "near");
    DO(ann, MESSAGE_SEND_EMOTE, .chat.text = "waves");
    player_move(bob, beside(world->start, 97));
    player_say(ann, "far");
    assert_int_equal(player_count(ann, MESSAGE_SPEECH, ann->guid), 2);
    assert_int_equal(player_count(bob, MESSAGE_SPEECH, ann->guid), 1);
    assert_string_equal(bob->text, "waves");

    DO(ann, MESSAGE_TELL, .chat = {"psst", .recipient = "BOB"});
    assert_string_equal(bob->text, "psst");
    assert_string_equal(ann->text, "You tell bob, \"psst\"");
    DO(ann, MESSAGE_TELL, .chat = {"psst", .recipient = "nobody"});
    assert_int_equal(last_error(ann), WEENIE_ERROR_NOT_ONLINE);
    DO(ann, MESSAGE_IDENTIFY, .guid = bob->guid);
    DO(ann, MESSAGE_IDENTIFY, .guid = 7);
    assert_true(player_last(ann, MESSAGE_IDENTIFIED, bob->guid).code);
    assert_false(player_last(ann, MESSAGE_IDENTIFIED, 7).code);
}

/* Returns what follows that part. */
static const char *assert_reply(struct player *player, const char *command, const char *part)
{
    player_say(player, "%s", command);
    const char *found = strstr(player->text, part);
    if (!found)
        fail_msg("%s gave \"%s\", without \"%s\"", command, player->text, part);
    return found ? found + strlen(part) : "";
}

TEST(commands_need_rights_and_answer_in_aces_words)
{
    struct player *ann = player_join(*state, "ann");
    struct player *admin = player_join(*state, PLAYGROUND_ADMIN);
    assert_reply(ann, "@pop", "Current world population: 2");
    assert_reply(ann, "@sudo serverstatus", "Unknown command: sudo");
    player_say(ann, "@serverstatus");
    assert_string_equal(ann->text, "");

    assert_reply(admin, "@sudo serverstatus", "Time: 1h 2m 5s, Threads: 1\n1,234 MB used\n");
    assert_reply(admin, "@serverstatus", "2 connections, 2 authenticated connections");
    assert_reply(admin, "@serverperformance", "not running");
    assert_reply(admin, "@serverperformance start", "started");
    playground_run(*state, 10);
    assert_reply(admin, "@serverperformance", " - UpdateGameWorld_Entire\n");
    assert_reply(admin, "@landblockstats", "0xA9B4FFFF       2         14\n");
    assert_reply(admin, "@gcstatus", "GC.GetTotalMemory: ");
    assert_reply(admin, "@forcegc", "forced");
    assert_reply(admin, "@teleloc 0xA9B40999 1 2 3", "Invalid arguments");
    assert_reply(admin, "@teleloc 0xA9B40001 nan 2 3", "Invalid arguments");
    assert_reply(admin, "@telereturn ann", "does not have a return position");

    teleport(admin, arrival_at("Old Vault"));
    player_say(admin, "@teletome Ann");
    assert_int_equal(ann->position.cell, arrival_at("Old Vault").cell);
    player_say(admin, "@telereturn Ann");
    assert_int_equal(ann->position.cell, world->start.cell);
    DO(admin, MESSAGE_IDENTIFY, .guid = ann->guid);
    assert_reply(admin, "@setproperty PropertyBool.Invincible true", "couldn't find 50000001");
    player_say(admin, "@teleto ann");
    assert_reply(admin, "@setproperty PropertyBool.Invincible true", "ann (50000001): Property");
}

TEST(landblocks_go_dormant_and_unload_and_an_empty_server_has_nothing_to_do)
{
    struct playground *ground = *state;
    struct player *admin = player_join(ground, PLAYGROUND_ADMIN);
    teleport(admin, arrival_at("Old Vault"));
    playground_run(ground, 70);
    assert_reply(admin, "@serverstatus", "Landblocks: 1 active (1 dungeons), 9 dormant");
    playground_run(ground, 240);
    assert_reply(admin, "@serverstatus", "Landblocks: 1 active (1 dungeons), 0 dormant");
    login_disconnect(admin->login, ground->now);
    playground_run(ground, 320);
    assert_true(isinf(standin_advance(ground->server, ground->now)));
}

TEST(the_count_of_objects_returns_after_a_visit_unless_a_leak_is_planted)
{
    for (int leak = 0; leak < 2; leak++) {
        struct playground *ground =
            playground_create((struct standin_options){.world = world, .leak_objects = leak});
        struct player *admin = player_join(ground, PLAYGROUND_ADMIN);
        long before = strtol(assert_reply(admin, "@serverstatus", "Server Objects: "), NULL, 10);
        teleport(admin, arrival_at("Ash Field"));
        teleport(admin, world->start);
        playground_run(ground, 310);
        long after = strtol(assert_reply(admin, "@serverstatus", "Server Objects: "), NULL, 10);
        assert_in_range(after - before, leak ? 100 : 0, leak ? 1000 : 0);
        playground_destroy(ground);
    }
}

/* Any action, about any object that the player has heard of, or about none. */
static void act_at_random(struct player *player, struct random *random)
{
    struct heard about = player->heard.items[random_below(random, (uint32_t)player->heard.count)];
    const enum message_type first = MESSAGE_SET_OPTION, last = MESSAGE_AUTONOMOUS_POSITION;
    enum message_type type = first + random_below(random, last - first + 1);
    if (about.type != MESSAGE_CREATE_OBJECT && !about.position.cell)
        about.guid = random_below(random, UINT32_MAX); /* its own can be part of a pointer */
    struct message message = {type, .guid = about.guid};
    if (type == MESSAGE_TALK || type == MESSAGE_TELL || type == MESSAGE_SEND_EMOTE ||
        type == MESSAGE_SEND_SOUL_EMOTE)
        message.chat = (struct chat){"@teletome bob", .recipient = about.name};
    else if (type == MESSAGE_CHANGE_COMBAT_MODE)
        message.code = 1 + random_below(random, 2);
    if (about.position.cell)
        player_move(player, about.position);
    player_do(player, &message);
    if (random_below(random, 150) == 0)
        login_log_off(player->login, player->ground->now);
    login_enter_world(player->login, player->ground->now);
}

static uint64_t play_at_random(uint64_t seed)
{
    struct random random = {seed};
    struct playground *ground = playground_create((struct standin_options){.world = world});
    struct player *players[] = {player_join(ground, PLAYGROUND_ADMIN), player_join(ground, "bob"),
                                player_join(ground, "cat")};
    for (size_t step = 0; step < 5000; step++) {
        struct player *player = players[step % COUNT_OF(players)];
        act_at_random(player, &random);
        if (player->heard.count > 3000) {
            memmove(player->heard.items, player->heard.items + 2000, 1000 * sizeof(struct heard));
            player->heard.count = 1000;
        }
        assert_int_equal(player->events[LOGIN_EVENT_FAILED], 0);
    }
    uint64_t digest = ground->digest;
    playground_destroy(ground);
    return digest;
}

TEST(any_play_is_survived_and_the_same_play_gives_the_same_bytes)
{
    uint64_t first = play_at_random(1);
    assert_int_equal(play_at_random(1), first);
    assert_int_not_equal(play_at_random(2), first);
}

#define PLAYED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAYED(a_place_is_sent_whole_with_what_its_people_hold),
        PLAYED(a_player_is_first_seen_on_a_cell_change_within_112_metres_and_then_at_any_distance),
        PLAYED(a_teleport_deletes_nothing_and_holds_creates_back_a_second),
        PLAYED(a_return_within_25_seconds_brings_no_creates_and_a_later_one_brings_all),
        PLAYED(a_portal_needs_a_rest_of_three_and_a_half_seconds),
        PLAYED(moves_are_echoed_merged_limited_and_shown_to_others),
        PLAYED(a_dormant_landblock_holds_positions_until_a_heartbeat),
        PLAYED(a_door_is_walked_up_to_opened_and_shuts_by_itself),
        PLAYED(an_apple_is_taken_replaced_kept_over_a_logoff_and_dropped),
        PLAYED(a_monster_is_killed_leaves_a_corpse_and_comes_back_as_another),
        PLAYED(a_struck_monster_gives_chase_and_then_goes_home),
        cmocka_unit_test(the_mortal_and_attackable_die_and_return_to_the_lifestone_that_they_used),
        PLAYED(a_recall_must_be_allowed_and_stood_still_for),
        PLAYED(wisps_die_of_age_and_return_under_new_guids),
        PLAYED(speech_carries_96_metres_and_a_tell_anywhere),
        PLAYED(commands_need_rights_and_answer_in_aces_words),
        PLAYED(landblocks_go_dormant_and_unload_and_an_empty_server_has_nothing_to_do),
        cmocka_unit_test(the_count_of_objects_returns_after_a_visit_unless_a_leak_is_planted),
        cmocka_unit_test(any_play_is_survived_and_the_same_play_gives_the_same_bytes),
    };
    struct error error;
    world = world_create(WORLD_STANDARD, &error);
    int failures = world ? cmocka_run_group_tests(tests, NULL, NULL) : error_report(&error);
    world_destroy(world);
    return failures;
}
