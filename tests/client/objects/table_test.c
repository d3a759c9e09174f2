#include "support/test.h"

#include "assets/landblock.h"
#include "base/random.h"
#include "client/objects/liveness.h"

#define PLAYER  0x50000001U
#define OTHER   0x50000002U
#define DOOR    0x7A9B4001U
#define MONSTER 0x80000001U
#define SWORD   0x80000002U
#define CHEST   0x80000003U
#define COIN    0x80000004U

#define TOWN     0xA9B40001U
#define FAR_AWAY 0x30320001U
#define HOUSE    0xA9B40100U /* seen from outside; the cellar is on its list */
#define CELLAR   0xA9B40101U /* sealed, and sees nothing else */
#define VAULT    0xA9B40102U /* sealed */

static const uint16_t seen_from_house[] = {0x101};
static struct interior rooms[] = {
    {.id = HOUSE, .seen_from_outside = true, .visible_count = 1, .visible = seen_from_house},
    {.id = CELLAR},
    {.id = VAULT},
};
static const struct landblock town = {.id = 0xA9B4, .interior_count = 3, .interiors = rooms};
static const struct landblock *const loaded[] = {&town};

static struct ledger ledger;
static struct object_table *table;
static struct sight sight;
static double now;
static uint32_t torn_down[64]; /* by the last call that tore anything down */

#define COUNT(name) ledger_get(&ledger, COUNTER_OBJECTS_##name)

static void tear_down_leavers(void)
{
    size_t count = 0;
    for (struct object *object; (object = object_table_next_leaving(table));) {
        torn_down[count++ % COUNT_OF(torn_down)] = object->id.guid;
        object_table_remove(table, object->id);
    }
}

static struct object *create(struct object object, const struct object_child *child)
{
    object.name = object.name ? object.name : "";
    if (!object_table_admit(table, &object, child, child != NULL, now))
        return NULL;
    tear_down_leavers();
    return object_table_add(table, &object, child, child != NULL);
}

#define CREATE(guid_, ...) create((struct object){.id.guid = guid_, __VA_ARGS__}, NULL)
#define IN(cell_)          .position.cell = (cell_)

static void delete_object(uint32_t guid, uint16_t instance)
{
    object_table_delete(table, guid, instance, now);
    tear_down_leavers();
}

static void stay(uint32_t cell, int seconds)
{
    sight.player.cell = cell;
    sight.landblock_count = cell_landblock(cell) == town.id;
    for (int i = 0; i < seconds; i++) {
        liveness_update(table, &sight, now);
        tear_down_leavers();
        now += LIVENESS_PERIOD_SECONDS;
    }
}

static bool known(uint32_t guid)
{
    return object_table_find(table, guid);
}

static int set_up(void **state __attribute__((unused)))
{
    for (size_t i = 0; i < COUNT_OF(rooms); i++)
        rooms[i].collision = (const void *)rooms; /* any but NULL marks a sound cell */
    ledger = (struct ledger){0};
    now = 0;
    sight = (struct sight){.landblocks = loaded};
    table = object_table_create(&ledger, sizeof(uint64_t));
    object_table_set_player(table, PLAYER);
    return !CREATE(PLAYER, IN(TOWN));
}

static int tear_down(void **state __attribute__((unused)))
{
    object_table_dismiss_all(table);
    tear_down_leavers();
    bool left_over = COUNT(LIVE) != 0;
    object_table_destroy(table);
    return left_over || ledger_residue(&ledger) != COUNTER_COUNT;
}

TEST(a_return_after_22_seconds_finds_everything_and_one_after_32_nothing)
{
    for (sight.rule = LIVENESS_ENVELOPE; sight.rule <= LIVENESS_CELLS; sight.rule++) {
        CREATE(DOOR, IN(HOUSE));
        CREATE(OTHER, IN(TOWN));
        CREATE(SWORD, .parent = OTHER);
        CREATE(COIN, .container = PLAYER);
        assert_int_equal(COUNT(PLAYERS), 1);
        assert_int_equal(COUNT(PLACED), 1);
        stay(FAR_AWAY, 22);
        assert_int_equal(COUNT(DEADLINES), 3);
        stay(TOWN, 60);
        assert_int_equal(COUNT(LIVE), 5);
        assert_int_equal(COUNT(DEADLINES), 0);
        stay(FAR_AWAY, 25);
        assert_int_equal(COUNT(LIVE), 5);
        stay(FAR_AWAY, 1);
        assert_int_equal(COUNT(LIVE), 2);
        assert_true(known(PLAYER) && known(COIN));
    }
    assert_int_equal(COUNT(EXPIRED), 6);
    assert_int_equal(COUNT(DELETED), 0);
}

TEST(the_envelope_is_384_metres_in_three_dimensions_or_a_loaded_cell)
{
    CREATE(1, .position = {0xAAB40001, {.origin = {191, 0, 0}}});
    CREATE(2, .position = {0xAAB40001, {.origin = {191, 0, 40}}});
    CREATE(3, .position = {TOWN, {.origin = {0, 0, 900}}});
    stay(TOWN, 30);
    assert_true(known(1) && !known(2) && known(3));
}

TEST(the_cell_rule_is_that_of_ace)
{
    const uint32_t cells[] = {TOWN, 0xAAB50040, 0xABB40001, HOUSE, CELLAR, VAULT};
    const struct {
        uint32_t from;
        const char *kept;
    } views[] = {{TOWN, "xx.x.."}, {HOUSE, "xx.xx."}, {CELLAR, "....x."}};
    sight.rule = LIVENESS_CELLS;
    for (size_t view = 0; view < COUNT_OF(views); view++) {
        for (uint32_t i = 0; i < COUNT_OF(cells); i++)
            CREATE(i + 1, IN(cells[i]));
        stay(views[view].from, 30);
        for (uint32_t i = 0; i < COUNT_OF(cells); i++)
            assert_int_equal(known(i + 1), views[view].kept[i] == 'x');
    }
}

TEST(what_the_server_forgot_and_does_not_create_again_is_a_leftover)
{
    CREATE(MONSTER, IN(CELLAR));
    CREATE(CHEST, IN(CELLAR));
    stay(VAULT, 20);
    stay(CELLAR, 10);
    assert_false(object_table_find(table, MONSTER)->is_leftover);
    stay(VAULT, 40);
    stay(CELLAR, 2);
    assert_false(object_table_find(table, MONSTER)->is_leftover);
    CREATE(CHEST, IN(CELLAR));
    stay(CELLAR, 5);
    assert_true(object_table_find(table, MONSTER)->is_leftover);
    assert_false(object_table_find(table, CHEST)->is_leftover);
    object_table_accept(table, MONSTER, now);
    stay(CELLAR, 5);
    assert_false(object_table_find(table, MONSTER)->is_leftover);
}

TEST(nothing_nearby_expires_while_the_destination_loads)
{
    CREATE(MONSTER, IN(VAULT));
    sight = (struct sight){.rule = LIVENESS_CELLS, .player.cell = CELLAR};
    liveness_update(table, &sight, now);
    assert_int_equal(COUNT(DEADLINES), 0);
}

TEST(due_objects_leave_in_deadline_order_and_only_under_their_generation)
{
    for (uint32_t guid = 1; guid <= 3; guid++)
        CREATE(guid, IN(TOWN));
    for (uint32_t guid = 3; guid >= 1; guid--) {
        object_table_find(table, guid)->position.cell = FAR_AWAY;
        stay(TOWN, 1);
    }
    struct object_id old = object_table_find(table, 2)->id;
    liveness_update(table, &sight, 99);
    object_table_remove(table, old);
    object_table_add(table, &(struct object){.id.guid = 2, .name = "", IN(TOWN)}, NULL, 0);
    object_table_remove(table, old);
    tear_down_leavers();
    assert_memory_equal(torn_down, ((uint32_t[]){3, 1}), 2 * sizeof(uint32_t));
    assert_true(known(2));
    assert_null(object_table_get(table, old));
}

TEST(an_object_has_its_own_name_cut_to_the_limit_and_blank_bytes_for_its_user)
{
    char name[2 * OBJECT_NAME_SIZE] = "";
    memset(name, 'x', sizeof name - 1);
    const struct object *object = CREATE(MONSTER, .name = name);
    name[0] = '\0';
    assert_int_equal(*(uint64_t *)object->user, 0);
    *(uint64_t *)object->user = UINT64_MAX;
    assert_int_equal(strspn(object->name, "x"), OBJECT_NAME_SIZE - 1);
    assert_int_equal(strlen(object->name), OBJECT_NAME_SIZE - 1);
}

TEST(a_create_replaces_its_namesake_and_the_children_that_it_does_not_list)
{
    struct object_id old = CREATE(MONSTER, IN(FAR_AWAY), .stamps = {[STAMP_STATE] = 9})->id;
    CREATE(SWORD, .parent = MONSTER);
    CREATE(COIN, .parent = MONSTER);
    stay(TOWN, 20);
    struct object *fresh =
        create((struct object){.id.guid = MONSTER, IN(TOWN)}, &(struct object_child){SWORD, 2});
    assert_true(fresh->id.generation > old.generation);
    assert_int_equal(COUNT(KNOWN_CREATES), 1);
    assert_false(known(COIN));
    stay(TOWN, 30);
    assert_int_equal(object_table_next_held(table, MONSTER, NULL)->attach_point, 2);
    assert_non_null(object_table_accept_change(table, MONSTER, 0, STAMP_STATE, 1, now));
}

TEST(a_child_waits_for_its_parent_but_not_for_ever)
{
    CREATE(SWORD, .parent = MONSTER);
    CREATE(COIN, .parent = OTHER);
    stay(TOWN, 20);
    CREATE(MONSTER, IN(TOWN));
    stay(TOWN, 20);
    assert_true(known(SWORD) && !known(COIN));
}

TEST(a_delete_takes_what_is_held_and_leaves_contents_to_linger)
{
    CREATE(OTHER, IN(TOWN), .stamps = {[STAMP_INSTANCE] = 4});
    CREATE(SWORD, .wielder = OTHER);
    CREATE(COIN, .container = OTHER);
    delete_object(OTHER, 3);
    delete_object(PLAYER, 0);
    assert_int_equal(COUNT(LIVE), 4);
    delete_object(OTHER, 4);
    delete_object(SWORD, 0);
    assert_int_equal(COUNT(DELETED), 2);
    assert_int_equal(COUNT(UNKNOWN_UPDATES), 0);
    CREATE(OTHER, IN(TOWN));
    stay(TOWN, 25);
    assert_true(known(COIN));
    stay(TOWN, 1);
    assert_false(known(COIN));
}

TEST(contents_expire_once_their_container_is_closed_unless_they_are_taken_or_seen_again)
{
    CREATE(CHEST, IN(TOWN));
    for (uint32_t guid = 1; guid <= 3; guid++)
        CREATE(guid, .container = CHEST);
    stay(TOWN, 60);
    object_table_close_container(table, CHEST, now);
    stay(TOWN, 20);
    object_table_set_container(table, 1, PLAYER, false, now);
    object_table_set_container(table, 2, CHEST, true, now);
    object_table_close_container(table, PLAYER, now);
    stay(TOWN, 60);
    assert_true(known(1) && known(2) && !known(3));
}

TEST(what_is_picked_up_expires_unless_the_player_has_it)
{
    CREATE(OTHER, IN(TOWN));
    for (uint32_t guid = 1; guid <= 3; guid++)
        CREATE(guid, IN(TOWN));
    object_table_set_container(table, 1, PLAYER, false, now);
    object_table_set_container(table, 2, OTHER, false, now);
    for (uint32_t guid = 1; guid <= 3; guid++)
        assert_non_null(object_table_accept_pickup(table, guid, 0, 1, now));
    stay(TOWN, 30);
    assert_true(known(1) && !known(2) && !known(3));

    object_table_set_wielder(table, 1, PLAYER);
    object_table_set_container(table, 1, 0, false, now);
    stay(FAR_AWAY, 30);
    object_table_accept_position(table, 1, (struct position_stamps){.position = 2},
                                 &(struct position){.cell = TOWN}, now);
    assert_null(object_table_next_held(table, PLAYER, NULL));
}

TEST(a_delete_that_overtakes_its_create_after_a_teleport_cancels_it_once)
{
    object_table_note_teleport(table, now);
    delete_object(MONSTER, 0);
    now += 1;
    assert_null(CREATE(MONSTER, IN(TOWN)));
    assert_non_null(CREATE(MONSTER, IN(TOWN)));
    assert_int_equal(COUNT(UNKNOWN_UPDATES), 0);
}

TEST(no_other_delete_bars_a_create)
{
    delete_object(MONSTER, 0); /* not after a teleport */
    assert_int_equal(COUNT(UNKNOWN_UPDATES), 1);
    assert_non_null(CREATE(MONSTER, IN(TOWN)));

    object_table_note_teleport(table, now);
    const uint32_t guids[] = {MONSTER, DOOR, SWORD, OTHER, COIN};
    for (size_t i = 0; i < COUNT_OF(guids); i++)
        delete_object(guids[i], 0);
    assert_non_null(CREATE(MONSTER, IN(TOWN))); /* it was known, as with teleport_visibility_fix */
    assert_non_null(CREATE(DOOR, IN(TOWN)));
    assert_non_null(CREATE(SWORD, .parent = MONSTER));
    assert_non_null(CREATE(OTHER, IN(TOWN), .stamps = {[STAMP_INSTANCE] = 1}));
    now += OBJECT_LINGER_SECONDS;
    assert_non_null(CREATE(COIN, IN(TOWN)));
}

static struct accepted_position move_other(uint16_t instance, uint16_t position, uint16_t teleport,
                                           uint16_t force)
{
    struct position_stamps stamps = {instance, position, teleport, force};
    return object_table_accept_position(table, OTHER, stamps, &(struct position){.cell = position},
                                        now);
}

TEST(an_update_needs_the_instance_and_a_newer_stamp)
{
    struct object *other = CREATE(OTHER, .stamps = {[STAMP_POSITION] = 0xFFFF,
                                                    [STAMP_TELEPORT] = 5,
                                                    [STAMP_SERVER_CONTROL] = 5,
                                                    [STAMP_INSTANCE] = 2});
    assert_null(move_other(1, 1, 5, 0).object);
    assert_null(move_other(2, 0xFFFF, 5, 0).object);
    assert_null(move_other(2, 1, 4, 0).object);
    struct accepted_position moved = move_other(2, 1, 5, 0);
    assert_true(moved.object == other && !moved.teleported && !moved.forced);
    moved = move_other(2, 2, 6, 0);
    assert_true(moved.teleported && !moved.forced);
    moved = move_other(2, 9, 6, 1);
    assert_true(!moved.teleported && moved.forced);
    assert_int_equal(other->position.cell, 9);

    assert_null(object_table_accept_movement(table, OTHER, 2, 1, 4, now));
    assert_non_null(object_table_accept_movement(table, OTHER, 2, 1, 6, now));
    assert_null(object_table_accept_movement(table, OTHER, 2, 2, 5, now));
    assert_null(object_table_accept_change(table, OTHER, 2, STAMP_VECTOR, 0, now));

    CREATE(SWORD, IN(TOWN));
    struct object_child sword = {SWORD, 1};
    assert_null(object_table_accept_parent(table, OTHER, 1, sword, 1, now));
    assert_non_null(object_table_accept_parent(table, OTHER, 2, sword, 1, now));
    assert_null(object_table_accept_parent(table, OTHER, 2, sword, 1, now));
    assert_int_equal(COUNT(STALE_UPDATES), 8);
    assert_null(object_table_accept(table, MONSTER, now));
    assert_int_equal(COUNT(UNKNOWN_UPDATES), 1);
}

TEST(an_endless_chain_of_children_is_bounded_and_leaves_whole)
{
    for (uint32_t guid = 1; guid < OBJECT_TABLE_LIMIT; guid++)
        assert_non_null(CREATE(guid, IN(TOWN), .parent = guid - 1));
    assert_null(CREATE(MONSTER, IN(TOWN)));
    stay(TOWN, 1);
    delete_object(1, 0);
    assert_int_equal(COUNT(LIVE), 1);
}

/* ---- The same rules, as plainly as they can be put, for GUIDs 1 to 7 ---- */

enum {
    GUIDS = 8
};

static struct twin {
    bool present, near;
    uint32_t parent, generation;
    double deadline; /* 0: none */
} twins[GUIDS];

static void twin_remove(uint32_t guid)
{
    bool gone[GUIDS] = {0};
    gone[guid] = twins[guid].present;
    for (int round = 0; round < GUIDS; round++)
        for (int i = 1; i < GUIDS; i++)
            gone[i] |= twins[i].present && twins[i].parent < GUIDS && gone[twins[i].parent];
    for (int i = 1; i < GUIDS; i++)
        if (gone[i])
            twins[i] = (struct twin){0};
}

/* 0 in a cycle. */
static uint32_t twin_root(uint32_t guid)
{
    for (int step = 0; step < GUIDS; step++) {
        if (guid == PLAYER || !twins[guid].parent)
            return guid;
        guid = twins[guid].parent;
    }
    return 0;
}

static bool twin_in_sight(uint32_t guid)
{
    uint32_t root = twin_root(guid);
    return root == PLAYER || (twins[root].present && twins[root].near);
}

static void twins_pass(void)
{
    for (uint32_t i = 1; i < GUIDS; i++)
        if (twin_in_sight(i))
            twins[i].deadline = 0;
        else if (twins[i].present && twins[i].deadline == 0)
            twins[i].deadline = now + OBJECT_LINGER_SECONDS;
    for (uint32_t i = 1; i < GUIDS; i++)
        if (twins[i].deadline != 0 && twins[i].deadline <= now)
            twin_remove(i);
}

static void do_one_thing(struct random *random, uint32_t *creates)
{
    uint32_t guid = 1 + random_below(random, GUIDS - 1);
    uint32_t parent = random_below(random, 10) ? 1 + random_below(random, GUIDS - 1) : PLAYER;
    bool near = random_below(random, 2);
    struct position position = {.cell = near ? TOWN : FAR_AWAY};
    struct twin *twin = &twins[guid];
    const struct object *object = object_table_find(table, guid);
    uint16_t stamp = object ? (uint16_t)(object->stamps[STAMP_POSITION] + 1) : 0;

    switch (random_below(random, 8)) {
    case 0:
    case 1:
        parent = random_below(random, 3) ? 0 : parent;
        if (twin_root(guid) != PLAYER)
            twin_remove(guid);
        *twin = (struct twin){true, near, parent, ++*creates, 0};
        CREATE(guid, .position = position, .parent = parent);
        break;
    case 2:
        twin_remove(guid);
        delete_object(guid, 0);
        break;
    case 3:
        if (twin->present)
            twin->parent = parent;
        object_table_accept_parent(table, parent, 0, (struct object_child){guid, 1}, stamp, now);
        break;
    case 4:
        twin->parent = 0;
        twin->near = near;
        object_table_accept_position(table, guid, (struct position_stamps){.position = stamp},
                                     &position, now);
        break;
    default:
        now += random_below(random, 15);
        twins_pass();
        stay(TOWN, 1);
    }
}

static void assert_table_matches_twins(void)
{
    int64_t live = 1;
    int64_t deadlines = 0;
    for (uint32_t guid = 1; guid < GUIDS; guid++) {
        const struct object *object = object_table_find(table, guid);
        assert_int_equal(object ? object->id.generation : 0, twins[guid].generation);
        live += twins[guid].present;
        deadlines += twins[guid].deadline != 0;

        int children = 0;
        for (int i = 1; i < GUIDS; i++)
            children += twins[i].parent == guid;
        for (object = NULL; (object = object_table_next_held(table, guid, object)); children--)
            assert_int_equal(twins[object->id.guid].parent, guid);
        assert_int_equal(children, 0);
    }
    assert_int_equal(COUNT(LIVE), live);
    assert_int_equal(COUNT(DEADLINES), deadlines);
    for (size_t cursor = 0; object_table_next(table, &cursor);)
        live--;
    assert_int_equal(live, 0);
}

TEST(the_table_agrees_with_a_model_under_any_order_of_events)
{
    uint32_t creates = 1;
    for (uint64_t seed = 0; seed < 100; seed++) {
        struct random random = random_stream(seed, 0);
        for (int i = 0; i < 1000; i++) {
            do_one_thing(&random, &creates);
            assert_table_matches_twins();
        }
    }
    assert_true(COUNT(EXPIRED) > 1000 && COUNT(DELETED) > 1000 && COUNT(KNOWN_CREATES) > 1000);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_return_after_22_seconds_finds_everything_and_one_after_32_nothing),
        CASE(the_envelope_is_384_metres_in_three_dimensions_or_a_loaded_cell),
        CASE(the_cell_rule_is_that_of_ace),
        CASE(what_the_server_forgot_and_does_not_create_again_is_a_leftover),
        CASE(nothing_nearby_expires_while_the_destination_loads),
        CASE(due_objects_leave_in_deadline_order_and_only_under_their_generation),
        CASE(an_object_has_its_own_name_cut_to_the_limit_and_blank_bytes_for_its_user),
        CASE(a_create_replaces_its_namesake_and_the_children_that_it_does_not_list),
        CASE(a_child_waits_for_its_parent_but_not_for_ever),
        CASE(a_delete_takes_what_is_held_and_leaves_contents_to_linger),
        CASE(contents_expire_once_their_container_is_closed_unless_they_are_taken_or_seen_again),
        CASE(what_is_picked_up_expires_unless_the_player_has_it),
        CASE(a_delete_that_overtakes_its_create_after_a_teleport_cancels_it_once),
        CASE(no_other_delete_bars_a_create),
        CASE(an_update_needs_the_instance_and_a_newer_stamp),
        CASE(an_endless_chain_of_children_is_bounded_and_leaves_whole),
        CASE(the_table_agrees_with_a_model_under_any_order_of_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
