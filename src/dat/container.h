/* One DAT file: a B-tree of records by id. It is mapped, and only what is asked for is read. */
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/reader.h"
#include "dat/fault.h"

/* Immutable once open, so it may be shared, across fork() too. All zero holds no records. */
struct dat_container {
    char *name; /* for messages */
    const uint8_t *bytes;
    size_t size;
    bool mapped;
    uint32_t block_size, data_set, root;
    uint32_t stated_size; /* in its header; a file that is shorter has been cut */
};

/* A record as the directory lists it. */
struct dat_entry {
    uint32_t id;
    uint32_t first_block, stored_size;
    bool compressed;
};

enum dat_search {
    DAT_FOUND,
    DAT_ABSENT,
    DAT_DAMAGED, /* the fault says how */
};

/* False if the file cannot be mapped or is no DAT file. */
bool dat_container_open(struct dat_container *container, const char *path, struct error *error);

/* The same for bytes in memory, which must outlive the container. */
bool dat_container_open_memory(struct dat_container *container, const char *name, const void *bytes,
                               size_t size, struct error *error);

void dat_container_close(struct dat_container *container);

/* A hint that most of the file is about to be read. */
void dat_container_read_ahead(const struct dat_container *container);

/* Fills the error for a fault that makes the whole file useless. Returns false. */
bool dat_container_damaged(const struct dat_container *container, const struct dat_fault *fault,
                           struct error *error);

enum dat_search dat_container_find(const struct dat_container *container, uint32_t id,
                                   struct dat_entry *entry, struct dat_fault *fault);

/* Puts the record's plain bytes in the arena, and `record` over them. False if it is damaged. */
bool dat_container_read(const struct dat_container *container, const struct dat_entry *entry,
                        struct arena *arena, struct reader *record, struct dat_fault *fault);

typedef void dat_visitor(void *context, const struct dat_entry *entry);

/* Visits every entry in order of id. False if the directory is damaged. */
bool dat_container_walk(const struct dat_container *container, dat_visitor *visit, void *context,
                        struct error *error);
