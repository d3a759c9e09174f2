/* Writes little-endian bytes, into a fixed buffer (where overflow is sticky) or a growing one. */
#pragma once

#include "base/heap.h"

struct writer {
    uint8_t *data;
    size_t size, capacity;
    struct heap *heap;
    bool grows;
    bool failed;
};

static inline struct writer writer_into(void *buffer, size_t capacity)
{
    return (struct writer){.data = buffer, .capacity = capacity};
}

/* Needs writer_release. */
static inline struct writer writer_growing(struct heap *heap)
{
    return (struct writer){.heap = heap, .grows = true};
}

void writer_release(struct writer *writer);

void writer_bytes(struct writer *writer, const void *bytes, size_t size);
void writer_zeros(struct writer *writer, size_t size);
void writer_align(struct writer *writer); /* zeros to the next multiple of 4 */
void writer_u8(struct writer *writer, uint8_t value);
void writer_u16(struct writer *writer, uint16_t value);
void writer_u32(struct writer *writer, uint32_t value);
void writer_i32(struct writer *writer, int32_t value);
void writer_u64(struct writer *writer, uint64_t value);
void writer_f32(struct writer *writer, float value);
void writer_f64(struct writer *writer, double value);
void writer_u32s(struct writer *writer, const uint32_t *values, size_t count);
void writer_f32s(struct writer *writer, const float *values, size_t count);
void writer_padded_text(struct writer *writer, const char *text); /* a 16-bit length first */

/* Fills in a field that was written earlier, such as a length. */
void writer_patch_u32(struct writer *writer, size_t offset, uint32_t value);

/* Text. A NUL follows it in the buffer, outside `size`. */
void writer_print(struct writer *writer, const char *format, ...) PRINTF_LIKE(2);
