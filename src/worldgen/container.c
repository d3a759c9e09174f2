/*
 * The DAT container, written once from front to back: a header, the records as they come, and
 * last a B-tree over them. There is no free list and no compression, which ACE cannot read.
 * dat/container.c draws the layout.
 */
#include "worldgen/container_local.h"

#include <stdlib.h>

#include "dat/files.h"

enum {
    JOURNAL_OFFSET = 0x100,
    FIELDS_OFFSET = 0x140,
    HEADER_SIZE = 0x190,
    IDLE_JOURNAL = 0x4C5000,
    MAGIC = 0x5442,
    MINOR_VERSION = 6657,
    ENTRY_VERSION = 2,
    NODE_CHILDREN = 62,
    NODE_SIZE = 1716,
};

void container_init(struct container *container, const struct container_format *format,
                    const char *mark)
{
    *container = (struct container){.format = format, .mark = mark, .image = writer_growing(NULL)};
    container->image.data = heap_allocate(NULL, format->expected_bytes, 1);
    container->image.capacity = format->expected_bytes;
    writer_zeros(&container->image,
                 (HEADER_SIZE / format->block_size + 1) * (size_t)format->block_size);
}

static uint32_t write_chain(struct container *container, const uint8_t *bytes, size_t size)
{
    struct writer *image = &container->image;
    size_t block_size = container->format->block_size, payload = block_size - sizeof(uint32_t);
    uint32_t first = (uint32_t)image->size;
    for (; size > payload; bytes += payload, size -= payload) {
        writer_u32(image, (uint32_t)(image->size + block_size));
        writer_bytes(image, bytes, payload);
    }
    writer_u32(image, 0);
    writer_bytes(image, bytes, size);
    writer_zeros(image, payload - size);
    return first;
}

void container_add(struct container *container, uint32_t id, const void *bytes, size_t size)
{
    uint32_t first_block = write_chain(container, bytes, size);
    ARRAY_PUSH(NULL, &container->entries,
               (struct container_entry){id, first_block, (uint32_t)size});
}

static void write_entry(struct writer *node, const struct container_entry *entry)
{
    writer_u16(node, 0);
    writer_u16(node, ENTRY_VERSION);
    writer_u32(node, entry->id);
    writer_u32(node, entry->first_block);
    writer_u32(node, entry->size);
    writer_u32(node, 0);
    writer_u32(node, 1);
}

/*
 * A tree of n entries has n + 1 gaps, and a child takes at most `child_gaps` of them. Sharing them
 * evenly among the fewest children keeps all leaves at one depth and all nodes half full.
 */
static uint32_t write_tree(struct container *container, const struct container_entry *entries,
                           size_t count, size_t child_gaps)
{
    size_t gaps = count + 1, children = (gaps + child_gaps - 1) / child_gaps;
    uint8_t bytes[NODE_SIZE] = {0};
    struct writer node = writer_into(bytes, sizeof bytes);
    writer_zeros(&node, NODE_CHILDREN * sizeof(uint32_t));
    writer_u32(&node, (uint32_t)children - 1);
    for (size_t i = 0; i < children; i++) {
        size_t first = gaps * i / children, end = gaps * (i + 1) / children - 1;
        if (child_gaps > 1)
            writer_patch_u32(
                &node, i * sizeof(uint32_t),
                write_tree(container, entries + first, end - first, child_gaps / NODE_CHILDREN));
        if (end < count)
            write_entry(&node, &entries[end]);
    }
    return write_chain(container, bytes, sizeof bytes);
}

static void write_header(struct container *container, uint32_t root)
{
    const struct container_format *format = container->format;
    struct writer header = writer_into(container->image.data, HEADER_SIZE);
    writer_print(&header, "%s", container->mark);
    writer_zeros(&header, JOURNAL_OFFSET - header.size);
    writer_u32(&header, IDLE_JOURNAL);
    writer_zeros(&header, FIELDS_OFFSET - header.size);
    writer_u32(&header, MAGIC);
    writer_u32(&header, format->block_size);
    writer_u32(&header, (uint32_t)container->image.size);
    writer_u32(&header, format->data_set);
    writer_u32(&header, format->subset);
    writer_zeros(&header, 3 * sizeof(uint32_t)); /* the free list */
    writer_u32(&header, root);
    writer_zeros(&header, 4 * sizeof(uint32_t)); /* the LRU list and the master map */
    writer_u32(&header, format->engine_version);
    writer_zeros(&header, sizeof(uint32_t) + 16); /* the game's version and the major one */
    writer_u32(&header, MINOR_VERSION);
}

static int compare_entries(const void *a, const void *b)
{
    const struct container_entry *left = a, *right = b;
    return COMPARE(left->id, right->id);
}

struct writer container_finish(struct container *container, uint32_t iteration)
{
    uint8_t bytes[3 * sizeof(uint32_t)];
    struct writer runs = writer_into(bytes, sizeof bytes);
    writer_u32(&runs, iteration);
    writer_i32(&runs, -(int32_t)iteration);
    writer_u32(&runs, 1);
    container_add(container, DAT_ITERATION_ID, bytes, sizeof bytes);

    size_t count = container->entries.count, child_gaps = 1;
    qsort(container->entries.items, count, sizeof(struct container_entry), compare_entries);
    while (child_gaps * NODE_CHILDREN <= count)
        child_gaps *= NODE_CHILDREN;
    write_header(container, write_tree(container, container->entries.items, count, child_gaps));
    ARRAY_RELEASE(&container->entries);
    return container->image;
}
