/* The reader, the assets and the renderer together, on the generated world. */
#include "support/test.h"

#include "base/random.h"
#include "dat/record.h"
#include "support/render_tour.h"

enum {
    SPOILT_PLACES = 3, /* the town, the dungeon and one more */
    SECONDS_AT_A_PLACE = 35,
};

struct bench {
    struct world *world;
    struct dat_files files;
    struct ledger worker;
    struct assets *assets;
    struct render_tour client;
    double now;
};

static int create_world(void **state)
{
    struct bench *bench = HEAP_NEW(NULL, struct bench);
    struct error error;
    bench->world = world_create(WORLD_STANDARD, &error);
    *state = bench;
    return bench->world && world_open(bench->world, &bench->files, &error) ? 0 : -1;
}

static int destroy_world(void **state)
{
    struct bench *bench = *state;
    dat_files_close(&bench->files);
    world_destroy(bench->world);
    heap_free(bench);
    return 0;
}

/* False if the Region is beyond use. */
static bool start_client(struct bench *bench, const struct dat_files *files)
{
    struct error error;
    bench->worker = (struct ledger){0};
    bench->assets = assets_create(files, &bench->worker, 1 << 20, &error);
    if (bench->assets)
        assert_true(render_tour_init(&bench->client, bench->world, bench->assets,
                                     &(struct render_options){160, 120, false}, &error));
    return bench->assets != NULL;
}

static void stop_client(struct bench *bench)
{
    render_tour_release(&bench->client);
    assets_destroy(bench->assets);
    assert_int_equal(ledger_residue(&bench->client.ledger), COUNTER_COUNT);
    assert_int_equal(bench->worker.heap.bytes, 0);
}

static int64_t counted(const struct bench *bench, enum counter counter)
{
    return ledger_get(&bench->client.ledger, counter);
}

static void stay_at(struct bench *bench, const struct position *place)
{
    render_tour_visit(&bench->client, place, bench->now);
    bench->now += SECONDS_AT_A_PLACE;
    renderer_maintain(bench->client.renderer, bench->client.effects, bench->now);
}

static void every_lap_uploads_and_evicts_alike_without_a_frame(void **state)
{
    struct bench *bench = *state;
    assert_true(start_client(bench, &bench->files));
    const enum counter levels[] = {COUNTER_MESH_BYTES_CAPACITY, COUNTER_MESH_BYTES_USED,
                                   COUNTER_TEXTURES_BYTES_CAPACITY, COUNTER_TEXTURES_LIVE};
    struct ledger second_lap = {0};
    for (int lap = 1; lap <= 12; lap++) {
        for (size_t place = 0; place < bench->world->place_count; place++) {
            const struct position *arrival = &bench->world->places[place].arrival;
            bool next_door =
                position_distance(&bench->client.camera.player, arrival) < 2 * LANDBLOCK_METRES;
            int64_t uploads = counted(bench, COUNTER_MESH_UPLOADS);
            stay_at(bench, arrival);
            assert_true(next_door || counted(bench, COUNTER_MESH_UPLOADS) > uploads + 5);
        }
        if (lap == 2)
            second_lap = bench->client.ledger;
        for (size_t i = 0; lap > 2 && i < COUNT_OF(levels); i++)
            assert_int_equal(counted(bench, levels[i]), ledger_get(&second_lap, levels[i]));
    }
    assert_int_equal(counted(bench, COUNTER_MESH_UPLOADS) - counted(bench, COUNTER_MESH_EVICTIONS),
                     counted(bench, COUNTER_MESH_LIVE));
    assert_int_equal(ledger_get(&bench->worker, COUNTER_ASSETS_FAILURES), 0);
    stop_client(bench);
}

static int64_t triangles(struct bench *bench, bool with_particles)
{
    renderer_draw(bench->client.renderer, &bench->client.camera,
                  with_particles ? bench->client.effects : NULL, bench->now);
    return counted(bench, COUNTER_RENDER_FRAME_TRIANGLES);
}

static void every_place_shows_its_things_and_its_particles(void **state)
{
    struct bench *bench = *state;
    assert_true(start_client(bench, &bench->files));
    for (size_t place = 0; place < bench->world->place_count; place++) {
        stay_at(bench, &bench->world->places[place].arrival);
        int64_t plain = triangles(bench, false);
        assert_true(plain > 1000);
        assert_true(triangles(bench, true) > plain);
    }
    stop_client(bench);
}

struct vandal {
    struct random random;
    uint8_t *bytes;
    enum dat_file file;
};

/* Spoils a word in the first block of some of the records. */
static void spoil(void *context, const struct dat_entry *entry)
{
    static const uint32_t words[] = {0, 1, 0xFFFFFFFF, 0x7FC00000, 0x7F7FFFFF, 0x4E000000, 0x10000};
    struct vandal *vandal = context;
    enum dat_kind kind = dat_kind_of(vandal->file, entry->id);
    if (kind == DAT_KIND_COUNT || random_below(&vandal->random, 4) > 0)
        return;
    uint32_t word = random_below(&vandal->random, 2)
                        ? words[random_below(&vandal->random, COUNT_OF(words))]
                        : (uint32_t)random_next(&vandal->random);
    uint32_t room = MIN(entry->stored_size, vandal->file == DAT_CELL ? 252U : 1020U) - 3;
    memcpy(vandal->bytes + entry->first_block + 4 + random_below(&vandal->random, room), &word, 4);
}

static void spoilt_records_are_counted_and_never_end_the_client(void **state)
{
    struct bench *bench = *state;
    int64_t failures = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        struct arena copies = {0};
        struct dat_image images[DAT_HIGHRES];
        struct error error;
        for (enum dat_file file = 0; file < DAT_HIGHRES; file++) {
            const struct dat_container *sound = &bench->files.containers[file];
            struct vandal vandal = {random_stream(seed, file),
                                    arena_copy(&copies, sound->bytes, sound->size, 1), file};
            assert_true(dat_container_walk(sound, spoil, &vandal, &error));
            images[file] = (struct dat_image){vandal.bytes, sound->size};
        }
        struct dat_files files;
        assert_true(dat_files_open_memory(&files, images, &error));
        if (start_client(bench, &files)) {
            for (size_t place = 0; place < SPOILT_PLACES; place++) {
                stay_at(bench, &bench->world->places[place].arrival);
                render_tour_draw(&bench->client, bench->now);
            }
            failures += ledger_get(&bench->worker, COUNTER_ASSETS_FAILURES);
            stop_client(bench);
        }
        dat_files_close(&files);
        arena_release(&copies);
    }
    assert_true(failures > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lap_uploads_and_evicts_alike_without_a_frame),
        cmocka_unit_test(every_place_shows_its_things_and_its_particles),
        cmocka_unit_test(spoilt_records_are_counted_and_never_end_the_client),
    };
    return cmocka_run_group_tests(tests, create_world, destroy_world);
}
