/*
 * Counted allocation. Every block is charged to a heap, so that its owner's ledger can show it.
 *
 * Allocation never returns NULL: without memory no figure could be trusted, so the process says so
 * and exits with EXIT_RUN_FAILED. A size that came from outside must therefore be bounded first.
 */
#pragma once

#include "base/common.h"

struct heap {
    int64_t bytes;
};

/* Zeroed memory. A NULL heap stands for the process itself, and counts nothing. */
void *heap_allocate(struct heap *heap, size_t count, size_t size)
    __attribute__((returns_nonnull, warn_unused_result));

/* Like realloc; added bytes are zero. */
void *heap_resize(struct heap *heap, void *block, size_t count, size_t size)
    __attribute__((returns_nonnull, warn_unused_result));

char *heap_copy_text(struct heap *heap, const char *text) __attribute__((returns_nonnull));

/* For what a library allocated: gives it back, or ends the process likewise if it is NULL. */
void *heap_require(void *allocated) __attribute__((returns_nonnull));

/* For what libc opened: gives it back, even NULL, but ends the process if errno blames memory.
 * It is safe in a signal handler. */
void *heap_check(void *opened);

/* Credits the heap that the block came from. NULL is allowed. */
void heap_free(void *block);

#define HEAP_NEW(heap, type) ((type *)heap_allocate(heap, 1, sizeof(type)))
