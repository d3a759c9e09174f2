/* The forms that retail files may take and the generated world does not. */
#include "support/test.h"

#include "dat/record.h"
#include "support/dat_builder.h"

#define TAG(a, b, c, d) ((a) << 24 | (b) << 16 | (c) << 8 | (d))
#define LEAF            TAG('L', 'E', 'A', 'F')

struct bench {
    struct writer bytes;
    struct arena arena;
    struct dat_fault fault;
};

static int set_up(void **state)
{
    struct bench *bench = HEAP_NEW(NULL, struct bench);
    bench->bytes = writer_growing(NULL);
    *state = bench;
    return 0;
}

static int tear_down(void **state)
{
    struct bench *bench = *state;
    writer_release(&bench->bytes);
    arena_release(&bench->arena);
    heap_free(bench);
    return 0;
}

static const void *decode_first(struct bench *bench, enum dat_kind kind, size_t size)
{
    return dat_decode(kind, reader_of(bench->bytes.data, size), &bench->arena, &bench->fault);
}

/* Also proves that the decoder needs the very last byte, and so agrees on the whole layout. */
static const void *decode(struct bench *bench, enum dat_kind kind)
{
    for (size_t size = 0; size < bench->bytes.size; size++)
        assert_null(decode_first(bench, kind, size));
    const void *record = decode_first(bench, kind, bench->bytes.size);
    if (bench->fault.problem)
        fail_msg("%s %s", bench->fault.problem, bench->fault.detail);
    bench->bytes.size = 0;
    return record;
}

static const void *decode_faulty(struct bench *bench, enum dat_kind kind, const char *words)
{
    const void *record = decode_first(bench, kind, bench->bytes.size);
    if (!bench->fault.problem || !strstr(bench->fault.problem, words))
        fail_msg("not \"%s\": %s", words, bench->fault.problem ? bench->fault.problem : "sound");
    bench->bytes.size = 0;
    return record;
}

static void assert_refused(struct bench *bench, enum dat_kind kind, const char *words)
{
    assert_null(decode_faulty(bench, kind, words));
}

static const void *decode_mended(struct bench *bench, enum dat_kind kind, const char *words)
{
    const void *record = decode_faulty(bench, kind, words);
    assert_non_null(record);
    return record;
}

/* With keys 7, 900 and 3. */
static void pack_vertices(struct writer *out)
{
    pack(out, "uu hh 000 v ff ff", 1, 3, 7, 2, NAN, 0.0, 1.0, 0.0, 0.0, 0.5, 0.25);
    pack(out, "hh v 000 hh v 000", 900, 0, 1.0, 0.0, 0.0, 3, 0, 0.0, 1.0, 0.0);
}

static void pack_physics_polygon(struct writer *out, int key)
{
    pack(out, "hbb0hh hhh", key, 3, DAT_NO_FRONT_UVS, 0, -1, 3, 7, 900);
}

static void a_gfxobj_has_its_keys_resolved_and_every_kind_of_node(void **state)
{
    struct bench *bench = *state;
    struct writer *out = &bench->bytes;
    pack(out, "uu bb u", 0x01000001, 11, 0x80, 1, 0x08000005); /* a count in two bytes */
    pack_vertices(out);
    pack(out, "bbh", 0xC0, 0, 1); /* and in four */
    pack_physics_polygon(out, 44);
    pack(out, "u vf", TAG('B', 'p', 'n', 'N'), 0.0, 0.0, 1.0, -2.0);
    pack(out, "u 0000", TAG('B', 'P', 'n', 'N'));
    pack(out, "u00 vf 0", LEAF, NAN, NAN, NAN, NAN);
    pack(out, "u0u 000f uh", LEAF, 1, 2.0, 1, 44);
    pack(out, "000f 000f 000", 3.0, 4.0);
    pack(out, "b hbbuhh hhh bbb bbb", 1, 0, 3, 0, DAT_SIDES_OWN_BACK, 0, 0, 7, 900, 3, 1, 0, 0, 0,
         0, 9);
    pack(out, "u 0000 u0", TAG('P', 'O', 'R', 'T'), LEAF);
    pack(out, "u 0000 0000 uh", TAG('B', 'P', 'O', 'L'), 1, 0);
    pack(out, "0000 uu h hh u", 1, 1, 0, 0, 0, 0x11000001);

    const struct dat_gfxobj *gfxobj = decode(bench, DAT_GFXOBJ);
    const struct dat_geometry *geometry = &gfxobj->geometry;
    assert_int_equal(gfxobj->surfaces[0], 0x08000005);
    assert_int_equal(gfxobj->degrade_info, 0x11000001);
    assert_near(geometry->vertices[0].normal.x, 0, 0);
    assert_near(geometry->vertices[0].uvs[1].v, 0.25, 0);
    assert_memory_equal(geometry->physics_polygons[0].corners, ((uint16_t[]){2, 0, 1}), 6);
    assert_null(geometry->physics_polygons[0].front_uvs);
    assert_int_equal(geometry->polygons[0].back_uvs[2], 9);

    const struct dat_bsp_node *nodes = geometry->physics_bsp.nodes;
    assert_int_equal(geometry->physics_bsp.node_count, 4);
    assert_true(nodes[0].positive == DAT_BSP_NONE && nodes[0].negative == 1);
    assert_true(nodes[1].positive == 2 && nodes[1].negative == 3);
    assert_near(nodes[0].plane.d, -2, 0);
    assert_near(nodes[0].bounds.radius, 4, 0);
    assert_near(nodes[2].bounds.radius, 0, 0);
    assert_true(nodes[3].solid && nodes[3].polygon_count == 1 && nodes[3].polygons[0] == 0);
}

static void an_environment_pads_its_cells(void **state)
{
    struct bench *bench = *state;
    struct writer *out = &bench->bytes;
    pack(out, "uu", 0x0D000001, 2);
    for (int key = 5; key <= 6; key++) {
        pack(out, "u uuu", key, 1, 1, 2);
        pack_vertices(out);
        pack_physics_polygon(out, 8);
        pack(out, "hh a u 000f u0", 8, 8, TAG('B', 'P', 'n', 'n'), 1.5, LEAF);
        pack_physics_polygon(out, 0);
        pack(out, "u00 0000 0 u u0", LEAF, 1, LEAF);
        if (key == 5)
            writer_align(out);
    }
    const struct dat_environment *environment = decode(bench, DAT_ENVIRONMENT);
    assert_int_equal(environment->cells[1].key, 6);
    assert_int_equal(environment->cells[1].portal_keys[1], 8);
    assert_near(environment->cells[1].cell_bsp.nodes[0].plane.d, 1.5, 0);
}

static void a_bad_record_says_what_is_wrong_and_where(void **state)
{
    struct bench *bench = *state;
    struct writer *out = &bench->bytes;
    pack(out, "u0b u0", 0x01000001, 0, 2);
    assert_refused(bench, DAT_GFXOBJ, "its vertices are of a type other than 1");
    assert_string_equal(bench->fault.detail, "at byte 13 of 17");
    pack(out, "uu", 0x04000001, 2048);
    assert_refused(bench, DAT_PALETTE, "longer than the rest");
    pack(out, "u0", 0x05000001);
    assert_refused(bench, DAT_PALETTE, "does not open with an id of its kind");
    pack(out, "u000 hh F", 0x12340100, 1, 0, NAN, 0.0, 0.0);
    assert_refused(bench, DAT_ENV_CELL, "not finite");
    pack(out, "u00 s", DAT_REGION_ID, "");
    writer_zeros(out, (size_t)4 * (8 + DAT_HEIGHT_COUNT));
    pack(out, "00000 s 000 0 0 u", "", 1);
    assert_refused(bench, DAT_REGION, "palette shifts");
}

static void a_record_past_a_limit_is_refused_with_the_limit(void **state)
{
    struct bench *bench = *state;
    struct writer *out = &bench->bytes;
    pack(out, "u0b uu", 0x01000001, 0, 1, 65537);
    assert_refused(bench, DAT_GFXOBJ, "limit of 65,536 items");
    pack(out, "uub u0 b", 0x01000001, 1, 0, 1, 0);
    for (int i = 0; i < 5000; i++)
        pack(out, "u0000", TAG('B', 'P', 'n', 'n'));
    assert_refused(bench, DAT_GFXOBJ, "limit of 1,024 deep");
    pack(out, "u0u", 0x02000001, 4097);
    assert_refused(bench, DAT_SETUP, "limit of 4,096 items");
    pack(out, "uu", 0x12000001, 4097);
    assert_refused(bench, DAT_SCENE, "limit of 4,096 items");
    pack(out, "uu", 0x1234FFFE, 65279);
    assert_refused(bench, DAT_LANDBLOCK_INFO, "limit of 65,278");
    pack(out, "u", 0x04000001);
    writer_zeros(out, 16 << 20);
    assert_refused(bench, DAT_PALETTE, "limit of 16 MiB");
}

static void a_bad_vertex_or_key_costs_the_polygons_that_have_it(void **state)
{
    struct bench *bench = *state;
    struct writer *out = &bench->bytes;
    pack(out, "uub uu hh v000", 0x01000001, 1, 0, 1, 4, 5, 0, 1e30, 0.0, 0.0);
    pack(out, "hh v000 hh v000 hh 000000", 3, 0, 1.0, 0.0, 0.0, 7, 0, 0.0, 1.0, 0.0, 900, 0);
    pack(out, "b hbb0hh hhh bbb", 2, 1, 3, 0, 0, -1, 3, 5, 7, 0, 0, 0);
    pack_physics_polygon(out, 2);
    pack(out, "u0u 0000 u hh 000", LEAF, 1, 2, 77, 2);
    const struct dat_gfxobj *gfxobj = decode_mended(bench, DAT_GFXOBJ, "limit of 1e9 m");
    const struct dat_geometry *geometry = &gfxobj->geometry;
    assert_string_equal(bench->fault.detail, "at byte 25 of 217");
    assert_int_equal(geometry->vertex_count, 3);
    assert_int_equal(geometry->physics_polygons[0].corner_count, 0);
    assert_int_equal(geometry->physics_polygons[1].corner_count, 3);
    assert_near(geometry->vertices[geometry->physics_polygons[1].corners[1]].position.y, 1, 0);
    assert_int_equal(geometry->physics_bsp.nodes[0].polygon_count, 1);
    assert_int_equal(geometry->physics_bsp.nodes[0].polygons[0], 1);
}

static void a_thing_that_is_nowhere_costs_only_itself(void **state)
{
    struct bench *bench = *state;
    struct writer *out = &bench->bytes;
    pack(out, "u0 u uF uF", 0x1234FFFE, 2, 0x01000001, NAN, 0.0, 0.0, 0x01000002, 1.0, 2.0, 3.0);
    pack(out, "hh uF00", 1, 0, 0x01000003, 0.0, INFINITY, 0.0);
    const struct dat_landblock_info *info = decode_mended(bench, DAT_LANDBLOCK_INFO, "not finite");
    assert_true(info->statics[0].model == 0 && info->statics[1].model == 0x01000002);
    assert_int_equal(info->buildings[0].model, 0);

    pack(out, "uu", 0x12000001, 2);
    for (int i = 0; i < 2; i++)
        pack(out, "uF 000 f0000 000", 0x02000001, 0.0, 0.0, 0.0, i ? 1.0 : NAN);
    const struct dat_scene *scene = decode_mended(bench, DAT_SCENE, "not finite");
    assert_true(scene->objects[0].model == 0 && scene->objects[1].model == 0x02000001);

    pack(out, "uu du0", 0x33000001, 1, NAN, HOOK_DONE);
    const struct dat_script *script = decode_mended(bench, DAT_SCRIPT, "not finite");
    assert_near(script->steps[0].start, 0, 0);
}

static void what_both_other_readers_accept_is_no_fault(void **state)
{
    struct bench *bench = *state;
    struct writer *out = &bench->bytes;
    pack(out, "uu uu fff", 0x11000001, 1, 0, 1, NAN, 10.0, INFINITY);
    const struct dat_degrade_info *info = decode(bench, DAT_DEGRADE_INFO);
    assert_true(info->levels[0].min_distance == 0 && info->levels[0].max_distance > 1e38);

    /* A PORT node in a physics tree has no sphere, and a childless node's may be anything. */
    pack(out, "uub u0 b u 0000", 0x01000001, 1, 0, 1, 0, TAG('P', 'O', 'R', 'T'));
    pack(out, "u 0000 vf", TAG('B', 'P', 'F', 'L'), NAN, 0.0, 0.0, -1e38);
    pack(out, "u 0000 u0u 00000 0000 000", TAG('B', 'p', 'I', 'N'), LEAF, 2);
    const struct dat_gfxobj *gfxobj = decode(bench, DAT_GFXOBJ);
    assert_int_equal(gfxobj->geometry.physics_bsp.node_count, 4);
    assert_false(gfxobj->geometry.physics_bsp.nodes[3].solid); /* for ACE, only 1 is solid */

    pack(out, "u00 hh uF0u hhhh h", 0x1234FFFE, 1, 0, 0x01000001, 0.0, 0.0, 0.0, 1, 0, 0x100, 0, 1,
         0x101); /* without its last padding */
    assert_non_null(decode(bench, DAT_LANDBLOCK_INFO));

    pack(out, "u0u", 0x02000001, 300);
    writer_zeros(out, (size_t)4 * (300 + 23));
    assert_int_equal(((const struct dat_setup *)decode(bench, DAT_SETUP))->part_count, 300);
}

static void back_uvs_follow_only_a_back_of_its_own_that_is_not_stippled_away(void **state)
{
    struct bench *bench = *state;
    struct writer *out = &bench->bytes;
    for (int sides = 0; sides <= 3; sides++) {
        for (int stippling = 0; stippling < 0x20; stippling++) {
            bool front = !(stippling & 4), back = sides == 2 && !(stippling & 8);
            pack(out, "uub", 0x01000001, 2, 0);
            pack_vertices(out);
            pack(out, "000 b hbbuhh hhh", 1, 0, 3, stippling, sides, 0, 0, 3, 7, 900);
            writer_zeros(out, (size_t)3 * (front + back));
            pack(out, "u0", LEAF);
            const struct dat_gfxobj *gfxobj = decode(bench, DAT_GFXOBJ);
            assert_int_equal(gfxobj->geometry.polygons[0].front_uvs != NULL, front);
            assert_int_equal(gfxobj->geometry.polygons[0].back_uvs != NULL, back);
        }
    }
}

static void bytes_left_over_are_a_fault_since_the_layout_may_be_another(void **state)
{
    struct bench *bench = *state;
    pack(&bench->bytes, "uuu 0", 0x04000001, 1, 0xFF102030);
    const struct dat_palette *palette = decode_mended(bench, DAT_PALETTE, "left over");
    assert_int_equal(palette->colours[0], 0xFF102030);
}

static void every_hook_has_its_own_length(void **state)
{
    enum {
        TYPES = HOOK_CREATE_BLOCKING_PARTICLE
    };
    struct bench *bench = *state;
    pack(&bench->bytes, "uu", 0x33000001, TYPES + 2);
    for (unsigned type = 0; type < TYPES; type++) {
        writer_f64(&bench->bytes, type);
        pack_hook(&bench->bytes, type, 2);
    }
    pack(&bench->bytes, "duu h hh", 0.0, HOOK_REPLACE_PART, -1, 16, 0x8001, 0x0002);
    pack(&bench->bytes, "du0 ff", 0.0, HOOK_SCALE, 3.0, 0.5);

    const struct dat_script_step *steps =
        ((const struct dat_script *)decode(bench, DAT_SCRIPT))->steps;
    for (unsigned type = 0; type < TYPES; type++)
        assert_true(steps[type].hook.type == type && steps[type].start == type);
    assert_int_equal(steps[HOOK_PART_DIFFUSE].hook.part, 2);
    assert_int_equal(steps[HOOK_DIFFUSE].hook.part, DAT_WHOLE_OBJECT);
    assert_true(steps[TYPES].hook.id == 0x01010002 && steps[TYPES].hook.direction == -1);
    assert_near(steps[TYPES + 1].hook.fade.end, 3, 0);
}

static void an_unknown_hook_costs_only_itself_if_some_length_fits(void **state)
{
    struct bench *bench = *state;
    struct writer *out = &bench->bytes;
    for (int words = 0; words <= 17; words++) {
        pack(out, "u0uu F u u0", 0x03000001, 1, 2, 0.0, 0.0, 0.0, 2, 99);
        for (int i = 0; i < words; i++)
            writer_f32(out, 0.5f);
        pack(out, "u0u F0", HOOK_ETHEREAL, 1, 0.0, 0.0, 7.0);
        if (words == 17) {
            assert_refused(bench, DAT_ANIMATION, "of no length that fits");
            break;
        }
        const struct dat_animation *animation =
            decode_mended(bench, DAT_ANIMATION, "a hook is of an unknown type");
        assert_int_equal(animation->frames[0].hooks[0].type, HOOK_NOTHING);
        assert_true(animation->frames[0].hooks[1].on);
        assert_near(animation->frames[1].parts[0].origin.z, 7, 0);
    }
}

static void a_blocking_particle_hook_is_read_with_or_without_a_payload(void **state)
{
    struct bench *bench = *state;
    for (int payload = 0; payload < 2; payload++) {
        bench->bytes.size = 0;
        pack(&bench->bytes, "uu du0", 0x33000001, 2, 0.0, HOOK_CREATE_BLOCKING_PARTICLE);
        if (payload)
            pack(&bench->bytes, "u0 F u", 0x32000001, 0.0, 0.0, 1.0, 7);
        pack(&bench->bytes, "du0 u", 1.0, HOOK_STOP_PARTICLE, 7);
        const struct dat_script *script = decode_first(bench, DAT_SCRIPT, bench->bytes.size);
        assert_non_null(script);
        assert_int_equal(script->steps[0].hook.id, payload ? 0x32000001 : 0);
        assert_int_equal(script->steps[1].hook.instance, 7);
    }
}

static void a_setup_may_have_parents_scales_connections_and_lights(void **state)
{
    struct bench *bench = *state;
    struct writer *out = &bench->bytes;
    pack(out, "uu uu u v", 0x02000001, 3, 1, 0x01000001, -1, 1.0, 2.0, 3.0);
    pack(out, "0 u uuF", 1, 4, 0, 0.0, 0.0, 9.0);
    pack(out, "uu 000 f00f u u0", 1, DAT_PLACEMENT_RESTING, 3.0, 4.0, 1, HOOK_DONE);
    pack(out, "00 ffff 0000 0000", 1.8, 0.5, 0.6, 1.5);
    pack(out, "u0 Fu fff", 1, 0.0, 0.0, 0.0, 0xFFFFEE00, 100.0, 4.0, NAN);
    pack(out, "uuuuu", 1, 2, 3, 4, 5);
    const struct dat_setup *setup = decode(bench, DAT_SETUP);
    assert_int_equal(setup->parents[0], 0xFFFFFFFF);
    assert_near(setup->scales[0].z, 3, 0);
    assert_near(setup->connections[0].frame.origin.z, 9, 0);
    assert_near(setup->placements[0].pose.parts[0].rotation.z, 0.8, 1e-6);
    assert_int_equal(setup->placements[0].pose.hook_count, 1);
    assert_near(setup->step_down, 1.5, 0);
    assert_near(setup->lights[0].falloff, 4, 0);
    assert_int_equal(setup->default_script_table, 5);
}

static void cells_may_be_restricted(void **state)
{
    struct bench *bench = *state;
    struct writer *out = &bench->bytes;
    pack(out, "uu0 hh uF0u", 0x1234FFFE, 2, 1, 1, 0x01000001, 0.0, 0.0, 0.0, 1);
    pack(out, "hhhh h a hh uu", 1, 0x100, 0, 1, 0x101, 1, 8, 0x12340100, 0x71234001);
    const struct dat_landblock_info *info = decode(bench, DAT_LANDBLOCK_INFO);
    assert_int_equal(info->buildings[0].portals[0].visible[0], 0x101);
    assert_int_equal(info->restrictions[0].guid, 0x71234001);

    pack(out, "uu0 bbh h hh F", 0x12340100, 11, 1, 1, 1, 0x22, 0x33, 4, 0.0, 0.0, 0.0);
    pack(out, "hhhh h u uF u", 2, 5, DAT_OUTDOORS, 0, 0x101, 1, 0x02000001, 0.0, 0.0, 0.0, 77);
    const struct dat_env_cell *cell = decode(bench, DAT_ENV_CELL);
    assert_true(cell->seen_from_outside);
    assert_int_equal(cell->surfaces[0], 0x08000022);
    assert_int_equal(cell->environment, 0x0D000033);
    assert_int_equal(cell->restriction, 77);
}

static void a_region_may_have_every_optional_part(void **state)
{
    struct bench *bench = *state;
    struct writer *out = &bench->bytes;
    pack(out, "u00 hub a", DAT_REGION_ID, 0xFFFF, 1, 'D'); /* a name in the long form */
    writer_zeros(out, (size_t)4 * (8 + DAT_HEIGHT_COUNT));
    pack(out, "00000 s u00s uss u0s u", "P.Y.", 1, "Darktide", 2, "a", "bcd", 1, "Spring", 0x213);
    pack(out, "0000 u", 2);
    for (int day = 0; day < 2; day++) {
        pack(out, "0 s u 000000000", "Sunny", 1);
        pack(out, "u f000 0 00 ff uu u 000000", 1, 0.5, 10.0, 99.0, 0xAB + day, 1, 1);
    }
    pack(out, "u 0u 00000 u 0uu u su 0", 1, 1, 1, 1, 0x12000009, 1, "sand", 0x123456);
    pack(out, "00 u00 u00 u00 u uuu 00000000 000000", 1, 1, 1, 1, 32, 0x05000007, 4);
    const struct dat_region *region = decode(bench, DAT_REGION);
    assert_int_equal(region->sky_time_count, 1);
    assert_int_equal(region->sky_times[0].fog_colour, 0xAB);
    assert_near(region->sky_times[0].fog_far, 99, 0);
    assert_int_equal(region->scene_types[0].ids[0], 0x12000009);
    assert_int_equal(region->terrain_types[0].colour, 0x123456);
    assert_int_equal(region->terrain_textures[0].surface_texture, 0x05000007);
}

static void chargen_has_appearances_and_gear(void **state)
{
    struct bench *bench = *state;
    struct writer *out = &bench->bytes;
    pack(out, "u0 b bb b uF", DAT_CHARGEN_ID, 1, 1, 'H', 1, 0xA9B40019, 84.0, 7.0, 94.0);
    pack(out, "bb u bb 000uu bu b", 1, 1, 1, 1, 'A', 330, 52, 1, 0, 0);
    pack(out, "b uuu b b 0 0 u00000 bu b", 1, 24, 0, 4, 1, 0, 100, 1, 24, 0);
    pack(out, "bb u b u 000 00000", 1, 1, 2, 0, 100);
    pack(out, "a bbbb h hbb bhh bh a", 0x11, 1, 1, 1, 0x7E, 0x10, 3, 0, 16, 1, 2, 9, 0x44);
    pack(out, "b b 0b0 a0 b b 00 a0 0", 0, 1, 1, 0, 1);
    pack(out, "b 0 a0 b b b bbuu b b bu", 1, 0, 0, 1, 1, 'S', 0x10000001, 130, 0, 0, 1, 9);
    const struct dat_chargen *chargen = decode(bench, DAT_CHARGEN);
    const struct dat_heritage *heritage = &chargen->heritages[0];
    const struct dat_sex *sex = &heritage->sexes[0];
    assert_string_equal(chargen->start_areas[0].name, "H");
    assert_int_equal(heritage->skill_costs[0].further_cost, 4);
    assert_int_equal(heritage->templates[0].strength, 100);
    assert_int_equal(sex->appearance.base_palette, 0x0400007E);
    assert_int_equal(sex->appearance.textures[0].to, 0x05000002);
    assert_int_equal(sex->appearance.parts[0].model, 0x01000044);
    assert_true(sex->hair_styles[0].bald);
    assert_int_equal(sex->shirts.items[0].weenie, 130);
    assert_int_equal(sex->clothing_colours.ids[0], 9);
}

TEST(a_copied_record_may_keep_its_old_id_and_an_empty_entry_is_no_record)
{
    struct dat_set set;
    dat_set_init(&set);
    pack(&dat_builder_add(set.portal, 0x04000002)->bytes, "u0", 0x04000001);
    dat_builder_add(set.cell, 0x1234FFFF);
    dat_set_open(&set);
    struct arena arena = {0};
    struct dat_report report;
    assert_non_null(dat_read(&set.files, DAT_PALETTE, 0x04000002, &arena, &report));
    assert_null(report.fault.problem);
    assert_null(dat_read(&set.files, DAT_TERRAIN, 0x1234FFFF, &arena, &report));
    assert_string_equal(report.fault.problem, "it is absent");
    assert_null(dat_read(&set.files, DAT_SETUP, 0x04000002, &arena, &report));
    assert_string_equal(report.fault.problem, "its id is not of that kind");
    arena_release(&arena);
    dat_set_release(&set);
}

TEST(an_id_gives_its_kind)
{
    assert_int_equal(dat_kind_of(DAT_PORTAL, 0x0100FFFF), DAT_GFXOBJ);
    assert_int_equal(dat_kind_of(DAT_CELL, 0x0100FFFF), DAT_TERRAIN);
    assert_int_equal(dat_kind_of(DAT_CELL, 0x01000100), DAT_ENV_CELL);
    assert_int_equal(dat_kind_of(DAT_HIGHRES, 0x06000001), DAT_TEXTURE);
    assert_int_equal(dat_kind_of(DAT_CELL, DAT_ITERATION_ID), DAT_KIND_COUNT);
    assert_int_equal(dat_kind_of(DAT_PORTAL, 0x0A000001), DAT_KIND_COUNT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_gfxobj_has_its_keys_resolved_and_every_kind_of_node,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(an_environment_pads_its_cells, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_bad_record_says_what_is_wrong_and_where, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_record_past_a_limit_is_refused_with_the_limit, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_bad_vertex_or_key_costs_the_polygons_that_have_it, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_thing_that_is_nowhere_costs_only_itself, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(what_both_other_readers_accept_is_no_fault, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            back_uvs_follow_only_a_back_of_its_own_that_is_not_stippled_away, set_up, tear_down),
        cmocka_unit_test_setup_teardown(bytes_left_over_are_a_fault_since_the_layout_may_be_another,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(every_hook_has_its_own_length, set_up, tear_down),
        cmocka_unit_test_setup_teardown(an_unknown_hook_costs_only_itself_if_some_length_fits,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_blocking_particle_hook_is_read_with_or_without_a_payload,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_setup_may_have_parents_scales_connections_and_lights,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(cells_may_be_restricted, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_region_may_have_every_optional_part, set_up, tear_down),
        cmocka_unit_test_setup_teardown(chargen_has_appearances_and_gear, set_up, tear_down),
        cmocka_unit_test(a_copied_record_may_keep_its_old_id_and_an_empty_entry_is_no_record),
        cmocka_unit_test(an_id_gives_its_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
