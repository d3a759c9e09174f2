/*
 * The bounds-checked reader of little-endian bytes that every parser uses. Its error is sticky: a
 * read past the end gives zeros and sets `failed`, so a parser follows the layout and checks once.
 */
#pragma once

#include <math.h>
#include <string.h>

#include "base/common.h"

struct reader {
    const uint8_t *data;
    size_t size;
    size_t offset; /* after a failure, where it happened */
    bool failed;
};

static inline struct reader reader_of(const void *data, size_t size)
{
    return (struct reader){.data = data, .size = size};
}

static inline size_t reader_remaining(const struct reader *reader)
{
    return reader->failed ? 0 : reader->size - reader->offset;
}

/* The next bytes, in place, or NULL if they are not all there. */
static inline const uint8_t *reader_bytes(struct reader *reader, size_t size)
{
    if (reader->failed || size > reader->size - reader->offset) {
        reader->failed = true;
        return NULL;
    }
    reader->offset += size;
    return reader->data + reader->offset - size;
}

/* Skips to the next multiple of 4 from the start. */
static inline void reader_align(struct reader *reader)
{
    reader_bytes(reader, -reader->offset & 3);
}

/* A count just read, or 0 and failure if that many items of at least this size cannot follow. */
static inline uint32_t reader_bound(struct reader *reader, uint32_t count, size_t least_item_size)
{
    if ((uint64_t)count * least_item_size > reader_remaining(reader))
        reader->failed = true;
    return reader->failed ? 0 : count;
}

static inline uint8_t reader_u8(struct reader *reader)
{
    const uint8_t *b = reader_bytes(reader, 1);
    return b ? b[0] : 0;
}

static inline uint16_t reader_u16(struct reader *reader)
{
    const uint8_t *b = reader_bytes(reader, 2);
    return (uint16_t)(b ? b[0] | b[1] << 8 : 0);
}

static inline uint32_t reader_u32(struct reader *reader)
{
    const uint8_t *b = reader_bytes(reader, 4);
    return b ? b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24 : 0;
}

static inline int32_t reader_i32(struct reader *reader)
{
    return (int32_t)reader_u32(reader);
}

static inline uint64_t reader_u64(struct reader *reader)
{
    uint64_t low = reader_u32(reader);
    return low | (uint64_t)reader_u32(reader) << 32;
}

/* Any bits at all, NaN included. */
static inline float reader_f32(struct reader *reader)
{
    uint32_t bits = reader_u32(reader);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double reader_f64(struct reader *reader)
{
    uint64_t bits = reader_u64(reader);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Seven bits to a byte, the lowest first. To go on past `most_bits`, up to 64, is a failure. */
static inline uint64_t reader_leb128(struct reader *reader, int most_bits)
{
    uint64_t value = 0;
    for (int shift = 0; shift < most_bits; shift += 7) {
        uint8_t byte = reader_u8(reader);
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
    reader->failed = true;
    return 0;
}

/* For a value that will be computed with: NaN and the infinities are a failure. */
static inline float reader_finite(struct reader *reader)
{
    float value = reader_f32(reader);
    if (isfinite(value))
        return value;
    reader->failed = true;
    return 0;
}
