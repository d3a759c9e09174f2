/* Writes one DAT file in memory. Records may be added in any order, each id once. */
#pragma once

#include "base/array.h"
#include "base/writer.h"
#include "dat/origin.h"

struct container_format {
    uint32_t block_size, data_set, subset, engine_version;
    size_t expected_bytes; /* reserved at the start; the file may outgrow it */
};

struct container_entry {
    uint32_t id, first_block, size;
};

struct container {
    const struct container_format *format;
    const char *mark; /* the text that opens the file */
    struct writer image;
    ARRAY(struct container_entry) entries;
};

void container_init(struct container *container, const struct container_format *format,
                    const char *mark);
void container_add(struct container *container, uint32_t id, const void *bytes, size_t size);

/* Adds the iteration record, directory and header. The caller owns the returned bytes. */
struct writer container_finish(struct container *container, uint32_t iteration);
