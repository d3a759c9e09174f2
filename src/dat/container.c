/*
 * The header, at 0x140:  u32 magic | block size | file size | data set | subset
 *                        | first free block | last free block | free count | root node
 * A block:               u32 offset of the next block, or 0 | payload
 * A node:                u32 child x 62 | u32 entry count | entry x 61
 * An entry:              u16 flags | u16 version | u32 id | first block | size | time | iteration
 *
 * Records and nodes are both chains of blocks. Child i holds the ids below entry i.
 */
#include "dat/container.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum {
    HEADER_OFFSET = 0x140,
    HEADER_END = 0x190,
    MAGIC = 0x5442,
    LINK_BYTES = 4,
    MIN_BLOCK_BYTES = 16,
    MAX_BLOCK_BYTES = 1 << 20,
    NODE_ENTRIES = 61,
    ENTRY_BYTES = 24,
    NODE_BYTES = 4 * (NODE_ENTRIES + 1) + 4 + ENTRY_BYTES * NODE_ENTRIES,
    ENTRY_COMPRESSED = 1,
    MAX_DEPTH = 32, /* a retail directory is 4 deep */
    MAX_RECORD_BYTES = 64 << 20,
    MAX_DEFLATE_RATIO = 1032,
};

/* What some writers leave in a child slot that they do not use. */
#define UNUSED_CHILD 0xCDCDCDCDU

struct node {
    uint32_t children[NODE_ENTRIES + 1]; /* 0: none */
    uint32_t entry_count;
    struct dat_entry entries[NODE_ENTRIES];
};

bool dat_container_damaged(const struct dat_container *container, const struct dat_fault *fault,
                           struct error *error)
{
    if (container->size < container->stated_size)
        return error_input(error, "%s has been cut: it has %zu of its %u bytes; copy it again",
                           container->name, container->size, container->stated_size);
    return error_input(error, "%s is damaged: %s (%s); restore it from a good copy",
                       container->name, fault->problem, fault->detail);
}

static bool holds(const struct dat_container *container, uint32_t block, size_t payload)
{
    return block >= HEADER_END && (uint64_t)block + LINK_BYTES + payload <= container->size;
}

static uint32_t next_block(const struct dat_container *container, uint32_t block)
{
    struct reader link = reader_of(container->bytes + block, LINK_BYTES);
    return reader_u32(&link);
}

/* Brent's method, which meets any repeat among n blocks within 3n steps. */
static bool chain_loops(const struct dat_container *container, uint32_t block, size_t block_count)
{
    uint32_t mark = 0;
    for (size_t step = 1; step <= 3 * block_count && holds(container, block, 0); step++) {
        if (block == mark)
            return true;
        if ((step & (step - 1)) == 0)
            mark = block;
        block = next_block(container, block);
    }
    return false;
}

static bool read_chain(const struct dat_container *container, uint32_t first, uint8_t *out,
                       size_t size, struct dat_fault *fault)
{
    size_t payload = container->block_size - LINK_BYTES;
    if (size > payload && chain_loops(container, first, size / payload + 1))
        return dat_fail(fault, "a chain of blocks runs in a circle", "from offset 0x%X", first);
    uint32_t block = first;
    for (size_t done = 0; done < size; done += payload) {
        size_t piece = MIN(payload, size - done);
        if (block == 0)
            return dat_fail(fault, "a chain of blocks ends too soon", "from offset 0x%X", first);
        if (!holds(container, block, piece))
            return dat_fail(fault, "a block lies outside the file", "at offset 0x%X", block);
        memcpy(out + done, container->bytes + block + LINK_BYTES, piece);
        block = next_block(container, block);
    }
    return true;
}

static struct dat_entry read_entry(struct reader *reader)
{
    struct dat_entry entry;
    entry.compressed = reader_u16(reader) & ENTRY_COMPRESSED;
    reader_u16(reader);
    entry.id = reader_u32(reader);
    entry.first_block = reader_u32(reader);
    entry.stored_size = reader_u32(reader);
    reader_bytes(reader, 2 * sizeof(uint32_t));
    return entry;
}

static bool read_node(const struct dat_container *container, uint32_t offset, int depth,
                      struct node *node, struct dat_fault *fault)
{
    if (depth > MAX_DEPTH)
        return dat_fail(fault, "the directory runs in a circle, or is over the limit of 32 deep",
                        "at offset 0x%X", offset);
    uint8_t bytes[NODE_BYTES];
    if (!read_chain(container, offset, bytes, sizeof bytes, fault))
        return false;

    struct reader reader = reader_of(bytes, sizeof bytes);
    for (size_t i = 0; i < COUNT_OF(node->children); i++) {
        uint32_t child = reader_u32(&reader);
        bool leaf = i > 0 && node->children[0] == 0;
        node->children[i] = leaf || child == UNUSED_CHILD ? 0 : child;
    }
    node->entry_count = reader_u32(&reader);
    if (node->entry_count > NODE_ENTRIES)
        return dat_fail(fault, "a directory node is over the limit of 61 entries", "at offset 0x%X",
                        offset);
    for (uint32_t i = 0; i < node->entry_count; i++)
        node->entries[i] = read_entry(&reader);
    return true;
}

enum dat_search dat_container_find(const struct dat_container *container, uint32_t id,
                                   struct dat_entry *entry, struct dat_fault *fault)
{
    uint32_t offset = container->root;
    for (int depth = 1; offset != 0; depth++) {
        struct node node;
        if (!read_node(container, offset, depth, &node, fault))
            return DAT_DAMAGED;
        uint32_t i = 0;
        while (i < node.entry_count && node.entries[i].id < id)
            i++;
        if (i < node.entry_count && node.entries[i].id == id) {
            *entry = node.entries[i];
            return DAT_FOUND;
        }
        offset = node.children[i];
    }
    return DAT_ABSENT;
}

struct walk {
    const struct dat_container *container;
    dat_visitor *visit;
    void *context;
    int64_t last_id;
    struct dat_fault fault;
};

/* Insisting on the order also ends a walk that comes to a node twice. */
static bool walk_node(struct walk *walk, uint32_t offset, int depth)
{
    struct node node;
    if (offset == 0)
        return true;
    if (!read_node(walk->container, offset, depth, &node, &walk->fault))
        return false;
    for (uint32_t i = 0; i < node.entry_count; i++) {
        if (!walk_node(walk, node.children[i], depth + 1))
            return false;
        if (node.entries[i].id <= walk->last_id)
            return dat_fail(&walk->fault, "the directory is out of order", "0x%08X at offset 0x%X",
                            node.entries[i].id, offset);
        walk->last_id = node.entries[i].id;
        walk->visit(walk->context, &node.entries[i]);
    }
    return walk_node(walk, node.children[node.entry_count], depth + 1);
}

bool dat_container_walk(const struct dat_container *container, dat_visitor *visit, void *context,
                        struct error *error)
{
    struct walk walk = {container, visit, context, .last_id = -1};
    return walk_node(&walk, container->root, 1) ||
           dat_container_damaged(container, &walk.fault, error);
}

/* u32 plain size | zlib stream */
static bool inflate_record(const struct dat_entry *entry, struct reader *record,
                           struct arena *arena, struct dat_fault *fault)
{
    uLongf claimed = reader_u32(record), size = claimed;
    size_t packed_size = reader_remaining(record);
    if (claimed > MAX_RECORD_BYTES)
        return dat_fail(fault, "a record inflates to over the limit of 64 MiB", "at offset 0x%X",
                        entry->first_block);
    uint8_t *plain =
        claimed <= packed_size * MAX_DEFLATE_RATIO ? ARENA_NEW(arena, uint8_t, claimed) : NULL;
    if (!plain ||
        uncompress(plain, &size, reader_bytes(record, packed_size), packed_size) != Z_OK ||
        size != claimed)
        return dat_fail(fault, "a record does not inflate to the size that it claims",
                        "at offset 0x%X", entry->first_block);
    *record = reader_of(plain, size);
    return true;
}

bool dat_container_read(const struct dat_container *container, const struct dat_entry *entry,
                        struct arena *arena, struct reader *record, struct dat_fault *fault)
{
    if (entry->stored_size > MIN(container->size, MAX_RECORD_BYTES))
        return dat_fail(fault, "a record is larger than the file or the limit of 64 MiB",
                        "%u bytes at offset 0x%X", entry->stored_size, entry->first_block);
    uint8_t *stored = ARENA_NEW(arena, uint8_t, entry->stored_size);
    *record = reader_of(stored, entry->stored_size);
    return read_chain(container, entry->first_block, stored, entry->stored_size, fault) &&
           (!entry->compressed || inflate_record(entry, record, arena, fault));
}

bool dat_container_open_memory(struct dat_container *container, const char *name, const void *bytes,
                               size_t size, struct error *error)
{
    *container = (struct dat_container){0};
    struct reader header = reader_of(bytes, size);
    reader_bytes(&header, HEADER_OFFSET);
    uint32_t magic = reader_u32(&header);
    uint32_t block_size = reader_u32(&header);
    uint32_t stated_size = reader_u32(&header);
    uint32_t data_set = reader_u32(&header);
    reader_bytes(&header, 4 * sizeof(uint32_t));
    uint32_t root = reader_u32(&header);
    if (size < HEADER_END || magic != MAGIC)
        return error_input(error,
                           "%s is not a DAT file: it has no header at 0x%X; copy it again from "
                           "the server's DAT folder",
                           name, HEADER_OFFSET);
    if (block_size < MIN_BLOCK_BYTES || block_size > MAX_BLOCK_BYTES)
        return error_input(error,
                           "%s is damaged: its header gives a block size of %u, outside %d to %d; "
                           "restore it from a good copy",
                           name, block_size, MIN_BLOCK_BYTES, MAX_BLOCK_BYTES);

    *container = (struct dat_container){.name = heap_copy_text(NULL, name),
                                        .bytes = bytes,
                                        .size = size,
                                        .block_size = block_size,
                                        .data_set = data_set,
                                        .root = root,
                                        .stated_size = stated_size};
    return true;
}

static bool map_file(int descriptor, const char *path, void **bytes, size_t *size,
                     struct error *error)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return error_input(
            error, "%s is empty, or not a file; copy it from the server's DAT folder", path);
    *size = (size_t)status.st_size;
    *bytes = mmap(NULL, *size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (*bytes == MAP_FAILED)
        return error_input(error, "cannot map %s: %s", path, strerror(errno));
    /* Reading ahead would bring in megabytes for the sake of one small record. */
    madvise(*bytes, *size, MADV_RANDOM);
    return true;
}

bool dat_container_open(struct dat_container *container, const char *path, struct error *error)
{
    *container = (struct dat_container){0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return error_input(error, "cannot open %s: %s", path, strerror(errno));
    void *bytes;
    size_t size;
    bool mapped = map_file(descriptor, path, &bytes, &size, error);
    close(descriptor);
    if (!mapped)
        return false;
    if (!dat_container_open_memory(container, path, bytes, size, error)) {
        munmap(bytes, size);
        return false;
    }
    container->mapped = true;
    return true;
}

void dat_container_read_ahead(const struct dat_container *container)
{
    if (container->mapped)
        madvise((void *)container->bytes, container->size, MADV_NORMAL);
}

void dat_container_close(struct dat_container *container)
{
    if (container->mapped)
        munmap((void *)container->bytes, container->size);
    heap_free(container->name);
    *container = (struct dat_container){0};
}
