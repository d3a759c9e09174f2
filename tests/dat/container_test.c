#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/random.h"
#include "dat/record.h"
#include "support/dat_builder.h"

enum {
    RECORD_COUNT = 40,
    ID_STEP = 3,
};

#define assert_says(error, words)  assert_non_null(strstr((error).message, words))
#define assert_fault(fault, words) assert_non_null(strstr((fault).problem, words))

static uint32_t id_of(uint32_t index)
{
    return 0x7FFFFFD0 + index * ID_STEP; /* across the sign bit */
}

/* Record i is 100i bytes that count up from i, and every third is compressed. */
static void build(struct dat_builder *builder, uint32_t unused_child)
{
    *builder = (struct dat_builder){.unused_child = unused_child};
    for (uint32_t i = 0; i < RECORD_COUNT; i++) {
        struct dat_draft *draft = dat_builder_add(builder, id_of(i));
        draft->compressed = i % 3 == 2;
        for (uint32_t byte = 0; byte < 100 * i; byte++)
            writer_u8(&draft->bytes, (uint8_t)(i + byte));
    }
    dat_builder_finish(builder, 1);
}

static struct dat_container open_built(const struct dat_builder *builder)
{
    struct dat_container container;
    struct error error;
    assert_true(dat_container_open_memory(&container, "test.dat", builder->image.data,
                                          builder->image.size, &error));
    return container;
}

static struct dat_entry find(const struct dat_container *container, uint32_t index)
{
    struct dat_entry entry;
    struct dat_fault fault;
    assert_int_equal(dat_container_find(container, id_of(index), &entry, &fault), DAT_FOUND);
    return entry;
}

static bool can_read(const struct dat_container *container, struct dat_entry entry,
                     struct dat_fault *fault)
{
    struct arena arena = {0};
    struct reader record;
    bool read = dat_container_read(container, &entry, &arena, &record, fault);
    arena_release(&arena);
    return read;
}

static void count_entry(void *context, const struct dat_entry *entry __attribute__((unused)))
{
    ++*(size_t *)context;
}

static void check_every_record(uint32_t unused_child)
{
    struct dat_builder builder;
    build(&builder, unused_child);
    struct dat_container container = open_built(&builder);
    struct arena arena = {0};
    struct error error;
    struct dat_fault fault;
    for (uint32_t i = 0; i < RECORD_COUNT; i++) {
        struct dat_entry entry = find(&container, i);
        struct reader record;
        assert_true(dat_container_read(&container, &entry, &arena, &record, &fault));
        assert_int_equal(record.size, 100 * i);
        for (uint32_t byte = 0; byte < record.size; byte++)
            assert_int_equal(record.data[byte], (uint8_t)(i + byte));
        assert_int_equal(dat_container_find(&container, id_of(i) + 1, &entry, &fault), DAT_ABSENT);
    }
    size_t count = 0;
    assert_true(dat_container_walk(&container, count_entry, &count, &error));
    assert_int_equal(count, RECORD_COUNT);
    arena_release(&arena);
    dat_container_close(&container);
    dat_builder_release(&builder);
}

TEST(every_record_is_found_and_read_whether_compressed_or_not)
{
    check_every_record(0);
}

TEST(unused_child_slots_may_hold_a_filler)
{
    check_every_record(0xCDCDCDCD);
}

TEST(a_directory_that_runs_in_a_circle_is_an_error)
{
    struct dat_builder builder;
    build(&builder, 0);
    struct dat_container container = open_built(&builder);
    writer_patch_u32(&builder.image, container.root + 4, container.root);
    struct dat_entry entry;
    struct error error;
    struct dat_fault fault;
    assert_int_equal(dat_container_find(&container, id_of(0), &entry, &fault), DAT_DAMAGED);
    assert_fault(fault, "circle");
    size_t count = 0;
    assert_false(dat_container_walk(&container, count_entry, &count, &error));
    assert_says(error, "test.dat is damaged: the directory runs in a circle");
    dat_container_close(&container);
    dat_builder_release(&builder);
}

TEST(a_node_that_is_reached_twice_ends_a_walk)
{
    struct dat_builder builder;
    build(&builder, 0);
    struct dat_container container = open_built(&builder);
    memcpy(builder.image.data + container.root + 8, builder.image.data + container.root + 4, 4);
    struct error error;
    size_t count = 0;
    assert_false(dat_container_walk(&container, count_entry, &count, &error));
    assert_says(error, "out of order");
    dat_container_close(&container);
    dat_builder_release(&builder);
}

TEST(a_broken_chain_says_how_it_is_broken)
{
    struct dat_builder builder;
    build(&builder, 0);
    struct dat_container container = open_built(&builder);
    struct dat_entry entry = find(&container, 6); /* three blocks */
    const struct {
        uint32_t link;
        const char *words;
    } cases[] = {{entry.first_block, "circle"}, {0, "ends too soon"}, {0xFFFFFFF0, "outside"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct dat_fault fault;
        writer_patch_u32(&builder.image, entry.first_block + DAT_BUILDER_BLOCK_BYTES,
                         cases[i].link);
        assert_false(can_read(&container, entry, &fault));
        assert_fault(fault, cases[i].words);
        assert_non_null(strstr(fault.detail, "offset 0x"));
    }
    dat_container_close(&container);
    dat_builder_release(&builder);
}

TEST(a_compressed_record_must_be_the_size_that_it_claims)
{
    struct dat_builder builder;
    build(&builder, 0);
    struct dat_container container = open_built(&builder);
    struct dat_entry entry = find(&container, 2);
    const uint32_t sizes[] = {199, 201, 0xFFFFFFFF};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct dat_fault fault;
        writer_patch_u32(&builder.image, entry.first_block + 4, sizes[i]);
        assert_false(can_read(&container, entry, &fault));
        assert_fault(fault, sizes[i] == 0xFFFFFFFF ? "limit of 64 MiB" : "does not inflate");
    }
    dat_container_close(&container);
    dat_builder_release(&builder);
}

TEST(random_damage_is_reported_or_harmless)
{
    struct dat_builder builder;
    build(&builder, 0);
    struct dat_container container = open_built(&builder);
    struct random random = {1};
    size_t failures = 0;
    for (int round = 0; round < 200; round++) {
        /* The words that steer a reader open a block, or lie at its end in a node. */
        uint32_t blocks = (uint32_t)builder.image.size / DAT_BUILDER_BLOCK_BYTES;
        size_t place = (size_t)random_below(&random, blocks) * DAT_BUILDER_BLOCK_BYTES +
                       (size_t)4 * ((random_below(&random, 6) + 63) % 64);
        uint8_t saved[4];
        memcpy(saved, builder.image.data + place, sizeof saved);
        writer_patch_u32(&builder.image, place,
                         round % 2 ? (uint32_t)random_next(&random)
                                   : random_below(&random, blocks) * DAT_BUILDER_BLOCK_BYTES);
        for (uint32_t i = 0; i < RECORD_COUNT; i++) {
            struct dat_entry entry;
            struct dat_fault fault = {0};
            enum dat_search search = dat_container_find(&container, id_of(i), &entry, &fault);
            if (search == DAT_DAMAGED ||
                (search == DAT_FOUND && !can_read(&container, entry, &fault))) {
                assert_non_null(fault.problem);
                failures++;
            }
        }
        memcpy(builder.image.data + place, saved, sizeof saved);
    }
    assert_true(failures > 50);
    dat_container_close(&container);
    dat_builder_release(&builder);
}

TEST(a_header_must_be_whole_and_sensible)
{
    struct dat_builder builder;
    build(&builder, 0);
    struct dat_container container;
    struct error error;
    assert_false(
        dat_container_open_memory(&container, "cut.dat", builder.image.data, 0x150, &error));
    assert_says(error, "cut.dat is not a DAT file");
    writer_patch_u32(&builder.image, 0x144, 4);
    assert_false(dat_container_open_memory(&container, "test.dat", builder.image.data,
                                           builder.image.size, &error));
    assert_says(error, "block size of 4");
    dat_builder_release(&builder);
}

TEST(a_file_that_was_cut_says_so)
{
    struct dat_set set;
    dat_set_init(&set);
    dat_set_open(&set);
    struct writer *image = &set.portal->image;
    writer_patch_u32(image, 0x148, (uint32_t)image->size);
    struct dat_image cut = {image->data, 1000};
    struct dat_files files;
    struct error error;
    assert_false(dat_files_open_memory(&files, (struct dat_image[]){cut, cut, cut}, &error));
    assert_says(error, "client_portal.dat has been cut: it has 1000 of its");
    dat_set_release(&set);
}

TEST(a_file_must_have_an_iteration)
{
    struct dat_builder builder;
    build(&builder, 0);
    struct dat_image image = {builder.image.data, builder.image.size};
    struct dat_files files;
    struct error error;
    assert_false(dat_files_open_memory(&files, (struct dat_image[]){image, image, image}, &error));
    assert_says(error, "client_portal.dat is damaged: it has no iteration");
    dat_builder_release(&builder);
}

static const char *const odd_names[] = {"CLIENT_PORTAL.DAT", "Client_Cell_1.dat",
                                        "client_local_english.dat", "client_HighRes.dat"};

static void save(const char *directory, enum dat_file file, const struct writer *image)
{
    char path[256];
    snprintf(path, sizeof path, "%s/%s", directory, odd_names[file]);
    if (!image) {
        assert_int_equal(unlink(path), 0);
        return;
    }
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    fwrite(image->data, 1, image->size, stream);
    assert_int_equal(fclose(stream), 0);
}

TEST(a_folder_is_read_in_any_letter_case_and_its_faults_are_named)
{
    char directory[] = "dat-files-XXXXXX";
    assert_non_null(mkdtemp(directory));
    struct dat_set set;
    dat_set_init(&set);
    dat_set_open(&set);
    struct dat_builder highres = {0};
    pack(&dat_builder_add(&highres, DAT_ITERATION_ID)->bytes, "u", 40);
    dat_builder_pack(&highres, 0x06000001, "0 uuu ub", 1, 1, DAT_PIXELS_ALPHA, 1, 9);
    dat_builder_finish(&highres, 1);

    struct dat_files files;
    struct error error;
    save(directory, DAT_PORTAL, &set.portal->image);
    assert_false(dat_files_open(&files, directory, &error));
    assert_says(error, "has no client_cell_1.dat");
    save(directory, DAT_CELL, &set.portal->image);
    assert_false(dat_files_open(&files, directory, &error));
    assert_says(error, "Client_Cell_1.dat holds data set 1, not 2");
    save(directory, DAT_CELL, &(struct writer){.data = set.cell->image.data});
    assert_false(dat_files_open(&files, directory, &error));
    assert_says(error, "is empty");

    save(directory, DAT_CELL, &set.cell->image);
    save(directory, DAT_LANGUAGE, &set.builders[DAT_LANGUAGE].image);
    save(directory, DAT_HIGHRES, &highres.image);
    assert_true(dat_files_open(&files, directory, &error));
    assert_memory_equal(files.iterations, ((uint32_t[]){10, 20, 30, 40}), sizeof files.iterations);
    struct arena arena = {0};
    assert_non_null(dat_load_texture(&files, 0x06000001, &arena, &error));
    assert_null(dat_load_texture(&set.files, 0x06000001, &arena, &error));
    assert_says(error, "client_portal.dat: Texture 0x06000001 cannot be used: it is absent");

    char on_disk[DAT_FINGERPRINT_SIZE], in_memory[DAT_FINGERPRINT_SIZE];
    dat_files_fingerprint(&files, on_disk);
    dat_files_fingerprint(&set.files, in_memory);
    assert_string_equal(on_disk, in_memory);
    set.cell->image.data[0] ^= 1;
    dat_files_fingerprint(&set.files, in_memory);
    assert_string_not_equal(on_disk, in_memory);

    arena_release(&arena);
    dat_files_close(&files);
    for (enum dat_file file = 0; file < DAT_FILE_COUNT; file++)
        save(directory, file, NULL);
    assert_int_equal(rmdir(directory), 0);
    assert_false(dat_files_open(&files, directory, &error));
    assert_says(error, directory);
    dat_builder_release(&highres);
    dat_set_release(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_record_is_found_and_read_whether_compressed_or_not),
        cmocka_unit_test(unused_child_slots_may_hold_a_filler),
        cmocka_unit_test(a_directory_that_runs_in_a_circle_is_an_error),
        cmocka_unit_test(a_node_that_is_reached_twice_ends_a_walk),
        cmocka_unit_test(a_broken_chain_says_how_it_is_broken),
        cmocka_unit_test(a_compressed_record_must_be_the_size_that_it_claims),
        cmocka_unit_test(random_damage_is_reported_or_harmless),
        cmocka_unit_test(a_header_must_be_whole_and_sensible),
        cmocka_unit_test(a_file_that_was_cut_says_so),
        cmocka_unit_test(a_file_must_have_an_iteration),
        cmocka_unit_test(a_folder_is_read_in_any_letter_case_and_its_faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
