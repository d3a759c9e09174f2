#include "base/heap.h"

#include <errno.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"

struct header {
    alignas(max_align_t) struct heap *heap;
    size_t size;
};

_Noreturn static void out_of_memory(void)
{
    /* It may be called from a signal handler. */
    static const char message[] =
        "portalstorm: out of memory; run fewer clients, or turn drawing off\n";
    while (write(STDERR_FILENO, message, sizeof message - 1) < 0 && errno == EINTR)
        continue;
    _exit(EXIT_RUN_FAILED);
}

void *heap_require(void *allocated)
{
    if (!allocated)
        out_of_memory();
    return allocated;
}

void *heap_check(void *opened)
{
    if (!opened && errno == ENOMEM)
        out_of_memory();
    return opened;
}

static size_t checked_size(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2)
        out_of_memory();
    return bytes;
}

static void *charge(struct header *header, struct heap *heap, size_t bytes)
{
    if (!header)
        out_of_memory();
    if (heap)
        heap->bytes += (int64_t)bytes;
    *header = (struct header){heap, bytes};
    return header + 1;
}

static struct header *credit(void *block)
{
    struct header *header = (struct header *)block - 1;
    if (header->heap)
        header->heap->bytes -= (int64_t)header->size;
    return header;
}

void *heap_allocate(struct heap *heap, size_t count, size_t size)
{
    size_t bytes = checked_size(count, size);
    /* A pointer to no bytes would lie outside its block, which LeakSanitizer takes for a leak. */
    return charge(calloc(1, sizeof(struct header) + MAX(bytes, 1)), heap, bytes);
}

void *heap_resize(struct heap *heap, void *block, size_t count, size_t size)
{
    if (!block)
        return heap_allocate(heap, count, size);
    size_t bytes = checked_size(count, size);
    struct header *header = credit(block);
    size_t kept = header->size;
    char *resized = charge(realloc(header, sizeof *header + bytes), heap, bytes);
    if (bytes > kept)
        memset(resized + kept, 0, bytes - kept);
    return resized;
}

char *heap_copy_text(struct heap *heap, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(heap_allocate(heap, size, 1), text, size);
}

void heap_free(void *block)
{
    if (block)
        free(credit(block));
}
