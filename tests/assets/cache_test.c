#include "support/test.h"

#include "assets/collision_block.h"
#include "assets/effects.h"
#include "assets/mesh.h"
#include "assets/motion.h"
#include "dat/record.h"
#include "game/motion.h"
#include "support/dat_builder.h"

#define SQUARE    0x01000001U
#define MISSING   0x01000099U
#define TREE      0x02000002U
#define SURFACE   0x08000001U
#define ANIMATION 0x03000001U

struct bench {
    struct dat_set set;
    struct ledger ledger;
    struct assets *assets;
};

static int set_up(void **state)
{
    struct bench *bench = HEAP_NEW(NULL, struct bench);
    dat_set_init(&bench->set);
    dat_set_add_square(&bench->set, SQUARE, SURFACE, 0);
    pack(&dat_builder_add(bench->set.portal, SURFACE)->bytes, "uu 000", 1, 0xFF112233);
    *state = bench;
    return 0;
}

static struct assets *open_assets(struct bench *bench, size_t budget)
{
    struct error error;
    dat_set_open(&bench->set);
    bench->assets = assets_create(&bench->set.files, &bench->ledger, budget, &error);
    assert_non_null(bench->assets);
    return bench->assets;
}

static int64_t counted(const struct bench *bench, enum counter counter)
{
    return ledger_get(&bench->ledger, counter);
}

/* Fails unless everything was given back. */
static int tear_down(void **state)
{
    struct bench *bench = *state;
    assets_destroy(bench->assets);
    bool clean = counted(bench, COUNTER_ASSETS_LIVE) == 0 &&
                 counted(bench, COUNTER_ASSETS_BYTES) == 0 && bench->ledger.heap.bytes == 0;
    dat_set_release(&bench->set);
    heap_free(bench);
    return clean ? 0 : -1;
}

static void an_asset_is_shared_and_keeps_its_parts_alive(void **state)
{
    struct bench *bench = *state;
    struct assets *assets = open_assets(bench, 0);
    const struct model *model = model_acquire(assets, SQUARE);
    assert_ptr_equal(model_acquire(assets, SQUARE), model);
    assert_int_equal(counted(bench, COUNTER_ASSETS_LIVE), 2); /* its shape, and nothing to draw */
    assert_near(model->bounds.radius, sqrt(2), 1e-6);
    asset_release(model);
    assert_int_equal(model->parts[0].shape->id, SQUARE);
    asset_release(model);
    assert_int_equal(counted(bench, COUNTER_ASSETS_LIVE), 0);
}

static void the_longest_unused_asset_goes_first_when_the_budget_is_spent(void **state)
{
    struct bench *bench = *state;
    for (uint32_t id = 0x04000001; id <= 0x04000003; id++) {
        struct writer *palette = &dat_builder_add(bench->set.portal, id)->bytes;
        pack(palette, "uu", id, 10000);
        writer_zeros(palette, 40000);
    }
    struct assets *assets = open_assets(bench, 100000);
    const uint32_t order[] = {0x04000001, 0x04000002, 0x04000001, 0x04000003};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        asset_release(palette_acquire(assets, order[i]));
    assert_int_equal(counted(bench, COUNTER_ASSETS_LIVE), 2);

    const struct dat_palette *kept = palette_acquire(assets, 0x04000001);
    assert_int_equal(counted(bench, COUNTER_ASSETS_LIVE), 2);
    const struct dat_palette *remade = palette_acquire(assets, 0x04000002);
    assert_int_equal(counted(bench, COUNTER_ASSETS_LIVE), 3);
    assert_int_equal(counted(bench, COUNTER_ASSETS_IDLE), 1);
    asset_release(kept);
    asset_release(remade);
}

static void the_budget_counts_what_unused_assets_keep_alive(void **state)
{
    struct bench *bench = *state;
    for (uint32_t i = 0; i < 20; i++) {
        pack(&dat_builder_add(bench->set.portal, 0x08000100 + i)->bytes, "uu0 000",
             DAT_SURFACE_IMAGE, 0x05000100 + i);
        dat_builder_pack(bench->set.portal, 0x05000100 + i, "0b uu", 2, 1, 0x06000001);
    }
    dat_builder_pack(bench->set.portal, 0x06000001, "0 uuu uu", 1, 1, DAT_PIXELS_ARGB, 4, 0xFF);
    struct assets *assets = open_assets(bench, 3 * sizeof(struct picture));
    for (uint32_t i = 0; i < 20; i++)
        asset_release(material_acquire(assets, 0x08000100 + i));
    assert_in_range(counted(bench, COUNTER_ASSETS_BYTES), 1, 3 * sizeof(struct picture));

    /* One that is used again takes its picture out of the budget's reach. */
    const struct material *material = material_acquire(assets, 0x08000100 + 19);
    for (uint32_t i = 0; i < 19; i++)
        asset_release(material_acquire(assets, 0x08000100 + i));
    assert_true(counted(bench, COUNTER_ASSETS_BYTES) > (int64_t)(3 * sizeof(struct picture)));
    assert_int_equal(material->picture->id, 0x05000100 + 19);
    asset_release(material);
}

static void a_missing_part_costs_that_part_and_is_reported_once(void **state)
{
    struct bench *bench = *state;
    dat_builder_pack(bench->set.portal, 0x02000001, "0 uuu 000 00 0000 0000 0000 0 00000", 2,
                     MISSING, SQUARE);
    struct assets *assets = open_assets(bench, 0);
    const struct model *model = model_acquire(assets, 0x02000001);
    assert_int_equal(model->parts[0].shape->id, 0);
    assert_int_equal(model->parts[1].shape->id, SQUARE);
    assert_near(model_placement(model, 5)[1].rotation.w, 1, 0);
    assert_null(model_acquire(assets, MISSING));
    assert_null(mesh_levels_acquire(assets, MISSING));
    assert_null(model_acquire(assets, 0));
    asset_release(model);

    struct error problem;
    assert_true(assets_next_problem(assets, &problem));
    assert_non_null(strstr(problem.message, "GfxObj 0x01000099 cannot be used: it is absent"));
    assert_non_null(strstr(problem.message, "do not match"));
    assert_false(assets_next_problem(assets, &problem));
    assert_int_equal(counted(bench, COUNTER_ASSETS_FAILURES), 1);
}

static void clips_are_cut_to_their_animation(void **state)
{
    struct bench *bench = *state;
    dat_builder_pack(bench->set.portal, ANIMATION, "00u 0000", 4);
    struct writer *out = &dat_builder_add(bench->set.portal, 0x09000001)->bytes;
    pack(out, "uu uuu", 0x09000001, STANCE_NON_COMBAT, 1, STANCE_NON_COMBAT, MOTION_READY);
    pack(out, "u u bbba uuuf uuuf uuuf", 1, 0x003D0003, 3, 0, 0, ANIMATION, 1, -1, 30.0,
         ANIMATION + 1, 0, -1, 30.0, ANIMATION, 9, 2, -30.0);
    pack(out, "u u bbba v", 1, 0x0000000D, 0, 0, 2, 0.0, 0.0, -1.5);
    pack(out, "u uu u bbba", 1, 0x003D0003, 1, MOTION_WAVE, 0, 1, 0);
    const struct motion_table *table = motion_table_acquire(open_assets(bench, 0), 0x09000001);

    const struct motion_data *cycle = motion_table_cycle(table, STANCE_NON_COMBAT, MOTION_READY);
    assert_int_equal(cycle->clip_count, 2);
    assert_true(cycle->clips[0].first_frame == 1 && cycle->clips[0].last_frame == 3);
    assert_true(cycle->clips[1].first_frame == 3 && cycle->clips[1].last_frame == 3);
    assert_null(motion_table_modifier(table, STANCE_NON_COMBAT, MOTION_TURN_RIGHT));
    assert_near(motion_table_modifier(table, 0, MOTION_TURN_RIGHT)->spin.z, -1.5, 0);
    assert_int_equal(motion_table_link(table, STANCE_NON_COMBAT, MOTION_READY, MOTION_WAVE)->bits,
                     1);
    assert_null(motion_table_link(table, STANCE_NON_COMBAT, MOTION_READY, MOTION_DEAD));
    assert_int_equal(motion_table_default_motion(table, STANCE_HAND_COMBAT), 0);
    asset_release(table);
}

static void scripts_run_in_order_and_are_chosen_by_intensity(void **state)
{
    struct bench *bench = *state;
    dat_builder_pack(bench->set.portal, 0x33000001, "u du0u du0u du0u", 3, 2.0, HOOK_SOUND, 1, 1.0,
                     HOOK_SOUND, 2, 1.0, HOOK_SOUND, 3);
    dat_builder_pack(bench->set.portal, 0x34000001, "u uu fu fu", 1, 6, 2, 0.5, 11, 1.0, 22);
    struct assets *assets = open_assets(bench, 0);
    const struct dat_script *script = script_acquire(assets, 0x33000001);
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(script->steps[i].hook.id, (i + 1) % 3 + 1);
    const struct dat_script_table *table = script_table_acquire(assets, 0x34000001);
    assert_int_equal(script_table_choose(table, 6, 0.5f), 11);
    assert_int_equal(script_table_choose(table, 6, 0.6f), 22);
    assert_int_equal(script_table_choose(table, 7, 0), 0);
    asset_release(script);
    asset_release(table);
}

static void assert_one_problem(struct bench *bench, const char *words)
{
    struct error problem;
    assert_true(assets_next_problem(bench->assets, &problem));
    if (!strstr(problem.message, words))
        fail_msg("%s", problem.message);
    assert_false(assets_next_problem(bench->assets, &problem));
}

static void add_caller(struct bench *bench, uint32_t id, double start, uint32_t callee,
                       double pause)
{
    dat_builder_pack(bench->set.portal, id, "u du0 uf", 1, start, HOOK_CALL_SCRIPT, callee, pause);
}

static void scripts_may_loop_but_only_if_that_takes_time(void **state)
{
    struct bench *bench = *state;
    add_caller(bench, 0x33000001, 0, 0x33000002, 0);
    add_caller(bench, 0x33000002, 0, 0x33000001, 0);
    add_caller(bench, 0x33000003, 0, 0x33000004, 0);
    add_caller(bench, 0x33000004, 2, 0x33000003, 0);
    add_caller(bench, 0x33000005, 0, 0x33000005, 1);
    for (uint32_t id = 0x33000100; id < 0x33000200; id++)
        add_caller(bench, id, 0, id + 1, 0);
    struct assets *assets = open_assets(bench, 0);
    for (uint32_t id = 0x33000003; id <= 0x33000005; id++) {
        const struct dat_script *script = script_acquire(assets, id);
        assert_non_null(script);
        asset_release(script);
    }
    assert_null(script_acquire(assets, 0x33000001));
    assert_one_problem(bench, "0x33000001 cannot be used: it calls itself in a circle");
    assert_null(script_acquire(assets, 0x33000100));
    assert_one_problem(bench, "limit of 64 scripts");
}

static void a_record_that_is_mended_and_then_refused_is_reported_once_as_lost(void **state)
{
    struct bench *bench = *state;
    dat_builder_pack(bench->set.portal, ANIMATION, "0u0 0", 1);
    assert_null(animation_acquire(open_assets(bench, 0), ANIMATION));
    assert_one_problem(bench, "cannot be used: it has no frames");
    assert_int_equal(counted(bench, COUNTER_ASSETS_FAILURES), 1);
}

static void no_record_is_counted_twice_however_many_are_missing(void **state)
{
    struct bench *bench = *state;
    struct assets *assets = open_assets(bench, 0);
    for (uint32_t i = 0; i < 65536; i++)
        assert_null(palette_acquire(assets, 0x04000000 + i));
    for (int i = 0; i < 3; i++)
        assert_null(palette_acquire(assets, 0x04010000));
    assert_int_equal(counted(bench, COUNTER_ASSETS_FAILURES), 65536);
}

static void a_mesh_has_each_vertex_once_and_its_batches_in_authored_order(void **state)
{
    struct bench *bench = *state;
    pack(&dat_builder_add(bench->set.portal, SURFACE + 1)->bytes, "uu f00", 1, 0xFF445566, 0.5);
    struct writer *out = &dat_builder_add(bench->set.portal, 0x01000002)->bytes;
    pack(out, "uu buuu uu", 0x01000002, 2, 3, SURFACE, SURFACE, SURFACE + 1, 1, 4);
    for (int i = 0; i < 4; i++)
        pack(out, "hh ff0 000", i, 0, (double)(i & 1), (double)(i >> 1));
    pack(out, "000 b hbb0hh hhh", 2, 0, 3, DAT_NO_FRONT_UVS, 2, -1, 0, 1, 2);
    pack(out, "hbb0hh hhh u0", 1, 3, DAT_NO_FRONT_UVS, 0, -1, 1, 3, 2, 0x4C454146);
    const struct mesh_levels *levels = mesh_levels_acquire(open_assets(bench, 0), 0x01000002);
    const struct mesh *mesh = levels->levels[0].mesh;
    assert_int_equal(mesh->vertex_count, 4);
    assert_int_equal(mesh->batch_count, 2);
    assert_int_equal(mesh->batches[0].material.colour, 0xFF112233);
    assert_int_equal(mesh->batches[1].material.blending, BLEND_OVER);
    assert_int_equal(mesh->batches[1].first_index, 3);
    assert_memory_equal(mesh->indices, ((uint16_t[]){1, 3, 2, 0, 1, 2}), 12);
    asset_release(levels);
}

static void a_damaged_cell_leaves_the_rest_of_its_landblock(void **state)
{
    struct bench *bench = *state;
    dat_set_add_plain(&bench->set, 0x1234, 0, 0, true);
    dat_builder_pack(bench->set.cell, 0x1234FFFE, "u u uF uF 0", 1, 2, MISSING, 0.0, 0.0, 0.0,
                     SQUARE, 5.0, 5.0, 0.0);
    dat_builder_pack(bench->set.cell, 0x12340100, "u", 0);
    const struct landblock_meshes *meshes = landblock_meshes_acquire(open_assets(bench, 0), 0x1234);
    const struct landblock *land = meshes->landblock;
    assert_true(land->is_dungeon);
    assert_int_equal(land->static_count, 1);
    assert_null(landblock_interior(land, 0x12340100));
    assert_int_equal(meshes->rooms[0].batch_count, 0);
    assert_int_equal(counted(bench, COUNTER_ASSETS_FAILURES), 2);
    assert_null(landblock_acquire(bench->assets, 0x1235));
    asset_release(meshes);
}

static void a_yard_is_guarded_and_a_building_over_the_edge_is_in_no_cell(void **state)
{
    struct bench *bench = *state;
    dat_set_add_plain(&bench->set, 0x1234, 0, 1, true);
    dat_builder_pack(bench->set.cell, 0x1234FFFE, "00 hh uF00 uF00 hh uu", 2, 1, SQUARE, 30.0, 5.0,
                     0.0, SQUARE, 30.0, -5.0, 0.0, 1, 8, 0x12340009, 0x71234001);
    const struct landblock *land = landblock_acquire(open_assets(bench, 0), 0x1234);
    assert_int_equal(land->buildings[0].land_cell, 0x12340009);
    assert_int_equal(land->buildings[1].land_cell, 0);
    assert_int_equal(collision_block_cell(land->collision, 0x12340009)->restriction, 0x71234001);
    assert_int_equal(collision_block_cell(land->collision, 0x1234000A)->restriction, 0);
    asset_release(land);
}

static void a_landblock_takes_models_up_to_a_limit_of_parts(void **state)
{
    struct bench *bench = *state;
    struct writer *out = &dat_builder_add(bench->set.portal, TREE)->bytes;
    pack(out, "u0u", TREE, 4096);
    for (int i = 0; i < 4096; i++)
        writer_u32(out, SQUARE);
    writer_zeros(out, (size_t)4 * 23);
    dat_set_add_plain(&bench->set, 0x1234, 0, 1, true);
    out = &dat_builder_add(bench->set.cell, 0x1234FFFE)->bytes;
    pack(out, "u0u", 0x1234FFFE, 100);
    for (int i = 0; i < 100; i++)
        pack(out, "uF", TREE, 5.0, 5.0, 0.0);
    pack(out, "0");
    const struct landblock *land = landblock_acquire(open_assets(bench, 0), 0x1234);
    assert_int_equal(land->static_count, 64);
    assert_one_problem(bench, "is used in part: its models are over the limit of 262,144 parts");
    asset_release(land);
}

/* The figures are where ACE puts the scenery of this same landblock. */
static void scenery_stands_where_the_server_has_it(void **state)
{
    struct bench *bench = *state;
    struct writer *out = &dat_builder_add(bench->set.cell, 0xA9B4FFFF)->bytes;
    pack(out, "u0", 0xA9B4FFFF);
    for (int i = 0; i < 81; i++)
        writer_u16(out, 1 << 11 | (i % 9 == 4));
    for (int i = 0; i < 84; i++)
        writer_u8(out, (uint8_t)(i * i % 7));
    dat_builder_pack(bench->set.portal, TREE, "0 uu 000 00 0000 0000 0000 0 00000", 1, SQUARE);
    out = &dat_builder_add(bench->set.portal, 0x12000001)->bytes;
    pack(out, "uu", 0x12000001, 3);
    pack(out, "uF fff fff ff 000", TREE, 1.0, 2.0, 0.0, 0.5, 20.0, 10.0, 0.5, 2.0, 360.0, 0.0, 1.0);
    pack(out, "uF ff0 ff0 ff u00", TREE, 3.0, 5.0, 0.0, 0.3, 8.0, 1.0, 1.0, 0.96, 1.0, 1);
    pack(out, "uF f00 ff0 0f 00u", TREE, 9.0, 9.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1);
    const struct landblock *land = landblock_acquire(open_assets(bench, 0), 0xA9B4);
    assert_int_equal(land->scenery_count, 35);
    const struct {
        uint32_t index;
        vec3 origin;
        float heading, scale;
    } expected[] = {
        {0, {3.335f, 101.288f, 3.770f}, 10.607f, 1.737f},
        {10, {51.457f, 101, 3.538f}, 18.435f, 1},
        {18, {116.177f, 43.616f, 7.907f}, 120.834f, 1.523f},
        {31, {163, 57.647f, 5.976f}, 153.435f, 1},
        {33, {183.679f, 108.693f, 1.636f}, 78.849f, 0.562f},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const struct fixture *found = &land->scenery[expected[i].index];
        assert_near(vec3_length(vec3_subtract(found->frame.origin, expected[i].origin)), 0, 0.002);
        assert_near(quat_heading(found->frame.rotation), expected[i].heading, 0.002);
        assert_near(found->scale, expected[i].scale, 0.002);
    }
    asset_release(land);
}

static struct terrain terrain_of(uint16_t landblock, const struct dat_terrain *record)
{
    static const float heights[DAT_HEIGHT_COUNT] = {0, 12};
    struct terrain terrain;
    terrain_init(&terrain, landblock, record, heights);
    return terrain;
}

TEST(the_ground_follows_the_cut_of_its_cell)
{
    struct dat_terrain record = {0};
    record.height_indices[1][1] = 1;
    struct terrain terrain = terrain_of(0x0000, &record);
    assert_true(terrain.cells[0][0].cut_from_south_west);
    assert_false(terrain.cells[1][0].cut_from_south_west);
    assert_true(terrain.cells[1][1].cut_from_south_west);
    assert_near(terrain_height(&terrain, 12, 12), 6, 1e-4);
    assert_near(terrain_height(&terrain, 18, 6), 3, 1e-4);
    assert_near(terrain_height(&terrain, 6, 18), 3, 1e-4);
    assert_near(terrain_height(&terrain, 30, 6), 3, 1e-4);
    assert_near(terrain_height(&terrain, 42, 18), 3, 1e-4);
    assert_near(terrain_height(&terrain, 192, 192), 0, 1e-4);
    assert_true(terrain_of(0xA9B4, &record).cells[0][0].cut_from_south_west);
}

TEST(water_lowers_the_ground_by_how_much_of_the_cell_it_covers)
{
    struct dat_terrain record = {0};
    record.words[0][0] = record.words[0][1] = record.words[1][0] = record.words[1][1] = 16 << 2;
    struct terrain terrain = terrain_of(0, &record);
    assert_int_equal(terrain.water, WATER_PARTLY);
    assert_near(terrain_water_depth(&terrain, 12, 12), 0.9, 1e-6);
    assert_near(terrain_water_depth(&terrain, 30, 12), 0.45, 1e-6);
    assert_near(terrain_water_depth(&terrain, 40, 12), 0.1, 1e-6);
    assert_near(terrain_water_depth(&terrain, 60, 12), 0, 0);
}

TEST(a_road_joins_the_corners_that_have_one)
{
    /* Nine points of a cell, row by row from the south-west, for each set of corners. */
    static const char *const expected[16] = {".........", "#........", "..#......", "###......",
                                             "......#..", "#..#..#..", "..#.#.#..", "####..#..",
                                             "........#", "#...#...#", "..#..#..#", "###..#..#",
                                             "......###", "#..#..###", "..#..####", "#########"};
    static const float metres[3] = {2, 12, 22};
    for (int corners = 0; corners < 16; corners++) {
        struct dat_terrain record = {0};
        for (int i = 0; i < 4; i++)
            record.words[i & 1][i >> 1] = (uint16_t)(corners >> i & 1);
        struct terrain terrain = terrain_of(0, &record);
        char found[10] = "";
        for (int i = 0; i < 9; i++)
            found[i] = terrain_on_road(&terrain, metres[i % 3], metres[i / 3]) ? '#' : '.';
        assert_string_equal(found, expected[corners]);
    }
}

TEST(a_room_sees_well_what_is_short_of_its_fringe_and_sees_it_too)
{
    /* A corridor of five, and a sixth cell apart that lists nothing. */
    const uint16_t first_four[] = {0x100, 0x101, 0x102, 0x103, 0x105};
    const struct collision_room walls = {0};
    struct cell_portal portals[6][2];
    struct interior rooms[6];
    for (uint32_t i = 0; i < COUNT_OF(rooms); i++) {
        portals[i][0] = (struct cell_portal){.other_cell = (uint16_t)(0x100 + i + 1)};
        portals[i][1] = (struct cell_portal){.other_cell = (uint16_t)(0x100 + i - 1)};
        rooms[i] = (struct interior){0x01D90100 + i,
                                     .collision = &walls,
                                     .portal_count = i == 5 ? 0 : 1 + (i > 0),
                                     .portals = portals[i],
                                     .visible_count = i == 5 ? 0 : 5,
                                     .visible = first_four};
    }
    const struct landblock land = {0x01D9, .interior_count = 6, .interiors = rooms};
    for (uint32_t i = 0; i < COUNT_OF(rooms); i++)
        assert_int_equal(interior_sees_well(&land, &rooms[0], rooms[i].id), i <= 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(an_asset_is_shared_and_keeps_its_parts_alive, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            the_longest_unused_asset_goes_first_when_the_budget_is_spent, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_budget_counts_what_unused_assets_keep_alive, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_missing_part_costs_that_part_and_is_reported_once, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(clips_are_cut_to_their_animation, set_up, tear_down),
        cmocka_unit_test_setup_teardown(scripts_run_in_order_and_are_chosen_by_intensity, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            a_mesh_has_each_vertex_once_and_its_batches_in_authored_order, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_damaged_cell_leaves_the_rest_of_its_landblock, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(scripts_may_loop_but_only_if_that_takes_time, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            a_record_that_is_mended_and_then_refused_is_reported_once_as_lost, set_up, tear_down),
        cmocka_unit_test_setup_teardown(no_record_is_counted_twice_however_many_are_missing, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            a_yard_is_guarded_and_a_building_over_the_edge_is_in_no_cell, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_landblock_takes_models_up_to_a_limit_of_parts, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(scenery_stands_where_the_server_has_it, set_up, tear_down),
        cmocka_unit_test(the_ground_follows_the_cut_of_its_cell),
        cmocka_unit_test(water_lowers_the_ground_by_how_much_of_the_cell_it_covers),
        cmocka_unit_test(a_road_joins_the_corners_that_have_one),
        cmocka_unit_test(a_room_sees_well_what_is_short_of_its_fringe_and_sees_it_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
