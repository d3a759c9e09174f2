/* The generated world's files and data: their bytes, what they hold, and the check of them. */
#include "support/test.h"

#include <stdio.h>
#include <string.h>

#include "base/id_map.h"
#include "dat/pixels.h"
#include "dat/record.h"
#include "support/dat_copy.h"
#include "worldgen/play_local.h"

enum {
    TOUR_PLACES = 9
};

static struct world *world, *academy;
static struct dat_files files;

static int create_worlds(void **state __attribute__((unused)))
{
    struct error error;
    world = world_create(WORLD_STANDARD, &error);
    academy = world ? world_create(WORLD_ACADEMY, &error) : NULL;
    return academy && world_open(world, &files, &error) ? 0 : error_report(&error);
}

static int destroy_worlds(void **state __attribute__((unused)))
{
    dat_files_close(&files);
    world_destroy(world);
    world_destroy(academy);
    return 0;
}

/* ---- The bytes ---- */

static uint64_t hash_bytes(uint64_t hash, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 0x100000001B3U;
    return hash;
}

/* A change of content changes this figure. A change of compiler, libm or processor must not. */
TEST(every_build_makes_the_same_bytes)
{
    struct writer sql = writer_growing(NULL);
    world_print_sql(world, &sql);
    uint64_t hash = hash_bytes(0, sql.data, sql.size);
    for (size_t i = 0; i < DAT_REQUIRED_FILES; i++)
        hash = hash_bytes(hash, world->images[i].bytes, world->images[i].size);
    writer_release(&sql);
    assert_int_equal(hash, 0xD5A7DFC226C37609U);
}

struct census {
    enum dat_file file;
    size_t kinds[DAT_KIND_COUNT];
    struct id_map formats;
};

static void decode_entry(void *context, const struct dat_entry *entry)
{
    struct census *census = context;
    struct arena arena = {0};
    struct dat_report report;
    struct dat_pixels pixels;
    enum dat_kind kind = dat_kind_of(census->file, entry->id);
    if (kind == DAT_KIND_COUNT)
        return;
    const void *record = dat_read(&files, kind, entry->id, &arena, &report);
    if (report.fault.problem ||
        (kind == DAT_TEXTURE && !dat_unpack_pixels(record, &arena, &pixels, &report.fault)))
        fail_msg("0x%08X: %s", entry->id, report.fault.problem);
    else if (kind == DAT_TEXTURE)
        id_map_put(&census->formats, ((const struct dat_texture *)record)->format, census);
    census->kinds[kind]++;
    arena_release(&arena);
}

TEST(every_record_decodes_and_every_kind_is_there)
{
    struct error error;
    struct census census = {0};
    for (census.file = DAT_PORTAL; census.file <= DAT_CELL; census.file++)
        assert_true(
            dat_container_walk(&files.containers[census.file], decode_entry, &census, &error));
    for (enum dat_kind kind = 0; kind < DAT_KIND_COUNT; kind++)
        assert_true(census.kinds[kind] > 0);
    assert_int_equal(census.kinds[DAT_TERRAIN], MAP_LANDBLOCKS * MAP_LANDBLOCKS);
    assert_int_equal(census.formats.count, 10);
    id_map_release(&census.formats);
}

/* The counts are those at which the tree gains a level. */
TEST(container_finds_every_record_whatever_their_number)
{
    static const uint32_t counts[] = {0, 60, 61, 62, 3842, 3843, 3844};
    static const struct container_format format = {256, 2, 1, 22, 1024};
    static const uint8_t filler[600];
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        struct container container;
        container_init(&container, &format, DAT_GENERATED_MARK);
        for (uint32_t id = counts[i]; id > 0; id--)
            container_add(&container, id, filler, id % sizeof filler);
        struct writer image = container_finish(&container, 1);

        struct dat_container opened;
        struct dat_entry entry;
        struct dat_fault fault;
        struct error error;
        assert_true(dat_container_open_memory(&opened, "test", image.data, image.size, &error));
        for (uint32_t id = 1; id <= counts[i]; id++) {
            assert_int_equal(dat_container_find(&opened, id, &entry, &fault), DAT_FOUND);
            assert_int_equal(entry.stored_size, id % sizeof filler);
        }
        assert_int_equal(dat_container_find(&opened, DAT_ITERATION_ID, &entry, &fault), DAT_FOUND);
        assert_int_equal(dat_container_find(&opened, counts[i] + 1, &entry, &fault), DAT_ABSENT);
        dat_container_close(&opened);
        writer_release(&image);
    }
}

static void assert_edges_agree(uint16_t landblock)
{
    struct arena arena = {0};
    struct error error;
    uint16_t east, north;
    if (!landblock_neighbour(landblock, 1, 0, &east) ||
        !landblock_neighbour(landblock, 0, 1, &north))
        return;
    const struct dat_terrain *own =
        dat_load_terrain(&files, dat_terrain_id(landblock), &arena, &error);
    const struct dat_terrain *right =
        dat_load_terrain(&files, dat_terrain_id(east), &arena, &error);
    const struct dat_terrain *above =
        dat_load_terrain(&files, dat_terrain_id(north), &arena, &error);
    for (int i = 0; i < DAT_TERRAIN_SIDE; i++) {
        assert_int_equal(own->height_indices[LANDBLOCK_CELLS][i], right->height_indices[0][i]);
        assert_int_equal(own->height_indices[i][LANDBLOCK_CELLS], above->height_indices[i][0]);
        assert_int_equal(own->words[LANDBLOCK_CELLS][i], right->words[0][i]);
        assert_int_equal(own->words[i][LANDBLOCK_CELLS], above->words[i][0]);
    }
    arena_release(&arena);
}

TEST(landblocks_round_the_places_agree_on_their_shared_edges)
{
    uint16_t near;
    for (size_t i = 0; i < world->place_count; i++)
        for (int dx = -4; dx <= 3; dx++)
            for (int dy = -4; dy <= 3; dy++)
                if (landblock_neighbour(cell_landblock(world->places[i].arrival.cell), dx, dy,
                                        &near))
                    assert_edges_agree(near);
}

TEST(sql_only_adds_rows_and_keeps_names_as_text)
{
    struct weenie awkward = *world->corpse;
    awkward.name = "O'Hara \\'); --";
    struct world changed = *world;
    changed.weenies = (const struct weenie *[]){&awkward};
    changed.weenie_count = 1;

    struct writer sql = writer_growing(NULL);
    world_print_sql(&changed, &sql);
    assert_non_null(strstr((char *)sql.data, "'O''Hara \\\\''); --'"));
    sql.size = 0;
    world_print_sql(world, &sql);
    size_t inserts = 0;
    for (char *rest, *line = strtok_r((char *)sql.data, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        inserts += strncmp(line, "INSERT INTO ", 12) == 0;
        if (line[0] != '(' && strncmp(line, "-- ", 3) != 0 &&
            strncmp(line, "INSERT INTO ", 12) != 0 && strcmp(line, "START TRANSACTION;") != 0 &&
            strcmp(line, "COMMIT;") != 0)
            fail_msg("world.sql has \"%s\"", line);
    }
    assert_true(inserts > 10);
    writer_release(&sql);
}

/* ---- The content ---- */

static const struct world_instance *find_named(const struct world *in, uint32_t cell,
                                               const char *prefix)
{
    for (const struct world_instance *at = in->instances; at < in->instances + in->instance_count;
         at++)
        if (cell_landblock(at->position.cell) == cell_landblock(cell) &&
            strncmp(at->weenie->name, prefix, strlen(prefix)) == 0)
            return at;
    return NULL;
}

static uint32_t through(uint32_t cell, const char *portal)
{
    const struct world_instance *found = find_named(world, cell, portal);
    if (!found)
        fail_msg("%08X has no %s", cell, portal);
    return found ? found->weenie->destination.cell : 0;
}

TEST(portals_make_the_ring_the_tour_and_the_ways_home)
{
    static const uint16_t ring[] = {0xC95B, 0x3032, 0xF682, 0x0905, 0x0904, 0xC95B};
    uint32_t town = world->start.cell, cell = town;
    assert_int_equal(cell_landblock(town), 0xA9B4);
    for (size_t i = 0; i < COUNT_OF(ring); i++) {
        cell = through(cell, "Ring Portal to ");
        assert_int_equal(cell_landblock(cell), ring[i]);
    }
    for (size_t i = 0; i < TOUR_PLACES; i++) {
        const struct world_place *next = &world->places[(i + 1) % TOUR_PLACES];
        char name[64];
        snprintf(name, sizeof name, "Tour Portal to %s", next->name);
        assert_int_equal(through(world->places[i].arrival.cell, name), next->arrival.cell);
        if (i > 0)
            assert_int_equal(through(world->places[i].arrival.cell, "Town Portal"), town);
    }
    assert_true(cell_is_interior(through(town, "Dungeon Portal")));
    assert_int_equal(through(through(town, "Dungeon Portal"), "Surface Portal"), town);
}

struct tally {
    size_t objects, dens, short_lived, items, holders;
    struct id_map models;
};

static void tally_instance(struct tally *tally, const struct world_instance *instance)
{
    const struct weenie *weenie = instance->weenie, *spawn = weenie->generator.spawn;
    if (spawn) {
        tally->dens += spawn->kind == WEENIE_MONSTER && spawn->sight == 0;
        tally->items += spawn->kind == WEENIE_ITEM;
        tally->short_lived += spawn->lifespan_seconds > 0 && spawn->lifespan_seconds <= 60;
    } else {
        tally->objects++;
        tally->holders += weenie->wielded != NULL;
        id_map_put(&tally->models, weenie->setup, tally);
    }
}

TEST(places_hold_as_much_as_a_real_server_has_there)
{
    static const struct {
        uint16_t landblock;
        size_t objects, models, dens, short_lived;
    } least[] = {{0xA9B4, 168, 31, 10, 0}, {0xC95B, 89, 23, 47, 1}, {0x3032, 18, 9, 10, 1},
                 {0xF682, 32, 10, 10, 1},  {0x0905, 57, 14, 10, 1}, {0x0904, 3, 3, 10, 1}};
    for (size_t i = 0; i < COUNT_OF(least); i++) {
        struct tally tally = {0};
        for (size_t k = 0; k < world->instance_count; k++)
            if (cell_landblock(world->instances[k].position.cell) == least[i].landblock)
                tally_instance(&tally, &world->instances[k]);
        assert_in_range(tally.objects, least[i].objects, 250);
        assert_in_range(tally.models.count, least[i].models, 250);
        assert_in_range(tally.dens, least[i].dens, 50);
        assert_in_range(tally.short_lived, least[i].short_lived, 10);
        assert_true(tally.items > 0 && tally.holders > 0);
        id_map_release(&tally.models);
    }
}

/* ACE first sends an object from 112.5 m, and a client goes 25 m towards a portal. */
TEST(each_object_is_near_one_arrival_point_and_out_of_sight_of_the_rest)
{
    for (const struct world_instance *at = world->instances;
         at < world->instances + world->instance_count; at++) {
        assert_int_equal(at->guid >> 12, 0x70000 | cell_landblock(at->position.cell));
        assert_true(at == world->instances || at[-1].guid < at->guid);
        for (size_t i = 0; i < world->place_count; i++) {
            const struct position *arrival = &world->places[i].arrival;
            float distance = position_distance(arrival, &at->position);
            if (cell_landblock(arrival->cell) == cell_landblock(at->position.cell)
                    ? distance > 100
                    : distance < 112.5f + 25)
                fail_msg("%s is %.0f m from %s", at->weenie->name, distance, world->places[i].name);
        }
    }
}

TEST(only_people_look_the_same_from_place_to_place)
{
    struct id_map owners = {0};
    for (const struct world_instance *at = world->instances;
         at < world->instances + world->instance_count; at++) {
        const struct weenie *weenie =
            at->weenie->generator.spawn ? at->weenie->generator.spawn : at->weenie;
        const struct world_instance *owner = id_map_find(&owners, weenie->setup);
        if (owner && weenie->setup != world->player->setup)
            assert_int_equal(cell_landblock(owner->position.cell),
                             cell_landblock(at->position.cell));
        id_map_put(&owners, weenie->setup, (void *)at);
    }
    id_map_release(&owners);
}

static bool is_on_tour(uint32_t cell)
{
    for (size_t i = 0; i < TOUR_PLACES; i++)
        if (cell_landblock(world->places[i].arrival.cell) == cell_landblock(cell))
            return true;
    return false;
}

/* Runs on the generated world are compared from release to release. */
TEST(tour_has_nothing_of_the_frontier_and_no_way_there)
{
    size_t objects = 0;
    for (const struct world_instance *at = world->instances;
         at < world->instances + world->instance_count; at++) {
        const struct weenie *weenie =
            at->weenie->generator.spawn ? at->weenie->generator.spawn : at->weenie;
        if (!is_on_tour(at->position.cell))
            continue;
        objects++;
        assert_true(!weenie->stock && !weenie->emotes && weenie->sight == 0);
        assert_true(weenie->kind != WEENIE_PORTAL || is_on_tour(weenie->destination.cell));
    }
    assert_int_equal(objects, 818);
}

static void assert_good_exists(uint32_t good)
{
    for (size_t i = 0; i < world->weenie_count; i++)
        if (world->weenies[i]->class_id == good)
            return;
    fail_msg("there is no weenie %u", good);
}

TEST(all_that_is_sold_found_or_thrown_exists_and_no_hunter_sees_an_arrival)
{
    size_t hunters = 0;
    for (size_t i = 0; i < world->weenie_count; i++)
        for (const struct stock *at = world->weenies[i]->stock; at && at->good; at++)
            assert_good_exists(at->good);
    for (size_t i = 0; i < world->spell_count; i++)
        if (world->spells[i].row.kind == SPELL_PROJECTILE)
            assert_good_exists(world->spells[i].projectile);
    for (const struct world_instance *at = world->instances;
         at < world->instances + world->instance_count; at++) {
        const struct weenie *spawn = at->weenie->generator.spawn;
        hunters += spawn && spawn->sight > 0;
        for (size_t i = 0; spawn && spawn->sight > 0 && i < world->place_count; i++)
            assert_true(position_distance(&world->places[i].arrival, &at->position) >
                        spawn->sight + 18);
    }
    assert_int_equal(hunters, 52);
}

TEST(academy_has_no_way_out_no_ring_and_a_killer)
{
    size_t killers = 0;
    assert_true(cell_is_interior(academy->start.cell));
    for (const struct world_instance *at = academy->instances;
         at < academy->instances + academy->instance_count; at++) {
        if (cell_landblock(at->position.cell) == cell_landblock(academy->start.cell))
            assert_int_not_equal(at->weenie->kind, WEENIE_PORTAL);
        assert_null(strstr(at->weenie->name, "Ring Portal"));
        killers += at->weenie->sight > 0 && at->weenie->damage > 10 * academy->player->health &&
                   cell_landblock(at->position.cell) == 0xF682;
    }
    assert_int_equal(killers, 1);
    assert_non_null(find_named(academy, academy->start.cell, "Academy Door"));
}

/* ---- The six mistakes ---- */

static void assert_refused(const struct world *faulty, const char *words)
{
    struct error error;
    assert_false(world_check(faulty, &error));
    if (!strstr(error.message, words))
        fail_msg("\"%s\" lacks \"%s\"", error.message, words);
}

/* One record is replaced by `bytes`, or left out if that is empty. */
struct forgery {
    uint32_t id;
    struct writer bytes;
};

static void forge(void *context, uint32_t id, struct writer *record)
{
    const struct forgery *forgery = context;
    if (id != forgery->id)
        return;
    record->size = 0;
    if (forgery->bytes.size > 0)
        writer_bytes(record, forgery->bytes.data, forgery->bytes.size);
}

static void assert_forgery_refused(enum dat_file file, uint32_t id, struct writer bytes,
                                   const char *words)
{
    struct writer image = dat_copy(&files.containers[file], forge, &(struct forgery){id, bytes});
    struct world faulty = *world;
    faulty.images[file] = (struct world_image){"forged", image.data, image.size};
    assert_refused(&faulty, words);
    writer_release(&image);
}

TEST(missing_landblock_is_refused)
{
    assert_forgery_refused(DAT_CELL, dat_terrain_id(0xA9B5), (struct writer){0}, "landblock A9B5");
}

TEST(physics_tree_with_a_missing_child_is_refused)
{
    enum {
        SOLID = 1,
        POSITIVE_CHILD_ONLY = 0x42506E6E,
        LEAF = 0x4C454146,
        ID = 0x01002000
    };
    uint8_t bytes[128];
    struct writer out = writer_into(bytes, sizeof bytes);
    writer_u32s(&out, (uint32_t[]){ID, SOLID}, 2);
    record_put_count(&out, 0);                /* surfaces */
    writer_u32s(&out, (uint32_t[]){1, 0}, 2); /* vertices */
    record_put_count(&out, 0);                /* polygons */
    writer_u32s(&out, (uint32_t[]){POSITIVE_CHILD_ONLY, 0, 0, 0, 0, LEAF}, 6);
    writer_zeros(&out, 14 * sizeof(uint32_t)); /* an empty leaf, the node's sphere, the centre */
    assert_forgery_refused(DAT_PORTAL, ID, out, "physics BSP in 01002000 lacks a child");
}

TEST(missing_corpse_is_refused)
{
    struct world faulty = *world;
    faulty.weenies = &world->player;
    faulty.weenie_count = 1;
    assert_refused(&faulty, "no corpse");
}

TEST(vitae_missing_from_either_side_is_refused)
{
    struct world faulty = *world;
    faulty.spell_count = 0;
    assert_refused(&faulty, "database lacks spell 666");

    uint8_t bytes[12];
    struct writer no_spells = writer_into(bytes, sizeof bytes);
    writer_u32s(&no_spells, (uint32_t[]){SPELL_TABLE_ID, 0, 0}, 3);
    assert_forgery_refused(DAT_PORTAL, SPELL_TABLE_ID, no_spells, "table lacks spell 666");
}

TEST(combat_table_without_a_record_is_refused)
{
    assert_forgery_refused(DAT_PORTAL, world->player->combat_table, (struct writer){0},
                           "combat table of \"Human\"");
}

TEST(human_without_a_level_is_refused)
{
    struct weenie human = *world->player;
    human.level = 0;
    struct world faulty = *world;
    faulty.weenies = (const struct weenie *[]){&human, world->corpse};
    faulty.weenie_count = 2;
    assert_refused(&faulty, "Level");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_build_makes_the_same_bytes),
        cmocka_unit_test(every_record_decodes_and_every_kind_is_there),
        cmocka_unit_test(container_finds_every_record_whatever_their_number),
        cmocka_unit_test(landblocks_round_the_places_agree_on_their_shared_edges),
        cmocka_unit_test(sql_only_adds_rows_and_keeps_names_as_text),
        cmocka_unit_test(portals_make_the_ring_the_tour_and_the_ways_home),
        cmocka_unit_test(places_hold_as_much_as_a_real_server_has_there),
        cmocka_unit_test(each_object_is_near_one_arrival_point_and_out_of_sight_of_the_rest),
        cmocka_unit_test(only_people_look_the_same_from_place_to_place),
        cmocka_unit_test(tour_has_nothing_of_the_frontier_and_no_way_there),
        cmocka_unit_test(all_that_is_sold_found_or_thrown_exists_and_no_hunter_sees_an_arrival),
        cmocka_unit_test(academy_has_no_way_out_no_ring_and_a_killer),
        cmocka_unit_test(missing_landblock_is_refused),
        cmocka_unit_test(physics_tree_with_a_missing_child_is_refused),
        cmocka_unit_test(missing_corpse_is_refused),
        cmocka_unit_test(vitae_missing_from_either_side_is_refused),
        cmocka_unit_test(combat_table_without_a_record_is_refused),
        cmocka_unit_test(human_without_a_level_is_refused),
    };
    return cmocka_run_group_tests(tests, create_worlds, destroy_worlds);
}
