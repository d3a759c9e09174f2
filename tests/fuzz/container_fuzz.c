/* The DAT container. An input is a whole file from its header on: nothing before that is read. */
#include "fuzz/fuzz.h"

#include "support/dat_builder.h"
#include "worldgen/container_local.h"

enum {
    HEADER_OFFSET = 0x140,
    MOST_READS = 48, /* every entry may name the same large record */
};

static void add_image(struct seeds *seeds, const struct writer *image)
{
    seeds_add(seeds, image->data + HEADER_OFFSET, image->size - HEADER_OFFSET);
}

FUZZ_SEEDS(container)
{
    static const uint8_t bytes[700] = {1, 2, 3};
    for (uint32_t count = 1; count <= 8; count *= 2) {
        struct dat_builder builder = {.unused_child = count == 4 ? 0xCDCDCDCD : 0};
        for (uint32_t i = 0; i < count; i++) {
            struct dat_draft *draft = dat_builder_add(&builder, DAT_ITERATION_ID - i);
            draft->compressed = i % 2;
            writer_bytes(&draft->bytes, bytes, sizeof bytes >> i);
        }
        dat_builder_finish(&builder, 1);
        add_image(seeds, &builder.image);
        dat_builder_release(&builder);
    }

    struct container_format format = {.block_size = 32, .data_set = 1};
    struct container container;
    container_init(&container, &format, DAT_GENERATED_MARK);
    for (uint32_t id = 0; id < 70; id++)
        container_add(&container, id, bytes, id % 40);
    struct writer image = container_finish(&container, 1);
    add_image(seeds, &image);
    writer_release(&image);
}

struct reading {
    ARRAY(struct dat_entry) entries;
};

static void note_entry(void *context, const struct dat_entry *entry)
{
    struct reading *reading = context;
    if (reading->entries.count < MOST_READS)
        ARRAY_PUSH(NULL, &reading->entries, *entry);
}

/* In a directory that can be walked to its end, a search must agree with the walk. */
static bool read_entry(const struct dat_container *container, const struct dat_entry *listed,
                       bool walked)
{
    struct dat_entry entry;
    struct dat_fault fault = {0};
    enum dat_search search = dat_container_find(container, listed->id, &entry, &fault);
    assert_true(!walked || (search == DAT_FOUND && entry.first_block == listed->first_block));

    struct arena arena = {0};
    struct reader record;
    bool read = dat_container_read(container, listed, &arena, &record, &fault);
    assert_true(read ? listed->compressed || record.size == listed->stored_size : !!fault.problem);
    arena_release(&arena);
    return read;
}

static bool read_all(const struct dat_container *container)
{
    struct reading reading = {0};
    struct error error;
    bool walked = dat_container_walk(container, note_entry, &reading, &error), sound = walked;
    for (size_t i = 0; i < reading.entries.count; i++)
        sound &= read_entry(container, &reading.entries.items[i], walked);
    ARRAY_RELEASE(&reading.entries);
    return sound;
}

FUZZ_TARGET(container)
{
    uint8_t *bytes = heap_allocate(NULL, HEADER_OFFSET + size, 1);
    memcpy(bytes + HEADER_OFFSET, data, size);
    struct dat_image image = {bytes, HEADER_OFFSET + size};
    struct dat_container container;
    struct error error;
    bool sound = dat_container_open_memory(&container, "fuzz", image.bytes, image.size, &error) &&
                 read_all(&container);
    dat_container_close(&container);

    /* This reads the first file's iteration, and then refuses the second's data set. */
    struct dat_files files;
    assert_false(dat_files_open_memory(&files, (struct dat_image[]){image, image, image}, &error));
    heap_free(bytes);
    return sound;
}
